//! Shots that split into nothing, without end, or too often.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use skywright_schema::Statement;
use skywright_schema::tables::WeaponKey;
use skywright_universe::{Id, Outfit, Universe, Weapon};

use super::Context;
use crate::Code;
use crate::findings::{Findings, quoted};

/// Of each weapon that splits, or that another splits into.
pub(super) type Stages = FxHashMap<Id<Outfit>, Stage>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    /// A number that the weapons of one circle share.
    circle: usize,
    /// The stages of the longest chain that begins here. A circle counts as one.
    depth: usize,
}

pub(super) fn check(
    context: &Context<'_>,
    own: Id<Outfit>,
    block: &Statement<'_>,
    findings: &mut Findings,
) {
    let universe = context.universe;
    let stage = |id| {
        let stages = context.submunitions.get_or_init(|| find_stages(universe));
        stages.get(&id).copied()
    };
    let lines = block.children().filter(|it| it.is(WeaponKey::Submunition));
    for name in lines.filter_map(|it| it.argument(0)) {
        let Some((id, part)) = universe.find::<Outfit>(name.text) else {
            continue;
        };
        if part.weapon.is_none() {
            findings.report(Code::BrokenSubmunition, name.span, || {
                format!(
                    "{} has no `weapon` block, so nothing comes of it",
                    quoted(name.text)
                )
            });
            continue;
        }
        let Some((whole, part)) = stage(own).zip(stage(id)) else {
            continue;
        };
        if whole.circle == part.circle {
            findings.report(
                Code::BrokenSubmunition,
                name.span,
                || "this splits into itself without end; give the last stage an outfit of its own",
            );
        } else if part.depth == Weapon::MOST_STAGES {
            findings.report(Code::PastLimit, name.span, || {
                format!(
                    "this is past the limit of {} stages of submunitions, and Skywright's figures leave out the rest",
                    Weapon::MOST_STAGES
                )
            });
        }
    }
}

fn find_stages(universe: &Universe) -> Stages {
    let (mut graph, mut nodes) = (DiGraph::<Id<Outfit>, ()>::new(), FxHashMap::default());
    for (id, outfit) in universe.all::<Outfit>() {
        for part in outfit.weapon.iter().flat_map(|it| &it.submunitions) {
            let [from, to] =
                [id, part.outfit].map(|id| *nodes.entry(id).or_insert_with(|| graph.add_node(id)));
            graph.add_edge(from, to, ());
        }
    }
    let mut stages = Stages::default();
    // A group comes after all that it splits into.
    for (circle, group) in kosaraju_scc(&graph).iter().enumerate() {
        let parts = group.iter().flat_map(|&node| graph.neighbors(node));
        let depths = parts.filter_map(|part| Some(stages.get(&graph[part])?.depth));
        let depth = 1 + depths.max().unwrap_or(0);
        stages.extend(group.iter().map(|&it| (graph[it], Stage { circle, depth })));
    }
    stages
}
