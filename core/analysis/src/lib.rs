//! What is defined where, what refers to it, and what is wrong. This crate does no I/O.
//!
//! A [`SourceFile`] holds all that can be learnt from one file alone, and is kept for as long as
//! the file's text is. An [`Index`] joins files, and is cheap enough to make again for each change.

mod conversation_site;
mod diagnostic;
mod index;
mod navigation;
mod rules;
mod source_file;
mod suggest;

pub use conversation_site::{ConversationName, ConversationSite};
pub use diagnostic::{Code, Diagnostic, Severity};
pub use index::{Index, Location};
pub use rules::Checker;
pub use source_file::{Scrutiny, SourceFile};
