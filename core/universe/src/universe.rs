use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};
use skywright_schema::Kind;
use skywright_syntax::{Node, Tree};

use crate::id::Names;
use crate::layout::Layout;
use crate::objects::*;
use crate::{Atlas, Definition, Id};

/// A type of object that a [`Universe`] holds.
pub trait Object: Load + Stored {
    /// The kind of definition that gives objects of this type.
    const KIND: Kind;
}

/// Folds one more definition into an object.
pub trait Load: Default {
    fn load(&mut self, node: Node<'_>, names: &mut Names);

    /// Answers an `overwrite`.
    fn reset(&mut self) {
        *self = Self::default();
    }
}

pub trait Stored: Sized {
    fn catalog(universe: &Universe) -> &Catalog<Self>;
}

macro_rules! universe {
    ($($field:ident: $object:ident,)+) => {
        /// Every typed object, as it stands after all files have loaded.
        #[derive(Debug, Default)]
        pub struct Universe {
            pub(crate) names: Names,
            layout: Arc<Layout>,
            $($field: Catalog<$object>,)+
        }

        impl Universe {
            /// The universe that `definitions`, given in load order, describe. Its ids agree with
            /// this one's, and it shares every object whose definitions read the same.
            pub fn rebuilt(&self, definitions: &[(&Tree, &Definition)]) -> Self {
                let mut names = self.names.clone();
                let mut universe = Self {
                    $($field: self.$field.rebuilt(definitions, &mut names),)+
                    names,
                    layout: Arc::default(),
                };
                universe.layout = self.layout.rebuilt(&universe, definitions);
                universe
            }
        }

        $(
            impl Object for $object {
                const KIND: Kind = Kind::$object;
            }

            impl Stored for $object {
                fn catalog(universe: &Universe) -> &Catalog<Self> {
                    &universe.$field
                }
            }
        )+
    };
}

universe! {
    colors: Color,
    galaxies: Galaxy,
    governments: Government,
    landing_messages: LandingMessage,
    outfits: Outfit,
    outfitters: Outfitter,
    planets: Planet,
    ships: Ship,
    shipyards: Shipyard,
    starts: Start,
    systems: System,
    wormholes: Wormhole,
}

impl Universe {
    /// The object, if it is defined.
    pub fn get<T: Object>(&self, id: Id<T>) -> Option<&T> {
        T::catalog(self).0.get(&id).map(|entry| &*entry.object)
    }

    /// The defined object of this name.
    pub fn find<T: Object>(&self, name: &str) -> Option<(Id<T>, &T)> {
        let id = self.names.find(name)?;
        Some((id, self.get(id)?))
    }

    /// The name that data files call the object by.
    pub fn name<T>(&self, id: Id<T>) -> &str {
        self.names.name(id)
    }

    /// The systems that hold a planet. The first is its own, and more make it a wormhole.
    pub fn homes(&self, planet: Id<Planet>) -> &[Id<System>] {
        self.layout.homes.get(&planet).map_or(&[], Vec::as_slice)
    }

    /// The words with which a landing on anything that has this sprite is refused.
    pub fn landing_message(&self, sprite: &str) -> Option<&str> {
        self.layout
            .landing_messages
            .get(sprite)
            .map(|message| &**message)
    }

    /// Its places, arranged for location filters.
    pub fn atlas(&self) -> &Atlas {
        self.layout.atlas.get_or_init(|| Atlas::of(self))
    }

    /// Every defined object of a type, in the order of their names.
    pub fn all<'a, T: Object + 'a>(&'a self) -> impl Iterator<Item = (Id<T>, &'a T)> {
        T::catalog(self)
            .0
            .iter()
            .map(|(&id, entry)| (id, &*entry.object))
    }
}

/// The objects of one type, sorted by name.
#[derive(Debug, Default)]
pub struct Catalog<T>(IndexMap<Id<T>, Entry<T>, FxBuildHasher>);

#[derive(Debug)]
struct Entry<T> {
    object: Arc<T>,
    /// Of the text of all the definitions that were folded into it.
    fingerprint: u64,
}

impl<T: Object> Catalog<T> {
    fn rebuilt(&self, definitions: &[(&Tree, &Definition)], names: &mut Names) -> Self {
        let mut by_name: BTreeMap<&str, Vec<(&Tree, &Definition)>> = BTreeMap::new();
        for &(tree, definition) in definitions.iter().filter(|(_, it)| it.kind == T::KIND) {
            let parts = by_name.entry(&definition.name).or_default();

            parts.push((tree, definition));
        }
        let entries = by_name.into_iter().map(|(name, parts)| {
            let id = names.intern(name);
            let mut hasher = FxHasher::default();
            parts
                .iter()
                .for_each(|(_, it)| (it.fingerprint, it.overwrites).hash(&mut hasher));
            let fingerprint = hasher.finish();
            let object = match self.0.get(&id) {
                Some(entry) if entry.fingerprint == fingerprint => Arc::clone(&entry.object),
                _ => Arc::new(fold(&parts, names)),
            };
            (
                id,
                Entry {
                    object,
                    fingerprint,
                },
            )
        });
        Self(entries.collect())
    }
}

fn fold<T: Load>(parts: &[(&Tree, &Definition)], names: &mut Names) -> T {
    let mut object = T::default();
    for (tree, definition) in parts {
        if definition.overwrites {
            object.reset();
        }
        object.load(tree.node(definition.node), names);
    }
    object
}
