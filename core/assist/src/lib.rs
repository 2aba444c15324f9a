//! What a text editor offers to a writer: completion, hover, hints, fixes and the like.
//!
//! Each is a function of a [`Snapshot`] and a place in one of its files. Places are byte offsets,
//! and nothing here knows a protocol or a window.

mod action;
mod caption;
mod color;
mod complete;
pub mod figures;
mod fuzzy;
mod highlight;
mod hint;
mod hover;
mod lens;
mod markdown;
mod outline;
mod rename;
mod why;

use std::sync::Arc;

use skywright_analysis::SourceFile;
use skywright_schema::{Statement, lines_down_to};
use skywright_syntax::{Node, Span, Token, Tree};
use skywright_universe::Definition;
use skywright_workspace::Snapshot;

pub use action::{Action, ActionKind, actions};
pub use caption::{Caption, MOST_STEPS};
pub use color::{Swatch, swatches};
pub use complete::{
    Completion, CompletionKind, Completions, choices, complete, expand_snippet, template,
};
pub use fuzzy::rank;
pub use highlight::{Highlight, Style, highlights};
pub use hint::{Hint, hints};
pub use hover::{describe, hover, thumbnail};
pub use lens::{Lens, LensKind, conversation_at, is_playable_at, lenses, mission_at};
pub use markdown::Links;
pub use outline::{Entry, EntryKind, Fold, folds, outline, search};
pub use rename::{Refusal, is_editable, renamable, rename};
pub use why::why_page;

/// A place in a file of a snapshot.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    /// All that is loaded.
    pub snapshot: &'a Arc<Snapshot>,
    /// The file.
    pub file: &'a SourceFile,
    /// The bytes before the place.
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    /// The node on its line or, if that is blank, the one before.
    pub fn node(self) -> Option<Node<'a>> {
        let (tree, lines) = (self.file.tree(), self.file.tree().lines());
        tree.node_at(lines.content(tree.text(), lines.line_at(self.offset)).end)
    }

    /// The definition that holds that node.
    fn definition(self) -> Option<&'a Definition> {
        self.file.owner_of(self.node()?.span())
    }

    /// The token that it touches, and its line, if the schema knows that.
    fn token(self) -> Option<(Statement<'a>, Token<'a>)> {
        let node = self.file.tree().node_at(self.offset)?;
        let token = node.tokens().find(|it| it.span.touches(self.offset))?;
        let line = lines_down_to(node, self.file.root_table()).pop()?;
        (line.node.id() == node.id()).then_some((line, token))
    }
}

/// The roots that have any text within `span`.
fn roots_within(tree: &Tree, span: Span) -> impl Iterator<Item = Node<'_>> {
    let later = tree
        .roots()
        .skip_while(move |it| it.subtree_span().end() < span.start());
    later.take_while(move |it| it.span().start() <= span.end())
}
