//! Phrases that include themselves, or that take the game too long to read.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use skywright_schema::{Kind, Symbol};
use skywright_syntax::Span;

use super::{Context, Subject};
use crate::findings::{Findings, quoted};
use crate::{Code, Role};

/// The game follows every path from a phrase, and takes about a minute for this many.
const MOST_PATHS: f64 = 1e10;

/// The faults of each file, each with the phrase that it names.
pub(super) type Faults<'a> = FxHashMap<usize, Vec<(Code, Span, &'a str)>>;

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    if subject.roots(Kind::Phrase).next().is_none() {
        return;
    }
    let faults = context.phrases.get_or_init(|| find_faults(context));
    for &(code, span, name) in faults.get(&subject.number).into_iter().flatten() {
        findings.report(code, span, || match code {
            Code::PhraseCycle => format!("{} leads back to this phrase, so the game leaves it out here", quoted(name)),
            _ => format!("there are so many ways through {} that the game hangs as it loads; nest fewer phrases", quoted(name)),
        });
    }
}

fn find_faults<'a>(context: &Context<'a>) -> Faults<'a> {
    // Edges are added in load order, and hold the file and the place of the mention.
    let mut graph = DiGraph::<&str, (usize, Span)>::new();
    let mut nodes = FxHashMap::default();
    for subject in context.subjects() {
        for (definition, root) in subject.roots(Kind::Phrase) {
            let mentions = subject.file.mentions_in(root.node.subtree_span()).iter();
            for mention in mentions
                .filter(|it| it.symbol == Symbol::Object(Kind::Phrase) && it.role == Role::Requires)
            {
                let [from, to] = [&*definition.name, subject.file.name_of(mention)]
                    .map(|name| *nodes.entry(name).or_insert_with(|| graph.add_node(name)));
                graph.add_edge(from, to, (subject.number, mention.name));
            }
        }
    }
    let mut faults = Faults::default();
    let mut group_of = vec![usize::MAX; graph.node_count()];
    let mut paths = vec![1.0; graph.node_count()];
    // Each group comes after all that it includes.
    for (number, group) in kosaraju_scc(&graph).iter().enumerate() {
        group
            .iter()
            .for_each(|node| group_of[node.index()] = number);
        let is_inside = |node: NodeIndex| group_of[node.index()] == number;
        let edges = || group.iter().flat_map(|&node| graph.edges(node));
        let total = 1.0
            + edges()
                .filter(|it| !is_inside(it.target()))
                .map(|it| paths[it.target().index()])
                .sum::<f64>();
        let is_first_over =
            total > MOST_PATHS && edges().all(|it| paths[it.target().index()] <= MOST_PATHS);
        group.iter().for_each(|node| paths[node.index()] = total);
        let is_checked = |edge: &petgraph::graph::EdgeReference<'_, (usize, Span)>| {
            context.subject(edge.weight().0).file.is_checked()
        };
        let closing = edges()
            .filter(|it| is_inside(it.target()))
            .filter(is_checked)
            .max_by_key(EdgeRef::id);
        let heavy = edges().filter(|_| is_first_over).max_by_key(EdgeRef::id);
        for (code, edge) in [(Code::PhraseCycle, closing), (Code::OverwhelmsGame, heavy)] {
            if let Some(edge) = edge {
                let &(file, span) = edge.weight();
                faults
                    .entry(file)
                    .or_default()
                    .push((code, span, graph[edge.target()]));
            }
        }
    }
    faults
}
