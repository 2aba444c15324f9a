use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;
use skywright_workspace::Sources;

use super::User;
use crate::plugin::{MAP, Plugin};

#[test]
fn the_welcome_screen_opens_a_typed_path() {
    let plugin = Plugin::new();
    let mut user = User::starts(Sources::default());
    assert!(user.sees("Showing the starter universe") && user.sees("Wick"));
    user.types("no such place");
    user.clicks("Open");
    assert!(user.sees("There is no such folder: no such place"));
    user.fills("Game folder", "starter");
    user.clicks("Plugin folder or zip");
    user.presses(Modifiers::COMMAND, Key::A);
    user.types(plugin.path("").to_str().unwrap());
    user.presses(Modifiers::NONE, Key::Enter);
    user.waits_for("Position: 900  0");
}

#[test]
fn a_missing_plugin_is_named_and_the_rest_loads() {
    let plugin = Plugin::new();
    let user = User::starts(Sources {
        plugins: vec![plugin.path("../absent"), plugin.path("")],
        ..Sources::default()
    });
    assert!(user.sees("there is no such folder") && user.sees("Position: 900  0"));
}

#[test]
fn closing_the_window_asks_about_unsaved_edits() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.selects_text("map.txt", "900");
    user.types("5");
    let window = user
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default();
    window.events.push(ViewportEvent::Close);
    user.harness.step();
    assert!(
        user.harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    user.harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .clear();
    user.harness.run_steps(3);
    user.clicks("Save all");
    assert_eq!(plugin.read("data/map.txt"), MAP.replace("900", "5"));
}

#[test]
fn a_pane_can_be_docked_beside_another() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    assert!(!user.sees("Ship preview"));
    let map = user.finds("Galaxy map").rect();
    user.drags(
        user.finds("Ship").rect().center(),
        map.center_bottom() - egui::vec2(0.0, 60.0),
    );
    assert!(user.finds("Ship preview").rect().top() > user.finds("Galaxy map").rect().bottom());
}

#[test]
fn an_idle_editor_does_not_repaint_whichever_view_is_up() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    for target in [
        "Ship",
        "Conversation",
        "Play-test",
        "Map",
        "File text",
        "Filter by name",
    ] {
        user.clicks(target);
        user.harness.remove_cursor();
        user.waits_until(&format!("quiet after {target}"), |user| {
            let delay = user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
            delay == std::time::Duration::MAX && !user.sees("Loading")
        });
    }
}

#[test]
fn the_wizard_makes_a_plugin_that_checks_clean_and_the_last_one_is_offered_again() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.presses(Modifiers::COMMAND, Key::N);
    user.clicks("Make it");
    assert!(user.sees("Give it a name first"));
    let parent = plugin.path("..");
    for (field, text) in [
        ("Its name", "../Far Light"),
        ("What it adds", "One \"star\"."),
        ("Its author", "Me"),
        ("Where to put it", parent.to_str().unwrap()),
        ("Game folder", "starter"),
    ] {
        user.fills(field, text);
    }
    user.clicks("Make it");
    user.waits_for("far-light on the starter universe");
    assert_eq!(
        plugin.read("../far-light/plugin.txt"),
        "name \"../Far Light\"\nabout `One \"star\".`\nversion 0.1.0\nauthors\n\tMe\n"
    );
    plugin
        .run("check far-light --strict")
        .assert_says(0, "0 errors, 0 warnings");

    user.presses(Modifiers::COMMAND, Key::O);
    user.clicks("plugin");
    user.waits_for("Position: 900  0");
}

#[test]
fn the_light_theme_lightens_the_panels_and_leaves_space_dark() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    for (label, is_panel) in [("File text", true), ("Galaxy map", false)] {
        let before = user.looks_at(label);
        for command in ["light theme", "dark theme"] {
            user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
            user.types(command);
            user.presses(Modifiers::NONE, Key::Enter);
            user.harness.run_steps(5);
            if command == "light theme" {
                let is_light = |image: &image::RgbaImage| {
                    image.pixels().filter(|it| it[1] > 200).count() > image.pixels().len() / 2
                };
                assert_eq!(
                    [&before, &user.looks_at(label)].map(is_light),
                    [false, is_panel]
                );
            }
        }
    }
}

#[test]
fn the_whole_window_can_be_made_larger() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    user.presses(Modifiers::COMMAND, Key::Plus);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.1);
    user.presses(Modifiers::COMMAND, Key::Num0);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn a_pane_fills_the_window_until_another_is_wanted() {
    let plugin = Plugin::new();
    let mut user = User::opens(&plugin);
    let map = user.finds("Galaxy map").rect();
    for is_by_key in [false, true] {
        let buttons = user.harness.query_all_by_label("Fill the window");
        let mut places = buttons.map(|it| it.rect().center());
        let above = places.find(|it| map.x_range().contains(it.x) && it.y < map.top());
        drop(places);
        user.clicks_at(above.unwrap());
        assert!(user.finds("Galaxy map").rect().width() > 1390.0 && !user.sees("File text"));
        match is_by_key {
            true => user.presses(Modifiers::COMMAND, Key::F),
            false => user.clicks("Bring back the other panes"),
        }
        user.waits_for("File text");
        assert_eq!(user.finds("Galaxy map").rect(), map);
    }
}
