//! What is defined where, what refers to it, and what is wrong. This crate does no I/O.
//!
//! A [`SourceFile`] holds all that can be learnt from one file alone, and is kept for as long as
//! the file's text is. An [`Index`] joins files, and is revised for each change.
//! The rules in `local` need one file; those in `global` need the whole [`World`].

mod code;
mod condition_set;
mod conversation_site;
mod diagnostic;
mod explanation;
mod findings;
mod global;
mod index;
mod local;
mod mention;
mod mission;
mod navigation;
mod outline;
mod revision;
mod shards;
mod source_file;
pub mod story;
mod suggest;
mod vocabulary;

pub use code::Code;
pub use conversation_site::{ConversationName, ConversationSite};
pub use diagnostic::{Diagnostic, Fix, Related, Severity};
pub use global::{Checker, World};
pub use index::{Index, Location};
pub use mention::{Mention, Role};
pub use mission::{Leg, LegKind, Mission, Venue, speech_of};
pub use navigation::{Occurrence, Target};
pub use revision::Revision;
pub use source_file::{Scrutiny, SourceFile};
pub use suggest::{did_you_mean, given_names};
