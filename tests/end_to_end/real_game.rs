//! `skywright play --real`, with a script in place of the game.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use walkdir::WalkDir;

use crate::plugin::{Outcome, Plugin, SPRITE};

/// Each plugin's folder as the game would list them, and then the pilot that it would load.
const NOSY: &str = r#"cd "$4"
{ echo "$1 $2 $3"; LC_ALL=C ls plugins; cat "$(cat recent.txt)"; } > seen
echo "changed by the game" > preferences.txt
echo "2026-01-01 10:00:00 | I | A session begins." > errors.txt"#;

/// A game folder beside the plugin, with the starter's data and a script for its program.
pub(crate) fn install_game(plugin: &Plugin, script: &str) -> PathBuf {
    let starter = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/starter/data");
    for (path, bytes) in files_in(&starter) {
        plugin.write(&format!("../game/data/{}", path.display()), bytes);
    }
    plugin.write("../game/keys.txt", "");
    write_program(plugin, "../game/endless-sky", script);
    plugin.path("../game")
}

pub(crate) fn write_program(plugin: &Plugin, path: &str, script: &str) {
    plugin.write(path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(plugin.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|it| it.unwrap().into_path());
    let read = |it: PathBuf| {
        (
            it.strip_prefix(folder).unwrap().into(),
            fs::read(it).unwrap(),
        )
    };
    paths.filter(|it| it.is_file()).map(read).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn the_game_gets_the_plugins_in_order_and_the_pilot_and_nothing_of_the_users_is_written() {
    let plugin = Plugin::new();
    let game = install_game(&plugin, NOSY);
    plugin.write("../data/endless-sky/keys.txt", "my keys");
    plugin.write("../data/endless-sky/preferences.txt", "my preferences");
    plugin.write("../data/endless-sky/saves/Mine.txt", "my pilot");
    plugin.write("../addon/data/a.txt", "phrase a\n\tword\n\t\ta\n");
    plugin.write("../addon/plugin.txt", "name \"The Add-on\"\n");
    let mut zip = zip::ZipWriter::new(fs::File::create(plugin.path("../zipped.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    zip.add_directory("z/", options).unwrap();
    zip.start_file("z/sounds/beep.wav", options).unwrap();
    zip.write_all(b"beep").unwrap();
    zip.finish().unwrap();
    let untouched =
        || [plugin.path("../data"), plugin.path(""), game.clone()].map(|it| files_in(&it));
    let before = untouched();

    let outcome = plugin.run("play --game game zipped.zip plugin addon --real --ship Dray");
    outcome.assert_says(0, "with its config in");
    assert!(!outcome.stderr.contains("The game says"), "{outcome:#?}");
    let config = |path: &str| plugin.path(&format!("../cache/skywright/real-game/1/{path}"));
    let read = |path| fs::read_to_string(config(path)).unwrap();
    let seen = read("seen");
    let start = "game --config\n001-zipped\n002-plugin\n003-The-Add-on\npilot ";
    assert!(
        seen.contains(start) && seen.contains("\nship Dray"),
        "{seen}"
    );
    assert_eq!(read("plugins/001-zipped/sounds/beep.wav"), "beep");
    assert_eq!(read("plugins/002-plugin/plugin.txt").trim(), "name plugin");
    assert_eq!(
        read("plugins/003-The-Add-on/plugin.txt"),
        "name \"The Add-on\"\n"
    );
    assert!(config(&format!("plugins/002-plugin/{SPRITE}")).is_file());
    assert_eq!(read("keys.txt"), "my keys");
    assert!(before == untouched());

    let outcome = plugin.run("play --game game addon --real");
    outcome.assert_says(0, "no pilot is playing");
    assert!(read("seen").ends_with("--config\n001-The-Add-on\n"));
    assert!(before == untouched());
}

#[test]
fn a_game_that_outlives_skywright_keeps_its_folder() {
    let plugin = Plugin::new();
    let waits = r#"if mkdir started; then
        for i in $(seq 600); do [ -d started ] && sleep 0.1; done
    fi"#;
    install_game(&plugin, waits);
    let mut first = plugin.command("play --game game --real");
    let mut first = first.stderr(Stdio::null()).spawn().unwrap();
    while !plugin.path("../started").exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    plugin
        .run("play --game game --real")
        .assert_says(0, "real-game/2\n");
}

#[test]
fn the_games_own_errors_are_shown() {
    let plugin = Plugin::new();
    install_game(
        &plugin,
        r#"echo "1-1-1 0:0:0 | W | Bad line." > "$4/errors.txt""#,
    );
    let outcome = plugin.run("play --game game --real");
    outcome.assert_says(0, "The game says:\nBad line.");
    install_game(&plugin, "echo 'No OpenGL here.' >&2; exit 3");
    let outcome = plugin.run("play --game game --real");
    outcome.assert_says(
        2,
        "No OpenGL here.\nerror: the game has failed (exit status: 3)",
    );
}

#[test]
fn a_missing_program_is_explained_and_can_be_named() {
    let plugin = Plugin::new();
    let outcome = plugin.run("play plugin --real");
    outcome.assert_says(2, "the starter universe is not the real game");

    let game = install_game(&plugin, "true");
    fs::rename(game.join("endless-sky"), plugin.path("../other")).unwrap();
    let mut command = plugin.command("play --game game --real");
    Outcome::of(&mut command).assert_says(2, "name it with $SKYWRIGHT_GAME_PROGRAM");
    Outcome::of(command.env("SKYWRIGHT_GAME_PROGRAM", "./other")).assert_says(0, "./other");
    Outcome::of(command.env("SKYWRIGHT_GAME_PROGRAM", "./none"))
        .assert_says(2, "cannot start ./none");
}

#[test]
fn a_program_that_comes_with_a_plugin_is_not_run() {
    let plugin = Plugin::new();
    fs::rename(install_game(&plugin, "touch ran"), plugin.path("bundled")).unwrap();
    let outcome = plugin.run("play --game plugin/bundled plugin --real");
    outcome.assert_says(2, "no program was found");
    assert!(!plugin.path("../ran").exists());
}
