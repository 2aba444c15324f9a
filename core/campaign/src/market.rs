//! The prices of commodities, which follow their supply, and trading in them.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::{EconomyKey, SaveKey};
use skywright_schema::{Statement, attribute, read};
use skywright_universe::System;

use crate::hold::{Tally, attribute_of};
use crate::ledger::{Seller, Ware};
use crate::scribe::{Scribe, count};
use crate::{Commodity, Pilot};

/// Of a system's surplus, the shares that stay overnight and that go along its links.
const KEPT: f64 = 0.89;
const EXPORTED: f64 = 0.1;
/// The standard deviation of a day's output, in tons.
const OUTPUT: f64 = 2000.0;
/// A surplus of a few times this brings a price down by all of [`SWING`].
const GLUT: f64 = 20_000.0;
const SWING: f64 = 100.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Market {
    /// By system, the tons above the usual of each commodity that has a price, in the almanac's order.
    surplus: BTreeMap<Arc<str>, Vec<f64>>,
    /// By system, what the pilot has sold there today.
    sales: BTreeMap<Arc<str>, Tally>,
}

impl Pilot {
    /// The commodities that are traded.
    pub fn commodities(&self) -> impl Iterator<Item = &Commodity> {
        self.almanac()
            .commodities
            .iter()
            .filter(|it| it.prices.is_some())
    }

    /// What a ton costs in a system today, if it is traded there.
    pub fn price(&self, system: &str, commodity: &str) -> Option<i64> {
        let &usual = self
            .universe()
            .find::<System>(system)?
            .1
            .prices
            .get(commodity)?;
        let column = self.commodities().position(|it| *it.name == *commodity);
        let surplus = column.and_then(|it| self.market.surplus.get(system)?.get(it).copied());
        let shift = -SWING * libm::erf(surplus.unwrap_or(0.0) / GLUT);
        Some(count(usual) + shift as i64).filter(|&it| it > 0)
    }

    /// What was paid, on the whole, for so many tons of those that are carried.
    pub fn cost_basis(&self, commodity: &str, tons: i64) -> i64 {
        let held: i64 = self.holds().map(|it| it.goods.get(commodity)).sum();
        (i128::from(self.basis.get(commodity)) * i128::from(tons))
            .checked_div(held.into())
            .unwrap_or(0) as i64
    }

    /// Buys up to so many tons or, for a negative number, sells them.
    pub fn trade(&mut self, commodity: &str, tons: i64) {
        let Some(price) = self.price(&self.here.system, commodity) else {
            return;
        };
        let most = self
            .free_room()
            .tons
            .min(self.account.credits / price)
            .max(0);
        let tons = tons.max(-self.cargo.goods.get(commodity)).min(most);
        self.basis.add(
            commodity,
            if tons > 0 {
                tons * price
            } else {
                self.cost_basis(commodity, tons)
            },
        );
        self.cargo.goods.add(commodity, tons);
        self.account.add(-tons.saturating_mul(price));
        // Only selling moves the price, or a pilot could push it up and then sell again.
        if tons < 0 {
            let sales = Arc::make_mut(&mut self.market)
                .sales
                .entry(Arc::clone(&self.here.system));
            sales.or_default().add(commodity, -tons);
        }
    }

    /// Sells all goods that are traded here, and all that was mined.
    pub fn sell_all(&mut self) {
        let (cargo, snapshot) = (self.cargo.clone(), Arc::clone(&self.snapshot));
        cargo
            .goods
            .iter()
            .for_each(|(name, tons)| self.trade(name, -tons));
        let is_mined = |name| attribute_of(&snapshot.universe, name, attribute::MINABLE) > 0.0;
        for (name, count) in cargo.outfits.iter().filter(|it| is_mined(it.0)) {
            self.cargo.outfits.take(name, count);
            self.sell_outfits(name, count);
        }
    }

    /// Takes the money for outfits that the pilot has parted with.
    pub(crate) fn sell_outfits(&mut self, name: &str, count: i64) {
        self.account
            .add(self.price_of(&Ware::Outfit(name.into()), count, Seller::Pilot));
        self.sell_ware(Ware::Outfit(name.into()), count);
        self.stock.add(name, count - self.stock.get(name).min(0));
    }

    /// Lets every system produce and consume for a day, and trade with its neighbours.
    pub(crate) fn step_economy(&mut self) {
        let (universe, mut dice) = (self.universe(), self.dice.clone());
        let names = Vec::from_iter(self.commodities().map(|it| &*it.name));
        let today = |name: &str, column: usize| {
            let sold = self
                .market
                .sales
                .get(name)
                .map_or(0, |it| it.get(names[column]));
            self.market
                .surplus
                .get(name)
                .and_then(|it| it.get(column))
                .copied()
                .unwrap_or(0.0)
                + sold as f64
        };
        let mut exports = rustc_hash::FxHashMap::default();
        for (id, system) in universe.all::<System>() {
            let share = |column| {
                EXPORTED * today(universe.name(id), column) / system.links.len().max(1) as f64
            };
            exports.insert(id, Vec::from_iter((0..names.len()).map(share)));
        }
        let mut surplus = BTreeMap::new();
        for (id, system) in universe
            .all::<System>()
            .filter(|it| !it.1.prices.is_empty())
        {
            let tomorrow = |(column, name): (usize, &&str)| {
                let imports: f64 = system
                    .links
                    .iter()
                    .filter_map(|it| Some(exports.get(it)?[column]))
                    .sum();
                let tons =
                    KEPT * today(universe.name(id), column) + OUTPUT * dice.normal() + imports;
                if system.prices.contains_key(*name) {
                    tons
                } else {
                    0.0
                }
            };
            surplus.insert(
                universe.name(id).into(),
                names.iter().enumerate().map(tomorrow).collect(),
            );
        }
        (self.market, self.dice) = (
            Arc::new(Market {
                surplus,
                sales: BTreeMap::new(),
            }),
            dice,
        );
    }

    pub(crate) fn load_economy(&mut self, block: &Statement<'_>) {
        let (mut market, mut columns) = (Market::default(), Vec::new());
        for (key, line) in read::<EconomyKey>(block.node) {
            match key {
                EconomyKey::Purchases => {
                    for sale in line.children() {
                        let [system, commodity] =
                            [0, 1].map(|it| sale.text(it).unwrap_or_default());
                        market
                            .sales
                            .entry(system.into())
                            .or_default()
                            .add(commodity, -sale.number(2).map_or(0, count));
                    }
                }
                EconomyKey::Headings => {
                    columns = self
                        .commodities()
                        .map(|it| line.arguments().position(|name| *name.text == *it.name))
                        .collect()
                }
                EconomyKey::Supply => {
                    let tons = columns
                        .iter()
                        .map(|it| it.and_then(|it| line.number(it + 1)).unwrap_or(0.0));
                    market
                        .surplus
                        .insert(line.node.first().text.into(), tons.collect());
                }
            }
        }
        self.market = Arc::new(market);
    }

    pub(crate) fn write_economy(&self, out: &mut Scribe) {
        out.open(SaveKey::Economy, &[], |out| {
            if !self.market.sales.is_empty() {
                out.open(EconomyKey::Purchases, &[], |out| {
                    for (system, sales) in &self.market.sales {
                        sales.iter().for_each(|(name, tons)| {
                            out.tokens([&**system, name, &(-tons).to_string()])
                        });
                    }
                });
            }
            out.put(
                EconomyKey::Headings,
                &Vec::from_iter(self.commodities().map(|it| &it.name as _)),
            );
            for (system, surplus) in &self.market.surplus {
                out.tokens(
                    [system.to_string()]
                        .into_iter()
                        .chain(surplus.iter().map(|&it| count(it).to_string())),
                );
            }
        });
    }
}
