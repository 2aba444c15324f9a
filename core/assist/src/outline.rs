//! The shape of a file: its outline, what can be folded, and finding definitions by name.

use std::iter::once;
use std::ops::RangeInclusive;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::tables::{ConversationKey, ObjectKey, SystemKey};
use skywright_schema::{Kind, Line, Statement, walk};
use skywright_syntax::{Span, Token, Tree};
use skywright_universe::Definition;

use crate::fuzzy;

/// A line of an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What it is called, which is never blank.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
    /// All of its lines.
    pub span: Span,
    /// Its name, or its first line.
    pub name_span: Span,
    /// The entries under it.
    pub children: Vec<Entry>,
}

/// The kinds of [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// A definition, or an event's change to one.
    Object(Kind),
    /// A label of a conversation.
    Label,
    /// Any other line with lines under it, such as `on offer`.
    Block,
}

/// The roots of a file, with the blocks, conversations and labels that a writer would look for.
pub fn outline(file: &SourceFile) -> Vec<Entry> {
    /// Some tables contain themselves, and what lies deeper is no landmark.
    const DEEPEST: usize = 5;
    let mut entries: Vec<Entry> = Vec::new();
    walk(file.tree(), file.root_table(), |line, path| {
        let Line::Known(line) = line else { return };
        let Some(entry) = entry_for(&line, path).filter(|_| path.len() <= DEEPEST) else {
            return;
        };
        let mut siblings = &mut entries;
        while let Some(holder) = siblings
            .len()
            .checked_sub(1)
            .filter(|&it| siblings[it].span.contains(entry.span))
        {
            siblings = &mut siblings[holder].children;
        }
        siblings.push(entry);
    });
    entries
}

fn entry_for(line: &Statement<'_>, path: &[Statement<'_>]) -> Option<Entry> {
    let named = |kind, token: Token<'_>| (kind, token.text.to_owned(), token.span);
    let is_landmark = match path {
        [] => true,
        _ if !line.node.has_children() => false,
        [root] => root
            .spec
            .children()
            .is_some_and(|it| !it.is::<ConversationKey>() && !it.is::<SystemKey>()),
        _ => line.spec.opens::<ConversationKey>(),
    };
    let (kind, name, name_span) = if let Some(it) = Definition::of(line) {
        (
            EntryKind::Object(it.kind),
            it.name.to_string(),
            it.name_span,
        )
    } else if line.is(ConversationKey::Label) {
        named(EntryKind::Label, line.argument(0)?)
    } else if line.spec.opens::<ObjectKey>() {
        named(EntryKind::Object(Kind::Planet), line.argument(0)?)
    } else {
        let text = line.node.text();
        let heading = if text.len() > 60 {
            &line.node.tree().text()[line.key_span().range()]
        } else {
            text
        };
        is_landmark.then(|| (EntryKind::Block, heading.to_owned(), line.node.span()))?
    };
    Some(Entry {
        name: if name.trim().is_empty() {
            "\"\"".to_owned()
        } else {
            name
        },
        kind,
        span: line.node.subtree_span(),
        name_span,
        children: Vec::new(),
    })
}

/// Lines that can be hidden behind the first of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fold {
    /// The lines, counted from 0.
    pub lines: RangeInclusive<usize>,
    /// Whether they are all comments.
    pub is_comment: bool,
}

/// Each node that has lines under it, and each run of comments, in order.
pub fn folds(tree: &Tree) -> Vec<Fold> {
    let (text, lines) = (tree.text(), tree.lines());
    let parents = tree.nodes().filter(|it| it.has_children());
    let blocks = parents.map(|it| Fold {
        lines: it.line()..=lines.line_at(it.subtree_span().end()),
        is_comment: false,
    });
    let is_comment = |&line: &usize| {
        text[lines.content(text, line)]
            .trim_ascii_start()
            .starts_with('#')
    };
    let comments = Vec::from_iter((0..lines.count()).filter(is_comment));
    let runs = comments
        .chunk_by(|a, b| a + 1 == *b)
        .filter_map(|run| match *run {
            [first, .., last] => Some(Fold {
                lines: first..=last,
                is_comment: true,
            }),
            _ => None,
        });
    let mut folds = Vec::from_iter(blocks.chain(runs));
    folds.sort_by_key(|it| *it.lines.start());
    folds
}

/// The definitions that best match a few letters, with those of the plugins before their equals.
/// A keyword in front, as in `ship fal`, keeps to that kind.
pub fn search<'a>(index: &'a Index, query: &str) -> Vec<(&'a SourceFile, &'a Definition)> {
    const MOST: usize = 256;
    let narrowed = Kind::ALL.iter().rev().find_map(|&kind| {
        Some((
            Some(kind),
            query.strip_prefix(kind.keyword())?.strip_prefix(' ')?,
        ))
    });
    let find = |(kind, name): (Option<Kind>, &str)| {
        let all = index
            .files()
            .iter()
            .rev()
            .flat_map(|file| file.definitions().iter().map(move |it| (&**file, it)));
        fuzzy::rank(
            name,
            all.filter(|it| kind.is_none_or(|kind| it.1.kind == kind)),
            |it| &it.1.name,
        )
    };
    let mut answers = narrowed.into_iter().chain(once((None, query))).map(find);
    let mut found = answers.find(|it| !it.is_empty()).unwrap_or_default();
    found.truncate(MOST);
    found
}
