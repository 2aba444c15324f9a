//! `skywright duel`

use serde_json::{Value, json};

use crate::plugin::{Outcome, Plugin};

const ODD: &str = "ship Wren `Wren \"2x\"\u{1b}`\n\tadd attributes\n\t\tshields -1100\n";

#[test]
fn a_duel_is_told_as_a_table_and_a_plot() {
    let outcome =
        Plugin::new().run("duel --game starter --left Rookery --right Wren --right Dray --runs 4");
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
    for expected in [
        "Rookery against Wren + Dray: 4 fights, seed 0\n",
        "Wins             100% (51% to 100%)",
        "0% (0% to 49%)\n",
        "2.00 of 2\n",
        "Shields   left   ███",
    ] {
        assert!(outcome.stdout.contains(expected), "{}", outcome.stdout);
    }
}

#[test]
fn the_json_keeps_any_name_and_is_the_same_on_any_number_of_threads() {
    let plugin = Plugin::new();
    plugin.write("data/odd.txt", ODD);
    let [one, three] = ["1", "3"].map(|threads| {
        let mut command = plugin.command("duel plugin --runs 5 --seed 7 --format json");
        command.args(["--left", "Wren \"2x\"\u{1b}", "--right", "2x Wren"]);
        Outcome::of(command.env("RAYON_NUM_THREADS", threads)).stdout
    });
    assert_eq!(one, three);
    let report: Value = serde_json::from_str(&one).unwrap();
    let (left, right) = (&report["left"], &report["right"]);
    assert_eq!(left["name"], "Wren \"2x\"\u{1b}");
    assert_eq!(right["ships"], json!([2, 2]));
    assert_eq!(right["win_interval"], json!([0.5655, 1.0]));
    assert!(left["time_to_kill"].is_null() && right["time_to_kill"]["median"].is_f64());
    assert_eq!(left["curves"]["hull"]["mean"][0], 1.0);
}

#[test]
fn a_duel_that_cannot_be_fought_says_why() {
    let plugin = Plugin::new();
    for (arguments, reason) in [
        ("--left Wern --right Dray", "did you mean \"Wren\"?"),
        ("--left Kite --right Dray", "ship \"Kite\" has no hull"),
        ("--left Wren --right Dray --runs 99999", "from 1 to 10000"),
        ("--left Wren --right Dray --time-limit 0", "from 1 to 1800"),
    ] {
        let outcome = plugin.run(&format!("duel plugin {arguments}"));
        outcome.assert_says(2, reason);
    }
}
