//! Nothing in a plugin reaches what lies outside it.

use std::fs;
use std::os::unix::fs::symlink;

use skywright_assist::Cursor;
use skywright_workspace::{Sources, Workspace};

use super::{messages, pack};
use crate::plugin::{LIME, Plugin, SHIPS, SPRITE, count_pixels};

/// It is untidy, names Haven, and has a fault with a safe fix.
const PRIVATE: &str = "system  Haven\n\tattributes x\nconversation C\n\tapply\n\t\tset a\n\t`b`\n";

#[test]
fn a_zip_with_an_entry_that_leads_out_is_refused() {
    let plugin = Plugin::new();
    for name in ["../../out.txt", "data/../../../out.txt", "..\\..\\out.txt"] {
        pack(
            &plugin,
            ["data/a.txt", name].map(|it| (it.to_owned(), &b"# a\n"[..])),
        );
        plugin.run("check packed.zip").assert_says(2, "");
        let found = messages(
            &plugin.run("check --format json packed.zip"),
            "unusable-source",
        );
        assert!(found[0].ends_with("out.txt\" leads out of it"), "{found:?}");
    }
}

#[test]
fn the_name_of_a_sprite_or_a_sound_is_never_a_path() {
    let plugin = Plugin::new();
    let outside = plugin.path("../outside");
    fs::rename(plugin.path(SPRITE), outside.with_extension("png")).unwrap();
    fs::write(outside.with_extension("wav"), "").unwrap();
    fs::create_dir(plugin.path("sounds")).unwrap();
    for name in [
        "../../outside",
        "ship/../../../outside",
        outside.to_str().unwrap(),
    ] {
        let ships = SHIPS.replace("ship/kite", &format!("\"{name}\""));
        plugin.write(
            "data/ships.txt",
            format!("{ships}effect E\n\tsound \"{name}\"\n"),
        );
        let outcome = plugin.run("check --format json plugin");
        let counts = ["missing-image", "missing-sound"].map(|it| messages(&outcome, it).len());
        assert_eq!(counts, [1, 1], "{name}");
    }
    let outcome = plugin.run("render plugin --view ship --name Kite -o ship.png");
    outcome.assert_says(0, "no file for the sprite");
    let picture = image::open(plugin.path("../ship.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(count_pixels(&picture, LIME), 0);
}

#[test]
fn no_tool_changes_a_file_that_a_link_leads_out_to() {
    let plugin = Plugin::new();
    plugin.write("../private.txt", PRIVATE);
    symlink("../../private.txt", plugin.path("data/zebra.txt")).unwrap();
    let map = plugin.read("data/map.txt");
    for command in [
        "rename plugin --kind system --from Haven --to Rest",
        "check --fix plugin",
    ] {
        plugin
            .run(command)
            .assert_says(2, "a link that leads out of its plugin");
    }
    plugin.run("fmt plugin").assert_says(0, "of 3 files");
    assert_eq!(
        [plugin.read("../private.txt"), plugin.read("data/map.txt")],
        [PRIVATE, &map]
    );

    let snapshot = Workspace::open(&Sources {
        plugins: vec![plugin.path("")],
        ..Sources::default()
    })
    .snapshot();
    let cursor = Cursor {
        snapshot: &snapshot,
        file: snapshot.index.file(&plugin.path("data/map.txt")).unwrap(),
        offset: map.find("Haven").unwrap(),
    };
    let refusal = skywright_assist::rename(cursor, "Rest").unwrap_err();
    assert!(refusal.to_string().contains("leads out"), "{refusal}");
    let climbing = plugin.path("data/../../private.txt");
    assert!(snapshot.read(&climbing).is_err() && snapshot.save(&climbing, "").is_err());
}

#[test]
fn a_new_name_is_text_and_moves_no_file() {
    let plugin = Plugin::new();
    let outcome = plugin.run("rename plugin --kind ship --from Kite --to ../../Kite");
    outcome.assert_says(0, "2 places in 1 file");
    assert_eq!(
        plugin.read("data/ships.txt"),
        SHIPS.replace("ship Kite", "ship ../../Kite")
    );
    assert_eq!(fs::read_dir(plugin.path("..")).unwrap().count(), 1);
}
