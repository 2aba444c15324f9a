//! Finds what is near a place without looking at everything.

use glam::{DVec2, I64Vec2};

const CELL: f64 = 256.0;

/// Square cells that wrap around in both directions, so far things may share one.
#[derive(Clone, Debug)]
pub(crate) struct Grid<Key> {
    side: i64,
    /// Every key, in the order given.
    keys: Vec<Key>,
    /// For each cell, where its members begin in `members`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl<Key: Copy> Grid<Key> {
    /// One that repeats after so many pixels.
    pub(crate) fn new(period: f64) -> Self {
        Self {
            side: (period / CELL) as i64,
            keys: Vec::new(),
            starts: Vec::new(),
            members: Vec::new(),
        }
    }

    /// Holds these things from now on, each with its middle and its reach.
    pub(crate) fn fill(&mut self, things: impl Iterator<Item = (Key, DVec2, f64)>) {
        /// So few are quicker to go through than to sort.
        const FEW: usize = 8;
        let mut entries = Vec::new();
        self.keys.clear();
        for (index, (key, middle, reach)) in (0..).zip(things) {
            self.keys.push(key);
            entries.extend(
                self.cells(middle - reach, middle + reach)
                    .map(|cell| (cell, index)),
            );
        }
        self.starts.clear();
        if self.keys.len() <= FEW {
            return;
        }
        self.starts.resize((self.side * self.side + 1) as usize, 0);
        entries.iter().for_each(|it| self.starts[it.0] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.members.resize(entries.len(), 0);
        for &(cell, index) in entries.iter().rev() {
            self.starts[cell] -= 1;
            self.members[self.starts[cell] as usize] = index;
        }
    }

    /// Everything that it holds.
    pub(crate) fn all(&self) -> &[Key] {
        &self.keys
    }

    /// Visits all that may touch the box with two corners. Some may be visited more than once.
    pub(crate) fn visit(&self, a: DVec2, b: DVec2, mut visit: impl FnMut(Key)) {
        let (least, most) = (a.min(b), a.max(b));
        if self.starts.is_empty()
            || ((most - least) / CELL).element_product() > self.keys.len() as f64
        {
            return self.keys.iter().copied().for_each(visit);
        }
        for cell in self.cells(least, most) {
            let members = &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize];
            members.iter().for_each(|&it| visit(self.keys[it as usize]));
        }
    }

    /// All that may be within a distance of a point, once each.
    pub(crate) fn near(&self, point: DVec2, distance: f64) -> Vec<Key>
    where
        Key: Ord,
    {
        let mut found = Vec::new();
        self.visit(point - distance, point + distance, |it| found.push(it));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn cells(&self, least: DVec2, most: DVec2) -> impl Iterator<Item = usize> + use<Key> {
        let (side, cell) = (self.side, |it: DVec2| {
            I64Vec2::from((it / CELL).floor().as_ivec2())
        });
        let (first, last) = (cell(least), cell(most).min(cell(least) + side - 1));
        (first.y..=last.y).flat_map(move |y| {
            (first.x..=last.x).map(move |x| ((y & (side - 1)) * side + (x & (side - 1))) as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use skywright_script::Dice;

    use super::*;

    #[test]
    fn it_finds_all_that_is_near_and_little_else() {
        let mut dice = Dice::new(1);
        let mut place = || (DVec2::new(dice.fraction(), dice.fraction()) - 0.5) * 30_000.0;
        let things = Vec::from_iter((0..2000).map(|it| (it, place(), f64::from(it % 300))));
        let mut grid = Grid::new(16_384.0);
        grid.fill(things.iter().copied());
        for point in std::iter::repeat_with(place).take(200) {
            let found = grid.near(point, 400.0);
            let mut near = things
                .iter()
                .filter(|it| it.1.distance(point) < 400.0 + it.2);
            assert!(near.all(|it| found.contains(&it.0)));
            assert!(found.len() < 50, "{}", found.len());
        }
    }
}
