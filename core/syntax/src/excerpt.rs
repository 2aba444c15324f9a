//! Keeping one node without the rest of its file.

use std::sync::Arc;

use crate::{Node, NodeId, Tree};

/// A node and all that is under it, which keeps its tree alive. It is cheap to copy.
#[derive(Clone, Debug)]
pub struct Excerpt {
    tree: Arc<Tree>,
    root: NodeId,
}

impl Excerpt {
    /// A copy of a node, which holds nothing else of its file.
    pub fn of(node: Node<'_>) -> Self {
        let text = &node.tree().text()[node.subtree_span().range()];
        // A byte order mark that begins a token must not become the mark of the copy.
        let guard = if text.starts_with('\u{feff}') {
            "\u{feff}"
        } else {
            ""
        };
        Self {
            tree: Arc::new(Tree::parse([guard, text].concat())),
            root: NodeId(0),
        }
    }

    /// The first node of a text, if it has any.
    pub fn parse(text: String) -> Option<Self> {
        let tree = Arc::new(Tree::parse(text));
        let root = tree.roots().next()?.id();
        Some(Self { tree, root })
    }

    /// Another node of the same tree, which must be its own or one under it.
    #[must_use]
    pub fn at(&self, node: Node<'_>) -> Self {
        Self {
            tree: Arc::clone(&self.tree),
            root: node.id(),
        }
    }

    /// The node.
    pub fn node(&self) -> Node<'_> {
        self.tree.node(self.root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_a_byte_order_mark_that_is_a_token() {
        let tree = Tree::parse("a\n\u{feff}");
        let copy = Excerpt::of(tree.roots().last().unwrap());
        assert_eq!(copy.node().text(), "\u{feff}");
    }
}
