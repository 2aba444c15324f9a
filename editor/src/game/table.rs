//! Rows of figures in columns.

use egui::{Align2, Color32, Rect, Response, Sense, Ui, vec2};

use super::widgets::{em, item_ui, paint_line};
use crate::theme;

const ROW_HEIGHT: f32 = 1.22;

pub(super) fn header_ui<const N: usize>(ui: &mut Ui, ends: [f32; N], titles: [&str; N]) {
    let size = vec2(ui.available_width(), em(ui) * ROW_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    paint_cells(
        ui,
        rect,
        ends,
        &titles.map(|it| (it.to_uppercase(), theme::BLUE)),
        0.8,
    );
}

/// `ends` are the shares of the width at which the columns end.
pub(super) fn table_row_ui<const N: usize>(
    ui: &mut Ui,
    ends: [f32; N],
    cells: [(String, Color32); N],
    is_selected: bool,
) -> Response {
    let texts = Vec::from_iter(cells.iter().map(|it| &*it.0).filter(|it| !it.is_empty()));
    let size = vec2(ui.available_width(), em(ui) * ROW_HEIGHT);
    let response = item_ui(ui, size, &texts.join(", "), is_selected);
    paint_cells(ui, response.rect, ends, &cells, 1.0);
    response
}

fn paint_cells<const N: usize>(
    ui: &Ui,
    row: Rect,
    ends: [f32; N],
    cells: &[(String, Color32); N],
    size: f32,
) {
    let row = row.shrink2(vec2(em(ui) * 0.4, 0.0));
    let (mut left, mut align) = (row.left(), Align2::LEFT_CENTER);
    for (end, (text, color)) in ends.into_iter().zip(cells) {
        let right = row.left() + row.width() * end;
        paint_line(
            ui,
            row.with_min_x(left).with_max_x(right),
            align,
            text,
            size,
            *color,
        );
        (left, align) = (right, Align2::RIGHT_CENTER);
    }
}
