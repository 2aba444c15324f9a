//! Names and paths beyond ASCII. These tests need a font with Chinese, Japanese and Korean.

use std::fs;
use std::sync::Arc;

use egui::{Key, Modifiers};
use egui_system_font_provider::SystemFontProvider;
use skywright::Editor;
use skywright_workspace::Sources;

use super::User;
use crate::plugin::{LIME, Plugin, SPRITE, count_pixels};

const FILE: &str = "../Mön 星の mod/data/é 地図.txt";
const PORT: &str =
    "planet Wick\n\tlandscape \"land/é 港\"\n\tdescription \"「Zoë」、かな、한글。星\"\n";

/// A letter that no font has would be a panic under the harness, and fail the test.
fn open(plugin: &Plugin) -> User {
    plugin.write(FILE, PORT);
    let sprite = fs::read(plugin.path(SPRITE)).unwrap();
    plugin.write("../Mön 星の mod/images/land/é 港.png", sprite);
    let sources = Sources {
        plugins: vec![plugin.path("").with_file_name("Mön 星の mod")],
        ..Sources::default()
    };
    User::starts_by(|creation| {
        // In a real window, eframe does this.
        let fonts = Arc::new(SystemFontProvider::new());
        creation.egui_ctx.add_font_provider(fonts);
        Editor::new(creation, sources).unwrap()
    })
}

#[test]
fn the_text_pane_draws_and_saves_them() {
    let plugin = Plugin::new();
    let mut user = open(&plugin);
    user.selects_text("é 地図.txt", "星");
    // Boxes would all look alike.
    let [sea, hill] = ["海", "山"].map(|letter| {
        user.types(letter);
        user.saves(&plugin, FILE, &PORT.replace('星', letter));
        let picture = user.looks_at("File text");
        user.presses(Modifiers::SHIFT, Key::ArrowLeft);
        picture
    });
    assert!(sea != hill);
}

#[test]
fn the_game_draws_them_and_finds_a_picture_by_them() {
    let plugin = Plugin::new();
    let mut user = open(&plugin);
    user.goes_to("planet Wick");
    user.presses(Modifiers::SHIFT, Key::F5);
    user.waits_for("Game view");
    user.waits_until("the landscape", |it| {
        count_pixels(&it.looks_at("Game view"), LIME) > 1000
    });
    let [sea, hill, sea_again] = ["海", "山", "海"].map(|letter| {
        plugin.write(FILE, PORT.replace('星', letter));
        user.waits_for(&format!("한글。{letter}"));
        user.harness.run_steps(8);
        user.looks_at("Game view")
    });
    assert!(sea != hill && sea == sea_again);
}
