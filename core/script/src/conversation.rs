//! A conversation's steps, and the ways between them.

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use skywright_schema::Key;
use skywright_schema::tables::ParagraphKey;
use skywright_syntax::{Node, Span, Token};

use crate::Ending;

/// A conversation as a flow graph.
#[derive(Debug, Default)]
pub struct Conversation<'tree> {
    /// The steps, starting with [`StepKind::Start`], and the ways from each to the next.
    pub graph: DiGraph<Step<'tree>, Transition>,
    /// Every mention of a label by a `goto` or `branch`.
    pub label_uses: Vec<LabelUse<'tree>>,
    /// What the game would complain of.
    pub flaws: Vec<Flaw>,
}

impl<'tree> Conversation<'tree> {
    /// Reads the lines under a `conversation` node.
    pub fn parse(node: Node<'tree>) -> Self {
        crate::builder::build(node)
    }

    /// Where the conversation begins.
    pub fn start(&self) -> NodeIndex {
        NodeIndex::new(0)
    }

    /// The steps of a loop that the game takes for an endless one, the last leading to the first.
    ///
    /// The game looks only at where a branch goes if it holds, and at choices of a single answer.
    pub fn endless_loop(&self) -> Option<Vec<NodeIndex>> {
        let next = |step: NodeIndex| {
            let is_first_way = |it: &EdgeReference<'_, Transition>| {
                matches!(it.weight().route, Route::Onward | Route::IfTrue)
            };
            let mut ways = self.graph.edges(step).filter(is_first_way);
            let only = ways.next().filter(|_| ways.next().is_none());
            only.filter(|_| self.graph[step].kind != StepKind::Name)
                .map(|way| way.target())
        };
        let mut walk_of = vec![None; self.graph.node_count()];
        for start in self.graph.node_indices() {
            let mut step = Some(start);
            while let Some(current) = step.filter(|it| walk_of[it.index()].is_none()) {
                walk_of[current.index()] = Some(start);
                step = next(current);
            }
            if let Some(first) = step.filter(|it| walk_of[it.index()] == Some(start)) {
                let onward = |&step: &NodeIndex| next(step).filter(|&it| it != first);
                return Some(std::iter::successors(Some(first), onward).collect());
            }
        }
        None
    }

    /// The endings that some path leads to. Past a jump to a missing label, any may come.
    pub fn endings(&self) -> Vec<Ending> {
        let mut is_reached = [false; Ending::ALL.len()];
        for step in self.graph.node_weights().filter(|step| step.is_reachable) {
            match step.kind {
                StepKind::End(ending) => is_reached[ending as usize] = true,
                StepKind::RunsOut => is_reached[Ending::Decline as usize] = true,
                StepKind::MissingLabel(_) => is_reached.fill(true),
                _ => {}
            }
        }
        Vec::from_iter(
            Ending::ALL
                .into_iter()
                .filter(|&it| is_reached[it as usize]),
        )
    }

    /// Where a step leads by one route. From a choice, these are its answers, in order.
    pub fn next(&self, step: NodeIndex, route: Route) -> Vec<NodeIndex> {
        let ways = self.graph.edges(step);
        let taken = ways.filter(|it| it.weight().route == route);
        let mut targets: Vec<_> = taken.map(|it| it.target()).collect();
        targets.sort_unstable();
        targets
    }

    /// The name in every `label` line that took effect.
    pub fn labels(&self) -> impl Iterator<Item = Token<'tree>> {
        self.graph
            .node_weights()
            .flat_map(|step| step.labels.iter().copied())
    }
}

/// One thing that happens in a conversation.
#[derive(Debug)]
pub struct Step<'tree> {
    /// What happens.
    pub kind: StepKind<'tree>,
    /// The first line that it is written on.
    pub node: Node<'tree>,
    /// The labels that lead here.
    pub labels: Vec<Token<'tree>>,
    /// The `to display` and `to activate` lines that restrict it.
    pub conditions: Vec<Node<'tree>>,
    /// Whether some path leads here from the start, whatever the conditions on the way.
    pub is_reachable: bool,
}

impl<'tree> Step<'tree> {
    /// The line that says when it is shown.
    pub fn to_display(&self) -> Option<Node<'tree>> {
        self.condition(ParagraphKey::ToDisplay)
    }

    /// The line that says when it can be picked.
    pub fn to_activate(&self) -> Option<Node<'tree>> {
        self.condition(ParagraphKey::ToActivate)
    }

    /// Of two, the game reads the first.
    fn condition(&self, key: ParagraphKey) -> Option<Node<'tree>> {
        let mut lines = ParagraphKey::table().read(self.conditions.iter().copied());
        lines.find(|line| line.is(key)).map(|line| line.node)
    }
}

/// The kinds of [`Step`].
#[derive(Debug, PartialEq, Eq)]
pub enum StepKind<'tree> {
    /// The beginning.
    Start,
    /// Paragraphs that are always shown together.
    Text(Vec<Token<'tree>>),
    /// A picture.
    Scene(&'tree str),
    /// A pause for the player to pick one of the answers that follow.
    Choice,
    /// Something that the player can say or do.
    Answer(&'tree str),
    /// A prompt for the pilot's name.
    Name,
    /// A test of the conditions under the step's node.
    Branch,
    /// The changes under the step's node.
    Action,
    /// A `goto` on a line of its own.
    Goto,
    /// A written ending.
    End(Ending),
    /// The end of the text, which declines.
    RunsOut,
    /// Where a jump to a label that does not exist would lead.
    MissingLabel(&'tree str),
}

/// A way from one step to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    /// When it is taken.
    pub route: Route,
    /// Whether it runs on into a label with no `goto`, which is sometimes meant and often not.
    pub falls_into_label: bool,
}

/// When a [`Transition`] is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Once the step is done, or when an answer is picked.
    Onward,
    /// When a branch's conditions hold.
    IfTrue,
    /// When they do not.
    IfFalse,
    /// When `to display` hides a paragraph, or every answer of a choice.
    IfHidden,
}

/// A mention of a label.
#[derive(Clone, Copy, Debug)]
pub struct LabelUse<'tree> {
    /// The name, where it is mentioned.
    pub name: Token<'tree>,
    /// The name in its `label` line, if there is one.
    pub label: Option<Token<'tree>>,
}

/// A line that the game drops from a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Why it is dropped.
    pub kind: FlawKind,
    /// The text to mend.
    pub span: Span,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// A label whose name is already taken.
    DuplicateLabel,
    /// A paragraph or answer of more than one token.
    SplitText,
    /// A `choice` with nothing under it.
    EmptyChoice,
    /// A `goto` or ending under text that already has one.
    SecondExit,
    /// Something under text that is neither a `goto`, an ending nor a condition.
    UnexpectedChild,
}
