//! Reading and changing `plugin.txt`, one field at a time.

use std::sync::Arc;

use similar::{Algorithm, capture_diff_slices};
use skywright_analysis::{Scrutiny, SourceFile};
use skywright_schema::tables::{DependencyKey, ManifestKey};
use skywright_schema::{Key, KeySpec};
use skywright_syntax::{Edit, Node, Tree, apply_edits};

use super::lines::rewriting;
use super::{Desk, DeskError, Result, written};
use crate::addition::{add_after, add_before, add_below, end_of, indented};
use crate::append_roots;

/// Something that a plugin says of itself. Each is a list of texts, though some have at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestField {
    /// What players and other plugins know it by.
    Name,
    /// The paragraphs that describe it.
    About,
    /// Its own version.
    Version,
    /// Who made it.
    Authors,
    /// Words to find it by.
    Tags,
    /// The version of the game that it was made for.
    GameVersion,
    /// Plugins that it needs.
    Requires,
    /// Plugins that it can make use of.
    Optional,
    /// Plugins that it does not work with.
    Conflicts,
}

impl ManifestField {
    /// Whether it has at most one value.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Name | Self::Version | Self::GameVersion)
    }

    /// Its values, as the game reads them.
    pub fn read(self, manifest: &Tree) -> Vec<String> {
        let place = usize::from(self.spelling().key.is_some());
        let lines = self.lines(manifest).into_iter();
        Vec::from_iter(lines.filter_map(|it| Some(it.token(place)?.text.to_owned())))
    }

    /// The text of `manifest` with these values, and with every other byte as it was.
    pub fn write(self, manifest: &Tree, values: &[impl AsRef<str>]) -> Result<String> {
        let values = Vec::from_iter(values.iter().map(|it| it.as_ref().to_owned()));
        let mut tree = Tree::parse(manifest.text());
        let changed = |tree: &Tree, edits: &[Edit]| Tree::parse(apply_edits(tree.text(), edits));
        // From the end, so that the lines still to be changed keep their numbers.
        let changes = capture_diff_slices(Algorithm::Myers, &self.read(&tree), &values);
        for (_, old, new) in changes.iter().rev().map(|it| it.as_tag_tuple()) {
            for (number, value) in (old.start..).zip(&values[new.clone()]) {
                let tokens = Vec::from_iter(self.spelling().key.into_iter().chain([&**value]));
                let edits = match old.contains(&number) {
                    true => rewriting(self.lines(&tree)[number], &tokens)?,
                    false => vec![self.insertion(&tree, number, &written(&tokens)?)],
                };
                tree = changed(&tree, &edits);
            }
            for number in old.skip(new.len()).rev() {
                tree = changed(&tree, &removal(self.lines(&tree)[number]));
            }
        }
        // An earlier line that the last one overrode would now count.
        while let ([], [line, ..]) = (&values[..], &self.lines(&tree)[..]) {
            tree = changed(&tree, &removal(*line));
        }
        Ok(tree.text().to_owned())
    }

    fn spelling(self) -> Spelling {
        let word = |spec: &'static KeySpec| spec.words[0];
        let dependencies = word(ManifestKey::Dependencies.spec());
        let root = |key: ManifestKey| (vec![], Some(word(key.spec())));
        let list = |key: ManifestKey| (vec![word(key.spec())], None);
        let plugins = |key: DependencyKey| (vec![dependencies, word(key.spec())], None);
        let (headings, key) = match self {
            Self::Name => root(ManifestKey::Name),
            Self::About => root(ManifestKey::About),
            Self::Version => root(ManifestKey::Version),
            Self::Authors => list(ManifestKey::Authors),
            Self::Tags => list(ManifestKey::Tags),
            Self::GameVersion => (
                vec![dependencies],
                Some(word(DependencyKey::GameVersion.spec())),
            ),
            Self::Requires => plugins(DependencyKey::Requires),
            Self::Optional => plugins(DependencyKey::Optional),
            Self::Conflicts => plugins(DependencyKey::Conflicts),
        };
        Spelling { headings, key }
    }

    /// Those that hold its values.
    fn lines(self, tree: &Tree) -> Vec<Node<'_>> {
        let Spelling { headings, key } = self.spelling();
        let mut lines = lines_under(tree, &headings);
        lines.retain(|it| key.is_none_or(|key| it.first().text == key && it.token(1).is_some()));
        match self.is_single() {
            true => Vec::from_iter(lines.pop()),
            false => lines,
        }
    }

    /// Makes `line` that of the value with this number, under any headings that it lacks.
    fn insertion(self, tree: &Tree, number: usize, line: &str) -> Edit {
        let lines = self.lines(tree);
        if let Some(before) = number.checked_sub(1) {
            return add_after(lines[before], line);
        }
        if let Some(&first) = lines.first() {
            return add_before(first, &[line]);
        }
        let (mut headings, mut block) = (self.spelling().headings, line.to_owned());
        while let Some(heading) = headings.pop() {
            let mut peers = lines_under(tree, &headings).into_iter();
            match peers.rfind(|it| it.first().text == heading) {
                Some(parent) => return add_below(parent, &block),
                None => block = format!("{heading}\n{}", indented(&block)),
            }
        }
        match tree.roots().last() {
            Some(last) => add_after(last, &block),
            None => append_roots(tree, &block),
        }
    }
}

/// Where the lines of a field stand, and the word before each value if there is one.
struct Spelling {
    headings: Vec<&'static str>,
    key: Option<&'static str>,
}

fn lines_under<'a>(tree: &'a Tree, headings: &[&str]) -> Vec<Node<'a>> {
    let roots = Vec::from_iter(tree.roots());
    headings.iter().fold(roots, |lines, &heading| {
        let blocks = lines.into_iter().filter(|it| it.first().text == heading);
        blocks.flat_map(Node::children).collect()
    })
}

/// Takes a line away, and the headings that then stand over nothing. Comments between them stay.
fn removal(node: Node<'_>) -> Vec<Edit> {
    let (text, lines) = (node.tree().text(), node.tree().lines());
    let whole = |first: usize, last: usize| {
        let end = match last + 1 < lines.count() {
            true => lines.content(text, last + 1).start,
            false => text.len(),
        };
        Edit::replace((lines.content(text, first).start..end).into(), "")
    };
    let headings = std::iter::successors(node.parent(), |it| it.parent());
    let emptied = headings.take_while(|it| it.children().count() == 1);
    let mut edits = Vec::from_iter(emptied.map(|it| whole(it.line(), it.line())));
    edits.push(whole(node.line(), lines.line_at(end_of(node))));
    edits
}

impl Desk {
    /// Sets a field of the plugin's `plugin.txt`, which is made if there is none.
    pub fn describe(&mut self, field: ManifestField, values: &[impl AsRef<str>]) -> Result {
        const MANIFEST: &str = "plugin.txt";
        let path = self.plugin.join(MANIFEST);
        let file = match self.index.file(&path) {
            Some(file) if self.is_own(file) => Arc::clone(file),
            Some(_) => return Err(DeskError::Untouchable(MANIFEST)),
            None => Arc::new(SourceFile::manifest(
                path.into(),
                Tree::parse(""),
                Scrutiny::Checked,
            )),
        };
        let all = (0..file.tree().text().len()).into();
        let text = field.write(file.tree(), values)?;
        self.edit(&file, &[Edit::replace(all, text)]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::ManifestField::*;
    use super::*;

    #[test]
    fn only_the_lines_of_what_differs_are_touched() {
        let cases: [(&str, ManifestField, &[&str], &str); 12] = [
            ("", Name, &["A B"], "name \"A B\"\n"),
            ("name `a` # x\n", Name, &["b"], "name `b` # x\n"),
            ("name a\nname b\n", Name, &["c"], "name a\nname c\n"),
            ("version 1\nname a\nversion 2", Version, &[], "name a\n"),
            ("name a", Tags, &["x", "y"], "name a\ntags\n\tx\n\ty"),
            (
                "tags\r\n  a # x\r\n  \"b\"\r\n  c\r\n",
                Tags,
                &["#z", "a", "b", "d"],
                "tags\r\n  \"#z\"\r\n  a # x\r\n  \"b\"\r\n  d\r\n",
            ),
            (
                "name a\n\nabout x\nabout y\n",
                About,
                &["y", "\"z\""],
                "name a\n\nabout y\nabout `\"z\"`\n",
            ),
            (
                "authors\nname a\n",
                Authors,
                &["b"],
                "authors\n\tb\nname a\n",
            ),
            (
                "name a\n",
                Requires,
                &["b"],
                "name a\ndependencies\n\trequires\n\t\tb\n",
            ),
            (
                "dependencies\n\toptional\n\t\ta\n",
                GameVersion,
                &["0.11.2"],
                "dependencies\n\toptional\n\t\ta\n\t\"game version\" 0.11.2\n",
            ),
            (
                "dependencies\n\tconflicts\n\t\t# why\n\t\ta\nname b\n",
                Conflicts,
                &[],
                "\t\t# why\nname b\n",
            ),
            ("\u{feff}about a\nname b\n", About, &[], "\u{feff}name b\n"),
        ];
        for (before, field, values, after) in cases {
            assert_eq!(field.write(&Tree::parse(before), values).unwrap(), after);
            assert_eq!(field.read(&Tree::parse(after)), values);
        }
    }

    #[test]
    fn text_that_no_token_can_hold_is_refused() {
        for text in ["a\nname b", "` \""] {
            assert!(About.write(&Tree::parse("about a\n"), &[text]).is_err());
        }
    }
}
