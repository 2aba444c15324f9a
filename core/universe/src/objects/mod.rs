//! One type for each kind of object, with its loader.

mod galaxy;
mod government;
mod interface;
mod law;
mod merge;
mod outfit;
mod planet;
mod port;
mod ship;
mod shop;
mod start;
mod stellar;
mod swizzle;
mod system;
mod weapon;
mod wormhole;

pub use galaxy::Galaxy;
pub use government::{Color, Government};
pub use interface::{
    Area, Caption, Element, Figure, Flag, Gauge, Interface, Justification, Look, State, Truncation,
};
pub use law::{Bans, Law, Sentence};
pub use outfit::Outfit;
pub use planet::Planet;
pub use port::{Port, Recharge, Service};
pub use ship::{Bay, Engine, EngineKind, Hardpoint, Layer, Mount, Ship, Sweep, WeaponKind};
pub use shop::{Outfitter, Shipyard, Shop};
pub use start::Start;
pub use stellar::{LandingMessage, Refusal, StellarObject};
pub use swizzle::Swizzle;
pub use system::System;
pub use weapon::Weapon;
pub use wormhole::Wormhole;
