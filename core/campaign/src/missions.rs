//! The missions that are under way: what moves them on, and how they end.

use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::condition::MissionState::{self, Aborted, Active, Done, Failed, Offered};
use skywright_schema::read;
use skywright_schema::tables::MissionKey::{self, *};
use skywright_schema::tables::{ActionKey, NpcKey};
use skywright_script::{Action, Deed, Host};
use skywright_syntax::Excerpt;
use skywright_universe::Filter;

use crate::action::Cue;
use crate::contract::Stop;
use crate::explore::{Sign, Trace, address};
use crate::hold::Load;
use crate::{Anchor, Conduct, Contract, Incident, Occurrence, Party, Pilot, Prompt, Turn, Vessel};

type Id = uuid::Uuid;

#[derive(Clone, Debug, Default)]
pub(crate) struct Missions {
    pub(crate) active: Vec<Contract>,
    pub(crate) jobs: Vec<Contract>,
    pub(crate) offers: Vec<Contract>,
    /// Missions that tests have added to those of the files.
    pub(crate) injected: Vec<Excerpt>,
    /// What an explorer of the story keeps track of.
    pub(crate) trace: Option<Trace>,
    /// The stranger that was last boarded or helped, and the mission that it offered.
    pub(crate) host: Option<Id>,
    pub(crate) boarding: Option<Id>,
    /// The one whose last action is being done.
    pub(crate) ending: Option<Contract>,
}

impl Missions {
    pub(crate) fn find(&self, id: Id) -> Option<&Contract> {
        self.active
            .iter()
            .chain(&self.offers)
            .chain(&self.jobs)
            .find(|it| it.id == id)
    }

    /// The ships of those that are under way.
    pub(crate) fn ships_mut(&mut self) -> impl Iterator<Item = &mut Vessel> {
        let parties = self.active.iter_mut().flat_map(|it| &mut it.parties);
        parties.flat_map(|it| &mut it.ships)
    }

    pub(crate) fn find_mut(&mut self, id: Id) -> Option<&mut Contract> {
        self.active
            .iter_mut()
            .chain(&mut self.offers)
            .chain(&mut self.jobs)
            .find(|it| it.id == id)
    }
}

/// Marks a place as visited. Says whether that was the last, if it was one that was left.
fn pass(stops: &mut [Stop], place: &str) -> Option<bool> {
    stops
        .iter_mut()
        .find(|it| !it.is_done && *it.name == *place)?
        .is_done = true;
    Some(stops.iter().all(|it| it.is_done))
}

impl Pilot {
    /// The missions that are under way.
    pub fn missions(&self) -> &[Contract] {
        &self.missions.active
    }

    /// A mission that is under way or on offer.
    pub fn mission(&self, id: Id) -> Option<&Contract> {
        self.missions.find(id)
    }

    /// The ships of all those that are under way.
    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        self.missions.active.iter().flat_map(|it| &it.parties)
    }

    /// Whether a mission is lost. It ends at the next landing.
    pub fn has_failed(&self, mission: &Contract) -> bool {
        mission.has_failed
            || mission.parties.iter().any(Party::has_failed)
            || self.meets_failure(&mission.terms())
    }

    /// Why it is, with the line of its own that says so if one does.
    pub fn cause_of_failure(&self, mission: &Contract) -> Option<(&'static str, Option<Anchor>)> {
        let trigger = |key| Some(Anchor::trigger(&mission.name, key));
        Some(match mission.parties.iter().find(|it| it.has_failed()) {
            Some(party) => ("one of its ships is lost", Anchor::of(party.text.node())),
            None if !self.has_failed(mission) => return None,
            None if !mission.has_failed => ("its `to fail` holds", trigger(ToFail)),
            None if mission.deadline.is_some_and(|it| it < self.date) => {
                ("its deadline has passed", None)
            }
            None => (
                "an action has failed it, or its load or a ship that it needs is gone",
                None,
            ),
        })
    }

    /// Whether all that is left of a mission is to land at its destination.
    pub fn is_ready(&self, mission: &Contract) -> bool {
        let (terms, system) = (mission.terms(), &self.here.system);
        mission
            .waypoints
            .iter()
            .chain(&mission.stopovers)
            .all(|it| it.is_done)
            && mission.parties.iter().all(|it| it.is_satisfied(system))
            && mission.timers.iter().all(|it| it.is_satisfied())
            && self
                .fleet
                .iter()
                .all(|it| it.place.system == *system || !it.hold.missions.contains_key(&mission.id))
            && terms.all(&[ToComplete]).all(|it| self.passes(it.node))
            && terms
                .all(&[OnComplete])
                .all(|it| self.can_do(it.node, false))
    }

    /// Gives a mission up.
    pub fn abort(&mut self, mission: Id) {
        self.end_mission(mission, OnAbort);
    }

    /// Moves missions on, once the flagship is flying freely in a system that it has just entered.
    pub fn arrive(&mut self) {
        self.renew_luck();
        let system = Arc::clone(&self.here.system);
        for id in self.active_ids() {
            if self
                .missions
                .find_mut(id)
                .and_then(|it| pass(&mut it.waypoints, &system))
                == Some(true)
            {
                self.trigger(id, OnWaypoint, true);
            }
            if self.trigger_once(id, OnEnter, &system) {
                self.update_parties(id);
            }
        }
        self.post_missions(|it| it == skywright_analysis::Venue::Entering);
    }

    /// Lets a frame of free flight pass.
    pub fn tick(&mut self, conduct: Conduct) {
        self.playtime += 1.0 / skywright_universe::FRAMES_PER_SECOND;
        let mut due = Vec::new();
        for index in 0..self.missions.active.len() {
            for number in 0..self.missions.active[index].timers.len() {
                let may_run = self.missions.active[index].timers[number].may_run(self, conduct);
                let mission = &mut self.missions.active[index];
                due.extend(
                    mission.timers[number]
                        .step(may_run)
                        .into_iter()
                        .map(|it| (mission.id, it)),
                );
            }
        }
        due.iter()
            .for_each(|(id, action)| self.act(action.node(), Cue::of(*id, true)));
    }

    /// Takes note of something that has befallen a ship, if it is a mission's.
    pub(crate) fn note_for_mission(&mut self, ship: Id, incident: Incident) -> Option<()> {
        let system = Arc::clone(&self.here.system);
        let owns = |party: &Party| party.ships.iter().any(|it| it.id == ship);
        let mission = self
            .missions
            .active
            .iter_mut()
            .find(|it| it.parties.iter().any(owns))?;
        let (id, title) = (
            mission.id,
            mission.is_visible.then(|| mission.title.clone()),
        );
        let party = mission.parties.iter_mut().find(|it| owns(it))?;
        let news = party
            .ships
            .iter()
            .find(|it| it.id == ship && !party.has_had(it, incident));
        let news = news.map(|it| {
            Occurrence::Incident(Arc::clone(&mission.name), Arc::clone(&it.name), incident)
        });
        let before = (party.is_satisfied(&system), party.has_failed());
        let actions = party.record(ship, incident);
        let (after, text) = (
            (party.is_satisfied(&system), party.has_failed()),
            party.text.clone(),
        );
        let cue = Cue {
            ship: Some(ship),
            ..Cue::of(id, true)
        };
        if let Some(news) = news {
            self.note(|_| (news, Anchor::of(text.node())));
        }
        actions.iter().for_each(|it| self.act(it.node(), cue));
        match (before, after, title) {
            ((_, false), (_, true), Some(title)) => self.tell(format!("\"{title}\" has failed.")),
            ((false, _), (true, _), _) => {
                _ = self.speak(
                    &Vec::from_iter(read::<NpcKey>(text.node()).map(|it| it.1)),
                    cue,
                )
            }
            _ => {}
        }
        Some(())
    }

    pub(crate) fn meets_failure(&self, terms: &Mission<'_>) -> bool {
        terms.has(&[ToFail])
            && terms
                .all(&[ToFail])
                .all(|it| it.node.has_children() && self.passes(it.node))
    }

    /// Lists a mission as under way, with its load aboard. A new one of a kind goes to the top.
    pub(crate) fn take_on(&mut self, mission: Contract, is_new: bool) {
        if mission.cargo.is_some() || mission.load != Load::default() {
            self.cargo_mut().add_mission(mission.id, mission.load);
        }
        let place = if is_new && mission.is_unique() {
            0
        } else {
            self.missions.active.len()
        };
        self.missions.active.insert(place, mission);
    }

    pub(crate) fn begin_mission(&mut self, id: Id, is_seen: bool) {
        let Some((name, action)) = self
            .missions
            .find(id)
            .map(|it| (Arc::clone(&it.name), it.action(OnAccept)))
        else {
            return;
        };
        if action
            .as_ref()
            .is_none_or(|it| self.can_do(it.node(), false))
        {
            self.note_turn(id, &name, Turn::Accepted);
            self.count(&name, &[Offered, Active], 1);
            self.update_parties(id);
            if let Some(action) = action {
                self.act(action.node(), Cue::of(id, is_seen));
            }
        }
    }

    /// Ends a mission by `on complete`, `on fail` or `on abort`.
    pub(crate) fn end_mission(&mut self, id: Id, trigger: MissionKey) {
        let Some(index) = self.missions.active.iter().position(|it| it.id == id) else {
            return;
        };
        let mission = self.missions.active.remove(index);
        let has_failed = self.has_failed(&mission);
        let (turn, counts, action): (_, &[MissionState], _) = match trigger {
            OnComplete => (Turn::Completed, &[Done], mission.action(OnComplete)),
            OnAbort if !has_failed => (
                Turn::Aborted,
                &[Aborted, Failed],
                mission.action(OnAbort).or_else(|| mission.action(OnFail)),
            ),
            _ => (Turn::Failed, &[Failed], mission.action(OnFail)),
        };
        self.note_turn(id, &mission.name, turn);
        self.count(&mission.name, &[Active], -1);
        self.count(&mission.name, counts, 1);
        if let Some(action) = action.filter(|it| self.can_do(it.node(), has_failed)) {
            self.missions.ending = Some(mission);
            self.act(action.node(), Cue::of(id, true));
            self.missions.ending = None;
        }
        self.cargo.missions.remove(&id);
        for ship in Arc::make_mut(&mut self.fleet) {
            ship.hold.missions.remove(&id);
        }
    }

    pub(crate) fn count(&mut self, mission: &str, states: &[MissionState], change: i64) {
        self.trace(|| Sign::counted(mission, states));
        for condition in states.iter().map(|it| it.of(mission)) {
            let value = self.get(&condition).saturating_add(change);
            self.set(&condition, value);
        }
    }

    /// Does one action of every mission.
    pub(crate) fn trigger_all(&mut self, trigger: MissionKey) {
        for id in self.active_ids() {
            self.trigger(id, trigger, true);
        }
    }

    /// Lets ships spawn and despawn.
    pub(crate) fn update_all_parties(&mut self) {
        for id in self.active_ids() {
            self.update_parties(id);
        }
    }

    /// What a new day does to each mission.
    pub(crate) fn age_missions(&mut self) {
        for id in self.active_ids() {
            let today = self.date;
            if let Some(mission) = self
                .missions
                .find_mut(id)
                .filter(|it| !it.has_failed && it.deadline.is_some_and(|it| it < today))
            {
                mission.has_failed = true;
                self.messages.extend(
                    self.missions
                        .find(id)
                        .filter(|it| it.is_visible)
                        .map(|it| format!("The deadline of \"{}\" has passed.", it.title)),
                );
            }
            if self
                .missions
                .find(id)
                .is_some_and(|it| !self.has_failed(it))
            {
                self.trigger(id, OnDaily, false);
            }
        }
    }

    /// What a landing does to each mission. One that is loaded from a save has had its visit.
    pub(crate) fn settle_missions(&mut self, is_visit: bool) {
        let Some(planet) = self.here.planet.clone() else {
            return;
        };
        let mut reminders = Vec::new();
        for id in self.active_ids() {
            self.stop_over(id, &planet);
            let is_ended = self.try_to_end(id);
            let Some(mission) = self
                .missions
                .find(id)
                .filter(|it| is_visit && !is_ended && it.destination == planet)
            else {
                continue;
            };
            // The dialogs of jobs that cannot be finished yet are gathered into one.
            let (action, is_unique) = (mission.action(OnVisit), mission.is_unique());
            let is_talk = action.as_ref().is_some_and(|it| {
                read::<ActionKey>(it.node()).any(|it| it.0 == ActionKey::OwnConversation)
            });
            reminders.extend(action.filter(|_| !is_unique && mission.is_visible));
            self.trigger(id, OnVisit, is_unique || is_talk);
        }
        let mut texts = reminders.iter().map(|it| {
            let lines = Vec::from_iter(read::<ActionKey>(it.node()).map(|it| it.1));
            (it, self.dialog_text(&lines, None))
        });
        if let Some((action, mut text)) = texts.find(|it| !it.1.is_empty()) {
            self.trace(|| Some(Sign::Spoke(address(action.node()))));
            text.extend((reminders.len() > 1).then(|| {
                format!(
                    "\nThe same holds for {} more of your jobs here.",
                    reminders.len() - 1
                )
            }));
            self.prompts.push(Prompt::Notice(text));
        }
        // One that has ended may have been what another was waiting for.
        for id in self.active_ids() {
            self.try_to_end(id);
        }
    }

    /// Fails the missions that are yet to take back a ship that they gave.
    pub(crate) fn fail_missions_that_need(&mut self, ship: Id) {
        let gifts = &self.past.gifts;
        let takes_it = |deed: &Deed| match deed {
            Deed::Ship(gift) => gift.id.as_ref().and_then(|it| gifts.get(it)) == Some(&ship),
            _ => false,
        };
        for mission in &mut self.missions.active {
            let ahead = [
                (OnComplete, true),
                (OnStopover, mission.stopovers_left().next().is_some()),
                (OnWaypoint, mission.waypoints_left().next().is_some()),
            ];
            let actions = Vec::from_iter(
                ahead
                    .iter()
                    .filter(|it| it.1)
                    .filter_map(|it| mission.action(it.0)),
            );
            let mut deeds = actions
                .iter()
                .flat_map(|it| Action::parse_trigger(it.node()).deeds);
            mission.has_failed |= deeds.any(|it| takes_it(&it.1));
        }
    }

    fn active_ids(&self) -> Vec<Id> {
        self.missions.active.iter().map(|it| it.id).collect()
    }

    fn update_parties(&mut self, id: Id) -> Option<()> {
        let mut parties = self.missions.find(id)?.parties.clone();
        parties.iter_mut().for_each(|it| it.update_presence(self));
        self.missions.find_mut(id)?.parties = parties;
        Some(())
    }

    fn stop_over(&mut self, id: Id, planet: &str) -> Option<()> {
        let mission = self.missions.find(id)?;
        if !mission.stopovers_left().any(|it| **it == *planet) {
            self.trigger_once(id, OnLand, planet);
        } else if mission
            .parties
            .iter()
            .any(|it| it.is_left_behind(&self.here.system))
        {
            self.prompts.push(Prompt::Notice(format!(
                "\"{}\" has a stop here, but not all of its ships have come with you.",
                mission.title
            )));
        } else if pass(&mut self.missions.find_mut(id)?.stopovers, planet)? {
            self.trigger(id, OnStopover, true);
        }
        Some(())
    }

    /// Says whether it has ended.
    fn try_to_end(&mut self, id: Id) -> bool {
        let Some(mission) = self.missions.find(id) else {
            return true;
        };
        let is_at_end = match mission.terms().last(CompleteAt) {
            Some(filter) => self.is_on_a_planet_of(&Filter::parse(filter.node)),
            None => self.here.planet.as_ref() == Some(&mission.destination),
        };
        let ending = if self.has_failed(mission) {
            OnFail
        } else if is_at_end && self.is_ready(mission) {
            OnComplete
        } else {
            return false;
        };
        self.end_mission(id, ending);
        true
    }

    fn trigger(&mut self, id: Id, trigger: MissionKey, is_seen: bool) {
        let found = self.missions.find(id).and_then(|mission| {
            mission
                .action(trigger)
                .filter(|it| self.can_do(it.node(), self.has_failed(mission)))
        });
        if let Some(action) = found {
            self.act(action.node(), Cue::of(id, is_seen));
        }
    }

    /// Does the first unspent action for this very place, or else the first for any. Says whether there was one.
    fn trigger_once(&mut self, id: Id, trigger: MissionKey, place: &str) -> bool {
        let Some(mission) = self.missions.find(id) else {
            return false;
        };
        let terms = mission.terms();
        let is_ready = |node: skywright_syntax::Node<'_>| {
            !mission.spent.contains(&node.id()) && self.can_do(node, self.has_failed(mission))
        };
        let lines = Vec::from_iter(terms.all(&[trigger]).copied());
        let for_place = |name| {
            Vec::from_iter(
                lines
                    .iter()
                    .filter(|it| it.text(0) == name && is_ready(it.node))
                    .map(|it| mission.text.at(it.node)),
            )
        };
        // All the blocks for one place are one action.
        let mut actions = for_place(Some(place));
        if actions.is_empty() {
            actions.extend(for_place(None).into_iter().next());
        }
        for action in &actions {
            if let Some(mission) = self.missions.find_mut(id) {
                mission.spent.push(action.node().id());
            }
            self.act(action.node(), Cue::of(id, true));
        }
        !actions.is_empty()
    }
}
