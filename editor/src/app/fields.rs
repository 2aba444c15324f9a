//! The fields of dialogs, each under its name.

use std::path::PathBuf;

use egui::{Align, Layout, Response, TextEdit, Ui, vec2};
use rfd::FileDialog;

use crate::panes::widgets::path_in;

const GAP: f32 = 8.0;

pub(super) fn field_ui(ui: &mut Ui, name: &str, field: TextEdit<'_>) -> Response {
    ui.add_space(GAP);
    let label = ui.label(name);
    ui.add(field.desired_width(f32::INFINITY))
        .labelled_by(label.id)
}

pub(super) fn line_ui(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    field_ui(ui, name, TextEdit::singleline(text).hint_text(hint))
}

/// A path that is typed, or else chosen in the system's dialog by `pick`.
pub(super) fn path_ui(
    ui: &mut Ui,
    name: &str,
    path: &mut String,
    hint: &str,
    pick: impl FnOnce(FileDialog) -> Option<PathBuf>,
) -> Response {
    ui.add_space(GAP);
    let label = ui.label(name);
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        const BUTTON_ROOM: f32 = 84.0;
        let field = TextEdit::singleline(path)
            .hint_text(hint)
            .desired_width(size.x - BUTTON_ROOM);
        let field = ui.add(field).labelled_by(label.id);
        let browse = ui.button("Browse…");
        let browse = if cfg!(target_os = "linux") {
            browse.on_hover_text("Needs a desktop portal or zenity. Without them, type the path.")
        } else {
            browse
        };
        if browse.clicked()
            && let Some(picked) = pick(FileDialog::new().set_title(name))
        {
            *path = picked.display().to_string();
        }
        field
    });
    row.inner
}

/// None for a field that is left empty.
pub(super) fn typed_path(text: &str) -> Option<PathBuf> {
    Some(path_in(text)).filter(|it| !it.as_os_str().is_empty())
}
