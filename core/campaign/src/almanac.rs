//! What play looks up again and again in the files, gathered once for each version of them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use skywright_analysis::{Index, Venue};
use skywright_schema::tables::{EventKey, RootKey, TradeKey};
use skywright_schema::{Key, Kind, Statement, read_roots};
use skywright_syntax::NodeId;
use skywright_universe::Definition;

use crate::Pilot;
use crate::shortcut::Listing;

/// The number of a file, and a root in it.
type Root = (usize, NodeId);

#[derive(Debug, Default)]
pub(crate) struct Almanac {
    pub(crate) commodities: Vec<Commodity>,
    /// Those that are not disabled, in the order of their names.
    pub(crate) missions: Vec<(Arc<str>, Venue)>,
    pub(crate) disabled_persons: BTreeSet<Arc<str>>,
    /// Every ship, once a shortcut has looked for one to lend.
    pub(crate) catalogue: OnceLock<Vec<Listing>>,
    roots: Vec<(RootKey, Root)>,
}

/// A kind of goods.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commodity {
    /// Its name.
    pub name: Arc<str>,
    /// Its lowest and highest usual price. One that has none is only ever a mission's cargo.
    pub prices: Option<[f64; 2]>,
    /// What a mission's cargo of it is called.
    pub(crate) cargoes: Vec<String>,
}

impl Almanac {
    pub(crate) fn of(index: &Index) -> Self {
        use RootKey::{
            BayTypes, News, OutfitCategories, Series, ShipCategories, Substitutions, Trade,
        };
        let mut almanac = Self::default();
        for (number, file) in index.files().iter().enumerate() {
            for (key, root) in read_roots(file.tree()) {
                match key {
                    Trade => root.children().for_each(|it| almanac.load_commodity(&it)),
                    Substitutions | News | BayTypes | OutfitCategories | ShipCategories
                    | Series => almanac.roots.push((key, (number, root.node.id()))),
                    RootKey::DisablePersons => almanac
                        .disabled_persons
                        .extend(root.items().map(|it| it.text.into())),
                    _ => {}
                }
            }
        }
        let missions = index.story().beats().filter(|it| !it.is_disabled());
        almanac
            .missions
            .extend(missions.filter_map(|it| Some((Arc::clone(it.name()), it.mission()?.venue()))));
        almanac.missions.sort_by(|a, b| a.0.cmp(&b.0));
        almanac
    }

    fn load_commodity(&mut self, line: &Statement<'_>) {
        let (Some(TradeKey::Commodity), Some(name)) = (line.key(), line.text(0)) else {
            return self
                .commodities
                .retain(|it| it.prices.is_none() || !line.is(TradeKey::Clear));
        };
        let known = self.commodities.iter().position(|it| *it.name == *name);
        let index = known.unwrap_or_else(|| {
            self.commodities.push(Commodity {
                name: name.into(),
                prices: None,
                cargoes: Vec::new(),
            });
            self.commodities.len() - 1
        });
        let commodity = &mut self.commodities[index];
        commodity.prices = line
            .number(1)
            .zip(line.number(2))
            .map(Into::into)
            .or(commodity.prices);
        commodity
            .cargoes
            .extend(line.node.children().map(|it| it.first().text.to_owned()));
    }
}

impl Pilot {
    pub(crate) fn almanac(&self) -> &Almanac {
        self.almanac
            .get_or_init(|| Almanac::of(&self.snapshot.index))
    }

    /// Every root of one of the kinds that the almanac notes, in load order.
    pub(crate) fn roots(&self, key: RootKey) -> impl Iterator<Item = Statement<'_>> {
        let noted = self.almanac().roots.iter().filter(move |it| it.0 == key);
        noted.filter_map(|&(_, (file, node))| {
            RootKey::table().parse(self.snapshot.index.files()[file].tree().node(node))
        })
    }

    /// The blocks that make up an object that has no type of its own: its roots, and then events' changes.
    pub(crate) fn definitions(&self, kind: Kind, name: &str) -> Vec<Statement<'_>> {
        let (index, mut blocks) = (&self.snapshot.index, Vec::new());
        for (file, definition) in index.roots(kind, name) {
            if definition.overwrites {
                blocks.clear();
            }
            blocks.extend(index.files()[file].statement(definition));
        }
        let changes = self.changed_lines().filter(|it| it.is(EventKey::News));
        blocks.extend(changes.filter(|it| {
            it.text(0) == Some(name) && Definition::of(it).is_some_and(|it| it.kind == kind)
        }));
        blocks
    }

    /// The names that `category` roots of one kind give, in their order.
    pub(crate) fn categories(&self, key: RootKey) -> Vec<&str> {
        let (mut ranked, mut next) = (Vec::new(), 0.0);
        for line in self.roots(key).flat_map(|it| it.children()) {
            let (name, rank) = (line.node.first().text, line.number(1).unwrap_or(next));
            ranked.retain(|&(_, it)| it != name);
            ranked.push((rank, name));
            next = rank + 1.0;
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|it| it.1).collect()
    }
}
