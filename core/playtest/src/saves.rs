//! The saved games that a game can load. They are held in memory, and no file is ever written here.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_syntax::Tree;

/// Saved games by name. A snapshot's name is its pilot's, a `~`, and more.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    games: BTreeMap<Arc<str>, Arc<Tree>>,
    revision: u64,
}

impl Saves {
    /// The name of a pilot whom a shortcut has made. Each takes the place of the last, and no file keeps it.
    pub const SCRATCH: &str = "(Play from here)";

    /// Adds one, in place of any of that name.
    pub fn insert(&mut self, name: &str, game: Arc<Tree>) {
        self.games.insert(name.into(), game);
        self.revision += 1;
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.games.remove(name);
        self.revision += 1;
    }

    /// Each one, in the order of their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Arc<str>, &Arc<Tree>)> {
        self.games.iter()
    }

    /// Grows whenever one is added, replaced or removed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A name like this one that no game has.
    pub(crate) fn free_name(&self, wanted: &str) -> Arc<str> {
        let mut names =
            std::iter::once(wanted.to_owned()).chain((2..).map(|it| format!("{wanted} {it}")));
        names
            .find(|it| !self.games.contains_key(&**it))
            .unwrap_or_default()
            .into()
    }
}
