//! Turns tests, actions and conversations into instructions.

use std::sync::Arc;

use petgraph::graph::NodeIndex;
use skywright_syntax::{Node, NodeId, Token, Tree};

use crate::instruction::Instruction;
use crate::{Action, Conversation, Ending, Expression, Form, Route, Script, StepKind, TermKind};

pub(crate) fn compile(form: Form, node: Node<'_>) -> Script {
    let mut compiler = Compiler {
        tree: node.tree(),
        script: Script::default(),
        unresolved: Vec::new(),
    };
    match form {
        Form::Set => compiler.expression(&Expression::parse_set(node), node),
        Form::Clause => compiler.expression(&Expression::parse_clause(node), node),
        Form::Trigger => compiler.action(&Action::parse_trigger(node)),
        Form::Assignment => compiler.action(&Action::of_assignments([node].into_iter())),
        Form::Conversation => return compiler.conversation(&Conversation::parse(node)),
    }
    compiler.emit(Instruction::Return, node.line());
    compiler.script
}

struct Compiler<'tree> {
    tree: &'tree Tree,
    script: Script,
    /// The addresses of instructions that lead to a step, with that step.
    unresolved: Vec<(usize, NodeIndex)>,
}

impl Compiler<'_> {
    fn expression(&mut self, expression: &Expression<'_>, node: Node<'_>) {
        // One bad line makes the game take the whole set for false.
        if !expression.errors.is_empty() {
            self.emit(Instruction::Push(0), node.line());
            return;
        }
        for term in &expression.terms {
            let instruction = match term.kind {
                TermKind::Number(value) => Instruction::Push(value),
                TermKind::Name => Instruction::Load(term.token.text.into()),
                TermKind::Not => Instruction::Not,
                TermKind::Apply(_, 0) => Instruction::Push(1),
                TermKind::Apply(_, 1) | TermKind::Brackets => continue,
                TermKind::Apply(operator, count) => Instruction::Apply(operator, count),
            };
            self.emit(instruction, self.line_of(term.token));
        }
    }

    fn action(&mut self, action: &Action<'_>) {
        for (line, deed) in &action.deeds {
            self.emit(Instruction::Perform(Arc::new(deed.clone())), line.line());
        }
        for (line, assignment) in &action.assignments {
            self.expression(&assignment.value, *line);
            let store = Instruction::Store(assignment.name.text.into(), assignment.operator);
            self.emit(store, line.line());
        }
    }

    fn conversation(mut self, conversation: &Conversation<'_>) -> Script {
        let sequence = Sequence::of(conversation);
        let mut addresses = Vec::new();
        for index in conversation.graph.node_indices() {
            let line = conversation.graph[index].node.line();
            addresses.push(self.emit(Instruction::Enter(index.index()), line));
            let onward = self.step(conversation, index, &sequence);
            if let Some(next) = onward.filter(|it| it.index() != index.index() + 1) {
                self.lead_to(next, Instruction::Jump(0), line);
            }
        }
        for (address, step) in std::mem::take(&mut self.unresolved) {
            self.aim(address, addresses[step.index()]);
        }
        self.script
    }

    /// Compiles what a step does, and gives the step that comes after.
    fn step(
        &mut self,
        conversation: &Conversation<'_>,
        index: NodeIndex,
        sequence: &Sequence,
    ) -> Option<NodeIndex> {
        let step = &conversation.graph[index];
        let line = step.node.line();
        let next = |route| conversation.next(index, route).first().copied();
        match &step.kind {
            StepKind::Start | StepKind::Goto | StepKind::Answer(_) => {}
            StepKind::Text(paragraphs) => {
                if let Some(test) = step.to_display() {
                    let hidden = next(Route::IfHidden).or(next(Route::Onward))?;
                    self.test(Some(test), line);
                    self.lead_to(hidden, Instruction::JumpUnless(0), test.line());
                }
                for &text in paragraphs {
                    self.emit(Instruction::Say(text.text.into()), self.line_of(text));
                }
            }
            StepKind::Scene(image) => drop(self.emit(Instruction::Show((*image).into()), line)),
            StepKind::Name => drop(self.emit(Instruction::AskName, line)),
            StepKind::Action => self.action(&Action::parse(step.node)),
            StepKind::Choice => {
                for answer in conversation.next(index, Route::Onward) {
                    self.answer(conversation, answer);
                }
                self.emit(Instruction::Choose, line);
                return next(Route::IfHidden);
            }
            StepKind::Branch => {
                if let Some(otherwise) = next(Route::IfFalse) {
                    self.test(Some(step.node), line);
                    self.lead_to(otherwise, Instruction::JumpUnless(0), line);
                }
                return next(Route::IfTrue);
            }
            &StepKind::End(ending) => drop(self.emit(Instruction::End(ending), line)),
            // The game runs on past a jump to a label that does not exist.
            StepKind::MissingLabel(_) if sequence.after(step.node).is_some() => {
                return sequence.after(step.node);
            }
            StepKind::RunsOut | StepKind::MissingLabel(_) => {
                self.emit(Instruction::End(Ending::Decline), line);
            }
        }
        next(Route::Onward)
    }

    fn answer(&mut self, conversation: &Conversation<'_>, index: NodeIndex) {
        let step = &conversation.graph[index];
        let line = step.node.line();
        let skip = step.to_display().map(|test| {
            self.test(Some(test), line);
            self.emit(Instruction::JumpUnless(0), test.line())
        });
        self.test(step.to_activate(), line);
        let offer = Instruction::Offer(step.node.first().text.into(), 0);
        self.lead_to(index, offer, line);
        if let Some(skip) = skip {
            self.aim(skip, self.script.instructions.len());
        }
    }

    /// With no test, it holds.
    fn test(&mut self, set: Option<Node<'_>>, line: usize) {
        match set {
            Some(set) => self.expression(&Expression::parse_set(set), set),
            None => drop(self.emit(Instruction::Push(1), line)),
        }
    }

    fn lead_to(&mut self, step: NodeIndex, instruction: Instruction, line: usize) {
        let address = self.emit(instruction, line);
        self.unresolved.push((address, step));
    }

    fn aim(&mut self, address: usize, target: usize) {
        use Instruction::{Jump, JumpUnless, Offer};
        if let Jump(to) | JumpUnless(to) | Offer(_, to) = &mut self.script.instructions[address] {
            *to = target;
        }
    }

    fn emit(&mut self, instruction: Instruction, line: usize) -> usize {
        self.script.instructions.push(instruction);
        self.script.lines.push(line);
        self.script.instructions.len() - 1
    }

    fn line_of(&self, token: Token<'_>) -> usize {
        self.tree.node_at(token.span.start()).map_or(0, Node::line)
    }
}

/// The steps that the text can run on into, in its order.
struct Sequence(Vec<(NodeId, NodeIndex)>);

impl Sequence {
    fn of(conversation: &Conversation<'_>) -> Self {
        use StepKind::{Answer, End, MissingLabel, RunsOut};
        let graph = &conversation.graph;
        let steps = graph.node_indices().filter(|&it| {
            !matches!(
                graph[it].kind,
                Answer(_) | End(_) | MissingLabel(_) | RunsOut
            )
        });
        Self(steps.map(|it| (graph[it].node.id(), it)).collect())
    }

    fn after(&self, line: Node<'_>) -> Option<NodeIndex> {
        let later = self.0.partition_point(|&(start, _)| start <= line.id());
        self.0.get(later).map(|&(_, step)| step)
    }
}
