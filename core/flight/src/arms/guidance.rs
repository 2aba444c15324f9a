//! How a missile seeks its target, and loses it.

use skywright_schema::tables::WeaponKey;
use skywright_script::Dice;

use super::{Projectile, lead};
use crate::field::Lodes;
use crate::ship::Ships;
use crate::{Angle, Motion, Target, share};

/// The chance in each frame that a lock is put to the test.
const TEST_CHANCE: f64 = 1.0 / 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lock {
    Held,
    /// It flies straight on.
    Lost,
    /// It turns hard to one side: -1 or 1.
    Haywire(f64),
}

/// What a missile can sense of its target.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(super) motion: Motion,
    mass: f64,
    /// As a share of what it can bear.
    heat: f64,
    optical_jamming: f64,
    radar_jamming: f64,
}

impl Projectile {
    /// Its target, while that can be sensed and is of any concern to it.
    pub(crate) fn mark(&self, ships: &Ships, lodes: &Lodes) -> Option<Mark> {
        Some(match self.target? {
            Target::Ship(id) => {
                let ship = ships.get(id).filter(|it| it.is_targetable())?;
                let (defences, power) = (&ship.model.defences, f64::from(!ship.is_disabled()));
                Mark {
                    motion: ship.craft.motion,
                    mass: ship.mass(),
                    heat: share(ship.levels.heat, ship.capacity().heat),
                    optical_jamming: defences.optical_jamming * power,
                    radar_jamming: defences.radar_jamming * power,
                }
            }
            Target::Lode(id) => {
                let lode = lodes.get(id)?;
                Mark {
                    motion: lode.motion,
                    mass: lode.mass,
                    heat: 0.0,
                    optical_jamming: 0.0,
                    radar_jamming: 0.0,
                }
            }
        })
    }

    /// The degrees that it turns in this frame, and whether its motor burns.
    pub(super) fn steer(&mut self, mark: Option<&Mark>, dice: &mut Dice) -> (f64, bool) {
        let (most, munition) = (self.munition.turn, &self.munition);
        let (Some(homing), Some(mark)) = (munition.weapon.homing, mark) else {
            return (
                if munition.weapon.homing.is_some() {
                    0.0
                } else {
                    most
                },
                true,
            );
        };
        let speed = if munition.drag > 0.0 {
            munition.acceleration / munition.drag
        } else {
            self.motion.velocity.length()
        };
        if dice.happens(TEST_CHANCE) {
            self.lock = self.test_lock(mark, dice);
        }
        let gap = mark.motion.position - self.motion.position;
        match self.lock {
            Lock::Lost => (0.0, true),
            Lock::Haywire(side) => (most * side, true),
            Lock::Held if homing.has_blindspot && gap.dot(self.motion.facing.unit()) < 0.0 => {
                self.target = None;
                (0.0, true)
            }
            Lock::Held => {
                let aim = if homing.leads {
                    lead(gap, mark.motion.velocity, speed).0
                } else {
                    gap
                };
                let wanted = self.motion.facing.turn_to(Angle::of(aim));
                let would_overshoot = 1.5 * share(wanted.abs(), most) > share(gap.length(), speed);
                (
                    wanted.clamp(-most.abs(), most.abs()),
                    !(homing.throttles && would_overshoot),
                )
            }
        }
    }

    fn test_lock(&self, mark: &Mark, dice: &mut Dice) -> Lock {
        let (munition, distance) = (
            &self.munition,
            mark.motion.position.distance(self.motion.position),
        );
        // Jamming fades out with distance, and stronger jammers reach farther.
        let clarity = |jamming: f64| {
            1.0 / (1.0 + jamming * (1.0 - distance / (500.0 + 500.0 * jamming.sqrt())).max(0.0))
        };
        let glow = mark.heat * (2.0 - share(distance, munition.range / 3.0)).max(1.0);
        let senses = [
            (WeaponKey::Tracking, 1.0),
            (
                WeaponKey::OpticalTracking,
                clarity(mark.optical_jamming) / (1.0 + 150_000.0 / (mark.mass * mark.mass)),
            ),
            (WeaponKey::InfraredTracking, (glow + 0.05).min(1.0)),
            (WeaponKey::RadarTracking, clarity(mark.radar_jamming)),
        ]
        .map(|(key, signal)| (munition.get(key), signal));
        // One that names no way of tracking never loses its target.
        if senses.iter().all(|it| it.0 <= 0.0) {
            return Lock::Held;
        }
        let ease = if self.lock == Lock::Held { 1.0 } else { 0.15 };
        // The figures are the chance of lasting through five tests.
        if senses
            .iter()
            .any(|(skill, signal)| dice.happens(ease * libm::pow(skill * signal, 0.2)))
        {
            Lock::Held
        } else if senses
            .iter()
            .any(|(skill, signal)| dice.happens(skill * signal.max(0.5)))
        {
            Lock::Lost
        } else {
            Lock::Haywire(if dice.happens(0.5) { 1.0 } else { -1.0 })
        }
    }
}
