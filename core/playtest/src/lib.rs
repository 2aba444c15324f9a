//! The game, running.
//!
//! A [`Game`] joins a pilot to the ships in [`Space`], and holds the state of every [`Screen`]. It is a
//! plain value with no clock and no window: it moves when it is stepped, by the keys that it is given.
//! A player's window and a test [`script`] drive it through the same few methods.
//!
//! A [`Director`] puts a game under a play-tester's control, with a log, breakpoints and a timeline.

mod director;
pub mod duel;
mod export;
mod game;
mod help;
mod input;
mod intervention;
mod pictures;
mod record;
mod saves;
mod screens;
pub mod script;
mod shortcut;
mod space;

pub use director::{Breakpoints, Director, Entry, Moment, Timeline, Topic};
pub use export::Export;
pub use game::{Game, Message};
pub use help::Preferences;
pub use input::{Command, Input, Key, Steering, Stroke};
pub use intervention::{Intervention, InterventionError};
pub use pictures::gallery;
pub use record::{RecordError, Recording, Script};
pub use saves::Saves;
pub use screens::{
    Board, BoardingView, Dialog, Fray, HailView, MapView, PlanetView, Screen, ShopKind, ShopView,
    Tab, TalkView,
};
pub use shortcut::{Outset, Shortcut};
pub use space::{Allegiance, Body, Contact, Site, Space};
