//! Landing, jumping, and what is at the other end.

use std::sync::Arc;

use skywright_campaign::{Entry, Pilot};
use skywright_flight::{Controls, Duty, Phase, ShipId};
use skywright_universe::{Planet, System, Trait};

use super::body::Intent;
use super::site::Site;
use super::{Allegiance, Space};

impl Space {
    pub(super) fn carry_out(&mut self, key: ShipId, intent: Intent, pilot: &mut Pilot) {
        let (Some(ship), Some(body)) = (self.sky.ship_mut(key), self.roster.bodies.get_mut(key))
        else {
            return;
        };
        ship.orders.controls = Controls::default();
        match intent {
            Intent::Steer(controls) => ship.orders.controls = controls,
            _ if ship.is_disabled() || ship.is_overheated() => {}
            Intent::Jump(jump, system) => {
                (ship.craft.phase, body.bound_for) = (Phase::Leaving(jump, 0), Some(system))
            }
            Intent::Land(site) => {
                if let Some(vessel) = pilot.vessel_mut(body.id) {
                    vessel.place.planet = Some(Arc::clone(&site.planet));
                }
                (ship.craft.phase, body.bound_for) =
                    (Phase::Sinking(site.position, 1.0), Some(site.planet));
            }
        }
    }

    /// Takes the pilot on if the flagship has left the system. Gives the planet if it has landed.
    pub(super) fn move_flagship_on(&mut self, pilot: &mut Pilot) -> Option<Arc<str>> {
        let flagship = self.flagship();
        match (flagship.craft.phase, flagship.body.bound_for.clone()?) {
            (Phase::Between(jump), system) => self.enter(
                pilot,
                &system,
                if jump.is_leap {
                    Entry::JumpDrive
                } else {
                    Entry::Hyperdrive
                },
            ),
            (Phase::Down, planet) => match exit_of(&self.sites, &planet) {
                Some(exit) => {
                    pilot.pass_through(&planet);
                    self.enter(pilot, &exit, Entry::Wormhole);
                }
                None => return Some(planet),
            },
            _ => {}
        }
        None
    }

    /// Strangers that leave are gone, and other ships come out where they were going.
    pub(super) fn move_others_on(&mut self, pilot: &mut Pilot) {
        let gone = self
            .contacts()
            .filter(|it| matches!(it.craft.phase, Phase::Between(_) | Phase::Down));
        for (key, phase, body) in
            Vec::from_iter(gone.map(|it| (it.key, it.craft.phase, it.body.clone())))
        {
            let (Some(bound_for), sites) = (body.bound_for, self.far_sites.of(pilot, &body.system))
            else {
                continue;
            };
            match (phase, exit_of(&sites, &bound_for)) {
                _ if body.allegiance == Allegiance::Stranger => {
                    self.roster.strike_off(key, &mut self.sky, pilot)
                }
                (Phase::Down, Some(exit)) => _ = self.come_out(key, &exit, None, pilot),
                (Phase::Down, None) => _ = self.refuel(key, pilot),
                _ => _ = self.come_out(key, &bound_for, None, pilot),
            }
        }
    }

    /// Takes the pilot into another system, where a new day begins.
    pub(super) fn enter(&mut self, pilot: &mut Pilot, system: &Arc<str>, entry: Entry) {
        let strangers = Vec::from_iter(
            self.contacts()
                .filter(|it| it.body.allegiance == Allegiance::Stranger)
                .map(|it| it.key),
        );
        strangers
            .into_iter()
            .for_each(|it| self.roster.strike_off(it, &mut self.sky, pilot));
        self.relocate(self.flagship, system, pilot);
        pilot.enter_system(system, entry);
        for (key, body) in &self.roster.bodies {
            if let Some(ship) = self.sky.ship_mut(key) {
                (ship.is_away, ship.target) = (body.system != *system, None);
                ship.mind.duty = Some(ship.mind.duty)
                    .filter(|it| matches!(it, Duty::Hold(_) | Duty::Gather))
                    .unwrap_or_default();
            }
        }
        self.populate(pilot);
        let errand = pilot
            .missions()
            .iter()
            .filter(|it| it.is_visible)
            .map(|it| &it.destination)
            .find(|&it| pilot.home_of(it) == Some(system));
        self.helm.enter_system();
        self.is_arriving = true;
        self.aim_at(pilot.course().planet.as_ref().or(errand).cloned(), pilot);
        self.come_out(self.flagship, system, self.helm.berth.clone(), pilot);
    }

    /// Moves a ship, and those in its bays, to another system.
    pub(super) fn relocate(&mut self, key: ShipId, system: &Arc<str>, pilot: &mut Pilot) {
        for key in self
            .sky
            .ship(key)
            .into_iter()
            .flat_map(|it| it.carried())
            .chain([key])
        {
            let Some(body) = self.roster.bodies.get_mut(key) else {
                continue;
            };
            (body.system, body.route, body.errand) = (Arc::clone(system), None, None);
            if let Some(vessel) = pilot.vessel_mut(body.id) {
                (vessel.place.system, vessel.place.planet) = (Arc::clone(system), None);
            }
        }
    }

    /// Brings a ship out of a jump, toward `planet` or else the first port; or out of the other end of a wormhole.
    fn come_out(
        &mut self,
        key: ShipId,
        system: &Arc<str>,
        planet: Option<Arc<str>>,
        pilot: &mut Pilot,
    ) -> Option<()> {
        self.relocate(key, system, pilot);
        let (sites, entrance) = (
            self.far_sites.of(pilot, system),
            self.roster.bodies.get_mut(key)?.bound_for.take(),
        );
        let (ship, named) = (self.sky.ship_mut(key)?, |name: Option<Arc<str>>| {
            sites.iter().find(|it| Some(&it.planet) == name.as_ref())
        });
        (ship.is_away, ship.target) = (*system != pilot.here().system, None);
        if ship.craft.phase == Phase::Down {
            ship.craft.motion.position =
                named(entrance).map_or(Default::default(), |it| it.position);
            ship.craft.phase = Phase::Rising(0.0);
            return Some(());
        }
        let has_port = |site: &&Site| {
            pilot
                .universe()
                .find::<Planet>(&site.planet)
                .is_some_and(|it| !it.1.port.services.is_empty())
        };
        let target = named(planet)
            .or(sites.iter().find(has_port))
            .map_or(Default::default(), |it| it.position);
        ship.craft.enter(
            pilot
                .universe()
                .find::<System>(system)
                .map_or(&System::default(), |it| it.1),
            target,
        );
        Some(())
    }

    /// A ship that has landed takes on a unit of fuel in each frame, and then takes off again unless it has fled there.
    fn refuel(&mut self, key: ShipId, pilot: &mut Pilot) -> Option<()> {
        let (ship, body) = (
            self.sky
                .ship_mut(key)
                .filter(|it| !it.personality.is(Trait::Fleeing))?,
            self.roster.bodies.get_mut(key)?,
        );
        let (vessel, full) = (pilot.vessel_mut(body.id)?, ship.model.capacity);
        vessel.fuel = (vessel.fuel + 1.0).min(full.fuel);
        if vessel.fuel >= full.fuel {
            (vessel.shields, vessel.hull, ship.mind.is_fleeing) = (full.shields, full.hull, false);
            (
                vessel.place.planet,
                body.bound_for,
                body.errand,
                ship.craft.phase,
            ) = (None, None, None, Phase::Rising(0.0));
        }
        Some(())
    }
}

fn exit_of(sites: &[Site], planet: &str) -> Option<Arc<str>> {
    sites.iter().find(|it| *it.planet == *planet)?.exit.clone()
}
