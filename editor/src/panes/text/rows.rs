//! Wrapping lines by counting columns, which is quick enough to do for a whole file on each key.

use std::ops::Range;

use super::buffer::{Buffer, indentation};

/// A line, or a part of a long one, as it is shown.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) range: Range<usize>,
    /// The empty columns before it. Only the first row of a line has none.
    pub(super) hang: usize,
}

pub(super) fn wrap(buffer: &Buffer, columns: usize) -> Vec<Row> {
    const HANG: usize = 2;
    let text = buffer.text();
    let mut rows = Vec::with_capacity(buffer.lines().count());
    for line in 0..buffer.lines().count() {
        let Range { mut start, end } = buffer.lines().content(text, line);
        let margin: usize = indentation(&text[start..end]).chars().map(width).sum();
        let mut hang = 0;
        loop {
            let next = start + fitting_length(&text[start..end], columns - hang);
            rows.push(Row {
                line,
                range: start..next,
                hang,
            });
            if next == end {
                break;
            }
            (start, hang) = (next, (margin + HANG).min(columns / 3));
        }
    }
    rows
}

/// The index of the row that shows the cursor when it is at `offset`.
pub(super) fn row_at(rows: &[Row], offset: usize) -> usize {
    rows.partition_point(|row| row.range.start <= offset)
        .saturating_sub(1)
}

/// The column of `offset` in its row.
pub(super) fn column_at(text: &str, row: &Row, offset: usize) -> usize {
    row.hang
        + text[row.range.start..offset]
            .chars()
            .map(width)
            .sum::<usize>()
}

/// The offset in a row that is nearest to `column`.
pub(super) fn offset_at(text: &str, rows: &[Row], index: usize, column: usize) -> usize {
    let row = &rows[index];
    let length = prefix_length(&text[row.range.clone()], column.saturating_sub(row.hang));
    within_row(text, rows, index, row.range.start + length)
}

/// The end of a row that wraps is the start of the next, so the cursor stops one short of it.
pub(super) fn within_row(text: &str, rows: &[Row], index: usize, offset: usize) -> usize {
    let wraps_here = rows
        .get(index + 1)
        .is_some_and(|next| next.range.start == offset);
    if wraps_here {
        text.floor_char_boundary(offset - 1)
    } else {
        offset
    }
}

/// How much of `text` goes in one row: whole words if possible, and always something.
fn fitting_length(text: &str, columns: usize) -> usize {
    let length = prefix_length(text, columns).max(text.ceil_char_boundary(1));
    let last_space = text[..length]
        .rfind(' ')
        .filter(|&space| length < text.len() && space >= indentation(&text[..length]).len());
    last_space.map_or(length, |space| space + 1)
}

fn prefix_length(text: &str, columns: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, letter)| {
        used += width(letter);
        used > columns
    });
    overflow.map_or(text.len(), |(offset, _)| offset)
}

/// Erring on the wide side only wraps a little early.
fn width(letter: char) -> usize {
    match letter {
        '\t' => 4,
        '\u{2100}'.. | '\u{1100}'..='\u{11ff}' => 2,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lines_break_after_spaces_and_hang_under_their_indentation() {
        let text = "\u{feff}a\r\n\tone two three\r\n星星星星星星星星\n";
        let rows = wrap(&Buffer::new(text.to_owned()), 14);
        let shown: Vec<_> = rows
            .iter()
            .map(|row| (row.line, row.hang, &text[row.range.clone()]))
            .collect();
        let expected = [
            (0, 0, "a"),
            (1, 0, "\tone two "),
            (1, 4, "three"),
            (2, 0, "星星星星星星星"),
            (2, 2, "星"),
            (3, 0, ""),
        ];
        assert_eq!(shown, expected);
        assert_eq!(row_at(&rows, offset_at(text, &rows, 1, 99)), 1);
    }
}
