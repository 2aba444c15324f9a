//! Where a new game begins, and the ports around it.

use std::sync::Arc;

use skywright_campaign::Origin;
use skywright_universe::{Id, Planet, Route, StellarObject, System, Universe};
use skywright_workspace::Snapshot;

use super::{NewPluginError, Result};

pub(super) struct Home<'a> {
    pub(super) universe: &'a Universe,
    /// Where the pilot stands.
    pub(super) port: Port<'a>,
    /// The others that will let a new pilot land, the nearest first.
    others: Vec<Port<'a>>,
}

/// A planet, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Port<'a> {
    id: Id<Planet>,
    pub(super) name: &'a str,
    pub(super) planet: &'a Planet,
    pub(super) system_name: &'a str,
    pub(super) system: &'a System,
}

impl<'a> Home<'a> {
    pub(super) fn of(game: &'a Arc<Snapshot>) -> Result<Self> {
        let universe = &game.universe;
        let start = || {
            let pilot = Origin::UsualStart.pilot(game).ok()?;
            Port::of(universe, universe.find(pilot.here().planet.as_ref()?)?.0)
        };
        let port = start().ok_or(NewPluginError::Unfit("start on a planet"))?;
        let jumps = universe.atlas().jumps(port.system_name, Route::default());
        let all = universe.all::<Planet>();
        let mut others = Vec::from_iter(all.filter_map(|it| Port::of(universe, it.0)));
        others.retain(|it| {
            it.id != port.id && it.is_open(universe) && jumps.to(it.system_name).is_some()
        });
        others.sort_by_key(|it| (jumps.to(it.system_name), it.name));
        Ok(Self {
            universe,
            port,
            others,
        })
    }

    /// The pilot's own port, then the others.
    pub(super) fn ports(&self) -> impl Iterator<Item = &Port<'a>> {
        std::iter::once(&self.port).chain(&self.others)
    }

    /// The nearest port in another system.
    pub(super) fn neighbor(&self) -> Option<&Port<'a>> {
        self.ports()
            .find(|it| it.system_name != self.port.system_name)
    }
}

impl<'a> Port<'a> {
    /// None for a wormhole, and for a planet that is nowhere.
    fn of(universe: &'a Universe, id: Id<Planet>) -> Option<Self> {
        let &[system] = universe.homes(id) else {
            return None;
        };
        Some(Self {
            id,
            name: universe.name(id),
            planet: universe.get(id)?,
            system_name: universe.name(system),
            system: universe.get(system)?,
        })
    }

    pub(super) fn object(&self) -> Option<&'a StellarObject> {
        let mut objects = self.system.objects.iter();
        objects.find(|it| it.planet == Some(self.id))
    }

    fn is_open(&self, universe: &Universe) -> bool {
        let planet = self.planet;
        let owner = planet.government.or(self.system.government);
        let owner = owner.and_then(|it| universe.get(it));
        let needed = planet.required_reputation.unwrap_or(0.0).max(0.0);
        planet.is_inhabited()
            && planet.attributes.contains("spaceport")
            && !planet.is_restricted()
            && planet.to_land.is_empty()
            && owner.is_some_and(|it| it.first_reputation >= needed)
    }
}
