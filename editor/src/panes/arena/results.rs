//! Who wins, how soon, and what has changed.

use egui::{Align2, FontId, Grid, Label, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use skywright_playtest::duel::{Corner, Report};

use super::color_of;
use super::figures::{self, Figure};
use super::job::Outcome;
use crate::theme;

/// Gives the number of a fight that is to be watched.
pub(super) fn results_ui(
    ui: &mut Ui,
    latest: &Outcome,
    baseline: Option<&Outcome>,
    is_pinned: bool,
) -> Option<u32> {
    let Outcome { duel, report } = latest;
    bar_ui(ui, report, baseline.map(|it| &it.report));
    const TITLE_WIDTH: f32 = 104.0;
    let width = ((ui.available_width() - TITLE_WIDTH - 16.0) / 2.0).max(60.0);
    let mut watched = None;
    let cell_ui = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal_wrapped(|ui| {
            ui.set_width(width);
            contents(ui);
        });
    };
    ui.spacing_mut().interact_size.y = 17.0;
    Grid::new("results")
        .spacing([8.0, 3.0])
        .min_col_width(TITLE_WIDTH.min(width))
        .show(ui, |ui| {
            ui.label("");
            for (corner, team) in Corner::BOTH.into_iter().zip(&duel.teams) {
                let name = RichText::new(&team.name).color(theme::on(ui, color_of(corner)));
                cell_ui(ui, &mut |ui| drop(ui.add(Label::new(name.clone()).wrap())));
            }
            ui.end_row();
            for figure in Figure::ALL {
                ui.horizontal(|ui| ui.weak(figure.title()).on_hover_text(figure.meaning()));
                for corner in Corner::BOTH {
                    cell_ui(ui, &mut |ui| {
                        figure_ui(ui, figure, corner, latest, baseline)
                    });
                }
                ui.end_row();
            }
            ui.label("");
            for standing in &report.standings {
                cell_ui(ui, &mut |ui| {
                    let win = standing.typical_win;
                    watched = watched.or(win.filter(|_| ui.link("Watch a typical win").clicked()));
                });
            }
        });
    ui.horizontal_wrapped(|ui| {
        ui.weak(format!("Draws: {}", figures::draws(duel, report)));
        watched = watched.or(report
            .sample_draw
            .filter(|_| ui.link("Watch one").clicked()));
    });
    if let Some(baseline) = baseline {
        let [left, right] = baseline.duel.teams.each_ref().map(|it| &it.name);
        let since = match is_pinned {
            true => format!("Changes are from the pinned result, of {left} against {right}"),
            false => "Changes are from before the last edit".to_owned(),
        };
        ui.weak(format!("{since}, whose curves are dashed."));
    }
    for note in &duel.notes {
        ui.colored_label(theme::on(ui, theme::YELLOW), format!("Note: {note}."));
    }
    watched
}

fn figure_ui(
    ui: &mut Ui,
    figure: Figure,
    corner: Corner,
    latest: &Outcome,
    baseline: Option<&Outcome>,
) {
    ui.label(figure.text(&latest.duel, &latest.report, corner));
    let Some(both) = baseline.map(|it| [it, latest].map(|it| (&it.duel, &it.report))) else {
        return;
    };
    let [before, now] = both.map(|it| it.1.standings[corner as usize].wins);
    match figure.change(both, corner) {
        Some(change) if figure == Figure::Wins && !now.differs_from(&before) => {
            ui.weak(format!("{change}, within chance"))
                .on_hover_text("More fights would tell whether this change is real");
        }
        Some(change) => drop(ui.colored_label(theme::on(ui, theme::VIOLET), change)),
        None => {}
    }
}

/// Each team's wins from its own end, with a whisker for the interval and a notch for the baseline.
fn bar_ui(ui: &mut Ui, report: &Report, baseline: Option<&Report>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::hover());
    let [left, right] = report
        .standings
        .each_ref()
        .map(|it| figures::percent(it.wins.share));
    let summary = format!("Left wins {left}, right wins {right}");
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &summary));
    let (painter, bar) = (ui.painter(), rect.with_max_y(rect.top() + 26.0));
    painter.rect_filled(bar, 2.0, theme::on(ui, theme::RAISED));
    let across = |corner, share: f64| match corner {
        Corner::Left => bar.left() + bar.width() * share as f32,
        Corner::Right => bar.right() - bar.width() * share as f32,
    };
    for (corner, standing) in Corner::BOTH.into_iter().zip(&report.standings) {
        let (color, wins) = (theme::on(ui, color_of(corner)), standing.wins);
        let span =
            |from, to| egui::Rangef::new(across(corner, from), across(corner, to)).as_positive();
        let fill = ui.visuals().panel_fill.lerp_to_gamma(color, 0.5);
        painter.rect_filled(
            Rect::from_x_y_ranges(span(0.0, wins.share), bar.y_range()),
            2.0,
            fill,
        );
        let level = bar.bottom() + 4.0 + 5.0 * corner as usize as f32;
        painter.hline(
            span(wins.interval[0], wins.interval[1]),
            level,
            (2.0, color),
        );
        if let Some(before) = baseline.map(|it| it.standings[corner as usize].wins.share) {
            painter.vline(
                across(corner, before),
                bar.y_range(),
                (2.0, theme::on(ui, theme::VIOLET)),
            );
        }
    }
    for (text, align) in [(left, Align2::LEFT_CENTER), (right, Align2::RIGHT_CENTER)] {
        let place = align.pos_in_rect(&bar.shrink(8.0));
        painter.text(
            place,
            align,
            text,
            FontId::proportional(17.0),
            theme::on(ui, theme::BRIGHT),
        );
    }
}
