//! Jumping from one system to the next.

use glam::DVec2;
use skywright_schema::attribute;
use skywright_universe::{Attributes, Id, Performance, System};

use crate::Motion;

/// The frames that a drive takes to spin up, and to wind down.
pub(crate) const JUMP_FRAMES: u32 = 100;
/// The speed that a hyperdrive adds, or takes away, in each of those frames.
const HYPERSPACE_ACCELERATION: f64 = 2.0;
/// How far short of its target a hyperdrive would bring a ship to rest.
const HYPERDRIVE_STANDOFF: f64 = 1000.0;
/// The mean distance from its target at which a jump drive sets a ship down.
const JUMP_DRIVE_STANDOFF: f64 = 450.0;

/// How far along a jump a ship is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Travel {
    /// It is in the pilot's hands.
    #[default]
    Free,
    /// The autopilot is slowing it and lining it up.
    Aligning {
        /// Where it is going.
        destination: Id<System>,
    },
    /// The drive is spinning up.
    Leaving {
        /// Where it is going.
        destination: Id<System>,
        /// The drive in use.
        drive: Drive,
        /// The frames since it began.
        frames: u32,
    },
    /// It is in the new system, and the drive is winding down.
    Arriving {
        /// The drive in use.
        drive: Drive,
        /// The frames since it got there.
        frames: u32,
    },
}

impl Travel {
    /// How deep in hyperspace the ship is, from 0 up to 1 at the moment when it changes system.
    pub fn depth(self) -> f64 {
        let share = |frames: u32| f64::from(frames) / f64::from(JUMP_FRAMES);
        match self {
            Self::Free | Self::Aligning { .. } => 0.0,
            Self::Leaving { frames, .. } => share(frames),
            Self::Arriving { frames, .. } => 1.0 - share(frames),
        }
    }
}

/// A way to cross between systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    /// It hurls the ship along the link, which the ship must be facing.
    Hyperdrive,
    /// It moves the ship without any run-up.
    JumpDrive,
}

/// Why a ship does not set out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JumpRefusal {
    /// Nothing aboard can jump.
    #[error("this ship has no hyperdrive or jump drive")]
    NoDrive,
    /// No link leads there, or the place cannot be reached.
    #[error("no open link leads there")]
    NoLink,
    /// It is not in the pilot's hands.
    #[error("this ship is already jumping")]
    Busy,
}

impl Drive {
    /// The drive that a ship uses along a link.
    pub(crate) fn of(totals: &Attributes) -> Option<Self> {
        let has = |name| totals.get(name) != 0.0;
        if has(attribute::HYPERDRIVE) || has(attribute::SCRAM_DRIVE) {
            Some(Self::Hyperdrive)
        } else {
            has(attribute::JUMP_DRIVE).then_some(Self::JumpDrive)
        }
    }

    /// One frame of spinning up.
    pub(crate) fn leave(self, motion: &mut Motion) {
        if self == Self::Hyperdrive {
            motion.velocity += motion.facing.unit() * HYPERSPACE_ACCELERATION;
        }
        motion.position += motion.velocity;
    }

    /// Puts the ship in `system` on its way to `target`.
    pub(crate) fn enter(self, motion: &mut Motion, system: &System, target: DVec2) {
        let run_up = HYPERSPACE_ACCELERATION * f64::from(JUMP_FRAMES * JUMP_FRAMES) / 2.0;
        let (standoff, extra) = match self {
            Self::Hyperdrive => (run_up + HYPERDRIVE_STANDOFF, system.hyperdrive_arrival),
            Self::JumpDrive => (JUMP_DRIVE_STANDOFF, system.jump_drive_arrival),
        };
        // A system that sets a distance measures it from its centre.
        let target = if extra == 0.0 { target } else { DVec2::ZERO };
        motion.position = target - motion.facing.unit() * (standoff + extra);
        motion.velocity = motion.facing.unit() * motion.velocity.length();
    }

    /// One frame of winding down. Says whether the ship is slow enough to be flown.
    pub(crate) fn arrive(self, motion: &mut Motion, performance: &Performance) -> bool {
        let mut is_out = false;
        if self == Self::Hyperdrive {
            let exit_speed = performance
                .top_speed()
                .unwrap_or(0.0)
                .max(HYPERSPACE_ACCELERATION);
            let speed = motion.velocity.length() - HYPERSPACE_ACCELERATION;
            is_out = speed <= exit_speed;
            motion.velocity =
                motion.facing.unit() * speed.max(exit_speed.min(motion.velocity.length()));
        }
        motion.position += motion.velocity;
        is_out
    }
}

/// Where the first place to land is, or the centre if there is none.
pub(crate) fn first_planet(system: &System, day: f64) -> DVec2 {
    let mut objects = system.objects.iter().zip(system.object_positions(day));
    let found = objects.find(|(object, position)| object.planet.is_some() && position.is_finite());
    found.map_or(DVec2::ZERO, |(_, position)| position)
}
