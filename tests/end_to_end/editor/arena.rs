//! The arena pane.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::User;
use crate::plugin::{LIME, Plugin, count_pixels};

const RIVALS: &str = "ship Wren \"Wren (Green)\"\n\tsprite ship/kite\n\tadd attributes\n\t\tshields -1000\n\
    ship Wren \"Wren (Worn)\"\n\tadd attributes\n\t\tshields -1200\n\t\thull -300\n\
    fleet Flock\n\tvariant\n\t\t\"Wren (Worn)\" 3\n";

fn in_the_arena(plugin: &Plugin) -> User {
    plugin.write("data/rivals.txt", RIVALS);
    let mut user = User::opens(plugin);
    user.goes_to("Wren (Green)");
    user.clicks("Arena");
    user.waits_for("Left side: Wren (Green)");
    user.clicks("Right side: ");
    user.enters("Wren (Worn)");
    let runs = user
        .harness
        .get_by_role_and_label(Role::SpinButton, "Fights");
    user.clicks_at(runs.rect().center());
    user.presses(Modifiers::COMMAND, Key::A);
    user.enters("12");
    user.clicks("Fight");
    user.waits_for("Left wins 100%, right wins 0%");
    user
}

#[test]
fn an_edit_is_fought_out_and_compared_with_what_was_before() {
    let plugin = Plugin::new();
    let mut user = in_the_arena(&plugin);
    assert!(user.sees("100% (76% to 100%)") && user.sees("Plot of heat"));
    assert!(!user.sees("Changes are from"));

    user.selects_text("rivals.txt", "shields -1200");
    user.types("shields 3000");
    user.waits_for("Left wins 0%, right wins 100%");
    assert!(user.sees("-100 points") && user.sees("Left side: Wren (Green)"));

    // An edit that changes no fight leaves the comparison as it is.
    plugin.write("data/other.txt", "ship Wren \"Wren (Spare)\"\n");
    user.waits_for("Wren (Spare)");
    user.waits_for("It fights again after each edit");
    assert!(user.sees("-100 points"));

    user.selects_text("rivals.txt", "Wren (Green)");
    user.types("Wren (Greens)");
    user.waits_for("No fights: there is no ship \"Wren (Green)\"");
}

#[test]
fn a_typical_fight_can_be_watched_to_its_end() {
    let plugin = Plugin::new();
    let mut user = in_the_arena(&plugin);
    user.clicks("Watch a typical win");
    user.clicks("4×");
    user.waits_for("Wren (Green) wins after");
    user.waits_until("the ship", |it| {
        count_pixels(&it.looks_at("Fight view"), LIME) > 50
    });
    user.clicks("Back to the results");
    user.clicks("Add to the right side");
    user.enters("Flock");
    user.waits_for("Wren (Worn) + Flock");
    assert!(user.sees("of 4"));
}
