//! Shops, the hiring hall and the bank, which a script cannot work in the real game. The rules are the wiki's.

use skywright_playtest::{Game, Key, Screen, Steering};

use crate::{HEAD, WREN, docked, load, notice, press, resumed, value};

const SHOP: &str = r#"
outfitter Fittings
 Anvil
 Rack
 Dart
 Sextant
 "Rigger License"
 "Near Map"
outfit Rack
 category Systems
 cost 3000
 "outfit space" -1
 "dart capacity" 5
 ammo Dart
outfit Dart
 category Systems
 cost 10
 "dart capacity" -1
outfit Sextant
 category Systems
 cost 2000
 licenses
  Rigger
"#;

fn pick(game: &mut Game, ware: &str) {
    let Some(Screen::Shop(shop)) = game.screens().last() else {
        panic!("no shop is open");
    };
    let row = shop.wares().position(|it| **it == *ware).unwrap();
    game.select(row);
}

fn in_outfitter(credits: i64, ware: &str) -> Game {
    let mut game = docked(credits, SHOP);
    press(&mut game, "o");
    pick(&mut game, ware);
    game
}

/// The credits, and how many of an outfit are installed, in cargo and in storage.
fn holdings(game: &Game, outfit: &str) -> [i64; 4] {
    let count = |place| value(game, &format!("outfit ({place}): {outfit}"));
    [
        value(game, "credits"),
        count("installed"),
        count("cargo"),
        count("storage"),
    ]
}

#[test]
fn an_outfit_goes_from_the_shop_through_ship_storage_and_cargo_and_back_at_no_loss() {
    let mut game = in_outfitter(5000, "Anvil");
    for (key, expected) in [
        ("b", [4000, 1, 0, 0]),
        ("u", [4000, 0, 0, 1]),
        ("c", [4000, 0, 1, 0]),
        ("i", [4000, 1, 0, 0]),
        ("s", [5000, 0, 0, 0]),
    ] {
        press(&mut game, key);
        assert_eq!(holdings(&game, "Anvil"), expected, "{key}");
    }
}

#[test]
fn a_deal_that_cannot_be_made_says_why_and_changes_nothing() {
    for (credits, ware, keys, reason, expected) in [
        (999, "Anvil", "b", "1 credit short", [999, 0, 0, 0]),
        (5000, "Anvil", "bb", "outfit space", [4000, 1, 0, 0]),
        (5000, "Anvil", "cc", "no room", [4000, 0, 1, 0]),
        (50_000, "Flint Gun", "b", "gun ports", [50_000, 2, 0, 0]),
        (5000, "Dart", "b", "dart capacity", [5000, 0, 0, 0]),
        (5000, "Anvil", "s", "none", [5000, 0, 0, 0]),
    ] {
        let mut game = in_outfitter(credits, ware);
        press(&mut game, keys);
        assert!(notice(&game).contains(reason), "{}", notice(&game));
        assert_eq!(holdings(&game, ware), expected, "{reason}");
    }
}

#[test]
fn ammunition_is_sold_with_what_held_it() {
    let mut game = in_outfitter(9000, "Rack");
    press(&mut game, "bb");
    pick(&mut game, "Dart");
    press(&mut game, "bbbbbbb");
    pick(&mut game, "Rack");
    press(&mut game, "s");
    assert_eq!(holdings(&game, "Dart"), [9000 - 3000 - 50, 5, 0, 0]);
}

#[test]
fn a_licence_is_bought_once_with_what_needs_it() {
    let mut game = in_outfitter(5000, "Sextant");
    press(&mut game, "bb");
    assert_eq!(holdings(&game, "Sextant"), [5000 - 500 - 4000, 2, 0, 0]);
    assert_eq!(game.pilot().licenses(), ["Rigger"]);

    let mut game = docked(5000, &SHOP.replace(" \"Rigger License\"\n", ""));
    press(&mut game, "o");
    pick(&mut game, "Sextant");
    press(&mut game, "b");
    assert!(notice(&game).contains("Rigger licence"));
}

#[test]
fn a_map_is_read_and_not_kept() {
    let mut game = in_outfitter(0, "Near Map");
    press(&mut game, "b");
    assert_eq!(
        [
            value(&game, "visited system: Mast"),
            value(&game, "outfit: Near Map")
        ],
        [1, 0]
    );
    press(&mut game, "b");
    assert!(notice(&game).contains("nothing that you do not have"));
}

#[test]
fn an_outfit_of_unknown_age_sells_at_a_quarter_and_is_bought_back_at_that() {
    let ages = "\"fleet depreciation\"\n ship Wren\n  1 1\n";
    let mut game = resumed(&load(""), &format!("{HEAD}{WREN}{ages}"));
    press(&mut game, "o");
    pick(&mut game, "Hearth Generator");
    press(&mut game, "s");
    assert_eq!(holdings(&game, "Hearth Generator"), [14_000, 0, 0, 0]);
    press(&mut game, "b");
    assert_eq!(holdings(&game, "Hearth Generator"), [0, 1, 0, 0]);
    press(&mut game, "b");
    assert!(notice(&game).contains("none"), "it is not sold here");
}

#[test]
fn a_ship_costs_its_hull_and_its_outfits_and_keeps_its_value_for_a_week() {
    let mut game = docked(400_000, "");
    press(&mut game, "s");
    pick(&mut game, "Dray");
    press(&mut game, "b");
    assert!(notice(&game).contains("short"));
    press(&mut game, "\n");
    pick(&mut game, "Wren");
    press(&mut game, "bkite\n");
    let pilot = game.pilot();
    assert_eq!(
        (value(&game, "credits"), &*pilot.fleet()[1].name),
        (400_000 - 387_000, "kite")
    );

    let save = pilot.save().unwrap();
    for (date, is_whole) in [("17 3", true), ("18 3", false)] {
        let later = resumed(
            pilot.snapshot(),
            &save.replacen("date 10 3", &format!("date {date}"), 1),
        );
        let worth = later.pilot().ship_value(&later.pilot().fleet()[1]);
        assert_eq!(worth == 387_000, is_whole, "{worth}");
    }
}

#[test]
fn crew_are_hired_up_to_the_bunks_and_paid_a_hundred_a_day() {
    let mut game = docked(1000, "");
    press(&mut game, "hhhhh");
    assert_eq!(value(&game, "flagship crew"), 3);
    press(&mut game, "fd");
    assert_eq!(
        [value(&game, "flagship crew"), value(&game, "credits")],
        [2, 900]
    );

    let mut game = docked(0, "");
    press(&mut game, "hff");
    assert_eq!(value(&game, "flagship crew"), 1, "those that it needs stay");
}

#[test]
fn the_bank_lends_up_to_its_line_and_takes_early_payments() {
    let save = format!("{HEAD}{WREN}account\n credits 0\n history\n  100000\n  200000\n");
    let mut game = resumed(&load(""), &save);
    let line = game.pilot().account().credit_line();
    // A gain of 1,000 a day pays off so much in a year, at 0.4% a day.
    assert_eq!(line, 191_771);
    press(&mut game, "b\n5m\n");
    assert_eq!(
        [value(&game, "credits"), value(&game, "unpaid mortgages")],
        [line; 2]
    );
    press(&mut game, "\n1,771\n");
    assert_eq!(
        [value(&game, "credits"), value(&game, "unpaid mortgages")],
        [190_000; 2]
    );
}

#[test]
fn selling_lowers_the_price_from_the_next_day() {
    let price_after = |keys| {
        let hold = "cargo\n commodities\n  Rope 20000\n";
        let ship = format!("{WREN} add attributes\n  \"cargo space\" 20000\n");
        let mut game = resumed(&load(""), &format!("{HEAD}{ship}{hold}"));
        press(&mut game, keys);
        assert_eq!(game.pilot().price("Keel", "Rope"), Some(300));
        press(&mut game, "d");
        game.pilot().price("Keel", "Rope").unwrap()
    };
    let drop = price_after("t") - price_after("te");
    assert!((65..95).contains(&drop), "{drop}");
}

#[test]
fn a_job_with_no_title_goes_by_its_own_name_filled_in() {
    let mut game = docked(0, "mission \"Rope to <planet>\"\n job\n destination Yard\n");
    press(&mut game, "d");
    game.press(Key::Char('l'));
    (0..3000).for_each(|_| game.step(Steering::default()));
    assert_eq!(game.pilot().jobs()[0].title, "Rope to Yard");
}
