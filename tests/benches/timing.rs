//! What the benchmarks share.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

pub(crate) fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("set ${variable}"))
        .into()
}

pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub(crate) fn percentile(mut times: Vec<f64>, rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * rank / 100]
}

/// The seconds that the game takes to read its own files, once.
pub(crate) fn one_parse() -> f64 {
    let config = tempfile::TempDir::new().unwrap();
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    game.arg("-c").arg(config.path()).arg("-p");
    seconds(|| assert!(game.output().unwrap().status.success()))
}

/// The median of those, which every time is set beside.
#[allow(dead_code, reason = "one benchmark takes turns with the game instead")]
pub(crate) fn game_parse() -> f64 {
    let parse = percentile((0..9).map(|_| one_parse()).collect(), 50);
    println!("the game's parse: {:.0} ms", parse * 1e3);
    parse
}

/// How much of a process is in memory, as Linux reports it.
#[allow(dead_code, reason = "not every benchmark measures memory")]
pub(crate) fn resident_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|it| it.starts_with("VmRSS")).unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1e3
}
