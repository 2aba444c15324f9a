//! Times `why` for every mission of the game, beside the game's own parse.
//!
//! `$SKYWRIGHT_REFERENCE` is a folder with the program `endless-sky` and its `resources/`.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use skywright_campaign::{Origin, Why};
use skywright_schema::Kind;
use skywright_workspace::{Game, Sources, Workspace};

/// The most that the slowest answer may take, as a share of the game's parse.
const TARGET: f64 = 0.1;

fn median_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_unstable();
    times[runs / 2].as_secs_f64()
}

fn main() -> Result<(), Box<dyn Error>> {
    let reference =
        PathBuf::from(std::env::var_os("SKYWRIGHT_REFERENCE").ok_or("set $SKYWRIGHT_REFERENCE")?);
    let config = tempfile::TempDir::new()?;
    let mut game = Command::new(reference.join("endless-sky"));
    game.arg("-c").arg(config.path()).arg("-p");
    let parse = median_seconds(9, || {
        assert!(game.output().is_ok_and(|it| it.status.success()))
    });

    let snapshot = Workspace::open(&Sources {
        game: Game::Folder(reference.join("resources")),
        ..Sources::default()
    })
    .snapshot();
    let pilot = Origin::UsualStart.pilot(&snapshot)?;
    let (mut shares, mut found) = (Vec::new(), 0);
    for mission in snapshot
        .index
        .story()
        .beats()
        .filter(|it| it.kind() == Kind::Mission)
    {
        let mut why = None;
        let seconds = median_seconds(3, || why = Why::ask(&pilot, mission.name()));
        shares.push((seconds / parse, mission.name()));
        match why.ok_or("a mission is not found by its name")?.chain {
            chain if chain.steps.is_empty() => eprintln!(
                "no way to {}: {}",
                mission.name(),
                chain.obstacles.join("; ")
            ),
            _ => found += 1,
        }
    }
    shares.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("the game's parse: {:.0} ms", parse * 1e3);
    println!("a way is found to {found} of {} missions", shares.len());
    for percentile in [50, 95, 99, 100] {
        let (share, mission) = shares[(shares.len() - 1) * percentile / 100];
        println!("percentile {percentile}: {share:.4} of the parse ({mission})");
    }
    match shares.iter().filter(|it| it.0 >= TARGET).count() {
        0 => Ok(()),
        slow => Err(format!("{slow} answers take {TARGET} of the parse or more").into()),
    }
}
