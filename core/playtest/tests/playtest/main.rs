//! The game, played by its keys in the corner of the map that `tests/scripts` adds to the starter universe.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod autopilot;
mod chance;
mod counters;
mod directing;
mod duels;
mod recording;
mod reloading;
mod retakes;
mod rig;
mod saves;
mod shortcuts;
mod traffic;

use std::path::Path;
use std::sync::Arc;

use skywright_campaign::Origin;
use skywright_playtest::{Game, Key, Preferences, Saves, Screen, Steering};
use skywright_syntax::Tree;
use skywright_workspace::{Snapshot, Sources, Workspace};

const HEAD: &str =
    "pilot Ada Wren\ndate 10 3 3120\nsystem Keel\nplanet Slip\nclearance\nvisited Keel\n";
const WREN: &str = "ship Wren First\n name First\n crew 1\n system Keel\n planet Slip\n";

fn load(more: &str) -> Arc<Snapshot> {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/more.txt"), more).unwrap();
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/scripts");
    let sources = Sources {
        plugins: vec![scripts, folder.path().into()],
        ..Sources::default()
    };
    Workspace::open(&sources).snapshot()
}

fn origin(save: &str) -> Origin {
    Origin::Save(Arc::new(Tree::parse(save.to_owned())))
}

fn resumed(snapshot: &Arc<Snapshot>, save: &str) -> Game {
    let mut game = Game::new(snapshot, 0, Preferences::default(), Saves::default());
    game.begin(&origin(save)).unwrap();
    game
}

/// A pilot on Slip with a Wren and so many credits, in a universe with more definitions.
fn docked(credits: i64, more: &str) -> Game {
    resumed(
        &load(more),
        &format!("{HEAD}{WREN}account\n credits {credits}\n"),
    )
}

/// Presses a key for each letter, with `\n` for Return and `v` for Down.
fn press(game: &mut Game, keys: &str) {
    for letter in keys.chars() {
        game.press(match letter {
            '\n' => Key::Return,
            'v' => Key::Down,
            _ => Key::Char(letter),
        });
        game.step(Steering::default());
    }
}

fn value(game: &Game, condition: &str) -> i64 {
    game.pilot().value(condition).unwrap_or(0)
}

fn notice(game: &Game) -> &str {
    match game.screens().last() {
        Some(Screen::Dialog(dialog)) => &dialog.text,
        other => panic!("no dialog is open, but {:?}", other.map(Screen::name)),
    }
}
