//! Every system of the game, visited.

use rayon::prelude::*;
use skywright_campaign::Origin;
use skywright_playtest::{Game, Key, Preferences, Saves, Shortcut, Steering};
use skywright_universe::System;

use crate::load;

#[test]
fn every_system_lives_for_a_while_with_many_times_its_fleets() {
    const FRAMES: u32 = 400;
    let plugin = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    std::fs::write(
        plugin.path().join("data/busy.txt"),
        "\"gamerules preset\" Default\n\t\"fleet multiplier\" 5\n\t\"person spawn period\" 400\n",
    )
    .unwrap();
    let snapshot = load(Some(&plugin.path().into()));
    let mut preferences = Preferences::default();
    preferences.skips_help = true;
    let mut start = Game::new(&snapshot, 0, preferences, Saves::default());
    start.begin(&Origin::Start("default".into())).unwrap();
    let visit = |name: &&str| {
        let mut game = start.clone();
        game.take_shortcut(&Shortcut {
            system: Some(name.to_string()),
            ..Shortcut::default()
        })
        .unwrap();
        let mut most = [0, 0];
        for _ in 0..FRAMES {
            if !game.screens().is_empty() {
                game.press(Key::Return);
            }
            game.step(Steering::default());
            let Some(sky) = game.space().map(|it| it.sky()) else {
                break;
            };
            let ships = sky.ships().flat_map(|(_, it)| {
                [
                    it.position().length(),
                    it.levels.shields,
                    it.levels.hull,
                    it.levels.energy,
                    it.levels.fuel,
                    it.levels.heat,
                ]
            });
            assert!(
                ships
                    .chain(
                        sky.projectiles()
                            .iter()
                            .map(|it| it.motion.position.length())
                    )
                    .all(f64::is_finite),
                "{name}"
            );
            most = [
                most[0].max(sky.ships().count()),
                most[1].max(sky.projectiles().len()),
            ];
        }
        most
    };
    let systems = Vec::from_iter(
        snapshot
            .universe
            .all::<System>()
            .map(|it| snapshot.universe.name(it.0)),
    );
    let counts: Vec<_> = systems.par_iter().map(visit).collect();
    let (ships, fights) = (
        counts.iter().map(|it| it[0]).sum::<usize>(),
        counts.iter().filter(|it| it[1] > 0).count(),
    );
    println!(
        "{} systems, {ships} ships, shots in {fights}",
        systems.len()
    );
    assert!(systems.len() > 600 && ships > 10 * systems.len() && fights > 100);
}
