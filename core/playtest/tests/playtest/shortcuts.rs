//! Beginning in the middle of the starter universe.

use std::sync::Arc;

use skywright_analysis::ConversationName;
use skywright_campaign::{Assumption, Hindrance, Origin, Passage, ShortcutError, Verdict, Why};
use skywright_playtest::{
    Board, Game, Key, Outset, Preferences, Saves, Screen, Shortcut, Steering,
};
use skywright_schema::Kind;
use skywright_workspace::{Sources, Workspace};

use crate::{notice, press, value};

const GOAL: &str = "mission Goal\n destination Wick\n on offer\n  dialog Psst.\n";
const RAIDERS: &str = "fleet Raiders\n government Moths\n variant\n  Wren\n  Dray 2\n";

fn new_game(text: &str) -> Game {
    let plugin = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    std::fs::write(plugin.path().join("data/more.txt"), text).unwrap();
    let sources = Sources {
        plugins: vec![plugin.path().into()],
        ..Sources::default()
    };
    let snapshot = Workspace::open(&sources).snapshot();
    let mut preferences = Preferences::default();
    preferences.skips_help = true;
    let mut game = Game::new(&snapshot, 0, preferences, Saves::default());
    game.begin(&Origin::UsualStart).unwrap();
    game
}

fn begun(text: &str, set: impl FnOnce(&mut Shortcut)) -> Result<(Game, Outset), ShortcutError> {
    let (mut game, mut shortcut) = (new_game(text), Shortcut::default());
    set(&mut shortcut);
    let outset = game.take_shortcut(&shortcut)?;
    Ok((game, outset))
}

fn named(name: &str) -> Option<String> {
    Some(name.to_owned())
}

fn told(outset: &Outset) -> String {
    String::from_iter(outset.assumptions.iter().map(|it| format!("{it}\n")))
}

/// Plays from a mission that has more lines, and sees that the rules offer it. Gives what was assumed.
#[track_caller]
fn offered(more: &str) -> (Game, String) {
    let (game, outset) = begun(&format!("{GOAL}{more}"), |it| it.mission = named("Goal")).unwrap();
    let (told, why) = (told(&outset), Why::ask(&outset.pilot, "Goal").unwrap());
    assert!(!told.contains("forced"), "{more}\n{told}");
    assert_ne!(
        why.verdict,
        Verdict::False,
        "{more}\n{told}\n{:#?}",
        why.clauses
    );
    assert_eq!(notice(&game), "Psst.", "{more}\n{told}");
    (game, told)
}

fn transcript(game: &Game) -> &[Passage] {
    match game.screens().last() {
        Some(Screen::Talk(view)) => &view.talk.transcript,
        other => panic!("no conversation is open, but {:?}", other.map(Screen::name)),
    }
}

#[test]
fn earlier_missions_and_their_events_are_played_first() {
    let (game, told) = offered(
        " source\n  attributes thawed\n to offer\n  has \"Thaw: done\"\n  has \"Wait: active\"\n\
         mission Thaw\n source Wick\n destination Vigil\n on complete\n  payment 500\n  event spring 30\n\
         mission Wait\n source Wick\n destination Curfew\n\
         event spring\n planet Vigil\n  add attributes thawed\n",
    );
    assert!(
        told.contains("Complete \"Thaw\"") && told.contains("Wait for the event \"spring\""),
        "{told}"
    );
    assert_eq!(game.pilot().here().planet.as_deref(), Some("Vigil"));
    assert_eq!(value(&game, "credits"), 25_500);
    assert_eq!(&*game.pilot().missions()[0].destination, "Curfew");
}

#[test]
fn each_kind_of_condition_is_met_and_listed() {
    for (lines, assumption) in [
        ("has unset", "\"unset\" is 1"),
        ("unset * 3 > other + 20", "\"unset\" is 7"),
        ("\"combat rating\" > 250", "\"combat rating\" is 251"),
        ("\"reputation: Chandlers\" >= 40", "with Chandlers is 40"),
        (
            "\"reputation: Lamplighters\" < -5\n source Wick",
            "clearance for Wick",
        ),
        ("credits > 9000000", "9,000,001 credits"),
        ("\"net worth\" >= 77000", "worth 77,000 credits"),
        ("day == 14\n  month == 2\n  year > 3125", "14 Feb 3126"),
        (
            "has \"outfit (cargo): Flint Gun\"",
            "1 × Flint Gun in your cargo",
        ),
        (
            "\"outfit (installed): Flint Gun\" > 30",
            "beyond your flagship's room",
        ),
        ("not \"outfit: Beacon Drive\"", "no Beacon Drive"),
        ("\"cargo space\" > 100", "1 × Dray"),
        ("\"ship model: Rookery\" == 2", "2 × Rookery"),
        (
            "has \"ships: Heavy Warship\"\n  has \"flagship model: Dray\"",
            "a new Dray",
        ),
        ("\"flagship crew\" == 3", "a crew of 3"),
        ("has \"visited planet: Curfew\"", "been to Curfew"),
        ("has \"flagship planet attribute: volcanic\"", "on Clinker"),
        ("has \"previous system government: Moths\"", "come from"),
        ("random < 1", "dice favour"),
        (
            "or\n   has \"installed plugin: Absent\"\n   has spare",
            "\"spare\" is 1",
        ),
    ] {
        let (_, told) = offered(&format!(" to offer\n  {lines}\n"));
        assert!(told.contains(assumption), "{lines}\n{told}");
    }
}

#[test]
fn the_pilot_has_room_for_the_load_and_all_that_the_actions_take() {
    let (mut game, _) = offered(
        " cargo Wax 400\n passengers 30\n on accept\n  payment -80000\n  outfit \"Tinderbox Turret\" -9\n  take ship Wren Relic\n",
    );
    press(&mut game, "a");
    assert_eq!(value(&game, "Goal: active"), 1);
    let room = game.pilot().free_room();
    assert!(room.tons >= 0 && room.people >= 0, "{room:?}");
}

#[test]
fn a_chosen_ship_stays_the_flagship_and_escorts_take_the_load() {
    let (game, _) = begun(&format!("{GOAL} cargo Wax 100\n"), |it| {
        (it.mission, it.ship) = (named("Goal"), named("Wren"));
    })
    .unwrap();
    assert_eq!(&*game.pilot().flagship().unwrap().model, "Wren");
    assert!(game.pilot().free_room().tons >= 100);
}

#[test]
fn each_venue_is_open_under_its_offer() {
    for (venue, screens) in [
        (
            "landing\n source\n  distance 1 30",
            &["Planet", "Dialog"][..],
        ),
        ("shipyard", &["Planet", "Shop", "Dialog"]),
        ("outfitter", &["Planet", "Shop", "Dialog"]),
        ("\"job board\"", &["Planet", "Board", "Dialog"]),
        ("entering\n source\n  system Ember", &["Dialog"]),
        (
            "transition\n to offer\n  not \"entered system by: takeoff\"",
            &["Dialog"],
        ),
        (
            "boarding\n source\n  government Chandlers\n  category \"Heavy Warship\"",
            &["Boarding", "Dialog"],
        ),
        (
            "assisting\n source\n  government Moths\n  near Foxfire 0",
            &["Dialog"],
        ),
    ] {
        let (mut game, told) = offered(&format!(" {venue}\n{RAIDERS}"));
        let kinds = game.screens().iter().map(|it| format!("{it:?}"));
        let kinds = Vec::from_iter(kinds.map(|it| it.split('(').next().unwrap().to_owned()));
        assert_eq!(kinds, screens, "{venue}\n{told}");
        press(&mut game, "a");
        (0..200).for_each(|_| game.step(Steering::default()));
        assert_eq!(value(&game, "Goal: active"), 1, "{venue}");
        assert_eq!(game.space().is_some(), screens[0] != "Planet", "{venue}");
    }
}

#[test]
fn a_job_is_selected_on_its_board() {
    let text = "mission Chore\n job\n source Dripping\n destination Wick\n cargo Wax 50\n to offer\n  random < 2\n";
    let (mut game, _) = begun(text, |it| it.mission = named("Chore")).unwrap();
    game.press('a');
    assert_eq!(
        Vec::from_iter(Board::accepted(game.pilot()).map(|it| &*it.name)),
        ["Chore"]
    );
}

#[test]
fn missions_that_would_go_first_are_out_of_the_way() {
    let rival =
        |lines| format!(" minor\n source Vigil\nmission Rival\n priority\n source Vigil\n{lines}");
    for (lines, assumption) in [
        ("", "\"Rival\", which would go first"),
        (" repeat\n to offer\n  not calm\n", "\"calm\" is 1"),
        (
            " repeat\n to offer\n  random < 97\n",
            "The dice go against \"Rival\"",
        ),
    ] {
        let (_, told) = offered(&rival(lines));
        assert!(told.contains(assumption), "{told}");
    }
}

#[test]
fn a_mission_of_another_start_begins_with_that() {
    let (_, told) = offered(
        " to offer\n  has exile\nstart exile\n system Taper\n planet Vigil\n date 1 1 3200\n set exile\n",
    );
    assert!(
        told.starts_with("The game began with the start \"exile\""),
        "{told}"
    );
}

#[test]
fn an_offer_is_forced_only_if_no_pilot_would_do_and_says_why() {
    for (lines, hindrance) in [
        (" to offer\n  never\n", Hindrance::PutAside),
        (
            " to offer\n  a > 5\n  a < 3\n",
            Hindrance::Line("a > 5".to_owned()),
        ),
        (
            " source Vigil\nmission Rival\n priority\n repeat\n",
            Hindrance::Rival("Rival".into()),
        ),
    ] {
        let (game, outset) =
            begun(&format!("{GOAL}{lines}"), |it| it.mission = named("Goal")).unwrap();
        assert_eq!(
            outset.assumptions.last(),
            Some(&Assumption::Forced(hindrance))
        );
        assert_eq!(notice(&game), "Psst.");
    }
}

#[test]
fn what_cannot_be_played_is_an_error() {
    for (lines, hindrance) in [
        (" source\n  attributes imaginary\n", Hindrance::NoSource),
        (" stopover\n  attributes imaginary\n", Hindrance::NoRoute),
        (" on accept\n  outfit Imaginary\n", Hindrance::Undefined),
    ] {
        let error = begun(&format!("{GOAL}{lines}"), |it| it.mission = named("Goal")).err();
        assert_eq!(
            error,
            Some(ShortcutError::NoOffer("Goal".to_owned(), hindrance))
        );
    }
    let error = begun("planet Lost\n", |it| it.planet = named("Lost")).err();
    assert_eq!(error, Some(ShortcutError::Nowhere("Lost".to_owned())));
    let error = begun("fleet Ghosts\n government Moths\n", |it| {
        it.fleet = named("Ghosts")
    })
    .err();
    assert_eq!(error, Some(ShortcutError::EmptyFleet("Ghosts".to_owned())));
}

#[test]
fn a_conversation_of_a_mission_has_its_words_its_place_and_its_deeds() {
    const TEXT: &str = "mission Haul\n source Wick\n destination Vigil\n cargo Wax 30\n\
        \x20on complete\n  payment 700\n  conversation\n   `<tons> for <planet>: <payment>.`\n\
        \x20npc kill\n  government Moths\n  ship Wren Gnat\n  conversation\n   `The <npc> is gone.`\n\
        \x20on fail\n  conversation pity\n\
        conversation pity\n `None for <planet>.`\nconversation alone\n `Hello, <last>.`\n";
    let held = |name: ConversationName| begun(TEXT, |it| it.conversation = Some(name)).unwrap().0;
    let under = |occasion: &str| ConversationName {
        owner_kind: Kind::Mission,
        occasion: occasion.to_owned(),
        ..Arc::<str>::from("Haul").into()
    };
    let game = held(under("on complete"));
    assert_eq!(game.pilot().here().planet.as_deref(), Some("Vigil"));
    assert_eq!(
        [value(&game, "Haul: done"), value(&game, "credits")],
        [1, 25_700]
    );
    for (game, text) in [
        (game, "30 tons for Vigil: 700 credits."),
        (held(under("npc kill")), "The Gnat is gone."),
        (held(Arc::<str>::from("pity").into()), "None for Vigil."),
        (held(Arc::<str>::from("alone").into()), "Hello, Pilot."),
    ] {
        assert_eq!(transcript(&game), [Passage::Text(text.to_owned())]);
    }
}

#[test]
fn a_ship_is_flown_in_any_system() {
    for system in ["Tallow", "Foxfire", "Cresset"] {
        let (game, _) = begun("", |it| {
            (it.system, it.ship) = (named(system), named("Dray"))
        })
        .unwrap();
        assert_eq!(&*game.space().unwrap().flagship().body.system, system);
        assert_eq!(&*game.pilot().flagship().unwrap().model, "Dray");
    }
}

#[test]
fn a_planet_that_an_event_brings_lets_the_pilot_in() {
    let text = "planet Haven\n spaceport Here.\n \"required reputation\" 50\n\
        event found\n system Ember\n  add object Haven\n   distance 900\n   period 90\n";
    let (game, outset) = begun(text, |it| it.planet = named("Haven")).unwrap();
    assert_eq!(
        game.pilot().summary(),
        "Test Pilot, on Haven, Mon, 1 Mar 3120"
    );
    assert!(game.pilot().has_services() && told(&outset).contains("\"found\" has happened"));
}

#[test]
fn a_fleet_is_met_where_it_flies() {
    let text = format!("{RAIDERS}system Ember\n add fleet Raiders 900000\n");
    let (game, _) = begun(&text, |it| it.fleet = named("Raiders")).unwrap();
    let space = game.space().unwrap();
    assert_eq!(
        (&*game.pilot().here().system, space.others().count()),
        ("Ember", 3)
    );
    assert!(
        space
            .target()
            .unwrap()
            .position()
            .distance(space.flagship().position())
            < 400.0
    );
}

#[test]
fn an_event_is_played_up_to_and_seen_where_it_tells() {
    let text = "mission Spark\n source Wick\n destination Vigil\n on complete\n  event fire 10\n\
        event fire\n planet Clinker\n  add attributes burnt\n";
    let (game, _) = begun(text, |it| it.event = named("fire")).unwrap();
    assert!(game.pilot().planet().unwrap().attributes.contains("burnt"));
    assert_eq!(
        [value(&game, "Spark: done"), value(&game, "event: fire")],
        [1, 1]
    );
}

#[test]
fn a_shortcut_saves_over_no_pilot_but_the_last_of_its_own() {
    let mut game = new_game("");
    let names = |game: &Game| Vec::from_iter(game.saves().iter().map(|it| it.0.to_string()));
    let mut shortcut = Shortcut::default();
    for system in ["Tallow", "Taper"] {
        shortcut.system = named(system);
        game.begin(&Origin::UsualStart).unwrap();
        game.take_shortcut(&shortcut).unwrap();
        assert_eq!(names(&game), [Saves::SCRATCH]);
    }
    // A snapshot of it goes on as a pilot like any other.
    game.press(Key::Escape);
    press(&mut game, "la\nvl");
    game.save();
    assert!(!game.is_from_shortcut() && names(&game).contains(&"Test Pilot".to_owned()));
}
