//! The line along the bottom of the window.

use egui::{Label, RichText, Sides, Ui};
use skywright_analysis::Severity;
use skywright_assist::figures::counted;

use super::project::Project;
use crate::graphics::Images;
use crate::theme;

pub(super) fn status_ui(ui: &mut Ui, project: &Project, images: &Images) {
    let snapshot = &project.snapshot;
    let summary_ui = |ui: &mut Ui| {
        let plugins: Vec<_> = project
            .sources
            .plugins
            .iter()
            .map(|it| it.display().to_string())
            .collect();
        let game = &project.sources.game;
        let text = if plugins.is_empty() {
            format!("Showing {game}")
        } else {
            format!("{} on {game}", plugins.join(", "))
        };
        ui.add(Label::new(RichText::new(text).weak()).truncate());
    };
    let counts_ui = |ui: &mut Ui| {
        for pane in project.panes.crashed() {
            let notice = format!("A bug has stopped {}", pane.title());
            ui.colored_label(theme::on(ui, theme::RED), notice);
        }
        if project.is_loading() {
            return;
        }
        for severity in [Severity::Warning, Severity::Error] {
            let count = snapshot
                .diagnostics
                .iter()
                .chain(images.faults(snapshot))
                .filter(|it| it.severity == severity)
                .count();
            let color = if count == 0 {
                theme::DIM
            } else {
                theme::severity_color(severity)
            };
            ui.colored_label(theme::on(ui, color), counted(count, &severity.to_string()));
        }
        ui.weak(counted(snapshot.files.len(), "file"));
        if snapshot.files.iter().any(|file| file.last_good.is_some()) {
            let names: Vec<_> = snapshot
                .files
                .iter()
                .filter(|it| it.last_good.is_some())
                .map(|it| it.path.display().to_string())
                .collect();
            ui.colored_label(
                theme::on(ui, theme::YELLOW),
                "Views keep the last good version of a broken file",
            )
            .on_hover_text(names.join("\n"));
        }
        if images.is_loading() {
            ui.weak(format!("Loading {}…", counted(images.pending(), "image")));
            ui.spinner();
        }
    };
    Sides::new().shrink_left().show(ui, summary_ui, counts_ui);
}
