use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use skywright_schema::read;
use skywright_schema::tables::WeaponKey;
use skywright_syntax::Node;

use super::Outfit;
use crate::id::Names;
use crate::{Id, Sprite, Universe};

/// What an outfit fires.
#[derive(Clone, Debug, Default)]
pub struct Weapon {
    /// How it looks on a gun port or turret mount.
    pub hardpoint_sprite: Option<Sprite>,
    /// What a shot uses up.
    pub ammo: Option<Id<Outfit>>,
    /// What its projectile splits into, and how many of each.
    pub submunitions: Vec<(Id<Outfit>, f64)>,
    /// The first number of every other key that is given, or 1 for a key that has none.
    figures: BTreeMap<WeaponKey, f64>,
}

impl Weapon {
    /// Its own figure for a key, within the limits that the game sets.
    pub fn get(&self, key: WeaponKey) -> f64 {
        use WeaponKey::*;
        let value = self.figures.get(&key).copied().unwrap_or(0.0);
        match key {
            Reload | BurstReload => value.max(1.0),
            BurstCount => value.max(1.0).trunc(),
            Lifetime | RandomLifetime | MissileStrength | AntiMissile => value.max(0.0).trunc(),
            Piercing | RangeOverride | VelocityOverride | TractorBeam => value.max(0.0),
            _ => value,
        }
    }

    /// A kind of damage that a hit deals, with that of its submunitions unless it excludes them.
    pub fn damage(&self, key: WeaponKey, universe: &Universe) -> f64 {
        self.total(Figure::Damage(key), universe, &mut Totals::default(), 0)
    }

    /// The frames for which its projectile and then its longest-lived submunitions fly.
    pub fn lifetime(&self, universe: &Universe) -> f64 {
        self.total(Figure::Lifetime, universe, &mut Totals::default(), 0)
    }

    /// How far it reaches.
    pub fn range(&self, universe: &Universe) -> f64 {
        match self.get(WeaponKey::RangeOverride) {
            0.0 => self.speed() * self.lifetime(universe),
            range => range,
        }
    }

    fn speed(&self) -> f64 {
        match self.get(WeaponKey::VelocityOverride) {
            0.0 => self.get(WeaponKey::Velocity),
            speed => speed,
        }
    }

    /// Works a figure out over its submunitions. One met again on the way counts as it then stands.
    fn total(&self, figure: Figure, universe: &Universe, totals: &mut Totals, stage: usize) -> f64 {
        /// Bounds the recursion. The longest chain in a known plugin has 360 stages.
        const MOST_STAGES: usize = 2000;
        let own = std::ptr::from_ref(self);
        if stage >= MOST_STAGES || totals.contains_key(&own) {
            return totals.get(&own).copied().unwrap_or(0.0);
        }
        let (mut total, is_final) = match (figure, self.get(WeaponKey::RangeOverride)) {
            (Figure::Damage(key), _) => (
                self.get(key),
                self.get(WeaponKey::ExcludeSubmunitionDamage) != 0.0,
            ),
            (Figure::Lifetime, 0.0) => (0.0, false),
            (Figure::Lifetime, range) => return range / self.speed(),
        };
        for &(id, count) in self.submunitions.iter().filter(|_| !is_final) {
            totals.insert(own, total);
            let part = universe.get(id).and_then(|outfit| outfit.weapon.as_ref());
            let part = part.map_or(0.0, |it| it.total(figure, universe, totals, stage + 1));
            total = match figure {
                Figure::Damage(_) => total + part * count,
                Figure::Lifetime => total.max(part),
            };
        }
        if let Figure::Lifetime = figure {
            total += self.get(WeaponKey::Lifetime);
        }
        totals.insert(own, total);
        total
    }

    pub(super) fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use WeaponKey as Key;
        for (key, line) in read::<Key>(node).filter(|(_, line)| line.is_complete()) {
            let mut outfit = || names.intern(line.text(0).unwrap_or_default());
            match key {
                Key::HardpointSprite => self.hardpoint_sprite = Sprite::read(&line),
                Key::Ammo => self.ammo = Some(outfit()),
                Key::Submunition => {
                    self.submunitions
                        .push((outfit(), line.number(1).unwrap_or(1.0).trunc()));
                }
                _ => drop(self.figures.insert(key, line.number(0).unwrap_or(1.0))),
            }
        }
        let within_a_burst = self.get(Key::BurstReload).min(self.get(Key::Reload));
        self.figures.insert(Key::BurstReload, within_a_burst);
    }
}

#[derive(Clone, Copy)]
enum Figure {
    Damage(WeaponKey),
    Lifetime,
}

/// The figure so far of each weapon that has been met.
type Totals = FxHashMap<*const Weapon, f64>;
