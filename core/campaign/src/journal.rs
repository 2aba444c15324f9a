//! The steps of a pilot's story, noted as they happen.

use std::fmt;
use std::sync::Arc;

use chrono::NaiveDate;
use skywright_schema::Kind;
use skywright_schema::tables::MissionKey;
use uuid::Uuid;

use crate::{Anchor, Incident, Pilot, calendar};

/// A conversation that never pauses must not fill the memory.
const MOST_HAPPENINGS: usize = 10_000;

/// A step of the story.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Happening {
    /// What it is.
    pub occurrence: Occurrence,
    /// The line that has brought it about.
    pub anchor: Option<Anchor>,
}

/// The kinds of [`Happening`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Occurrence {
    /// The mission with this id and name has taken a turn.
    Mission(Uuid, Arc<str>, Turn),
    /// A mission's action has been done that is no such turn. This is its first line.
    Action(Arc<str>, String),
    /// Something has befallen a mission's ship of this name.
    Incident(Arc<str>, Arc<str>, Incident),
    /// The player has given this answer.
    Answer(String),
    /// A condition has got this value.
    Condition(Arc<str>, i64),
    /// An event is to happen on this day.
    Scheduled(Arc<str>, NaiveDate),
    /// It has happened.
    Event(Arc<str>),
    /// The pilot has landed on a planet.
    Landed(Arc<str>),
    /// The pilot has come into another system.
    Entered(Arc<str>),
}

/// What becomes of a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It is put before the player.
    Offered,
    /// It is under way.
    Accepted,
    /// The player has said no.
    Declined,
    /// The player has put it off.
    Deferred,
    /// It has been seen through.
    Completed,
    /// It has ended, and was lost.
    Failed,
    /// The player has given it up.
    Aborted,
}

impl Turn {
    const ALL: [(Self, MissionKey, &'static str); 7] = [
        (Self::Offered, MissionKey::OnOffer, "is offered"),
        (Self::Accepted, MissionKey::OnAccept, "is accepted"),
        (Self::Declined, MissionKey::OnDecline, "is declined"),
        (Self::Deferred, MissionKey::OnDefer, "is put off"),
        (Self::Completed, MissionKey::OnComplete, "is completed"),
        (Self::Failed, MissionKey::OnFail, "has failed"),
        (Self::Aborted, MissionKey::OnAbort, "is given up"),
    ];

    pub(crate) fn of(trigger: MissionKey) -> Option<Self> {
        Self::ALL.iter().find(|it| it.1 == trigger).map(|it| it.0)
    }
}

impl fmt::Display for Occurrence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mission(_, name, turn) => {
                write!(
                    formatter,
                    "Mission \"{name}\" {}",
                    Turn::ALL[*turn as usize].2
                )
            }
            Self::Action(mission, heading) => write!(formatter, "Mission \"{mission}\": {heading}"),
            Self::Incident(mission, ship, incident) => {
                write!(
                    formatter,
                    "Mission \"{mission}\": {} \"{ship}\"",
                    incident.word()
                )
            }
            Self::Answer(text) => write!(formatter, "You answer: {}", text.trim()),
            Self::Condition(name, value) => write!(formatter, "\"{name}\" = {value}"),
            Self::Scheduled(event, date) => {
                write!(
                    formatter,
                    "Event \"{event}\" is set for {}",
                    calendar::short(*date)
                )
            }
            Self::Event(event) => write!(formatter, "Event \"{event}\" happens"),
            Self::Landed(planet) => write!(formatter, "You land on {planet}"),
            Self::Entered(system) => write!(formatter, "You enter {system}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    happenings: Vec<Happening>,
    /// The block that is being carried out.
    cause: Option<Anchor>,
}

impl Pilot {
    /// From now on, the pilot notes each step of the story, and conversations can follow an edit.
    pub fn keep_journal(&mut self) {
        self.journal.get_or_insert_default();
    }

    /// Whether any step has been noted and not taken.
    pub fn has_happenings(&self) -> bool {
        self.journal
            .as_ref()
            .is_some_and(|it| !it.happenings.is_empty())
    }

    /// Takes the steps that have been noted, the earliest first.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        let journal = self.journal.as_mut();
        journal.map_or_else(Vec::new, |it| std::mem::take(&mut it.happenings))
    }

    /// `step` is given the block that is being carried out. It is not called if no journal is kept.
    pub(crate) fn note(
        &mut self,
        step: impl FnOnce(Option<Anchor>) -> (Occurrence, Option<Anchor>),
    ) {
        if let Some(journal) = &mut self.journal
            && journal.happenings.len() < MOST_HAPPENINGS
        {
            let (occurrence, anchor) = step(journal.cause.clone());
            journal.happenings.push(Happening { occurrence, anchor });
        }
    }

    pub(crate) fn note_about(
        &mut self,
        kind: Kind,
        name: &str,
        occurrence: fn(Arc<str>) -> Occurrence,
    ) {
        self.note(|_| (occurrence(name.into()), Some(Anchor::root(kind, name))));
    }

    pub(crate) fn note_turn(&mut self, id: Uuid, mission: &Arc<str>, turn: Turn) {
        self.note(|_| {
            let anchor = Anchor::trigger(mission, Turn::ALL[turn as usize].1);
            (
                Occurrence::Mission(id, Arc::clone(mission), turn),
                Some(anchor),
            )
        });
    }

    /// Puts what `work` does down to a block.
    pub(crate) fn because_of<T>(
        &mut self,
        cause: impl FnOnce() -> Option<Anchor>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self
            .journal
            .as_mut()
            .map(|it| std::mem::replace(&mut it.cause, cause()));
        let result = work(self);
        if let Some((journal, outer)) = self.journal.as_mut().zip(outer) {
            journal.cause = outer;
        }
        result
    }
}
