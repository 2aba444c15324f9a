//! Large inputs within the limits. A step that is quadratic in any of them would pass the cap.

use super::messages;
use crate::plugin::{Outcome, Plugin};

/// So many copies of a text, in which `@` is the number of each and `@+` that of the next.
fn repeat(text: &str, count: usize) -> String {
    let copy = |it: usize| {
        text.replace("@+", &(it + 1).to_string())
            .replace('@', &it.to_string())
    };
    (0..count).map(copy).collect()
}

#[track_caller]
fn check(parts: &[&str]) -> Outcome {
    let plugin = Plugin::new();
    plugin.write("data/large.txt", parts.concat());
    plugin.run_capped("check --format json plugin")
}

#[test]
fn a_hundred_thousand_labels() {
    let steps = repeat("\tlabel step@\n\t`x`\n\t\tgoto step@+\n", 100_000);
    let outcome = check(&["conversation C\n", &steps, &repeat("\tgoto stpe@\n", 999)]);
    let found = messages(&outcome, "unknown-label");
    assert_eq!(found.len(), 1000);
    assert!(
        found[999].ends_with("did you mean \"step998\"?"),
        "{}",
        found[999]
    );
}

#[test]
fn a_line_of_ten_megabytes_with_many_faults() {
    let plugin = Plugin::new();
    let (padding, faults) = ("word ".repeat(2_000_000), repeat("${p@} ", 2000));
    plugin.write(
        "data/large.txt",
        format!("conversation C\n\t`{padding}{faults}`\n"),
    );
    let outcome = plugin.run_capped("check --no-hints plugin");
    outcome.assert_says(1, "1,001 errors");
    assert!(outcome.stdout.contains("large.txt:2:10000005\n") && outcome.stdout.len() < 1 << 20);
}

#[test]
fn fifty_thousand_near_misses() {
    let outcome = check(&[
        "event E\n",
        &repeat("\tset \"flag @\"\n", 50_000),
        "mission M\n\tto fail\n",
        &repeat("\t\thas \"flga @\"\n", 50_000),
    ]);
    let found = messages(&outcome, "unset-condition");
    assert!(
        found[777].ends_with("did you mean \"flag 777\"?"),
        "{}",
        found[777]
    );
}

#[test]
fn many_missions_that_test_and_set_one_condition() {
    let mission = "mission m@\n\tto offer\n\t\tstage == @+\n\ton complete\n\t\tstage = @\n";
    let outcome = check(&[&repeat(mission, 20_000)]);
    assert_eq!(messages(&outcome, "circular-wait").len(), 1000);
}

#[test]
fn many_missions_that_wait_for_a_tally_and_add_to_it() {
    let mission = |name: &str, least: u32| {
        format!(
            "mission {name}\n\tlanding\n\tto offer\n\t\ttally >= {least}\n\ton accept\n\t\ttally ++\n"
        )
    };
    let plugin = Plugin::new();
    let parts = [
        mission("first", 0),
        repeat(&mission("m@", 1), 5000),
        mission("last", 3),
    ];
    plugin.write("data/large.txt", parts.concat());
    let why = plugin.run_capped("why plugin --mission last");
    assert!(
        why.stdout.contains("the search stopped at 40 steps"),
        "{why:?}"
    );
    plugin.run_capped("explore plugin").assert_says(
        2,
        "the tests of \"tally\", times the lines that set it, are past the limit",
    );
}

#[test]
fn many_missions_on_offer_at_once_use_up_the_budget_of_explore() {
    let plugin = Plugin::new();
    plugin.write(
        "data/large.txt",
        repeat("mission m@\n\tlanding\n\tinvisible\n", 2000),
    );
    let outcome = plugin.run_capped("explore plugin --budget 100000");
    assert!(
        outcome
            .stdout
            .contains("The budget of 100000 moves ran out"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn many_definitions_of_one_name() {
    let again = "planet Wick\n\tattributes a@\nevent E\n\tvisit s@\nsystem X\n\tadd attributes a@\n\
        \"landing message\" No\n\tplanet/p@\n";
    let outcome = check(&[&repeat(again, 25_000)]);
    assert_eq!(messages(&outcome, "incomplete-definition").len(), 1000);
}

#[test]
fn many_events_that_change_one_large_object() {
    let outcome = check(&[
        "system Lantern\n",
        &repeat("\tadd attributes a@\n", 10_000),
        &repeat("event e@\n\tsystem Lantern\n\t\tattributes b\n", 10_000),
    ]);
    assert_eq!(messages(&outcome, "unused-definition").len(), 1000);
    assert_eq!(messages(&outcome, "past-limit").len(), 1);
}

#[test]
fn many_removals_that_describe_their_item() {
    let outcome = check(&[
        "system Lantern\n",
        &repeat("\tadd object\n\t\tdistance @+.5\n", 10_000),
        &repeat("\tremove object\n\t\tdistance @+.5\n", 10_001),
        "fleet F\n",
        &repeat("\tvariant\n\t\tWren @+\n", 10_000),
        &repeat("\tremove variant\n\t\tWren @+\n", 10_001),
    ]);
    assert_eq!(messages(&outcome, "unmatched-removal").len(), 2);
}

#[test]
fn many_removals_from_one_long_list() {
    let outcome = check(&[
        "system Lantern\n",
        &repeat("\tadd attributes a@\n", 60_000),
        &repeat("\tremove attributes a@\n", 60_000),
        "\tremove attributes never\n",
    ]);
    assert_eq!(messages(&outcome, "removes-nothing").len(), 1);
}

#[test]
fn ordered_lists_are_cut_short_only_past_their_limit() {
    for (count, expected) in [(2000, 0), (2001, 4), (20_000, 4)] {
        let outcome = check(&[
            "system X\n",
            &repeat("\tadd belt @+\n", count),
            &repeat("\tremove belt @+\n", count),
            "fleet F\n",
            &repeat("\tvariant @+\n\t\tWren\n", count),
            "planet P\n\tlandscape\n",
            &repeat("\t\tland/l@\n", count),
            "wormhole W\n",
            &repeat("\tlink s@ s@+\n", count),
        ]);
        let found = messages(&outcome, "past-limit");
        assert_eq!(found.len(), expected, "{count}");
        assert!(found.iter().all(|it| it.contains("limit of 2000 items")));
    }
}

#[test]
fn a_long_chain_of_submunitions_is_told_of_once() {
    for (count, expected) in [(2000, 0), (2001, 1), (5000, 1)] {
        let stage = "outfit s@\n\tweapon\n\t\tlifetime 1\n\t\tsubmunition s@+\n";
        let last = format!("outfit s{}\n\tweapon\n\t\tlifetime 1\n", count - 1);
        let outcome = check(&[&repeat(stage, count - 1), &last]);
        assert_eq!(messages(&outcome, "past-limit").len(), expected, "{count}");
    }
}
