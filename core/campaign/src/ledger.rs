//! How old ships and outfits are, and what that takes off their price.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::Datelike;
use skywright_schema::tables::{GameruleKey, LedgerKey, SaveKey};
use skywright_schema::{Statement, attribute, read};
use skywright_universe::{Loadout, Outfit, Ship};

use crate::scribe::{Scribe, count};
use crate::{Pilot, Vessel};

/// A hull of some model, or an outfit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ware {
    Ship(Arc<str>),
    Outfit(Arc<str>),
}

/// For each ware, how many were new on each day. The ages belong to no ship in particular.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger(BTreeMap<Ware, BTreeMap<i64, i64>>);

/// Who parts with a ware. The pilot sells the newest first, and a shop the oldest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seller {
    Pilot,
    Shop,
}

impl Ledger {
    /// The days on which the next so many were new, with how many on each. The rest were on `usual`.
    fn next(&self, ware: &Ware, mut wanted: i64, seller: Seller, usual: i64) -> Vec<(i64, i64)> {
        let mut lots = Vec::from_iter(
            self.0
                .get(ware)
                .into_iter()
                .flatten()
                .map(|(&day, &count)| (day, count)),
        );
        if seller == Seller::Pilot {
            lots.reverse();
        }
        lots.push((usual, i64::MAX));
        for (_, count) in &mut lots {
            *count = wanted.min(*count).max(0);
            wanted -= *count;
        }
        lots
    }

    fn add(&mut self, ware: &Ware, day: i64, count: i64) {
        let lots = self.0.entry(ware.clone()).or_default();
        *lots.entry(day).or_default() += count;
        lots.retain(|_, count| *count > 0);
    }

    pub(crate) fn load(&mut self, block: &Statement<'_>) {
        for (key, line) in read::<LedgerKey>(block.node) {
            let name = line.text(0).unwrap_or_default().into();
            let ware = if key == LedgerKey::Ship {
                Ware::Ship(name)
            } else {
                Ware::Outfit(name)
            };
            for (day, number) in line
                .children()
                .filter_map(|it| it.number(0).zip(it.number(1)))
            {
                self.add(&ware, count(day), count(number));
            }
        }
    }

    pub(crate) fn write(&self, out: &mut Scribe, key: SaveKey) {
        out.open(key, &[], |out| {
            for (ware, lots) in &self.0 {
                match ware {
                    Ware::Ship(name) => out.tally(LedgerKey::Ship, &[name], lots),
                    Ware::Outfit(name) => out.tally(LedgerKey::Outfit, &[name], lots),
                }
            }
        });
    }
}

impl Pilot {
    /// What a shop pays for so many of a ware, or asks for them.
    pub(crate) fn price_of(&self, ware: &Ware, count: i64, seller: Seller) -> i64 {
        let universe = &self.snapshot.universe;
        let attributes = match ware {
            Ware::Ship(name) => universe
                .find::<Ship>(name)
                .and_then(|it| Some(Loadout::of(universe, it.0)?.ship.hull.attributes)),
            Ware::Outfit(name) => universe
                .find::<Outfit>(name)
                .map(|it| it.1.attributes.clone()),
        };
        let attributes = attributes.unwrap_or_default();
        // Minerals and the like do not age.
        let share = |day: i64| match attributes.get(attribute::INSTALLABLE) < 0.0 {
            true => 1.0,
            false => self.share_at_age(self.today() - day),
        };
        let shares: f64 = self
            .lots(ware, count, seller)
            .iter()
            .map(|&(day, count)| share(day) * count as f64)
            .sum();
        (shares * attributes.get(attribute::COST)) as i64
    }

    /// Likewise for a hull with its outfits.
    pub(crate) fn price_of_ship(&self, ship: &Vessel, seller: Seller) -> i64 {
        self.wares_of(ship).iter().fold(0, |sum, (ware, count)| {
            sum.saturating_add(self.price_of(ware, *count, seller))
        })
    }

    pub(crate) fn wares_of(&self, ship: &Vessel) -> Vec<(Ware, i64)> {
        let outfits = ship
            .outfits(&self.snapshot.universe)
            .map(|(name, count)| (Ware::Outfit(name.into()), count));
        outfits
            .chain([(Ware::Ship(Arc::clone(&ship.model)), 1)])
            .collect()
    }

    /// What all the ships would sell for at once.
    pub(crate) fn fleet_value(&self) -> i64 {
        let mut counts = BTreeMap::<_, i64>::new();
        for (ware, count) in self.fleet.iter().flat_map(|it| self.wares_of(it)) {
            *counts.entry(ware).or_default() += count;
        }
        counts.iter().fold(0, |sum, (ware, &count)| {
            sum.saturating_add(self.price_of(ware, count, Seller::Pilot))
        })
    }

    /// Hands the ages of so many wares over to the shop.
    pub(crate) fn sell_ware(&mut self, ware: Ware, count: i64) {
        self.hand_over(&ware, count, Seller::Pilot);
    }

    pub(crate) fn buy_ware(&mut self, ware: Ware, count: i64) {
        self.hand_over(&ware, count, Seller::Shop);
    }

    /// Counts all that the pilot owns as new today.
    pub(crate) fn register_fleet(&mut self) {
        for (ware, count) in Vec::from_iter(self.fleet.iter().flat_map(|it| self.wares_of(it))) {
            self.buy_ware(ware, count);
        }
    }

    /// The share of its cost that the oldest of things is worth.
    pub(crate) fn scrap_share(&self) -> f64 {
        self.rule(GameruleKey::DepreciationMin, 0.25)
    }

    fn hand_over(&mut self, ware: &Ware, count: i64, seller: Seller) {
        for (day, count) in self.lots(ware, count, seller) {
            let sign = if seller == Seller::Pilot { 1 } else { -1 };
            let past = self.past_mut();
            past.fleet_ages.add(ware, day, -sign * count);
            past.stock_ages.add(ware, day, sign * count);
        }
    }

    /// What has no record is new in a shop, and as old as can be in the pilot's hands.
    fn lots(&self, ware: &Ware, count: i64, seller: Seller) -> Vec<(i64, i64)> {
        match seller {
            Seller::Pilot => {
                self.past
                    .fleet_ages
                    .next(ware, count, seller, self.today() - self.lifetime().1)
            }
            Seller::Shop => self.past.stock_ages.next(ware, count, seller, self.today()),
        }
    }

    fn today(&self) -> i64 {
        self.date.num_days_from_ce().into()
    }

    /// The ages at which a thing begins to lose value, and stops.
    fn lifetime(&self) -> (i64, i64) {
        let grace = count(self.rule(GameruleKey::DepreciationGracePeriod, 7.0));
        (
            grace,
            grace + count(self.rule(GameruleKey::DepreciationMaxAge, 1000.0)),
        )
    }

    fn share_at_age(&self, age: i64) -> f64 {
        let ((grace, end), least) = (self.lifetime(), self.scrap_share());
        let worn = (age - grace) as f64;
        match age {
            _ if age <= grace => 1.0,
            _ if age >= end => least,
            _ => {
                least
                    + (1.0 - least)
                        * libm::pow(self.rule(GameruleKey::DepreciationDaily, 0.997), worn)
                        * (1.0 - worn / end as f64)
            }
        }
    }
}
