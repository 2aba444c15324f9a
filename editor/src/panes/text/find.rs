//! The bar that finds text in the open file.

use std::ops::Range;

use egui::{Key, Ui};

use super::document::Document;
use crate::panes::widgets;
use crate::theme;

#[derive(Default)]
pub(super) struct FindBar {
    is_open: bool,
    wants_focus: bool,
    wanted: String,
    is_missing: bool,
}

impl FindBar {
    pub(super) fn open(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, document: &mut Document) {
        if !self.is_open {
            return;
        }
        widgets::toolbar_ui(ui, |ui| {
            let field = widgets::search_ui(ui, &mut self.wanted, "Find in this file", 200.0);
            let pressed = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
            let (is_entered, is_escaped) = (pressed(Key::Enter), pressed(Key::Escape));
            if std::mem::take(&mut self.wants_focus) || is_entered {
                field.request_focus();
            }
            let (text, selection) = (document.buffer.text(), document.buffer.selection());
            let is_shifted = ui.input(|input| input.modifiers.shift);
            let (previous, next) = (ui.button("Previous").clicked(), ui.button("Next").clicked());
            let found = if previous || (is_entered && is_shifted) {
                Some(find(text, &self.wanted, selection.start, false))
            } else if next || is_entered {
                Some(find(text, &self.wanted, selection.end, true))
            } else {
                field
                    .changed()
                    .then(|| find(text, &self.wanted, selection.start, true))
            };
            self.is_missing = found.as_ref().map_or(self.is_missing, Option::is_none);
            if let Some(range) = found.flatten() {
                document.buffer.select(range);
                document.view.reveal_cursor(false);
            }
            if ui.button("Close").clicked() || is_escaped {
                self.is_open = false;
                document.view.reveal_cursor(true);
            }
            if self.is_missing {
                ui.colored_label(theme::YELLOW, "Not found");
            }
        });
    }
}

/// The nearest match from an offset, going round the ends. It ignores the case of ASCII letters.
fn find(text: &str, wanted: &str, from: usize, is_forward: bool) -> Option<Range<usize>> {
    let (text, wanted) = (text.to_ascii_lowercase(), wanted.to_ascii_lowercase());
    let start = if is_forward {
        text[from..]
            .find(&wanted)
            .map(|offset| from + offset)
            .or_else(|| text.find(&wanted))
    } else {
        text[..from].rfind(&wanted).or_else(|| text.rfind(&wanted))
    };
    start.map(|start| start..start + wanted.len())
}
