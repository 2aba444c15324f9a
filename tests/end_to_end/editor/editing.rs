//! Changing a plugin by gestures.

use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use skywright_workspace::Sources;

use super::User;
use crate::plugin::{MAP, MISSIONS, Plugin, SHIPS, STORY};

#[test]
fn gestures_on_the_map_are_small_edits_and_are_undone_to_the_byte() {
    let plugin = Plugin::new();
    let original = format!(
        "# Mine\r\n{}",
        MAP.replace('\n', "\r\n").replace('\t', "  ")
    );
    plugin.write("data/map.txt", &original);
    let mut user = User::opens(&plugin);
    let haven = user.finds("Galaxy map").rect().center();
    let (outpost, new) = (haven + vec2(150.0, 30.0), haven + vec2(-60.0, -90.0));
    user.drags(haven + vec2(150.0, 0.0), outpost);
    user.waits_for("Position: 1000  20");
    user.clicks("Add system");
    user.clicks_at(new);
    user.enters("Far Light");
    user.waits_for("Position: 860  -60");
    user.clicks("Link");
    user.drags(new, haven);
    user.picks("Paint government", "moths");
    user.clicks_at(outpost);
    let edited = original
        .replace("1000 0", "1000 20")
        .replace("link Outpost", "link Outpost\r\n  link \"Far Light\"")
        + "  government Moths\r\n\r\nsystem \"Far Light\"\r\n  pos 860 -60\r\n  government Keepers\r\n  link Haven\r\n";
    user.saves(&plugin, "data/map.txt", &edited);

    (0..4).for_each(|_| user.presses(Modifiers::COMMAND, Key::Z));
    user.saves(&plugin, "data/map.txt", &original);
    (0..4).for_each(|_| user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    user.saves(&plugin, "data/map.txt", &edited);
}

#[test]
fn one_undo_takes_back_a_rename_in_every_file() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "event E\n\tvisit Haven\n");
    let mut user = User::opens(&plugin);
    user.right_clicks_at(user.finds("Galaxy map").rect().center());
    user.clicks("Rename…");
    user.enters("Harbor");
    user.saves(&plugin, "data/more.txt", "event E\n\tvisit Harbor\n");
    assert_eq!(plugin.read("data/map.txt"), MAP.replace("Haven", "Harbor"));
    user.presses(Modifiers::COMMAND, Key::Z);
    user.saves(&plugin, "data/more.txt", "event E\n\tvisit Haven\n");
    assert_eq!(plugin.read("data/map.txt"), MAP);
}

#[test]
fn the_map_shows_a_filter_a_route_and_what_an_event_does() {
    let plugin = Plugin::new();
    plugin.write(
        "data/more.txt",
        "event Fall\n\tunlink Haven Outpost\n\tsystem Outpost\n\t\tgovernment Keepers\n",
    );
    let mut user = User::opens(&plugin);
    user.picks("Light up a filter", "government Keepers");
    user.waits_for("lights up 1 system");
    let haven = user.finds("Galaxy map").rect().center();
    user.harness
        .event(Event::ModifiersChanged(Modifiers::SHIFT));
    user.clicks_at(haven + vec2(150.0, 0.0));
    user.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    user.waits_for("Route: 1 jump");
    user.picks("After event", "fall");
    user.waits_for("lights up 2 systems");
    assert!(user.sees("No route") && !user.sees("Add system"));
}

#[test]
fn a_form_writes_overrides_for_the_game_and_a_new_file_for_a_new_kind() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Form");
    user.goes_to("Flint Gun");
    user.waits_for("reload");
    user.harness
        .get_all_by_label("reload")
        .last()
        .unwrap()
        .focus();
    user.presses(Modifiers::COMMAND, Key::A);
    user.types("12");
    user.saves(
        &plugin,
        "data/outfits.txt",
        "outfit \"Flint Gun\"\n\tweapon\n\t\treload 12\n",
    );
    user.clicks("Undo my changes");
    user.saves(&plugin, "data/outfits.txt", "");
    assert!(!plugin.path("data/outfits.txt").exists());

    user.picks("New…", "phrase");
    user.enters("my hail");
    user.waits_for("my hail");
    user.presses(Modifiers::COMMAND, Key::OpenBracket);
    user.waits_for("category: Guns");
}

#[test]
fn two_missions_are_made_and_chained_with_no_typing_of_keys() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Form");
    for name in ["First", "Second"] {
        user.picks("New…", "mission");
        user.enters(name);
        user.picks("source: Earth", "wick");
        user.picks("destination: Mars", "vigil");
    }
    user.picks("Add a line", "to offer");
    user.picks("Add under to offer", "has");
    user.picks("test 2: ", "first: d");
    user.waits_for("test 2: First: done");
    user.waits_until("the save", |user| {
        user.presses(Modifiers::COMMAND, Key::S);
        plugin.read("data/story.txt").contains("First: done")
    });
    assert!(
        plugin
            .read("data/story.txt")
            .ends_with("\tto offer\n\t\thas \"First: done\"\n")
    );
    plugin
        .run("check plugin --strict")
        .assert_says(0, "0 errors, 0 warnings");
}

#[test]
fn a_conversation_is_written_and_rewired_in_its_graph() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Conversation");
    user.waits_for("Arrow from Stay.");
    user.drags(
        user.finds("Arrow from Stay.").rect().center(),
        user.finds("Hello.").rect().center(),
    );
    let looped = STORY
        .replace("\t`Hello", "\tlabel hello\n\t`Hello")
        .replace("goto stay", "goto hello")
        .replace("\tlabel stay\n", "");
    user.saves(&plugin, "data/story.txt", &looped);
    user.waits_for("unreachable");
    user.right_clicks_at(user.finds("Leave.").rect().center());
    user.clicks("Write its text");
    user.presses(Modifiers::COMMAND, Key::A);
    user.types("Run!");
    user.presses(Modifiers::COMMAND, Key::Enter);
    user.saves(&plugin, "data/story.txt", &looped.replace("Leave.", "Run!"));
}

#[test]
fn hardpoints_are_added_in_pairs_and_dragged_in_pairs() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Ship");
    user.waits_until("the sprite", |user| {
        user.sees("Ship preview") && !user.sees("Loading")
    });
    let side = user.finds("Ship preview").rect().center() + vec2(30.0, 0.0);
    user.right_clicks_at(side);
    user.clicks("New turret here");
    user.waits_for("2 turrets");
    user.drags(side, side + vec2(15.0, 30.0));
    user.picks("Install…", "tinder");
    let expected = SHIPS
        .replace(
            "gun 0 -30\n",
            "gun 0 -30\n\tturret 15 10\n\tturret -15 10\n",
        )
        .replace(
            "engine 0 30\n",
            "engine 0 30\n\toutfits\n\t\t\"Tinderbox Turret\"\n",
        );
    user.saves(&plugin, "data/ships.txt", &expected);
}

#[test]
fn the_text_pane_completes_fixes_and_replaces() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "link Outpost");
    user.presses(Modifiers::NONE, Key::End);
    user.presses(Modifiers::NONE, Key::Enter);
    user.types("display n");
    user.waits_for("display name");
    user.presses(Modifiers::NONE, Key::Tab);
    user.types(" Port");
    user.saves(
        &plugin,
        "data/map.txt",
        &MAP.replace("link Outpost\n", "link Outpost\n\t\"display name\" Port\n"),
    );

    plugin.write("data/map.txt", MAP.replace("link Haven", "link Havne"));
    user.clicks("no system \"Havne\"");
    user.presses(Modifiers::COMMAND, Key::Period);
    user.clicks("Change to Haven");
    user.saves(&plugin, "data/map.txt", MAP);

    plugin.write("data/map.txt", MAP.replace("link Haven", "link Hvaen"));
    user.clicks("no system \"Hvaen\"");
    user.presses(Modifiers::COMMAND, Key::Period);
    user.waits_for("Change to Haven");
    for key in [Key::ArrowUp, Key::ArrowDown, Key::Enter] {
        user.presses(Modifiers::NONE, key);
    }
    user.saves(&plugin, "data/map.txt", MAP);
    assert!(!user.sees("Change to Haven"));

    user.presses(Modifiers::COMMAND, Key::F);
    user.types("keepers");
    user.clicks("Replace with");
    user.types("Wardens");
    user.clicks("Match case");
    user.waits_for("Not found");
    user.clicks("Match case");
    user.clicks("Replace all");
    user.saves(&plugin, "data/map.txt", &MAP.replace("Keepers", "Wardens"));
}

#[test]
fn a_change_on_disk_is_merged_with_edits_that_it_does_not_touch() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.types("5");
    user.waits_for("Position: 5  0");
    plugin.write("data/map.txt", MAP.replace("1000", "7"));
    user.saves(
        &plugin,
        "data/map.txt",
        &MAP.replace("900", "5").replace("1000", "7"),
    );
    user.presses(Modifiers::COMMAND, Key::Z);
    user.saves(&plugin, "data/map.txt", &MAP.replace("1000", "7"));
}

#[test]
fn unsaved_edits_are_offered_back_after_a_crash() {
    let plugin = Plugin::new();
    let (sources, folder) = (
        Sources {
            plugins: vec![plugin.path("")],
            ..Sources::default()
        },
        plugin.path("../recovery"),
    );
    let mut user = User::starts_with(sources.clone(), |it| it.with_recovery_in(folder.clone()));
    user.selects_text("map.txt", "900");
    user.types("5");
    user.waits_until("the copy", |_| {
        std::fs::read_dir(&folder).is_ok_and(|it| {
            it.flatten()
                .any(|it| it.path().extension().is_some_and(|it| it == "json"))
        })
    });
    let second = User::starts_with(sources.clone(), |it| it.with_recovery_in(folder.clone()));
    assert!(
        !second.sees("Restore"),
        "the edits of a window that is open are not lost"
    );
    drop((second, user));

    plugin.write("data/map.txt", MAP.replace("1000", "7"));
    let mut user = User::starts_with(sources, |it| it.with_recovery_in(folder.clone()));
    user.clicks("Restore");
    user.saves(
        &plugin,
        "data/map.txt",
        &MAP.replace("900", "5").replace("1000", "7"),
    );
    drop(user);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn a_system_is_generated_and_given_a_place_to_land() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("System");
    let middle = user.finds("System view").rect().center();
    user.picks("Add…", "star/red");
    user.clicks_at(middle + vec2(20.0, 0.0));
    user.saves(
        &plugin,
        "data/map.txt",
        &MAP.replace(
            "link Outpost\n",
            "link Outpost\n\tobject\n\t\tsprite star/red\n\t\tperiod 10\n",
        ),
    );

    user.clicks("Generate");
    user.waits_until("planets", |user| {
        user.presses(Modifiers::COMMAND, Key::S);
        plugin
            .read("data/map.txt")
            .matches("sprite planet/")
            .count()
            >= 3
    });
    assert_eq!(
        plugin.read("data/map.txt").matches("sprite star/").count(),
        1
    );
    plugin
        .run("check plugin --strict")
        .assert_says(0, "0 errors, 0 warnings");
    user.presses(Modifiers::COMMAND, Key::Z);

    let (first, second) = (middle + vec2(120.0, 0.0), middle + vec2(0.0, -150.0));
    user.picks("Add…", "planet/ice");
    user.clicks_at(first);
    user.waits_until("the planet", |user| {
        user.clicks_at(first);
        user.sees("Remove it")
    });
    user.drags(first, second);
    user.clicks_at(second);
    user.clicks("Make it a place to land");
    user.enters("Floe");
    user.waits_for("PLANET");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(
        plugin
            .read("data/map.txt")
            .contains("\tobject Floe\n\t\tsprite planet/ice\n\t\tdistance ")
    );
}

#[test]
fn a_ship_is_placed_among_its_category_and_a_mission_on_the_map() {
    let plugin = Plugin::new();
    plugin.write(
        "data/more.txt",
        format!("{MISSIONS}ship Wren Plain\n\tadd attributes\n\t\thull 99000\n"),
    );
    let mut user = User::opens(&plugin);
    user.goes_to("Errand");
    user.clicks("Map");
    user.waits_for("Route: ");
    user.goes_to("Plain");
    user.waits_for("Shields and hull, 100,650. More than 1 of 1 other");
}

#[test]
fn a_draft_stays_with_its_card_when_the_file_changes() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Conversation");
    user.waits_for("Arrow from Stay.");
    user.right_clicks_at(user.finds("Leave.").rect().center());
    user.clicks("Write its text");
    user.types(" \"`");
    user.presses(Modifiers::COMMAND, Key::Enter);
    user.waits_for("cannot hold both");
    user.presses(Modifiers::NONE, Key::Backspace);
    let longer = STORY.replace("\t`Hello", "\taction\n\t\tset met\n\t`Hello");
    plugin.write("data/story.txt", &longer);
    user.waits_for("set met");
    user.presses(Modifiers::COMMAND, Key::Enter);
    user.saves(
        &plugin,
        "data/story.txt",
        &longer.replace("Leave.", "Leave. \""),
    );
}

#[test]
fn quitting_asks_about_what_is_being_typed_in_a_form() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Form");
    user.goes_to("Flint Gun");
    user.waits_for("reload");
    user.harness
        .get_all_by_label("reload")
        .last()
        .unwrap()
        .focus();
    user.presses(Modifiers::COMMAND, Key::A);
    user.types("12");
    user.presses(Modifiers::COMMAND, Key::Q);
    user.clicks("Save all");
    assert_eq!(
        plugin.read("data/outfits.txt"),
        "outfit \"Flint Gun\"\n\tweapon\n\t\treload 12\n"
    );
}

#[test]
fn closing_a_file_leaves_no_half_of_a_gesture_to_undo() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "event E\n\tvisit Haven\n");
    let mut user = User::opens(&plugin);
    user.right_clicks_at(user.finds("Galaxy map").rect().center());
    user.clicks("Rename…");
    user.enters("Harbor");
    user.saves(&plugin, "data/more.txt", "event E\n\tvisit Harbor\n");
    user.clicks("Close file");
    user.presses(Modifiers::COMMAND, Key::Z);
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(plugin.read("data/map.txt"), MAP.replace("Haven", "Harbor"));
    assert_eq!(plugin.read("data/more.txt"), "event E\n\tvisit Harbor\n");
}
