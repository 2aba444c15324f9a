//! Gestures on a conversation's graph. Steps are numbered as in that graph.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_schema::tables::{ConversationKey, ParagraphKey};
use skywright_schema::{Key, read};
use skywright_script::{Conversation, Ending, Route, Step, StepKind};
use skywright_syntax::{Edit, Node, Span, quote};

use super::lines::{deletion, end_of, rewriting};
use super::{Desk, DeskError, LineRef, Result, written};
use crate::addition::{add_after, append_label};

/// Where a step is to lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// To another step or, for an answer, to its choice.
    Step(usize),
    /// Out of the conversation.
    End(Ending),
}

/// What can be put after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewStep {
    /// A paragraph.
    Text,
    /// A choice of two answers, which both lead on.
    Choice,
    /// A test, which at first declines if it holds.
    Branch,
    /// A change to a condition.
    Action,
}

impl NewStep {
    fn lines(self) -> &'static str {
        match self {
            Self::Text => "`New text.`",
            Self::Choice => "choice\n\t`\t\"Yes.\"`\n\t`\t\"No.\"`",
            Self::Branch => "branch decline\n\trandom < 50",
            Self::Action => "action\n\tset \"new condition\"",
        }
    }
}

impl Desk {
    /// Gives a step of text, or an answer, these paragraphs. They keep the indentation that they had.
    pub fn write_step(
        &mut self,
        conversation: &LineRef,
        step: usize,
        paragraphs: &[&str],
    ) -> Result {
        let is_key = |text: &&str| ConversationKey::spelled(text).is_some();
        if let Some(key) = paragraphs.iter().map(|it| it.trim()).find(is_key) {
            return Err(DeskError::Keyword(key.to_owned()));
        }
        self.change_graph(conversation, |script| {
            let (step, is_one) = script.step(step).map(|it| {
                (
                    it,
                    !it.conditions.is_empty() || matches!(it.kind, StepKind::Answer(_)),
                )
            })?;
            let (lines, joined) = (lines_of(step), paragraphs.join(" "));
            let paragraphs = if is_one || paragraphs.is_empty() {
                &[&*joined][..]
            } else {
                paragraphs
            };
            let ((&last, earlier), (last_text, earlier_texts)) = lines
                .split_last()
                .zip(paragraphs.split_last())
                .ok_or(DeskError::Stale)?;
            let indented = |line: Node<'_>, text: &str| {
                let old = line.first().text;
                format!(
                    "{}{}",
                    &old[..old.len() - old.trim_start().len()],
                    text.trim()
                )
            };
            // The last line is kept as the last, since what ends the step stands under it.
            let mut edits = rewriting(last, &[indented(last, last_text)])?;
            for (&line, text) in earlier.iter().zip(earlier_texts) {
                edits.extend(rewriting(line, &[indented(line, text)])?);
            }
            edits.extend(
                earlier
                    .iter()
                    .skip(earlier_texts.len())
                    .map(|&it| deletion(it)),
            );
            let added = earlier_texts
                .iter()
                .skip(earlier.len())
                .map(|it| quote(&indented(last, it), Some('`')));
            edits.push(add_before(
                last,
                &added
                    .collect::<Option<Vec<_>>>()
                    .ok_or(DeskError::Unwritable)?,
            ));
            Ok(edits)
        })
    }

    /// Has a step lead somewhere else, with a new label if that needs one. `route` picks a way of a branch.
    pub fn direct(
        &mut self,
        conversation: &LineRef,
        step: usize,
        route: Route,
        destination: Destination,
    ) -> Result {
        self.change_graph(conversation, |script| {
            let exit = script.exit_to(destination)?;
            script.redirect(step, route, &exit)
        })
    }

    /// Puts a new step between one and whatever that leads on to.
    pub fn insert_step(&mut self, conversation: &LineRef, after: usize, new: NewStep) -> Result {
        self.change_graph(conversation, |script| {
            let step = script.step(after)?;
            let last = *lines_of(step).last().ok_or(DeskError::Stale)?;
            match step.kind {
                StepKind::Start => {
                    return Ok(Vec::from_iter(
                        last.children()
                            .next()
                            .map(|it| add_before(it, &[new.lines()])),
                    ));
                }
                StepKind::Choice => {
                    return Ok(Vec::from_iter(
                        last.children()
                            .last()
                            .map(|it| add_after(it, "`\t\"Another answer.\"`")),
                    ));
                }
                StepKind::Text(_) | StepKind::Scene(_) | StepKind::Name | StepKind::Action
                    if exit_line(step).is_none() =>
                {
                    return Ok(vec![add_after(last, new.lines())]);
                }
                _ => {}
            }
            let route = if step.kind == StepKind::Branch {
                Route::IfTrue
            } else {
                Route::Onward
            };
            let onward = *script
                .flow
                .next((after as u32).into(), route)
                .first()
                .ok_or(DeskError::Stale)?;
            let (onward, label) = (
                script.exit_to(Destination::Step(onward.index()))?,
                script.new_label("then"),
            );
            let lines = match new {
                NewStep::Text => format!("{}\n\t{}", new.lines(), onward.under_text()?),
                _ => format!("{}\n{}", new.lines(), onward.on_its_own()?),
            };
            let mut edits = script.redirect(after, route, &Exit::Jump(label.clone()))?;
            let mut addition =
                append_label(script.node, &label, &lines, Some(last)).ok_or(DeskError::Stale)?;
            // Where both add at one place, the step's own exit goes first.
            for edit in &mut addition {
                edits
                    .extract_if(.., |it| it.span == edit.span)
                    .for_each(|it| edit.text.insert_str(0, &it.text));
            }
            Ok([edits, addition].concat())
        })
    }

    /// Takes a step out. What led to it leads on to where it led.
    pub fn delete_step(&mut self, conversation: &LineRef, step: usize) -> Result {
        self.change_graph(conversation, |script| {
            let step = script.step(step)?;
            let lines = match step.kind {
                StepKind::Start | StepKind::RunsOut => return Err(DeskError::Stale),
                StepKind::Answer(_) => Vec::from_iter(
                    step.node
                        .parent()
                        .filter(|it| it.children().count() == 1)
                        .or(Some(step.node)),
                ),
                _ => lines_of(step),
            };
            let mut edits = Vec::from_iter(lines.iter().map(|&it| deletion(it)));
            if let (StepKind::Text(_), Some(exit), Some(&last)) = (
                &step.kind,
                exit_line(step).filter(|_| step.conditions.is_empty()),
                lines.last(),
            ) {
                edits.push(add_after(last, &standing_alone(exit)));
            }
            Ok(edits)
        })
    }

    /// Lets a step change places with its [`follower`]. Labels and the way on stay where they are.
    pub fn swap_steps(&mut self, conversation: &LineRef, first: usize) -> Result {
        self.change_graph(conversation, |script| {
            let second = script.step(follower(&script.flow, first).ok_or(DeskError::Stale)?)?;
            let (first, tree) = (script.step(first)?, script.node.tree());
            let [early, late] = [first, second].map(extent);
            let [mut moved_down, mut moved_up] =
                [early, late].map(|it| tree.text()[it.range()].to_owned());
            let is_answer = matches!(second.kind, StepKind::Answer(_));
            if let Some(exit) = exit_line(second).filter(|_| !is_answer) {
                let cut = tree.text()[..exit.span().start()].trim_end().len()..end_of(exit);
                moved_up.replace_range(cut.start - late.start()..cut.end - late.start(), "");
                let (margin, line) = match first.kind {
                    StepKind::Text(_) if first.conditions.is_empty() => {
                        (exit.indentation(), exit.text().to_owned())
                    }
                    _ => (second.node.indentation(), standing_alone(exit)),
                };
                moved_down.extend([tree.line_ending(), margin, &line]);
            }
            Ok(vec![
                Edit::replace(early, moved_up),
                Edit::replace(late, moved_down),
            ])
        })
    }

    /// Makes the edits, and then drops the labels that they have left with nothing jumping to them.
    fn change_graph(
        &mut self,
        conversation: &LineRef,
        change: impl FnOnce(&mut Script<'_>) -> Result<Vec<Edit>>,
    ) -> Result {
        let (conversation, index) = (
            self.adopt_with_siblings(conversation)?,
            Arc::clone(&self.index),
        );
        let (file, node) = conversation.resolve(&index)?;
        let mut script = Script {
            node,
            flow: Conversation::parse(node),
            labelling: Vec::new(),
        };
        let used = BTreeSet::from_iter(script.flow.label_uses.iter().map(|it| it.name.text));
        let edits = change(&mut script)?;
        self.edit(file, &[script.labelling, edits].concat());

        let index = Arc::clone(&self.index);
        let (file, node) = conversation.resolve(&index)?;
        let still_used = BTreeSet::from_iter(
            Conversation::parse(node)
                .label_uses
                .iter()
                .map(|it| it.name.text),
        );
        let labels = read::<ConversationKey>(node).filter(|(key, line)| {
            *key == ConversationKey::Label
                && line
                    .text(0)
                    .is_some_and(|it| used.contains(it) && !still_used.contains(it))
        });
        self.edit(file, &Vec::from_iter(labels.map(|it| deletion(it.1.node))));
        Ok(())
    }
}

struct Script<'a> {
    node: Node<'a>,
    flow: Conversation<'a>,
    /// Adds the label that an exit needs.
    labelling: Vec<Edit>,
}

enum Exit {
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

    fn under_text(&self) -> Result<String> {
        match self {
            Self::Jump(label) => written(&["goto", label]),
            Self::End(ending) => Ok(ending.keyword().to_owned()),
        }
    }

    /// A branch that tests nothing is the only way to end a conversation without a text.
    fn on_its_own(&self) -> Result<String> {
        written(&[
            if let Self::Jump(_) = self {
                "goto"
            } else {
                "branch"
            },
            self.word(),
        ])
    }
}

impl<'a> Script<'a> {
    fn step(&self, number: usize) -> Result<&Step<'a>> {
        self.flow
            .graph
            .raw_nodes()
            .get(number)
            .map(|it| &it.weight)
            .ok_or(DeskError::Stale)
    }

    fn exit_to(&mut self, destination: Destination) -> Result<Exit> {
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
    fn new_label(&self, text: &str) -> String {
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

    fn redirect(&self, number: usize, route: Route, exit: &Exit) -> Result<Vec<Edit>> {
        let step = self.step(number)?;
        let last = *lines_of(step).last().ok_or(DeskError::Stale)?;
        let replace = |line: Node<'_>, text: String| vec![Edit::replace(line.span(), text)];
        Ok(match (&step.kind, exit_line(step)) {
            (_, Some(line)) => replace(line, exit.under_text()?),
            (StepKind::Text(_) | StepKind::Answer(_), None) => match last.children().last() {
                Some(below) => vec![add_after(below, &exit.under_text()?)],
                None => vec![add_after(last, &format!("\t{}", exit.under_text()?))],
            },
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

/// The step that comes right after one, if the two can change places.
pub fn follower(flow: &Conversation<'_>, step: usize) -> Option<usize> {
    let is_plain = |it: &Step<'_>| {
        matches!(
            it.kind,
            StepKind::Text(_) | StepKind::Scene(_) | StepKind::Name | StepKind::Action
        )
    };
    let first = &flow.graph.raw_nodes().get(step)?.weight;
    let mut later = std::iter::successors(lines_of(first).last()?.next_sibling(), |it| {
        it.next_sibling()
    });
    let line = later.find(|it| it.first().text != "label")?;
    let mut steps = flow.graph.node_weights().enumerate();
    let (number, second) = steps.find(|it| it.1.node.id() == line.id())?;
    let fits = match first.kind {
        StepKind::Answer(_) => matches!(second.kind, StepKind::Answer(_)),
        // The exit of a text that may be hidden is taken only if it is shown.
        _ => {
            is_plain(first)
                && is_plain(second)
                && exit_line(first).is_none()
                && (second.conditions.is_empty() || exit_line(second).is_none())
        }
    };
    fits.then_some(number)
}

/// From the start of a step to the end of all that is under it.
fn extent(step: &Step<'_>) -> Span {
    let last = lines_of(step).pop().unwrap_or(step.node);
    (step.node.span().start()..end_of(last)).into()
}

/// An [`exit_line`], as it is written with no text above it.
fn standing_alone(exit: Node<'_>) -> String {
    let branch = if exit.tokens().len() == 1 {
        "branch "
    } else {
        ""
    };
    format!("{branch}{}", exit.text())
}

/// The lines that a step is written on, without those under them.
fn lines_of<'a>(step: &Step<'a>) -> Vec<Node<'a>> {
    match &step.kind {
        StepKind::Text(paragraphs) => paragraphs
            .iter()
            .filter_map(|it| step.node.tree().node_at(it.span.start()))
            .collect(),
        _ => vec![step.node],
    }
}

/// The `goto` or the ending under a text or an answer.
fn exit_line<'a>(step: &Step<'a>) -> Option<Node<'a>> {
    let last = *lines_of(step)
        .last()
        .filter(|_| matches!(step.kind, StepKind::Text(_) | StepKind::Answer(_)))?;
    let mut below = ParagraphKey::table().read(last.children());
    below
        .find(|it| it.is(ParagraphKey::Goto) || it.is(ParagraphKey::Ending))
        .map(|it| it.node)
}

/// Adds lines, which are indented with tabs, above a node and level with it.
fn add_before(node: Node<'_>, lines: &[impl AsRef<str>]) -> Edit {
    let margin = [node.tree().line_ending(), node.indentation()].concat();
    let restyle = |line: &str| {
        line.strip_prefix('\t').map_or_else(
            || line.to_owned(),
            |rest| [node.indentation_step(), rest].concat(),
        ) + &margin
    };
    Edit::insert(
        node.span().start(),
        String::from_iter(lines.iter().flat_map(|it| it.as_ref().lines()).map(restyle)),
    )
}
