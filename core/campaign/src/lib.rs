//! A pilot, and the story as it befalls one.
//!
//! A [`Pilot`] comes from a start or from a saved game, and holds all that lasts from one flight to the
//! next: money, ships, missions, prices, and what events have done to the universe. It has no clock and
//! no screen. What the player must see, it leaves as a [`Prompt`].
//!
//! A [`Debugger`] plays a conversation with a pilot, and [`Why`] says what keeps a mission from one.
//! [`explore`] plays a whole story by itself.

mod account;
mod action;
mod almanac;
mod anchor;
mod boarding;
mod calendar;
mod chart;
mod conditions;
mod contract;
mod debugger;
mod derived;
mod events;
pub mod explore;
mod fate;
mod fleet;
mod gifts;
mod hold;
mod journal;
mod law;
mod ledger;
mod logbook;
mod luck;
mod market;
mod meddling;
mod missions;
mod offers;
mod origin;
mod parley;
mod pilot;
mod places;
mod plan;
mod port;
mod reload;
mod remap;
mod retake;
mod sample;
mod save;
mod scribe;
mod shop;
mod shortcut;
mod stage;
mod standing;
mod take;
mod talk;
mod terms;
mod traffic;
mod vessel;
mod voyage;
mod why;
mod wording;

pub use account::{Account, Loan};
pub use almanac::Commodity;
pub use anchor::Anchor;
pub use boarding::{CaptureRefusal, Loot, Odds};
pub use calendar::{FIRST_DAY, short as short_date};
pub use chart::Course;
pub use contract::{Conduct, Contract, Incident, Party, Stop as MissionStop};
pub use debugger::{Debugger, Reading};
pub use fleet::Upkeep;
pub use hold::{Hold, Load, Tally};
pub use journal::{Happening, Occurrence, Turn};
pub use law::Search;
pub use logbook::{Logbook, Page};
pub use origin::{Opening, Origin, OriginError};
pub use parley::{Callee, Siege};
pub use pilot::{Pilot, Whereabouts};
pub use plan::{Chain, Step};
pub use port::News;
pub use reload::Snag;
pub use sample::{Stretch, mission_wording};
pub use shop::{Refusal, Shelf, Store};
pub use shortcut::{Assumption, Hindrance, Offer, Setup, ShortcutError, Stowage};
pub use stage::phrase_samples;
pub use take::{Line, LineKind};
pub use talk::{Passage, Prompt, Talk};
pub use terms::{model_name, planet_name, system_name};
pub use traffic::Strengths;
pub use uuid::Uuid;
pub use vessel::{FlightFault, Vessel};
pub use voyage::{Entry, Readiness};
pub use why::{Clause, Spot, Verdict, Why};
