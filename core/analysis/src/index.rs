use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use skywright_schema::{Kind, Symbol};
use skywright_syntax::{Node, Span};
use skywright_universe::Definition;
use smallvec::SmallVec;

use crate::mention::{NameKey, name_key};
use crate::story::Story;
use crate::{ConversationName, ConversationSite, Mention, Role, SourceFile};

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
    /// Each object's definitions, as the index of a file and of a definition in it.
    objects: FxHashMap<NameKey, SmallVec<[(u32, u32); 2]>>,
    /// For each name, a bit for each role that it has anywhere.
    roles: FxHashMap<NameKey, u8>,
    /// For each symbol, a sum that changes when the set of its defined names does.
    pub(crate) vocabularies: BTreeMap<Symbol, u64>,
    story: OnceLock<Story>,
}

impl Index {
    /// Joins files that are given in load order.
    pub fn new(files: Vec<Arc<SourceFile>>) -> Self {
        let mut index = Self::default();
        index
            .objects
            .reserve(files.iter().map(|it| it.definitions().len()).sum());
        // On the game's files, a name is in about two.
        index
            .roles
            .reserve(files.iter().map(|it| it.roles.len()).sum::<usize>() / 2);
        for (number, file) in files.iter().enumerate() {
            index.by_path.insert(Arc::clone(file.path()), number);
            for (ordinal, definition) in file.definitions().iter().enumerate() {
                let key = name_key(Symbol::Object(definition.kind), &definition.name);
                index
                    .objects
                    .entry(key)
                    .or_default()
                    .push((number as u32, ordinal as u32));
            }
            for &Mention {
                key, symbol, role, ..
            } in &file.roles
            {
                *index.roles.entry(key).or_default() |= 1 << role as u8;
                if matches!(role, Role::Defines | Role::Introduces) {
                    let sum = index.vocabularies.entry(symbol).or_default();
                    *sum = sum.wrapping_add(key);
                }
            }
        }
        Self { files, ..index }
    }

    /// The files, in load order.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The story that they tell. It is joined when it is first asked for.
    pub fn story(&self) -> &Story {
        self.story.get_or_init(|| Story::new(&self.files))
    }

    /// The place in the load order of the file at `path`.
    pub fn number_of(&self, path: &Path) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// The file at `path`.
    pub fn file(&self, path: &Path) -> Option<&Arc<SourceFile>> {
        self.by_path.get(path).map(|&index| &self.files[index])
    }

    /// Each root that defines an object, with the number of its file, in load order.
    pub fn roots(
        &self,
        kind: Kind,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = (usize, &Definition)> + use<'_> {
        let sites = self
            .objects
            .get(&name_key(Symbol::Object(kind), name))
            .into_iter()
            .flatten();
        sites.map(|&(file, ordinal)| {
            (
                file as usize,
                &self.files[file as usize].definitions()[ordinal as usize],
            )
        })
    }

    /// The name in each definition of an object, in load order. For an object that has none, the
    /// first event that brings it into being counts as one.
    pub fn definitions(
        &self,
        kind: Kind,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = Location<'_>> + use<'_> {
        let symbol = Symbol::Object(kind);
        let is_late =
            !self.has(symbol, name, Role::Defines) && self.has(symbol, name, Role::Introduces);
        let introduction = is_late.then(|| self.mentions(symbol, name, Role::Introduces).next());
        let locate = |(file, it): (usize, &Definition)| Location {
            file: &self.files[file],
            span: it.name_span,
        };
        self.roots(kind, name)
            .map(locate)
            .chain(introduction.flatten())
    }

    /// The tokens in which a name has a role, in load order.
    fn mentions(
        &self,
        symbol: Symbol,
        name: &str,
        role: Role,
    ) -> impl Iterator<Item = Location<'_>> + use<'_> {
        let key = name_key(symbol, name);
        self.files.iter().flat_map(move |file| {
            let found = file.mentions_of(key).filter(move |it| it.role == role);
            found.map(move |mention| Location {
                file,
                span: mention.token,
            })
        })
    }

    /// Whether a name has a role anywhere.
    pub fn has(&self, symbol: Symbol, name: &str, role: Role) -> bool {
        self.has_any(name_key(symbol, name), &[role])
    }

    /// Whether a definition or an event gives a name.
    pub fn is_defined(&self, symbol: Symbol, name: &str) -> bool {
        self.has_any(name_key(symbol, name), &[Role::Defines, Role::Introduces])
    }

    pub(crate) fn has_any(&self, key: NameKey, roles: &[Role]) -> bool {
        let held = self.roles.get(&key).copied().unwrap_or_default();
        roles.iter().any(|&role| held & 1 << role as u8 != 0)
    }

    /// Says that there is no such object, and offers the nearest name that there is.
    pub fn no_such(&self, kind: Kind, name: &str) -> String {
        let advice = crate::did_you_mean(name, self.names(Symbol::Object(kind)));
        format!("there is no {kind} \"{name}\"{advice}")
    }

    /// The defined names of a symbol, file by file and not each only once.
    pub(crate) fn names(&self, symbol: Symbol) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(move |file| {
            file.first_mentions(symbol, &[Role::Defines, Role::Introduces])
                .map(|it| file.name_of(it))
        })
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
            let reference = file
                .mentions_in(mission)
                .iter()
                .find(|it| it.symbol == Symbol::Object(Kind::Conversation))?;
            first_in(Kind::Conversation, file.name_of(reference))
        };
        let site = first_in(Kind::Conversation, name).or_else(|| first_in(Kind::Mission, name));
        site.or_else(referred_to).map(|site| &site.name)
    }
}
