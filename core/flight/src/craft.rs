//! Any ship in space: flying, landing, taking off and jumping.

use glam::DVec2;
use skywright_schema::attribute;
use skywright_universe::{Jump, Loadout, Performance, System};

use crate::travel::JUMP_FRAMES;
use crate::{Angle, Controls, Drive, Motion, autopilot};

/// A ship may land once it is slower than this.
const LANDING_SPEED: f64 = 1.0;

/// How one ship moves. It knows nothing of whose it is, or of which system it is in.
#[derive(Clone, Debug)]
pub struct Craft {
    /// Where it is.
    pub motion: Motion,
    /// What it is in the middle of.
    pub phase: Phase,
    /// What its engines did in the last frame.
    pub controls: Controls,
    /// How it answers the controls.
    pub performance: Performance,
    /// The most speed with which it can jump.
    jump_speed: f64,
    /// The most sideways speed with which it can, if it has a scram drive.
    scram_speed: Option<f64>,
    /// The share of a landing that one frame does.
    descent: f64,
}

/// What a [`Craft`] is in the middle of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// It answers the controls.
    Flying,
    /// It is taking off, and has come this share of the way.
    Rising(f64),
    /// It is landing on a spot, and has this share of the way to go.
    Sinking(DVec2, f64),
    /// It has landed.
    Down,
    /// Its drive has been spinning up for so many frames.
    Leaving(Jump, u32),
    /// It is between systems, until it is put in the next.
    Between(Jump),
    /// Its drive has been winding down for so many frames.
    Arriving(Jump, u32),
}

impl Phase {
    /// How large the ship looks, from 0 on the ground to 1 in space.
    pub fn height(self) -> f64 {
        match self {
            Self::Rising(height) | Self::Sinking(_, height) => height.max(0.0),
            Self::Down => 0.0,
            _ => 1.0,
        }
    }

    /// How deep in hyperspace the ship is, from 0 up to 1 at the moment when it changes system.
    pub fn depth(self) -> f64 {
        let share = |frames: u32| f64::from(frames) / f64::from(JUMP_FRAMES);
        match self {
            Self::Leaving(_, frames) => share(frames),
            Self::Between(_) => 1.0,
            Self::Arriving(_, frames) => 1.0 - share(frames),
            _ => 0.0,
        }
    }
}

fn drive(jump: Jump) -> Drive {
    if jump.is_leap {
        Drive::JumpDrive
    } else {
        Drive::Hyperdrive
    }
}

impl Craft {
    /// A ship with so many tons aboard.
    pub(crate) fn new(loadout: &Loadout, cargo: f64, motion: Motion, phase: Phase) -> Self {
        let positive = |name| Some(loadout.totals.get(name)).filter(|&it| it > 0.0);
        Self {
            motion,
            phase,
            controls: Controls::default(),
            performance: loadout.laden_performance(cargo),
            jump_speed: loadout
                .totals
                .get(attribute::JUMP_SPEED)
                .max(autopilot::NEARLY_STILL),
            scram_speed: positive(attribute::SCRAM_DRIVE),
            descent: positive(attribute::LANDING_SPEED).unwrap_or(0.02),
        }
    }

    /// Advances by one frame, and gives the fuel that was burnt. `grip` multiplies what its engines do.
    pub(crate) fn step(&mut self, controls: Controls, grip: f64) -> f64 {
        let (before, motion, mut burnt) = (self.motion, &mut self.motion, 0.0);
        self.controls = Controls::default();
        self.phase = match self.phase {
            Phase::Flying => {
                let mut performance = self.performance;
                performance.acceleration *= grip;
                performance.reverse_acceleration *= grip;
                performance.afterburner_acceleration *= grip;
                performance.turn_rate *= grip;
                self.controls = controls;
                motion.step(controls, &performance);
                Phase::Flying
            }
            Phase::Rising(height) => {
                motion.position += motion.velocity * height.max(0.0);
                Some(height + self.descent)
                    .filter(|&it| it < 1.0)
                    .map_or(Phase::Flying, Phase::Rising)
            }
            Phase::Sinking(site, height) => {
                motion.position = motion.position.lerp(site, 0.03) + motion.velocity * height;
                Some(height - self.descent)
                    .filter(|&it| it > 0.0)
                    .map_or(Phase::Down, |it| Phase::Sinking(site, it))
            }
            Phase::Leaving(jump, frames) => {
                burnt = jump.fuel / f64::from(JUMP_FRAMES);
                drive(jump).leave(motion);
                if frames + 1 < JUMP_FRAMES {
                    Phase::Leaving(jump, frames + 1)
                } else {
                    Phase::Between(jump)
                }
            }
            Phase::Arriving(jump, frames) => {
                let is_out =
                    drive(jump).arrive(motion, &self.performance) || frames + 1 >= JUMP_FRAMES;
                if is_out {
                    Phase::Flying
                } else {
                    Phase::Arriving(jump, frames + 1)
                }
            }
            still @ (Phase::Down | Phase::Between(_)) => still,
        };
        self.motion.stop_if_lost(before);
        burnt
    }

    /// Puts a ship that is between systems on its way to `target` in the next one.
    pub fn enter(&mut self, system: &System, target: DVec2) {
        if let Phase::Between(jump) = self.phase {
            drive(jump).enter(&mut self.motion, system, target);
            self.phase = Phase::Arriving(jump, 0);
        }
    }

    /// The controls that bring it to rest within `radius` of a point, or none once it is there.
    pub fn approach(&self, point: DVec2, radius: f64) -> Option<Controls> {
        let is_inside = self.motion.position.distance(point) < radius;
        match is_inside {
            true if self.motion.velocity.length() < LANDING_SPEED => None,
            true => Some(self.brake()),
            false => Some(autopilot::close_in(
                point,
                DVec2::ZERO,
                &self.motion,
                &self.performance,
            )),
        }
    }

    /// The controls that keep it within `radius` of another ship, or none while it is alongside.
    pub(crate) fn accompany(&self, other: &Motion, radius: f64) -> Option<Controls> {
        let is_alongside = self.motion.position.distance(other.position) < radius
            && self.motion.velocity.distance(other.velocity) < LANDING_SPEED;
        (!is_alongside).then(|| {
            autopilot::close_in(
                other.position,
                other.velocity,
                &self.motion,
                &self.performance,
            )
        })
    }

    /// The controls that make for a point which moves by `drift` in each frame.
    pub fn chase(&self, point: DVec2, drift: DVec2) -> Controls {
        autopilot::close_in(point, drift, &self.motion, &self.performance)
    }

    /// The controls that stop it.
    pub fn brake(&self) -> Controls {
        autopilot::stop(&self.motion, &self.performance)
    }

    /// The controls that turn it toward a heading.
    pub fn face(&self, heading: Angle) -> Controls {
        autopilot::face(heading, &self.motion, &self.performance)
    }

    /// The controls that ready it to jump out of `system` toward `heading`, or none once it is ready.
    pub fn line_up(&self, jump: Jump, system: &System, heading: Angle) -> Option<Controls> {
        let Motion {
            position,
            velocity,
            facing,
        } = self.motion;
        let departure = system.departure[usize::from(jump.is_leap)];
        let is_too_fast = match self.scram_speed.filter(|_| !jump.is_leap) {
            Some(most) => heading.unit().perp_dot(velocity).abs() > most,
            None => velocity.length() > self.jump_speed,
        };
        if position.length() < departure {
            let outside = position.normalize_or(heading.unit()) * (departure + 200.0);
            Some(autopilot::close_in(
                outside,
                DVec2::ZERO,
                &self.motion,
                &self.performance,
            ))
        } else if is_too_fast {
            Some(self.brake())
        } else {
            let is_off_course = facing.turn_to(heading).abs() > autopilot::ON_COURSE_DEGREES;
            (is_off_course && !jump.is_leap).then(|| self.face(heading))
        }
    }
}
