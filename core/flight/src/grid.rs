//! Finds what is near a place without looking at everything.

use glam::{DVec2, I64Vec2};

const CELL: f64 = 256.0;

/// Square cells that wrap around in both directions, so far things may share one.
#[derive(Clone, Debug)]
pub(crate) struct Grid<Key> {
    /// A power of two.
    side: i64,
    /// Every key, in the order given.
    keys: Vec<Key>,
    /// For each cell, where its members begin in `members`.
    starts: Vec<u32>,
    members: Vec<Member<Key>>,
}

/// A thing in one of the cells that it touches.
#[derive(Clone, Copy, Debug)]
struct Member<Key> {
    key: Key,
    /// Whether this cell is in the first column of those, and in the first row.
    is_first: [bool; 2],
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
        for (key, middle, reach) in things {
            self.keys.push(key);
            self.for_cells(middle - reach, middle + reach, |cell, is_first| {
                entries.push((cell, Member { key, is_first }))
            });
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
        self.members.clear();
        self.members.extend(entries.iter().map(|it| it.1));
        for &(cell, member) in entries.iter().rev() {
            self.starts[cell] -= 1;
            self.members[self.starts[cell] as usize] = member;
        }
    }

    /// Everything that it holds.
    pub(crate) fn all(&self) -> &[Key] {
        &self.keys
    }

    /// Visits all that may touch the box with two corners: once, unless the two meet again around the back.
    pub(crate) fn visit(&self, a: DVec2, b: DVec2, mut visit: impl FnMut(Key)) {
        let (least, most) = (a.min(b), a.max(b));
        if self.starts.is_empty()
            || ((most - least) / CELL).element_product() > self.keys.len() as f64
        {
            return self.keys.iter().copied().for_each(visit);
        }
        self.for_cells(least, most, |cell, [is_left, is_top]| {
            for member in &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize]
            {
                // Of the cells that the two share, this is the top left one.
                if (is_left || member.is_first[0]) && (is_top || member.is_first[1]) {
                    visit(member.key);
                }
            }
        });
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

    /// Gives each cell of a box, with whether it is in its first column and in its first row.
    fn for_cells(&self, least: DVec2, most: DVec2, mut visit: impl FnMut(usize, [bool; 2])) {
        /// Makes every number positive, so that a cast rounds it down. That is much quicker than `floor`.
        const SHIFT: f64 = (1_u32 << 30) as f64;
        let cell = |it: DVec2| I64Vec2::from((it / CELL + SHIFT).as_uvec2());
        let (first, mask) = (cell(least), self.side - 1);
        let last = cell(most).min(first + mask);
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                visit(
                    ((y & mask) * self.side + (x & mask)) as usize,
                    [x == first.x, y == first.y],
                );
            }
        }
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
