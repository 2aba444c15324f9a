//! The limits on one text. Real files stay far below each of them.

use std::fmt;

pub(crate) const MOST_LINES: usize = 2_000_000;
pub(crate) const MOST_TOKENS: usize = 8_000_000;
pub(crate) const LONGEST_LINE: usize = 16 << 20;
pub(crate) const DEEPEST: usize = 1000;

/// Where a text goes past a limit. Such a text is not parsed at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    /// Counted from 0.
    pub(crate) line: usize,
    pub(crate) limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Lines,
    Tokens,
    LineLength,
    Nesting,
}

impl fmt::Display for Excess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, unit) = match self.limit {
            Limit::Lines => (MOST_LINES, "lines in a file"),
            Limit::Tokens => (MOST_TOKENS, "tokens in a file"),
            Limit::LineLength => (LONGEST_LINE >> 20, "MiB in a line"),
            Limit::Nesting => (DEEPEST, "levels of indentation"),
        };
        let line = self.line + 1;
        write!(
            formatter,
            "line {line} is past the limit of {amount} {unit}"
        )
    }
}

impl std::error::Error for Excess {}
