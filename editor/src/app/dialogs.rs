//! The small questions and notices that stop the whole window, and the parts of larger dialogs.

use egui::{
    Button, Color32, Frame, Id, Label, Modal, RichText, ScrollArea, Ui, Vec2, Widget, vec2,
};

use crate::theme;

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

/// Contents of this width, which shrink and scroll in a window that is too small for them.
pub(super) fn fitted_ui<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.ctx().content_rect().shrink(36.0).size().max(Vec2::ONE);
    ui.set_width(width.min(room.x));
    let area = ScrollArea::vertical().max_height(room.y);
    area.min_scrolled_height(room.y).show(ui, contents).inner
}

/// The button for what a dialog is mostly there to do.
pub(super) fn main_button(text: &str) -> impl Widget {
    move |ui: &mut Ui| {
        let text = RichText::new(text).color(theme::on(ui, theme::BRIGHT));
        ui.add(Button::new(text).fill(theme::on(ui, theme::SELECTED)))
    }
}

/// Something that has been found out, after a dot whose colour says how good that is.
pub(super) fn finding_ui(ui: &mut Ui, color: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        let (_, dot) = ui.allocate_space(vec2(8.0, 17.0));
        ui.painter()
            .circle_filled(dot.center(), 4.0, theme::on(ui, color));
        ui.add(Label::new(text).wrap());
    });
}
