//! Splitting one line into its tokens and its comment.

use std::ops::Range;

/// A token or a comment within one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    /// What it is.
    pub kind: LexemeKind,
    /// Its bytes within the line, quotation marks included.
    pub range: Range<usize>,
}

/// The kinds of [`Lexeme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeKind {
    /// A token without quotation marks.
    Bare,
    /// A token between double quotes or backticks.
    Quoted,
    /// A token whose quotation mark is never closed, so that it takes the rest of the line.
    Unclosed,
    /// From a `#` where a token could start, to the end of the line.
    Comment,
}

/// Splits one line, given without its line feed. All that lies between lexemes is whitespace.
#[inline]
pub fn lex_line(line: &str) -> impl Iterator<Item = Lexeme> {
    lex_from(line.as_bytes(), 0)
}

/// Likewise, for a line that starts at `position` and ends with `bytes`.
#[inline]
pub(crate) fn lex_from(bytes: &[u8], mut position: usize) -> impl Iterator<Item = Lexeme> {
    std::iter::from_fn(move || {
        let start = position + whitespace_length(&bytes[position..]);
        let (&first, rest) = bytes[start..].split_first()?;
        let (kind, rest_length) = match first {
            b'#' => (LexemeKind::Comment, rest.len()),
            b'"' | b'`' => match memchr::memchr(first, rest) {
                Some(closing) => (LexemeKind::Quoted, closing + 1),
                None => (LexemeKind::Unclosed, rest.len()),
            },
            _ => {
                let length = rest.iter().position(|&byte| is_whitespace(byte));
                (LexemeKind::Bare, length.unwrap_or(rest.len()))
            }
        };
        position = start + 1 + rest_length;
        Some(Lexeme {
            kind,
            range: start..position,
        })
    })
}

/// How many whitespace characters `bytes` starts with.
#[inline]
pub(crate) fn whitespace_length(bytes: &[u8]) -> usize {
    let length = bytes.iter().position(|&byte| !is_whitespace(byte));
    length.unwrap_or(bytes.len())
}

/// The game takes every control character for a space.
fn is_whitespace(byte: u8) -> bool {
    byte <= b' '
}
