//! Each request of the protocol, as a function of a view.

mod completion;
mod decoration;
mod diagnostic;
mod editing;
mod markup;
mod navigation;
mod symbols;

pub(crate) use self::completion::{completion, resolve_completion};
pub(crate) use self::decoration::{
    color_presentation, colors, hints, lenses, semantic_legend, semantic_tokens,
};
pub(crate) use self::diagnostic::diagnostics;
pub(crate) use self::editing::{actions, formatting, prepare_rename, rename};
pub(crate) use self::navigation::{definition, highlights, hover, references};
pub(crate) use self::symbols::{folds, outline, search};
