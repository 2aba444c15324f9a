//! Location filters.

use fixedbitset::FixedBitSet;
use skywright_schema::tables::{FilterKey, RouteKey};
use skywright_schema::{Modifier, Statement, read};
use skywright_syntax::Node;

use crate::atlas::{Facts, Route, Wormholes};
use crate::{Atlas, Places};

/// Tests that a planet or system must all pass. An empty list tests nothing.
#[derive(Clone, Debug, Default)]
pub struct Filter<'tree> {
    planets: Vec<&'tree str>,
    systems: Vec<&'tree str>,
    governments: Vec<&'tree str>,
    /// One of each list.
    attributes: Vec<Vec<&'tree str>>,
    /// One of each list.
    outfits: Vec<Vec<&'tree str>>,
    near: Option<Near<'tree>>,
    is_for_ships: bool,
    needs_visit: bool,
    /// Whether it, or a filter within it, depends on where the pilot is or has been.
    is_situational: bool,
    excluded: Vec<Self>,
    neighbors: Vec<Self>,
}

#[derive(Clone, Debug)]
struct Near<'tree> {
    center: &'tree str,
    least: i32,
    most: i32,
    route: Route,
}

impl<'tree> Filter<'tree> {
    /// Tests under more levels of `not` and `neighbor` than this are left out.
    pub const DEEPEST: usize = 64;

    /// Reads the lines under `node`.
    pub fn parse(node: Node<'tree>) -> Self {
        Self::parse_within(node, Self::DEEPEST)
    }

    /// A filter that only this planet passes.
    pub fn for_planet(name: &'tree str) -> Self {
        Self {
            planets: vec![name],
            ..Self::default()
        }
    }

    /// Also asks for this attribute.
    pub fn requiring(mut self, attribute: &'tree str) -> Self {
        self.attributes.push(vec![attribute]);
        self
    }

    /// The places that pass. With no origin, `distance` holds everywhere.
    pub fn matches<'atlas>(&self, atlas: &'atlas Atlas) -> Places<'atlas> {
        let (systems, planets) = self.evaluate(atlas);
        Places {
            atlas,
            systems,
            planets,
        }
    }

    fn parse_within(node: Node<'tree>, depth: usize) -> Self {
        let mut filter = Self::default();
        for (key, line) in read::<FilterKey>(node).filter(|_| depth > 0) {
            let (is_negated, inner) = match (key, line.modifier) {
                (FilterKey::Not | FilterKey::Neighbor, None) => (
                    key == FilterKey::Not,
                    Self::parse_within(line.node, depth - 1),
                ),
                (_, Some(modifier)) => {
                    let mut inner = Self::default();
                    inner.add(key, &line);
                    (modifier == Modifier::Not, inner)
                }
                (_, None) => {
                    filter.add(key, &line);
                    continue;
                }
            };
            filter.is_situational |= inner.is_situational;
            if is_negated {
                &mut filter.excluded
            } else {
                &mut filter.neighbors
            }
            .push(inner);
        }
        filter
    }

    fn add(&mut self, key: FilterKey, line: &Statement<'tree>) {
        let items = line.items().map(|item| item.text);
        match key {
            _ if !line.is_complete() => {}
            FilterKey::Planet => self.planets.extend(items),
            FilterKey::System => self.systems.extend(items),
            FilterKey::Government => self.governments.extend(items),
            FilterKey::Attributes => self.attributes.push(items.collect()),
            FilterKey::Outfits => self.outfits.push(items.collect()),
            FilterKey::Category => self.is_for_ships = true,
            FilterKey::Near => self.near = Some(Near::read(line, self.near.as_ref())),
            FilterKey::Distance => self.is_situational = true,
            FilterKey::Visited => (self.needs_visit, self.is_situational) = (true, true),
            FilterKey::Not | FilterKey::Neighbor => {}
        }
    }

    /// The systems and the planets that pass.
    fn evaluate(&self, atlas: &Atlas) -> (FixedBitSet, FixedBitSet) {
        let mut located = atlas.systems.valid.clone();
        if self.is_for_ships || (self.needs_visit && !atlas.is_foreseen) {
            located.clear();
        }
        atlas.systems.keep_named(&mut located, &self.systems);
        for neighbor in &self.neighbors {
            located.intersect_with(&atlas.linked_to(&neighbor.evaluate(atlas).0));
        }
        if let Some(Near {
            center,
            least,
            most,
            route,
        }) = self.near
        {
            // Links that come later shorten some routes, but the long ones held before.
            let least = if atlas.is_foreseen && least <= most {
                0
            } else {
                least
            };
            located.intersect_with(&atlas.around(center, least..=most, route));
        }

        // A planet is judged by its own government and attributes, and not by its system's.
        let mut planets = atlas.planets_in(&located);
        atlas.planets.keep_named(&mut planets, &self.planets);
        self.outfits
            .iter()
            .for_each(|any| atlas.outfits.keep(&mut planets, any));
        let mut systems = located;
        for (facts, passed) in [
            (&atlas.systems, &mut systems),
            (&atlas.planets, &mut planets),
        ] {
            facts.governments.keep(passed, &self.governments);
            self.attributes
                .iter()
                .for_each(|any| facts.attributes.keep(passed, any));
        }
        for filter in &self.excluded {
            if !(atlas.is_foreseen && filter.is_situational) {
                let (their_systems, their_planets) = filter.evaluate(atlas);
                exclude(&mut systems, their_systems, &atlas.systems);
                exclude(&mut planets, their_planets, &atlas.planets);
            }
        }
        (systems, planets)
    }
}

/// A place that events change may not always be among the excluded, so it stays.
fn exclude(passed: &mut FixedBitSet, mut excluded: FixedBitSet, facts: &Facts) {
    excluded.difference_with(&facts.changing);
    passed.difference_with(&excluded);
}

impl<'tree> Near<'tree> {
    /// A second `near` keeps what it does not restate of the first.
    fn read(line: &Statement<'tree>, earlier: Option<&Self>) -> Self {
        let center = line.text(0).unwrap_or_default();
        let usual = Self {
            center,
            least: 0,
            most: 1,
            route: Route::default(),
        };
        let mut near = Self {
            center,
            ..earlier.cloned().unwrap_or(usual)
        };
        match [1, 2, 3].map(|index| line.number(index).map(|jumps| jumps as i32)) {
            [Some(most), None, _] => near.most = most,
            [Some(least), Some(most), None] => (near.least, near.most) = (least, most),
            _ => {}
        }
        for (key, _) in read::<RouteKey>(line.node) {
            match key {
                RouteKey::NoWormholes => near.route.wormholes = Wormholes::None,
                RouteKey::UnrestrictedWormholes => near.route.wormholes = Wormholes::Unrestricted,
                RouteKey::AllWormholes => near.route.wormholes = Wormholes::All,
                RouteKey::AssumesJumpDrive => near.route.has_jump_drive = true,
            }
        }
        near
    }
}
