//! The places of a universe, arranged so that a filter tests all of them at once.

mod route;
mod survey;

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use glam::DVec2;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::route::{Jumps, Route};
pub use self::survey::Foresight;

/// Which systems and planets have which traits, and how they are joined.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pub(crate) systems: Facts,
    pub(crate) planets: Facts,
    /// The planets that sell each outfit.
    pub(crate) outfits: Holders,
    /// Whether it holds all that is true at any time, and not what is true at one.
    pub(crate) is_foreseen: bool,
    /// Planets and the systems that count as theirs.
    homes: Vec<(usize, usize)>,
    stars: Vec<Star>,
    /// The planets of all valid systems, once they have been asked for.
    settled: OnceLock<FixedBitSet>,
    /// The systems that link to each, once they have been asked for.
    backlinks: OnceLock<Vec<Vec<usize>>>,
    /// The systems with their positions, from west to east, once they have been asked for.
    eastward: OnceLock<Vec<(DVec2, usize)>>,
}

/// What is known of the systems, or of the planets. Each is a bit, in the order of the names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    names: IndexSet<Arc<str>, FxBuildHasher>,
    pub(crate) valid: FixedBitSet,
    /// Those that some event changes.
    pub(crate) changing: FixedBitSet,
    pub(crate) governments: Holders,
    pub(crate) attributes: Holders,
}

/// For each name, the places that have it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holders(FxHashMap<Box<str>, FixedBitSet>);

/// How one system is joined to the others.
#[derive(Clone, Debug, Default)]
struct Star {
    /// None, if ships cannot come here.
    position: Option<DVec2>,
    jump_range: Option<f64>,
    links: Vec<usize>,
    /// Those that count as its own.
    planets: Vec<usize>,
    /// Where its wormholes lead, and whether each is closed to some ships.
    wormholes: Vec<(usize, bool)>,
    /// The systems within its jump range, once they have been asked for.
    nearby: OnceLock<Vec<usize>>,
}

impl Holders {
    fn insert(&mut self, name: &str, place: usize) {
        self.edit(name, |places| {
            // A set makes no spare room as it grows.
            places.grow((place + 1).next_power_of_two());
            places.insert(place);
        });
    }

    fn insert_all(&mut self, name: &str, more: &FixedBitSet) {
        self.edit(name, |places| places.union_with(more));
    }

    fn edit(&mut self, name: &str, change: impl FnOnce(&mut FixedBitSet)) {
        match self.0.get_mut(name) {
            Some(places) => change(places),
            None => change(self.0.entry(name.into()).or_default()),
        }
    }

    /// Keeps the places that have any one of `names`, or all if there are no names.
    pub(crate) fn keep(&self, places: &mut FixedBitSet, names: &[&str]) {
        if !names.is_empty() {
            let mut holders = FixedBitSet::new();
            let known = names.iter().filter_map(|&name| self.0.get(name));
            known.for_each(|some| holders.union_with(some));
            places.intersect_with(&holders);
        }
    }
}

impl Facts {
    /// Keeps the places that are among `names`, or all if there are no names.
    pub(crate) fn keep_named(&self, places: &mut FixedBitSet, names: &[&str]) {
        if !names.is_empty() {
            places.intersect_with(&self.named(names.iter().copied()));
        }
    }

    pub(crate) fn named<'a>(&self, names: impl Iterator<Item = &'a str>) -> FixedBitSet {
        set_of(
            self.names.len(),
            names.filter_map(|name| self.names.get_index_of(name)),
        )
    }
}

impl Atlas {
    /// Whether any system or planet has this attribute.
    pub fn has_attribute(&self, attribute: &str) -> bool {
        [&self.systems, &self.planets]
            .iter()
            .any(|it| it.attributes.0.contains_key(attribute))
    }

    /// The attributes of all its places, in no order and not each only once.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        let holders = [&self.systems.attributes, &self.planets.attributes];
        holders
            .into_iter()
            .flat_map(|it| it.0.keys().map(|name| &**name))
    }

    /// The systems that a hyperdrive reaches from this one.
    pub fn links(&self, system: &str) -> impl Iterator<Item = &str> {
        let star = self
            .systems
            .names
            .get_index_of(system)
            .map(|it| &self.stars[it]);
        let links = star.into_iter().flat_map(|star| &star.links);
        links.map(|&other| &*self.systems.names[other])
    }

    /// The systems that a jump drive of the usual range reaches from this one.
    pub fn neighbors(&self, system: &str) -> impl Iterator<Item = &str> {
        let from = self.systems.names.get_index_of(system).into_iter();
        let reached: FixedBitSet = from.flat_map(|from| self.within_a_jump(from)).collect();
        reached.into_ones().map(|other| &*self.systems.names[other])
    }

    /// The systems that hold this planet and count as its own.
    pub fn homes(&self, planet: &str) -> impl Iterator<Item = &str> {
        let planet = self.planets.names.get_index_of(planet);
        let first = self.homes.partition_point(|&(it, _)| Some(it) < planet);
        let homes = self.homes[first..]
            .iter()
            .take_while(move |&&(it, _)| Some(it) == planet);
        homes.map(|&(_, system)| &*self.systems.names[system])
    }

    pub(crate) fn planets_in(&self, systems: &FixedBitSet) -> FixedBitSet {
        let gather = || {
            let inside = systems.ones().flat_map(|it| &self.stars[it].planets);
            set_of(self.planets.names.len(), inside.copied())
        };
        // Most filters ask nothing of the system.
        match *systems == self.systems.valid {
            true => self.settled.get_or_init(gather).clone(),
            false => gather(),
        }
    }

    /// The systems that have a link to any of `targets`.
    pub(crate) fn linked_to(&self, targets: &FixedBitSet) -> FixedBitSet {
        let backlinks = self.backlinks.get_or_init(|| {
            let mut backlinks = vec![Vec::new(); self.stars.len()];
            for (from, star) in self.stars.iter().enumerate() {
                star.links.iter().for_each(|&to| backlinks[to].push(from));
            }
            backlinks
        });
        let sources = targets.ones().flat_map(|it| &backlinks[it]);
        set_of(self.stars.len(), sources.copied())
    }
}

/// Collecting would grow the set anew for each member.
fn set_of(capacity: usize, members: impl Iterator<Item = usize>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(capacity);
    members.for_each(|it| set.insert(it));
    set
}

/// The places that pass a filter.
#[derive(Debug)]
pub struct Places<'atlas> {
    pub(crate) atlas: &'atlas Atlas,
    pub(crate) systems: FixedBitSet,
    pub(crate) planets: FixedBitSet,
}

impl<'atlas> Places<'atlas> {
    /// The systems, in the order of their names.
    pub fn systems(&self) -> impl Iterator<Item = &'atlas str> {
        self.systems.ones().map(|it| &*self.atlas.systems.names[it])
    }

    /// The planets, in the order of their names.
    pub fn planets(&self) -> impl Iterator<Item = &'atlas str> {
        self.planets.ones().map(|it| &*self.atlas.planets.names[it])
    }
}
