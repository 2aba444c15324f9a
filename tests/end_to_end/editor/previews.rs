//! Interfaces, filled texts and sounds, and a form that holds still while it is edited.

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};

use super::User;
use crate::plugin::{LIME, MAGENTA, Plugin, count_pixels};

const PANEL: &str = "color pink 1 0 1\ninterface panel\n\
    \tsprite ship/kite\n\t\tcenter 0 0\n\t\tdimensions 200 0\n\
    \tvisible if alarm\n\tfill\n\t\tfrom 0 0 to 200 100 top left\n\t\tcolor pink\n";

/// Opens the plugin with one more file, and brings up an object and its form.
fn opens_form(plugin: &Plugin, text: &str, name: &str) -> User {
    plugin.write("data/more.txt", text);
    let mut user = User::opens(plugin);
    user.clicks("Form");
    user.presses(Modifiers::COMMAND, Key::P);
    user.types(name);
    user.presses(Modifiers::NONE, Key::Enter);
    user.harness.run_steps(3);
    user
}

/// The field that follows the key of the same name.
fn field<'a>(user: &'a User, name: &'a str) -> Node<'a> {
    user.harness.get_all_by_label(name).last().unwrap()
}

fn retypes(user: &mut User, name: &str, text: &str) {
    field(user, name).focus();
    user.presses(Modifiers::COMMAND, Key::A);
    user.types(text);
}

fn saves_with(user: &mut User, plugin: &Plugin, text: &str) {
    user.waits_until(text, |user| {
        user.presses(Modifiers::COMMAND, Key::S);
        plugin.read("data/more.txt").contains(text)
    });
}

fn pixels(user: &mut User, color: [u8; 3]) -> f32 {
    count_pixels(&user.looks_at("Interface preview"), color) as f32
}

fn points_at(user: &mut User, pos: Pos2, label: &str) {
    user.harness.hover_at(pos);
    user.waits_for(label);
}

#[test]
fn an_interface_is_drawn_to_scale_and_follows_its_flags_and_its_file() {
    let plugin = Plugin::new();
    let mut user = opens_form(&plugin, PANEL, "panel");
    user.waits_until("the sprite", |user| pixels(user, LIME) > 0.0);
    let (sprite, fill) = (pixels(&mut user, LIME), pixels(&mut user, MAGENTA));
    // The sprite is scaled to 200 by 400.
    assert!((sprite / fill - 4.0).abs() < 0.2, "{sprite} and {fill}");

    user.clicks("Screen: 1024");
    user.clicks("2560 × 1440");
    let smaller = pixels(&mut user, MAGENTA);
    assert!(smaller > 0.0 && smaller < fill / 4.0, "{smaller} of {fill}");

    user.clicks("alarm");
    assert_eq!(pixels(&mut user, MAGENTA), 0.0);
    plugin.write("data/more.txt", PANEL.replace("alarm", "!alarm"));
    user.waits_until("the fill", |user| pixels(user, MAGENTA) == smaller);
}

#[test]
fn pointing_at_an_element_names_it_and_a_click_goes_to_its_line() {
    let plugin = Plugin::new();
    let text = format!("{PANEL}\tbox dial\n\t\tcenter 0 0\n\t\tdimensions 40 30\n");
    let mut user = opens_form(&plugin, &text, "panel");
    let middle = user.finds("Interface preview").rect().center();
    points_at(
        &mut user,
        middle + vec2(0.0, 60.0),
        "Click for more.txt, line 3",
    );
    points_at(
        &mut user,
        middle,
        "40 × 30, 492 from the left and 369 from the top",
    );
    user.clicks_at(middle);
    user.types(" # here");
    saves_with(&mut user, &plugin, "\tbox dial # here\n");
}

#[test]
fn an_interface_of_wild_numbers_and_missing_things_is_still_drawn() {
    let plugin = Plugin::new();
    let mut text = format!("{PANEL}\tsprite ui/none\n\t\tcenter 0 0\n");
    for key in [
        "ring a",
        "bar a",
        "label a",
        "\"wrapped string\" a",
        "pointer",
        "outline a",
    ] {
        for size in ["0", "-1e999", "1e999", "0e999"] {
            text += &format!(
                "\t{key}\n\t\tfrom 2000 2000\n\t\tdimensions {size} {size}\n\t\tsize {size}\n\
                 \t\ttruncate middle\n\t\tcolor none\n\tvisible if !\n"
            );
        }
    }
    let mut user = opens_form(&plugin, &text, "panel");
    assert!(user.looks_at("Interface preview").width() > 0);
    let middle = user.finds("Interface preview").rect().center();
    points_at(&mut user, middle, "No image can be read for ui/none.");
}

#[test]
fn a_mission_shows_its_text_filled_in_and_rolls_another_sample() {
    let plugin = Plugin::new();
    let text = "mission Ferry\n\tdescription `Take <bunks> to <planet> for <payment>.`\n\
        \tsource Wick\n\tdestination Vigil\n\tpassengers 10 9000\n\ton complete\n\t\tpayment 1500\n";
    let mut user = opens_form(&plugin, text, "Ferry");
    let sample = |user: &User| user.finds("to Vigil for").accesskit_node().value().unwrap();
    user.waits_for("to Vigil for 1,500 credits.");
    let first = sample(&user);
    user.clicks("Another sample");
    assert_ne!(sample(&user), first);
    plugin.write("data/more.txt", text.replace("1500", "70"));
    user.waits_for("to Vigil for 70 credits.");
}

/// A tone in one channel of 16 bits, at 1,000 samples a second.
fn wav(samples: u32) -> Vec<u8> {
    let format = [16, 0x1_0001, 1000, 2000, 0x10_0002].map(u32::to_le_bytes);
    let data = Vec::from_iter((0..samples).flat_map(|it| (it as i16).to_le_bytes()));
    let [whole, length] = [36 + samples * 2, samples * 2].map(u32::to_le_bytes);
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &whole,
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &length,
        &data,
    ];
    parts.concat()
}

#[test]
fn a_sound_shows_its_length_beside_its_field_and_in_the_picker() {
    let plugin = Plugin::new();
    plugin.write("sounds/ping.wav", wav(250));
    plugin.write("sounds/drone~.wav", wav(1500));
    plugin.write("sounds/broken.wav", &wav(100)[..60]);
    let mut user = opens_form(&plugin, "effect Spark\n\tsound ping\n", "Spark");
    user.waits_for("ping: 0.25 s");
    plugin.write("sounds/ping.wav", wav(500));
    user.waits_for("ping: 0.50 s");
    user.clicks("sound: ping");
    user.waits_for("broken: cannot be read");
    user.clicks("drone: 1.50 s");
    saves_with(&mut user, &plugin, "sound drone");
}

#[test]
fn what_cannot_be_written_stays_in_its_field_with_the_reason() {
    let plugin = Plugin::new();
    let text = "mission Ferry\n\tdescription Go.\n\tpassengers 3\n";
    let mut user = opens_form(&plugin, text, "Ferry");
    retypes(&mut user, "description", "Say \"hi\" `");
    user.presses(Modifiers::NONE, Key::Enter);
    user.harness.run_steps(5);
    assert!(user.sees("Not written yet. A text cannot hold both"));
    assert_eq!(field(&user, "description").value().unwrap(), "Say \"hi\" `");

    retypes(&mut user, "passengers", "4o");
    user.presses(Modifiers::NONE, Key::Enter);
    assert!(user.sees("This is no number"));
    field(&user, "passengers").focus();
    user.harness.run_steps(2);
    user.presses(Modifiers::NONE, Key::Escape);
    assert_eq!(field(&user, "passengers").value().unwrap(), "3");

    field(&user, "description").focus();
    user.presses(Modifiers::COMMAND, Key::End);
    user.presses(Modifiers::NONE, Key::Backspace);
    user.presses(Modifiers::NONE, Key::Enter);
    saves_with(&mut user, &plugin, "description `Say \"hi\" `\n");
    assert!(!user.sees("Not written yet"));
}

#[test]
fn a_row_of_the_game_keeps_its_place_when_it_is_edited_and_the_next_keeps_the_focus() {
    let plugin = Plugin::new();
    let mut user = opens_form(&plugin, "", "Flint Gun");
    let places =
        |user: &User| ["inaccuracy", "velocity", "reload"].map(|it| field(user, it).rect().min);
    let before = places(&user);
    for (name, text) in [("inaccuracy", "7"), ("velocity", "9")] {
        retypes(&mut user, name, text);
        field(&user, "reload").focus();
        user.harness.run_steps(2);
        user.waits_until("the override", |user| {
            user.sees("Undo my changes") && field(user, name).value().unwrap() == text
        });
        assert_eq!(places(&user), before);
        assert!(field(&user, "reload").is_focused());
    }
}
