use std::fs;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_workspace::{Change, LiveWorkspace, Snapshot, Workspace};

use crate::{Project, codes, systems};

const MAP: &str = "plugin/data/map.txt";

/// The snapshot after the plugin's map has been saved as `text`.
fn after_saving(text: impl AsRef<[u8]>) -> Arc<Snapshot> {
    let project = Project::new();
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    workspace.apply([Change::Disk(project.write(MAP, text))]);
    workspace.snapshot()
}

#[test]
fn only_the_file_that_changed_is_parsed_again() {
    let project = Project::new();
    project.write("plugin/data/other.txt", "system C\n\tpos 3 3");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let before = workspace.snapshot();
    project.write(MAP, "system A\n\tpos 7 7");
    workspace.apply([Change::Disk(project.path("plugin"))]);
    let after = workspace.snapshot();
    let pairs = before.index.files().iter().zip(after.index.files());
    assert_eq!(
        pairs
            .map(|(old, new)| Arc::ptr_eq(old, new))
            .collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(systems(&after), "A=7 C=3 Sol=0");
}

#[test]
fn a_half_written_file_keeps_its_last_good_definitions() {
    for text in [
        "",
        "sys",
        "system A\n",
        "system A\n\tpos 1",
        "# new\nsystem A\n\tpos 1",
    ] {
        let snapshot = after_saving(text);
        assert_eq!(systems(&snapshot), "A=1 B=2 Sol=0", "{text:?}");
        assert!(snapshot.files[1].last_good.is_some());
    }
}

#[test]
fn a_broken_definition_keeps_its_last_good_value_while_others_update() {
    let snapshot = after_saving("system A\n\tpos \"5 5\nsystem B\n\tpos 6 6\n");
    assert_eq!(systems(&snapshot), "A=1 B=6 Sol=0");
    assert_eq!(codes(&snapshot), ["unclosed-quote"]);
}

#[test]
fn a_file_saved_as_utf16_keeps_its_last_good_definitions() {
    let snapshot = after_saving(b"\xff\xfes\0y\0s\0");
    assert_eq!(systems(&snapshot), "A=1 B=2 Sol=0");
}

#[test]
fn deleting_the_end_of_a_file_by_hand_takes_effect() {
    assert_eq!(systems(&after_saving("system A\n\tpos 1 1\n")), "A=1 Sol=0");
    assert_eq!(
        systems(&after_saving("system A\n\tpos 1 1\nsystem B\n")),
        "A=1 B=NaN Sol=0"
    );
}

#[test]
fn a_buffer_stands_in_for_the_disk_until_it_is_closed() {
    let project = Project::new();
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let text = "system A\n\tpos 8 8".to_owned();
    workspace.apply([Change::Buffer {
        path: project.path(MAP),
        version: 4,
        text,
    }]);
    workspace.apply([Change::Disk(project.write(MAP, "system A\n\tpos 9 9"))]);
    assert_eq!(systems(&workspace.snapshot()), "A=8 Sol=0");
    assert_eq!(workspace.snapshot().files[1].buffer_version, Some(4));
    workspace.apply([Change::Closed(project.path(MAP))]);
    assert_eq!(systems(&workspace.snapshot()), "A=9 Sol=0");
}

#[test]
fn changes_outside_data_and_images_give_no_snapshot() {
    let project = Project::new();
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    assert!(!workspace.apply([Change::Disk(project.write("plugin/.git/index", ""))]));
}

#[test]
fn the_watcher_follows_every_way_of_changing_files() {
    let project = Project::new();
    let (sender, snapshots) = mpsc::channel();
    let _live = LiveWorkspace::spawn(project.sources(&["plugin"]), move |it| {
        drop(sender.send(it))
    });
    let wait_until = |holds: &dyn Fn(&Snapshot) -> bool| {
        while !holds(
            &snapshots
                .recv_timeout(Duration::from_secs(30))
                .expect("a reload"),
        ) {}
    };
    let wait_for = |expected: &str| wait_until(&|snapshot| systems(snapshot) == expected);
    wait_for("A=1 B=2 Sol=0");

    project.write(MAP, "system A\n\tpos 3 3");
    wait_for("A=3 Sol=0");
    for x in [4, 5] {
        let temporary = project.write("plugin/data/map.txt~", format!("system A\n\tpos {x} 0"));
        fs::rename(temporary, project.path(MAP)).unwrap();
        wait_for(&format!("A={x} Sol=0"));
    }
    project.write("plugin/data/new/deep/z.txt", "system A\n\tpos 6 6");
    wait_for("A=6 Sol=0");
    fs::rename(
        project.path("plugin/data/new"),
        project.path("plugin/data/early"),
    )
    .unwrap();
    wait_for("A=5 Sol=0");
    fs::remove_file(project.path(MAP)).unwrap();
    wait_for("A=6 Sol=0");

    project.write("next/data/map.txt", "system A\n\tpos 7 7");
    fs::rename(project.path("plugin"), project.path("previous")).unwrap();
    fs::rename(project.path("next"), project.path("plugin")).unwrap();
    wait_for("A=7 Sol=0");
    project.write(MAP, "system A\n\tpos 8 8");
    wait_for("A=8 Sol=0");
    fs::remove_dir_all(project.path("plugin")).unwrap();
    wait_for("Sol=0");
    project.write(MAP, "system A\n\tpos 9 9");
    wait_for("A=9 Sol=0");

    #[cfg(unix)]
    {
        let target = project.write("elsewhere/z.txt", "system Z\n\tpos 1 1");
        std::os::unix::fs::symlink(target, project.path("plugin/data/z.txt")).unwrap();
        wait_for("A=9 Sol=0 Z=1");
        project.write("elsewhere/z.txt", "system Z\n\tpos 2 2");
        wait_for("A=9 Sol=0 Z=2");
    }

    let revision = |snapshot: &Snapshot| snapshot.images.frames("a").next().map(|it| it.revision);
    project.write("plugin/images/a.png", "first");
    let first = std::cell::Cell::new(None);
    wait_until(&|snapshot| {
        first.set(revision(snapshot));
        first.get().is_some()
    });
    project.write("plugin/images/a.png", "second");
    wait_until(&|snapshot| revision(snapshot) > first.get());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_series_of_saves_ends_like_a_cold_load(
        saves in prop::collection::vec(
            ("[abc]", prop::option::of("(system [ABC]\n(\tpos [0-9] 0\n)?(\t(add )?link [ABD]\n)?){1,3}#")),
            1..8,
        ),
    ) {
        let project = Project::new();
        let mut workspace = Workspace::open(&project.sources(&["plugin"]));
        for (name, text) in saves {
            let path = project.write(&format!("plugin/data/{name}.txt"), text.as_deref().unwrap_or(""));
            if text.is_none() {
                fs::remove_file(&path).unwrap();
            }
            workspace.apply([Change::Disk(path)]);
        }
        let (warm, cold) = (workspace.snapshot(), Workspace::open(&project.sources(&["plugin"])).snapshot());
        prop_assert_eq!(systems(&warm), systems(&cold));
        prop_assert_eq!(&warm.diagnostics, &cold.diagnostics);
    }
}
