use skywright_campaign::{Clause, Verdict, Why};

use crate::{SAVE, load, mission, new_pilot, saved};

fn ask(lines: &str) -> Why {
    Why::ask(&new_pilot(&mission("M", lines)), "M").unwrap()
}

/// The verdict and the detail of the clause with this text.
#[track_caller]
fn said(why: &Why, text: &str) -> (Verdict, String) {
    let mut pending: Vec<&Clause> = why.clauses.iter().collect();
    while let Some(clause) = pending.pop() {
        if clause.text == text {
            return (clause.verdict, clause.detail());
        }
        pending.extend(&clause.parts);
    }
    panic!("no clause {text} in {why:#?}")
}

#[test]
fn each_line_of_a_set_has_its_verdict_and_its_values() {
    let why = ask("to offer\n credits > 30000\n or\n  has medal\n  month == 3");
    assert_eq!(why.verdict, Verdict::False);
    assert_eq!(
        said(&why, "credits > 30000"),
        (Verdict::False, "\"credits\" is 25000".into())
    );
    assert_eq!(
        [said(&why, "or").0, said(&why, "has medal").0],
        [Verdict::True, Verdict::False]
    );
}

#[test]
fn a_roll_of_the_dice_gives_its_odds() {
    let why = ask("to offer\n random < 15");
    assert_eq!(why.verdict, Verdict::Chance);
    assert_eq!(said(&why, "random < 15").1, "15 times in 100");
}

#[test]
fn the_game_also_tests_failure_room_and_first_actions() {
    assert_eq!(ask("cargo oil 1").verdict, Verdict::True);
    for (lines, clause) in [
        ("to fail\n month == 3", "not to fail"),
        ("cargo oil 5000", "cargo oil 5000"),
        ("on offer\n payment -30000", "payment -30000"),
        (
            "on accept\n require \"Flint Gun\" 9",
            "require \"Flint Gun\" 9",
        ),
        ("on complete\n event nowhere", "event nowhere"),
    ] {
        let why = ask(lines);
        assert_eq!(
            (why.verdict, said(&why, clause).0),
            (Verdict::False, Verdict::False),
            "{lines}"
        );
    }
}

#[test]
fn a_filter_shows_which_of_its_lines_passes_nothing() {
    let why = ask("waypoint\n government Chandlers\n distance 40 50");
    assert_eq!(
        said(&why, "waypoint"),
        (
            Verdict::False,
            "from Wick, no system passes every line".into()
        )
    );
    assert_eq!(said(&why, "government Chandlers").0, Verdict::True);
    assert_eq!(
        said(&why, "distance 40 50"),
        (Verdict::False, "no system passes".into())
    );
}

#[test]
fn a_saved_pilot_may_be_elsewhere_or_have_had_the_offer() {
    let origin = saved(&format!("{SAVE}conditions\n \"Lamp Oil: offered\"\n"));
    let why = Why::ask(&origin.pilot(&load("")).unwrap(), "Lamp Oil").unwrap();
    assert_eq!(
        said(&why, "source Wick"),
        (
            Verdict::False,
            "the pilot is at Dripping; only Wick passes".into()
        )
    );
    assert_eq!(said(&why, "not offered before").0, Verdict::False);
    assert_eq!(
        why.chain.obstacles,
        ["\"Lamp Oil\" has been offered as often as it may be"]
    );
}

#[test]
fn a_priority_mission_goes_first() {
    let verdict = |lines| {
        let pilot = new_pilot(&(mission("Urgent", "priority") + &mission("M", lines)));
        Why::ask(&pilot, "M").unwrap().verdict
    };
    assert_eq!(
        ["", "non-blocking", "job"].map(verdict),
        [Verdict::False, Verdict::True, Verdict::True]
    );
}

#[test]
fn the_load_of_other_missions_takes_room() {
    let ship = "ship Wren\n system Tallow\n attributes\n  \"cargo space\" 20\nmission X\n destination Wick\n cargo oil 18\n";
    let pilot = saved(&[SAVE, ship].concat()).pilot(&load("")).unwrap();
    let why = Why::ask(&pilot, "Lamp Oil").unwrap();
    assert_eq!(
        said(&why, "cargo \"lamp oil\" 8"),
        (
            Verdict::False,
            "\"cargo space\" is 20; other missions take 18".into()
        )
    );
    assert_eq!(
        ask("cargo oil 5000").chain.steps[0].assumes,
        ["cargo oil 5000"]
    );
}
