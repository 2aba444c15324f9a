use std::fs::File;
use std::io::Write;

use skywright_workspace::{Sources, Workspace};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Project, codes, systems};

#[test]
fn files_load_in_the_games_order() {
    let project = Project::new();
    for name in [
        "m.txt",
        "m/a.txt",
        "alpha.txt",
        "Zulu.txt",
        ".dot.txt",
        "loud.TXT",
        "notes.md",
    ] {
        project.write(&format!("other/data/{name}"), "");
    }
    let snapshot = Workspace::open(&project.sources(&["other"])).snapshot();
    let loaded: Vec<_> = snapshot
        .files
        .iter()
        .map(|file| file.relative_path.to_path_buf())
        .collect();
    let expected = [
        "map.txt",
        ".dot.txt",
        "Zulu.txt",
        "alpha.txt",
        "m/a.txt",
        "m.txt",
    ];
    assert_eq!(
        loaded,
        expected.map(|name| std::path::Path::new("data").join(name))
    );
}

#[test]
fn the_starter_universe_is_whole() {
    let snapshot = Workspace::open(&Sources::default()).snapshot();
    assert_eq!(snapshot.diagnostics.iter().next(), None);
    assert!(systems(&snapshot).contains("Lantern"));
}

#[test]
fn a_source_that_cannot_load_is_named_and_the_rest_loads() {
    let project = Project::new();
    project.write("empty/readme.txt", "");
    project.write("art/images/a.png", "");
    project.write("broken.zip", "PK");
    let sources = project.sources(&["missing", "empty", "art", "broken.zip", "plugin"]);
    let snapshot = Workspace::open(&sources).snapshot();
    assert_eq!(systems(&snapshot), "A=1 B=2 Sol=0");
    let causes = [
        "no such folder",
        "no data/ folder",
        "defines nothing",
        "sound zip",
    ];
    assert_eq!(snapshot.diagnostics.iter().count(), causes.len());
    for ((diagnostic, path), cause) in snapshot
        .diagnostics
        .iter()
        .zip(&sources.plugins)
        .zip(causes)
    {
        assert_eq!(*diagnostic.path, **path);
        assert!(diagnostic.message.contains(cause), "{}", diagnostic.message);
    }
}

#[test]
fn a_missing_game_is_one_fault_rather_than_one_for_each_name() {
    let project = Project::new();
    project.write("plugin/data/link.txt", "system A\n\tlink Sol");
    std::fs::remove_dir_all(project.path("game")).unwrap();
    let snapshot = Workspace::open(&project.sources(&["plugin"])).snapshot();
    assert_eq!(codes(&snapshot), ["unusable-source"]);
    assert_eq!(systems(&snapshot), "A=1 B=2");
}

#[test]
fn an_oversized_file_is_refused() {
    let project = Project::new();
    File::create(project.path("plugin/data/huge.txt"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let snapshot = Workspace::open(&project.sources(&["plugin"])).snapshot();
    assert_eq!(codes(&snapshot), ["unreadable-file"]);
    assert!(
        snapshot
            .diagnostics
            .iter()
            .next()
            .unwrap()
            .message
            .contains("64 MiB")
    );
}

#[test]
fn zips_load_with_or_without_a_wrapper_folder() {
    let project = Project::new();
    for wrapper in ["", "My Plugin/"] {
        let mut zip = ZipWriter::new(File::create(project.path("plugin.zip")).unwrap());
        if !wrapper.is_empty() {
            zip.add_directory(wrapper, SimpleFileOptions::default())
                .unwrap();
        }
        zip.add_directory(format!("{wrapper}data"), SimpleFileOptions::default())
            .unwrap();
        for (name, text) in [
            ("data/a.txt", "system Z\n\tpos 9 9"),
            ("images/x.png", "pixels"),
        ] {
            zip.start_file(format!("{wrapper}{name}"), SimpleFileOptions::default())
                .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        let snapshot = Workspace::open(&project.sources(&["plugin.zip"])).snapshot();
        assert_eq!(systems(&snapshot), "Sol=0 Z=9");
        let image = snapshot.images.frames("x").next().unwrap();
        assert_eq!(snapshot.read(&image.path).unwrap(), b"pixels");
    }
}

#[test]
fn an_asset_list_stands_for_images_only_when_asked() {
    let project = Project::new();
    project.write("plugin/data/ship.txt", "effect S\n\tsprite ship/s");
    project.write(
        "plugin/assets.list",
        "images/ship/s-0.png\r\nsounds/x.wav\r\n",
    );
    let mut sources = project.sources(&["plugin"]);
    assert_eq!(
        codes(&Workspace::open(&sources).snapshot()),
        ["missing-image"]
    );
    sources.trust_asset_lists = true;
    assert_eq!(codes(&Workspace::open(&sources).snapshot()), [""; 0]);
}
