use std::fmt;
use std::path::Path;
use std::sync::Arc;

use skywright_syntax::{Position, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game complains, or will surely not do what was written.
    Error,
    /// Almost surely a mistake.
    Warning,
    /// Worth a look.
    Hint,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        })
    }
}

macro_rules! codes {
    ($(#[doc = $summary:literal] $code:ident $name:literal $severity:ident,)+) => {
        /// A kind of diagnostic. Its name never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $code,)+
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code,)+];

            /// The name that users and programs know it by.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)+
                }
            }

            /// How much it matters.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$code => Severity::$severity,)+
                }
            }

            /// What it means, in a line.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$code => $summary.trim_ascii(),)+
                }
            }
        }
    };
}

codes! {
    /// A game or plugin does not exist, cannot be opened, or holds nothing that the game reads.
    UnusableSource "unusable-source" Error,
    /// A plugin has images or sounds, but no `data/` folder.
    NoDataFolder "no-data-folder" Hint,
    /// A file or folder cannot be read, or is past the size limit.
    UnreadableFile "unreadable-file" Error,
    /// The system refused to report changes to a folder, so it does not reload.
    NotWatched "not-watched" Warning,
    /// A file is not saved as UTF-8.
    NotUtf8 "not-utf8" Error,
    /// A carriage return stands inside a line, where the game reads it as a space.
    CarriageReturn "carriage-return" Warning,
    /// A quoted token runs to the end of its line.
    UnclosedQuote "unclosed-quote" Error,
    /// A file is indented with both tabs and spaces.
    MixedIndentation "mixed-indentation" Error,
    /// A non-breaking space, or the like, stands outside quotes.
    InvisibleCharacter "invisible-character" Error,
    /// A token starts with a typographic quotation mark.
    CurlyQuote "curly-quote" Error,
    /// A line at the left margin starts with a word that the game does not know.
    UnknownRoot "unknown-root" Error,
    /// A token that must be a number is not one.
    InvalidNumber "invalid-number" Error,
    /// A `goto` or `branch` names a label that its conversation lacks.
    UnknownLabel "unknown-label" Error,
    /// A conversation has two labels of one name.
    DuplicateLabel "duplicate-label" Error,
    /// The game drops a line of a conversation.
    DroppedLine "dropped-line" Error,
    /// No path through a conversation leads to some part of it.
    UnreachableText "unreachable-text" Warning,
    /// A name is used, but neither the game nor a plugin defines it.
    UndefinedReference "undefined-reference" Error,
    /// No file under `images/` gives a sprite.
    MissingImage "missing-image" Error,
    /// An image cannot be decoded. Found when a view first shows it.
    CorruptImage "corrupt-image" Error,
    /// A file has more faults of one kind than are listed.
    TooManyFaults "too-many-faults" Error,
}

/// One fault, at the text to mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// What is wrong, and how to mend it.
    pub message: String,
    /// The file or folder, as it is reached from the source that was given.
    pub path: Arc<Path>,
    /// Where in the file, or `None` if the fault is with the whole.
    pub span: Option<Span>,
    /// Where the span starts.
    pub start: Position,
    /// Where the span ends.
    pub end: Position,
}

impl Diagnostic {
    /// A fault with a whole file or folder.
    pub fn for_path(code: Code, path: impl Into<Arc<Path>>, message: impl Into<String>) -> Self {
        let (start, end) = Default::default();
        Self {
            code,
            message: message.into(),
            path: path.into(),
            span: None,
            start,
            end,
        }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }
}
