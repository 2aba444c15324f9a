//! The part of the story that is shown: some seeds, and what lies a few links from them.

use std::sync::Arc;

use indexmap::IndexSet;
use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use skywright_analysis::story::{Element, LinkKind, Story};
use skywright_schema::Kind;
use skywright_workspace::Snapshot;

/// How many of its neighbours on each side a card brings in: a seed, an opened one, and any other.
const SEED_FAN: usize = 12;
const OPENED_FAN: usize = 60;
const FAN: usize = 5;
const MOST_SEEDS: usize = 600;
/// Widening adds no more cards than this.
const MOST_ADDED: usize = 250;

/// Names a node of the story graph in a way that lasts through edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Beat(Kind, Arc<str>),
    Condition(Arc<str>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Focus {
    Topic(Topic),
    /// All that a plugin defines, by its number among the sources.
    Plugin(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scope {
    pub(super) focus: Focus,
    /// How many links from the seeds it reaches.
    pub(super) depth: usize,
    /// Cards whose neighbours are shown, however far out they are.
    pub(super) opened: Vec<Topic>,
}

impl Topic {
    pub(super) fn of(story: &Story, node: NodeIndex) -> Self {
        match &story.graph().graph[node] {
            &Element::Beat(id) => {
                Self::Beat(story.beat(id).kind(), Arc::clone(story.beat(id).name()))
            }
            Element::Condition(name) => Self::Condition(Arc::clone(name)),
        }
    }

    pub(super) fn name(&self) -> &Arc<str> {
        let (Self::Beat(_, name) | Self::Condition(name)) = self;
        name
    }

    pub(super) fn node(&self, story: &Story) -> Option<NodeIndex> {
        match self {
            Self::Beat(kind, name) => Some(story.graph().beat(story.find(*kind, name)?.id())),
            Self::Condition(name) => story.graph().condition(name),
        }
    }
}

impl Scope {
    pub(crate) fn around(topic: Topic) -> Self {
        Self {
            focus: Focus::Topic(topic),
            depth: 2,
            opened: Vec::new(),
        }
    }

    /// The last plugin's story, if it has any. A small one is shown with what it hangs on.
    pub(crate) fn of_last_plugin(snapshot: &Snapshot) -> Option<Self> {
        const FEW: usize = 40;
        let source = snapshot.files.last().filter(|it| it.is_plugin)?.source;
        let scope = Self {
            focus: Focus::Plugin(source),
            depth: 0,
            opened: Vec::new(),
        };
        let count = scope.seeds(snapshot).len();
        (count > 0).then_some(Self {
            depth: usize::from(count <= FEW),
            ..scope
        })
    }

    /// Every seed, even past the limit of what is shown.
    pub(super) fn seeds(&self, snapshot: &Snapshot) -> Vec<NodeIndex> {
        let story = snapshot.index.story();
        match &self.focus {
            Focus::Topic(topic) => topic.node(story).into_iter().collect(),
            Focus::Plugin(source) => {
                let own = story.beats().filter(|it| {
                    it.kind() != Kind::Conversation
                        && snapshot.files[it.file_number()].source == *source
                });
                own.map(|it| story.graph().beat(it.id())).collect()
            }
        }
    }

    /// The nodes to show, the seeds first.
    pub(super) fn nodes(&self, snapshot: &Snapshot) -> IndexSet<NodeIndex> {
        let story = snapshot.index.story();
        let graph = &story.graph().graph;
        let mut nodes: IndexSet<_> = self.seeds(snapshot).into_iter().take(MOST_SEEDS).collect();
        // A condition that one seed sets and another tests is what joins them.
        let set = nodes
            .iter()
            .flat_map(|&it| graph.neighbors(it))
            .filter(|&it| matches!(graph[it], Element::Condition(_)));
        let joints: Vec<_> = set
            .filter(|&it| graph.neighbors(it).any(|reader| nodes.contains(&reader)))
            .collect();
        let seeds: Vec<_> = nodes.iter().copied().collect();
        nodes.extend(joints.into_iter().take(MOST_ADDED));
        let limit = nodes.len() + MOST_ADDED;
        // Each side is followed on its own, or every sibling of every cause would come in.
        let mut fronts = [Incoming, Outgoing].map(|side| (side, seeds.clone()));
        for level in 0..self.depth {
            let fan = if level == 0 { SEED_FAN } else { FAN };
            for (side, front) in &mut fronts {
                let next = front
                    .iter()
                    .flat_map(|&it| neighbors(story, it, *side, level == 0).take(fan));
                *front = next
                    .filter(|&it| nodes.len() < limit && nodes.insert(it))
                    .collect();
            }
        }
        for node in self.opened.iter().filter_map(|it| it.node(story)) {
            nodes.insert(node);
            nodes.extend(
                [Incoming, Outgoing]
                    .into_iter()
                    .flat_map(|side| neighbors(story, node, side, true).take(OPENED_FAN)),
            );
        }
        nodes
    }
}

/// The neighbours on one side, those that matter most first.
pub(super) fn neighbors(
    story: &Story,
    node: NodeIndex,
    side: Direction,
    with_hindrances: bool,
) -> impl Iterator<Item = NodeIndex> + use<> {
    let rank = |kind| match kind {
        LinkKind::Unlocks | LinkKind::Fires | LinkKind::Sets => 0,
        LinkKind::MayUnlock | LinkKind::Completes => 1,
        LinkKind::Blocks | LinkKind::Fails | LinkKind::Clears => 2,
    };
    let links = story.graph().graph.edges_directed(node, side);
    let mut ranked: Vec<_> = links
        .map(|it| {
            (
                rank(it.weight().kind),
                if side == Incoming {
                    it.source()
                } else {
                    it.target()
                },
            )
        })
        .collect();
    ranked.sort_unstable();
    let wanted = ranked
        .into_iter()
        .filter(|it| with_hindrances || it.0 < 2)
        .map(|it| it.1);
    wanted.collect::<IndexSet<_>>().into_iter()
}
