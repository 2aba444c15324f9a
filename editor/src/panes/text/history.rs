//! What spans all open files: gestures, undoing, and edits that outlive a crash.

use std::sync::Arc;

use skywright_authoring::Desk;
use skywright_workspace::Snapshot;

use super::TextPane;
use super::buffer::{Buffer, Step};
use super::document::Document;
use crate::recovery::Unsaved;

impl TextPane {
    /// Whether a snapshot holds every edit so far.
    pub(crate) fn is_in(&self, snapshot: &Snapshot) -> bool {
        self.closed.is_empty() && self.documents.iter().all(|it| it.is_in(snapshot))
    }

    /// Makes the edits of a gesture, as one step. A file that is in conflict refuses them all.
    pub(crate) fn take_from(&mut self, desk: &Desk, snapshot: &Snapshot) -> Result<(), String> {
        let is_changed = |it: &&Document| desk.changed_files().any(|file| *file.path() == it.path);
        let is_stale = |it: &&Document| {
            snapshot
                .index
                .file(&it.path)
                .map_or("", |it| it.tree().text())
                != it.buffer.text()
        };
        if let Some(stale) = self.documents.iter().filter(is_changed).find(is_stale) {
            return Err(format!(
                "another program has changed {}; see the text pane",
                stale.name()
            ));
        }
        let step = Step::next();
        for file in desk.changed_files() {
            let open = self.documents.iter().position(|it| it.path == *file.path());
            self.current = open.unwrap_or_else(|| {
                let new = || {
                    let mut document =
                        Document::new(Arc::clone(file.path()), "", snapshot.revision);
                    document.is_made_here = true;
                    document
                };
                self.documents
                    .push(Document::open(file.path(), snapshot).unwrap_or_else(new));
                self.documents.len() - 1
            });
            let document = &mut self.documents[self.current];
            document.has_gestures = true;
            document.buffer.take_on(file.tree().text(), step);
            document.view.reveal_cursor(false);
        }
        Ok(())
    }

    pub(crate) fn has_unsaved_gestures(&self) -> bool {
        self.documents
            .iter()
            .any(|it| it.has_gestures && it.is_unsaved())
    }

    /// Takes back the last edit, in whichever files it was made.
    pub(crate) fn undo(&mut self) {
        self.forget(Vec::new());
        self.travel(self.newest_step(), Buffer::step_to_undo, Buffer::undo);
    }

    pub(crate) fn redo(&mut self) {
        self.forget(Vec::new());
        let step = self
            .documents
            .iter()
            .filter_map(|it| it.buffer.step_to_redo())
            .min();
        self.travel(step, Buffer::step_to_redo, Buffer::redo);
    }

    /// A step is undone in all of its files or in none, so what one file has lost, all give up.
    pub(super) fn forget(&mut self, mut steps: Vec<Step>) {
        loop {
            steps.extend(
                self.documents
                    .iter_mut()
                    .flat_map(|it| it.buffer.take_lost()),
            );
            if steps.is_empty() {
                return;
            }
            for document in &mut self.documents {
                document.buffer.forget(&steps);
            }
            steps.clear();
        }
    }

    pub(super) fn newest_step(&self) -> Option<Step> {
        // An undo in a file that cannot be saved would leave it changed for good.
        self.documents
            .iter()
            .filter(|it| it.read_only.is_none())
            .filter_map(|it| it.buffer.step_to_undo())
            .max()
    }

    fn travel(
        &mut self,
        step: Option<Step>,
        next: fn(&Buffer) -> Option<Step>,
        go: fn(&mut Buffer),
    ) {
        for (index, document) in self.documents.iter_mut().enumerate() {
            if step.is_some() && next(&document.buffer) == step {
                go(&mut document.buffer);
                document.view.reveal_cursor(false);
                self.current = index;
            }
        }
    }

    /// Differs whenever [`Self::unsaved_texts`] may.
    pub(crate) fn unsaved_stamp(&self) -> Vec<(i32, usize)> {
        let unsaved = self.documents.iter().filter(|it| it.is_unsaved());
        unsaved
            .map(|it| (it.buffer.version(), it.saved().len()))
            .collect()
    }

    pub(crate) fn unsaved_texts(&self) -> Vec<Unsaved> {
        let unsaved = self.documents.iter().filter(|it| it.is_unsaved());
        unsaved
            .filter_map(|it| Unsaved::new(&it.path, it.saved(), it.buffer.text()))
            .collect()
    }

    /// Opens edits from before a crash. What the file has gained since is merged in as ever.
    pub(crate) fn restore(&mut self, all: impl Iterator<Item = Unsaved>, snapshot: &Snapshot) {
        let step = Step::next();
        for unsaved in all {
            let Some(path) = snapshot.spelling_of(&unsaved.path) else {
                continue;
            };
            self.documents.retain(|it| *it.path != *path);
            let mut document = Document::new(path.into(), &unsaved.saved, 0);
            // They may be the parts of one gesture.
            document.has_gestures = true;
            document.buffer.take_on(&unsaved.text, step);
            document.view.reveal_cursor(false);
            self.current = self.documents.len();
            self.documents.push(document);
        }
    }
}
