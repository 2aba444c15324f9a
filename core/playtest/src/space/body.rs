//! What a ship in the sky is to the pilot's game.

use std::ops::Deref;
use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Pilot, Uuid, model_name};
use skywright_flight::{Angle, Controls, Motion, Ship, ShipId};
use skywright_script::Dice;
use skywright_universe::{Drives, Jump, System};

use super::errand::Errand;
use super::site::Site;

/// Who a ship is, and where it is going.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// The vessel that it is.
    pub id: Uuid,
    /// The system that it is in.
    pub system: Arc<str>,
    /// What it belongs to.
    pub allegiance: Allegiance,
    /// Whose it is.
    pub government: Arc<str>,
    /// How it gets from one system to another.
    pub drives: Drives,
    /// The fleet that a stranger has come with.
    pub(super) fleet: Option<Arc<str>>,
    pub(super) errand: Option<Errand>,
    /// The system that it is jumping to, or the planet that it is landing on.
    pub(crate) bound_for: Option<Arc<str>>,
    /// The system that it last set out for, and the next on its way there.
    pub(super) route: Option<(Arc<str>, Option<Arc<str>>)>,
}

/// What a ship belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allegiance {
    /// The pilot's fleet.
    Own,
    /// A mission.
    Mission,
    /// Nothing that lasts once it has left the system.
    Stranger,
}

/// A ship, with who it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Contact<'a> {
    /// What the sky knows it by.
    pub key: ShipId,
    /// Its state, which this also stands for.
    pub ship: &'a Ship,
    /// Who it is.
    pub body: &'a Body,
}

impl Deref for Contact<'_> {
    type Target = Ship;

    fn deref(&self) -> &Ship {
        self.ship
    }
}

/// What a ship does about getting somewhere, in one frame.
pub(super) enum Intent {
    Steer(Controls),
    Land(Site),
    Jump(Jump, Arc<str>),
}

/// Why a ship cannot jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hindrance {
    NoDrive,
    OutOfReach,
    NoFuel,
}

impl Contact<'_> {
    /// Whether its government is at war with the pilot.
    pub fn is_hostile(&self, pilot: &Pilot) -> bool {
        pilot.is_enemy(&self.body.government)
    }

    /// Whether it is disabled, or lacks the fuel for a jump.
    pub(crate) fn is_in_need(&self) -> bool {
        self.is_disabled() || self.lacking_fuel() > 0.0
    }

    /// Whose it is and what it is called, as messages put it.
    pub fn title(&self, pilot: &Pilot) -> String {
        let (government, noun) = (
            pilot.title_of(&self.body.government),
            self.model.loadout.ship.noun.as_deref().unwrap_or("ship"),
        );
        match pilot.vessel(self.body.id) {
            Some(ship) if ship.name.is_empty() => {
                format!("{government} {}", model_name(pilot, &ship.model))
            }
            Some(ship) => format!("{government} {noun} \"{}\"", ship.name),
            None => format!("{government} {noun}"),
        }
    }

    pub(super) fn lacking_fuel(&self) -> f64 {
        let needed = self
            .body
            .drives
            .usual_fuel()
            .filter(|&it| it <= self.model.capacity.fuel);
        needed.map_or(0.0, |it| it - self.levels.fuel)
    }

    pub(super) fn land_on(&self, site: &Site) -> Intent {
        self.craft
            .approach(site.position, site.radius)
            .map_or_else(|| Intent::Land(site.clone()), Intent::Steer)
    }

    /// Lines up for a system, and jumps once it is ready.
    pub(super) fn jump_to(&self, pilot: &Pilot, to: &Arc<str>) -> Result<Intent, Hindrance> {
        let (universe, drives) = (pilot.universe(), &self.body.drives);
        drives.usual_fuel().ok_or(Hindrance::NoDrive)?;
        let ((_, here), there) = universe
            .find::<System>(&self.body.system)
            .zip(universe.find(to))
            .ok_or(Hindrance::OutOfReach)?;
        let jump = drives.jump(here, there).ok_or(Hindrance::OutOfReach)?;
        if self.levels.fuel < jump.fuel {
            return Err(Hindrance::NoFuel);
        }
        let heading =
            Angle::of(there.1.position.unwrap_or_default() - here.position.unwrap_or_default());
        Ok(self
            .craft
            .line_up(jump, here, heading)
            .map_or_else(|| Intent::Jump(jump, Arc::clone(to)), Intent::Steer))
    }
}

/// A ship that faces any way, between two distances from a point, and moves ahead at this speed.
pub(super) fn scattered(
    dice: &mut Dice,
    center: DVec2,
    [least, most]: [f64; 2],
    speed: f64,
) -> Motion {
    let facing = Angle::random(dice);
    let distance = least + dice.fraction() * (most - least);
    Motion {
        position: center + facing.unit() * distance,
        velocity: facing.unit() * speed,
        facing,
    }
}
