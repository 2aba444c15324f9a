//! Which ships and outfits to lend.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_schema::attribute;
use skywright_universe::{Outfit, Ship, Shipyard};

use super::demand::Leaf;
use super::grant::refit;
use super::{Assumption, Setup, Stowage};
use crate::{Pilot, Vessel};

/// No remedy lends more ships or outfits of one kind.
const MOST_COPIES: i64 = 200;

/// A model or a variant, as it comes new.
#[derive(Debug)]
pub(crate) struct Listing {
    pub(super) variant: Arc<str>,
    pub(super) ship: Vessel,
}

impl Pilot {
    /// Every ship. Those that can travel come first, then those that are sold, then the cheapest.
    pub(super) fn catalogue(&self) -> &[Listing] {
        self.almanac().catalogue.get_or_init(|| {
            let universe = &self.snapshot.universe;
            let sold = FxHashSet::from_iter(universe.all::<Shipyard>().flat_map(|it| &it.1.stock));
            let mut listings = Vec::from_iter(universe.all::<Ship>().filter_map(|(id, _)| {
                let ship = self.stock_ship(universe.name(id))?;
                let fault = ship.flight_faults(universe).next();
                let rank = (
                    fault.map(|it| it.is_grounding()),
                    !sold.contains(&id),
                    ship.total(attribute::COST) as i64,
                );
                let variant = universe.name(id).into();
                Some((rank, Listing { variant, ship }))
            }));
            listings.sort_by_key(|it| it.0);
            listings.into_iter().map(|it| it.1).collect()
        })
    }
}

impl Setup {
    /// The first that is for sale here and can fly, or else the first of the catalogue.
    pub(super) fn first_ship(&self) -> Option<Arc<str>> {
        let (pilot, shelves) = (&self.pilot, self.pilot.shipyard());
        let can_fly = |name: &&Arc<str>| {
            pilot.stock_ship(name).is_some_and(|ship| {
                let mut faults = ship.flight_faults(pilot.universe());
                ship.can_be_flagship() && !faults.any(|it| it.is_grounding())
            })
        };
        let for_sale = shelves.iter().flat_map(|it| &it.1).find(can_fly);
        let listed = || pilot.catalogue().iter().map(|it| &it.variant).find(can_fly);
        for_sale.or_else(listed).cloned()
    }

    /// So many more of an outfit in the flagship, if that outfit is defined.
    pub(super) fn installation(&self, name: &str, count: i64) -> Option<Assumption> {
        let (_, outfit) = self.pilot.snapshot.universe.find::<Outfit>(name)?;
        let stowage = match self.pilot.flagship()?.loadout.room_for(outfit, count) {
            room if room == count => Stowage::Installed,
            _ => Stowage::Crammed,
        };
        Some(Assumption::Outfit(name.into(), count, stowage))
    }

    /// Changes to the fleet after which a leaf may hold, the least first.
    pub(super) fn fleet_options<'s>(
        &'s self,
        leaf: &'s Leaf<'_>,
    ) -> impl Iterator<Item = Vec<Assumption>> + 's {
        /// Enough for one to suit the other demands too.
        const MOST_FLAGSHIPS: usize = 24;
        let flagships = move |is_wanted: bool| {
            let found = self
                .flagships(leaf)
                .take(usize::from(is_wanted) * MOST_FLAGSHIPS);
            found.map(|it| vec![it])
        };
        let escorts = leaf.names.iter().flat_map(|it| self.escorts(leaf, it));
        let fittings = leaf.names.iter().flat_map(|it| self.fittings(leaf, it));
        // A ship that is named is more use as an escort, since the flagship may need to be another.
        let prefers_escorts = self.is_ship_chosen
            || self.loan.is_none()
            || leaf.reads(|it| it.starts_with("ship model"));
        fittings
            .chain(flagships(!prefers_escorts))
            .chain(escorts.map(|it| vec![it]))
            .chain(flagships(prefers_escorts))
            .chain([vec![Assumption::Alone]])
    }

    fn flagships<'s>(&'s self, leaf: &'s Leaf<'_>) -> impl Iterator<Item = Assumption> + 's {
        let mut trial = self.pilot.clone();
        let (old, id) = (self.loan.as_ref().map(|it| it.0), trial.new_id());
        let hold = old.and_then(|it| trial.decommission(it)).map(|it| it.hold);
        let others = Arc::clone(&trial.fleet);
        trial.flown = trial.flown.map(|_| id);
        let listings = self.pilot.catalogue().iter();
        let suiting = listings.filter(move |it| {
            let mut ship = self.delivered(it);
            (ship.id, ship.hold) = (id, hold.clone().unwrap_or_default());
            trial.fleet = Arc::new([ship].into_iter().chain(others.iter().cloned()).collect());
            it.ship.can_be_flagship() && leaf.holds(&trial)
        });
        suiting.map(|it| Assumption::Flagship(Arc::clone(&it.variant)))
    }

    /// As few as will do of the first ship that moves a condition, and of those that move it most.
    fn escorts(&self, leaf: &Leaf<'_>, condition: &str) -> Vec<Assumption> {
        let mut trial = self.pilot.clone();
        let old = trial.value(condition).unwrap_or(0);
        let gains = Vec::from_iter(self.pilot.catalogue().iter().filter_map(|it| {
            Arc::make_mut(&mut trial.fleet).push(self.delivered(it));
            let gain = trial.value(condition).unwrap_or(0).saturating_sub(old);
            Arc::make_mut(&mut trial.fleet).pop();
            (gain != 0).then_some((gain, it))
        }));
        let picks = [
            gains.first(),
            gains.iter().min_by_key(|it| std::cmp::Reverse(it.0)),
            gains.iter().min_by_key(|it| it.0),
        ];
        let mut found = Vec::from_iter(picks.into_iter().flatten().filter_map(|&(_, listing)| {
            let mut trial = self.pilot.clone();
            let count = (1..=MOST_COPIES).find(|_| {
                Arc::make_mut(&mut trial.fleet).push(self.delivered(listing));
                leaf.holds(&trial)
            })?;
            Some((count, &listing.variant))
        }));
        found.sort_by_key(|it| it.0);
        found.dedup();
        let escorts = |(count, variant)| Assumption::Escorts(Arc::clone(variant), count);
        found.into_iter().map(escorts).collect()
    }

    /// For a condition that reads an attribute: outfits that bring it, or the loss of those that do.
    fn fittings(&self, leaf: &Leaf<'_>, condition: &str) -> Vec<Vec<Assumption>> {
        const MOST_OUTFITS: usize = 3;
        let Some((_, name)) = condition.split_once("ship attribute: ") else {
            return Vec::new();
        };
        let universe = &self.pilot.snapshot.universe;
        let outfits = universe.all::<Outfit>();
        let mut outfits = Vec::from_iter(outfits.filter(|it| it.1.attributes.get(name) != 0.0));
        outfits.sort_by_key(|it| it.1.attributes.get(attribute::MASS) as i64);
        let outfits = outfits.iter().map(|it| universe.name(it.0));
        let gains = outfits.clone().take(MOST_OUTFITS).filter_map(|outfit| {
            let mut trial = self.pilot.clone();
            let count = (1..=MOST_COPIES).find(|_| {
                if let Some(ship) = trial.flagship_mut() {
                    refit(ship, universe, outfit, |old| old + 1);
                }
                leaf.holds(&trial)
            })?;
            Some(vec![self.installation(outfit, count)?])
        });
        let is_owned =
            |outfit: &&str| (self.pilot.fleet.iter()).any(|it| it.installed(universe, outfit) > 0);
        let losses = outfits.filter(is_owned);
        let losses = losses.map(|it| Assumption::NoOutfit(it.into())).collect();
        gains.chain([losses]).collect()
    }

    fn delivered(&self, listing: &Listing) -> Vessel {
        let mut ship = listing.ship.clone();
        ship.place.clone_from(&self.pilot.here);
        ship
    }
}
