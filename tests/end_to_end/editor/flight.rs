use egui::{Key, Modifiers};

use super::User;
use crate::plugin::Plugin;

#[test]
fn editing_the_thrust_changes_the_flight_under_way() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Play-test");
    user.clicks("Flight view");
    user.harness.key_down(Key::ArrowUp);
    user.waits_until("top speed", |user| {
        user.finds("Speed: ").value().as_deref() == Some("Speed: 120")
    });
    user.harness.key_up(Key::ArrowUp);

    user.selects_text("ships.txt", "thrust 10");
    user.types("thrust 25");
    user.waits_for("Top speed: 300");
    assert!(
        user.sees("Speed: 120") && user.sees("Paused"),
        "the same flight goes on"
    );
    user.presses(Modifiers::NONE, Key::F5);
    user.harness.key_down(Key::ArrowUp);
    user.waits_for("Speed: 300");
}

#[test]
fn a_jump_follows_the_link_and_takes_the_selection_along() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.presses(Modifiers::NONE, Key::F5);
    user.presses(Modifiers::NONE, Key::J);
    user.waits_for("Jumping to Outpost");
    user.waits_for("Position: 1000  0");
}

#[test]
fn a_ship_without_a_drive_says_why_it_stays() {
    let plugin = Plugin::new();
    plugin.write(
        "data/ships.txt",
        plugin
            .read("data/ships.txt")
            .replace("hyperdrive 1", "bunks 1"),
    );
    let mut user = User::opens(&plugin);
    user.clicks("Play-test");
    user.clicks("Jump");
    assert!(user.sees("Cannot jump: this ship has no hyperdrive"));
}
