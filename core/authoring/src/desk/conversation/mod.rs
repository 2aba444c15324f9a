//! Gestures on a conversation's graph. Steps are numbered as in that graph.

mod script;
mod step;

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_schema::tables::ConversationKey;
use skywright_schema::{Key, read};
use skywright_script::{Conversation, Ending, Route, StepKind};
use skywright_syntax::{Edit, Node, quote};

use self::script::{Exit, Script};
pub use self::step::follower;
use self::step::{exit_line, extent, lines_of, standing_alone};
use super::lines::{deletion, rewriting};
use super::{Desk, DeskError, LineRef, Result};
use crate::addition::{add_after, add_before, append_label, end_of};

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
            let step = script.step(step)?;
            let is_one = !step.conditions.is_empty() || matches!(step.kind, StepKind::Answer(_));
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
