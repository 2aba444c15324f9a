//! The readings of ships.

use std::sync::Arc;

use glam::Vec2;
use skywright_campaign::{Vessel, model_name, system_name};
use skywright_playtest::{Allegiance, Body};
use skywright_schema::attribute;
use skywright_universe::Government;

use super::super::readings::{
    Attitude, Blip, Bracket, Escort, EscortState, Likeness, Readings, Store, Tactics, Target,
    Vitals,
};
use super::super::scanners::revealed;
use super::Survey;
use crate::graphics::bounded;

impl Survey<'_> {
    pub(super) fn read_ships(&mut self, readings: &mut Readings) {
        let (space, pilot) = (self.space, self.pilot);
        let flagship = space.flagship();
        readings.flagship = likeness(flagship).map(|it| Likeness {
            up: Vec2::NEG_Y,
            ..it
        });
        readings.vitals = pilot.flagship().map(vitals).unwrap_or_default();
        for body in space.others().chain([flagship]) {
            let size = self.size(body.loadout.ship.sprite.as_ref()) / 2.0;
            let offset = self.offset(body.craft.motion.position);
            let is_target = space.target().is_some_and(|it| it.id == body.id);
            let attitude = self.attitude(body);
            readings.blips.push(Blip {
                offset,
                radius: (0.5 + 0.14 * size.element_sum().sqrt()).min(10.0),
                is_hollow: false,
                attitude: if is_target {
                    Attitude::Special
                } else {
                    attitude
                },
            });
            if is_target {
                readings.target = self.target(body, size);
                readings.brackets.push(Bracket {
                    offset,
                    radius: size.element_sum() * 0.35,
                    direction: Vec2::ONE
                        .normalize()
                        .rotate(bounded(body.craft.motion.facing.unit())),
                    count: 4,
                    color: format!("ship target pointer {}", attitude.word()),
                });
            }
        }
        let fleet = pilot
            .fleet()
            .iter()
            .filter(|it| !it.is_parked && it.id != flagship.id);
        readings.escorts.extend(fleet.map(|ship| {
            let is_here = ship.place.system == flagship.system;
            Escort {
                id: ship.id,
                name: ship.name.to_string(),
                sprite: ship
                    .loadout
                    .ship
                    .sprite
                    .as_ref()
                    .map(|it| Arc::clone(&it.name)),
                elsewhere: (!is_here).then(|| system_name(pilot, &ship.place.system).to_owned()),
                state: if is_here {
                    EscortState::Present
                } else {
                    EscortState::Elsewhere
                },
                is_selected: space.target().is_some_and(|it| it.id == ship.id),
                vitals: vitals(ship),
            }
        }));
    }

    fn attitude(&self, body: &Body) -> Attitude {
        match body.allegiance {
            Allegiance::Own => Attitude::Player,
            _ if body.is_hostile(self.pilot) => Attitude::Hostile,
            _ => Attitude::Friendly,
        }
    }

    fn target(&self, body: &Body, size: Vec2) -> Option<Target> {
        let (ship, universe) = (self.pilot.vessel(body.id)?, self.pilot.universe());
        let government = match &body.allegiance {
            Allegiance::Mission(Some(it)) => it,
            _ => "Escort",
        };
        let swizzle = universe
            .find::<Government>(government)
            .and_then(|it| universe.get(it.1.swizzle?));
        let offset = self.offset(body.craft.motion.position);
        let all = Tactics {
            range: Some(offset.length().into()),
            crew: Some(ship.crew as f64),
            fuel: Some(ship.fuel),
            ..Tactics::default()
        };
        Some(Target {
            name: ship.name.to_string(),
            model: model_name(self.pilot, &ship.model).to_owned(),
            government: self.government_name(government),
            swizzle: swizzle.map(|it| it.mix),
            likeness: likeness(body),
            attitude: self.attitude(body),
            offset,
            radius: size.max_element() / 2.0,
            vitals: Some(vitals(ship)),
            tactics: revealed(
                all,
                &self.space.flagship().loadout.totals,
                offset.length().into(),
            ),
            ..Target::default()
        })
    }
}

fn likeness(body: &Body) -> Option<Likeness> {
    Some(Likeness {
        sprite: Arc::clone(&body.loadout.ship.sprite.as_ref()?.name),
        up: bounded(body.craft.motion.facing.unit()),
    })
}

fn vitals(ship: &Vessel) -> Vitals {
    let store = |held, capacity| Store { held, capacity };
    Vitals {
        shields: store(ship.shields, ship.loadout.shields()),
        hull: store(ship.hull, ship.loadout.hull()),
        least_hull: ship.loadout.least_hull(),
        fuel: store(ship.fuel, ship.total(attribute::FUEL_CAPACITY)),
        energy: store(1.0, 1.0),
        heat: store(0.2, 1.0),
        is_overheated: false,
    }
}
