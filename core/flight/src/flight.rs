//! One ship on trial, with no pilot and no costs.

use glam::DVec2;
use skywright_schema::attribute;
use skywright_universe::{Id, Loadout, Performance, Ship, System, Universe};

use crate::autopilot::{NEARLY_STILL, ON_COURSE_DEGREES};
use crate::travel::{JUMP_FRAMES, first_planet};
use crate::{Angle, Controls, Drive, JumpRefusal, Motion, Travel, autopilot};

/// 16 November 3013, when the game begins, counted from the start of year 1.
const FIRST_DAY: f64 = 1_100_430.0;

/// A ship under way. It keeps its own copy of the ship and the system, so it flies on with their
/// last values if their definitions go away.
#[derive(Clone, Debug)]
pub struct Flight {
    ship_id: Id<Ship>,
    system_id: Id<System>,
    loadout: Loadout,
    performance: Performance,
    system: System,
    motion: Motion,
    travel: Travel,
    /// What the ship did in the last frame.
    controls: Controls,
    frame: u64,
    day: f64,
}

impl Flight {
    /// Starts at rest beside the system's first planet, if both ship and system are defined.
    pub fn new(universe: &Universe, ship_id: Id<Ship>, system_id: Id<System>) -> Option<Self> {
        const BERTH: DVec2 = DVec2::new(-170.0, 110.0);
        let loadout = Loadout::of(universe, ship_id)?;
        let system = universe.get(system_id)?.clone();
        let position = first_planet(&system, FIRST_DAY) + BERTH;
        Some(Self {
            ship_id,
            system_id,
            performance: loadout.performance(),
            loadout,
            system,
            motion: Motion {
                position,
                ..Motion::default()
            },
            travel: Travel::Free,
            controls: Controls::default(),
            frame: 0,
            day: FIRST_DAY,
        })
    }

    /// Takes up the figures of a newer universe, without moving the ship.
    pub fn reload(&mut self, universe: &Universe) {
        if let Some(loadout) = Loadout::of(universe, self.ship_id) {
            self.performance = loadout.performance();
            self.loadout = loadout;
        }
        if let Some(system) = universe.get(self.system_id) {
            self.system.clone_from(system);
        }
    }

    /// Puts the pilot in another ship, in the same place.
    pub fn change_ship(&mut self, universe: &Universe, ship_id: Id<Ship>) {
        self.ship_id = ship_id;
        self.reload(universe);
    }

    /// Lets the planets move on in their orbits, as they do on each jump.
    pub fn pass_days(&mut self, days: f64) {
        self.day += days;
    }

    /// The systems that the ship can jump to, and the direction of each.
    pub fn links<'a>(
        &'a self,
        universe: &'a Universe,
    ) -> impl Iterator<Item = (Id<System>, Angle)> {
        self.system.links.iter().filter_map(|&id| {
            let other = universe.get(id).filter(|other| !other.is_inaccessible)?;
            let offset = other.position? - self.system.position?;
            offset.is_finite().then(|| (id, Angle::of(offset)))
        })
    }

    /// Hands the ship to the autopilot, to jump to a linked system.
    pub fn jump(
        &mut self,
        universe: &Universe,
        destination: Id<System>,
    ) -> Result<(), JumpRefusal> {
        if !matches!(self.travel, Travel::Free | Travel::Aligning { .. }) {
            return Err(JumpRefusal::Busy);
        }
        Drive::of(&self.loadout.totals).ok_or(JumpRefusal::NoDrive)?;
        self.heading_to(universe, destination)
            .ok_or(JumpRefusal::NoLink)?;
        self.travel = Travel::Aligning { destination };
        Ok(())
    }

    /// Advances by one frame. Touching the controls calls off a jump that has not begun.
    pub fn step(&mut self, universe: &Universe, pilot: Controls) {
        self.frame += 1;
        self.controls = Controls::default();
        let before = self.motion;
        self.travel = match self.travel {
            Travel::Aligning { destination } if pilot == Controls::default() => {
                self.align(universe, destination)
            }
            Travel::Free | Travel::Aligning { .. } => {
                self.fly(pilot);
                Travel::Free
            }
            Travel::Leaving {
                destination,
                drive,
                frames,
            } if frames < JUMP_FRAMES => {
                drive.leave(&mut self.motion);
                Travel::Leaving {
                    destination,
                    drive,
                    frames: frames + 1,
                }
            }
            Travel::Leaving {
                destination, drive, ..
            } => self.enter(universe, destination, drive),
            Travel::Arriving { drive, frames } => {
                let is_out =
                    drive.arrive(&mut self.motion, &self.performance) || frames >= JUMP_FRAMES;
                if is_out {
                    Travel::Free
                } else {
                    Travel::Arriving {
                        drive,
                        frames: frames + 1,
                    }
                }
            }
        };
        self.motion.stop_if_lost(before);
    }

    /// The ship that is being flown.
    pub fn ship_id(&self) -> Id<Ship> {
        self.ship_id
    }

    /// The system that it is in.
    pub fn system_id(&self) -> Id<System> {
        self.system_id
    }

    /// The ship as it was last defined.
    pub fn loadout(&self) -> &Loadout {
        &self.loadout
    }

    /// The system as it was last defined.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// Where the ship is, and how it moves.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// How far along a jump it is.
    pub fn travel(&self) -> Travel {
        self.travel
    }

    /// What its engines did in the last frame.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// The frames since the flight began.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The day, counted from 1 at the start of year 1.
    pub fn day(&self) -> f64 {
        self.day
    }

    fn fly(&mut self, controls: Controls) {
        self.controls = autopilot::interpret(controls, &self.motion, &self.performance);
        self.motion.step(self.controls, &self.performance);
    }

    fn heading_to(&self, universe: &Universe, destination: Id<System>) -> Option<Angle> {
        self.links(universe)
            .find(|&(id, _)| id == destination)
            .map(|(_, heading)| heading)
    }

    fn align(&mut self, universe: &Universe, destination: Id<System>) -> Travel {
        let route = self
            .heading_to(universe, destination)
            .zip(Drive::of(&self.loadout.totals));
        let Some((heading, drive)) = route else {
            return Travel::Free;
        };

        let jump_speed = self
            .loadout
            .totals
            .get(attribute::JUMP_SPEED)
            .max(NEARLY_STILL);
        if self.motion.velocity.length() > jump_speed {
            self.fly(autopilot::stop(&self.motion, &self.performance));
        } else if drive == Drive::Hyperdrive
            && self.motion.facing.turn_to(heading).abs() > ON_COURSE_DEGREES
        {
            self.fly(autopilot::face(heading, &self.motion, &self.performance));
        } else {
            return Travel::Leaving {
                destination,
                drive,
                frames: 0,
            };
        }
        Travel::Aligning { destination }
    }

    fn enter(&mut self, universe: &Universe, destination: Id<System>, drive: Drive) -> Travel {
        // If the destination was deleted on the way, the ship comes out where it set off.
        if let Some(system) = universe.get(destination) {
            self.system.clone_from(system);
            self.system_id = destination;
        }
        self.pass_days(1.0);
        drive.enter(
            &mut self.motion,
            &self.system,
            first_planet(&self.system, self.day),
        );
        Travel::Arriving { drive, frames: 0 }
    }
}
