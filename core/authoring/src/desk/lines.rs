//! Changing one line, wherever it stands.

use std::sync::Arc;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::{Argument, Modifier, Repeat, Statement, Symbol, lines_down_to};
use skywright_syntax::{Edit, Node, Span, Tree, apply_edits, parse_number, quote};

use super::adoption::slot_lines;
use super::{Desk, DeskError, LineRef, Result, written};
use crate::addition::{add_below, end_of};

impl Desk {
    /// Gives a line these tokens. Those that already read so stay as they are written.
    pub fn rewrite(&mut self, line: &LineRef, tokens: &[impl AsRef<str>]) -> Result {
        let (file, node) = line.resolve(&self.index)?;
        let tokens = &keeping_numbers(file, node, tokens);
        if rewriting(node, tokens)?.is_empty() {
            return Ok(());
        }
        if !self.is_own(file) {
            check_name(file, node, tokens)?;
        }
        let has_add = |node: Node<'_>| node.first().text == Modifier::Add.keyword();
        let had_add = has_add(node);
        let (line, index) = (self.adopt(line)?, Arc::clone(&self.index));
        let (file, node) = line.resolve(&index)?;
        // Its copy may have gained an `add`, or lost one.
        let tokens = tokens
            .iter()
            .map(String::as_str)
            .skip(usize::from(had_add && !has_add(node)));
        let gained = (has_add(node) && !had_add).then_some(Modifier::Add.keyword());
        let tokens = Vec::from_iter(gained.into_iter().chain(tokens));
        self.edit(file, &rewriting(node, &tokens)?);
        let revised = self.index.file(file.path()).ok_or(DeskError::Stale)?;
        let rewritten = revised.tree().node_at(node.span().start());
        check_key(
            statement(file, node),
            rewritten.and_then(|it| statement(revised, it)),
        )
    }

    /// Adds lines, which are indented with tabs, as the last under a line. Gives the first of them.
    pub fn add_under(&mut self, parent: &LineRef, lines: &str) -> Result<LineRef> {
        let parent = self.adopt(parent)?;
        self.append_to(&parent, lines)
    }

    /// Takes a line away, with all that is under it.
    pub fn remove(&mut self, line: &LineRef) -> Result {
        let index = Arc::clone(&self.index);
        let (file, node) = line.resolve(&index)?;
        if !self.is_own(file) {
            return self.disown(line);
        }
        // Without the last line of a list that replaces another, the game would read that other.
        if let (Some(object), [_, list]) = (
            file.owner_of(node.span()),
            &lines_down_to(node, file.root_table())[..],
        ) && list.node.id() == node.id()
            && list.spec.restarts.is_some()
        {
            let count = |index: &Index| {
                slot_lines(&index.merged(object.kind, &object.name), &[], list).len()
            };
            self.delete(file, node);
            if count(&self.index) >= count(&index) && list.modifier.is_none() {
                self.index = Arc::clone(&index);
                let clears = list
                    .table()
                    .modifiers
                    .contains(&Modifier::Remove)
                    .then(|| format!("remove {}", list.spec.spelling()));
                self.edit(
                    file,
                    &[Edit::replace(
                        node.subtree_span(),
                        clears.ok_or(DeskError::Irreplaceable)?,
                    )],
                );
            }
        } else {
            self.delete(file, node);
        }
        Ok(())
    }

    /// Lets a line and all that is under it change places with the next line at its level.
    pub fn swap_with_next(&mut self, line: &LineRef) -> Result {
        let (line, index) = (self.adopt_with_siblings(line)?, Arc::clone(&self.index));
        let (file, node) = line.resolve(&index)?;
        let [first, second] = [node, node.next_sibling().ok_or(DeskError::Stale)?]
            .map(|it| (it.span().start()..end_of(it)).into());
        let text = |span: Span| &file.tree().text()[span.range()];
        self.edit(
            file,
            &[
                Edit::replace(first, text(second)),
                Edit::replace(second, text(first)),
            ],
        );
        Ok(())
    }

    /// Like [`Self::add_under`], for a line that is the user's own.
    pub(super) fn append_to(&mut self, parent: &LineRef, lines: &str) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let (file, node) = parent.resolve(&index)?;
        let count = node.children().count();
        self.edit(file, &[add_below(node, lines)]);
        let (file, node) = parent.resolve(&self.index)?;
        Ok(LineRef::new(
            file,
            node.children().nth(count).ok_or(DeskError::Stale)?,
        ))
    }

    /// Deletes a line of the user's own, and an override that is left with nothing in it.
    pub(super) fn delete(&mut self, file: &SourceFile, node: Node<'_>) {
        let is_override = |root: &Node<'_>| {
            let Some(it) = file
                .owner_of(root.span())
                .filter(|it| it.node == root.id() && !it.overwrites)
            else {
                return false;
            };
            let has_earlier = self
                .index
                .roots(it.kind, &it.name)
                .next()
                .is_some_and(|first| !std::ptr::eq(first.1, it));
            has_earlier && root.children().count() == 1
        };
        let node = node.parent().filter(is_override).unwrap_or(node);
        self.edit(file, &[deletion(node)]);
    }
}

/// A root takes one blank line along, so that adding it and deleting it leaves no trace.
pub(super) fn deletion(node: Node<'_>) -> Edit {
    let (text, lines) = (node.tree().text(), node.tree().lines());
    let is_blank = |line| node.parent().is_none() && lines.content(text, line).is_empty();
    let first = node.line() - usize::from(node.line() > 0 && is_blank(node.line() - 1));
    let next = lines.line_at(end_of(node)) + 1;
    let span = match first.checked_sub(1) {
        Some(before) => lines.content(text, before).end..end_of(node),
        None => {
            lines.content(text, 0).start
                ..lines
                    .content(text, next + usize::from(is_blank(next)))
                    .start
        }
    };
    Edit::replace(span.into(), "")
}

fn statement<'a>(file: &SourceFile, node: Node<'a>) -> Option<Statement<'a>> {
    lines_down_to(node, file.root_table())
        .pop()
        .filter(|it| it.node.id() == node.id())
}

/// The tokens, with each number that has not changed spelt as it was. Names are not numbers: `7` and
/// `007` are two.
fn keeping_numbers(file: &SourceFile, node: Node<'_>, tokens: &[impl AsRef<str>]) -> Vec<String> {
    let mut tokens = Vec::from_iter(tokens.iter().map(|it| it.as_ref().to_owned()));
    if let Some(line) = statement(file, node) {
        let key = key_length(&line);
        for ((argument, old), new) in line.typed_arguments().zip(tokens.iter_mut().skip(key)) {
            let is_same = old.number().is_some_and(|it| parse_number(new) == Some(it));
            if matches!(argument, Argument::Number(_)) && is_same {
                old.text.clone_into(new);
            }
        }
    }
    tokens
}

/// How many tokens stand before a line's arguments.
pub(super) fn key_length(line: &Statement<'_>) -> usize {
    line.node.tokens().len() - line.arguments().len()
}

/// Refuses a new name for an item of someone else's that an override cannot take away.
fn check_name(file: &SourceFile, node: Node<'_>, tokens: &[String]) -> Result {
    if let [blocks @ .., item] = &lines_down_to(node, file.root_table())[..]
        && blocks.iter().all(|it| it.spec.repeat == Repeat::Merges)
        && item.node.id() == node.id()
        && (item.spec.repeat == Repeat::ReplacesItem
            || item.spec.words.is_empty() && item.spec.restarts.is_none())
        && let Some(name) = item.text(0)
        && tokens.get(key_length(item)).map(String::as_str) != Some(name)
    {
        return Err(DeskError::Unrenamable(name.to_owned()));
    }
    Ok(())
}

/// Refuses a new value that the game takes for a key, such as a paragraph that says `choice`.
fn check_key(old: Option<Statement<'_>>, new: Option<Statement<'_>>) -> Result {
    let (Some(old), Some(new)) = (old, new) else {
        return Ok(());
    };
    let key = key_length(&old);
    let texts = |line: Statement<'_>| {
        Vec::from_iter(line.node.tokens().map(|it| it.text.to_owned()).take(key))
    };
    // An attribute is picked from a list that holds the hull's own keys too.
    let is_attribute = old.spec.argument(0) == Some(Argument::Declares(Symbol::Attribute));
    match new.node.token(key) {
        Some(word) if key_length(&new) > key && texts(old) == texts(new) && !is_attribute => {
            Err(DeskError::Keyword(word.text.to_owned()))
        }
        _ => Ok(()),
    }
}

/// The edits after which a line reads as these tokens.
pub(super) fn rewriting(node: Node<'_>, tokens: &[impl AsRef<str>]) -> Result<Vec<Edit>> {
    let edits = token_edits(node, tokens)?;
    let (tree, start) = (node.tree(), node.span().start());
    let end = tree
        .lines()
        .content(tree.text(), node.line())
        .end
        .max(node.span().end());
    let local = Vec::from_iter(edits.iter().map(|it| {
        Edit::replace(
            (it.span.start() - start..it.span.end() - start).into(),
            &it.text,
        )
    }));
    let result = Tree::parse(apply_edits(&tree.text()[start..end], &local));
    let read = result.nodes().flat_map(Node::tokens).map(|it| it.text);
    if read.eq(tokens.iter().map(AsRef::as_ref)) {
        return Ok(edits);
    }
    // Tokens that touch, or a quotation mark that is never closed, would take in the new text.
    Ok(vec![Edit::replace(node.span(), written(tokens)? + " ")])
}

fn token_edits(node: Node<'_>, tokens: &[impl AsRef<str>]) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (old, new) in node
        .tokens()
        .zip(tokens)
        .filter(|(old, new)| old.text != new.as_ref())
    {
        let mark = node.tree().text()[old.span.range()].chars().next();
        edits.push(Edit::replace(
            old.span,
            quote(new.as_ref(), mark).ok_or(DeskError::Unwritable)?,
        ));
    }
    let (count, end) = (node.tokens().len(), node.span().end());
    if tokens.len() > count {
        edits.push(Edit::insert(
            end,
            format!(" {}", written(&tokens[count..])?),
        ));
    } else if tokens.len() < count {
        let last = tokens
            .len()
            .checked_sub(1)
            .and_then(|it| node.token(it))
            .ok_or(DeskError::Unwritable)?;
        edits.push(Edit::replace((last.span.end()..end).into(), ""));
    }
    Ok(edits)
}
