use egui::{Key, Modifiers};

use super::User;
use crate::plugin::{MAP, Plugin, count_pixels};

#[test]
fn a_save_changes_only_what_was_typed() {
    let plugin = Plugin::new();
    let original = format!(
        "\u{feff}{}",
        MAP.replace('\n', "\r\n").replace('\t', "  ").trim_end()
    );
    plugin.write("data/map.txt", &original);
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900 0");
    user.types("950 0");
    user.presses(Modifiers::NONE, Key::Enter);
    user.types("hidden");
    user.waits_for("Position: 950  0");
    assert_eq!(
        plugin.read("data/map.txt"),
        original,
        "the views follow unsaved text"
    );
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(
        plugin.read("data/map.txt"),
        original.replace("900 0", "950 0\r\n  hidden")
    );
    assert!(!user.sees("•"));

    plugin.write("data/map.txt", &original);
    user.waits_for("Position: 900  0");
}

#[test]
fn a_problem_leads_to_its_squiggle_and_goes_when_it_is_mended() {
    let plugin = Plugin::new();
    plugin.write(
        "data/more.txt",
        format!(
            "{}system Haven\n\tadd link xLantern\nsystem Lantern\n\tadd link Haven\n",
            "# padding\n".repeat(500)
        ),
    );
    let mut user = User::opens(&plugin);
    user.clicks("no system \"xLantern\"");
    assert!(user.sees("Line 502, column 11"));
    let red = |user: &mut User| count_pixels(&user.looks_at("File text"), [255, 108, 112]);
    assert!(red(&mut user) > 10);
    user.presses(Modifiers::NONE, Key::Delete);
    user.waits_for("No problems found");
    assert_eq!(red(&mut user), 0);
    user.presses(Modifiers::COMMAND, Key::Z);
    user.waits_for("no system \"xLantern\"");
}

#[test]
fn a_save_never_overwrites_another_programs_work_unasked() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.types("1");
    let theirs = MAP.replace("900", "2");
    plugin.write("data/map.txt", &theirs);
    user.presses(Modifiers::COMMAND, Key::S);
    user.waits_for("Another program changed this file");
    assert_eq!(plugin.read("data/map.txt"), theirs);
    user.clicks("Keep my edits");
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(plugin.read("data/map.txt"), MAP.replace("900", "1"));
}

#[test]
fn closing_a_file_unsaved_takes_its_edits_out_of_the_views() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.types("7");
    user.waits_for("Position: 7  0");
    user.clicks("Close file");
    user.clicks("Discard them");
    user.waits_for("Position: 900  0");
    assert_eq!(plugin.read("data/map.txt"), MAP);
}

#[test]
fn a_definition_in_the_game_opens_read_only() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("ships.txt", "Flint");
    user.presses(Modifiers::NONE, Key::F12);
    user.types("x");
    assert!(user.sees("Read-only: it belongs to the game"));
    assert_eq!(
        user.finds("File text").value().unwrap(),
        "outfit \"Flint Gun\""
    );
}

#[test]
fn a_file_that_is_not_utf8_cannot_be_saved_over() {
    let plugin = Plugin::new();
    let latin = b"phrase drink\n\tword\n\t\tcaf\xe9\n";
    plugin.write("data/latin.txt", latin);
    let mut user = User::opens(&plugin);
    user.harness
        .ctx
        .set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Tofu);
    user.clicks("UTF-8");
    user.types("x");
    user.presses(Modifiers::COMMAND, Key::S);
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    assert!(user.sees("Read-only: it is not UTF-8") && !user.sees("•"));
    assert_eq!(std::fs::read(plugin.path("data/latin.txt")).unwrap(), latin);
}

#[test]
fn a_half_written_file_takes_neither_the_text_nor_the_cursor() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "1000");
    user.clicks("Objects");
    plugin.write("data/map.txt", "");
    user.waits_for("cut short");
    assert!(user.sees("Keepers"), "the browser still lists its objects");
    plugin.write("data/map.txt", MAP.replace("900", "901"));
    user.waits_for("Position: 901  0");
    assert!(user.sees("Line 8, column 10") && !user.sees("cut short"));
}

#[test]
fn edits_can_be_kept_over_a_version_in_another_encoding() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.types("1");
    plugin.write("data/map.txt", b"# caf\xe9\n");
    user.clicks("Keep my edits");
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(plugin.read("data/map.txt"), MAP.replace("900", "1"));
}

#[test]
fn a_jump_from_a_short_file_lands_deep_in_a_long_one() {
    let plugin = Plugin::new();
    let padding = "# padding\n".repeat(3000);
    plugin.write(
        "data/long.txt",
        format!("{padding}system Haven\n\tadd link xLantern\n{padding}"),
    );
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.clicks("no system \"xLantern\"");
    assert!(count_pixels(&user.looks_at("File text"), [255, 108, 112]) > 10);
}

#[test]
fn keys_right_behind_the_find_shortcut_replace_the_last_search() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    let shortcut = egui::Event::Key {
        key: Key::F,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    user.harness
        .input_mut()
        .events
        .extend([shortcut, egui::Event::Text("Haven".into())]);
    user.harness.run_steps(2);
    assert!(user.sees("2 places") && !user.sees("•"));
}

#[test]
fn a_snippet_takes_the_files_style_and_tab_goes_through_its_blanks() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "mission M\r\n  description Go.\r\n");
    let mut user = User::opens(&plugin);
    user.selects_text("more.txt", "Go.");
    user.presses(Modifiers::NONE, Key::End);
    user.presses(Modifiers::NONE, Key::Enter);
    user.types("on off");
    user.waits_for("on offer");
    user.presses(Modifiers::NONE, Key::ArrowDown);
    user.presses(Modifiers::NONE, Key::Enter);
    for text in ["Hi.", "Yes.", "No."] {
        user.types(text);
        if text != "No." {
            user.presses(Modifiers::NONE, Key::Tab);
        }
    }
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(
        plugin.read("data/more.txt"),
        "mission M\r\n  description Go.\r\n  on offer\r\n    conversation\r\n      `Hi.`\r\n      choice\r\n        `\t\"Yes.\"`\r\n          accept\r\n        `\t\"No.\"`\r\n          decline\r\n"
    );
}

#[test]
fn a_new_file_takes_the_keyboard_and_replaces_no_other() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.clicks("Files");
    user.clicks("New file…");
    user.enters("map");
    user.waits_for("There is a file of that name already");
    assert_eq!(plugin.read("data/map.txt"), MAP);
    user.enters("s/east");
    user.waits_for("east.txt");
    user.harness.run_steps(3);
    user.types("# East");
    user.saves(&plugin, "data/maps/east.txt", "# East");
}
