//! Visiting every line of a file that the schema can speak of.

use skywright_syntax::{Node, Tree};
use smallvec::SmallVec;

use crate::tables::ConditionKey;
use crate::{Body, Statement, Table};

/// A line met by [`walk`].
#[derive(Clone, Copy, Debug)]
pub enum Line<'tree> {
    /// Its table knows it.
    Known(Statement<'tree>),
    /// This table does not.
    Unknown(Node<'tree>, &'static Table),
    /// It is the first under a key whose children the game never reads.
    Ignored(Node<'tree>),
}

/// Calls `visit` for the lines of `tree` in the order of the text, each with the lines that it
/// stands under, outermost first. What lies under a line that is not known is left out.
pub fn walk<'tree>(
    tree: &'tree Tree,
    roots: &'static Table,
    mut visit: impl FnMut(Line<'tree>, &[Statement<'tree>]),
) {
    tree.roots()
        .for_each(|root| walk_root(root, roots, &mut visit));
}

/// Like [`walk`], for one root.
pub fn walk_root<'tree>(
    root: Node<'tree>,
    roots: &'static Table,
    mut visit: impl FnMut(Line<'tree>, &[Statement<'tree>]),
) {
    // An explicit stack, since some tables contain themselves.
    let mut open = SmallVec::<[Statement<'tree>; 8]>::new();
    let mut next = Some(root);
    loop {
        let Some(node) = next else {
            match open.pop() {
                Some(parent) if !open.is_empty() => next = parent.node.next_sibling(),
                _ => return,
            }
            continue;
        };
        next = node.next_sibling().filter(|_| !open.is_empty());
        let table = open
            .last()
            .and_then(|it| it.spec.children())
            .unwrap_or(roots);
        let Some(statement) = table.parse(node) else {
            visit(Line::Unknown(node, table), &open);
            continue;
        };
        visit(Line::Known(statement), &open);
        let child = node.children().next();
        let Some(child) = child.filter(|_| statement.spec.body != Body::Opaque) else {
            continue;
        };
        open.push(statement);
        next = Some(child);
        if statement.spec.children.is_none() {
            visit(Line::Ignored(child), &open);
            next = None;
        }
    }
}

/// A node and those that it stands under, outermost first, as far as the schema knows them.
pub fn lines_down_to<'tree>(node: Node<'tree>, roots: &'static Table) -> Vec<Statement<'tree>> {
    let nodes = Vec::from_iter(std::iter::once(node).chain(node.ancestors()));
    let mut table = Some(roots);
    let read = |node| {
        let line = table?.parse(node)?;
        // Tests nest within `and` and `or`, which no table describes.
        table = if line.is(ConditionKey::Test) {
            table
        } else {
            line.spec.children()
        };
        Some(line)
    };
    nodes.into_iter().rev().map_while(read).collect()
}
