//! Text with a cursor and a history. It holds a file's very bytes, line endings and all.

#[cfg(test)]
mod tests;
mod undo;

use std::ops::Range;

use skywright_syntax::{Lines, Position};

use self::undo::Edit;
pub(super) use self::undo::Step;

pub(super) struct Buffer {
    text: String,
    lines: Lines,
    cursor: Cursor,
    done: Vec<Edit>,
    undone: Vec<Edit>,
    /// Whether more typing joins the last edit, so that one undo takes back a word.
    is_typing: bool,
    version: i32,
    /// Steps that it can no longer undo or redo, of which other files have yet to hear.
    lost: Vec<Step>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cursor {
    /// The end of the selection that moves.
    pub(super) head: usize,
    anchor: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// To the first token of the line, and from there to its margin.
    LineStart,
    LineEnd,
}

impl Buffer {
    pub(super) fn new(text: String) -> Self {
        let lines = Lines::new(&text);
        let mut buffer = Self {
            text,
            lines,
            cursor: Cursor::default(),
            done: Vec::new(),
            undone: Vec::new(),
            is_typing: false,
            version: 0,
            lost: Vec::new(),
        };
        buffer.move_to(0, false);
        buffer
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn lines(&self) -> &Lines {
        &self.lines
    }

    /// Grows with every change to the text.
    pub(super) fn version(&self) -> i32 {
        self.version
    }

    pub(super) fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub(super) fn position(&self) -> Position {
        self.lines.position(&self.text, self.cursor.head)
    }

    pub(super) fn offset(&self, position: Position) -> usize {
        self.lines.offset(&self.text, position)
    }

    pub(super) fn selection(&self) -> Range<usize> {
        let Cursor { head, anchor } = self.cursor;
        head.min(anchor)..head.max(anchor)
    }

    /// The line that holds `offset`, without its ending.
    pub(super) fn line_at(&self, offset: usize) -> Range<usize> {
        self.lines.content(&self.text, self.lines.line_at(offset))
    }

    /// Moves as near to `offset` as a cursor may be: never before a byte order mark, nor inside a
    /// character or a line ending.
    pub(super) fn move_to(&mut self, offset: usize, extends_selection: bool) {
        let line = self.line_at(offset);
        let head = self
            .text
            .floor_char_boundary(offset)
            .clamp(line.start, line.end);
        self.cursor = Cursor {
            head,
            anchor: if extends_selection {
                self.cursor.anchor
            } else {
                head
            },
        };
        self.is_typing = false;
    }

    pub(super) fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    /// Where a motion leads from the cursor.
    pub(super) fn destination(&self, motion: Motion) -> usize {
        let head = self.cursor.head;
        let (number, line) = (self.lines.line_at(head), self.line_at(head));
        let (before, after) = (&self.text[line.start..head], &self.text[head..line.end]);
        match motion {
            Motion::Left | Motion::WordLeft if before.is_empty() => {
                number.checked_sub(1).map_or(head, |previous| {
                    self.lines.content(&self.text, previous).end
                })
            }
            Motion::Right | Motion::WordRight if after.is_empty() => {
                self.lines.content(&self.text, number + 1).start
            }
            Motion::Left => self.text.floor_char_boundary(head - 1),
            Motion::Right => self.text.ceil_char_boundary(head + 1),
            Motion::WordLeft => {
                line.start
                    + before
                        .trim_end_matches(|it| !is_in_word(it))
                        .trim_end_matches(is_in_word)
                        .len()
            }
            Motion::WordRight => {
                line.end
                    - after
                        .trim_start_matches(|it| !is_in_word(it))
                        .trim_start_matches(is_in_word)
                        .len()
            }
            Motion::LineStart => {
                let first_token = line.start + indentation(&self.text[line.clone()]).len();
                if head == first_token {
                    line.start
                } else {
                    first_token
                }
            }
            Motion::LineEnd => line.end,
        }
    }

    pub(super) fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        before.trim_end_matches(is_in_word).len()
            ..self.text.len() - after.trim_start_matches(is_in_word).len()
    }

    /// Replaces the selection, with the line endings that the file already has.
    pub(super) fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\n', self.line_ending());
        self.replace(self.selection(), &text);
    }

    /// Lines that are indented with tabs, as this file would have them at the selection.
    pub(super) fn fitted(&self, lines: &str) -> String {
        let fit = |line: &str| {
            let rest = line.trim_start_matches('\t');
            self.indentation_level().repeat(line.len() - rest.len()) + rest
        };
        let seam = [self.line_ending(), self.margin()].concat();
        Vec::from_iter(lines.lines().map(fit)).join(&seam)
    }

    /// Inserts what one key gives.
    pub(super) fn type_text(&mut self, text: &str) {
        let continues_word = self.is_typing && !text.starts_with(' ');
        self.insert(text);
        if continues_word {
            self.join_last_edits();
        }
        self.is_typing = true;
    }

    /// Starts a line with the indentation of this one.
    pub(super) fn break_line(&mut self) {
        let line = format!("\n{}", self.margin());
        self.insert(&line);
    }

    /// Deletes the selection or, if there is none, as far as `motion` leads.
    pub(super) fn delete(&mut self, motion: Motion) {
        let Cursor { head, anchor } = self.cursor;
        let other = if head == anchor {
            self.destination(motion)
        } else {
            anchor
        };
        if head != other {
            self.replace(head.min(other)..head.max(other), "");
        }
    }

    /// Inserts a level of indentation at the cursor, or before each selected line.
    pub(super) fn indent(&mut self) {
        let level = self.indentation_level().to_owned();
        if self.selection().is_empty() {
            return self.insert(&level);
        }
        self.rewrite_lines(|line| {
            if line.trim().is_empty() {
                line.to_owned()
            } else {
                format!("{level}{line}")
            }
        });
    }

    pub(super) fn outdent(&mut self) {
        let level = self.indentation_level().to_owned();
        self.rewrite_lines(|line| line.strip_prefix(&level).unwrap_or(line).to_owned());
    }

    /// That of the first line.
    fn line_ending(&self) -> &'static str {
        match self.text[self.line_at(0).end..].starts_with('\r') {
            true => "\r\n",
            false => "\n",
        }
    }

    /// The indentation before the selection.
    fn margin(&self) -> &str {
        let start = self.selection().start;
        indentation(&self.text[self.line_at(start).start..start])
    }

    /// The game faults a file that mixes tabs and spaces, so a level is what the file began with.
    fn indentation_level(&self) -> &str {
        let is_data = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
        let first = self
            .text
            .lines()
            .filter(is_data)
            .map(indentation)
            .find(|it| !it.is_empty());
        first.filter(|it| it.starts_with(' ')).unwrap_or("\t")
    }

    fn rewrite_lines(&mut self, rewrite: impl Fn(&str) -> String) {
        let selection = self.selection();
        // A selection that ends at the margin does not take in that line.
        let last = selection.end.saturating_sub(1).max(selection.start);
        let whole = self.line_at(selection.start).start..self.line_at(last).end;
        let text: String = self.text[whole.clone()]
            .split_inclusive('\n')
            .map(rewrite)
            .collect();
        if text != self.text[whole.clone()] {
            self.replace(whole.clone(), &text);
            if !selection.is_empty() {
                self.select(whole.start..whole.start + text.len());
            }
        }
    }

    fn replace(&mut self, range: Range<usize>, text: &str) {
        self.record(range, text, Step::next());
    }

    fn splice(&mut self, range: Range<usize>, text: &str) {
        let end = range.start + text.len();
        self.text.replace_range(range, text);
        self.lines = Lines::new(&self.text);
        self.version += 1;
        self.move_to(end, false);
    }
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
