//! `skywright play`

use anyhow::Context as _;
use clap::Args;
use skywright_playtest::Shortcut;
use skywright_workspace::pilots_folder;

use super::{PilotArguments, SourceArguments, Status, require_whole};
use crate::game::{GameView, Snapshots, run_window};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    pilot: PilotArguments,
    /// Begin with this mission's offer, where it is made, whatever its conditions say
    #[arg(long, value_name = "NAME")]
    mission: Option<String>,
    /// Begin in flight in this system
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// Begin with this ship as the flagship
    #[arg(long, value_name = "NAME")]
    ship: Option<String>,
    /// Decides all chance
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let snapshots = Snapshots::watch(arguments.sources.resolve()?);
    let snapshot = require_whole(snapshots.first().context("cannot load the sources")?)?;
    let shortcut = Shortcut {
        mission: arguments.mission,
        system: arguments.system,
        ship: arguments.ship,
    };
    let has_shortcut = shortcut != Shortcut::default();
    let pilot = arguments.pilot;
    let mut game = GameView::new(&snapshot, arguments.seed, pilots_folder());
    if has_shortcut || pilot.save.is_some() || pilot.start.is_some() {
        pilot.with_origin(|origin| game.begin(origin))?;
    }
    if has_shortcut {
        game.take_shortcut(&shortcut)?;
    }
    run_window(game, snapshot, snapshots)?;
    Ok(Status::Fine)
}
