//! Loops that the game lets pass, and that a player cannot leave.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{Edge, EdgeReference, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef};
use skywright_script::{Conversation, Expression, Goal, Route, StepKind, Transition, is_chance};

use crate::Code;
use crate::findings::Findings;

pub(super) fn check(conversation: &Conversation<'_>, findings: &mut Findings) {
    let graph = &conversation.graph;
    let jumps_back = |it: &Edge<Transition>| it.target() <= it.source();
    if !graph.raw_edges().iter().any(jumps_back) || conversation.endless_loop().is_some() {
        return;
    }
    let is_open: Vec<_> = graph
        .edge_references()
        .map(|it| can_be_taken(conversation, it))
        .collect();
    let is_open = |way: EdgeReference<'_, Transition>| is_open[way.id().index()];
    for mut steps in kosaraju_scc(&EdgeFiltered::from_fn(graph, is_open)) {
        steps.sort_unstable();
        let ways = steps
            .iter()
            .flat_map(|&it| graph.edges(it))
            .filter(|&it| is_open(it));
        let (within, exits): (Vec<_>, Vec<_>) =
            ways.partition(|it| steps.binary_search(&it.target()).is_ok());
        let back = within
            .iter()
            .filter(|it| it.target() <= it.source())
            .map(|it| it.source());
        let Some(last) = back.max().filter(|&it| graph[it].is_reachable) else {
            continue;
        };
        let (step, message) = match exits[..] {
            [] => (
                last,
                "this leads back, and no path from there reaches an ending; give the loop a way out",
            ),
            [exit] if is_settled(conversation, exit.source(), &steps) => (
                exit.source(),
                "this branch is the only way out of a loop, and nothing in the loop changes what it tests",
            ),
            _ => continue,
        };
        findings.report(Code::NoWayOut, graph[step].node.span(), || message);
    }
}

fn can_be_taken(conversation: &Conversation<'_>, way: EdgeReference<'_, Transition>) -> bool {
    let (from, to) = (
        &conversation.graph[way.source()],
        &conversation.graph[way.target()],
    );
    match (way.weight().route, &to.kind) {
        (Route::IfTrue, _) => !Goal::parse(from.node).is_never(),
        (_, StepKind::Answer(_)) => !to.conditions.iter().any(|&it| Goal::parse(it).is_never()),
        _ => true,
    }
}

/// Whether a step is a branch that goes the same way each time round a loop.
fn is_settled(conversation: &Conversation<'_>, step: NodeIndex, steps: &[NodeIndex]) -> bool {
    let graph = &conversation.graph;
    graph[step].kind == StepKind::Branch
        && !Expression::parse_set(graph[step].node)
            .names()
            .any(|it| is_chance(it.text))
        && !steps
            .iter()
            .any(|&it| matches!(graph[it].kind, StepKind::Action | StepKind::Name))
}
