//! Gestures within a system. Its objects are numbered as in [`System::objects`].

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::tables::{ObjectKey, SystemKey};
use skywright_schema::{Key, Kind, Statement};
use skywright_universe::System;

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

    pub(super) fn lines(self, sprite: &str) -> Result<String> {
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

pub(super) fn rounded(value: f64) -> f64 {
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
