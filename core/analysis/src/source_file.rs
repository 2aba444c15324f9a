use std::path::Path;
use std::sync::Arc;

use skywright_schema::tables::{ConversationKey, SystemKey};
use skywright_schema::{Argument, Kind, Statement, read, walk};
use skywright_syntax::{Span, Token, Tree};
use skywright_universe::Definition;

use crate::ConversationSite;
use crate::conversation_site::Ordinals;
use crate::rules::{self, Findings};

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
    /// Objects that events bring into being.
    pub(crate) introductions: Vec<Introduction>,
    /// In the order of the text.
    pub(crate) references: Vec<Reference>,
    /// The faults that no other file bears on, if the file is checked.
    pub(crate) findings: Option<Findings>,
}

#[derive(Debug)]
pub(crate) struct Introduction {
    pub(crate) kind: Kind,
    pub(crate) name: Arc<str>,
    pub(crate) span: Span,
}

/// A use of a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reference {
    pub(crate) target: Target,
    pub(crate) span: Span,
    name_span: Span,
    /// Whether it is a fault for the target not to exist.
    pub(crate) is_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Object(Kind),
    Image,
}

impl SourceFile {
    /// Analyses a parsed file.
    pub fn new(path: Arc<Path>, tree: Tree, scrutiny: Scrutiny) -> Self {
        let definitions = Definition::all_in(&tree);
        let mut findings = (scrutiny == Scrutiny::Checked).then(|| rules::check_text(&tree));
        let mut names = NameCollector::default();
        let (mut conversations, mut ordinals) = (Vec::new(), Ordinals::new());
        for visit in walk(&tree) {
            let node = visit.statement.node;
            names.collect(&visit.statement);
            if let Some(findings) = &mut findings {
                rules::check_line(&visit, findings);
            }
            if visit.opens::<ConversationKey>() && node.has_children() {
                let root = node.ancestors().last().unwrap_or(node).id();
                if let Ok(owner) = definitions.binary_search_by_key(&root, |it| it.node) {
                    conversations.push(ConversationSite::new(
                        node,
                        &definitions[owner],
                        &mut ordinals,
                    ));
                }
            }
        }
        let NameCollector {
            introductions,
            references,
        } = names;
        Self {
            path,
            tree,
            definitions,
            conversations,
            introductions,
            references,
            findings,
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

    /// The objects that it defines or adds to, in order.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The conversations written in it, named or not, in order.
    pub fn conversations(&self) -> &[ConversationSite] {
        &self.conversations
    }

    pub(crate) fn name_of(&self, reference: &Reference) -> &str {
        &self.tree.text()[reference.name_span.range()]
    }
}

#[derive(Default)]
struct NameCollector {
    introductions: Vec<Introduction>,
    references: Vec<Reference>,
}

impl NameCollector {
    fn collect(&mut self, line: &Statement<'_>) {
        let has_children = line.node.has_children();
        for (index, (argument, token)) in line.typed_arguments().enumerate() {
            match argument {
                Argument::Text | Argument::Number => {}
                Argument::Sprite | Argument::Sprites => self.refer(Target::Image, token, true),
                Argument::Name(kind) | Argument::Names(kind) | Argument::NameAfterNumbers(kind) => {
                    self.refer(Target::Object(kind), token, true);
                }
                Argument::NameOrInline(kind) => {
                    self.refer(Target::Object(kind), token, !has_children)
                }
                Argument::Defines(kind) => {
                    let is_base_of_variant =
                        kind == Kind::Ship && line.argument(index + 1).is_some();
                    self.refer(
                        Target::Object(kind),
                        token,
                        is_base_of_variant && index == 0,
                    );
                }
                Argument::Changes(kind) => {
                    let introduces = has_children && (kind != Kind::System || is_placed(line));
                    if introduces {
                        let name = token.text.into();
                        self.introductions.push(Introduction {
                            kind,
                            name,
                            span: token.span,
                        });
                    }
                    self.refer(Target::Object(kind), token, !introduces);
                }
            }
        }
    }

    fn refer(&mut self, target: Target, token: Token<'_>, is_required: bool) {
        // An empty name is how a file says "none".
        if !token.text.is_empty() {
            let (span, name_span) = (token.span, token.text_span());
            self.references.push(Reference {
                target,
                span,
                name_span,
                is_required,
            });
        }
    }
}

/// A system is nowhere until it has a position, so only an event that gives one can make a system.
fn is_placed(system: &Statement<'_>) -> bool {
    read::<SystemKey>(system.node).any(|(key, _)| key == SystemKey::Position)
}
