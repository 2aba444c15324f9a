//! Running a script.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::instruction::Instruction;
use crate::{Deed, Ending, Library, ScriptId};

/// Past this many instructions and bytes of text with no pause, a step that comes round again is
/// taken for an endless loop.
const PATIENCE: usize = 2_000_000;
/// What a text, a picture or a deed counts for at least. The host keeps something of each.
const LEAST_COST: usize = 200;

/// The world, as a script sees it.
pub trait Host {
    /// The value of a condition.
    fn get(&mut self, condition: &str) -> i64;

    /// Changes a condition.
    fn set(&mut self, condition: &str, value: i64);

    /// Does a deed. A host that holds only conditions need not.
    fn perform(&mut self, _deed: &Deed) {}

    /// A text as the player would see it.
    fn word(&mut self, text: &str) -> String {
        text.to_owned()
    }
}

/// A script in the middle of being run. A copy goes on from the same place.
#[derive(Clone, Debug)]
pub struct Machine {
    script: ScriptId,
    /// The address of the next instruction.
    counter: usize,
    stack: Vec<i64>,
    /// The answers of the choice that is being put together.
    offered: Vec<Answer>,
    stop: Option<Stop>,
    /// What has been done since the last pause.
    work: usize,
    /// The steps that have been entered since its patience ran out.
    trail: IndexSet<usize>,
}

/// Something that a script has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has come to this step of the conversation's graph, and has not yet done it.
    Entered(usize),
    /// It shows a paragraph.
    Text(String),
    /// It shows a picture.
    Scene(Arc<str>),
    /// It cannot go on by itself.
    Stopped(Stop),
}

/// Why a script cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It waits for [`Machine::choose`].
    Choice(Vec<Answer>),
    /// It asks for the pilot's name, and waits for [`Machine::resume`].
    Name,
    /// The conversation is over.
    End(Ending),
    /// The test or action is over, with this value.
    Value(i64),
    /// It would go round these steps for ever.
    Loop(Vec<usize>),
}

/// An answer that the player is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What it says.
    pub text: String,
    /// Whether it can be picked.
    pub is_active: bool,
    /// Its step in the conversation's graph.
    pub step: usize,
    address: usize,
}

impl Machine {
    /// A machine at the start of a script.
    pub fn new(script: ScriptId) -> Self {
        Self {
            script,
            counter: 0,
            stack: Vec::new(),
            offered: Vec::new(),
            stop: None,
            work: 0,
            trail: IndexSet::new(),
        }
    }

    /// The address of the instruction that it did last.
    pub fn address(&self) -> usize {
        self.counter.saturating_sub(1)
    }

    /// Does one instruction, unless it has stopped.
    pub fn step(&mut self, library: &Library, host: &mut impl Host) -> Option<Event> {
        if let Some(stop) = &self.stop {
            return Some(Event::Stopped(stop.clone()));
        }
        let instructions = &library[self.script].instructions;
        let instruction = &instructions[self.counter];
        self.counter += 1;
        self.work += match instruction {
            Instruction::Perform(_) | Instruction::Show(_) => LEAST_COST,
            _ => 1,
        };
        match instruction {
            &Instruction::Enter(step) => return Some(self.enter(step)),
            &Instruction::Push(value) => self.stack.push(value),
            Instruction::Load(name) => self.stack.push(host.get(name)),
            Instruction::Not => {
                let value = self.pop();
                self.stack.push((value == 0).into());
            }
            Instruction::Apply(operator, count) => {
                let values = self.stack.drain(self.stack.len() - count..);
                let value = values.reduce(|left, right| operator.apply(left, right));
                self.stack.extend(value);
            }
            Instruction::Store(name, operator) => {
                let value = self.pop();
                let value = operator.map_or(value, |it| it.apply(host.get(name), value));
                host.set(name, value);
            }
            Instruction::Perform(deed) => host.perform(deed),
            &Instruction::Jump(to) => self.counter = to,
            &Instruction::JumpUnless(to) => {
                if self.pop() == 0 {
                    self.counter = to;
                }
            }
            Instruction::Say(text) => return Some(Event::Text(self.word(text, host))),
            Instruction::Show(image) => return Some(Event::Scene(Arc::clone(image))),
            Instruction::AskName => return Some(self.halt(Stop::Name)),
            &Instruction::Offer(ref text, address) => {
                if let Instruction::Enter(step) = instructions[address] {
                    let answer = Answer {
                        text: self.word(text, host),
                        is_active: self.pop() != 0,
                        step,
                        address,
                    };
                    self.offered.push(answer);
                }
            }
            Instruction::Choose if self.offered.is_empty() => {}
            Instruction::Choose => {
                let answers = std::mem::take(&mut self.offered);
                return Some(self.halt(Stop::Choice(answers)));
            }
            &Instruction::End(ending) => return Some(self.halt(Stop::End(ending))),
            Instruction::Return => {
                let value = self.pop();
                return Some(self.halt(Stop::Value(value)));
            }
        }
        None
    }

    /// Goes on until something happens.
    pub fn advance(&mut self, library: &Library, host: &mut impl Host) -> Event {
        loop {
            if let Some(event) = self.step(library, host) {
                return event;
            }
        }
    }

    /// Goes on until it stops.
    pub fn run(&mut self, library: &Library, host: &mut impl Host) -> Stop {
        loop {
            if let Event::Stopped(stop) = self.advance(library, host) {
                return stop;
            }
        }
    }

    /// Picks an answer, by its place among those shown. Says whether that one can be picked.
    pub fn choose(&mut self, number: usize) -> bool {
        let Some(Stop::Choice(answers)) = &self.stop else {
            return false;
        };
        let address = (answers.get(number).filter(|it| it.is_active)).map(|it| it.address);
        if let Some(address) = address {
            self.counter = address;
            self.wake();
        }
        address.is_some()
    }

    /// Goes on after the pilot's name has been given.
    pub fn resume(&mut self) {
        if self.stop == Some(Stop::Name) {
            self.wake();
        }
    }

    fn wake(&mut self) {
        (self.stop, self.work) = (None, 0);
        self.trail.clear();
    }

    fn enter(&mut self, step: usize) -> Event {
        if self.work > PATIENCE
            && let (first, false) = self.trail.insert_full(step)
        {
            let mut steps: Vec<_> = self.trail.drain(first..).collect();
            // Where the patience ran out is chance, so the loop is told from its first line.
            let earliest = (0..steps.len()).min_by_key(|&it| steps[it]);
            steps.rotate_left(earliest.unwrap_or(0));
            return self.halt(Stop::Loop(steps));
        }
        Event::Entered(step)
    }

    fn halt(&mut self, stop: Stop) -> Event {
        self.stop = Some(stop.clone());
        Event::Stopped(stop)
    }

    fn word(&mut self, text: &str, host: &mut impl Host) -> String {
        let worded = host.word(text);
        self.work += worded.len().max(text.len()).max(LEAST_COST);
        worded
    }

    fn pop(&mut self) -> i64 {
        self.stack.pop().unwrap_or(0)
    }
}
