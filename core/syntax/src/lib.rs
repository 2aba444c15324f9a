//! A lossless tree for the line-and-indentation format of Endless Sky's data files.
//!
//! Parsing never fails: it gives a [`Tree`] and the [`Fault`]s met on the way, and the tree prints
//! back to the bytes it came from. This crate knows the format, and nothing of what its keys mean.

mod edit;
mod excerpt;
mod excess;
mod fault;
mod format;
mod lexer;
mod lines;
mod node;
mod number;
mod parser;
mod span;
mod splice;
mod tree;

pub use edit::{Edit, apply_edits, quote};
pub use excerpt::Excerpt;
pub use excess::Excess;
pub use fault::{Fault, FaultKind};
pub use format::{format, format_edits};
pub use lexer::{Lexeme, LexemeKind, lex_line};
pub use lines::{Lines, Position};
pub use node::{Node, NodeId, Token};
pub use number::parse_number;
pub use span::Span;
pub use splice::{Shift, Splice};
pub use tree::Tree;
