//! The ship that offers a boarding or an assisting mission.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_analysis::{Mission, Venue};
use skywright_schema::Key as _;
use skywright_schema::tables::FilterKey;
use skywright_universe::{Fleet, Government, Outfit};
use uuid::Uuid;

use super::hangar::Listing;
use super::{Assumption, Hindrance, Setup};
use crate::Pilot;

impl Setup {
    /// Puts a ship alongside that passes a mission's source: one that some fleet has, if any does.
    pub(super) fn meet_host(&mut self, mission: &Mission<'_>) -> Result<Uuid, Hindrance> {
        let (pilot, source) = (self.pilot.clone(), mission.source());
        let filter = (source.as_ref().filter(|it| it.name.is_none())).map(|it| it.filter());
        let lines =
            Vec::from_iter(FilterKey::table().read(source.into_iter().flat_map(|it| it.tests)));
        let listed = |key| {
            let lines = lines
                .iter()
                .filter(move |it| it.is(key) && it.modifier.is_none());
            lines.map(|it| Vec::from_iter(it.items().map(|it| it.text)))
        };
        let is_defined = |it: &&str| pilot.universe().find::<Outfit>(it).is_some();
        let loot = Vec::from_iter(
            listed(FilterKey::Outfits).filter_map(|it| it.into_iter().find(is_defined)),
        );
        let (named, is_hostile) = (
            Vec::from_iter(listed(FilterKey::Government).flatten()),
            mission.venue() == Venue::Boarding,
        );
        let mut crews = crews(&pilot, &named);
        crews.sort_by_key(|it| (!it.2, pilot.is_enemy(it.0) != is_hostile));
        let (id, mut phrases) = (self.pilot.new_id(), self.pilot.phrases());
        for carried in [&[][..], &loot] {
            for &(government, listing, _) in &crews {
                let mut ship = listing.ship.clone();
                (ship.id, ship.place) = (id, pilot.here.clone());
                carried.iter().for_each(|it| ship.hold.outfits.add(it, 1));
                self.pilot.missions.host = Some(self.pilot.admit(ship, government, None));
                if filter
                    .as_ref()
                    .is_some_and(|it| !self.pilot.is_aboard_a_ship_of(it))
                {
                    continue;
                }
                if let Some(host) = self.pilot.traffic.strangers.get_mut(&id) {
                    let name = phrases.draw("civilian").map(Arc::from);
                    host.vessel.name = name.unwrap_or_else(|| Arc::clone(&host.vessel.model));
                    host.has_been_boarded = true;
                }
                // A friend is helped, and only an enemy is boarded.
                if pilot.is_enemy(government) != is_hostile {
                    self.grant(Assumption::Hostility(government.into(), is_hostile));
                }
                self.grant(Assumption::Host(
                    Arc::clone(&listing.variant),
                    government.into(),
                ));
                return Ok(id);
            }
        }
        self.pilot.dismiss(id);
        Err(Hindrance::NoHost)
    }
}

/// Governments with ships that they may fly, and whether some fleet has them do so.
fn crews<'a>(pilot: &'a Pilot, named: &[&'a str]) -> Vec<(&'a str, &'a Listing, bool)> {
    let (universe, catalogue) = (pilot.universe(), pilot.catalogue());
    let listings = FxHashMap::from_iter(catalogue.iter().map(|it| (&*it.variant, it)));
    let mut crews = Vec::new();
    for (_, fleet) in universe.all::<Fleet>() {
        let government = fleet.government.map(|it| universe.name(it));
        let government = government.filter(|it| named.is_empty() || named.contains(it));
        let ships = fleet.variants.iter().flat_map(|it| &it.ships);
        crews.extend(
            ships.filter_map(|it| Some((government?, *listings.get(universe.name(it.0))?, true))),
        );
    }
    let defined = named
        .iter()
        .copied()
        .filter(|it| universe.find::<Government>(it).is_some());
    let any = (universe.all::<Government>().map(|it| universe.name(it.0)))
        .find(|&it| named.is_empty() && it != Pilot::GOVERNMENT);
    for government in defined.chain(any) {
        crews.extend(catalogue.iter().map(|it| (government, it, false)));
    }
    crews
}
