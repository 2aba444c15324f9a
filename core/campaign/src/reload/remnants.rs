//! Keeping the deleted objects that a pilot stands on, flies with or is bound for.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use super::Snag;
use crate::Pilot;

impl Pilot {
    /// The newer files, with those objects of the older ones that are gone and still in use.
    pub(super) fn with_remnants(
        &self,
        after: &Arc<Snapshot>,
        before: &Snapshot,
    ) -> (Arc<Snapshot>, Vec<Snag>) {
        let (mut universe, mut snags) = (after.universe.clone(), Vec::new());
        for (kind, name) in self.objects_in_use(before) {
            if universe.restore(kind, name, &before.universe) {
                snags.push(Snag::kept(kind, name));
            }
        }
        let mut snapshot = Arc::clone(after);
        if !snags.is_empty() {
            Arc::make_mut(&mut snapshot).universe = universe;
        }
        (snapshot, snags)
    }

    fn objects_in_use<'a>(&'a self, files: &'a Snapshot) -> BTreeSet<(Kind, &'a str)> {
        let (missions, strangers) = (self.missions(), || self.traffic.strangers.values());
        let lasting = self
            .fleet
            .iter()
            .chain(self.parties().flat_map(|it| &it.ships));
        let ships = Vec::from_iter(lasting.chain(strangers().map(|it| &it.vessel)));
        let places = || ships.iter().map(|it| &it.place).chain([&self.here]);

        let stopovers = missions
            .iter()
            .flat_map(|it| &it.stopovers)
            .map(|it| &*it.name);
        let planets = (places().filter_map(|it| it.planet.as_deref()))
            .chain(missions.iter().map(|it| &*it.destination))
            .chain(stopovers);
        let planets = Vec::from_iter(planets);
        let systems = (places().map(|it| &*it.system))
            .chain(planets.iter().filter_map(|it| self.home_of(it)))
            .chain(
                missions
                    .iter()
                    .flat_map(|it| &it.waypoints)
                    .map(|it| &*it.name),
            );
        let outfits = (ships.iter().flat_map(|it| it.loadout.ship.outfits.keys()))
            .map(|&it| files.universe.name(it))
            .chain(
                self.holds()
                    .flat_map(|it| it.outfits.iter())
                    .map(|it| &**it.0),
            );
        let governments = (strangers().map(|it| &*it.government))
            .chain(self.parties().filter_map(|it| it.government.as_deref()));

        let mut all = BTreeSet::from_iter(systems.map(|it| (Kind::System, it)));
        all.extend(outfits.map(|it| (Kind::Outfit, it)));
        all.extend(governments.map(|it| (Kind::Government, it)));
        all.extend(planets.iter().map(|&it| (Kind::Planet, it)));
        all
    }
}
