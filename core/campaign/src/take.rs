//! One play of a conversation, and what is read in it.

use skywright_analysis::{ConversationName, Index};
use skywright_schema::tables::ActionKey;
use skywright_schema::{Key, Kind, Statement};
use skywright_script::{Event, Library, Machine, ScriptId, Stop};
use skywright_syntax::Node;

use crate::Pilot;
use crate::stage::{Overrides, Stage};

/// One play from the start.
pub(crate) struct Take {
    pub(crate) machine: Machine,
    pub(crate) stage: Stage,
    pub(crate) transcript: Vec<Line>,
    /// The steps that it has entered.
    pub(crate) trail: Vec<usize>,
    /// The length of the trail at each answer.
    pub(crate) answered: Vec<usize>,
    pub(crate) stop: Option<Stop>,
    /// The action that shows the conversation, until it has been done.
    action: Option<ScriptId>,
}

/// A part of what has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What it is.
    pub kind: LineKind,
    /// Its words, or the name of its image.
    pub text: String,
    /// The step that gave it.
    pub step: usize,
    /// The length of the trail then.
    time: usize,
}

/// The kinds of [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A paragraph.
    Text,
    /// A picture.
    Scene,
    /// An answer that was picked.
    Answer,
    /// Something that was done, and that a player is not told.
    Effect,
}

impl Take {
    pub(crate) fn new(
        pilot: &Pilot,
        name: &ConversationName,
        (script, action): (ScriptId, Option<ScriptId>),
        overrides: &Overrides,
        seed: u64,
    ) -> Self {
        let index = &pilot.snapshot.index;
        let owner = index.story().find(name.owner_kind, &name.owner);
        let mission = owner.and_then(|it| it.host().unwrap_or(it).mission());
        let trigger = trigger_of(index, name);
        Self {
            machine: Machine::new(script),
            stage: Stage::new(pilot.clone(), mission.as_ref(), trigger, overrides, seed),
            transcript: Vec::new(),
            trail: Vec::new(),
            answered: Vec::new(),
            stop: None,
            action,
        }
    }

    /// Goes on until it stops, or has entered a step at which `pauses` holds.
    pub(crate) fn run(&mut self, library: &Library, pauses: impl Fn(&Self) -> bool) {
        while self.stop.is_none() {
            let event = self.machine.advance(library, &mut self.stage);
            // The game reads up to the first stop before it does the rest of the action.
            if let Some(action) = self.action.take_if(|_| matches!(event, Event::Stopped(_))) {
                library.execute(action, &mut self.stage);
            }
            for effect in std::mem::take(&mut self.stage.effects) {
                self.say(LineKind::Effect, effect);
            }
            match event {
                Event::Entered(step) => {
                    self.trail.push(step);
                    if pauses(self) {
                        return;
                    }
                }
                Event::Text(text) => self.say(LineKind::Text, text),
                Event::Scene(image) => self.say(LineKind::Scene, image.to_string()),
                Event::Stopped(Stop::Name) => {
                    self.say(
                        LineKind::Effect,
                        format!(
                            "the pilot gives a name: {}",
                            self.stage.pilot.name.join(" ")
                        ),
                    );
                    self.machine.resume();
                    // Nothing else would stop a loop that asks for the name each time round.
                    if self.visits() > 2 {
                        let last = self.trail.len() - 1;
                        let first = self.trail[..last]
                            .iter()
                            .rposition(|&it| it == self.trail[last]);
                        self.halt(Stop::Loop(self.trail[first.unwrap_or(0)..last].to_vec()));
                    }
                }
                Event::Stopped(stop) => self.halt(stop),
            }
        }
    }

    fn halt(&mut self, stop: Stop) {
        // Once round a loop is enough to read.
        if let Stop::Loop(steps) = &stop {
            let mut rounds = (self.since_answer()..self.trail.len())
                .filter(|&it| Some(&self.trail[it]) == steps.first());
            if let Some(again) = rounds.nth(1) {
                self.trail.truncate(again + 1);
                self.transcript.retain(|line| line.time <= again);
            }
        }
        self.stop = Some(stop);
    }

    pub(crate) fn choose(&mut self, number: usize) -> Option<usize> {
        let Some(Stop::Choice(answers)) = &self.stop else {
            return None;
        };
        let answer = answers
            .get(number)
            .filter(|_| self.machine.choose(number))?
            .clone();
        self.stop = None;
        self.answered.push(self.trail.len());
        self.transcript.push(Line {
            kind: LineKind::Answer,
            text: answer.text,
            step: answer.step,
            time: self.trail.len(),
        });
        Some(answer.step)
    }

    fn say(&mut self, kind: LineKind, text: String) {
        let (step, time) = (self.trail.last().copied().unwrap_or(0), self.trail.len());
        self.transcript.push(Line {
            kind,
            text,
            step,
            time,
        });
    }

    pub(crate) fn since_answer(&self) -> usize {
        self.answered.last().copied().unwrap_or(0)
    }

    /// How often it has entered the current step since the last answer.
    pub(crate) fn visits(&self) -> usize {
        self.trail[self.since_answer()..]
            .iter()
            .filter(|&it| Some(it) == self.trail.last())
            .count()
    }
}

/// The `on` line of the mission that shows a conversation, if one does.
pub(crate) fn trigger_of<'a>(index: &'a Index, name: &ConversationName) -> Option<Node<'a>> {
    let shows = match name.owner_kind {
        Kind::Mission => index.conversation(name)?.1,
        Kind::Conversation => {
            let host = index.story().find(name.owner_kind, &name.owner)?.host()?;
            let names_it = |it: Statement<'_>| {
                it.is(ActionKey::Conversation) && it.text(0) == Some(&name.owner)
            };
            host.node()
                .descendants()
                .find(|&it| ActionKey::table().parse(it).is_some_and(names_it))?
        }
        _ => return None,
    };
    shows.parent().filter(|it| it.first().text == "on")
}
