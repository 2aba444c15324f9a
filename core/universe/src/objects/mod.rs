//! One type for each kind of object, with its loader.

mod diplomacy;
mod effect;
mod environment;
mod fleet;
mod formation;
mod galaxy;
mod government;
mod hazard;
mod interface;
mod law;
mod merge;
mod minable;
mod outfit;
mod personality;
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

pub use diplomacy::{Penalty, Reaction, Tribute, TributeHails, Venality};
pub use effect::{Effect, Effects};
pub use environment::{Raid, Ramscoop, RockKind, Spawn, Star, Swarm};
pub use fleet::{Fleet, Freight, Person, Variant};
pub use formation::Formation;
pub use galaxy::Galaxy;
pub use government::{Color, Government};
pub use hazard::Hazard;
pub use interface::{
    Area, Caption, Element, Figure, Flag, Gauge, Interface, Justification, Look, State, Truncation,
};
pub use law::{Bans, Law, Sentence};
pub use merge::LONGEST_LIST;
pub use minable::{Minable, Payload};
pub use outfit::Outfit;
pub use personality::{Personality, Trait};
pub use planet::Planet;
pub use port::{Port, Recharge, Service};
pub use ship::{Bay, Engine, EngineKind, Hardpoint, Layer, Mount, Ship, Sweep, WeaponKind};
pub use shop::{Outfitter, Shipyard, Shop};
pub use start::Start;
pub use stellar::{LandingMessage, Refusal, StellarObject};
pub use swizzle::Swizzle;
pub use system::System;
pub use weapon::{End, Homing, Spread, Submunition, Weapon};
pub use wormhole::Wormhole;
