//! The instruments of flight, its weapons, hails and boarding, and the controls of sound.

use egui::{Key, Modifiers};

use super::User;
use super::game::harbor;
use crate::plugin::{MAGENTA, Plugin, count_pixels};

/// A bar that is as long as there is fuel, among values that are of no use.
const HUD: &str = r#"color gaudy 1 0 1
interface hud
	anchor top left
	bar fuel
		from 20 20 to 420 20
		size 5
		color gaudy
	sprite "no/such image"
	point radar
	value "radar radius" -5
	value "radar scale" 1e999
	box ammo
		from 0 100 to 100 300
	value "ammo icon height" 0
	box escorts
	box messages
"#;

/// The Wren's two guns become secondary weapons, which burn a quarter of its fuel in one volley.
const TORCH: &str = r#"outfit "Flint Gun"
	weapon
		icon ship/kite
		reload 600
		"firing fuel" 50
"#;

const PATROL: &str = r#"mission Patrol
	job
	description "Meet the patrol."
	source Wick
	destination Vigil
	npc
		government Toll
		personality staying pacifist
		ship Dray Turnpike
government Toll
	"player reputation" -100
	bribe .1
	"hostile hail" toll
phrase toll
	word
		"Stand and deliver."
"#;

impl User {
    fn departs(plugin: &Plugin, job: Option<&str>) -> Self {
        let mut user = Self::becomes_a_courier(plugin);
        for label in job
            .into_iter()
            .flat_map(|it| ["Job board", it, "Accept", "Done"])
        {
            user.chooses(label);
        }
        user.chooses("Depart");
        user.waits_for("System: Lantern");
        // A ship that is still taking off can do nothing.
        user.harness.run_steps(15);
        user
    }

    fn counts(&mut self, color: [u8; 3]) -> usize {
        count_pixels(&self.looks_at("Game view"), color)
    }
}

#[test]
fn the_hud_of_a_plugin_takes_the_place_of_the_games_and_shows_what_firing_costs() {
    let plugin = harbor();
    plugin.write("data/torch.txt", TORCH);
    let mut user = User::departs(&plugin, None);
    assert!(user.sees("Flint Gun: 8") && user.sees("Jump"));
    assert_eq!(user.counts(MAGENTA), 0);

    plugin.write("data/hud.txt", HUD);
    user.waits_until("the plugin's HUD", |user| !user.sees("Jump"));
    let full = user.counts(MAGENTA);
    user.hits(Key::W);
    user.waits_for("Flint Gun: 8, selected");
    user.waits_until("a volley", |user| {
        user.hits(Key::Q);
        user.sees("Flint Gun: 6")
    });
    let share = user.counts(MAGENTA) as f64 / full as f64;
    assert!((0.7..0.8).contains(&share), "{share} of {full}");
}

#[test]
fn a_hulk_is_boarded_and_plundered() {
    let plugin = harbor();
    let mut user = User::departs(&plugin, Some("Hulk"));
    user.chooses("Board");
    user.waits_for("Aboard the Old Sorrow");
    assert!(user.sees("Chance to take the ship: "));
    user.chooses("Take");
    assert!(user.sees("You take "));
    user.chooses("Capture");
    assert!(user.sees("You have no crew to spare"));
    user.chooses("Done");
    assert!(!user.sees("Aboard") && user.sees("Target: Old Sorrow, inactive"));
}

#[test]
fn an_enemy_is_hailed_and_bribed() {
    let plugin = harbor();
    plugin.write("data/patrol.txt", PATROL);
    let mut user = User::departs(&plugin, Some("Patrol"));
    user.hits(Key::R);
    user.waits_for("Target: Turnpike");
    user.chooses("Hail");
    assert!(user.sees("Toll ship \"Turnpike\"") && user.sees("Stand and deliver."));
    user.chooses("Offer a bribe");
    user.chooses("Done");
    user.waits_for("Target: Turnpike, friendly");
}

#[test]
fn a_planet_is_hailed_on_the_way_down() {
    let plugin = harbor();
    let mut user = User::departs(&plugin, None);
    user.hits(Key::L);
    assert!(user.sees("Landing on: Wick"));
    user.presses(Modifiers::SHIFT, Key::T);
    assert!(user.sees("Demand tribute"));
}

#[test]
fn the_keys_are_listed_on_request() {
    let plugin = harbor();
    let mut user = User::departs(&plugin, None);
    for is_shown in [true, false] {
        user.hits(Key::F1);
        assert_eq!(user.sees("Cloak: C"), is_shown);
    }
}

#[test]
fn the_volume_follows_its_buttons_and_keys_and_outlasts_the_window() {
    let plugin = harbor();
    let mut user = User::plays_in(&plugin, &plugin.path("../pilots"));
    user.chooses("Louder");
    user.hits(Key::F8);
    assert!(user.sees("Sound: 70%"));
    user.hits(Key::F6);
    drop(user);

    let mut user = User::plays_in(&plugin, &plugin.path("../pilots"));
    assert!(user.sees("Sound: muted"));
    user.chooses("Unmute");
    assert!(user.sees("Sound: 70%"));
}
