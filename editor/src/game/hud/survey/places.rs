//! The readings of planets, and of where the flagship is going.

use std::sync::Arc;

use chrono::Datelike;
use glam::Vec2;
use skywright_campaign::{planet_name, system_name};
use skywright_flight::Phase;
use skywright_shaders::Color;
use skywright_universe::{Government, Planet, StellarObject};

use super::super::neighborhood::Neighborhood;
use super::super::readings::{Attitude, Bearing, Blip, Bracket, Label, Readings, Voyage, World};
use super::Survey;
use crate::graphics::interface::shader_color;

impl<'a> Survey<'a> {
    pub(super) fn read_worlds(&mut self, readings: &mut Readings) {
        let Some(system) = self.pilot.system() else {
            return;
        };
        let positions = system.object_positions(self.pilot.date().num_days_from_ce().into());
        for (object, position) in system.objects.iter().zip(positions) {
            if object.sprite.is_none() {
                continue;
            }
            let radius = self.size(object.sprite.as_ref()).min_element() / 2.0;
            let (offset, planet) = (self.offset(position), self.known_planet(object));
            let attitude = match planet {
                Some((_, planet)) if planet.wormhole.is_some() => Attitude::Anomalous,
                Some((name, _)) => self.welcome(name),
                None if object.is_star() => Attitude::Star,
                None => Attitude::Inactive,
            };
            readings.blips.push(Blip {
                offset,
                radius: (0.5 + radius * 0.03).clamp(2.0, 20.0),
                is_hollow: true,
                attitude,
            });
            readings.worlds.push(World {
                offset,
                radius,
                label: planet.map(|it| self.label(it.0, attitude)),
            });
        }
    }

    pub(super) fn read_course(&self, readings: &mut Readings, around: &Neighborhood) {
        let (pilot, phase) = (self.pilot, self.space.flagship().craft.phase);
        let underway = self.space.next_system(pilot);
        let next = underway.or(pilot.course().systems.last());
        let in_reach = around.0.iter().filter(|it| it.1.is_in_reach);
        readings
            .bearings
            .extend(in_reach.filter_map(|(name, star)| {
                Some(Bearing {
                    direction: star.offset.try_normalize()?,
                    is_chosen: Some(name) == next,
                })
            }));
        let is_jumping = underway.is_some() && !self.space.is_landing();
        readings.voyage = underway.filter(|_| is_jumping).map(|goal| Voyage {
            goal: Arc::clone(goal),
            prominence: match phase {
                Phase::Arriving(..) => 1.0 - phase.depth() as f32,
                _ => 1.0 - phase.depth().powi(8) as f32,
            },
        });
        let navigation = match (self.space.berth().filter(|_| !is_jumping), next) {
            (Some(site), _) => {
                let (mode, color) = match self.welcome(&site.planet) {
                    Attitude::Friendly if self.space.is_landing() => ("Landing on:", "friendly"),
                    Attitude::Friendly => ("Can land on:", "friendly"),
                    Attitude::Unfriendly => ("Cannot land on:", "restricted"),
                    _ => ("Cannot land on:", "hostile"),
                };
                readings.brackets.push(Bracket {
                    offset: self.offset(site.position),
                    radius: site.radius as f32,
                    direction: site.position.as_vec2().normalize_or(Vec2::NEG_Y),
                    count: 5,
                    color: format!("planet target pointer {color}"),
                });
                [mode, planet_name(pilot, &site.planet)]
            }
            (None, Some(it)) if pilot.knows_name(it) => ["Hyperspace:", system_name(pilot, it)],
            (None, Some(_)) => ["Hyperspace:", "unexplored system"],
            (None, None) => ["Navigation:", "no destination"],
        };
        readings.navigation = navigation.map(str::to_owned);
    }

    fn known_planet(&self, object: &StellarObject) -> Option<(&'a str, &'a Planet)> {
        let (id, universe) = (object.planet?, self.pilot.universe());
        let planet = universe.get(id)?;
        let is_known = self.pilot.can_reach(self.pilot.flagship()?, planet);
        is_known.then(|| (universe.name(id), planet))
    }

    fn welcome(&self, planet: &str) -> Attitude {
        match self.pilot.owner_of(planet) {
            _ if self.pilot.may_land(planet) => Attitude::Friendly,
            Some(owner) if self.pilot.is_enemy(owner) => Attitude::Hostile,
            _ => Attitude::Unfriendly,
        }
    }

    fn label(&self, planet: &str, attitude: Attitude) -> Label {
        let universe = self.pilot.universe();
        let owner = self
            .pilot
            .owner_of(planet)
            .filter(|_| attitude != Attitude::Anomalous);
        let government = owner.and_then(|it| universe.find::<Government>(it));
        let color = government.and_then(|it| it.1.color(universe));
        let color = match color.as_ref().map(shader_color) {
            // Paler, so that the darkest can be read.
            Some(color) => Color(color.0.map(|it| 0.3 + it / 2.0)),
            None if attitude == Attitude::Anomalous => Color::rgb(0.8, 0.3, 1.0),
            None => Color::rgb(0.5, 0.5, 0.5),
        };
        Label {
            name: planet_name(self.pilot, planet).to_owned(),
            government: owner.map(|it| self.pilot.title_of(it).to_owned()),
            color,
            barbs: match attitude {
                Attitude::Hostile => 5,
                Attitude::Unfriendly => 3,
                _ => 0,
            },
        }
    }
}
