//! What is in a system besides ships and shots.

mod climate;
mod flotsam;
mod rocks;
mod weather;

pub use climate::Climate;
pub(crate) use flotsam::Jetsam;
pub use flotsam::{Flotsam, FlotsamId, Salvage};
pub use rocks::{Asteroid, Lode, LodeId};
pub(crate) use rocks::{Lodes, Rocks};
pub(crate) use weather::Storm;
