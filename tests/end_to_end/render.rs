use image::RgbaImage;

use crate::plugin::{LIME, MAGENTA, MISSIONS, Outcome, Plugin, SPRITE, STORY, count_pixels};

/// The colour in which the editor shows errors.
const ERROR_RED: [u8; 3] = [255, 108, 112];

fn render(plugin: &Plugin, arguments: &str) -> (Outcome, RgbaImage) {
    let outcome = plugin.run(&format!("render plugin -o out.png {arguments}"));
    assert_eq!(outcome.status, 0, "{outcome:#?}");
    (
        outcome,
        image::open(plugin.path("../out.png")).unwrap().into_rgba8(),
    )
}

#[test]
fn the_map_centres_on_a_system_in_its_governments_colour() {
    let (_, image) = render(&Plugin::new(), "--view map --name Haven");
    let middle = image::imageops::crop_imm(&image, 790, 440, 20, 20).to_image();
    assert!(count_pixels(&middle, MAGENTA) > 10);
}

#[test]
fn a_ship_is_large_in_its_preview_and_half_size_in_flight() {
    let plugin = Plugin::new();
    let lime = |arguments| count_pixels(&render(&plugin, arguments).1, LIME);
    assert!((28_000..=120 * 240).contains(&lime("--view ship --name Kite")));
    assert_eq!(lime("--view flight --name Lantern"), 20 * 40);
}

#[test]
fn a_broken_goto_shows_in_red() {
    let plugin = Plugin::new();
    let red = || {
        count_pixels(
            &render(&plugin, "--view conversation --name greeting").1,
            ERROR_RED,
        )
    };
    assert_eq!(red(), 0);
    plugin.write("data/story.txt", STORY.replace("goto stay", "goto stray"));
    assert!(red() > 100);
}

#[test]
fn the_story_graph_draws_what_blocks_in_red() {
    let plugin = Plugin::new();
    let reddish = |missions: &str, arguments| {
        plugin.write("data/missions.txt", missions);
        let (_, image) = render(&plugin, arguments);
        image
            .pixels()
            .filter(|it| it[0] > 150 && it[1] < 110)
            .count()
    };
    let blocked = MISSIONS.replace("has", "not");
    assert_eq!(reddish(MISSIONS, "--view missions"), 0);
    assert!(reddish(&blocked, "--view missions") > 20);
    assert!(reddish(&blocked, "--view missions --name Errand") > 20);
}

#[test]
fn bad_images_are_named_and_the_rest_is_drawn() {
    let plugin = Plugin::new();
    plugin.write(SPRITE, "not a picture");
    let (outcome, image) = render(&plugin, "--view ship");
    outcome.assert_says(0, "not a valid PNG, JPEG or AVIF");
    outcome.assert_says(0, SPRITE);
    assert!(
        count_pixels(&image, ERROR_RED) > 10,
        "the gun's marker is drawn"
    );
    std::fs::remove_file(plugin.path(SPRITE)).unwrap();
    render(&plugin, "--view ship")
        .0
        .assert_says(0, "no file for the sprite images/ship/kite");
}

#[test]
fn absurd_figures_still_give_a_picture() {
    let plugin = Plugin::new();
    let system = "system Far\n\tpos 1e999 -1e30\n\tlink Haven\n\t\"starfield density\" 1e99\n\
        \tobject Wick\n\t\tsprite planet/ocean\n\t\t\tscale 1e99\n\t\tdistance 1e999\n\t\tperiod 1e-999\n\t\toffset 1e999\n";
    let ship = "ship Odd\n\tsprite ship/kite\n\tattributes\n\t\tcost 1e999\n\t\tthrust 1\n\tgun 1e999 0\n\t\tangle 1e999\n";
    plugin.write("data/odd.txt", [system, ship].concat());
    for arguments in [
        "--view map --name Far",
        "--view ship --name Odd",
        "--view flight --name Far --ship Odd",
    ] {
        assert_eq!(render(&plugin, arguments).1.dimensions(), (1600, 900));
    }
}

#[test]
fn what_cannot_be_drawn_or_written_is_explained() {
    let plugin = Plugin::new();
    plugin
        .run("render plugin --view ship --name Kyte -o out.png")
        .assert_says(2, "there is no ship \"Kyte\"");
    plugin
        .run("render plugin --view ship -o absent/out.png")
        .assert_says(2, "cannot write absent/out.png");
    plugin
        .run("render --game plugin --view ship -o plugin/icon.png")
        .assert_says(2, "never changed");
    // No system offers a browser's adapter to a native program.
    let mut without_adapter = plugin.command("render plugin --view map -o out.png");
    Outcome::of(without_adapter.env("WGPU_BACKEND", "webgpu"))
        .assert_says(2, "no graphics adapter");
    assert!(!plugin.path("../out.png").exists());
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let plugin = Plugin::new();
    plugin.write("../real.png", "");
    std::os::unix::fs::symlink("real.png", plugin.path("../out.png")).unwrap();
    render(&plugin, "--view ship");
    assert!(plugin.path("../out.png").is_symlink());
}
