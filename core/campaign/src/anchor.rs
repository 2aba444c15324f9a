//! Finding a line of the story again: after an edit, or from its copy in a contract.

use std::sync::Arc;

use skywright_analysis::{Index, Location, SourceFile};
use skywright_schema::tables::MissionKey;
use skywright_schema::{Key, Kind};
use skywright_script::Conversation;
use skywright_syntax::Node;

/// A line of a definition, known by the lines that it stands under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub(crate) kind: Kind,
    pub(crate) name: Arc<str>,
    /// The words of each line on the way down, and how many before it at its level read the same.
    path: Arc<[(Vec<String>, usize)]>,
    /// A step of the conversation that those lead to.
    step: Option<usize>,
    /// A word of a line under that.
    word: Option<Arc<str>>,
}

fn words(node: Node<'_>) -> impl Iterator<Item = &str> {
    node.tokens().map(|it| it.text)
}

impl Anchor {
    /// The first line of a definition.
    pub fn root(kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.into(),
            path: Arc::default(),
            step: None,
            word: None,
        }
    }

    pub(crate) fn trigger(mission: &str, trigger: MissionKey) -> Self {
        let heading = trigger.spec().words.iter().map(|&it| it.to_owned());
        Self {
            path: [(heading.collect(), 0)].into(),
            ..Self::root(Kind::Mission, mission)
        }
    }

    /// There is none for a line whose root has no name.
    pub(crate) fn of(node: Node<'_>) -> Option<Self> {
        let root = node.root();
        // A saved game has other words for a mission that is on offer.
        let kind = match root.first().text {
            word if word.starts_with("available ") => Kind::Mission,
            word => *Kind::ALL.iter().find(|it| it.keyword() == word)?,
        };
        let lines = std::iter::successors(Some(node), |it| it.parent());
        let mut path = Vec::from_iter(lines.filter_map(|line| {
            let earlier = line
                .parent()?
                .children()
                .take_while(|it| it.id() != line.id());
            Some((
                words(line).map(str::to_owned).collect(),
                earlier.filter(|&it| words(it).eq(words(line))).count(),
            ))
        }));
        path.reverse();
        Some(Self {
            path: path.into(),
            ..Self::root(kind, root.token(1)?.text)
        })
    }

    #[must_use]
    pub(crate) fn at_step(self, step: usize) -> Self {
        Self {
            step: Some(step),
            ..self
        }
    }

    #[must_use]
    pub(crate) fn at_word(self, word: &str) -> Self {
        Self {
            word: Some(word.into()),
            ..self
        }
    }

    /// Where the line is written now or, if it is gone, the nearest one above it that is left.
    pub fn locate<'a>(&self, index: &'a Index) -> Option<Location<'a>> {
        let (file, mut node, is_whole) = self.search(index)?;
        if let Some(step) = self.step.filter(|_| is_whole) {
            let graph = Conversation::parse(node).graph;
            node = graph.node_weights().nth(step).map_or(node, |it| it.node);
        }
        let has_word = |it: &Node<'_>| words(*it).any(|it| Some(it) == self.word.as_deref());
        // What a trigger does by itself comes before what its conversation does.
        let found = node.children().chain(node.descendants()).find(has_word);
        Some(Location {
            file,
            span: found.unwrap_or(node).span(),
        })
    }

    /// The very line that the path leads to in the files.
    pub(crate) fn find<'a>(&self, index: &'a Index) -> Option<Node<'a>> {
        self.search(index).filter(|it| it.2).map(|it| it.1)
    }

    /// Likewise, under one root.
    pub(crate) fn find_under<'a>(&self, root: Node<'a>) -> Option<Node<'a>> {
        let (node, depth) = self.descend(root);
        (depth == self.path.len()).then_some(node)
    }

    /// The file, the last line of the path that is there, and whether that is its end.
    fn search<'a>(&self, index: &'a Index) -> Option<(&'a SourceFile, Node<'a>, bool)> {
        let (file, (node, depth)) = roots(index, self.kind, &self.name)
            .map(|(file, root)| (file, self.descend(root)))
            .max_by_key(|it| it.1.1)?;
        // A contract has written out the conversation that its mission only names.
        let keyword = Kind::Conversation.keyword();
        let shared = || {
            let line = node.children().find(|it| it.first().text == keyword)?;
            roots(index, Kind::Conversation, line.token(1)?.text).last()
        };
        Some(match &self.path[depth..] {
            [(last, _)]
                if *last == [keyword]
                    && let Some((file, node)) = shared() =>
            {
                (file, node, true)
            }
            rest => (file, node, rest.is_empty()),
        })
    }

    fn descend<'a>(&self, mut node: Node<'a>) -> (Node<'a>, usize) {
        for (depth, (heading, ordinal)) in self.path.iter().enumerate() {
            let mut alike = node.children().filter(|&it| words(it).eq(heading));
            match alike.nth(*ordinal) {
                Some(child) => node = child,
                None => return (node, depth),
            }
        }
        (node, self.path.len())
    }
}

/// Each root that defines an object, in load order.
pub(crate) fn roots<'a>(
    index: &'a Index,
    kind: Kind,
    name: &str,
) -> impl Iterator<Item = (&'a SourceFile, Node<'a>)> + use<'a> {
    index.roots(kind, name).map(|(file, definition)| {
        let file = &*index.files()[file];
        (file, file.tree().node(definition.node))
    })
}
