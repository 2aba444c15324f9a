//! The story as a graph.

use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::Kind;
use skywright_schema::condition::{self, MissionState};

use super::{Beat, BeatId, Change, Gate, Story};

/// Missions, events, starts and the story's own conditions, with what each does to the others.
#[derive(Debug, Default)]
pub struct StoryGraph {
    /// The beats come first, in their order.
    pub graph: DiGraph<Element, Link>,
    conditions: FxHashMap<Arc<str>, NodeIndex>,
}

/// A node of the [`StoryGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    /// A beat. The conditions that the game keeps for it are not nodes of their own.
    Beat(BeatId),
    /// A condition that some mission tests.
    Condition(Arc<str>),
}

/// An edge of the [`StoryGraph`], from a cause to what it bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// What it does.
    pub kind: LinkKind,
    /// If the cause is a mission's state, which.
    pub state: Option<MissionState>,
}

/// The kinds of [`Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkKind {
    /// The mission waits for it.
    Unlocks,
    /// The mission waits for it or for something else.
    MayUnlock,
    /// It keeps the mission from being offered.
    Blocks,
    /// The mission's `to complete` reads it.
    Completes,
    /// It fails the mission.
    Fails,
    /// It sets off the event.
    Fires,
    /// It sets or raises the condition.
    Sets,
    /// It clears or lowers the condition.
    Clears,
}

impl StoryGraph {
    pub(super) fn of(story: &Story) -> Self {
        let mut builder = Builder {
            story,
            built: Self::default(),
            links: FxHashSet::default(),
        };
        for beat in story.beats() {
            builder.built.graph.add_node(Element::Beat(beat.id()));
        }
        story.beats().for_each(|beat| builder.add(beat));
        builder.built
    }

    /// The node of a beat.
    pub fn beat(&self, id: BeatId) -> NodeIndex {
        NodeIndex::new(id.0)
    }

    /// The node of a condition, if it has one.
    pub fn condition(&self, name: &str) -> Option<NodeIndex> {
        self.conditions.get(name).copied()
    }
}

struct Builder<'story> {
    story: &'story Story,
    built: StoryGraph,
    links: FxHashSet<(NodeIndex, NodeIndex, Link)>,
}

impl Builder<'_> {
    fn add(&mut self, beat: Beat<'_>) {
        let node = self.built.beat(beat.id());
        let kind = if beat.kind() == Kind::Event {
            LinkKind::Fires
        } else {
            LinkKind::Fails
        };
        for cause in beat.causes() {
            self.link(self.built.beat(cause.beat), node, kind, None);
        }
        for (gate, goal) in beat.gates() {
            for (test, is_needed) in goal.tests() {
                let kind = match (gate, test.values.allow(0)) {
                    (Gate::Complete, _) => LinkKind::Completes,
                    (Gate::Fail, false) => LinkKind::Fails,
                    (Gate::Offer | Gate::Accept, true) => LinkKind::Blocks,
                    _ if is_needed && test.names.len() == 1 => LinkKind::Unlocks,
                    _ => LinkKind::MayUnlock,
                };
                for (name, _) in &test.names {
                    if let Some((cause, state)) = self.source(name) {
                        self.link(cause, node, kind, state);
                    }
                }
            }
        }
    }

    /// The node that stands for a condition. Those that only play changes have none.
    fn source(&mut self, name: &Arc<str>) -> Option<(NodeIndex, Option<MissionState>)> {
        if let Some((owner, state)) = self.story.owner(name) {
            return Some((self.built.beat(owner.id()), state));
        }
        if let Some(node) = self.built.condition(name) {
            return Some((node, None));
        }
        if condition::follows_play(name) && !name.starts_with(condition::LICENSE_PREFIX) {
            return None;
        }
        let node = self
            .built
            .graph
            .add_node(Element::Condition(Arc::clone(name)));
        self.built.conditions.insert(Arc::clone(name), node);
        for way in self.story.assignments(name) {
            let kind = match way.change {
                Change::To(0) | Change::By(..0) => LinkKind::Clears,
                _ => LinkKind::Sets,
            };
            self.link(self.built.beat(way.beat), node, kind, None);
        }
        Some((node, None))
    }

    fn link(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        kind: LinkKind,
        state: Option<MissionState>,
    ) {
        let link = Link { kind, state };
        if from != to && self.links.insert((from, to, link)) {
            self.built.graph.add_edge(from, to, link);
        }
    }
}
