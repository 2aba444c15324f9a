//! From a place in the text to what it names, and from there to every other use of that.

use rustc_hash::FxHashMap;
use skywright_schema::{Symbol, condition};
use skywright_script::Conversation;
use skywright_syntax::{Node, Span, Token};

use crate::mention::name_key;
use crate::{ConversationSite, Index, Location, Mention, Role, SourceFile};

/// Something that has a name.
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    /// A label, with the conversation that it belongs to.
    Label(Node<'a>, &'a str),
    /// Anything else.
    Name(Symbol, &'a str),
}

/// One place where a [`Target`] is named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Occurrence<'a> {
    /// The name, with its quotes if it is all that they hold.
    pub location: Location<'a>,
    /// What is done with it there.
    pub role: Role,
}

impl Index {
    /// Where the label, object or condition whose name is at `offset` in `file` is defined, in load order.
    pub fn definitions_at<'a>(&'a self, file: &'a SourceFile, offset: usize) -> Vec<Location<'a>> {
        match file.target_at(offset) {
            Some((target, _)) => self.definitions_of(file, target),
            None => Vec::new(),
        }
    }

    /// Where something that `file` names is defined, in load order. For a condition that nothing
    /// sets, such as a mission's `done`, that is where its subject is.
    pub fn definitions_of<'a>(
        &'a self,
        file: &'a SourceFile,
        target: Target<'a>,
    ) -> Vec<Location<'a>> {
        if let Target::Name(Symbol::Object(kind), name) = target {
            return self.definitions(kind, name).collect();
        }
        let occurrences = self.occurrences(file, target).into_iter();
        let found = Vec::from_iter(
            occurrences
                .filter(|it| it.role == Role::Defines)
                .map(|it| it.location),
        );
        match target.subject() {
            Some(subject) if found.is_empty() => self.definitions_of(file, subject),
            _ => found,
        }
    }

    /// Every place that names something which `file` names, in load order.
    pub fn occurrences<'a>(
        &'a self,
        file: &'a SourceFile,
        target: Target<'a>,
    ) -> Vec<Occurrence<'a>> {
        match target {
            Target::Label(..) => file.occurrences(target),
            Target::Name(..) => self
                .files()
                .iter()
                .flat_map(|it| it.occurrences(target))
                .collect(),
        }
    }

    /// For each definition of a file, how often its object is named other than to define it.
    pub fn use_counts(&self, file: &SourceFile) -> Vec<usize> {
        let keys = file
            .definitions()
            .iter()
            .map(|it| name_key(Symbol::Object(it.kind), &it.name));
        let mut counts = FxHashMap::from_iter(keys.clone().map(|key| (key, 0)));
        let mentions = self.files().iter().flat_map(|it| it.mentions());
        for mention in mentions.filter(|it| it.role != Role::Defines) {
            if let Some(count) = counts.get_mut(&mention.key) {
                *count += 1;
            }
        }
        keys.map(|key| counts[&key]).collect()
    }
}

impl Target<'_> {
    /// The mission, event or the like that a condition is about.
    pub fn subject(self) -> Option<Self> {
        let Self::Name(Symbol::Condition, name) = self else {
            return None;
        };
        let (symbol, part) = condition::built_in(name)?.subject?;
        Some(Self::Name(symbol, &name[part]))
    }
}

impl SourceFile {
    /// What is named at `offset`, and where that name stands, without its quotes. Of a name within
    /// a name, it is the inner one.
    pub fn target_at(&self, offset: usize) -> Option<(Target<'_>, Span)> {
        let label = || {
            let node = self.tree().node(self.conversation_at(offset)?.node);
            let (token, _) = labels_of(node)
                .into_iter()
                .find(|it| it.0.span.touches(offset))?;
            Some((Target::Label(node, token.text), token.text_span()))
        };
        let name = || {
            let mentions = self.mentions_in(self.tree().node_at(offset)?.span());
            // The licence within the name of an outfit, or of a condition, is only a part of it.
            let is_part = |it: &Mention| it.symbol == Symbol::License && it.role != Role::Requires;
            let found = mentions
                .iter()
                .rfind(|it| !is_part(it) && self.token_of(it).span.touches(offset))?;
            Some((Target::Name(found.symbol, self.name_of(found)), found.name))
        };
        name().or_else(label)
    }

    /// The conversation in whose lines `offset` lies.
    pub fn conversation_at(&self, offset: usize) -> Option<&ConversationSite> {
        let node = self.tree().node_at(offset)?.id();
        let site = self
            .conversations()
            .iter()
            .rfind(|site| site.node <= node)?;
        self.tree()
            .node(site.node)
            .ids()
            .contains(&node)
            .then_some(site)
    }

    /// The places in this file that name something.
    pub fn occurrences(&self, target: Target<'_>) -> Vec<Occurrence<'_>> {
        let at = |span, role| Occurrence {
            location: Location { file: self, span },
            role,
        };
        match target {
            Target::Label(conversation, name) => {
                let same = labels_of(conversation)
                    .into_iter()
                    .filter(|it| it.0.text == name);
                same.map(|(token, role)| at(token.span, role)).collect()
            }
            Target::Name(symbol, name) => {
                let same = self.mentions_of(name_key(symbol, name));
                same.map(|it| at(self.token_of(it).span, it.role)).collect()
            }
        }
    }
}

/// Each name of a label in a conversation, in the order of the text.
fn labels_of(node: Node<'_>) -> Vec<(Token<'_>, Role)> {
    let conversation = Conversation::parse(node);
    let uses = conversation
        .label_uses
        .iter()
        .map(|it| (it.name, Role::Requires));
    let mut all = Vec::from_iter(
        conversation
            .labels()
            .map(|it| (it, Role::Defines))
            .chain(uses),
    );
    all.sort_by_key(|it| it.0.span);
    all
}
