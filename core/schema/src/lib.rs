//! What the keys of a data file mean: their arguments, what they refer to, and how they merge.
//!
//! Each kind of node has a table of keys in [`tables`], which is also an enum. Loaders [`read`] a
//! node through its enum, and tools that treat all keys alike [`walk`] a whole file. Neither
//! compares keyword strings.

mod argument;
pub mod attribute;
pub mod condition;
mod kind;
pub mod placeholder;
mod spec;
mod statement;
pub mod tables;
mod walk;

pub use argument::{Argument, Measure};
pub use kind::{Kind, Symbol};
pub use spec::{Body, Key, KeySpec, Modifier, Repeat, Table};
pub use statement::{Statement, read, read_roots};
pub use walk::{Line, lines_down_to, walk, walk_root};
