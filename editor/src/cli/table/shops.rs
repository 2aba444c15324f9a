//! What is sold where.

use std::collections::{BTreeMap, BTreeSet};

use skywright_universe::{Id, Object, Outfit, Ship, Shop, Universe};

use super::{Flags, Table, quoted};

/// Something that a shop sells.
pub(super) trait Ware: Object + Sized {
    const HEADINGS: [&str; 3];

    /// The name that it is listed under. One that is not defined has none.
    fn listed_name(universe: &Universe, id: Id<Self>) -> &str;
}

impl Ware for Ship {
    const HEADINGS: [&str; 3] = ["ship", "ships", "shipyards"];

    fn listed_name(universe: &Universe, id: Id<Self>) -> &str {
        universe
            .get(id)
            .and_then(|ship| ship.model)
            .map_or("", |model| universe.name(model))
    }
}

impl Ware for Outfit {
    const HEADINGS: [&str; 3] = ["outfit", "outfits", "outfitters"];

    fn listed_name(universe: &Universe, id: Id<Self>) -> &str {
        universe.get(id).map_or("", |_| universe.name(id))
    }
}

impl<'a> Table<'a> {
    pub(super) fn shops(&mut self, flags: &Flags) {
        if flags.ships || !flags.outfits {
            self.stock_by_shop::<Ship>();
        }
        if flags.outfits || !flags.ships {
            self.stock_by_shop::<Outfit>();
        }
    }

    fn stock_by_shop<T: Ware + 'a>(&mut self)
    where
        Shop<T>: Object,
    {
        let (universe, [_, wares, shops]) = (self.universe, T::HEADINGS);
        self.row([format!("{shops};{wares}")]);
        for (name, shop) in self.objects::<Shop<T>>() {
            self.list_row(
                name,
                shop.into_iter()
                    .flat_map(|(_, it)| &it.stock)
                    .map(|&id| T::listed_name(universe, id)),
            );
        }
    }

    pub(super) fn shops_by_ware<T: Ware + 'a>(&mut self)
    where
        Shop<T>: Object,
    {
        let (universe, [ware, _, shops]) = (self.universe, T::HEADINGS);
        let mut sellers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (shop, Shop { stock, .. }) in universe.all::<Shop<T>>() {
            for &id in stock {
                sellers
                    .entry(T::listed_name(universe, id))
                    .or_default()
                    .insert(universe.name(shop));
            }
        }
        self.row([ware, shops].map(quoted));
        for (id, _) in universe
            .all::<T>()
            .filter(|&(id, _)| T::listed_name(universe, id) == universe.name(id))
        {
            let name = universe.name(id);
            self.row(
                [name]
                    .into_iter()
                    .chain(sellers.remove(name).unwrap_or_default())
                    .map(quoted),
            );
        }
    }
}
