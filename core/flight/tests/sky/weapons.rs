use glam::DVec2;
use skywright_flight::{Affliction, Event, Harm, Side, Target};

use crate::{FOE, FRIEND, Range, assert_near};

const GUN: &str = "gun ports";
const TURRET: &str = "turret mounts";
const SHELL: &str = "velocity 20; lifetime 30; reload 100; \"shield damage\" 100";
const MISSILE: &str = "velocity 5; lifetime 400; reload 1000; acceleration 1; drag .1; turn 4; homing; \"shield damage\" 100";

/// What each of some enemies loses to one shot from the origin, at the first of them.
fn losses<const COUNT: usize>(weapon: &str, places: [[i32; 2]; COUNT]) -> [f64; COUNT] {
    let mut range = Range::armed(
        GUN,
        weapon,
        "outfit Shard\n weapon\n  lifetime 30\n  \"shield damage\" 10\n",
    );
    let (ship, foes) = (
        range.add("Armed", Side::PLAYER, [0, 0]),
        places.map(|it| range.add("Boat", FOE, it)),
    );
    range.fire(ship, Some(foes[0]), 1);
    range.run(400);
    foes.map(|it| range.lost(it).round())
}

#[test]
fn a_shot_reaches_the_outline_at_the_end_of_its_range_and_no_farther() {
    let reaching = [[0, -649], [0, -651], [49, -300], [51, -300]].map(|it| losses(SHELL, [it])[0]);
    assert_eq!(reaching, [100.0, 0.0, 100.0, 0.0]);
}

#[test]
fn a_shot_passes_through_friends_unless_it_is_meant_for_one() {
    let mut range = Range::armed(GUN, SHELL, "");
    let [ship, friend, foe] = [
        ("Armed", Side::PLAYER, 0),
        ("Boat", FRIEND, -200),
        ("Boat", FOE, -400),
    ]
    .map(|it| range.add(it.0, it.1, [0, it.2]));
    range.fire(ship, None, 100);
    assert_eq!(
        ([friend, foe].map(|it| range.lost(it)), range.events.len()),
        ([0.0, 100.0], 0)
    );
    range.fire(ship, Some(friend), 100);
    assert_eq!([friend, foe].map(|it| range.lost(it)), [100.0, 100.0]);
    assert_eq!(
        range.events,
        [Event::Harmed {
            ship: friend,
            harm: Harm::Provoked,
            by: Some(Side::PLAYER)
        }]
    );
}

#[test]
fn a_shot_may_penetrate_phase_or_weaken() {
    let row = [[0, -500], [0, -300], [0, -100]];
    let beam = |more| {
        losses(
            &format!("velocity 600; lifetime 1; \"shield damage\" 100; {more}"),
            row,
        )
    };
    assert_eq!(beam("reload 1"), [0.0, 0.0, 100.0]);
    assert_eq!(beam("\"penetration count\" 2"), [0.0, 100.0, 100.0]);
    assert_eq!(beam("phasing"), [100.0, 0.0, 0.0]);
    assert_eq!(
        beam("\"penetration count\" 0; \"damage dropoff\" 50 450; \"dropoff modifier\" .2"),
        [20.0, 60.0, 100.0]
    );
}

#[test]
fn a_blast_weakens_with_distance_and_a_trigger_sets_it_off_beside_its_target() {
    let blast =
        |more: &str, places| losses(&format!("{SHELL}; \"blast radius\" 100; {more}"), places);
    let beside = [[0, -300], [140, -250], [200, -250]];
    assert_eq!(blast("reload 100", beside), [100.0, 66.0, 0.0]);
    assert_eq!(blast("\"no damage scaling\"", beside), [100.0, 100.0, 0.0]);
    let missed = [[90, -300], [900, 0], [-900, 0]];
    assert_eq!(
        [
            blast("reload 100", missed)[0],
            blast("\"trigger radius\" 45", missed)[0]
        ],
        [0.0, 101.0]
    );
    assert_eq!(blast("fused", [[0, -660], [900, 0], [-900, 0]])[0], 100.0);
}

#[test]
fn submunitions_come_out_where_their_parent_ends() {
    let pod = |more| {
        losses(
            &format!("velocity 20; lifetime 10; reload 100; submunition Shard 3{more}"),
            [[0, -700], [300, -200]],
        )
    };
    assert_eq!(pod(""), [30.0, 0.0]);
    assert_eq!(pod(";  facing 90"), [0.0, 30.0]);
    assert_eq!(pod(";  \"spawn on\" collision"), [0.0, 0.0]);
}

#[test]
fn a_missile_turns_to_its_target_unless_that_is_in_its_blindspot() {
    assert_eq!(losses(MISSILE, [[800, 600]]), [100.0]);
    assert_eq!(
        losses(
            &MISSILE.replace("homing", "homing;  blindspot"),
            [[800, 600]]
        ),
        [0.0]
    );
}

/// How many of 100 missiles from far off hit a ship of this variant.
fn missile_hits(missile: &str, variant: &str) -> usize {
    let hits = |&seed: &u64| {
        let lines = format!("{MISSILE}; {missile}").replace("; ", "\n  ");
        let text = format!(
            "outfit Missile\n \"gun ports\" -1\n weapon\n  {lines}\nship Boat Armed\n outfits\n  Missile\nship Boat Quarry\n{variant}"
        );
        let mut range = Range::seeded(&text, seed);
        let (ship, foe) = (
            range.add("Armed", Side::PLAYER, [0, 0]),
            range.add("Quarry", FOE, [1500, 0]),
        );
        range.ship(foe).craft.motion.velocity.y = 3.0;
        range.fire(ship, Some(foe), 1);
        range.run(400);
        range.lost(foe) > 0.0
    };
    (0..100).filter(hits).count()
}

#[test]
fn jamming_throws_off_only_the_tracking_that_it_is_for() {
    let jammer = " add attributes\n  \"radar jamming\" 400\n";
    assert_eq!(
        [
            missile_hits("\"radar tracking\" 1", ""),
            missile_hits("tracking 1", jammer)
        ],
        [100, 100]
    );
    assert!(missile_hits("\"radar tracking\" 1", jammer) < 20);
}

#[test]
fn anti_missiles_bring_down_weak_missiles_more_often() {
    let guard = " outfits\n  Guard\noutfit Guard\n \"turret mounts\" -1\n weapon\n  anti-missile 10\n  velocity 200\n  lifetime 1\n  reload 1000\n";
    let [unseen, strong, weak] =
        [0, 100, 2].map(|it| missile_hits(&format!("\"missile strength\" {it}"), guard));
    assert!(
        unseen == 100 && strong > 88 && (5..25).contains(&weak),
        "{strong} {weak}"
    );
}

#[test]
fn a_turret_turns_at_its_rate_within_its_arc_and_leads_its_target() {
    let aims = |more: &str| {
        let mut range = Range::armed(TURRET, &format!("{SHELL}; \"turret turn\" 2; {more}"), "");
        let (ship, foe) = (
            range.add("Armed", Side::PLAYER, [0, 0]),
            range.add("Boat", FOE, [400, 0]),
        );
        range.ship(ship).target = Some(Target::Ship(foe));
        [10, 90].map(|frames| {
            range.run(frames);
            range
                .ship(ship)
                .batteries()
                .next()
                .unwrap()
                .aim
                .degrees()
                .round()
        })
    };
    assert_eq!(
        [aims("reload 1"), aims("arc 60")],
        [[20.0, 90.0], [20.0, 30.0]]
    );

    let mut range = Range::armed(TURRET, &format!("{SHELL}; \"turret turn\" 180"), "");
    let (ship, foe) = (
        range.add("Armed", Side::PLAYER, [0, 0]),
        range.add("Boat", FOE, [400, 0]),
    );
    range.ship(foe).craft.motion.velocity.y = 10.0;
    range.fire(ship, Some(foe), 40);
    assert_eq!(range.lost(foe), 100.0);
}

#[test]
fn guns_converge_and_fire_in_turn() {
    let volley = |more: &str| {
        let mut range = Range::armed(
            GUN,
            &format!("{SHELL}; {more}"),
            "ship Boat Twin\n outfits\n  Weapon 2\n gun -120 0\n gun 120 0\n",
        );
        let ship = range.add("Twin", Side::PLAYER, [0, 0]);
        range.fire(ship, None, 30);
        Vec::from_iter(
            range
                .sky
                .projectiles()
                .iter()
                .map(|it| (it.motion.position + it.motion.velocity).x.round().abs()),
        )
    };
    assert_eq!(
        [
            volley("stream"),
            volley("cluster"),
            volley("cluster; parallel")
        ],
        [vec![0.0], vec![0.0; 2], vec![60.0; 2]]
    );
}

#[test]
fn bursts_and_ammunition_limit_the_rate_of_fire() {
    let frames_fired = |weapon| {
        let mut range = Range::armed(GUN, weapon, "");
        let ship = range.add("Armed", Side::PLAYER, [0, 0]);
        Vec::from_iter((1..=210).filter(|_| {
            range.fire(ship, None, 1);
            range.ship(ship).has_fired()
        }))
    };
    assert_eq!(
        frames_fired("reload 100; \"burst count\" 2; \"burst reload\" 5"),
        [1, 6, 201, 206]
    );
    assert_eq!(
        frames_fired("reload 10; \"burst reload\" 10; ammo Round"),
        [1, 11, 21]
    );
    assert_eq!(
        frames_fired("reload 10; \"burst reload\" 10; ammo Round 2"),
        [1]
    );
}

#[test]
fn a_hit_pushes_slows_and_disrupts() {
    let mut range = Range::armed(
        GUN,
        "velocity 600; lifetime 1; \"hit force\" 300; \"firing force\" 50; \"slowing damage\" 40; \"disruption damage\" 100; \"hull damage\" 100",
        "",
    );
    let (ship, foe) = (
        range.add("Armed", Side::PLAYER, [0, 0]),
        range.add("Boat", FOE, [0, -300]),
    );
    range.fire(ship, None, 1);
    assert_eq!(
        [ship, foe].map(|it| range.ship(it).craft.motion.velocity),
        [DVec2::Y * 0.5, DVec2::Y * -3.0]
    );
    assert_eq!(
        [Affliction::Slowing, Affliction::Disruption].map(|it| range.ship(foe).levels[it]),
        [20.0, 100.0]
    );
    range.ship(foe).orders.controls.turn = 1.0;
    range.fire(ship, None, 1);
    assert_near(range.ship(foe).craft.motion.facing.degrees(), 2.5, 0.02);
    assert_near(range.ship(foe).levels.hull, 950.0, 0.5);
}

#[test]
fn a_wreck_breaks_up_and_its_blast_harms_its_neighbours() {
    let bomb = "ship Bomb\n sprite ship/bomb\n attributes\n  hull 10\n  automaton 1\n  mass 1\n  weapon\n   \"blast radius\" 300\n   \"no damage scaling\"\n   \"shield damage\" 70\n explode pop 5\n";
    let mut range = Range::new(&format!(
        "{bomb}effect pop\n sprite effect/pop\n sound bang\n lifetime 500\n"
    ));
    let (ship, bomb) = (
        range.add("Gunboat", Side::PLAYER, [0, 0]),
        range.add("Bomb", FOE, [0, -200]),
    );
    range.fire(ship, None, 15);
    let harmed = |harm| Event::Harmed {
        ship: bomb,
        harm,
        by: Some(Side::PLAYER),
    };
    assert_eq!(
        (&range.events[..], range.sky.ship(bomb).is_some()),
        (&[harmed(Harm::Disabled), harmed(Harm::Destroyed)][..], true)
    );
    range.run(300);
    assert_eq!(
        (
            range.events.pop(),
            range.sky.ship(bomb).is_none(),
            range.lost(ship)
        ),
        (Some(Event::Exploded { ship: bomb }), true, 70.0)
    );
    assert!(range.sky.visuals().len() >= 7);
}
