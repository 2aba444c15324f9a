use std::fmt;
use std::path::Path;
use std::sync::Arc;

use skywright_syntax::{Edit, Position, Span};

use crate::{Code, Location};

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

/// One fault, at the text to mend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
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
    /// Another place that bears on it.
    pub related: Option<Related>,
    /// A change to the file that mends it.
    pub fix: Option<Fix>,
}

/// A place that helps to explain a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// What is there.
    pub message: &'static str,
    /// The file.
    pub path: Arc<Path>,
    /// Where in it.
    pub span: Span,
}

/// Edits that mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The edits, all in the file of the fault.
    pub edits: Vec<Edit>,
    /// Whether it is sure to be what was meant, and so may be made unasked.
    pub is_safe: bool,
}

impl Diagnostic {
    /// A fault at a place in a file.
    pub fn at(
        code: Code,
        Location { file, span }: Location<'_>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            span: Some(span),
            start: file.tree().position(span.start()),
            end: file.tree().position(span.end()),
            ..Self::for_path(code, Arc::clone(file.path()), message)
        }
    }

    /// A fault with a whole file or folder.
    pub fn for_path(code: Code, path: impl Into<Arc<Path>>, message: impl Into<String>) -> Self {
        let (start, end) = Default::default();
        Self {
            code,
            severity: code.severity(),
            message: message.into(),
            path: path.into(),
            span: None,
            start,
            end,
            related: None,
            fix: None,
        }
    }
}
