//! What the game fills in when it shows a text.

use std::ops::Range;

/// A stretch of a text that stands for something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insert {
    /// What it stands for.
    pub kind: InsertKind,
    /// Where its name is. That of a placeholder includes the brackets.
    pub name: Range<usize>,
    /// Where all of it is.
    pub whole: Range<usize>,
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
        let is_bracketed = matches!(kind, InsertKind::Phrase | InsertKind::Condition);
        let whole = start..name.end + usize::from(is_bracketed);
        Some(Insert { kind, name, whole })
    })
}

/// The text with its inserts of one kind replaced, where `replacement` has something for them.
/// That is given an insert's name, and the format before an `@` in a condition's.
///
/// Inserts are left as they are once they have added a megabyte.
pub fn fill(
    text: &str,
    kind: InsertKind,
    mut replacement: impl FnMut(&str, &str) -> Option<String>,
) -> String {
    const MOST_GROWTH: usize = 1 << 20;
    let (mut filled, mut done) = (String::new(), 0);
    for Insert { name, whole, .. } in inserts(text).filter(|it| it.kind == kind) {
        let format = text[whole.start..name.start].strip_suffix('@');
        let format = format.map_or("", |it| &it["&[".len()..]);
        if whole.start >= done
            && filled.len() < done + MOST_GROWTH
            && let Some(new) = replacement(&text[name], format)
        {
            filled.extend([&text[done..whole.start], &new]);
            done = whole.end;
        }
    }
    filled + &text[done..]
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

    #[test]
    fn filling_replaces_one_kind_and_keeps_what_is_unknown() {
        let text = "<a> <b> &[tons@a] &[a] ${a}";
        let known = |name: &str, format: &str| name.contains('a').then(|| format!("({format})"));
        assert_eq!(fill(text, Placeholder, known), "() <b> &[tons@a] &[a] ${a}");
        assert_eq!(fill(text, Condition, known), "<a> <b> (tons) () ${a}");
    }
}
