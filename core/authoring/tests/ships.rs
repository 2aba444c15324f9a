//! Gestures on ships, and the text that they leave in a plugin.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::path::Path;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_assets::Mask;
use skywright_authoring::{Desk, DeskError, likely_model};
use skywright_schema::tables::ShipKey;
use skywright_syntax::Tree;
use skywright_universe::{Hardpoint, Loadout, Ship, Sweep, Universe};

const GAME: &str = "outfit Laser\n\t\"gun ports\" -1\n\tweapon\n\t\treload 1\n\
    outfit Launcher\n\t\"gun ports\" -1\n\tweapon\n\t\tammo Rocket\noutfit Rocket\n\
    outfit Flak\n\t\"turret mounts\" -1\n\tweapon\n\t\treload 1\noutfit Motor\n\tthrust 5\n\
    ship S\n\tsprite s\n\t\t\"frame time\" 5\n\tswizzle 2\n\
    \tattributes\n\t\tcategory Scout\n\t\tmass 50\n\t\tdrag 1\n\t\t\"fuel capacity\" 300\n\
    \toutfits\n\t\tLauncher\n\t\tRocket 9\n\t\tLaser\n\t\tFlak\n\t\tMotor 2\n\
    \tgun -1 2\n\t\tangle -5\n\tturret 3 4\n\t\tarc 10 90\n\tgun 1 2\n\
    ship S Stock\n\toutfits\n\t\tLaser\n\tgun\n\tgun Laser\n\
    ship Barge\n\tattributes\n\t\tmass 900\n\t\tdrag 9\n\t\tthrust 1\n\t\t\"fuel capacity\" 300\n\
    shipyard Y\n\tS\n\tBarge\n";

fn desk(own: &str) -> Desk {
    let file = |path: &str, text: &str, scrutiny| {
        Arc::new(SourceFile::new(
            Path::new(path).into(),
            Tree::parse(text),
            scrutiny,
        ))
    };
    let own = file("plugin/data/ships.txt", own, Scrutiny::Checked);
    let path = Arc::clone(own.path());
    let files = vec![file("game/data/all.txt", GAME, Scrutiny::Trusted), own];
    Desk::new(Arc::new(Index::new(files)), Path::new("plugin"), [path])
}

fn plugin(desk: &Desk) -> &str {
    desk.index().files()[1].tree().text()
}

fn universe(desk: &Desk) -> Universe {
    let files = desk.index().files().iter();
    let all = files.flat_map(|file| file.definitions().iter().map(|it| (file.tree(), it)));
    Universe::default().rebuilt(&Vec::from_iter(all))
}

fn hardpoints(desk: &Desk, ship: &str) -> Vec<Hardpoint> {
    let universe = universe(desk);
    let id = universe.find::<Ship>(ship).unwrap().0;
    Loadout::of(&universe, id).unwrap().ship.hardpoints
}

/// Changes one of all a ship's hardpoints, and checks that it then reads as it was meant to.
#[track_caller]
fn aim(desk: &mut Desk, ship: &str, number: usize, change: impl Fn(&mut Hardpoint)) {
    let mut wanted = hardpoints(desk, ship);
    change(&mut wanted[number]);
    let nth = wanted[..number]
        .iter()
        .filter(|it| it.kind == wanted[number].kind)
        .count();
    desk.aim_hardpoint(ship, nth, &wanted[number]).unwrap();
    assert_eq!(hardpoints(desk, ship), wanted);
}

fn sweep(from: f64, to: f64) -> Sweep {
    Sweep { from, to }
}

/// `is_hull` is given the middle of each pixel, from the middle of the picture.
fn mask(is_hull: impl Fn(f64, f64) -> bool) -> Mask {
    Mask::of(&RgbaImage::from_fn(200, 200, |x, y| {
        let is_hull = is_hull(f64::from(x) - 99.5, f64::from(y) - 99.5);
        Rgba([0, 0, 0, if is_hull { 255 } else { 0 }])
    }))
}

#[test]
fn aiming_changes_only_the_numbers_that_differ() {
    let own = "ship T\r\n  gun 0 -9\r\n  gun 0 -9 # twin\r\n  turret 5 5\r\n    arc -30.0 30 # narrow\r\n    under\r\n";
    let mut desk = desk(own);
    aim(&mut desk, "T", 2, |_| {});
    assert_eq!(plugin(&desk), own);
    aim(&mut desk, "T", 1, |it| it.mount.angle = 12.0);
    aim(&mut desk, "T", 2, |it| it.arc = Some(sweep(-30.0, 100.0)));
    let aimed = own
        .replace("twin", "twin\r\n    angle 12")
        .replace(" 30 ", " 100 ")
        + "    angle 0\r\n";
    assert_eq!(plugin(&desk), aimed);
    aim(&mut desk, "T", 2, |it| {
        it.blindspots = vec![sweep(1.0, 2.0), sweep(3.0, 4.0)]
    });
    aim(&mut desk, "T", 2, |it| it.blindspots.truncate(1));
    assert_eq!(plugin(&desk), aimed + "    blindspot 1 2\r\n");
    aim(&mut desk, "T", 2, |it| it.arc = None);
}

#[test]
fn an_arc_with_no_angle_is_measured_from_the_bow_and_an_override_restates_every_hardpoint() {
    let mut desk = desk("");
    let turret = &hardpoints(&desk, "S")[1];
    assert_eq!(
        (turret.mount.angle, turret.arc),
        (50.0, Some(sweep(-40.0, 40.0)))
    );
    aim(&mut desk, "S", 1, |it| it.mount.angle = 90.0);
    assert_eq!(
        plugin(&desk),
        "ship S\n\tgun -1 2\n\t\tangle -5\n\tturret 3 4\n\t\tarc -40 40\n\t\tangle 90\n\tgun 1 2\n"
    );
    assert!(matches!(
        desk.aim_hardpoint("S", 1, turret),
        Err(DeskError::Stale)
    ));
}

#[test]
fn a_variant_that_only_names_weapons_gets_places_for_them() {
    let outfits = "ship S V\n\toutfits\n\t\tLaser\n\t\tFlak\n";
    let mut desk = desk(&format!(
        "{outfits}\tturret `Flak` # mine\n\tgun\n\tgun Laser\n\t\tangle 77\n\tgun\n"
    ));
    desk.move_mount("V", &[ShipKey::Gun], [1.0, 2.0], Some([6.0, 2.0]))
        .unwrap();
    assert_eq!(
        plugin(&desk),
        format!(
            "{outfits}\tturret 3 4 `Flak` # mine\n\t\tarc 10 90\n\tgun -1 2\n\t\tangle -5\n\tgun 6 2 Laser\n"
        )
    );
}

#[test]
fn so_does_one_of_the_games() {
    let mut desk = desk("");
    desk.add_mount("Stock", ShipKey::Turret, [7.0, 8.0])
        .unwrap();
    assert_eq!(
        plugin(&desk),
        "ship S Stock\n\tgun -1 2\n\t\tangle -5\n\tgun 1 2 Laser\n\tturret 3 4\n\t\tarc 10 90\n\tturret 7 8\n"
    );
}

#[test]
fn a_weapon_that_is_taken_off_leaves_its_hardpoint() {
    let mut desk = desk("ship T\n\toutfits\n\t\tLaser 2\n\tgun 1 1 Laser\n\tgun 2 2 Laser # aft\n");
    desk.install("T", "Laser", 1, &[("Laser".to_owned(), 2)])
        .unwrap();
    assert_eq!(
        plugin(&desk),
        "ship T\n\toutfits\n\t\tLaser\n\tgun 1 1 Laser\n\tgun 2 2 # aft\n"
    );
    desk.install("Stock", "Motor", 1, &[("Laser".to_owned(), 1)])
        .unwrap();
    desk.install(
        "Stock",
        "Laser",
        0,
        &[("Laser".to_owned(), 1), ("Motor".to_owned(), 1)],
    )
    .unwrap();
    assert!(plugin(&desk).ends_with("ship S Stock\n\toutfits\n\t\tMotor\n\tgun\n\tgun\n"));
}

#[test]
fn an_outfit_on_several_lines_is_taken_off_from_the_last() {
    let mut desk = desk("ship T\n\toutfits\n\t\tMotor 3\n\t\tMotor 2\n\t\tMotor\n");
    desk.install("T", "Motor", 2, &[("Motor".to_owned(), 6)])
        .unwrap();
    assert_eq!(plugin(&desk), "ship T\n\toutfits\n\t\tMotor 2\n");
}

#[test]
fn a_new_variant_is_the_same_as_the_ship_that_it_is_made_from() {
    let mut desk = desk("ship S Stock\n\tadd attributes\n\t\thull 5\n");
    desk.add_variant("S", "Plain").unwrap();
    desk.add_variant("Stock", "A Copy").unwrap();
    assert!(plugin(&desk).ends_with(
        "\nship \"S\" \"Plain\"\n\nship \"S\" \"A Copy\"\n\toutfits\n\t\tLaser\n\tgun\n\tgun Laser\n\tadd attributes\n\t\thull 5\n"
    ));
    assert_eq!(hardpoints(&desk, "A Copy"), hardpoints(&desk, "Stock"));
    assert!(matches!(
        desk.add_variant("S", "Barge"),
        Err(DeskError::Taken)
    ));
    assert!(matches!(
        desk.add_variant("Gone", "New"),
        Err(DeskError::Stale)
    ));
}

#[test]
fn a_variant_gets_its_own_swizzle_and_frame_rate() {
    let mut desk = desk("ship S V\n");
    desk.set_swizzle("V", Some("deep red")).unwrap();
    desk.set_frame_rate("V", 7.5).unwrap();
    let sprite = "\tsprite s\n\t\t\"frame rate\" 7.5\n";
    assert_eq!(
        plugin(&desk),
        format!("ship S V\n\tswizzle \"deep red\"\n{sprite}")
    );
    desk.set_swizzle("V", None).unwrap();
    assert_eq!(plugin(&desk), format!("ship S V\n{sprite}"));
}

#[test]
fn a_new_ship_takes_the_figures_of_one_of_its_size_and_the_outfits_that_fit() {
    let mut desk = desk("");
    let (universe, small) = (
        universe(&desk),
        mask(|x, y| x.abs() < 20.0 && y.abs() < 30.0),
    );
    assert_eq!(likely_model(&small, &universe), Some("S"));
    assert_eq!(likely_model(&mask(|_, _| true), &universe), Some("Barge"));
    desk.start_ship("New", ("ship/new one", &small), Some("S"), &universe)
        .unwrap();
    assert_eq!(
        plugin(&desk),
        "ship \"New\"\n\tsprite \"ship/new one\"\n\tthumbnail \"ship/new one\"\n\
        \tattributes\n\t\tcategory Scout\n\t\tdrag 1\n\t\t\"fuel capacity\" 300\n\t\tmass 50\n\
        \toutfits\n\t\tLaser\n\t\tMotor 2\n\
        \tengine -10 30\n\tengine 10 30\n\tgun -10 -30\n\tgun 10 -30\n"
    );
}

#[test]
fn guns_and_engines_stand_on_the_tips_of_the_outline() {
    let mounts = |mask: Mask| {
        let mut desk = desk("");
        desk.start_ship("New", ("s", &mask), None, &Universe::default())
            .unwrap();
        Vec::from_iter(plugin(&desk).lines().skip(6).map(str::trim)).join(", ")
    };
    let fuselage = |x: f64, y: f64| x.abs() < 8.0 && (-80.0..40.0).contains(&y);
    let wings = |x: f64, y: f64| x.abs() < 60.0 && (0.0..20.0).contains(&y);
    let pods = |x: f64, y: f64| (50.0..60.0).contains(&x.abs()) && (-30.0..70.0).contains(&y);
    assert_eq!(
        mounts(mask(|x, y| fuselage(x, y) || wings(x, y) || pods(x, y))),
        "engine -55 70, engine 55 70, gun -55 -30, gun 55 -30, gun 0 -80"
    );
    assert_eq!(
        mounts(mask(|x, y| fuselage(x - 40.0, y))),
        "engine 40 40, gun 40 -80"
    );
    assert_eq!(mounts(Mask::default()), "");
}
