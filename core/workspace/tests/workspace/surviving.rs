//! A live workspace through upheavals of the disk, and through a bug.

use std::fs;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use skywright_workspace::{LiveWorkspace, SaveError, Snapshot, Sources, Workspace};

use crate::{Project, systems};

struct Follower {
    live: LiveWorkspace,
    snapshots: mpsc::Receiver<Arc<Snapshot>>,
}

impl Follower {
    fn after(previous: Option<&mut LiveWorkspace>, sources: Sources) -> Self {
        let (sender, snapshots) = mpsc::channel();
        let live = LiveWorkspace::spawn_after(previous, sources, move |it| drop(sender.send(it)));
        Self { live, snapshots }
    }

    #[track_caller]
    fn waits_for(&self, expected: &str) -> Arc<Snapshot> {
        loop {
            let snapshot = self
                .snapshots
                .recv_timeout(Duration::from_secs(60))
                .unwrap();
            if !snapshot.is_draft && systems(&snapshot) == expected {
                return snapshot;
            }
        }
    }
}

#[test]
fn a_thousand_files_that_change_at_once_end_like_a_cold_load() {
    let project = Project::new();
    let sources = project.sources(&["plugin"]);
    let follower = Follower::after(None, sources.clone());
    follower.waits_for("A=1 B=2 Sol=0");
    for x in [3, 4] {
        for number in 0..1000 {
            project.write(
                &format!("plugin/data/{}/{number}.txt", number % 10),
                format!("system S{number}\n\tpos {x} {number}\n"),
            );
        }
        let cold = Workspace::open(&sources).snapshot();
        assert_eq!(cold.files.len(), 1002);
        assert_eq!(
            follower.waits_for(&systems(&cold)).diagnostics,
            cold.diagnostics
        );
    }
    for folder in 0..10 {
        fs::remove_dir_all(project.path(&format!("plugin/data/{folder}"))).unwrap();
    }
    follower.waits_for("A=1 B=2 Sol=0");
}

#[test]
fn the_folder_around_a_plugin_may_go_and_come_back() {
    let project = Project::new();
    project.write("all/mine/p/data/a.txt", "system A\n\tpos 1 1\n");
    let follower = Follower::after(None, project.sources(&["all/mine/p"]));
    follower.waits_for("A=1 Sol=0");
    fs::rename(project.path("all/mine"), project.path("moved")).unwrap();
    follower.waits_for("Sol=0");
    fs::rename(project.path("moved"), project.path("all/mine")).unwrap();
    follower.waits_for("A=1 Sol=0");
    project.write("all/mine/p/data/a.txt", "system A\n\tpos 2 2\n");
    follower.waits_for("A=2 Sol=0");
}

#[test]
fn a_save_makes_a_folder_that_is_gone_but_replaces_no_broken_zip() {
    let project = Project::new();
    project.write("broken.zip", "no zip");
    let snapshot = Workspace::open(&project.sources(&["gone", "broken.zip"])).snapshot();
    assert!(snapshot.own_plugins().is_empty());
    for file in ["gone/data/a.txt", "gone/data/b.txt"].map(|it| project.path(it)) {
        snapshot.save(&file, "x").unwrap();
        assert_eq!(snapshot.read(&file).unwrap(), b"x");
    }
    let outcome = snapshot.save(&project.path("broken.zip/data/a.txt"), "x");
    assert!(
        matches!(outcome, Err(SaveError::NotInFolder)),
        "{outcome:?}"
    );
}

#[test]
fn a_panic_wakes_the_reader_and_the_next_workspace_counts_on() {
    let project = Project::new();
    let mut first = Follower::after(None, project.sources(&["plugin"]));
    first.waits_for("A=1 B=2 Sol=0");
    assert!(!first.live.has_crashed());
    first.live.read(|_| panic!("a bug"));
    let last = first.waits_for("A=1 B=2 Sol=0");
    assert!(first.live.has_crashed());

    project.write("plugin/data/map.txt", "system A\n\tpos 3 3\n");
    let second = Follower::after(Some(&mut first.live), project.sources(&["plugin"]));
    drop(first);
    assert!(second.waits_for("A=3 Sol=0").revision > last.revision);
}
