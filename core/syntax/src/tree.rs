//! The tree of one file.

use crate::node::{NodeData, TokenData, siblings};
use crate::{Excess, Fault, FaultKind, Lines, Node, NodeId, Position, parser};

/// A parsed file: its text, and flat arrays of the nodes and tokens in it.
#[derive(Debug)]
pub struct Tree {
    pub(crate) text: String,
    pub(crate) nodes: Vec<NodeData>,
    pub(crate) tokens: Vec<TokenData>,
    lines: Lines,
    faults: Vec<Fault>,
    excess: Option<Excess>,
    /// The file, if it is not UTF-8 and so differs from the text.
    undecoded: Option<Box<[u8]>>,
}

impl Tree {
    /// Parses `text`.
    ///
    /// # Panics
    ///
    /// If the text is 4 GiB or longer.
    pub fn parse(text: impl Into<String>) -> Self {
        let text = text.into();
        let lines = Lines::new(&text);
        let parsed = parser::parse(&text, &lines);
        let excess = parsed.as_ref().err().copied();
        let parser::Output {
            nodes,
            tokens,
            faults,
        } = parsed.unwrap_or_default();
        Self {
            text,
            nodes,
            tokens,
            lines,
            faults,
            excess,
            undecoded: None,
        }
    }

    /// Parses the bytes of a file. Those that are not UTF-8 read as U+FFFD and print as they were.
    ///
    /// # Panics
    ///
    /// If the text comes to 4 GiB or more.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        let (start, bytes) = match String::from_utf8(bytes.into()) {
            Ok(text) => return Self::parse(text),
            Err(error) => (error.utf8_error().valid_up_to(), error.into_bytes()),
        };
        let mut tree = Self::parse(String::from_utf8_lossy(&bytes));
        let span = (start..start + char::REPLACEMENT_CHARACTER.len_utf8()).into();
        tree.faults.insert(
            0,
            Fault {
                kind: FaultKind::NotUtf8,
                span,
            },
        );
        tree.undecoded = Some(bytes.into());
        tree
    }

    /// Prints the tree: the very bytes that it was parsed from.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.undecoded
            .as_deref()
            .unwrap_or(self.text.as_bytes())
            .to_vec()
    }

    /// The text that all spans refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether [`Self::text`] is exactly the file, with no stand-ins for undecoded bytes.
    pub fn is_utf8(&self) -> bool {
        self.undecoded.is_none()
    }

    /// Where the lines start.
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, offset: usize) -> Position {
        self.lines.position(&self.text, offset)
    }

    /// What its first line ends with.
    pub fn line_ending(&self) -> &'static str {
        let end = self.lines.content(&self.text, 0).end;
        if self.text[end..].starts_with('\r') {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// What is ill-formed.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The limit that the text is past, if any. The tree then has no nodes.
    pub fn excess(&self) -> Option<Excess> {
        self.excess
    }

    /// Brings the tree into the processor's cache. Before a pass that leaps about in a tree that has
    /// not been read for a while, this takes less time than it saves.
    pub fn prefetch(&self) {
        const CACHE_LINE: usize = 64;
        fn touch<T: Copy>(items: &[T]) {
            let firsts = items.iter().step_by(CACHE_LINE / size_of::<T>());
            firsts.for_each(|&it| _ = std::hint::black_box(it));
        }
        touch(&self.nodes);
        touch(&self.tokens);
        touch(self.text.as_bytes());
    }

    /// The nodes that have no parent.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        siblings(self, 0..self.nodes.len())
    }

    /// Every node, in the order of the text.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.nodes.len()).map(|index| Node::new(self, index))
    }

    /// The node that `id`, which came from this tree, names.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id.index())
    }

    /// The last node that starts at or before `offset`.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let after = self.nodes.partition_point(|node| {
            self.tokens[node.first_token as usize].span().start() <= offset
        });
        Some(Node::new(self, after.checked_sub(1)?))
    }
}
