//! `skywright play --real`

use anyhow::ensure;
use skywright_playtest::Export;
use skywright_workspace::{Launch, LaunchOptions, Snapshot};

use super::{Status, note, printable};

pub(super) fn run(snapshot: &Snapshot, pilot: Export) -> anyhow::Result<Status> {
    let options = LaunchOptions {
        save: pilot.save,
        ..LaunchOptions::default()
    };
    let launch = Launch::prepare(snapshot, &options)?;
    let (program, folder) = (launch.program().display(), launch.folder().display());
    let start = format!("starting {program} with its config in {folder}");
    for text in [&pilot.note]
        .into_iter()
        .chain(&launch.notes)
        .chain([&start])
    {
        note(format_args!("note: {}", printable(text)));
    }
    let exit = launch.run()?;
    if !exit.complaints.is_empty() {
        note(format_args!(
            "The game says:\n{}",
            printable(&exit.complaints)
        ));
    }
    ensure!(
        exit.status.success(),
        "the game has failed ({})",
        exit.status
    );
    Ok(Status::Fine)
}
