use egui::{Key, Modifiers, vec2};

use super::User;
use crate::plugin::{LIME, MAGENTA, MAP, Plugin, SHIPS, SPRITE, STORY, count_pixels};

#[test]
fn the_map_finds_a_system_by_its_planet() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Find a system or planet");
    user.types("dripp");
    user.presses(Modifiers::NONE, Key::Enter);
    user.waits_for("Tallow");
    assert!(user.sees("Dripping") && !user.sees("Position: 900"));
}

#[test]
fn the_map_keeps_its_camera_and_selection_through_a_reload() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    let middle = user.finds("Galaxy map").rect().center();
    let shift = vec2(-80.0, 60.0);
    user.drags(middle + vec2(0.0, 50.0), middle + vec2(0.0, 50.0) + shift);
    let outpost = middle + shift + vec2(150.0, 0.0);
    user.clicks_at(outpost);
    assert!(user.sees("Position: 1000  0"));

    plugin.write("data/map.txt", MAP.replace("pos 1000 0", "pos 1000 40"));
    user.waits_for("Position: 1000  40");
    user.clicks_at(middle + shift);
    assert!(user.sees("Position: 900  0"), "Haven is where it was");
}

#[test]
fn the_wheel_zooms_the_map_about_the_pointer() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    let middle = user.finds("Galaxy map").rect().center();
    let outpost = middle + vec2(150.0, 0.0);
    user.harness.hover_at(outpost);
    user.harness.event(egui::Event::Zoom(2.0));
    user.clicks_at(outpost);
    assert!(user.sees("Position: 1000  0"));
    user.clicks_at(outpost - vec2(300.0, 0.0));
    assert!(user.sees("Position: 900  0"));
}

#[test]
fn a_variant_takes_the_hull_of_its_base_and_adds_its_own_outfits() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Kite (Armed)");
    for label in [
        "a variant of Kite",
        "Flint Gun",
        "Gun ports: 0 of 1",
        "1 gun",
        "1 engine",
        "Top speed: 120",
    ] {
        assert!(user.sees(label), "{label}");
    }
}

#[test]
fn a_changed_image_is_shown_and_a_corrupt_one_is_reported_without_blanking_the_view() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Kite");
    let shows =
        |user: &mut User, color| count_pixels(&user.looks_at("Ship preview"), color) > 20_000;
    user.waits_until("the sprite", |user| shows(user, LIME));
    plugin.write(SPRITE, "half written");
    user.waits_for("not a valid PNG");
    assert!(shows(&mut user, LIME));
    plugin.paint_sprite(MAGENTA);
    user.waits_until("the new sprite", |user| shows(user, MAGENTA));
    user.waits_for("No problems found");
}

#[test]
fn a_view_outlasts_a_broken_file_and_a_deleted_one() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Kite");
    plugin.write("data/ships.txt", &SHIPS[..40]);
    user.waits_for("last good version");
    assert!(user.sees("Top speed: 120"));
    std::fs::remove_file(plugin.path("data/ships.txt")).unwrap();
    user.waits_for("no longer defined");
    assert!(user.sees("Top speed: 120"));
    plugin.write("data/renamed.txt", SHIPS.replace("thrust 10", "thrust 15"));
    user.waits_for("Top speed: 180");
    assert!(!user.sees("no longer defined"));
}

#[test]
fn the_graph_counts_its_flaws_and_a_card_leads_to_its_line() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("greeting");
    user.clicks("Good.");
    assert!(user.sees("Line 9, column 2") && !user.sees("broken goto"));

    let flawed = STORY
        .replace("goto stay", "goto stray")
        .replace("\t\t\tdecline\n", "\t`Wait.`\n")
        + "\t`Unread.`\n";
    plugin.write("data/story.txt", flawed);
    user.waits_for("1 broken goto");
    assert!(user.sees("1 fall-through") && user.sees("unreachable step"));
    user.clicks("No label \"stray\"");
    assert!(user.sees("Line 5, column 4"));
}

#[test]
fn show_plugin_reaches_systems_that_lie_very_far_apart() {
    let plugin = Plugin::new();
    plugin.write("data/map.txt", MAP.replace("pos 1000 0", "pos 200000 0"));
    let mut user = User::opens(&plugin);
    user.clicks("Show plugin");
    let map = user.finds("Galaxy map").rect();
    user.clicks_at(map.right_center() - vec2(36.0, 0.0));
    assert!(user.sees("Position: 200000  0"));
}
