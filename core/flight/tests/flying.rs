//! Ships flown frame by frame.

use glam::DVec2;
use skywright_flight::{Angle, Controls, Flight, JumpRefusal, Travel};
use skywright_syntax::Tree;
use skywright_universe::{Definition, Id, Object, Universe};

const GALAXY: &str =
    "system Home\n pos 0 0\n link East\nsystem East\n pos 100 0\nsystem Far\n pos 0 9\n";
const KITE: &str =
    "ship Kite\n attributes\n  mass 100\n  drag 2\n  thrust 10\n  turn 300\n  hyperdrive 1\n";

const AHEAD: Controls = Controls {
    thrust: 1.0,
    turn: 0.0,
    afterburner: false,
};
const IDLE: Controls = Controls {
    thrust: 0.0,
    ..AHEAD
};

fn rebuilt(previous: &Universe, text: &str) -> Universe {
    let tree = Tree::parse(text);
    let definitions = Definition::all_in(&tree);
    previous.rebuilt(&definitions.iter().map(|it| (&tree, it)).collect::<Vec<_>>())
}

fn id<T: Object>(universe: &Universe, name: &str) -> Id<T> {
    universe.find(name).expect("the object is defined").0
}

/// A flight of the Kite, with `more` added to its attributes.
fn launch(more: &str) -> (Universe, Flight) {
    let universe = rebuilt(&Universe::default(), &format!("{GALAXY}{KITE}  {more}"));
    let flight = Flight::new(&universe, id(&universe, "Kite"), id(&universe, "Home"));
    (universe, flight.expect("both are defined"))
}

/// The speed after holding `controls` for so many frames.
fn hold(flight: &mut Flight, universe: &Universe, controls: Controls, frames: u32) -> f64 {
    (0..frames).for_each(|_| flight.step(universe, controls));
    flight.motion().velocity.length()
}

fn assert_near(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() < 1e-6,
        "{actual} is not {expected}"
    );
}

#[test]
fn thrust_over_mass_accelerates_until_drag_balances_it_and_coasting_is_free() {
    let (universe, mut flight) = launch("");
    assert_near(hold(&mut flight, &universe, AHEAD, 1), 0.1);
    assert_near(hold(&mut flight, &universe, AHEAD, 1), 0.198);
    assert_near(hold(&mut flight, &universe, AHEAD, 2000), 5.0);
    assert_near(hold(&mut flight, &universe, IDLE, 100), 5.0);
    assert_near(flight.motion().velocity.y, -5.0);
}

#[test]
fn turning_is_torque_over_mass() {
    let (universe, mut flight) = launch("");
    hold(&mut flight, &universe, Controls { turn: 1.0, ..IDLE }, 30);
    assert_near(flight.motion().facing.degrees(), 90.0);
    assert!(
        flight
            .motion()
            .facing
            .rotate(DVec2::new(1.0, -2.0))
            .abs_diff_eq(DVec2::new(2.0, 1.0), 1e-9)
    );
}

#[test]
fn back_reverses_or_else_turns_the_ship_around() {
    let back = Controls {
        thrust: -1.0,
        ..IDLE
    };
    let (universe, mut flight) = launch("\"reverse thrust\" 5");
    hold(&mut flight, &universe, back, 1);
    assert_near(flight.motion().velocity.y, 0.05);

    let (universe, mut flight) = launch("");
    hold(&mut flight, &universe, AHEAD, 1);
    assert_near(hold(&mut flight, &universe, back, 100), 0.1);
    assert_near(
        flight.motion().facing.turn_to(Angle::from_degrees(180.0)),
        0.0,
    );
}

#[test]
fn an_edit_changes_how_the_ship_flies_and_a_deletion_does_not_end_the_flight() {
    let (universe, mut flight) = launch("");
    hold(&mut flight, &universe, AHEAD, 100);
    let before = flight.motion();
    let faster = rebuilt(&universe, &format!("{GALAXY}{KITE}  thrust 30"));
    flight.reload(&faster);
    assert_eq!(flight.motion(), before);
    let empty = rebuilt(&faster, "");
    flight.reload(&empty);
    assert_near(hold(&mut flight, &empty, AHEAD, 2000), 15.0);
}

#[test]
fn a_jump_stops_aligns_takes_a_day_and_ends_near_the_centre() {
    for (drive, distance) in [("", 1000.0), ("hyperdrive 0\n  \"jump drive\" 1", 450.0)] {
        let (universe, mut flight) = launch(drive);
        hold(&mut flight, &universe, AHEAD, 200);
        let day = flight.day();
        flight.jump(&universe, id(&universe, "East")).unwrap();
        let frames = (0..1000).find(|_| {
            flight.step(&universe, IDLE);
            flight.travel() == Travel::Free
        });
        assert!(frames > Some(200), "{frames:?}");
        assert_eq!(
            (flight.system_id(), flight.day()),
            (id(&universe, "East"), day + 1.0)
        );
        let arrival = flight.motion();
        assert!(
            (arrival.position.length() - distance).abs() < 150.0,
            "{arrival:?}"
        );
        assert!(arrival.velocity.length() < 5.0 + 1e-6, "{arrival:?}");
    }
}

#[test]
fn a_jump_needs_a_drive_and_a_link_and_the_pilot_can_call_it_off() {
    let (universe, mut flight) = launch("hyperdrive 0");
    assert_eq!(
        flight.jump(&universe, id(&universe, "East")),
        Err(JumpRefusal::NoDrive)
    );
    let (universe, mut flight) = launch("");
    assert_eq!(
        flight.jump(&universe, id(&universe, "Far")),
        Err(JumpRefusal::NoLink)
    );
    flight.jump(&universe, id(&universe, "East")).unwrap();
    flight.step(&universe, AHEAD);
    assert_eq!(flight.travel(), Travel::Free);
}

#[test]
fn absurd_figures_never_lose_the_ship() {
    for figure in [
        "mass 0",
        "mass -1",
        "drag 0",
        "drag -1e9",
        "thrust 1e400",
        "thrust 1e300",
        "turn 1e300",
    ] {
        let (universe, mut flight) = launch(figure);
        hold(&mut flight, &universe, Controls { turn: 1.0, ..AHEAD }, 300);
        flight.jump(&universe, id(&universe, "East")).unwrap();
        assert!(
            hold(&mut flight, &universe, IDLE, 600).is_finite(),
            "{figure}"
        );
        assert!(flight.motion().position.is_finite(), "{figure}");
    }
}
