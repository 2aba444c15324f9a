//! What can be wrong with the form of a file.

use crate::Span;

/// Something in a file that the game warns of, or reads differently from how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The text to mend.
    pub span: Span,
}

/// The ways in which a file can be ill-formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// Bytes that are not UTF-8. Only the first such place in a file is reported.
    NotUtf8,
    /// A carriage return inside a line. Only the first in a file is reported.
    LoneCarriageReturn,
    /// A quoted token that runs to the end of its line.
    UnclosedQuote,
    /// Spaces in the indentation of a file that began with tabs.
    SpacesAmongTabs,
    /// Tabs in the indentation of a file that began with spaces.
    TabsAmongSpaces,
    /// A character outside quotes that looks like a space, or like nothing, but is read as a letter.
    InvisibleCharacter(char),
    /// A typographic quotation mark where a straight one would open a token.
    CurlyQuote,
}

pub(crate) const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

pub(crate) fn is_invisible(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}
