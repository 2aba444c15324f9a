//! Changing an object by its name.

use std::iter::once;
use std::sync::Arc;

use skywright_analysis::{Index, SourceFile};
use skywright_schema::{KeySpec, Kind, Modifier, Repeat, Statement, Symbol};
use skywright_syntax::{Edit, Tree};
use skywright_universe::Definition;

use super::adoption::{excerpt, slot_lines};
use super::lines::deletion;
use super::{Desk, DeskError, LineRef, Result, written};
use crate::addition::add_after;
use crate::{append_roots, heading, rename};

impl Desk {
    /// Defines a new object. `rest` follows its name, and its lines are indented with tabs.
    pub fn create(&mut self, kind: Kind, name: &str, rest: &str) -> Result {
        if name.trim().is_empty() || self.index.is_defined(Symbol::Object(kind), name) {
            return Err(DeskError::Taken);
        }
        let (file, heading) = (
            self.home_of(kind),
            heading(kind, name).ok_or(DeskError::Unwritable)?,
        );
        self.edit(&file, &[append_roots(file.tree(), &(heading + rest))]);
        Ok(())
    }

    /// Deletes the user's own definitions of an object. One that others define goes back to theirs.
    pub fn delete_object(&mut self, kind: Kind, name: &str) -> Result {
        let mut outcome = Err(DeskError::Foreign(name.to_owned()));
        loop {
            let index = Arc::clone(&self.index);
            let Some((number, definition)) = index
                .roots(kind, name)
                .rfind(|it| self.is_own(&index.files()[it.0]))
            else {
                return outcome;
            };
            let file = &index.files()[number];
            let root = file.tree().node(definition.node);
            let mark = root
                .previous()
                .filter(|_| definition.overwrites)
                .map(|it| deletion(it.root()));
            let span = once(deletion(root))
                .chain(mark)
                .map(|it| it.span)
                .reduce(|a, b| a.cover(b));
            self.edit(file, &Vec::from_iter(span.map(|it| Edit::replace(it, ""))));
            outcome = Ok(());
        }
    }

    /// Renames an object wherever it is named.
    pub fn rename(&mut self, kind: Kind, from: &str, to: &str) -> Result {
        let index = Arc::clone(&self.index);
        for change in rename(&index, Symbol::Object(kind), from, to)? {
            if !self.is_own(change.file) {
                return Err(DeskError::Foreign(from.to_owned()));
            }
            self.edit(change.file, &change.edits);
        }
        Ok(())
    }

    /// Gives an object a value of which it has only one, such as a position.
    pub fn set(
        &mut self,
        kind: Kind,
        name: &str,
        key: &'static KeySpec,
        arguments: &[impl AsRef<str>],
    ) -> Result {
        let index = Arc::clone(&self.index);
        let tokens = Vec::from_iter(
            key.words
                .iter()
                .copied()
                .chain(arguments.iter().map(AsRef::as_ref)),
        );
        let merged = index.merged(kind, name);
        match merged
            .parts()
            .rfind(|it| it.line.spec.words == key.words && it.line.modifier.is_none())
        {
            Some(part) => self.rewrite(
                &LineRef::new(&index.files()[part.origin], part.line.node),
                &tokens,
            ),
            None => self.add_line(kind, name, &written(&tokens)?).map(drop),
        }
    }

    /// Adds a line to an object, beside any others of its key, and so that it takes none away.
    pub fn add_line(&mut self, kind: Kind, name: &str, text: &str) -> Result<LineRef> {
        let index = Arc::clone(&self.index);
        let (file, definition) = last_root(&index, kind, name)?;
        let tree = Tree::parse(text);
        let table = file.statement(definition).and_then(|it| it.spec.children());
        let new = table
            .zip(tree.roots().next())
            .and_then(|(table, node)| table.parse(node));
        let mut root = self.block(definition, &[])?;
        let Some(new) = new else {
            return self.append_to(&root, text);
        };

        let (mut text, index) = (text.to_owned(), Arc::clone(&self.index));
        let (file, definition) = last_root(&index, kind, name)?;
        let own = Vec::from_iter(
            file.statement(definition)
                .iter()
                .flat_map(Statement::children)
                .filter(|it| it.slot() == new.slot()),
        );
        let is_first = definition.overwrites || index.roots(kind, name).count() == 1;
        if new.spec.restarts.is_some() && !is_first && own.iter().all(|it| it.modifier.is_some()) {
            if new.table().modifiers.contains(&Modifier::Add) && new.spec.repeat == Repeat::Lists {
                text.insert_str(0, "add ");
            } else {
                let kept = slot_lines(&index.merged(kind, name), &[], &new);
                text.insert_str(0, &String::from_iter(kept.iter().map(excerpt)));
            }
        }
        match own.last() {
            Some(last) => self.edit(file, &[add_after(last.node, &text)]),
            None => drop(self.append_to(&root, &text)?),
        }
        root = self.block(definition, &[])?;
        let (file, node) = root.resolve(&self.index)?;
        let added = new
            .table()
            .read(node.children())
            .filter(|it| it.slot() == new.slot())
            .last();
        Ok(LineRef::new(file, added.ok_or(DeskError::Stale)?.node))
    }

    /// The file of the plugin that has the most of a kind, or else one that is named after it.
    pub(super) fn home_of(&self, kind: Kind) -> Arc<SourceFile> {
        let count = |file: &SourceFile| {
            file.definitions()
                .iter()
                .filter(|it| it.kind == kind)
                .count()
        };
        let own =
            self.index.files().iter().filter(|it| {
                self.is_own(it) && it.path().starts_with(&self.plugin) && count(it) > 0
            });
        own.max_by_key(|it| count(it)).cloned().unwrap_or_else(|| {
            self.file_called(match kind {
                Kind::System | Kind::Planet | Kind::Galaxy | Kind::Wormhole | Kind::Star => "map",
                Kind::Ship | Kind::Shipyard | Kind::Fleet | Kind::Person => "ships",
                Kind::Outfit | Kind::Outfitter | Kind::Effect => "outfits",
                Kind::Mission
                | Kind::Conversation
                | Kind::Event
                | Kind::Phrase
                | Kind::News
                | Kind::Start => "story",
                Kind::Government => "governments",
                _ => "other",
            })
        })
    }
}

/// The definition of an object that loads last, with its file.
pub(super) fn last_root<'a>(
    index: &'a Index,
    kind: Kind,
    name: &str,
) -> Result<(&'a SourceFile, &'a Definition)> {
    let (number, definition) = index
        .roots(kind, name)
        .next_back()
        .ok_or(DeskError::Stale)?;
    Ok((&index.files()[number], definition))
}
