//! The play-tester's controls around the game.

use egui::{Key, Modifiers};

use egui_kittest::kittest::NodeT;

use super::User;
use crate::plugin::Plugin;

const ERRAND: &str = "mission Errand\n\tdescription Go.\n\tsource Dripping\n\tdestination Vigil\n\
    \ton offer\n\t\tconversation\n\t\t\t`Will you go?`\n\t\t\tchoice\n\t\t\t\t`Gladly.`\n\
    \t\t\taction\n\t\t\t\tzeal = 2\n\t\t\t`Good.`\n\t\t\t\taccept\n";

fn at_the_offer() -> (Plugin, User) {
    let plugin = Plugin::new();
    plugin.write("data/errand.txt", ERRAND);
    let mut user = User::opens(&plugin);
    user.goes_to("Errand");
    user.presses(Modifiers::SHIFT, Key::F5);
    user.chooses("Gladly.");
    user.chooses("Done");
    user.hits(Key::F2);
    (plugin, user)
}

#[test]
fn an_edit_of_a_mission_under_way_leads_back_to_its_offer() {
    let (plugin, mut user) = at_the_offer();
    plugin.write("data/errand.txt", ERRAND.replace("Gladly", "If I must"));
    user.waits_for("The mission \"Errand\" is under way");
    user.clicks("Back to its offer");
    user.chooses("If I must.");
    assert!(!user.sees("is under way"));
}

#[test]
fn a_breakpoint_stops_the_game_at_the_line_that_sets_a_condition() {
    let (_plugin, mut user) = at_the_offer();
    user.clicks("Conditions");
    user.clicks("Stop for zeal");
    user.clicks("Begin again");
    user.chooses("Gladly.");
    user.waits_for("Stopped.");
    user.clicks("Show the line");
    user.waits_for("Line 11, column 5");
}

#[test]
fn what_was_played_becomes_a_file_that_the_command_passes() {
    let (plugin, mut user) = at_the_offer();
    user.clicks("Record");
    user.clicks("Name of the test");
    user.types("an errand");
    user.clicks("Write the test");
    user.waits_for("The test passes.");
    assert!(
        plugin
            .read("data/tests/an errand.txt")
            .contains("\"zeal\" == 2")
    );
    assert!(
        plugin
            .run("test plugin")
            .stdout
            .ends_with("1 passed, 0 failed\n")
    );
}

#[test]
fn a_recording_replaces_no_file() {
    let (plugin, mut user) = at_the_offer();
    plugin.write("data/tests/taken.txt", "# Mine\n");
    user.clicks("Record");
    user.clicks("Name of the test");
    user.types("taken");
    user.clicks("Write the test");
    user.waits_for("It was not saved. There is a file of that name already.");
    assert_eq!(plugin.read("data/tests/taken.txt"), "# Mine\n");
}

#[test]
fn flight_is_paused_stepped_and_taken_back_to_before_a_teleport() {
    let (_plugin, mut user) = at_the_offer();
    user.clicks("Control");
    user.picks("System…", "Haven");
    user.clicks("Pause");
    let frame = |user: &User| {
        let label = user
            .finds("Paused at frame")
            .accesskit_node()
            .value()
            .unwrap();
        label.rsplit(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let before = frame(&user);
    user.clicks("Step");
    assert_eq!(frame(&user), before + 1);
    user.clicks("Log");
    user.waits_for("You enter Haven");
    user.waits_until("the planet", |user| {
        user.presses(Modifiers::SHIFT, Key::F10);
        user.sees("Rewound to Dripping")
    });
    assert!(!user.sees("You enter Haven"));
}
