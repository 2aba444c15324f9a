use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_schema::Kind;
use skywright_syntax::{Node, Span};

use crate::source_file::Target;
use crate::{ConversationName, ConversationSite, SourceFile};

/// A place in a file of an [`Index`].
#[derive(Clone, Copy, Debug)]
pub struct Location<'index> {
    /// The file.
    pub file: &'index SourceFile,
    /// The text.
    pub span: Span,
}

/// All loaded files, and where each name is defined among them.
#[derive(Debug, Default)]
pub struct Index {
    files: Vec<Arc<SourceFile>>,
    by_path: FxHashMap<Arc<Path>, usize>,
    names: BTreeMap<Kind, FxHashMap<Arc<str>, Vec<Site>>>,
}

#[derive(Debug)]
struct Site {
    file: usize,
    span: Span,
}

impl Index {
    /// Joins files that are given in load order.
    pub fn new(files: Vec<Arc<SourceFile>>) -> Self {
        let mut names: BTreeMap<Kind, FxHashMap<Arc<str>, Vec<Site>>> = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            for definition in file.definitions() {
                let sites = names.entry(definition.kind).or_default();
                let site = Site {
                    file: index,
                    span: definition.name_span,
                };
                sites
                    .entry(Arc::clone(&definition.name))
                    .or_default()
                    .push(site);
            }
        }
        // An event counts as a definition only for an object that has no other.
        for (index, file) in files.iter().enumerate() {
            for introduction in &file.introductions {
                let sites = names.entry(introduction.kind).or_default();
                let site = Site {
                    file: index,
                    span: introduction.span,
                };
                sites
                    .entry(Arc::clone(&introduction.name))
                    .or_insert_with(|| vec![site]);
            }
        }
        let paths = files.iter().map(|file| Arc::clone(file.path()));
        Self {
            by_path: paths.zip(0..).collect(),
            files,
            names,
        }
    }

    /// The files, in load order.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The file at `path`.
    pub fn file(&self, path: &Path) -> Option<&Arc<SourceFile>> {
        self.by_path.get(path).map(|&index| &self.files[index])
    }

    /// The name in each definition of an object, in load order.
    pub fn definitions(
        &self,
        kind: Kind,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = Location<'_>> + use<'_> {
        let sites = self.names.get(&kind).and_then(|names| names.get(name));
        let locate = |site: &Site| Location {
            file: &self.files[site.file],
            span: site.span,
        };
        sites.into_iter().flatten().map(locate)
    }

    /// Says that there is no such object, and offers the nearest name that there is.
    pub fn no_such(&self, kind: Kind, name: &str) -> String {
        format!(
            "there is no {kind} \"{name}\"{}",
            crate::suggest::did_you_mean(name, self.names(kind))
        )
    }

    /// The names of all objects of a kind, in no order.
    pub(crate) fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.names
            .get(&kind)
            .into_iter()
            .flat_map(|names| names.keys().map(|name| &**name))
    }

    /// The last `conversation` node that has this name, and its file.
    pub fn conversation(&self, name: &ConversationName) -> Option<(&Arc<SourceFile>, Node<'_>)> {
        self.definitions(name.owner_kind, &name.owner)
            .rev()
            .find_map(|Location { file, .. }| {
                let site = file
                    .conversations()
                    .iter()
                    .rfind(|site| site.name == *name)?;
                Some((self.file(file.path())?, file.tree().node(site.node)))
            })
    }

    /// The conversation called `name` or else, for a mission of that name, the first that it holds
    /// or refers to, which is as a rule its offer.
    pub fn conversation_called(&self, name: &str) -> Option<&ConversationName> {
        let first_in = |kind: Kind, name: &str| {
            self.definitions(kind, name)
                .rev()
                .find_map(|Location { file, .. }| {
                    let is_owned = |site: &&ConversationSite| {
                        site.name.owner_kind == kind && *site.name.owner == *name
                    };
                    let owned = || file.conversations().iter().filter(is_owned);
                    owned()
                        .find(|site| site.name.occasion == "on offer")
                        .or_else(|| owned().next())
                })
        };
        let referred_to = || {
            let Location { file, span } = self.definitions(Kind::Mission, name).next_back()?;
            let mission = file.tree().node_at(span.start())?.subtree_span();
            let reference = file.references.iter().find(|it| {
                it.target == Target::Object(Kind::Conversation) && mission.touches(it.span.start())
            })?;
            first_in(Kind::Conversation, file.name_of(reference))
        };
        let site = first_in(Kind::Conversation, name).or_else(|| first_in(Kind::Mission, name));
        site.or_else(referred_to).map(|site| &site.name)
    }
}
