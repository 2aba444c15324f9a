//! Bringing a pilot to a system, a planet, a fleet's haunt, or what an event has changed.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_analysis::Venue;
use skywright_schema::Kind;
use skywright_schema::read;
use skywright_schema::tables::EventKey;
use skywright_universe::{Fleet, Planet, Route, System};

use super::demand::Demand;
use super::{Assumption, Setup, ShortcutError};
use crate::Whereabouts;

impl Setup {
    /// Moves the pilot to a system, and onto its first planet if it has one.
    pub fn go_to_system(&mut self, name: &str) -> Result<(), ShortcutError> {
        self.call_forth(name, |it| {
            it.pilot.universe().find::<System>(name).is_some()
        });
        let universe = self.pilot.universe();
        let Some((_, system)) = universe.find::<System>(name) else {
            return Err(self.unknown(Kind::System, name));
        };
        let mut planets = system.objects.iter().filter_map(|it| it.planet);
        let planet = planets.find(|&it| universe.get(it).is_some_and(|it| it.wormhole.is_none()));
        self.grant(Assumption::Place(Whereabouts {
            system: name.into(),
            planet: planet.map(|it| universe.name(it).into()),
        }));
        Ok(())
    }

    /// Lands the pilot on a planet, as one who is let in.
    pub fn land_on(&mut self, name: &str) -> Result<(), ShortcutError> {
        self.call_forth(name, |it| it.pilot.home_of(name).is_some());
        let universe = self.pilot.universe().clone();
        let (_, planet) =
            (universe.find::<Planet>(name)).ok_or_else(|| self.unknown(Kind::Planet, name))?;
        let place = self.pilot.place_of(name);
        self.go_to(place.ok_or_else(|| ShortcutError::Nowhere(name.to_owned()))?);
        let demand = Demand::of_planet(planet, Venue::Spaceport);
        _ = self.meet(&demand);
        self.win_welcome(None, &demand);
        self.pilot.stock_shops();
        self.hush();
        Ok(())
    }

    /// Lets the pilot's planet draw its missions, as on any landing.
    pub fn open_port(&mut self) {
        self.pilot.resume(true);
    }

    /// Notes that the pilot is about to take off from here.
    pub fn announce_flight(&mut self) {
        self.assumptions
            .retain(|it| !matches!(it, Assumption::Place(_)));
        let place = Whereabouts::in_space(Arc::clone(&self.pilot.here.system));
        self.assumptions.push(Assumption::Place(place));
    }

    /// Sees to it that a fleet is defined. Unless the pilot is to stay, goes to the nearest system that has it.
    pub fn seek_fleet(&mut self, name: &str, stays: bool) -> Result<(), ShortcutError> {
        self.call_forth(name, |it| it.pilot.universe().find::<Fleet>(name).is_some());
        let (universe, here) = (self.pilot.universe().clone(), &*self.pilot.here.system);
        let (id, fleet) =
            (universe.find::<Fleet>(name)).ok_or_else(|| self.unknown(Kind::Fleet, name))?;
        if fleet.government.is_none() || fleet.variants.iter().all(|it| it.ships.is_empty()) {
            return Err(ShortcutError::EmptyFleet(name.to_owned()));
        }
        let jumps = (universe.atlas()).fewest_jumps([here], Route::THROUGH_WORMHOLES);
        let haunts = (universe.all::<System>())
            .filter(|it| !stays && it.1.fleets.iter().any(|it| it.id == id))
            .map(|it| universe.name(it.0));
        match haunts.min_by_key(|it| jumps.to(it).unwrap_or(i32::MAX)) {
            Some(system) => self.go_to_system(system),
            None => Ok(()),
        }
    }

    /// Plays up to an event, and lets it happen. Gives the first planet or system that it changes.
    pub fn live_through(&mut self, name: &str) -> Result<Option<Whereabouts>, ShortcutError> {
        let snapshot = Arc::clone(&self.pilot.snapshot);
        let event = (snapshot.index.story().find(Kind::Event, name))
            .ok_or_else(|| self.unknown(Kind::Event, name))?;
        let condition = [skywright_schema::condition::EVENT_PREFIX, name].concat();
        self.play_up_to(event);
        if let Some(&(date, _)) = self.pilot.agenda.iter().find(|it| *it.1 == *name) {
            self.grant(Assumption::Date(date));
        }
        match self.pilot.value(&condition) {
            Some(0) => self.grant(Assumption::Event(name.into())),
            _ => self.assumptions.push(Assumption::Event(name.into())),
        }
        let pilot = &self.pilot;
        let mut lines = event.roots().flat_map(read::<EventKey>);
        Ok(lines.find_map(|(key, line)| {
            let name = line.text(0)?;
            let (system, planet) = match key {
                EventKey::Planet => (pilot.home_of(name)?, Some(name.into())),
                EventKey::System | EventKey::Link | EventKey::Unlink => (name, None),
                _ => return None,
            };
            pilot.universe().find::<System>(system)?;
            let system = system.into();
            Some(Whereabouts { system, planet })
        }))
    }

    /// Lands on a planet, or takes off into a system. Nothing is offered yet.
    pub(super) fn go_to(&mut self, place: Whereabouts) {
        let is_landed = self.pilot.flown.is_none();
        if is_landed && place.planet.is_none() {
            self.pilot.take_off();
        }
        self.grant(Assumption::Place(place));
        (self.pilot.missions.jobs, self.pilot.missions.offers) = Default::default();
        if self.pilot.here.planet.is_some() {
            (self.pilot.flown, self.pilot.traffic) = Default::default();
            self.pilot.resume(false);
        }
        self.hush();
    }

    /// Lets the events happen that bring a place or a fleet into being, if it is not there yet.
    fn call_forth(&mut self, name: &str, exists: impl Fn(&Self) -> bool) {
        if !exists(self) {
            self.found(&FxHashSet::from_iter([name]), exists);
        }
    }
}
