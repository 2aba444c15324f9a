use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use skywright_schema::{Kind, Symbol};
use skywright_syntax::{Node, Span};
use skywright_universe::{Definition, Merged};
use smallvec::SmallVec;

use crate::mention::{NameKey, name_key};
use crate::shards::Shards;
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
    by_path: Arc<FxHashMap<Arc<Path>, usize>>,
    /// Each object's definitions, as the index of a file and of a definition in it.
    objects: Shards<SmallVec<[(u32, u32); 2]>>,
    /// For each name, how many files have it in each role.
    roles: Shards<[u32; Role::COUNT]>,
    /// For each symbol, a sum that changes when the set of its defined names does.
    pub(crate) vocabularies: BTreeMap<Symbol, u64>,
    story: OnceLock<Arc<Story>>,
}

impl Index {
    /// Joins files that are given in load order.
    pub fn new(files: Vec<Arc<SourceFile>>) -> Self {
        let by_path = files
            .iter()
            .zip(0..)
            .map(|(file, number)| (Arc::clone(file.path()), number));
        let mut index = Self {
            by_path: Arc::new(by_path.collect()),
            objects: Shards::with_capacity(files.iter().map(|it| it.definitions().len()).sum()),
            // A name has two or three roles, as a rule, when each file is counted.
            roles: Shards::with_capacity(files.iter().map(|it| it.roles.len() / 2).sum()),
            ..Self::default()
        };
        for (file, number) in files.iter().zip(0..) {
            for (definition, ordinal) in file.definitions().iter().zip(0..) {
                index.add_site(definition, (number, ordinal));
            }
            file.roles.iter().for_each(|it| index.count(it, 1));
        }
        Self { files, ..index }
    }

    /// Likewise, but reads only the files that differ from its own, if they have the same paths.
    pub fn revised(&self, files: Vec<Arc<SourceFile>>) -> Self {
        let versions = || {
            self.files
                .iter()
                .zip(&files)
                .enumerate()
                .filter(|(_, (old, new))| !Arc::ptr_eq(old, new))
        };
        if files.len() != self.files.len()
            || versions().any(|(_, (old, new))| old.path().as_os_str() != new.path().as_os_str())
        {
            return Self::new(files);
        }
        let mut index = Self {
            by_path: Arc::clone(&self.by_path),
            objects: self.objects.clone(),
            roles: self.roles.clone(),
            vocabularies: self.vocabularies.clone(),
            files: Vec::new(),
            story: OnceLock::new(),
        };
        for (number, (old, new)) in versions() {
            index.replace(number as u32, old, new);
        }
        Self { files, ..index }
    }

    /// Touches only what differs, so that the rest stays shared with the earlier index.
    fn replace(&mut self, number: u32, old: &SourceFile, new: &SourceFile) {
        let (before, after) = (old.definitions(), new.definitions());
        for ordinal in 0..before.len().max(after.len()) {
            let (before, after) = (before.get(ordinal), after.get(ordinal));
            let site = (number, ordinal as u32);
            if before.map(Definition::object) == after.map(Definition::object) {
                continue;
            }
            if let Some(gone) = before {
                let remove = |sites: &mut SmallVec<_>| sites.retain(|it| *it != site);
                self.objects.update(object_key(gone), remove);
            }
            if let Some(definition) = after {
                self.add_site(definition, site);
            }
        }
        old.roles_beyond(new).for_each(|it| self.count(it, -1));
        new.roles_beyond(old).for_each(|it| self.count(it, 1));
        self.vocabularies.retain(|_, sum| *sum != 0);
    }

    fn add_site(&mut self, definition: &Definition, site: (u32, u32)) {
        self.objects.update(object_key(definition), |sites| {
            sites.insert(sites.partition_point(|&it| it < site), site);
        });
    }

    /// Counts so many more files as having a name in a role.
    fn count(&mut self, mention: &Mention, files: i32) {
        self.roles.update(mention.key, |counts| {
            let count = &mut counts[mention.role as usize];
            *count = count.wrapping_add_signed(files);
        });
        if matches!(mention.role, Role::Defines | Role::Introduces) {
            let sum = self.vocabularies.entry(mention.symbol).or_default();
            *sum = sum.wrapping_add(mention.key.wrapping_mul(i64::from(files) as u64));
        }
    }

    /// The files, in load order.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The story that they tell. It is joined when it is first asked for.
    pub fn story(&self) -> &Story {
        self.shared_story()
    }

    pub(crate) fn shared_story(&self) -> &Arc<Story> {
        self.story.get_or_init(|| Arc::new(Story::new(&self.files)))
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
            .get(name_key(Symbol::Object(kind), name))
            .into_iter()
            .flatten();
        sites.map(|&(file, ordinal)| {
            (
                file as usize,
                &self.files[file as usize].definitions()[ordinal as usize],
            )
        })
    }

    /// The lines of an object that are left at the end, each with the number of its file.
    pub fn merged(&self, kind: Kind, name: &str) -> Merged<'_, usize> {
        let mut merged = Merged::default();
        for (number, definition) in self.roots(kind, name) {
            if definition.overwrites {
                merged = Merged::default();
            }
            if let Some(root) = self.files[number].statement(definition) {
                merged.apply(number, &root);
            }
        }
        merged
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
        let counts = self.roles.get(key);
        counts.is_some_and(|it| roles.iter().any(|&role| it[role as usize] > 0))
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

fn object_key(definition: &Definition) -> NameKey {
    name_key(Symbol::Object(definition.kind), &definition.name)
}
