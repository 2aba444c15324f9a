//! Finding a conversation's steps again after an edit.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use skywright_script::{Conversation, StepKind};
use skywright_syntax::Node;

/// What tells one step from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signature {
    kind: &'static str,
    pub(crate) text: String,
}

pub(crate) fn signatures(conversation: Node<'_>) -> Vec<Signature> {
    let graph = Conversation::parse(conversation).graph;
    let steps = graph.node_weights().map(|step| {
        let kind = match step.kind {
            StepKind::Start => "start",
            StepKind::Text(_) | StepKind::Scene(_) => "text",
            StepKind::Choice | StepKind::Name => "question",
            StepKind::Answer(_) => "answer",
            StepKind::Branch | StepKind::Goto => "jump",
            StepKind::Action => "action",
            StepKind::End(_) | StepKind::RunsOut | StepKind::MissingLabel(_) => "end",
        };
        Signature {
            kind,
            text: step.node.text().to_owned(),
        }
    });
    steps.collect()
}

/// For each old step, the new one that it has become. A step that is reworded stays itself.
pub(crate) fn remap(old: &[Signature], new: &[Signature]) -> Vec<Option<usize>> {
    let deadline = Instant::now() + Duration::from_millis(200);
    let mut places = vec![None; old.len()];
    for change in capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(deadline)) {
        let (tag, before, mut after) = change.as_tag_tuple();
        for step in before.filter(|_| matches!(tag, DiffTag::Equal | DiffTag::Replace)) {
            places[step] = after.clone().find(|&it| new[it].kind == old[step].kind);
            after.start = places[step].map_or(after.start, |it| it + 1);
        }
    }
    places
}
