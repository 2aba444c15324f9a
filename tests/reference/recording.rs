//! A story that is played here and recorded, as a test of the real game.

use std::fs;

use skywright_campaign::Origin;
use skywright_playtest::{Director, Game, Input, Key, Preferences, Saves, Shortcut, Steering};
use skywright_workspace::{Sources, Workspace};
use tempfile::TempDir;

use crate::scripts::{RealGame, in_project};

const STORY: &str = include_str!("../recorded_story.txt");

/// Presses a key for each letter, with `\n` for Return and `v` for Down.
fn press(director: &mut Director, keys: &str) {
    for letter in keys.chars() {
        director.send(Input::Press(match letter {
            '\n' => Key::Return.into(),
            'v' => Key::Down.into(),
            _ => letter.into(),
        }));
        (0..3).for_each(|_| director.step(Steering::default()));
    }
}

#[track_caller]
fn wait_until(director: &mut Director, holds: impl Fn(&Game) -> bool) {
    assert!((0..20_000).any(|_| {
        director.step(Steering::default());
        holds(director.game())
    }));
}

#[test]
fn a_recorded_story_passes_in_the_game() {
    let plugin = TempDir::new().unwrap();
    fs::create_dir(plugin.path().join("data")).unwrap();
    fs::write(plugin.path().join("data/more.txt"), STORY).unwrap();
    let sources = Sources {
        plugins: vec![in_project("tests/scripts"), plugin.path().into()],
        ..Sources::default()
    };
    let mut preferences = Preferences::default();
    preferences.skips_help = true;
    let mut game = Game::new(
        &Workspace::open(&sources).snapshot(),
        0,
        preferences,
        Saves::default(),
    );
    game.begin(&Origin::UsualStart).unwrap();
    let shortcut = Shortcut {
        mission: Some("Letter".into()),
        ..Shortcut::default()
    };
    let director = &mut Director::new(game.clone());
    director.take_shortcut(game, &shortcut).unwrap();

    let is_flying = |game: &Game| game.space().is_some_and(|it| it.flagship().is_flying());
    press(director, "v\n\njvadd");
    wait_until(director, is_flying);
    press(director, "m");
    director.send(Input::Plot("Mast".into(), false));
    press(director, "dj");
    wait_until(director, |it| !it.screens().is_empty());
    press(director, "\n");
    wait_until(director, is_flying);
    press(director, "l");
    while *director.game().space().unwrap().berth().unwrap().planet != *"Yard" {
        press(director, "l");
    }
    wait_until(director, |it| {
        it.space().is_none() && it.screens().len() > 1
    });
    press(director, "\n\n");

    let recording = director.script().write("played").unwrap();
    for assertion in [
        "\"Letter: done\" == 1",
        "\"Parcel: done\" == 1",
        "\"courtesy\" == 2",
    ] {
        assert!(recording.text.contains(assertion), "{}", recording.text);
    }
    assert_eq!(recording.caveats, [""; 0]);
    RealGame::new().passes("played", &format!("{STORY}{}", recording.text));
}
