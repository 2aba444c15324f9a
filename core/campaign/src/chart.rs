//! What the pilot knows of the map, and routes across it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use skywright_universe::{Drives, Id, Route, System, USUAL_JUMP_RANGE};

use crate::{Contract, Pilot, Vessel};

/// Where the pilot means to go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    /// The systems on the way, the last one first.
    pub systems: Vec<Arc<str>>,
    /// The planet to land on at the end.
    pub planet: Option<Arc<str>>,
}

impl Pilot {
    /// Whether the pilot has landed on a planet.
    pub fn has_landed_on(&self, planet: &str) -> bool {
        self.past.visited_planets.contains(planet)
    }

    /// Whether the map shows all about a system: its links, its planets and its prices.
    pub fn has_explored(&self, system: &str) -> bool {
        let is_shrouded = || {
            self.universe()
                .find::<System>(system)
                .is_some_and(|it| it.1.is_shrouded)
        };
        *self.here.system == *system || self.past.visited_systems.contains(system) && !is_shrouded()
    }

    /// Whether the pilot knows its name, from having been there or from a mission.
    pub fn knows_name(&self, system: &str) -> bool {
        self.has_explored(system)
            || self
                .listed_missions()
                .any(|it| self.home_of(&it.destination) == Some(system))
    }

    /// The systems that are on the pilot's map at all.
    pub fn seen_systems(&self) -> BTreeSet<&str> {
        let universe = self.universe();
        let explored = Vec::from_iter(
            universe
                .all::<System>()
                .filter(|it| self.has_explored(universe.name(it.0))),
        );
        let is_seen = |&(id, system): &(Id<System>, &System)| {
            explored.iter().any(|&(from, lookout)| {
                let is_near = lookout
                    .position
                    .zip(system.position)
                    .is_some_and(|(a, b)| a.distance(b) <= USUAL_JUMP_RANGE);
                let is_clear = !system.is_hidden
                    && (!system.is_shrouded || universe.name(from) == &*self.here.system);
                from == id || lookout.links.contains(&id) || is_near && is_clear
            })
        };
        let open = universe
            .all::<System>()
            .filter(|it| it.1.position.is_some() && !it.1.is_inaccessible);
        let named = self.listed_missions().flat_map(|it| it.systems(self));
        open.filter(is_seen)
            .map(|it| universe.name(it.0))
            .chain(named)
            .collect()
    }

    /// The course that is set.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Sets another.
    pub fn set_course(&mut self, course: Course) {
        self.course = course;
    }

    /// Gives up a course that leads through a system which is not on the pilot's map.
    pub fn drop_blind_course(&mut self) {
        let seen = self.seen_systems();
        if !self.course.systems.iter().all(|it| seen.contains(&**it)) {
            self.course.systems.clear();
        }
    }

    /// The flagship's way to a system over what the pilot knows, the last system first.
    pub fn known_route(&self, from: &str, to: &str) -> Option<Vec<Arc<str>>> {
        self.search(self.flagship()?, [from, to], Some(&self.seen_systems()))
    }

    /// Any ship's way to a system, the last system first.
    pub fn route(&self, ship: &Vessel, to: &str) -> Option<Vec<Arc<str>>> {
        self.search(ship, [&ship.place.system, to], None)
    }

    /// The wormholes of a system that a ship can enter, each with the system that it leads to.
    pub fn wormholes<'a>(
        &'a self,
        ship: &'a Vessel,
        system: &str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let universe = self.universe();
        let planets = universe
            .find::<System>(system)
            .into_iter()
            .flat_map(|(id, it)| {
                it.objects
                    .iter()
                    .filter_map(move |it| Some((id, it.planet?)))
            });
        planets.filter_map(move |(from, planet)| {
            let exit = universe
                .wormhole_exit(planet, from)
                .filter(|&it| universe.get(it).is_some_and(|it| !it.is_inaccessible))?;
            self.can_reach(ship, universe.get(planet)?)
                .then(|| (universe.name(planet), universe.name(exit)))
        })
    }

    pub(crate) fn has_charted(&self, reach: f64) -> bool {
        self.around(reach)
            .iter()
            .all(|it| self.past.visited_systems.contains(it))
    }

    pub(crate) fn chart_around(&mut self, reach: f64) {
        let systems = self.around(reach);
        self.past_mut().visited_systems.extend(systems);
    }

    /// This system and so many of the nearest, which is what a map of that size shows.
    fn around(&self, reach: f64) -> Vec<Arc<str>> {
        let universe = self.universe();
        let jumps = universe.atlas().jumps(&self.here.system, Route::default());
        let mut near = Vec::from_iter(
            universe
                .all::<System>()
                .map(|it| universe.name(it.0))
                .filter_map(|it| Some((jumps.to(it)?, it))),
        );
        near.sort_unstable();
        near.into_iter()
            .take((reach as usize).saturating_add(1))
            .map(|it| it.1.into())
            .collect()
    }

    fn listed_missions(&self) -> impl Iterator<Item = &Contract> {
        self.missions()
            .iter()
            .chain(self.jobs())
            .filter(|it| it.is_visible)
    }

    /// The way that takes least fuel, and then fewest days.
    fn search(
        &self,
        ship: &Vessel,
        [from, to]: [&str; 2],
        seen: Option<&BTreeSet<&str>>,
    ) -> Option<Vec<Arc<str>>> {
        let drives = ship.drives(self.universe());
        let (mut came_from, mut queue) = (
            BTreeMap::new(),
            BinaryHeap::from([Reverse((0, 0, from, from))]),
        );
        while let Some(Reverse((fuel, days, system, before))) = queue.pop() {
            if came_from.contains_key(system) {
                continue;
            }
            came_from.insert(system, before);
            if system == to {
                let way = std::iter::successors(Some(to), |it| came_from.get(it).copied());
                return Some(way.take_while(|&it| it != from).map(Arc::from).collect());
            }
            let steps = self
                .steps(ship, &drives, system, seen)
                .into_iter()
                .filter(|it| !came_from.contains_key(it.0));
            queue.extend(
                steps.map(|(next, cost)| Reverse((fuel + u64::from(cost), days + 1, next, system))),
            );
        }
        None
    }

    /// Where one day's travel leads, and the fuel that it takes.
    fn steps<'a>(
        &'a self,
        ship: &'a Vessel,
        drives: &Drives,
        name: &str,
        seen: Option<&BTreeSet<&str>>,
    ) -> Vec<(&'a str, u32)> {
        let universe = self.universe();
        let Some((_, system)) = universe.find::<System>(name) else {
            return Vec::new();
        };
        let others = match drives.can_leap() {
            true => Vec::from_iter(universe.all::<System>()),
            false => Vec::from_iter(
                system
                    .links
                    .iter()
                    .filter_map(|&it| Some((it, universe.get(it)?))),
            ),
        };
        let jumps = others.into_iter().filter_map(|other| {
            let (jump, next) = (drives.jump(system, other)?, universe.name(other.0));
            // A link is known once either end has been explored.
            let is_known = |seen: &BTreeSet<&str>| {
                seen.contains(next)
                    && (jump.is_leap || self.has_explored(name) || self.has_explored(next))
            };
            seen.is_none_or(is_known)
                .then_some((next, jump.fuel as u32))
        });
        let is_known = |&(planet, exit): &(&str, &str)| {
            seen.is_none()
                || self.has_landed_on(planet) && self.has_explored(name) && self.has_explored(exit)
        };
        jumps
            .chain(
                self.wormholes(ship, name)
                    .filter(is_known)
                    .map(|it| (it.1, 0)),
            )
            .collect()
    }
}
