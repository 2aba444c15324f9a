//! Going straight to what is to be tried, without playing up to it.

use skywright_analysis::{Mission, Venue};
use skywright_schema::{Kind, attribute};
use skywright_universe::{Loadout, Planet, Ship, Shipyard, System};
use uuid::Uuid;

use crate::contract::draw_up;
use crate::{Pilot, Whereabouts};

/// Why a shortcut cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShortcutError {
    /// A name is not defined.
    #[error("{0}")]
    Unknown(String),
    /// The pilot has no ship, and none that is defined can be flown.
    #[error("there is no ship to fly")]
    NoShip,
    /// This mission has nowhere to begin.
    #[error("no planet fits the source of mission \"{0}\"")]
    NoSource(String),
    /// This mission has nowhere to lead, or lacks something that it names.
    #[error("mission \"{0}\" needs a place or an object that cannot be found; see `skywright why`")]
    NoTerms(String),
}

impl Pilot {
    /// Gives the pilot a new flagship. With no name, only one who has none gets one: the first for
    /// sale here, or else the cheapest of any shipyard.
    pub fn lend_ship(&mut self, variant: Option<&str>) -> Result<(), ShortcutError> {
        let variant = match variant {
            Some(name) => name.to_owned(),
            None if self.flagship().is_some() => return Ok(()),
            None => self.any_ship().ok_or(ShortcutError::NoShip)?,
        };
        let ship = self.commission(&variant, None);
        self.promote(ship.ok_or_else(|| self.unknown(Kind::Ship, &variant))?);
        self.flagship().map(drop).ok_or(ShortcutError::NoShip)
    }

    /// Moves the pilot to a system, and onto its first planet if it has one.
    pub fn skip_to_system(&mut self, name: &str) -> Result<(), ShortcutError> {
        let universe = self.universe();
        let Some((_, system)) = universe.find::<System>(name) else {
            return Err(self.unknown(Kind::System, name));
        };
        let mut planets = system.objects.iter().filter_map(|it| it.planet);
        let planet = planets.find(|&it| universe.get(it).is_some_and(|it| it.wormhole.is_none()));
        self.move_to(Whereabouts {
            system: name.into(),
            planet: planet.map(|it| universe.name(it).into()),
        });
        Ok(())
    }

    /// Lands the pilot where a mission begins, in this system if it can, and offers it whatever its
    /// conditions say. A job is put on the board instead, and its id is given.
    pub fn skip_to_mission(&mut self, name: &str) -> Result<Option<Uuid>, ShortcutError> {
        let snapshot = self.snapshot.clone();
        let written = snapshot.index.story().find(Kind::Mission, name);
        let mission = written
            .and_then(|it| it.mission())
            .ok_or_else(|| self.unknown(Kind::Mission, name))?;
        let source = self.source_of(&mission);
        self.move_to(source.ok_or_else(|| ShortcutError::NoSource(name.to_owned()))?);
        self.resume(true);
        let contract =
            draw_up(self, &mission).ok_or_else(|| ShortcutError::NoTerms(name.to_owned()))?;
        let id = contract.id;
        self.missions.jobs.retain(|it| *it.name != *name);
        self.missions.offers.retain(|it| *it.name != *name);
        if contract.venue == Venue::Job {
            self.missions.jobs.insert(0, contract);
            return Ok(Some(id));
        }
        self.missions.offers.push(contract);
        self.present(id);
        Ok(None)
    }

    fn unknown(&self, kind: Kind, name: &str) -> ShortcutError {
        ShortcutError::Unknown(self.snapshot.index.no_such(kind, name))
    }

    fn any_ship(&self) -> Option<String> {
        let (universe, shelves) = (self.universe(), self.shipyard());
        let for_sale = shelves.iter().flat_map(|it| &it.1).map(|it| &**it);
        let can_fly = |name: &&str| {
            self.stock_ship(name)
                .is_some_and(|it| !it.flight_faults(universe).any(|it| it.is_grounding()))
        };
        let sold = universe
            .all::<Shipyard>()
            .flat_map(|it| &it.1.stock)
            .filter_map(|&it| Some((it, Loadout::of(universe, it)?)));
        let mut sold =
            Vec::from_iter(sold.filter(|it| it.1.totals.get(attribute::HYPERDRIVE) > 0.0));
        sold.sort_by_key(|it| it.1.totals.get(attribute::COST) as i64);
        for_sale
            .chain(sold.iter().map(|it| universe.name(it.0)))
            .chain(universe.all::<Ship>().map(|it| universe.name(it.0)))
            .find(can_fly)
            .map(str::to_owned)
    }

    fn source_of(&self, mission: &Mission<'_>) -> Option<Whereabouts> {
        let (universe, source) = (self.universe(), mission.source());
        let fitting = source
            .as_ref()
            .filter(|it| it.name.is_none())
            .map(|it| self.matches(&it.filter(), Some(&self.here.system)));
        let fits = |planet: &str, system: &str| match (source.as_ref(), &fitting) {
            (_, Some(places)) if mission.venue().is_in_space() => {
                places.systems().any(|it| it == system)
            }
            (_, Some(places)) => places.planets().any(|it| it == planet),
            (source, None) => source.is_none_or(|it| it.name == Some(planet)),
        };
        let places = universe.all::<Planet>().filter_map(|(id, planet)| {
            let name = universe.name(id);
            Some((name, self.home_of(name)?, planet.is_inhabited()))
        });
        let (planet, system, _) = places.filter(|it| fits(it.0, it.1)).min_by_key(
            |&(planet, system, is_inhabited)| {
                let is_elsewhere = self.here.planet.as_deref() != Some(planet);
                (*self.here.system != *system, is_elsewhere, !is_inhabited)
            },
        )?;
        Some(Whereabouts {
            system: system.into(),
            planet: Some(planet.into()),
        })
    }
}
