//! Buying and selling ships and outfits.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skywright_schema::attribute;
use skywright_schema::condition::LICENSE_PREFIX;
use skywright_schema::tables::RootKey;
use skywright_script::{Host, numeral};
use skywright_universe::{Filter, Id, Object, Outfit, Planet, Proviso, Ship, Shop};
use uuid::Uuid;

use crate::hold::{Hold, mass_of};
use crate::ledger::{Seller, Ware};
use crate::{Pilot, Vessel};

const LICENSE_SUFFIX: &str = " License";

/// Where an outfit can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// For sale.
    Shop,
    /// Installed in this ship.
    Ship(Uuid),
    /// In the fleet's cargo.
    Cargo,
    /// Left on this planet.
    Storage,
}

/// Why a deal is not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// There is none where it was to come from.
    #[error("There is none to be had from there.")]
    Lacking,
    /// The pilot is so many credits short.
    #[error("You are {} short.", numeral::credits(*.0))]
    Poor(i64),
    /// It takes a licence that is not sold here.
    #[error("It takes the {0} licence, which you cannot buy here.")]
    Unlicensed(String),
    /// It is a map or a licence that the pilot has.
    #[error("It would give you nothing that you do not have.")]
    Needless,
    /// It is not something to install.
    #[error("It is not something that can be installed.")]
    Uninstallable,
    /// Installing or removing it would leave too little of this attribute.
    #[error("That would leave the ship short of \"{0}\".")]
    NoRoom(String),
    /// The holds are too full.
    #[error("There is no room for it in your cargo.")]
    HoldFull,
}

/// The things of one category that a shop shows, in order.
pub type Shelf = (String, Vec<Arc<str>>);

/// What the planet's shops sell, which is settled on landing. A shop may be there and sell nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shops {
    ships: Option<Arc<[Arc<str>]>>,
    outfits: Option<Arc<[Arc<str>]>>,
}

impl Pilot {
    /// The ships for sale here.
    pub fn shipyard(&self) -> Vec<Shelf> {
        let ships = self.shops.ships.as_deref().unwrap_or_default();
        let hulls = ships
            .iter()
            .filter_map(|it| Some((&**it, self.stock_ship(it)?.loadout.ship.hull.clone())));
        self.shelve(hulls.collect(), RootKey::ShipCategories)
    }

    /// The outfits for sale here, and those that the pilot has here.
    pub fn outfitter(&self) -> Vec<Shelf> {
        let universe = &self.snapshot.universe;
        let mut names = self.outfits_on_sale();
        if self.shops.outfits.is_some() {
            let spare = [&self.stock, &self.cargo.outfits, &self.storage().outfits]
                .into_iter()
                .flat_map(|it| it.iter());
            names.extend(spare.filter(|it| it.1 > 0).map(|it| &**it.0));
            names.extend(
                self.ships_here()
                    .flat_map(|it| it.outfits(universe))
                    .map(|it| it.0),
            );
        }
        let outfits = names
            .into_iter()
            .filter_map(|it| Some((it, universe.find::<Outfit>(it)?.1.clone())));
        self.shelve(outfits.collect(), RootKey::OutfitCategories)
    }

    /// Whether the pilot can go into a shipyard here.
    pub fn has_shipyard(&self) -> bool {
        self.has_services() && self.shops.ships.is_some()
    }

    /// Likewise, an outfitter.
    pub fn has_outfitter(&self) -> bool {
        self.has_services() && self.shops.outfits.is_some()
    }

    /// A ship of a model or a variant, as a shipyard would sell it.
    pub fn stock_ship(&self, variant: &str) -> Option<Vessel> {
        Vessel::new(
            &self.snapshot.universe,
            variant,
            Uuid::nil(),
            self.here.clone(),
        )
    }

    /// What a shipyard asks for a new ship, without any licences.
    pub fn ship_price(&self, ship: &Vessel) -> i64 {
        self.price_of_ship(ship, Seller::Shop)
    }

    /// What it pays for one of the pilot's.
    pub fn ship_value(&self, ship: &Vessel) -> i64 {
        self.price_of_ship(ship, Seller::Pilot)
    }

    /// What an outfitter asks for one of an outfit, and what it pays for one.
    pub fn outfit_prices(&self, outfit: &str) -> [i64; 2] {
        [Seller::Shop, Seller::Pilot].map(|it| self.price_of(&Ware::Outfit(outfit.into()), 1, it))
    }

    /// What is left on this planet.
    pub fn storage(&self) -> &Hold {
        static EMPTY: std::sync::LazyLock<Hold> = std::sync::LazyLock::new(Hold::default);
        self.here
            .planet
            .as_ref()
            .and_then(|it| self.past.storage.get(it))
            .unwrap_or(&EMPTY)
    }

    /// How many of an outfit are in a place. A shop that sells it has no end of them.
    pub fn count_in(&self, store: Store, outfit: &str) -> i64 {
        match store {
            Store::Shop if self.outfits_on_sale().contains(&outfit) => i64::MAX,
            Store::Shop => self.stock.get(outfit).max(0),
            Store::Ship(id) => self
                .vessel(id)
                .map_or(0, |it| it.installed(&self.snapshot.universe, outfit)),
            Store::Cargo => self.cargo.outfits.get(outfit),
            Store::Storage => self.storage().outfits.get(outfit),
        }
    }

    /// What buying a ship would cost, with any licences that it takes.
    pub fn quote_ship(&self, variant: &str) -> Result<i64, Refusal> {
        let ship = self.stock_ship(variant).ok_or(Refusal::Lacking)?;
        self.afford(self.ship_price(&ship), &ship.loadout.ship.hull)
    }

    /// Buys a ship. With no name, it gets one at random.
    pub fn buy_ship(&mut self, variant: &str, name: &str) -> Result<Uuid, Refusal> {
        let (cost, ship) = (
            self.quote_ship(variant)?,
            self.stock_ship(variant).ok_or(Refusal::Lacking)?,
        );
        let id = self
            .commission(variant, Some(name))
            .ok_or(Refusal::Lacking)?;
        self.pay_with_licenses(cost, &ship.loadout.ship.hull);
        for (ware, count) in self.wares_of(&ship) {
            if let Ware::Outfit(name) = &ware {
                self.stock.take(name, count);
            }
            self.buy_ware(ware, count);
        }
        Ok(id)
    }

    /// Sells a ship. Its outfits go with it, or into storage.
    pub fn sell_ship(&mut self, id: Uuid, keeps_outfits: bool) {
        self.fail_missions_that_need(id);
        let Some(mut ship) = self.decommission(id) else {
            return;
        };
        self.cargo.absorb(std::mem::take(&mut ship.hold));
        for (ware, count) in self.wares_of(&ship) {
            match ware {
                Ware::Outfit(name) if keeps_outfits => self.storage_mut().outfits.add(&name, count),
                Ware::Outfit(name) => self.sell_outfits(&name, count),
                hull => {
                    self.account.add(self.price_of(&hull, 1, Seller::Pilot));
                    self.sell_ware(hull, 1);
                }
            }
        }
    }

    /// Moves one of an outfit, and pays or is paid if either place is the shop.
    pub fn move_outfit(&mut self, name: &str, from: Store, to: Store) -> Result<(), Refusal> {
        let snapshot = Arc::clone(&self.snapshot);
        let found = snapshot
            .universe
            .find::<Outfit>(name)
            .filter(|_| self.count_in(from, name) > 0);
        let (_, outfit) = found.ok_or(Refusal::Lacking)?;
        let cost = (from == Store::Shop)
            .then(|| self.afford(self.outfit_prices(name)[0], outfit))
            .transpose()?;
        if let Some(cost) = cost.filter(|_| {
            outfit.attributes.get(attribute::MAP) > 0.0 || name.ends_with(LICENSE_SUFFIX)
        }) {
            self.learn(name, outfit)?;
            self.pay_with_licenses(cost, outfit);
            return Ok(());
        }
        match to {
            Store::Ship(_) if outfit.attributes.get(attribute::INSTALLABLE) < 0.0 => {
                return Err(Refusal::Uninstallable);
            }
            Store::Ship(id) => self.fit(id, name, 1)?,
            Store::Cargo
                if mass_of(&snapshot.universe, name) > self.free_room().tons.max(0) as f64 =>
            {
                return Err(Refusal::HoldFull);
            }
            _ => {}
        }
        match from {
            Store::Ship(id) => self.unfit(id, (name, outfit), to)?,
            Store::Cargo => self.cargo.outfits.add(name, -1),
            Store::Storage => self.storage_mut().outfits.add(name, -1),
            Store::Shop => {
                self.pay_with_licenses(cost.unwrap_or(0), outfit);
                self.stock.take(name, 1);
                self.buy_ware(Ware::Outfit(name.into()), 1);
            }
        }
        self.deposit(name, 1, to);
        Ok(())
    }

    pub(crate) fn stock_shops(&mut self) {
        self.shops = Shops {
            ships: self.on_sale::<Ship>(|it| (&it.shipyards, &it.to_access_shipyard)),
            outfits: self.on_sale::<Outfit>(|it| (&it.outfitters, &it.to_access_outfitter)),
        };
    }

    pub(crate) fn storage_mut(&mut self) -> &mut Hold {
        let planet = self.here.name().into();
        self.past_mut().storage.entry(planet).or_default()
    }

    fn deposit(&mut self, name: &str, count: i64, store: Store) {
        match store {
            Store::Shop => self.sell_outfits(name, count),
            Store::Cargo => self.cargo.outfits.add(name, count),
            Store::Storage => self.storage_mut().outfits.add(name, count),
            Store::Ship(_) => {}
        }
    }

    /// Installs or removes one, and has the outfitter's people see to the rest.
    fn fit(&mut self, ship: Uuid, name: &str, change: i64) -> Result<(), Refusal> {
        let snapshot = Arc::clone(&self.snapshot);
        let (ship, universe) = (
            self.own_ship_mut(ship).ok_or(Refusal::Lacking)?,
            &snapshot.universe,
        );
        if ship.install(universe, name, change) == 0 {
            let attributes = &universe
                .find::<Outfit>(name)
                .ok_or(Refusal::Lacking)?
                .1
                .attributes;
            let is_short = |&(it, each): &(&str, f64)| {
                attribute::least(it)
                    .is_some_and(|least| ship.total(it) + each * (change as f64) < least)
            };
            return Err(Refusal::NoRoom(
                attributes
                    .iter()
                    .find(is_short)
                    .map_or(attribute::REQUIRED_CREW, |it| it.0)
                    .to_owned(),
            ));
        }
        ship.recharge(|_| true, true);
        Ok(())
    }

    /// The ammunition that an outfit held goes where the outfit does.
    fn unfit(
        &mut self,
        id: Uuid,
        (name, outfit): (&str, &Outfit),
        to: Store,
    ) -> Result<(), Refusal> {
        let snapshot = Arc::clone(&self.snapshot);
        let universe = &snapshot.universe;
        let ammo = outfit
            .ammo
            .or(outfit.weapon.as_deref().and_then(|it| it.ammo))
            .map_or("", |it| universe.name(it));
        let shift = |pilot: &mut Self, count| {
            pilot
                .own_ship_mut(id)
                .map_or(0, |it| it.install(universe, ammo, count))
        };
        let unloaded = -shift(self, if ammo == name { 0 } else { i64::MIN });
        let outcome = self.fit(id, name, -1);
        let left_over = unloaded - shift(self, unloaded);
        self.deposit(ammo, left_over, to);
        outcome
    }

    /// Takes in a map or a licence.
    fn learn(&mut self, name: &str, outfit: &Outfit) -> Result<(), Refusal> {
        let reach = outfit.attributes.get(attribute::MAP);
        match name.strip_suffix(LICENSE_SUFFIX) {
            Some(license) if !self.has_license(license) => {
                self.set(&[LICENSE_PREFIX, license].concat(), 1)
            }
            None if !self.has_charted(reach) => self.chart_around(reach),
            _ => return Err(Refusal::Needless),
        }
        Ok(())
    }

    fn has_license(&self, name: &str) -> bool {
        self.value(&[LICENSE_PREFIX, name].concat()) == Some(1)
    }

    /// A price with that of the licences that the pilot lacks, if the pilot can pay it.
    fn afford(&self, mut cost: i64, ware: &Outfit) -> Result<i64, Refusal> {
        for license in ware.licenses.iter().filter(|it| !self.has_license(it)) {
            let name = [license, LICENSE_SUFFIX].concat();
            let price = Some(self.outfit_prices(&name)[0])
                .filter(|&it| it > 0 && self.outfits_on_sale().contains(&&*name));
            cost = cost.saturating_add(price.ok_or_else(|| Refusal::Unlicensed(license.clone()))?);
        }
        match cost.saturating_sub(self.account.credits) {
            short @ 1.. if cost > 0 => Err(Refusal::Poor(short)),
            _ => Ok(cost),
        }
    }

    fn pay_with_licenses(&mut self, cost: i64, ware: &Outfit) {
        self.account.add(cost.saturating_neg());
        ware.licenses
            .iter()
            .for_each(|it| self.set(&[LICENSE_PREFIX, it].concat(), 1));
    }

    fn outfits_on_sale(&self) -> Vec<&str> {
        let outfits = self.shops.outfits.as_deref().unwrap_or_default();
        outfits.iter().map(|it| &**it).collect()
    }

    /// What the planet's own shops of one kind sell, and those that open wherever their tests hold.
    fn on_sale<T: Object>(
        &self,
        own: impl Fn(&Planet) -> (&IndexSet<Id<Shop<T>>, FxBuildHasher>, &Proviso),
    ) -> Option<Arc<[Arc<str>]>>
    where
        Shop<T>: Object + 'static,
    {
        let universe = self.universe();
        let (listed, _) = self.planet().map(own).filter(|it| self.allows(it.1))?;
        let opens_here = |shop: &Shop<T>| {
            let filter = Filter::of_lines(shop.location.blocks().flat_map(|it| it.children()));
            shop.roams() && self.allows(&shop.to_sell) && self.is_on_a_planet_of(&filter)
        };
        let mut shops = universe
            .all::<Shop<T>>()
            .filter(|(id, shop)| listed.contains(id) || opens_here(shop))
            .peekable();
        shops.peek()?;
        let wares = shops
            .flat_map(|it| &it.1.stock)
            .filter(|&&it| universe.get(it).is_some());
        Some(wares.map(|&it| universe.name(it).into()).collect())
    }

    /// A thing whose category is not a known one is on no shelf.
    fn shelve(&self, mut wares: Vec<(&str, Outfit)>, categories: RootKey) -> Vec<Shelf> {
        let series = self.categories(RootKey::Series);
        let rank = |it: &Outfit| {
            (
                series
                    .iter()
                    .position(|&name| Some(name) == it.series.as_deref())
                    .unwrap_or(usize::MAX),
                it.index as i64,
            )
        };
        wares.sort_by_key(|(name, it)| (rank(it), *name));
        wares.dedup_by_key(|it| it.0);
        let shelf = |category: &str| {
            let names = wares
                .iter()
                .filter(|it| it.1.category.as_deref() == Some(category));
            (
                category.to_owned(),
                Vec::from_iter(names.map(|it| it.0.into())),
            )
        };
        self.categories(categories)
            .into_iter()
            .map(shelf)
            .filter(|it| !it.1.is_empty())
            .collect()
    }
}
