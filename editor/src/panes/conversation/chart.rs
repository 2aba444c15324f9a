//! A conversation as cards and arrows, worked out once for each version of its file.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Pos2, Rect, Vec2, vec2};
use skywright_script::{Conversation, Ending, Route, Step, StepKind, Transition};
use skywright_syntax::{Node, Position, Tree};

use super::layered;
use crate::theme;

/// The longest conversation of the game has 158.
const MOST_STEPS: usize = 3000;
pub(super) const FONT_SIZE: f32 = 12.5;
pub(super) const LINE_HEIGHT: f32 = 15.5;
pub(super) const PADDING: Vec2 = vec2(9.0, 6.0);
/// More than this would not fit on the screen even as a tooltip.
const LONGEST_TEXT: usize = 3000;
const TEXT_WIDTH: f32 = 236.0;

pub(super) struct Chart {
    pub(super) cards: Vec<Card>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) bounds: Rect,
}

pub(super) struct Card {
    pub(super) rect: Rect,
    pub(super) color: Color32,
    /// Broken once, so that a card reads the same at every zoom.
    pub(super) lines: Vec<(String, Color32)>,
    /// All of its text, of which the lines may show only the start.
    pub(super) text: String,
    pub(super) is_shortened: bool,
    pub(super) labels: Vec<String>,
    pub(super) notice: Option<Notice>,
    pub(super) position: Position,
}

/// Why a card should catch the eye.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notice {
    BrokenGoto,
    Unreachable,
    FallThrough,
}

impl Notice {
    pub(super) const ALL: [Self; 3] = [Self::BrokenGoto, Self::Unreachable, Self::FallThrough];

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::BrokenGoto => "broken goto",
            Self::Unreachable => "unreachable step",
            Self::FallThrough => "fall-through",
        }
    }

    pub(super) fn color(self) -> Color32 {
        match self {
            Self::BrokenGoto => theme::RED,
            Self::Unreachable => theme::YELLOW,
            Self::FallThrough => theme::ORANGE,
        }
    }
}

pub(super) struct Arrow {
    /// The cards that it leaves and reaches.
    pub(super) ends: [usize; 2],
    pub(super) points: Vec<Pos2>,
    pub(super) color: Color32,
    pub(super) caption: &'static str,
    pub(super) is_dashed: bool,
}

impl Chart {
    /// Gives `None` for a conversation that is too large or too tangled to draw.
    pub(super) fn new(context: &egui::Context, tree: &Tree, node: Node<'_>) -> Option<Self> {
        let graph = Some(Conversation::parse(node).graph)
            .filter(|graph| graph.node_count() <= MOST_STEPS)?;
        let card = |index| {
            let falls_through = graph
                .edges(index)
                .any(|edge| edge.weight().falls_into_label);
            Card::new(context, tree, &graph[index], falls_through)
        };
        let mut cards: Vec<_> = graph.node_indices().map(card).collect();
        let layout =
            layered::layout(&graph.map(|index, _| cards[index.index()].rect.size(), |_, _| ()))?;
        for (card, rect) in cards.iter_mut().zip(layout.boxes) {
            card.rect = rect;
        }
        let arrows = graph
            .raw_edges()
            .iter()
            .zip(layout.routes)
            .map(|(edge, points)| {
                Arrow::new(
                    [edge.source().index(), edge.target().index()],
                    edge.weight,
                    points,
                    &cards,
                )
            });
        let arrows: Vec<_> = arrows.collect();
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
}

impl Arrow {
    fn new(ends: [usize; 2], transition: Transition, points: Vec<Pos2>, cards: &[Card]) -> Self {
        let [from, to] = ends.map(|card| &cards[card]);
        let color = if to.notice == Some(Notice::BrokenGoto) {
            Notice::BrokenGoto.color()
        } else if transition.falls_into_label {
            Notice::FallThrough.color()
        } else if to.rect.top() <= from.rect.top() {
            theme::VIOLET
        } else {
            theme::DIM
        };
        let caption = match transition.route {
            Route::Onward if transition.falls_into_label => "falls through",
            Route::Onward => "",
            Route::IfTrue => "yes",
            Route::IfFalse => "no",
            Route::IfHidden => "if hidden",
        };
        Self {
            ends,
            points,
            color,
            caption,
            is_dashed: transition.falls_into_label || transition.route == Route::IfHidden,
        }
    }
}

impl Card {
    fn new(context: &egui::Context, tree: &Tree, step: &Step<'_>, falls_through: bool) -> Self {
        let notice = match step.kind {
            StepKind::MissingLabel(_) => Some(Notice::BrokenGoto),
            _ if !step.is_reachable => Some(Notice::Unreachable),
            _ => falls_through.then_some(Notice::FallThrough),
        };
        let (color, title, mut text) = describe(step);
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        let full_text = if text.is_empty() { &title } else { &text }.clone();
        let labels: Vec<_> = step
            .labels
            .iter()
            .map(|label| label.text.to_owned())
            .collect();

        let mut parts: Vec<_> = labels
            .iter()
            .map(|label| (format!("label {label}"), theme::GREEN, 1))
            .collect();
        if !step.is_reachable {
            parts.push(("Never reached".to_owned(), Notice::Unreachable.color(), 1));
        }
        parts.push((title, color, 3));
        parts.push((
            text,
            if step.is_reachable {
                theme::BRIGHT
            } else {
                theme::DIM
            },
            6,
        ));
        for condition in &step.conditions {
            parts.push((
                format!(
                    "{}: {}",
                    condition.text(),
                    lines_under(*condition).replace('\n', ", ")
                ),
                theme::VIOLET,
                2,
            ));
        }

        let (mut lines, mut width, mut is_shortened) = (Vec::new(), 0.0_f32, false);
        for (text, color, most_lines) in parts.into_iter().filter(|(text, ..)| !text.is_empty()) {
            let mut job =
                LayoutJob::simple(text, FontId::proportional(FONT_SIZE), color, TEXT_WIDTH);
            job.wrap.max_rows = most_lines;
            let galley = context.fonts_mut(|fonts| fonts.layout_job(job));
            lines.extend(galley.rows.iter().map(|row| (row.text(), color)));
            width = width.max(galley.size().x);
            is_shortened |= galley.elided;
        }
        let size = vec2(width.max(30.0), lines.len() as f32 * LINE_HEIGHT) + PADDING * 2.0;
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, size),
            color: notice
                .filter(|&it| it != Notice::FallThrough)
                .map_or(color, Notice::color),
            text: full_text,
            position: tree.position(step.node.span().start()),
            lines,
            is_shortened,
            labels,
            notice,
        }
    }
}

/// A step's colour, its heading and its text.
fn describe(step: &Step<'_>) -> (Color32, String, String) {
    let none = String::new;
    match &step.kind {
        StepKind::Start => (theme::GREEN, "Start".into(), none()),
        StepKind::Text(paragraphs) => {
            let paragraphs: Vec<_> = paragraphs.iter().map(|it| it.text.trim()).collect();
            let text = paragraphs.join("\n");
            (
                theme::DIM,
                if text.is_empty() {
                    "No text".into()
                } else {
                    none()
                },
                text,
            )
        }
        StepKind::Scene(image) => (theme::DIM, "Scene".into(), (*image).into()),
        StepKind::Choice => (theme::BLUE, "Choice".into(), none()),
        StepKind::Answer(text) if text.trim().is_empty() => (theme::BLUE, "No text".into(), none()),
        StepKind::Answer(text) => (theme::BLUE, none(), text.trim().into()),
        StepKind::Name => (theme::BLUE, "Ask the pilot's name".into(), none()),
        StepKind::Branch => (theme::VIOLET, "Branch".into(), lines_under(step.node)),
        StepKind::Action => (theme::VIOLET, "Action".into(), lines_under(step.node)),
        StepKind::Goto => (theme::DIM, step.node.text().into(), none()),
        StepKind::End(ending @ (Ending::Accept | Ending::Launch)) => {
            (theme::GREEN, ending.keyword().to_uppercase(), none())
        }
        StepKind::End(ending) => (theme::TEXT, ending.keyword().to_uppercase(), none()),
        StepKind::RunsOut => (theme::TEXT, "END".into(), none()),
        StepKind::MissingLabel(name) => (theme::RED, format!("No label \"{name}\""), none()),
    }
}

fn lines_under(node: Node<'_>) -> String {
    node.descendants()
        .map(Node::text)
        .collect::<Vec<_>>()
        .join("\n")
}
