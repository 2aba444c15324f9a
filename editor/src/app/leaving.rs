//! Quitting, or opening other sources, without losing edits.

use egui::{Id, Key, Modal, ViewportCommand};
use skywright_workspace::Sources;

use super::action::Action;
use super::dialogs::dialog_frame;
use super::project::Project;
use super::{Editor, title};
use crate::panes::Pane;

pub(super) enum Leaving {
    Quit,
    Open(Sources),
}

enum Verdict {
    Save,
    Leave,
    Stay,
}

impl Editor {
    /// Keeps a window that is being closed open, while that would lose something.
    pub(super) fn hold_back_closing(&mut self, context: &egui::Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        let is_typing = context.text_edit_focused();
        if is_closing
            && !self.may_close
            && (is_typing || !self.project.panes.text.unsaved().is_empty())
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            match is_typing {
                true => self.waiting = Some(Action::Quit),
                false => self.leaving = Some(Leaving::Quit),
            }
        }
    }

    /// Goes through with leaving, once nothing would be lost or the user has said to.
    pub(super) fn leaving_ui(&mut self, context: &egui::Context) {
        let Some(leaving) = self.leaving.take() else {
            return;
        };
        let unsaved = self.project.panes.text.unsaved();
        let goes_on = match unsaved_ui(context, &unsaved) {
            None => return self.leaving = Some(leaving),
            Some(Verdict::Save) => self.project.panes.text.save_all(&self.project.snapshot),
            Some(Verdict::Leave) => true,
            Some(Verdict::Stay) => false,
        };
        context.request_repaint();
        if let Some(safety) = self.safety.as_mut().filter(|_| goes_on) {
            safety.leave_project();
        }
        match leaving {
            _ if !goes_on => self.dock.show(Pane::Text),
            Leaving::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Leaving::Open(sources) => self.reopen(sources, context),
        }
    }

    fn reopen(&mut self, sources: Sources, context: &egui::Context) {
        context.send_viewport_cmd(ViewportCommand::Title(title(&sources)));
        self.graphics.images.clear();
        self.publish = None;
        self.preferences.note_opened(&sources);
        if let Some(bailout) = &mut self.bailout {
            bailout.sources = Some(sources.clone());
        }
        self.project = Project::open(sources, context);
        self.project.panes.flight.pilots.clone_from(&self.pilots);
        self.project.listen(context);
    }
}

/// Asks what to do with unsaved files, if there are any.
fn unsaved_ui(context: &egui::Context, files: &[String]) -> Option<Verdict> {
    if files.is_empty() {
        return Some(Verdict::Leave);
    }
    let shown = Modal::new(Id::unique("unsaved"))
        .frame(dialog_frame(context))
        .show(context, |ui| {
            ui.set_width(380.0);
            ui.heading("Save your edits?");
            ui.label(format!("Not saved: {}", files.join(", ")));
            ui.add_space(14.0);
            let answers = [
                ("Save all", Verdict::Save),
                ("Discard", Verdict::Leave),
                ("Cancel", Verdict::Stay),
            ];
            let row = ui.horizontal(|ui| {
                answers.map(|(text, verdict)| ui.button(text).clicked().then_some(verdict))
            });
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            row.inner
                .into_iter()
                .flatten()
                .next()
                .or(is_entered.then_some(Verdict::Save))
        });
    let is_dismissed = shown.should_close();
    shown.inner.or(is_dismissed.then_some(Verdict::Stay))
}
