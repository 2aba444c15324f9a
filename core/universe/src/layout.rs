//! What follows from the order of many objects' definitions, and belongs to none of them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use skywright_schema::Kind;
use skywright_syntax::Tree;
use smallvec::SmallVec;

use crate::{Atlas, Definition, Id, LONGEST_LIST, LandingMessage, Planet, System, Universe};

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) homes: FxHashMap<Id<Planet>, SmallVec<[Id<System>; 1]>>,
    /// How many times each planet is put into a system, taken out of one, or overwritten.
    moves: FxHashMap<Id<Planet>, usize>,
    /// By sprite.
    pub(crate) landing_messages: FxHashMap<String, Arc<str>>,
    pub(crate) atlas: OnceLock<Atlas>,
    /// Of all the definitions that the rest depends on.
    pub(crate) fingerprint: u64,
}

impl Layout {
    pub(crate) fn rebuilt(
        self: &Arc<Self>,
        universe: &Universe,
        definitions: &[(&Tree, &Definition)],
    ) -> Arc<Self> {
        let relevant = Vec::from_iter(definitions.iter().map(|it| it.1).filter(is_relevant));
        let mut hasher = FxHasher::default();
        for definition in &relevant {
            (definition.fingerprint, definition.overwrites).hash(&mut hasher);
        }
        let fingerprint = hasher.finish();
        if fingerprint == self.fingerprint {
            return Arc::clone(self);
        }
        let mut layout = Self {
            fingerprint,
            ..Self::default()
        };
        layout.homes.reserve(self.homes.len());
        let mut counts = FxHashMap::with_capacity_and_hasher(relevant.len(), Default::default());
        for definition in &relevant {
            layout.replay(definition, universe, &mut counts);
        }
        // The message that was defined last wins a sprite.
        let (messages, mut seen) = (
            relevant.iter().filter(|it| it.kind == Kind::LandingMessage),
            FxHashSet::default(),
        );
        for name in messages
            .rev()
            .map(|it| &it.name)
            .filter(|it| seen.insert(*it))
        {
            let message = universe.find::<LandingMessage>(name);
            for sprite in message.iter().flat_map(|it| &it.1.sprites) {
                let entry = layout.landing_messages.entry(sprite.clone());
                entry.or_insert_with(|| Arc::clone(name));
            }
        }
        Arc::new(layout)
    }

    /// Gives none unless the changed systems move the same planets as before, or move theirs alone.
    pub(crate) fn amended(
        self: &Arc<Self>,
        [before, after]: [&Universe; 2],
        replaced: &[&Definition],
        current: &[&Definition],
        is_in_place: bool,
    ) -> Option<Arc<Self>> {
        let changed = || replaced.iter().chain(current).copied().filter(is_relevant);
        if changed().next().is_none() {
            return Some(Arc::clone(self));
        } else if changed().any(|it| it.overwrites || it.kind == Kind::LandingMessage) {
            return None;
        }
        let systems = changed().filter(|it| it.kind == Kind::System);
        let systems = FxHashSet::from_iter(systems.map(|it| &*it.name));
        let moved_in = |universe: &Universe| {
            let systems = systems.iter().filter_map(|it| universe.find::<System>(it));
            Vec::from_iter(systems.flat_map(|it| it.1.moves.iter().flatten().map(|it| it.0)))
        };
        let texts =
            [replaced, current].map(|it| Vec::from_iter(it.iter().map(|it| it.fingerprint)));
        let mut layout = Self {
            moves: self.moves.clone(),
            fingerprint: FxBuildHasher.hash_one((self.fingerprint, texts)),
            ..self.unsurveyed()
        };
        let moves_alike = |name: &&str| {
            let [old, new] = [before, after].map(|it| it.find::<System>(name));
            old.map(|it| &it.1.moves) == new.map(|it| &it.1.moves)
        };
        if is_in_place && systems.iter().all(moves_alike) {
            return Some(Arc::new(layout));
        }
        let moved = moved_in(before);
        for planet in &moved {
            *layout.moves.get_mut(planet)? -= 1;
            layout.homes.remove(planet);
        }
        let is_moved_elsewhere = |it| layout.moves.get(it).is_some_and(|&it| it > 0);
        if moved.iter().chain(&moved_in(after)).any(is_moved_elsewhere) {
            return None;
        }
        let mut counts = FxHashMap::default();
        for definition in current {
            layout.replay(definition, after, &mut counts);
        }
        Some(Arc::new(layout))
    }

    /// A copy to change, whose atlas is yet to be drawn up.
    pub(crate) fn unsurveyed(&self) -> Self {
        Self {
            homes: self.homes.clone(),
            landing_messages: self.landing_messages.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn move_planets(&mut self, system: Id<System>, moves: &[(Id<Planet>, bool)]) {
        for &(planet, has_come) in moves {
            let homes = self.homes.entry(planet).or_default();
            if !has_come {
                homes.retain(|home| *home != system);
            } else if homes.len() < LONGEST_LIST && !homes.contains(&system) {
                homes.push(system);
            }
        }
    }

    /// `counts` holds how many definitions of each system have been replayed.
    fn replay(
        &mut self,
        definition: &Definition,
        universe: &Universe,
        counts: &mut FxHashMap<Id<System>, usize>,
    ) -> Option<()> {
        match definition.kind {
            Kind::System => {
                let (id, system) = universe.find::<System>(&definition.name)?;
                let ordinal = *counts.entry(id).and_modify(|it| *it += 1).or_default();
                let moves = system.moves.get(ordinal)?;
                self.move_planets(id, moves);
                for &(planet, _) in moves {
                    *self.moves.entry(planet).or_default() += 1;
                }
            }
            // An overwritten planet forgets where it is, until a system names it again.
            Kind::Planet if definition.overwrites => {
                let (planet, _) = universe.find::<Planet>(&definition.name)?;
                self.homes.remove(&planet);
                *self.moves.entry(planet).or_default() += 1;
            }
            _ => {}
        }
        Some(())
    }
}

fn is_relevant(definition: &&Definition) -> bool {
    use Kind::{LandingMessage, Outfitter, Planet, System, Wormhole};
    matches!(
        definition.kind,
        LandingMessage | Outfitter | Planet | System | Wormhole
    )
}
