//! What the game fills in when it shows a text.

use std::ops::Range;

/// A stretch of a text that stands for something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insert {
    /// What it stands for.
    pub kind: InsertKind,
    /// Where its name is. That of a placeholder includes the brackets.
    pub name: Range<usize>,
}

/// The kinds of [`Insert`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertKind {
    /// `<name>`
    Placeholder,
    /// `${name}`
    Phrase,
    /// `${` with no `}` after it.
    UnclosedPhrase,
    /// `&[name]` or `&[format@name]`
    Condition,
}

/// The inserts of a text, in order.
pub fn inserts(text: &str) -> impl Iterator<Item = Insert> {
    memchr::memchr3_iter(b'<', b'$', b'&', text.as_bytes()).filter_map(move |start| {
        let rest = &text[start + 1..];
        // Stopping at the next opening mark keeps a text that is full of them linear.
        let end = |from: usize, opening, closing| {
            let found = from + text[from..].find([opening, closing])?;
            text[found..].starts_with(closing).then_some(found)
        };
        let (kind, name) = match text.as_bytes()[start] {
            b'<' => (
                InsertKind::Placeholder,
                start..end(start + 1, '<', '>')? + 1,
            ),
            b'$' if rest.starts_with('{') => match end(start + 2, '{', '}') {
                Some(end) => (InsertKind::Phrase, start + 2..end),
                None => (InsertKind::UnclosedPhrase, start..start + 2),
            },
            b'&' if rest.starts_with('[') => {
                let end = end(start + 2, '[', ']')?;
                let format = text[start..end].find('@').unwrap_or(1);
                (InsertKind::Condition, start + format + 1..end)
            }
            _ => return None,
        };
        Some(Insert { kind, name })
    })
}

#[cfg(test)]
mod tests {
    use super::InsertKind::*;
    use super::*;

    #[test]
    fn each_kind_is_found_and_stray_marks_are_not() {
        let text = "1 < 2 <first> & $5 ${a b} &[n] &[credits@m] ${c";
        let found: Vec<_> = inserts(text).map(|it| (it.kind, &text[it.name])).collect();
        let expected = [
            (Placeholder, "<first>"),
            (Phrase, "a b"),
            (Condition, "n"),
            (Condition, "m"),
            (UnclosedPhrase, "${"),
        ];
        assert_eq!(found, expected);
    }
}
