//! `talk` and `why`.

use std::fs::File;

use serde_json::{Value, json};

use crate::plugin::{MISSIONS, Outcome, Plugin};

fn talk(plugin: &Plugin, arguments: &str, input: &str) -> Outcome {
    plugin.write("../input", input);
    let input = File::open(plugin.path("../input")).unwrap();
    Outcome::of(
        plugin
            .command(&format!("talk plugin {arguments}"))
            .stdin(input),
    )
}

#[test]
fn talk_takes_numbers_and_back_and_says_how_it_ended() {
    let plugin = Plugin::new();
    let outcome = talk(&plugin, "--name greeting", "7\r\n1");
    outcome.assert_says(0, "\"7\" picks no answer");
    assert_eq!(
        outcome.stdout,
        "Hello.\n\n  1. Stay.\n  2. Leave.\n\n> Stay.\n\nGood.\n\n[accept: accepted]\n"
    );
    talk(&plugin, "--name greeting", "").assert_says(2, "the input ended at a choice");
    talk(&plugin, "--name greting", "").assert_says(2, "did you mean \"greeting\"");

    plugin.write(
        "data/more.txt",
        "conversation twice\n choice\n  A\n  B\n   die\n Hm.\n choice\n  C\n  D\n",
    );
    assert!(
        talk(&plugin, "--name twice", "1 back 2")
            .stdout
            .ends_with("> B\n\n[die: the pilot dies]\n")
    );
}

#[test]
fn talk_shows_a_loop_by_its_lines_and_a_setting_leads_out() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "conversation knock\n label a\n Knock.\n branch b a\n  has \"a=b\"\n label b\n `\u{1b}[2JIn.`\n");
    talk(&plugin, "--name knock", "").assert_says(1, "more.txt:4: branch b a");
    let outcome = talk(&plugin, "--name knock --set a=b=1", "");
    assert!(
        outcome.stdout.contains("In.") && !outcome.stdout.contains('\u{1b}'),
        "{outcome:#?}"
    );
    let listing = talk(&plugin, "--name knock --disassemble", "").stdout;
    assert!(
        listing
            .lines()
            .any(|it| it.contains('5') && it.contains("a=b")),
        "{listing}"
    );
}

#[test]
fn why_gives_clauses_and_a_chain_for_a_new_or_a_saved_pilot() {
    let plugin = Plugin::new();
    plugin.write("data/missions.txt", MISSIONS);
    let text = plugin.run("why plugin --mission Sequel").stdout;
    for part in [
        "\"Sequel\" is not offered.",
        "# \"Errand: done\" is 0",
        "1. Complete \"Errand\"",
    ] {
        assert!(text.contains(part), "{text}");
    }
    plugin.write(
        "../save.txt",
        "pilot A B\ndate 1 4 3120\nsystem Lantern\nplanet Wick\nconditions\n \"Errand: done\"\n",
    );
    let answer = plugin
        .run("why plugin --mission Sequel --save save.txt --format json")
        .stdout;
    let answer: Value = serde_json::from_str(&answer).unwrap();
    let test = &answer["clauses"][1]["parts"][0];
    assert_eq!(
        [&answer["verdict"], &test["values"], &test["line"]],
        [&json!("true"), &json!({"Errand: done": 1}), &json!(10)]
    );
    assert_eq!(answer["chain"].as_array().unwrap().len(), 1);
}

#[test]
fn why_says_what_it_cannot_find_or_read() {
    let plugin = Plugin::new();
    plugin.write("data/missions.txt", MISSIONS);
    plugin
        .run("why plugin --mission Sequal")
        .assert_says(2, "did you mean \"Sequel\"");
    plugin
        .run("why plugin --mission Sequel --save absent.txt")
        .assert_says(2, "absent.txt");
    plugin
        .run("why plugin --mission Sequel --save plugin/data/map.txt")
        .assert_says(2, "no saved game");
    plugin.write("data/missions.txt", MISSIONS.replace('\n', "\r"));
    plugin
        .run("why plugin --mission Sequel")
        .assert_says(2, "carriage-return");
}

#[test]
fn a_condition_is_renamed_within_a_roll_but_not_to_an_action() {
    let plugin = Plugin::new();
    plugin.write(
        "data/more.txt",
        "conversation c\n action\n  n += 1\n branch accept\n  \"roll: n\" > 0\n &[n]\n",
    );
    let rename = |to| {
        plugin.run(&format!(
            "rename plugin --kind condition --from n --to {to}"
        ))
    };
    rename("fine").assert_says(2, "a meaning of its own");
    rename("a@b").assert_says(2, "would break");
    assert_eq!(rename("m").status, 0);
    assert!(
        plugin
            .read("data/more.txt")
            .ends_with("\"roll: m\" > 0\n &[m]\n")
    );
}

#[test]
fn explore_fails_for_a_dead_end_and_gives_the_steps_to_it() {
    let plugin = Plugin::new();
    plugin.write("data/missions.txt", MISSIONS);
    let sound = plugin.run("explore plugin");
    assert!(
        sound.status == 0 && sound.stdout.ends_with("0 dead ends\n"),
        "{sound:?}"
    );

    plugin.write(
        "data/missions.txt",
        format!("{MISSIONS}\tto complete\n\t\thas proof\n"),
    );
    let faulty = plugin.run("explore plugin --format json");
    let report: serde_json::Value = serde_json::from_str(&faulty.stdout).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(faulty.status, 1);
    assert_eq!(
        (&finding["name"], &finding["line"]),
        (&"Sequel".into(), &11.into())
    );
    assert!(finding["steps"].to_string().contains("Land on Vigil"));
    assert!(
        plugin
            .run("explore plugin --budget 1")
            .stdout
            .contains("ran out")
    );
}
