//! Going straight to what is to be tried, without playing up to it.
//!
//! For a mission, the chain that `why` finds is played first. What the mission then still asks for is a
//! tree of demands, and a search grants the pilot one [`Assumption`] after another until all hold. The
//! offer itself is drawn, ranked and made by the ordinary rules.

mod assumption;
mod demand;
mod grant;
mod hangar;
mod host;
mod offer;
mod remedy;
mod rivals;
mod scene;
mod site;
mod solve;
mod story;
mod travel;

use std::sync::Arc;

use skywright_schema::Kind;
use uuid::Uuid;

pub use self::assumption::{Assumption, Hindrance, Stowage};
pub(crate) use self::hangar::Listing;
pub use self::offer::Offer;
use crate::Pilot;

/// Why a shortcut cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShortcutError {
    /// A name is not defined.
    #[error("{0}")]
    Unknown(String),
    /// The pilot has no ship, and none that is defined can be flown.
    #[error("there is no ship to fly")]
    NoShip,
    /// This ship needs no crew, so no pilot can be aboard.
    #[error("ship \"{0}\" cannot be a flagship")]
    NoFlagship(String),
    /// This planet is in no system, whatever events happen.
    #[error("planet \"{0}\" is in no system")]
    Nowhere(String),
    /// This fleet has no ships, or no government.
    #[error("fleet \"{0}\" needs a government and a variant with ships")]
    EmptyFleet(String),
    /// This mission cannot even be drawn up.
    #[error("mission \"{0}\" cannot be offered: {1}")]
    NoOffer(String, Hindrance),
}

/// A pilot who is being made ready, and all that has been assumed for that.
#[derive(Clone, Debug)]
pub struct Setup {
    pilot: Pilot,
    assumptions: Vec<Assumption>,
    /// The flagship that is only lent, and its variant.
    loan: Option<(Uuid, Arc<str>)>,
    /// Whether that one was asked for, so that it is exchanged only if nothing else will do.
    is_ship_chosen: bool,
}

impl Setup {
    /// Begins with a pilot who is landed, and has a flagship or is lent one.
    pub fn new(pilot: Pilot, ship: Option<&str>) -> Result<Self, ShortcutError> {
        let mut setup = Self {
            pilot,
            assumptions: Vec::new(),
            loan: None,
            is_ship_chosen: ship.is_some(),
        };
        let variant = match ship {
            Some(name) => match setup.pilot.stock_ship(name) {
                Some(ship) if ship.can_be_flagship() => name.into(),
                Some(_) => return Err(ShortcutError::NoFlagship(name.to_owned())),
                None => return Err(setup.unknown(Kind::Ship, name)),
            },
            None if setup.pilot.flagship().is_some() => return Ok(setup),
            None => setup.first_ship().ok_or(ShortcutError::NoShip)?,
        };
        setup.grant(Assumption::Flagship(variant));
        Ok(setup)
    }

    /// The pilot so far.
    pub fn pilot(&self) -> &Pilot {
        &self.pilot
    }

    /// The pilot, and what has been assumed, in order.
    pub fn finish(self) -> (Pilot, Vec<Assumption>) {
        (self.pilot, self.assumptions)
    }

    fn unknown(&self, kind: Kind, name: &str) -> ShortcutError {
        ShortcutError::Unknown(self.pilot.snapshot.index.no_such(kind, name))
    }

    /// Drops what the steps so far have left to be shown, since they are not what is to be tried.
    fn hush(&mut self) {
        self.pilot.prompts.clear();
        self.pilot.messages.clear();
        self.pilot.take_happenings();
        (self.pilot.must_launch, self.pilot.music) = (false, None);
    }
}
