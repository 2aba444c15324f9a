//! A mission's texts as a player would read them, under the lines that they are written in.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Frame, Label, Margin, TextStyle, Ui};
use skywright_campaign::{Stretch, mission_wording};
use skywright_schema::{Kind, Statement};

use crate::panes::PaneContext;
use crate::panes::pilot::PilotChoice;
use crate::theme;

/// In bytes. A phrase can give far more than anyone would read.
const LONGEST: usize = 4000;

#[derive(Default)]
pub(super) struct Wording {
    seed: u64,
    /// The mission, the revision of the files, the seed and the pilot that `texts` were drawn for.
    basis: Option<(Arc<str>, u64, u64, PilotChoice)>,
    /// By the number of their line.
    texts: BTreeMap<usize, Vec<Stretch>>,
}

impl Wording {
    /// Takes up the object that is shown. Only a mission has texts to fill.
    pub(super) fn follow(
        &mut self,
        (kind, name): (Kind, &Arc<str>),
        root: &Statement<'_>,
        context: &PaneContext<'_>,
    ) {
        let (snapshot, pilot) = (context.snapshot, &context.selection.pilot);
        let basis = (kind == Kind::Mission).then(|| {
            (
                Arc::clone(name),
                snapshot.revision,
                self.seed,
                pilot.clone(),
            )
        });
        if self.basis != basis {
            let pilot = basis
                .as_ref()
                .and_then(|_| pilot.origin.pilot(snapshot).ok());
            let texts = pilot.map(|it| mission_wording(&it, root, self.seed));
            (self.basis, self.texts) = (basis, texts.unwrap_or_default());
        }
    }

    pub(super) fn button_ui(&mut self, ui: &mut Ui) {
        if !self.texts.is_empty() {
            let button = ui
                .button("Another sample")
                .on_hover_text("Draws the mission's places, load, pay and phrases again.");
            self.seed += u64::from(button.clicked());
        }
    }

    pub(super) fn ui(&self, ui: &mut Ui, line: &Statement<'_>, indent: f32) {
        let Some(stretches) = self.texts.get(&line.node.line()) else {
            return;
        };
        let (mut job, font) = (LayoutJob::default(), TextStyle::Body.resolve(ui.style()));
        for stretch in stretches {
            let (text, color) = match stretch {
                Stretch::Written(text) => (text, theme::DIM),
                Stretch::Filled(text) => (text, theme::GREEN),
                Stretch::Unfilled(text) => (text, theme::ORANGE),
            };
            let room = text.floor_char_boundary(LONGEST.saturating_sub(job.text.len()));
            job.append(
                &text[..room],
                0.0,
                TextFormat::simple(font.clone(), theme::on(ui, color)),
            );
        }
        let frame = Frame::new()
            .fill(theme::on(ui, theme::PANEL).lerp_to_gamma(theme::GREEN, 0.06))
            .corner_radius(3)
            .inner_margin(Margin::symmetric(6, 3));
        ui.horizontal(|ui| {
            ui.add_space(indent);
            frame.show(ui, |ui| ui.add(Label::new(job).wrap().selectable(true)));
        });
    }
}
