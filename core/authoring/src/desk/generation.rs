//! Filling a system by chance, after the example of the others.

use std::sync::Arc;

use skywright_schema::tables::SystemKey;
use skywright_schema::{Key, Kind};
use skywright_script::Dice;
use skywright_universe::{StellarObject, System, Universe};

use super::adoption::excerpt;
use super::orbits::rounded;
use super::{Desk, DeskError, Orbit, Result};
use crate::addition::indented;

/// What a system takes from its neighbour if it has none.
const BORROWED: [SystemKey; 5] = [
    SystemKey::Trade,
    SystemKey::Fleet,
    SystemKey::Asteroids,
    SystemKey::Minables,
    SystemKey::Belt,
];

impl Desk {
    /// Gives a system new objects, drawn from those that the other systems have at like distances
    /// from their stars. If it has no trade, fleets or asteroids, it gets those of its neighbour.
    pub fn generate_system(&mut self, universe: &Universe, name: &str, seed: u64) -> Result {
        let (id, own) = universe.find::<System>(name).ok_or(DeskError::Stale)?;
        let others = Vec::from_iter(
            universe
                .all::<System>()
                .filter(|it| it.0 != id && !it.1.objects.is_empty()),
        );
        let examples = Vec::from_iter(others.iter().map(|it| it.1));
        let (habitable, objects) =
            invent(&examples, &mut Dice::new(seed)).ok_or(DeskError::NothingToGoBy)?;
        for _ in own.objects.iter().filter(|it| it.parent.is_none()) {
            self.remove(&self.object_line(name, 0)?)?;
        }
        let key = SystemKey::Habitable.spec();
        self.set(Kind::System, name, key, &[habitable.to_string()])?;
        self.add_line(Kind::System, name, &objects)?;

        let distance = |it: &System| {
            it.position
                .zip(own.position)
                .map_or(f64::INFINITY, |(a, b)| a.distance(b))
        };
        let nearest = others
            .iter()
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .ok_or(DeskError::NothingToGoBy)?;
        self.borrow_lacking(name, universe.name(nearest.0))
    }

    fn borrow_lacking(&mut self, system: &str, neighbour: &str) -> Result {
        let index = Arc::clone(&self.index);
        let [own, theirs] = [system, neighbour].map(|it| index.merged(Kind::System, it));
        for line in theirs.parts().map(|it| it.line) {
            if BORROWED.iter().any(|&key| line.is(key))
                && own.parts().all(|it| it.line.slot() != line.slot())
            {
                self.add_line(Kind::System, system, excerpt(&line).trim_end())?;
            }
        }
        Ok(())
    }
}

/// The habitable distance and the `object` lines of a system with one star.
fn invent(examples: &[&System], dice: &mut Dice) -> Option<(f64, String)> {
    /// How many of the likest objects one is picked from.
    const ALIKE: usize = 12;
    const STAR: Orbit = Orbit {
        distance: 0.0,
        period: 10.0,
        offset: 0.0,
    };
    let mut roll = |sides: usize| dice.roll(sides as u64) as usize;
    let plain = Vec::from_iter(examples.iter().copied().filter(|it| is_plain(it)));
    let model = *plain.get(roll(plain.len()))?;
    let mut blocks = vec![STAR.lines(model.objects[0].sprite_name()).ok()?];

    let mut planets = Vec::from_iter(examples.iter().copied().flat_map(planets_of));
    let mut distance = 250.0 + roll(200) as f64;
    for _ in 0..3 + roll(4) {
        if planets.is_empty() {
            break;
        }
        let unlikeness = |ratio: f64| (ratio * habitable(model) / distance).ln().abs();
        planets.sort_by(|a, b| unlikeness(a.2).total_cmp(&unlikeness(b.2)));
        let (system, number, _) = planets.swap_remove(roll(ALIKE.min(planets.len())));
        let objects = system.objects.iter();
        let moons = objects.filter(|it| it.parent == Some(number) && is_common(it));
        let moons = Vec::from_iter(moons.take(3));
        let reach = moons.last().map_or(0.0, |it| it.distance);
        distance += reach;
        let orbit = Orbit {
            offset: roll(360) as f64,
            ..Orbit::beside(model, None, distance)
        };
        blocks.push(orbit.lines(system.objects[number].sprite_name()).ok()?);
        for moon in moons {
            let orbit = Orbit {
                distance: moon.distance.round(),
                period: rounded(moon.period),
                offset: roll(360) as f64,
            };
            blocks.push(indented(&orbit.lines(moon.sprite_name()).ok()?));
        }
        distance += reach + 250.0 + distance * (10 + roll(40)) as f64 / 100.0;
    }
    Some((habitable(model).round(), blocks.join("\n")))
}

/// Each common planet: its system, its number there, and its distance over the habitable one.
fn planets_of(system: &System) -> impl Iterator<Item = (&System, usize, f64)> {
    let objects = system.objects.iter().enumerate();
    objects
        .filter(|(_, it)| it.parent.is_none() && it.distance > 0.0 && is_common(it))
        .map(move |(number, it)| (system, number, it.distance / habitable(system)))
}

/// Whether it has one star, which comes first and is no giant.
fn is_plain(system: &System) -> bool {
    system.objects.first().is_some_and(|it| it.is_star())
        && system.objects.iter().filter(|it| it.is_star()).count() == 1
        && habitable(system) < 4000.0
}

/// Those that can be landed on are often one of a kind.
fn is_common(object: &StellarObject) -> bool {
    object.planet.is_none()
        && !object.is_star()
        && !object.sprite_name().is_empty()
        && !object.sprite_name().contains("station")
}

fn habitable(system: &System) -> f64 {
    system.habitable.unwrap_or(1000.0).max(1.0)
}
