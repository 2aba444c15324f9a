//! Times a cold `check` beside the game's own parse, and sees how it grows with ten times the game and
//! with every plugin at once. It needs Linux, GNU `time`, and the variables of `tests/reference`.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

mod tenfold;
mod timing;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use rayon::prelude::*;
use walkdir::WalkDir;

use self::timing::{folder, game_parse, percentile, seconds};

const LEAST_SPEED: f64 = 3.0;
const MOST_MEGABYTES: f64 = 150.0;
const MOST_GROWTH: f64 = 12.0;

/// The median seconds of `check`, and its peak in megabytes.
fn check(game: &Path, plugins: &[PathBuf]) -> (f64, f64) {
    let run = |mut command: Command| {
        command.args(["check", "--format", "json", "--assets", "names", "--game"]);
        let output = command
            .arg(game)
            .args(plugins)
            .stdout(Stdio::null())
            .output()
            .unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let program = env!("CARGO_BIN_EXE_skywright");
    let times = (0..15).map(|_| seconds(|| drop(run(Command::new(program)))));
    let mut measured = Command::new("time");
    measured.args(["--format", "%M", program]);
    let kilobytes: f64 = run(measured).lines().last().unwrap().parse().unwrap();
    (percentile(times.collect(), 50), kilobytes / 1e3)
}

/// The seconds in which all cores list and read the data files and find their lines, in a running process.
fn floor(game: &Path) -> f64 {
    let count_lines = || {
        let entries = WalkDir::new(game.join("data")).into_iter().flatten();
        let files = Vec::from_iter(entries.filter(|it| it.file_type().is_file()));
        let texts = files
            .par_iter()
            .map(|it| std::fs::read_to_string(it.path()).unwrap());
        assert!(texts.map(|it| it.lines().count()).sum::<usize>() > 100_000);
    };
    percentile((0..15).map(|_| seconds(count_lines)).collect(), 50)
}

fn main() -> ExitCode {
    let game = folder("SKYWRIGHT_REFERENCE").join("resources");
    let (parse, (time, memory)) = (game_parse(), check(&game, &[]));
    println!(
        "check: {:.0} ms, {:.1} times as fast as the parse, in {memory:.0} MB",
        time * 1e3,
        parse / time
    );
    println!(
        "reading the files and finding their lines: {:.1} ms",
        floor(&game) * 1e3
    );
    let mut is_on_target = parse / time >= LEAST_SPEED && memory < MOST_MEGABYTES;

    let large = tempfile::TempDir::new().unwrap();
    tenfold::write(&game, large.path());
    let corpus = std::fs::read_dir(folder("SKYWRIGHT_CORPUS")).unwrap();
    let mut plugins = Vec::from_iter(corpus.map(|it| it.unwrap().path()).filter(|it| it.is_dir()));
    plugins.sort();
    for (what, (more_time, more_memory)) in [
        ("ten times the game", check(large.path(), &[])),
        ("every plugin", check(&game, &plugins)),
    ] {
        let [slower, larger] = [more_time / time, more_memory / memory];
        println!("{what}: {slower:.1} times the time, and {larger:.1} times the memory");
        is_on_target &= slower.max(larger) <= MOST_GROWTH;
    }
    ExitCode::from(u8::from(!is_on_target))
}
