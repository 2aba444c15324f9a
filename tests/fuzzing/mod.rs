//! Seeded damage to data files, and all that a user could then do with them.
//!
//! `SKYWRIGHT_FUZZ=50` tries 50 times as many seeds, and `SKYWRIGHT_FUZZ=7..9` just those seeds.

mod mutation;
mod usage;

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use skywright_script::Dice;

pub(crate) use self::mutation::Mutator;
pub(crate) use self::usage::{consult, play, try_out};

/// Runs a case for each seed, and names all the seeds at which it panics or hangs.
pub(crate) fn fuzz(usual_count: u64, case: fn(&mut Dice)) {
    /// A case takes a second or so.
    const HANG: Duration = Duration::from_secs(120);
    let mut failed = Vec::new();
    for seed in seeds(usual_count) {
        let (finish, finished) = mpsc::channel();
        let thread = std::thread::Builder::new().name(format!("seed {seed}"));
        let run = move || {
            case(&mut Dice::new(seed));
            finish.send(())
        };
        thread.spawn(run).unwrap();
        match finished.recv_timeout(HANG) {
            Ok(()) => {}
            Err(RecvTimeoutError::Disconnected) => failed.push(seed),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs, and {failed:?} fail"),
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

fn seeds(usual_count: u64) -> Range<u64> {
    let asked = std::env::var("SKYWRIGHT_FUZZ").unwrap_or_else(|_| "1".to_owned());
    let number = |text: &str| -> u64 {
        text.parse()
            .expect("SKYWRIGHT_FUZZ is a factor, such as 50, or seeds, such as 7..9")
    };
    match asked.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => 0..usual_count * number(&asked),
    }
}

/// One of some things, which are not none.
pub(crate) fn pick<T>(dice: &mut Dice, items: impl IntoIterator<Item = T>) -> T {
    let mut items = Vec::from_iter(items);
    items.swap_remove(below(dice, items.len()))
}

pub(crate) fn below(dice: &mut Dice, count: usize) -> usize {
    dice.roll(count as u64) as usize
}
