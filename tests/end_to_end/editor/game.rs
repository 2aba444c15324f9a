//! The whole game in the play-test pane.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};
use skywright_workspace::Sources;

use super::User;
use crate::plugin::{LIME, Plugin, SHIPS, count_pixels};

const HARBOR: &str = r#"start courier
	name Courier
	description "Begin with money and no ship."
	thumbnail ship/kite
	date 1 3 3120
	system Lantern
	planet Wick
	account
		credits 1000000
trade
	commodity Wax 100 300
system Lantern
	trade Wax 200
planet Wick
	landscape ship/kite
	description "It is raining."
news gossip
	location
		planet Wick
	name
		word
			"A porter"
	message
		word
			"Mind the step."
mission Ferry
	name "Ferry to <planet>"
	description "Take a keeper to <destination>."
	job
	passengers 1
	source Wick
	destination Dripping
	on complete
		payment 7000
		log "Ferried a keeper."
		dialog "The keeper pays you."
mission Hulk
	job
	description "Board the hulk."
	source Wick
	destination Vigil
	npc board
		government Wreckers
		personality staying derelict
		ship Dray "Old Sorrow"
government Wreckers
	"player reputation" -100
"#;

pub(super) fn harbor() -> Plugin {
    let plugin = Plugin::new();
    plugin.write("data/harbor.txt", HARBOR);
    plugin
}

impl User {
    pub(super) fn plays_in(plugin: &Plugin, pilots: &Path) -> Self {
        let sources = Sources {
            plugins: vec![plugin.path("")],
            ..Sources::default()
        };
        let mut user = Self::starts_with(sources, |it| it.with_pilots_in(pilots.into()));
        user.plays();
        user
    }

    /// Ends on the planet, with a Wren called "Moth" and 1,000,000 credits less its price.
    pub(super) fn becomes_a_courier(plugin: &Plugin) -> Self {
        let mut user = Self::plays_in(plugin, &plugin.path("../pilots"));
        for label in ["New pilot", "Courier", "Begin", "Wren", "Buy"] {
            user.chooses(label);
        }
        user.enters("Moth");
        user.chooses("Leave");
        user
    }
}

#[test]
fn a_pilot_takes_a_job_flies_it_and_is_paid() {
    let plugin = harbor();
    let mut user = User::becomes_a_courier(&plugin);
    for label in [
        "Job board",
        "Ferry to Dripping",
        "Accept",
        "Done",
        "Map",
        "Tallow system",
    ] {
        user.chooses(label);
    }
    assert!(user.sees("Course set: 1 jump") && user.sees("You have not been to this system"));
    user.chooses("Done");
    user.chooses("Depart");
    user.waits_for("Hyperspace: Tallow");
    user.hits(Key::J);
    user.waits_for("System: Tallow");
    user.waits_for("Fuel: 300");
    user.hits(Key::L);
    user.waits_for("The keeper pays you.");
    for label in ["OK", "Player info", "Logbook"] {
        user.chooses(label);
    }
    assert!(user.sees("Ferried a keeper."));
}

#[test]
fn a_conversation_takes_a_name_and_answers() {
    let plugin = harbor();
    let mut user = User::plays_in(&plugin, &plugin.path("../pilots"));
    for label in ["New pilot", "The Candle Reach", "Begin"] {
        user.chooses(label);
    }
    user.signs("Zoë", "Marsh");
    assert!(user.sees("Well, Zoë."));
    user.chooses("\"I heard that the job");
    assert!(user.sees("It comes with most of one"));
    user.agrees();
    user.hits(Key::Escape);
    user.waits_for("Zoë Marsh");
    assert!(user.sees("Flagship: Small Hours"));
}

#[test]
fn every_counter_of_a_planet_does_business() {
    let plugin = harbor();
    let mut user = User::becomes_a_courier(&plugin);
    user.waits_until("the landscape", |user| {
        count_pixels(&user.looks_at("Game view"), LIME) > 10_000
    });

    for label in ["Trading", "Wax", "Buy"] {
        user.chooses(label);
    }
    user.presses(Modifiers::SHIFT, Key::Equals);
    assert!(user.sees("14 tons, 2 bunks"));
    for label in ["Hire crew", "Hire crew", "Hire"] {
        user.chooses(label);
    }
    assert!(user.sees("Extra crew: 1"));
    for label in ["Outfitter", "Flint Gun", "Uninstall"] {
        user.chooses(label);
    }
    assert!(user.sees("Installed: 1") && user.sees("In storage: 1"));
    user.chooses("Leave");
    user.chooses("Spaceport");
    assert!(user.sees("Mind the step."));
}

#[test]
fn the_game_takes_up_edits_and_hears_keys_only_while_it_has_the_keyboard() {
    let plugin = harbor();
    let mut user = User::becomes_a_courier(&plugin);
    user.selects_text("harbor.txt", "raining");
    user.types("dry");
    user.waits_for("It is dry.");
    user.hits(Key::M);
    assert!(user.sees("Paused") && !user.sees("Star chart"));
    user.hits(Key::F5);
    user.hits(Key::M);
    assert!(user.sees("Star chart"));
}

#[test]
fn an_open_shop_takes_up_new_stock() {
    let plugin = harbor();
    let mut user = User::becomes_a_courier(&plugin);
    user.chooses("Shipyard");
    plugin.write("data/stock.txt", "shipyard \"Wick Slipways\"\n\tKite\n");
    plugin.write(
        "data/ships.txt",
        SHIPS.replace("\t\tmass", "\t\tcategory Transport\n\t\tmass"),
    );
    user.chooses("Kite");
    assert!(user.sees("Top speed: 120"));
}

#[test]
fn pilots_outlast_the_window_until_they_are_deleted() {
    let plugin = harbor();
    drop(User::becomes_a_courier(&plugin));
    let file = plugin.path("../pilots/Test Pilot.txt");
    assert!(fs::read_to_string(&file).unwrap().contains("Moth"));

    let mut user = User::plays_in(&plugin, &plugin.path("../pilots"));
    user.chooses("Load a pilot");
    assert!(user.sees("Flagship: Moth"));
    user.chooses("Delete");
    user.hits(Key::Enter);
    assert!(user.sees("There are no pilots yet") && !file.exists());
}

#[test]
fn a_pilot_is_exported_and_opened_and_no_other_file_is_written() {
    let plugin = harbor();
    plugin.write("../game/preferences.txt", "");
    plugin.write("../game/saves/Real.txt", "pilot Real Pilot\n");
    let path = |name: &str| plugin.path("..").join(name).display().to_string();
    let mut user = User::becomes_a_courier(&plugin);
    user.chooses("Menu");
    user.chooses("Load a pilot");
    for (name, refusal) in [
        ("game/saves/Real.txt", "exists already"),
        (
            "game/saves/New.txt",
            "never writes in the game's own folders",
        ),
    ] {
        user.chooses("Export…");
        user.enters(&path(name));
        assert!(user.sees(refusal), "{name}");
        user.clicks("Cancel");
    }
    user.chooses("Export…");
    user.enters(&path("out.txt"));
    let exported = plugin.read("../out.txt").replace("Moth", "Hawk");
    plugin.write("../out.txt", &exported);

    user.chooses("Open a file…");
    user.enters(&path("game/saves/Real.txt"));
    assert!(user.sees("Cannot load it: it is no saved game"));
    user.clicks("Cancel");
    user.chooses("Open a file…");
    user.enters(&path("out.txt"));
    user.hits(Key::D);
    user.waits_for("Fuel: 400");
    assert!(plugin.read("../pilots/Test Pilot 2.txt").contains("Hawk"));
    assert_eq!(plugin.read("../out.txt"), exported);
}

#[test]
fn play_refuses_what_it_cannot_begin_with_before_it_needs_a_display() {
    let plugin = harbor();
    plugin.write("../cut.txt", "pilot A B\ndate 1 3 3120\nplaytime 5\n");
    for (arguments, note) in [
        ("--ship Wern", "did you mean \"Wren\""),
        ("--system Nowhere", "there is no system \"Nowhere\""),
        ("--mission Fery", "did you mean \"Ferry\""),
        (
            "--save cut.txt",
            "cannot load cut.txt: line 3: the saved game is cut off",
        ),
        ("--save plugin/data/map.txt", "it is no saved game"),
        ("--save absent.txt", "cannot load absent.txt"),
    ] {
        plugin
            .run(&format!("play plugin {arguments}"))
            .assert_says(2, note);
    }
    assert!(!plugin.path("../data").exists(), "no pilot is left behind");
}
