//! The starter universe, its scripts and those in `tests/scripts`, and saved games, in the real game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use rayon::prelude::*;
use skywright_campaign::{Course, Origin, Pilot};
use skywright_playtest::script::{self, Status, Test};
use skywright_playtest::{Game, Key, Preferences, Saves, Screen, Steering};
use skywright_syntax::Tree;
use skywright_workspace::{Snapshot, Sources, Workspace};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{folder, load, resources};

/// What both games must make of a saved one.
const READINGS: [&str; 16] = [
    "days since epoch",
    "credits",
    "net worth",
    "credit score",
    "unpaid mortgages",
    "unpaid fines",
    "total ships (all)",
    "player strength",
    "flagship crew",
    "flagship fuel",
    "outfit (all): Flint Gun",
    "reputation: Caulkers",
    "hyperjumps to system: Reef",
    "visited system: Mast",
    "landing access: Rock",
    "cargo space free",
];

pub(crate) fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn copy(from: &Path, to: &Path) {
    let entries = WalkDir::new(from).into_iter().map(Result::unwrap);
    for entry in entries.filter(|it| it.file_type().is_file()) {
        let below = entry.path().strip_prefix(from).unwrap();
        let target = PathBuf::from_iter(to.components().chain(below.components()));
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(entry.path(), target).unwrap();
    }
}

/// The real game with the starter universe for its data, on which it starts in a moment.
pub(crate) struct RealGame {
    resources: TempDir,
}

impl RealGame {
    pub(crate) fn new() -> Self {
        let own = TempDir::new().unwrap();
        copy(&in_project("data/starter"), own.path());
        for part in [
            "credits.txt",
            "keys.txt",
            "shaders",
            "images/font",
            "data/gamerules.txt",
            "data/_ui/interfaces.txt",
        ] {
            copy(&resources().join(part), &own.path().join(part));
        }
        Self { resources: own }
    }

    fn command(&self, config: &Path) -> Command {
        let mut game = Command::new("timeout");
        game.arg("120")
            .arg(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
        game.arg("-r")
            .arg(self.resources.path())
            .arg("-c")
            .arg(config);
        game
    }

    /// Gives the folder that it has saved in.
    pub(crate) fn passes(&self, test: &str, more: &str) -> TempDir {
        let config = TempDir::new().unwrap();
        let plugin = config.path().join("plugins/scripts");
        copy(&in_project("tests/scripts"), &plugin);
        fs::write(plugin.join("data/more.txt"), more).unwrap();
        let mut game = self.command(config.path());
        let output = game.args(["--test", test]).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        let report = &said[said.find("Test failed").unwrap_or(said.len())..];
        assert!(
            output.status.success(),
            "{test}: {}\n{report}\n{more}",
            output.status
        );
        config
    }

    /// Has it load a game that was saved here, and read from it what is read here.
    fn agrees_on(&self, snapshot: &Arc<Snapshot>, save: &str) {
        let mut game = Game::new(snapshot, 0, Preferences::default(), Saves::default());
        game.begin(&Origin::Save(Arc::new(Tree::parse(save.to_owned()))))
            .unwrap();
        // One that was saved as it was made to launch does so at once.
        (0..30).for_each(|_| game.step(Steering::default()));
        let value = |it| game.pilot().value(it).unwrap_or(0);
        let tests =
            String::from_iter(READINGS.map(|it| format!("\t\t\t\"{it}\" == {}\n", value(it))));
        let contents = String::from_iter(save.lines().map(|it| format!("\t\t{it}\n")));
        let script =
            format!("test agrees\n\tsequence\n\t\tinject ours\n\t\tcall load\n\t\tassert\n{tests}");
        self.passes(
            "agrees",
            &format!("{script}test-data ours\n\tcategory savegame\n\tcontents\n{contents}"),
        );
    }
}

fn scripts() -> (Arc<Snapshot>, Vec<Test>) {
    let sources = Sources {
        plugins: vec![in_project("tests/scripts")],
        ..Sources::default()
    };
    let snapshot = Workspace::open(&sources).snapshot();
    let mut tests = script::tests(&snapshot);
    tests.retain(|it| it.status == Status::Active);
    assert!(tests.len() > 50);
    // The game runs no test whose name has a comma, and reports success.
    assert!(tests.iter().all(|it| !it.name.contains(',')));
    (snapshot, tests)
}

#[test]
fn the_starter_universe_draws_no_complaint() {
    let (real, config) = (RealGame::new(), TempDir::new().unwrap());
    let output = real.command(config.path()).arg("-p").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
}

#[test]
fn every_script_passes_in_the_game_and_each_game_loads_what_the_other_saves() {
    let (real, (snapshot, tests)) = (RealGame::new(), scripts());
    let exchanged = tests.par_iter().map(|test| {
        let config = real.passes(&test.name, "");
        let theirs = fs::read_dir(config.path().join("saves"))
            .unwrap()
            .map(|it| it.unwrap().path());
        let theirs = theirs
            .filter(|it| !it.to_string_lossy().contains("~~"))
            .take(1);
        let theirs = theirs.map(|it| Origin::read_save(&it).unwrap().pilot(&snapshot).unwrap());
        let ours = script::run(&snapshot, test, 0, Preferences::default()).game;
        let pilots = theirs
            .chain([ours.pilot().clone()])
            .filter(|it| it.flagship().is_some());
        pilots
            .filter_map(|it| it.save())
            .inspect(|it| real.agrees_on(&snapshot, it))
            .count()
    });
    let exchanged: usize = exchanged.sum();
    assert!(exchanged > tests.len());
    println!("{} scripts, {exchanged} saved games", tests.len());
}

/// Takes the first answer to everything, until only the planet or the flight is left.
fn play_on(game: &mut Game) {
    for _ in 0..500 {
        game.step(Steering::default());
        match game.screens().last() {
            Some(Screen::Talk(_)) if game.is_typing() => {
                [Key::Char('a'), Key::Tab, Key::Char('b'), Key::Return]
                    .into_iter()
                    .for_each(|it| game.press(it))
            }
            Some(Screen::Talk(_) | Screen::Dialog(_)) => game.press(Key::Return),
            _ => return,
        }
    }
    panic!("the talk does not end");
}

fn press(game: &mut Game, keys: &[Key]) {
    for &key in keys {
        game.press(key);
        play_on(game);
    }
}

/// Flies to the next port, and takes all that is offered there.
fn move_on(game: &mut Game, turn: usize) -> Option<()> {
    let (pilot, universe) = (game.pilot(), game.pilot().universe());
    let links = pilot
        .system()?
        .links
        .iter()
        .filter_map(|&it| Some((it, universe.get(it)?)));
    let ports = links.flat_map(|(id, system)| {
        system
            .objects
            .iter()
            .filter_map(move |it| Some((id, it.planet?)))
    });
    let ports = Vec::from_iter(ports.filter(|it| {
        pilot.may_land(universe.name(it.1))
            && universe.get(it.1).is_some_and(|it| it.is_inhabited())
    }));
    let (system, planet) = ports.get(turn % ports.len().max(1))?;
    let course = Course {
        systems: vec![universe.name(*system).into()],
        planet: Some(universe.name(*planet).into()),
    };
    press(game, &[Key::Char('d')]);
    game.set_course(course);
    for frame in 0..20_000 {
        if frame % 2000 == 0 && game.space().is_some() {
            game.order(skywright_playtest::Command::Jump);
        }
        play_on(game);
        if game.space().is_none() {
            press(
                game,
                &[
                    Key::Char('p'),
                    Key::Char('j'),
                    Key::Down,
                    Key::Char('a'),
                    Key::Char('d'),
                ],
            );
            return Some(());
        }
    }
    panic!("no landing: {}", game.pilot().summary());
}

#[test]
fn a_pilot_of_every_start_travels_and_leaves_a_save_that_the_game_parses() {
    let snapshot = load(None);
    let openings = Pilot::blank(&snapshot, 0).openings();
    assert!(openings.len() > 3);
    let missions = openings.par_iter().map(|opening| {
        let mut game = Game::new(&snapshot, 1, Preferences::default(), Saves::default());
        game.begin(&Origin::Start(Arc::clone(&opening.start)))
            .unwrap();
        play_on(&mut game);
        while game.pilot().fleet().is_empty() {
            assert!(
                matches!(game.screens().last(), Some(Screen::Shop(_))),
                "{}",
                opening.start
            );
            press(&mut game, &[Key::Right, Key::Char('b')]);
        }
        if let Some(Screen::Shop(_)) = game.screens().last() {
            press(&mut game, &[Key::Char('l')]);
        }
        let landings = (0..6).map_while(|turn| move_on(&mut game, turn)).count();
        assert!(landings > 0, "{}", opening.start);

        let config = TempDir::new().unwrap();
        let path = config.path().join("saves/pilot.txt");
        fs::create_dir(config.path().join("saves")).unwrap();
        fs::write(&path, game.pilot().save().unwrap()).unwrap();
        fs::write(config.path().join("recent.txt"), path.to_str().unwrap()).unwrap();
        let mut real = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
        let output = real
            .arg("-c")
            .arg(config.path())
            .arg("-p")
            .output()
            .unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && complaints.is_empty(),
            "{}: {complaints}",
            opening.start
        );
        game.pilot().missions().len() + game.pilot().jobs().len()
    });
    assert!(missions.sum::<usize>() > 20);
}
