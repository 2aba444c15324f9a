//! Taking up a newer version of the files in the middle of a game.

mod events;
mod missions;
mod remnants;

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::Kind;
use skywright_syntax::Node;
use skywright_workspace::Snapshot;
use uuid::Uuid;

use crate::anchor::roots;
use crate::vessel::Shipwright;
use crate::{Anchor, Pilot};

/// A part of an edit that a running game cannot take up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snag {
    /// What stays as it was, and why.
    pub text: String,
    /// The line that it is about.
    pub anchor: Anchor,
    /// The mission that would take the edit up if it were offered again.
    pub mission: Option<Uuid>,
}

impl Snag {
    fn kept(kind: Kind, name: &str) -> Self {
        Self {
            text: format!(
                "The {kind} \"{name}\" is deleted or broken. The game keeps its last good version."
            ),
            anchor: Anchor::root(kind, name),
            mission: None,
        }
    }
}

impl Pilot {
    /// Takes up a newer version of the files, and gives what it could not. What events have changed
    /// stays changed, and what the pilot has a use for stays defined.
    pub fn reload(&mut self, snapshot: &Arc<Snapshot>) -> Vec<Snag> {
        let before = Arc::clone(&self.snapshot);
        let generous = self.with_remnants(snapshot, &before).0;
        let mut shipwright = Shipwright::new(&before, &generous.universe);
        self.vessels_mut().for_each(|it| shipwright.reload(it));
        // A ship that has followed a renamed outfit has no more use for the old one.
        let (snapshot, mut snags) = self.with_remnants(snapshot, &before);
        snags.extend(shipwright.stale.iter().map(|it| Snag::kept(Kind::Ship, it)));
        (self.snapshot, self.almanac, self.aftermath) = (snapshot, Arc::default(), Arc::default());
        snags.extend(self.reload_events(&before.index));
        self.load_rules();
        self.stock_shops();
        snags.extend(self.reload_missions(&before.index));
        snags
    }
}

/// A line, and all that is under it.
pub(crate) fn text_of(node: Node<'_>) -> &str {
    &node.tree().text()[node.subtree_span().range()]
}

/// The objects of a kind that have been added, changed or deleted.
fn edited(before: &Index, after: &Index, kind: Kind) -> BTreeSet<Arc<str>> {
    let only_in = |these: &Index, those: &Index| {
        let is_shared = |file: &Arc<SourceFile>| {
            those
                .file(file.path())
                .is_some_and(|it| Arc::ptr_eq(it, file))
        };
        let definitions = these
            .files()
            .iter()
            .filter(|it| !is_shared(it))
            .flat_map(|it| it.definitions());
        Vec::from_iter(
            definitions
                .filter(|it| it.kind == kind)
                .map(|it| Arc::clone(&it.name)),
        )
    };
    let mut names = BTreeSet::from_iter([only_in(before, after), only_in(after, before)].concat());
    names.retain(|name| {
        let texts = |index| roots(index, kind, name).map(|it| text_of(it.1));
        texts(before).ne(texts(after))
    });
    names
}
