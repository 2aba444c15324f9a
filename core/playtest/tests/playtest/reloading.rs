//! Each kind of edit, made while the game runs.

use std::path::Path;

use proptest::prelude::*;
use skywright_playtest::{Intervention, Screen, Steering};
use skywright_universe::{Planet, Trait};

use crate::notice;
use crate::rig::Rig;

const SKIFF: &str = "ship Skiff
 sprite ship/wren
 attributes
  category Transport
  shields 1000
  hull 800
  mass 100
  drag 2
  bunks 3
  \"heat dissipation\" .8
  \"fuel capacity\" 400
  \"cargo space\" 20
  \"outfit space\" 200
  \"weapon capacity\" 50
  \"engine capacity\" 60
 outfits
  Pip
  Cell
  \"Hearth Generator\"
  \"Candle Thruster\"
  \"Flicker Steering\"
  \"Beacon Drive\"
 gun 0 -20 Pip
ship Skiff \"Skiff (Plated)\"
 add attributes
  hull 200
";
const GEAR: &str = "outfit Cell
 category Power
 \"energy capacity\" 1000
outfit Pip
 category Guns
 \"gun ports\" -1
 weapon
  velocity 10
  lifetime 20
  reload 5
  \"hull damage\" 7
";
const VISITORS: &str =
    "fleet Visitors\n government Caulkers\n personality staying pacifist\n variant\n  Skiff\n";
const ERRAND: &str = "mission Errand
 landing
 source Slip
 destination Yard
 on offer
  dialog `Take this to <planet>.`
 on complete
  payment 100
";

/// A pilot in flight, whose Skiff has a quarter of its shields and three quarters of its hull.
fn in_a_dented_skiff(more: &str) -> Rig {
    let ship =
        "ship Skiff Own\n name Own\n crew 1\n shields 250\n hull 600\n system Keel\n planet Bar\n";
    // Nothing is mended on a planet with no port.
    let more = format!("{SKIFF}{GEAR}planet Slip\n remove spaceport\n{more}");
    let mut rig = Rig::with_ship(&more, &ship.replace("Bar", "Slip"));
    rig.press("d");
    rig.wait(90);
    rig
}

#[test]
fn a_ship_in_flight_takes_up_its_hull_and_keeps_its_place_and_its_share_of_damage() {
    let mut rig = in_a_dented_skiff("");
    let motion = rig.flagship().craft.motion;
    rig.edit(
        "shields 1000\n  hull 800\n  mass 100",
        "shields 4000\n  hull 400\n  mass 300",
    );
    let ship = rig.flagship();
    assert_eq!((ship.levels.shields, ship.levels.hull), (1000.0, 300.0));
    assert_eq!(
        (ship.craft.motion.position, ship.craft.motion.velocity),
        (motion.position, motion.velocity)
    );
    assert_eq!(ship.model.loadout.ship.hull.attributes.get("mass"), 300.0);
    rig.wait(5);
    assert_eq!((rig.flagship().levels.hull, rig.snags()), (300.0, vec![]));
}

#[test]
fn a_ship_takes_up_new_outfits_and_hardpoints_and_keeps_what_the_pilot_has_installed() {
    let mut rig = in_a_dented_skiff("");
    rig.meddle(Intervention::GiveOutfit("Anvil".into(), 2));
    rig.edit("  Pip\n  Cell", "  Pip 2\n  Cell");
    rig.edit(" gun 0 -20 Pip", " gun -8 -20 Pip\n gun 8 -20 Pip");
    assert_eq!(
        Vec::from_iter(rig.flagship().batteries().map(|it| it.place.x)),
        [-4.0, 4.0]
    );
    assert_eq!(
        [
            rig.value("outfit (flagship installed): Pip"),
            rig.value("outfit (flagship installed): Anvil")
        ],
        [2, 2]
    );
    rig.meddle(Intervention::Land("Yard".into()));
    assert!(
        rig.director
            .game()
            .pilot()
            .save()
            .unwrap()
            .contains("gun 8 -20 Pip")
    );
}

#[test]
fn a_missions_ship_follows_its_variant_and_a_stranger_its_model() {
    let mission = "mission Guard\n landing\n source Yard\n npc save\n  government Riggers\n  ship \"Skiff (Plated)\" Ward\n";
    let mut rig = Rig::new(&format!("{SKIFF}{GEAR}{VISITORS}{mission}"));
    rig.meddle(Intervention::Land("Yard".into()));
    rig.meddle(Intervention::SpawnFleet("Visitors".into()));
    let hulls = |rig: &Rig| {
        Vec::from_iter(
            rig.director
                .game()
                .space()
                .unwrap()
                .contacts()
                .map(|it| it.levels.hull),
        )
    };
    assert_eq!(hulls(&rig), [1000.0, 800.0]);
    rig.edit("hull 200", "hull 700");
    assert_eq!(hulls(&rig), [1500.0, 800.0]);
    rig.edit("hull 800", "hull 900");
    assert_eq!((hulls(&rig), rig.snags()), (vec![1600.0, 900.0], vec![]));
}

#[test]
fn an_outfit_changes_on_the_ship_which_keeps_its_share_of_energy() {
    let mut rig = in_a_dented_skiff("");
    let before = rig.flagship().capacity().energy;
    rig.edit(
        "\"energy capacity\" 1000",
        "\"energy capacity\" 9000\n hull 800",
    );
    let ship = rig.flagship();
    assert_eq!(ship.capacity().energy, before + 8000.0);
    assert!(ship.shares().energy >= 1.0);
    assert_eq!(ship.levels.hull, 1200.0);
}

#[test]
fn a_weapon_fires_its_new_shots_at_once() {
    let mut rig = in_a_dented_skiff("");
    let fire = |rig: &mut Rig| {
        rig.wait(30);
        rig.director.step(Steering {
            primary: true,
            ..Steering::default()
        });
        let space = rig.director.game().space().unwrap();
        (space.sky().projectiles()[0].motion.velocity - space.flagship().craft.motion.velocity)
            .length()
            .round()
    };
    assert_eq!(fire(&mut rig), 10.0);
    rig.edit("velocity 10", "velocity 35");
    assert_eq!(fire(&mut rig), 35.0);
}

#[test]
fn a_system_gets_its_planets_links_and_rocks() {
    let mut rig = Rig::aloft("# here\n");
    rig.edit("# here", "planet Buoy\n description `Red.`\nsystem Keel\n add link Reef\n asteroids rock 12 1\n add object Buoy\n  sprite planet/ice\n  distance 900\n  period 99");
    let space = rig.director.game().space().unwrap();
    assert_eq!(
        Vec::from_iter(space.sites().iter().map(|it| &*it.planet)),
        ["Slip", "Buoy"]
    );
    let first = space.sky().asteroids()[0].motion.position;
    assert_eq!(space.sky().asteroids().len(), 12);
    rig.edit("Red.", "Green.");
    assert_eq!(
        rig.director.game().space().unwrap().sky().asteroids()[0]
            .motion
            .position,
        first
    );
    rig.jump("Reef");
}

#[test]
fn a_fleet_in_flight_changes_sides_and_ways_and_the_next_has_its_new_ships() {
    let mut rig = Rig::aloft(&format!("{SKIFF}{GEAR}{VISITORS}"));
    rig.meddle(Intervention::SpawnFleet("Visitors".into()));
    rig.edit(
        "Caulkers\n personality staying pacifist\n variant\n  Skiff",
        "Wreckers\n personality staying heroic\n variant\n  Dray 2",
    );
    let (pilot, stranger) = (rig.director.game().pilot(), rig.strangers()[0]);
    assert!(stranger.is_hostile(pilot) && !stranger.personality.is(Trait::Pacifist));
    assert_eq!(pilot.government_of(stranger.body.id), "Wreckers");
    rig.wait_until(|it| it.strangers()[0].target_ship() == Some(it.flagship().key));
    rig.meddle(Intervention::SpawnFleet("Visitors".into()));
    assert_eq!(
        Vec::from_iter(rig.strangers().iter().map(|it| it.model.capacity.hull)),
        [800.0, 1500.0, 1500.0]
    );
}

#[test]
fn a_government_goes_to_war_over_ships_that_are_in_flight() {
    let mut rig = Rig::aloft("government Tars\n \"player reputation\" 5\n");
    rig.meddle(Intervention::SpawnShip("Wren".into(), "Tars".into()));
    rig.wait(120);
    assert_eq!(rig.strangers()[0].target_ship(), None);
    rig.edit("\" 5", "\" -5");
    rig.wait(40);
    assert_eq!(rig.strangers()[0].target_ship(), Some(rig.flagship().key));
}

#[test]
fn a_shop_that_is_open_gets_its_new_stock() {
    let mut rig = Rig::new("outfitter Fittings\n Still\n");
    rig.director.restage(|game| {
        (0..20).for_each(|_| {
            game.press(
                if matches!(game.screens().last(), Some(Screen::Planet(_))) {
                    'o'
                } else {
                    ' '
                },
            );
            game.step(Steering::default());
        })
    });
    let sells = |rig: &Rig, outfit: &str| match rig.director.game().screens().last() {
        Some(Screen::Shop(view)) => view.wares().any(|it| **it == *outfit),
        _ => panic!("no shop is open"),
    };
    assert!(sells(&rig, "Still") && !sells(&rig, "Anvil"));
    rig.edit("Still", "Anvil");
    assert!(!sells(&rig, "Still") && sells(&rig, "Anvil"));
}

#[test]
fn a_saved_picture_gives_a_ship_in_flight_its_new_outline() {
    let mut rig = in_a_dented_skiff("");
    let reach = |rig: &Rig| {
        rig.flagship()
            .model
            .shape
            .outline(0.0)
            .map(|it| it[0].length())
            .fold(0.0, f64::max)
    };
    let before = reach(&rig);
    let larger =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data/starter/images/ship/rookery.png");
    rig.write("images/ship/wren.png", std::fs::read(larger).unwrap());
    assert!(
        before > 10.0 && reach(&rig) > 2.0 * before,
        "{before}, {}",
        reach(&rig)
    );
}

#[test]
fn a_job_on_the_board_is_reworded_and_still_leads_where_chance_sent_it() {
    let jobs = String::from_iter((0..6).map(|it| format!("mission Job{it}\n job\n source Slip\n description `Old{it}`\n cargo random 1 9\n destination\n  distance 1 2\n")));
    let mut rig = Rig::landed(&jobs);
    let board = |rig: &Rig| {
        let jobs = rig
            .director
            .game()
            .pilot()
            .jobs()
            .iter()
            .filter(|it| it.name.starts_with("Job"));
        Vec::from_iter(jobs.map(|it| {
            (
                it.id,
                it.destination.clone(),
                it.load,
                it.description.clone(),
            )
        }))
    };
    let mut expected = board(&rig);
    rig.edit("Old2", "New, to <planet>");
    expected[2].3 = format!("New, to {}", expected[2].1);
    assert_eq!(board(&rig), expected);
    rig.edit("Job4\n job\n source Slip", "Job4\n job\n source Yard");
    expected.remove(4);
    assert_eq!(board(&rig), expected);
}

#[test]
fn a_mission_that_is_written_after_the_landing_is_offered_and_its_dialog_follows_edits() {
    let mut rig = Rig::landed("# here\n");
    rig.edit("# here", ERRAND);
    rig.wait(1);
    assert_eq!(notice(rig.director.game()), "Take this to Yard.");
    rig.edit("destination Yard", "destination Rock");
    rig.edit("payment 100", "payment 250");
    assert_eq!(notice(rig.director.game()), "Take this to Rock.");
    rig.press("\n");
    assert_eq!(
        (
            rig.director.game().pilot().missions()[0].payment(),
            rig.snags()
        ),
        (250, vec![])
    );
}

#[test]
fn a_mission_under_way_says_that_it_cannot_change_and_can_be_offered_again() {
    let mut rig = Rig::landed(ERRAND);
    rig.press("\nd");
    rig.jump("Mast");
    rig.edit("mission Errand\n", "# Only a comment.\nmission Errand\n");
    assert_eq!(rig.snags(), [""; 0]);
    rig.edit("payment 100", "payment 250");
    assert_eq!(
        rig.snags(),
        ["The mission \"Errand\" is under way, so it keeps the text that it was accepted with."]
    );
    assert_eq!(rig.director.game().pilot().missions()[0].payment(), 100);

    let mission = rig.director.game().snags().next().unwrap().mission.unwrap();
    assert!(rig.director.return_to_offer(mission));
    assert_eq!((rig.value("Errand: offered"), rig.snags()), (0, vec![]));
    rig.wait(1);
    rig.press("\n");
    assert_eq!(rig.director.game().pilot().missions()[0].payment(), 250);
}

#[test]
fn an_event_that_has_fired_stays_applied_over_new_data_and_is_not_repeated() {
    let mut rig = Rig::new(
        "planet Slip\n add attributes old\nevent Flood\n floods ++\n planet Slip\n  add attributes drowned\n",
    );
    rig.meddle(Intervention::Event("Flood".into()));
    let attributes = |rig: &Rig| {
        let planet = rig
            .director
            .game()
            .pilot()
            .universe()
            .find::<Planet>("Slip")
            .unwrap()
            .1;
        ["old", "new", "drowned", "sunk"].map(|it| planet.attributes.contains(it))
    };
    rig.edit("attributes old", "attributes new");
    assert_eq!(attributes(&rig), [false, true, true, false]);
    rig.edit("drowned", "sunk");
    assert_eq!(
        (attributes(&rig), rig.snags()),
        ([false, true, false, true], vec![])
    );
    rig.edit("floods ++", "floods += 5");
    assert_eq!(
        rig.snags(),
        ["The event \"Flood\" has happened, so its conditions are not set again."]
    );
    rig.edit("event Flood", "event Drought");
    assert_eq!(
        (attributes(&rig), rig.value("floods")),
        ([false, true, false, true], 1)
    );
    assert!(rig.snags()[0].starts_with("The event \"Flood\" is deleted"));
}

#[test]
fn an_event_is_moved_to_its_new_date() {
    let mut rig = Rig::new("# here\n");
    rig.edit("# here", "event Fair\n date 1 1 3200");
    rig.edit("1 1 3200", "11 3 3120");
    rig.press("d");
    assert_eq!(rig.value("event: Fair"), 1);
}

#[test]
fn a_half_typed_or_deleted_ship_flies_on_and_follows_again_once_it_is_whole() {
    let mut rig = in_a_dented_skiff("");
    let kept = ["The ship \"Skiff\" is deleted or broken. The game keeps its last good version."];
    rig.edit("hull 800", "hull -");
    rig.wait(30);
    assert_eq!(
        (rig.flagship().levels.hull, rig.snags()),
        (600.0, kept.into())
    );
    rig.edit("hull -", "hull 800");
    rig.edit(SKIFF, "# gone\n");
    rig.wait(30);
    assert_eq!(
        (rig.flagship().levels.hull, rig.snags()),
        (600.0, kept.into())
    );
    rig.edit("# gone\n", &SKIFF.replace("hull 800", "hull 1600"));
    assert_eq!((rig.flagship().levels.hull, rig.snags()), (1200.0, vec![]));
    assert_eq!(rig.value("outfit (flagship installed): Pip"), 1);
}

#[test]
fn a_bought_ship_whose_definition_is_deleted_is_still_saved_whole() {
    let mut rig = Rig::new(&format!("{SKIFF}{GEAR}"));
    rig.meddle(Intervention::GiveShip("Skiff".into()));
    rig.edit(SKIFF, "");
    assert!(
        rig.director
            .game()
            .pilot()
            .save()
            .unwrap()
            .contains("gun 0 -20 Pip")
    );
}

#[test]
fn deleted_outfits_and_places_last_for_as_long_as_they_are_in_use() {
    const ISLE: &str = "planet Isle\n description `Small.`\nsystem Far\n pos 9000 8900\n link Keel\n object Isle\n  sprite planet/ice\n  distance 200\n  period 99\n";
    let mut rig = in_a_dented_skiff(ISLE);
    rig.meddle(Intervention::Land("Isle".into()));
    rig.edit(ISLE, "");
    rig.edit(GEAR, "");
    let names = Vec::from_iter(
        rig.snags()
            .iter()
            .map(|it| it.split('"').nth(1).unwrap().to_owned()),
    );
    assert_eq!(names, ["Cell", "Pip", "Isle", "Far"]);
    rig.press("d");
    rig.jump("Keel");
    assert_eq!(rig.flagship().batteries().count(), 1);
    rig.edit("  Pip\n  Cell\n", "");
    assert_eq!(
        (rig.flagship().batteries().count(), rig.snags()),
        (0, vec![])
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_the_text_ends_the_run(cuts in prop::collection::vec((0.0..1.0, 0..120_usize, "[a-z\"` \n0-9.-]{0,4}"), 8)) {
        let more = format!("{VISITORS}{ERRAND}");
        let mut rig = in_a_dented_skiff(&more);
        rig.meddle(Intervention::SpawnFleet("Visitors".into()));
        let whole = std::fs::read_to_string(rig.path("data/more.txt")).unwrap();
        for (number, (place, length, typed)) in cuts.into_iter().enumerate() {
            let start = (place * whole.len() as f64) as usize;
            let rest = whole.get(start + length..).unwrap_or_default();
            rig.write("data/more.txt", format!("# {number}\n{}{typed}{rest}", &whole[..start]));
            rig.wait(10);
            prop_assert!(rig.director.game().can_resume() && !rig.flagship().is_disabled());
        }
        rig.write("data/more.txt", whole);
        let ship = rig.flagship();
        prop_assert_eq!((ship.capacity().hull, ship.batteries().count(), rig.snags()), (800.0, 1, vec![]));
    }
}
