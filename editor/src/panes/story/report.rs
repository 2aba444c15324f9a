//! The parts of the reports beside the graph.

use std::sync::Arc;

use egui::{Frame, Label, Margin, RichText, Sense, Ui};
use skywright_campaign::Spot;

use crate::panes::{Command, PaneContext, widgets};
use crate::selection::Place;

/// The margins and the spacing of a report.
pub(super) fn page_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin {
        top: 2,
        ..widgets::SCROLLED_MARGIN
    };
    Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 16.0;
        contents(ui);
    });
}

/// A mark in a column of its own, and a text that wraps beside it. Says whether that was clicked.
pub(super) fn row_ui(
    ui: &mut Ui,
    indent: f32,
    mark: RichText,
    text: RichText,
    details: impl Iterator<Item = String>,
) -> bool {
    let row = ui.horizontal_top(|ui| {
        let left = ui.cursor().left();
        ui.label(mark);
        ui.add_space((left + indent - ui.cursor().left()).max(0.0));
        let column = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let label = ui.add(Label::new(text).wrap().sense(Sense::click()));
            for detail in details.filter(|it| !it.is_empty()) {
                ui.add(Label::new(RichText::new(detail).small().weak()).wrap());
            }
            label
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
        });
        column.inner
    });
    row.inner
}

/// A row that leads nowhere.
pub(super) fn bullet_ui(ui: &mut Ui, text: &str) {
    let mark = RichText::new("•").weak();
    row_ui(ui, 16.0, mark, RichText::new(text), std::iter::empty());
}

pub(super) fn go_to(context: &mut PaneContext<'_>, spot: &Spot) {
    context.commands.push(Command::GoTo(Place {
        path: Arc::clone(&spot.path),
        position: spot.position,
    }));
}
