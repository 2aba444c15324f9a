//! The nodes deep in a file that rules about the whole universe need to find again.

use skywright_schema::tables::{
    ConditionKey, EventKey, FilterKey, MissionKey, NpcKey, RootKey, ShipKey,
};
use skywright_schema::{Statement, Table};
use skywright_syntax::{Node, NodeId, Shift, Tree};
use skywright_universe::Definition;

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
        } = other;
        self.changes.extend(
            among(changes, root.ids(), |it| it.node)
                .iter()
                .map(|it| it.shifted(shift)),
        );
        self.links.extend(
            among(links, root.ids(), |&it| it)
                .iter()
                .map(|&it| shift.node(it)),
        );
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

    pub(crate) fn note(&mut self, line: &Statement<'_>, path: &[Statement<'_>]) {
        let bookmark = Bookmark(line.node.id(), line.table());
        let is_filter = line.spec.opens::<FilterKey>() && line.key::<FilterKey>().is_none();
        let is_in_play = || {
            path.first()
                .is_some_and(|it| !it.is(RootKey::Test) && !it.is(RootKey::Start))
        };
        if line.spec.opens::<ConditionKey>() && line.node.has_children() && is_in_play() {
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
