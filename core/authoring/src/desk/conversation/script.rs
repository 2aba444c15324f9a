//! Leading a step elsewhere: exits, and the labels that they need.

use std::collections::BTreeSet;

use skywright_script::{Conversation, Ending, Route, Step, StepKind};
use skywright_syntax::{Edit, Node};

use super::Destination;
use super::step::{exit_line, lines_of};
use crate::addition::{add_after, add_before, add_below};
use crate::desk::lines::rewriting;
use crate::desk::{DeskError, Result, written};

/// A conversation while a gesture is worked out on it.
pub(super) struct Script<'a> {
    pub(super) node: Node<'a>,
    pub(super) flow: Conversation<'a>,
    /// Adds the label that an exit needs.
    pub(super) labelling: Vec<Edit>,
}

pub(super) enum Exit {
    Jump(String),
    End(Ending),
}

impl Exit {
    fn word(&self) -> &str {
        match self {
            Self::Jump(label) => label,
            Self::End(ending) => ending.keyword(),
        }
    }

    pub(super) fn under_text(&self) -> Result<String> {
        match self {
            Self::Jump(label) => written(&["goto", label]),
            Self::End(ending) => Ok(ending.keyword().to_owned()),
        }
    }

    /// A branch that tests nothing is the only way to end a conversation without a text.
    pub(super) fn on_its_own(&self) -> Result<String> {
        let key = match self {
            Self::Jump(_) => "goto",
            Self::End(_) => "branch",
        };
        written(&[key, self.word()])
    }
}

impl<'a> Script<'a> {
    pub(super) fn step(&self, number: usize) -> Result<&Step<'a>> {
        self.flow
            .graph
            .raw_nodes()
            .get(number)
            .map(|it| &it.weight)
            .ok_or(DeskError::Stale)
    }

    pub(super) fn exit_to(&mut self, destination: Destination) -> Result<Exit> {
        let mut step = match destination {
            Destination::End(ending) => return Ok(Exit::End(ending)),
            Destination::Step(0) => self.step(1)?,
            Destination::Step(number) => self.step(number)?,
        };
        if let (StepKind::Answer(_), Some(choice)) = (&step.kind, step.node.parent()) {
            step = self
                .flow
                .graph
                .node_weights()
                .find(|it| it.node.id() == choice.id())
                .ok_or(DeskError::Stale)?;
        }
        let hint = match (&step.kind, step.labels.first()) {
            (_, Some(label)) => return Ok(Exit::Jump(label.text.to_owned())),
            (StepKind::MissingLabel(name), _) => return Ok(Exit::Jump((*name).to_owned())),
            (StepKind::End(ending), _) => return Ok(Exit::End(*ending)),
            (StepKind::RunsOut, _) => return Ok(Exit::End(Ending::Decline)),
            _ => step.node.first().text,
        };
        let (label, line) = (self.new_label(hint), step.node);
        self.labelling
            .push(add_before(line, &[written(&["label", &label])?]));
        Ok(Exit::Jump(label))
    }

    /// A name that no label has, from the first words of a text.
    pub(super) fn new_label(&self, text: &str) -> String {
        let words = text
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty());
        let stem = Some(Vec::from_iter(words.take(2)).join("-").to_lowercase())
            .filter(|it| !it.is_empty())
            .unwrap_or("here".to_owned());
        let mentioned = self
            .flow
            .labels()
            .chain(self.flow.label_uses.iter().map(|it| it.name));
        let taken = BTreeSet::from_iter(mentioned.map(|it| it.text));
        let is_free = |name: &String| {
            !taken.contains(&**name)
                && Ending::from_keyword(name).is_none()
                && self
                    .labelling
                    .iter()
                    .all(|it| it.text.split_whitespace().nth(1) != Some(name))
        };
        let mut names = (1..).map(|number| {
            if number == 1 {
                stem.clone()
            } else {
                format!("{stem}-{number}")
            }
        });
        names.find(is_free).unwrap_or_default()
    }

    pub(super) fn redirect(&self, number: usize, route: Route, exit: &Exit) -> Result<Vec<Edit>> {
        let step = self.step(number)?;
        let last = *lines_of(step).last().ok_or(DeskError::Stale)?;
        let replace = |line: Node<'_>, text: String| vec![Edit::replace(line.span(), text)];
        Ok(match (&step.kind, exit_line(step)) {
            (_, Some(line)) => replace(line, exit.under_text()?),
            (StepKind::Text(_) | StepKind::Answer(_), None) => {
                vec![add_below(last, &exit.under_text()?)]
            }
            (StepKind::Goto, _) => replace(last, exit.on_its_own()?),
            (StepKind::Branch, _) => {
                let mut tokens = Vec::from_iter(last.tokens().map(|it| it.text));
                let place = if route == Route::IfFalse { 2 } else { 1 };
                tokens.resize(tokens.len().max(place + 1), exit.word());
                tokens[place] = exit.word();
                rewriting(last, &tokens)?
            }
            (StepKind::Scene(_) | StepKind::Name | StepKind::Action, _) => {
                vec![add_after(last, &exit.on_its_own()?)]
            }
            _ => return Err(DeskError::Stale),
        })
    }
}
