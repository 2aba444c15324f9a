//! The nodes deep in a file that rules about the whole universe need to find again.

use skywright_schema::tables::{
    ConditionKey, EventKey, FilterKey, MissionKey, NpcKey, RootKey, ShipKey,
};
use skywright_schema::{Statement, Table};
use skywright_syntax::{NodeId, Tree};
use skywright_universe::Definition;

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
pub(crate) struct Bookmark(NodeId, &'static Table);

impl Bookmark {
    pub(crate) fn open(self, tree: &Tree) -> Option<Statement<'_>> {
        self.1.parse(tree.node(self.0))
    }
}

impl Outline {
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
