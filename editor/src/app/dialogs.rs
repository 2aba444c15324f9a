//! The small questions and notices that stop the whole window.

use egui::{Frame, Id, Modal};

pub(super) enum Verdict {
    Save,
    Leave,
    Stay,
}

/// Asks what to do with unsaved files, if there are any.
pub(super) fn unsaved_ui(context: &egui::Context, files: &[String]) -> Option<Verdict> {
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
            let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
            row.inner
                .into_iter()
                .flatten()
                .next()
                .or(is_entered.then_some(Verdict::Save))
        });
    let is_dismissed = shown.should_close();
    shown.inner.or(is_dismissed.then_some(Verdict::Stay))
}

/// Says what could not be done. Gives `true` once the user has read it.
pub(super) fn mishap_ui(context: &egui::Context, message: &str) -> bool {
    let shown = Modal::new(Id::unique("mishap"))
        .frame(dialog_frame(context))
        .show(context, |ui| {
            ui.set_width(420.0);
            ui.label(message);
            ui.add_space(14.0);
            ui.button("Close").clicked()
        });
    shown.inner || shown.should_close()
}

pub(super) fn dialog_frame(context: &egui::Context) -> Frame {
    Frame::popup(&context.global_style()).inner_margin(24)
}
