//! Times a cold `check` beside the game's own parse, and sees how it grows with ten times the game and
//! with every plugin at once. It needs Linux, GNU `time`, and the variables of `tests/reference`.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

mod tenfold;
mod timing;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use rayon::prelude::*;
use walkdir::WalkDir;

use self::timing::{folder, one_parse, percentile, seconds};

const LEAST_SPEED: f64 = 3.0;
const MOST_MEGABYTES: f64 = 150.0;
const MOST_GROWTH: f64 = 12.0;
const ROUNDS: usize = 25;
const PROGRAM: &str = env!("CARGO_BIN_EXE_skywright");

/// What is checked.
#[derive(Clone, Copy)]
struct World<'a> {
    game: &'a Path,
    plugins: &'a [PathBuf],
}

impl World<'_> {
    /// Gives the standard error.
    fn check(self, command: &mut Command) -> String {
        command.args(["check", "--format", "json", "--assets", "names", "--game"]);
        command.arg(self.game).args(self.plugins);
        let output = command.stdout(Stdio::null()).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn seconds(self) -> f64 {
        seconds(|| drop(self.check(&mut Command::new(PROGRAM))))
    }

    fn peak_megabytes(self) -> f64 {
        let report = self.check(Command::new("time").args(["--format", "%M", PROGRAM]));
        report.lines().last().unwrap().parse::<f64>().unwrap() / 1e3
    }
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
    let large = tempfile::TempDir::new().unwrap();
    tenfold::write(&game, large.path());
    let corpus = std::fs::read_dir(folder("SKYWRIGHT_CORPUS")).unwrap();
    let mut plugins = Vec::from_iter(corpus.map(|it| it.unwrap().path()).filter(|it| it.is_dir()));
    plugins.sort();
    let worlds = [(&*game, &[][..]), (large.path(), &[]), (&game, &plugins)];
    let worlds = worlds.map(|(game, plugins)| World { game, plugins });

    // They take turns, so that a slow spell of the machine falls on all alike.
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| (one_parse(), worlds.map(World::seconds))));
    let parse = percentile(rounds.iter().map(|it| it.0).collect(), 50);
    let times =
        [0, 1, 2].map(|world| percentile(rounds.iter().map(|it| it.1[world]).collect(), 50));
    let memories = worlds.map(World::peak_megabytes);

    let (time, memory) = (times[0], memories[0]);
    println!("the game's parse: {:.0} ms", parse * 1e3);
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
    for (what, world) in [("ten times the game", 1), ("every plugin", 2)] {
        let [slower, larger] = [times[world] / time, memories[world] / memory];
        println!("{what}: {slower:.1} times the time, and {larger:.1} times the memory");
        is_on_target &= slower.max(larger) <= MOST_GROWTH;
    }
    ExitCode::from(u8::from(!is_on_target))
}
