//! Playing a story by itself, to find what is never reached and where it cannot go on.
//!
//! The search makes many short runs, each with one aim that has not been met: an outcome of a
//! mission, a trigger, or a step of a conversation. A run takes up a [`Pilot`] that an earlier one has
//! left, works back from its aim to what can be done now, and does that by the pilot's own rules.
//! What it cannot play, such as a fight or the game's own story, it assumes and writes down.
//!
//! Failing to reach something proves nothing. A dead end is reported only where play has led to a
//! state, and a generous estimate of all that could follow it still leaves no way on.

mod aims;
mod assumptions;
mod catalog;
mod dead_ends;
mod dialogue;
mod errands;
mod fights;
mod finding;
mod offers;
mod prospects;
mod pursuit;
mod report;
mod routes;
mod run;
mod search;
mod stranded;
mod tally;
mod trace;
mod travel;
mod triggers;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashMap;
use skywright_analysis::story::{Beat, Story};
use skywright_schema::condition;

use self::catalog::Catalog;
pub use self::finding::{Certainty, Finding, FindingKind};
pub use self::report::{Coverage, Exploration, Reach, Share};
pub use self::run::{Move, MoveKind};
use self::search::Search;
pub(crate) use self::trace::{Footprints, Sign, Trace, address};
use crate::Pilot;

/// How to explore.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// It decides all chance. The same seed gives the same report.
    pub seed: u64,
    /// The moves to stop after. A day of flight, an answer or an offer is one, and a landing is five.
    pub budget: u64,
    /// How many threads play, or 0 for one on each core.
    pub threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            budget: 1_000_000,
            threads: 0,
        }
    }
}

/// How far an exploration has come, for another thread to watch and to stop.
#[derive(Debug, Default)]
pub struct Progress {
    moves: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The moves that have been made.
    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    /// Ends the search. What it has found by then is reported.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Each test of a condition is held against each line that sets it. Real stories have a few thousand.
const MOST_PAIRS: usize = 100_000;

/// Why a story cannot be explored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// The system gives no threads to explore on.
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// This condition is both tested and set too often.
    #[error(
        "the tests of \"{0}\", times the lines that set it, are past the limit of {MOST_PAIRS}"
    )]
    Entangled(Arc<str>),
}

/// The first condition that is past [`MOST_PAIRS`].
fn entangled(story: &Story) -> Option<&Arc<str>> {
    let goals = story.beats().flat_map(Beat::gates);
    let mut names = goals
        .flat_map(|it| it.1.tests())
        .flat_map(|it| &it.0.names)
        .map(|it| &it.0);
    let mut pairs = FxHashMap::<_, usize>::default();
    names.find(|&name| {
        let count = pairs.entry(name).or_default();
        *count += story.assignments(name).len();
        *count > MOST_PAIRS && !condition::follows_play(name)
    })
}

/// Plays the story of the plugins or, if there are none, of the game, from where a pilot stands.
pub fn explore(
    pilot: &Pilot,
    settings: Settings,
    progress: &Progress,
) -> Result<Exploration, ExploreError> {
    /// A run recurses once for each mission on the way to its aim.
    const STACK_SIZE: usize = 64 << 20;
    if let Some(name) = entangled(pilot.snapshot().index.story()) {
        return Err(ExploreError::Entangled(Arc::clone(name)));
    }
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(settings.threads)
        .stack_size(STACK_SIZE)
        .build()?;
    Ok(pool.install(|| {
        let catalog = Catalog::new(pilot);
        let mut search = Search::new(&catalog, pilot.clone(), settings, progress);
        search.run();
        search.report()
    }))
}
