//! The objects of the game and its plugins, merged and typed.
//!
//! An object is a fold over its [`Definition`]s in load order. [`Universe::rebuilt`] folds again
//! only those whose text has changed, and shares the rest with the universe before.

mod attributes;
mod definition;
mod id;
mod loadout;
mod objects;
mod performance;
mod sprite;
mod universe;

pub use attributes::Attributes;
pub use definition::Definition;
pub use id::Id;
pub use loadout::Loadout;
pub use objects::*;
pub use performance::Performance;
pub use sprite::Sprite;
pub use universe::{Object, Universe};

/// Steps of the game in one second. Speeds and rates in data files are per step.
pub const FRAMES_PER_SECOND: f64 = 60.0;
