//! The places in a system where a ship can land.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::Pilot;
use skywright_universe::{Planet, Recharge, Sprite, System};
use skywright_workspace::Snapshot;

use super::day;

/// A planet or a station, where it is today.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Site {
    /// The planet that landing leads to.
    pub planet: Arc<str>,
    /// Its centre.
    pub position: DVec2,
    /// How near to that a ship must be to land.
    pub radius: f64,
    /// The system that it leads to, if it is a wormhole.
    pub exit: Option<Arc<str>>,
}

impl Site {
    /// Whether the pilot may land there, and would be given fuel.
    pub(super) fn refuels(&self, pilot: &Pilot) -> bool {
        let planet = pilot.universe().find::<Planet>(&self.planet);
        planet.is_some_and(|it| pilot.recharges(it.1, Recharge::Fuel))
            && pilot.may_land(&self.planet)
    }
}

/// The sites of the systems that have been asked about since the day began.
#[derive(Clone, Debug, Default)]
pub(super) struct Sites(BTreeMap<Arc<str>, Arc<[Site]>>);

impl Sites {
    pub(super) fn of(&mut self, pilot: &Pilot, system: &Arc<str>) -> Arc<[Site]> {
        Arc::clone(
            self.0
                .entry(Arc::clone(system))
                .or_insert_with(|| survey(pilot, system).into()),
        )
    }
}

fn survey(pilot: &Pilot, name: &str) -> Vec<Site> {
    let universe = pilot.universe();
    let Some((id, system)) = universe.find::<System>(name) else {
        return Vec::new();
    };
    let objects = system
        .objects
        .iter()
        .zip(system.object_positions(day(pilot)));
    let sites = objects
        .filter(|it| it.1.is_finite())
        .filter_map(|(object, position)| {
            let planet = object.planet.filter(|&it| universe.get(it).is_some())?;
            Some(Site {
                planet: universe.name(planet).into(),
                position,
                radius: radius(pilot.snapshot(), object.sprite.as_ref()?),
                exit: universe
                    .wormhole_exit(planet, id)
                    .map(|it| universe.name(it).into()),
            })
        });
    sites.collect()
}

/// The picture's size decides, so its file is read before the frame goes on.
fn radius(snapshot: &Snapshot, sprite: &Sprite) -> f64 {
    /// One whose picture is tiny or missing can still be landed on.
    const LEAST: f64 = 20.0;
    let size = crate::pictures::measure(snapshot, &sprite.name);
    size.map_or(LEAST, |it| (it * sprite.scale).min_element() / 2.0)
        .max(LEAST)
}
