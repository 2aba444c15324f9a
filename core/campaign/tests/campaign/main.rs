//! Pilots, conversations and `why`, in a plugin on top of the starter universe.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod chains;
mod clauses;
mod exploring;
mod pilots;
mod playing;
mod wording;

use std::sync::Arc;

use skywright_campaign::{Origin, Pilot};
use skywright_syntax::Tree;
use skywright_workspace::{Snapshot, Sources, Workspace};

const SAVE: &str = "pilot Ada Wren\ndate 28 2 3120\nsystem Tallow\nplanet Dripping\n";

fn load(plugin: &str) -> Arc<Snapshot> {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/story.txt"), plugin).unwrap();
    Workspace::open(&Sources {
        plugins: vec![folder.path().into()],
        ..Sources::default()
    })
    .snapshot()
}

/// On Wick, on 1 March 3120, with a Wren.
fn new_pilot(plugin: &str) -> Pilot {
    Origin::UsualStart.pilot(&load(plugin)).unwrap()
}

fn saved(text: &str) -> Origin {
    Origin::Save(Arc::new(Tree::from_bytes(text.as_bytes())))
}

/// A mission from Wick to Dripping, with more lines.
fn mission(name: &str, lines: &str) -> String {
    let lines = String::from_iter(lines.lines().map(|it| format!(" {it}\n")));
    format!("mission {name}\n source Wick\n destination Dripping\n{lines}")
}
