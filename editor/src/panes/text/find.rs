//! The bar that finds text in the open file.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Label, RichText, TextEdit, Ui};
use skywright_assist::figures::counted;
use skywright_syntax::{Edit, apply_edits};

use super::document::Document;
use crate::panes::widgets;
use crate::theme;

const HINT: &str = "Find in this file";

#[derive(Default)]
pub(super) struct FindBar {
    is_open: bool,
    wanted: String,
    replacement: String,
    matches_case: bool,
}

impl FindBar {
    /// Takes the keyboard at once, with the last search selected so that typing replaces it.
    pub(super) fn open(&mut self, context: &egui::Context) {
        self.is_open = true;
        let mut state = TextEdit::load_state(context, field_id()).unwrap_or_default();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.wanted.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(context, field_id());
        context.memory_mut(|memory| memory.request_focus(field_id()));
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, document: &mut Document) {
        if !self.is_open {
            return;
        }
        widgets::toolbar_ui(ui, |ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.wanted)
                    .id(field_id())
                    .hint_text(HINT)
                    .desired_width(200.0),
            );
            widgets::name_input(&field, HINT);
            let pressed = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
            let (is_entered, is_escaped) = (pressed(Key::Enter), pressed(Key::Escape));
            if is_entered {
                field.request_focus();
            }
            let (text, selection) = (document.buffer.text(), document.buffer.selection());
            let is_shifted = ui.input(|input| input.modifiers.shift);
            let (previous, next) = (ui.button("Previous").clicked(), ui.button("Next").clicked());
            let found = if previous || (is_entered && is_shifted) {
                Some(self.find(text, selection.start, false))
            } else if next || is_entered {
                Some(self.find(text, selection.end, true))
            } else {
                field
                    .changed()
                    .then(|| self.find(text, selection.start, true))
            };
            let count = self
                .folded(text)
                .matches(&self.folded(&self.wanted))
                .count();
            if let Some(range) = found.flatten() {
                document.buffer.select(range);
                document.view.reveal_cursor(false);
            }
            if ui.button("Close").clicked() || is_escaped {
                self.is_open = false;
                document.view.reveal_cursor(true);
            }
            ui.checkbox(&mut self.matches_case, "Match case");
            if count == 0 {
                ui.add(
                    Label::new(RichText::new("Not found").color(theme::on(ui, theme::YELLOW)))
                        .extend(),
                );
            } else if !self.wanted.is_empty() {
                ui.add(Label::new(RichText::new(counted(count, "place")).weak()).extend());
            }
            if document.read_only.is_none() {
                ui.end_row();
                self.replace_ui(ui, document);
            }
        });
    }

    fn replace_ui(&mut self, ui: &mut Ui, document: &mut Document) {
        widgets::search_ui(ui, &mut self.replacement, "Replace with", 200.0);
        let [one, all] = ["Replace", "Replace all"].map(|it| {
            ui.add_enabled(!self.wanted.is_empty(), egui::Button::new(it))
                .clicked()
        });
        let buffer = &mut document.buffer;
        if all {
            let edits = Vec::from_iter(
                self.folded(buffer.text())
                    .match_indices(&self.folded(&self.wanted))
                    .map(|(start, it)| {
                        Edit::replace((start..start + it.len()).into(), &self.replacement)
                    }),
            );
            if !edits.is_empty() {
                buffer.reload(&apply_edits(buffer.text(), &edits));
            }
        } else if one {
            if self.folded(&buffer.text()[buffer.selection()]) == self.folded(&self.wanted) {
                buffer.insert(&self.replacement);
            }
            if let Some(it) = self.find(buffer.text(), buffer.selection().end, true) {
                buffer.select(it);
            }
            document.view.reveal_cursor(false);
        }
    }

    /// The nearest match from an offset, going round the ends.
    fn find(&self, text: &str, from: usize, is_forward: bool) -> Option<Range<usize>> {
        let (text, wanted) = (self.folded(text), self.folded(&self.wanted));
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

    /// A text as it is compared. Only ASCII letters are folded, so that offsets still hold.
    fn folded(&self, text: &str) -> String {
        match self.matches_case {
            true => text.to_owned(),
            false => text.to_ascii_lowercase(),
        }
    }
}

fn field_id() -> Id {
    Id::unique(HINT)
}
