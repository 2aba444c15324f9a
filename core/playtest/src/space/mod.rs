//! The ships that are in flight between a take-off and a landing, in whichever systems.

mod body;
mod contact;
mod escort;
mod helm;
mod muster;
mod site;

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_campaign::{Conduct, Entry, Pilot, Uuid};
use skywright_flight::{Controls, Phase};
use skywright_schema::attribute;
use skywright_universe::{Planet, Recharge, System};

use self::body::Intent;
pub use self::body::{Allegiance, Body};
use self::escort::Leader;
use self::helm::Autopilot;
pub use self::site::Site;
use self::site::Sites;
use crate::Command;

/// All that is in flight.
#[derive(Clone, Debug)]
pub struct Space {
    flagship: Body,
    others: Vec<Body>,
    /// Those of the flagship's system.
    sites: Arc<[Site]>,
    far_sites: Sites,
    /// The missions whose ships have been put into space.
    mustered: BTreeSet<Uuid>,
    autopilot: Autopilot,
    /// The planet that is picked to land on.
    berth: Option<Arc<str>>,
    pub(crate) target: Option<Uuid>,
    /// The ship that the flagship has come alongside in this frame.
    boarded: Option<Uuid>,
    /// Whether the flagship has yet to fly freely in this system.
    is_arriving: bool,
}

/// How a frame of flight has ended.
pub(crate) enum Outcome {
    Flying,
    Landed(Arc<str>),
    /// The pilot is aboard an enemy.
    Boarded(Uuid),
}

impl Space {
    /// The ship that the player flies.
    pub fn flagship(&self) -> &Body {
        &self.flagship
    }

    /// The other ships in its system.
    pub fn others(&self) -> impl Iterator<Item = &Body> {
        self.others
            .iter()
            .filter(|it| it.system == self.flagship.system && it.craft.phase != Phase::Down)
    }

    /// The places to land in its system.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The one of those that is picked.
    pub fn berth(&self) -> Option<&Site> {
        self.sites
            .iter()
            .find(|it| Some(&it.planet) == self.berth.as_ref())
    }

    /// The ship that is picked.
    pub fn target(&self) -> Option<&Body> {
        self.others().find(|it| Some(it.id) == self.target)
    }

    /// Picks a planet, if it is in this system.
    pub(crate) fn aim_at(&mut self, planet: Option<Arc<str>>, pilot: &Pilot) {
        let is_here = |it: &Arc<str>| {
            self.sites.iter().any(|site| site.planet == *it)
                && pilot.universe().find::<Planet>(it).is_some()
        };
        self.berth = planet.filter(is_here).or(self.berth.take());
    }

    pub(crate) fn reload(&mut self, pilot: &Pilot) {
        self.far_sites = Sites::default();
        self.sites = self.far_sites.of(pilot, &self.flagship.system);
        self.others.iter_mut().for_each(|it| it.route = None);
    }

    pub(crate) fn step(
        &mut self,
        pilot: &mut Pilot,
        steering: Controls,
        commands: &[Command],
    ) -> Outcome {
        self.muster(pilot, None);
        // An order that is given during a jump is for the system that it leads to.
        commands.iter().for_each(|&it| self.obey(it, pilot));
        let intent = self
            .flagship
            .is_flying()
            .then(|| self.helm(pilot, steering));
        advance(&mut self.flagship, intent, pilot);
        self.move_others(pilot);
        let before = Arc::clone(&self.flagship.system);
        match (self.flagship.craft.phase, self.flagship.bound_for.clone()) {
            (Phase::Between(jump), Some(system)) => self.enter(
                pilot,
                &system,
                if jump.is_leap {
                    Entry::JumpDrive
                } else {
                    Entry::Hyperdrive
                },
            ),
            (Phase::Down, Some(planet)) => match self
                .sites
                .iter()
                .find(|it| it.planet == planet)
                .and_then(|it| it.exit.clone())
            {
                Some(exit) => {
                    pilot.pass_through(&planet);
                    self.enter(pilot, &exit, Entry::Wormhole);
                }
                None => return Outcome::Landed(planet),
            },
            _ => {}
        }
        if !self.flagship.is_flying() || before != self.flagship.system {
            return Outcome::Flying;
        }
        if std::mem::take(&mut self.is_arriving) {
            pilot.arrive();
        }
        let craft = &self.flagship.craft;
        pilot.tick(Conduct {
            speed: craft.motion.velocity.length(),
            is_steering: craft.controls != Controls::default(),
            ..Conduct::default()
        });
        self.make_contact(pilot)
    }

    /// The help that is fitting now, the most pressing first.
    pub(crate) fn help_topics(&self, pilot: &Pilot) -> [Option<&'static str>; 5] {
        let (is_flying, has_fleet) = (self.flagship.is_flying(), pilot.fleet().len() > 1);
        let is_stranded = || {
            let ship = pilot.flagship()?;
            let has_fuel = |site: &Site| {
                pilot
                    .universe()
                    .find::<Planet>(&site.planet)
                    .is_some_and(|it| pilot.recharges(it.1, Recharge::Fuel))
                    && pilot.may_land(&site.planet)
            };
            Some(
                ship.drives(pilot.universe())
                    .usual_fuel()
                    .is_none_or(|it| ship.fuel < it)
                    && !self.sites.iter().any(has_fuel),
            )
        };
        let is_friend_adrift = self.target().is_some_and(|it| {
            !it.is_hostile(pilot) && pilot.vessel(it.id).is_some_and(|it| it.is_disabled())
        });
        [
            is_flying.then_some("navigation"),
            (is_flying && is_stranded() == Some(true)).then_some("stranded"),
            is_friend_adrift.then_some("friendly disabled"),
            has_fleet.then_some("multiple ship controls"),
            (is_flying && has_fleet).then_some("fleet harvest tutorial"),
        ]
    }

    fn move_others(&mut self, pilot: &mut Pilot) {
        let leaving = self
            .flagship
            .bound_for
            .as_ref()
            .filter(|_| matches!(self.flagship.craft.phase, Phase::Leaving(..)));
        let bound_for = leaving.or(self.next_system(pilot)).cloned();
        let leader = Leader {
            body: &self.flagship,
            bound_for: bound_for.as_ref(),
        };
        for body in &mut self.others {
            let sites = self.far_sites.of(pilot, &body.system);
            let intent = pilot
                .vessel(body.id)
                .filter(|_| body.is_flying())
                .map(|ship| body.escort(ship, pilot, &leader, &sites));
            advance(body, intent, pilot);
            let Some(bound_for) = body.bound_for.clone() else {
                continue;
            };
            match (
                body.craft.phase,
                sites
                    .iter()
                    .find(|it| it.planet == bound_for)
                    .and_then(|it| it.exit.as_ref()),
            ) {
                (Phase::Between(_), _) => {
                    come_out(body, &bound_for, pilot, &mut self.far_sites, None)
                }
                (Phase::Down, Some(exit)) => come_out(body, exit, pilot, &mut self.far_sites, None),
                (Phase::Down, None) => refuel(body, pilot),
                _ => {}
            }
        }
    }

    /// Takes the pilot into another system, where a new day begins.
    fn enter(&mut self, pilot: &mut Pilot, system: &Arc<str>, entry: Entry) {
        relocate(self.flagship.id, system, pilot);
        pilot.enter_system(system, entry);
        self.flagship.system = Arc::clone(system);
        self.reload(pilot);
        let errand = pilot
            .missions()
            .iter()
            .filter(|it| it.is_visible)
            .map(|it| &it.destination)
            .find(|&it| pilot.home_of(it) == Some(system));
        (self.berth, self.target, self.is_arriving) = (None, None, true);
        self.aim_at(pilot.course().planet.as_ref().or(errand).cloned(), pilot);
        come_out(
            &mut self.flagship,
            system,
            pilot,
            &mut self.far_sites,
            self.berth.as_ref(),
        );
        self.autopilot = match self.autopilot {
            Autopilot::Travelling {
                waits_for_fleet, ..
            } => Autopilot::Travelling {
                ahead: None,
                waits_for_fleet,
            },
            _ => Autopilot::Off,
        };
    }
}

/// Moves a ship by one frame.
fn advance(body: &mut Body, intent: Option<Intent>, pilot: &mut Pilot) {
    if let Some(ship) = pilot
        .vessel(body.id)
        .filter(|it| !Arc::ptr_eq(&it.loadout, &body.loadout))
    {
        body.refit(ship, pilot);
    }
    let controls = match intent {
        Some(Intent::Steer(controls)) => controls,
        _ => Controls::default(),
    };
    let burnt = body.craft.step(controls);
    if let Some(ship) = (burnt > 0.0).then(|| pilot.vessel_mut(body.id)).flatten() {
        ship.fuel = (ship.fuel - burnt).max(0.0);
    }
    match intent {
        Some(Intent::Jump(jump, system)) => {
            (body.craft.phase, body.bound_for) = (Phase::Leaving(jump, 0), Some(system))
        }
        Some(Intent::Land(site)) => {
            pilot
                .vessel_mut(body.id)
                .into_iter()
                .for_each(|it| it.place.planet = Some(Arc::clone(&site.planet)));
            (body.craft.phase, body.bound_for) =
                (Phase::Sinking(site.position, 1.0), Some(site.planet));
        }
        _ => {}
    }
}

/// Moves a vessel, and those in its bays, to another system.
fn relocate(id: Uuid, system: &Arc<str>, pilot: &mut Pilot) {
    let carried = Vec::from_iter(
        pilot
            .fleet()
            .iter()
            .filter(|it| it.carrier == Some(id))
            .map(|it| it.id),
    );
    for id in carried.into_iter().chain([id]) {
        if let Some(ship) = pilot.vessel_mut(id) {
            (ship.place.system, ship.place.planet) = (Arc::clone(system), None);
        }
    }
}

/// Brings a ship out of a jump, toward `planet` or else the first port; or out of the other end of a wormhole.
fn come_out(
    body: &mut Body,
    system: &Arc<str>,
    pilot: &mut Pilot,
    sites: &mut Sites,
    planet: Option<&Arc<str>>,
) {
    relocate(body.id, system, pilot);
    let (sites, entrance) = (sites.of(pilot, system), body.bound_for.take());
    (body.system, body.route) = (Arc::clone(system), None);
    let named = |name: Option<&Arc<str>>| sites.iter().find(|it| Some(&it.planet) == name);
    if body.craft.phase == Phase::Down {
        body.craft.motion.position =
            named(entrance.as_ref()).map_or(Default::default(), |it| it.position);
        body.craft.phase = Phase::Rising(0.0);
        return;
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
    body.craft.enter(
        pilot
            .universe()
            .find::<System>(system)
            .map_or(&System::default(), |it| it.1),
        target,
    );
}

/// An escort that has landed takes on a unit of fuel in each frame, and then takes off again.
fn refuel(body: &mut Body, pilot: &mut Pilot) {
    let Some(ship) = pilot.vessel_mut(body.id) else {
        return;
    };
    let full = ship.total(attribute::FUEL_CAPACITY);
    ship.fuel = (ship.fuel + 1.0).min(full);
    if ship.fuel >= full {
        (ship.place.planet, body.bound_for, body.craft.phase) = (None, None, Phase::Rising(0.0));
    }
}
