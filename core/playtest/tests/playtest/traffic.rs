//! Strangers: coming and going, and what the pilot does with them.

use skywright_campaign::Uuid;
use skywright_playtest::{Allegiance, Command, Contact, Fray, Game, Screen, Steering};

use crate::{docked, notice, press, value};

/// Leaves Slip, with these definitions.
fn aloft(more: &str) -> Game {
    let mut game = docked(100_000, more);
    press(&mut game, "d");
    wait(&mut game, 60);
    game
}

/// Lines that put one ship of a fleet in Keel as the pilot takes off, and no more after that.
fn visitor(government: &str, personality: &str, ship: &str) -> String {
    format!(
        "fleet Visitor\n government {government}\n personality {personality}\n variant\n  {ship}\nsystem Keel\n add fleet Visitor 60\n  to spawn\n   \"government strength: {government}\" == 0\n"
    )
}

fn wait(game: &mut Game, frames: u32) {
    (0..frames).for_each(|_| game.step(Steering::default()));
}

#[track_caller]
fn wait_until(game: &mut Game, holds: impl Fn(&Game) -> bool) {
    let has_come = (0..20_000).any(|_| {
        game.step(Steering::default());
        holds(game)
    });
    assert!(
        has_come,
        "{:?}",
        Vec::from_iter(game.messages().map(|it| &it.text))
    );
}

fn strangers(game: &Game) -> impl Iterator<Item = Contact<'_>> {
    game.space()
        .unwrap()
        .contacts()
        .filter(|it| it.body.allegiance == Allegiance::Stranger)
}

fn hail(game: &mut Game, ship: Option<Uuid>, keys: &str) -> String {
    match ship {
        Some(ship) => game.select_id(ship),
        None => press(game, "l"),
    }
    press(game, &format!("t{keys}"));
    let Some(Screen::Hail(view)) = game.screens().last() else {
        panic!("no one is hailed");
    };
    let text = view.text.clone();
    press(game, "d");
    text
}

#[test]
fn fleets_come_by_their_period_with_names_and_cargo_and_leave_again() {
    let fleet = "phrase hulls\n word\n  Gull\nfleet Traders\n government Riggers\n names hulls\n commodities Tar\n variant\n  Dray\n  Wren 2\n";
    let mut game = aloft(&format!("{fleet}system Keel\n add fleet Traders 400\n"));
    let (mut seen, mut most) = (std::collections::BTreeSet::new(), 0);
    for _ in 0..200 {
        wait(&mut game, 60);
        most = most.max(strangers(&game).count());
        for ship in strangers(&game).map(|it| game.pilot().vessel(it.body.id).unwrap()) {
            assert!(
                &*ship.name == "Gull"
                    && ship.hold.goods.get("Tar") > 0
                    && ship.hold.goods.get("Rope") == 0
            );
            seen.insert(ship.id);
        }
    }
    assert!(
        (60..=120).contains(&seen.len()) && most < seen.len() / 3,
        "{} {most}",
        seen.len()
    );
}

#[test]
fn a_person_comes_once_and_is_gone_for_good_when_destroyed() {
    let rules = "\"gamerules preset\" Default\n \"person spawn period\" 10\n \"no person spawn weight\" 0\n";
    let person = "person Gaffer\n government Riggers\n personality staying\n phrase\n  word\n   Ahoy.\n ship Wren Gaffer\n  add attributes\n   \"self destruct\" 1\n";
    let corrosion = "hazard Rot\n \"constant strength\"\n system-wide\n weapon\n  \"hull damage\" 1\n  piercing 1\n";
    let mut game = aloft(&format!("{rules}{person}"));
    wait(&mut game, 400);
    let [ship] = Vec::from_iter(strangers(&game).map(|it| it.body.id))[..] else {
        panic!("one has come");
    };
    assert_eq!(hail(&mut game, Some(ship), ""), "Ahoy.");
    let frail = person.replace("\"self destruct\" 1", "hull -400");
    let mut game = aloft(&format!(
        "{rules}{frail}{corrosion}system Keel\n add hazard Rot 4\n"
    ));
    wait_until(&mut game, |it| value(it, "person destroyed: Gaffer") == 1);
}

#[test]
fn a_bribe_buys_peace_for_the_day() {
    let mut game = aloft(&format!(
        "government Wreckers\n bribe .05\n{}",
        visitor("Wreckers", "staying pacifist", "Wren")
    ));
    let ship = strangers(&game).next().unwrap().body.id;
    hail(&mut game, Some(ship), "b");
    // A twentieth of the root of what the Wren costs, in thousands.
    assert_eq!(
        ["credits", "enemy: Wreckers", "reputation: Wreckers"].map(|it| value(&game, it)),
        [100_000 - 31_000, 0, -20]
    );
    press(&mut game, "l");
    wait_until(&mut game, |it| it.space().is_none());
    press(&mut game, "d");
    assert_eq!(value(&game, "enemy: Wreckers"), 1);
}

#[test]
fn an_unknown_language_leaves_nothing_to_say() {
    let mut game = aloft(&format!(
        "government Wreckers\n bribe .05\n language Cant\n{}",
        visitor("Wreckers", "staying pacifist", "Wren")
    ));
    let ship = strangers(&game).next().unwrap().body.id;
    assert!(hail(&mut game, Some(ship), "b").contains("language"));
    assert_eq!(value(&game, "credits"), 100_000);
}

#[test]
fn tribute_is_paid_once_the_defenders_are_beaten() {
    let guard = "ship Wren Dinghy\n add attributes\n  hull -440\nfleet Guard\n government Riggers\n variant\n  Dinghy\n";
    let rot = "hazard Rot\n \"constant strength\"\n system-wide\n weapon\n  \"hull damage\" 1\n  piercing 1\nsystem Keel\n add hazard Rot 20\n";
    let demand = |threshold| {
        let mut game = aloft(&format!(
            "{guard}{rot}planet Slip\n tribute 700\n  threshold {threshold}\n  fleet Guard 2\n"
        ));
        (hail(&mut game, None, "tt"), game)
    };
    assert_eq!(demand(1).0, "We have never heard of you.");
    let (_, mut game) = demand(0);
    assert_eq!(value(&game, "reputation: Riggers"), -10);
    assert_eq!(
        hail(&mut game, None, "tt"),
        "We still have ships to fight with."
    );
    wait(&mut game, 1500);
    assert_eq!(
        hail(&mut game, None, "tt"),
        "Enough. You shall have 700 credits each day."
    );
    assert_eq!(
        (value(&game, "tribute: Slip"), game.pilot().may_land("Slip")),
        (700, true)
    );
}

#[test]
fn a_stranded_pilot_is_given_fuel_for_a_jump() {
    let leak = "hazard Thirst\n \"constant strength\"\n system-wide\n weapon\n  \"fuel damage\" 9000\nsystem Keel\n add hazard Thirst 1\n  to spawn\n   \"flagship fuel\" == 400\n";
    let tanker = "ship Wren Tanker\n add attributes\n  \"fuel protection\" 1e9\n";
    let mut game = aloft(&format!(
        "{leak}{tanker}{}",
        visitor("Riggers", "staying", "Tanker")
    ));
    assert_eq!(value(&game, "flagship fuel"), 0);
    let ship = strangers(&game).next().unwrap().body.id;
    hail(&mut game, Some(ship), "h");
    wait_until(&mut game, |it| value(it, "flagship fuel") > 0);
    assert_eq!(value(&game, "flagship fuel"), 100);
}

#[test]
fn a_derelict_offers_the_mission_whose_source_it_passes() {
    let missions = "mission Wrong\n assisting\n source\n  category Transport\n destination Yard\n\
        mission Right\n assisting\n source\n  government Riggers\n  outfits \"Tinderbox Turret\"\n destination Yard\n";
    let mut game = aloft(&format!(
        "{missions}{}",
        visitor("Riggers", "derelict", "Dray")
    ));
    game.order(Command::Board);
    wait_until(&mut game, |it| value(it, "Right: active") == 1);
    assert_eq!(value(&game, "Wrong: offered"), 0);
}

#[test]
fn a_boarding_is_fought_by_the_odds_and_the_prize_gets_a_crew() {
    let rifles = "outfit Rifle\n \"capture attack\" 1e6\nship Wren\n add attributes\n  bunks 0\n";
    let mut game = crate::resumed(
        &crate::load(&format!(
            "{rifles}{}",
            visitor("Wreckers", "derelict", "Dray")
        )),
        &format!(
            "{}{} crew 3\n outfits\n  Rifle 3\n  \"Candle Thruster\"\n  \"Flicker Steering\"\n  \"Hearth Generator\"\n",
            crate::HEAD,
            crate::WREN
        ),
    );
    press(&mut game, "d\n");
    game.order(Command::Board);
    wait_until(&mut game, |it| !it.screens().is_empty());
    let Some(Screen::Boarding(view)) = game.screens().last() else {
        panic!("{}", notice(&game));
    };
    let odds = game.pilot().odds(view.ship).unwrap();
    assert!(
        odds.capture > 0.999 && odds.defense == [6.0, 2.0 * odds.crews[1] as f64],
        "{odds:?}"
    );
    press(
        &mut game,
        &format!("c{}", "a".repeat(odds.crews[1] as usize)),
    );
    assert!(matches!(game.screens().last(), Some(Screen::Boarding(it)) if it.fray == Fray::Won));
    assert_eq!(
        Vec::from_iter(game.pilot().fleet().iter().map(|it| (&*it.model, it.crew))),
        [("Wren", 1), ("Dray", 2)]
    );
}

#[test]
fn the_game_ends_some_moments_after_the_flagship_has_blown_up() {
    let mut game = aloft(&visitor("Wreckers", "heroic staying", "Rookery"));
    wait_until(&mut game, |it| !it.space().unwrap().flagship().is_present());
    assert!(!game.pilot().is_dead());
    wait(&mut game, 200);
    assert!(notice(&game).contains("lost"));
    press(&mut game, "\n");
    assert!(matches!(game.screens(), [Screen::Menu]) && !game.can_resume());
}

#[test]
fn an_action_changes_the_music_until_the_next_day() {
    let mission = "mission Dirge\n landing\n destination Yard\n on accept\n  music dirge\n on daily\n  mute\n";
    let mut game = aloft(&format!("{mission}system Keel\n music hum\n"));
    assert_eq!(game.pilot().music(), Some("hum"));
    press(&mut game, "l");
    wait_until(&mut game, |it| value(it, "Dirge: active") == 1);
    assert_eq!(game.pilot().music(), Some("dirge"));
    press(&mut game, "d");
    assert_eq!(game.pilot().music(), None);
}

#[test]
fn a_tracked_ship_marks_its_system() {
    let npc = |traits| {
        format!(" npc\n  system Prow\n  personality staying {traits}\n  ship Wren Stray\n")
    };
    for (traits, systems) in [("", &["Mast"][..]), ("tracked", &["Mast", "Prow"])] {
        let mut game = aloft(&format!(
            "mission Hunt\n landing\n destination Yard\n{}",
            npc(traits)
        ));
        press(&mut game, "l");
        wait_until(&mut game, |it| value(it, "Hunt: active") == 1);
        assert_eq!(
            Vec::from_iter(game.pilot().missions()[0].systems(game.pilot())),
            systems
        );
    }
}

#[test]
fn an_escort_that_is_destroyed_no_longer_counts() {
    let rot = "hazard Rot\n \"constant strength\"\n system-wide\n weapon\n  \"hull damage\" 1\n  piercing 1\nsystem Keel\n add hazard Rot 20\n";
    let dinghy = "ship Wren Dinghy\n name Second\n crew 1\n hull 9\n add attributes\n  hull -440\n system Keel\n planet Slip\n";
    let mut game = crate::resumed(
        &crate::load(rot),
        &format!("{}{}{dinghy}", crate::HEAD, crate::WREN),
    );
    let strength = value(&game, "player strength");
    assert_eq!(value(&game, "total ships (all)"), 2);
    press(&mut game, "d");
    wait_until(&mut game, |it| it.pilot().fleet()[1].is_destroyed());
    assert_eq!(value(&game, "total ships (all)"), 1);
    // The game leaves it in this one until the next landing.
    assert_eq!(value(&game, "player strength"), strength);
}
