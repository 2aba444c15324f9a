//! Location filters.

use std::collections::BTreeSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use skywright_schema::tables::FilterKey;
use skywright_schema::{Key, Modifier, Statement};
use skywright_syntax::Node;

use crate::atlas::Facts;
use crate::{Atlas, Loadout, Places, Route, Universe};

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
    near: Option<(&'tree str, Reach)>,
    distance: Option<Reach>,
    /// A filter with any is for ships alone.
    categories: Vec<&'tree str>,
    needs_visit: bool,
    needs_landing: bool,
    /// Whether it, or a filter within it, depends on where the pilot is or has been.
    is_situational: bool,
    excluded: Vec<Self>,
    neighbors: Vec<Self>,
}

#[derive(Clone, Copy, Debug)]
struct Reach {
    least: i32,
    most: i32,
    route: Route,
}

/// Where the pilot is and has been.
#[derive(Clone, Copy, Debug)]
pub struct Standpoint<'a> {
    /// The system that `distance` is counted from. With none, it holds everywhere.
    pub origin: Option<&'a str>,
    /// The systems that the pilot has entered.
    pub visited_systems: &'a BTreeSet<Arc<str>>,
    /// The planets that the pilot has landed on.
    pub visited_planets: &'a BTreeSet<Arc<str>>,
}

/// A ship, as a filter sees it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// Whose it is.
    pub government: &'a str,
    /// Its hull and outfits.
    pub loadout: &'a Loadout,
    /// Whether an outfit is in its hold.
    pub carries: &'a dyn Fn(&str) -> bool,
}

impl<'tree> Filter<'tree> {
    /// Tests under more levels of `not` and `neighbor` than this are left out.
    pub const DEEPEST: usize = 64;

    /// Reads the lines under `node`.
    pub fn parse(node: Node<'tree>) -> Self {
        Self::of_lines(node.children())
    }

    /// Reads the lines of one or more blocks.
    pub fn of_lines(lines: impl Iterator<Item = Node<'tree>>) -> Self {
        Self::parse_within(lines, Self::DEEPEST)
    }

    /// Sorts lines into groups that must each hold. Lines that add to one list share a group.
    pub fn clauses(lines: impl Iterator<Item = Node<'tree>>) -> Vec<Vec<Node<'tree>>> {
        use FilterKey::{Distance, Government, Near, Planet, System};
        let mut shared = [Planet, System, Government, Near, Distance].map(|key| (key, None));
        let mut clauses: Vec<Vec<Node<'tree>>> = Vec::new();
        for line in FilterKey::table().read(lines) {
            let group = shared
                .iter_mut()
                .find(|(key, _)| line.is(*key) && line.modifier.is_none());
            let index = group.map_or(clauses.len(), |(_, index)| {
                *index.get_or_insert(clauses.len())
            });
            clauses.resize_with(clauses.len().max(index + 1), Vec::new);
            clauses[index].push(line.node);
        }
        clauses
    }

    /// A filter that only this system passes.
    pub fn for_system(name: &'tree str) -> Self {
        Self {
            systems: vec![name],
            ..Self::default()
        }
    }

    /// Whether it asks for this planet by name.
    pub fn names_planet(&self, name: &str) -> bool {
        self.planets.contains(&name)
    }

    /// The fewest jumps from the origin that its `distance` allows.
    pub fn least_distance(&self) -> i32 {
        self.distance.map_or(0, |it| it.least)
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

    /// The places that pass for a pilot who is nowhere, and has been nowhere.
    pub fn matches<'atlas>(&self, atlas: &'atlas Atlas) -> Places<'atlas> {
        let none = &BTreeSet::new();
        self.matches_from(
            atlas,
            Standpoint {
                origin: None,
                visited_systems: none,
                visited_planets: none,
            },
        )
    }

    /// The places that pass.
    pub fn matches_from<'atlas>(
        &self,
        atlas: &'atlas Atlas,
        standpoint: Standpoint<'_>,
    ) -> Places<'atlas> {
        let (systems, planets) = self.evaluate(atlas, standpoint);
        Places {
            atlas,
            systems,
            planets,
        }
    }

    /// Whether a ship passes, which is at the standpoint's origin.
    pub fn passes_ship(
        &self,
        ship: Subject<'_>,
        universe: &Universe,
        standpoint: Standpoint<'_>,
    ) -> bool {
        let whereabouts = Self {
            systems: self.systems.clone(),
            near: self.near,
            neighbors: self.neighbors.clone(),
            ..Self::default()
        };
        let is_among = |list: &[&str], name: &str| list.is_empty() || list.contains(&name);
        let has_outfit = |name: &&str| {
            (ship.carries)(name)
                || ship
                    .loadout
                    .ship
                    .outfits
                    .keys()
                    .any(|&it| universe.name(it) == *name)
        };
        is_among(&self.governments, ship.government)
            && is_among(&self.categories, ship.loadout.category())
            && self
                .attributes
                .iter()
                .all(|any| any.iter().any(|it| ship.loadout.totals.get(it) > 0.0))
            && self.outfits.iter().all(|any| any.iter().any(has_outfit))
            && whereabouts
                .matches_from(universe.atlas(), standpoint)
                .systems()
                .any(|it| Some(it) == standpoint.origin)
            && !self
                .excluded
                .iter()
                .any(|it| it.passes_ship(ship, universe, standpoint))
    }

    fn parse_within(lines: impl Iterator<Item = Node<'tree>>, depth: usize) -> Self {
        let mut filter = Self::default();
        let lines = FilterKey::table().read(lines).filter(|_| depth > 0);
        for (key, line) in lines.filter_map(|line| Some((line.key()?, line))) {
            let (is_negated, inner) = match (key, line.modifier) {
                (FilterKey::Not | FilterKey::Neighbor, None) => (
                    key == FilterKey::Not,
                    Self::parse_within(line.node.children(), depth - 1),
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
            FilterKey::Category => self.categories.extend(items),
            FilterKey::Near => {
                let reach = Reach::read(line, 1, self.near.map(|it| it.1));
                self.near = line.text(0).map(|center| (center, reach));
            }
            FilterKey::Distance => {
                self.distance = Some(Reach::read(line, 0, self.distance));
                self.is_situational = true;
            }
            FilterKey::Visited => {
                (self.needs_visit, self.is_situational) = (true, true);
                self.needs_landing |= line.text(0) == Some("planet");
            }
            FilterKey::Not | FilterKey::Neighbor => {}
        }
    }

    /// The systems and the planets that pass.
    fn evaluate(&self, atlas: &Atlas, standpoint: Standpoint<'_>) -> (FixedBitSet, FixedBitSet) {
        let mut located = atlas.systems.valid.clone();
        if !self.categories.is_empty() {
            located.clear();
        }
        if self.needs_visit && !atlas.is_foreseen {
            let visited = standpoint.visited_systems.iter().map(|it| &**it);
            located.intersect_with(&atlas.systems.named(visited));
        }
        atlas.systems.keep_named(&mut located, &self.systems);
        for neighbor in &self.neighbors {
            located.intersect_with(&atlas.linked_to(&neighbor.evaluate(atlas, standpoint).0));
        }
        let reaches = [self.near, standpoint.origin.zip(self.distance)];
        for (center, Reach { least, most, route }) in reaches.into_iter().flatten() {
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
        if self.needs_landing && !atlas.is_foreseen {
            let visited = standpoint.visited_planets.iter().map(|it| &**it);
            planets.intersect_with(&atlas.planets.named(visited));
        }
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
                let (their_systems, their_planets) = filter.evaluate(atlas, standpoint);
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

impl Reach {
    /// Reads the numbers from argument `first` on. What the line leaves out stays as it was.
    fn read(line: &Statement<'_>, first: usize, earlier: Option<Self>) -> Self {
        let mut reach = earlier.unwrap_or(Self {
            least: 0,
            most: 1,
            route: Route::default(),
        });
        match [0, 1, 2].map(|index| line.number(first + index).map(|jumps| jumps as i32)) {
            [Some(most), None, _] => reach.most = most,
            [Some(least), Some(most), None] => (reach.least, reach.most) = (least, most),
            _ => {}
        }
        Self {
            route: reach.route.amended(line.node),
            ..reach
        }
    }
}
