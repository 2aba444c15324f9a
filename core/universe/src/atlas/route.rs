//! Counting jumps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::Atlas;

/// The ways that a route may take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route {
    pub(crate) wormholes: Wormholes,
    pub(crate) has_jump_drive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wormholes {
    #[default]
    None,
    Unrestricted,
    All,
}

const USUAL_JUMP_RANGE: f64 = 100.0;
const LINK_FUEL: u32 = 100;
const JUMP_DRIVE_FUEL: u32 = 200;

impl Atlas {
    /// The systems whose route from `center` takes a number of jumps within `jumps`.
    ///
    /// The route that counts is the one that takes least fuel, which need not be the shortest.
    pub(crate) fn around(
        &self,
        center: &str,
        jumps: RangeInclusive<i32>,
        route: Route,
    ) -> FixedBitSet {
        let mut settled = FixedBitSet::with_capacity(self.stars.len());
        let mut found = settled.clone();
        let start = self.systems.names.get_index_of(center);
        let mut queue: BinaryHeap<_> = start.map(|it| Reverse((0, 0, it))).into_iter().collect();
        while let Some(Reverse((fuel, count, system))) = queue.pop() {
            if settled.put(system) {
                continue;
            }
            found.set(system, jumps.contains(&count));
            if count >= *jumps.end() {
                continue;
            }
            let star = &self.stars[system];
            let wormholes =
                star.wormholes
                    .iter()
                    .filter(|&&(_, is_restricted)| match route.wormholes {
                        Wormholes::None => false,
                        Wormholes::Unrestricted => !is_restricted,
                        Wormholes::All => true,
                    });
            let leaps = route.has_jump_drive.then(|| self.within_a_jump(system));
            let steps = (wormholes.map(|&(to, _)| (to, 0)))
                .chain(star.links.iter().map(|&to| (to, LINK_FUEL)))
                .chain(leaps.into_iter().flatten().map(|to| (to, JUMP_DRIVE_FUEL)));
            queue.extend(steps.map(|(to, cost)| Reverse((fuel + cost, count + 1, to))));
        }
        found
    }

    /// The systems that are linked to this one or near it, some of them twice.
    pub(super) fn within_a_jump(&self, from: usize) -> impl Iterator<Item = usize> {
        let star = &self.stars[from];
        let range = star.jump_range.unwrap_or(USUAL_JUMP_RANGE);
        let is_near = move |&other: &usize| {
            let ends = star.position.zip(self.stars[other].position);
            other != from && ends.is_some_and(|(here, there)| here.distance(there) <= range)
        };
        (0..self.stars.len())
            .filter(is_near)
            .chain(star.links.iter().copied())
    }
}
