//! Counting jumps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use skywright_schema::read;
use skywright_schema::tables::RouteKey;
use skywright_syntax::Node;

use super::{Atlas, set_of};
use crate::USUAL_JUMP_RANGE;

/// The ways that a route may take. By default, only links.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    wormholes: Wormholes,
    /// Whether it may leap to nearby systems.
    pub has_jump_drive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Wormholes {
    #[default]
    None,
    Unrestricted,
    All,
}

impl Route {
    /// Along links, and through any wormhole.
    pub const THROUGH_WORMHOLES: Self = Self {
        wormholes: Wormholes::All,
        has_jump_drive: false,
    };

    /// With the settings that are written under `node`.
    pub fn amended(mut self, node: Node<'_>) -> Self {
        for (key, _) in read::<RouteKey>(node) {
            match key {
                RouteKey::NoWormholes => self.wormholes = Wormholes::None,
                RouteKey::UnrestrictedWormholes => self.wormholes = Wormholes::Unrestricted,
                RouteKey::AllWormholes => self.wormholes = Wormholes::All,
                RouteKey::AssumesJumpDrive => self.has_jump_drive = true,
            }
        }
        self
    }

    fn passes_wormhole(self, is_restricted: bool) -> bool {
        match self.wormholes {
            Wormholes::None => false,
            Wormholes::Unrestricted => !is_restricted,
            Wormholes::All => true,
        }
    }
}

/// How many jumps it takes to reach each system.
#[derive(Debug)]
pub struct Jumps<'atlas> {
    atlas: &'atlas Atlas,
    counts: Vec<Option<i32>>,
    /// Those that have a count.
    reached: Vec<usize>,
}

impl Jumps<'_> {
    /// The jumps to this system, if a route leads there.
    pub fn to(&self, system: &str) -> Option<i32> {
        self.counts[self.atlas.systems.names.get_index_of(system)?]
    }
}

/// What it costs to take a wormhole, a link, and a leap with a jump drive.
type Costs = [u32; 3];

const FUEL: Costs = [0, 100, 200];
const DAYS: Costs = [1, 1, 1];

impl Atlas {
    /// Jumps as the game counts them: on the route that takes least fuel, which need not be the
    /// shortest.
    pub fn jumps(&self, from: &str, route: Route) -> Jumps<'_> {
        self.search([from], None, i32::MAX, route, FUEL)
    }

    /// The fewest jumps from any one of some systems.
    pub fn fewest_jumps<'a>(
        &self,
        from: impl IntoIterator<Item = &'a str>,
        route: Route,
    ) -> Jumps<'_> {
        self.search(from, None, i32::MAX, route, DAYS)
    }

    /// Like [`Self::jumps`], but it searches only as far as one system.
    pub fn jumps_between(&self, from: &str, to: &str, route: Route) -> Option<i32> {
        let goals = self.systems.named([to].into_iter());
        self.search([from], Some(&goals), i32::MAX, route, FUEL)
            .to(to)
    }

    /// The fewest jumps from any one of some systems to any one of some others.
    pub fn fewest_jumps_between(&self, from: &[&str], to: &[&str], route: Route) -> Option<i32> {
        let goals = self.systems.named(to.iter().copied());
        let jumps = self.search(from.iter().copied(), Some(&goals), i32::MAX, route, DAYS);
        goals.ones().find_map(|it| jumps.counts[it])
    }

    /// The systems whose [`Self::jumps`] from `center` are within `jumps`.
    pub(crate) fn around(
        &self,
        center: &str,
        jumps: RangeInclusive<i32>,
        route: Route,
    ) -> FixedBitSet {
        let Jumps {
            counts, reached, ..
        } = self.search([center], None, *jumps.end(), route, FUEL);
        let is_within = |&system: &usize| counts[system].is_some_and(|it| jumps.contains(&it));
        set_of(counts.len(), reached.into_iter().filter(is_within))
    }

    /// It ends at the first of any goals that it reaches.
    fn search<'a>(
        &self,
        from: impl IntoIterator<Item = &'a str>,
        goals: Option<&FixedBitSet>,
        most: i32,
        route: Route,
        [wormhole, link, leap]: Costs,
    ) -> Jumps<'_> {
        let (mut counts, mut reached) = (vec![None; self.stars.len()], Vec::new());
        // The best way to each that is in the queue. Most ways are worse, and need not join it.
        let mut best = vec![(u32::MAX, 0); self.stars.len()];
        let starts = self.systems.named(from.into_iter()).into_ones();
        let mut queue: BinaryHeap<_> = starts.map(|it| Reverse((0, 0, it))).collect();
        while let Some(Reverse((spent, count, system))) = queue.pop() {
            if counts[system].is_some() {
                continue;
            }
            counts[system] = Some(count);
            reached.push(system);
            if goals.is_some_and(|it| it.contains(system)) {
                break;
            }
            if count >= most {
                continue;
            }
            let star = &self.stars[system];
            let wormholes = star
                .wormholes
                .iter()
                .filter(|it| route.passes_wormhole(it.1));
            let leaps = route.has_jump_drive.then(|| self.within_a_jump(system));
            let steps = (wormholes.map(|&(to, _)| (to, wormhole)))
                .chain(star.links.iter().map(|&to| (to, link)))
                .chain(leaps.into_iter().flatten().map(|to| (to, leap)))
                .filter(|&(to, _)| counts[to].is_none());
            for (to, cost) in steps {
                if (spent + cost, count + 1) < best[to] {
                    best[to] = (spent + cost, count + 1);
                    queue.push(Reverse((spent + cost, count + 1, to)));
                }
            }
        }
        Jumps {
            atlas: self,
            counts,
            reached,
        }
    }

    /// The systems that are linked to this one or near it, some of them twice.
    pub(super) fn within_a_jump(&self, from: usize) -> impl Iterator<Item = usize> {
        let star = &self.stars[from];
        let nearby = star.nearby.get_or_init(|| self.in_range_of(from));
        nearby.iter().chain(&star.links).copied()
    }

    fn in_range_of(&self, from: usize) -> Vec<usize> {
        let star = &self.stars[from];
        let Some(here) = star.position else {
            return Vec::new();
        };
        let range = star.jump_range.unwrap_or(USUAL_JUMP_RANGE);
        let eastward = self.eastward.get_or_init(|| {
            let placed =
                (self.stars.iter().zip(0..)).filter_map(|(it, index)| Some((it.position?, index)));
            let mut placed = Vec::from_iter(placed.filter(|it| !it.0.is_nan()));
            placed.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
            placed
        });
        let first = eastward.partition_point(|it| here.x - it.0.x > range);
        let strip = eastward[first..]
            .iter()
            .take_while(|it| it.0.x - here.x <= range);
        let near = strip.filter(|&&(there, other)| other != from && here.distance(there) <= range);
        near.map(|it| it.1).collect()
    }
}
