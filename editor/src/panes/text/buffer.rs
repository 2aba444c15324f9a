//! Text with a cursor and a history. It holds a file's very bytes, line endings and all.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use skywright_syntax::{Lines, Position, Splice};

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

struct Edit {
    start: usize,
    removed: String,
    inserted: String,
    cursor_before: Cursor,
    step: Step,
}

/// A place in the one history of all files. The edits of a gesture share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step(u64);

impl Step {
    pub(super) fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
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
        let is_crlf = self.text[self.line_at(0).end..].starts_with('\r');
        let text = text.replace("\r\n", "\n");
        self.replace(
            self.selection(),
            &if is_crlf {
                text.replace('\n', "\r\n")
            } else {
                text
            },
        );
    }

    /// Lines that are indented with tabs, as this file would have them at the selection.
    pub(super) fn fitted(&self, lines: &str) -> String {
        let start = self.selection().start;
        let margin = indentation(&self.text[self.line_at(start).start..start]);
        let is_crlf = self.text[self.line_at(0).end..].starts_with('\r');
        let fit = |line: &str| {
            let rest = line.trim_start_matches('\t');
            self.indentation_level().repeat(line.len() - rest.len()) + rest
        };
        let seam = [if is_crlf { "\r\n" } else { "\n" }, margin].concat();
        Vec::from_iter(lines.lines().map(fit)).join(&seam)
    }

    /// Inserts what one key gives.
    pub(super) fn type_text(&mut self, text: &str) {
        let continues_word = self.is_typing && !text.starts_with(' ');
        self.insert(text);
        if continues_word && let [.., word, key] = &mut self.done[..] {
            word.inserted.push_str(&key.inserted);
            self.done.pop();
        }
        self.is_typing = true;
    }

    /// Starts a line with the indentation of this one.
    pub(super) fn break_line(&mut self) {
        let start = self.selection().start;
        let line = format!(
            "\n{}",
            indentation(&self.text[self.line_at(start).start..start])
        );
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

    /// Takes on another text, as one edit, and keeps the cursor's line and column.
    pub(super) fn reload(&mut self, text: &str) {
        let position = self.position();
        self.take_on(text, Step::next());
        self.move_to(self.offset(position), false);
    }

    /// Takes on another program's change, which is not the user's to undo. The user's own edits
    /// can still be undone, back to the newest that the change touches.
    pub(super) fn follow(&mut self, text: &str) {
        let position = self.position();
        let Splice { old, new } = Splice::between(&self.text, text);
        let (mut theirs, mut touched) = (old.range(), None);
        for edit in self.done.iter_mut().rev() {
            if edit.start + edit.inserted.len() <= theirs.start {
                let before = |it| it + edit.removed.len() - edit.inserted.len();
                theirs = before(theirs.start)..before(theirs.end);
            } else if theirs.end <= edit.start {
                edit.start = edit.start + new.range().len() - theirs.len();
                edit.cursor_before = Cursor {
                    head: edit.start,
                    anchor: edit.start,
                };
            } else {
                touched = Some(edit.step);
                break;
            }
        }
        let lost = Vec::from_iter(touched.into_iter().chain(self.steps()[1]));
        self.forget(&lost);
        self.splice(old.range(), &text[new.range()]);
        self.move_to(self.offset(position), false);
    }

    /// Gives up these steps, and all that cannot be reached but through them.
    pub(super) fn forget(&mut self, steps: &[Step]) {
        for edits in [&mut self.done, &mut self.undone] {
            if let Some(last) = edits.iter().rposition(|it| steps.contains(&it.step)) {
                self.lost.extend(edits.drain(..=last).map(|it| it.step));
            }
        }
    }

    pub(super) fn take_lost(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.lost)
    }

    pub(super) fn into_steps(self) -> Vec<Step> {
        self.done
            .iter()
            .chain(&self.undone)
            .map(|it| it.step)
            .collect()
    }

    /// Takes on the text that a gesture has led to, with the cursor where that changed it.
    pub(super) fn take_on(&mut self, text: &str, step: Step) {
        let Splice { old, new } = Splice::between(&self.text, text);
        self.record(old.range(), &text[new.range()], step);
    }

    /// The steps that would be undone and redone next.
    pub(super) fn steps(&self) -> [Option<Step>; 2] {
        [&self.done, &self.undone].map(|edits| edits.last().map(|it| it.step))
    }

    /// Forgets what was undone before an edit to another file, and ends the word being typed.
    pub(super) fn note_newest(&mut self, newest: Step) {
        let [done, undone] = self.steps();
        self.is_typing &= done == Some(newest);
        if undone.is_some_and(|it| it < newest) {
            self.undone.clear();
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some(edit) = self.done.pop() {
            self.splice(edit.start..edit.start + edit.inserted.len(), &edit.removed);
            self.select(edit.cursor_before.anchor..edit.cursor_before.head);
            self.undone.push(edit);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(edit) = self.undone.pop() {
            self.splice(edit.start..edit.start + edit.removed.len(), &edit.inserted);
            self.done.push(edit);
        }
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

    fn record(&mut self, range: Range<usize>, text: &str, step: Step) {
        let removed = self.text[range.clone()].to_owned();
        self.done.push(Edit {
            start: range.start,
            removed,
            inserted: text.to_owned(),
            cursor_before: self.cursor,
            step,
        });
        self.undone.clear();
        self.splice(range, text);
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A buffer with its cursor where the `|` was.
    fn at_bar(text: &str) -> Buffer {
        let mut buffer = Buffer::new(text.replace('|', ""));
        buffer.move_to(text.find('|').unwrap(), false);
        buffer
    }

    #[test]
    fn new_lines_take_the_endings_and_indentation_of_the_file() {
        let mut buffer = at_bar("ship A\r\n  mass 1|\r\n");
        buffer.break_line();
        buffer.indent();
        buffer.insert("a\nb\r\nc");
        assert_eq!(buffer.text(), "ship A\r\n  mass 1\r\n    a\r\nb\r\nc\r\n");
    }

    #[test]
    fn a_line_ending_goes_whole_and_a_byte_order_mark_stays() {
        let mut buffer = at_bar("\u{feff}é\r\n|b");
        (0..4).for_each(|_| buffer.delete(Motion::Left));
        assert_eq!(buffer.text(), "\u{feff}b");
        buffer.select(0..usize::MAX);
        buffer.insert("c");
        assert_eq!(buffer.text(), "\u{feff}c");
    }

    #[test]
    fn undo_takes_back_a_word_at_a_time() {
        let mut buffer = at_bar("|");
        "to offer"
            .chars()
            .for_each(|key| buffer.type_text(&key.to_string()));
        buffer.undo();
        assert_eq!(buffer.text(), "to");
    }

    #[test]
    fn undo_passes_over_another_programs_change() {
        let mut buffer = at_bar("a\nb|\nc\n");
        buffer.insert("1");
        buffer.follow("é\na\nb1\nc\n");
        buffer.follow("é\na\nb1\nc\nd\n");
        (0..3).for_each(|_| buffer.undo());
        assert_eq!(buffer.text(), "é\na\nb\nc\nd\n");
        buffer.redo();
        buffer.follow("é\na\nb2\nc\nd\n");
        buffer.undo();
        assert_eq!(buffer.text(), "é\na\nb2\nc\nd\n");
    }

    #[test]
    fn selected_lines_are_indented_together() {
        let mut buffer = at_bar("|a\n\n\tb\nc\n");
        buffer.move_to(6, true);
        buffer.indent();
        assert_eq!(buffer.text(), "\ta\n\n\t\tb\nc\n");
        buffer.outdent();
        buffer.outdent();
        assert_eq!(buffer.text(), "a\n\nb\nc\n");
    }

    proptest! {
        #![proptest_config(crate::seeded_cases())]

        #[test]
        fn any_edits_can_be_undone_and_redone_to_the_byte(
            original in "[\u{feff}ab星 \t\r\n]{0,24}",
            steps in prop::collection::vec((0..9_u8, 0..40_usize, "[x星 \r\n]{1,3}"), 0..24),
        ) {
            use Motion::*;
            let mut buffer = Buffer::new(original.clone());
            for (step, number, text) in steps {
                let motion = [Left, Right, WordLeft, WordRight, LineStart, LineEnd][number % 6];
                match step {
                    0 => buffer.move_to(number, number % 2 == 0),
                    1 => buffer.move_to(buffer.destination(motion), true),
                    2 => buffer.delete(motion),
                    3 => buffer.insert(&text),
                    4 => text.matches(['x', '星', ' ']).for_each(|key| buffer.type_text(key)),
                    5 => buffer.break_line(),
                    6 => buffer.indent(),
                    7 => buffer.outdent(),
                    _ => buffer.reload(&text),
                }
            }
            let edited = buffer.text().to_owned();
            (0..80).for_each(|_| buffer.undo());
            prop_assert_eq!(buffer.text(), original);
            (0..80).for_each(|_| buffer.redo());
            prop_assert_eq!(buffer.text(), edited);
        }
    }
}
