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
    table: Arc<Table>,
    /// Those that follow the table's. While that is shared, a few new names need no copy of it.
    recent: Arc<Table>,
    /// Whether a new name gets the id of the empty one, so that nothing need be copied.
    is_closed: bool,
}

type Table = IndexSet<Arc<str>, FxBuildHasher>;

impl Default for Names {
    fn default() -> Self {
        Self {
            table: Arc::new(std::iter::once("".into()).collect()),
            recent: Arc::default(),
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
        self.find(name).unwrap_or_else(|| match self.is_closed {
            true => Id::at(0),
            false => Id::at(self.push(name.into())),
        })
    }

    fn push(&mut self, name: Arc<str>) -> usize {
        const MOST_RECENT: usize = 256;
        if Arc::strong_count(&self.table) > 1 && self.recent.len() < MOST_RECENT {
            return self.table.len() + Arc::make_mut(&mut self.recent).insert_full(name).0;
        }
        let table = Arc::make_mut(&mut self.table);
        if !self.recent.is_empty() {
            table.extend(std::mem::take(&mut self.recent).iter().cloned());
        }
        table.insert_full(name).0
    }

    pub(crate) fn find<T>(&self, name: &str) -> Option<Id<T>> {
        let recent = || Some(self.table.len() + self.recent.get_index_of(name)?);
        self.table.get_index_of(name).or_else(recent).map(Id::at)
    }

    pub(crate) fn name<T>(&self, id: Id<T>) -> &Arc<str> {
        let recent = || &self.recent[id.index - self.table.len()];
        self.table.get_index(id.index).unwrap_or_else(recent)
    }
}

impl<T> Id<T> {
    fn at(index: usize) -> Self {
        Self {
            index,
            object: PhantomData,
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_last_however_the_table_is_shared() {
        let (mut names, mut copies) = (Names::default(), Vec::new());
        for number in 0..1000 {
            let id = names.intern::<()>(&number.to_string());
            copies.push((id, names.clone()));
        }
        for (number, (id, copy)) in copies.iter().enumerate() {
            assert_eq!(
                [copy, &names].map(|it| it.name(*id).parse()),
                [Ok(number), Ok(number)]
            );
            assert_eq!(names.find(&number.to_string()), Some(*id));
            assert_eq!(copy.find::<()>(&(number + 1).to_string()), None);
        }
    }
}
