//! Ships in a sky, whose outlines are squares of 100 pixels.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod absurd;
mod field;
mod pilots;
mod weapons;

use std::sync::Arc;

use glam::DVec2;
use skywright_flight::{
    Catalog, Climate, Event, Gallery, Motion, Phase, Pictures, Ship, ShipId, Side, Sky, Target,
    Trigger, Wish,
};
use skywright_syntax::Tree;
use skywright_universe::{Definition, Fleet, Loadout, System, Universe};

const FOE: Side = Side(1);
const FRIEND: Side = Side(2);

/// `Boat` has a gun port and a turret mount, which its variants fill.
const COMMON: &str = "ship Boat\n sprite ship/boat\n attributes\n  category Boat\n  cost 1000\n  shields 1000\n  hull 1000\n  automaton 1\n  \
    mass 100\n  drag 2\n  thrust 20\n  turn 500\n  \"cargo space\" 20\n  \"fuel capacity\" 100\n  \"energy capacity\" 1000\n  \"heat dissipation\" 1\n \
    gun 0 0\n turret 0 0\noutfit Round\n category Ammunition\n\
    outfit Cannon\n \"gun ports\" -1\n weapon\n  velocity 20\n  lifetime 30\n  reload 10\n  \"shield damage\" 50\n  \"hull damage\" 50\n\
    ship Boat Gunboat\n outfits\n  Cannon\n";

struct Squares;

impl Pictures for Squares {
    fn measure(&self, _: &str) -> Option<(DVec2, usize)> {
        Some((DVec2::splat(200.0), 1))
    }

    fn trace(&self, _: &str, _: usize) -> Vec<[DVec2; 2]> {
        let corners = std::iter::successors(Some(DVec2::splat(100.0)), |it| Some(it.perp()));
        corners.map(|it| [it, it.perp()]).take(4).collect()
    }
}

/// A sky, and all that has happened in it.
#[derive(Clone)]
struct Range {
    sky: Sky,
    universe: Universe,
    events: Vec<Event>,
    /// The ships that fly themselves, each with its last wish.
    pilots: Vec<(ShipId, Wish)>,
}

impl Range {
    /// It is the system `Here`, if that is defined.
    fn new(more: &str) -> Self {
        Self::seeded(more, 0)
    }

    fn seeded(more: &str, seed: u64) -> Self {
        let tree = Tree::parse(format!("{COMMON}{more}"));
        let definitions = Definition::all_in(&tree);
        let universe =
            Universe::default().rebuilt(&Vec::from_iter(definitions.iter().map(|it| (&tree, it))));
        let mut sky = Sky::new(Catalog::new(&universe, &Gallery::new(Squares)), seed);
        sky.politics.set_war(Side::PLAYER, FOE, true);
        sky.politics.set_war(FRIEND, FOE, true);
        if let Some((_, system)) = universe.find::<System>("Here") {
            sky.enter(system, Climate::of(system, 0.0, &universe));
        }
        Self {
            sky,
            universe,
            events: Vec::new(),
            pilots: Vec::new(),
        }
    }

    /// One whose `Armed` boat has a weapon with these lines, on the mount that this attribute takes.
    fn armed(mount: &str, weapon: &str, more: &str) -> Self {
        let lines = weapon.replace("; ", "\n  ");
        Self::new(&format!(
            "outfit Weapon\n \"{mount}\" -1\n weapon\n  {lines}\nship Boat Armed\n outfits\n  Weapon\n  Round 3\n{more}"
        ))
    }

    /// Adds a ship that is at rest, and faces up.
    fn add(&mut self, model: &str, side: Side, [x, y]: [i32; 2]) -> ShipId {
        let loadout =
            Arc::new(Loadout::of(&self.universe, self.universe.find(model).unwrap().0).unwrap());
        let motion = Motion {
            position: DVec2::new(x.into(), y.into()),
            ..Motion::default()
        };
        let mut ship = Ship::new(
            self.sky.catalog().model(&loadout),
            side,
            motion,
            Phase::Flying,
        );
        ship.personality.confusion = 0.0;
        let id = self.sky.add(ship);
        self.sky.survey();
        id
    }

    /// Likewise, with a pilot of these traits.
    fn crew(&mut self, model: &str, side: Side, place: [i32; 2], traits: &str) -> ShipId {
        let (id, tree) = (
            self.add(model, side, place),
            Tree::parse(format!("fleet\n personality {traits}\n")),
        );
        self.ship(id).personality =
            Fleet::written_at(&self.universe, tree.roots().next().unwrap()).personality;
        self.pilots.push((id, Wish::Idle));
        id
    }

    fn ship(&mut self, id: ShipId) -> &mut Ship {
        self.sky.ship_mut(id).unwrap()
    }

    fn wish(&self, id: ShipId) -> Wish {
        self.pilots.iter().find(|it| it.0 == id).unwrap().1
    }

    fn distance(&mut self, a: ShipId, b: ShipId) -> f64 {
        self.ship(a).position().distance(self.ship(b).position())
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.pilots
                .iter_mut()
                .for_each(|it| it.1 = self.sky.think(it.0));
            self.sky.step();
            self.events.extend_from_slice(self.sky.events());
        }
    }

    /// Holds a ship's trigger for so many frames.
    fn fire(&mut self, id: ShipId, target: Option<ShipId>, frames: u32) {
        self.ship(id).target = target.map(Target::Ship);
        self.ship(id).orders.trigger = Trigger::Held {
            primary: true,
            secondary: Default::default(),
        };
        self.run(frames);
        self.ship(id).orders.trigger = Trigger::Released;
    }

    /// The shields that a ship has lost.
    fn lost(&mut self, id: ShipId) -> f64 {
        1000.0 - self.ship(id).levels.shields
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, margin: f64) {
    assert!(
        (actual - expected).abs() <= margin,
        "{actual}, not {expected}"
    );
}
