//! Play from here, in the editor and through `play`.

use egui::{Key, Modifiers};
use skywright_workspace::Sources;

use super::User;
use super::game::harbor;
use crate::plugin::{MISSIONS, Outcome, Plugin};

fn story() -> Plugin {
    let plugin = Plugin::new();
    let more = "\tcargo Wax 100\n\ton offer\n\t\tdialog `Wax again?`\n\
        \ton complete\n\t\tconversation\n\t\t\t`Welcome to <planet>.`\n";
    plugin.write("data/missions.txt", format!("{MISSIONS}{more}"));
    plugin
}

#[test]
fn the_shortcut_plays_the_selected_mission_and_begins_again_after_an_edit() {
    let plugin = story();
    let mut user = User::opens(&plugin);
    user.goes_to("Sequel");
    user.presses(Modifiers::SHIFT, Key::F5);
    for text in ["Wax again?", "1. Complete \"Errand\"", "1 × Dray"] {
        user.waits_for(text);
    }
    user.hits(Key::A);
    user.waits_until("the offer to close", |user| !user.sees("Decline"));

    plugin.write(
        "data/missions.txt",
        plugin.read("data/missions.txt").replace("Wax 100", "Wax 5"),
    );
    user.waits_until("an offer with no escort", |user| {
        user.clicks("Begin again");
        !user.sees("1 × Dray") && user.sees("Decline")
    });
}

#[test]
fn the_browsers_menu_plays_from_a_ship_and_other_things_are_refused() {
    let plugin = story();
    let mut user = User::opens(&plugin);
    user.goes_to("Keepers");
    user.presses(Modifiers::SHIFT, Key::F5);
    user.waits_for("To play from here, pick a mission");
    user.hits(Key::Escape);
    user.right_clicks_at(user.finds("Kite (Armed)").rect().center());
    user.clicks("Play from here");
    user.waits_for("From the ship \"Kite (Armed)\"");
}

#[test]
fn no_saved_pilot_is_replaced_and_none_is_added() {
    let plugin = harbor();
    drop(User::becomes_a_courier(&plugin));
    let folder = plugin.path("../pilots");
    let files = || {
        let paths = std::fs::read_dir(&folder)
            .unwrap()
            .map(|it| it.unwrap().path());
        Vec::from_iter(paths.map(|it| (std::fs::read(&it).unwrap(), it)))
    };
    let (before, sources) = (
        files(),
        Sources {
            plugins: vec![plugin.path("")],
            ..Sources::default()
        },
    );
    let mut user = User::starts_with(sources, |it| it.with_pilots_in(folder.clone()));
    user.goes_to("Ferry");
    user.clicks("Play from here");
    user.waits_for("From the mission \"Ferry\"");
    user.hits(Key::A);
    drop(user);
    assert!(before.len() == 1 && before == files());
}

#[test]
#[cfg(target_os = "linux")]
fn play_lists_what_it_assumes_before_it_opens_a_window() {
    let plugin = story();
    plugin.write(
        "data/more.txt",
        "fleet Gnats\n\tgovernment Moths\n\tvariant\n\t\tWren\nevent dusk\n\tlink Haven Ember\n",
    );
    for (flag, name, note) in [
        (
            "--mission",
            "Sequel",
            "  Complete \"Errand\"\n  Your fleet gains 1 × Dray\n  You are on Wick",
        ),
        (
            "--conversation",
            "Sequel/on complete",
            "The mission has come to `on complete`",
        ),
        (
            "--conversation",
            "Sequel/on fail",
            "it has:\n  Sequel/on complete",
        ),
        ("--conversation", "greting", "did you mean \"greeting\""),
        ("--planet", "Clinker", "You are on Clinker, in Brazier"),
        ("--fleet", "Gnats", "Playing from the fleet \"Gnats\""),
        (
            "--event",
            "dusk",
            "has happened\n  You are in flight in Haven",
        ),
        ("--event", "dawn", "there is no event \"dawn\""),
    ] {
        let mut play = plugin.command("play plugin");
        play.args([flag, name])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        Outcome::of(&mut play).assert_says(2, note);
    }
}
