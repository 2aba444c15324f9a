//! Drawing up an atlas from the states that objects have, or pass through.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skywright_syntax::Tree;

use super::{Atlas, Facts, Star, set_of};
use crate::id::Names;
use crate::{Definition, Id, Object, Outfitter, Planet, System, Universe, Wormhole};

/// Each object with its state at the start, and after each change to it. Sorted by name.
type Histories<'a, T> = IndexMap<Id<T>, Vec<Cow<'a, T>>, FxBuildHasher>;

/// Keeps the atlas of all that is true at any time, until the map or the events change.
#[derive(Debug, Default)]
pub struct Foresight(Option<(u64, Arc<Atlas>)>);

impl Foresight {
    /// All that is true at the start or after any of the `changes` and `links` that events make.
    /// A filter that matches nothing here never will. Only a new `Foresight` may be given a universe
    /// that events have changed, since what is kept does not tell such universes apart.
    pub fn atlas(
        &mut self,
        universe: &Universe,
        changes: &[(&Tree, &Definition)],
        links: &[[&str; 2]],
    ) -> Arc<Atlas> {
        let texts = Vec::from_iter(changes.iter().map(|(_, it)| it.fingerprint));
        let fingerprint = FxBuildHasher.hash_one((universe.layout.fingerprint, texts, links));
        self.0.take_if(|(known, _)| *known != fingerprint);
        let (_, atlas) = self.0.get_or_insert_with(|| {
            let mut atlas = Survey::new(universe, changes).draw_up(true);
            for ends in links {
                if let [Some(a), Some(b)] = ends.map(|name| atlas.systems.names.get_index_of(name))
                {
                    atlas.stars[a].links.push(b);
                    atlas.stars[b].links.push(a);
                }
            }
            (fingerprint, Arc::new(atlas))
        });
        Arc::clone(atlas)
    }
}

impl Atlas {
    pub(crate) fn of(universe: &Universe) -> Self {
        Survey::new(universe, &[]).draw_up(false)
    }

    /// As the game's own tables see it once events have turned `before` into `after`. They load no
    /// sprites, so every system is uninhabited, and they never work out the links again.
    pub fn as_tabulated(before: &Universe, after: &Universe) -> Self {
        let mut atlas = after.atlas().clone();
        atlas.backlinks.take();
        for (index, name) in after.atlas().systems.names.iter().enumerate() {
            let links = before.atlas().links(name);
            atlas.stars[index].links = links
                .filter_map(|it| atlas.systems.names.get_index_of(it))
                .collect();
            atlas.systems.attributes.insert(Planet::UNINHABITED, index);
        }
        atlas
    }
}

struct Survey<'a> {
    universe: &'a Universe,
    names: Names,
    systems: Histories<'a, System>,
    planets: Histories<'a, Planet>,
    outfitters: Histories<'a, Outfitter>,
    wormholes: Histories<'a, Wormhole>,
}

impl<'a> Survey<'a> {
    fn new(universe: &'a Universe, changes: &[(&Tree, &Definition)]) -> Self {
        let mut names = universe.names.clone();
        Self {
            systems: histories(universe, changes, &mut names),
            planets: histories(universe, changes, &mut names),
            outfitters: histories(universe, changes, &mut names),
            wormholes: histories(universe, changes, &mut names),
            universe,
            names,
        }
    }

    fn draw_up(&self, is_foreseen: bool) -> Atlas {
        let mut atlas = Atlas {
            systems: self.blank_facts(&self.systems),
            planets: self.blank_facts(&self.planets),
            stars: vec![Star::default(); self.systems.len()],
            is_foreseen,
            ..Atlas::default()
        };
        for (index, system) in states(&self.systems) {
            if system.position.is_some() {
                atlas.systems.valid.grow_and_insert(index);
            }
            let star = &mut atlas.stars[index];
            star.position = system
                .position
                .filter(|_| !system.is_inaccessible)
                .or(star.position);
            star.jump_range = system.jump_range;
        }
        self.find_homes(&mut atlas);
        for (index, planet) in states(&self.planets) {
            self.note_planet(&mut atlas, index, planet);
        }
        for (index, system) in states(&self.systems) {
            self.note_system(&mut atlas, index, system);
        }
        self.note_outfits(&mut atlas);
        atlas
    }

    fn blank_facts<T: Clone>(&self, histories: &Histories<'_, T>) -> Facts {
        let is_changed = |states: &Vec<Cow<'_, T>>| matches!(states.last(), Some(Cow::Owned(_)));
        let changed = histories
            .values()
            .zip(0..)
            .filter(|(states, _)| is_changed(states));
        Facts {
            names: histories
                .keys()
                .map(|&id| Arc::clone(self.names.name(id)))
                .collect(),
            changing: set_of(histories.len(), changed.map(|(_, index)| index)),
            valid: FixedBitSet::with_capacity(histories.len()),
            ..Facts::default()
        }
    }

    fn find_homes(&self, atlas: &mut Atlas) {
        let valid_index = |id| {
            self.systems
                .get_index_of(id)
                .filter(|&it| atlas.systems.valid.contains(it))
        };
        for (planet, &id) in self.planets.keys().enumerate() {
            let homes: Option<Vec<_>> = self.universe.homes(id).iter().map(valid_index).collect();
            atlas
                .homes
                .extend(homes.and_then(|homes| Some((planet, *homes.first()?))));
        }
        for (home, system) in
            states(&self.systems).filter(|&(it, _)| atlas.systems.changing.contains(it))
        {
            let planets = system
                .objects
                .iter()
                .filter_map(|it| self.planets.get_index_of(&it.planet?));
            atlas.homes.extend(planets.map(|planet| (planet, home)));
        }
        atlas.homes.sort_unstable();
        atlas.homes.dedup();
        for &(planet, home) in &atlas.homes {
            atlas.planets.valid.grow_and_insert(planet);
            atlas.stars[home].planets.push(planet);
            // Its government, its neighbours and its very presence go with its system's.
            if atlas.systems.changing.contains(home) {
                atlas.planets.changing.grow_and_insert(planet);
            }
        }
    }

    fn note_planet(&self, atlas: &mut Atlas, index: usize, planet: &Planet) {
        for attribute in &planet.attributes {
            atlas.planets.attributes.insert(attribute, index);
        }
        let first_home = atlas.homes.partition_point(|&(it, _)| it < index);
        let homes = atlas.homes[first_home..]
            .iter()
            .take_while(|&&(it, _)| it == index);
        let overlords = homes
            .flat_map(|&(_, home)| &self.systems[home])
            .filter_map(|it| it.government);
        for owner in planet
            .government
            .into_iter()
            .chain(overlords.filter(|_| planet.government.is_none()))
        {
            atlas
                .planets
                .governments
                .insert(self.names.name(owner), index);
        }
    }

    /// Shops are far fewer than the planets that have them, so each one's stock is read once.
    fn note_outfits(&self, atlas: &mut Atlas) {
        let mut hosts = vec![FixedBitSet::with_capacity(self.planets.len()); self.outfitters.len()];
        for (index, planet) in states(&self.planets) {
            let shops = planet
                .outfitters
                .iter()
                .filter_map(|id| self.outfitters.get_index_of(id));
            shops.for_each(|shop| hosts[shop].insert(index));
        }
        for (index, shop) in states(&self.outfitters) {
            for &outfit in &shop.stock {
                atlas
                    .outfits
                    .insert_all(self.names.name(outfit), &hosts[index]);
            }
        }
    }

    fn note_system(&self, atlas: &mut Atlas, index: usize, system: &System) {
        if let Some(owner) = system.government {
            atlas
                .systems
                .governments
                .insert(self.names.name(owner), index);
        }
        let is_open = |&other: &usize| atlas.stars[other].position.is_some();
        let links = system
            .links
            .iter()
            .filter_map(|id| self.systems.get_index_of(id));
        let links: Vec<_> = links
            .filter(|other| is_open(&index) && is_open(other))
            .collect();
        atlas.stars[index].links.extend(links);

        let own = system
            .attributes
            .iter()
            .filter(|it| *it != Planet::UNINHABITED);
        own.for_each(|attribute| atlas.systems.attributes.insert(attribute, index));
        let mut is_inhabited = false;
        let planets = system
            .objects
            .iter()
            .filter_map(|it| self.planets.get_full(&it.planet?));
        for (number, &id, states) in planets.filter(|it| atlas.planets.valid.contains(it.0)) {
            if atlas.planets.changing.contains(number) {
                atlas.systems.changing.grow_and_insert(index);
            }
            for planet in states {
                planet
                    .attributes
                    .iter()
                    .for_each(|it| atlas.systems.attributes.insert(it, index));
                let exits = self.exits(id, planet, index);
                let is_wormhole = planet.wormhole.is_some() || !exits.is_empty();
                is_inhabited |= planet.is_inhabited() && !planet.is_restricted() && !is_wormhole;
                atlas.stars[index]
                    .wormholes
                    .extend(exits.into_iter().map(|to| (to, planet.is_restricted())));
            }
        }
        if !is_inhabited || atlas.systems.changing.contains(index) {
            atlas.systems.attributes.insert(Planet::UNINHABITED, index);
        }
    }

    /// Where landing on a planet in the system `from` leads.
    fn exits(&self, id: Id<Planet>, planet: &Planet, from: usize) -> Vec<usize> {
        let index = |system: &Id<System>| self.systems.get_index_of(system);
        let Some(wormhole) = planet.wormhole else {
            // A planet in several systems leads from each to the next.
            let homes = self.universe.homes(id);
            let here = homes.iter().position(|home| index(home) == Some(from));
            let next = here
                .filter(|_| homes.len() > 1)
                .map(|here| &homes[(here + 1) % homes.len()]);
            return next.and_then(index).into_iter().collect();
        };
        let links = self
            .wormholes
            .get(&wormhole)
            .into_iter()
            .flatten()
            .flat_map(|it| &it.links);
        links
            .filter(|(start, _)| index(start) == Some(from))
            .filter_map(|(_, end)| index(end))
            .collect()
    }
}

fn histories<'a, T: Object + Clone>(
    universe: &'a Universe,
    changes: &[(&Tree, &Definition)],
    names: &mut Names,
) -> Histories<'a, T> {
    let first_states = universe
        .all::<T>()
        .map(|(id, it)| (id, vec![Cow::Borrowed(it)]));
    let mut histories: Histories<'a, T> = first_states.collect();
    for (tree, change) in changes.iter().filter(|(_, it)| it.kind == T::KIND) {
        let states = histories.entry(names.intern(&change.name)).or_default();
        let mut next = states.last().map_or_else(T::default, |it| T::clone(it));
        next.load(tree.node(change.node), names);
        states.push(Cow::Owned(next));
    }
    histories.sort_by(|&a, _, &b, _| names.name(a).cmp(names.name(b)));
    histories
}

/// Every state of every object, with the object's index.
fn states<'a, T: Clone>(histories: &'a Histories<'_, T>) -> impl Iterator<Item = (usize, &'a T)> {
    let numbered = histories.values().enumerate();
    numbered.flat_map(|(index, states)| states.iter().map(move |state| (index, &**state)))
}
