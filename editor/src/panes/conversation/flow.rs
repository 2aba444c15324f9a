//! A conversation as cards and arrows, worked out once for each version of its file.

use egui::Color32;
use petgraph::graph::Edge;
use skywright_assist::{Caption, MOST_STEPS};
use skywright_authoring::follower;
use skywright_script::{Conversation, Route, Step, StepKind, Transition};
use skywright_syntax::{Node, Position};

use crate::panes::flowchart::{Arrow, Card, Chart};
use crate::theme;

const TEXT_WIDTH: f32 = 236.0;

pub(crate) struct Flow {
    pub(crate) chart: Chart,
    /// For each card.
    pub(super) facts: Vec<Facts>,
}

pub(super) struct Facts {
    pub(super) labels: Vec<String>,
    pub(super) notice: Option<Notice>,
    pub(super) position: Position,
    pub(super) is_reachable: bool,
    pub(super) shape: Shape,
    /// The card that it can change places with, by moving later.
    pub(super) follower: Option<usize>,
}

/// What can be done with a step.
#[derive(PartialEq, Eq)]
pub(super) enum Shape {
    Start,
    /// Paragraphs or an answer, a line for each.
    Text(String),
    Choice,
    Branch,
    /// Anything else that leads on one way.
    Plain,
    End,
}

impl Shape {
    /// The ways on that can be changed, each with the words that tell it from the other.
    pub(super) fn ways(&self) -> &'static [(Route, &'static str)] {
        match self {
            Self::Text(_) | Self::Plain => &[(Route::Onward, "")],
            Self::Branch => &[(Route::IfTrue, " if it holds"), (Route::IfFalse, " if not")],
            Self::Start | Self::Choice | Self::End => &[],
        }
    }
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

impl Flow {
    /// Gives `None` for a conversation that is too large or too tangled to draw.
    pub(crate) fn new(context: &egui::Context, node: Node<'_>) -> Option<Self> {
        let flow = Conversation::parse(node);
        let graph = Some(&flow.graph).filter(|graph| graph.node_count() <= MOST_STEPS)?;
        let falls_through = |index| {
            graph
                .edges(index)
                .any(|edge| edge.weight().falls_into_label)
        };
        let facts: Vec<_> = graph
            .node_indices()
            .map(|it| Facts::of(&graph[it], falls_through(it), follower(&flow, it.index())))
            .collect();
        let cards = graph
            .node_weights()
            .zip(&facts)
            .map(|(step, facts)| card(context, step, facts));
        let arrows = graph.raw_edges().iter().map(|edge| arrow(edge, &facts));
        let mut chart = Chart::new(cards.collect(), arrows.collect())?;
        for arrow in chart.arrows.iter_mut().filter(|it| it.color == theme::DIM) {
            let [from, to] = arrow.ends.map(|card| chart.cards[card].rect.top());
            if to <= from {
                arrow.color = theme::VIOLET;
            }
        }
        Some(Self { chart, facts })
    }
}

impl Facts {
    fn of(step: &Step<'_>, falls_through: bool, follower: Option<usize>) -> Self {
        Self {
            follower,
            labels: step
                .labels
                .iter()
                .map(|label| label.text.to_owned())
                .collect(),
            notice: match step.kind {
                StepKind::MissingLabel(_) => Some(Notice::BrokenGoto),
                _ if !step.is_reachable => Some(Notice::Unreachable),
                _ => falls_through.then_some(Notice::FallThrough),
            },
            position: step.node.tree().position(step.node.span().start()),
            is_reachable: step.is_reachable,
            shape: match &step.kind {
                StepKind::Start => Shape::Start,
                StepKind::Text(paragraphs) => Shape::Text(
                    Vec::from_iter(paragraphs.iter().map(|it| it.text.trim())).join("\n"),
                ),
                StepKind::Answer(text) => Shape::Text(text.trim().to_owned()),
                StepKind::Choice => Shape::Choice,
                StepKind::Branch => Shape::Branch,
                StepKind::Scene(_) | StepKind::Name | StepKind::Action | StepKind::Goto => {
                    Shape::Plain
                }
                StepKind::End(_) | StepKind::RunsOut | StepKind::MissingLabel(_) => Shape::End,
            },
        }
    }
}

fn arrow(edge: &Edge<Transition>, facts: &[Facts]) -> Arrow {
    let (
        ends,
        Transition {
            route,
            falls_into_label,
        },
    ) = ([edge.source().index(), edge.target().index()], edge.weight);
    let color = match facts[ends[1]].notice {
        Some(Notice::BrokenGoto) => Notice::BrokenGoto.color(),
        _ if falls_into_label => Notice::FallThrough.color(),
        _ => theme::DIM,
    };
    let caption = match route {
        Route::Onward if falls_into_label => "falls through",
        Route::Onward => "",
        Route::IfTrue => "yes",
        Route::IfFalse => "no",
        Route::IfHidden => "if hidden",
    };
    Arrow::new(
        ends,
        color,
        caption,
        falls_into_label || route == Route::IfHidden,
    )
}

fn card(context: &egui::Context, step: &Step<'_>, facts: &Facts) -> Card {
    let (
        color,
        Caption {
            heading: title,
            text,
            conditions,
            ..
        },
    ) = (color_of(step), Caption::of(step));
    let full_text = if text.is_empty() { &title } else { &text }.clone();
    let mut paragraphs: Vec<_> = facts
        .labels
        .iter()
        .map(|label| (format!("label {label}"), theme::GREEN, 1))
        .collect();
    if !step.is_reachable {
        paragraphs.push(("Never reached".to_owned(), Notice::Unreachable.color(), 1));
    }
    paragraphs.push((title, color, 3));
    paragraphs.push((
        text,
        if step.is_reachable {
            theme::BRIGHT
        } else {
            theme::DIM
        },
        6,
    ));
    paragraphs.extend(conditions.into_iter().map(|it| (it, theme::VIOLET, 2)));
    let flaw = facts.notice.filter(|&it| it != Notice::FallThrough);
    let mut card = Card::new(
        context,
        flaw.map_or(color, Notice::color),
        full_text,
        paragraphs,
        TEXT_WIDTH,
    );
    (card.alert, card.is_bold) = (facts.notice.map(Notice::color), flaw.is_some());
    card
}

fn color_of(step: &Step<'_>) -> Color32 {
    match step.kind {
        StepKind::Start => theme::GREEN,
        StepKind::End(ending) if ending.accepts() => theme::GREEN,
        StepKind::Text(_) | StepKind::Scene(_) | StepKind::Goto => theme::DIM,
        StepKind::Choice | StepKind::Answer(_) | StepKind::Name => theme::BLUE,
        StepKind::Branch | StepKind::Action => theme::VIOLET,
        StepKind::End(_) | StepKind::RunsOut => theme::TEXT,
        StepKind::MissingLabel(_) => theme::RED,
    }
}
