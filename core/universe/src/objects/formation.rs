use glam::DVec2;
use skywright_schema::tables::{FormationKey, FormationLineKey, FormationPositionKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::merge;
use crate::id::Names;
use crate::universe::Load;

/// A pattern of places around a leader, which grows by rings.
#[derive(Clone, Debug, Default)]
pub struct Formation {
    rows: Vec<Row>,
}

/// A line, an arc or a single place.
#[derive(Clone, Debug, Default)]
struct Row {
    is_arc: bool,
    first: Course,
    /// Each adds to the first for every further ring.
    repeats: Vec<Course>,
    skips_first: bool,
    skips_last: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Course {
    start: DVec2,
    /// Where a line ends, or the centre of an arc.
    end: DVec2,
    degrees: f64,
    places: f64,
}

impl Formation {
    /// Its places, nearest ring first, for a leader that faces up. They end only if nothing repeats.
    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        /// Keeps rings that hold no place from being searched for ever.
        const MOST_RINGS: u32 = 1000;
        let ring = move |ring| {
            self.rows.iter().flat_map(move |row| {
                let growth = if ring == 0 {
                    &[Course::NONE]
                } else {
                    &row.repeats[..]
                };
                growth.iter().flat_map(move |it| row.places(it, ring))
            })
        };
        (0..MOST_RINGS).flat_map(ring)
    }
}

impl Row {
    fn places(&self, growth: &Course, ring: u32) -> impl Iterator<Item = DVec2> + use<> {
        let (first, ring, is_arc) = (self.first, f64::from(ring), self.is_arc);
        let (start, end) = (
            first.start + growth.start * ring,
            first.end + growth.end * ring,
        );
        let degrees = first.degrees + growth.degrees * ring;
        let count = (first.places + growth.places * ring) as u32;
        (u32::from(self.skips_first)..count.saturating_sub(self.skips_last.into())).map(
            move |index| {
                let share = f64::from(index) / f64::from(count.max(2) - 1);
                let (sine, cosine) = libm::sincos((degrees * share).to_radians());
                match is_arc {
                    true => end + DVec2::new(cosine, sine).rotate(start),
                    false => start.lerp(end, share),
                }
            },
        )
    }

    fn single(line: &Statement<'_>) -> Self {
        let at = |line: &Statement<'_>| Course {
            start: merge::point(line, 0).unwrap_or_default(),
            ..Course::default()
        };
        Self {
            first: Course {
                places: 1.0,
                ..at(line)
            },
            repeats: read::<FormationPositionKey>(line.node)
                .map(|it| at(&it.1))
                .collect(),
            ..Self::default()
        }
    }

    fn read(block: &Statement<'_>, is_arc: bool) -> Self {
        let lines = |key| {
            block
                .children()
                .filter(move |it| it.is::<FormationLineKey>(key))
        };
        let skips =
            |end| lines(FormationLineKey::Skip).any(|it| it.arguments().any(|it| it.text == end));
        Self {
            is_arc,
            first: Course::read(block, 1.0),
            repeats: lines(FormationLineKey::Repeat)
                .map(|it| Course::read(&it, 0.0))
                .collect(),
            skips_first: skips("first"),
            skips_last: skips("last"),
        }
    }
}

impl Course {
    const NONE: Self = Self {
        start: DVec2::ZERO,
        end: DVec2::ZERO,
        degrees: 0.0,
        places: 0.0,
    };

    fn read(block: &Statement<'_>, places: f64) -> Self {
        use FormationLineKey as Key;
        let mut course = Self {
            places,
            ..Self::default()
        };
        for (key, line) in read::<Key>(block.node) {
            let (point, number) = (
                merge::point(&line, 0).unwrap_or_default(),
                line.number(0).unwrap_or_default(),
            );
            match key {
                Key::Start => course.start = point,
                Key::End | Key::Anchor => course.end = point,
                Key::Angle => course.degrees = number,
                Key::Positions => course.places = number.round(),
                Key::Skip | Key::Repeat => {}
            }
        }
        course
    }
}

impl Load for Formation {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        for (key, line) in read::<FormationKey>(node) {
            match key {
                FormationKey::Position => self.rows.push(Row::single(&line)),
                FormationKey::Line => self.rows.push(Row::read(&line, false)),
                FormationKey::Arc => self.rows.push(Row::read(&line, true)),
                FormationKey::Flippable | FormationKey::Rotatable => {}
            }
        }
    }
}
