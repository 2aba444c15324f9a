//! The text pane: a tab for each open file.

mod buffer;
mod document;
mod find;
mod fixes;
mod helper;
mod highlight;
mod history;
mod keys;
mod page;
mod rows;
mod view;

use std::path::PathBuf;

use egui::{Button, Frame, Margin, Panel, RichText, Ui};
use skywright_assist::Cursor;
use skywright_workspace::{Change, LiveWorkspace, Snapshot};

use self::document::{Document, Trouble};
use self::find::FindBar;
use self::fixes::FixMenu;
use self::helper::Helper;
use self::view::{Inquiry, View};
use super::{Command, PaneContext, widgets};
use crate::selection::{Place, Subject};
use crate::theme;

#[derive(Default)]
pub(crate) struct TextPane {
    documents: Vec<Document>,
    current: usize,
    find: FindBar,
    helper: Helper,
    fixes: FixMenu,
    /// Whether the user is being asked about closing the current file unsaved.
    is_closing: bool,
    /// Files that are closed here, of which the workspace is yet to be told.
    closed: Vec<PathBuf>,
}

impl TextPane {
    /// Opens a file if need be, and puts the cursor at a place in it.
    pub(crate) fn go_to(&mut self, place: &Place, snapshot: &Snapshot, takes_focus: bool) {
        if !self.documents.iter().any(|it| it.path == place.path) {
            let Some(document) = Document::open(&place.path, snapshot) else {
                return;
            };
            self.documents
                .retain(|it| !it.is_preview || it.is_unsaved());
            self.documents.push(document);
        }
        if let Some((index, document)) = self
            .documents
            .iter_mut()
            .enumerate()
            .find(|(_, it)| it.path == place.path)
        {
            (self.current, self.is_closing) = (index, false);
            document
                .buffer
                .move_to(document.buffer.offset(place.position), false);
            document.view.reveal_cursor(takes_focus);
        }
    }

    /// Where the cursor is.
    pub(crate) fn place(&self) -> Option<Place> {
        let document = self.documents.get(self.current)?;
        Some(Place {
            path: document.path.clone(),
            position: document.buffer.position(),
        })
    }

    pub(crate) fn open_find_bar(&mut self, context: &egui::Context) {
        if !self.documents.is_empty() {
            self.find.open(context);
        }
    }

    /// The names of the files that have unsaved edits.
    pub(crate) fn unsaved(&self) -> Vec<String> {
        self.documents
            .iter()
            .filter(|it| it.is_unsaved())
            .map(Document::name)
            .collect()
    }

    /// Says whether all went well. If not, the file's banner says why.
    pub(crate) fn save_current(&mut self, snapshot: &Snapshot) -> bool {
        let needs_saving =
            |it: &&mut Document| it.is_unsaved() || it.trouble == Some(Trouble::Deleted);
        let document = self
            .documents
            .get_mut(self.current)
            .filter(|it| it.read_only.is_none());
        document
            .filter(needs_saving)
            .is_none_or(|it| it.save(snapshot))
    }

    /// Says whether all went well. If not, a file that is still unsaved is brought up.
    pub(crate) fn save_all(&mut self, snapshot: &Snapshot) -> bool {
        let mut failed = None;
        for (index, document) in self.documents.iter_mut().enumerate() {
            if document.is_unsaved() && !document.save(snapshot) {
                failed = Some(index);
            }
        }
        self.current = failed.unwrap_or(self.current);
        failed.is_none()
    }

    /// Drops all but the open files, with their text and history.
    pub(crate) fn reset_views(&mut self) {
        (self.find, self.helper, self.is_closing) = Default::default();
        for document in &mut self.documents {
            document.view = View::default();
            document.buffer.move_to(0, false);
        }
    }

    /// Gives the unsaved text to a workspace that has taken the place of another.
    pub(crate) fn introduce_to(&mut self, workspace: &LiveWorkspace) {
        for document in &mut self.documents {
            document.introduce_to(workspace);
        }
    }

    /// Tells the workspace of edits, and takes up what has changed on disk.
    pub(crate) fn exchange(&mut self, snapshot: &Snapshot, workspace: &LiveWorkspace) {
        for path in self.closed.drain(..) {
            workspace.send(Change::Disk(path.clone()));
            workspace.send(Change::Closed(path));
        }
        let newest = self.newest_step();
        for document in &mut self.documents {
            if let Some(it) = newest {
                document.buffer.note_newest(it);
            }
            document.exchange(snapshot, workspace);
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let snapshot = context.snapshot;
        if !self.documents.is_empty() {
            widgets::toolbar_ui(ui, |ui| self.tabs_ui(ui));
            self.closing_ui(ui, snapshot);
        }
        let Some(document) = self.documents.get_mut(self.current) else {
            return widgets::placeholder_ui(ui, "Pick a file or an object in the browser.");
        };
        trouble_ui(ui, document, snapshot);
        self.find.ui(ui, document);
        let footer =
            Panel::bottom("text footer").frame(Frame::new().inner_margin(Margin::symmetric(8, 2)));
        footer.show(ui, |ui| footer_ui(ui, document, snapshot));

        let mut faults: Vec<_> = snapshot
            .diagnostics
            .at(&document.path)
            .filter(|it| it.span.is_some())
            .collect();
        // The worst is painted last.
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.severity));
        let is_editable = document.read_only.is_none();
        self.fixes.take_keys(ui);
        if is_editable
            && document
                .view
                .shown
                .as_ref()
                .is_some_and(|it| it.response.has_focus())
        {
            self.helper.take_keys(ui, &mut document.buffer);
        }
        document.view.keeps_escape = self.helper.is_open() || self.fixes.has_keys();
        let inquiry = document
            .view
            .ui(ui, &mut document.buffer, is_editable, &faults);
        help_ui(ui, &mut self.helper, &mut self.fixes, document, context);
        let Some((inquiry, file)) = inquiry.zip(snapshot.index.file(&document.path)) else {
            return;
        };
        context.commands.extend(match inquiry {
            Inquiry::Clicked(offset) => Subject::at(file, offset).map(Command::Select),
            Inquiry::Definition(offset) => snapshot
                .index
                .definitions_at(file, offset)
                .first()
                .map(|&found| Command::GoTo(found.into())),
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        for (index, document) in self.documents.iter_mut().enumerate() {
            let mark = if document.is_unsaved() { " •" } else { "" };
            let title = RichText::new(format!("{}{mark}", document.name()));
            let tab = ui.selectable_label(
                index == self.current,
                if document.is_preview {
                    title.italics()
                } else {
                    title
                },
            );
            document.is_preview &= !tab.double_clicked();
            if tab
                .on_hover_text(document.path.display().to_string())
                .clicked()
            {
                (self.current, self.is_closing) = (index, false);
            }
        }
        self.is_closing |= ui
            .add(Button::new(RichText::new("Close file").small()).frame_when_inactive(false))
            .clicked();
    }

    fn closing_ui(&mut self, ui: &mut Ui, snapshot: &Snapshot) {
        let document = &mut self.documents[self.current];
        let mut closes = self.is_closing && !document.is_unsaved();
        if self.is_closing && !closes {
            widgets::banner_ui(ui, theme::YELLOW, "This file has unsaved edits.", |ui| {
                closes |= ui.button("Save and close").clicked() && document.save(snapshot);
                closes |= ui.button("Discard them").clicked();
                self.is_closing &= !ui.button("Cancel").clicked();
            });
        }
        if closes {
            let closed = self.documents.remove(self.current);
            self.closed.push(closed.path.to_path_buf());
            self.forget(closed.buffer.into_steps());
            (self.current, self.is_closing) = (self.current.saturating_sub(1), false);
        }
    }
}

fn help_ui(
    ui: &Ui,
    helper: &mut Helper,
    fixes: &mut FixMenu,
    document: &mut Document,
    context: &mut PaneContext<'_>,
) {
    let (snapshot, Some(shown)) = (context.snapshot, &document.view.shown) else {
        return;
    };
    let file = snapshot
        .index
        .file(&document.path)
        .filter(|it| it.tree().text() == document.buffer.text());
    let at = |offset| {
        file.map(|file| Cursor {
            snapshot,
            file,
            offset,
        })
    };
    let (here, corner) = (
        at(document.buffer.cursor().head),
        shown.cursor.map(|it| it.left_bottom()),
    );
    if let Some(hovered) = shown.hovered.and_then(at) {
        helper.hover_ui(ui, &shown.response, hovered);
    }
    fixes.ui(ui, &shown.response, here, corner, context);
    helper.menu_ui(ui, &mut document.buffer, here, corner);
}

fn trouble_ui(ui: &mut Ui, document: &mut Document, snapshot: &Snapshot) {
    match &document.trouble {
        Some(Trouble::Conflict(_)) => {
            let (notice, keep) = match document.is_unsaved() {
                true => ("Another program changed this file.", "Keep my edits"),
                false => (
                    "This file is now cut short, as if half written.",
                    "Keep this text",
                ),
            };
            widgets::banner_ui(ui, theme::YELLOW, notice, |ui| {
                for (text, keeps_own) in [(keep, true), ("Load its version", false)] {
                    if ui.button(text).clicked() {
                        document.resolve_conflict(keeps_own, snapshot);
                    }
                }
            });
        }
        Some(Trouble::Deleted) => {
            widgets::banner_ui(
                ui,
                theme::YELLOW,
                "This file was deleted or renamed. File > Save brings it back.",
                |_| {},
            );
        }
        Some(Trouble::NotSaved(reason)) => {
            widgets::banner_ui(ui, theme::RED, &format!("Not saved: {reason}."), |_| {})
        }
        None => {}
    }
}

/// Notices that come and go with typing stand here, where they do not push the text about.
fn footer_ui(ui: &mut Ui, document: &Document, snapshot: &Snapshot) {
    ui.horizontal(|ui| {
        let position = document.buffer.position();
        ui.label(
            RichText::new(format!(
                "Line {}, column {}",
                position.line + 1,
                position.column + 1
            ))
            .small()
            .weak(),
        );
        let notice = if let Some(reason) = &document.read_only {
            format!("Read-only: {reason}.")
        } else if snapshot
            .status(&document.path)
            .is_some_and(|it| it.last_good.is_some())
        {
            "This file is broken, so the views keep what it last defined.".to_owned()
        } else {
            return;
        };
        ui.add(
            egui::Label::new(
                RichText::new(notice)
                    .small()
                    .color(theme::on(ui, theme::YELLOW)),
            )
            .truncate(),
        );
    });
}
