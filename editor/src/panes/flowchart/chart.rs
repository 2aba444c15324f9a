//! Cards and the arrows between them, laid out.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Pos2, Rect, Vec2, vec2};
use petgraph::graph::DiGraph;

use super::curve::place_captions;
use super::layered;

pub(super) const FONT_SIZE: f32 = 12.5;
pub(super) const LINE_HEIGHT: f32 = 15.5;
pub(super) const PADDING: Vec2 = vec2(9.0, 6.0);

pub(crate) struct Chart {
    pub(crate) cards: Vec<Card>,
    pub(crate) arrows: Vec<Arrow>,
    pub(crate) bounds: Rect,
}

pub(crate) struct Card {
    pub(crate) rect: Rect,
    pub(crate) color: Color32,
    /// All of its text, of which the lines may show only the start.
    pub(crate) text: String,
    /// The colour in which it stands out of the overview.
    pub(crate) alert: Option<Color32>,
    pub(crate) is_bold: bool,
    /// Broken once, so that a card reads the same at every zoom.
    pub(super) lines: Vec<(String, Color32)>,
    pub(super) is_shortened: bool,
}

/// A text on a card, its colour, and the most lines that it may take.
pub(crate) type Paragraph = (String, Color32, usize);

pub(crate) struct Arrow {
    /// The cards that it leaves and reaches.
    pub(crate) ends: [usize; 2],
    pub(crate) color: Color32,
    pub(crate) caption: String,
    pub(crate) is_dashed: bool,
    pub(super) points: Vec<Pos2>,
    pub(super) caption_middle: Option<Pos2>,
}

impl Arrow {
    pub(crate) fn new(
        ends: [usize; 2],
        color: Color32,
        caption: impl Into<String>,
        is_dashed: bool,
    ) -> Self {
        Self {
            ends,
            color,
            caption: caption.into(),
            is_dashed,
            points: Vec::new(),
            caption_middle: None,
        }
    }
}

impl Card {
    pub(crate) fn new(
        context: &egui::Context,
        color: Color32,
        text: String,
        paragraphs: Vec<Paragraph>,
        most_width: f32,
    ) -> Self {
        let (mut lines, mut width, mut is_shortened) = (Vec::new(), 0.0_f32, false);
        for (text, color, most_lines) in
            paragraphs.into_iter().filter(|(text, ..)| !text.is_empty())
        {
            let mut job =
                LayoutJob::simple(text, FontId::proportional(FONT_SIZE), color, most_width);
            job.wrap.max_rows = most_lines;
            let galley = context.fonts_mut(|fonts| fonts.layout_job(job));
            lines.extend(galley.rows.iter().map(|row| (row.text(), color)));
            width = width.max(galley.size().x);
            is_shortened |= galley.elided;
        }
        let size = vec2(width.max(30.0), lines.len() as f32 * LINE_HEIGHT) + PADDING * 2.0;
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, size),
            color,
            text,
            alert: None,
            is_bold: false,
            lines,
            is_shortened,
        }
    }
}

impl Chart {
    /// Lays out one or more cards from the first down. Gives `None` if they are too tangled.
    pub(crate) fn new(mut cards: Vec<Card>, mut arrows: Vec<Arrow>) -> Option<Self> {
        let mut graph = DiGraph::new();
        let nodes: Vec<_> = cards
            .iter()
            .map(|it| graph.add_node(it.rect.size()))
            .collect();
        graph.extend_with_edges(
            arrows
                .iter()
                .map(|it| (nodes[it.ends[0]], nodes[it.ends[1]])),
        );
        let layout = layered::layout(&graph)?;
        for (card, rect) in cards.iter_mut().zip(layout.boxes) {
            card.rect = rect;
        }
        for (arrow, points) in arrows.iter_mut().zip(layout.routes) {
            arrow.points = points;
        }
        place_captions(&mut arrows, &cards);
        let extents = cards
            .iter()
            .map(|card| card.rect)
            .chain(arrows.iter().map(|it| Rect::from_points(&it.points)));
        Some(Self {
            bounds: extents.fold(Rect::NOTHING, Rect::union),
            cards,
            arrows,
        })
    }

    /// Sets charts side by side in rows, in about the shape of a screen. The cards keep their order.
    pub(crate) fn packed(charts: Vec<Self>) -> Self {
        const GAP: Vec2 = vec2(30.0, 40.0);
        let area: f32 = charts
            .iter()
            .map(|it| it.bounds.expand2(GAP / 2.0).area())
            .sum();
        let width = charts
            .iter()
            .map(|it| it.bounds.width())
            .fold((area * 1.8).sqrt(), f32::max);
        let (mut all, mut corner) = (
            Self {
                cards: Vec::new(),
                arrows: Vec::new(),
                bounds: Rect::NOTHING,
            },
            Pos2::ZERO,
        );
        for Self {
            mut cards,
            mut arrows,
            bounds,
        } in charts
        {
            if corner.x > 0.0 && corner.x + bounds.width() > width {
                corner = Pos2::new(0.0, all.bounds.bottom() + GAP.y);
            }
            let shift = corner - bounds.min;
            cards
                .iter_mut()
                .for_each(|it| it.rect = it.rect.translate(shift));
            for arrow in &mut arrows {
                arrow.ends = arrow.ends.map(|card| card + all.cards.len());
                let points = arrow.points.iter_mut().chain(&mut arrow.caption_middle);
                points.for_each(|point| *point += shift);
            }
            all.cards.append(&mut cards);
            all.arrows.append(&mut arrows);
            all.bounds = all.bounds.union(bounds.translate(shift));
            corner.x += bounds.width() + GAP.x;
        }
        all
    }
}
