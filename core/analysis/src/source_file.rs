use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxBuildHasher, FxHashSet};
use skywright_schema::tables::{ConversationKey, EventKey, ManifestKey, RootKey};
use skywright_schema::{Key, Kind, Line, Statement, Symbol, Table, walk_root};
use skywright_syntax::{Node, NodeId, Shift, Span, Token, Tree};
use skywright_universe::Definition;

use crate::condition_set::ConditionSet;
use crate::conversation_site::Ordinals;
use crate::findings::Findings;
use crate::local::LocalRules;
use crate::mention::{Collector, NameKey};
use crate::outline::Outline;
use crate::revision::Precedent;
use crate::story::Chapter;
use crate::{ConversationSite, Mention, Role};

/// Whether a file's faults are wanted. Those of the game are not, when a plugin is being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scrutiny {
    /// The file is checked.
    Checked,
    /// The file only supplies definitions.
    Trusted,
}

/// One parsed data file, and all that can be learnt from it alone.
#[derive(Debug)]
pub struct SourceFile {
    path: Arc<Path>,
    tree: Tree,
    roots: &'static Table,
    definitions: Vec<Definition>,
    conversations: Vec<ConversationSite>,
    mentions: Vec<Mention>,
    /// The first mention of each name in each role, in the order of their keys.
    pub(crate) roles: Vec<Mention>,
    pub(crate) outline: Outline,
    pub(crate) chapter: Chapter,
    /// The faults that no other file bears on, if the file is checked.
    pub(crate) findings: Option<Findings>,
    /// Differs for every version of every file.
    pub(crate) serial: u64,
    /// A bit for each kind of object that it defines or changes.
    kinds: u64,
}

impl SourceFile {
    /// Analyses a parsed data file.
    pub fn new(path: Arc<Path>, tree: Tree, scrutiny: Scrutiny) -> Self {
        Self::analyse(path, tree, RootKey::table(), scrutiny, None)
    }

    /// Analyses a parsed `plugin.txt`.
    pub fn manifest(path: Arc<Path>, tree: Tree, scrutiny: Scrutiny) -> Self {
        Self::analyse(path, tree, ManifestKey::table(), scrutiny, None)
    }

    /// Analyses the next version of this file, and reads again only the roots that it must.
    pub fn revised(&self, tree: Tree) -> Self {
        let scrutiny = if self.is_checked() {
            Scrutiny::Checked
        } else {
            Scrutiny::Trusted
        };
        let precedent = Precedent::new(self, &tree);
        Self::analyse(
            Arc::clone(&self.path),
            tree,
            self.roots,
            scrutiny,
            precedent,
        )
    }

    fn analyse(
        path: Arc<Path>,
        tree: Tree,
        roots: &'static Table,
        scrutiny: Scrutiny,
        mut precedent: Option<Precedent<'_>>,
    ) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let definitions = match roots.is::<RootKey>() {
            true => Definition::all_in(&tree),
            false => Vec::new(),
        };
        let mut rules = (scrutiny == Scrutiny::Checked).then(|| LocalRules::new(&tree, roots));
        let mut contents = Contents::default();
        // Real files have a name in every other line.
        contents.collector.reserve(tree.lines().count() / 2);
        for root in tree.roots() {
            if let Some(precedent) = &mut precedent
                && let Some(old) = precedent.of(root, rules.as_ref().map(|it| &it.findings))
                && let Some(line) = roots.parse(root)
            {
                contents.take_over(&line, old, precedent.file);
                continue;
            }
            let owner = definitions
                .binary_search_by_key(&root.id(), |it| it.node)
                .ok();
            walk_root(root, roots, |line, path| {
                let Line::Known(line) = &line else {
                    return rules.iter_mut().for_each(|it| it.check_stray(line, path));
                };
                let mut set = ConditionSet::under(line);
                contents.note(line, set.as_ref(), path, owner.map(|it| &definitions[it]));
                let endings = rules.as_mut().and_then(|it| it.check(line, &mut set, path));
                if let Some(endings) = endings {
                    contents.chapter.note_endings(line, path, endings);
                }
            });
        }
        let Contents {
            collector,
            outline,
            chapter,
            conversations,
            ..
        } = contents;
        let mentions = collector.finish();
        let findings = rules.map(|rules| rules.finish(&mentions));
        let mut seen = FxHashSet::with_capacity_and_hasher(mentions.len(), FxBuildHasher);
        let mut roles: Vec<_> = mentions
            .iter()
            .filter(|it| seen.insert((it.key, it.role)))
            .copied()
            .collect();
        roles.sort_unstable_by_key(role_order);
        roles.shrink_to_fit();
        let objects = definitions.iter().chain(&outline.changes).map(|it| it.kind);
        let linked = (!outline.links.is_empty()).then_some(Kind::System);
        let carried = roles
            .iter()
            .any(|it| (it.symbol, it.role) == (Symbol::BayType, Role::Defines))
            .then_some(Kind::Ship);
        let kinds = objects
            .chain(chapter.is_told().then_some(Kind::Mission))
            .chain(linked)
            .chain(carried)
            .fold(0, |bits, kind| bits | 1 << kind as u8);
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        Self {
            path,
            tree,
            roots,
            definitions,
            conversations,
            mentions,
            roles,
            outline,
            chapter,
            findings,
            serial,
            kinds,
        }
    }

    /// The file, as it is reached from the source that was given.
    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// Its text and structure.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The keys that may stand at its left margin.
    pub fn root_table(&self) -> &'static Table {
        self.roots
    }

    /// Whether its faults are reported.
    pub fn is_checked(&self) -> bool {
        self.findings.is_some()
    }

    /// The objects that it defines or adds to, in order.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// What its events do to objects, in order.
    pub fn changes(&self) -> &[Definition] {
        &self.outline.changes
    }

    /// The line of one of its definitions or changes.
    pub fn statement(&self, definition: &Definition) -> Option<Statement<'_>> {
        let node = self.tree.node(definition.node);
        let table = if node.parent().is_some() {
            EventKey::table()
        } else {
            RootKey::table()
        };
        table.parse(node)
    }

    /// The conversations written in it, named or not, in order.
    pub fn conversations(&self) -> &[ConversationSite] {
        &self.conversations
    }

    /// The names in it, in order.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// Those of one name.
    pub(crate) fn mentions_of(&self, key: NameKey) -> impl Iterator<Item = &Mention> {
        let is_here = self.roles.binary_search_by_key(&key, |it| it.key).is_ok();
        self.mentions
            .iter()
            .take_while(move |_| is_here)
            .filter(move |it| it.key == key)
    }

    /// Those of its `roles` that another file lacks.
    pub(crate) fn roles_beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Mention> {
        let mut others = other.roles.iter().map(role_order).peekable();
        self.roles.iter().filter(move |mention| {
            let own = role_order(mention);
            while others.next_if(|&it| it < own).is_some() {}
            others.peek() != Some(&own)
        })
    }

    /// The first mention of each name of a symbol in each of some roles, in no order.
    pub fn first_mentions(
        &self,
        symbol: Symbol,
        roles: &'static [Role],
    ) -> impl Iterator<Item = &Mention> {
        self.roles
            .iter()
            .filter(move |it| it.symbol == symbol && roles.contains(&it.role))
    }

    /// The text of one of its mentions.
    pub fn name_of(&self, mention: &Mention) -> &str {
        &self.tree.text()[mention.name.range()]
    }

    /// The mention as if it were a token: with its quotes only if it is all that they hold.
    pub(crate) fn token_of(&self, mention: &Mention) -> Token<'_> {
        let is_whole = mention.token.range().len() <= mention.name.range().len() + 2;
        Token {
            text: self.name_of(mention),
            span: if is_whole {
                mention.token
            } else {
                mention.name
            },
        }
    }

    pub(crate) fn bears_on(&self, kind: Kind) -> bool {
        self.kinds & 1 << kind as u8 != 0
    }

    /// The definition that `span` lies in.
    pub fn owner_of(&self, span: Span) -> Option<&Definition> {
        let later = (self.definitions).partition_point(|it| it.name_span.start() <= span.start());
        // It may start on the first line, before the name.
        let mut neighbors = self
            .definitions
            .iter()
            .skip(later.saturating_sub(1))
            .take(2);
        neighbors.find(|it| self.tree.node(it.node).subtree_span().contains(span))
    }

    /// The mentions whose tokens start in `span`.
    pub fn mentions_in(&self, span: Span) -> &[Mention] {
        within(&self.mentions, span)
    }
}

fn role_order(mention: &Mention) -> (NameKey, u8) {
    (mention.key, mention.role as u8)
}

/// What has been gathered from a file's lines so far.
#[derive(Default)]
struct Contents<'tree> {
    collector: Collector,
    outline: Outline,
    chapter: Chapter,
    conversations: Vec<ConversationSite>,
    ordinals: Ordinals<'tree>,
}

impl<'tree> Contents<'tree> {
    fn note(
        &mut self,
        line: &Statement<'tree>,
        set: Option<&ConditionSet<'_>>,
        path: &[Statement<'tree>],
        owner: Option<&Definition>,
    ) {
        self.collector.collect(line, set, path);
        self.outline.note(line, set, path);
        self.chapter.note(line, path);
        if let Some(owner) = owner
            && line.spec.opens::<ConversationKey>()
            && line.node.has_children()
        {
            self.conversations
                .push(ConversationSite::new(line.node, owner, &mut self.ordinals));
        }
    }

    /// Copies what was gathered from `old`, a root of `file` that reads the same as `root`.
    fn take_over(&mut self, root: &Statement<'_>, old: Node<'_>, file: &SourceFile) {
        let shift = Shift::between(old, root.node);
        self.collector
            .take_over(file.mentions_in(old.subtree_span()), shift);
        self.outline.take_over(&file.outline, old, shift);
        self.chapter.take_over(root, &file.chapter, old, shift);
        let sites = among(&file.conversations, old.ids(), |it| it.node);
        self.conversations
            .extend(sites.iter().map(|it| ConversationSite {
                name: it.name.clone(),
                node: shift.node(it.node),
            }));
    }
}

/// Those of some things, in the order of the text, whose nodes are among `ids`.
pub(crate) fn among<T>(all: &[T], ids: Range<NodeId>, node: impl Fn(&T) -> NodeId) -> &[T] {
    let [start, end] = [ids.start, ids.end].map(|id| all.partition_point(|it| node(it) < id));
    &all[start..end]
}

/// Those of a file's mentions that lie in `span`.
pub(crate) fn within(mentions: &[Mention], span: Span) -> &[Mention] {
    let start = mentions.partition_point(|it| it.token.start() < span.start());
    &mentions[start
        ..mentions
            .partition_point(|it| it.token.start() < span.end())
            .max(start)]
}
