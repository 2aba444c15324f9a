//! The keys of each kind of node.
//!
//! The root table is complete. The others hold every key that names an object or an image, and
//! every key that a loader reads; a line that no table knows is passed over.

mod common;
mod map;
mod mission;
mod root;
mod ship;
mod society;
mod story;

pub use common::*;
pub use map::*;
pub use mission::*;
pub use root::*;
pub use ship::*;
pub use society::*;
pub use story::*;
