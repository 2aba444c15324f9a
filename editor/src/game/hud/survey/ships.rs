//! The readings of the flagship, and of all that flies around it.

use std::sync::Arc;

use glam::Vec2;
use skywright_flight::{Projectile, Ship};
use skywright_playtest::{Allegiance, Contact};
use skywright_schema::tables::WeaponKey;
use skywright_universe::Trait;

use super::super::readings::{Attitude, Blip, Likeness, Readings, Secondary, Store, Vitals};
use super::Survey;
use crate::game::sheets::outfit_name;
use crate::game::threat::{is_attacking, is_under_attack};
use crate::graphics::bounded;

impl Survey<'_> {
    pub(super) fn read_flagship(&self, readings: &mut Readings) {
        let (flagship, universe) = (self.space.flagship(), self.pilot.universe());
        readings.flagship = flagship.is_present().then(|| Likeness {
            sprite: Arc::clone(&flagship.model.shape.sprite.name),
            up: Vec2::NEG_Y,
        });
        readings.vitals = vitals(&flagship);
        readings.is_under_attack = is_under_attack(self.space, self.pilot);
        let mut kinds = Vec::new();
        for battery in flagship.batteries() {
            let weapon = &battery.munition.weapon;
            let Some(icon) = weapon
                .icon
                .as_ref()
                .filter(|_| !kinds.contains(&battery.outfit))
            else {
                continue;
            };
            kinds.push(battery.outfit);
            let rounds = |ammo| flagship.ammunition().iter().find(|it| it.0 == ammo);
            let fuel = weapon.get(WeaponKey::FiringFuel);
            readings.weapons.push(Secondary {
                name: outfit_name(universe, universe.name(battery.outfit)).to_owned(),
                icon: Arc::clone(&icon.name),
                shots: match weapon.ammo {
                    Some(ammo) => Some(rounds(ammo).map_or(0, |it| it.1.into())),
                    None => (fuel > 0.0).then(|| (flagship.levels.fuel / fuel) as i64),
                },
                is_selected: self.space.secondary().has(battery.outfit),
            });
        }
    }

    pub(super) fn read_traffic(&self, readings: &mut Readings) {
        let (space, flagship) = (self.space, self.space.flagship());
        let is_seen = |it: &Contact<'_>| {
            it.is_present() && (it.cloak < 1.0 || it.body.allegiance == Allegiance::Own)
        };
        let ships = space.others().chain([flagship]).filter(is_seen);
        readings.blips.extend(ships.map(|ship| Blip {
            offset: self.offset(ship.position()),
            radius: (0.5 + 0.14 * size(&ship).element_sum().sqrt()).min(10.0),
            is_hollow: false,
            attitude: match flagship.target_ship() == Some(ship.key) {
                true => Attitude::Special,
                false => self.attitude(ship),
            },
        }));
        let shots = space.sky().projectiles().iter();
        readings
            .blips
            .extend(shots.filter_map(|it| self.blip_of_shot(it)));
    }

    /// Only missiles and what explodes are large enough to show.
    fn blip_of_shot(&self, shot: &Projectile) -> Option<Blip> {
        let politics = &self.space.sky().politics;
        let is_enemy = politics.are_enemies(shot.side, self.space.flagship().side);
        let (radius, attitude) = match &shot.munition {
            it if it.missile_strength > 0.0 && is_enemy => (1.0, Attitude::Special),
            it if it.missile_strength > 0.0 => (1.0, Attitude::Inactive),
            it if it.blast_radius > 0.0 => (1.8, Attitude::Special),
            _ => return None,
        };
        Some(Blip {
            offset: self.offset(shot.motion.position),
            radius,
            is_hollow: false,
            attitude,
        })
    }

    pub(super) fn attitude(&self, ship: Contact<'_>) -> Attitude {
        let is_lit = (self.frame / 12).is_multiple_of(2);
        let is_enemy = ship.is_hostile(self.pilot);
        let is_ours = ship.body.allegiance == Allegiance::Own
            || ship.personality.is(Trait::Escort) && !is_enemy;
        match () {
            () if ship.personality.is(Trait::Target) && is_lit => Attitude::Blink,
            () if ship.is_disabled() || ship.is_overheated() && is_lit => Attitude::Inactive,
            () if is_ours => Attitude::Player,
            () if is_attacking(ship, self.space, self.pilot) => Attitude::Hostile,
            () if is_enemy => Attitude::Unfriendly,
            () => Attitude::Friendly,
        }
    }
}

pub(super) fn size(ship: &Ship) -> Vec2 {
    bounded(ship.model.shape.size).abs()
}

pub(super) fn vitals(ship: &Ship) -> Vitals {
    let (levels, full) = (ship.levels, ship.capacity());
    let store = |held, capacity| Store { held, capacity };
    Vitals {
        shields: store(levels.shields, full.shields),
        hull: store(levels.hull, full.hull),
        least_hull: ship.model.least_hull,
        energy: store(levels.energy, full.energy),
        heat: store(levels.heat, full.heat),
        fuel: store(levels.fuel, full.fuel),
        is_overheated: ship.is_overheated(),
    }
}
