use egui::{Key, Modifiers};

use super::User;
use crate::plugin::{MISSIONS, Plugin, STORY};

#[test]
fn a_conversation_is_played_edited_and_taken_back() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("greeting");
    user.clicks("Play it");
    user.clicks("1. Stay.");
    assert!(user.sees("The end. accept"));
    plugin.write("data/story.txt", STORY.replace("accept", "launch"));
    user.waits_for("The end. launch");
    user.clicks("Back");
    assert!(user.sees("Paused before the lit step."));
    user.clicks("Undo");
    user.clicks("2. Leave.");
    assert!(user.sees("The end. decline"));
}

#[test]
fn the_answers_stay_in_view_when_a_scene_arrives_above_them() {
    let plugin = Plugin::new();
    let long = format!("\tscene planet/ocean\n{}\tchoice\n", "\tMore.\n".repeat(60));
    plugin.write("data/story.txt", STORY.replace("\tchoice\n", &long));
    let mut user = User::opens(&plugin);
    user.clicks("greeting");
    user.clicks("Play it");
    user.waits_for("Scene planet/ocean");
    user.clicks("2. Leave.");
    assert!(user.sees("The end. decline"));
}

#[test]
fn a_condition_is_given_another_value() {
    let plugin = Plugin::new();
    plugin.write(
        "data/story.txt",
        "conversation greeting\n branch accept\n  rank > 2\n No.\n  decline\n",
    );
    let mut user = User::opens(&plugin);
    user.clicks("greeting");
    user.clicks("Play it");
    user.waits_for("The end. decline");
    user.clicks("Conditions");
    user.clicks("Value of rank");
    user.types("3");
    user.presses(Modifiers::NONE, Key::Enter);
    user.clicks("Read");
    assert!(user.sees("The end. accept"));
}

#[test]
fn the_story_graph_leads_to_a_missions_reasons_which_follow_the_text() {
    let plugin = Plugin::new();
    plugin.write("data/missions.txt", MISSIONS);
    let mut user = User::opens(&plugin);
    user.clicks("Story");
    user.clicks("mission Sequel");
    user.waits_for("Sequel is not offered");
    user.clicks("Complete \"Errand\"");
    assert!(user.sees("Line 1, column 1"));
    plugin.write("data/missions.txt", MISSIONS.replace("has", "not"));
    user.waits_for("Sequel is offered");
}

#[test]
fn exploring_lists_a_dead_end_and_leads_to_its_line() {
    let plugin = Plugin::new();
    plugin.write(
        "data/missions.txt",
        format!("{MISSIONS}\tto complete\n\t\thas proof\n"),
    );
    let mut user = User::opens(&plugin);
    user.clicks("Story");
    user.clicks("Explore");
    user.waits_for("1 dead end");
    user.clicks("`has proof` can never hold");
    assert!(user.sees("Line 11, column 2") && user.sees("\"Errand\" is completed"));
    plugin.write("data/missions.txt", MISSIONS);
    user.waits_for("Out of date");
    user.clicks("Explore again");
    user.waits_for("No dead end was found");
}
