//! Ships that carry others.

use skywright_universe::Effect;

use super::{Ship, ShipId, Ships};
use crate::sky::Stage;
use crate::{Event, Motion, Phase, Sky};

/// The chance in each frame that a ship which is to leave its bay does.
const LAUNCH_CHANCE: f64 = 1.0 / 40.0;

impl Ship {
    /// The first empty bay that another ship fits.
    pub(crate) fn bay_for(&self, other: &Self) -> Option<usize> {
        let mut bays = self.model.loadout.ship.bays.iter().zip(&self.bays);
        bays.position(|(bay, held)| held.is_none() && bay.category == other.model.category())
    }

    /// Whether it should stay in its bay, or go back to one, even while the others fight.
    pub(crate) fn needs_tending(&self) -> bool {
        let least = if self.berth.is_some() { 0.75 } else { 0.25 };
        self.health() < least
    }

    pub(crate) fn vacate(&mut self, bay: usize, tons: f64) {
        (self.bays[bay], self.carried_tons) = (None, (self.carried_tons - tons).max(0.0));
        self.weigh();
    }

    fn bay_motion(&self, bay: usize) -> Motion {
        let (motion, mount) = (
            self.craft.motion,
            self.model.loadout.ship.bays.get(bay).map(|it| it.mount),
        );
        mount.map_or(motion, |it| Motion {
            position: motion.position + motion.facing.rotate(it.position / 2.0),
            facing: motion.facing.turned(crate::sane(it.angle)),
            ..motion
        })
    }

    /// Gives a ship in its bay the mending that it has no use for, and tops up its batteries and tanks.
    fn supply(&mut self, guest: &mut Self) {
        let (lacking, plant) = (
            guest
                .model
                .capacity
                .zip(guest.levels, |most, has| (most - has).max(0.0)),
            &self.model.plant,
        );
        let parts = [
            (&mut guest.levels.shields, lacking.shields, &plant.shields),
            (&mut guest.levels.hull, lacking.hull, &plant.hull),
        ];
        for ((level, lacking, mender), spare) in parts.into_iter().zip(&mut self.spare_mending) {
            let points = self.levels.spend(&mender.rates[1].1, spare.min(lacking));
            (*level, *spare) = (*level + points, *spare - points);
        }
        // It keeps half of its fuel for itself.
        let fuel = lacking
            .fuel
            .min(self.levels.fuel - self.model.capacity.fuel / 2.0)
            .max(0.0);
        let energy = lacking
            .energy
            .min(self.levels.energy - self.model.capacity.energy)
            .max(0.0);
        (self.levels.fuel, guest.levels.fuel) = (self.levels.fuel - fuel, guest.levels.fuel + fuel);
        (self.levels.energy, guest.levels.energy) =
            (self.levels.energy - energy, guest.levels.energy + energy);
    }
}

impl Sky {
    /// Puts a ship into a bay of another, if one is free. Says whether it was.
    pub fn stow(&mut self, ship: ShipId, carrier: ShipId) -> bool {
        stow(ship, carrier, &mut self.ships).is_some()
    }

    /// Puts each of some ships that fits a bay of another into it.
    pub fn fill_bays(&mut self, ships: &[ShipId]) {
        let is_able = |it: &ShipId| self.ship(*it).is_some_and(|it| !it.is_disabled());
        let able = Vec::from_iter(ships.iter().copied().filter(is_able));
        let has_bays = |it: &ShipId| !self.ships[*it].bays.is_empty();
        let carriers = Vec::from_iter(able.iter().copied().filter(has_bays));
        for ship in able {
            _ = carriers.iter().any(|&it| self.stow(ship, it));
        }
    }
}

fn stow(id: ShipId, carrier_id: ShipId, ships: &mut Ships) -> Option<()> {
    let [ship, carrier] = ships.get_disjoint_mut([id, carrier_id])?;
    let bay = carrier.bay_for(ship).filter(|_| {
        carrier.berth.is_none() && ship.berth.is_none() && ship.carried().next().is_none()
    })?;
    carrier.bays[bay] = Some(id);
    carrier.carried_tons += ship.mass();
    carrier.weigh();
    (ship.berth, ship.target, ship.orders) = (Some((carrier_id, bay)), None, Default::default());
    (ship.craft.motion, ship.craft.phase, ship.craft.controls) =
        (carrier.bay_motion(bay), Phase::Flying, Default::default());
    Some(())
}

/// Keeps a ship in its bay or lets it out, or takes it in once it has come back.
pub(crate) fn tend_bays(id: ShipId, ships: &mut Ships, stage: &mut Stage) -> Option<()> {
    let Some((carrier_id, bay)) = ships[id].berth else {
        let home = ships[id]
            .mind
            .home
            .filter(|&it| ships[id].orders.boards == Some(it))?;
        let is_open = ships
            .get(home)
            .is_some_and(|it| it.is_able() && it.is_flying() && ships[id].is_alongside(it));
        is_open.then(|| stow(id, home, ships))??;
        stage.events.push(Event::Docked { ship: id });
        return Some(());
    };
    let Some([ship, carrier]) = ships.get_disjoint_mut([id, carrier_id]) else {
        ships[id].berth = None;
        return None;
    };
    (ship.craft.motion, ship.is_away) = (carrier.bay_motion(bay), carrier.is_away);
    carrier.supply(ship);
    let is_open = carrier.is_able()
        && carrier.is_flying()
        && (carrier.cloak < 1.0 || carrier.model.cloak.allows_deployment);
    let is_sent = is_open && carrier.orders.deploys && !ship.needs_tending();
    // Those that are still aboard when a wreck blows up are lost with it.
    if !(is_sent || carrier.is_destroyed()) || !stage.dice.happens(LAUNCH_CHANCE) {
        return None;
    }
    (ship.berth, ship.mind.home) = (None, Some(carrier_id));
    carrier.vacate(bay, ship.mass());
    let (motion, universe) = (&mut ship.craft.motion, &stage.catalog.universe);
    motion.velocity +=
        motion.facing.unit() * 0.3 * ship.craft.performance.top_speed().unwrap_or(0.0).min(30.0);
    match carrier
        .model
        .loadout
        .ship
        .bays
        .get(bay)
        .map(|it| &it.launch_effects[..])
    {
        Some([]) | None => stage.show.play(
            universe.find::<Effect>("basic launch").map(|it| it.1),
            *motion,
        ),
        Some(effects) => stage.show.play_all(effects, *motion, universe),
    }
    stage.events.push(Event::Launched { ship: id });
    Some(())
}
