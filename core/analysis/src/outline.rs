//! The nodes deep in a file that rules about the whole universe need to find again.

use skywright_schema::tables::{
    ActionKey, EventKey, FilterKey, MissionKey, NpcKey, RootKey, ShipKey,
};
use skywright_schema::{Modifier, Statement, Table};
use skywright_syntax::{Node, NodeId, Shift, Tree};
use skywright_universe::Definition;

use crate::Venue;
use crate::condition_set::ConditionSet;
use crate::source_file::among;

#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// What its events do to objects.
    pub(crate) changes: Vec<Definition>,
    /// The `link` lines of its events.
    pub(crate) links: Vec<NodeId>,
    /// Filters, and the planets named as the source of a mission.
    pub(crate) filters: Vec<Bookmark>,
    /// Ships that are written out inside something else.
    pub(crate) ships: Vec<Bookmark>,
    /// Fleets that are.
    pub(crate) fleets: Vec<Bookmark>,
    /// Starts, with or without a name.
    pub(crate) starts: Vec<Bookmark>,
    /// Sets of conditions that are tested in play.
    pub(crate) tests: Vec<Bookmark>,
    /// The roots in which some line has `remove` before its key.
    pub(crate) removers: Vec<NodeId>,
    /// Its missions.
    pub(crate) briefs: Vec<Brief>,
}

/// Enough of a mission for most rules to pass it by unread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    pub(crate) node: NodeId,
    pub(crate) venue: Venue,
    pub(crate) has_deadline: bool,
    /// Whether anything is asked of an NPC of it.
    pub(crate) has_objectives: bool,
    /// Whether it shows a conversation that has a name.
    pub(crate) is_host: bool,
    /// Whether its first `to offer`, if it has one, says `never`.
    offer_is_never: Option<bool>,
}

impl Brief {
    fn new(node: NodeId) -> Self {
        Self {
            node,
            venue: Venue::Spaceport,
            has_deadline: false,
            has_objectives: false,
            is_host: false,
            offer_is_never: None,
        }
    }

    pub(crate) fn is_put_aside(&self) -> bool {
        self.offer_is_never == Some(true)
    }

    fn note(&mut self, line: &Statement<'_>, set: Option<&ConditionSet<'_>>) {
        match line.key() {
            Some(MissionKey::Deadline) => self.has_deadline = true,
            Some(MissionKey::Npc) => self.has_objectives |= line.argument(0).is_some(),
            Some(MissionKey::ToOffer) => {
                self.offer_is_never = self.offer_is_never.or(set.map(|it| it.demands.is_never));
            }
            Some(key) => self.venue = Venue::of(key).unwrap_or(self.venue),
            None => {
                self.is_host |= line.is(ActionKey::Conversation) || line.is(NpcKey::Conversation)
            }
        }
    }
}

/// A line, and the table that reads it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark(pub(crate) NodeId, &'static Table);

impl Bookmark {
    pub(crate) fn open(self, tree: &Tree) -> Option<Statement<'_>> {
        self.1.parse(tree.node(self.0))
    }
}

impl Outline {
    /// Copies what `other` holds of one root.
    pub(crate) fn take_over(&mut self, other: &Self, root: Node<'_>, shift: Shift) {
        let Self {
            changes,
            links,
            filters,
            ships,
            fleets,
            starts,
            tests,
            removers,
            briefs,
        } = other;
        self.changes.extend(
            among(changes, root.ids(), |it| it.node)
                .iter()
                .map(|it| it.shifted(shift)),
        );
        for (own, others) in [(&mut self.links, links), (&mut self.removers, removers)] {
            own.extend(
                among(others, root.ids(), |&it| it)
                    .iter()
                    .map(|&it| shift.node(it)),
            );
        }
        let briefs = among(briefs, root.ids(), |it| it.node).iter();
        self.briefs.extend(briefs.map(|&it| Brief {
            node: shift.node(it.node),
            ..it
        }));
        for (own, others) in [
            (&mut self.filters, filters),
            (&mut self.ships, ships),
            (&mut self.fleets, fleets),
            (&mut self.starts, starts),
            (&mut self.tests, tests),
        ] {
            own.extend(
                among(others, root.ids(), |it| it.0)
                    .iter()
                    .map(|it| Bookmark(shift.node(it.0), it.1)),
            );
        }
    }

    /// That of the mission at this root.
    pub(crate) fn brief(&self, root: NodeId) -> Option<&Brief> {
        let found = self.briefs.binary_search_by_key(&root, |it| it.node);
        Some(&self.briefs[found.ok()?])
    }

    pub(crate) fn note(
        &mut self,
        line: &Statement<'_>,
        set: Option<&ConditionSet<'_>>,
        path: &[Statement<'_>],
    ) {
        let root = path.first().unwrap_or(line).node.id();
        if line.is(RootKey::Mission) {
            self.briefs.push(Brief::new(root));
        } else if let Some(brief) = self.briefs.last_mut().filter(|it| it.node == root) {
            brief.note(line, set);
        } else if line.modifier == Some(Modifier::Remove) && self.removers.last() != Some(&root) {
            self.removers.push(root);
        }
        let bookmark = Bookmark(line.node.id(), line.table());
        let is_filter = line.spec.opens::<FilterKey>() && line.key::<FilterKey>().is_none();
        let is_in_play = || {
            path.first()
                .is_some_and(|it| !it.is(RootKey::Test) && !it.is(RootKey::Start))
        };
        if set.is_some() && line.node.has_children() && is_in_play() {
            self.tests.push(bookmark);
        } else if line.is(EventKey::Link) {
            self.links.push(line.node.id());
        } else if line.key::<EventKey>().is_some() {
            self.changes.extend(Definition::of(line));
        } else if (is_filter && line.node.has_children()) || line.is(MissionKey::Source) {
            self.filters.push(bookmark);
        } else if line.is(RootKey::Start) {
            self.starts.push(bookmark);
        } else if line.is(NpcKey::OwnFleet) {
            self.fleets.push(bookmark);
        } else if line.spec.opens::<ShipKey>() && line.key::<RootKey>().is_none() && !line.removes()
        {
            self.ships.push(bookmark);
        }
    }
}
