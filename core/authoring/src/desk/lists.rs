//! Putting an item in one of an object's lists, and taking it out.

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::{KeySpec, Kind, Modifier, Statement};
use skywright_syntax::Edit;

use super::objects::last_root;
use super::{Desk, Result, written};

impl Desk {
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
}

pub(super) fn items(index: &Index, kind: Kind, name: &str, key: &'static KeySpec) -> Vec<String> {
    let merged = index.merged(kind, name);
    merged
        .parts()
        .filter(|it| std::ptr::eq(it.line.spec, key))
        .map(|it| it.item().to_owned())
        .collect()
}
