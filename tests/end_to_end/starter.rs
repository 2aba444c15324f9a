//! The starter universe, as a game and as the worked example.

use serde_json::Value;
use walkdir::WalkDir;

use crate::plugin::{Outcome, Plugin};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/starter");

#[test]
fn it_checks_clean_and_is_formatted() {
    let plugin = Plugin::new();
    plugin
        .run("check --game starter --strict")
        .assert_says(0, "0 errors, 0 warnings and 0 hints");
    Outcome::of(plugin.command("fmt --check").arg(FOLDER)).assert_says(0, "would change 0 of");
}

#[test]
fn its_scripts_play_the_story_through_on_each_branch() {
    let outcome = Plugin::new().run("test --game starter");
    assert!(
        outcome.status == 0 && outcome.stdout.ends_with("3 passed, 0 failed\n"),
        "{outcome:#?}"
    );
}

#[test]
fn every_mission_and_job_can_be_completed() {
    let outcome = Plugin::new().run("explore --game starter --format json");
    assert_eq!(outcome.status, 0, "{outcome:#?}");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    for share in ["offered", "completed", "triggers"] {
        assert_eq!(report[share]["reached"], report[share]["total"], "{share}");
    }
    assert_eq!(report["completed"]["total"], 13);
}

#[test]
fn it_adds_less_than_5_mb_to_the_program() {
    let entries = WalkDir::new(FOLDER).into_iter().map(Result::unwrap);
    let files = entries.filter(|it| it.file_type().is_file());
    let bytes: u64 = files.map(|it| it.metadata().unwrap().len()).sum();
    assert!(bytes < 5_000_000, "{bytes}");
}
