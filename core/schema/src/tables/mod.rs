//! The keys of each kind of node in Endless Sky 0.11.2.

mod action;
mod common;
mod fleet;
mod government;
mod interface;
mod map;
mod mission;
mod outfit;
mod planet;
mod root;
mod save;
mod setup;
mod ship;
mod story;
mod testing;
mod weapon;

pub use action::*;
pub use common::*;
pub use fleet::*;
pub use government::*;
pub use interface::*;
pub use map::*;
pub use mission::*;
pub use outfit::*;
pub use planet::*;
pub use root::*;
pub use save::*;
pub use setup::*;
pub use ship::*;
pub use story::*;
pub use testing::*;
pub use weapon::*;
