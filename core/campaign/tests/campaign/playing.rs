use std::collections::BTreeSet;

use skywright_campaign::{Debugger, Origin, phrase_samples};
use skywright_script::{Ending, Stop};

use crate::{load, new_pilot};

const INN: &str = "conversation inn\n scene planet/ocean\n `Welcome, <first>.`\n choice\n\
    \x20 Eat.\n   goto eat\n  Drink.\n  Leave.\n   decline\n\
    \x20action\n  tab += 5\n `You drink.`\n branch rich\n  credits > 100000\n choice\n  Pay.\n   accept\n  Run.\n   flee\n\
    \x20label eat\n `You eat.`\n  accept\n label rich\n `It is on the house.`\n  accept\n";

fn play(plugin: &str, name: &str) -> Debugger {
    let snapshot = load(plugin);
    let name = snapshot.index.conversation_called(name).unwrap().clone();
    Debugger::new(Origin::UsualStart.pilot(&snapshot).unwrap(), name, 0).unwrap()
}

fn read(debugger: &Debugger) -> Vec<&str> {
    debugger
        .transcript()
        .iter()
        .map(|it| it.text.trim())
        .collect()
}

fn answers(debugger: &Debugger) -> Vec<&str> {
    match debugger.stop() {
        Some(Stop::Choice(answers)) => answers.iter().map(|it| it.text.trim()).collect(),
        _ => Vec::new(),
    }
}

fn after_a_drink() -> Debugger {
    let mut debugger = play(INN, "inn");
    assert!(debugger.choose(1));
    debugger
}

#[test]
fn it_reads_as_a_player_would_and_notes_what_is_done() {
    let mut debugger = after_a_drink();
    assert_eq!(
        read(&debugger),
        [
            "planet/ocean",
            "Welcome, Test.",
            "Drink.",
            "\"tab\" is now 5",
            "You drink."
        ]
    );
    assert!(!debugger.choose(2) && debugger.choose(1));
    assert_eq!(debugger.stop(), Some(&Stop::End(Ending::Flee)));
}

#[test]
fn an_offer_is_worded_with_its_missions_terms() {
    let debugger = play("", "Lamp Oil");
    assert!(read(&debugger)[0].ends_with("\"Can you take 8 tons to Dripping?\""));
}

#[test]
fn going_back_takes_back_what_was_done_but_not_what_was_seen() {
    let mut debugger = after_a_drink();
    let seen = debugger.covered().clone();
    assert!(debugger.undo() && !debugger.undo());
    assert_eq!(answers(&debugger), ["Eat.", "Drink.", "Leave."]);
    assert_eq!(debugger.covered(), &seen);
    debugger.choose(1);
    assert!(read(&debugger).contains(&"\"tab\" is now 5"));
}

#[test]
fn a_breakpoint_pauses_before_its_step_and_stepping_retraces_the_trail() {
    let mut debugger = after_a_drink();
    let (trail, drink) = (
        debugger.trail().to_vec(),
        debugger.transcript().last().unwrap().step,
    );
    debugger.undo();
    debugger.breakpoints.insert(drink);
    debugger.choose(1);
    assert_eq!(
        (debugger.stop(), debugger.trail().last()),
        (None, Some(&drink))
    );
    assert!(!read(&debugger).contains(&"You drink."));
    debugger.step_back();
    assert_eq!(read(&debugger).last(), Some(&"Drink."));
    while debugger.stop().is_none() {
        debugger.step();
    }
    assert_eq!(debugger.trail(), trail);
}

#[test]
fn a_changed_condition_replays_the_answers() {
    let mut debugger = after_a_drink();
    debugger.set("credits", Some(1_000_000));
    assert_eq!(read(&debugger).last(), Some(&"It is on the house."));
    let readings = debugger.readings();
    let credits = readings.iter().find(|it| &*it.name == "credits").unwrap();
    assert_eq!((credits.first, credits.is_set), (Some(1_000_000), true));
    debugger.set("credits", None);
    assert_eq!(answers(&debugger), ["Pay.", "Run."]);
}

#[test]
fn an_edit_lands_at_the_same_spot() {
    for (old, new) in [
        ("`You drink.`", "`You sip.`"),
        (" scene", " `It rains.`\n scene"),
        ("  Eat.\n", "  Sing.\n   die\n  Eat.\n"),
        ("  Drink.\n", "  Tipple.\n"),
        (
            "  Drink.\n  Leave.\n   decline\n",
            "  Leave.\n   decline\n  Drink.\n",
        ),
    ] {
        let mut debugger = after_a_drink();
        assert!(INN.contains(old));
        debugger.reload(new_pilot(&INN.replace(old, new)));
        assert_eq!(answers(&debugger), ["Pay.", "Run."], "{new}");
    }
}

#[test]
fn an_answer_that_is_cut_and_typed_again_is_given_again() {
    let mut debugger = after_a_drink();
    debugger.reload(new_pilot(&INN.replace("  Drink.\n", "")));
    assert_eq!(
        (answers(&debugger), debugger.answer_counts()),
        (vec!["Eat.", "Leave."], (0, 1))
    );
    debugger.reload(new_pilot(INN));
    assert_eq!(answers(&debugger), ["Pay.", "Run."]);
}

#[test]
fn a_loop_is_read_once_round() {
    let debugger = play(
        "conversation c\n label a\n Again.\n branch b a\n  has door\n label b\n Out.\n",
        "c",
    );
    assert!(matches!(debugger.stop(), Some(Stop::Loop(steps)) if steps.len() == 2));
    assert_eq!(read(&debugger), ["Again."]);
}

#[test]
fn placeholders_and_phrases_are_filled_in() {
    let plugin = "phrase hail\n word\n  `Ahoy, <title>`\nsubstitutions\n <title> Captain\n <title> Admiral\n  has fleet\n\
        conversation c\n `${hail} <last> of <start planet>. <unknown>`\n";
    let mut debugger = play(plugin, "c");
    assert_eq!(read(&debugger), ["Ahoy, Captain Pilot of Wick. <unknown>"]);
    debugger.set("fleet", Some(1));
    assert_eq!(read(&debugger), ["Ahoy, Admiral Pilot of Wick. <unknown>"]);
}

#[test]
fn samples_follow_from_their_seed() {
    let snapshot = load("phrase p\n word\n  a\n  b\n word\n  x\n  y\n");
    let samples = |seed| phrase_samples(&snapshot, "p", 40, seed).unwrap();
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(samples(1))),
        ["ax", "ay", "bx", "by"]
    );
    assert!(samples(1) == samples(1) && samples(1) != samples(2));
    assert_eq!(phrase_samples(&snapshot, "q", 1, 0), None);
}

/// As measured in the game.
#[test]
fn the_action_around_a_conversation_is_done_at_its_first_stop() {
    let plugin = "mission M\n on offer\n  set f\n  payment -100\n  conversation\n   &[f]\n   choice\n    A\n    B\n   `&[f] &[credits]`\n";
    let mut debugger = play(plugin, "M");
    debugger.set("credits", Some(500));
    debugger.choose(0);
    assert_eq!(
        read(&debugger),
        ["0", "payment -100", "\"f\" is now 1", "A", "1 400"]
    );
}
