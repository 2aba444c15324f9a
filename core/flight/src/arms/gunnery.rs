//! Aiming and firing.

use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{Id, Outfit, Trait};

use super::{Mounting, Projectile};
use crate::shape::nearest_approach;
use crate::sky::Stage;
use crate::{Angle, Motion, Munition, Ship, ShipId, Target};

/// Which of a ship's weapons fire. Anti-missiles and tractor beams always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// None.
    #[default]
    Released,
    /// The primary ones, and some secondary ones, wherever they point.
    Held {
        /// Whether the primary ones fire.
        primary: bool,
        /// The secondary ones that do.
        secondary: Selection,
    },
    /// Each that would hit.
    AtWill {
        /// Whether those that use up ammunition or fuel do too.
        spends: bool,
    },
}

/// Some of a ship's secondary weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// None.
    #[default]
    None,
    /// Those of one kind.
    Kind(Id<Outfit>),
    /// All.
    All,
}

impl Selection {
    /// Whether those of a kind are among them.
    pub fn has(self, kind: Id<Outfit>) -> bool {
        self == Self::All || self == Self::Kind(kind)
    }
}

/// Something to aim at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub(crate) target: Target,
    pub(crate) motion: Motion,
    pub(crate) radius: f64,
    /// Whether a ship that fires at will may fire at it.
    pub(crate) is_prey: bool,
}

impl Quarry {
    /// Its place and its velocity from those of a hardpoint, for a pilot whose aim is so far off.
    fn seen_from(&self, hardpoint: &Motion, wobble: DVec2) -> (DVec2, DVec2) {
        (
            self.motion.position + wobble - hardpoint.position,
            self.motion.velocity - hardpoint.velocity,
        )
    }
}

/// Where to aim a shot of this speed so that it meets a target, and in how many frames it does.
/// `gap` and `drift` are the target's place and velocity, from those of the muzzle.
pub(crate) fn lead(gap: DVec2, drift: DVec2, speed: f64) -> (DVec2, f64) {
    let (closing, excess) = (gap.dot(drift), speed * speed - drift.length_squared());
    let frames = gap.length_squared()
        / ((closing * closing + excess * gap.length_squared()).sqrt() - closing);
    match frames >= 0.0 && frames.is_finite() {
        true => (gap + drift * frames, frames),
        false => (
            gap,
            if gap == DVec2::ZERO {
                0.0
            } else {
                f64::INFINITY
            },
        ),
    }
}

/// Turns a ship's turrets, and fires what its trigger asks for. The first quarry that a weapon can reach is its own.
pub(crate) fn fire(
    id: ShipId,
    ship: &mut Ship,
    quarries: &[Quarry],
    shots: &mut Vec<Projectile>,
    stage: &mut Stage,
) {
    let model = Arc::clone(&ship.model);
    ship.armament.reload(&model);
    if !ship.can_fire() {
        return;
    }
    let (motion, bow) = (ship.craft.motion, ship.craft.motion.facing.unit().perp());
    for (index, mounting) in model
        .mountings
        .iter()
        .enumerate()
        .filter(|it| !it.1.munition.is_automatic())
    {
        let munition = &*mounting.munition;
        let hardpoint = Motion {
            position: motion.position + bow.rotate(mounting.place),
            ..motion
        };
        if mounting.turn_rate > 0.0 {
            ship.swing_turret(index, mounting, &hardpoint, quarries);
        }
        let swing = ship.armament.guns[index].swing;
        if !ship.armament.is_ready(index)
            || ship.orders.trigger == Trigger::Released
            || !mounting.bears(swing)
        {
            continue;
        }
        let aim = motion.facing.turned(mounting.angle + swing);
        let would_hit = |it: &&Quarry| {
            it.is_prey
                && would_hit(
                    munition,
                    aim,
                    it.seen_from(&hardpoint, ship.mind.wobble),
                    it.radius,
                    ship.is(Trait::Ramming),
                )
        };
        let target = match ship.orders.trigger {
            Trigger::Held { primary: true, .. } if !munition.is_secondary() => ship.target,
            Trigger::Held { secondary, .. }
                if munition.is_secondary() && secondary.has(mounting.outfit) =>
            {
                ship.target
            }
            Trigger::AtWill { spends } if spends || !is_costly(munition) => {
                match quarries.iter().find(would_hit) {
                    Some(quarry) => Some(quarry.target),
                    None => continue,
                }
            }
            _ => continue,
        };
        let aimed = Motion {
            facing: aim,
            ..hardpoint
        };
        if let Some(muzzle) = ship.discharge(index, mounting, aimed, stage) {
            shots.push(Projectile::new(
                &mounting.munition,
                muzzle,
                (ship.side, id),
                target,
                &mut stage.dice,
            ));
        }
    }
}

/// Fires a tractor beam at flotsam, if one can. Gives how hard it pulls.
pub(crate) fn tow(ship: &mut Ship, flotsam: Motion, stage: &mut Stage) -> Option<f64> {
    ship.fire_automatic(|it| it.tractor_beam, flotsam, stage)
}

fn is_costly(munition: &Munition) -> bool {
    munition.weapon.ammo.is_some() || munition.get(WeaponKey::FiringFuel) > 0.0
}

fn would_hit(
    munition: &Munition,
    aim: Angle,
    (gap, drift): (DVec2, DVec2),
    radius: f64,
    is_reckless: bool,
) -> bool {
    let (distance, lifetime) = (
        gap.length(),
        crate::share(munition.range, munition.speed).max(1.0),
    );
    if distance - radius > 2.0 * munition.range.max(munition.blast_radius)
        || distance < munition.safe_range && !is_reckless
    {
        return false;
    }
    match munition.weapon.homing {
        Some(_) => lead(gap, drift, munition.speed).1 <= lifetime,
        None => {
            nearest_approach(-gap, (aim.unit() * munition.speed - drift) * lifetime)
                < radius * 0.8 + munition.trigger_radius
        }
    }
}

impl Ship {
    fn can_fire(&self) -> bool {
        self.is_able()
            && self.is_flying()
            && !self.is_away
            && (self.cloak == 0.0 || self.model.cloak.firing != 0.0)
    }

    /// Turns a turret for one frame. `hardpoint` is where that is, and faces as the ship does.
    fn swing_turret(
        &mut self,
        index: usize,
        mounting: &Mounting,
        hardpoint: &Motion,
        quarries: &[Quarry],
    ) {
        let munition = &mounting.munition;
        let in_reach = |it: &&Quarry| {
            it.motion.position.distance(hardpoint.position) - it.radius < munition.range
        };
        let wanted = match quarries.iter().find(in_reach).or(quarries.first()) {
            Some(quarry) => {
                let (gap, drift) = quarry.seen_from(hardpoint, self.mind.wobble);
                Angle::of(lead(gap, drift, munition.speed).0).degrees()
                    - hardpoint.facing.degrees()
                    - mounting.angle
            }
            None if self.is(Trait::Opportunistic) => {
                60.0 * libm::sin(self.age / 90.0 + index as f64)
            }
            None => mounting.rest,
        };
        let gun = &mut self.armament.guns[index];
        gun.swing = mounting.swung(gun.swing, wanted);
    }

    /// Whether it has the ammunition, and can bear the cost, of a shot.
    pub(crate) fn can_afford(&self, munition: &Munition) -> bool {
        let (cost, levels) = (munition.cost.on(self.capacity()), &self.levels);
        self.armament.is_loaded(munition)
            && levels.energy >= cost.energy
            && levels.fuel >= cost.fuel
            && levels.heat >= -cost.heat
            && (cost.hull <= 0.0 || levels.hull - self.model.least_hull >= cost.hull)
    }

    /// Pays for a shot from a hardpoint. Gives where it leaves the muzzle, unless it does not.
    fn discharge(
        &mut self,
        index: usize,
        mounting: &Mounting,
        hardpoint: Motion,
        stage: &mut Stage,
    ) -> Option<Motion> {
        let (munition, weapon) = (&*mounting.munition, &mounting.munition.weapon);
        if !self.can_afford(munition) {
            let is_by_hand = matches!(self.orders.trigger, Trigger::Held { .. })
                && (self.age as u64).is_multiple_of(30);
            stage.show.sound(
                weapon.empty_sound.as_ref().filter(|_| is_by_hand),
                hardpoint.position,
            );
            return None;
        }
        self.armament
            .take_turn(index, munition)
            .then(|| self.armament.cycle(index, munition))?;
        if self.jam_chance() > 0.0 && stage.dice.happens(self.jam_chance()) {
            return None;
        }
        self.levels.pay(&munition.cost.on(self.capacity()), 1.0);
        self.armament.use_ammunition(munition);
        self.armament.has_fired |= !munition.is_automatic();
        self.cloak = (self.cloak - self.model.cloak.firing.max(0.0)).max(0.0);
        let muzzle = Motion {
            position: hardpoint.position + hardpoint.facing.rotate(weapon.muzzle.map(crate::sane)),
            facing: hardpoint.facing.turned(munition.stray(&mut stage.dice)),
            ..hardpoint
        };
        self.push(
            muzzle.facing.unit() * -munition.get(WeaponKey::FiringForce),
            false,
        );
        stage.show.sound(weapon.sound.as_ref(), muzzle.position);
        stage.show.play_all(
            weapon.effects(WeaponKey::FireEffect),
            muzzle,
            &stage.catalog.universe,
        );
        Some(muzzle)
    }

    /// Such a weapon turns at once, and hits at once. Gives the power of the one that has fired.
    pub(super) fn fire_automatic(
        &mut self,
        power: fn(&Munition) -> f64,
        target: Motion,
        stage: &mut Stage,
    ) -> Option<f64> {
        let (model, motion) = (Arc::clone(&self.model), self.craft.motion);
        let mut able = model
            .mountings
            .iter()
            .enumerate()
            .filter(|it| power(&it.1.munition) > 0.0);
        able.find_map(|(index, mounting)| {
            (self.armament.is_ready(index) && self.can_fire()).then_some(())?;
            let position = motion.position + motion.facing.rotate(mounting.place);
            let (munition, facing) = (&mounting.munition, Angle::of(target.position - position));
            let (swing, range) = (
                facing.degrees() - motion.facing.degrees() - mounting.angle,
                munition.muzzle_speed,
            );
            (position.distance(target.position) <= range && mounting.bears(swing)).then_some(())?;
            let muzzle = self.discharge(
                index,
                mounting,
                Motion {
                    position,
                    facing,
                    ..motion
                },
                stage,
            )?;
            self.armament.guns[index].swing = mounting.nearest(swing);
            let beam = Motion {
                position: muzzle.position + facing.unit() * range / 2.0,
                facing,
                ..motion
            };
            for (key, source) in [
                (WeaponKey::HitEffect, beam),
                (WeaponKey::DieEffect, Motion { facing, ..target }),
            ] {
                stage.show.play_all(
                    munition.weapon.effects(key),
                    source,
                    &stage.catalog.universe,
                );
            }
            Some(power(munition))
        })
    }
}
