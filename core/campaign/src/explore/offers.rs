//! Getting a mission offered.

use std::sync::Arc;

use skywright_analysis::story::{Gate, Moment};
use skywright_analysis::{LegKind, Venue};
use skywright_schema::Statement;
use skywright_schema::tables::ActionKey;
use skywright_schema::tables::MissionKey::{self, OnAccept, OnDecline, OnDefer, OnOffer};
use skywright_script::{Goal, is_chance};
use skywright_syntax::Node;
use skywright_universe::{Filter, Government, Outfit, Planet, Ship, System};

use super::catalog::Template;
use super::pursuit::names;
use super::run::{Outcome, Run};
use crate::hold::Load;
use crate::plan::{founding_events, well_liked};
use crate::traffic::Stranger;
use crate::{Pilot, Vessel, Whereabouts};

/// Another offer may go first, and each landing uses up some of those.
const MOST_LANDINGS: usize = 3;

impl Run<'_> {
    pub(super) fn seek_offer(&mut self, template: &Template<'_>, moment: Moment) -> Outcome {
        let (beat, id) = (template.beat, template.beat.id());
        if template.is_spent(&self.pilot) {
            return Err(format!(
                "\"{}\" has been offered as often as it may be",
                beat.name()
            ));
        }
        let gates = [Gate::Offer, Gate::Accept].map(|it| beat.gate(it).cloned());
        let safety = beat.gate(Gate::Fail).cloned().map(Goal::negated);
        let goal = Goal::All(gates.into_iter().chain([safety]).flatten().collect());
        self.wish_for(&goal);
        let before = (self.count((id, moment)), self.count((id, Moment::Offer)));
        let is_over = |run: &Self| {
            run.count((id, moment)) > before.0
                || run.count((id, Moment::Offer)) > before.1 && template.venue != Venue::Job
        };
        for _ in 0..MOST_LANDINGS {
            self.prepare(template, &goal)?;
            if is_over(self) {
                return Ok(());
            } else if template.venue.is_a_ship() {
                return self.board_host(template);
            }
            let site = self.find_site(template)?;
            self.mark_doorstep();
            match &site.planet {
                Some(planet) => {
                    self.approach(planet)?;
                    // Days have passed on the way.
                    self.prepare(template, &goal)?;
                    self.land_on(planet, template.venue)?;
                }
                None => self.enter(&[&site.system])?,
            }
            if template.venue == Venue::Job {
                self.take_job(template, moment)?;
            }
            if is_over(self) {
                return Ok(());
            }
        }
        Err(format!(
            "the tests of \"{}\" hold, but no offer is made",
            beat.name()
        ))
    }

    fn prepare(&mut self, template: &Template<'_>, goal: &Goal) -> Outcome {
        self.bring_about(goal, template.mission.node.tree())?;
        for action in template
            .mission
            .all(&[OnOffer, OnAccept, OnDecline, OnDefer])
        {
            self.provide_for(action.node);
        }
        Ok(())
    }

    fn take_job(&mut self, template: &Template<'_>, moment: Moment) -> Outcome {
        let mut jobs = self.pilot.jobs().iter();
        let Some(job) = jobs.find(|it| it.name == *template.beat.name()) else {
            return Ok(());
        };
        let (id, load, title) = (job.id, job.load, job.title.clone());
        self.note((template.beat.id(), Moment::Offer));
        if moment == Moment::Accept {
            self.make_room(load)?;
            self.log_deed(format!("Take the job \"{title}\""));
            self.pilot.accept_job(id);
        }
        self.settle()
    }

    /// A place that offers a mission, after the events and with the standing that this takes.
    fn find_site(&mut self, template: &Template<'_>) -> Outcome<Whereabouts> {
        let mission = &template.mission;
        self.spend(2)?;
        if let Some(site) = self.site(template) {
            return Ok(site);
        }
        self.spend(20)?;
        if well_liked(&self.pilot).nearest_source(mission).is_none() {
            for event in founding_events(&self.pilot, mission).unwrap_or_default() {
                self.reach((event, Moment::Happen))?;
            }
        }
        let liked = well_liked(&self.pilot);
        if let Some(source) = liked.nearest_source(mission) {
            for leg in mission
                .legs()
                .iter()
                .filter(|it| it.kind != LegKind::Waypoint)
            {
                if self
                    .pilot
                    .candidates(mission, leg, &source.system)
                    .is_empty()
                {
                    let planets = liked.candidates(mission, leg, &source.system);
                    planets.iter().take(1).for_each(|it| self.befriend(it));
                }
            }
        }
        let lack = || {
            format!(
                "no place can offer \"{}\" and find its route",
                template.beat.name()
            )
        };
        self.site(template).ok_or_else(lack)
    }

    fn befriend(&mut self, name: &str) {
        let planet = self.pilot.universe().find::<Planet>(name);
        let least = planet
            .and_then(|it| it.1.required_reputation)
            .unwrap_or(0.0);
        if let Some(owner) = self.pilot.owner_of(name).map(str::to_owned) {
            self.pilot.set_reputation(&owner, least);
            self.log_assumption(
                &format!("\"reputation: {owner}\" as needed"),
                &format!("that \"reputation: {owner}\" is {least}"),
            );
        }
    }

    fn site(&mut self, template: &Template<'_>) -> Option<Whereabouts> {
        /// Each try searches the map.
        const MOST_TRIES: usize = 60;
        let mission = &template.mission;
        let mut sites = self.pilot.sources(mission);
        let actions = mission.all(&[OnOffer, OnAccept, OnDecline, OnDefer]);
        for line in actions.flat_map(Statement::children) {
            let places = || self.pilot.matches(&Filter::parse(line.node), None);
            if line.is(ActionKey::Planet) {
                let planets = Vec::from_iter(places().planets());
                sites.retain(|it| planets.contains(&it.name()));
            } else if line.is(ActionKey::System) {
                let systems = Vec::from_iter(places().systems());
                sites.retain(|it| systems.contains(&&*it.system));
            }
        }
        self.vary(&mut sites);
        let (pilot, atlas) = (&self.pilot, self.pilot.universe().atlas());
        let jumps = atlas.fewest_jumps([&*pilot.here.system], Default::default());
        sites.retain(|it| {
            it.planet
                .as_ref()
                .is_none_or(|it| atlas.homes(it).count() == 1)
        });
        sites.sort_by_cached_key(|it| {
            let is_closed = it.planet.as_ref().is_some_and(|it| !pilot.may_land(it));
            (jumps.to(&it.system).is_none(), is_closed)
        });
        let mut sites = sites.into_iter().take(MOST_TRIES);
        sites.find(|it| pilot.can_route(mission, it))
    }

    /// Meets a stranger who has the mission to give.
    fn board_host(&mut self, template: &Template<'_>) -> Outcome {
        let (name, source) = (template.beat.name(), template.mission.source());
        let filter = source.as_ref().map(|it| it.filter()).unwrap_or_default();
        let lines = source.iter().flat_map(|it| it.line.descendants());
        let words = Vec::from_iter(lines.flat_map(Node::tokens).map(|it| it.text));
        self.mark_doorstep();
        self.take_off()?;
        self.spend(20)?;
        let (host, system) = find_host(&self.pilot, &filter, &words).ok_or_else(|| {
            format!("play has found no ship that passes the `source` of \"{name}\"")
        })?;
        self.fly_to(&[&system])?;
        let verb = if template.venue == Venue::Boarding {
            "Board"
        } else {
            "Repair"
        };
        self.log_assumption(
            "a disabled ship is met where one is needed",
            "that a disabled ship is here",
        );
        self.log_deed(format!(
            "{verb} a {} of {}",
            host.vessel.model, host.government
        ));
        let ship = host.vessel.id;
        self.pilot.traffic.strangers.insert(ship, host);
        let cargo = template
            .mission
            .last(MissionKey::Cargo)
            .and_then(|it| it.number(1));
        let people = template
            .mission
            .last(MissionKey::Passengers)
            .and_then(|it| it.number(0));
        let [tons, people] = [cargo, people].map(|it| crate::scribe::count(it.unwrap_or(0.0)));
        self.make_room(Load { tons, people })?;
        self.post(&[template.venue], |it| {
            it.offer_aboard(ship, template.venue)
        });
        self.settle()?;
        self.pilot.dismiss(ship);
        Ok(())
    }

    /// Lets `post` draw up those missions of some venues whose tests may hold.
    ///
    /// One that is left to chance, or is a job, is posted only if it is wanted: a player may well
    /// never see it. Those of other venues matter only where they crowd one out.
    pub(super) fn post(&mut self, venues: &[Venue], post: impl FnOnce(&mut Pilot)) {
        let (catalog, pilot) = (self.catalog, &self.pilot);
        let sought = self.pursued.iter().filter(|it| !it.1.follows_acceptance());
        let sought = Vec::from_iter(sought.map(|it| it.0));
        let is_landed = pilot.here.planet.is_some();
        let has_minor = is_landed
            && sought
                .last()
                .and_then(|it| catalog.missions.get(it))
                .is_some_and(|it| it.mission.has(&[MissionKey::Minor]));
        let is_posted = |template: &&Template<'_>| {
            let is_sought = || sought.contains(&template.beat.id());
            let is_rival = || {
                is_landed && !template.venue.is_in_space() && (has_minor || template.has_priority)
            };
            let mut may_hold = |leaf: &Goal| match leaf {
                _ if names(leaf).any(|it| is_chance(it)) => is_sought(),
                Goal::Test(test) => test.values.allow(pilot.sum_of(test)),
                _ => true,
            };
            template
                .source
                .is_none_or(|it| pilot.here.planet.as_deref() == Some(it))
                && match template.venue {
                    Venue::Job | Venue::Assisting | Venue::Boarding => {
                        venues.contains(&template.venue) && is_sought()
                    }
                    venue => venues.contains(&venue) || is_rival(),
                }
                && !template.is_spent(pilot)
                && template
                    .beat
                    .gate(Gate::Offer)
                    .is_none_or(|it| it.holds(&mut may_hold))
        };
        let listed = if is_landed || venues.iter().any(|it| it.is_a_ship()) {
            Vec::from_iter(catalog.missions.values().filter(is_posted))
        } else {
            let templates = catalog.in_flight.iter().map(|it| &catalog.missions[it]);
            templates.filter(is_posted).collect()
        };
        let names = listed
            .iter()
            .map(|it| (Arc::clone(it.beat.name()), it.venue));
        self.pilot.trace_mut().shortlist = names.collect();
        post(&mut self.pilot);
        self.pilot.trace_mut().shortlist.clear();
    }

    /// Answers each offer that a venue makes.
    pub(super) fn take_offers(&mut self, venue: Venue) -> Outcome {
        self.settle()?;
        while venue != Venue::Job && !self.pilot.must_launch || venue == Venue::Landing {
            let is_sought = |name: &Arc<str>| {
                let mut beats = self.pursued.iter().map(|it| self.catalog.story.beat(it.0));
                beats.any(|it| it.name() == name)
            };
            let mut offers = self.pilot.missions.offers.iter();
            if let Some(offer) = offers.find(|it| it.venue == venue && is_sought(&it.name)) {
                self.make_room(offer.load)?;
            }
            if !self.pilot.make_offer(venue) {
                break;
            }
            self.spend(1)?;
            self.settle()?;
        }
        Ok(())
    }
}

/// A ship that passes a filter, and a system in which it does. `words` are those of the filter.
fn find_host(pilot: &Pilot, filter: &Filter<'_>, words: &[&str]) -> Option<(Stranger, Arc<str>)> {
    const MOST_TRIALS: usize = 4000;
    let (mut trial, universe) = (pilot.clone(), pilot.universe());
    let id = trial.new_id();
    trial.missions.host = Some(id);
    let named = |is_kind: &dyn Fn(&str) -> bool| {
        Vec::from_iter(words.iter().copied().filter(|it| is_kind(it)))
    };
    let mut governments = named(&|it| universe.find::<Government>(it).is_some());
    governments.extend(
        universe
            .all::<Government>()
            .map(|it| universe.name(it.0))
            .take(2),
    );
    let mut systems = vec![&*pilot.here.system];
    for system in named(&|it| universe.find::<System>(it).is_some()) {
        systems.extend([system].into_iter().chain(universe.atlas().links(system)));
    }
    let outfits = named(&|it| universe.find::<Outfit>(it).is_some());
    // The likeliest models have a category or an attribute that is named.
    let mut models = Vec::from_iter(universe.all::<Ship>());
    models.sort_by_cached_key(|(_, ship)| {
        let is_named = |word: &&&str| {
            ship.hull.category.as_deref() == Some(**word) || ship.hull.attributes.get(word) > 0.0
        };
        std::cmp::Reverse(words.iter().filter(is_named).count())
    });
    let mut trials = 0..MOST_TRIALS;
    for (model, _) in models {
        let Some(mut vessel) = Vessel::new(
            &pilot.snapshot.universe,
            universe.name(model),
            id,
            pilot.here.clone(),
        ) else {
            continue;
        };
        for cargo in [&[][..], &outfits] {
            cargo.iter().for_each(|it| vessel.stow(it, 1, true));
            for (&system, &government) in systems
                .iter()
                .flat_map(|it| std::iter::repeat(it).zip(&governments))
            {
                trials.next()?;
                (trial.here.system, vessel.place.system) = (system.into(), system.into());
                let host = Stranger {
                    vessel: vessel.clone(),
                    government: government.into(),
                    person: None,
                    has_been_boarded: false,
                };
                trial.traffic.strangers.insert(id, host.clone());
                if trial.is_aboard_a_ship_of(filter) {
                    return Some((host, system.into()));
                }
            }
        }
    }
    None
}
