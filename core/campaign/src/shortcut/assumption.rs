//! What a shortcut takes for granted, and how that is told.

use std::fmt;
use std::sync::Arc;

use chrono::NaiveDate;
use skywright_script::numeral;

use crate::{Step, Whereabouts, calendar};

/// One thing that a pilot is given, or is taken to have done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// The game began with this start.
    Start(Arc<str>),
    /// This step of the story has been played, with all that it sets and gives.
    Played(Step),
    /// This event has happened, though no step led to it.
    Event(Arc<str>),
    /// A condition has this value, though no step set it.
    Condition(Arc<str>, i64),
    /// A government thinks this much of the pilot.
    Reputation(Arc<str>, i64),
    /// For today, a government is provoked, or else bribed.
    Hostility(Arc<str>, bool),
    /// The pilot has waited for this day.
    Date(NaiveDate),
    /// The pilot has this much money.
    Credits(i64),
    /// The pilot's bank reckons with this much.
    NetWorth(i64),
    /// The pilot flies a ship of this model or variant.
    Flagship(Arc<str>),
    /// So many ships of this model or variant fly along.
    Escorts(Arc<str>, i64),
    /// None does.
    Alone,
    /// The flagship has this crew.
    Crew(i64),
    /// The pilot has so many more of an outfit.
    Outfit(Arc<str>, i64, Stowage),
    /// The pilot has none of it.
    NoOutfit(Arc<str>),
    /// The pilot has been to a place, or has not.
    Visited(Whereabouts, bool),
    /// The pilot has been everywhere.
    Explored,
    /// This person has been destroyed.
    Destroyed(Arc<str>),
    /// The pilot is here.
    Place(Whereabouts),
    /// The pilot was last there.
    CameFrom(Whereabouts),
    /// The pilot entered the system in this way.
    Entry(Arc<str>),
    /// This planet lets the pilot land and do business today.
    Clearance(Arc<str>),
    /// The pilot is alongside a ship of this variant, and of that government.
    Host(Arc<str>, Arc<str>),
    /// This mission, which would be offered instead, has been so before.
    Rival(Arc<str>),
    /// The dice go against these missions, which would be offered instead.
    UnluckyRivals(Vec<Arc<str>>),
    /// The dice favour the mission.
    Luck,
    /// So many other offers of this place come after it.
    First(usize),
    /// The mission has come to the line with this text.
    Reached(String),
    /// The rules do not offer the mission, and it is offered all the same.
    Forced(Hindrance),
}

/// Where an outfit is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stowage {
    /// Into the flagship.
    Installed,
    /// Into the flagship, which has no room for it.
    Crammed,
    /// Into the hold.
    Cargo,
}

/// Why the rules offer a mission to no pilot that could be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hindrance {
    /// It is disabled, or its `to offer` says `never`.
    PutAside,
    /// It names something that is not defined.
    Undefined,
    /// No place passes its source.
    NoSource,
    /// No ship does.
    NoHost,
    /// No place fits one of its stops, or its destination.
    NoRoute,
    /// This line could not be made to hold along with the others.
    Line(String),
    /// This other mission is always offered instead.
    Rival(Arc<str>),
    /// Its source keeps shut the door behind which it is offered.
    Shut,
    /// The dice never favoured it, or the pilot could not take what they drew.
    Odds,
}

impl Assumption {
    /// Whether it says anew what an earlier one said.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        use Assumption::*;
        match (self, earlier) {
            (Condition(a, _), Condition(b, _))
            | (Reputation(a, _), Reputation(b, _))
            | (Clearance(a), Clearance(b))
            | (NoOutfit(a), Outfit(b, ..)) => a == b,
            (Alone, Escorts(..)) | (Flagship(_), Crew(_)) => true,
            (
                Date(_) | Credits(_) | NetWorth(_) | Flagship(_) | Crew(_) | Place(_) | CameFrom(_)
                | Entry(_),
                _,
            ) => std::mem::discriminant(self) == std::mem::discriminant(earlier),
            _ => false,
        }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(name) => write!(out, "The game began with the start \"{name}\""),
            Self::Played(step) => write!(out, "{step}"),
            Self::Event(name) => write!(out, "The event \"{name}\" has happened"),
            Self::Condition(name, value) => write!(out, "\"{name}\" is {value}"),
            Self::Reputation(name, value) => write!(out, "Your reputation with {name} is {value}"),
            Self::Hostility(name, true) => write!(out, "You have provoked {name} today"),
            Self::Hostility(name, false) => write!(out, "You have bribed {name} today"),
            Self::Date(date) => write!(out, "It is {}", calendar::short(*date)),
            Self::Credits(sum) => write!(out, "You have {} credits", numeral::grouped(*sum)),
            Self::NetWorth(sum) => write!(out, "You are worth {} credits", numeral::grouped(*sum)),
            Self::Flagship(ship) => write!(out, "Your flagship is a new {ship}"),
            Self::Escorts(ship, count) => write!(out, "Your fleet gains {count} × {ship}"),
            Self::Alone => write!(out, "You have no ship but your flagship"),
            Self::Crew(count) => write!(out, "Your flagship has a crew of {count}"),
            Self::Outfit(name, count, stowage) => {
                let place = match stowage {
                    Stowage::Installed => "installed",
                    Stowage::Crammed => "installed, beyond your flagship's room",
                    Stowage::Cargo => "in your cargo",
                };
                write!(out, "You have {count} × {name} {place}")
            }
            Self::NoOutfit(name) => write!(out, "You have no {name}"),
            Self::Visited(place, true) => write!(out, "You have been to {}", place.name()),
            Self::Visited(place, false) => write!(out, "You have not been to {}", place.name()),
            Self::Explored => write!(out, "You have been to every system and planet"),
            Self::Destroyed(name) => write!(out, "{name} has been destroyed"),
            Self::Place(Whereabouts { system, planet }) => match planet {
                Some(planet) => write!(out, "You are on {planet}, in {system}"),
                None => write!(out, "You are in flight in {system}"),
            },
            Self::CameFrom(place) => write!(out, "You have come from {}", place.name()),
            Self::Entry(method) => write!(out, "You entered the system by {method}"),
            Self::Clearance(planet) => write!(out, "You have clearance for {planet} today"),
            Self::Host(ship, government) => {
                write!(out, "You have boarded a disabled {ship} of {government}")
            }
            Self::Rival(name) => {
                write!(out, "\"{name}\", which would go first, was offered before")
            }
            Self::UnluckyRivals(names) => {
                write!(out, "The dice go against \"{}\"", names.join("\", \""))
            }
            Self::Luck => write!(out, "The dice favour the offer"),
            Self::First(1) => write!(out, "One other offer waits until after it"),
            Self::First(count) => write!(out, "{count} other offers wait until after it"),
            Self::Reached(line) => write!(out, "The mission has come to `{line}`"),
            Self::Forced(hindrance) => write!(out, "The offer is forced, since {hindrance}"),
        }
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PutAside => write!(out, "it is disabled, or its `to offer` says `never`"),
            Self::Undefined => write!(out, "it names something that is not defined"),
            Self::NoSource => write!(out, "no place passes its source"),
            Self::NoHost => write!(out, "no ship passes its source"),
            Self::NoRoute => write!(out, "no place fits one of its stops or its destination"),
            Self::Line(line) => write!(out, "no pilot was found who meets `{line}` and the rest"),
            Self::Rival(name) => write!(out, "\"{name}\" is always offered instead"),
            Self::Shut => write!(out, "its source does not open the place that offers it"),
            Self::Odds => write!(out, "no roll of the dice gave an offer that can be taken"),
        }
    }
}
