//! Drawing a chart.

use std::collections::BTreeSet;

use egui::emath::TSTransform;
use egui::{Align2, FontId, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, vec2};

use super::chart::{Arrow, Card, Chart, FONT_SIZE, LINE_HEIGHT, PADDING};
use super::curve::{CAPTION_SIZE, curve};
use crate::theme;

/// Smaller text cannot be read, and bars stand for it.
const SMALLEST_FONT: f32 = 5.0;

/// What is shown over a chart, by the numbers of its cards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks<'a> {
    /// Its frame and its arrows stand out.
    pub(crate) marked: Option<usize>,
    /// It glows.
    pub(crate) lit: Option<usize>,
    /// These have a green edge, and the others are faded.
    pub(crate) covered: Option<&'a BTreeSet<usize>>,
    /// For each card, the colour of a stripe along its foot.
    pub(crate) stripes: &'a [Option<egui::Color32>],
    /// These are faded.
    pub(crate) faded: Option<&'a BTreeSet<usize>>,
    /// These have a red dot.
    pub(crate) breakpoints: Option<&'a BTreeSet<usize>>,
}

/// Draws what `painter` can show of a chart.
pub(super) fn paint(
    painter: &Painter,
    chart: &Chart,
    screen_from_chart: TSTransform,
    marks: &Marks<'_>,
) {
    let visible = (screen_from_chart.inverse() * painter.clip_rect()).expand(60.0);
    let is_marked = |arrow: &Arrow| marks.marked.is_some_and(|card| arrow.ends.contains(&card));
    let mut arrows: Vec<_> = chart
        .arrows
        .iter()
        .filter(|it| Rect::from_points(&it.points).intersects(visible))
        .collect();
    // Arrows share their last stretch, so the ones that matter go on top.
    arrows.sort_by_key(|arrow| (is_marked(arrow), arrow.color != theme::DIM));
    for arrow in &arrows {
        let line = curve(part_in_view(&arrow.points, visible.y_range()));
        paint_arrow(painter, arrow, &line, screen_from_chart, is_marked(arrow));
    }
    for arrow in &arrows {
        paint_caption(painter, arrow, screen_from_chart);
    }
    for (index, card) in chart
        .cards
        .iter()
        .enumerate()
        .filter(|(_, card)| card.rect.intersects(visible))
    {
        paint_card(
            painter,
            card,
            screen_from_chart,
            marks.marked == Some(index),
        );
        paint_marks(
            painter,
            screen_from_chart * card.rect,
            screen_from_chart.scaling,
            index,
            marks,
        );
    }
}

fn paint_marks(painter: &Painter, rect: Rect, zoom: f32, card: usize, marks: &Marks<'_>) {
    match marks.covered.map(|it| it.contains(&card)) {
        Some(true) => {
            _ = painter.rect_filled(
                rect.with_max_x(rect.left() + (4.0 * zoom).max(2.0)),
                2.0,
                theme::GREEN,
            )
        }
        Some(false) if marks.marked != Some(card) => {
            _ = painter.rect_filled(rect, 5.0 * zoom, theme::WELL.gamma_multiply(0.45))
        }
        _ => {}
    }
    if marks.faded.is_some_and(|it| it.contains(&card)) && marks.marked != Some(card) {
        painter.rect_filled(rect, 5.0 * zoom, theme::WELL.gamma_multiply(0.45));
    }
    if let Some(&Some(color)) = marks.stripes.get(card) {
        let stripe = rect.with_min_y(rect.bottom() - (5.0 * zoom).max(3.0));
        painter.rect_filled(stripe, 2.0, color);
    }
    if marks.lit == Some(card) {
        painter.rect_stroke(
            rect,
            5.0 * zoom,
            (7.0, theme::YELLOW.gamma_multiply(0.22)),
            StrokeKind::Outside,
        );
        painter.rect_stroke(rect, 5.0 * zoom, (2.0, theme::YELLOW), StrokeKind::Outside);
    }
    if marks.breakpoints.is_some_and(|it| it.contains(&card)) {
        painter.circle(
            rect.right_top(),
            (6.0 * zoom).max(3.0),
            theme::RED,
            (1.0, theme::WELL),
        );
    }
}

/// Draws the whole chart small, with a frame around the part that is `visible`.
pub(super) fn paint_overview(
    painter: &Painter,
    chart: &Chart,
    screen_from_chart: TSTransform,
    visible: Rect,
) {
    painter.rect_filled(painter.clip_rect(), 0.0, theme::PANEL);
    for card in &chart.cards {
        let (color, growth) = card
            .alert
            .map_or((card.color.gamma_multiply(0.6), 0.3), |it| (it, 1.0));
        painter.rect_filled((screen_from_chart * card.rect).expand(growth), 0.0, color);
    }
    let frame = (screen_from_chart * visible).intersect(painter.clip_rect());
    painter.rect(
        frame,
        2.0,
        theme::BRIGHT.gamma_multiply(0.08),
        (1.0, theme::TEXT),
        StrokeKind::Inside,
    );
}

/// The stretches of a route that come within `heights`.
fn part_in_view(points: &[Pos2], heights: Rangef) -> &[Pos2] {
    let is_in_view = |[a, b]: &[Pos2; 2]| Rangef::new(a.y, b.y).as_positive().intersects(heights);
    let first = points.array_windows().position(is_in_view).unwrap_or(0);
    let last = points
        .array_windows()
        .rposition(is_in_view)
        .map_or(0, |stretch| stretch + 1);
    &points[first..=last]
}

fn paint_arrow(
    painter: &Painter,
    arrow: &Arrow,
    line: &[Pos2],
    screen_from_chart: TSTransform,
    is_marked: bool,
) {
    let zoom = screen_from_chart.scaling;
    let color = if is_marked && arrow.color == theme::DIM {
        theme::BRIGHT
    } else {
        arrow.color
    };
    let stroke = Stroke::new((zoom * if is_marked { 2.4 } else { 1.4 }).max(0.8), color);
    let points: Vec<_> = line
        .iter()
        .map(|&point| screen_from_chart * point)
        .collect();
    let [.., before, tip] = points[..] else {
        return;
    };
    if arrow.is_dashed && zoom > 0.3 {
        painter.extend(Shape::dashed_line(&points, stroke, 6.0 * zoom, 4.0 * zoom));
    } else {
        painter.line(points, stroke);
    }
    let back = vec2(0.0, (before.y - tip.y).signum() * 8.0 * zoom);
    let wing = back.rot90() * 0.55;
    painter.add(Shape::convex_polygon(
        vec![tip, tip + back + wing, tip + back - wing],
        color,
        Stroke::NONE,
    ));
}

fn paint_caption(painter: &Painter, arrow: &Arrow, screen_from_chart: TSTransform) {
    let (Some(font), Some(middle)) = (
        font(CAPTION_SIZE * screen_from_chart.scaling),
        arrow.caption_middle,
    ) else {
        return;
    };
    let galley = painter.layout_no_wrap(arrow.caption.clone(), font, arrow.color);
    let rect = Rect::from_center_size(screen_from_chart * middle, galley.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3.0, theme::WELL);
    painter.galley(rect.min, galley, arrow.color);
}

fn paint_card(painter: &Painter, card: &Card, screen_from_chart: TSTransform, is_marked: bool) {
    let (rect, zoom) = (screen_from_chart * card.rect, screen_from_chart.scaling);
    let stroke = match (is_marked, card.is_bold) {
        (true, _) => Stroke::new(2.0, theme::BRIGHT),
        (false, true) => Stroke::new(2.0, card.color),
        (false, false) => Stroke::new(1.0, card.color.gamma_multiply(0.6)),
    };
    painter.rect(
        rect,
        5.0 * zoom,
        theme::tinted(card.color),
        stroke,
        StrokeKind::Inside,
    );
    let painter = painter.with_clip_rect(rect);
    for (row, (text, color)) in card.lines.iter().enumerate() {
        let start = rect.min + (PADDING + vec2(0.0, (row as f32 + 0.5) * LINE_HEIGHT)) * zoom;
        if let Some(font) = font(FONT_SIZE * zoom) {
            painter.text(start, Align2::LEFT_CENTER, text, font, *color);
        } else {
            let length =
                (text.len() as f32 * FONT_SIZE * 0.45).min(card.rect.width() - PADDING.x * 2.0);
            painter.line_segment(
                [start, start + vec2(length * zoom, 0.0)],
                (5.0 * zoom, color.gamma_multiply(0.4)),
            );
        }
    }
}

/// Each size of a font takes room in a texture, so zooming uses only a few.
fn font(size: f32) -> Option<FontId> {
    (size >= SMALLEST_FONT).then(|| FontId::proportional((size * 2.0).floor() / 2.0))
}
