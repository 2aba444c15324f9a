//! Commands that change files, while they are killed or the disk is full.

use std::fs;
use std::process::{Command, Stdio};

use skywright_workspace::Workspace;

use crate::plugin::{Outcome, Plugin};

const RENAME: &str = "rename plugin --kind system --from Haven --to Harbor";

/// A file that names the system, with a comment of so many bytes.
fn mention(system: &str, length: usize) -> String {
    format!("system {system}\n\tadd hidden\n#{}\n", "x".repeat(length))
}

#[test]
fn a_save_that_is_killed_tears_no_file_and_leaves_none_that_is_loaded() {
    let plugin = Plugin::new();
    let files = Vec::from_iter((100..200).map(|it| format!("data/many/{it}.txt")));
    let [old, new] = ["Haven", "Harbor"].map(|it| mention(it, 20_000));
    let reset = || {
        plugin.write("data/map.txt", crate::plugin::MAP);
        files.iter().for_each(|it| plugin.write(it, &old));
    };
    reset();
    let before = Workspace::open(&plugin.sources()).snapshot();
    let is_caught_in_a_save = |_| {
        let mut command = plugin.command(RENAME);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while plugin.read(&files[0]) == old && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(plugin.read(&files[0]), new);
        for text in files.iter().map(|it| plugin.read(it)) {
            assert!(text == old || text == new);
        }
        reset();
        fs::read_dir(plugin.path("data/many")).unwrap().count() > files.len()
    };
    assert!((0..100).any(is_caught_in_a_save));

    // The game, too, loads only what ends in .txt.
    let after = Workspace::open(&plugin.sources()).snapshot();
    assert_eq!(after.files.len(), before.files.len());
    assert_eq!(after.diagnostics, before.diagnostics);
}

/// Runs the program so that writing a file fails after a few kilobytes.
fn run_on_a_full_disk(plugin: &Plugin, arguments: &str) -> Outcome {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$@""#, "sh"]);
    let program = plugin.command(arguments);
    shell.arg(program.get_program()).args(program.get_args());
    shell.envs(program.get_envs().filter_map(|it| Some((it.0, it.1?))));
    Outcome::of(shell.current_dir(program.get_current_dir().unwrap()))
}

#[test]
fn on_a_full_disk_every_file_stays_as_it_was() {
    let plugin = Plugin::new();
    plugin.write(
        "data/zenith.txt",
        mention("Haven", 20_000).replace('\t', "  "),
    );
    let contents = || {
        let files = fs::read_dir(plugin.path("data")).unwrap().flatten();
        std::collections::BTreeMap::from_iter(files.map(|it| (it.path(), fs::read(it.path()).ok())))
    };
    let before = contents();
    for arguments in [RENAME, "fmt plugin/data/zenith.txt"] {
        run_on_a_full_disk(&plugin, arguments).assert_says(2, "zenith.txt: File too large");
        assert!(contents() == before, "{arguments}");
    }
}
