//! The story's scripts, read as the game reads them.
//!
//! A [`Conversation`] is a flow graph whose steps borrow from the tree that they were written in.
//! An [`Expression`] is a test or a value in postfix order, so no depth of nesting needs recursion.

mod assignment;
mod builder;
mod conversation;
mod ending;
mod expression;
mod prose;
mod requirement;

pub use assignment::Assignment;
pub use conversation::{Conversation, Flaw, FlawKind, LabelUse, Route, Step, StepKind, Transition};
pub use ending::Ending;
pub use expression::{
    Expression, Mistake, Operator, SyntaxError, Term, TermKind, is_condition_name,
};
pub use prose::{Insert, InsertKind, inserts};
pub use requirement::{Demands, Requirement};
