use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::EventKey;
use skywright_schema::{Kind, Statement};
use skywright_syntax::{Node, Tree};

use crate::catalog::Catalog;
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
        #[derive(Clone, Debug, Default)]
        pub struct Universe {
            pub(crate) names: Names,
            pub(crate) layout: Arc<Layout>,
            $($field: Catalog<$object>,)+
        }

        impl Universe {
            /// The universe that `definitions`, given in load order, describe. Its ids agree with
            /// this one's, and it shares every object whose definitions read the same.
            pub fn rebuilt(&self, definitions: &[(&Tree, &Definition)]) -> Self {
                let mut names = self.names.clone();
                let mut by_kind = [const { Vec::new() }; Kind::ALL.len()];
                for &it in definitions {
                    by_kind[it.1.kind as usize].push(it);
                }
                let mut universe = Self {
                    $($field: self.$field.rebuilt(&mut by_kind[Kind::$object as usize], &mut names),)+
                    names,
                    layout: Arc::default(),
                };
                universe.layout = self.layout.rebuilt(&universe, definitions);
                universe
            }

            fn amend(&mut self, kind: Kind, name: &str, parts: &[(&Tree, &Definition)]) {
                match kind {
                    $(Kind::$object => self.$field.amend(name, parts, &mut self.names),)+
                    _ => {}
                }
            }

            fn copy_from(&mut self, other: &Self, kind: Kind, name: &str) -> Option<()> {
                match kind {
                    $(Kind::$object if self.find::<$object>(name).is_none() => {
                        let object = other.find::<$object>(name)?.1.clone();
                        *self.$field.edit(name, &mut self.names) = object;
                        Some(())
                    })+
                    _ => None,
                }
            }

            fn apply(&mut self, change: &Definition, node: Node<'_>) {
                let names = &mut self.names;
                match change.kind {
                    $(Kind::$object => self.$field.edit(&change.name, names).load(node, names),)+
                    _ => {}
                }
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
    effects: Effect,
    fleets: Fleet,
    formations: Formation,
    galaxies: Galaxy,
    governments: Government,
    hazards: Hazard,
    interfaces: Interface,
    landing_messages: LandingMessage,
    minables: Minable,
    outfits: Outfit,
    outfitters: Outfitter,
    persons: Person,
    planets: Planet,
    ships: Ship,
    shipyards: Shipyard,
    stars: Star,
    starts: Start,
    swizzles: Swizzle,
    systems: System,
    wormholes: Wormhole,
}

impl Universe {
    /// Like [`Self::rebuilt`], in a time that hardly depends on the rest. `replaced` are the
    /// definitions that are gone, and `definitions` all that the objects of those or of any new ones
    /// now have. `is_in_place` says that each new one stands where one of the same object stood.
    /// Gives none if the outcome depends on other definitions too.
    pub fn amended(
        &self,
        replaced: &[&Definition],
        definitions: &[(&Tree, &Definition)],
        is_in_place: bool,
    ) -> Option<Self> {
        let mut objects = BTreeMap::from_iter(replaced.iter().map(|it| (it.object(), Vec::new())));
        for &part in definitions {
            objects.entry(part.1.object()).or_default().push(part);
        }
        let mut universe = self.clone();
        for (&(kind, name), parts) in &objects {
            universe.amend(kind, name, parts);
        }
        let current = Vec::from_iter(definitions.iter().map(|it| it.1));
        universe.layout =
            (self.layout).amended([self, &universe], replaced, &current, is_in_place)?;
        Some(universe)
    }

    /// The universe after these lines of events. It shares every object that they leave alone.
    pub fn changed<'tree>(&self, lines: impl IntoIterator<Item = Statement<'tree>>) -> Self {
        let (mut universe, mut layout) = (self.clone(), self.layout.unsurveyed());
        for line in lines {
            if let Some(change) = Definition::of(&line) {
                universe.apply(&change, line.node);
                let system = universe
                    .find::<System>(&change.name)
                    .filter(|_| change.kind == Kind::System);
                if let Some((id, system)) = system {
                    layout.move_planets(id, system.moves.last().map_or(&[], Vec::as_slice));
                }
            } else if let (Some(key @ (EventKey::Link | EventKey::Unlink)), Some(a), Some(b)) =
                (line.key(), line.text(0), line.text(1))
            {
                for (from, to) in [(a, b), (b, a)] {
                    let links = &mut universe.systems.edit(from, &mut universe.names).links;
                    let to = universe.names.intern(to);
                    match key {
                        EventKey::Link => links.insert(to),
                        _ => links.shift_remove(&to),
                    };
                }
            }
        }
        Self {
            layout: Arc::new(layout),
            ..universe
        }
    }

    /// Takes an object that it lacks from an earlier universe. Says whether there was one to take.
    pub fn restore(&mut self, kind: Kind, name: &str, earlier: &Self) -> bool {
        if self.copy_from(earlier, kind, name).is_none() {
            return false;
        }
        let mut layout = self.layout.unsurveyed();
        if let Some((id, system)) = self.find::<System>(name).filter(|_| kind == Kind::System) {
            layout.move_planets(id, &system.moves.concat());
        }
        self.layout = Arc::new(layout);
        true
    }

    /// A number that stays the same for as long as the text of an object's definitions does.
    pub fn edition<T: Object>(&self, name: &str) -> Option<u64> {
        let entry = T::catalog(self).entries.get(&self.names.find::<T>(name)?)?;
        Some(entry.fingerprint)
    }

    /// The object, if it is defined.
    pub fn get<T: Object>(&self, id: Id<T>) -> Option<&T> {
        T::catalog(self)
            .entries
            .get(&id)
            .map(|entry| &*entry.object)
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
        self.layout.homes.get(&planet).map_or(&[], |it| it)
    }

    /// Where a ship comes out that lands on a planet in a system, if that planet is a wormhole.
    pub fn wormhole_exit(&self, planet: Id<Planet>, from: Id<System>) -> Option<Id<System>> {
        if let Some(wormhole) = self.get(planet)?.wormhole {
            let exit = self.get(wormhole).and_then(|it| it.links.get(&from));
            return Some(exit.copied().unwrap_or(from));
        }
        let homes = Some(self.homes(planet)).filter(|it| it.len() > 1)?;
        Some(homes[(homes.iter().position(|&it| it == from)? + 1) % homes.len()])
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
            .entries
            .iter()
            .map(|(&id, entry)| (id, &*entry.object))
    }
}
