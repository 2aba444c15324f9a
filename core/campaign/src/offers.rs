//! Which missions are offered, and the player's answer.

use std::cmp::Reverse;
use std::sync::Arc;

use skywright_analysis::{Mission, Venue};
use skywright_schema::Kind;
use skywright_schema::condition::MissionState;
use skywright_schema::tables::MissionKey::{self, OnAccept, OnDecline, OnDefer, OnOffer};
use skywright_script::Ending;
use skywright_syntax::{Excerpt, Node};
use skywright_universe::Service;
use uuid::Uuid;

use crate::action::Cue;
use crate::contract::draw_up;
use crate::hold::Load;
use crate::{Contract, Pilot, Prompt, Turn};

impl Pilot {
    /// The jobs on the board here.
    pub fn jobs(&self) -> &[Contract] {
        &self.missions.jobs
    }

    /// Whether any job is on the board here, or any mission waits to be offered.
    pub fn has_offers(&self) -> bool {
        !self.missions.jobs.is_empty() || !self.missions.offers.is_empty()
    }

    /// Takes all of those away.
    pub fn withdraw_offers(&mut self) {
        self.missions.jobs.clear();
        self.missions.offers.clear();
    }

    /// Adds a mission that no file defines, as a test may.
    pub fn inject(&mut self, mission: Node<'_>) {
        self.missions.injected.push(Excerpt::of(mission));
    }

    /// Makes the next offer of a place, if any waits. Otherwise, says once why one cannot be made.
    pub fn make_offer(&mut self, venue: Venue) -> bool {
        let waiting = Vec::from_iter(
            self.missions
                .offers
                .iter()
                .filter(|it| it.venue == venue && !self.fleet.is_empty())
                .map(|it| (it.id, it.text.clone())),
        );
        let mut blocked = None;
        for (id, text) in waiting {
            // An offer in flight is made as soon as it is drawn up, and is not tested again.
            if !venue.is_in_space() && !self.is_offerable(&Mission::parse(text.node())) {
                continue;
            }
            let Some(mission) = self.missions.find(id) else {
                continue;
            };
            if self.can_accept(mission) {
                self.present(id);
                return true;
            }
            blocked = blocked.or((!mission.has_been_blocked
                && mission.terms().has(&[MissionKey::Blocked]))
            .then_some(id));
        }
        blocked.is_some_and(|it| self.explain_block(it).is_some())
    }

    /// Whether the pilot could take a mission, if need be by selling goods and letting crew go.
    pub fn can_accept(&self, mission: &Contract) -> bool {
        let terms = mission.terms();
        terms
            .all(&[MissionKey::ToAccept])
            .all(|it| self.passes(it.node))
            && terms
                .all(&[OnOffer, OnAccept])
                .all(|it| self.can_do(it.node, false))
            && mission.load.fits(self.most_room())
    }

    /// The goods that would be sold, and the crew let go, to make room for a mission.
    pub fn sacrifice_for(&self, mission: &Contract) -> Load {
        let lacking = mission.load - self.free_room();
        Load {
            tons: lacking.tons.clamp(0, mission.load.tons),
            people: lacking.people.clamp(0, mission.load.people),
        }
    }

    /// Takes a job from the board, and makes room for it.
    pub fn accept_job(&mut self, id: Uuid) {
        let Some(index) = self
            .missions
            .jobs
            .iter()
            .position(|it| it.id == id && self.can_accept(it))
        else {
            return;
        };
        let job = self.missions.jobs.remove(index);
        self.note_turn(id, &job.name, Turn::Offered);
        self.hire(-self.sacrifice_for(&job).people);
        for (name, _) in self.cargo.goods.clone().iter() {
            self.trade(name, -self.sacrifice_for(&job).tons);
        }
        let offer = job.action(OnOffer);
        self.take_on(job, true);
        if let Some(offer) = offer {
            self.act(offer.node(), Cue::of(id, false));
        }
        self.begin_mission(id, true);
        if self.missions.find(id).is_some_and(|it| self.has_failed(it)) {
            self.end_mission(id, MissionKey::OnFail);
        }
    }

    /// Accepts, declines or puts off a mission that has been offered.
    pub fn answer_offer(&mut self, id: Uuid, ending: Ending) {
        let Some(index) = self.missions.offers.iter().position(|it| it.id == id) else {
            return;
        };
        let mission = self.missions.offers.remove(index);
        if ending.accepts() {
            self.take_on(mission, true);
            return self.begin_mission(id, false);
        }
        let (trigger, turn) = match ending.defers() {
            true => (OnDefer, Turn::Deferred),
            false => (OnDecline, Turn::Declined),
        };
        self.note_turn(id, &mission.name, turn);
        let action = mission.action(trigger);
        if (ending.defers() || ending.declines())
            && action
                .as_ref()
                .is_none_or(|it| self.can_do(it.node(), false))
        {
            if ending.declines() {
                self.count(
                    &mission.name,
                    &[MissionState::Offered, MissionState::Declined],
                    1,
                );
            }
            if let Some(action) = action {
                self.act(action.node(), Cue::of(id, false));
            }
        }
    }

    /// Draws up all that some venues have for the pilot now, in place of what they had.
    pub(crate) fn post_missions(&mut self, is_wanted: impl Fn(Venue) -> bool) {
        let drawn = self.draw_missions(&is_wanted);
        self.post(drawn, is_wanted);
    }

    /// All that some venues have for the pilot now, in the order of their names.
    pub(crate) fn draw_missions(&mut self, is_wanted: impl Fn(Venue) -> bool) -> Vec<Contract> {
        let (snapshot, injected) = (Arc::clone(&self.snapshot), self.missions.injected.clone());
        let names = self.shortlist().iter().filter(|it| is_wanted(it.1));
        let written =
            names.filter_map(|it| snapshot.index.story().find(Kind::Mission, &it.0)?.mission());
        let mut templates = Vec::from_iter(
            written.chain(
                injected
                    .iter()
                    .map(|it| Mission::parse(it.node()))
                    .filter(|it| is_wanted(it.venue())),
            ),
        );
        templates.sort_by_key(Mission::name);
        templates
            .iter()
            .filter_map(|it| self.draw_if_offered(it))
            .collect()
    }

    /// Lists what has been drawn for some venues, in place of what they had.
    pub(crate) fn post(&mut self, drawn: Vec<Contract>, is_wanted: impl Fn(Venue) -> bool) {
        let (mut jobs, offers): (Vec<_>, Vec<_>) =
            drawn.into_iter().partition(|it| it.venue == Venue::Job);
        jobs.sort_by(|a, b| a.title.cmp(&b.title));
        for (list, new) in [
            (&mut self.missions.jobs, jobs),
            (&mut self.missions.offers, ranked(offers)),
        ] {
            list.retain(|it| !is_wanted(it.venue));
            list.extend(new);
        }
    }

    /// Draws up all that the planet has for the pilot who has landed on it.
    pub(crate) fn post_landed_missions(&mut self) {
        self.missions.offers.clear();
        self.post_missions(self.venues_here());
    }

    /// Adds missions that have been written since the landing, as if they had been there for it.
    pub(crate) fn post_late<'a>(&mut self, missions: impl Iterator<Item = Mission<'a>>) {
        let (is_wanted, is_landed) = (self.venues_here(), self.here.planet.is_some());
        let wanted = missions.filter(|it| is_landed && is_wanted(it.venue()));
        let drawn = Vec::from_iter(wanted.filter_map(|it| self.draw_if_offered(&it)));
        let (jobs, mut offers): (Vec<_>, Vec<_>) =
            drawn.into_iter().partition(|it| it.venue == Venue::Job);
        if !jobs.is_empty() {
            self.missions.jobs.extend(jobs);
            self.missions.jobs.sort_by(|a, b| a.title.cmp(&b.title));
        }
        if !offers.is_empty() {
            offers.extend(self.missions.offers.extract_if(.., |it| !it.is_presented));
            offers.sort_by(|a, b| a.name.cmp(&b.name));
            self.missions.offers.extend(ranked(offers));
        }
    }

    fn venues_here(&self) -> impl Fn(Venue) -> bool + use<> {
        let has_board = self
            .planet()
            .is_some_and(|it| self.offers_service(it, Service::Jobs));
        move |it| !it.is_in_space() && (has_board || it != Venue::Job)
    }

    pub(crate) fn draw_if_offered(&mut self, mission: &Mission<'_>) -> Option<Contract> {
        let source = mission.source();
        let is_named_elsewhere = source
            .as_ref()
            .and_then(|it| it.name)
            .is_some_and(|it| Some(it) != self.here.planet.as_deref());
        let is_in_space = mission.venue().is_in_space();
        // The filter comes last, since it takes longest. It has no origin to count a `distance` from.
        let is_offered = (is_in_space || !is_named_elsewhere)
            && self.is_offerable(mission)
            && source.is_none_or(|it| {
                if mission.venue().is_a_ship() {
                    it.name.is_some() || self.is_aboard_a_ship_of(&it.filter())
                } else if is_in_space {
                    let places = self.matches(&it.filter(), None);
                    it.name.is_some() || places.systems().any(|it| it == &*self.here.system)
                } else {
                    let (places, here) = (self.matches(&it.filter(), None), &self.here.planet);
                    places.planets().any(|it| Some(it) == here.as_deref())
                }
            });
        is_offered.then(|| draw_up(self, mission)).flatten()
    }

    /// Shows an offer. One that has nothing to say is accepted.
    pub(crate) fn present(&mut self, id: Uuid) {
        self.trace_offer(id);
        let cue = Cue {
            is_offer: true,
            ..Cue::of(id, true)
        };
        let Some(mission) = self.missions.find_mut(id) else {
            return;
        };
        mission.is_presented = true;
        let (name, action) = (Arc::clone(&mission.name), mission.action(OnOffer));
        if mission.venue.is_a_ship() {
            self.missions.boarding = Some(id);
        }
        self.note_turn(id, &name, Turn::Offered);
        match action {
            Some(action) => self.act(action.node(), cue),
            None => self.answer_offer(id, Ending::Accept),
        }
    }

    pub(crate) fn is_offerable(&mut self, mission: &Mission<'_>) -> bool {
        let offers = self
            .value(&MissionState::Offered.of(mission.name()))
            .unwrap_or(0);
        mission.most_offers().is_none_or(|most| offers < most)
            && mission
                .all(&[MissionKey::ToOffer])
                .all(|it| self.tries(it.node))
            && !self.meets_failure(mission)
            && mission
                .all(&[OnOffer, OnAccept, OnDecline, OnDefer])
                .all(|it| self.can_do(it.node, false))
    }

    fn most_room(&self) -> Load {
        let spare = Load {
            tons: self.cargo.goods.total(),
            people: self.spare_crew().max(0),
        };
        self.free_room()
            + if self.here.planet.is_some() {
                spare
            } else {
                Load::default()
            }
    }

    fn explain_block(&mut self, id: Uuid) -> Option<()> {
        self.missions.find_mut(id)?.has_been_blocked = true;
        let mission = self.missions.find(id)?;
        let (terms, lacking) = (mission.terms(), mission.load - self.most_room());
        let is_met = terms
            .all(&[MissionKey::ToAccept])
            .all(|it| self.passes(it.node));
        let text = (terms.last(MissionKey::Blocked)?.text(0)?)
            .replace("<capacity>", &lacking.as_lack())
            .replace("<conditions>", if is_met { "meet" } else { "do not meet" });
        let text = self.worded(&text, None);
        self.prompts.push(Prompt::Notice(text));
        Some(())
    }
}

/// Puts offers in order, and drops those that give way to others.
pub(crate) fn ranked(mut offers: Vec<Contract>) -> Vec<Contract> {
    let has = |mission: &Contract, key| mission.terms().has(&[key]);
    offers.sort_by_cached_key(|it| {
        Reverse(
            it.terms()
                .last(MissionKey::OfferPrecedence)
                .and_then(|it| it.number(0))
                .unwrap_or(0.0) as i64,
        )
    });
    if offers.iter().any(|it| has(it, MissionKey::Priority)) {
        offers.retain(|it| has(it, MissionKey::Priority) || has(it, MissionKey::NonBlocking));
        return offers;
    }
    // Minor ones go, from the top, until one offer is left besides those that block nothing.
    let mut surplus = offers
        .iter()
        .filter(|it| !has(it, MissionKey::NonBlocking))
        .count()
        .saturating_sub(1);
    offers.retain(|it| {
        let gives_way = surplus > 0 && has(it, MissionKey::Minor);
        surplus -= usize::from(gives_way);
        !gives_way
    });
    offers
}
