//! Running the real game from the editor, with a script in its place.

use std::fs;

use egui::{Key, Modifiers};
use skywright_workspace::{Game, Sources};

use super::User;
use crate::plugin::{Plugin, SHIPS};
use crate::real_game::{install_game, write_program};

fn user_of(plugin: &Plugin, script: &str) -> User {
    let sources = Sources {
        game: Game::Folder(install_game(plugin, script)),
        plugins: vec![plugin.path("")],
        ..Sources::default()
    };
    User::starts_with(sources, |it| {
        it.with_real_game_in(plugin.path("../scratch"))
    })
}

#[test]
fn the_game_gets_what_was_just_typed_and_its_failure_is_shown() {
    let plugin = Plugin::new();
    let script = r#"for i in $(seq 600); do [ -d "$4/saves" ] && sleep 0.1; done
        grep thrust "$4"/plugins/*/data/ships.txt; exit 1"#;
    let mut user = user_of(&plugin, script);
    user.selects_text("ships.txt", "thrust 10");
    user.types("thrust 25");
    user.presses(Modifiers::COMMAND, Key::F5);
    user.waits_for("Unsaved edits are included, and stay unsaved: data/ships.txt");
    fs::remove_dir(plugin.path("../scratch/1/saves")).unwrap();
    user.waits_for("The real game has failed");
    assert!(user.sees("thrust 25"));
    assert_eq!(plugin.read("data/ships.txt"), SHIPS);
}

#[test]
fn a_program_that_is_not_found_is_asked_for() {
    let plugin = Plugin::new();
    let mut user = user_of(&plugin, "");
    fs::remove_file(plugin.path("../game/endless-sky")).unwrap();
    write_program(&plugin, "../elsewhere", "echo 'Found me.'; exit 1");
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    user.enters("real game");
    user.waits_for("No program was found");
    user.harness.run_steps(4);
    user.clicks("The game's program");
    user.enters(plugin.path("../elsewhere").to_str().unwrap());
    user.waits_for("Found me.");
}
