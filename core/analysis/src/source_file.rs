use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use skywright_schema::tables::{ConversationKey, EventKey, ManifestKey, RootKey};
use skywright_schema::{Key, Kind, Line, Statement, Symbol, Table, walk};
use skywright_syntax::{Span, Token, Tree};
use skywright_universe::Definition;

use crate::conversation_site::Ordinals;
use crate::findings::Findings;
use crate::local::LocalRules;
use crate::mention::{Collector, NameKey};
use crate::outline::Outline;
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
    definitions: Vec<Definition>,
    conversations: Vec<ConversationSite>,
    mentions: Vec<Mention>,
    /// Each name and each role that it has here, once.
    pub(crate) roles: Vec<(NameKey, Symbol, Role)>,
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
        let definitions = Definition::all_in(&tree);
        Self::analyse(path, tree, definitions, RootKey::table(), scrutiny)
    }

    /// Analyses a parsed `plugin.txt`.
    pub fn manifest(path: Arc<Path>, tree: Tree, scrutiny: Scrutiny) -> Self {
        Self::analyse(path, tree, Vec::new(), ManifestKey::table(), scrutiny)
    }

    fn analyse(
        path: Arc<Path>,
        tree: Tree,
        definitions: Vec<Definition>,
        roots: &'static Table,
        scrutiny: Scrutiny,
    ) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let mut rules = (scrutiny == Scrutiny::Checked).then(|| LocalRules::new(&tree, roots));
        let (mut collector, mut outline) = (Collector::default(), Outline::default());
        let (mut conversations, mut ordinals) = (Vec::new(), Ordinals::new());
        let mut chapter = Chapter::default();
        walk(&tree, roots, |line, path| {
            if let Some(rules) = &mut rules {
                rules.check(line, path);
            }
            let Line::Known(line) = line else { return };
            collector.collect(&line, path);
            outline.note(&line, path);
            chapter.note(&line, path);
            if line.spec.opens::<ConversationKey>() && line.node.has_children() {
                let root = path.first().unwrap_or(&line).node.id();
                if let Ok(owner) = definitions.binary_search_by_key(&root, |it| it.node) {
                    let owner = &definitions[owner];
                    conversations.push(ConversationSite::new(line.node, owner, &mut ordinals));
                }
            }
        });
        let mentions = collector.finish();
        let findings = rules.map(|rules| rules.finish(&mentions));
        let mut roles: Vec<_> = mentions
            .iter()
            .map(|it| (it.key, it.symbol, it.role))
            .collect();
        roles.sort_unstable_by_key(|&(key, _, role)| (key, role as u8));
        roles.dedup();
        roles.shrink_to_fit();
        let objects = definitions.iter().chain(&outline.changes).map(|it| it.kind);
        let linked = (!outline.links.is_empty()).then_some(Kind::System);
        let carried = roles
            .iter()
            .any(|it| (it.1, it.2) == (Symbol::BayType, Role::Defines))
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
    pub(crate) fn owner_of(&self, span: Span) -> Option<&Definition> {
        let node = |it: &Definition| self.tree.node(it.node);
        let later = self
            .definitions
            .partition_point(|it| node(it).span().start() <= span.start());
        self.definitions[..later]
            .last()
            .filter(|it| node(it).subtree_span().contains(span))
    }

    /// The mentions whose tokens start in `span`.
    pub fn mentions_in(&self, span: Span) -> &[Mention] {
        within(&self.mentions, span)
    }
}

/// Those of a file's mentions that lie in `span`.
pub(crate) fn within(mentions: &[Mention], span: Span) -> &[Mention] {
    let start = mentions.partition_point(|it| it.token.start() < span.start());
    &mentions[start
        ..mentions
            .partition_point(|it| it.token.start() < span.end())
            .max(start)]
}
