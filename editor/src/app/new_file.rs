//! Adding an empty data file to the user's plugin.

use std::path::PathBuf;

use egui::{Id, Key, Modal, Modifiers};
use skywright_workspace::Snapshot;

use super::dialogs::dialog_frame;
use crate::panes::widgets::search_ui;
use crate::{data_file, theme};

#[derive(Default)]
pub(super) struct NewFile {
    name: String,
    refusal: Option<String>,
}

pub(super) enum Ending {
    Made(PathBuf),
    Cancelled,
}

impl NewFile {
    pub(super) fn ui(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Ending> {
        let modal = Modal::new(Id::unique("new file")).frame(dialog_frame(context));
        let shown = modal.show(context, |ui| {
            ui.set_width(380.0);
            ui.heading("New data file");
            ui.label("The game reads every file under data/, whatever its name.");
            ui.add_space(8.0);
            let is_entered = ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
            let hint = "A name, such as ships or story/act one";
            let field = search_ui(ui, &mut self.name, hint, f32::INFINITY);
            if !field.has_focus() {
                field.request_focus();
            }
            self.refusal.take_if(|_| field.changed());
            if let Some(refusal) = &self.refusal {
                ui.colored_label(theme::on(ui, theme::YELLOW), refusal);
            }
            ui.add_space(14.0);
            let buttons = ui.horizontal(|ui| {
                let is_wanted = ui.button("Make it").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                is_wanted
            });
            buttons.inner || is_entered
        });
        if shown.inner {
            match data_file::make(&self.name, "", snapshot) {
                Ok(path) => return Some(Ending::Made(path)),
                Err(error) => self.refusal = Some(format!("{error:#}.")),
            }
        }
        shown.should_close().then_some(Ending::Cancelled)
    }
}
