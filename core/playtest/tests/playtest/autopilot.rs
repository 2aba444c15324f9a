//! The autopilot brings any ship that can move to where it is sent.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_campaign::Course;
use skywright_flight::Controls;
use skywright_playtest::{Command, Steering};

use crate::{HEAD, load, press, resumed, value};

/// Five minutes.
const PATIENCE: usize = 18_000;

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_course_ends_on_its_planet(
        acceleration in 0.01..0.6_f64,
        speed in 2.0..25.0_f64,
        turn in 0.3..7.0_f64,
        reverse in prop_oneof![Just(0.0), 0.1..1.5_f64],
        drive in prop::sample::select(&["Beacon Drive", "Bolt Drive", "Leap Drive"][..]),
        burn in 0..200_usize,
    ) {
        let thrust = acceleration * 100.0;
        let figures = format!("  mass 90\n  thrust {thrust}\n  drag {}\n  turn {}\n  \"reverse thrust\" {}\n", thrust / speed, turn * 100.0, reverse * thrust);
        let rest = "  hull 100\n  bunks 1\n  \"required crew\" 1\n  \"fuel capacity\" 200\n  \"outfit space\" 50\n  \"energy capacity\" 9\n  \"energy generation\" 9\n";
        let ship = format!("ship Wren\n crew 1\n hull 100\n system Keel\n planet Slip\n attributes\n{figures}{rest} outfits\n  \"{drive}\"\n");
        let mut game = resumed(&load(""), &format!("{HEAD}{ship}"));
        press(&mut game, "d");
        (0..burn).for_each(|_| game.step(Steering { controls: Controls { thrust: 1.0, ..Controls::default() }, ..Steering::default() }));
        game.set_course(Course { systems: vec!["Mast".into()], planet: Some("Yard".into()) });
        game.order(Command::Jump);
        for _ in 0..PATIENCE {
            if game.space().is_some() {
                game.step(Steering::default());
            }
        }
        prop_assert_eq!(value(&game, "flagship planet: Yard"), 1);
    }
}
