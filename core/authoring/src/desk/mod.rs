//! Changing objects by name and lines by place, in as few bytes of the user's own files as can be.

mod adoption;
mod conversation;
mod galaxy;
mod generation;
mod hardpoint;
mod lines;
mod lists;
mod manifest;
mod objects;
mod orbits;
mod ship;
mod shipwright;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_syntax::{Edit, Node, Position, Tree, apply_edits, quote};

pub use self::conversation::{Destination, NewStep, follower};
pub use self::manifest::ManifestField;
pub use self::orbits::Orbit;
pub use self::shipwright::{hull_lines, likely_model, outfit_lines};
use crate::RenameError;

/// The files while a gesture is worked out on them. Each step sees what those before it wrote.
///
/// What others define is changed by an override in the user's plugin. After an error, the desk is
/// to be thrown away.
#[derive(Debug)]
pub struct Desk {
    index: Arc<Index>,
    /// The plugin that takes new definitions.
    plugin: PathBuf,
    /// The files that may be changed.
    own: BTreeSet<Arc<Path>>,
    changed: BTreeSet<Arc<Path>>,
}

/// Why a gesture changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeskError {
    /// The line or the object is no longer there.
    #[error("the text has changed meanwhile")]
    Stale,
    /// No token can hold the text.
    #[error("a text can hold no line break, nor both \" and `")]
    Unwritable,
    /// A new object has no name, or that of another.
    #[error("the name is empty, or is already taken")]
    Taken,
    /// The object is not the user's alone.
    #[error("\"{0}\" belongs to the game or to another plugin")]
    Foreign(String),
    /// Writing the file would spoil it, or another.
    #[error("{0} is not UTF-8, or is a link that leads out of its plugin")]
    Untouchable(&'static str),
    /// The format has no way to say that a list is empty.
    #[error("without its last line, the game would go back to the original list")]
    Irreplaceable,
    /// An override can change an item's value, and cannot take the item away.
    #[error("the original \"{0}\" would stay; change its value, and add a line for the new name")]
    Unrenamable(String),
    /// A paragraph is nothing but a key of conversations.
    #[error("the game would read \"{0}\" as a command, and not as text")]
    Keyword(String),
    /// There are no systems to make one like.
    #[error("no other system has a single star to go by")]
    NothingToGoBy,
    /// A rename is refused.
    #[error(transparent)]
    Rename(#[from] RenameError),
}

type Result<T = ()> = std::result::Result<T, DeskError>;

/// A line of a file, with its text so that a stale one is noticed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LineRef {
    path: Arc<Path>,
    line: usize,
    text: Box<str>,
}

impl LineRef {
    /// The line of a node of `file`.
    pub fn new(file: &SourceFile, node: Node<'_>) -> Self {
        Self {
            path: Arc::clone(file.path()),
            line: node.line(),
            text: node.text().into(),
        }
    }

    fn resolve<'a>(&self, index: &'a Index) -> Result<(&'a SourceFile, Node<'a>)> {
        let file = index.file(&self.path).ok_or(DeskError::Stale)?;
        let tree = file.tree();
        let end = tree.lines().offset(
            tree.text(),
            Position {
                line: self.line,
                column: usize::MAX,
            },
        );
        let node = tree
            .node_at(end)
            .filter(|it| it.line() == self.line && *it.text() == *self.text);
        Ok((file, node.ok_or(DeskError::Stale)?))
    }
}

impl Desk {
    /// `own` are the files of `index` that may be changed. New files are made under `plugin`.
    pub fn new(index: Arc<Index>, plugin: &Path, own: impl IntoIterator<Item = Arc<Path>>) -> Self {
        Self {
            index,
            plugin: plugin.to_owned(),
            own: own.into_iter().collect(),
            changed: BTreeSet::new(),
        }
    }

    /// The files as they now stand.
    pub fn index(&self) -> &Arc<Index> {
        &self.index
    }

    /// The files that have been changed or made.
    pub fn changed_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.changed
            .iter()
            .filter_map(|path| self.index.file(path))
            .map(Arc::as_ref)
    }

    /// Makes edits that were worked out on `index`, to one of its files or to a new one.
    pub fn apply(&mut self, index: &Index, path: Arc<Path>, edits: &[Edit]) -> Result {
        let file = match (index.file(&path), self.index.file(&path)) {
            (None, None) => Arc::new(SourceFile::new(path, Tree::parse(""), Scrutiny::Checked)),
            (Some(then), Some(now))
                if self.is_own(now) && then.tree().text() == now.tree().text() =>
            {
                Arc::clone(now)
            }
            _ => return Err(DeskError::Stale),
        };
        self.edit(&file, edits);
        Ok(())
    }

    fn is_own(&self, file: &SourceFile) -> bool {
        self.own.contains(file.path())
    }

    /// Edits a file as it now stands.
    fn edit(&mut self, file: &SourceFile, edits: &[Edit]) {
        let text = apply_edits(file.tree().text(), edits);
        if text == file.tree().text() {
            return;
        }
        let (mut files, path) = (self.index.files().to_vec(), file.path());
        let revised = Arc::new(file.revised(Tree::parse(text)));
        match self.index.number_of(path) {
            Some(number) => files[number] = revised,
            None => {
                let is_beside = |it: &Arc<SourceFile>| it.path().starts_with(&self.plugin);
                let earlier = files
                    .iter()
                    .rposition(|it| is_beside(it) && it.path() < path)
                    .map(|it| it + 1);
                files.insert(
                    earlier
                        .or_else(|| files.iter().position(is_beside))
                        .unwrap_or(files.len()),
                    revised,
                );
            }
        }
        self.index = Arc::new(self.index.revised(files));
        self.own.insert(Arc::clone(path));
        self.changed.insert(Arc::clone(path));
    }

    /// A file of the plugin with this name or one like it, which is made once it is edited.
    fn file_called(&self, name: &str) -> Arc<SourceFile> {
        let mut path: Arc<Path> = self.plugin.join(format!("data/{name}.txt")).into();
        for number in 2.. {
            match self.index.file(&path) {
                Some(file) if self.is_own(file) => return Arc::clone(file),
                Some(_) => path = self.plugin.join(format!("data/{name} {number}.txt")).into(),
                None => break,
            }
        }
        Arc::new(SourceFile::new(path, Tree::parse(""), Scrutiny::Checked))
    }
}

/// A line of these tokens, each with the quotes that it needs.
pub fn written(tokens: &[impl AsRef<str>]) -> Result<String> {
    let tokens: Option<Vec<_>> = tokens.iter().map(|it| quote(it.as_ref(), None)).collect();
    Ok(tokens.ok_or(DeskError::Unwritable)?.join(" "))
}
