//! What flight, a new day and a landing do to the missions that are under way.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_schema::read;
use skywright_schema::tables::MissionKey::{
    self, CompleteAt, OnComplete, OnDaily, OnEnter, OnFail, OnLand, OnStopover, OnVisit, OnWaypoint,
};
use skywright_schema::tables::{ActionKey, NpcKey};
use skywright_syntax::Node;
use skywright_universe::{FRAMES_PER_SECOND, Filter};
use uuid::Uuid;

use crate::action::Cue;
use crate::contract::Stop;
use crate::explore::{Sign, address};
use crate::{Anchor, Conduct, Incident, Occurrence, Party, Pilot, Prompt};

impl Pilot {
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
        self.post_missions(|it| it == Venue::Entering);
    }

    /// Lets a frame of free flight pass.
    pub fn tick(&mut self, conduct: Conduct) {
        self.playtime += 1.0 / FRAMES_PER_SECOND;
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
    pub(crate) fn note_for_mission(&mut self, ship: Uuid, incident: Incident) -> Option<()> {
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

    /// Does one action of every mission.
    pub(crate) fn trigger_all(&mut self, trigger: MissionKey) {
        for id in self.active_ids() {
            self.trigger(id, trigger, true);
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

    fn stop_over(&mut self, id: Uuid, planet: &str) -> Option<()> {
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
    fn try_to_end(&mut self, id: Uuid) -> bool {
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

    fn trigger(&mut self, id: Uuid, trigger: MissionKey, is_seen: bool) {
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
    fn trigger_once(&mut self, id: Uuid, trigger: MissionKey, place: &str) -> bool {
        let Some(mission) = self.missions.find(id) else {
            return false;
        };
        let terms = mission.terms();
        let is_ready = |node: Node<'_>| {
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

/// Marks a place as visited. Says whether that was the last, if it was one that was left.
fn pass(stops: &mut [Stop], place: &str) -> Option<bool> {
    stops
        .iter_mut()
        .find(|it| !it.is_done && *it.name == *place)?
        .is_done = true;
    Some(stops.iter().all(|it| it.is_done))
}
