//! The ships of a mission's `npc`, and what must be done to them.

use std::sync::Arc;

use skywright_schema::tables::{ActionKey, MissionKey, NpcKey};
use skywright_schema::{Key, read};
use skywright_syntax::{Excerpt, Node, NodeId};
use skywright_universe::Personality;
use skywright_workspace::Snapshot;
use uuid::Uuid;

use crate::scribe::Scribe;
use crate::{Pilot, Vessel};

/// Something that befalls a ship. The numbers are those of the bits in a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// It is repaired or refuelled.
    Assist = 0,
    /// Its hold is scanned.
    ScanCargo = 1,
    /// Its outfits are.
    ScanOutfits = 2,
    /// It is fired on.
    Provoke = 3,
    /// It can no longer fly.
    Disable = 4,
    /// It is boarded by an enemy.
    Board = 5,
    /// It changes hands.
    Capture = 6,
    /// It is gone.
    Destroy = 7,
    /// The pilot has come across it.
    Encounter = 10,
}

impl Incident {
    const WORDS: [(Self, &'static str); 9] = [
        (Self::Assist, "assist"),
        (Self::ScanCargo, "scan cargo"),
        (Self::ScanOutfits, "scan outfits"),
        (Self::Provoke, "provoke"),
        (Self::Disable, "disable"),
        (Self::Board, "board"),
        (Self::Capture, "capture"),
        (Self::Destroy, "destroy"),
        (Self::Encounter, "encounter"),
    ];

    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn word(self) -> &'static str {
        Self::WORDS
            .iter()
            .find(|it| it.0 == self)
            .map_or("", |it| it.1)
    }

    /// What a word after `npc` asks for.
    pub(crate) fn of_goal(word: &str) -> Option<Self> {
        let word = if word == "kill" { "destroy" } else { word };
        Self::WORDS.iter().find(|it| it.1 == word).map(|it| it.0)
    }
}

/// The ships of one `npc`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Party {
    /// The ships, the leader first.
    pub ships: Vec<Vessel>,
    /// Who owns them, if not the pilot's own side.
    pub government: Option<Arc<str>>,
    /// How they behave.
    pub personality: Personality,
    id: Uuid,
    presence: Presence,
    /// The incidents that each ship must have had, and those that none may have.
    pub(crate) needed: u32,
    pub(crate) forbidden: u32,
    pub(crate) must_evade: bool,
    pub(crate) must_accompany: bool,
    /// The actions that have happened.
    spent: Vec<NodeId>,
    pub(crate) text: Excerpt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Awaited,
    Present,
    Gone,
}

pub(super) fn personality_of(npc: Node<'_>) -> Personality {
    let mut personality = Personality::default();
    read::<NpcKey>(npc)
        .filter(|it| it.0 == NpcKey::Personality)
        .for_each(|it| personality.load(&it.1));
    personality
}

impl Party {
    pub(super) fn read(text: Excerpt, pilot: &mut Pilot) -> Self {
        let goals = || text.node().tokens().map(|it| it.text);
        let has_goal = |word| goals().any(|it| it == word);
        let mut party = Self {
            ships: Vec::new(),
            government: None,
            personality: personality_of(text.node()),
            id: pilot.new_id(),
            presence: Presence::Present,
            needed: goals()
                .filter_map(Incident::of_goal)
                .fold(0, |all, it| all | it.bit()),
            forbidden: if has_goal("save") {
                Incident::Destroy.bit()
            } else {
                0
            },
            must_evade: has_goal("evade"),
            must_accompany: has_goal("accompany"),
            spent: Vec::new(),
            text: text.clone(),
        };
        for (key, line) in read::<NpcKey>(text.node()) {
            let bits = line.number(0).unwrap_or_default() as u32;
            match key {
                NpcKey::Government => party.government = line.text(0).map(Arc::from),
                NpcKey::Uuid => {
                    party.id = line
                        .text(0)
                        .and_then(|it| it.parse().ok())
                        .unwrap_or(party.id)
                }
                NpcKey::Succeed => party.needed = bits,
                NpcKey::Fail => party.forbidden = bits,
                NpcKey::Evade => party.must_evade = true,
                NpcKey::Accompany => party.must_accompany = true,
                NpcKey::ToSpawn => party.presence = Presence::Awaited,
                NpcKey::On if line.children().any(|it| it.is(ActionKey::Triggered)) => {
                    party.spent.push(line.node.id())
                }
                NpcKey::OwnShip => {
                    let id = pilot.new_id();
                    party.ships.push(Vessel::read(
                        &pilot.snapshot.universe,
                        line.node,
                        id,
                        pilot.here.clone(),
                    ));
                }
                _ => {}
            }
        }
        party
    }

    pub(super) fn write(&self, out: &mut Scribe, snapshot: &Snapshot) {
        if self.presence == Presence::Gone {
            return;
        }
        out.open(MissionKey::Npc, &[], |out| {
            out.put(NpcKey::Uuid, &[&self.id]);
            for node in self.text.node().children() {
                match NpcKey::table().parse(node).and_then(|it| it.key()) {
                    Some(NpcKey::Uuid | NpcKey::OwnShip) => {}
                    Some(NpcKey::ToSpawn) if self.is_present() => {}
                    _ if self.spent.contains(&node.id()) => {}
                    _ => out.copy(node),
                }
            }
            self.ships.iter().for_each(|it| it.write(out, snapshot));
        });
    }

    /// Whether its ships are in the galaxy: it has spawned, and has not despawned.
    pub fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    /// Whether one of its ships has had an incident.
    pub fn has_had(&self, ship: &Vessel, incident: Incident) -> bool {
        ship.record & incident.bit() != 0
    }

    pub(crate) fn update_presence(&mut self, pilot: &Pilot) {
        let tests = |key| {
            read::<NpcKey>(self.text.node())
                .filter(move |it| it.0 == key)
                .map(|it| pilot.passes(it.1.node))
        };
        if self.presence == Presence::Awaited && tests(NpcKey::ToSpawn).all(|it| it) {
            self.presence = Presence::Present;
        }
        if self.is_present() && tests(NpcKey::ToDespawn).reduce(|a, b| a && b) == Some(true) {
            self.presence = Presence::Gone;
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        let is_lost = |it: &Vessel| {
            it.record & self.forbidden != 0
                || it.record & Incident::Destroy.bit() != 0 && !it.record & self.needed != 0
        };
        self.is_present() && self.ships.iter().any(is_lost)
    }

    /// Whether nothing is left to do to it, for a pilot in this system.
    pub(crate) fn is_satisfied(&self, system: &str) -> bool {
        let is_placed = |ship: &Vessel| {
            let is_gone = ship.record & (Incident::Destroy.bit() | Incident::Capture.bit()) != 0;
            let is_along = *ship.place.system == *system && !ship.is_disabled();
            is_gone || !(self.must_accompany || self.must_evade) || is_along == self.must_accompany
        };
        !self.is_present()
            || !self.has_failed()
                && self
                    .ships
                    .iter()
                    .all(|it| is_placed(it) && it.record & self.needed == self.needed)
    }

    pub(crate) fn is_left_behind(&self, system: &str) -> bool {
        let is_behind = |it: &Vessel| it.is_disabled() || *it.place.system != *system;
        self.has_failed()
            || self.is_present() && self.must_accompany && self.ships.iter().any(is_behind)
    }

    /// Notes an incident, and gives the actions that it sets off.
    pub(crate) fn record(&mut self, ship: Uuid, incident: Incident) -> Vec<Excerpt> {
        for ship in self.ships.iter_mut().filter(|it| it.id == ship) {
            ship.record |= incident.bit();
            match incident {
                Incident::Assist => ship.record &= !Incident::Disable.bit(),
                Incident::Capture => ship.record |= Incident::Destroy.bit(),
                _ => {}
            }
        }
        let all_had = |incident: Incident| self.ships.iter().all(|it| self.has_had(it, incident));
        let is_due = |word: &str| match (Incident::of_goal(word), word) {
            (_, "kill") => {
                matches!(incident, Incident::Capture | Incident::Destroy)
                    && all_had(Incident::Destroy)
            }
            (Some(named), _) if named != incident => false,
            (Some(Incident::Encounter | Incident::Provoke), _) => true,
            (Some(Incident::Destroy), _) => {
                all_had(incident)
                    && !self
                        .ships
                        .iter()
                        .any(|it| self.has_had(it, Incident::Capture))
            }
            (named, _) => named.is_some_and(all_had),
        };
        let actions = read::<NpcKey>(self.text.node())
            .filter(|(key, line)| *key == NpcKey::On && line.text(0).is_some_and(is_due));
        let due = Vec::from_iter(
            actions
                .map(|it| it.1.node)
                .filter(|it| !self.spent.contains(&it.id()))
                .map(|it| self.text.at(it)),
        );
        self.spent.extend(due.iter().map(|it| it.node().id()));
        due
    }
}
