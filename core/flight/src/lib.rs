//! The game's ships, weapons and pilots, in one system.
//!
//! A [`Sky`] holds all that flies in a system, and a [`Flight`] is one ship on trial, with no pilot and no
//! costs. Each is a plain value that advances by fixed steps and reads no clock, so the same seed and
//! controls always give the same state. Lengths are pixels with y down, and times are frames.
//!
//! A sky knows nothing of missions, money or other systems. It tells what has happened as [`Event`]s,
//! and leaves to its owner where a ship goes that has nothing to do.

mod ai;
mod angle;
mod arms;
mod autopilot;
mod catalog;
mod craft;
mod field;
mod flight;
mod grid;
mod levels;
mod motion;
mod politics;
mod shape;
mod ship;
mod show;
mod sky;
mod travel;

pub use ai::{Duty, Mind, Task, Wish};
pub use angle::Angle;
pub use arms::{Battery, Munition, Projectile, Selection, Trigger};
pub use catalog::Catalog;
pub use craft::{Craft, Phase};
pub use field::{Asteroid, Climate, Flotsam, FlotsamId, Lode, LodeId, Salvage};
pub use flight::Flight;
pub use levels::{Affliction, Levels};
pub use motion::{Controls, Motion};
pub use politics::{Politics, Side};
pub use shape::{Gallery, Pictures, Shape};
pub use ship::{Model, Orders, Scan, Ship, ShipId, Target};
pub use show::{Noise, Visual};
pub use sky::{Event, Harm, Sky};
pub use travel::{Drive, JumpRefusal, Travel};

/// Brings a figure from a data file within what sums and products can bear.
fn sane(figure: f64) -> f64 {
    const LARGEST: f64 = 1e15;
    if figure.is_nan() {
        0.0
    } else {
        figure.clamp(-LARGEST, LARGEST)
    }
}

/// How much of a whole a part is, which is nothing of no whole.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}
