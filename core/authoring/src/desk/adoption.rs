//! Bringing a line of someone else's into the user's plugin, with no change to what the game reads.

use std::fmt::Write;
use std::iter::once;
use std::sync::Arc;

use skywright_analysis::SourceFile;
use skywright_schema::{Kind, Modifier, Repeat, Statement, lines_down_to};
use skywright_syntax::Node;
use skywright_universe::{Definition, Merged};

use super::objects::last_root;
use super::{Desk, DeskError, LineRef, Result, written};
use crate::{append_roots, overriding_copy};

impl Desk {
    /// The line itself if it is the user's own, or else its copy in the smallest override.
    pub(super) fn adopt(&mut self, line: &LineRef) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let (file, node) = line.resolve(&index)?;
        if self.is_own(file) {
            return Ok(line.clone());
        }
        let (object, path) = (owner(file, node)?, lines_down_to(node, file.root_table()));
        let depth = path
            .iter()
            .take_while(|it| it.spec.repeat == Repeat::Merges)
            .count();
        let (Some(part), 1..) = (path.get(depth), depth) else {
            return match path.last().is_some_and(|it| it.node.id() == node.id()) && depth > 0 {
                true => self.block(object, &path[1..]),
                false => self.adopt_whole(object, node),
            };
        };
        let merged = index.merged(object.kind, &object.name);
        let (copy, nodes) = match part.spec.repeat {
            Repeat::Replaces | Repeat::ReplacesItem => (excerpt(part), vec![*part]),
            Repeat::Lists if is_removable(part, &slot_lines(&merged, &path[1..depth], part)) => (
                format!("{}\nadd {}", removal(part)?, excerpt(part)),
                vec![*part],
            ),
            _ if part.spec.restarts.is_some() => {
                let all = slot_lines(&merged, &path[1..depth], part);
                (all.iter().map(excerpt).collect(), all)
            }
            _ => return self.adopt_whole(object, node),
        };
        let block = self.block(object, &path[1..depth])?;
        self.append_to(&block, copy.trim_end())?;
        self.counterpart(&block, nodes.iter().map(|it| it.node), node)
    }

    /// Likewise, but the copy stands among copies of all the lines beside it.
    pub(super) fn adopt_with_siblings(&mut self, line: &LineRef) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let (file, node) = line.resolve(&index)?;
        match self.is_own(file) {
            true => Ok(line.clone()),
            false => self.adopt_whole(owner(file, node)?, node),
        }
    }

    /// Undoes a line of someone else's.
    pub(super) fn disown(&mut self, line: &LineRef) -> Result {
        let index = Arc::clone(&self.index);
        let (file, node) = line.resolve(&index)?;
        let (object, path) = (owner(file, node)?, lines_down_to(node, file.root_table()));
        let copy = match &path[..] {
            [root, part]
                if root.spec.repeat == Repeat::Merges
                    && part.node.id() == node.id()
                    && is_removable(
                        part,
                        &slot_lines(&index.merged(object.kind, &object.name), &[], part),
                    ) =>
            {
                let root = self.block(object, &[])?;
                return self.append_to(&root, &removal(part)?).map(drop);
            }
            // The copy of a list takes the place of the original, as long as a line of it is left.
            [_, list, rest @ ..]
                if list.spec.restarts.is_some()
                    && (!rest.is_empty()
                        || slot_lines(&index.merged(object.kind, &object.name), &[], list)
                            .len()
                            > 1) =>
            {
                self.adopt(line)?
            }
            _ if node.parent().is_none() || object.kind == Kind::Planet => {
                return Err(DeskError::Foreign(node.text().to_owned()));
            }
            _ => self.adopt_whole(object, node)?,
        };
        self.remove(&copy)
    }

    /// The last root of an object, and the blocks under it, made in the user's plugin if need be.
    pub(super) fn block(
        &mut self,
        object: &Definition,
        headings: &[Statement<'_>],
    ) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let (file, last) = last_root(&index, object.kind, &object.name)?;
        let root = file.statement(last).ok_or(DeskError::Stale)?;
        let mut block = match root.spec.repeat {
            _ if self.is_own(file) => LineRef::new(file, root.node),
            Repeat::Merges => self.append_root(object, root.node.text())?,
            _ => self.adopt_whole(object, root.node)?,
        };
        for heading in headings {
            let (file, node) = block.resolve(&self.index)?;
            block = match node
                .children()
                .filter(|it| it.text() == heading.node.text())
                .last()
            {
                Some(found) => LineRef::new(file, found),
                None => self.append_to(&block, heading.node.text())?,
            };
        }
        Ok(block)
    }

    fn adopt_whole(&mut self, object: &Definition, node: Node<'_>) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let copy = overriding_copy(&index, object.kind, &object.name)
            .ok_or_else(|| DeskError::Foreign(object.name.to_string()))?;
        let last = self.append_root(object, &copy)?;
        let roots = index
            .roots(object.kind, &object.name)
            .map(|(file, it)| index.files()[file].tree().node(it.node));
        self.counterpart(&last, roots, node)
    }

    /// Adds roots of an object where they load after its others. Gives the last of them.
    fn append_root(&mut self, object: &Definition, roots: &str) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let mut files = index
            .roots(object.kind, &object.name)
            .map(|it| &index.files()[it.0]);
        let file = files
            .rfind(|it| self.is_own(it))
            .cloned()
            .unwrap_or_else(|| self.home_of(object.kind));
        self.edit(&file, &[append_roots(file.tree(), roots)]);
        let file = self.index.file(file.path()).ok_or(DeskError::Stale)?;
        Ok(LineRef::new(
            file,
            file.tree().roots().last().ok_or(DeskError::Stale)?,
        ))
    }

    /// The copy of `node`, given that copies of `originals` are the last lines up to the end of `block`.
    fn counterpart<'a>(
        &self,
        block: &LineRef,
        originals: impl Iterator<Item = Node<'a>>,
        node: Node<'_>,
    ) -> Result<LineRef> {
        let is_other =
            |it: &Node<'_>| !(std::ptr::eq(it.tree(), node.tree()) && it.id() == node.id());
        let later = originals
            .flat_map(|it| once(it).chain(it.descendants()))
            .skip_while(is_other)
            .count()
            .checked_sub(1);
        let (file, block) = block.resolve(&self.index)?;
        let mut backward =
            std::iter::successors(block.descendants().last().or(Some(block)), |it| {
                it.previous()
            });
        let copy = later.and_then(|it| backward.nth(it));
        Ok(LineRef::new(file, copy.ok_or(DeskError::Stale)?))
    }
}

fn owner<'a>(file: &'a SourceFile, node: Node<'_>) -> Result<&'a Definition> {
    file.owner_of(node.span())
        .ok_or_else(|| DeskError::Foreign(node.text().to_owned()))
}

/// The lines that are left of the list that `line` belongs to, under some blocks of an object.
pub(super) fn slot_lines<'a>(
    merged: &Merged<'a, usize>,
    headings: &[Statement<'_>],
    line: &Statement<'_>,
) -> Vec<Statement<'a>> {
    let block = headings.iter().try_fold(merged, |block, heading| {
        block
            .parts()
            .find(|it| it.line.slot() == heading.slot())?
            .block
            .as_ref()
    });
    let mut lines = Vec::from_iter(
        block
            .into_iter()
            .flat_map(Merged::parts)
            .map(|it| it.line)
            .filter(|it| it.slot() == line.slot()),
    );
    lines.dedup_by_key(|it| (std::ptr::from_ref(it.node.tree()), it.node.id()));
    lines
}

/// Whether a `remove` line can undo this one and no other of its list.
fn is_removable(line: &Statement<'_>, list: &[Statement<'_>]) -> bool {
    let is_named = line.spec.repeat == Repeat::Lists
        && !line.spec.required.is_empty()
        && list.iter().filter(|it| it.text(0) == line.text(0)).count() <= 1;
    line.table().modifiers.contains(&Modifier::Remove)
        && !line.spec.refused.contains(&Modifier::Remove)
        && (is_named || line.spec.repeat == Repeat::Replaces)
}

fn removal(line: &Statement<'_>) -> Result<String> {
    let count = match line.spec.repeat {
        Repeat::Lists if line.spec.is_open_ended => usize::MAX,
        Repeat::Lists => 1,
        _ => 0,
    };
    let key = once(Modifier::Remove.keyword()).chain(line.spec.words.iter().copied());
    written(&Vec::from_iter(
        key.chain(line.arguments().take(count).map(|it| it.text)),
    ))
}

/// A line without its `add`, and those under it, indented with tabs.
pub(super) fn excerpt(line: &Statement<'_>) -> String {
    let node = line.node;
    let start = node
        .token(usize::from(line.modifier == Some(Modifier::Add)))
        .map_or(0, |it| it.span.start() - node.span().start());
    let mut text = format!("{}\n", &node.text()[start..]);
    for below in node.descendants() {
        let _ = writeln!(
            text,
            "{}{}",
            "\t".repeat(
                below
                    .ancestors()
                    .take_while(|it| it.id() >= node.id())
                    .count()
            ),
            below.text()
        );
    }
    text
}
