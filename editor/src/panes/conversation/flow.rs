//! A conversation as cards and arrows, worked out once for each version of its file.

use egui::Color32;
use petgraph::graph::Edge;
use skywright_script::{Conversation, Ending, Route, Step, StepKind, Transition};
use skywright_syntax::{Node, Position};

use crate::panes::flowchart::{Arrow, Card, Chart};
use crate::theme;

/// The longest conversation of the game has 158.
const MOST_STEPS: usize = 3000;
/// More than this would not fit on the screen even as a tooltip.
const LONGEST_TEXT: usize = 3000;
const DEEPEST_GROUP: usize = 8;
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
        let graph = Some(Conversation::parse(node).graph)
            .filter(|graph| graph.node_count() <= MOST_STEPS)?;
        let falls_through = |index| {
            graph
                .edges(index)
                .any(|edge| edge.weight().falls_into_label)
        };
        let facts: Vec<_> = graph
            .node_indices()
            .map(|it| Facts::of(&graph[it], falls_through(it)))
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
    fn of(step: &Step<'_>, falls_through: bool) -> Self {
        Self {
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
    let (color, title, mut text) = describe(step);
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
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
    for &condition in &step.conditions {
        let lines = in_a_line(condition, " and ", DEEPEST_GROUP);
        paragraphs.push((format!("{}: {lines}", condition.text()), theme::VIOLET, 2));
    }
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
        StepKind::Branch => (
            theme::VIOLET,
            "Branch".into(),
            in_a_line(step.node, "\n", DEEPEST_GROUP),
        ),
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

/// The tests of a set, with each group in brackets.
fn in_a_line(set: Node<'_>, joint: &str, depth: usize) -> String {
    let tests = set
        .children()
        .map(|line| match (line.has_children(), depth) {
            (false, _) => line.text().to_owned(),
            (true, 0) => "…".to_owned(),
            (true, _) => format!(
                "({})",
                in_a_line(line, &format!(" {} ", line.text()), depth - 1)
            ),
        });
    tests.collect::<Vec<_>>().join(joint)
}
