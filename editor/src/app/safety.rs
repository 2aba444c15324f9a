//! Keeping unsaved edits through a crash, and offering them back.

use std::path::PathBuf;

use egui::{Id, Modal};

use super::dialogs::dialog_frame;
use super::project::Project;
use crate::recovery::{Recovery, Unsaved, discard};

pub(super) struct Safety {
    recovery: Recovery,
    /// What the last copies were made of.
    stamp: Vec<(i32, usize)>,
    /// Copies of this project's files that the user has yet to answer for. None, until it has loaded.
    found: Option<Vec<(PathBuf, Unsaved)>>,
    has_failed: bool,
}

impl Safety {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self {
            recovery: Recovery::new(folder),
            stamp: Vec::new(),
            found: None,
            has_failed: false,
        }
    }

    /// Drops the copies, once the user has saved the edits or given them up.
    pub(super) fn leave_project(&mut self) {
        self.recovery.keep(Vec::new(), Vec::new());
        self.found = None;
    }

    pub(super) fn ui(&mut self, context: &egui::Context, project: &mut Project) {
        if project.is_loading() {
            return;
        }
        let snapshot = &project.snapshot;
        let found = self.found.get_or_insert_with(|| {
            let is_saved = |it: &Unsaved| {
                snapshot
                    .read(&it.path)
                    .is_ok_and(|bytes| bytes == it.text.as_bytes())
            };
            let own = self
                .recovery
                .found()
                .filter(|it| snapshot.save_target(&it.1.path).is_ok());
            let (needless, mut news): (Vec<_>, Vec<_>) = own.partition(|it| is_saved(&it.1));
            discard(needless.into_iter().map(|it| it.0));
            // A file can take only one. Another window's is offered the next time.
            news.sort_by(|a, b| a.1.path.cmp(&b.1.path));
            news.dedup_by(|a, b| a.1.path == b.1.path);
            news
        });
        let mut restored = Vec::new();
        if let Some(restores) = offer_ui(context, found) {
            let (files, edits): (Vec<_>, Vec<_>) = found.drain(..).unzip();
            if restores {
                project.panes.text.restore(edits.into_iter(), snapshot);
                restored = files;
            } else {
                discard(files);
            }
            context.request_repaint();
        }
        let stamp = project.panes.text.unsaved_stamp();
        if stamp != self.stamp || !restored.is_empty() {
            self.stamp = stamp;
            self.recovery
                .keep(project.panes.text.unsaved_texts(), restored);
        }
        if let Some(error) = self
            .recovery
            .failures
            .try_iter()
            .last()
            .filter(|_| !self.has_failed)
        {
            self.has_failed = true;
            project.mishap = Some(format!(
                "Unsaved edits would not outlive a crash, since no copy can be written: {error}"
            ));
        }
    }
}

/// Whether to restore the edits, once the user has said.
fn offer_ui(context: &egui::Context, found: &[(PathBuf, Unsaved)]) -> Option<bool> {
    let names = Vec::from_iter(
        found
            .iter()
            .map(|it| it.1.path.file_name().unwrap_or_default().to_string_lossy()),
    );
    let modal = (!found.is_empty())
        .then(|| Modal::new(Id::unique("recovery")).frame(dialog_frame(context)))?;
    let shown = modal.show(context, |ui| {
        ui.set_width(380.0);
        ui.heading("Restore your edits?");
        ui.label(format!(
            "Skywright stopped before these were saved: {}",
            names.join(", ")
        ));
        ui.add_space(14.0);
        let answers = ui.horizontal(|ui| {
            [("Restore", true), ("Discard", false)]
                .map(|(text, it)| ui.button(text).clicked().then_some(it))
        });
        answers.inner.into_iter().flatten().next()
    });
    shown.inner
}
