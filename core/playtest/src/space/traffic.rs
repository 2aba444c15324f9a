//! What comes into the flagship's system by itself: fleets, raiders, persons, defenders and hazards.

use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Pilot, Siege};
use skywright_flight::ShipId;
use skywright_schema::tables::GameruleKey;
use skywright_universe::{Fleet, Hazard, Id, Spawn, System, Trait};

use super::entrance::{Company, Entrance};
use super::{Allegiance, Space, climate, day};

/// A system that is entered has what would have come in about so many frames.
const HISTORY: f64 = 300.0;
/// The mean frames between two remarks of passing ships, and between two fleets of a planet's defence.
const CHATTER_PERIOD: f64 = 600.0;
const DEFENCE_PERIOD: f64 = 60.0;

/// The fleets with which a planet answers a demand for tribute.
#[derive(Clone, Debug)]
pub(super) struct Defence {
    planet: Arc<str>,
    waiting: Vec<Id<Fleet>>,
    flying: Vec<ShipId>,
}

impl Space {
    /// Makes the sky that of the system which the pilot has just entered or taken off into.
    pub(super) fn populate(&mut self, pilot: &mut Pilot) {
        let (universe, nowhere) = (pilot.universe().clone(), System::default());
        let system = universe
            .find::<System>(&pilot.here().system)
            .map_or(&nowhere, |it| it.1);
        self.sky.catalog().universe.clone_from(&universe);
        self.sky.enter(system, climate(pilot));
        self.defences.clear();
        self.survey(pilot);
        for _ in 0..5 {
            self.roll_for(system, HISTORY / 5.0, Entrance::Present, pilot);
        }
        for (id, fleet, chance) in pilot
            .raids(system)
            .into_iter()
            .filter_map(|it| Some((it.0, universe.get(it.0)?, it.1)))
        {
            let count = (0..10).filter(|_| self.sky.dice().happens(chance)).count();
            (0..count).for_each(|_| _ = self.bring(Some(id), fleet, Entrance::Present, pilot));
            if let Some(raiders) = fleet.government.filter(|_| count > 0) {
                pilot.tell(format!(
                    "Your cargo has drawn a {} raiding party.",
                    pilot.title_of(universe.name(raiders))
                ));
            }
        }
        self.sky.survey();
    }

    /// What comes in one frame.
    pub(super) fn admit_traffic(&mut self, pilot: &mut Pilot) {
        let universe = pilot.universe().clone();
        if let Some((_, system)) = universe.find::<System>(&pilot.here().system) {
            self.roll_for(system, 1.0, Entrance::Any, pilot);
            let period = pilot.rule(GameruleKey::PersonSpawnPeriod, 72_000.0);
            if !system.links.is_empty() && self.sky.dice().happens(1.0 / period) {
                self.bring_person(pilot);
            }
        }
        for index in 0..self.defences.len() {
            let (defence, sites) = (&mut self.defences[index], Arc::clone(&self.sites));
            let site = sites
                .iter()
                .find(|it| it.planet == defence.planet)
                .filter(|_| self.sky.dice().happens(1.0 / DEFENCE_PERIOD));
            if let Some(site) = site
                && let Some(id) = defence.waiting.pop()
                && let Some(fleet) = universe.get(id)
            {
                let steadfast = fleet
                    .personality
                    .with(Trait::Staying, true)
                    .with(Trait::Daring, true)
                    .with(Trait::Hunting, true)
                    .with(Trait::Marked, true);
                let ships = self.bring(
                    Some(id),
                    &Fleet {
                        personality: steadfast,
                        fighter_personality: None,
                        ..fleet.clone()
                    },
                    Entrance::From(site),
                    pilot,
                );
                self.defences[index].flying.extend(ships);
            }
        }
        if self.sky.dice().happens(1.0 / CHATTER_PERIOD) {
            self.chatter(pilot);
        }
    }

    /// Demands tribute of a planet, and gives its answer.
    pub(crate) fn besiege(&mut self, planet: &Arc<str>, pilot: &mut Pilot) -> String {
        let can_fight = |&key: &ShipId| {
            self.contact(key)
                .is_some_and(|it| !it.is_disabled() && it.body.allegiance != Allegiance::Own)
        };
        let siege = match self.defences.iter().find(|it| it.planet == *planet) {
            None => Siege::None,
            Some(it) if it.waiting.is_empty() && !it.flying.iter().any(can_fight) => Siege::Won,
            Some(_) => Siege::Undecided,
        };
        let (answer, mut waiting) = pilot.demand_tribute(planet, siege);
        waiting.reverse();
        self.defences
            .retain(|it| it.planet != *planet || siege != Siege::Won);
        self.defences.extend((!waiting.is_empty()).then(|| Defence {
            planet: Arc::clone(planet),
            waiting,
            flying: Vec::new(),
        }));
        answer
    }

    /// Lets each fleet and hazard have the chance of so many frames.
    fn roll_for(
        &mut self,
        system: &System,
        frames: f64,
        entrance: Entrance<'_>,
        pilot: &mut Pilot,
    ) {
        let plenty = pilot.rule(GameruleKey::FleetMultiplier, 1.0);
        for spawn in &system.fleets {
            let is_due = self.sky.dice().happens(frames * plenty / spawn.period)
                && pilot.allows(&spawn.proviso);
            if let Some(fleet) = pilot
                .universe()
                .get(spawn.id)
                .filter(|_| is_due)
                .cloned()
                .filter(|it| self.is_welcome(it, entrance, pilot))
            {
                self.bring(Some(spawn.id), &fleet, entrance, pilot);
            }
        }
        let own = system.hazards.iter().map(|it| (it, None));
        let all = own.chain(
            system
                .objects
                .iter()
                .enumerate()
                .flat_map(|(index, it)| it.hazards.iter().map(move |it| (it, Some(index)))),
        );
        for (
            Spawn::<Hazard> {
                id,
                period,
                proviso,
            },
            object,
        ) in all
        {
            if self.sky.dice().happens(frames / period) && pilot.allows(proviso) {
                let origin =
                    object.map_or(DVec2::ZERO, |it| system.object_positions(day(pilot))[it]);
                self.sky.unleash(
                    *id,
                    if origin.is_finite() {
                        origin
                    } else {
                        DVec2::ZERO
                    },
                    matches!(entrance, Entrance::Present),
                );
            }
        }
    }

    /// Derelicts do not arrive, and no side piles into a fight that it has all but won.
    fn is_welcome(&mut self, fleet: &Fleet, entrance: Entrance<'_>, pilot: &Pilot) -> bool {
        let Some(government) = fleet
            .government
            .filter(|_| matches!(entrance, Entrance::Any))
        else {
            return true;
        };
        let side = self.roster.side(
            pilot.universe().name(government),
            &mut self.sky.politics,
            pilot,
        );
        let (enemies, allies) = (
            self.sky.politics.enemy_strength(side),
            self.sky.politics.ally_strength(side),
        );
        !fleet.personality.is(Trait::Derelict) && (enemies == 0.0 || allies <= 2.0 * enemies)
    }

    pub(super) fn bring(
        &mut self,
        id: Option<Id<Fleet>>,
        fleet: &Fleet,
        entrance: Entrance<'_>,
        pilot: &mut Pilot,
    ) -> Vec<ShipId> {
        let company = Company {
            personalities: [
                fleet.personality,
                fleet.fighter_personality.unwrap_or(fleet.personality),
            ],
            formation: fleet.formation,
        };
        let ships = pilot.summon(fleet);
        let keys = self.usher(&ships, &company, entrance, pilot);
        let name = id.map(|it| Arc::from(pilot.universe().name(it)));
        keys.iter()
            .for_each(|&it| self.roster.bodies[it].fleet.clone_from(&name));
        keys
    }

    fn bring_person(&mut self, pilot: &mut Pilot) -> Option<Vec<ShipId>> {
        let (id, ships) = pilot.summon_person()?;
        let person = pilot.universe().get(id)?;
        let company = Company {
            personalities: [person.personality; 2],
            formation: person.formation,
        };
        Some(self.usher(&ships, &company, Entrance::Any, pilot))
    }

    /// Lets some ship say something in passing.
    fn chatter(&mut self, pilot: &mut Pilot) -> Option<()> {
        let is_talkative = |it: &super::Contact<'_>| {
            let is_silent = it.personality.is(Trait::Mute)
                || it.personality.is(Trait::Quiet)
                || it.is_disabled()
                || it.crew == 0;
            it.is_targetable()
                && !is_silent
                && *it.body.government != *Pilot::GOVERNMENT
                && pilot.is_hailed_by(&it.body.government)
        };
        let speakers = Vec::from_iter(self.others().filter(is_talkative).map(|it| it.key));
        let key = *self.sky.dice().pick(&speakers)?;
        let speaker = self.contact(key)?;
        let words = pilot.words_of(speaker.body.id)?;
        pilot.tell(format!("{}: {words}", speaker.title(pilot)));
        Some(())
    }
}
