//! Going from place to place, a day at a time, with no flying.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_script::Goal;
use skywright_universe::{Planet, Trait, USUAL_JUMP_RANGE};

use super::catalog::Catalog;
use super::routes::{Hop, Means, route};
use super::run::{Outcome, Run};
use crate::hold::Load;
use crate::parley::Callee;
use crate::{Entry, Pilot, Whereabouts};

const LANDING_WORK: u64 = 5;

/// What keeps the pilot off a planet, whatever is bought or earned.
pub(super) fn landing_bar(catalog: &Catalog<'_>, pilot: &Pilot, name: &str) -> Option<String> {
    let planet = pilot.universe().find::<Planet>(name).map(|it| it.1);
    let Some(planet) = planet.filter(|_| pilot.home_of(name).is_some()) else {
        return Some(format!("{name} is in no system"));
    };
    let mut requirements = planet.requirements();
    if let Some(lacking) = requirements.find(|&it| !catalog.equipment().attributes.contains(it)) {
        return Some(format!(
            "{name} requires \"{lacking}\", which no ship or outfit has"
        ));
    }
    let owner = pilot.owner_of(name).filter(|_| !pilot.can_land(name))?;
    let best = pilot.government(owner)?.bounded_reputation(f64::MAX);
    let is_hopeless = best < planet.required_reputation.unwrap_or(0.0)
        && !pilot.may_land(name)
        && !pilot.missions().iter().any(|it| it.clears(pilot, name))
        && pilot.bribe_for(&Callee::Planet(name.into())).is_none();
    is_hopeless.then(|| {
        format!("{name} takes no bribe, and asks for more reputation than {owner} ever gives")
    })
}

impl Run<'_> {
    pub(super) fn best_means(&self) -> Means {
        let mut means = Means::all(self.catalog.equipment().jump_range);
        means.next_back().unwrap_or(Means::Links)
    }

    /// Flies to the nearest of some systems. A pilot who is in one of them only takes off.
    pub(super) fn fly_to(&mut self, systems: &[&str]) -> Outcome {
        self.take_off()?;
        if self.plot(systems).is_none() {
            let mut places = Vec::from_iter(systems.iter().map(|&it| Arc::<str>::from(it)));
            if let [only] = systems {
                let universe = self.pilot.universe();
                let around = universe.atlas().fewest_jumps([*only], Default::default());
                let all = universe
                    .all::<skywright_universe::System>()
                    .map(|it| universe.name(it.0));
                places.extend(all.filter(|it| around.to(it).is_some()).map(Arc::from));
            }
            let places = Vec::from_iter(places.iter().map(|it| &**it));
            self.try_events(&places, |run| run.plot(systems).is_some());
            self.take_off()?;
        }
        let lack = || {
            format!(
                "no route leads to {}",
                systems.first().unwrap_or(&"such a place")
            )
        };
        let (means, hops) = self.plot(systems).ok_or_else(lack)?;
        let Some(last) = hops.last() else {
            return Ok(());
        };
        let gear = match means {
            Means::Links => None,
            Means::Wormholes => Some("what it takes to enter each wormhole"),
            Means::Leaps(range) if range > USUAL_JUMP_RANGE => Some("the best jump drive"),
            Means::Leaps(_) => Some("a jump drive"),
        };
        if let Some(gear) = gear {
            self.log_assumption(gear, gear);
        }
        let mut way = Vec::new();
        for hop in &hops {
            way.extend(hop.wormhole.iter().map(|it| format!("the wormhole {it}")));
            way.push(hop.system.to_string());
        }
        way.pop();
        self.log_deed(match way.is_empty() {
            true => format!("Fly to {}", last.system),
            false => format!("Fly to {}, by way of {}", last.system, way.join(", ")),
        });
        hops.into_iter().try_for_each(|it| self.hop(it))
    }

    /// The plainest means that will do, unless a deadline calls for better.
    fn plot(&self, systems: &[&str]) -> Option<(Means, Vec<Hop>)> {
        let (pilot, catalog) = (&self.pilot, self.catalog);
        let is_pursued = |name: &Arc<str>| {
            let mut beats = self.pursued.iter().map(|it| catalog.story.beat(it.0));
            beats.any(|it| it.name() == name)
        };
        let urgent = pilot
            .missions()
            .iter()
            .filter(|it| it.deadline.is_some() && is_pursued(&it.name));
        let days_left = urgent
            .filter_map(|it| Some((it.deadline? - pilot.date).num_days()))
            .min();
        let mut best = None::<(Means, Vec<Hop>)>;
        for means in Means::all(catalog.equipment().jump_range) {
            let hops = route(pilot, &pilot.here.system, means, |it| systems.contains(&it));
            if let Some(hops) =
                hops.filter(|it| best.as_ref().is_none_or(|old| it.len() < old.1.len()))
            {
                // A later try hurries from the start, in case the last leg was too long.
                let is_in_time =
                    days_left.is_none_or(|it| self.is_first_try && hops.len() as i64 <= it);
                best = Some((means, hops));
                if is_in_time {
                    break;
                }
            }
        }
        best
    }

    /// Leaves the system and comes back, or takes off again, so that it is entered anew.
    pub(super) fn enter(&mut self, systems: &[&str]) -> Outcome {
        let here = Arc::clone(&self.pilot.here.system);
        if self.pilot.here.planet.is_none() && systems.contains(&&*here) {
            let mut ways = Means::all(self.catalog.equipment().jump_range);
            let out = ways.find_map(|it| route(&self.pilot, &here, it, |it| *it != *here));
            let next = out
                .and_then(|mut it| it.pop())
                .ok_or("no route leads out of here")?;
            self.fly_to(&[&next.system])?;
        }
        self.fly_to(systems)
    }

    pub(super) fn take_off(&mut self) -> Outcome {
        if self.pilot.here.planet.is_none() {
            return Ok(());
        }
        self.spend(1)?;
        self.make_room(Load::default())?;
        self.log_deed("Take off".to_owned());
        if !self.pilot.take_off() {
            return Err("the pilot has no ship to fly".to_owned());
        }
        self.bring_fleet();
        self.arrive()
    }

    fn hop(&mut self, hop: Hop) -> Outcome {
        self.spend(1)?;
        let from = Arc::clone(&self.pilot.here.system);
        let parties = self
            .pilot
            .missions
            .active
            .iter_mut()
            .flat_map(|it| &mut it.parties);
        for party in parties.filter(|it| it.is_present()) {
            let follows = party.must_accompany
                || party.personality.is(Trait::Escort)
                    && !party.personality.is(Trait::Staying)
                    && !party.must_evade;
            let ships = party.ships.iter_mut();
            for ship in ships.filter(|it| follows && it.place.system == from && !it.is_disabled()) {
                ship.place = Whereabouts::in_space(Arc::clone(&hop.system));
            }
        }
        if let Some(wormhole) = hop.wormhole.filter(|_| hop.entry == Entry::Wormhole) {
            self.pilot.pass_through(&wormhole);
        }
        self.move_fleet(&hop.system);
        self.pilot.enter_system(&hop.system, hop.entry);
        self.arrive()
    }

    fn bring_fleet(&mut self) {
        self.move_fleet(&Arc::clone(&self.pilot.here.system));
    }

    fn move_fleet(&mut self, system: &Arc<str>) {
        let fleet = Arc::make_mut(&mut self.pilot.fleet).iter_mut();
        for ship in fleet.filter(|it| !it.is_parked) {
            ship.place = Whereabouts::in_space(Arc::clone(system));
        }
    }

    fn arrive(&mut self) -> Outcome {
        self.post(&[Venue::Transition], |it| {
            it.post_missions(|it| it == Venue::Transition)
        });
        self.take_offers(Venue::Transition)?;
        self.post(&[Venue::Entering], Pilot::arrive);
        self.take_offers(Venue::Entering)?;
        self.meet_parties()
    }

    /// Flies to a planet, and stays above it.
    pub(super) fn approach(&mut self, planet: &str) -> Outcome {
        if landing_bar(self.catalog, &self.pilot, planet).is_some() {
            let is_open = |run: &Self| landing_bar(run.catalog, &run.pilot, planet).is_none();
            self.try_events(&[planet], is_open);
        }
        let universe = self.pilot.universe().clone();
        if let Some((_, place)) = universe.find::<Planet>(planet) {
            for tests in place.to_know.blocks().chain(place.to_land.blocks()) {
                self.bring_about(&Goal::parse(tests), tests.tree())
                    .map_err(|it| format!("{planet} lets no one land: {it}"))?;
            }
        }
        landing_bar(self.catalog, &self.pilot, planet).map_or(Ok(()), Err)?;
        self.fly_to(&Vec::from_iter(universe.atlas().homes(planet)))
    }

    /// Lands on a planet, and takes the offers that are made on landing and then in `venue`.
    pub(super) fn land_on(&mut self, planet: &str, venue: Venue) -> Outcome {
        self.approach(planet)?;
        self.spend(LANDING_WORK)?;
        self.top_up();
        self.gain_entry(planet, venue != Venue::Landing);
        self.log_deed(format!("Land on {planet}"));
        self.pilot.land(planet);
        // A gift of a ship or an outfit may have changed what there is room for.
        self.make_room(Load::default())?;
        self.post(&[Venue::Landing, venue], Pilot::post_landed_missions);
        self.take_offers(Venue::Landing)?;
        if venue != Venue::Landing && !self.pilot.must_launch {
            self.log_deed(visit(venue).to_owned());
            self.take_offers(venue)?;
        }
        match self.pilot.must_launch {
            true => self.take_off(),
            false => Ok(()),
        }
    }

    fn gain_entry(&mut self, name: &str, needs_services: bool) {
        let universe = self.pilot.universe().clone();
        let planet = universe.find::<Planet>(name).map(|it| it.1);
        for attribute in planet.into_iter().flat_map(Planet::requirements) {
            if self
                .pilot
                .flagship()
                .is_none_or(|it| it.total(attribute) == 0.0)
            {
                let text = format!("a ship with \"{attribute}\"");
                self.log_assumption(&text, &text);
            }
        }
        if !self.pilot.may_land(name) {
            self.pilot.hail(name);
            if self.pilot.may_land(name) {
                self.log_deed(format!("Hail {name}"));
            }
        }
        if !self.pilot.may_land(name) || needs_services && !self.pilot.is_welcome_on(name) {
            self.pilot.favors.clearances.insert(name.into(), true);
            let text = format!("leave to land on {name}, by reputation or a bribe");
            self.log_assumption(&text, &text);
        }
        // One that has had its fine today makes no search.
        if let Some(owner) = self.pilot.owner_of(name).map(str::to_owned) {
            self.pilot.favors.appease(&owner);
        }
    }
}

fn visit(venue: Venue) -> &'static str {
    match venue {
        Venue::Job | Venue::JobBoard => "Open the job board",
        Venue::Shipyard => "Visit the shipyard",
        Venue::Outfitter => "Visit the outfitter",
        _ => "Visit the spaceport",
    }
}
