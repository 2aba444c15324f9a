//! Unsaved text, through the loss of its folder, a second window, panics and a lost device.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use egui::{Key, MissingGlyphPolicy, Modifiers};
use skywright::Editor;

use super::User;
use super::game::harbor;
use crate::plugin::{MAP, Plugin};

/// Under the harness, laying out a letter that no font has is a panic, which stands for any bug.
const POISON: &str = "\u{10fffd}";

impl User {
    fn replaces(&mut self, old: &str, new: &str) {
        self.selects_text("map.txt", old);
        self.types(new);
    }

    fn starts_afresh(&mut self) {
        self.harness
            .ctx
            .set_missing_glyph_policy(MissingGlyphPolicy::Tofu);
        self.clicks("Start it afresh");
    }
}

#[test]
fn text_outlasts_its_folder_and_a_save_brings_the_file_back() {
    for is_moved in [true, false] {
        let plugin = Plugin::new();
        let (folder, elsewhere) = (plugin.path(""), plugin.path("").with_file_name("moved"));
        let mut user = User::opens(&plugin);
        user.replaces("900", "5");
        match is_moved {
            true => fs::rename(folder, elsewhere).unwrap(),
            false => fs::remove_dir_all(folder).unwrap(),
        }
        user.waits_for("there is no such folder");
        user.waits_for("deleted or renamed");
        user.types("6");
        user.saves(&plugin, "data/map.txt", &MAP.replace("900", "56"));
        user.waits_until("the plugin", |it| {
            !it.sees("there is no such folder") && !it.sees("deleted or renamed")
        });
        plugin.write("data/map.txt", MAP.replace("900", "7"));
        user.waits_for("Position: 7  0");
    }
}

#[test]
fn two_windows_merge_their_edits_and_ask_where_those_collide() {
    let plugin = Plugin::new();
    let [mut first, mut second] = [(); 2].map(|()| User::opens(&plugin));
    first.replaces("900", "5");
    second.replaces("1000", "7");
    first.saves(&plugin, "data/map.txt", &MAP.replace("900", "5"));
    second.waits_for("Position: 5  0");
    let both = MAP.replace("900", "5").replace("1000", "7");
    second.saves(&plugin, "data/map.txt", &both);

    first.replaces("1 0 1", "1 1 1");
    second.replaces("1 0 1", "0 0 1");
    first.saves(&plugin, "data/map.txt", &both.replace("1 0 1", "1 1 1"));
    second.presses(Modifiers::COMMAND, Key::S);
    second.waits_for("Another program changed this file");
    assert!(plugin.read("data/map.txt").contains("1 1 1"));
    second.clicks("Keep my edits");
    second.saves(&plugin, "data/map.txt", &both.replace("1 0 1", "0 0 1"));
}

#[test]
fn a_panic_in_the_text_pane_loses_neither_text_nor_history() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.replaces("900 0", &format!("5 0 #{POISON}"));
    user.waits_for("A bug has stopped Text");
    user.waits_for("Position: 5  0");
    let edited = MAP.replace("900 0", &format!("5 0 #{POISON}"));
    user.saves(&plugin, "data/map.txt", &edited);
    user.starts_afresh();
    user.waits_for("File text");
    user.presses(Modifiers::COMMAND, Key::Z);
    user.saves(&plugin, "data/map.txt", MAP);
}

#[test]
fn a_panic_in_the_game_saves_no_pilot_and_leaves_the_editor_working() {
    let plugin = harbor();
    let mut user = User::becomes_a_courier(&plugin);
    user.replaces("900", "5");
    let pilots = || {
        let files = fs::read_dir(plugin.path("../pilots"))
            .into_iter()
            .flatten()
            .flatten();
        Vec::from_iter(files.map(|it| fs::read(it.path()).unwrap()))
    };
    let before = pilots();
    plugin.write(
        "data/rain.txt",
        format!("planet Wick\n\tdescription {POISON}\n"),
    );
    user.waits_for("A bug has stopped Play-test");
    assert!(pilots() == before);
    user.saves(&plugin, "data/map.txt", &MAP.replace("900", "5"));
    user.starts_afresh();
    user.plays();
}

#[test]
fn a_panic_outside_any_pane_loses_no_text() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.replaces("900", "5");
    user.presses(Modifiers::COMMAND, Key::P);
    user.types(POISON);
    user.waits_for("A bug has stopped the editor");
    user.starts_afresh();
    user.saves(&plugin, "data/map.txt", &MAP.replace("900", "5"));
}

#[test]
fn text_is_offered_back_after_the_graphics_device_is_lost() {
    let plugin = Plugin::new();
    let (recovery, mut device) = (plugin.path("../recovery"), None);
    let mut user = User::starts_by(|creation| {
        device = creation
            .wgpu_render_state
            .as_ref()
            .map(|it| it.device.clone());
        let editor = Editor::new(creation, plugin.sources()).unwrap();
        editor.with_recovery_in(recovery.clone())
    });
    user.replaces("900", "5");
    device.unwrap().destroy();
    let last_frames = AssertUnwindSafe(move || {
        user.types("6");
        user.harness.render()
    });
    assert!(catch_unwind(last_frames).is_err());

    let mut user = User::starts_with(plugin.sources(), |it| it.with_recovery_in(recovery));
    user.clicks("Restore");
    user.saves(&plugin, "data/map.txt", &MAP.replace("900", "56"));
}
