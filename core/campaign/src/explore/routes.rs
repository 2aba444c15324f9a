//! The quickest way across the map, by better and better means.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skywright_universe::{Id, System, USUAL_JUMP_RANGE};

use crate::{Entry, Pilot};

/// What a pilot may use. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Means {
    /// Links, and the wormholes that the flagship can enter.
    Links,
    /// Any wormhole.
    Wormholes,
    /// A jump drive of this range.
    Leaps(f64),
}

impl Means {
    /// All that there are, in a universe whose best jump drive has this range.
    pub(super) fn all(range: Option<f64>) -> impl DoubleEndedIterator<Item = Self> {
        let ranges = [
            range.map(|_| USUAL_JUMP_RANGE),
            range.filter(|&it| it > USUAL_JUMP_RANGE),
        ];
        let leaps = ranges.into_iter().flatten().map(Self::Leaps);
        [Self::Links, Self::Wormholes].into_iter().chain(leaps)
    }
}

/// One day of travel.
#[derive(Clone, Debug)]
pub(super) struct Hop {
    pub(super) system: Arc<str>,
    pub(super) entry: Entry,
    pub(super) wormhole: Option<Arc<str>>,
}

/// The way of fewest days to the nearest system that is wanted.
pub(super) fn route(
    pilot: &Pilot,
    from: &str,
    means: Means,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<Vec<Hop>> {
    let universe = pilot.universe();
    let start = universe.find::<System>(from)?.0;
    let mut found = IndexMap::<_, _, FxBuildHasher>::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(system) = queue.pop_front() {
        if is_wanted(universe.name(system)) {
            let (mut hops, mut end) = (Vec::new(), system);
            while let Some((before, entry, wormhole)) = found[&end] {
                hops.push(Hop {
                    system: universe.name(end).into(),
                    entry,
                    wormhole: Option::<&str>::map(wormhole, Arc::from),
                });
                end = before;
            }
            hops.reverse();
            return Some(hops);
        }
        for (next, entry, wormhole) in exits(pilot, system, means) {
            let is_open = |it: &System| it.position.is_some() && !it.is_inaccessible;
            if !found.contains_key(&next) && universe.get(next).is_some_and(is_open) {
                found.insert(next, Some((system, entry, wormhole)));
                queue.push_back(next);
            }
        }
    }
    None
}

fn exits(pilot: &Pilot, id: Id<System>, means: Means) -> Vec<(Id<System>, Entry, Option<&str>)> {
    let universe = pilot.universe();
    let Some(system) = universe.get(id) else {
        return Vec::new();
    };
    let mut exits = Vec::from_iter(system.links.iter().map(|&it| (it, Entry::Hyperdrive, None)));
    for planet in system.objects.iter().filter_map(|it| it.planet) {
        let can_enter = || {
            let ends = pilot.flagship().zip(universe.get(planet));
            means > Means::Links || ends.is_some_and(|(ship, it)| pilot.can_reach(ship, it))
        };
        let exit = universe.wormhole_exit(planet, id).filter(|_| can_enter());
        exits.extend(exit.map(|it| (it, Entry::Wormhole, Some(universe.name(planet)))));
    }
    let leap = |it| (it, Entry::JumpDrive, None);
    match means {
        Means::Leaps(range) if range > USUAL_JUMP_RANGE && system.jump_range.is_none() => {
            let is_near = |other: &System| {
                let ends = system.position.zip(other.position);
                ends.is_some_and(|(here, there)| here.distance(there) <= range)
            };
            let near = universe.all::<System>().filter(|it| is_near(it.1));
            exits.extend(near.map(|it| leap(it.0)));
        }
        Means::Leaps(_) => {
            let near = universe.atlas().neighbors(universe.name(id));
            exits.extend(near.filter_map(|it| Some(leap(universe.find::<System>(it)?.0))));
        }
        Means::Links | Means::Wormholes => {}
    }
    exits
}
