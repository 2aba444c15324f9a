//! Unsaved edits, which are checked in two steps.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use skywright_universe::Planet;
use skywright_workspace::{Change, Game, LiveWorkspace, Snapshot, Sources, Workspace};

use crate::{Project, codes};

const STORY: &str = include_str!("story.txt");

fn buffer(path: &Path, text: &str) -> [Change; 1] {
    [Change::Buffer {
        path: path.into(),
        version: 1,
        text: text.to_owned(),
    }]
}

/// Too long to be checked as a whole on each key.
fn long(text: &str) -> String {
    format!("{text}{}", "# padding\n".repeat(900))
}

fn places(snapshot: &Snapshot) -> Vec<(&str, usize)> {
    snapshot
        .diagnostics
        .iter()
        .map(|it| (it.code.name(), it.start.line))
        .collect()
}

#[test]
fn a_draft_checks_the_root_that_is_typed_in_and_moves_the_other_faults_along() {
    let project = Project::new();
    let text = long(
        "government G\nsystem C\n\tpos 5 5\n\tgovernment G\nsystem D\n\tpos 6 6\n\tgovernment H\n",
    );
    let path = project.write("plugin/data/own.txt", &text);
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    assert_eq!(places(&workspace.snapshot()), [("undefined-reference", 6)]);

    workspace.draft(buffer(&path, &text.replacen("G\n", "Gx\n\tnonsense\n", 1)));
    assert_eq!(
        places(&workspace.snapshot()),
        [("unknown-key", 1), ("undefined-reference", 7)]
    );
    assert!(!workspace.settle(&AtomicBool::new(true)) && workspace.snapshot().is_draft);
    assert!(workspace.settle(&AtomicBool::new(false)) && !workspace.snapshot().is_draft);
    assert_eq!(
        places(&workspace.snapshot()),
        [
            ("unknown-key", 1),
            ("undefined-reference", 4),
            ("undefined-reference", 7)
        ]
    );
}

#[test]
fn a_draft_shares_the_faults_of_other_files_unless_they_point_into_its_own() {
    let project = Project::new();
    let text = long("conversation C\n\t`Hello.`\n");
    let path = project.write("plugin/data/a.txt", &text);
    project.write("plugin/data/b.txt", "conversation C\n\t`Bye.`\n");
    project.write("plugin/data/c.txt", "nonsense\n");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let before = workspace.snapshot();
    workspace.draft(buffer(&path, &format!("#\n{text}")));
    let after = workspace.snapshot();

    let number = |name| before.index.number_of(&path.with_file_name(name)).unwrap();
    let [old, new] = [&before, &after].map(|it| it.diagnostics.in_file(number("c.txt")));
    assert!(after.is_draft && old.len() == 1 && std::ptr::eq(old, new));
    let pointers = [&before, &after].map(|it| {
        let mut faults = it.diagnostics.in_file(number("b.txt")).iter();
        faults.find_map(|it| Some(it.related.as_ref()?.span.start()))
    });
    assert_eq!(pointers, [Some(13), Some(15)]);
}

#[test]
fn the_other_files_follow_by_themselves() {
    let project = Project::new();
    let path = project.write("plugin/data/own.txt", "government G\n");
    project.write("plugin/data/user.txt", "system A\n\tgovernment G\n");
    let (sender, snapshots) = mpsc::channel();
    let live = LiveWorkspace::spawn(project.sources(&["plugin"]), move |it| {
        drop(sender.send(it))
    });
    let [change] = buffer(&path, "government H\n");
    live.send(change);
    let next = || snapshots.recv_timeout(Duration::from_secs(60)).unwrap();
    let found = [next(), next(), next()].map(|it| (it.is_draft, codes(&it)));
    assert_eq!(
        found,
        [
            (false, vec![]),
            (true, vec![]),
            (false, vec!["undefined-reference"])
        ]
    );
}

#[test]
fn a_damaged_file_is_judged_as_it_is_written() {
    let project = Project::new();
    let path = project.write("plugin/data/own.txt", "system C\n\tpos 5 5\n\tlink A\n");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    workspace.apply(buffer(&path, "system C\n\tpos 1 1\n\tattributes \"open\n"));
    assert_eq!(
        codes(&workspace.snapshot()),
        ["same-position", "same-position", "unclosed-quote"]
    );
}

#[test]
fn unsaved_text_maps_to_the_same_definition_on_disk() {
    let project = Project::new();
    let path = project.path("plugin/data/map.txt");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let text = "# new\n\nsystem A\n\tpos 1 1\nsystem B\n\thidden\n\tpos 2 2\n";
    workspace.apply(buffer(&path, text));
    let snapshot = workspace.snapshot();
    let line = |word| {
        snapshot
            .saved_position(
                snapshot.index.file(&path).unwrap(),
                text.find(word).unwrap(),
            )
            .line
    };
    assert_eq!(["system A", "hidden", "2 2"].map(line), [0, 2, 3]);
}

fn insertion() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "",
            "",
            "x",
            "é",
            "\n",
            "\t",
            "\n\t",
            " ",
            "\"",
            "`",
            "#",
            "\r\n",
            "overwrite\n",
            "\n\t\tnever",
            "\n\tlink Lantern",
            "\nmission First\n",
            "\n# skywright: allow undefined-reference\n",
        ][..],
    )
}

fn map_root() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "system A\n\tpos 1 1\n\tobject P\n",
            "system A\n\tadd object Q\n",
            "system A\n\tpos 3 1\n",
            "system B\n\tpos 2 2\n\tobject Q\n",
            "system B\n\tobject P\n",
            "system B\n\tpos 6 6\n\tobject P\n",
            "system C\n\tpos 4 4\n\tobject R\n",
            "system C\n\tremove object\n",
            "overwrite\nsystem C\n\tpos 5 5\n",
            "overwrite\nplanet P\n",
            "planet P\n",
            "planet Q\nplanet R\n",
            "government G\n",
        ][..],
    )
}

/// The systems, and those of each planet.
fn map(snapshot: &Snapshot) -> (String, Vec<Vec<String>>) {
    let universe = &snapshot.universe;
    let homes = universe.all::<Planet>().map(|(id, _)| {
        let homes = universe.homes(id).iter().map(|&it| universe.name(it));
        Vec::from_iter(homes.chain([universe.name(id)]).map(str::to_owned))
    });
    (crate::systems(snapshot), homes.collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 160, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_draft_has_the_map_of_a_cold_load(
        edits in prop::collection::vec((0..2_usize, any::<Index>(), prop::option::weighted(0.75, map_root()), any::<bool>()), 1..10),
    ) {
        let project = Project::new();
        let (names, mut files) = (["plugin/data/a.txt", "plugin/data/b.txt"], [vec![], vec![]]);
        let paths = names.map(|it| project.write(it, ""));
        let mut workspace = Workspace::open(&project.sources(&["plugin"]));
        for (file, place, root, replaces) in edits {
            let roots = &mut files[file];
            match root {
                Some(root) if replaces && !roots.is_empty() => *place.get_mut(roots) = root,
                Some(root) => roots.insert(place.index(roots.len() + 1), root),
                None if roots.is_empty() => {}
                None => _ = roots.remove(place.index(roots.len())),
            }
            workspace.draft(buffer(&paths[file], &roots.concat()));
            project.write(names[file], roots.concat());
            let cold = Workspace::open(&project.sources(&["plugin"])).snapshot();
            prop_assert_eq!(map(&workspace.snapshot()), map(&cold));
        }
    }

    #[test]
    fn any_series_of_edits_gives_the_diagnostics_of_a_cold_load(
        edits in prop::collection::vec((0..2_usize, any::<Index>(), any::<bool>(), select(&[0, 0, 1, 1, 7, 90][..]), insertion(), 0..3), 1..8),
    ) {
        let project = Project::new();
        let (first, second) = STORY.split_once("# cut\n").unwrap();
        let mut files = [("plugin/data/a.txt", long(first), first.len()), ("plugin/data/b.txt", second.to_owned(), second.len())];
        let save = |files: &[(&str, String, usize); 2]| files.each_ref().map(|(name, text, _)| project.write(name, text));
        let (paths, sources) = (save(&files), Sources { game: Game::Starter, ..project.sources(&["plugin"]) });
        let mut workspace = Workspace::open(&sources);
        for (file, place, is_at_an_ending, length, new, pause) in edits {
            let (_, text, reach) = &mut files[file];
            let start = text.floor_char_boundary(place.index(*reach));
            let start = start + text[start..].find('\n').filter(|_| is_at_an_ending).unwrap_or_default();
            text.replace_range(start..text.floor_char_boundary(start + length), new);
            workspace.draft(buffer(&paths[file], text));

            let draft = workspace.snapshot();
            let spans = draft.diagnostics.iter().flat_map(|it| {
                let edits = it.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
                it.span.into_iter().chain(edits).map(|span| (&it.path, span)).chain(it.related.iter().map(|it| (&it.path, it.span)))
            });
            for (path, span) in spans {
                prop_assert!(draft.index.file(path).unwrap().tree().text().get(span.range()).is_some());
            }
            if pause > 0 {
                workspace.settle(&AtomicBool::new(pause == 1));
            }
        }
        workspace.settle(&AtomicBool::new(false));
        save(&files);
        prop_assert_eq!(&workspace.snapshot().diagnostics, &Workspace::open(&sources).snapshot().diagnostics);
    }
}

#[test]
fn a_wormhole_keeps_its_order_as_an_end_is_edited_and_turns_as_that_is_moved() {
    let project = Project::new();
    let end = |name, x| format!("system {name}\n\tpos {x} 7\n\tobject Gate\n");
    let first = project.write("plugin/data/a.txt", end("X", 7));
    project.write("plugin/data/b.txt", end("Y", 8) + "planet Gate\n");
    let last = project.write("plugin/data/c.txt", "");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let has_homes = |workspace: &Workspace, homes: [&str; 3]| {
        map(&workspace.snapshot()).1.iter().any(|it| *it == homes)
    };

    workspace.draft(buffer(&first, &end("X", 9)));
    assert!(has_homes(&workspace, ["X", "Y", "Gate"]));
    workspace.draft([buffer(&first, ""), buffer(&last, &end("X", 9))].concat());
    assert!(has_homes(&workspace, ["Y", "X", "Gate"]));
}

#[test]
fn a_saved_file_is_in_a_draft_before_all_is_checked() {
    let project = Project::new();
    project.write("plugin/data/own.txt", "government G\n");
    project.write("plugin/data/user.txt", "system A\n\tgovernment G\n");
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    let path = project.write("plugin/data/own.txt", "government H\nsystem C\n\tpos 9 9\n");
    workspace.draft([Change::Disk(path)]);
    let draft = workspace.snapshot();
    assert_eq!(
        (draft.is_draft, &*crate::systems(&draft)),
        (true, "A=1 B=2 C=9 Sol=0")
    );
    workspace.settle(&AtomicBool::new(false));
    assert_eq!(codes(&workspace.snapshot()), ["undefined-reference"]);
}

#[test]
fn in_a_large_world_a_draft_goes_by_the_story_of_the_last_whole_check() {
    let project = Project::new();
    let comment = format!("#{}\n", "-".repeat(1 << 20));
    project.write("game/data/bulk.txt", comment.repeat(21));
    let text = "mission M\n\tinvisible\n\ton offer\n\t\tstage = 1\n\
        mission N\n\tinvisible\n\tto offer\n\t\tstage == 1\n";
    let path = project.write("plugin/data/own.txt", text);
    let mut workspace = Workspace::open(&project.sources(&["plugin"]));
    assert_eq!(places(&workspace.snapshot()), []);

    workspace.draft(buffer(&path, &text.replace("== 1", "== 2")));
    assert_eq!(places(&workspace.snapshot()), [("impossible-condition", 7)]);
    workspace.draft(buffer(&path, &text.replace("= 1", "= 2")));
    assert_eq!(places(&workspace.snapshot()), [("impossible-condition", 7)]);
    workspace.settle(&AtomicBool::new(false));
    assert_eq!(places(&workspace.snapshot()), []);
}
