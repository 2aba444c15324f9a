//! The opening of the base game, played in the window.

use egui::Key;
use skywright_workspace::{Game, Sources};

use crate::resources;
use crate::user::User;

#[test]
fn a_new_pilot_buys_a_ship_and_takes_james_to_new_greenland() {
    let mut user = User::starts(Sources {
        game: Game::Folder(resources()),
        ..Sources::default()
    });
    user.hits(Key::Escape);
    user.plays();
    for label in ["New pilot", "Endless Sky", "Begin"] {
        user.chooses(label);
    }
    user.signs("Ada", "Marsh");
    for label in ["Done", "Shuttle", "Buy"] {
        user.chooses(label);
    }
    user.enters("Moth");
    user.chooses("Leave");
    user.waits_for("your very first starship");
    user.agrees();

    user.chooses("Job board");
    user.chooses("Passenger to New Greenland");
    for label in ["Set course", "Done", "Depart"] {
        user.chooses(label);
    }
    user.waits_for("Hyperspace: Arcturus");
    user.hits(Key::J);
    user.waits_for("System: Arcturus");
    assert!(user.sees("Landing on: New Greenland"));
    user.hits(Key::L);
    user.waits_for("He hands you 10,000 credits");
    user.agrees();
    user.chooses("Job board");
    assert!(user.sees("YOUR MISSIONS") && !user.sees("Passenger to New Greenland"));
}
