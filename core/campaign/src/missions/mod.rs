//! The missions that are under way: how they stand, begin and end.

mod progress;

use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::condition::MissionState::{self, Aborted, Active, Done, Failed, Offered};
use skywright_schema::tables::MissionKey::{
    self, OnAbort, OnAccept, OnComplete, OnFail, OnStopover, OnWaypoint, ToComplete, ToFail,
};
use skywright_script::{Action, Deed, Host};
use skywright_syntax::Excerpt;
use uuid::Uuid;

use crate::action::Cue;
use crate::explore::{Sign, Trace};
use crate::hold::Load;
use crate::{Anchor, Contract, Party, Pilot, Turn, Vessel};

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
    pub(crate) host: Option<Uuid>,
    pub(crate) boarding: Option<Uuid>,
    /// The one whose last action is being done.
    pub(crate) ending: Option<Contract>,
}

impl Missions {
    pub(crate) fn find(&self, id: Uuid) -> Option<&Contract> {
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

    pub(crate) fn find_mut(&mut self, id: Uuid) -> Option<&mut Contract> {
        self.active
            .iter_mut()
            .chain(&mut self.offers)
            .chain(&mut self.jobs)
            .find(|it| it.id == id)
    }
}

impl Pilot {
    /// The missions that are under way.
    pub fn missions(&self) -> &[Contract] {
        &self.missions.active
    }

    /// A mission that is under way or on offer.
    pub fn mission(&self, id: Uuid) -> Option<&Contract> {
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
    pub fn abort(&mut self, mission: Uuid) {
        self.end_mission(mission, OnAbort);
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

    pub(crate) fn begin_mission(&mut self, id: Uuid, is_seen: bool) {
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
    pub(crate) fn end_mission(&mut self, id: Uuid, trigger: MissionKey) {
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

    /// Lets ships spawn and despawn.
    pub(crate) fn update_all_parties(&mut self) {
        for id in self.active_ids() {
            self.update_parties(id);
        }
    }

    /// Fails the missions that are yet to take back a ship that they gave.
    pub(crate) fn fail_missions_that_need(&mut self, ship: Uuid) {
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

    fn active_ids(&self) -> Vec<Uuid> {
        self.missions.active.iter().map(|it| it.id).collect()
    }

    fn update_parties(&mut self, id: Uuid) -> Option<()> {
        let mut parties = self.missions.find(id)?.parties.clone();
        parties.iter_mut().for_each(|it| it.update_presence(self));
        self.missions.find_mut(id)?.parties = parties;
        Some(())
    }
}
