//! Any figures at all.

use skywright_schema::tables::WeaponKey;
use skywright_schema::{Key, attribute};
use skywright_script::Dice;

use crate::{FOE, FRIEND, Range};

const FIGURES: [&str; 8] = ["0", "-1", ".5", "3", "900", "-1e300", "1e300", "1e999"];

/// Two sides of ships whose weapon splits into itself, and in which some figures are replaced by chance.
fn battle(seed: u64) -> Range {
    let mut dice = Dice::new(seed);
    let attributes = Vec::from_iter(attribute::all().map(|it| it.0.to_owned()));
    let keys = Vec::from_iter(
        WeaponKey::table()
            .keys
            .iter()
            .map(|it| it.words[0].to_owned()),
    );
    let mut lines = |names: &[String]| {
        String::from_iter((0..12).map(|_| {
            format!(
                "  \"{}\" {}\n",
                dice.pick(names).unwrap(),
                dice.pick(&FIGURES).unwrap()
            )
        }))
    };
    let (hull, weapon) = (lines(&attributes), lines(&keys));
    let text = format!(
        "outfit Odd\n \"turret mounts\" -1\n weapon\n  velocity 20\n  lifetime 20\n  \"turret turn\" 9\n  \"hull damage\" 9\n  submunition Odd\n{weapon}\
        ship Boat Freak\n outfits\n  Odd\n  Cannon\n add attributes\n{hull}system Here\n asteroids rock 9 1\n"
    );
    let mut range = Range::seeded(&text, seed);
    for index in 0..6 {
        range.crew(
            "Freak",
            [FOE, FRIEND][index as usize % 2],
            [index * 150, 0],
            "heroic",
        );
    }
    range
}

#[test]
fn no_figure_makes_a_ship_lose_its_place_or_its_levels() {
    for seed in 0..300 {
        let mut range = battle(seed);
        range.run(120);
        for (_, ship) in range.sky.ships() {
            let (motion, levels) = (ship.craft.motion, ship.levels);
            let figures = [
                motion.position.length(),
                motion.facing.degrees(),
                levels.shields,
                levels.hull,
                levels.energy,
                levels.fuel,
                levels.heat,
            ];
            assert!(
                figures.iter().all(|it| it.is_finite()),
                "seed {seed}: {figures:?}"
            );
        }
    }
}

#[test]
fn a_copy_goes_on_alike_wherever_it_is_seen_from() {
    for seed in 0..20 {
        let mut range = battle(seed);
        range.run(60);
        let mut copy = range.clone();
        copy.sky.viewer.x = 1e6;
        let [first, second] = [range, copy].map(|mut it| {
            it.run(200);
            (
                Vec::from_iter(it.sky.ships().map(|it| (it.1.craft.motion, it.1.levels))),
                it.events,
            )
        });
        assert_eq!(first, second);
    }
}
