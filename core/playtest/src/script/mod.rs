//! Running the game's `test` scripts, through the keys that a player has.

mod runner;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use skywright_schema::tables::TestKey;
use skywright_schema::{Kind, read};
use skywright_syntax::Node;
use skywright_workspace::Snapshot;

use self::runner::Runner;
use crate::{Game, Preferences, Saves};

/// A script has a turn once in so many frames.
pub(crate) const TURN: u64 = 30;

/// A script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// Its name.
    pub name: Arc<str>,
    /// What is expected of it.
    pub status: Status,
    /// Whether a plugin defines it, rather than the game.
    pub is_from_plugin: bool,
}

/// What is expected of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It passes.
    Active,
    /// It is a part of others, and is not run by itself.
    Partial,
    /// It cannot be run.
    Broken,
    /// It fails, for a fault that is known or a feature that is missing.
    KnownFailure,
}

/// How a script went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What its `debug` steps printed.
    pub printed: Vec<String>,
    /// Why it did not do what was expected of it.
    pub failure: Option<Failure>,
    /// The frames that it took.
    pub frames: u64,
    /// The game as it left it.
    pub game: Game,
}

/// Why a script has failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub reason: String,
    /// The step, and then each `call` that led to it.
    pub trace: Vec<Place>,
    /// The conditions that the step reads, or that the loop it is in does.
    pub values: Vec<(String, i64)>,
}

/// A line of a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// The script.
    pub test: Arc<str>,
    /// Its file.
    pub path: Arc<Path>,
    /// The line, counted from 1.
    pub line: usize,
    /// What is written there.
    pub text: String,
}

/// Every script, in load order.
pub fn tests(snapshot: &Snapshot) -> Vec<Test> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    for (status, file) in snapshot.source_files() {
        for definition in file.definitions().iter().filter(|it| it.kind == Kind::Test) {
            if seen.insert(&definition.name) {
                let (name, is_from_plugin) = (Arc::clone(&definition.name), status.is_plugin);
                all.push(Test {
                    name,
                    status: status_of(file.tree().node(definition.node)),
                    is_from_plugin,
                });
            }
        }
    }
    all
}

/// Runs a script in a game of its own.
pub fn run(snapshot: &Arc<Snapshot>, test: &Test, seed: u64, preferences: Preferences) -> Report {
    let mut runner = Runner::new(
        snapshot,
        Game::new(snapshot, seed, preferences, Saves::default()),
    );
    let failure = match (runner.run(&test.name), test.status) {
        (Ok(()), Status::KnownFailure) => Some(Failure {
            reason: "it is marked as failing, and has passed".to_owned(),
            trace: Vec::new(),
            values: Vec::new(),
        }),
        (Err(_), Status::KnownFailure) => None,
        (outcome, _) => outcome.err(),
    };
    Report {
        printed: runner.printed,
        failure,
        frames: runner.frames,
        game: runner.game,
    }
}

fn status_of(test: Node<'_>) -> Status {
    let written = read::<TestKey>(test)
        .filter(|it| it.0 == TestKey::Status)
        .last();
    match written.and_then(|it| it.1.text(0)) {
        None | Some("active") => Status::Active,
        Some("partial") => Status::Partial,
        Some("known failure" | "missing feature") => Status::KnownFailure,
        Some(_) => Status::Broken,
    }
}
