//! Times `skywright test` beside the real game, each from its start to its exit. It needs
//! `$SKYWRIGHT_REFERENCE`, and plugins that each hold a test of their folder's name: as arguments, or in
//! the folder `$SKYWRIGHT_SCRIPTED`, of which it takes four.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

mod timing;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use self::timing::{folder, game_parse, percentile, seconds};

const TARGET: f64 = 20.0;

fn time(command: &mut Command) -> f64 {
    seconds(|| assert!(command.output().unwrap().status.success(), "{command:?}"))
}

fn main() -> ExitCode {
    let reference = folder("SKYWRIGHT_REFERENCE");
    let mut plugins = Vec::from_iter(
        std::env::args()
            .skip(1)
            .filter(|it| it != "--bench")
            .map(PathBuf::from),
    );
    if plugins.is_empty() {
        let entries = std::fs::read_dir(folder("SKYWRIGHT_SCRIPTED")).unwrap();
        let mut all = Vec::from_iter(
            entries
                .map(|it| it.unwrap().path())
                .filter(|it| it.is_dir()),
        );
        all.sort();
        plugins.extend(all.iter().step_by(all.len().div_ceil(4)).cloned());
    }
    game_parse();
    let ratio = |plugin: &PathBuf| {
        let (name, config) = (
            plugin.file_name().unwrap(),
            tempfile::TempDir::new().unwrap(),
        );
        std::fs::create_dir(config.path().join("plugins")).unwrap();
        time(
            Command::new("cp")
                .arg("-r")
                .arg(plugin)
                .arg(config.path().join("plugins")),
        );
        let theirs = time(
            Command::new(reference.join("endless-sky"))
                .arg("-c")
                .arg(config.path())
                .arg("--test")
                .arg(name),
        );
        let mut test = Command::new(env!("CARGO_BIN_EXE_skywright"));
        test.args(["test", "--game"])
            .arg(reference.join("resources"))
            .arg(plugin)
            .arg("--name")
            .arg(name);
        let ours = percentile((0..5).map(|_| time(&mut test)).collect(), 50);
        println!(
            "{}: {ours:.2} s against {theirs:.1} s, {:.0} times as fast",
            name.display(),
            theirs / ours
        );
        theirs / ours
    };
    let least = plugins.iter().map(ratio).fold(f64::INFINITY, f64::min);
    ExitCode::from(u8::from(least < TARGET))
}
