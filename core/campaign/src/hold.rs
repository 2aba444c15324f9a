//! What is carried or stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::HoldKey;
use skywright_schema::{Key, Statement, attribute, read};
use skywright_universe::{Outfit, Universe};
use uuid::Uuid;

use crate::scribe::{Scribe, count};
use crate::wording::listed;

/// How many there are of each thing, by its name. It lists nothing of which there is none.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<Arc<str>, i64>);

impl Tally {
    /// How many there are of one thing.
    pub fn get(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Each thing with its number, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, i64)> {
        self.0.iter().map(|(name, &count)| (name, count))
    }

    /// How many there are in all.
    pub fn total(&self) -> i64 {
        self.0.values().fold(0, |sum, &it| sum.saturating_add(it))
    }

    pub(crate) fn add(&mut self, name: &str, count: i64) {
        match self.get(name).saturating_add(count) {
            0 => self.0.remove(name),
            sum => self.0.insert(name.into(), sum),
        };
    }

    /// Takes out as many as there are, up to `count`, and gives how many that was.
    pub(crate) fn take(&mut self, name: &str, count: i64) -> i64 {
        let taken = self.get(name).min(count).max(0);
        self.add(name, -taken);
        taken
    }

    /// A name with no number stands for 1.
    pub(crate) fn load(&mut self, block: &Statement<'_>, whole: fn(f64) -> i64) {
        for line in block.node.children() {
            self.add(
                line.first().text,
                line.token(1)
                    .map_or(1, |it| whole(it.number().unwrap_or(0.0))),
            );
        }
    }
}

/// Tons of cargo and numbers of people: what a mission carries, or what there is room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// The tons.
    pub tons: i64,
    /// The people.
    pub people: i64,
}

impl std::ops::Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            tons: self.tons + other.tons,
            people: self.people + other.people,
        }
    }
}

impl std::ops::Sub for Load {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            tons: self.tons - other.tons,
            people: self.people - other.people,
        }
    }
}

impl Load {
    /// What `<capacity>` says when this much room is lacking.
    pub(crate) fn as_lack(self) -> String {
        let more = |count, noun| match count {
            ..=0 => None,
            1 => Some(format!("another {noun}")),
            _ => Some(format!("{count} more {noun}s")),
        };
        let space = more(self.tons, "ton").map(|it| it + " of cargo space");
        listed(more(self.people, "bunk").into_iter().chain(space))
            .unwrap_or_else(|| "no additional space".to_owned())
    }

    /// As much of it as there is room for.
    fn within(self, room: Self) -> Self {
        Self {
            tons: self.tons.min(room.tons).max(0),
            people: self.people.min(room.people).max(0),
        }
    }

    /// Whether all of it fits. Nothing fits even in a hold that is overfull.
    pub(crate) fn fits(self, room: Self) -> bool {
        self.within(room) == self
    }
}

/// Goods, spare outfits, and the loads of missions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hold {
    /// Tons of each commodity.
    pub goods: Tally,
    /// Outfits that are not installed.
    pub outfits: Tally,
    pub(crate) missions: BTreeMap<Uuid, Load>,
}

/// An attribute of the outfit with this name, or 0 if that is not defined.
pub(crate) fn attribute_of(universe: &Universe, outfit: &str, attribute: &str) -> f64 {
    universe
        .find::<Outfit>(outfit)
        .map_or(0.0, |it| it.1.attributes.get(attribute))
}

pub(crate) fn mass_of(universe: &Universe, outfit: &str) -> f64 {
    attribute_of(universe, outfit, attribute::MASS)
}

impl Hold {
    /// What its missions take up.
    pub fn mission_load(&self) -> Load {
        self.missions
            .values()
            .fold(Load::default(), |sum, &it| sum + it)
    }

    /// The tons of all that is in it.
    pub fn mass(&self, universe: &Universe) -> f64 {
        let outfits = self
            .outfits
            .iter()
            .map(|(name, count)| mass_of(universe, name) * count as f64);
        self.goods.total() as f64 + self.mission_load().tons as f64 + outfits.sum::<f64>()
    }

    /// What is left of so much room.
    pub(crate) fn free(&self, universe: &Universe, room: Load) -> Load {
        room - Load {
            tons: count(self.mass(universe).ceil()),
            ..self.mission_load()
        }
    }

    pub(crate) fn add_mission(&mut self, mission: Uuid, load: Load) {
        let held = self.missions.entry(mission).or_default();
        *held = *held + load;
    }

    /// Moves what it can of one mission's load to another hold.
    pub(crate) fn hand_over(&mut self, mission: Uuid, most: Load, other: &mut Self) {
        let Some(load) = self.missions.remove(&mission) else {
            return;
        };
        let moved = load.within(most);
        // A cargo of no weight is aboard all the same.
        if moved != Load::default() || moved == load {
            other.add_mission(mission, moved);
        }
        if moved != load {
            self.missions.insert(mission, load - moved);
        }
    }

    /// Moves what fits to a hold of so much room: missions first, then the largest outfits, then goods.
    pub(crate) fn pour_into(&mut self, other: &mut Self, room: Load, universe: &Universe) {
        for mission in Vec::from_iter(self.missions.keys().copied()) {
            self.hand_over(mission, other.free(universe, room), other);
        }
        let mut outfits = Vec::from_iter(
            self.outfits
                .iter()
                .map(|it| (mass_of(universe, it.0), Arc::clone(it.0))),
        );
        outfits.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (mass, name) in outfits {
            let fitting = if mass > 0.0 {
                ((room.tons as f64 - other.mass(universe)) / mass) as i64
            } else {
                i64::MAX
            };
            other.outfits.add(&name, self.outfits.take(&name, fitting));
        }
        for name in Vec::from_iter(self.goods.0.keys().cloned()) {
            other.goods.add(
                &name,
                self.goods.take(&name, other.free(universe, room).tons),
            );
        }
    }

    /// Takes in all of another hold, whatever the room.
    pub(crate) fn absorb(&mut self, other: Self) {
        other
            .goods
            .iter()
            .for_each(|(name, count)| self.goods.add(name, count));
        other
            .outfits
            .iter()
            .for_each(|(name, count)| self.outfits.add(name, count));
        other
            .missions
            .into_iter()
            .for_each(|(mission, load)| self.add_mission(mission, load));
    }

    pub(crate) fn load(&mut self, block: &Statement<'_>) {
        for (key, line) in read::<HoldKey>(block.node) {
            match key {
                HoldKey::Commodities => self.goods.load(&line, count),
                HoldKey::Outfits => self.outfits.load(&line, count),
            }
        }
    }

    /// The loads of missions are written with the missions.
    pub(crate) fn write(&self, out: &mut Scribe, key: impl Key) {
        if self
            .goods
            .iter()
            .chain(self.outfits.iter())
            .next()
            .is_some()
        {
            out.open(key, &[], |out| {
                out.tally(HoldKey::Commodities, &[], self.goods.iter());
                out.tally(HoldKey::Outfits, &[], self.outfits.iter());
            });
        }
    }
}
