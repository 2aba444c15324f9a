//! Between byte offsets and lines and columns.

use std::ops::Range;

use crate::span::narrow;

/// A place in a text as a person counts it, but from 0. The column is in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The characters before this place in its line. A leading byte order mark is not one.
    pub column: usize,
}

/// Where the lines of a text start. Only a line feed ends a line, as in the game.
///
/// Methods that take a text must be given the one that this was made from.
#[derive(Clone, Debug)]
pub struct Lines {
    starts: Vec<u32>,
    text_length: usize,
}

impl Lines {
    /// Indexes `text`. A leading byte order mark belongs to no line.
    pub fn new(text: &str) -> Self {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let line_feeds = memchr::memchr_iter(b'\n', text.as_bytes());
        let mut starts = Vec::with_capacity(line_feeds.clone().count() + 1);
        starts.push(narrow(first));
        starts.extend(line_feeds.map(|it| narrow(it + 1)));
        Self {
            starts,
            text_length: text.len(),
        }
    }

    /// The number of lines, counting the empty one after a final line feed.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|&start| start as usize <= offset)
            .saturating_sub(1)
    }

    /// The bytes of a line without its line ending. Lines past the last are empty.
    pub fn content(&self, text: &str, line: usize) -> Range<usize> {
        let range = self.up_to_line_feed(line);
        let has_carriage_return = text[range.clone()].ends_with('\r');
        range.start..range.end - usize::from(has_carriage_return)
    }

    /// The position of the byte at `offset`.
    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line_at(offset);
        let start = self.starts[line] as usize;
        Position {
            line,
            column: text[start..offset.max(start)].chars().count(),
        }
    }

    /// The offset of `position`, or of the end of its line if the line is shorter.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let content = self.content(text, position.line);
        let found = text[content.clone()].char_indices().nth(position.column);
        found.map_or(content.end, |(offset, _)| content.start + offset)
    }

    pub(crate) fn up_to_line_feed(&self, line: usize) -> Range<usize> {
        let start = self
            .starts
            .get(line)
            .map_or(self.text_length, |&start| start as usize);
        let end = self
            .starts
            .get(line + 1)
            .map_or(self.text_length, |&next| next as usize - 1);
        start..end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_the_byte_order_mark() {
        let text = "\u{feff}é x\r\n星 y";
        let lines = Lines::new(text);
        for (needle, line) in [('x', 0), ('y', 1)] {
            let offset = text.find(needle).unwrap();
            assert_eq!(lines.position(text, offset), Position { line, column: 2 });
            assert_eq!(lines.offset(text, Position { line, column: 2 }), offset);
        }
        assert_eq!(lines.position(text, 0), Position::default());
    }

    #[test]
    fn positions_past_the_end_stop_before_the_line_ending() {
        let text = "ab\r\ncd";
        let lines = Lines::new(text);
        assert_eq!(lines.offset(text, Position { line: 0, column: 9 }), 2);
        assert_eq!(lines.offset(text, Position { line: 9, column: 0 }), 6);
    }
}
