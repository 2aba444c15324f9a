use std::sync::Arc;

use skywright_schema::tables::{CargoKey, FighterKey, FleetKey, PersonKey};
use skywright_schema::{Statement, attribute, read};
use skywright_syntax::{Excerpt, Node};

use super::{Formation, Government, Outfitter, Personality, Ship, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Loadout, Proviso, Universe};

/// Ships that appear together.
#[derive(Clone, Debug, Default)]
pub struct Fleet {
    /// Who owns them.
    pub government: Option<Id<Government>>,
    /// The phrase that names them.
    pub names: Option<Arc<str>>,
    /// The one for those that are carried, if it is another.
    pub fighter_names: Option<Arc<str>>,
    /// How they behave.
    pub personality: Personality,
    /// How those that are carried do, if otherwise.
    pub fighter_personality: Option<Personality>,
    /// The pattern that they fly in.
    pub formation: Option<Id<Formation>>,
    /// What they carry.
    pub freight: Freight,
    /// The sets of ships that it may be.
    pub variants: Vec<Variant>,
    /// Whether a list of it has grown past [`LONGEST_LIST`](super::LONGEST_LIST), and lost the rest.
    pub is_cut_short: bool,
}

/// One set of ships that a [`Fleet`] may be.
#[derive(Clone, Debug)]
pub struct Variant {
    /// How often it is picked.
    pub weight: f64,
    /// Each model, and how many of it.
    pub ships: Vec<(Id<Ship>, f64)>,
}

impl Variant {
    /// The model of each of its ships in turn.
    pub fn models(&self) -> impl Iterator<Item = Id<Ship>> {
        let copies = |&(id, count): &(Id<Ship>, f64)| std::iter::repeat_n(id, count as usize);
        self.ships.iter().flat_map(copies)
    }
}

/// What the holds of a [`Fleet`] are filled from.
#[derive(Clone, Debug, Default)]
pub struct Freight {
    /// How many kinds of cargo a ship has, if not the usual number.
    pub kinds: Option<f64>,
    /// The commodities.
    pub commodities: Vec<String>,
    /// The shops whose outfits it may carry.
    pub outfitters: Vec<Id<Outfitter>>,
}

impl Freight {
    fn load(&mut self, key: CargoKey, line: &Statement<'_>, names: &mut Names) {
        match key {
            CargoKey::Cargo => self.kinds = line.number(0),
            CargoKey::Commodities => self.commodities = merge::words(line).collect(),
            CargoKey::Outfitters => {
                self.outfitters = line.arguments().map(|it| names.intern(it.text)).collect()
            }
        }
    }
}

impl Fleet {
    /// One that is written out under a line, such as a mission's.
    pub fn written_at(universe: &Universe, node: Node<'_>) -> Self {
        let mut fleet = Self::default();
        fleet.load(node, &mut universe.names.closed());
        fleet
    }

    /// What its ships cost together, on average.
    pub fn strength(&self, universe: &Universe) -> f64 {
        let cost = |id| Loadout::of(universe, id).map_or(0.0, |it| it.totals.get(attribute::COST));
        let costs = self.variants.iter().map(|variant| {
            variant.weight
                * variant
                    .ships
                    .iter()
                    .map(|it| cost(it.0) * it.1)
                    .sum::<f64>()
        });
        costs.sum::<f64>()
            / self
                .variants
                .iter()
                .map(|it| it.weight)
                .sum::<f64>()
                .max(1.0)
    }

    fn load_variant(&mut self, line: &Statement<'_>, names: &mut Names) {
        let ships = Vec::from_iter(line.children().map(|it| {
            (
                names.intern(it.node.first().text),
                it.number(1).unwrap_or(1.0).trunc(),
            )
        }));
        if line.clears || line.removes() {
            self.variants.retain(|it| !line.clears && it.ships != ships);
        }
        let weight = line.number(0).unwrap_or(1.0).max(1.0).trunc();
        self.variants
            .extend((!line.removes()).then_some(Variant { weight, ships }));
        self.is_cut_short |= merge::cut_short(&mut self.variants);
    }

    fn load_fighters(&mut self, block: &Statement<'_>) {
        self.fighter_names = block.text(0).map(Arc::from).or(self.fighter_names.take());
        for (key, line) in read::<FighterKey>(block.node) {
            match key {
                FighterKey::Names => self.fighter_names = line.text(0).map(Arc::from),
                FighterKey::Personality => {
                    self.fighter_personality.get_or_insert_default().load(&line)
                }
            }
        }
    }
}

impl Load for Fleet {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use FleetKey as Key;
        for (key, line) in read::<Key>(node).filter(|it| !it.1.is_refused()) {
            match key {
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Names => self.names = line.text(0).map(Arc::from),
                Key::Fighters => self.load_fighters(&line),
                Key::CargoSettings => read::<CargoKey>(line.node)
                    .for_each(|(key, line)| self.freight.load(key, &line, names)),
                Key::Cargo => self.freight.load(CargoKey::Cargo, &line, names),
                Key::Commodities => self.freight.load(CargoKey::Commodities, &line, names),
                Key::Outfitters => self.freight.load(CargoKey::Outfitters, &line, names),
                Key::Personality => self.personality.load(&line),
                Key::Formation => merge::set_name(&mut self.formation, &line, names),
                Key::Variant => self.load_variant(&line, names),
            }
        }
    }
}

/// One of a kind, who appears now and then until destroyed.
#[derive(Clone, Debug, Default)]
pub struct Person {
    /// Who owns its ships.
    pub government: Option<Id<Government>>,
    /// Its weight among those that may appear, if not the usual one.
    pub frequency: Option<f64>,
    /// Where it may appear, as parts of one filter.
    pub haunts: Proviso,
    /// How it behaves.
    pub personality: Personality,
    /// The pattern that its ships fly in.
    pub formation: Option<Id<Formation>>,
    /// What it says, as parts of one phrase.
    pub sayings: Vec<Excerpt>,
    /// Its own ship, and then its escorts.
    pub ships: Vec<Excerpt>,
}

impl Load for Person {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use PersonKey as Key;
        for (key, line) in read::<Key>(node).filter(|it| it.1.is_complete()) {
            match key {
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Frequency => self.frequency = line.number(0),
                Key::System => self.haunts.load(&line),
                Key::Personality => self.personality.load(&line),
                Key::Formation => merge::set_name(&mut self.formation, &line, names),
                Key::Phrase => self.sayings.push(Excerpt::of(line.node)),
                Key::Variant | Key::Ship => self.ships.push(Excerpt::of(line.node)),
            }
        }
    }
}
