//! Where a mission can take a pilot.

use std::sync::Arc;

use skywright_analysis::{Leg, LegKind, Mission};
use skywright_schema::tables::MissionKey;
use skywright_universe::{Filter, Places, Planet, Route, Service, Standpoint, Subject, System};

use crate::Pilot;
use crate::pilot::Whereabouts;

impl Pilot {
    /// The system that a planet is in.
    pub fn home_of(&self, planet: &str) -> Option<&str> {
        let universe = self.universe();
        let &home = universe.homes(universe.find::<Planet>(planet)?.0).first()?;
        Some(universe.name(home))
    }

    /// Where a pilot is who stands on a planet, if that is in any system.
    pub(crate) fn place_of(&self, planet: &str) -> Option<Whereabouts> {
        Some(Whereabouts {
            system: self.home_of(planet)?.into(),
            planet: Some(planet.into()),
        })
    }

    /// The government of a planet, which is that of its system unless it has its own.
    pub fn owner_of(&self, planet: &str) -> Option<&str> {
        let universe = self.universe();
        let overlord = || universe.find::<System>(self.home_of(planet)?)?.1.government;
        Some(
            universe.name(
                universe
                    .find::<Planet>(planet)?
                    .1
                    .government
                    .or_else(overlord)?,
            ),
        )
    }

    pub(crate) fn can_land(&self, name: &str) -> bool {
        let planet = self
            .universe()
            .find::<Planet>(name)
            .filter(|_| self.home_of(name).is_some());
        planet.is_some_and(|(_, it)| {
            let standing = self
                .owner_of(name)
                .map_or(0.0, |owner| self.reputation(owner));
            let is_provoked = self
                .owner_of(name)
                .is_some_and(|it| self.favors.has_provoked(it));
            !it.is_inhabited() || !is_provoked && standing >= it.required_reputation.unwrap_or(0.0)
        })
    }

    pub(crate) fn matches(&self, filter: &Filter<'_>, origin: Option<&str>) -> Places<'_> {
        filter.matches_from(self.universe().atlas(), self.standpoint(origin))
    }

    /// Whether the ship that the pilot has last boarded passes.
    pub(crate) fn is_aboard_a_ship_of(&self, filter: &Filter<'_>) -> bool {
        self.missions
            .host
            .and_then(|it| self.vessel(it))
            .is_some_and(|ship| {
                let carries = &|name: &str| ship.hold.outfits.get(name) > 0;
                let subject = Subject {
                    government: self.government_of(ship.id),
                    loadout: &ship.loadout,
                    carries,
                };
                filter.passes_ship(
                    subject,
                    self.universe(),
                    self.standpoint(Some(&self.here.system)),
                )
            })
    }

    fn standpoint<'a>(&'a self, origin: Option<&'a str>) -> Standpoint<'a> {
        Standpoint {
            origin,
            visited_systems: &self.past.visited_systems,
            visited_planets: &self.past.visited_planets,
        }
    }

    pub(crate) fn is_on_a_planet_of(&self, filter: &Filter<'_>) -> bool {
        let places = self.matches(filter, Some(&self.here.system));
        places
            .planets()
            .any(|it| Some(it) == self.here.planet.as_deref())
    }

    pub(crate) fn is_in_a_system_of(&self, filter: &Filter<'_>) -> bool {
        let places = self.matches(filter, Some(&self.here.system));
        places.systems().any(|it| it == &*self.here.system)
    }

    /// The places that can offer a mission, nearest first. A ship may offer one anywhere.
    pub(crate) fn sources(&self, mission: &Mission<'_>) -> Vec<Whereabouts> {
        let venue = mission.venue();
        let mut filter = mission
            .source()
            .filter(|_| !venue.is_a_ship())
            .map(|it| it.filter())
            .unwrap_or_default();
        if let Some((attribute, _)) = venue.facility() {
            filter = filter.requiring(attribute);
        }
        let places = self.matches(&filter, None);
        let mut sources: Vec<_> = match venue.is_in_space() {
            true => places
                .systems()
                .map(|it| Whereabouts::in_space(it.into()))
                .collect(),
            false => places
                .planets()
                .filter_map(|it| self.place_of(it))
                .collect(),
        };
        let jumps = self
            .universe()
            .atlas()
            .fewest_jumps([&*self.here.system], Route::THROUGH_WORMHOLES);
        sources.sort_by_key(|it| {
            (
                jumps.to(&it.system).unwrap_or(i32::MAX),
                it.planet != self.here.planet,
            )
        });
        sources
    }

    /// The places of which the game would pick one for a leg, from the system `origin`.
    pub(crate) fn candidates(
        &self,
        mission: &Mission<'_>,
        leg: &Leg<'_>,
        origin: &str,
    ) -> Vec<&str> {
        let (filter, universe) = (leg.filter(), self.universe());
        let places = self.matches(&filter, Some(origin));
        let is_open = |system: &str| {
            universe
                .find::<System>(system)
                .is_some_and(|it| !it.1.is_inaccessible)
        };
        if leg.kind == LegKind::Waypoint {
            return places
                .systems()
                .filter(|it| leg.name.is_some() || is_open(it))
                .collect();
        }
        let has_clearance = mission.has(&[MissionKey::Clearance, MissionKey::IgnoreClearance]);
        let is_usual = |name: &str| {
            universe.find::<Planet>(name).is_some_and(|(id, planet)| {
                let has_port = leg.kind == LegKind::Stopover
                    || planet.port.services.contains(&Service::Missions);
                planet.wormhole.is_none()
                    && universe.homes(id).len() == 1
                    && has_port
                    && (has_clearance || self.can_land(name))
            })
        };
        let is_fit = |name: &&str| {
            leg.name.is_some()
                || (self.home_of(name).is_some_and(is_open)
                    && (filter.names_planet(name) || is_usual(name)))
        };
        places.planets().filter(is_fit).collect()
    }

    /// Whether the game can make the mission's route from there. It gives up on a filter that
    /// matches nothing, and does without a named planet that is nowhere.
    pub(crate) fn can_route(&self, mission: &Mission<'_>, source: &Whereabouts) -> bool {
        let legs = mission.legs();
        let has_end = source.planet.is_some()
            || legs
                .last()
                .is_some_and(|it| it.kind == LegKind::Destination);
        let is_met = |leg: &Leg<'_>| {
            may_be_dropped(leg, source) || !self.candidates(mission, leg, &source.system).is_empty()
        };
        has_end && legs.iter().all(is_met)
    }

    /// The nearest place that can offer a mission, and from which it has a route.
    pub(crate) fn nearest_source(&self, mission: &Mission<'_>) -> Option<Whereabouts> {
        /// Each try searches the map. Few missions have a route from so small a part of it.
        const MOST_TRIES: usize = 200;
        self.sources(mission)
            .into_iter()
            .take(MOST_TRIES)
            .find(|it| self.can_route(mission, it))
    }
}

pub(crate) fn may_be_dropped(leg: &Leg<'_>, source: &Whereabouts) -> bool {
    leg.name.is_some() && (leg.kind != LegKind::Destination || source.planet.is_some())
}

impl Whereabouts {
    pub(crate) fn in_space(system: Arc<str>) -> Self {
        Self {
            system,
            planet: None,
        }
    }

    /// The planet, or else the system.
    pub(crate) fn name(&self) -> &str {
        self.planet.as_deref().unwrap_or(&self.system)
    }
}
