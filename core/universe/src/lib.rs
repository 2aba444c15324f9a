//! The objects of the game and its plugins, merged and typed.
//!
//! An object is a fold over its [`Definition`]s in load order. [`Universe::rebuilt`] folds again
//! only those whose text has changed, and shares the rest with the universe before.

mod atlas;
mod attributes;
mod catalog;
mod definition;
mod drives;
mod filter;
mod id;
mod layout;
mod loadout;
mod merged;
mod objects;
mod performance;
mod proviso;
mod sprite;
mod universe;

pub use atlas::{Atlas, Foresight, Jumps, Places, Route};
pub use attributes::Attributes;
pub use definition::Definition;
pub use drives::{Drives, Jump, USUAL_JUMP_RANGE};
pub use filter::{Filter, Standpoint, Subject};
pub use id::Id;
pub use loadout::{Loadout, Misfit};
pub use merged::{Consequence, Merged, Part};
pub use objects::*;
pub use performance::Performance;
pub use proviso::{Paragraphs, Proviso};
pub use sprite::Sprite;
pub use universe::{Object, Universe};

/// Steps of the game in one second. Speeds and rates in data files are per step.
pub const FRAMES_PER_SECOND: f64 = 60.0;
