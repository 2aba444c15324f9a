//! What lies over the map: the drag under way, the legend, and notes.

use egui::{Align2, Rect, Ui};
use skywright_assist::figures::counted;

use super::chart::Chart;
use super::tools::Drag;
use crate::graphics::Camera;
use crate::panes::widgets;
use crate::theme;

/// The box or the link that is being drawn.
pub(super) fn paint_drag(ui: &Ui, view: Rect, camera: &Camera, chart: &Chart, drag: &Drag) {
    let (painter, screen_from_galaxy) = (ui.painter_at(view), camera.screen_from_world(view));
    match drag {
        Drag::Box { from, to } => {
            let rect = screen_from_galaxy * Rect::from_two_pos(*from, *to);
            painter.rect(
                rect,
                0.0,
                theme::BLUE.gamma_multiply(0.12),
                (1.0, theme::BLUE),
                egui::StrokeKind::Inside,
            );
        }
        Drag::Link { from, to } => {
            let start = chart.star(from).map_or(*to, |it| chart.stars[it].position);
            painter.line_segment(
                [start, *to].map(|it| screen_from_galaxy * it),
                (2.0, theme::BLUE),
            );
        }
        _ => {}
    }
}

/// What the colours stand for that are most in view.
pub(super) fn legend_ui(ui: &mut Ui, view: Rect, camera: &Camera, chart: &Chart) {
    const LISTED: usize = 8;
    let visible = camera.visible(view);
    let mut stars: Vec<_> = chart
        .stars
        .iter()
        .filter(|star| visible.contains(star.position))
        .collect();
    stars.sort_by_key(|star| &star.shade.name);
    let mut holdings: Vec<_> = stars
        .chunk_by(|a, b| a.shade.name == b.shade.name)
        .collect();
    holdings.sort_by_key(|held| (held[0].shade.rank, std::cmp::Reverse(held.len())));
    if holdings.is_empty() || view.width() < 360.0 {
        return;
    }
    widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
        for held in holdings.iter().take(LISTED) {
            widgets::legend_ui(ui, held[0].shade.color, &held[0].shade.name);
        }
        if stars.iter().any(|star| star.is_from_plugin) {
            ui.small(egui::RichText::new("Names in gold are a plugin's").color(theme::YELLOW));
        }
    });
}

pub(super) fn notes_ui(ui: &mut Ui, view: Rect, chart: &Chart, route: Option<String>) {
    let lit = chart.lit.as_ref().map(|it| counted(it.len(), "system"));
    let notes = [route, lit.map(|it| format!("The filter lights up {it}"))];
    if notes.iter().any(Option::is_some) {
        widgets::overlay_ui(ui, view, Align2::RIGHT_TOP, |ui| {
            for note in notes.into_iter().flatten() {
                ui.label(note);
            }
        });
    }
}
