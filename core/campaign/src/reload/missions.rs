//! What an edit does to missions. One that is not yet taken is drawn up again, with the same luck.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;
use skywright_analysis::{Index, Mission, Venue};
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{Kind, read};

use super::{Snag, edited, text_of};
use crate::anchor::roots;
use crate::contract::redraw;
use crate::{Anchor, Contract, Pilot};

impl Pilot {
    pub(super) fn reload_missions(&mut self, before: &Index) -> Vec<Snag> {
        let (after, mut snags) = (Arc::clone(&self.snapshot.index), Vec::new());
        let mut untried = edited(before, &after, Kind::Mission);
        for contract in &mut self.missions.active {
            if is_outdated(contract, before, &after) {
                snags.push(snag(
                    contract,
                    "is under way, so it keeps the text that it was accepted with",
                ));
            }
        }
        let posted = [
            std::mem::take(&mut self.missions.jobs),
            std::mem::take(&mut self.missions.offers),
        ];
        let mut standing = BTreeSet::new();
        for mut old in posted.into_iter().flatten() {
            let [was, is] = [before, &after].map(|it| written(it, &old.name));
            if untried.contains(&old.name)
                && !old.is_presented
                && was.as_ref().map(gate) != is.as_ref().map(gate)
            {
                continue;
            }
            standing.insert(Arc::clone(&old.name));
            // One from a saved game has lost its luck, and would lead elsewhere.
            if is_outdated(&mut old, before, &after) || old.drawing.is_some() {
                match is.and_then(|it| redraw(self, &it, &old)) {
                    Some(new) if old.is_presented && first_deeds(&old) != first_deeds(&new) => {
                        snags.push(snag(
                            &old,
                            "is on offer, so its `on offer` has been done as it was",
                        ));
                        old = new;
                    }
                    Some(new) => old = new,
                    None => snags.push(snag(
                        &old,
                        "is deleted or broken. Its offer stands as it was",
                    )),
                }
            }
            match old.venue {
                Venue::Job => self.missions.jobs.push(old),
                _ => self.missions.offers.push(old),
            }
        }
        untried.retain(|it| !standing.contains(it));
        self.post_late(untried.iter().filter_map(|it| written(&after, it)));
        snags
    }

    /// What the dialog of a mission on offer says now.
    pub fn offer_text(&mut self, mission: uuid::Uuid) -> Option<String> {
        let action = self.missions.find(mission)?.action(MissionKey::OnOffer)?;
        let lines = Vec::from_iter(read::<ActionKey>(action.node()).map(|it| it.1));
        Some(self.dialog_text(&lines, None)).filter(|it| !it.is_empty())
    }
}

fn snag(contract: &Contract, what: &str) -> Snag {
    Snag {
        text: format!("The mission \"{}\" {what}.", contract.name),
        anchor: Anchor::root(Kind::Mission, &contract.name),
        mission: Some(contract.id),
    }
}

fn written<'a>(index: &'a Index, name: &str) -> Option<Mission<'a>> {
    index
        .story()
        .find(Kind::Mission, name)
        .filter(|it| !it.is_disabled())?
        .mission()
}

/// Until its first reload, a contract is of the files that the pilot has.
fn is_outdated(contract: &mut Contract, before: &Index, after: &Index) -> bool {
    let name = &contract.name;
    *contract
        .edition
        .get_or_insert_with(|| edition(before, name))
        != edition(after, name)
}

/// The same for as long as the words of a mission, and of the conversations that it names, are.
fn edition(index: &Index, name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    let own = Vec::from_iter(roots(index, Kind::Mission, name).flat_map(|it| it.1.descendants()));
    let named = own
        .iter()
        .filter(|it| it.first().text == Kind::Conversation.keyword())
        .filter_map(|it| it.token(1));
    let shared = named
        .flat_map(|it| roots(index, Kind::Conversation, it.text))
        .flat_map(|it| it.1.descendants());
    for line in own.iter().copied().chain(shared) {
        line.ancestors().count().hash(&mut hasher);
        line.tokens().for_each(|it| it.text.hash(&mut hasher));
    }
    hasher.finish()
}

/// What decides where a mission is offered, and to whom.
fn gate<'a>(mission: &Mission<'a>) -> (Venue, Vec<&'a str>) {
    use MissionKey::{Source, SourceFilter, ToFail, ToOffer};
    let lines = mission.all(&[Source, SourceFilter, ToOffer, ToFail]);
    (mission.venue(), lines.map(|it| text_of(it.node)).collect())
}

/// What an offer does as it is made, besides speaking.
fn first_deeds(contract: &Contract) -> Vec<String> {
    let action = contract.action(MissionKey::OnOffer);
    let lines = action.iter().flat_map(|it| read::<ActionKey>(it.node()));
    let deeds = lines.filter(|it| !matches!(it.0, ActionKey::Dialog | ActionKey::OwnConversation));
    deeds.map(|it| text_of(it.1.node).to_owned()).collect()
}
