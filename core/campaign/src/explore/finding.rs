//! One thing that an exploration has found, and how sure it is.

use std::sync::Arc;

use skywright_analysis::story::Beat;
use skywright_schema::Kind;

use super::run::Move;
use crate::Spot;

/// Something for the author to look at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// How sure it is.
    pub certainty: Certainty,
    /// The kind and name of what it is about.
    pub subject: (Kind, Arc<str>),
    /// It, in a sentence.
    pub message: String,
    /// The line to look at.
    pub spot: Spot,
    /// The reasons, or the texts that are meant, each with its line if it has one.
    pub details: Vec<(String, Option<Spot>)>,
    /// The way to it, or as near to it as play has come.
    pub steps: Vec<Arc<Move>>,
}

/// The kinds of [`Finding`]. All but the last three are dead ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    /// The `to complete` of a mission that is under way can never hold.
    NeverCompletes,
    /// It leads to a place that cannot be come to.
    Unreachable,
    /// Its deadline cannot be met.
    ShortDeadline,
    /// What it asks to be done to some ships cannot be.
    ImpossibleObjective,
    /// It fails as it is accepted.
    FailsAtOnce,
    /// A conversation goes round with no choice.
    EndlessLoop,
    /// It comes to a choice in which nothing can be picked.
    NoAnswer,
    /// It has answers, but none that lead to an ending.
    NoWayOut,
    /// No mission that waits for a step can be offered after it.
    StoryStops,
    /// A mission has never been offered.
    NeverOffered,
    /// One has never been completed, though no dead end is proved.
    NotCompleted,
    /// A trigger has never been set off, or some of its text never shown.
    Unseen,
}

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// No play can do otherwise.
    Proved,
    /// Each way that the search knows has been tried. A player may find another.
    NotReached,
    /// The search has ended before it had tried them all.
    OutOfBudget,
}

impl Certainty {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::NotReached => "not reached",
            Self::OutOfBudget => "out of budget",
        }
    }
}

impl FindingKind {
    /// Whether the story cannot go on from there.
    pub fn is_dead_end(self) -> bool {
        self < Self::NeverOffered
    }

    /// Its name, for programs.
    pub fn word(self) -> &'static str {
        match self {
            Self::NeverCompletes => "never-completes",
            Self::Unreachable => "unreachable",
            Self::ShortDeadline => "short-deadline",
            Self::ImpossibleObjective => "impossible-objective",
            Self::FailsAtOnce => "fails-at-once",
            Self::EndlessLoop => "endless-loop",
            Self::NoAnswer => "no-answer",
            Self::NoWayOut => "no-way-out",
            Self::StoryStops => "story-stops",
            Self::NeverOffered => "never-offered",
            Self::NotCompleted => "not-completed",
            Self::Unseen => "unseen",
        }
    }

    /// What a list of such findings is called.
    pub fn heading(self) -> &'static str {
        match self {
            Self::NeverOffered => "Missions never offered",
            Self::NotCompleted => "Missions never completed",
            Self::Unseen => "Text never seen",
            _ => "Dead ends",
        }
    }
}

impl Finding {
    pub(super) fn about(
        beat: Beat<'_>,
        kind: FindingKind,
        certainty: Certainty,
        message: String,
    ) -> Self {
        Self {
            kind,
            certainty,
            subject: (beat.kind(), Arc::clone(beat.name())),
            message,
            spot: beat.location().into(),
            details: Vec::new(),
            steps: Vec::new(),
        }
    }
}

/// The start of a text, in one line.
pub(super) fn abridged(text: &str) -> String {
    const LONGEST: usize = 70;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}
