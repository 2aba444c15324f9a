//! All that is in flight between a take-off and a landing: a [`Sky`], joined to the pilot's game.

mod body;
mod entrance;
mod errand;
mod helm;
mod incidents;
mod meddling;
mod muster;
mod opening;
mod orders;
mod purpose;
mod reload;
mod roster;
mod site;
mod traffic;
mod transit;

use std::collections::BTreeSet;
use std::sync::Arc;

use chrono::Datelike;
use skywright_campaign::{Conduct, Pilot, Uuid};
use skywright_flight::{Climate, Controls, Lode, Ship, ShipId, Sky, Target};
use skywright_schema::tables::GameruleKey;
use skywright_universe::Planet;

pub use self::body::{Allegiance, Body, Contact};
use self::helm::Helm;
pub(crate) use self::helm::Switches;
use self::roster::Roster;
pub use self::site::Site;
use self::site::Sites;
use self::traffic::Defence;
use crate::{Command, Steering};

/// The frames for which the view stays on the place where the flagship blew up.
const EPILOGUE: u32 = 180;

/// All that is in flight.
#[derive(Clone, Debug)]
pub struct Space {
    sky: Sky,
    roster: Roster,
    flagship: ShipId,
    remains: Remains,
    helm: Helm,
    /// Those of the flagship's system.
    sites: Arc<[Site]>,
    far_sites: Sites,
    /// The missions whose ships have been put into space.
    mustered: BTreeSet<Uuid>,
    defences: Vec<Defence>,
    /// Whether the flagship has yet to fly freely in this system.
    is_arriving: bool,
    frame: u64,
}

/// The flagship as it was last seen, for when it has blown up.
#[derive(Clone, Debug)]
struct Remains {
    ship: Ship,
    body: Body,
    /// Those that have passed since it did.
    frames: u32,
}

impl Remains {
    fn of(ship: &Ship, body: &Body) -> Self {
        Self {
            ship: ship.clone(),
            body: body.clone(),
            frames: 0,
        }
    }
}

/// How a frame of flight has ended.
pub(crate) enum Outcome {
    Flying,
    Landed(Arc<str>),
    /// The pilot is aboard an enemy.
    Boarded(Uuid),
    Dead,
}

impl Space {
    /// The ships, shots, rocks and effects.
    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    /// The ship that the player flies. Once it has blown up, it is not present.
    pub fn flagship(&self) -> Contact<'_> {
        let remains = Contact {
            key: self.flagship,
            ship: &self.remains.ship,
            body: &self.remains.body,
        };
        self.contact(self.flagship).unwrap_or(remains)
    }

    /// A ship, in whichever system or bay.
    pub fn contact(&self, key: ShipId) -> Option<Contact<'_>> {
        Some(Contact {
            key,
            ship: self.sky.ship(key)?,
            body: self.roster.bodies.get(key)?,
        })
    }

    /// Every ship but the flagship, with those in bays and in other systems.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        self.sky
            .ships()
            .filter(|it| it.0 != self.flagship)
            .filter_map(|it| self.contact(it.0))
    }

    /// The other ships that are in space in its system.
    pub fn others(&self) -> impl Iterator<Item = Contact<'_>> {
        self.contacts().filter(|it| it.is_present())
    }

    /// The places to land in its system.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The one of those that is picked.
    pub fn berth(&self) -> Option<&Site> {
        self.sites
            .iter()
            .find(|it| Some(&it.planet) == self.helm.berth.as_ref())
    }

    /// The ship that is picked.
    pub fn target(&self) -> Option<Contact<'_>> {
        self.contact(self.flagship().target_ship()?)
            .filter(|it| it.is_present())
    }

    /// The minable that is.
    pub fn target_lode(&self) -> Option<&Lode> {
        match self.flagship().target? {
            Target::Lode(id) => self.sky.lode(id),
            Target::Ship(_) => None,
        }
    }

    /// Picks a planet, if it is in this system.
    pub(crate) fn aim_at(&mut self, planet: Option<Arc<str>>, pilot: &Pilot) {
        let is_here = |it: &Arc<str>| {
            self.sites.iter().any(|site| site.planet == *it)
                && pilot.universe().find::<Planet>(it).is_some()
        };
        self.helm.berth = planet.filter(is_here).or(self.helm.berth.take());
    }

    pub(crate) fn step(
        &mut self,
        pilot: &mut Pilot,
        steering: Steering,
        commands: &[Command],
    ) -> Outcome {
        self.frame += 1;
        self.muster(pilot, None);
        self.roster.take_up(&mut self.sky, pilot);
        self.admit_traffic(pilot);
        // An order that is given during a jump is for the system that it leads to.
        commands.iter().for_each(|&it| self.obey(it, pilot));
        self.fly_flagship(pilot, steering);
        self.fly_others(pilot);
        self.sky.viewer = self.flagship().position();
        self.sky.step();
        self.roster.hand_back(&self.sky, pilot, self.frame);
        let boarded = self.take_note(pilot);
        self.move_others_on(pilot);
        if self.sky.ship(self.flagship).is_none() {
            self.remains.frames += 1;
            return if self.remains.frames < EPILOGUE {
                Outcome::Flying
            } else {
                Outcome::Dead
            };
        }
        if let Some(planet) = self.move_flagship_on(pilot) {
            return Outcome::Landed(planet);
        }
        if self.flagship().is_flying() {
            self.tell_missions(pilot);
        }
        boarded.map_or(Outcome::Flying, Outcome::Boarded)
    }

    /// The help that is fitting now, the most pressing first.
    pub(crate) fn help_topics(&self, pilot: &Pilot) -> [Option<&'static str>; 6] {
        let flagship = self.flagship();
        let (is_flying, has_fleet) = (flagship.is_flying(), pilot.fleet().len() > 1);
        let has_fuel = |site: &Site| site.refuels(pilot);
        let is_dry = flagship
            .body
            .drives
            .usual_fuel()
            .is_none_or(|it| flagship.levels.fuel < it);
        [
            is_flying.then_some("navigation"),
            (flagship.is_disabled() && !flagship.is_destroyed()).then_some("disabled"),
            (is_flying && is_dry && !self.sites.iter().any(has_fuel)).then_some("stranded"),
            self.target()
                .filter(|it| !it.is_hostile(pilot) && it.is_disabled())
                .map(|_| "friendly disabled"),
            has_fleet.then_some("multiple ship controls"),
            (is_flying && has_fleet).then_some("fleet harvest tutorial"),
        ]
    }

    fn tell_missions(&mut self, pilot: &mut Pilot) {
        if std::mem::take(&mut self.is_arriving) {
            pilot.arrive();
        }
        let flagship = self.flagship();
        pilot.tick(Conduct {
            speed: flagship.craft.motion.velocity.length(),
            is_steering: flagship.craft.controls != Controls::default(),
            is_firing: flagship.has_fired(),
            cloak: flagship.cloak,
        });
        self.meet_parties(pilot);
    }

    /// Looks again at the places of the day, and at who fights whom.
    fn survey(&mut self, pilot: &Pilot) {
        self.far_sites = Sites::default();
        self.sites = self.far_sites.of(pilot, &pilot.here().system);
        self.roster
            .bodies
            .values_mut()
            .for_each(|it| it.route = None);
        self.roster.declare_wars(&mut self.sky.politics, pilot);
    }
}

/// Today, counted from the start of year 1 as orbits are.
fn day(pilot: &Pilot) -> f64 {
    pilot.date().num_days_from_ce().into()
}

fn climate(pilot: &Pilot) -> Climate {
    let mut climate = pilot
        .system()
        .map(|it| Climate::of(it, day(pilot), pilot.universe()))
        .unwrap_or_default();
    climate.ramscoop.is_universal &= pilot.rule(GameruleKey::UniversalRamscoop, 1.0) != 0.0;
    climate.frugal_threshold = pilot.rule(
        GameruleKey::UniversalFrugalThreshold,
        climate.frugal_threshold,
    );
    climate.longest_mining = pilot.rule(GameruleKey::NpcMaxMiningTime, climate.longest_mining);
    climate
}
