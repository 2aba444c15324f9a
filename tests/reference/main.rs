//! Tests against the real game and real plugins. Run them with `--test reference`, and with
//!
//! - `SKYWRIGHT_REFERENCE`: a folder with the program `endless-sky` and its `resources/`;
//! - `SKYWRIGHT_CORPUS`: a folder of plugins.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

#[path = "../census.rs"]
mod census;
#[path = "../fuzzing/mod.rs"]
#[allow(
    dead_code,
    unused_imports,
    reason = "saves and bytes are damaged only in the other set"
)]
mod fuzzing;
mod gestures;
#[path = "../hands.rs"]
mod hands;
#[cfg(target_os = "linux")]
mod launch;
mod mutants;
mod opening;
#[path = "../player.rs"]
mod player;
mod publishing;
mod recording;
mod scripts;
mod shortcuts;
mod soak;
mod story;
mod trials;
mod typing;
#[path = "../user.rs"]
mod user;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use skywright_analysis::Code;
use skywright_schema::attribute;
use skywright_syntax::Tree;
use skywright_universe::{Loadout, Ship};
use skywright_workspace::{Game, Snapshot, Sources, Workspace};
use tempfile::TempDir;
use walkdir::WalkDir;

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("these tests need ${variable}"))
        .into()
}

fn resources() -> PathBuf {
    folder("SKYWRIGHT_REFERENCE").join("resources")
}

fn plugins() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder("SKYWRIGHT_CORPUS")).unwrap();
    let plugins: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.is_dir())
        .collect();
    assert!(!plugins.is_empty());
    plugins
}

fn load(plugin: Option<&PathBuf>) -> Arc<Snapshot> {
    let sources = Sources {
        game: Game::Folder(resources()),
        plugins: plugin.into_iter().cloned().collect(),
        trust_asset_lists: true,
        ..Sources::default()
    };
    Workspace::open(&sources).snapshot()
}

fn data_files(source: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = WalkDir::new(source.join("data"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file() && path.to_string_lossy().ends_with(".txt"))
}

#[test]
fn every_file_prints_back_byte_for_byte() {
    let sources = [vec![resources()], plugins()].concat();
    let files: Vec<_> = sources
        .iter()
        .flat_map(|source| data_files(source))
        .collect();
    assert!(files.len() > 199);
    for path in &files {
        let bytes = std::fs::read(path).unwrap();
        assert!(
            Tree::from_bytes(&*bytes).to_bytes() == bytes,
            "{}",
            path.display()
        );
    }
    println!("{} files", files.len());
}

#[test]
fn every_plugin_loads_whole_on_top_of_the_game() {
    for plugin in plugins() {
        let snapshot = load(Some(&plugin));
        let own = snapshot
            .files
            .iter()
            .filter(|file| file.path.starts_with(plugin.join("data")));
        let loaded = own.count();
        assert_eq!(loaded, data_files(&plugin).count(), "{}", plugin.display());
        assert!(
            snapshot
                .diagnostics
                .iter()
                .all(|it| it.code != Code::UnreadableFile)
        );
    }
}

#[test]
fn every_ships_figures_are_the_games() {
    let config = TempDir::new().unwrap();
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    let table = game
        .arg("-c")
        .arg(config.path())
        .args(["-s", "--loaded", "--variants"])
        .output()
        .unwrap()
        .stdout;
    let rows: Vec<BTreeMap<String, String>> = csv::Reader::from_reader(&*table)
        .deserialize()
        .map(Result::unwrap)
        .collect();
    assert!(rows.len() > 500);

    let snapshot = load(None);
    let (mut wrong, mut compared_in_motion) = (Vec::new(), 0);
    for row in &rows {
        let name = &row["model"];
        let (id, _) = snapshot
            .universe
            .find::<Ship>(name)
            .unwrap_or_else(|| panic!("no ship {name}"));
        let loadout = Loadout::of(&snapshot.universe, id).unwrap();
        let performance = loadout.performance();
        let total = |name| loadout.totals.get(name);
        let mut figures = vec![
            ("cost", total(attribute::COST)),
            ("shields", loadout.shields()),
            ("hull", loadout.hull()),
            ("mass", total(attribute::MASS)),
            ("required crew", total(attribute::REQUIRED_CREW)),
            ("bunks", total(attribute::BUNKS)),
            ("cargo space", total(attribute::CARGO_SPACE)),
            ("fuel", total(attribute::FUEL_CAPACITY)),
        ];
        // The game's table leaves out reductions and afterburners, though its ships fly by them.
        let reductions = [attribute::INERTIA_REDUCTION, attribute::DRAG_REDUCTION].map(total);
        if reductions == [0.0; 2] && total(attribute::THRUST) != 0.0 {
            compared_in_motion += 1;
            figures.extend([
                ("speed", performance.top_speed().unwrap_or(0.0) * 60.0),
                ("accel", performance.forward_acceleration() * 3600.0),
                ("turn", performance.turn_rate * 60.0),
            ]);
        }
        for (column, ours) in figures {
            // The game prints six digits.
            let theirs: f64 = row[column].parse().unwrap();
            if (ours - theirs).abs() > theirs.abs() * 1e-5 {
                wrong.push(format!(
                    "{name}: {column} is {ours}, the game says {theirs}"
                ));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
    assert!(compared_in_motion > 500);
    println!(
        "{} ships, {compared_in_motion} of them in motion too",
        rows.len()
    );
}

#[test]
fn every_view_renders_the_game() {
    let output = TempDir::new().unwrap();
    let picture = output.path().join("view.png");
    for (view, name) in [
        ("map", "Sol"),
        ("ship", "Bactrian"),
        ("flight", "Sol"),
        ("conversation", "Avgi Culture: Park Politics"),
        ("missions", "FW Pug 1"),
    ] {
        let mut render = Command::new(env!("CARGO_BIN_EXE_skywright"));
        render
            .args(["render", "--view", view, "--name", name, "--game"])
            .arg(resources())
            .arg("-o")
            .arg(&picture);
        let outcome = render.output().unwrap();
        let notes = String::from_utf8_lossy(&outcome.stderr);
        assert!(
            outcome.status.success() && !notes.contains("sprite") && !notes.contains("image"),
            "{view}: {notes}"
        );
        let image = image::open(&picture).unwrap().into_rgb8();
        let bright = image
            .pixels()
            .filter(|pixel| pixel.0.iter().any(|&channel| channel > 128))
            .count();
        assert!(bright > 5_000, "{view} has {bright} bright pixels");
    }
}
