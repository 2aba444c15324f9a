//! What an exploration has found.

use std::fmt;
use std::sync::Arc;

use skywright_schema::Kind;

use super::finding::Finding;

/// The report of an exploration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exploration {
    /// Who has played.
    pub pilot: String,
    /// The dead ends, the missions never offered, those never completed, and the text never seen.
    pub findings: Vec<Finding>,
    /// What has been taken for granted.
    pub assumptions: Vec<String>,
    /// How far each mission and event has been reached.
    pub coverage: Vec<Coverage>,
    /// The missions that have been offered.
    pub offered: Share,
    /// Those that have been completed, of those that are written to be.
    pub completed: Share,
    /// The triggers that have been set off.
    pub triggers: Share,
    /// The paragraphs, answers and dialogs that have been shown.
    pub texts: Share,
    /// The moves that have been made.
    pub moves: u64,
    /// Whether the budget has run out, or the search was stopped, with more left to try.
    pub is_cut_short: bool,
}

/// So many of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// Those that have been reached.
    pub reached: usize,
    /// All.
    pub total: usize,
}

/// How far one mission or event has been reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// Its kind and name.
    pub subject: (Kind, Arc<str>),
    /// The farthest that it has come.
    pub reach: Reach,
    /// Its texts that have been shown.
    pub texts: Share,
}

/// How far something has come, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nothing has become of it.
    Never,
    /// The mission has been offered.
    Offered,
    /// It has been accepted.
    Accepted,
    /// It has been completed.
    Completed,
    /// The event has happened.
    Happened,
}

impl Share {
    pub(super) fn count(&mut self, is_reached: bool) {
        self.reached += usize::from(is_reached);
        self.total += 1;
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {}", self.reached, self.total)
    }
}

impl Reach {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::Never => "never reached",
            Self::Offered => "offered",
            Self::Accepted => "accepted",
            Self::Completed => "completed",
            Self::Happened => "happened",
        }
    }
}

impl Exploration {
    /// The findings from which the story cannot go on.
    pub fn dead_ends(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.kind.is_dead_end())
    }

    /// The findings under each heading.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[Finding])> {
        let groups = self
            .findings
            .chunk_by(|a, b| a.kind.heading() == b.kind.heading());
        groups.map(|it| (it[0].kind.heading(), it))
    }

    /// Each share, with what it counts.
    pub fn shares(&self) -> [(Share, &'static str); 4] {
        [
            (self.offered, "missions offered"),
            (self.completed, "missions completed"),
            (self.triggers, "triggers set off"),
            (self.texts, "texts seen"),
        ]
    }
}
