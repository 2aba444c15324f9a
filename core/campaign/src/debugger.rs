//! Playing a conversation with the means to pause, go back, and carry on after an edit.
//!
//! All that is kept of a play is its seed, its answers and where it is paused. Going back, changing
//! a condition and reloading the text each play those again from the start.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_analysis::ConversationName;
use skywright_script::{Form, Library, Listing, ScriptId, Stop};

use crate::Pilot;
use crate::remap::{Signature, remap, signatures};
use crate::stage::Overrides;
use crate::take::{Line, Take, trigger_of};

/// One conversation in play. Steps are numbered as in its flow graph.
pub struct Debugger {
    /// The steps that it pauses before.
    pub breakpoints: BTreeSet<usize>,
    name: ConversationName,
    pilot: Pilot,
    seed: u64,
    overrides: Overrides,
    library: Library,
    script: ScriptId,
    /// The action that shows it.
    action: Option<ScriptId>,
    signatures: Vec<Signature>,
    /// The answers so far. After an edit, the last few may be ones that it cannot give for now.
    answers: Vec<Pick>,
    /// The step that it is paused before, and which visit since the last answer that is.
    pause: Option<(usize, usize)>,
    covered: BTreeSet<usize>,
    take: Take,
}

#[derive(Clone)]
struct Pick {
    step: Option<usize>,
    /// Its line, by which it is found if it has been moved, or deleted and typed again.
    line: String,
}

/// A condition that the conversation reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Its name.
    pub name: Arc<str>,
    /// What it was at the start, if that is known.
    pub first: Option<i64>,
    /// What it is now.
    pub now: Option<i64>,
    /// Whether [`Debugger::set`] has given it its first value.
    pub is_set: bool,
}

impl Debugger {
    /// Plays a conversation up to its first choice. Gives `None` if there is no such one.
    pub fn new(pilot: Pilot, name: ConversationName, seed: u64) -> Option<Self> {
        let (_, node) = pilot.snapshot.index.conversation(&name)?;
        let mut library = Library::default();
        let (script, overrides) = (library.load(Form::Conversation, node), Overrides::new());
        let action =
            trigger_of(&pilot.snapshot.index, &name).map(|it| library.load(Form::Trigger, it));
        let mut debugger = Self {
            breakpoints: BTreeSet::new(),
            signatures: signatures(node),
            take: Take::new(&pilot, &name, (script, action), &overrides, seed),
            answers: Vec::new(),
            pause: None,
            covered: BTreeSet::new(),
            name,
            pilot,
            seed,
            overrides,
            library,
            script,
            action,
        };
        debugger.resume();
        Some(debugger)
    }

    /// Takes up another pilot, or the same one in a newer snapshot, and plays to the same spot.
    /// If the conversation is gone from there, nothing changes.
    pub fn reload(&mut self, pilot: Pilot) {
        let Some((_, node)) = pilot.snapshot.index.conversation(&self.name) else {
            return;
        };
        let signatures = signatures(node);
        let places = remap(&self.signatures, &signatures);
        for steps in [&mut self.breakpoints, &mut self.covered] {
            *steps = steps.iter().filter_map(|&it| *places.get(it)?).collect();
        }
        for pick in &mut self.answers {
            pick.step = pick.step.and_then(|it| places[it]);
        }
        self.pause = self
            .pause
            .and_then(|(step, visit)| Some((places[step]?, visit)));
        self.library = Library::default();
        self.script = self.library.load(Form::Conversation, node);
        self.action = trigger_of(&pilot.snapshot.index, &self.name)
            .map(|it| self.library.load(Form::Trigger, it));
        (self.signatures, self.pilot) = (signatures, pilot);
        self.replay_to_pause();
    }

    /// Picks an answer, by its place among those shown. Says whether that one can be picked.
    pub fn choose(&mut self, number: usize) -> bool {
        let Some(step) = self.take.choose(number) else {
            return false;
        };
        self.answers.truncate(self.take.answered.len() - 1);
        self.answers.push(Pick {
            step: Some(step),
            line: self.signatures[step].text.clone(),
        });
        self.resume();
        true
    }

    /// Goes on to the next choice, ending or breakpoint.
    pub fn resume(&mut self) {
        self.take.run(&self.library, |take| {
            take.trail
                .last()
                .is_some_and(|it| self.breakpoints.contains(it))
        });
        self.note_position();
    }

    /// Does the step that it is paused before.
    pub fn step(&mut self) {
        self.take.run(&self.library, |_| true);
        self.note_position();
    }

    /// Pauses before the step that came before.
    pub fn step_back(&mut self) {
        let length = self.take.trail.len().saturating_sub(1).max(1);
        self.answers
            .truncate(self.take.answered.partition_point(|&it| it < length));
        self.replay(|take| take.trail.len() == length);
        self.note_position();
    }

    /// Takes back the last answer. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(kept) = self.take.answered.len().checked_sub(1) else {
            return false;
        };
        self.answers.truncate(kept);
        self.pause = None;
        self.replay_to_pause();
        true
    }

    /// Begins again, with the rolls of the dice that `seed` gives.
    pub fn restart(&mut self, seed: u64) {
        (self.seed, self.answers) = (seed, Vec::new());
        self.take = self.new_take();
        self.resume();
    }

    /// Gives a condition a first value of its own, or the pilot's again, and plays to the same spot.
    pub fn set(&mut self, condition: &str, value: Option<i64>) {
        match value {
            Some(value) => self.overrides.insert(condition.into(), value),
            None => self.overrides.remove(condition),
        };
        self.replay_to_pause();
    }

    /// The conversation that it plays.
    pub fn name(&self) -> &ConversationName {
        &self.name
    }

    /// What its rolls of the dice follow from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What has been played.
    pub fn transcript(&self) -> &[Line] {
        &self.take.transcript
    }

    /// Why it cannot go on, unless it is only paused.
    pub fn stop(&self) -> Option<&Stop> {
        self.take.stop.as_ref()
    }

    /// The steps that it has entered, of which the last is the current one.
    pub fn trail(&self) -> &[usize] {
        &self.take.trail
    }

    /// How many answers have been given, and how many more an edit or a condition has cut off.
    pub fn answer_counts(&self) -> (usize, usize) {
        (
            self.take.answered.len(),
            self.answers.len() - self.take.answered.len(),
        )
    }

    /// The steps that any play has entered.
    pub fn covered(&self) -> &BTreeSet<usize> {
        &self.covered
    }

    /// The conditions that it reads or that have been set, in the order of their names.
    pub fn readings(&self) -> Vec<Reading> {
        let names: BTreeSet<_> = self.library[self.script]
            .reads()
            .chain(self.overrides.keys().map(|it| &**it))
            .collect();
        let reading = |name: &str| Reading {
            name: name.into(),
            first: self
                .overrides
                .get(name)
                .copied()
                .or_else(|| self.pilot.value(name)),
            now: self.take.stage.value(name),
            is_set: self.overrides.contains_key(name),
        };
        names.into_iter().map(reading).collect()
    }

    /// Its instructions.
    pub fn listing(&self) -> impl Iterator<Item = Listing> {
        self.library[self.script].listing()
    }

    /// The address of the instruction that it did last.
    pub fn address(&self) -> usize {
        self.take.machine.address()
    }

    fn new_take(&self) -> Take {
        Take::new(
            &self.pilot,
            &self.name,
            (self.script, self.action),
            &self.overrides,
            self.seed,
        )
    }

    fn replay_to_pause(&mut self) {
        let pause = self.pause;
        self.replay(|take| {
            pause.is_some_and(|(step, visit)| {
                take.trail.last() == Some(&step) && take.visits() == visit
            })
        });
    }

    /// Gives each answer that it can and then, if that was all of them, goes on until `pauses`.
    fn replay(&mut self, pauses: impl Fn(&Take) -> bool) {
        let mut take = self.new_take();
        for pick in &mut self.answers {
            take.run(&self.library, |_| false);
            let Some(Stop::Choice(shown)) = &take.stop else {
                break;
            };
            let by_line = shown
                .iter()
                .position(|it| self.signatures[it.step].text == pick.line);
            let by_step = shown.iter().position(|it| Some(it.step) == pick.step);
            let is_unchanged = pick
                .step
                .is_some_and(|it| self.signatures[it].text == pick.line);
            let number = if is_unchanged {
                by_step
            } else {
                by_line.or(by_step)
            };
            let Some(step) = number.and_then(|it| take.choose(it)) else {
                break;
            };
            *pick = Pick {
                step: Some(step),
                line: self.signatures[step].text.clone(),
            };
        }
        take.run(&self.library, pauses);
        self.covered.extend(&take.trail);
        self.take = take;
    }

    fn note_position(&mut self) {
        let take = &self.take;
        self.pause = take
            .trail
            .last()
            .filter(|_| take.stop.is_none())
            .map(|&step| (step, take.visits()));
        self.covered.extend(&take.trail[take.since_answer()..]);
    }
}
