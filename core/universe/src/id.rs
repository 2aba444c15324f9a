use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Names an object of type `T`, defined or not, in a universe and in all that are rebuilt from it.
///
/// Ids depend on the history of edits, so they have no order.
pub struct Id<T> {
    index: usize,
    object: PhantomData<fn() -> T>,
}

/// The append-only table that ids index.
#[derive(Clone, Debug)]
pub struct Names {
    table: Arc<IndexSet<Arc<str>, FxBuildHasher>>,
    /// Whether a new name gets the id of the empty one, so that the table need not be copied.
    is_closed: bool,
}

impl Default for Names {
    fn default() -> Self {
        let table = Arc::new(std::iter::once("".into()).collect());
        Self {
            table,
            is_closed: false,
        }
    }
}

impl Names {
    pub(crate) fn closed(&self) -> Self {
        Self {
            is_closed: true,
            ..self.clone()
        }
    }

    pub(crate) fn intern<T>(&mut self, name: &str) -> Id<T> {
        self.find(name).unwrap_or_else(|| {
            let index = match self.is_closed {
                true => 0,
                false => Arc::make_mut(&mut self.table).insert_full(name.into()).0,
            };
            Id {
                index,
                object: PhantomData,
            }
        })
    }

    pub(crate) fn find<T>(&self, name: &str) -> Option<Id<T>> {
        self.table.get_index_of(name).map(|index| Id {
            index,
            object: PhantomData,
        })
    }

    pub(crate) fn name<T>(&self, id: Id<T>) -> &Arc<str> {
        &self.table[id.index]
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.index)
    }
}
