//! A pilot, and the story as it befalls one.
//!
//! A [`Pilot`] comes from a start or from a saved game, and belongs to one snapshot of the files.
//! A [`Debugger`] plays a conversation with one, and [`Why`] says what keeps a mission from one.

mod account;
mod calendar;
mod debugger;
mod derived;
mod fleet;
mod origin;
mod pilot;
mod places;
mod plan;
mod remap;
mod stage;
mod take;
mod terms;
mod why;
mod wording;

pub use calendar::FIRST_DAY;
pub use debugger::{Debugger, Reading};
pub use origin::{Origin, OriginError};
pub use pilot::Pilot;
pub use plan::{Chain, Step};
pub use stage::phrase_samples;
pub use take::{Line, LineKind};
pub use why::{Clause, Spot, Verdict, Why};
pub use wording::{Passage, mission_wording};
