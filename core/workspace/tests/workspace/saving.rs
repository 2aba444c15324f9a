use std::fs;

use skywright_workspace::{SaveError, Workspace};

use crate::Project;

#[test]
fn saving_writes_the_exact_bytes_and_leaves_nothing_behind() {
    let project = Project::new();
    let path = project.path("plugin/data/map.txt");
    let text = "\u{feff}system A\r\n  pos 1 1";
    Workspace::open(&project.sources(&["plugin"]))
        .snapshot()
        .save(&path, text)
        .unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
    assert_eq!(
        fs::read_dir(project.path("plugin/data")).unwrap().count(),
        1
    );
}

#[test]
fn the_game_is_never_written_even_when_it_is_given_as_a_plugin() {
    let project = Project::new();
    for plugins in [&["plugin"][..], &["game"], &[]] {
        let snapshot = Workspace::open(&project.sources(plugins)).snapshot();
        let outcome = snapshot.save(&project.path("game/data/map.txt"), "");
        assert!(matches!(outcome, Err(SaveError::Game)), "{outcome:?}");
    }
}

#[test]
fn a_plugin_installed_inside_the_game_can_be_saved() {
    let project = Project::new();
    let path = project.write("game/plugins/p/data/a.txt", "");
    Workspace::open(&project.sources(&["game/plugins/p"]))
        .snapshot()
        .save(&path, "x")
        .unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "x");
}

#[test]
fn a_read_only_file_is_left_alone() {
    let project = Project::new();
    let path = project.path("plugin/data/map.txt");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let outcome = Workspace::open(&project.sources(&["plugin"]))
        .snapshot()
        .save(&path, "");
    assert!(matches!(outcome, Err(SaveError::ReadOnly)), "{outcome:?}");
}

#[cfg(unix)]
#[test]
fn links_are_written_through_unless_they_lead_into_the_game() {
    let project = Project::new();
    let shared = project.write("shared.txt", "");
    std::os::unix::fs::symlink(&shared, project.path("plugin/data/shared.txt")).unwrap();
    std::os::unix::fs::symlink(project.path("game/data"), project.path("plugin/data/base"))
        .unwrap();
    let snapshot = Workspace::open(&project.sources(&["plugin"])).snapshot();
    snapshot
        .save(&project.path("plugin/data/shared.txt"), "x")
        .unwrap();
    assert_eq!(fs::read_to_string(shared).unwrap(), "x");
    let outcome = snapshot.save(&project.path("plugin/data/base/map.txt"), "");
    assert!(matches!(outcome, Err(SaveError::Game)), "{outcome:?}");
}

#[test]
fn a_picture_replaces_no_other_and_stays_out_of_the_game() {
    let project = Project::new();
    project.write("game/images/ship/tern.png", "the game's");
    let snapshot = Workspace::open(&project.sources(&["plugin"])).snapshot();
    let add =
        |root, png: &str| snapshot.add_picture(&project.path(root), "ship", "Tern", png.as_bytes());
    let sprites = ["first", "second", "first"].map(|png| add("plugin", png).unwrap());
    assert_eq!(sprites, ["ship/tern 2", "ship/tern 3", "ship/tern 2"]);
    let first = project.path("plugin/images/ship/tern 2.png");
    assert_eq!(fs::read_to_string(&first).unwrap(), "first");
    assert_eq!(fs::read_dir(first.parent().unwrap()).unwrap().count(), 2);
    assert!(matches!(add("game", "third"), Err(SaveError::Game)));
}
