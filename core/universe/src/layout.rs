//! What follows from the order of many objects' definitions, and belongs to none of them.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use skywright_schema::Kind;
use skywright_syntax::Tree;

use crate::{Atlas, Definition, Id, LandingMessage, Planet, System, Universe};

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) homes: FxHashMap<Id<Planet>, Vec<Id<System>>>,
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
        use Kind::{LandingMessage as Message, Outfitter, Planet, System, Wormhole};
        let relevant = (definitions.iter().map(|&(_, definition)| definition))
            .filter(|it| matches!(it.kind, Message | Outfitter | Planet | System | Wormhole));
        let mut hasher = FxHasher::default();
        for definition in relevant.clone() {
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
        let mut counts = FxHashMap::default();
        for definition in relevant.clone() {
            layout.replay(definition, universe, &mut counts);
        }
        // The message that was defined last wins a sprite.
        let (messages, mut seen) = (
            relevant.filter(|it| it.kind == Message),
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
                homes.retain(|&home| home != system);
            } else if !homes.contains(&system) {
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
                self.move_planets(id, system.moves.get(ordinal)?);
            }
            // An overwritten planet forgets where it is, until a system names it again.
            Kind::Planet if definition.overwrites => {
                self.homes
                    .remove(&universe.find::<Planet>(&definition.name)?.0);
            }
            _ => {}
        }
        Some(())
    }
}
