use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skywright_schema::read;
use skywright_schema::tables::{ShipStockKey, ShipyardKey};
use skywright_syntax::Node;

use super::{Outfit, Ship, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Proviso};

/// A list of ships for sale.
pub type Shipyard = Shop<Ship>;
/// A list of outfits for sale.
pub type Outfitter = Shop<Outfit>;

/// A list of things for sale.
#[derive(Clone, Debug, Default)]
pub struct Shop<T> {
    /// What is sold, defined or not.
    pub stock: IndexSet<Id<T>, FxBuildHasher>,
    /// When it opens on planets that do not list it.
    pub to_sell: Proviso,
    /// On which of them.
    pub location: Proviso,
}

impl<T> Shop<T> {
    /// Whether it may open on planets that do not list it.
    pub fn roams(&self) -> bool {
        !(self.to_sell.is_empty() && self.location.is_empty())
    }
}

impl<T: Default> Load for Shop<T> {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        // The two kinds of shop have the same keys.
        use ShipyardKey as Key;
        let had_stock = !self.stock.is_empty();
        for (key, line) in read::<Key>(node) {
            let item = line.text(0).map(|name| names.intern(name));
            match (key, item) {
                (Key::Clear, Some(item)) => super::merge::take_out(&mut self.stock, &item),
                (Key::Clear | Key::Remove, _) => self.stock.clear(),
                (Key::ToSell, _) => self.to_sell.load(&line),
                (Key::Location, _) => self.location.load(&line),
                (Key::Item, _) => merge::edit_set(&mut self.stock, &line, item),
                (Key::Stock, _) if line.removes() => self.stock.clear(),
                (Key::Stock, _) => {
                    if line.clears && had_stock {
                        self.stock.clear();
                    }
                    let items = read::<ShipStockKey>(line.node).filter(|(_, it)| !it.is_refused());
                    self.stock
                        .extend(items.map(|(_, it)| names.intern(it.node.first().text)));
                }
            }
        }
    }
}
