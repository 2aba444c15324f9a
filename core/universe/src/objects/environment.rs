//! What a system holds besides its planets: traffic, rocks, weather and starlight.

use std::sync::Arc;

use skywright_schema::tables::{RamscoopKey, SpawnKey, StarKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Fleet, Minable};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Proviso};

/// A fleet or a hazard that appears now and then.
#[derive(Clone, Debug)]
pub struct Spawn<T> {
    /// Which.
    pub id: Id<T>,
    /// The mean frames between two.
    pub period: f64,
    /// When it may.
    pub proviso: Proviso,
}

impl<T> Spawn<T> {
    pub(super) fn load(list: &mut Vec<Self>, line: &Statement<'_>, names: &mut Names) {
        let Some(id) = edit(list, line, names, |it| it.id) else {
            return;
        };
        let mut proviso = Proviso::default();
        read::<SpawnKey>(line.node).for_each(|(SpawnKey::ToSpawn, it)| proviso.load(&it));
        // The game takes a period of 0 or less for this one.
        let period = |it: f64| if it >= 1.0 { it.trunc() } else { 200.0 };
        list.extend(line.number(1).map(period).map(|period| Self {
            id,
            period,
            proviso,
        }));
    }
}

/// Does what a line clears or removes. Gives what it adds, if it does.
fn edit<Item, T>(
    list: &mut Vec<Item>,
    line: &Statement<'_>,
    names: &mut Names,
    id_of: impl Fn(&Item) -> Id<T>,
) -> Option<Id<T>> {
    if line.clears {
        list.clear();
    }
    let id = names.intern(line.text(0)?);
    if line.removes()
        && let Some(first) = list.iter().position(|it| id_of(it) == id)
    {
        list.remove(first);
    }
    (!line.removes()).then_some(id)
}

/// A fleet that preys on pilots with large holds and few weapons.
#[derive(Clone, Copy, Debug)]
pub struct Raid {
    /// Which.
    pub fleet: Id<Fleet>,
    /// The attraction from which it comes.
    pub least: f64,
    /// That above which it does not.
    pub most: Option<f64>,
}

impl Raid {
    pub(super) fn load(list: &mut Vec<Self>, line: &Statement<'_>, names: &mut Names) {
        let fleet = edit(list, line, names, |it| it.fleet);
        list.extend(fleet.map(|fleet| Self {
            fleet,
            least: line.number(1).unwrap_or(2.0),
            most: line.number(2).filter(|&it| it > 0.0),
        }));
    }
}

/// Asteroids of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Swarm {
    /// What they are.
    pub kind: RockKind,
    /// How many.
    pub count: f64,
    /// How fast they move and spin.
    pub energy: f64,
}

/// What a [`Swarm`] is made of.
#[derive(Clone, Debug, PartialEq)]
pub enum RockKind {
    /// Rocks of this sprite, which are everywhere and cannot be broken.
    Tiled(Arc<str>),
    /// Ones that orbit in a belt.
    Minable(Id<Minable>),
}

impl Swarm {
    pub(super) fn load(list: &mut Vec<Self>, line: &Statement<'_>, kind: RockKind) {
        if line.clears {
            list.clear();
        }
        if !line.removes() {
            let figures = line.number(1).zip(line.number(2));
            list.extend(figures.map(|(count, energy)| Self {
                kind,
                count,
                energy,
            }));
        } else if let Some(first) = list.iter().position(|it| it.kind == kind) {
            list.remove(first);
        }
    }
}

/// How well ramscoops work in a system.
#[derive(Clone, Copy, Debug)]
pub struct Ramscoop {
    /// Whether ships without one gather a little.
    pub is_universal: bool,
    /// Fuel added in each frame.
    pub addend: f64,
    /// Multiplies what is gathered.
    pub multiplier: f64,
}

impl Default for Ramscoop {
    fn default() -> Self {
        Self {
            is_universal: true,
            addend: 0.0,
            multiplier: 1.0,
        }
    }
}

impl Ramscoop {
    pub(super) fn load(&mut self, block: &Statement<'_>) {
        for (key, line) in read::<RamscoopKey>(block.node) {
            match key {
                RamscoopKey::Universal => {
                    self.is_universal = !matches!(line.text(0), Some("false" | "0"))
                }
                RamscoopKey::Addend => self.addend = line.number(0).unwrap_or(self.addend),
                RamscoopKey::Multiplier => {
                    self.multiplier = line.number(0).unwrap_or(self.multiplier)
                }
            }
        }
    }
}

/// What the stars with one sprite give off. That sprite is its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Star {
    /// Multiplies what solar panels collect.
    pub power: f64,
    /// Multiplies what ramscoops gather.
    pub wind: f64,
}

impl Load for Star {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        for (key, line) in read::<StarKey>(node) {
            match key {
                StarKey::Power => self.power = line.number(0).unwrap_or(self.power),
                StarKey::Wind => self.wind = line.number(0).unwrap_or(self.wind),
                StarKey::Icon => {}
            }
        }
    }
}
