//! Weapons: aiming and firing them, and what their shots then do.

mod armament;
mod collision;
mod guidance;
mod gunnery;
mod interception;
mod munition;
mod projectile;

pub use armament::Battery;
pub(crate) use armament::{Armament, Mounting};
pub(crate) use collision::{Targets, detonate};
pub(crate) use gunnery::{Quarry, fire, lead, tow};
pub use gunnery::{Selection, Trigger};
pub(crate) use interception::intercept;
pub use munition::Munition;
pub use projectile::Projectile;
