//! Bringing a pilot into a conversation.

use std::sync::Arc;

use skywright_analysis::{ConversationName, Mission, Venue};
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{Kind, read};
use skywright_script::Ending;
use skywright_syntax::Node;

use super::demand::Demand;
use super::{Assumption, Offer, Setup, ShortcutError};
use crate::action::Cue;
use crate::{Contract, Prompt, Whereabouts};

/// A conversation's place in a mission, which drawing that up leaves as it is.
#[derive(Clone, Copy)]
struct Slot {
    /// The key of the mission's line that it is under.
    key: MissionKey,
    /// How many others come before it under that key.
    number: usize,
}

impl Setup {
    /// Begins a conversation. One that a mission shows is that mission's, with its places, load and pay.
    /// Gives the offer that is left to present, if the conversation is that.
    pub fn converse(&mut self, name: &ConversationName) -> Result<Option<Offer>, ShortcutError> {
        let snapshot = Arc::clone(&self.pilot.snapshot);
        let (_, node) = (snapshot.index.conversation(name))
            .ok_or_else(|| self.unknown(Kind::Conversation, &name.owner))?;
        let owner = snapshot.index.story().find(name.owner_kind, &name.owner);
        let mission = owner.and_then(|it| it.mission().or_else(|| it.host()?.mission()));
        let is_it = |line: Node<'_>| match name.owner_kind {
            Kind::Conversation => line.token(1).is_some_and(|it| *it.text == *name.owner),
            _ => line.id() == node.id(),
        };
        let staged = mission.and_then(|mission| {
            let slot = slots(&mission).into_iter().find(|it| is_it(it.1))?.0;
            let mut staged = self.clone();
            let offer = staged.approach(mission.name()).ok()?;
            if slot.key == MissionKey::OnOffer && offer.venue != Venue::Job {
                return Some((staged, Some(offer)));
            }
            let contract = staged.pilot.mission(offer.mission)?.clone();
            staged.skip_to(&contract, slot)?;
            Some((staged, None))
        });
        let Some((staged, offer)) = staged else {
            // With no mission that can be drawn up, its placeholders stay as they are written.
            self.pilot.talk(node, None);
            return Ok(None);
        };
        *self = staged;
        Ok(offer)
    }

    /// Answers an offer, and goes to the moment at which one of its conversations is shown.
    fn skip_to(&mut self, contract: &Contract, slot: Slot) -> Option<()> {
        use MissionKey::*;
        let (id, terms) = (contract.id, contract.terms());
        let is_there = |it: &(Slot, _)| (it.0.key, it.0.number) == (slot.key, slot.number);
        let (_, conversation) = slots(&terms).into_iter().find(is_there)?;
        let action = conversation.parent()?;
        match slot.key {
            OnDecline => self.pilot.answer_offer(id, Ending::Decline),
            OnDefer => self.pilot.answer_offer(id, Ending::Defer),
            _ if contract.venue == Venue::Job => self.pilot.accept_job(id),
            _ => self.pilot.answer_offer(id, Ending::Accept),
        }
        self.pilot.missions.offers.clear();
        let place = self.scene_of(contract, slot.key, action);
        if let Some(place) = place.filter(|it| *it != self.pilot.here) {
            // A landing would end the mission before its time.
            let active = std::mem::take(&mut self.pilot.missions.active);
            self.go_to(place);
            self.pilot.missions.active = active;
            self.win_welcome(None, &Demand::All(Vec::new()));
        }
        let universe = self.pilot.universe().clone();
        let has_acted = matches!(slot.key, OnOffer | OnAccept | OnDecline | OnDefer);
        if !has_acted {
            _ = self.meet(&Demand::of_action(action, &universe));
        }
        self.hush();
        self.grant(Assumption::Reached(action.text().to_owned()));
        match slot.key {
            OnComplete | OnFail | OnAbort => self.pilot.end_mission(id, slot.key),
            _ if has_acted || action.first().text != "on" => {}
            _ => self.pilot.act(action, Cue::of(id, true)),
        }
        if !self
            .pilot
            .prompts
            .iter()
            .any(|it| matches!(it, Prompt::Talk(_)))
        {
            self.pilot.talk(conversation, Some(Cue::of(id, true)));
        }
        Some(())
    }

    /// Where the game would set off an action, if that is known.
    fn scene_of(
        &self,
        contract: &Contract,
        key: MissionKey,
        action: Node<'_>,
    ) -> Option<Whereabouts> {
        let on = |planet: &str| self.pilot.place_of(planet);
        let within = |system: &str| Whereabouts::in_space(system.into());
        let named = action.token(2).map(|it| it.text);
        match key {
            MissionKey::OnComplete | MissionKey::OnVisit => on(&contract.destination),
            MissionKey::OnStopover => on(&contract.stopovers.last()?.name),
            MissionKey::OnLand => on(named?),
            MissionKey::OnWaypoint => Some(within(&contract.waypoints.last()?.name)),
            MissionKey::OnEnter => Some(within(named.unwrap_or(&self.pilot.here.system))),
            MissionKey::Npc => Some(within(&self.pilot.here.system)),
            _ => None,
        }
    }
}

/// Each line of a mission that holds or names a conversation.
fn slots<'a>(mission: &Mission<'a>) -> Vec<(Slot, Node<'a>)> {
    let mut slots: Vec<(Slot, Node<'a>)> = Vec::new();
    let word = skywright_schema::Key::spec(ActionKey::Conversation).words[0];
    for (key, line) in read::<MissionKey>(mission.node) {
        for node in line.node.descendants().filter(|it| it.first().text == word) {
            let number = slots.iter().filter(|it| it.0.key == key).count();
            slots.push((Slot { key, number }, node));
        }
    }
    slots
}
