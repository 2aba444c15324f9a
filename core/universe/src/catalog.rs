//! The objects of one type.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};
use skywright_syntax::Tree;

use crate::id::Names;
use crate::{Definition, Id, Object};

/// Sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Catalog<T> {
    pub(crate) entries: Arc<IndexMap<Id<T>, Entry<T>, FxBuildHasher>>,
    /// Of all the definitions of its type, unless single objects have been changed since.
    fingerprint: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry<T> {
    pub(crate) object: Arc<T>,
    /// Of the text of all the definitions that were folded into it.
    pub(crate) fingerprint: u64,
}

impl<T: Object + Clone> Catalog<T> {
    /// An object of its own to change, which is made if need be.
    pub(crate) fn edit(&mut self, name: &str, names: &mut Names) -> &mut T {
        let entry = self.entry_mut(name, names);
        entry.fingerprint = 0;
        Arc::make_mut(&mut entry.object)
    }

    /// Makes one object anew from all its definitions, or drops it if it has none.
    pub(crate) fn amend(&mut self, name: &str, parts: &[(&Tree, &Definition)], names: &mut Names) {
        let id = names.intern(name);
        if parts.is_empty() {
            self.fingerprint = None;
            Arc::make_mut(&mut self.entries).shift_remove(&id);
        } else {
            let entry = self.folded(id, parts, names);
            *self.entry_mut(name, names) = entry;
        }
    }

    /// Takes the definitions of its type in load order.
    pub(crate) fn rebuilt(
        &self,
        definitions: &mut [(&Tree, &Definition)],
        names: &mut Names,
    ) -> Self {
        let fingerprint = fingerprint_of(definitions);
        if self.fingerprint == Some(fingerprint) {
            return self.clone();
        }
        definitions.sort_by(|a, b| a.1.name.cmp(&b.1.name));
        let mut entries = IndexMap::with_capacity_and_hasher(definitions.len(), FxBuildHasher);
        for parts in definitions.chunk_by(|a, b| a.1.name == b.1.name) {
            let id = names.intern(&parts[0].1.name);
            entries.insert(id, self.folded(id, parts, names));
        }
        Self {
            entries: Arc::new(entries),
            fingerprint: Some(fingerprint),
        }
    }

    fn entry_mut(&mut self, name: &str, names: &mut Names) -> &mut Entry<T> {
        let id = names.intern(name);
        self.fingerprint = None;
        let entries = Arc::make_mut(&mut self.entries);
        let index = entries.partition_point(|&other, _| **names.name(other) < *name);
        if !entries.contains_key(&id) {
            entries.shift_insert(index, id, Entry::default());
        }
        &mut entries[index]
    }

    /// Shares the object that it has, if that was made from the same text.
    fn folded(&self, id: Id<T>, parts: &[(&Tree, &Definition)], names: &mut Names) -> Entry<T> {
        let fingerprint = fingerprint_of(parts);
        if let Some(entry) = self
            .entries
            .get(&id)
            .filter(|it| it.fingerprint == fingerprint)
        {
            return entry.clone();
        }
        let mut object = T::default();
        for (tree, definition) in parts {
            if definition.overwrites {
                object.reset();
            }
            object.load(tree.node(definition.node), names);
        }
        Entry {
            object: Arc::new(object),
            fingerprint,
        }
    }
}

fn fingerprint_of(definitions: &[(&Tree, &Definition)]) -> u64 {
    let mut hasher = FxHasher::default();
    for (_, definition) in definitions {
        (definition.fingerprint, definition.overwrites).hash(&mut hasher);
    }
    hasher.finish()
}
