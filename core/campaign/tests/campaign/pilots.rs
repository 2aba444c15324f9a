use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use skywright_campaign::{Origin, OriginError, Pilot, Why};

use crate::{SAVE, load, new_pilot, saved};

const REST: &str = "ship Wren\n name Tern\n attributes\n  category Transport\n  \"cargo space\" 30\n  bunks 4\n\
    \x20 \"required crew\" 1\n outfits\n  \"Flint Gun\" 2\n crew 1\n system Tallow\n planet Dripping\n\
    account\n credits 700\n score 420\n\
    \"reputation with\"\n Moths -5\nlicenses\n Harbor\n\
    conditions\n \"Lamp Oil: offered\"\n debts -3\nvisited Ember\n";

#[track_caller]
fn assert_values(pilot: &Pilot, expected: &[(&str, i64)]) {
    for &(name, value) in expected {
        assert_eq!(pilot.value(name), Some(value), "{name}");
    }
}

#[test]
fn a_new_pilot_has_been_through_the_introduction() {
    let pilot = new_pilot("");
    assert_eq!(pilot.summary(), "Test Pilot, on Wick, Mon, 1 Mar 3120");
    assert_values(
        &pilot,
        &[
            ("lamplighter: owes the light", 1),
            ("credits", 25_000),
            ("flagship model: Wren", 1),
            ("hyperjumps to system: Ember", 3),
            ("days since start", 0),
            ("never set", 0),
        ],
    );
    assert_eq!(pilot.value("random"), None);
}

#[test]
fn a_save_gives_its_conditions_and_what_follows_from_its_state() {
    let pilot = saved(&[SAVE, REST].concat()).pilot(&load("")).unwrap();
    assert_values(
        &pilot,
        &[
            ("Lamp Oil: offered", 1),
            ("debts", -3),
            ("license: Harbor", 1),
            ("reputation: Moths", -5),
            ("credits", 700),
            ("credit score", 420),
            ("days since year start", 59),
            ("days until year end", 307),
            ("name: Ada Wren", 1),
            ("flagship planet: Dripping", 1),
            ("visited system: Ember", 1),
            ("visited system: Taper", 0),
            ("outfit: Flint Gun", 2),
            ("passenger space", 3),
            ("ships: Transport", 1),
        ],
    );
}

#[test]
fn a_save_from_windows_reads_the_same() {
    let text = format!("\u{feff}{SAVE}{REST}").replace('\n', "\r\n");
    let pilot = saved(text.trim_end()).pilot(&load("")).unwrap();
    assert_eq!(pilot.summary(), "Ada Wren, on Dripping, Sat, 28 Feb 3120");
    assert_values(&pilot, &[("visited system: Ember", 1)]);
}

#[test]
fn the_changes_in_a_save_redraw_the_map() {
    let snapshot = load("event bridge\n link Tallow Ember\n");
    let jumps = |changes: &str| {
        let pilot = saved(&[SAVE, changes].concat()).pilot(&snapshot).unwrap();
        pilot.value("hyperjumps to system: Ember").unwrap()
    };
    assert_eq!(jumps(""), 2);
    assert_eq!(jumps("changes\n event bridge\n"), 1);
    assert_eq!(
        jumps("changes\n unlink Ember Beeswax\n unlink Ember Brazier\n"),
        -1
    );
}

#[test]
fn what_makes_no_pilot_is_explained() {
    let snapshot = load("");
    let error = |origin: Origin| origin.pilot(&snapshot).unwrap_err();
    assert_eq!(
        error(saved("system Lantern\n")),
        OriginError::NotASave("pilot")
    );
    assert_eq!(
        error(saved(&SAVE.replace("28 2", "30 2"))),
        OriginError::BadDate(2)
    );
    assert!(
        error(Origin::Start("lamplightr".into()))
            .to_string()
            .contains("did you mean \"lamplighter\"")
    );
}

#[test]
fn a_save_with_any_tokens_swapped_is_loaded_or_refused() {
    let (snapshot, text) = (load(""), [SAVE, REST].concat());
    let words: Vec<_> = text.split(' ').collect();
    let odd = prop::sample::select(vec![
        "",
        "-1",
        "1e99",
        "-1e99",
        "9223372036854775807",
        "Wren",
        "\n",
        "\"",
        "0",
    ]);
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let swaps = prop::collection::vec((0..words.len(), odd), 1..6);
    let outcome = TestRunner::new(config).run(&swaps, |swaps| {
        let mut words = words.clone();
        swaps.iter().for_each(|&(place, word)| words[place] = word);
        match saved(&words.join(" ")).pilot(&snapshot) {
            Ok(pilot) => {
                prop_assert!(Why::ask(&pilot, "Lamp Oil").is_some_and(|it| !it.clauses.is_empty()))
            }
            Err(error) => prop_assert!(matches!(
                error,
                OriginError::NotASave(_) | OriginError::BadDate(1..)
            )),
        }
        Ok(())
    });
    outcome.unwrap();
}
