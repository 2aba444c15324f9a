//! Times a saved edit on its way to a ship in flight, and a moment of the timeline, with the base game
//! loaded. It needs `$SKYWRIGHT_REFERENCE`.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

#[path = "../../../tests/benches/timing.rs"]
mod timing;

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use skywright_campaign::Origin;
use skywright_playtest::{
    Director, Game, Input, Intervention, Key, Preferences, Saves, Shortcut, Steering,
};
use skywright_workspace::{LiveWorkspace, Snapshot, Sources};

use self::timing::{folder, game_parse, percentile, resident_megabytes, seconds};

/// The most that an edit may take, as a share of the game's parse.
const RELOAD_TARGET: f64 = 0.25;
const SNAPSHOT_TARGET_SECONDS: f64 = 0.002;

fn save_ship(plugin: &Path, shields: u32) {
    let text = format!("ship Falcon Tested\n\tadd attributes\n\t\tshields {shields}\n");
    std::fs::write(plugin.join("data/ship.txt"), text).unwrap();
}

/// A pilot late in the story, with all its conditions and events, among the traffic of Sol.
fn take_off(snapshot: &Arc<Snapshot>) -> Director {
    let mut preferences = Preferences::default();
    preferences.skips_help = true;
    let mut game = Game::new(snapshot, 0, preferences, Saves::default());
    game.begin(&Origin::UsualStart).unwrap();
    let shortcut = Shortcut {
        ship: Some("Tested".into()),
        event: Some("pug invasion".into()),
        system: Some("Sol".into()),
        ..Shortcut::default()
    };
    game.take_shortcut(&shortcut).unwrap();
    let mut director = Director::new(game);
    (director.intervene(&Intervention::Invulnerability(true))).unwrap();
    director
}

fn fly(director: &mut Director, frames: u32) {
    for _ in 0..frames {
        if !director.game().screens().is_empty() {
            director.send(Input::Press(Key::Return.into()));
        }
        director.step(Steering::default());
    }
}

fn shields(director: &Director) -> f64 {
    let flagship = director.game().space().unwrap().flagship();
    flagship.capacity().shields
}

fn main() -> ExitCode {
    let (parse, plugin) = (game_parse(), tempfile::TempDir::new().unwrap());
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    save_ship(plugin.path(), 0);
    let sources = Sources {
        game: skywright_workspace::Game::Folder(folder("SKYWRIGHT_REFERENCE").join("resources")),
        plugins: vec![plugin.path().into()],
        ..Sources::default()
    };
    let (sender, snapshots) = mpsc::channel();
    let _workspace = LiveWorkspace::spawn(sources, move |it| drop(sender.send(it)));
    let mut director = take_off(&snapshots.recv().unwrap());
    fly(&mut director, 3600);

    let stock = shields(&director);
    let reloads = (1..=40).map(|bonus| {
        std::thread::sleep(Duration::from_millis(300));
        fly(&mut director, 30);
        seconds(|| {
            save_ship(plugin.path(), bonus);
            while shields(&director) != stock + f64::from(bonus) {
                director.reload(&snapshots.recv().unwrap());
                director.step(Steering::default());
            }
        })
    });
    let reload = percentile(reloads.collect(), 95);
    println!(
        "a saved file to the changed ship: {:.0} ms, {:.2} of the parse",
        reload * 1e3,
        reload / parse
    );

    let before = resident_megabytes(std::process::id());
    let copies = (0..1200).map(|_| {
        fly(&mut director, 30);
        seconds(|| drop(std::hint::black_box(director.game().clone())))
    });
    let copy = percentile(copies.collect(), 95);
    let (timeline, ships) = (
        director.timeline(),
        director.game().space().unwrap().contacts(),
    );
    println!(
        "a snapshot with {} ships: {:.3} ms",
        ships.count(),
        copy * 1e3
    );
    println!(
        "ten minutes of flight: {} moments, estimated at {} MB, and {:.0} MB more resident",
        timeline.moments().len(),
        timeline.weight() / 1_000_000,
        resident_megabytes(std::process::id()) - before
    );
    ExitCode::from(u8::from(
        reload > RELOAD_TARGET * parse || copy > SNAPSHOT_TARGET_SECONDS,
    ))
}
