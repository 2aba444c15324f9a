//! What a hit does to a ship.

use glam::DVec2;
use skywright_schema::tables::WeaponKey;
use skywright_universe::Trait;

use super::{Ship, ShipId};
use crate::levels::Toll;
use crate::sky::Stage;
use crate::{Affliction, Event, Harm, Levels, Munition, Side, share};

/// A weapon's damage, on its way to a ship.
#[derive(Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub(crate) munition: &'a Munition,
    /// Multiplies all of it.
    pub(crate) scale: f64,
    /// Where it pushes away from.
    pub(crate) origin: DVec2,
    pub(crate) by: Option<(Side, ShipId)>,
    /// Whether it was meant for this ship, which is no enemy of the side that fired.
    pub(crate) is_affront: bool,
}

/// How much of each kind of damage is dealt to a ship whose shields take all of a hit.
const WITH_SHIELDS: Levels = Levels {
    shields: 1.0,
    hull: 0.0,
    energy: 0.5,
    fuel: 0.5,
    heat: 0.5,
    afflictions: [0.5, 0.5, 1.0, 0.5, 1.0, 0.0, 0.0, 0.5],
};
/// Likewise, to one that has none.
const WITHOUT_SHIELDS: Levels = Levels {
    shields: 0.0,
    hull: 1.0,
    energy: 1.0,
    fuel: 1.0,
    heat: 1.0,
    afflictions: [1.0, 1.0, 0.5, 1.0, 0.5, 1.0, 1.0, 1.0],
};

impl Ship {
    pub(crate) fn take(&mut self, id: ShipId, hit: Hit<'_>, stage: &mut Stage) {
        if self.is_invulnerable {
            return;
        }
        let (was_disabled, was_destroyed) = (self.is_disabled(), self.is_destroyed());
        let toll = self.toll_of(hit);
        self.levels.pay(&toll, 1.0);
        let (most, plant) = (&self.model.capacity, &self.model.plant);
        self.levels.shields = self.levels.shields.min(most.shields);
        // Nothing heals a wreck, and nothing beyond whole.
        self.levels.hull = self
            .levels
            .hull
            .min(if was_destroyed { -1.0 } else { most.hull });
        if toll.shields > 0.0 && !was_disabled {
            let is_depleted = self.levels.shields <= 0.0 && plant.shields.delays[1] > 0.0;
            self.delays[0] = self.delays[0].max(plant.shields.delays[usize::from(is_depleted)]);
        }
        if toll.hull > 0.0 && !was_disabled {
            self.delays[1] = self.delays[1].max(plant.hull.delays[0]);
        }
        let force =
            hit.munition.hit_force * hit.scale / (1.0 + self.model.defences.force_protection);
        self.push(
            (self.position() - hit.origin).normalize_or_zero() * force,
            hit.munition.is_gravitational,
        );
        for &(effect, count) in hit.munition.weapon.effects(WeaponKey::TargetEffect) {
            self.sparkle(
                stage.catalog.universe.get(effect),
                count * hit.scale,
                &mut stage.show,
            );
        }
        if was_destroyed {
            return;
        }
        let by = hit.by.map(|it| it.0);
        self.attacker = hit.by.filter(|it| it.0 != self.side).or(self.attacker);
        if hit.is_affront && self.resents(&toll) {
            stage.events.push(Event::Harmed {
                ship: id,
                harm: Harm::Provoked,
                by,
            });
        }
        self.report(id, was_disabled, by, stage);
    }

    pub(crate) fn push(&mut self, force: DVec2, ignores_mass: bool) {
        /// A force that ignores mass moves every ship as it would one of so many tons.
        const STANDARD_MASS: f64 = 400.0;
        let inertia = if ignores_mass {
            STANDARD_MASS
        } else {
            self.mass() / (1.0 + self.model.defences.inertia_reduction)
        };
        if self.is_flying() && force != DVec2::ZERO {
            self.craft.motion.velocity += force.map(|it| crate::sane(share(it, inertia)));
        }
    }

    /// The chance that a weapon jams as it fires.
    pub(crate) fn jam_chance(&self) -> f64 {
        match self.levels[Affliction::Scrambling] {
            ..0.1 => 0.0,
            scrambling => 1.0 - libm::exp2(-scrambling / 70.0),
        }
    }

    fn toll_of(
        &self,
        Hit {
            munition, scale, ..
        }: Hit<'_>,
    ) -> Toll {
        let defences = &self.model.defences;
        let protection =
            defences.protection + defences.cloaked_protection * f64::from(self.cloak >= 1.0);
        let full = munition
            .damage
            .on(self.capacity())
            .zip(protection, |it, protection| it * scale / (1.0 + protection));
        let mut shielded = self.shielding(munition);
        if full.shields > self.levels.shields {
            shielded = shielded.min(self.levels.shields / full.shields);
        }
        let mut toll = full.zip(
            WITH_SHIELDS * shielded + WITHOUT_SHIELDS * (1.0 - shielded),
            |it, dealt| it * dealt,
        );
        // What goes beyond disabling it is dealt at the weapon's other rate.
        let margin = (self.levels.hull + 0.25 - self.model.least_hull).max(0.0);
        if toll.hull > margin {
            let [fixed, relative] = munition.disabled_damage;
            let finishing =
                (fixed + relative * self.model.capacity.hull) * scale * (1.0 - shielded)
                    / (1.0 + protection.hull);
            toll.hull = margin + finishing * (1.0 - margin / toll.hull);
        }
        toll
    }

    /// The share of a hit that its shields take, if they are strong enough.
    fn shielding(&self, munition: &Munition) -> f64 {
        if self.levels.shields <= 0.0 {
            return 0.0;
        }
        let defences = &self.model.defences;
        let piercing =
            munition.piercing / (1.0 + defences.piercing_protection) - defences.piercing_resistance;
        let ([low, high, cloaked], strength) = (
            defences.permeability,
            share(self.levels.shields, self.model.capacity.shields),
        );
        let permeability = (low + (high - low) * strength).max(0.0) + cloaked * self.cloak;
        (1.0 - piercing.clamp(0.0, 1.0) - permeability).clamp(0.0, 1.0)
            / (1.0 + 0.01 * self.levels[Affliction::Disruption])
    }

    /// Whether a hit from a friend makes an enemy of it.
    fn resents(&self, toll: &Toll) -> bool {
        let (shares, hurts) = (self.shares(), |points: f64, affliction| {
            points > 0.0 || toll[affliction] > 0.0
        });
        let grievances = [
            (
                hurts(toll.shields, Affliction::Discharge),
                shares.shields < 0.9,
            ),
            (hurts(toll.hull, Affliction::Corrosion), shares.hull < 0.9),
            (hurts(toll.energy, Affliction::Ion), shares.energy < 0.5),
            (hurts(toll.heat, Affliction::Burn), shares.heat > 1.0),
            (hurts(toll.fuel, Affliction::Leak), shares.fuel < 0.5),
            (hurts(0.0, Affliction::Scrambling), self.jam_chance() > 0.1),
            (
                hurts(0.0, Affliction::Slowing),
                self.levels[Affliction::Slowing] > 2.0,
            ),
            (
                hurts(0.0, Affliction::Disruption),
                self.levels[Affliction::Disruption] > 100.0,
            ),
        ];
        let is_grievance = |&(is_dealt, is_grave): &(bool, bool)| {
            is_dealt && (is_grave || !self.is(Trait::Forbearing))
        };
        !self.is(Trait::Pacifist) && grievances.iter().any(is_grievance)
    }
}
