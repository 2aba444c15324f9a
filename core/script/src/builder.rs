//! Turns the lines of a conversation into its graph: one pass down the text, then the jumps.

use std::mem::take;

use petgraph::graph::NodeIndex;
use petgraph::visit::Dfs;
use rustc_hash::FxHashMap;
use skywright_schema::read;
use skywright_schema::tables::{ConversationKey, ParagraphKey};
use skywright_syntax::{Node, Span, Token};

use crate::{Conversation, Ending, Flaw, FlawKind, LabelUse, Route, Step, StepKind, Transition};

pub(crate) fn build(node: Node<'_>) -> Conversation<'_> {
    let (mut builder, lines) = (Builder::default(), node.descendants().count());
    builder.conversation.graph.reserve_nodes(lines + 2);
    builder.conversation.graph.reserve_edges(lines + 2);
    builder.simple_step(StepKind::Start, node);
    for (key, line) in read::<ConversationKey>(node) {
        match (key, line.argument(0)) {
            (ConversationKey::Scene, Some(image)) => {
                builder.simple_step(StepKind::Scene(image.text), line.node);
            }
            (ConversationKey::Label, Some(name)) => builder.label(name),
            (ConversationKey::Goto, Some(name)) => {
                let step = builder.next_step(StepKind::Goto, line.node);
                builder.leave(step, Route::Onward, Exit::Jump(name, line.node));
            }
            (ConversationKey::Choice, _) => builder.choice(line.node),
            (ConversationKey::Name, _) => builder.simple_step(StepKind::Name, line.node),
            (ConversationKey::Branch, if_true) => {
                builder.branch(line.node, if_true, line.argument(1));
            }
            (ConversationKey::Action | ConversationKey::Apply, _) => {
                builder.simple_step(StepKind::Action, line.node);
            }
            // Without its argument, a keyword is shown to the player like any other word.
            (ConversationKey::Scene | ConversationKey::Label | ConversationKey::Goto, None)
            | (ConversationKey::Paragraph, _) => builder.paragraph(line.node),
        }
    }
    builder.finish(node)
}

/// Where a step leads.
#[derive(Clone, Copy)]
enum Exit<'tree> {
    Next,
    Jump(Token<'tree>, Node<'tree>),
    End(Ending, Node<'tree>),
}

/// What is written under a paragraph or an answer.
struct Directions<'tree> {
    exit: Exit<'tree>,
    conditions: Vec<Node<'tree>>,
    can_be_hidden: bool,
}

struct Jump<'tree> {
    from: NodeIndex,
    route: Route,
    name: Token<'tree>,
    node: Node<'tree>,
}

#[derive(Default)]
struct Builder<'tree> {
    conversation: Conversation<'tree>,
    /// Exits that lead to whichever step comes next.
    open_exits: Vec<(NodeIndex, Route)>,
    /// Labels that name whichever step comes next.
    open_labels: Vec<Token<'tree>>,
    /// The text that a following plain paragraph joins.
    open_text: Option<NodeIndex>,
    /// Each with the step that it names, once that has come.
    labels: FxHashMap<&'tree str, (Token<'tree>, Option<NodeIndex>)>,
    jumps: Vec<Jump<'tree>>,
}

impl<'tree> Builder<'tree> {
    fn label(&mut self, name: Token<'tree>) {
        self.open_text = None;
        let (first, _) = *self.labels.entry(name.text).or_insert((name, None));
        if first == name {
            self.open_labels.push(name);
        } else {
            self.flaw(FlawKind::DuplicateLabel, name.span);
        }
    }

    fn paragraph(&mut self, node: Node<'tree>) {
        let Some(directions) = self.read_text(node) else {
            return;
        };
        let joined = self.open_text.filter(|_| !directions.can_be_hidden);
        let step = joined.unwrap_or_else(|| self.next_step(StepKind::Text(Vec::new()), node));
        if let StepKind::Text(paragraphs) = &mut self.conversation.graph[step].kind {
            paragraphs.push(node.first());
        }
        self.open_exits.clear();
        self.leave(step, Route::Onward, directions.exit);

        let runs_on = matches!(directions.exit, Exit::Next);
        if directions.can_be_hidden && !runs_on {
            self.leave(step, Route::IfHidden, Exit::Next);
        }
        self.open_text = (runs_on && !directions.can_be_hidden).then_some(step);
        self.conversation.graph[step].conditions = directions.conditions;
    }

    fn choice(&mut self, node: Node<'tree>) {
        if !node.has_children() {
            self.flaw(FlawKind::EmptyChoice, node.span());
        }
        let choice = self.next_step(StepKind::Choice, node);
        let mut can_be_skipped = true;
        for child in node.children() {
            let Some(directions) = self.read_text(child) else {
                continue;
            };
            let answer = self.add_step(StepKind::Answer(child.first().text), child);
            self.connect(choice, answer, Route::Onward);
            self.leave(answer, Route::Onward, directions.exit);
            can_be_skipped &= directions.can_be_hidden;
            self.conversation.graph[answer].conditions = directions.conditions;
        }
        if can_be_skipped {
            self.leave(choice, Route::IfHidden, Exit::Next);
        }
    }

    fn branch(
        &mut self,
        node: Node<'tree>,
        if_true: Option<Token<'tree>>,
        if_false: Option<Token<'tree>>,
    ) {
        let exit_to = |target: Option<Token<'tree>>| match target {
            None => Exit::Next,
            Some(name) => Ending::from_keyword(name.text)
                .map_or(Exit::Jump(name, node), |ending| Exit::End(ending, node)),
        };
        let step = self.next_step(StepKind::Branch, node);
        self.leave(step, Route::IfTrue, exit_to(if_true));
        // With nothing to test, a branch always takes its first way; a second name still counts.
        if node.has_children() || if_false.is_some() {
            self.leave(step, Route::IfFalse, exit_to(if_false));
        }
    }

    fn read_text(&mut self, node: Node<'tree>) -> Option<Directions<'tree>> {
        if node.tokens().len() > 1 {
            self.flaw(FlawKind::SplitText, node.span());
            return None;
        }
        let mut directions = Directions {
            exit: Exit::Next,
            conditions: Vec::new(),
            can_be_hidden: false,
        };
        for (key, line) in read::<ParagraphKey>(node) {
            let exit = match key {
                ParagraphKey::ToDisplay | ParagraphKey::ToActivate => {
                    directions.can_be_hidden |= key == ParagraphKey::ToDisplay;
                    directions.conditions.push(line.node);
                    continue;
                }
                ParagraphKey::Goto => line.argument(0).map(|name| Exit::Jump(name, line.node)),
                ParagraphKey::Ending => Ending::from_keyword(line.node.first().text)
                    .filter(|_| line.node.tokens().len() == 1)
                    .map(|ending| Exit::End(ending, line.node)),
            };
            match (exit, directions.exit) {
                (Some(exit), Exit::Next) => directions.exit = exit,
                (Some(_), _) => self.flaw(FlawKind::SecondExit, line.node.span()),
                (None, _) => self.flaw(FlawKind::UnexpectedChild, line.node.span()),
            }
        }
        Some(directions)
    }

    fn simple_step(&mut self, kind: StepKind<'tree>, node: Node<'tree>) {
        let step = self.next_step(kind, node);
        self.leave(step, Route::Onward, Exit::Next);
    }

    /// Adds the step that the text runs on into.
    fn next_step(&mut self, kind: StepKind<'tree>, node: Node<'tree>) -> NodeIndex {
        let step = self.add_step(kind, node);
        let labels = take(&mut self.open_labels);
        (self.labels).extend(labels.iter().map(|&it| (it.text, (it, Some(step)))));
        let graph = &mut self.conversation.graph;
        for (from, route) in self.open_exits.drain(..) {
            let falls_into_label =
                !labels.is_empty() && route == Route::Onward && graph[from].kind != StepKind::Start;
            graph.add_edge(
                from,
                step,
                Transition {
                    route,
                    falls_into_label,
                },
            );
        }
        graph[step].labels = labels;
        self.open_text = None;
        step
    }

    fn add_step(&mut self, kind: StepKind<'tree>, node: Node<'tree>) -> NodeIndex {
        let (labels, conditions) = (Vec::new(), Vec::new());
        self.conversation.graph.add_node(Step {
            kind,
            node,
            labels,
            conditions,
            is_reachable: false,
        })
    }

    fn leave(&mut self, from: NodeIndex, route: Route, exit: Exit<'tree>) {
        match exit {
            Exit::Next => self.open_exits.push((from, route)),
            Exit::Jump(name, node) => self.jumps.push(Jump {
                from,
                route,
                name,
                node,
            }),
            Exit::End(ending, node) => {
                let end = self.add_step(StepKind::End(ending), node);
                self.connect(from, end, route);
            }
        }
    }

    fn connect(&mut self, from: NodeIndex, to: NodeIndex, route: Route) {
        self.conversation.graph.add_edge(
            from,
            to,
            Transition {
                route,
                falls_into_label: false,
            },
        );
    }

    fn flaw(&mut self, kind: FlawKind, span: Span) {
        self.conversation.flaws.push(Flaw { kind, span });
    }

    fn finish(mut self, node: Node<'tree>) -> Conversation<'tree> {
        if !self.open_exits.is_empty() || !self.open_labels.is_empty() {
            self.next_step(StepKind::RunsOut, node.children().last().unwrap_or(node));
        }
        for Jump {
            from,
            route,
            name,
            node,
        } in take(&mut self.jumps)
        {
            let (label, target) = self.labels.get(name.text).copied().unzip();
            self.conversation.label_uses.push(LabelUse { name, label });
            let to = target
                .flatten()
                .unwrap_or_else(|| self.add_step(StepKind::MissingLabel(name.text), node));
            self.connect(from, to, route);
        }
        let mut conversation = self.conversation;
        let mut search = Dfs::new(&conversation.graph, conversation.start());
        while let Some(step) = search.next(&conversation.graph) {
            conversation.graph[step].is_reachable = true;
        }
        conversation
    }
}
