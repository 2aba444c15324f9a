//! A buffer's history, and how that outlasts changes by other programs.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use skywright_syntax::Splice;

use super::{Buffer, Cursor};

pub(super) struct Edit {
    start: usize,
    removed: String,
    inserted: String,
    cursor_before: Cursor,
    step: Step,
}

/// A place in the one history of all files. The edits of a gesture share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::panes::text) struct Step(u64);

impl Step {
    pub(in crate::panes::text) fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Buffer {
    pub(in crate::panes::text) fn undo(&mut self) {
        if let Some(edit) = self.done.pop() {
            self.splice(edit.start..edit.start + edit.inserted.len(), &edit.removed);
            self.select(edit.cursor_before.anchor..edit.cursor_before.head);
            self.undone.push(edit);
        }
    }

    pub(in crate::panes::text) fn redo(&mut self) {
        if let Some(edit) = self.undone.pop() {
            self.splice(edit.start..edit.start + edit.removed.len(), &edit.inserted);
            self.done.push(edit);
        }
    }

    /// The step that would be undone next.
    pub(in crate::panes::text) fn step_to_undo(&self) -> Option<Step> {
        self.done.last().map(|it| it.step)
    }

    pub(in crate::panes::text) fn step_to_redo(&self) -> Option<Step> {
        self.undone.last().map(|it| it.step)
    }

    /// Takes on the text that a gesture has led to, with the cursor where that changed it.
    pub(in crate::panes::text) fn take_on(&mut self, text: &str, step: Step) {
        let Splice { old, new } = Splice::between(&self.text, text);
        self.record(old.range(), &text[new.range()], step);
    }

    /// Takes on another text, as one edit, and keeps the cursor's line and column.
    pub(in crate::panes::text) fn reload(&mut self, text: &str) {
        let position = self.position();
        self.take_on(text, Step::next());
        self.move_to(self.offset(position), false);
    }

    /// Takes on another program's change, which is not the user's to undo. The user's own edits
    /// can still be undone, back to the newest that the change touches.
    pub(in crate::panes::text) fn follow(&mut self, text: &str) {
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
        let lost = Vec::from_iter(touched.into_iter().chain(self.step_to_redo()));
        self.forget(&lost);
        self.splice(old.range(), &text[new.range()]);
        self.move_to(self.offset(position), false);
    }

    /// Forgets what was undone before an edit to another file, and ends the word being typed.
    pub(in crate::panes::text) fn note_newest(&mut self, newest: Step) {
        self.is_typing &= self.step_to_undo() == Some(newest);
        if self.step_to_redo().is_some_and(|it| it < newest) {
            self.undone.clear();
        }
    }

    /// Gives up these steps, and all that cannot be reached but through them.
    pub(in crate::panes::text) fn forget(&mut self, steps: &[Step]) {
        for edits in [&mut self.done, &mut self.undone] {
            if let Some(last) = edits.iter().rposition(|it| steps.contains(&it.step)) {
                self.lost.extend(edits.drain(..=last).map(|it| it.step));
            }
        }
    }

    pub(in crate::panes::text) fn take_lost(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.lost)
    }

    pub(in crate::panes::text) fn into_steps(self) -> Vec<Step> {
        self.done
            .iter()
            .chain(&self.undone)
            .map(|it| it.step)
            .collect()
    }

    pub(super) fn record(&mut self, range: Range<usize>, text: &str, step: Step) {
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

    /// Makes one edit of a word and the key that has just been typed after it.
    pub(super) fn join_last_edits(&mut self) {
        if let [.., word, key] = &mut self.done[..] {
            word.inserted.push_str(&key.inserted);
            self.done.pop();
        }
    }
}
