//! Having what is in flight take up an edit.

use std::sync::Arc;

use skywright_campaign::Pilot;
use skywright_flight::{Catalog, Gallery, ShipId};
use skywright_universe::{Fleet, Minable, RockKind, System, Universe};

use super::{Space, climate};

impl Space {
    /// Follows a pilot who has reloaded, and had the universe `before`. `gallery` is new if the pictures are.
    pub(crate) fn reload(
        &mut self,
        pilot: &mut Pilot,
        before: &Universe,
        gallery: &Arc<Gallery>,
        has_new_pictures: bool,
    ) {
        *self.sky.catalog() = Catalog::new(pilot.universe(), gallery);
        let keys = Vec::from_iter(self.roster.bodies.keys());
        let shares = Vec::from_iter(
            keys.iter()
                .map(|&it| self.sky.ship(it).map(|it| (it.capacity(), it.shares()))),
        );
        self.roster.take_up(&mut self.sky, pilot);
        for (key, levels) in keys.into_iter().zip(shares) {
            // A vessel has the other levels.
            if let Some((ship, (most, shares))) = self.sky.ship_mut(key).zip(levels) {
                let now = ship.capacity();
                if (now.energy, now.heat) != (most.energy, most.heat) {
                    ship.levels.energy = now.energy
                        * if most.energy > 0.0 {
                            shares.energy
                        } else {
                            1.0
                        };
                    ship.levels.heat = now.heat * shares.heat;
                }
            }
            self.follow_fleet(key, before, pilot);
        }
        let rocks = |universe: &Universe| {
            let (_, system) = universe.find::<System>(&pilot.here().system)?;
            let minables = system.swarms.iter().map(|it| match it.kind {
                RockKind::Minable(id) => universe.edition::<Minable>(universe.name(id)),
                RockKind::Tiled(_) => None,
            });
            Some((
                system.swarms.clone(),
                system.belts.clone(),
                Vec::from_iter(minables),
            ))
        };
        if let Some(system) = pilot
            .system()
            .filter(|_| has_new_pictures || rocks(before) != rocks(pilot.universe()))
        {
            self.sky.scatter(system);
        }
    }

    /// Looks again at the day, the system and the wars, which have changed with no jump.
    pub(crate) fn refresh(&mut self, pilot: &Pilot) {
        self.sky.catalog().universe.clone_from(pilot.universe());
        self.sky.climate = climate(pilot);
        self.survey(pilot);
    }

    /// Gives a stranger the government and the personality that its fleet has been given.
    fn follow_fleet(&mut self, key: ShipId, before: &Universe, pilot: &mut Pilot) -> Option<()> {
        let (body, after) = (self.roster.bodies.get(key)?, pilot.universe().clone());
        let (id, name) = (body.id, body.fleet.as_deref()?);
        let (old, new) = (before.find::<Fleet>(name)?.1, after.find::<Fleet>(name)?.1);
        let is_carried = pilot.is_carried(pilot.vessel(id)?);
        let [was, is] = [old, new].map(|it| {
            it.fighter_personality
                .filter(|_| is_carried)
                .unwrap_or(it.personality)
        });
        if was != is {
            self.sky.ship_mut(key)?.personality = is;
        }
        let government = new
            .government
            .filter(|&it| after.get(it).is_some())
            .map(|it| after.name(it))?;
        if *government != *self.roster.bodies.get(key)?.government {
            pilot.reassign(id, government);
            let side = self.roster.side(government, &mut self.sky.politics, pilot);
            let ship = self.sky.ship_mut(key)?;
            (ship.side, ship.target) = (side, None);
            self.roster.bodies.get_mut(key)?.government = government.into();
        }
        Some(())
    }
}
