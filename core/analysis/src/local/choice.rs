//! Choices that can be left with no answer.

use std::sync::Arc;

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashSet;
use skywright_schema::read;
use skywright_schema::tables::MissionKey;
use skywright_script::{Conversation, Goal, Route, Step, StepKind};
use skywright_syntax::Node;

use crate::Code;
use crate::findings::{Findings, quoted};

pub(super) fn check(conversation: &Conversation<'_>, findings: &mut Findings) {
    let graph = &conversation.graph;
    // Once conditions have been tested or changed, the author may know what they are.
    let is_steered = |step: &Step<'_>| matches!(step.kind, StepKind::Branch | StepKind::Action);
    let first_steered = graph.node_indices().find(|&it| is_steered(&graph[it]));
    let has_branch = graph.node_weights().any(|it| it.kind == StepKind::Branch);
    let mut premises = None;
    for choice in graph
        .node_indices()
        .filter(|&it| graph[it].kind == StepKind::Choice && graph[it].is_reachable)
    {
        let answers = conversation.next(choice, Route::Onward);
        if !answers.is_empty() && answers.iter().all(|&it| !graph[it].conditions.is_empty()) {
            let is_hub = !graph[choice].labels.is_empty() && has_branch;
            let is_open = !is_hub && first_steered.is_none_or(|it| it > choice);
            let premises = premises.get_or_insert_with(|| premises_of(graph[choice].node.root()));
            check_choice(conversation, choice, &answers, premises, is_open, findings);
        }
    }
}

fn check_choice(
    conversation: &Conversation<'_>,
    choice: NodeIndex,
    answers: &[NodeIndex],
    premises: &[(Goal, Names)],
    is_open: bool,
    findings: &mut Findings,
) {
    let graph = &conversation.graph;
    let goal = |set: Option<Node<'_>>| set.map(Goal::parse).unwrap_or_default();
    let shown = Goal::Any(
        answers
            .iter()
            .map(|&it| goal(graph[it].to_display()))
            .collect(),
    );
    let usable = |&it: &NodeIndex| {
        Goal::All(vec![
            goal(graph[it].to_display()),
            goal(graph[it].to_activate()),
        ])
    };
    let usable = Goal::Any(answers.iter().map(usable).collect());
    let span = graph[choice].node.span();
    if shown.is_never() {
        return;
    }
    let tested = names(&usable);
    let bearing = premises.iter().filter(|it| !it.1.is_disjoint(&tested));
    let given = Goal::All(bearing.map(|it| it.0.clone()).collect());
    if let Some(example) = Goal::All(vec![given.clone(), shown.clone(), usable.negated()])
        .example()
        .filter(|_| is_open)
    {
        return findings.report(Code::EmptyChoice, span, || {
            format!(
                "{}no answer can be picked, and the player is stuck; add one with no condition",
                when(&example)
            )
        });
    }
    let (Some(example), Some(&next)) = (
        Goal::All(vec![given, shown.negated()]).example(),
        conversation.next(choice, Route::IfHidden).first(),
    ) else {
        return;
    };
    let is_an_answers = |&it: &NodeIndex| conversation.next(it, Route::Onward).contains(&next);
    let (code, outcome) = match graph[next].kind {
        StepKind::RunsOut if is_open => (Code::EmptyChoice, "the conversation ends"),
        _ if is_open
            && answers.len() > 1
            && !graph[next].labels.is_empty()
            && answers.iter().any(is_an_answers) =>
        {
            (
                Code::EmptyChoice,
                "the text goes on as if one had been picked",
            )
        }
        _ => (Code::SkippableChoice, "the text goes on below"),
    };
    findings.report(code, span, || {
        format!("{}every answer is hidden, and {outcome}; if that is not meant, add one with no condition", when(&example))
    });
}

type Names = FxHashSet<Arc<str>>;

fn names(goal: &Goal) -> Names {
    let names = goal.tests().into_iter().flat_map(|it| &it.0.names);
    names.map(|it| Arc::clone(&it.0)).collect()
}

/// The parts of a mission's `to offer`, each with the conditions that it speaks of.
fn premises_of(root: Node<'_>) -> Vec<(Goal, Names)> {
    let offers = read::<MissionKey>(root).filter(|it| it.0 == MissionKey::ToOffer);
    let parts = offers.flat_map(|it| match Goal::parse(it.1.node) {
        Goal::All(parts) => parts,
        goal => vec![goal],
    });
    let named = |goal| {
        let names = names(&goal);
        (goal, names)
    };
    parts.map(named).collect()
}

fn when(example: &[(Arc<str>, i64)]) -> String {
    let values: Vec<_> = example
        .iter()
        .map(|(name, value)| format!("{} is {value}", quoted(name)))
        .collect();
    match values.is_empty() {
        true => String::new(),
        false => format!("when {}, ", values.join(" and ")),
    }
}
