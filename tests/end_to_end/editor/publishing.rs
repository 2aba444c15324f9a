//! The Publish dialog.

use std::fs;

use egui::{Key, Modifiers};

use super::User;
use crate::plugin::Plugin;

const MANIFEST: &str = "# Mine.\r\nname `Far Light`\r\nversion 1.0 # soon\r\nauthors\r\n  Ann\r\n";

fn publishes(plugin: &Plugin) -> User {
    let mut user = User::opens(plugin);
    user.clicks("File");
    user.clicks("Publish…");
    user
}

#[test]
fn the_fields_make_the_smallest_edits_which_are_undone_one_by_one() {
    let plugin = Plugin::new();
    plugin.write("plugin.txt", MANIFEST);
    let mut user = publishes(&plugin);
    user.fills("Version", "1.1 beta");
    user.fills("Authors", "Ann\n#2");
    user.fills("About", "Both \" and `.");
    assert!(user.sees("cannot hold both"));
    user.clicks("Close");
    assert_eq!(plugin.read("plugin.txt"), MANIFEST);
    let versioned = MANIFEST.replace("1.0", "\"1.1 beta\"");
    user.saves(&plugin, "plugin.txt", &format!("{versioned}  \"#2\"\r\n"));
    for text in [&versioned, MANIFEST] {
        user.presses(Modifiers::COMMAND, Key::Z);
        user.saves(&plugin, "plugin.txt", text);
    }
}

#[test]
fn packing_saves_what_is_typed_and_gives_the_zip_that_the_command_does() {
    let plugin = Plugin::new();
    let mut user = publishes(&plugin);
    assert!(user.sees("It has no icon.png") && user.sees("It has no name"));
    user.presses(Modifiers::NONE, Key::Escape);
    assert!(!user.sees("Save and pack"));
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    user.enters("publish");
    user.clicks("Also write its entry");
    for (field, text) in [
        ("Homepage", "https://github.com/me/far"),
        ("Licence", "MIT"),
        ("About", "A star."),
        ("Name", "Far Light"),
        ("Version", "2"),
    ] {
        user.fills(field, text);
    }
    user.clicks("Save and pack");
    user.waits_for("Not packed: the index entry needs authors");
    user.fills("Authors", "Me");
    user.clicks("Save and pack");
    user.waits_for("Packed 5 files");
    assert_eq!(
        plugin.read("plugin.txt"),
        "name \"Far Light\"\nabout \"A star.\"\nversion 2\nauthors\n\tMe\n"
    );
    assert!(
        plugin
            .read("far-light.yaml")
            .contains("/releases/download/v2/far-light.zip")
    );
    plugin
        .run("pack plugin -o other.zip")
        .assert_says(0, "packed 5 files");
    let [ours, other] =
        ["far-light.zip", "../other.zip"].map(|it| fs::read(plugin.path(it)).unwrap());
    assert!(ours == other);

    plugin.write("data/bad.txt", "system Haven\n\tadd link Nowhere\n");
    user.waits_for("It has 2 errors");
    user.clicks("Save and pack");
    user.waits_for("Not packed: mend the errors first");
}
