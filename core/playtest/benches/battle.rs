//! Times battles of the game's own ships, on one core. It needs `$SKYWRIGHT_REFERENCE`.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use glam::DVec2;
use skywright_campaign::Origin;
use skywright_flight::{Angle, Catalog, Climate, Motion, Phase, Ship, Side, Sky};
use skywright_playtest::{Game, Preferences, Saves, Shortcut, Steering, gallery};
use skywright_universe::{FRAMES_PER_SECOND, Loadout, System, Trait};
use skywright_workspace::{Snapshot, Sources, Workspace};

/// Between them they have beams, guns, turrets, missiles and anti-missiles.
const MODELS: [&str; 10] = [
    "Sparrow",
    "Fury",
    "Quicksilver",
    "Corvette",
    "Rainmaker",
    "Gunboat",
    "Frigate",
    "Leviathan",
    "Falcon",
    "Protector",
];
const SYSTEM: &str = "Sol";
const FRAMES: u32 = 600;
const LEAST_SPEED: f64 = 10.0;
/// Ten times the ships may cost so many times as much.
const MOST_GROWTH: f64 = 15.0;

/// How many times as fast as real time some frames go, at the best of three runs from one state.
fn speed<State: Clone>(start: &State, mut step: impl FnMut(&mut State)) -> (f64, State) {
    let runs = (0..3).map(|_| {
        let (mut state, began) = (start.clone(), Instant::now());
        (0..FRAMES).for_each(|_| step(&mut state));
        (
            f64::from(FRAMES) / FRAMES_PER_SECOND / began.elapsed().as_secs_f64(),
            state,
        )
    });
    runs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Two sides, mingled so that every ship has an enemy within 400 pixels however many there are.
fn melee(snapshot: &Arc<Snapshot>, count: usize) -> f64 {
    let universe = &snapshot.universe;
    let mut sky = Sky::new(Catalog::new(universe, &gallery(snapshot)), 0);
    let mut climate = Climate::default();
    climate.fence = f64::MAX;
    sky.enter(universe.find::<System>(SYSTEM).unwrap().1, climate);
    sky.politics.set_war(Side(1), Side(2), true);
    let models = MODELS.map(|it| {
        sky.catalog().model(&Arc::new(
            Loadout::of(universe, universe.find(it).unwrap().0).unwrap(),
        ))
    });
    let columns = count.isqrt() | 1;
    for index in 0..count {
        let position = DVec2::new((index % columns) as f64, (index / columns) as f64) * 400.0;
        let motion = Motion {
            position,
            facing: Angle::random(sky.dice()),
            ..Motion::default()
        };
        let mut ship = Ship::new(
            Arc::clone(&models[index / 2 % models.len()]),
            Side(1 + index % 2),
            motion,
            Phase::Flying,
        );
        ship.personality = ship.personality.with(Trait::Daring, true);
        sky.add(ship);
    }
    let mut shots = 0;
    let (speed, end) = speed(&sky, |sky| {
        Vec::from_iter(sky.ships().map(|it| it.0))
            .into_iter()
            .for_each(|it| _ = sky.think(it));
        sky.step();
        shots += sky.projectiles().len();
    });
    let fighting = end.ships().filter(|it| !it.1.is_disabled()).count();
    println!(
        "{count} ships: {speed:.1} times real time, with {} shots in flight and {fighting} ships fighting at the end",
        shots / 3 / FRAMES as usize
    );
    speed
}

/// The whole game, in which 200 ships of a mission begin in one crowd.
fn whole_game(snapshot: &Arc<Snapshot>) -> f64 {
    let mut game = Game::new(snapshot, 0, Preferences::default(), Saves::default());
    game.begin(&Origin::Start("default".into())).unwrap();
    game.take_shortcut(&Shortcut {
        mission: Some("Melee".into()),
        ..Shortcut::default()
    })
    .unwrap();
    while game.space().is_none_or(|it| it.others().count() < 200) {
        game.press('d');
        game.step(Steering::default());
    }
    let (speed, end) = speed(&game, |it| it.step(Steering::default()));
    assert_eq!(end.frame() - game.frame(), FRAMES.into());
    let fighting = end
        .space()
        .unwrap()
        .others()
        .filter(|it| !it.is_disabled())
        .count();
    println!(
        "the whole game with 200 ships: {speed:.1} times real time, with {fighting} fighting at the end"
    );
    speed
}

fn main() -> ExitCode {
    let plugin = tempfile::TempDir::new().unwrap();
    let ships = String::from_iter(MODELS.map(|it| format!("    {it} 10\n")));
    let party = |government| {
        format!(
            " npc\n  government {government}\n  personality staying heroic\n  fleet\n   variant\n{ships}"
        )
    };
    let mission = format!(
        "help navigation\ngovernment Red\n \"attitude toward\"\n  Blue -1\ngovernment Blue\nmission Melee\n landing\n source Earth\n destination Mars\n{}{}",
        party("Red"),
        party("Blue")
    );
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    std::fs::write(plugin.path().join("data/melee.txt"), mission).unwrap();
    let reference =
        PathBuf::from(std::env::var_os("SKYWRIGHT_REFERENCE").expect("set $SKYWRIGHT_REFERENCE"));
    let sources = Sources {
        game: skywright_workspace::Game::Folder(reference.join("resources")),
        plugins: vec![plugin.path().into()],
        ..Sources::default()
    };
    let snapshot = Workspace::open(&sources).snapshot();
    let [few, _, many] = [200, 600, 2000].map(|it| melee(&snapshot, it));
    println!("ten times the ships cost {:.1} times as much", few / many);
    ExitCode::from(u8::from(
        few.min(whole_game(&snapshot)) < LEAST_SPEED || few / many > MOST_GROWTH,
    ))
}
