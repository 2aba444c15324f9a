//! Shields, hull, energy and heat over the course of the fights.

use egui::{Id, Ui};
use egui_plot::{FilledArea, HoverPosition, Line, LineStyle, Plot, PlotUi, uniform_grid_spacer};
use skywright_playtest::duel::{Band, Corner, Gauge, Report};

use super::color_of;
use crate::panes::widgets;
use crate::theme;

/// Fills so much height with two rows of two, unless that is too little to read them.
pub(super) fn plots_ui(ui: &mut Ui, room: f32, report: &Report, baseline: Option<&Report>) {
    let height = (room / 2.0 - 26.0).max(110.0);
    for pair in Gauge::ALL.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &gauge) in columns.iter_mut().zip(pair) {
                ui.strong(gauge.title()).on_hover_text(
                    "The line is the average of all the fights, and the band holds eight in ten",
                );
                plot_ui(ui, height, gauge, report, baseline);
            }
        });
    }
}

fn plot_ui(ui: &mut Ui, height: f32, gauge: Gauge, report: &Report, baseline: Option<&Report>) {
    let colors = Corner::BOTH.map(|it| theme::on(ui, color_of(it)));
    let plot = Plot::new(gauge.title())
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .link_cursor(Id::unique("arena plots"), [true, false])
        .include_y(0.0)
        .include_y(100.0)
        .set_margin_fraction([0.03, 0.07].into())
        .grid_color(theme::on(ui, theme::BORDER))
        .y_grid_spacer(uniform_grid_spacer(|_| [25.0, 50.0, 100.0]))
        .y_axis_min_width(36.0)
        .x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint {
                plot_name,
                position,
                ..
            } => Some(format!(
                "{plot_name}: {:.0}% at {:.1} s",
                position.y, position.x
            )),
            HoverPosition::Elsewhere { .. } => None,
        });
    let curves = |plot: &mut PlotUi<'_>| {
        for ((corner, color), name) in Corner::BOTH.into_iter().zip(colors).zip(["Left", "Right"]) {
            let series = |report: &Report, part: fn(&Band) -> f64| {
                let curve = &report.standings[corner as usize].curves[gauge as usize];
                let point = |(index, band)| [index as f64 * report.curve_step, 100.0 * part(band)];
                Vec::from_iter(curve.iter().enumerate().map(point))
            };
            let (times, lows): (Vec<_>, Vec<_>) = series(report, |it| it.low)
                .into_iter()
                .map(<(f64, f64)>::from)
                .unzip();
            let highs = Vec::from_iter(series(report, |it| it.high).into_iter().map(|it| it[1]));
            let band = FilledArea::new(format!("{name}, range"), &times, &lows, &highs);
            plot.add(
                band.fill_color(color.gamma_multiply(0.13))
                    .allow_hover(false),
            );
            if let Some(baseline) = baseline {
                let line = Line::new(format!("{name}, before"), series(baseline, |it| it.mean));
                plot.line(
                    line.color(color.gamma_multiply(0.7))
                        .style(LineStyle::dashed_dense()),
                );
            }
            plot.line(
                Line::new(name, series(report, |it| it.mean))
                    .color(color)
                    .width(2.0),
            );
        }
    };
    let response = plot.show(ui, curves).response;
    widgets::name_input(
        &response,
        &format!("Plot of {}", gauge.title().to_lowercase()),
    );
}
