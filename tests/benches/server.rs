//! Times keystrokes and completions over the protocol, beside the game's own parse, and watches the
//! server's memory. It needs Linux, and the variables of `tests/reference`.
//!
//! Each edit adds a letter at the end of a random line or takes it away again. A completion is
//! asked for right after an edit, as when typing, and is timed from that edit on.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

#[path = "../client.rs"]
mod client;
mod tenfold;
mod timing;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use serde_json::json;
use walkdir::WalkDir;

use self::client::{Client, place, range, uri};
use self::timing::{folder, game_parse, percentile, resident_megabytes, seconds};

/// The most that the 95th percentile may take, as a share of the game's parse.
const TARGET: f64 = 0.05;
const MOST_MEGABYTES: usize = 300;
/// The most that memory may grow from the first tenth of the edits to the last.
const MOST_GROWTH: f64 = 1.1;
/// The most that a keystroke may slow with ten times the game, or with every plugin.
const MOST_SLOWING: f64 = 2.0;
const TIMED_EDITS: usize = 400;
const ALL_EDITS: usize = 10_000;
/// Between timed keys, in turn: from a held key to a pause in which all is checked again.
const GAPS: [u64; 7] = [0, 5, 15, 30, 45, 80, 150];

/// The data files of a source with their sizes, the largest last.
fn data_files(source: &Path) -> Vec<(u64, PathBuf)> {
    let entries = WalkDir::new(source.join("data"))
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let mut files =
        Vec::from_iter(entries.map(|it| (it.metadata().unwrap().len(), it.into_path())));
    files.sort();
    files
}

struct Typist<'a> {
    client: Client,
    file: &'a Path,
    /// Where a letter can be added: a line, and a column in it.
    spots: Vec<(usize, usize)>,
    dice: oorandom::Rand32,
    spot: (usize, usize),
    version: usize,
}

impl<'a> Typist<'a> {
    fn new(game: &Path, root: &Path, file: &'a Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skywright"));
        command.arg("lsp");
        let options = json!({ "game": game, "assets": "names" });
        let (mut client, _) = Client::start(
            command,
            json!({ "rootUri": uri(root), "capabilities": {}, "initializationOptions": options }),
        );
        let text = std::fs::read_to_string(file).unwrap();
        client.open(file, &text);
        client.diagnostics(file, Some(1));
        let ends = text.lines().map(|it| {
            it.trim_end()
                .trim_end_matches(['"', '`'])
                .encode_utf16()
                .count()
        });
        Self {
            client,
            file,
            spots: ends.enumerate().filter(|it| it.1 > 0).collect(),
            dice: oorandom::Rand32::new(1),
            spot: (0, 0),
            version: 1,
        }
    }

    /// Gives where the cursor then is.
    fn press_key(&mut self) -> (usize, usize) {
        self.version += 1;
        let adds = self.version.is_multiple_of(2);
        if adds {
            self.spot = self.spots[self.dice.rand_range(0..self.spots.len() as u32) as usize];
        }
        let (line, column) = self.spot;
        self.client.edit(
            self.file,
            self.version,
            range(line, column, column + usize::from(!adds)),
            if adds { "x" } else { "" },
        );
        (line, column + usize::from(adds))
    }

    fn keystroke(&mut self) {
        self.press_key();
        self.client.diagnostics(self.file, Some(self.version));
    }

    fn completion(&mut self) {
        let (line, column) = self.press_key();
        assert!(
            self.client
                .request("textDocument/completion", place(self.file, line, column))["items"]
                .is_array()
        );
    }

    fn time(&mut self, act: fn(&mut Self)) -> Vec<f64> {
        let timed = GAPS.iter().cycle().take(TIMED_EDITS).map(|&gap| {
            std::thread::sleep(Duration::from_millis(gap));
            seconds(|| act(self))
        });
        timed.collect()
    }

    /// The most that is resident during so many more edits.
    fn megabytes_over(&mut self, edits: usize) -> usize {
        let resident = |_| {
            self.keystroke();
            resident_megabytes(self.client.server.id()) as usize
        };
        (0..edits).map(resident).max().unwrap()
    }
}

fn main() -> ExitCode {
    let (reference, parse) = (folder("SKYWRIGHT_REFERENCE"), game_parse());
    let plugins = std::fs::read_dir(folder("SKYWRIGHT_CORPUS"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let plugin = plugins
        .max_by_key(|it| data_files(it).iter().map(|it| it.0).sum::<u64>())
        .unwrap();
    let game = reference.join("resources");
    let (mut is_on_target, mut usual) = (true, Vec::new());
    for root in [&plugin, &game] {
        let (_, file) = data_files(root).pop().unwrap();
        println!(
            "{}",
            file.strip_prefix(root.parent().unwrap()).unwrap().display()
        );
        let mut typist = Typist::new(&game, root, &file);
        for (name, act) in [
            ("keystroke", Typist::keystroke as fn(&mut _)),
            ("completion", Typist::completion),
        ] {
            let times = typist.time(act);
            let [median, high] = [50, 95].map(|rank| percentile(times.clone(), rank));
            println!(
                "  {name}: median {:.1} ms, p95 {:.1} ms, which is 1/{:.0} of the parse",
                median * 1e3,
                high * 1e3,
                parse / high
            );
            is_on_target &= high < parse * TARGET;
            usual.extend((name == "keystroke").then_some(high));
        }
        let [first, most, last] =
            [1, 8, 1].map(|tenths| typist.megabytes_over(ALL_EDITS / 10 * tenths));
        println!(
            "  memory over {ALL_EDITS} edits: {first} MB in the first tenth, {last} MB in the last"
        );
        is_on_target &=
            most.max(last) < MOST_MEGABYTES && last as f64 <= first as f64 * MOST_GROWTH;
    }

    let large = tempfile::TempDir::new().unwrap();
    tenfold::write(&game, large.path());
    let corpus = folder("SKYWRIGHT_CORPUS");
    let largest = |root: &Path| data_files(root).pop().unwrap().1;
    for (what, game, root, file, usual) in [
        (
            "the plugin on ten times the game",
            large.path(),
            &*plugin,
            largest(&plugin),
            usual[0],
        ),
        (
            "ten times the game",
            large.path(),
            large.path(),
            largest(large.path()),
            usual[1],
        ),
        (
            "the plugin beside all others",
            &*game,
            &*corpus,
            largest(&plugin),
            usual[0],
        ),
    ] {
        let high = percentile(Typist::new(game, root, &file).time(Typist::keystroke), 95);
        println!(
            "{what}: keystroke p95 {:.1} ms, {:.1} times as long",
            high * 1e3,
            high / usual
        );
        is_on_target &= high <= usual * MOST_SLOWING;
    }
    ExitCode::from(u8::from(!is_on_target))
}
