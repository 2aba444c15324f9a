//! One type for each kind of object, with its loader.

mod galaxy;
mod government;
mod merge;
mod outfit;
mod planet;
mod ship;
mod start;
mod system;

pub use galaxy::Galaxy;
pub use government::{Color, Government};
pub use outfit::Outfit;
pub use planet::Planet;
pub use ship::{Bay, Engine, EngineKind, Hardpoint, Layer, Mount, Ship, WeaponKind};
pub use start::Start;
pub use system::{StellarObject, System};
