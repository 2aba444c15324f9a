use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use skywright_schema::tables::RootKey;
use skywright_schema::{Argument, Kind, Statement, read_roots};
use skywright_syntax::{NodeId, Shift, Span, Tree};

/// A node that defines a named object or adds to one: a root, or a change in an event.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The kind of object.
    pub kind: Kind,
    /// Its name.
    pub name: Arc<str>,
    /// The node.
    pub node: NodeId,
    /// Where the name is written.
    pub name_span: Span,
    /// Whether an `overwrite` before it discards the object's earlier definitions.
    pub overwrites: bool,
    /// Equal for definitions with equal text, wherever they stand.
    pub(crate) fingerprint: u64,
}

impl Definition {
    /// The definitions in a file, in order.
    pub fn all_in(tree: &Tree) -> Vec<Self> {
        let mut definitions = Vec::new();
        let mut overwritten = None;
        for (key, root) in read_roots(tree) {
            let overwrites = overwritten == Some(root.node.id());
            if key == RootKey::Overwrite {
                // Any root uses it up, even one that the game does not know.
                overwritten = root.node.next_sibling().map(|next| next.id());
            }
            definitions.extend(Self::of(&root).map(|it| Self { overwrites, ..it }));
        }
        definitions
    }

    /// The kind and the name of its object.
    pub fn object(&self) -> (Kind, &str) {
        (self.kind, &self.name)
    }

    /// Whether it does the same as another, wherever each stands.
    pub fn reads_like(&self, other: &Self) -> bool {
        (self.fingerprint, self.overwrites) == (other.fingerprint, other.overwrites)
    }

    /// The same definition, for lines that have moved.
    pub fn shifted(&self, shift: Shift) -> Self {
        Self {
            node: shift.node(self.node),
            name_span: shift.span(self.name_span),
            ..self.clone()
        }
    }

    /// What a root defines, or what a line of an event changes.
    pub fn of(line: &Statement<'_>) -> Option<Self> {
        let (kind, name) = line
            .typed_arguments()
            .find_map(|(argument, token)| match argument {
                Argument::Defines(kind) | Argument::Changes(kind) => Some((kind, token)),
                _ => None,
            })?;
        let text = &line.node.tree().text()[line.node.subtree_span().range()];
        Some(Self {
            kind,
            name: name.text.into(),
            node: line.node.id(),
            name_span: name.span,
            overwrites: false,
            fingerprint: FxBuildHasher.hash_one(text),
        })
    }
}
