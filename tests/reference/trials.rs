//! Every ship and weapon of the game, flown and fired, beside the game's own tables.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use skywright_flight::{
    Catalog, Gallery, Motion, Phase, Pictures, Ship, ShipId, Side, Sky, Trigger,
};
use skywright_schema::attribute;
use skywright_schema::tables::WeaponKey;
use skywright_syntax::Tree;
use skywright_universe::{Id, Loadout, Outfit, Universe, Weapon};

use crate::{folder, load};

type Row = BTreeMap<String, String>;

/// Only the target has an outline, and that is so large that every shot begins inside it.
struct Butt;

impl Pictures for Butt {
    fn measure(&self, sprite: &str) -> Option<(DVec2, usize)> {
        (sprite == "butt").then_some((DVec2::splat(4000.0), 1))
    }

    fn trace(&self, _: &str, _: usize) -> Vec<[DVec2; 2]> {
        let corners = std::iter::successors(Some(DVec2::splat(2000.0)), |it| Some(it.perp()));
        corners.map(|it| [it, it.perp()]).take(4).collect()
    }
}

fn table(arguments: &[&str]) -> Vec<Row> {
    let config = tempfile::TempDir::new().unwrap();
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    let text = String::from_utf8(
        game.arg("-c")
            .arg(config.path())
            .args(arguments)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    // A name that holds quotes is written between backticks.
    let line = |line: &str| match line.strip_prefix('`').and_then(|it| it.split_once('`')) {
        Some((name, rest)) => format!("\"{}\"{rest}\n", name.replace('"', "\"\"")),
        None => format!("{line}\n"),
    };
    let text = String::from_iter(text.lines().map(line));
    // The weapons' table has one heading too many, near its end.
    let mut reader = csv::ReaderBuilder::new()
        .flexible(true)
        .from_reader(text.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let row = |cells: csv::StringRecord| {
        headings
            .iter()
            .zip(&cells)
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .collect()
    };
    reader.records().map(Result::unwrap).map(row).collect()
}

fn launch(sky: &mut Sky, loadout: Loadout, side: Side) -> ShipId {
    let ship = Ship::new(
        sky.catalog().model(&Arc::new(loadout)),
        side,
        Motion::default(),
        Phase::Flying,
    );
    sky.add(ship)
}

/// Lets a frame pass, for which a ship has all that it can hold and half the heat that it bears.
fn step_unspent(sky: &mut Sky, id: ShipId) -> Motion {
    let ship = sky.ship_mut(id).unwrap();
    (ship.levels, ship.levels.heat, ship.levels.energy) =
        (ship.model.capacity, ship.model.capacity.heat / 2.0, 1e9);
    sky.step();
    sky.ship(id).unwrap().craft.motion
}

/// Sorts what differs by its reason, prints that, and fails if there is none for something.
fn judge(subjects: usize, differences: Vec<(&'static str, String)>) {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    differences
        .into_iter()
        .for_each(|(reason, it)| by_reason.entry(reason).or_default().push(it));
    println!(
        "{} of {subjects} agree",
        subjects - by_reason.values().map(Vec::len).sum::<usize>()
    );
    by_reason
        .iter()
        .for_each(|(reason, all)| println!("{} {reason}: {}", all.len(), all.join("; ")));
    assert!(!by_reason.contains_key(UNEXPLAINED));
    assert!(by_reason.values().map(Vec::len).sum::<usize>() < subjects / 2);
}

const UNEXPLAINED: &str = "for no known reason";

/// The first of some columns in which a row differs from what was measured, by more than a share.
fn difference<const COUNT: usize>(
    row: &Row,
    measured: [(&str, f64); COUNT],
    margin: f64,
) -> Option<String> {
    measured.into_iter().find_map(|(column, ours)| {
        let theirs: f64 = row[column].parse().unwrap();
        ((ours - theirs).abs() > theirs.abs() * margin + 1e-3)
            .then(|| format!("{column} {ours:.1}, not {theirs}"))
    })
}

#[test]
fn every_ship_flies_as_the_games_table_says() {
    let (snapshot, rows) = (load(None), table(&["-s", "--loaded", "--variants"]));
    let trial = |row: &Row| {
        let (universe, name) = (&snapshot.universe, &row["model"]);
        let loadout = Loadout::of(universe, universe.find(name).unwrap().0).unwrap();
        let mut sky = Sky::new(Catalog::new(universe, &Gallery::new(Butt)), 0);
        let id = launch(&mut sky, loadout.clone(), Side::PLAYER);
        let mut turning = sky.clone();
        turning.ship_mut(id).unwrap().orders.controls.turn = 1.0;
        sky.ship_mut(id).unwrap().orders.controls.thrust = 1.0;
        let mut speeds =
            std::iter::repeat_with(|| step_unspent(&mut sky, id).velocity.length() * 60.0);
        let first = speeds.next().unwrap();
        let mut top = first;
        speeds
            .take(100_000)
            .find(|&it| it - std::mem::replace(&mut top, it) <= 1e-8 * it);
        let turn = step_unspent(&mut turning, id).facing.degrees() * 60.0;
        let differs = |inertia: f64, drag: f64| {
            difference(
                row,
                [
                    ("accel", first * 60.0 / inertia),
                    ("speed", top / drag),
                    ("turn", turn / inertia),
                ],
                1e-3,
            )
        };
        let total = |attribute| loadout.totals.get(attribute);
        let energy = total(attribute::ENERGY_CAPACITY) + total(attribute::ENERGY_GENERATION)
            - total(attribute::ENERGY_CONSUMPTION);
        let reason = match differs(
            1.0 + total(attribute::INERTIA_REDUCTION),
            1.0 + total(attribute::DRAG_REDUCTION),
        ) {
            None => {
                "differ by just their reductions of inertia and drag, which the table leaves out"
            }
            Some(_) if total(attribute::THRUST) == 0.0 => {
                "fly by an afterburner, which the table leaves out"
            }
            Some(_) if energy < total(attribute::THRUSTING_ENERGY) => {
                "lack the energy for a frame of thrust"
            }
            Some(_) => UNEXPLAINED,
        };
        differs(1.0, 1.0).map(|it| (reason, format!("{name}: {it}")))
    };
    assert!(rows.len() > 500);
    judge(rows.len(), rows.par_iter().filter_map(trial).collect());
}

/// A ship that nothing moves, with these attributes and lines.
fn rig(universe: &Universe, attributes: &str, lines: &str) -> Loadout {
    let afflictions = [
        "ion",
        "scramble",
        "disruption",
        "slowing",
        "discharge",
        "corrosion",
        "leak",
        "burn",
    ];
    let resistances =
        String::from_iter(afflictions.map(|it| format!("  \"{it} resistance\" 1e9\n")));
    let tree = Tree::parse(format!(
        "ship Rig\n attributes\n  mass 1e15\n  automaton 1\n  hull 1e9\n{resistances}  {attributes}\n{lines}"
    ));
    Loadout::written_at(universe, tree.roots().next().unwrap())
}

/// A sky in which a rig holds the trigger of one weapon.
fn firing(universe: &Universe, (id, weapon): (Id<Outfit>, &Weapon)) -> (Sky, ShipId) {
    let outfits = Vec::from_iter(
        weapon
            .ammo
            .map(|it| (it, 100_000))
            .into_iter()
            .chain([(id, 1)]),
    );
    let loadout = rig(
        universe,
        "\"fuel capacity\" 1e9\n  \"energy capacity\" 1e9",
        " gun 0 0\n turret 0 0\n",
    )
    .refitted(universe, &outfits);
    let mut sky = Sky::new(Catalog::new(universe, &Gallery::new(Butt)), 0);
    sky.politics.set_war(Side::PLAYER, Side(1), true);
    let ship = launch(&mut sky, loadout, Side::PLAYER);
    sky.ship_mut(ship).unwrap().orders.trigger = Trigger::Held {
        primary: true,
        secondary: skywright_flight::Selection::Kind(id),
    };
    (sky, ship)
}

/// What a second of fire takes from a target with shields, or from one with none.
fn damage(universe: &Universe, outfit: (Id<Outfit>, &Weapon), has_shields: bool) -> f64 {
    let (mut sky, ship) = firing(universe, outfit);
    let shields = if has_shields {
        "shields 1e9\n  \"piercing resistance\" 1e9\n  \"disruption protection\" 1e15"
    } else {
        "shields 0"
    };
    let target = launch(
        &mut sky,
        rig(
            universe,
            &format!("{shields}\n  \"discharge protection\" 1e15\n  \"corrosion protection\" 1e15"),
            " sprite butt\n",
        ),
        Side(1),
    );
    let cycle = outfit.1.get(WeaponKey::Reload) * outfit.1.get(WeaponKey::BurstCount);
    let frames = (cycle * (1200.0 / cycle).ceil()).round();
    (0..frames as u32).for_each(|_| _ = step_unspent(&mut sky, ship));
    let levels = sky.ship(target).unwrap().levels;
    (1e9 - if has_shields {
        levels.shields
    } else {
        levels.hull
    }) * 60.0
        / frames
}

/// How far one shot, or the last of its submunitions, gets from the muzzle.
fn reach(universe: &Universe, outfit: (Id<Outfit>, &Weapon)) -> f64 {
    let (mut sky, ship) = firing(universe, outfit);
    step_unspent(&mut sky, ship);
    sky.ship_mut(ship).unwrap().orders.trigger = Trigger::Released;
    let mut farthest = 0.0_f64;
    for _ in 0..10_000 {
        let ends = sky
            .projectiles()
            .iter()
            .map(|it| (it.motion.position + it.motion.velocity).distance(outfit.1.muzzle));
        let Some(end) = ends.reduce(f64::max) else {
            break;
        };
        farthest = farthest.max(end);
        sky.step();
    }
    farthest
}

/// The weapons of the game's table that a trigger fires, with their rows.
fn weapons(universe: &Universe) -> Vec<(Row, (Id<Outfit>, &Weapon))> {
    let weapon = |row: Row| {
        let (id, outfit) = universe.find::<Outfit>(&row["name"]).unwrap();
        let is_automatic =
            |it: &&Weapon| it.get(WeaponKey::AntiMissile) + it.get(WeaponKey::TractorBeam) > 0.0;
        outfit
            .mounting()
            .and(outfit.weapon.as_deref())
            .filter(|it| !is_automatic(it))
            .map(|it| (row, (id, it)))
    };
    let all = Vec::from_iter(table(&["-w"]).into_iter().filter_map(weapon));
    assert!(all.len() > 150);
    all
}

#[test]
fn every_weapon_reaches_as_far_as_the_games_table_says() {
    use WeaponKey::*;
    let snapshot = load(None);
    let all = weapons(&snapshot.universe);
    let trial = |(row, outfit): &(Row, (Id<Outfit>, &Weapon))| {
        let has = |key| outfit.1.get(key) != 0.0;
        let reason = match () {
            () if has(RangeOverride) || has(VelocityOverride) => {
                "state another range or speed for the table"
            }
            () if has(Acceleration) => "change speed, which the table leaves out",
            () if has(RandomLifetime) || has(RandomVelocity) => {
                "have a share of chance, which the table leaves out"
            }
            () if !outfit.1.submunitions.is_empty() => {
                "split into shots of another speed or course"
            }
            () if has(Turn) && outfit.1.homing.is_none() => "fly in a curve",
            () => UNEXPLAINED,
        };
        difference(row, [("range", reach(&snapshot.universe, *outfit))], 0.01)
            .map(|it| (reason, format!("{}: {it}", row["name"])))
    };
    judge(all.len(), all.par_iter().filter_map(trial).collect());
}

#[test]
fn every_weapon_deals_what_the_games_table_says() {
    use WeaponKey::*;
    let snapshot = load(None);
    let (universe, all) = (&snapshot.universe, weapons(&snapshot.universe));
    let trial = |(row, outfit): &(Row, (Id<Outfit>, &Weapon))| {
        let weapon = outfit.1;
        let reason = match () {
            () if weapon.damage(RelativeShieldDamage, universe)
                + weapon.damage(RelativeHullDamage, universe)
                != 0.0 =>
            {
                "deal a share of the target, which the table leaves out"
            }
            () if weapon.ammo == Some(outfit.0) => "are their own ammunition",
            () if weapon.get(Reload).fract() != 0.0 => "wait for a whole frame after a burst",
            () if weapon.get(NoShipCollisions) != 0.0 => "pass through ships",
            () if weapon.get(PenetrationCount) != 1.0 => "hit more than once",
            () if weapon.get(TriggerRadius) > 0.0 => "are stronger in the middle of their blast",
            () if weapon
                .submunitions
                .iter()
                .any(|it| it.ends != [skywright_universe::End::Natural]) =>
            {
                "split as they hit"
            }
            () if weapon.get(FiringScramble) > 0.0 => "jam themselves",
            () => UNEXPLAINED,
        };
        let measured = [
            ("shield/s", damage(universe, *outfit, true)),
            ("hull/s", damage(universe, *outfit, false)),
        ];
        difference(row, measured, 0.01).map(|it| (reason, format!("{}: {it}", row["name"])))
    };
    judge(all.len(), all.par_iter().filter_map(trial).collect());
}
