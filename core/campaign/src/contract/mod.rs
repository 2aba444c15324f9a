//! One offer of a mission, with its places picked and its texts filled in.
//!
//! A contract is text too. It is drawn up in the form that a saved game holds, and then read as one
//! from a saved game is, so that playing on and loading cannot differ.

mod draft;
mod drawing;
mod muster;
mod party;
mod timer;

use std::sync::Arc;

use chrono::NaiveDate;
use skywright_analysis::{Index, Mission, Venue};
use skywright_schema::tables::{FilterKey, MissionKey, PhraseKey, SaveKey};
use skywright_schema::{Argument, Key, Kind, Statement, Symbol, read};
use skywright_script::{Action, Deed};
use skywright_syntax::{Excerpt, Node, NodeId};
use skywright_universe::Filter;
use skywright_workspace::Snapshot;
use uuid::Uuid;

pub(crate) use self::drawing::{Drawing, draw_up, redraw};
pub use self::party::{Incident, Party};
pub use self::timer::Conduct;
pub(crate) use self::timer::Timer;
use crate::hold::Load;
use crate::scribe::{Scribe, count};
use crate::{Pilot, calendar};

/// A mission that is on offer or under way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contract {
    /// What tells it from other offers of the same mission.
    pub id: Uuid,
    /// The name that conditions know it by.
    pub name: Arc<str>,
    /// The name that players see.
    pub title: String,
    /// What the list of missions says of it.
    pub description: String,
    /// Where it is offered.
    pub venue: Venue,
    /// Whether it is in that list.
    pub is_visible: bool,
    /// The planet where it ends.
    pub destination: Arc<str>,
    /// The systems to pass through.
    pub waypoints: Vec<Stop>,
    /// The planets to land on.
    pub stopovers: Vec<Stop>,
    /// The systems that it points out, or did.
    pub marks: Vec<Stop>,
    /// Its last day.
    pub deadline: Option<NaiveDate>,
    /// What its cargo is.
    pub cargo: Option<String>,
    /// What it takes up.
    pub load: Load,
    /// The ships that belong to it.
    pub parties: Vec<Party>,
    pub(crate) has_failed: bool,
    /// Whether the pilot has been told that there is no room for it.
    pub(crate) has_been_blocked: bool,
    /// Whether the player has been shown its offer.
    pub(crate) is_presented: bool,
    /// How it was drawn up, unless it has come from a saved game.
    pub(crate) drawing: Option<Arc<Drawing>>,
    /// Of the text that it was drawn up from, once there has been a reload.
    pub(crate) edition: Option<u64>,
    pub(crate) timers: Vec<Timer>,
    /// The actions that happen only once, and have.
    pub(crate) spent: Vec<NodeId>,
    pub(crate) text: Excerpt,
}

/// A place on a mission's way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Its name.
    pub name: Arc<str>,
    /// Whether it has been visited or, for a mark, taken away.
    pub is_done: bool,
}

impl Contract {
    /// Gives none for one that names something that is not defined.
    pub(crate) fn read(text: Excerpt, pilot: &mut Pilot) -> Option<Self> {
        let terms = Mission::parse(text.node());
        let value = |key, index| terms.last(key).and_then(|it| it.text(index));
        let size = |key, index| {
            terms
                .last(key)
                .and_then(|it| it.number(index))
                .map_or(0, count)
                .max(0)
        };
        let stops = |key| {
            Vec::from_iter(terms.all(&[key]).filter_map(|it| {
                Some(Stop {
                    name: it.text(0)?.into(),
                    is_done: it.text(1).is_some(),
                })
            }))
        };
        let destination =
            value(MissionKey::Destination, 0).filter(|it| pilot.home_of(it).is_some())?;
        if !is_sound_mission(&pilot.snapshot.index, &terms) {
            return None;
        }
        let spare_id = pilot.new_id();
        Some(Self {
            id: value(MissionKey::Uuid, 0)
                .and_then(|it| it.parse().ok())
                .unwrap_or(spare_id),
            name: terms.name().into(),
            title: value(MissionKey::Name, 0)
                .unwrap_or(terms.name())
                .to_owned(),
            description: value(MissionKey::Description, 0)
                .unwrap_or_default()
                .to_owned(),
            venue: terms.venue(),
            is_visible: !terms.has(&[MissionKey::Invisible]),
            destination: destination.into(),
            waypoints: stops(MissionKey::Waypoint),
            stopovers: stops(MissionKey::Stopover),
            marks: stops(MissionKey::Mark),
            deadline: terms
                .last(MissionKey::DeadlineDate)
                .and_then(calendar::read),
            cargo: value(MissionKey::Cargo, 0).map(str::to_owned),
            load: Load {
                tons: size(MissionKey::Cargo, 1),
                people: size(MissionKey::Passengers, 0),
            },
            parties: terms
                .all(&[MissionKey::Npc])
                .map(|it| Party::read(text.at(it.node), pilot))
                .collect(),
            has_failed: terms.has(&[MissionKey::Failed]),
            has_been_blocked: false,
            is_presented: false,
            drawing: None,
            edition: None,
            timers: terms
                .all(&[MissionKey::Timer])
                .map(|it| Timer::read(text.at(it.node)))
                .collect(),
            spent: Vec::new(),
            text: text.clone(),
        })
    }

    pub(crate) fn write(&self, out: &mut Scribe, key: SaveKey, snapshot: &Snapshot) {
        use MissionKey::{Failed, Mark, Npc, Stopover, Timer, Uuid, Waypoint};
        let has_moved_on = |node: Node<'_>| {
            let key = MissionKey::table().parse(node).and_then(|it| it.key());
            matches!(
                key,
                Some(Failed | Mark | Npc | Stopover | Timer | Uuid | Waypoint)
            ) || self.spent.contains(&node.id())
        };
        out.open(key, &[&self.name], |out| {
            out.put(Uuid, &[&self.id]);
            out.flag(Failed, self.has_failed);
            self.text
                .node()
                .children()
                .filter(|&it| !has_moved_on(it))
                .for_each(|it| out.copy(it));
            for (key, stops, word) in [
                (Waypoint, &self.waypoints, "visited"),
                (Stopover, &self.stopovers, "visited"),
                (Mark, &self.marks, "unmarked"),
            ] {
                for stop in stops {
                    out.tokens(
                        [key.spec().words[0], &stop.name]
                            .into_iter()
                            .chain(stop.is_done.then_some(word)),
                    );
                }
            }
            self.parties.iter().for_each(|it| it.write(out, snapshot));
            self.timers.iter().for_each(|it| it.write(out));
        });
    }

    /// What it says that it pays.
    pub fn payment(&self) -> i64 {
        let terms = self.terms();
        let apparent = terms
            .last(MissionKey::ApparentPayment)
            .and_then(|it| it.number(0));
        apparent.map_or_else(
            || {
                terms
                    .all(&[MissionKey::OnComplete])
                    .map(|it| payment_of(it.node))
                    .fold(0, i64::saturating_add)
            },
            |it| it as i64,
        )
    }

    /// The systems that it has yet to lead to, or points out.
    pub fn systems<'a>(&'a self, pilot: &'a Pilot) -> impl Iterator<Item = &'a str> {
        let planets = self.stopovers_left().chain([&self.destination]);
        let tracked = self
            .parties
            .iter()
            .filter(|it| it.is_present() && it.personality.is(skywright_universe::Trait::Tracked));
        self.waypoints_left()
            .map(|it| &**it)
            .chain(planets.filter_map(|it| pilot.home_of(it)))
            .chain(pending(&self.marks).map(|it| &**it))
            .chain(
                tracked
                    .flat_map(|it| &it.ships)
                    .filter(|it| !it.is_destroyed())
                    .map(|it| &*it.place.system),
            )
    }

    pub(crate) fn waypoints_left(&self) -> impl Iterator<Item = &Arc<str>> {
        pending(&self.waypoints)
    }

    pub(crate) fn stopovers_left(&self) -> impl Iterator<Item = &Arc<str>> {
        pending(&self.stopovers)
    }

    pub(crate) fn terms(&self) -> Mission<'_> {
        Mission::parse(self.text.node())
    }

    /// The action of a trigger, if it has one.
    pub(crate) fn action(&self, trigger: MissionKey) -> Option<Excerpt> {
        Some(self.text.at(self.terms().last(trigger)?.node))
    }

    pub(crate) fn is_unique(&self) -> bool {
        self.terms().most_offers() == Some(1)
    }

    /// What being caught with its load costs. Less than nothing is death.
    pub(crate) fn fine(&self) -> i64 {
        self.terms()
            .last(MissionKey::Illegal)
            .and_then(|it| it.number(0))
            .map_or(0, count)
    }

    /// What a planet says when it is hailed, unless it needs no hail; and whether it then does business.
    pub(crate) fn clearance(&self) -> (Option<String>, bool) {
        let terms = self.terms();
        let message = terms
            .last(MissionKey::Clearance)
            .and_then(|it| it.text(0))
            .filter(|&it| it != "auto");
        (
            message.map(str::to_owned),
            !terms.has(&[MissionKey::Infiltrating]),
        )
    }

    /// Whether it gets the pilot leave to land on a planet.
    pub(crate) fn clears(&self, pilot: &Pilot, planet: &str) -> bool {
        self.terms()
            .last(MissionKey::Clearance)
            .is_some_and(|line| {
                let is_matched = || {
                    pilot
                        .matches(&Filter::parse(line.node), None)
                        .planets()
                        .any(|it| it == planet)
                };
                self.stops_at(planet) || line.node.has_children() && is_matched()
            })
    }

    pub(crate) fn infiltrates(&self, planet: &str) -> bool {
        self.stops_at(planet) && self.terms().has(&[MissionKey::Infiltrating])
    }

    pub(crate) fn mark(&mut self, system: &Arc<str>, is_marked: bool) {
        match self.marks.iter_mut().find(|it| it.name == *system) {
            Some(mark) => mark.is_done = !is_marked,
            None => self.marks.extend(is_marked.then(|| Stop {
                name: Arc::clone(system),
                is_done: false,
            })),
        }
    }

    fn stops_at(&self, planet: &str) -> bool {
        *self.destination == *planet || self.stopovers.iter().any(|it| *it.name == *planet)
    }
}

fn pending(stops: &[Stop]) -> impl Iterator<Item = &Arc<str>> {
    stops.iter().filter(|it| !it.is_done).map(|it| &it.name)
}

/// The fixed sums that an action pays.
pub(crate) fn payment_of(action: Node<'_>) -> i64 {
    let sums = Action::parse_trigger(action)
        .deeds
        .into_iter()
        .map(|(_, deed)| match deed {
            Deed::Payment { base, .. } => base,
            _ => 0,
        });
    sums.fold(0, i64::saturating_add)
}

/// Whether the game finds all that a mission names.
pub(crate) fn is_sound_mission(index: &Index, mission: &Mission<'_>) -> bool {
    read::<MissionKey>(mission.node).all(|it| is_sound(index, &it.1))
}

/// Whether all that a line would give, take, show or send the pilot to is defined.
fn is_sound(index: &Index, line: &Statement<'_>) -> bool {
    use Kind::{
        Conversation, Event, Fleet, Government, Message, Outfit, Phrase, Planet, Ship, System,
    };
    let has_names = line
        .typed_arguments()
        .all(|(argument, token)| match argument {
            Argument::Name(
                kind @ (Conversation | Event | Fleet | Government | Message | Outfit | Phrase
                | Planet | Ship | System),
            ) => index.is_defined(Symbol::Object(kind), token.text),
            _ => true,
        });
    (has_names || line.is(MissionKey::Mark))
        && (line.spec.opens::<FilterKey>()
            || line.spec.opens::<PhraseKey>()
            || line.children().all(|it| is_sound(index, &it)))
}
