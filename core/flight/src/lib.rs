//! The game's flight model.
//!
//! A [`Craft`] is one of the ships of a running game, and a [`Flight`] is a ship on trial, with no pilot
//! and no costs. Each is a plain value that advances by fixed steps and reads no clock, so the same
//! controls always give the same state. Lengths are pixels with y down, and times are frames.

mod angle;
mod autopilot;
mod craft;
mod flight;
mod motion;
mod travel;

pub use angle::Angle;
pub use craft::{Craft, Phase};
pub use flight::Flight;
pub use motion::{Controls, Motion};
pub use travel::{Drive, JumpRefusal, Travel};
