use std::process::Stdio;

use serde_json::{Value, json};

use crate::plugin::{Outcome, Plugin, STORY};

fn faults(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn a_clean_plugin_passes_in_silence() {
    let outcome = Plugin::new().run("check --game starter plugin");
    assert_eq!((outcome.status, &*outcome.stdout), (0, ""));
    assert_eq!(
        outcome.stderr,
        "0 errors, 0 warnings and 0 hints in 3 files\n"
    );
}

#[test]
fn text_shows_the_line_and_marks_the_token() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "system Haven\n  add link Lanturn\n");
    let outcome = plugin.run("check plugin");
    let expected = "\
error[undefined-reference]: no system \"Lanturn\" is defined; did you mean \"Lantern\"?
 --> plugin/data/more.txt:2:12
  |
2 |   add link Lanturn
  |            ^^^^^^^

";
    assert_eq!((outcome.status, &*outcome.stdout), (1, expected));
}

#[test]
fn json_counts_from_one_and_in_characters_however_the_file_is_saved() {
    let plugin = Plugin::new();
    let clean = "conversation 星\n\t`a`\n\tbranch 星 離\n\t\tcredits\n\tlabel 星\n\t`b`\n";
    let expected = json!([{
        "code": "unknown-label", "severity": "error",
        "message": "no label \"離\" in this conversation",
        "path": "plugin/data/story.txt", "line": 3, "column": 11, "end_line": 3, "end_column": 12,
    }]);
    for text in [
        clean,
        &clean.replace('\n', "\r\n"),
        &format!("\u{feff}{clean}"),
        &clean.replace('\t', " "),
        clean.trim_end(),
    ] {
        plugin.write("data/story.txt", text);
        assert_eq!(
            faults(&plugin.run("check --format json --no-hints plugin")),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn warnings_fail_only_when_strict() {
    let plugin = Plugin::new();
    plugin.write("data/story.txt", format!("{STORY}\t`Never read.`\n"));
    assert_eq!(
        ["check plugin", "check --strict plugin"].map(|it| plugin.run(it).status),
        [0, 1]
    );
}

#[test]
fn bad_sources_are_named_and_the_rest_is_checked() {
    let plugin = Plugin::new();
    plugin.write("data/latin.txt", b"phrase caf\xe9\n");
    plugin.write("../notes/readme.txt", "");
    let outcome = plugin.run("check --format json absent notes plugin");
    outcome.assert_says(2, "no such folder");
    outcome.assert_says(2, "no data/ folder");
    let found: Vec<_> = faults(&outcome)
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["code"], it["path"]))
        .collect();
    let expected = [
        r#""unusable-source" "absent""#,
        r#""unusable-source" "notes""#,
        r#""not-utf8" "plugin/data/latin.txt""#,
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_game_comes_from_the_variable_and_then_from_the_settings() {
    let plugin = Plugin::new();
    plugin.write("../other/data/a.txt", "system Elsewhere\n\tpos 0 0\n");
    plugin.write("skywright.toml", "game = '../other'");
    plugin
        .run("check plugin")
        .assert_says(0, "using the starter universe, as $SKYWRIGHT_GAME says");
    let without_variable =
        || Outcome::of(plugin.command("check plugin").env_remove("SKYWRIGHT_GAME"));
    // That game has no "Flint Gun".
    without_variable().assert_says(1, "other, as skywright.toml says");
    plugin.write("skywright.toml", "game = ");
    without_variable().assert_says(2, "cannot read");
}

#[test]
fn terminal_escapes_in_a_file_stay_text() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "\"\u{1b}]0;title\u{7}\u{1b}[2J\" x\n");
    let outcome = Outcome::of(
        plugin
            .command("check plugin")
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR"),
    );
    assert!(outcome.stdout.contains("\u{1b}[1m"), "colour is on");
    assert!(
        !outcome.stdout.contains("\u{1b}]") && !outcome.stdout.contains("\u{1b}[2J"),
        "{outcome:?}"
    );
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "nonsense\n".repeat(900));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Outcome::of(
        plugin
            .command("check plugin")
            .stdout(writer)
            .stderr(Stdio::piped()),
    )
    .assert_says(1, "900 errors");
}
