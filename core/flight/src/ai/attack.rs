//! How a pilot brings its weapons to bear.

use glam::DVec2;
use skywright_universe::Trait;

use super::{Captain, head};
use crate::arms::lead;
use crate::{Angle, Controls, Motion, Ship, Target};

/// A ship whose weapons all reach this far keeps its distance.
const ARTILLERY_RANGE: f64 = 1000.0;

impl Ship {
    /// Where its bow should point for its fixed guns to hit something, if it has any.
    pub fn gun_heading(&self, target: &Motion) -> Option<Angle> {
        let motion = &self.craft.motion;
        let (gap, drift) = (
            target.position - motion.position + self.mind.wobble,
            target.velocity - motion.velocity,
        );
        let guns = self.model.mountings.iter().filter(|it| {
            it.turn_rate == 0.0
                && it.munition.weapon.homing.is_none()
                && !it.munition.is_automatic()
        });
        let aims = guns.map(|it| lead(gap, drift, it.munition.speed).0.normalize_or_zero());
        aims.reduce(|a, b| a + b).map(Angle::of)
    }
}

impl Captain<'_> {
    pub(super) fn attack(&self) -> Option<Controls> {
        let (ship, craft) = (self.ship, &self.ship.craft);
        let (target, radius) = match self.target? {
            Target::Ship(id) => self
                .sees
                .ships
                .get(id)
                .map(|it| (it.craft.motion, it.model.shape.radius()))?,
            Target::Lode(id) => self
                .sees
                .lodes
                .get(id)
                .map(|it| (it.motion, it.shape.radius()))?,
        };
        let gap = target.position - ship.position();
        let (distance, [reach, safe]) = (gap.length() - radius, self.ranges());
        let closing = (craft.motion.velocity - target.velocity).dot(gap.normalize_or_zero());
        let berth = match self.is(Trait::Ramming) {
            true => 0.0,
            false => (1.25 * safe).max(if reach >= ARTILLERY_RANGE {
                0.6 * reach
            } else {
                0.0
            }),
        };
        let aim = ship.gun_heading(&target).unwrap_or(Angle::of(gap));
        // It begins to back off while there is still time to turn around.
        if berth > 0.0 && distance - 60.0 * closing.max(0.0) < berth && closing > -2.0 {
            return Some(match craft.performance.reverse_acceleration > 0.0 {
                true => Controls {
                    thrust: -1.0,
                    ..craft.face(aim)
                },
                false => head(ship, -gap, 60.0),
            });
        }
        if distance > 1.5 * reach || distance > 0.75 * reach && closing < -1.0 {
            let near_side = target.position - gap.normalize_or_zero() * (radius + 0.4 * reach);
            let controls = craft.chase(near_side, target.velocity);
            return Some(Controls {
                afterburner: controls.thrust == 1.0 && self.can_spare_afterburner(),
                ..controls
            });
        }
        let is_facing = craft.motion.facing.unit().dot(gap.normalize_or(DVec2::Y)) > 0.5;
        let wants_closer = distance > berth.max(0.4 * reach) && closing < distance / 60.0
            || self.is(Trait::Ramming);
        Some(Controls {
            thrust: (is_facing && wants_closer).into(),
            ..craft.face(aim)
        })
    }

    /// The shortest range of the weapons that it can fire, and the longest reach of their blasts.
    fn ranges(&self) -> [f64; 2] {
        let munitions = self.ship.model.mountings.iter().map(|it| &it.munition);
        let usable = munitions.filter(|it| !it.is_automatic() && self.ship.armament.is_loaded(it));
        let ranges = usable
            .map(|it| [it.range, it.safe_range])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        // A carrier with no weapons keeps well away.
        ranges.map_or([2.0 * ARTILLERY_RANGE, 0.0], |[reach, safe]| {
            [reach.max(50.0), safe.min(reach / 2.0)]
        })
    }

    fn can_spare_afterburner(&self) -> bool {
        let (toll, shares) = (self.ship.model.engines.afterburner, self.ship.shares());
        (toll.fuel <= 0.0 || shares.fuel > 0.6)
            && (toll.energy <= 0.0 || shares.energy > 0.5)
            && shares.heat < 0.8
    }
}
