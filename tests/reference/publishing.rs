//! The templates, and their zips, in the real game.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{folder, resources};

/// Gives what a program that succeeds has written: its results, then its notes.
fn output_of(command: &mut Command) -> [String; 2] {
    let output = command.output().unwrap();
    let texts = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}: {texts:#?}");
    texts
}

fn skywright(home: &Path, arguments: &[&str]) -> [String; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skywright"));
    let command = command.args(arguments).current_dir(home);
    output_of(command.env("SKYWRIGHT_GAME", resources()))
}

fn game(config: &Path, arguments: &[&str]) -> [String; 2] {
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    output_of(game.arg("-c").arg(config).args(arguments))
}

#[test]
fn the_templates_are_clean_here_and_in_the_game_which_loads_their_zips() {
    let (home, config) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (home, config) = (home.path(), config.path());
    let templates = ["empty", "story", "ship", "system"];
    for template in templates {
        skywright(home, &["new", template, "--template", template]);
        // A zip's name need not be that of the folder in it.
        let zip = config.join(format!("plugins/{template}-0.1.0.zip"));
        skywright(home, &["pack", template, "-o", zip.to_str().unwrap()]);
    }
    let [_, summary] = skywright(home, &[&["check", "--strict"][..], &templates].concat());
    assert!(
        summary.contains("0 errors, 0 warnings and 0 hints"),
        "{summary}"
    );
    let [why, _] = skywright(home, &["why", "story", "--mission", "Story Crate 1"]);
    assert!(
        why.contains("1. Visit the spaceport on New Boston"),
        "{why}"
    );

    let [said, complaints] = game(config, &["-p"]);
    assert!(
        complaints.is_empty() && said.contains("no error"),
        "{said}{complaints}"
    );
    assert!(game(config, &["-s", "--sales"])[0].contains("Ship Ships"));
    assert!(game(config, &["--systems"])[0].contains("Erratum"));

    // Silence would also come of a zip that the game had passed over.
    let story = home.join("story/data/story.txt");
    let text = fs::read_to_string(&story).unwrap();
    fs::write(
        story,
        text + "\t# skywright: allow unknown-key\n\tnonsense\n",
    )
    .unwrap();
    let zip = config.join("plugins/story-0.1.0.zip");
    skywright(home, &["pack", "story", "-o", zip.to_str().unwrap()]);
    let mut parse = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    let complaints = parse
        .arg("-c")
        .arg(config)
        .arg("-p")
        .output()
        .unwrap()
        .stderr;
    assert!(String::from_utf8_lossy(&complaints).contains("nonsense"));
}
