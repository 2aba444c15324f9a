//! Between byte offsets and the protocol's positions.

use std::cell::Cell;

use skywright_syntax::Span;
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent};

/// What the columns of a position count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    fn width(self, letter: char) -> usize {
        match self {
            Self::Utf8 => letter.len_utf8(),
            Self::Utf16 => letter.len_utf16(),
        }
    }
}

/// The lines of a text as a client sees them. Unlike the game, it ends one at a lone carriage return.
pub(crate) struct Lines<'text> {
    text: &'text str,
    encoding: Encoding,
    starts: Vec<usize>,
    /// The last offset that was asked for, and its column. Counting on from there keeps a long
    /// line of many tokens linear.
    last: Cell<(usize, usize)>,
}

impl<'text> Lines<'text> {
    /// For a text as the client sent it, in which a byte order mark counts as a letter.
    pub(crate) fn of_sent(text: &'text str, encoding: Encoding) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&it| !bytes[it..].starts_with(b"\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|it| it + 1)).collect();
        Self {
            text,
            encoding,
            starts,
            last: Cell::default(),
        }
    }

    /// For a file that the client has yet to open, as it drops the mark when it does.
    pub(crate) fn of_saved(text: &'text str, encoding: Encoding) -> Self {
        let mut lines = Self::of_sent(text, encoding);
        lines.starts[0] = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        lines.last.set((lines.starts[0], 0));
        lines
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let found = self.text[start..].char_indices().find(|&(_, letter)| {
            units += self.encoding.width(letter);
            units > position.character as usize || matches!(letter, '\n' | '\r')
        });
        found.map_or(self.text.len(), |(offset, _)| start + offset)
    }

    pub(crate) fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|it| self.offset(it));
        (start.min(end)..start.max(end)).into()
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.starts[0]);
        let line = self.starts.partition_point(|&it| it <= offset) - 1;
        let known = Some(self.last.get()).filter(|it| (self.starts[line]..=offset).contains(&it.0));
        let (from, column) = known.unwrap_or((self.starts[line], 0));
        let column = column
            + self.text[from..offset]
                .chars()
                .map(|it| self.encoding.width(it))
                .sum::<usize>();
        self.last.set((offset, column));
        Position::new(line as u32, column as u32)
    }

    /// A span that takes in the carriage return of a CRLF ends before it.
    pub(crate) fn range(&self, span: Span) -> Range {
        let splits_an_ending = |offset: usize| {
            offset > 0 && self.text.as_bytes().get(offset - 1..=offset) == Some(b"\r\n")
        };
        let [start, end] = [span.start(), span.end()]
            .map(|it| self.position(it - usize::from(splits_an_ending(it))));
        Range::new(start, end)
    }
}

/// Applies one edit from the client.
pub(crate) fn apply_change(
    text: &mut String,
    change: TextDocumentContentChangeEvent,
    encoding: Encoding,
) {
    match change.range {
        None => *text = change.text,
        Some(range) => text.replace_range(
            Lines::of_sent(text, encoding).span(range).range(),
            &change.text,
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding::{Utf8, Utf16};
    use super::*;

    fn edited(text: &str, encoding: Encoding, [line, start, end]: [u32; 3], new: &str) -> String {
        let [start, end] = [start, end].map(|character| Position::new(line, character));
        let change = TextDocumentContentChangeEvent {
            range: Some(Range::new(start, end)),
            range_length: None,
            text: new.into(),
        };
        let mut text = text.to_owned();
        apply_change(&mut text, change, encoding);
        text
    }

    #[test]
    fn edits_count_the_units_that_were_agreed_on() {
        assert_eq!(
            edited("a\r\n🚀é b\r\n", Utf16, [1, 4, 5], "c"),
            "a\r\n🚀é c\r\n"
        );
        assert_eq!(
            edited("a\r\n🚀é b\r\n", Utf8, [1, 7, 8], "c"),
            "a\r\n🚀é c\r\n"
        );
        assert_eq!(edited("\u{feff}ab", Utf16, [0, 1, 2], "c"), "\u{feff}cb");
        assert_eq!(edited("a\rb\nc", Utf16, [1, 0, 1], "d"), "a\rd\nc");
    }

    #[test]
    fn edits_out_of_range_stay_inside_the_text() {
        assert_eq!(edited("a\r\nb", Utf16, [0, 50, 60], "!"), "a!\r\nb");
        assert_eq!(edited("a", Utf16, [7, 0, 0], "!"), "a!");
        assert_eq!(edited("🚀b", Utf16, [0, 3, 1], ""), "");
    }

    #[test]
    fn a_byte_order_mark_counts_only_in_text_that_the_client_sent() {
        let text = "\u{feff}🚀 b";
        let columns = |lines: Lines<'_>| {
            [text.len() - 1, 0, text.len()].map(|it| lines.position(it).character)
        };
        assert_eq!(columns(Lines::of_sent(text, Utf16)), [4, 0, 5]);
        assert_eq!(columns(Lines::of_saved(text, Utf16)), [3, 0, 4]);
        assert_eq!(columns(Lines::of_saved(text, Utf8)), [5, 0, 6]);
    }
}
