//! What the keys of a data file mean: their arguments, what they refer to, and how they merge.
//!
//! Each kind of node has a table of keys in [`tables`], which is also an enum. Loaders [`read`] a
//! node through its enum, and tools that treat all keys alike [`walk`] a whole file. Neither
//! compares keyword strings.

pub mod attribute;
mod kind;
mod spec;
mod statement;
pub mod tables;
mod walk;

pub use kind::Kind;
pub use spec::{Argument, Key, KeySpec, Modifier, Table};
pub use statement::{Statement, read, read_roots};
pub use walk::{Visit, walk};
