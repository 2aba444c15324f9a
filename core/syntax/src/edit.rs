//! Small changes to a text.

use crate::Span;
use crate::fault::{CURLY_QUOTES, is_invisible};

/// Puts `text` in the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What goes. It may be empty.
    pub span: Span,
    /// What comes.
    pub text: String,
}

impl Edit {
    /// Replaces `span`.
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    /// Adds text at `offset`.
    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace((offset..offset).into(), text)
    }
}

/// The text with the edits made. One that overlaps an earlier one in the text is left out.
pub fn apply_edits<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<_> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup();
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if let Some(kept) = text.get(done..edit.span.start()) {
            result.extend([kept, &edit.text]);
            done = edit.span.end();
        }
    }
    result + &text[done..]
}

/// A token that reads as `text`, with the mark of `like` if that will do, or else the lightest.
///
/// No token can hold a line break, a NUL, or both kinds of quotation mark and a space.
pub fn quote(text: &str, like: Option<char>) -> Option<String> {
    let can_be_bare = !text.is_empty()
        && !text.starts_with(['"', '`', '#'])
        && !text.starts_with(CURLY_QUOTES)
        && !text.contains(|letter| letter <= ' ' || is_invisible(letter));
    let fits = |mark: &char| matches!(mark, '"' | '`') && !text.contains([*mark, '\n', '\r', '\0']);
    let mark = match like.filter(fits) {
        None if can_be_bare => return Some(text.to_owned()),
        kept => kept.or_else(|| ['"', '`'].into_iter().find(fits))?,
    };
    Some(format!("{mark}{text}{mark}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_apply_in_the_order_of_the_text_and_never_overlap() {
        let edits = [
            (4..5, "E"),
            (0..3, "x"),
            (2..4, "lost"),
            (4..5, "E"),
            (6..6, "!"),
        ]
        .map(|(range, text)| Edit::replace(range.into(), text));
        assert_eq!(apply_edits("abcdef", &edits), "xdEf!");
    }

    #[test]
    fn quoting_keeps_the_mark_that_was_there_if_it_can() {
        let cases = [
            ("a", None, Some("a")),
            ("a", Some('`'), Some("`a`")),
            ("a b", Some('x'), Some("\"a b\"")),
            ("#a", None, Some("\"#a\"")),
            ("", None, Some("\"\"")),
            ("a \"b\"", Some('"'), Some("`a \"b\"`")),
            ("` \"", None, None),
            ("a\nb", None, None),
            ("a\rb", None, None),
            ("a\u{a0}b", None, Some("\"a\u{a0}b\"")),
            ("“a”", None, Some("\"“a”\"")),
        ];
        for (text, like, token) in cases {
            assert_eq!(quote(text, like).as_deref(), token, "{text}");
        }
    }
}
