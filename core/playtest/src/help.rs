//! The dialogs that explain a screen the first time that it is seen.

use std::collections::BTreeSet;

use skywright_schema::Kind;
use skywright_script::{InsertKind, fill};
use skywright_syntax::Tree;
use skywright_workspace::Snapshot;

use crate::input::KEY_NAMES;

/// What a player has set or seen, whichever pilot they fly.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    seen_help: BTreeSet<String>,
    /// Whether no help is shown at all.
    pub skips_help: bool,
}

impl Preferences {
    /// Reads a file in the format of the game's `preferences.txt`.
    pub fn parse(tree: &Tree) -> Self {
        let set = tree
            .roots()
            .filter(|it| it.token(1).is_none_or(|it| it.number() != Some(0.0)));
        let seen = set.filter_map(|it| Some(it.first().text.strip_prefix("help: ")?.to_owned()));
        Self {
            seen_help: seen.collect(),
            skips_help: false,
        }
    }

    /// The help of this name, the first time that it is asked for, unless it is empty.
    pub(crate) fn take_help(&mut self, snapshot: &Snapshot, name: &str) -> Option<String> {
        if self.skips_help || self.seen_help.contains(name) {
            return None;
        }
        self.seen_help.insert(name.to_owned());
        let (file, definition) = snapshot.index.roots(Kind::Help, name).next_back()?;
        let lines = snapshot.index.files()[file]
            .tree()
            .node(definition.node)
            .children();
        let text = Vec::from_iter(lines.map(|it| it.first().text)).join("\n");
        let key = |action: &str, _: &str| {
            KEY_NAMES
                .iter()
                .find(|it| it.0 == action.trim_matches(['<', '>']))
                .map(|it| it.1.to_owned())
        };
        Some(fill(&text, InsertKind::Placeholder, key)).filter(|it| !it.is_empty())
    }
}
