//! Reading a line that is only half typed.

use std::iter::once;

use skywright_schema::{Kind, Statement, Symbol, Table, lines_down_to};
use skywright_syntax::{LexemeKind, Span, lex_line};

use crate::Cursor;

/// What the cursor is in.
pub(super) enum Spot<'a> {
    Token(Typing<'a>),
    /// The name of a code, in a comment that allows some.
    Allowance(Span),
}

/// A token that is being typed, which may be empty so far.
#[derive(Clone)]
pub(super) struct Typing<'a> {
    /// The table that its line belongs to.
    pub(super) table: &'static Table,
    /// The lines that its line stands under, outermost first.
    pub(super) path: Vec<Statement<'a>>,
    /// The tokens before it on its line, each with its place if it has no quotes.
    pub(super) earlier: Vec<(&'a str, Option<Span>)>,
    /// All of it, with its quotes.
    pub(super) span: Span,
    /// What it has before the cursor, without them.
    pub(super) typed: &'a str,
    /// Its quotation mark.
    pub(super) mark: Option<char>,
}

impl<'a> Spot<'a> {
    pub(super) fn at(cursor: Cursor<'a>) -> Option<Self> {
        let (tree, offset) = (cursor.file.tree(), cursor.offset);
        let content = Span::from(
            tree.lines()
                .content(tree.text(), tree.lines().line_at(offset)),
        );
        let (line, column) = (
            &tree.text()[content.range()],
            offset
                .checked_sub(content.start())
                .filter(|_| content.touches(offset))?,
        );
        let (mut earlier, mut span, mut mark) = (Vec::new(), Span::from(offset..offset), None);
        for lexeme in lex_line(line).take_while(|it| it.range.start <= column) {
            let (place, written) = (
                content.part(lexeme.range.clone()),
                &line[lexeme.range.clone()],
            );
            match lexeme.kind {
                // Of two tokens that touch, the cursor is in the first.
                _ if mark.is_some() => break,
                LexemeKind::Comment | LexemeKind::Quoted | LexemeKind::Unclosed
                    if place.start() == offset =>
                {
                    break;
                }
                LexemeKind::Comment => {
                    return allowance(&tree.text()[place.start()..offset], offset)
                        .map(Self::Allowance);
                }
                LexemeKind::Bare if place.end() < offset => earlier.push((written, Some(place))),
                LexemeKind::Quoted if place.end() < offset => {
                    earlier.push((&written[1..written.len() - 1], None))
                }
                LexemeKind::Bare => span = place,
                LexemeKind::Quoted => (span, mark) = (place, written.chars().next()),
                // It runs to the end of the line, and what follows the cursor is no part of the name.
                LexemeKind::Unclosed => {
                    (span, mark) = ((place.start()..offset).into(), written.chars().next())
                }
            }
        }
        let depth = line[..column].bytes().take_while(|&it| it <= b' ').count();
        let (table, path) = context(cursor, content.start(), depth)?;
        let typed = tree.text()[span.start()..offset].trim_matches(|it| Some(it) == mark);
        Some(Self::Token(Typing {
            typed,
            table,
            path,
            earlier,
            span,
            mark,
        }))
    }
}

/// The code that is being typed at the end of a comment.
fn allowance(comment: &str, end: usize) -> Option<Span> {
    let list = comment[1..]
        .trim_start()
        .strip_prefix("skywright: allow ")?;
    let code = list.rsplit(',').next()?.trim_start();
    (!code.contains(' ')).then(|| (end - code.len()..end).into())
}

/// The table and the parents of a line that starts at `start` with so much indentation.
fn context(
    cursor: Cursor<'_>,
    start: usize,
    depth: usize,
) -> Option<(&'static Table, Vec<Statement<'_>>)> {
    let (tree, roots) = (cursor.file.tree(), cursor.file.root_table());
    let above = start
        .checked_sub(1)
        .and_then(|it| tree.node_at(it))
        .into_iter();
    let mut open = above.flat_map(|it| once(it).chain(it.ancestors()));
    let Some(parent) = open.find(|it| it.indentation().len() < depth) else {
        return Some((roots, Vec::new()));
    };
    let path = lines_down_to(parent, roots);
    let line = path.last().filter(|it| it.node.id() == parent.id())?;
    let table = line.table_below()?;
    Some((table, path))
}

impl<'a> Typing<'a> {
    /// The tokens before it on its line.
    pub(super) fn words(&self) -> Vec<&'a str> {
        self.earlier.iter().map(|it| it.0).collect()
    }

    /// The same, with the word before it taken as a part of it.
    pub(super) fn joined(&self, cursor: Cursor<'a>) -> Option<Self> {
        let mut joined = self.clone();
        let (_, word) = joined
            .earlier
            .pop()
            .filter(|_| self.mark.is_none() && !self.span.range().is_empty())?;
        joined.span = word?.cover(self.span);
        joined.typed = &cursor.file.tree().text()[joined.span.start()..cursor.offset];
        Some(joined)
    }

    /// The insert that the cursor is in, if the token is prose: what it names, the text of that
    /// name, and the bracket that is yet to close it.
    pub(super) fn insert(&self, cursor: Cursor<'_>) -> Option<(Symbol, Span, &'static str)> {
        /// Longer than any name, so that a stray `<` does not bring up a menu for a whole paragraph.
        const REACH: usize = 60;
        let (text, offset) = (cursor.file.tree().text(), cursor.offset);
        let (before, after) = (
            &text[self.span.start()..offset],
            &text[offset..self.span.end()],
        );
        let opening = before
            .rfind(['<', '>', '{', '}', '[', ']'])
            .filter(|it| before.len() - it <= REACH)?;
        let (symbol, start, closing) = match before.split_at(opening + 1) {
            (head, _) if head.ends_with('<') => (Symbol::Placeholder, opening, ">"),
            (head, _) if head.ends_with("${") => (Symbol::Object(Kind::Phrase), opening + 1, "}"),
            (head, name) if head.ends_with("&[") => (
                Symbol::Condition,
                opening + 1 + name.find('@').map_or(0, |it| it + 1),
                "]",
            ),
            _ => return None,
        };
        let next = after
            .find(['<', '>', '{', '}', '[', ']'])
            .filter(|&it| it <= REACH && after[it..].starts_with(closing));
        let span = (self.span.start() + start..offset + next.map_or(0, |it| it + 1)).into();
        // The name of a placeholder has its brackets already.
        Some((
            symbol,
            span,
            if symbol == Symbol::Placeholder {
                ""
            } else {
                closing
            },
        ))
    }
}
