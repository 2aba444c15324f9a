//! Making and fitting ships.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{DroppedFile, Key, Modifiers, Pos2, vec2};
use image::{Rgba, RgbaImage};

use super::User;
use crate::plugin::{LIME, MAGENTA, Plugin, SHIPS, SPRITE, count_pixels};

const FILE: &str = "data/ships.txt";

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|it| it.to_string())
    }
}

impl User {
    fn opens_workshop(plugin: &Plugin) -> Self {
        let mut user = Self::opens(plugin);
        user.clicks("Ship");
        user.waits_for("Ship preview");
        user.waits_for_hull(LIME);
        user
    }

    #[track_caller]
    fn waits_for_hull(&mut self, color: [u8; 3]) {
        self.waits_until("the hull", |user| user.hull_pixels(color) > 10_000);
    }

    fn hull_pixels(&mut self, color: [u8; 3]) -> usize {
        count_pixels(&self.looks_at("Ship preview"), color)
    }

    /// So small a ship is shown three times its size.
    fn on_hull(&self, x: f32, y: f32) -> Pos2 {
        self.finds("Ship preview").rect().center() + vec2(x, y) * 3.0
    }

    fn drags_handle(&mut self, handle: &str, to: Pos2) {
        self.waits_for(handle);
        self.drags(self.finds(handle).rect().center(), to);
    }
}

fn paint(plugin: &Plugin, file: &str, pixel: impl Fn(u32, u32) -> [u8; 4]) {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(40, 80, |x, y| Rgba(pixel(x, y)));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    plugin.write(file, png.into_inner());
}

#[test]
fn a_picture_starts_a_ship_that_checks_clean_and_can_be_sold() {
    let plugin = Plugin::new();
    paint(&plugin, "../sea_hawk.png", |_, _| [255, 0, 255, 255]);
    let mut user = User::opens(&plugin);
    let picture = Dropped(plugin.path("../sea_hawk.png"));
    user.harness
        .input_mut()
        .dropped_files
        .push(Arc::new(picture));
    user.picks("Dray", "wren");
    user.clicks("Start the ship");
    user.waits_for_hull(MAGENTA);
    assert!(user.sees("2 guns") && user.sees("2 engines") && user.sees("Gun ports: 0 of 2"));
    user.waits_until("the save", |user| {
        user.presses(Modifiers::COMMAND, Key::S);
        plugin
            .read(FILE)
            .contains("ship \"Sea Hawk\"\n\tsprite \"ship/sea hawk\"\n")
    });
    let [original, copy] = ["../sea_hawk.png", "images/ship/sea hawk.png"]
        .map(|it| std::fs::read(plugin.path(it)).unwrap());
    assert_eq!(original, copy);
    plugin
        .run("check plugin --strict")
        .assert_says(0, "0 errors, 0 warnings");
    plugin.write(
        "data/sale.txt",
        "shipyard \"Wick Slipways\"\n\tadd \"Sea Hawk\"\n",
    );
    user.waits_for("No problems found");
}

#[test]
fn a_file_that_makes_no_ship_says_why_and_leaves_nothing_behind() {
    let plugin = Plugin::new();
    plugin.write("../notes.png", "not a picture");
    plugin.write(
        "../cut.png",
        &std::fs::read(plugin.path(SPRITE)).unwrap()[..60],
    );
    paint(&plugin, "../clear.png", |_, _| [0; 4]);
    paint(&plugin, "../kite.png", |_, _| [255; 4]);
    let mut user = User::opens_workshop(&plugin);
    for (file, reason) in [
        ("../absent.png", "there is no such file"),
        ("../notes.png", "it is not a PNG picture"),
        ("../cut.png", "not a valid PNG"),
        ("../clear.png", "the picture is transparent"),
        ("../kite.png", "That name is taken"),
    ] {
        user.clicks("New ship from a picture…");
        user.types(plugin.path(file).to_str().unwrap());
        user.waits_for(reason);
        user.clicks("Start the ship");
        user.clicks("Cancel");
    }
    assert_eq!(
        std::fs::read_dir(plugin.path("images/ship"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn handles_aim_a_pair_of_turrets_in_one_step_each() {
    let plugin = Plugin::new();
    let with_turrets = |right: &str, left: &str| {
        SHIPS.replace(
            "\tengine",
            &format!("\tturret 15 0\n{right}\tturret -15 0\n{left}\tengine"),
        )
    };
    plugin.write(FILE, with_turrets("", ""));
    let mut user = User::opens_workshop(&plugin);
    let turret = user.on_hull(15.0, 0.0);
    user.clicks_at(turret);
    user.drags_handle("Angle", turret + vec2(90.0, 0.0));
    user.waits_for("Turret: angle 90°");
    user.drags_handle("End of the arc", turret + vec2(60.0, 60.0));
    user.waits_for("arc -45° to 45°");
    user.drags_handle("Start of the arc", turret + vec2(0.0, -70.0));
    let aimed = |right, left| {
        with_turrets(
            &format!("\t\tangle 90\n\t\tarc {right}\n"),
            &format!("\t\tangle -90\n\t\tarc {left}\n"),
        )
    };
    user.saves(&plugin, FILE, &aimed("-90 45", "-45 90"));
    user.presses(Modifiers::COMMAND, Key::Z);
    user.saves(&plugin, FILE, &aimed("-45 45", "-45 45"));

    user.clicks("Mirror");
    user.right_clicks_at(turret);
    user.clicks("Add a blind spot");
    user.drags_handle("Start of blind spot 1", turret + vec2(0.0, 50.0));
    user.saves(
        &plugin,
        FILE,
        &aimed("-45 45\n\t\tblindspot 90 -150", "-45 45"),
    );
}

#[test]
fn a_click_on_a_handle_and_a_drag_that_is_given_up_change_nothing() {
    let plugin = Plugin::new();
    let mut user = User::opens_workshop(&plugin);
    let gun = user.on_hull(0.0, -30.0);
    user.clicks_at(gun);
    let handle = user.finds("Angle").rect().center();
    user.clicks_at(handle + vec2(6.0, 0.0));
    user.harness.hover_at(handle);
    user.harness.drag_at(handle);
    user.harness.hover_at(gun + vec2(50.0, -50.0));
    user.waits_for("Gun: angle 45°");
    user.presses(Modifiers::NONE, Key::Escape);
    user.harness.drop_at(gun + vec2(50.0, -50.0));
    user.waits_for("Gun: angle 0°");
    // Gestures are made in order, so this one would come after theirs.
    user.drags(user.on_hull(0.0, 30.0), user.on_hull(0.0, 20.0));
    user.saves(&plugin, FILE, &SHIPS.replace("engine 0 30", "engine 0 20"));
}

#[test]
fn a_swizzle_is_tried_and_kept_and_spares_what_the_mask_protects() {
    let plugin = Plugin::new();
    plugin.write(
        "data/more.txt",
        "swizzle negative\n\tred 0 1\n\tgreen 0 0\n\tblue 0 1 0\nswizzle sea\n\tgreen 0 0\n\tblue 0 1 0\n\
        government Keepers\n\tswizzle sea\n",
    );
    let mut user = User::opens_workshop(&plugin);
    user.picks("As flown by…", "keepers");
    user.waits_for_hull([0, 0, 255]);
    user.picks("Swizzle: sea", "negative");
    user.waits_for_hull(MAGENTA);
    user.clicks("Keep swizzle");
    user.saves(
        &plugin,
        FILE,
        &SHIPS.replace("engine 0 30\n", "engine 0 30\n\tswizzle negative\n"),
    );
    user.waits_for("Remove swizzle");
    assert_eq!(user.hull_pixels(LIME), 0);

    paint(&plugin, "images/ship/kite@sw.png", |x, _| {
        if x < 20 { [255; 4] } else { [0, 0, 0, 255] }
    });
    user.waits_for_hull(LIME);
    user.waits_for_hull(MAGENTA);
    user.clicks("Remove swizzle");
    user.saves(&plugin, FILE, SHIPS);
}

#[test]
fn an_animation_plays_steps_and_lets_the_window_rest_while_paused() {
    let plugin = Plugin::new();
    paint(&plugin, "images/ship/kite-1.png", |_, _| [255, 0, 255, 255]);
    let mut user = User::opens_workshop(&plugin);
    user.clicks("Next frame");
    user.waits_for_hull(MAGENTA);
    assert!(user.sees("Frame 2 of 2"));
    user.clicks("Play");
    user.waits_for("Frame 1 of 2");
    user.waits_for("Frame 2 of 2");
    assert!(user.harness.try_run().is_err());
    user.clicks("Pause");
    user.waits_until("rest", |user| user.harness.try_run().is_ok());

    user.clicks("Frame rate");
    user.presses(Modifiers::COMMAND, Key::A);
    user.enters("12");
    user.saves(
        &plugin,
        FILE,
        &SHIPS.replace("ship/kite\n", "ship/kite\n\t\t\"frame rate\" 12\n"),
    );
}

#[test]
fn the_collision_outline_follows_the_picture() {
    let plugin = Plugin::new();
    let mut user = User::opens_workshop(&plugin);
    let plain = user.hull_pixels(LIME);
    user.clicks("Collision");
    user.waits_for("4 corners");
    assert!(user.hull_pixels(LIME) < plain - 500);
    paint(&plugin, SPRITE, |x, y| {
        [0, 255, 0, if x < 20 || y > 40 { 255 } else { 0 }]
    });
    user.waits_for("6 corners");
    plugin.write(FILE, SHIPS.replace("ship/kite", "planet/moon"));
    user.waits_for("Shots pass through it");
}

#[test]
fn a_variant_is_made_and_fitted_and_leaves_its_model_alone() {
    let plugin = Plugin::new();
    let mut user = User::opens_workshop(&plugin);
    assert!(user.sees("Hull damage: 0"));
    user.clicks("New variant…");
    user.enters("Kite (Raider)");
    user.waits_for("a variant of Kite");
    user.picks("Install…", "flint");
    user.waits_for("Gun ports: 0 of 1");
    assert!(user.sees("Hull damage: 36") && user.sees("Firing: -28 / 64"));
    user.drags(user.on_hull(0.0, -30.0), user.on_hull(0.0, -20.0));
    let raider = "\nship \"Kite\" \"Kite (Raider)\"\n\toutfits\n\t\t\"Flint Gun\"\n\tgun 0 -20\n";
    user.saves(&plugin, FILE, &format!("{SHIPS}{raider}"));

    user.clicks("Variant");
    let below = user.finds("Variant").rect().center_bottom();
    user.clicks_at(below + vec2(0.0, 16.0));
    user.waits_for("Gun ports: 1 of 1");
    assert!(!user.sees("a variant of Kite"));
}
