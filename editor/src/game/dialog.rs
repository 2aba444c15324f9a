//! A short text with its buttons.

use egui::Ui;
use skywright_playtest::{Dialog, Input, Key};

use super::stage::{Button, Stage};
use super::widgets::{BUTTON_HEIGHT, field_ui, prose_height, prose_ui};
use crate::theme;

pub(super) fn dialog_ui(ui: &mut Ui, stage: &mut Stage<'_>, dialog: &Dialog) {
    const WIDTH: f32 = 30.0;
    // It is measured a little narrow, as it would be beside a scroll bar.
    let text_height = prose_height(ui, &dialog.text, WIDTH - 2.4);
    let rows = if dialog.field.is_some() { 2.0 } else { 1.0 };
    let mut page = stage
        .page(WIDTH, text_height + rows * (BUTTON_HEIGHT + 0.5) + 2.0)
        .panel(ui);

    let (mut footer, (yes, no)) = (page.bottom(BUTTON_HEIGHT), dialog.buttons());
    let answer = |text, side: Key| Button::new(text, Key::Return).after(Input::Press(side.into()));
    let yes = answer(yes, Key::Right).lit(!dialog.is_refusing);
    stage.button_ui(ui, footer.right(8.5).rect, yes);
    if let Some(no) = no {
        let button = if dialog.mission().is_some() {
            answer(no, Key::Left)
        } else {
            Button::new(no, Key::Escape)
        };
        stage.button_ui(ui, footer.right(8.5).rect, button.lit(dialog.is_refusing));
    }
    if dialog.mission().is_some() {
        stage.button_ui(ui, footer.left(6.0).rect, Button::new("Map", 'm'));
    }
    if let Some(typed) = &dialog.field {
        field_ui(ui, page.footer(), "Type here", typed, true);
    }
    page.scroll_ui(ui, "text", &dialog.text, |ui| {
        prose_ui(ui, &dialog.text, theme::TEXT)
    });
}
