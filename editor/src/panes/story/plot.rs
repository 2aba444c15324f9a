//! A part of the story as cards and arrows.

use std::collections::BTreeMap;

use egui::Color32;
use indexmap::IndexSet;
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use skywright_analysis::story::{Element, Link, LinkKind};
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

use super::scope::{Focus, Scope, Topic, neighbors};
use crate::panes::flowchart::{Arrow, Card, Chart};
use crate::theme;

const TEXT_WIDTH: f32 = 170.0;

pub(super) const LEGEND: [(Color32, &str); 4] = [
    (theme::BLUE, "Mission"),
    (theme::ORANGE, "Event"),
    (theme::VIOLET, "Condition"),
    (theme::GREEN, "Start"),
];

pub(crate) struct Plot {
    pub(crate) chart: Chart,
    /// For each card.
    pub(super) topics: Vec<Topic>,
    /// How many seeds there was no room for.
    pub(crate) left_out: usize,
}

impl Plot {
    /// Gives `None` if there is nothing to show, or it is too tangled.
    pub(crate) fn new(context: &egui::Context, snapshot: &Snapshot, scope: &Scope) -> Option<Self> {
        let story = snapshot.index.story();
        let (graph, nodes, seeds) = (
            &story.graph().graph,
            scope.nodes(snapshot),
            scope.seeds(snapshot),
        );
        let mut islands = UnionFind::new(nodes.len());
        for (from, &node) in nodes.iter().enumerate() {
            for to in graph
                .neighbors(node)
                .filter_map(|it| nodes.get_index_of(&it))
            {
                islands.union(from, to);
            }
        }
        let mut groups: BTreeMap<usize, IndexSet<NodeIndex>> = BTreeMap::new();
        for (index, &node) in nodes.iter().enumerate() {
            groups
                .entry(islands.find_mut(index))
                .or_default()
                .insert(node);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|it| std::cmp::Reverse(it.len()));
        let focus = seeds
            .first()
            .filter(|_| matches!(scope.focus, Focus::Topic(_)));
        let chart = |group: &IndexSet<NodeIndex>| {
            let cards = group
                .iter()
                .map(|node| card(context, snapshot, *node, &nodes, Some(node) == focus));
            Chart::new(cards.collect(), arrows(snapshot, group))
        };
        Some(Self {
            chart: Chart::packed(groups.iter().map(chart).collect::<Option<_>>()?),
            topics: groups
                .iter()
                .flatten()
                .map(|&it| Topic::of(story, it))
                .collect(),
            left_out: seeds.iter().filter(|&it| !nodes.contains(it)).count(),
        })
        .filter(|it| !it.topics.is_empty())
    }

    pub(super) fn card_of(&self, topic: &Topic) -> Option<usize> {
        self.topics.iter().position(|it| it == topic)
    }
}

fn card(
    context: &egui::Context,
    snapshot: &Snapshot,
    node: NodeIndex,
    shown: &IndexSet<NodeIndex>,
    is_focus: bool,
) -> Card {
    let story = snapshot.index.story();
    let (color, noun, name, is_plugins) = match &story.graph().graph[node] {
        Element::Condition(name) => (theme::VIOLET, "condition", name, false),
        &Element::Beat(id) => {
            let beat = story.beat(id);
            let color = match beat.kind() {
                Kind::Mission => theme::BLUE,
                Kind::Event => theme::ORANGE,
                _ => theme::GREEN,
            };
            (
                color,
                beat.kind().keyword(),
                beat.name(),
                snapshot.files[beat.file_number()].is_plugin,
            )
        }
    };
    let hidden = [(Incoming, "before"), (Outgoing, "after")]
        .into_iter()
        .filter_map(|(side, word)| {
            let count = neighbors(story, node, side, true)
                .filter(|it| !shown.contains(it))
                .count();
            (count > 0).then(|| format!("+{count} {word}"))
        });
    let paragraphs = vec![
        (
            if noun == Kind::Mission.keyword() {
                String::new()
            } else {
                noun.to_owned()
            },
            color,
            1,
        ),
        (
            name.to_string(),
            if is_plugins {
                theme::YELLOW
            } else {
                theme::BRIGHT
            },
            3,
        ),
        (hidden.collect::<Vec<_>>().join(", "), theme::DIM, 1),
    ];
    let mut card = Card::new(
        context,
        color,
        format!("{noun} {name}"),
        paragraphs,
        TEXT_WIDTH,
    );
    (card.is_bold, card.alert) = (is_focus, is_focus.then_some(theme::BRIGHT));
    card
}

/// One arrow for all the links from one card to another.
fn arrows(snapshot: &Snapshot, nodes: &IndexSet<NodeIndex>) -> Vec<Arrow> {
    let graph = &snapshot.index.story().graph().graph;
    let mut bundles: BTreeMap<[usize; 2], Vec<Link>> = BTreeMap::new();
    for (from, &node) in nodes.iter().enumerate() {
        for (to, link) in graph
            .edges(node)
            .filter_map(|it| Some((nodes.get_index_of(&it.target())?, *it.weight())))
        {
            bundles.entry([from, to]).or_default().push(link);
        }
    }
    let arrow = |(ends, links): ([usize; 2], Vec<Link>)| {
        let hinders = |it: &Link| {
            matches!(
                it.kind,
                LinkKind::Blocks | LinkKind::Fails | LinkKind::Clears
            )
        };
        let color = if links.iter().all(hinders) {
            theme::RED.gamma_multiply(0.8)
        } else {
            theme::DIM
        };
        let is_dashed = links
            .iter()
            .all(|it| hinders(it) || it.kind == LinkKind::MayUnlock);
        let captions: IndexSet<_> = links
            .iter()
            .rev()
            .map(caption)
            .filter(|it| !it.is_empty())
            .collect();
        Arrow::new(ends, color, Vec::from_iter(captions).join(", "), is_dashed)
    };
    bundles.into_iter().map(arrow).collect()
}

/// The commonest links go without a word: a mission that is done unlocks the next.
fn caption(link: &Link) -> String {
    let state = link.state.map_or("", |it| it.word());
    match (link.kind, state) {
        (LinkKind::Unlocks | LinkKind::MayUnlock, "done")
        | (LinkKind::Fires | LinkKind::Sets, _) => String::new(),
        (LinkKind::Unlocks | LinkKind::MayUnlock, _) => state.to_owned(),
        (LinkKind::Blocks, "") => "blocks".to_owned(),
        (LinkKind::Blocks, _) => format!("not {state}"),
        (LinkKind::Completes, _) => "to complete".to_owned(),
        (LinkKind::Fails, _) => "fails".to_owned(),
        (LinkKind::Clears, _) => "clears".to_owned(),
    }
}
