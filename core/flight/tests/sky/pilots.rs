use glam::DVec2;
use skywright_flight::{Duty, Event, Harm, Scan, Side, Target, Wish};

use crate::{FOE, FRIEND, Range};

/// What becomes of an unarmed boat of the player's, so far from an enemy with these traits.
fn fate(traits: &str, distance: i32) -> Vec<&'static str> {
    let mut range = Range::new("");
    range.add("Boat", Side::PLAYER, [0, 0]);
    range.crew("Gunboat", FOE, [distance, 0], traits);
    range.run(3000);
    let word = |event: &Event| match event {
        Event::Harmed {
            harm: Harm::Disabled,
            ..
        } => Some("disabled"),
        Event::Harmed {
            harm: Harm::Destroyed,
            ..
        } => Some("destroyed"),
        Event::Boarded { .. } => Some("boarded"),
        _ => None,
    };
    range.events.iter().filter_map(word).collect()
}

#[test]
fn traits_decide_how_far_an_attack_goes() {
    assert_eq!(fate("", 1000), ["disabled", "destroyed"]);
    assert_eq!(fate("disables", 1000), ["disabled"]);
    assert_eq!(fate("plunders", 1000), ["disabled", "boarded", "destroyed"]);
    assert_eq!(fate("plunders disables", 1000), ["disabled", "boarded"]);
    assert_eq!(fate("heroic disables", 7000), ["disabled"]);
    for (traits, distance) in [("pacifist", 1000), ("timid", 1000), ("", 7000)] {
        assert_eq!(fate(traits, distance), [""; 0], "{traits}");
    }
}

#[test]
fn traits_decide_whom_it_is_aimed_at() {
    let is_targeted = |traits, other: (&str, Side, [i32; 2], &str)| {
        let mut range = Range::new("ship Boat Giant\n add attributes\n  cost 9000\n");
        let (other, ship) = (
            range.crew(other.0, other.1, other.2, other.3),
            range.crew("Gunboat", FOE, [0, 0], traits),
        );
        range.run(40);
        range.ship(ship).target == Some(Target::Ship(other))
    };
    let near = [1000, 0];
    assert!(
        is_targeted("nemesis", ("Boat", Side::PLAYER, near, ""))
            && !is_targeted("nemesis", ("Boat", FRIEND, near, ""))
    );
    assert!(
        is_targeted("", ("Boat", FRIEND, near, "fleeing"))
            && !is_targeted("merciful", ("Boat", FRIEND, near, "fleeing"))
    );
    assert!(
        !is_targeted("", ("Boat", FRIEND, near, "marked"))
            && !is_targeted("marked", ("Boat", FRIEND, near, ""))
    );
    assert!(
        is_targeted("daring", ("Giant", FRIEND, near, ""))
            && !is_targeted("", ("Giant", FRIEND, near, ""))
    );
    let beyond_the_fence = ("Boat", FRIEND, [11_000, 0], "");
    assert!(
        is_targeted("hunting unconstrained", beyond_the_fence)
            && !is_targeted("hunting", beyond_the_fence)
    );
}

#[test]
fn a_hurt_ship_flees_and_appeases_as_its_nerve_says() {
    let reaction = |traits, hull| {
        let mut range = Range::new("");
        range.add("Boat", Side::PLAYER, [3000, 0]);
        let ship = range.crew("Gunboat", FOE, [0, 0], traits);
        (
            range.ship(ship).levels.shields,
            range.ship(ship).levels.hull,
        ) = (0.0, hull);
        range.run(100);
        (range.wish(ship), range.events.len())
    };
    assert_eq!(
        [("", 800.0), ("daring", 400.0), ("staying", 400.0)].map(|it| reaction(it.0, it.1)),
        [(Wish::Busy, 0); 3]
    );
    assert_eq!(
        [("", 400.0), ("coward", 800.0), ("fleeing", 1000.0)].map(|it| reaction(it.0, it.1)),
        [(Wish::Flee, 0); 3]
    );
    assert_eq!(reaction("appeasing", 800.0), (Wish::Busy, 1));
}

#[test]
fn a_frugal_ship_saves_its_ammunition_until_it_is_hurt() {
    let mut range = Range::armed("gun ports", "velocity 20; lifetime 30; ammo Round", "");
    range.add("Boat", Side::PLAYER, [0, -300]);
    let ship = range.crew("Armed", FOE, [0, 0], "frugal");
    let left = [1000.0, 0.0].map(|shields| {
        range.ship(ship).levels.shields = shields;
        range.run(100);
        range.ship(ship).ammunition()[0].1
    });
    assert_eq!(left, [3, 0]);
}

#[test]
fn artillery_keeps_its_distance_unless_it_rams() {
    let distance = |traits| {
        let mut range = Range::armed(
            "turret mounts",
            "velocity 20; lifetime 100; \"turret turn\" 5",
            "",
        );
        let (foe, ship) = (
            range.add("Boat", Side::PLAYER, [0, 0]),
            range.crew("Armed", FOE, [3000, 0], traits),
        );
        let distances = (0..1500).map(|_| {
            range.run(1);
            range.distance(ship, foe)
        });
        distances.fold(f64::MAX, f64::min)
    };
    assert!(
        distance("") > 800.0 && distance("ramming") < 100.0,
        "{} {}",
        distance(""),
        distance("ramming")
    );
}

#[test]
fn a_carrier_sends_its_fighters_out_and_takes_them_back() {
    let mut range = Range::new("ship Boat Carrier\n bay Boat 0 0\n");
    let (carrier, fighter) = (
        range.crew("Carrier", FRIEND, [0, 0], ""),
        range.crew("Gunboat", FRIEND, [0, 0], ""),
    );
    assert!(range.sky.stow(fighter, carrier));
    range.run(300);
    assert_eq!((range.events.len(), range.ship(carrier).mass()), (0, 200.0));
    let foe = range.add("Boat", FOE, [2500, 0]);
    range.run(4000);
    assert_eq!(
        (range.events.first(), range.events.last()),
        (
            Some(&Event::Launched { ship: fighter }),
            Some(&Event::Docked { ship: fighter })
        )
    );
    assert!(range.sky.ship(foe).is_none());
}

#[test]
fn a_ship_patches_up_its_own_side_and_scans_the_others_once() {
    let mut range = Range::new("ship Boat Cutter\n add attributes\n  \"cargo scan power\" 9\n");
    let (wreck, stranger) = (
        range.add("Boat", FRIEND, [900, 0]),
        range.add("Boat", Side::PLAYER, [-3000, 0]),
    );
    range.ship(wreck).levels.hull = 1.0;
    let by = range.crew("Cutter", FRIEND, [0, 0], "");
    range.run(1000);
    assert_eq!(
        (&range.events[..], range.wish(by)),
        (&[Event::Assisted { ship: wreck, by }][..], Wish::Idle)
    );
    assert!(!range.ship(wreck).is_disabled());
    let by = range.crew("Cutter", FRIEND, [0, 0], "surveillance");
    range.run(3000);
    assert_eq!(
        range.events[1..],
        [Event::Scanned {
            ship: stranger,
            by,
            scan: Scan::Cargo
        }]
    );
}

#[test]
fn swarmers_circle_a_ship_and_the_secretive_shun_a_scanner() {
    let mut range = Range::new("ship Boat Cutter\n add attributes\n  \"cargo scan power\" 9\n");
    let host = range.add("Cutter", Side::PLAYER, [0, 0]);
    let (swarmer, shy) = (
        range.crew("Boat", FRIEND, [0, 1000], "swarming"),
        range.crew("Boat", FRIEND, [0, -200], "secretive"),
    );
    range.run(300);
    assert!(range.distance(host, swarmer) < 400.0 && range.distance(host, shy) == 200.0);
    (range.ship(host).target, range.ship(host).orders.scans) = (Some(Target::Ship(shy)), true);
    range.run(300);
    assert!(range.distance(host, shy) > 1000.0);
}

#[test]
fn a_cloaked_ship_is_not_attacked_and_drops_its_cloak_to_fire() {
    let mut range =
        Range::new("ship Boat Ghost\n outfits\n  Cannon\n add attributes\n  cloak .1\n");
    let ghost = range.crew("Ghost", FRIEND, [0, 0], "pacifist");
    let plain = range.crew("Ghost", FRIEND, [9000, 0], "pacifist decloaked");
    range.run(20);
    let foe = range.crew("Gunboat", FOE, [500, 0], "");
    range.run(100);
    assert_eq!(
        (
            range.ship(ghost).cloak,
            range.ship(plain).cloak,
            range.ship(foe).target
        ),
        (1.0, 0.0, None)
    );
    range.ship(ghost).personality = Default::default();
    range.run(200);
    assert!(range.ship(ghost).cloak == 0.0 && range.lost(foe) > 0.0);
}

#[test]
fn an_escort_keeps_its_station_holds_its_post_and_attacks_as_it_is_told() {
    let mut range = Range::new("");
    let (leader, escort) = (
        range.add("Boat", Side::PLAYER, [0, 0]),
        range.crew("Gunboat", Side::PLAYER, [2000, 0], ""),
    );
    (range.ship(escort).leader, range.ship(escort).mind.station) =
        (Some(leader), Some(DVec2::new(-100.0, 200.0)));
    range.ship(leader).craft.motion.velocity.y = -3.0;
    range.run(1200);
    let offset = range.ship(escort).position() - range.ship(leader).position();
    assert!(
        offset.distance(DVec2::new(-100.0, 200.0)) < 50.0,
        "{offset}"
    );
    let neutral = range.add("Boat", FRIEND, [500, 0]);
    let mut obey = |duty| {
        range.ship(escort).mind.duty = duty;
        range.run(1500);
        (
            range.ship(escort).position().length(),
            range.sky.ship(neutral).map(|it| it.is_disabled()),
        )
    };
    assert!(matches!(
        obey(Duty::Hold(DVec2::ZERO)),
        (..60.0, Some(false))
    ));
    assert_eq!(obey(Duty::Attack(Target::Ship(neutral))).1, Some(true));
    assert_eq!(obey(Duty::FinishOff(neutral)).1, None);
}

#[test]
fn a_ship_patches_up_another_friendly_side_but_not_the_players() {
    let is_helped = |side| {
        let mut range = Range::new("");
        let wreck = range.add("Boat", side, [900, 0]);
        range.ship(wreck).levels.hull = 1.0;
        range.crew("Boat", FRIEND, [0, 0], "");
        range.run(1000);
        !range.ship(wreck).is_disabled()
    };
    assert_eq!(
        [Side(3), Side::PLAYER, FOE].map(is_helped),
        [true, false, false]
    );
}

#[test]
fn a_fighter_whose_carrier_is_gone_finds_another_which_weighs_less_without_it() {
    let mut range = Range::new("ship Boat Carrier\n bay Boat 0 0\n");
    let [lost, other] = [0, 900].map(|it| range.add("Carrier", FRIEND, [it, 0]));
    let fighter = range.crew("Gunboat", FRIEND, [-500, 0], "");
    range.ship(fighter).mind.home = Some(lost);
    range.sky.remove(lost);
    range.run(1000);
    assert_eq!(
        (range.ship(fighter).berth(), range.ship(other).mass()),
        (Some((other, 0)), 200.0)
    );
    range.sky.remove(fighter);
    assert_eq!(range.ship(other).mass(), 100.0);
}
