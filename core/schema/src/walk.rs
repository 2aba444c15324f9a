//! Visiting every line of a file that the schema describes.

use skywright_syntax::Tree;

use crate::tables::RootKey;
use crate::{Key, Statement, Table};

/// A line met by [`walk`].
#[derive(Clone, Copy, Debug)]
pub struct Visit<'tree> {
    /// The line, as its table reads it.
    pub statement: Statement<'tree>,
    table: &'static Table,
    index: usize,
}

impl Visit<'_> {
    /// The key, if the line belongs to the table `K`.
    pub fn key<K: Key>(&self) -> Option<K> {
        std::ptr::eq(self.table, K::table()).then(|| K::ALL[self.index])
    }

    /// Whether the lines under this one belong to the table `K`.
    pub fn opens<K: Key>(&self) -> bool {
        self.statement
            .spec
            .children
            .is_some_and(|table| std::ptr::eq(table(), K::table()))
    }
}

/// The recognised lines of `tree` in the order of the text, skipping what lies under any other.
pub fn walk(tree: &Tree) -> impl Iterator<Item = Visit<'_>> {
    let mut roots = tree.roots();
    // An explicit stack, since some tables contain themselves and nesting has no limit.
    let mut open = Vec::new();
    std::iter::from_fn(move || {
        loop {
            let (table, node) = match open.last_mut() {
                None => (RootKey::table(), roots.next()?),
                Some((table, children)) => match Iterator::next(children) {
                    Some(child) => (*table, child),
                    None => {
                        open.pop();
                        continue;
                    }
                },
            };
            if let Some((index, statement)) = Statement::parse(table, node) {
                open.extend(
                    statement
                        .spec
                        .children
                        .map(|table| (table(), node.children())),
                );
                return Some(Visit {
                    statement,
                    table,
                    index,
                });
            }
        }
    })
}
