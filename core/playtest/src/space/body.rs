//! One ship in space.

use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Party, Pilot, Uuid, Vessel};
use skywright_flight::{Angle, Controls, Craft, Motion, Phase};
use skywright_script::Dice;
use skywright_universe::{Jump, Loadout, System};

use super::site::Site;

/// A ship in flight, in any system.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// The vessel that it is.
    pub id: Uuid,
    /// The system that it is in.
    pub system: Arc<str>,
    /// How it moves.
    pub craft: Craft,
    /// Its hull and outfits.
    pub loadout: Arc<Loadout>,
    /// Whose it is.
    pub allegiance: Allegiance,
    pub(super) habits: Habits,
    /// The system that it is jumping to, or the planet that it is landing on.
    pub(super) bound_for: Option<Arc<str>>,
    /// The system that it last set out for, and the next on its way there.
    pub(super) route: Option<(Arc<str>, Option<Arc<str>>)>,
    /// The frames for which it has had the flagship in range of its scanners.
    pub(super) scanned: u32,
}

/// Whose a ship is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Allegiance {
    /// The pilot's.
    Own,
    /// A mission's, and of this government if it has one.
    Mission(Option<Arc<str>>),
}

/// What its personality says of where a ship goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits {
    /// It never follows the pilot.
    pub(super) stays: bool,
    /// It does not until the pilot has come to it.
    pub(super) waits: bool,
    pub(super) scans: bool,
}

impl Habits {
    pub(super) fn of(party: &Party) -> Self {
        Self {
            stays: party.has_trait("staying") || party.has_trait("uninterested"),
            waits: party.has_trait("waiting"),
            scans: party.has_trait("surveillance"),
        }
    }
}

/// What a ship does in one frame.
pub(super) enum Intent {
    Steer(Controls),
    Land(Site),
    Jump(Jump, Arc<str>),
}

impl Body {
    pub(super) fn new(
        ship: &Vessel,
        pilot: &Pilot,
        party: Option<&Party>,
        motion: Motion,
        phase: Phase,
    ) -> Self {
        Self {
            id: ship.id,
            system: Arc::clone(&ship.place.system),
            craft: Craft::new(
                &ship.loadout,
                ship.hold.mass(pilot.universe()),
                motion,
                phase,
            ),
            loadout: Arc::clone(&ship.loadout),
            allegiance: party.map_or(Allegiance::Own, |it| {
                Allegiance::Mission(it.government.clone())
            }),
            habits: party.map(Habits::of).unwrap_or_default(),
            bound_for: None,
            route: None,
            scanned: 0,
        }
    }

    /// Takes up new outfits or a new load, without moving.
    pub(super) fn refit(&mut self, ship: &Vessel, pilot: &Pilot) {
        self.craft = Craft::new(
            &ship.loadout,
            ship.hold.mass(pilot.universe()),
            self.craft.motion,
            self.craft.phase,
        );
        self.loadout = Arc::clone(&ship.loadout);
    }

    pub(super) fn is_flying(&self) -> bool {
        self.craft.phase == Phase::Flying
    }

    /// Whether its government is at war with the pilot.
    pub fn is_hostile(&self, pilot: &Pilot) -> bool {
        matches!(&self.allegiance, Allegiance::Mission(Some(government)) if pilot.is_enemy(government))
    }

    pub(super) fn land_on(&self, site: &Site) -> Intent {
        self.craft
            .approach(site.position, site.radius)
            .map_or_else(|| Intent::Land(site.clone()), Intent::Steer)
    }

    /// Lines up for a system, and jumps once it is ready.
    pub(super) fn jump_to(
        &self,
        ship: &Vessel,
        pilot: &Pilot,
        to: &Arc<str>,
    ) -> Result<Intent, Hindrance> {
        let (universe, drives) = (pilot.universe(), ship.drives(pilot.universe()));
        drives.usual_fuel().ok_or(Hindrance::NoDrive)?;
        let ((_, here), there) = universe
            .find::<System>(&self.system)
            .zip(universe.find(to))
            .ok_or(Hindrance::OutOfReach)?;
        let jump = drives.jump(here, there).ok_or(Hindrance::OutOfReach)?;
        if ship.fuel < jump.fuel {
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

/// Why a ship cannot jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hindrance {
    NoDrive,
    OutOfReach,
    NoFuel,
}

/// A ship that faces any way, between two distances from a point, and moves ahead at this speed.
pub(super) fn scattered(
    dice: &mut Dice,
    center: DVec2,
    [least, most]: [f64; 2],
    speed: f64,
) -> Motion {
    let facing = Angle::from_degrees(dice.fraction() * 360.0);
    let distance = least + dice.fraction() * (most - least);
    Motion {
        position: center + facing.unit() * distance,
        velocity: facing.unit() * speed,
        facing,
    }
}
