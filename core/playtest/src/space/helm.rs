//! The flagship: the player's keys, and the autopilot that carries out orders.

use std::sync::Arc;

use skywright_campaign::{Pilot, planet_name, system_name};
use skywright_flight::{Angle, Controls, Orders, Selection, Target, Trigger};
use skywright_universe::{Planet, System};

use super::body::{Hindrance, Intent};
use super::site::Site;
use super::{Allegiance, Contact, Space};
use crate::Steering;

/// While the guns fire, the flagship is turned onto a target that is within so many degrees.
const AIMING_CONE: f64 = 35.0;

/// What the player has set.
#[derive(Clone, Debug, Default)]
pub(super) struct Helm {
    autopilot: Autopilot,
    /// The planet that is picked to land on.
    pub(super) berth: Option<Arc<str>>,
    pub(super) cloaks: bool,
    pub(super) switches: Switches,
}

/// What stays set from one flight to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switches {
    pub(super) secondary: Selection,
    pub(super) deploys: bool,
}

impl Helm {
    pub(super) fn new(switches: Switches) -> Self {
        Self {
            switches,
            ..Self::default()
        }
    }

    pub(super) fn stop(&mut self) {
        self.autopilot = Autopilot::Stopping;
    }

    pub(super) fn board(&mut self) {
        self.autopilot = Autopilot::Boarding;
    }

    pub(super) fn finish_boarding(&mut self) {
        self.autopilot = Autopilot::Off;
    }

    /// Only a journey goes on in the next system.
    pub(super) fn enter_system(&mut self) {
        self.berth = None;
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

/// What the autopilot is doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Autopilot {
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
        matches!(self.helm.autopilot, Autopilot::Landing)
    }

    /// The system that the flagship is making for.
    pub fn next_system<'a>(&'a self, pilot: &'a Pilot) -> Option<&'a Arc<str>> {
        match &self.helm.autopilot {
            Autopilot::Travelling { ahead, .. } => pilot.course().systems.last().or(ahead.as_ref()),
            Autopilot::Landing => self.berth()?.exit.as_ref(),
            _ => None,
        }
    }

    pub(super) fn set_out(&mut self, waits_for_fleet: bool, pilot: &mut Pilot) {
        pilot.drop_blind_course();
        let ahead = pilot
            .course()
            .systems
            .is_empty()
            .then(|| self.system_ahead(pilot))
            .flatten();
        self.helm.autopilot = Autopilot::Travelling {
            ahead,
            waits_for_fleet,
        };
        match self.next_system(pilot).cloned() {
            Some(next) if pilot.knows_name(&next) => {
                pilot.tell(format!("Setting out for {}.", system_name(pilot, &next)))
            }
            Some(_) => pilot.tell("Setting out for an unexplored system."),
            None => pilot.tell("There is no system to jump to from here."),
        }
    }

    /// Gives the flagship its orders.
    pub(super) fn fly_flagship(&mut self, pilot: &mut Pilot, steering: Steering) {
        let is_lost = |target| match target {
            Target::Ship(key) => self.sky.ship(key).is_none_or(|it| {
                !it.is_present() || it.cloak >= 1.0 && it.side != self.flagship().side
            }),
            Target::Lode(key) => self.sky.lode(key).is_none(),
        };
        self.set_target(self.flagship().target.filter(|&it| !is_lost(it)));
        if self.frame.is_multiple_of(8) {
            self.sky.keep_watch(self.flagship);
        }
        let intent = self
            .flagship()
            .is_flying()
            .then(|| self.steer(pilot, steering));
        let orders = Orders {
            controls: Controls::default(),
            trigger: Trigger::Held {
                primary: steering.primary,
                secondary: if steering.secondary {
                    self.helm.switches.secondary
                } else {
                    Selection::None
                },
            },
            cloaks: self.helm.cloaks,
            deploys: self.helm.switches.deploys,
            scans: steering.scan,
            boards: self
                .flagship()
                .target_ship()
                .filter(|_| self.helm.autopilot == Autopilot::Boarding),
        };
        if let Some(ship) = self.sky.ship_mut(self.flagship) {
            ship.orders = orders;
        }
        if let Some(intent) = intent {
            self.carry_out(self.flagship, intent, pilot);
        }
    }

    fn help_aim(&self, steering: Steering) -> Option<Controls> {
        let (flagship, controls) = (self.flagship(), steering.controls);
        let target = self
            .target()
            .map(|it| it.craft.motion)
            .or(self.target_lode().map(|it| it.motion));
        let heading = flagship
            .gun_heading(&target.filter(|_| {
                steering.primary && controls.turn == 0.0 && controls.thrust >= 0.0
            })?)?;
        (flagship.craft.motion.facing.turn_to(heading).abs() < AIMING_CONE).then(|| Controls {
            turn: flagship.craft.face(heading).turn,
            ..controls
        })
    }

    /// What the flagship does now. The autopilot gives up as soon as the player steers.
    fn steer(&mut self, pilot: &mut Pilot, steering: Steering) -> Intent {
        if steering.controls != Controls::default() {
            self.helm.autopilot = Autopilot::Off;
        }
        let intent = match self.helm.autopilot {
            Autopilot::Off => None,
            Autopilot::Landing => self.come_in(pilot),
            Autopilot::Travelling {
                waits_for_fleet, ..
            } => self.travel(pilot, waits_for_fleet),
            Autopilot::Boarding => self.come_alongside(),
            Autopilot::Stopping => (self.flagship().craft.motion.velocity.length() > 0.001)
                .then(|| Intent::Steer(self.flagship().craft.brake())),
        };
        intent.unwrap_or_else(|| {
            self.helm.autopilot = Autopilot::Off;
            Intent::Steer(self.help_aim(steering).unwrap_or(steering.controls))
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
            self.helm.autopilot = Autopilot::Landing;
            return self.come_in(pilot);
        };
        let is_known =
            |site: &&Site| site.exit.as_ref() == Some(&next) && pilot.has_landed_on(&site.planet);
        if let Some(wormhole) = self.landable(pilot).find(is_known) {
            return Some(self.flagship().land_on(wormhole));
        }
        let is_lagging = |it: Contact<'_>| {
            let is_coming_home = it.mind.home.is_some() && !self.helm.switches.deploys;
            it.body.allegiance == Allegiance::Own
                && !it.is_disabled()
                && (is_coming_home || matches!(it.jump_to(pilot, &next), Ok(Intent::Steer(_))))
        };
        let reason = match self.flagship().jump_to(pilot, &next) {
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

    fn come_alongside(&self) -> Option<Intent> {
        let target = self
            .target()
            .filter(|it| it.is_in_need() && !it.is_destroyed())?
            .ship
            .craft
            .motion;
        Some(Intent::Steer(
            self.flagship()
                .craft
                .chase(target.position, target.velocity),
        ))
    }

    /// Picks the nearest planet that is worth landing on or, while it is landing already, the next one.
    pub(super) fn pick_berth(&mut self, pilot: &mut Pilot) {
        let (position, sites) = (
            self.flagship().craft.motion.position,
            Vec::from_iter(self.landable(pilot)),
        );
        let current = sites
            .iter()
            .position(|it| Some(&it.planet) == self.helm.berth.as_ref());
        let reluctance = |site: &Site| {
            let distance = site.position.distance(position);
            let is_welcome = distance < site.radius || site.exit.is_some() || site.refuels(pilot);
            distance + if is_welcome { 0.0 } else { 10_000.0 }
        };
        let site = match current {
            Some(current) if self.helm.autopilot == Autopilot::Landing => {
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
        (self.helm.berth, self.helm.autopilot) = (planet, Autopilot::Landing);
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
}
