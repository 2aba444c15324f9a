//! Where a step stands in the text.

use skywright_schema::Key;
use skywright_schema::tables::ParagraphKey;
use skywright_script::{Conversation, Step, StepKind};
use skywright_syntax::{Node, Span};

use crate::addition::end_of;

/// The step that comes right after one, if the two can change places.
pub fn follower(flow: &Conversation<'_>, step: usize) -> Option<usize> {
    let is_plain = |it: &Step<'_>| {
        matches!(
            it.kind,
            StepKind::Text(_) | StepKind::Scene(_) | StepKind::Name | StepKind::Action
        )
    };
    let first = &flow.graph.raw_nodes().get(step)?.weight;
    let mut later = std::iter::successors(lines_of(first).last()?.next_sibling(), |it| {
        it.next_sibling()
    });
    let line = later.find(|it| it.first().text != "label")?;
    let mut steps = flow.graph.node_weights().enumerate();
    let (number, second) = steps.find(|it| it.1.node.id() == line.id())?;
    let fits = match first.kind {
        StepKind::Answer(_) => matches!(second.kind, StepKind::Answer(_)),
        // The exit of a text that may be hidden is taken only if it is shown.
        _ => {
            is_plain(first)
                && is_plain(second)
                && exit_line(first).is_none()
                && (second.conditions.is_empty() || exit_line(second).is_none())
        }
    };
    fits.then_some(number)
}

/// From the start of a step to the end of all that is under it.
pub(super) fn extent(step: &Step<'_>) -> Span {
    let last = lines_of(step).pop().unwrap_or(step.node);
    (step.node.span().start()..end_of(last)).into()
}

/// An [`exit_line`], as it is written with no text above it.
pub(super) fn standing_alone(exit: Node<'_>) -> String {
    let branch = if exit.tokens().len() == 1 {
        "branch "
    } else {
        ""
    };
    format!("{branch}{}", exit.text())
}

/// The lines that a step is written on, without those under them.
pub(super) fn lines_of<'a>(step: &Step<'a>) -> Vec<Node<'a>> {
    match &step.kind {
        StepKind::Text(paragraphs) => paragraphs
            .iter()
            .filter_map(|it| step.node.tree().node_at(it.span.start()))
            .collect(),
        _ => vec![step.node],
    }
}

/// The `goto` or the ending under a text or an answer.
pub(super) fn exit_line<'a>(step: &Step<'a>) -> Option<Node<'a>> {
    let last = *lines_of(step)
        .last()
        .filter(|_| matches!(step.kind, StepKind::Text(_) | StepKind::Answer(_)))?;
    let mut below = ParagraphKey::table().read(last.children());
    below
        .find(|it| it.is(ParagraphKey::Goto) || it.is(ParagraphKey::Ending))
        .map(|it| it.node)
}
