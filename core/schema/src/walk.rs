//! Visiting every line of a file that the schema can speak of.

use skywright_syntax::{Node, Tree};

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
    // An explicit stack, since some tables contain themselves and nesting has no limit.
    let mut open: Vec<Statement<'tree>> = Vec::new();
    let mut next = tree.roots().next();
    loop {
        let Some(node) = next else {
            match open.pop() {
                Some(parent) => next = parent.node.next_sibling(),
                None => return,
            }
            continue;
        };
        next = node.next_sibling();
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
