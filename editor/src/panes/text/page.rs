//! The rows that are in view, laid out for one frame.

use std::ops::Range;
use std::sync::Arc;

use egui::text::CCursor;
use egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rangef, Rect, Response, TextStyle, Ui, pos2,
    vec2,
};
use skywright_analysis::Diagnostic;

use super::buffer::Buffer;
use super::highlight;
use super::rows::{self, Row};
use crate::theme;

pub(super) struct Metrics {
    pub(super) row_height: f32,
    pub(super) columns: usize,
    font: FontId,
    column_width: f32,
    gutter: f32,
}

impl Metrics {
    pub(super) fn new(ui: &Ui, lines: usize, width: f32) -> Self {
        const SCROLL_BAR: f32 = 14.0;
        const FEWEST_COLUMNS: usize = 16;
        let font = TextStyle::Monospace.resolve(ui.style());
        let sample = ui
            .painter()
            .layout_no_wrap("0".repeat(64), font.clone(), theme::TEXT)
            .size();
        let column_width = sample.x / 64.0;
        let gutter = ((lines.max(100).ilog10() + 1) as f32 * column_width + 20.0).round();
        let columns = (((width - gutter - SCROLL_BAR) / column_width) as usize).max(FEWEST_COLUMNS);
        Self {
            row_height: (sample.y + 2.0).round(),
            columns,
            font,
            column_width,
            gutter,
        }
    }
}

pub(super) struct Page<'a> {
    rows: &'a [Row],
    metrics: &'a Metrics,
    /// The top left of the first row of the file.
    origin: Pos2,
    visible: Rect,
    shown: Vec<ShownRow<'a>>,
}

struct ShownRow<'a> {
    index: usize,
    row: &'a Row,
    galley: Arc<Galley>,
    /// From the start of its text, across the pane.
    rect: Rect,
}

impl<'a> Page<'a> {
    pub(super) fn new(
        ui: &Ui,
        buffer: &Buffer,
        rows: &'a [Row],
        metrics: &'a Metrics,
        origin: Pos2,
        visible: Rect,
    ) -> Self {
        let mut page = Self {
            rows,
            metrics,
            origin,
            visible,
            shown: Vec::new(),
        };
        let (first, last) = (page.row_at(visible.top()), page.row_at(visible.bottom()));
        for (index, row) in rows.iter().enumerate().take(last + 1).skip(first) {
            let line = buffer.lines().content(buffer.text(), row.line);
            let part = row.range.start - line.start..row.range.end - line.start;
            let galley = ui.painter().layout_job(highlight::row_job(
                &buffer.text()[line],
                part,
                &metrics.font,
                |it| theme::on(ui, it),
            ));
            let start = origin
                + vec2(
                    metrics.gutter + row.hang as f32 * metrics.column_width,
                    index as f32 * metrics.row_height,
                );
            let rect =
                Rect::from_min_max(start, pos2(visible.right(), start.y + metrics.row_height));
            page.shown.push(ShownRow {
                index,
                row,
                galley,
                rect,
            });
        }
        page
    }

    /// The offset nearest to a point, which a drag may have taken out of view.
    pub(super) fn offset_at(&self, text: &str, point: Pos2) -> usize {
        let index = self.row_at(point.y);
        let Some(shown) = self.shown.iter().find(|shown| shown.index == index) else {
            return self.rows[index].range.start;
        };
        let letters = shown
            .galley
            .cursor_from_pos(vec2(
                point.x - shown.rect.left(),
                shown.galley.size().y / 2.0,
            ))
            .index;
        let length: usize = shown
            .galley
            .text()
            .chars()
            .take(letters.into())
            .map(char::len_utf8)
            .sum();
        rows::within_row(text, self.rows, index, shown.row.range.start + length)
    }

    pub(super) fn cursor_rect(&self, offset: usize) -> Option<Rect> {
        let index = rows::row_at(self.rows, offset);
        let shown = self.shown.iter().find(|shown| shown.index == index)?;
        Some(Rect::from_x_y_ranges(
            Rangef::point(shown.x(offset)),
            shown.rect.y_range(),
        ))
    }

    pub(super) fn paint(
        &self,
        ui: &Ui,
        response: &Response,
        buffer: &Buffer,
        faults: &[&Diagnostic],
    ) {
        let painter = ui.painter();
        painter.rect_filled(self.visible, 0.0, theme::on(ui, theme::WELL));
        let (selection, cursor_line) = (
            buffer.selection(),
            buffer.lines().line_at(buffer.cursor().head),
        );
        let mut hovered = Vec::new();
        for shown in &self.shown {
            let (row, across) = (shown.row, shown.rect.with_min_x(self.visible.left()));
            if row.line == cursor_line {
                painter.rect_filled(
                    across,
                    0.0,
                    theme::on(ui, theme::RAISED).gamma_multiply(0.75),
                );
            }
            if let Some(rect) = shown
                .cover(selection.clone())
                .filter(|_| !selection.is_empty())
            {
                painter.rect_filled(rect, 0.0, theme::on(ui, theme::SELECTED));
            }
            painter.galley(
                shown.rect.min + vec2(0.0, 1.0),
                Arc::clone(&shown.galley),
                theme::on(ui, theme::TEXT),
            );

            let mut number_color = if row.line == cursor_line {
                theme::on(ui, theme::TEXT)
            } else {
                theme::on(ui, theme::DIM).gamma_multiply(0.7)
            };
            for fault in faults
                .iter()
                .filter(|it| (it.start.line..=it.end.line).contains(&row.line))
            {
                number_color = theme::on(ui, theme::severity_color(fault.severity));
                if let Some(rect) =
                    shown.cover(buffer.offset(fault.start)..buffer.offset(fault.end))
                {
                    paint_squiggle(painter, rect, number_color);
                    hovered.extend(
                        response
                            .hover_pos()
                            .filter(|&it| rect.contains(it))
                            .map(|_| fault.message.as_str()),
                    );
                }
            }
            if row.hang == 0 {
                let anchor = pos2(
                    self.origin.x + self.metrics.gutter - 12.0,
                    across.center().y,
                );
                painter.text(
                    anchor,
                    Align2::RIGHT_CENTER,
                    row.line + 1,
                    self.metrics.font.clone(),
                    number_color,
                );
            }
        }
        if !hovered.is_empty() {
            response
                .clone()
                .on_hover_text_at_pointer(hovered.join("\n"));
        }
    }

    pub(super) fn paint_cursor(&self, ui: &Ui, cursor: Rect, composition: &str) {
        let painter = ui.painter();
        if !composition.is_empty() {
            let galley = painter.layout_no_wrap(
                composition.to_owned(),
                self.metrics.font.clone(),
                theme::on(ui, theme::BRIGHT),
            );
            painter.rect_filled(
                Rect::from_min_size(cursor.min, galley.size()),
                0.0,
                theme::on(ui, theme::SELECTED),
            );
            painter.galley(cursor.min, galley, theme::on(ui, theme::BRIGHT));
        }
        painter.vline(
            cursor.left(),
            cursor.y_range(),
            (1.5, theme::on(ui, theme::BRIGHT)),
        );
    }

    fn row_at(&self, y: f32) -> usize {
        (((y - self.origin.y) / self.metrics.row_height) as usize).min(self.rows.len() - 1)
    }
}

impl ShownRow<'_> {
    fn x(&self, offset: usize) -> f32 {
        let Range { start, end } = self.row.range;
        let letters = self.galley.text()[..offset.clamp(start, end) - start]
            .chars()
            .count();
        self.rect.left() + self.galley.pos_from_cursor(CCursor::new(letters)).left()
    }

    /// Where the part of `range` in this row is. Even an empty part has some width.
    fn cover(&self, range: Range<usize>) -> Option<Rect> {
        let row = &self.row.range;
        let ends_before = range.end < row.start || (range.end == row.start && !range.is_empty());
        let left = (!ends_before && range.start <= row.end).then(|| self.x(range.start))?;
        Some(Rect::from_x_y_ranges(
            left..=self.x(range.end).max(left + 5.0),
            self.rect.y_range(),
        ))
    }
}

fn paint_squiggle(painter: &Painter, rect: Rect, color: Color32) {
    const STEP: f32 = 2.5;
    let point = |step: usize| {
        pos2(
            rect.left() + step as f32 * STEP,
            rect.bottom() - [0.5, 3.0][step % 2],
        )
    };
    painter.line(
        (0..=(rect.width() / STEP) as usize).map(point).collect(),
        (1.2, color),
    );
}
