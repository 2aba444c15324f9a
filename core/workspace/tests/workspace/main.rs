//! Workspaces over real folders.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod finding;
mod loading;
mod reloading;
mod saving;
mod surviving;
mod typing;

use std::fs;
use std::path::PathBuf;

use skywright_universe::System;
use skywright_workspace::{Game, Snapshot, Sources};
use tempfile::TempDir;

/// A tiny game in `game/` and a plugin in `plugin/`.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("game/data/map.txt", "system Sol\n\tpos 0 0\n");
        project.write(
            "plugin/data/map.txt",
            "system A\n\tpos 1 1\nsystem B\n\tpos 2 2\n",
        );
        project
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn sources(&self, plugins: &[&str]) -> Sources {
        Sources {
            game: Game::Folder(self.path("game")),
            plugins: plugins.iter().map(|plugin| self.path(plugin)).collect(),
            trust_asset_lists: false,
            ..Sources::default()
        }
    }
}

/// Each system's name and x, such as `A=1 Sol=0`.
fn systems(snapshot: &Snapshot) -> String {
    let universe = &snapshot.universe;
    let describe = |(id, system): (_, &System)| {
        format!(
            "{}={}",
            universe.name(id),
            system.position.map_or(f64::NAN, |it| it.x)
        )
    };
    universe.all().map(describe).collect::<Vec<_>>().join(" ")
}

fn codes(snapshot: &Snapshot) -> Vec<&'static str> {
    snapshot
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.code.name())
        .collect()
}
