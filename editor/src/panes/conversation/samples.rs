//! A page of what a phrase can say.

use std::sync::Arc;

use egui::{Frame, Label, RichText, ScrollArea, Ui};
use skywright_campaign::phrase_samples;
use skywright_workspace::Snapshot;

use crate::panes::widgets;
use crate::theme;

const COUNT: usize = 30;
/// Longer samples are cut short.
const LONGEST: usize = 2000;

#[derive(Default)]
pub(super) struct Samples {
    seed: u64,
    /// The phrase, the revision of the files and the seed that `texts` were drawn for.
    basis: (Arc<str>, u64, u64),
    texts: Option<Vec<String>>,
}

impl Samples {
    pub(super) fn ui(&mut self, ui: &mut Ui, snapshot: &Arc<Snapshot>, phrase: &Arc<str>) {
        widgets::toolbar_ui(ui, |ui| {
            ui.label(RichText::new(&**phrase).color(theme::on(ui, theme::BRIGHT)));
            ui.weak(format!("{COUNT} samples"));
            self.seed += u64::from(ui.button("Draw again").clicked());
        });
        let basis = (Arc::clone(phrase), snapshot.revision, self.seed);
        if self.basis != basis {
            (self.basis, self.texts) = (basis, phrase_samples(snapshot, phrase, COUNT, self.seed));
        }
        let Some(texts) = &self.texts else {
            return widgets::placeholder_ui(ui, "This phrase is no longer defined.");
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (number, text) in texts.iter().enumerate() {
                let fill = if number % 2 == 0 {
                    theme::on(ui, theme::WELL)
                } else {
                    theme::on(ui, theme::PANEL)
                };
                Frame::new()
                    .fill(fill)
                    .inner_margin(egui::Margin::symmetric(12, 5))
                    .show(ui, |ui| {
                        ui.set_min_width(ui.available_width());
                        match text[..text.floor_char_boundary(LONGEST)].trim() {
                            "" => ui.weak("(nothing)"),
                            text => ui.add(Label::new(text).wrap().selectable(true)),
                        }
                    });
            }
        });
    }
}
