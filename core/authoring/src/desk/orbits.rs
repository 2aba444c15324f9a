//! Gestures within a system. Its objects are numbered as in [`System::objects`].

use std::fmt::Write;
use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::tables::{ObjectKey, SystemKey};
use skywright_schema::{Key, Kind, Statement};
use skywright_script::Dice;
use skywright_universe::{StellarObject, System, Universe};

use super::adoption::excerpt;
use super::{Desk, DeskError, LineRef, Result, written};

/// Where an object goes round, and how fast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Its radius.
    pub distance: f64,
    /// The days that it takes.
    pub period: f64,
    /// The degrees by which the object is ahead.
    pub offset: f64,
}

impl Orbit {
    /// One that keeps Kepler's law with the others about the same parent, if there are any.
    pub fn beside(system: &System, parent: Option<usize>, distance: f64) -> Self {
        // These give a year at the usual habitable distance, and a month to a near moon.
        let usual = if parent.is_some() {
            [200.0, 20.0]
        } else {
            [1000.0, 365.0]
        };
        let sibling = system.objects.iter().rfind(|it| {
            it.parent == parent && it.distance > 0.0 && it.period > 0.0 && !it.is_star()
        });
        let [known_distance, known_period] = sibling.map_or(usual, |it| [it.distance, it.period]);
        let period = known_period * (distance / known_distance).powf(1.5);
        Self {
            distance: distance.round(),
            period: rounded(period).max(1.0),
            offset: 0.0,
        }
    }

    /// The same, but so that the object stands at a bearing on a day.
    #[must_use]
    pub fn passing(self, degrees: f64, day: f64) -> Self {
        let turns = if self.period == 0.0 {
            0.0
        } else {
            (day / self.period).fract()
        };
        Self {
            offset: (degrees - turns * 360.0).round().rem_euclid(360.0),
            ..self
        }
    }

    fn values(self) -> [(ObjectKey, f64); 3] {
        [
            (ObjectKey::Distance, self.distance),
            (ObjectKey::Period, self.period),
            (ObjectKey::Offset, self.offset),
        ]
    }

    fn lines(self, sprite: &str) -> Result<String> {
        let values = self
            .values()
            .into_iter()
            .filter(|it| it.1 != 0.0)
            .map(|(key, value)| format!("\n\t{} {value}", key.spec().spelling()));
        Ok(format!(
            "object\n\t{}{}",
            written(&["sprite", sprite])?,
            String::from_iter(values)
        ))
    }
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Desk {
    /// Adds a star, a planet or, with a parent, a moon or a station.
    pub fn add_object(
        &mut self,
        system: &str,
        parent: Option<usize>,
        sprite: &str,
        orbit: Orbit,
    ) -> Result {
        match parent {
            Some(parent) => {
                self.add_under(&self.object_line(system, parent)?, &orbit.lines(sprite)?)
            }
            None => self.add_line(Kind::System, system, &orbit.lines(sprite)?),
        }
        .map(drop)
    }

    /// Gives an object another orbit.
    pub fn move_object(&mut self, system: &str, object: usize, orbit: Orbit) -> Result {
        for (key, value) in orbit.values() {
            let (index, tokens) = (
                Arc::clone(&self.index),
                [key.spec().spelling(), value.to_string()],
            );
            let (file, line) = object_at(&index, system, object)?;
            let here = |node| LineRef::new(&index.files()[file], node);
            match line.children().filter(|it| it.is(key)).last() {
                Some(old) => self.rewrite(&here(old.node), &tokens)?,
                None if value == 0.0 => {}
                None => drop(self.add_under(&here(line.node), &tokens.join(" "))?),
            }
        }
        Ok(())
    }

    /// The line that an object is written on.
    pub fn object_line(&self, system: &str, object: usize) -> Result<LineRef> {
        let (file, line) = object_at(&self.index, system, object)?;
        Ok(LineRef::new(&self.index.files()[file], line.node))
    }

    /// Has landing on an object lead to a planet.
    pub fn name_object(&mut self, system: &str, object: usize, planet: &str) -> Result {
        let index = Arc::clone(&self.index);
        let (_, line) = object_at(&index, system, object)?;
        let tokens = Vec::from_iter(
            line.modifier
                .map(|it| it.keyword())
                .into_iter()
                .chain(["object", planet]),
        );
        self.rewrite(&self.object_line(system, object)?, &tokens)
    }

    /// Gives a system new objects, drawn from those that the other systems have at like distances
    /// from their stars. If it has no trade, fleets or asteroids, it gets those of its neighbour.
    pub fn generate_system(&mut self, universe: &Universe, name: &str, seed: u64) -> Result {
        let (id, own) = universe.find::<System>(name).ok_or(DeskError::Stale)?;
        let others = Vec::from_iter(
            universe
                .all::<System>()
                .filter(|it| it.0 != id && !it.1.objects.is_empty()),
        );
        let (habitable, objects) = invent(
            &Vec::from_iter(others.iter().map(|it| it.1)),
            &mut Dice::new(seed),
        )
        .ok_or(DeskError::NothingToGoBy)?;
        for _ in own.objects.iter().filter(|it| it.parent.is_none()) {
            self.remove(&self.object_line(name, 0)?)?;
        }
        self.set(
            Kind::System,
            name,
            SystemKey::Habitable.spec(),
            &[habitable.to_string()],
        )?;
        self.add_line(Kind::System, name, objects.trim_end())?;

        let distance = |it: &System| {
            it.position
                .zip(own.position)
                .map_or(f64::INFINITY, |(a, b)| a.distance(b))
        };
        let nearest = others
            .iter()
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .ok_or(DeskError::NothingToGoBy)?;
        let index = Arc::clone(&self.index);
        let [has, neighbour] =
            [name, universe.name(nearest.0)].map(|it| index.merged(Kind::System, it));
        let is_shared = |line: &Statement<'_>| {
            matches!(
                line.key(),
                Some(
                    SystemKey::Trade
                        | SystemKey::Fleet
                        | SystemKey::Asteroids
                        | SystemKey::Minables
                        | SystemKey::Belt
                )
            )
        };
        let mut lacking = neighbour.parts().filter(|it| {
            is_shared(&it.line) && has.parts().all(|own| own.line.slot() != it.line.slot())
        });
        lacking.try_for_each(|it| {
            self.add_line(Kind::System, name, excerpt(&it.line).trim_end())
                .map(drop)
        })
    }
}

/// With the number of its file.
fn object_at<'a>(index: &'a Index, system: &str, object: usize) -> Result<(usize, Statement<'a>)> {
    let mut all = Vec::new();
    for part in index
        .merged(Kind::System, system)
        .parts()
        .filter(|it| it.line.is(SystemKey::Object))
    {
        let mut pending = vec![part.line];
        while let Some(line) = pending.pop() {
            if !part.omitted.contains(&line.node.id()) {
                all.push((part.origin, line));
                pending.extend(
                    Vec::from_iter(line.children().filter(|it| it.is(ObjectKey::Object)))
                        .into_iter()
                        .rev(),
                );
            }
        }
    }
    all.get(object).copied().ok_or(DeskError::Stale)
}

/// The habitable distance and the `object` lines of a system with one star.
fn invent(examples: &[&System], dice: &mut Dice) -> Option<(f64, String)> {
    /// How many of the likest objects one is picked from.
    const ALIKE: usize = 12;
    let mut roll = |sides: usize| dice.roll(sides.max(1) as u64) as usize;
    let habitable = |it: &System| it.habitable.unwrap_or(1000.0).max(1.0);
    let sprite = |it: &StellarObject| it.sprite.as_ref().map_or("", |it| &it.name).to_owned();
    let is_plain = |it: &&&System| {
        it.objects[0].is_star()
            && it.objects.iter().filter(|it| it.is_star()).count() == 1
            && habitable(it) < 4000.0
    };
    let plain = Vec::from_iter(examples.iter().filter(is_plain));
    let model = **plain.get(roll(plain.len()))?;
    let mut text = Orbit {
        distance: 0.0,
        period: 10.0,
        offset: 0.0,
    }
    .lines(&sprite(&model.objects[0]))
    .ok()?
        + "\n";

    // Those that can be landed on are often one of a kind.
    let is_common = |it: &StellarObject| {
        it.planet.is_none()
            && !it.is_star()
            && !sprite(it).is_empty()
            && !sprite(it).contains("station")
    };
    let mut planets = Vec::from_iter(examples.iter().flat_map(|&system| {
        let numbered = system
            .objects
            .iter()
            .enumerate()
            .filter(|(_, it)| it.parent.is_none() && it.distance > 0.0 && is_common(it));
        numbered.map(move |(number, it)| (system, number, it.distance / habitable(system)))
    }));
    let mut distance = 250.0 + roll(200) as f64;
    for _ in 0..3 + roll(4) {
        let unlikeness = |ratio: f64| (ratio * habitable(model) / distance).ln().abs();
        planets.sort_by(|a, b| unlikeness(a.2).total_cmp(&unlikeness(b.2)));
        if planets.is_empty() {
            break;
        }
        let (system, number, _) = planets.swap_remove(roll(ALIKE.min(planets.len())));
        let moons = Vec::from_iter(
            system
                .objects
                .iter()
                .filter(|it| it.parent == Some(number) && is_common(it))
                .take(3),
        );
        let reach = moons.last().map_or(0.0, |it| it.distance);
        distance += reach;
        let orbit = Orbit {
            offset: roll(360) as f64,
            ..Orbit::beside(model, None, distance)
        };
        writeln!(
            text,
            "{}",
            orbit.lines(&sprite(&system.objects[number])).ok()?
        )
        .ok()?;
        for moon in moons {
            let orbit = Orbit {
                distance: moon.distance.round(),
                period: rounded(moon.period),
                offset: roll(360) as f64,
            };
            writeln!(
                text,
                "\t{}",
                orbit.lines(&sprite(moon)).ok()?.replace('\n', "\n\t")
            )
            .ok()?;
        }
        distance += reach + 250.0 + distance * (10 + roll(40)) as f64 / 100.0;
    }
    Some((habitable(model).round(), text))
}
