//! The story's scripts, read and run as the game does.
//!
//! Reading gives forms that borrow from their tree: a [`Conversation`] is a flow graph, and an
//! [`Expression`] is a test or a value in postfix order. Graphs and diagnostics use these forms.
//! A [`Library`] compiles the same forms to instructions, which a [`Machine`] runs against a
//! [`Host`]. No depth of nesting in a file makes any of them recurse without bound.

mod action;
mod assignment;
mod builder;
mod compiler;
mod conversation;
mod dice;
mod ending;
mod expression;
mod goal;
mod instruction;
mod library;
mod machine;
pub mod numeral;
mod phrase;
mod prose;
mod requirement;

pub use action::{Action, Deed, LogEntry, ShipGift};
pub use assignment::Assignment;
pub use conversation::{Conversation, Flaw, FlawKind, LabelUse, Route, Step, StepKind, Transition};
pub use dice::Dice;
pub use ending::Ending;
pub use expression::{
    Expression, Mistake, Operator, SyntaxError, Term, TermKind, is_chance, is_condition_name,
};
pub use goal::{Goal, Test, Values};
pub use instruction::{Listing, Script};
pub use library::{Form, Library, ScriptId};
pub use machine::{Answer, Event, Host, Machine, Stop};
pub use phrase::{Phrase, Phrasebook};
pub use prose::{Insert, InsertKind, fill, inserts};
pub use requirement::{Demands, Requirement};
