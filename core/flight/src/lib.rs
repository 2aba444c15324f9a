//! One ship in one system, under the game's flight model.
//!
//! A [`Flight`] is a plain value that advances by fixed steps and reads no clock, so the same
//! controls always give the same state. Lengths are pixels with y down, and times are frames.

mod angle;
mod autopilot;
mod flight;
mod motion;
mod travel;

pub use angle::Angle;
pub use flight::Flight;
pub use motion::{Controls, Motion};
pub use travel::{Drive, JumpRefusal, Travel};
