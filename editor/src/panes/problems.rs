//! The list of faults.

use std::sync::Arc;

use egui::{ScrollArea, Ui, vec2};
use skywright_analysis::{Diagnostic, Severity};

use super::widgets::{self, ROW_HEIGHT, Row};
use super::{Command, PaneContext};
use crate::selection::Place;
use crate::theme;

#[derive(Default)]
pub(crate) struct ProblemsPane {
    filter: String,
}

impl ProblemsPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let snapshot = context.snapshot;
        let mut faults: Vec<_> = context
            .graphics
            .images
            .faults(snapshot)
            .chain(snapshot.diagnostics.iter())
            .collect();
        if faults.is_empty() {
            return widgets::placeholder_ui(ui, "No problems found.");
        }
        widgets::toolbar_ui(ui, |ui| {
            widgets::search_ui(ui, &mut self.filter, "Filter problems", 260.0);
        });
        let wanted = self.filter.to_lowercase();
        if !wanted.is_empty() {
            faults.retain(|it| {
                let texts = [&it.message, it.code.name(), &it.path.to_string_lossy()];
                texts
                    .iter()
                    .any(|text| text.to_lowercase().contains(&wanted))
            });
        }
        faults.sort_by_key(|fault| fault.severity);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            faults.len(),
            |ui, rows| {
                for fault in &faults[rows] {
                    if row_ui(ui, fault).clicked() && snapshot.index.file(&fault.path).is_some() {
                        let place = Place {
                            path: Arc::clone(&fault.path),
                            position: fault.start,
                        };
                        context.commands.push(Command::GoTo(place));
                    }
                }
            },
        );
    }
}

fn row_ui(ui: &mut Ui, fault: &Diagnostic) -> egui::Response {
    let place = match (fault.span, fault.path.file_name()) {
        (Some(_), Some(name)) => format!("{}:{}", name.display(), fault.start.line + 1),
        _ => fault.path.display().to_string(),
    };
    let detail = format!("{}   {place}", fault.code.name());
    let response = Row {
        indent: 26.0,
        ..Row::new(&fault.message, &detail)
    }
    .ui(ui);
    let (mark, color) = (
        response.rect.left_center() + vec2(14.0, 0.0),
        theme::on(ui, theme::severity_color(fault.severity)),
    );
    // The shapes differ too, for those who cannot tell the colours apart.
    match fault.severity {
        Severity::Error => ui.painter().circle_filled(mark, 4.5, color),
        Severity::Warning => {
            let corners =
                [vec2(0.0, -5.0), vec2(5.0, 4.0), vec2(-5.0, 4.0)].map(|corner| mark + corner);
            ui.painter().add(egui::Shape::convex_polygon(
                corners.to_vec(),
                color,
                egui::Stroke::NONE,
            ))
        }
        Severity::Hint => ui.painter().circle_stroke(mark, 3.5, (1.5, color)),
    };
    response
}
