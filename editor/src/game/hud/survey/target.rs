//! The readings of the ship or the asteroid that is picked.

use std::sync::Arc;

use glam::Vec2;
use skywright_campaign::model_name;
use skywright_flight::{Lode, Scan, Ship};
use skywright_playtest::{Allegiance, Contact};
use skywright_universe::{FRAMES_PER_SECOND, Government, Trait, Universe, WeaponKind};

use super::super::readings::{Bracket, Likeness, Readings, Store, Tactics, Target, Vitals};
use super::super::scanners::{reach, revealed};
use super::Survey;
use super::ships::{size, vitals};
use crate::graphics::bounded;

impl Survey<'_> {
    pub(super) fn read_target(&self, readings: &mut Readings) {
        if let Some(ship) = self.space.target() {
            let (target, bow) = (self.ship_target(ship), ship.craft.motion.facing.unit());
            readings.brackets.push(Bracket {
                offset: target.offset,
                radius: size(&ship).element_sum() * 0.35,
                direction: Vec2::ONE.normalize().rotate(bounded(bow)),
                count: 4,
                color: format!("ship target pointer {}", target.attitude.word()),
            });
            readings.target = Some(target);
        } else {
            readings.target = self.space.target_lode().map(|it| self.lode_target(it));
        }
    }

    /// Marks each minable that the asteroid scanner reaches.
    pub(super) fn read_lodes(&self, readings: &mut Readings) {
        let range = reach(&self.space.flagship().model.loadout.totals, "asteroid");
        for (_, lode) in self.space.sky().lodes() {
            let is_target = self
                .space
                .target_lode()
                .is_some_and(|it| std::ptr::eq(it, lode));
            let offset = self.offset(lode.motion.position);
            if is_target || f64::from(offset.length()) < range {
                let state = if is_target { "selected" } else { "unselected" };
                readings.brackets.push(Bracket {
                    offset,
                    radius: lode.shape.radius() as f32 * 0.8,
                    direction: bounded(lode.motion.facing.unit()),
                    count: 3,
                    color: format!("minable target pointer {state}"),
                });
            }
        }
    }

    fn ship_target(&self, ship: Contact<'_>) -> Target {
        let (pilot, universe, flagship) =
            (self.pilot, self.pilot.universe(), self.space.flagship());
        let (vessel, offset) = (pilot.vessel(ship.body.id), self.offset(ship.position()));
        let government = universe.find::<Government>(&ship.body.government);
        let swizzle = ship.model.loadout.ship.swizzle;
        let swizzle = swizzle.or(government.and_then(|it| it.1.swizzle));
        let range = f64::from(offset.length());
        let distance = match ship.body.allegiance {
            Allegiance::Own => 0.0,
            _ if ship.model.total("inscrutable") != 0.0 => f64::INFINITY,
            _ => range,
        };
        let scanners = &flagship.model.loadout.totals;
        Target {
            name: vessel.map(|it| it.name.to_string()).unwrap_or_default(),
            model: vessel
                .map_or("", |it| model_name(pilot, &it.model))
                .to_owned(),
            government: pilot.title_of(&ship.body.government).to_owned(),
            swizzle: swizzle.and_then(|it| universe.get(it)).map(|it| it.mix),
            likeness: Some(Likeness {
                sprite: Arc::clone(&ship.model.shape.sprite.name),
                up: bounded(ship.craft.motion.facing.unit()),
            }),
            attitude: self.attitude(ship),
            is_mission_target: ship.personality.is(Trait::Target),
            offset,
            radius: size(&ship).max_element() / 2.0,
            vitals: vitals(&ship),
            tactics: revealed(tactics(&ship, range, universe), scanners, distance),
            scans: [Scan::Outfits, Scan::Cargo].map(|it| flagship.scan_progress(it) as f32),
        }
    }

    fn lode_target(&self, lode: &Lode) -> Target {
        let (universe, offset) = (self.pilot.universe(), self.offset(lode.motion.position));
        let minable = universe.get(lode.minable);
        let name = minable.and_then(|it| it.display_name.as_deref());
        let mut name = name.unwrap_or(universe.name(lode.minable)).to_owned();
        if let Some(initial) = name.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        let noun = minable.and_then(|it| it.noun.as_deref());
        let hull = Store {
            held: lode.hull,
            capacity: lode.most_hull,
        };
        let all = Tactics {
            range: Some(offset.length().into()),
            ..Tactics::default()
        };
        Target {
            name: format!("{name} {}", noun.unwrap_or("Asteroid")),
            likeness: Some(Likeness {
                sprite: Arc::clone(&lode.shape.sprite.name),
                up: bounded(lode.motion.facing.unit()),
            }),
            offset,
            vitals: Vitals {
                hull,
                ..Vitals::default()
            },
            tactics: revealed(all, &self.space.flagship().model.loadout.totals, 0.0),
            ..Target::default()
        }
    }
}

/// All that any scanner could tell.
fn tactics(ship: &Ship, range: f64, universe: &Universe) -> Tactics {
    let longest = |kind| {
        let weapons = ship.batteries().filter(|it| !it.munition.is_automatic());
        let weapons = weapons.filter(|it| {
            universe
                .get(it.outfit)
                .is_some_and(|it| it.mounting() == Some(kind))
        });
        weapons.map(|it| it.munition.range).fold(0.0, f64::max)
    };
    let performance = &ship.craft.performance;
    Tactics {
        range: Some(range),
        crew: Some(ship.crew as f64),
        fuel: Some(ship.levels.fuel),
        energy: Some(ship.levels.energy),
        heat: Some(ship.shares().heat),
        weapon_ranges: Some([WeaponKind::Gun, WeaponKind::Turret].map(longest)),
        turn_rate: Some(performance.turn_rate * FRAMES_PER_SECOND),
        speed: Some(ship.craft.motion.velocity.length() * FRAMES_PER_SECOND),
        acceleration: Some(performance.acceleration * FRAMES_PER_SECOND.powi(2)),
    }
}
