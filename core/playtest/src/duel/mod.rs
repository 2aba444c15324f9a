//! Seeded fights between two teams in empty space, and what they add up to.
//!
//! A [`Duel`] is a [`Plan`] that has been looked up in one version of the files. Each of its fights
//! depends only on the seed and its own number, so any can be fought again to be watched.

mod entry;
mod fight;
mod report;
mod team;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use skywright_flight::Catalog;
use skywright_universe::Universe;
use skywright_workspace::Snapshot;

pub use self::entry::Entry;
pub use self::fight::{Corner, Fight, Gauge, Verdict};
pub use self::report::{Band, Rate, Report, Spread, Standing};
pub use self::team::Team;

/// The most fights in a duel.
pub const MOST_RUNS: u32 = 10_000;
/// The most ships in a team.
pub const MOST_SHIPS: u32 = 250;
/// The longest time limit, in seconds.
pub const LONGEST_FIGHT: u32 = 1800;
/// The most ships in all the fights together.
const MOST_SORTIES: u64 = 100_000;

/// Who is to fight, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// What each team is made of, the left one first.
    pub teams: [Vec<Entry>; 2],
    /// How many fights there are.
    pub runs: u32,
    /// Decides all chance.
    pub seed: u64,
    /// The seconds after which a fight is a draw.
    pub time_limit: u32,
}

impl Plan {
    /// Enough for a win rate to be known within 7 points.
    pub const USUAL_RUNS: u32 = 200;
    /// In seconds.
    pub const USUAL_TIME_LIMIT: u32 = 300;
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            teams: Default::default(),
            runs: Self::USUAL_RUNS,
            seed: 0,
            time_limit: Self::USUAL_TIME_LIMIT,
        }
    }
}

/// Why there can be no duel.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum DuelError {
    #[error("{0}")]
    Unknown(String),
    #[error("each side needs at least one ship")]
    NoShips,
    #[error("fleet \"{0}\" has no ships")]
    EmptyFleet(String),
    #[error("ship \"{0}\" has no hull, so it is lost before it begins")]
    NoHull(String),
    #[error("ship \"{0}\" can neither fly nor fight: it {1}, and has no weapon")]
    Helpless(String, &'static str),
    #[error("neither side has a weapon to attack with")]
    Unarmed,
    #[error("{0} has more than the limit of {MOST_SHIPS} ships")]
    TooManyShips(String),
    #[error("the runs must number from 1 to {MOST_RUNS}")]
    Runs,
    #[error("the time limit must be from 1 to {LONGEST_FIGHT} seconds")]
    TimeLimit,
    #[error("fights of {ships} ships are limited to {runs} runs")]
    TooMuchWork { ships: u64, runs: u64 },
}

/// How far a duel has got, and the means to call it off from another thread.
#[derive(Debug, Default)]
pub struct Progress {
    fought: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The fights that are over.
    pub fn fought(&self) -> u32 {
        self.fought.load(Relaxed)
    }

    /// Ends the duel within a frame of each fight that is under way.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

/// Two teams that are ready to fight.
#[derive(Clone, Debug)]
pub struct Duel {
    /// What was asked for.
    pub plan: Plan,
    /// The left one first.
    pub teams: [Team; 2],
    /// What is odd about the ships, or was assumed of them.
    pub notes: Vec<String>,
    catalog: Catalog,
}

impl Duel {
    /// Looks up the ships, and refuses a plan that makes no sense or is past a limit.
    pub fn new(snapshot: &Arc<Snapshot>, plan: Plan) -> Result<Self, DuelError> {
        if !(1..=MOST_RUNS).contains(&plan.runs) {
            return Err(DuelError::Runs);
        }
        if !(1..=LONGEST_FIGHT).contains(&plan.time_limit) {
            return Err(DuelError::TimeLimit);
        }
        let mut yard = team::Yard::new(snapshot);
        let teams = [yard.team(&plan.teams[0])?, yard.team(&plan.teams[1])?];
        if !teams.iter().any(Team::is_armed) {
            return Err(DuelError::Unarmed);
        }
        let ships: u64 = teams.iter().map(|it| u64::from(it.ships[1])).sum();
        let runs = MOST_SORTIES / ships;
        if u64::from(plan.runs) > runs {
            return Err(DuelError::TooMuchWork { ships, runs });
        }
        Ok(Self {
            plan,
            teams,
            notes: yard.notes,
            catalog: yard.catalog,
        })
    }

    /// The objects that its ships were made from.
    pub fn universe(&self) -> &Universe {
        &self.catalog.universe
    }

    /// One of the fights, as it begins. They are numbered from 0.
    pub fn fight(&self, number: u32) -> Fight {
        Fight::new(self, number)
    }

    /// Fights them all, on every thread of the current rayon pool. Gives none if it is cancelled.
    pub fn run(&self, progress: &Progress) -> Option<Report> {
        let fights = (0..self.plan.runs).into_par_iter().with_max_len(1);
        let records = fights.map(|number| {
            let mut fight = self.fight(number);
            while !fight.is_over() {
                if progress.is_cancelled.load(Relaxed) {
                    return None;
                }
                fight.step();
            }
            progress.fought.fetch_add(1, Relaxed);
            Some(fight.into_record())
        });
        Some(Report::of(
            &records.collect::<Option<Vec<_>>>()?,
            &self.plan,
        ))
    }
}
