//! What a play-tester can do to a game that a player cannot.

use std::fmt;

use chrono::{Datelike, NaiveDate};
use skywright_campaign::short_date;
use skywright_schema::{Kind, Symbol, condition};
use skywright_script::Host;
use skywright_universe::{Fleet, Government, Planet, Ship, System, Trait, Universe, Variant};

use crate::{Game, Screen, Space};

/// A change that is made from outside the rules.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intervention {
    /// Gives a condition a value.
    Condition(String, i64),
    /// Turns the calendar. Events happen and deadlines pass on the way forward.
    Date(NaiveDate),
    /// Makes the pilot's credits this sum.
    Credits(i64),
    /// Sets the pilot's reputation with a government.
    Reputation(String, f64),
    /// Takes the fleet to a system, as one jump would.
    Teleport(String),
    /// Likewise, and lands on a planet whatever it thinks of the pilot.
    Land(String),
    /// Brings a fleet in near the flagship.
    SpawnFleet(String),
    /// Brings in a ship, which flies for a government.
    SpawnShip(String, String),
    /// Adds a ship to the pilot's.
    GiveShip(String),
    /// Gives so many of an outfit, or takes them.
    GiveOutfit(String, i32),
    /// Makes an event happen now.
    Event(String),
    /// Mends and refuels the pilot's ships.
    Repair,
    /// Whether no hit does anything to those.
    Invulnerability(bool),
}

/// Why an [`Intervention`] is not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InterventionError {
    /// A name is not defined.
    #[error("{0}")]
    Unknown(String),
    /// No game has begun, or the pilot is dead.
    #[error("there is no pilot; begin a game, or go back on the timeline")]
    NoPilot,
    /// It would take the pilot away from something that waits for an answer.
    #[error("close {0} first")]
    Busy(&'static str),
    /// It needs flight.
    #[error("the pilot has no ship to fly")]
    NoShip,
    /// This condition follows from the pilot's state.
    #[error("the game works \"{0}\" out by itself, so it cannot be set")]
    ReadOnly(String),
    /// This planet is in no system, or leads to another.
    #[error("\"{0}\" is no place to land: it is in no system, or it is a wormhole")]
    Nowhere(String),
    /// This fleet has no government, or no ship that is defined.
    #[error("fleet \"{0}\" brings no ships: it needs a government, and a variant of defined ships")]
    EmptyFleet(String),
    /// A number is out of range, or there are too many ships.
    #[error("{0}")]
    Excessive(&'static str),
}

impl fmt::Display for Intervention {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(name, value) => write!(formatter, "Set \"{name}\" to {value}"),
            Self::Date(date) => write!(formatter, "Set the date to {}", short_date(*date)),
            Self::Credits(sum) => write!(formatter, "Set the credits to {sum}"),
            Self::Reputation(government, value) => {
                write!(formatter, "Set the reputation with {government} to {value}")
            }
            Self::Teleport(place) | Self::Land(place) => write!(formatter, "Teleport to {place}"),
            Self::SpawnFleet(fleet) => write!(formatter, "Spawn the fleet {fleet}"),
            Self::SpawnShip(ship, government) => write!(formatter, "Spawn {ship} for {government}"),
            Self::GiveShip(ship) => write!(formatter, "Give the ship {ship}"),
            Self::GiveOutfit(outfit, count) => write!(formatter, "Give {count} × {outfit}"),
            Self::Event(event) => write!(formatter, "Fire the event \"{event}\""),
            Self::Repair => write!(formatter, "Repair and refuel"),
            Self::Invulnerability(true) => write!(formatter, "Make the fleet invulnerable"),
            Self::Invulnerability(false) => write!(formatter, "Make the fleet vulnerable"),
        }
    }
}

impl Game {
    /// Makes a change from outside the rules. A pilot who is landed takes off for what needs flight.
    /// If it fails, nothing changes.
    pub fn intervene(&mut self, intervention: &Intervention) -> Result<(), InterventionError> {
        if !self.can_resume() {
            return Err(InterventionError::NoPilot);
        }
        let mut game = self.clone();
        game.carry_out(intervention)?;
        game.refresh();
        game.collect();
        *self = game;
        Ok(())
    }

    /// Whether no hit does anything to the pilot's ships.
    pub fn is_invulnerable(&self) -> bool {
        self.is_invulnerable
    }

    fn carry_out(&mut self, intervention: &Intervention) -> Result<(), InterventionError> {
        use InterventionError::{EmptyFleet, Excessive, ReadOnly};
        let universe = self.pilot.universe().clone();
        match intervention {
            Intervention::Condition(name, _) if name.is_empty() => {
                return Err(Excessive("a condition needs a name"));
            }
            Intervention::Condition(name, _)
                if condition::built_in(name).is_some_and(|it| it.is_read_only) =>
            {
                return Err(ReadOnly(name.clone()));
            }
            Intervention::Condition(name, value) => self.pilot.set(name, *value),
            Intervention::Date(date) if !(1..=9999).contains(&date.year()) => {
                return Err(Excessive("the year must be from 1 to 9999"));
            }
            Intervention::Date(date) => self.pilot.set_date(*date),
            Intervention::Credits(sum) => self.pilot.set_credits(*sum),
            Intervention::Reputation(_, value) if !value.is_finite() => {
                return Err(Excessive("a reputation must be a number"));
            }
            Intervention::Reputation(government, value) => {
                self.known(
                    Kind::Government,
                    government,
                    universe.find::<Government>(government),
                )?;
                self.pilot.set_reputation(government, *value);
            }
            Intervention::Teleport(system) => {
                self.known(Kind::System, system, universe.find::<System>(system))?;
                self.aloft(|space, game| space.teleport(&system.as_str().into(), &mut game.pilot))?;
            }
            Intervention::Land(planet) => self.put_down_on(planet, &universe)?,
            Intervention::SpawnFleet(name) => {
                let (id, fleet) = self.known(Kind::Fleet, name, universe.find::<Fleet>(name))?;
                if !self.aloft(|space, game| space.spawn(Some(id), fleet, &mut game.pilot))? {
                    return Err(EmptyFleet(name.clone()));
                }
            }
            Intervention::SpawnShip(ship, government) => {
                self.spawn_ship(ship, government, &universe)?
            }
            Intervention::GiveShip(ship) => {
                self.known(Kind::Ship, ship, universe.find::<Ship>(ship))?;
                if !self.pilot.grant_ship(ship) {
                    return Err(Excessive("the pilot has too many ships"));
                }
            }
            Intervention::GiveOutfit(outfit, count) => {
                self.defined(Kind::Outfit, outfit)?;
                self.pilot.grant_outfit(outfit, *count);
            }
            Intervention::Event(event) => {
                self.defined(Kind::Event, event)?;
                self.pilot.fire_event(event);
            }
            Intervention::Repair => self.pilot.repair_fleet(),
            Intervention::Invulnerability(is_on) => {
                self.is_invulnerable = *is_on;
                if let Some(space) = &mut self.space {
                    space.shelter(*is_on);
                }
            }
        }
        Ok(())
    }

    fn put_down_on(&mut self, planet: &str, universe: &Universe) -> Result<(), InterventionError> {
        let (id, _) = self.known(Kind::Planet, planet, universe.find::<Planet>(planet))?;
        let home = universe.homes(id).first().copied();
        let home = home.filter(|&it| universe.wormhole_exit(id, it).is_none());
        let home = home.ok_or_else(|| InterventionError::Nowhere(planet.to_owned()))?;
        let system = universe.name(home).into();
        self.aloft(|space, game| space.teleport(&system, &mut game.pilot))?;
        self.pilot.arrive();
        self.touch_down(planet);
        Ok(())
    }

    /// It comes as a fleet of one, which stays and fights.
    fn spawn_ship(
        &mut self,
        ship: &str,
        government: &str,
        universe: &Universe,
    ) -> Result<(), InterventionError> {
        let (ship, _) = self.known(Kind::Ship, ship, universe.find::<Ship>(ship))?;
        let owner = universe.find::<Government>(government);
        let mut fleet = Fleet {
            government: Some(self.known(Kind::Government, government, owner)?.0),
            variants: vec![Variant {
                weight: 1.0,
                ships: vec![(ship, 1.0)],
            }],
            ..Fleet::default()
        };
        for it in [Trait::Staying, Trait::Daring, Trait::Hunting] {
            fleet.personality = fleet.personality.with(it, true);
        }
        match self.aloft(|space, game| space.spawn(None, &fleet, &mut game.pilot))? {
            true => Ok(()),
            false => Err(InterventionError::Excessive(
                "there are too many ships here",
            )),
        }
    }

    fn known<T>(&self, kind: Kind, name: &str, found: Option<T>) -> Result<T, InterventionError> {
        found.ok_or_else(|| {
            InterventionError::Unknown(self.pilot.snapshot().index.no_such(kind, name))
        })
    }

    fn defined(&self, kind: Kind, name: &str) -> Result<(), InterventionError> {
        let is_defined = self
            .pilot
            .snapshot()
            .index
            .is_defined(Symbol::Object(kind), name);
        self.known(kind, name, is_defined.then_some(()))
    }

    /// Closes the screens, takes off if need be, and does some work in space.
    fn aloft<T>(
        &mut self,
        work: impl FnOnce(&mut Space, &mut Self) -> T,
    ) -> Result<T, InterventionError> {
        let is_pressing = |it: &&Screen| {
            matches!(
                it,
                Screen::Talk(_) | Screen::Dialog(_) | Screen::Boarding(_)
            )
        };
        if let Some(screen) = self.screens.iter().rfind(is_pressing) {
            return Err(InterventionError::Busy(screen.name()));
        }
        if self.space.is_none() {
            self.take_off();
        }
        self.screens.clear();
        let space = self.space.take().filter(|it| !it.flagship().is_destroyed());
        let mut space = space.ok_or(InterventionError::NoShip)?;
        let result = work(&mut space, self);
        self.space = Some(space);
        Ok(result)
    }
}
