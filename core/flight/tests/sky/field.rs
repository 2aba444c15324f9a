use glam::DVec2;
use skywright_flight::{Asteroid, Event, Harm, Motion, Salvage, Side};

use crate::{FOE, FRIEND, Range, assert_near};

#[test]
fn stars_give_fuel_and_energy_by_their_nearness() {
    let system = "star star/sun\n power 2\n wind 3\nsystem Here\n ramscoop\n  universal 0\n object\n  sprite star/sun\n";
    let mut range = Range::new(&format!(
        "{system}ship Boat Sailer\n add attributes\n  ramscoop 4\n  \"solar collection\" 5\n"
    ));
    let ships = [0, 2000].map(|it| range.add("Sailer", FRIEND, [it, 0]));
    ships
        .iter()
        .for_each(|&it| (range.ship(it).levels.fuel, range.ship(it).levels.energy) = (0.0, 0.0));
    range.run(1);
    for (ship, nearness) in ships.into_iter().zip([2.0, 0.8]) {
        assert_near(
            range.ship(ship).levels.fuel,
            0.03 * 3.0 * 2.0 * nearness,
            1e-9,
        );
        assert_near(range.ship(ship).levels.energy, 2.0 * 5.0 * nearness, 1e-9);
    }
}

#[test]
fn every_copy_of_an_asteroid_stops_shots() {
    let mut range = Range::new("system Here\n asteroids rock 1 0\n");
    let rock = (range.sky.asteroids()[0].motion.position
        + DVec2::new(-3.0, 5.0) * Asteroid::PERIOD)
        .as_ivec2();
    let lost = [0, 200].map(|aside| {
        let [ship, foe] = [("Gunboat", Side::PLAYER, 200), ("Boat", FOE, -200)]
            .map(|it| range.add(it.0, it.1, [rock.x + aside, rock.y + it.2]));
        range.fire(ship, None, 1);
        range.run(30);
        range.lost(foe)
    });
    assert_eq!(lost, [0.0, 50.0]);
}

#[test]
fn a_miner_breaks_a_minable_and_gathers_what_it_drops() {
    let minable = "outfit Ore\n mass 1\nminable Lump\n sprite asteroid/lump\n hull 300\n payload Ore 12\n  \"drop rate\" 1\n";
    let mut range = Range::new(&format!(
        "{minable}system Here\n belt 1000\n minables Lump 1 2\n"
    ));
    let miner = range.crew("Gunboat", FRIEND, [0, 0], "mining harvests");
    range.run(3000);
    let found = range.events.iter().map(|it| {
        if let Event::Collected { count, .. } = it {
            *count
        } else {
            0
        }
    });
    assert_eq!(
        (
            found.sum::<i64>(),
            range.sky.lodes().count(),
            range.ship(miner).room
        ),
        (12, 0, 8.0)
    );
}

#[test]
fn a_tractor_beam_pulls_in_what_there_is_room_for() {
    let mut range = Range::armed(
        "turret mounts",
        "\"tractor beam\" 20; velocity 400; lifetime 1",
        "",
    );
    let ship = range.add("Armed", FRIEND, [0, 0]);
    range.ship(ship).load(17.0);
    range.sky.jettison(
        Salvage::Goods("Rope".into()),
        5,
        Motion {
            position: DVec2::X * 300.0,
            ..Motion::default()
        },
        None,
    );
    range.run(100);
    assert_eq!(
        range.events,
        [Event::Collected {
            by: ship,
            salvage: Salvage::Goods("Rope".into()),
            count: 3
        }]
    );
    assert_eq!(Vec::from_iter(range.sky.flotsam().map(|it| it.count)), [2]);
}

#[test]
fn a_hazard_harms_what_is_in_its_ring_for_as_long_as_it_lasts() {
    let lost = |more: &str| {
        let mut range = Range::new(&format!(
            "hazard Squall\n duration 100\n strength 2\n range 500 1000\n {more}\n weapon\n  \"shield damage\" 1\n"
        ));
        let ships = [0, 700, 1200].map(|it| range.add("Boat", FRIEND, [it, 0]));
        range
            .sky
            .unleash(range.universe.find("Squall").unwrap().0, DVec2::ZERO, false);
        range.run(200);
        ships.map(|it| range.lost(it))
    };
    assert_eq!(lost("\"constant strength\""), [0.0, 200.0, 0.0]);
    assert_eq!(lost("\"constant strength\"\n system-wide"), [200.0; 3]);
    // It is strong only around its middle.
    assert_near(lost("period 1")[1], 95.0, 10.0);
}

#[test]
fn a_ship_turns_about_the_center_of_its_sprite() {
    let mut range = Range::new("ship Boat Oar\n sprite ship/oar\n  center 0 30\n");
    let ship = range.add("Oar", FRIEND, [0, 0]);
    range.ship(ship).orders.controls.turn = 1.0;
    range.run(36);
    assert_near(
        range.ship(ship).position().distance(DVec2::new(0.0, 60.0)),
        0.0,
        1e-6,
    );
}

#[test]
fn what_a_hazard_finishes_is_no_ones_deed() {
    let mut range = Range::new(
        "hazard Rot\n \"constant strength\"\n weapon\n  \"hull damage\" 2000\n  piercing 1\n",
    );
    let (ship, foe) = (
        range.add("Gunboat", Side::PLAYER, [0, 20_000]),
        range.add("Boat", FOE, [0, 19_800]),
    );
    range.fire(ship, None, 15);
    assert_eq!(range.lost(foe), 50.0);
    range.sky.unleash(
        range.universe.find("Rot").unwrap().0,
        DVec2::Y * 9900.0,
        false,
    );
    range.run(1);
    assert_eq!(
        range.events,
        [Harm::Disabled, Harm::Destroyed].map(|harm| Event::Harmed {
            ship: foe,
            harm,
            by: None
        })
    );
}
