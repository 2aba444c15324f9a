//! Nodes and tokens, as views into the arrays of a tree.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::span::narrow;
use crate::{Lexeme, LexemeKind, Span, Tree, parse_number};

/// Names a node within its tree, without borrowing the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Nodes are stored in the order of the text, so a node's descendants directly follow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeData {
    pub(crate) id: NodeId,
    pub(crate) line: u32,
    pub(crate) first_token: u32,
    pub(crate) token_count: u32,
    /// How many nodes back its parent is.
    pub(crate) parent: Option<NonZeroU32>,
    pub(crate) subtree_end: u32,
}

/// Where the text of a token is, without its quotation marks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TokenData {
    start: u32,
    /// The length, above a bit for each of those marks. No line is long enough to overflow it.
    shape: u32,
}

impl TokenData {
    #[inline]
    pub(crate) fn new(Lexeme { kind, range }: Lexeme) -> Self {
        let opening = usize::from(kind != LexemeKind::Bare);
        let closing = usize::from(kind == LexemeKind::Quoted);
        let length = range.end - range.start - opening - closing;
        Self {
            start: narrow(range.start + opening),
            shape: narrow(length << 2 | closing << 1 | opening),
        }
    }

    #[inline]
    pub(crate) fn span(self) -> Span {
        let (opening, closing) = (self.shape & 1, self.shape >> 1 & 1);
        Span::new(
            self.start - opening,
            self.start + (self.shape >> 2) + closing,
        )
    }

    #[inline]
    fn text_range(self) -> Range<usize> {
        let start = self.start as usize;
        start..start + (self.shape >> 2) as usize
    }
}

/// A line that holds at least one token, with the lines indented under it.
#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree Tree,
    data: &'tree NodeData,
}

/// One word or quoted phrase of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'tree> {
    /// What the game reads: the token without its quotation marks.
    pub text: &'tree str,
    /// Where it is written, quotation marks included.
    pub span: Span,
}

impl Token<'_> {
    /// The token as a number, if it is one.
    #[inline]
    pub fn number(self) -> Option<f64> {
        parse_number(self.text)
    }

    /// Where [`Self::text`] is written: the span less any quotation marks.
    #[inline]
    pub fn text_span(self) -> Span {
        let is_quoted = self.span.range().len() > self.text.len();
        let start = self.span.start() + usize::from(is_quoted);
        (start..start + self.text.len()).into()
    }
}

impl<'tree> Node<'tree> {
    #[inline]
    pub(crate) fn new(tree: &'tree Tree, index: usize) -> Self {
        Self {
            tree,
            data: &tree.nodes[index],
        }
    }

    /// The node's name within its tree.
    #[inline]
    pub fn id(self) -> NodeId {
        self.data.id
    }

    /// The line, counted from 0.
    #[inline]
    pub fn line(self) -> usize {
        self.data.line as usize
    }

    /// The first token, which every node has.
    #[inline]
    pub fn first(self) -> Token<'tree> {
        self.resolve(self.token_data()[0])
    }

    /// The token at `index`.
    #[inline]
    pub fn token(self, index: usize) -> Option<Token<'tree>> {
        self.token_data()
            .get(index)
            .map(|&token| self.resolve(token))
    }

    /// The tokens of this line.
    #[inline]
    pub fn tokens(self) -> impl ExactSizeIterator<Item = Token<'tree>> + DoubleEndedIterator {
        self.tokens_from(0)
    }

    /// Those from the one at `index` on.
    #[inline]
    pub fn tokens_from(
        self,
        index: usize,
    ) -> impl ExactSizeIterator<Item = Token<'tree>> + DoubleEndedIterator + use<'tree> {
        let tokens = self.token_data().get(index..).unwrap_or_default();
        tokens.iter().map(move |&token| self.resolve(token))
    }

    /// From the first token of this line to its last.
    #[inline]
    pub fn span(self) -> Span {
        let tokens = self.token_data();
        let ends = tokens.first().zip(tokens.last());
        ends.map_or_else(Span::default, |(first, last)| {
            first.span().cover(last.span())
        })
    }

    /// From the first token of this line to the last token of its last descendant.
    #[inline]
    pub fn subtree_span(self) -> Span {
        self.span()
            .cover(Self::new(self.tree, self.descendant_range().end - 1).span())
    }

    /// The node before it in the text, at whatever level.
    pub fn previous(self) -> Option<Self> {
        Some(Self::new(self.tree, self.index().checked_sub(1)?))
    }

    /// The tree that it is part of.
    #[inline]
    pub fn tree(self) -> &'tree Tree {
        self.tree
    }

    /// This line as it is written, without indentation or comment.
    #[inline]
    pub fn text(self) -> &'tree str {
        &self.tree.text[self.span().range()]
    }

    /// The nearest earlier node with less indentation.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        let distance = self.data.parent?.get() as usize;
        Some(Self::new(self.tree, self.index() - distance))
    }

    /// The parent, its parent, and so on up to a root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The outermost node that it stands under, or else itself.
    pub fn root(self) -> Self {
        self.ancestors().last().unwrap_or(self)
    }

    /// The whitespace before it on its line.
    pub fn indentation(self) -> &'tree str {
        let line = self.tree.lines().content(&self.tree.text, self.line());
        &self.tree.text[line.start..self.span().start()]
    }

    /// The whitespace by which it stands in from its parent, or else a tab.
    pub fn indentation_step(self) -> &'tree str {
        let outer = self.parent().map_or(0, |parent| parent.indentation().len());
        Some(&self.indentation()[outer..])
            .filter(|it| !it.is_empty())
            .unwrap_or("\t")
    }

    /// The ids of this node and of all under it.
    pub fn ids(self) -> Range<NodeId> {
        self.id()..NodeId(self.data.subtree_end)
    }

    /// The next node with the same parent.
    #[inline]
    pub fn next_sibling(self) -> Option<Self> {
        let index = self.descendant_range().end;
        let end = (self.parent()).map_or(self.tree.nodes.len(), |it| it.descendant_range().end);
        (index < end).then(|| Self::new(self.tree, index))
    }

    /// Whether any line is indented under this one.
    #[inline]
    pub fn has_children(self) -> bool {
        !self.descendant_range().is_empty()
    }

    /// The nodes whose parent this is.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + use<'tree> {
        siblings(self.tree, self.descendant_range())
    }

    /// All nodes under this one, in the order of the text.
    #[inline]
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.descendant_range()
            .map(move |index| Self::new(self.tree, index))
    }

    #[inline]
    fn index(self) -> usize {
        self.data.id.index()
    }

    #[inline]
    fn descendant_range(self) -> Range<usize> {
        self.index() + 1..self.data.subtree_end as usize
    }

    // These two cannot panic, so the compiler drops whatever part of a token is not read.
    #[inline]
    fn token_data(self) -> &'tree [TokenData] {
        let first = self.data.first_token as usize;
        let range = first..first + self.data.token_count as usize;
        self.tree.tokens.get(range).unwrap_or_default()
    }

    #[inline]
    fn resolve(self, token: TokenData) -> Token<'tree> {
        Token {
            text: self.tree.text.get(token.text_range()).unwrap_or_default(),
            span: token.span(),
        }
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.line() + 1, self.text())
    }
}

/// The outermost nodes among those in `range`.
#[inline]
pub(crate) fn siblings(tree: &Tree, mut range: Range<usize>) -> impl Iterator<Item = Node<'_>> {
    std::iter::from_fn(move || {
        let node = Node::new(tree, range.next()?);
        range.start = node.descendant_range().end;
        Some(node)
    })
}
