//! Where a mission is offered, and what it takes for there to be such a place.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_analysis::{LegKind, Mission};
use skywright_schema::Key as _;
use skywright_schema::Kind;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_schema::tables::FilterKey;
use skywright_universe::{Filter, Planet};

use super::demand::Demand;
use super::remedy::Family;
use super::{Assumption, Hindrance, Setup};
use crate::plan::well_liked;
use crate::{Pilot, Whereabouts};

impl Setup {
    /// A few places that can offer a mission, the fittest first. Events happen if there is none without.
    pub(super) fn sites(
        &mut self,
        mission: &Mission<'_>,
        demand: &Demand<'_>,
    ) -> Result<Vec<Whereabouts>, Hindrance> {
        let legs = Vec::from_iter(mission.source().into_iter().chain(mission.legs()));
        let lines =
            (legs.iter()).flat_map(|it| std::iter::once(it.line).chain(it.line.descendants()));
        let words = FxHashSet::from_iter(lines.flat_map(|it| it.tokens()).map(|it| it.text));
        let routable = |setup: &Self| {
            let sites = routable(&setup.pilot, mission, demand);
            match sites.is_empty() {
                true => routable(&well_liked(&setup.pilot), mission, demand),
                false => sites,
            }
        };
        let mut sites = routable(self);
        if sites.is_empty() && words.contains("visited") {
            self.grant(Assumption::Explored);
            sites = routable(self);
        }
        if sites.is_empty() && self.found(&words, |it| !routable(it).is_empty()) {
            sites = routable(self);
        }
        match sites.is_empty() {
            false => Ok(sites),
            true if self.pilot.sources(mission).is_empty() => Err(Hindrance::NoSource),
            true => Err(Hindrance::NoRoute),
        }
    }

    /// Lets as few events happen as it finds will do, of those that use some words. Says whether any do.
    pub(super) fn found(
        &mut self,
        words: &FxHashSet<&str>,
        is_done: impl Fn(&Self) -> bool,
    ) -> bool {
        /// Each draws the map anew.
        const MOST_EVENTS: usize = 12;
        let snapshot = Arc::clone(&self.pilot.snapshot);
        let events = (snapshot.index.story().beats())
            .filter(|it| it.kind() == Kind::Event && !it.is_disabled())
            .filter(|it| self.pilot.value(&[EVENT_PREFIX, it.name()].concat()) == Some(0));
        let mut events = Vec::from_iter(events.filter_map(|event| {
            let lines = event.roots().flat_map(|it| it.descendants());
            let used = lines.flat_map(|it| it.tokens().skip(1));
            let used = used.filter(|it| it.number().is_none() && words.contains(it.text));
            let count = FxHashSet::from_iter(used.map(|it| it.text)).len();
            (count > 0).then_some((Reverse(count), event.id(), event.name()))
        }));
        events.sort();
        events.truncate(MOST_EVENTS);
        let after = |events: &[&Arc<str>]| {
            let mut later = self.clone();
            (events.iter()).for_each(|it| later.grant(Assumption::Event(Arc::clone(it))));
            Some(later).filter(&is_done)
        };
        let single = events.iter().find_map(|it| after(&[it.2]));
        let several = || {
            events.sort_by_key(|it| it.1);
            let mut needed = Vec::from_iter(events.iter().map(|it| it.2));
            let mut least = after(&needed).filter(|_| !needed.is_empty())?;
            for event in needed.clone() {
                let others = Vec::from_iter(needed.iter().copied().filter(|&it| it != event));
                if let Some(later) = after(&others) {
                    (needed, least) = (others, later);
                }
            }
            Some(least)
        };
        single.or_else(several).map(|it| *self = it).is_some()
    }

    /// Has the pilot liked well enough to land here, and where a mission leads, as far as a demand allows.
    pub(super) fn win_welcome(&mut self, mission: Option<&Mission<'_>>, demand: &Demand<'_>) {
        let here = self.pilot.here.clone();
        if let Some(planet) = here.planet {
            let is_welcome = |it: &Self| it.pilot.may_land(&planet) && it.pilot.has_services();
            if !is_welcome(self) && !self.try_standing(&planet, demand, is_welcome) {
                self.grant(Assumption::Clearance(planet));
            }
        }
        let Some(mission) = mission else {
            return;
        };
        for leg in mission
            .legs()
            .iter()
            .filter(|it| it.kind != LegKind::Waypoint)
        {
            let is_open = |it: &Self| !it.pilot.candidates(mission, leg, &here.system).is_empty();
            if leg.name.is_none() && !is_open(self) {
                let liked = well_liked(&self.pilot);
                let mut planets = liked.candidates(mission, leg, &here.system).into_iter();
                _ = planets.any(|it| self.try_standing(it, demand, is_open));
            }
        }
    }

    fn try_standing(
        &mut self,
        planet: &str,
        demand: &Demand<'_>,
        helps: impl Fn(&Self) -> bool,
    ) -> bool {
        let mut liked = self.clone();
        if let Some(standing) = self.standing_for(planet, true) {
            liked.grant(standing);
        }
        let is_better = helps(&liked) && (demand.holds(&liked.pilot) || !demand.holds(&self.pilot));
        if is_better {
            *self = liked;
        }
        is_better
    }
}

fn routable(pilot: &Pilot, mission: &Mission<'_>, demand: &Demand<'_>) -> Vec<Whereabouts> {
    const MOST_SITES: usize = 4;
    // A leg that no place fits from anywhere spares a search from each source.
    let is_hopeless = mission.legs().iter().any(|leg| {
        let places = pilot.matches(&leg.filter(), None);
        let measures = |it: skywright_syntax::Node<'_>| it.tokens().any(|it| it.text == "distance");
        leg.name.is_none()
            && !leg.line.descendants().any(measures)
            && match leg.kind {
                LegKind::Waypoint => places.systems().next().is_none(),
                _ => places.planets().next().is_none(),
            }
    });
    let mut sources = pilot.sources(mission);
    sources.retain(|_| !is_hopeless);
    if let Some(leg) = mission
        .source()
        .filter(|it| mission.venue().is_a_ship() && it.name.is_none())
    {
        // Of a filter for ships, these lines tell where the ship is.
        let keys = [FilterKey::System, FilterKey::Near, FilterKey::Neighbor];
        let lines = FilterKey::table().read(leg.tests.into_iter());
        let lines = lines.filter(|line| keys.iter().any(|&it| line.is(it)));
        let places = pilot.matches(&Filter::of_lines(lines.map(|it| it.node)), None);
        let systems = FxHashSet::from_iter(places.systems());
        sources.retain(|it| systems.contains(&*it.system));
    }
    let is_of_site = |name: &str| Family::of(name) == Family::Site;
    let local = demand
        .without(&|leaf| !leaf.names.iter().all(|it| is_of_site(it)) || leaf.names.is_empty());
    let (is_local, mut visitor) = (local.reads(is_of_site), pilot.clone());
    sources.sort_by_cached_key(|site| {
        let suits = !is_local || {
            visitor.move_to(site.clone());
            local.holds(&visitor)
        };
        let planet = (site.planet.as_ref()).and_then(|it| pilot.universe().find::<Planet>(it));
        let is_plain = planet.is_none_or(|(_, it)| it.wormhole.is_none() && !it.is_restricted());
        let is_open = site.planet.as_ref().is_none_or(|it| pilot.can_land(it));
        Reverse((suits, is_plain, is_open))
    });
    let sites = sources
        .into_iter()
        .filter(|it| pilot.can_route(mission, it));
    sites.take(MOST_SITES).collect()
}
