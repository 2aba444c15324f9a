//! The story's scripts, read as the game reads them.
//!
//! A [`Conversation`] is a flow graph whose steps borrow from the tree that they were written in.

mod builder;
mod conversation;
mod ending;

pub use conversation::{Conversation, Flaw, FlawKind, LabelUse, Route, Step, StepKind, Transition};
pub use ending::Ending;
