//! Times the editor from its start to a drawn map, and the game from its start to its menu, each in a
//! real window. It needs `$SKYWRIGHT_REFERENCE` and Xvfb.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

mod timing;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use self::timing::{folder, game_parse, percentile, seconds};

const TARGET: f64 = 5.0;
/// The system that the editor opens on gets a colour that nothing else in its window has.
const BEACON: &str = "government Beacon\n\tcolor 1 0 1\nsystem Sol\n\tgovernment Beacon\n";
/// A script runs once all is loaded and the menu is up, and this one ends the game at once.
const SCRIPT: &str = "test menu\n\tsequence\n\t\tapply\n\t\t\tready = 1\n";

/// A process that ends with the benchmark.
struct Guest(Child);

impl Drop for Guest {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// A display that keeps its pixels in a file of `folder`, and its name.
fn display(folder: &Path) -> (Guest, String) {
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-screen", "0", "1600x900x24", "-fbdir"]);
    let mut server = Guest(server.arg(folder).stdout(Stdio::piped()).spawn().unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next();
    (server, format!(":{}", number.unwrap().unwrap()))
}

fn shows_beacon(screen: &Path) -> bool {
    let bytes = fs::read(screen).unwrap();
    let pixels = bytes[bytes.len() - 1600 * 900 * 4..].chunks_exact(4);
    pixels
        .filter(|it| it[0] > 120 && it[1] < 40 && it[2] > 120)
        .count()
        > 20
}

fn editor_start() -> f64 {
    let home = TempDir::new().unwrap();
    let plugin = home.path().join("plugin");
    fs::create_dir_all(plugin.join("data")).unwrap();
    fs::write(plugin.join("data/beacon.txt"), BEACON).unwrap();
    let (_server, name) = display(home.path());
    let mut editor = Command::new(env!("CARGO_BIN_EXE_skywright"));
    editor
        .arg("--game")
        .arg(folder("SKYWRIGHT_REFERENCE").join("resources"))
        .arg(plugin);
    editor
        .env("DISPLAY", name)
        .env("XDG_DATA_HOME", home.path())
        .stderr(Stdio::null());
    let (start, _editor) = (Instant::now(), Guest(editor.spawn().unwrap()));
    while !shows_beacon(&home.path().join("Xvfb_screen0")) {
        assert!(start.elapsed() < Duration::from_secs(60), "no map is drawn");
        std::thread::sleep(Duration::from_millis(30));
    }
    start.elapsed().as_secs_f64()
}

fn game_start() -> f64 {
    let config = TempDir::new().unwrap();
    fs::create_dir_all(config.path().join("plugins/menu/data")).unwrap();
    fs::write(config.path().join("plugins/menu/data/menu.txt"), SCRIPT).unwrap();
    let (_server, name) = display(config.path());
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    // Without `--debug`, a script runs with no window and no pictures.
    game.arg("-c")
        .arg(config.path())
        .args(["--debug", "--test", "menu"])
        .env("DISPLAY", name);
    seconds(|| assert!(game.output().unwrap().status.success()))
}

fn main() -> ExitCode {
    game_parse();
    let [ours, theirs] =
        [editor_start, game_start].map(|it| percentile((0..3).map(|_| it()).collect(), 50));
    println!(
        "the editor to its map: {ours:.2} s; the game to its menu: {theirs:.1} s, {:.1} times as long",
        theirs / ours
    );
    ExitCode::from(u8::from(theirs / ours < TARGET))
}
