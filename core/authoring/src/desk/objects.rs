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

    /// Puts an item, such as a link or an attribute, in one of an object's lists, or takes it out.
    pub fn list(
        &mut self,
        kind: Kind,
        name: &str,
        key: &'static KeySpec,
        item: &str,
        is_listed: bool,
    ) -> Result {
        let mut wanted = items(&self.index, kind, name, key);
        if wanted.iter().any(|it| it == item) == is_listed {
            return Ok(());
        }
        wanted.retain(|it| it != item);
        wanted.extend(is_listed.then(|| item.to_owned()));
        // Undoing a line of the user's own is the smaller change, but may bring back a whole list
        // that the line had replaced.
        while self.strike(kind, name, key, item, is_listed)? {}
        let present = items(&self.index, kind, name, key);
        let line = |item: &String| written(&[key.words, &[item]].concat());
        for extra in present.iter().filter(|it| !wanted.contains(it)) {
            self.add_removal(kind, name, &line(extra)?)?;
        }
        for lacking in wanted.iter().filter(|it| !present.contains(it)) {
            self.add_item(kind, name, key, lacking, &line(lacking)?)?;
        }
        Ok(())
    }

    fn add_removal(&mut self, kind: Kind, name: &str, line: &str) -> Result {
        let index = Arc::clone(&self.index);
        let root = self.block(last_root(&index, kind, name)?.1, &[])?;
        self.append_to(&root, &format!("{} {line}", Modifier::Remove.keyword()))
            .map(drop)
    }

    /// A list of words grows on its own line.
    fn add_item(
        &mut self,
        kind: Kind,
        name: &str,
        key: &'static KeySpec,
        item: &str,
        line: &str,
    ) -> Result {
        let index = Arc::clone(&self.index);
        let (file, definition) = last_root(&index, kind, name)?;
        let last = file
            .statement(definition)
            .iter()
            .flat_map(Statement::children)
            .filter(|it| std::ptr::eq(it.spec, key))
            .last();
        match last.filter(|it| key.is_open_ended && !it.removes() && self.is_own(file)) {
            Some(last) => self.edit(
                file,
                &[Edit::insert(
                    last.node.span().end(),
                    format!(" {}", written(&[item])?),
                )],
            ),
            None => drop(self.add_line(kind, name, line)?),
        }
        Ok(())
    }

    /// Takes an item off one of the user's own lines that remove it, or else that list it. Says
    /// whether there was one.
    fn strike(
        &mut self,
        kind: Kind,
        name: &str,
        key: &'static KeySpec,
        item: &str,
        removes: bool,
    ) -> Result<bool> {
        let index = Arc::clone(&self.index);
        let roots = index
            .roots(kind, name)
            .map(|(number, it)| (&index.files()[number], it))
            .filter(|it| self.is_own(it.0));
        let lines = roots.flat_map(|(file, it)| {
            file.statement(it)
                .into_iter()
                .flat_map(|it| it.children())
                .map(move |line| (file, line))
        });
        let holds = |line: &Statement<'_>| {
            std::ptr::eq(line.spec, key)
                && line.removes() == removes
                && line.arguments().any(|it| it.text == item)
        };
        let Some((file, line)) = lines.filter(|it| holds(&it.1)).last() else {
            return Ok(false);
        };
        let tokens = Vec::from_iter(line.node.tokens());
        match tokens
            .iter()
            .rposition(|it| it.text == item)
            .filter(|_| key.is_open_ended && line.arguments().len() > 1)
        {
            Some(place) => self.edit(
                file,
                &[Edit::replace(
                    (tokens[place - 1].span.end()..tokens[place].span.end()).into(),
                    "",
                )],
            ),
            None => self.delete(file, line.node),
        }
        Ok(true)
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

fn last_root<'a>(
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

pub(super) fn items(index: &Index, kind: Kind, name: &str, key: &'static KeySpec) -> Vec<String> {
    let merged = index.merged(kind, name);
    merged
        .parts()
        .filter(|it| std::ptr::eq(it.line.spec, key))
        .map(|it| it.item().to_owned())
        .collect()
}
