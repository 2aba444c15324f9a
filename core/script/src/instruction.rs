//! Scripts in the form that the machine runs.

use std::fmt;
use std::sync::Arc;

use crate::{Deed, Ending, Operator};

/// A step of the machine. Numbers that say where to go are addresses of instructions.
#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    /// Begins a step of the conversation's flow graph.
    Enter(usize),
    Push(i64),
    Load(Arc<str>),
    Not,
    /// Joins so many of the last values, from the left.
    Apply(Operator, usize),
    /// Takes a value, and puts it in a condition or joins it to what is there.
    Store(Arc<str>, Option<Operator>),
    Perform(Arc<Deed>),
    Jump(usize),
    /// Takes a value, and jumps if it is 0.
    JumpUnless(usize),
    Say(Arc<str>),
    Show(Arc<str>),
    AskName,
    /// Takes whether an answer can be picked, and adds it to the next choice.
    Offer(Arc<str>, usize),
    /// Waits for one of the offered answers, if there are any.
    Choose,
    End(Ending),
    /// Ends with the last value, if there is one.
    Return,
}

/// A compiled test, action or conversation.
#[derive(Debug, Default)]
pub struct Script {
    pub(crate) instructions: Vec<Instruction>,
    /// For each instruction, its line in the file, counted from 0.
    pub(crate) lines: Vec<usize>,
}

/// One instruction, for people to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// Its place in the script.
    pub address: usize,
    /// The line that it comes from, counted from 0.
    pub line: usize,
    /// Its name and operands.
    pub text: String,
}

impl Script {
    /// Its disassembly.
    pub fn listing(&self) -> impl Iterator<Item = Listing> {
        let numbered = self.instructions.iter().zip(&self.lines).enumerate();
        numbered.map(|(address, (instruction, &line))| Listing {
            address,
            line,
            text: instruction.to_string(),
        })
    }

    /// The conditions that it reads, in its tests and in its texts, and not each only once.
    pub fn reads(&self) -> impl Iterator<Item = &str> {
        self.instructions.iter().flat_map(|instruction| {
            let (name, text) = match instruction {
                Instruction::Load(name) | Instruction::Store(name, Some(_)) => (Some(&**name), ""),
                Instruction::Say(text) | Instruction::Offer(text, _) => (None, &**text),
                _ => (None, ""),
            };
            let shown = crate::inserts(text).filter(|it| it.kind == crate::InsertKind::Condition);
            name.into_iter().chain(shown.map(|it| &text[it.name]))
        })
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (address, line) = (self.address, self.line + 1);
        write!(formatter, "{address:>4}  line {line:<5} {}", self.text)
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |text: &str| {
            let text = text.trim();
            let start = &text[..text.floor_char_boundary(40)];
            let more = if start.len() < text.len() { "..." } else { "" };
            format!("{start:?}{more}")
        };
        let (name, operands) = match self {
            Self::Enter(step) => return write!(formatter, "step {step}:"),
            Self::Push(value) => ("push", value.to_string()),
            Self::Load(name) => ("load", format!("{name:?}")),
            Self::Not => ("not", String::new()),
            Self::Apply(operator, count) => ("apply", format!("{} to {count}", operator.symbol())),
            Self::Store(name, None) => ("store", format!("{name:?}")),
            Self::Store(name, Some(by)) => ("update", format!("{name:?} by {}", by.symbol())),
            Self::Perform(deed) => ("perform", deed.to_string()),
            Self::Jump(to) => ("jump", to.to_string()),
            Self::JumpUnless(to) => ("unless", to.to_string()),
            Self::Say(text) => ("say", brief(text)),
            Self::Show(image) => ("show", format!("{image:?}")),
            Self::AskName => ("name", String::new()),
            Self::Offer(text, to) => ("offer", format!("{} at {to}", brief(text))),
            Self::Choose => ("choose", String::new()),
            Self::End(ending) => ("end", ending.keyword().to_owned()),
            Self::Return => ("return", String::new()),
        };
        formatter.write_str(format!("  {name:<8}{operands}").trim_end())
    }
}
