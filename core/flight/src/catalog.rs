//! The data's objects, in the form that each frame needs.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_universe::{Id, Loadout, Outfit, Universe};

use crate::{Gallery, Model, Munition};

/// Works each weapon out once.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// Where they come from.
    pub universe: Universe,
    pub(crate) gallery: Arc<Gallery>,
    munitions: FxHashMap<Id<Outfit>, Option<Arc<Munition>>>,
}

impl Catalog {
    /// One for the objects of a universe.
    pub fn new(universe: &Universe, gallery: &Arc<Gallery>) -> Self {
        Self {
            universe: universe.clone(),
            gallery: Arc::clone(gallery),
            munitions: FxHashMap::default(),
        }
    }

    /// The figures of a ship. Any number of ships may share them.
    pub fn model(&mut self, loadout: &Arc<Loadout>) -> Arc<Model> {
        Arc::new(Model::new(loadout, self))
    }

    /// What an outfit fires.
    pub fn munition(&mut self, outfit: Id<Outfit>) -> Option<Arc<Munition>> {
        let universe = &self.universe;
        let compile = || {
            Some(Arc::new(Munition::new(
                universe.get(outfit)?.weapon.as_deref()?,
                universe,
            )))
        };
        self.munitions.entry(outfit).or_insert_with(compile).clone()
    }
}
