//! Whole scenes, drawn from a real sky and read back.

use std::sync::Arc;

use glam::{DVec2, dvec2};
use skywright_flight::{
    Angle, Catalog, Climate, Controls, Gallery, Motion, Phase, Pictures, Ship, ShipId, Side, Sky,
    Trigger,
};
use skywright_universe::{Loadout, Swizzle, System};

use super::{Afterimage, Bodies, Scene};
use crate::graphics::studio::{Studio, Take};

const DATA: &str = r#"
swizzle "red to green"
	red 0 0 0 0
	green 1 0 0 0
outfit Beam
	category Turrets
	"turret mounts" -1
	weapon
		sprite beam
		"hardpoint sprite" barrel
		velocity 150
		lifetime 1
		reload 1
		"turret turn" 30
		"hull damage" 0.001
		"hit effect" spark
outfit Thruster
	thrust 1
	"flare sprite" flare
effect spark
	sprite spark
	lifetime 3
ship Box
	sprite ship/box
	attributes
		category Fighter
		automaton 1
		hull 1000
		mass 100
		drag 1
	turret 0 0
ship Box Cruiser
	outfits
		Beam
		Thruster
	turret 0 0 Beam
	engine 0 80
	bay Fighter -120 0 over
system Void
	pos 0 0
	haze nothing
	"starfield density" 0
system Belt
	pos 9 9
	haze nothing
	"starfield density" 0
	asteroids pebble 2000 1
"#;

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const WHITE: [u8; 3] = [255; 3];

/// Whose ships are swizzled.
const FOE: Side = Side(1);

/// Every sprite collides as a square of 80 pixels.
struct Squares;

impl Pictures for Squares {
    fn measure(&self, _: &str) -> Option<(DVec2, usize)> {
        Some((DVec2::splat(80.0), 1))
    }

    fn trace(&self, _: &str, _: usize) -> Vec<[DVec2; 2]> {
        let corners = [(-40.0, -40.0), (40.0, -40.0), (40.0, 40.0), (-40.0, 40.0)].map(DVec2::from);
        Vec::from_iter((0..4).map(|it| [corners[it], corners[(it + 1) % 4]]))
    }
}

struct Set {
    studio: Studio,
    sky: Sky,
    afterimage: Afterimage,
    system: Arc<str>,
    frame: u64,
    zoom: f32,
}

impl Set {
    fn new(more_data: &str) -> Self {
        let mut studio = Studio::new(&format!("{DATA}{more_data}"));
        studio.paint("ship/box", [80, 80], RED);
        studio.paint("barrel", [8, 60], BLUE);
        studio.paint("beam", [8, 300], WHITE);
        studio.paint("flare", [40, 40], YELLOW);
        studio.paint("spark", [8, 8], YELLOW);
        studio.paint("asteroid/pebble/spin", [80, 80], BLUE);
        let catalog = Catalog::new(&studio.snapshot().universe, &Gallery::new(Squares));
        let mut sky = Sky::new(catalog, 0);
        sky.politics.set_war(Side::PLAYER, FOE, true);
        Self {
            studio,
            sky,
            afterimage: Afterimage::default(),
            system: "Void".into(),
            frame: 0,
            zoom: 1.0,
        }
    }

    fn add(&mut self, model: &str, side: Side, position: DVec2) -> ShipId {
        let universe = &self.studio.snapshot().universe;
        let loadout = Loadout::of(universe, universe.find(model).unwrap().0).unwrap();
        let model = self.sky.catalog().model(&Arc::new(loadout));
        let motion = Motion {
            position,
            ..Motion::default()
        };
        self.sky.add(Ship::new(model, side, motion, Phase::Flying))
    }

    fn ship(&mut self, id: ShipId) -> &mut Ship {
        self.sky.ship_mut(id).unwrap()
    }

    fn step(&mut self, frames: u64) {
        for _ in 0..frames {
            self.afterimage.follow(&self.sky, self.frame, &self.system);
            self.sky.step();
            self.frame += 1;
        }
    }

    fn shoot(&mut self, flagship: ShipId) -> Take {
        self.afterimage.follow(&self.sky, self.frame, &self.system);
        let universe = &self.studio.snapshot().universe;
        let scene = Scene {
            universe,
            system: universe.find(&self.system).unwrap().1,
            day: 0.0,
            motion: self.sky.ship(flagship).unwrap().craft.motion,
            zoom: self.zoom,
        };
        let swizzle = universe.find::<Swizzle>("red to green").map(|it| it.1);
        let bodies = Bodies {
            scene: &scene,
            sky: &self.sky,
            flagship,
            livery: &|id| swizzle.filter(|_| self.sky.ship(id).unwrap().side == FOE),
            afterimage: &self.afterimage,
        };
        self.studio.shoot(|canvas, painter| {
            scene.paint(canvas, painter);
            bodies.paint(canvas, painter);
        })
    }
}

#[test]
fn ships_fly_their_colours_and_a_later_one_hides_the_turrets_of_another() {
    let mut set = Set::new("");
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    set.add("Box", FOE, dvec2(10.0, 0.0));
    set.add("Cruiser", FOE, dvec2(100.0, 0.0));
    set.add("Box", Side::PLAYER, dvec2(100.0, 20.0));
    let take = set.shoot(flagship);
    assert_eq!(
        [take.at(15, 0), take.at(25, 0), take.at(35, 0)],
        [RED, GREEN, BLACK]
    );
    assert_eq!([take.at(100, -10), take.at(100, 10)], [BLUE, RED]);
}

#[test]
fn a_turret_follows_its_target_and_its_beam_ends_there() {
    let mut set = Set::new("");
    let flagship = set.add("Cruiser", Side::PLAYER, DVec2::ZERO);
    let foe = set.add("Box", FOE, dvec2(90.0, 0.0));
    set.ship(flagship).target = Some(skywright_flight::Target::Ship(foe));
    set.step(10);
    let aimed = set.shoot(flagship);
    assert_eq!(
        [aimed.at(12, 0), aimed.at(0, -12), aimed.at(50, 0)],
        [BLUE, RED, BLACK]
    );

    set.ship(flagship).orders.trigger = Trigger::AtWill { spends: true };
    set.step(2);
    let fired = set.shoot(flagship);
    assert_eq!(
        [50, 70, 90, 130].map(|x| fired.at(x, 0)),
        [WHITE, YELLOW, GREEN, BLACK]
    );
}

#[test]
fn a_flare_grows_under_thrust_and_dies_down_after() {
    let mut set = Set::new("");
    let flagship = set.add("Cruiser", Side::PLAYER, DVec2::ZERO);
    let mut after = |thrust, frames| {
        set.ship(flagship).orders.controls = Controls {
            thrust,
            ..Controls::default()
        };
        set.step(frames);
        let take = set.shoot(flagship);
        [take.at(0, 40), take.at(0, 48)]
    };
    assert_eq!(after(0.0, 1), [BLACK, BLACK]);
    assert_eq!(after(1.0, 8), [YELLOW, BLACK]);
    assert_eq!(after(1.0, 4), [YELLOW, YELLOW]);
    assert_eq!(after(0.0, 4), [YELLOW, BLACK]);
    assert_eq!(after(0.0, 8), [BLACK, BLACK]);
}

#[test]
fn a_carried_ship_is_seen_in_its_bay_and_shrinks_with_its_carrier() {
    let mut set = Set::new("");
    let flagship = set.add("Cruiser", Side::PLAYER, DVec2::ZERO);
    let fighter = set.add("Box", Side::PLAYER, dvec2(150.0, 150.0));
    assert!(set.sky.stow(fighter, flagship));
    set.ship(flagship).craft.motion.facing = Angle::from_degrees(90.0);
    let take = set.shoot(flagship);
    assert_eq!([take.at(0, -75), take.at(-60, 0)], [RED, BLACK]);
    set.ship(flagship).craft.phase = Phase::Rising(0.5);
    let take = set.shoot(flagship);
    assert_eq!(
        [take.at(0, -45), take.at(0, -30), take.at(0, 15)],
        [BLACK, RED, BLACK]
    );
}

#[test]
fn a_cloak_hides_a_stranger_and_leaves_a_ghost_of_ones_own_ship() {
    let mut set = Set::new("");
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    for (x, cloak) in [(100.0, 1.0), (-100.0, 0.8)] {
        let id = set.add("Box", FOE, dvec2(x, 0.0));
        set.ship(id).cloak = cloak;
    }
    set.ship(flagship).cloak = 1.0;
    let take = set.shoot(flagship);
    assert_eq!([take.at(100, 0), take.at(-100, 0)], [BLACK, [0, 51, 0]]);
    let ([red, green, _], edge) = (take.at(0, 0), take.at(19, 0));
    assert!(red == green && (20..128).contains(&red));
    assert!(edge[0] > edge[1] + 40, "its outline is red, not {edge:?}");
}

#[test]
fn asteroids_are_everywhere() {
    let mut set = Set::new("");
    let snapshot = set.studio.snapshot();
    set.sky.enter(
        snapshot.universe.find::<System>("Belt").unwrap().1,
        Climate::default(),
    );
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    let near = set.shoot(flagship);
    assert!(near.picture.pixels().any(|it| it.0[2] == 255));
    set.ship(flagship).craft.motion.position = dvec2(3.0, -50.0) * 4096.0;
    let far = set.shoot(flagship);
    let mut channels = near.picture.iter().zip(far.picture.iter());
    assert!(channels.all(|(a, b)| a.abs_diff(*b) < 2));
    // A view that is wider than the pattern holds each rock several times.
    set.zoom = 0.03;
    assert!(set.shoot(flagship).instances > 2000 * 9);
}

#[test]
fn an_arrival_flashes_and_fades() {
    let mut set = Set::new("");
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    let mut after = |frames, system: &str| {
        set.step(frames);
        set.system = system.into();
        set.shoot(flagship).at(100, 100)[0]
    };
    assert_eq!(after(0, "Void"), 0);
    assert_eq!(after(1, "Belt"), 102);
    assert!((20..80).contains(&after(40, "Belt")));
    assert_eq!(after(100, "Belt"), 0);
}

#[test]
fn an_object_has_its_swizzle_and_fades_with_distance() {
    let object =
        "\tobject\n\t\tsprite ship/box\n\t\tswizzle \"red to green\"\n\t\tvisibility 150 50\n";
    let mut set = Set::new(&format!("system Void\n{object}"));
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    for (distance, green) in [(45, 255), (130, 51), (160, 0)] {
        set.ship(flagship).craft.motion.position = dvec2(distance.into(), 0.0);
        assert_eq!(set.shoot(flagship).at(-distance, 0), [0, green, 0]);
    }
}

#[test]
fn absurd_figures_draw_something_and_end() {
    let mut set = Set::new(concat!(
        "ship Cruiser Huge\n\tsprite ship/box\n\t\tscale 1e999\n\t\t\"frame rate\" 1e999\n",
        "\tengine 1e999 0 1e999\n\t\tgimbal 1e999\n\tturret -1e999 1e300\n",
        "ship Cruiser Bare\n\tsprite ship/none\n",
        "system Void\n\thaze ship/box\n\t\"starfield density\" 1e999\n",
        "\tobject\n\t\tsprite ship/box\n\t\t\tscale 1e-99\n\t\tdistance 1e999\n\t\tvisibility 1e999 1e999\n",
    ));
    let flagship = set.add("Bare", Side::PLAYER, DVec2::ZERO);
    let huge = set.add("Huge", FOE, DVec2::splat(1e300));
    set.ship(huge).craft.controls = Controls {
        thrust: 1.0,
        turn: 1.0,
        afterburner: true,
    };
    assert_ne!(set.shoot(flagship).at(0, 0), BLACK);
    set.ship(flagship).craft.motion = Motion {
        position: DVec2::NAN,
        velocity: DVec2::INFINITY,
        facing: Angle::from_degrees(f64::NAN),
    };
    assert!(set.shoot(flagship).instances < 5000);
}

#[test]
fn draw_calls_grow_with_sprites_and_not_with_ships_or_shots() {
    const MODELS: usize = 20;
    let variant = |it| {
        format!(
            "ship Box \"Model {it}\"\n\tsprite ship/model{it}\n\toutfits\n\t\tBeam\n\tturret 0 0 Beam\n"
        )
    };
    let mut set = Set::new(&String::from_iter((0..MODELS).map(variant)));
    for model in 0..MODELS {
        set.studio
            .paint(&format!("ship/model{model}"), [40, 40], RED);
    }
    set.zoom = 0.25;
    let flagship = set.add("Box", Side::PLAYER, DVec2::ZERO);
    let mut battle = |ships: std::ops::Range<usize>| {
        for index in ships {
            let position = super::sky::chances(index).map(|it| it * 1500.0 - 750.0);
            let model = format!("Model {}", index % MODELS);
            let id = set.add(
                &model,
                Side(index / MODELS % 2),
                DVec2::from_slice(&position),
            );
            set.ship(id).orders.trigger = Trigger::Held {
                primary: true,
                secondary: Default::default(),
            };
        }
        set.step(2);
        (set.sky.projectiles().len(), set.shoot(flagship))
    };
    let (_, few) = battle(0..200);
    let (shots, many) = battle(200..2000);
    println!(
        "200 ships: {} draw calls; 2,000 ships and {shots} shots: {} for {} shapes",
        few.draw_calls, many.draw_calls, many.instances
    );
    assert!(shots >= 2000 && many.instances > 6000);
    // Hulls and turrets on each deck, and the background, flagship, shots and sparks.
    let most = (MODELS + 1) * super::crowd::DECKS + 4;
    assert!(few.draw_calls <= most && many.draw_calls <= most);
}
