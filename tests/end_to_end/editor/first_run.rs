//! The welcome screen's game, the wizard's templates, and the tour.

use egui::{Key, Modifiers};
use skywright_workspace::Sources;

use super::User;
use crate::plugin::Plugin;

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_is_picked_is_named_and_opened_and_commands_find_it_afterwards() {
    let home = Plugin::new();
    home.write("../install/game/data/map.txt", crate::plugin::MAP);
    home.write("../install/game/keys.txt", "");
    home.write("../install/game/credits.txt", "Hello\nversion 0.11.2\n");
    let record = home.path("../data/skywright/game.txt");
    let mut user = User::starts_with(Sources::default(), |it| it.with_game_record_in(record));
    user.fills("Game folder", home.path("images").to_str().unwrap());
    assert!(user.sees("The game is not in"));
    user.fills("Game folder", home.path("../install").to_str().unwrap());
    assert!(user.sees("Found Endless Sky 0.11.2."));
    user.clicks("Just look around");
    user.waits_for("Position: 900  0");

    let mut check = home.command("check");
    let outcome = crate::plugin::Outcome::of(check.env_remove("SKYWRIGHT_GAME"));
    outcome.assert_says(0, "install/game, as picked in the editor");
}

#[test]
fn the_wizard_makes_a_plugin_from_a_template_and_brings_up_its_view() {
    let home = Plugin::new();
    let mut user = User::starts(Sources::default());
    user.clicks("New plugin…");
    user.types("Far Light");
    user.clicks("The ship template");
    user.fills("Where to put it", home.path("..").to_str().unwrap());
    user.fills("Game folder", "starter");
    user.clicks("Make it");
    user.waits_for("far-light on the starter universe");
    user.waits_for("Ship preview");
    assert!(user.sees("Dunlin") && user.sees("0 errors"));
}

#[test]
fn the_tour_lights_up_each_pane_in_turn_and_leads_back_to_the_welcome_screen() {
    let mut user = User::starts(Sources::default());
    user.clicks("Take the tour");
    assert!(user.sees("1 of 6") && !user.sees("Game folder"));
    let brightness = |user: &mut User| -> u64 {
        user.looks_at("File text")
            .pixels()
            .map(|it| u64::from(it[2]))
            .sum()
    };
    let dimmed = brightness(&mut user);
    for _ in 0..2 {
        user.presses(Modifiers::NONE, Key::Enter);
    }
    user.harness.run_steps(3);
    assert!(user.sees("3 of 6") && brightness(&mut user) > dimmed * 3 / 2);
    assert!(
        !user
            .finds("File text")
            .rect()
            .intersects(user.finds("Next").rect())
    );
    for button in ["Back", "Next", "Next", "Next"] {
        user.clicks(button);
    }
    assert!(user.sees("5 of 6") && !user.sees("Galaxy map"));
    user.clicks("Next");
    user.clicks("Finish");
    assert!(user.sees("Game folder") && user.sees("Galaxy map"));
}

#[test]
fn the_tour_is_in_the_menu_and_the_palette_and_can_be_skipped() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Help");
    user.clicks("Take the tour");
    user.clicks("Skip the tour");
    assert!(!user.sees("1 of 6") && !user.sees("Game folder"));
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    user.enters("tour");
    assert!(user.sees("1 of 6"));
    user.presses(Modifiers::NONE, Key::Escape);
    assert!(!user.sees("1 of 6"));
}
