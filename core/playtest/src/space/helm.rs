//! The flagship: the player's keys, and the autopilot that carries out orders.

use std::sync::Arc;

use skywright_campaign::{Pilot, Uuid, Vessel, planet_name, system_name};
use skywright_flight::{Angle, Controls};
use skywright_universe::{Planet, Recharge, System};

use super::Space;
use super::body::{Allegiance, Body, Hindrance, Intent};
use super::site::Site;
use crate::Command;

/// How near to a ship the flagship must be to board it.
const BOARDING_RANGE: f64 = 50.0;

/// What the autopilot is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Autopilot {
    #[default]
    Off,
    Landing,
    Travelling {
        /// Where it jumps if no course is set.
        ahead: Option<Arc<str>>,
        waits_for_fleet: bool,
    },
    Boarding,
    Stopping,
}

impl Space {
    /// Whether the autopilot is taking the flagship down to its berth.
    pub fn is_landing(&self) -> bool {
        matches!(self.autopilot, Autopilot::Landing)
    }

    /// The system that the flagship is making for.
    pub fn next_system<'a>(&'a self, pilot: &'a Pilot) -> Option<&'a Arc<str>> {
        match &self.autopilot {
            Autopilot::Travelling { ahead, .. } => pilot.course().systems.last().or(ahead.as_ref()),
            Autopilot::Landing => self.berth()?.exit.as_ref(),
            _ => None,
        }
    }

    pub(super) fn obey(&mut self, command: Command, pilot: &mut Pilot) {
        match command {
            Command::Land => self.pick_berth(pilot),
            Command::Jump | Command::FleetJump => {
                pilot.drop_blind_course();
                let ahead = pilot
                    .course()
                    .systems
                    .is_empty()
                    .then(|| self.system_ahead(pilot))
                    .flatten();
                self.autopilot = Autopilot::Travelling {
                    ahead,
                    waits_for_fleet: command == Command::FleetJump,
                };
                match self.next_system(pilot).cloned() {
                    Some(next) if pilot.knows_name(&next) => {
                        pilot.tell(format!("Setting out for {}.", system_name(pilot, &next)))
                    }
                    Some(_) => pilot.tell("Setting out for an unexplored system."),
                    None => pilot.tell("There is no system to jump to from here."),
                }
            }
            Command::Board => {
                let is_adrift =
                    |body: &Body| pilot.vessel(body.id).is_some_and(Vessel::is_disabled);
                self.target = self
                    .target()
                    .filter(|it| is_adrift(it))
                    .map(|it| it.id)
                    .or(self.nearest(is_adrift));
                self.autopilot = Autopilot::Boarding;
            }
            Command::Nearest => {
                self.target = self.nearest(|it| it.is_hostile(pilot)).or(self.target)
            }
            Command::Target => {
                let others = Vec::from_iter(self.others().map(|it| it.id));
                self.target = others
                    .get(
                        others
                            .iter()
                            .position(|&it| Some(it) == self.target)
                            .map_or(0, |it| it + 1),
                    )
                    .copied();
            }
            Command::Stop => self.autopilot = Autopilot::Stopping,
        }
    }

    /// What the flagship does now. The autopilot gives up as soon as the player steers.
    pub(super) fn helm(&mut self, pilot: &mut Pilot, steering: Controls) -> Intent {
        if steering != Controls::default() {
            self.autopilot = Autopilot::Off;
        }
        let intent = match self.autopilot {
            Autopilot::Off => None,
            Autopilot::Landing => self.come_in(pilot),
            Autopilot::Travelling {
                waits_for_fleet, ..
            } => self.travel(pilot, waits_for_fleet),
            Autopilot::Boarding => self.come_alongside(pilot),
            Autopilot::Stopping => (self.flagship().craft.motion.velocity.length() > 0.001)
                .then(|| Intent::Steer(self.flagship().craft.brake())),
        };
        intent.unwrap_or_else(|| {
            self.autopilot = Autopilot::Off;
            Intent::Steer(steering)
        })
    }

    fn come_in(&self, pilot: &Pilot) -> Option<Intent> {
        let site = self.berth()?;
        Some(match self.flagship().land_on(site) {
            // It waits there, in case a hail changes their mind.
            Intent::Land(_) if !pilot.may_land(&site.planet) => {
                Intent::Steer(self.flagship().craft.brake())
            }
            intent => intent,
        })
    }

    fn travel(&mut self, pilot: &mut Pilot, waits_for_fleet: bool) -> Option<Intent> {
        let Some(next) = self.next_system(pilot).cloned() else {
            self.aim_at(Some(pilot.course().planet.clone()?), pilot);
            self.autopilot = Autopilot::Landing;
            return self.come_in(pilot);
        };
        let is_known =
            |site: &&Site| site.exit.as_ref() == Some(&next) && pilot.has_landed_on(&site.planet);
        if let Some(wormhole) = self.landable(pilot).find(is_known) {
            return Some(self.flagship().land_on(wormhole));
        }
        let is_lagging = |body: &Body| {
            let intent = pilot
                .vessel(body.id)
                .filter(|it| !it.is_disabled())
                .map(|it| body.jump_to(it, pilot, &next));
            body.allegiance == Allegiance::Own && matches!(intent, Some(Ok(Intent::Steer(_))))
        };
        let reason = match self.flagship().jump_to(pilot.flagship()?, pilot, &next) {
            Ok(Intent::Jump(..)) if waits_for_fleet && self.others().any(is_lagging) => {
                return Some(Intent::Steer(Controls::default()));
            }
            Ok(intent) => return Some(intent),
            Err(Hindrance::NoDrive) => "This ship has no drive to jump with.",
            Err(Hindrance::OutOfReach) => "This ship's drive cannot reach that system from here.",
            Err(Hindrance::NoFuel) => "There is not enough fuel for that jump.",
        };
        pilot.tell(reason);
        None
    }

    fn come_alongside(&mut self, pilot: &Pilot) -> Option<Intent> {
        let target = self
            .target()
            .filter(|it| pilot.vessel(it.id).is_some_and(Vessel::is_disabled))?;
        let controls = self
            .flagship()
            .craft
            .accompany(&target.craft.motion, BOARDING_RANGE);
        self.boarded = controls.is_none().then_some(target.id);
        controls.map(Intent::Steer)
    }

    /// Picks the nearest planet that is worth landing on or, while it is landing already, the next one.
    fn pick_berth(&mut self, pilot: &mut Pilot) {
        let (position, sites) = (
            self.flagship().craft.motion.position,
            Vec::from_iter(self.landable(pilot)),
        );
        let current = sites
            .iter()
            .position(|it| Some(&it.planet) == self.berth.as_ref());
        let reluctance = |site: &Site| {
            let has_fuel = pilot
                .universe()
                .find::<Planet>(&site.planet)
                .is_some_and(|it| pilot.recharges(it.1, Recharge::Fuel));
            let distance = site.position.distance(position);
            let is_welcome = distance < site.radius
                || site.exit.is_some()
                || has_fuel && pilot.may_land(&site.planet);
            distance + if is_welcome { 0.0 } else { 10_000.0 }
        };
        let site = match current {
            Some(current) if self.autopilot == Autopilot::Landing => {
                Some(&sites[(current + 1) % sites.len()])
            }
            Some(current) => Some(&sites[current]),
            None => sites
                .iter()
                .min_by(|a, b| reluctance(a).total_cmp(&reluctance(b))),
        };
        let planet = site.map(|it| Arc::clone(&it.planet));
        pilot.tell(
            match planet
                .as_deref()
                .map(|it| (pilot.may_land(it), planet_name(pilot, it)))
            {
                Some((true, name)) => format!("Landing on {name}."),
                Some((false, name)) => {
                    format!("{name} refuses to let you land. Press T to hail it.")
                }
                None => "There is nowhere to land in this system.".to_owned(),
            },
        );
        (self.berth, self.autopilot) = (planet, Autopilot::Landing);
    }

    fn landable<'a>(&'a self, pilot: &Pilot) -> impl Iterator<Item = &'a Site> {
        let is_open = |site: &&Site| {
            let planet = pilot.universe().find::<Planet>(&site.planet);
            let leads_nowhere = site.exit.as_ref().is_some_and(|it| {
                pilot
                    .universe()
                    .find::<System>(it)
                    .is_none_or(|it| it.1.is_inaccessible)
            });
            !leads_nowhere
                && pilot
                    .flagship()
                    .zip(planet)
                    .is_some_and(|(ship, planet)| pilot.can_reach(ship, planet.1))
        };
        self.sites().iter().filter(is_open)
    }

    /// Of the systems that the flagship can reach and the pilot has seen, the one that it points to most nearly.
    fn system_ahead(&self, pilot: &Pilot) -> Option<Arc<str>> {
        let (universe, here, facing) = (
            pilot.universe(),
            pilot.system()?,
            self.flagship().craft.motion.facing,
        );
        let drives = pilot.flagship()?.drives(universe);
        let turns = pilot
            .seen_systems()
            .into_iter()
            .filter(|&it| *it != *pilot.here().system)
            .filter_map(|name| {
                let other = universe
                    .find::<System>(name)
                    .filter(|&it| here.links.contains(&it.0) || drives.jump(here, it).is_some())?;
                Some((
                    facing
                        .turn_to(Angle::of(other.1.position? - here.position?))
                        .abs(),
                    name,
                ))
            });
        turns
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|it| it.1.into())
    }

    fn nearest(&self, is_wanted: impl Fn(&Body) -> bool) -> Option<Uuid> {
        let distance = |body: &Body| {
            body.craft
                .motion
                .position
                .distance(self.flagship().craft.motion.position)
        };
        self.others()
            .filter(|it| is_wanted(it))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|it| it.id)
    }
}
