//! What a mission's trigger, or a conversation's `action`, makes happen.

use std::fmt;
use std::sync::Arc;

use skywright_schema::tables::{ActionKey, DeedKey, GiftKey, LogKey};
use skywright_schema::{Key, Statement};
use skywright_syntax::Node;

use crate::Assignment;

/// The lines of an action that take effect. The game does all deeds before any assignment.
#[derive(Clone, Debug, Default)]
pub struct Action<'tree> {
    /// Each deed, with its line.
    pub deeds: Vec<(Node<'tree>, Deed)>,
    /// Each assignment that the game can read, with its line.
    pub assignments: Vec<(Node<'tree>, Assignment<'tree>)>,
}

/// Something that an action does, other than to change a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    /// Gives so many of an outfit, or takes them if the number is negative.
    Outfit(Arc<str>, i64),
    /// Gives or takes ships.
    Ship {
        /// Their model, or a variant of it.
        model: Arc<str>,
        /// The name on their hulls.
        name: Option<Arc<str>>,
        /// How many are given, or taken if it is negative.
        count: i64,
    },
    /// Pays the pilot.
    Payment {
        /// A fixed sum.
        base: i64,
        /// A sum for each jump and each ton.
        rate: i64,
    },
    /// Fines the pilot.
    Fine(i64),
    /// Puts the pilot in debt.
    Debt(i64),
    /// Makes an event happen after a number of days between the two.
    Event(Arc<str>, [i64; 2]),
    /// Fails that mission, or else the one that the action belongs to.
    Fail(Option<Arc<str>>),
    /// Writes these paragraphs in the logbook.
    Log(Vec<Arc<str>>),
    /// Changes the map's marks, the music or the like, which no condition reads. It holds the line.
    Ambient(Arc<str>),
}

impl<'tree> Action<'tree> {
    /// Reads the lines under a conversation's `action`.
    pub fn parse(node: Node<'tree>) -> Self {
        Self::read(node.children())
    }

    /// Reads the lines under a trigger, but for those that show something or restrict it.
    pub fn parse_trigger(node: Node<'tree>) -> Self {
        use ActionKey::*;
        const OTHERS: [ActionKey; 9] = [
            DialogPhrase,
            Dialog,
            OwnConversation,
            Conversation,
            Require,
            System,
            Planet,
            CanTriggerAfterFailure,
            Triggered,
        ];
        let lines = ActionKey::table().read(node.children());
        let acts = lines.filter(|line| !OTHERS.iter().any(|&key| line.is(key)));
        Self::read(acts.map(|line| line.node))
    }

    /// Reads lines that can only be assignments, such as those of an event or a start.
    pub fn of_assignments(lines: impl Iterator<Item = Node<'tree>>) -> Self {
        let read = |line| Some((line, Assignment::parse(line).ok()?));
        Self {
            deeds: Vec::new(),
            assignments: lines.filter_map(read).collect(),
        }
    }

    fn read(lines: impl Iterator<Item = Node<'tree>>) -> Self {
        let (assignments, deeds): (Vec<_>, Vec<_>) =
            (DeedKey::table().read(lines)).partition(|line| line.is(DeedKey::Assignment));
        let deeds = deeds.iter().filter(|line| line.is_complete());
        Self {
            deeds: deeds
                .filter_map(|line| Some((line.node, Deed::read(line)?)))
                .collect(),
            ..Self::of_assignments(assignments.iter().map(|line| line.node))
        }
    }
}

impl Deed {
    fn read(line: &Statement<'_>) -> Option<Self> {
        /// What a bare `payment` pays for each jump and each ton.
        const USUAL_RATE: i64 = 150;
        let text = |index| line.text(index).map(Arc::from);
        let number = |index| line.number(index).map(|it| it as i64);
        let ships = |sign: i64| {
            let count = line.children().filter(|it| it.is(GiftKey::Count)).last();
            let count = count.and_then(|it| it.number(0)).unwrap_or(1.0);
            Some(Self::Ship {
                model: text(0)?,
                name: text(1),
                count: sign * (count as i64).max(1),
            })
        };
        Some(match line.key()? {
            DeedKey::Outfit => Self::Outfit(text(0)?, number(1).unwrap_or(1)),
            DeedKey::GiveShip => ships(1)?,
            DeedKey::TakeShip => ships(-1)?,
            DeedKey::Payment => Self::Payment {
                base: number(0).unwrap_or(0),
                rate: number(1).unwrap_or(if number(0).is_none() { USUAL_RATE } else { 0 }),
            },
            DeedKey::Fine => Self::Fine(number(0).filter(|&it| it > 0)?),
            DeedKey::Debt => Self::Debt(number(0)?.max(0)),
            DeedKey::Event => {
                let first = number(1).unwrap_or(1);
                let second = number(2).unwrap_or(first);
                Self::Event(text(0)?, [first.min(second), first.max(second)])
            }
            DeedKey::Fail => Self::Fail(text(0)),
            DeedKey::Log => {
                // With a category and a heading, the text is the third argument.
                let is_filed = line.arguments().len() >= 2;
                let own = line.arguments().skip(if is_filed { 2 } else { 0 });
                let below = line.children().filter(|it| it.is(LogKey::Paragraph));
                let paragraphs = own.chain(below.flat_map(|it| it.arguments()));
                Self::Log(paragraphs.map(|it| it.text.into()).collect())
            }
            DeedKey::Mark
            | DeedKey::Unmark
            | DeedKey::LogScene
            | DeedKey::RemoveLog
            | DeedKey::AmbientMusic
            | DeedKey::Music
            | DeedKey::Mute
            | DeedKey::Message
            | DeedKey::OwnMessage => Self::Ambient(line.node.text().into()),
            DeedKey::Assignment => return None,
        })
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outfit(name, count) => write!(formatter, "outfit {name:?} {count}"),
            Self::Ship { model, count, .. } => write!(formatter, "ship {model:?} {count}"),
            Self::Payment { base, rate } => write!(formatter, "payment {base} {rate}"),
            Self::Fine(sum) => write!(formatter, "fine {sum}"),
            Self::Debt(sum) => write!(formatter, "debt {sum}"),
            Self::Event(name, [least, most]) => write!(formatter, "event {name:?} {least} {most}"),
            Self::Fail(Some(name)) => write!(formatter, "fail {name:?}"),
            Self::Fail(None) => write!(formatter, "fail"),
            Self::Log(paragraphs) => write!(formatter, "log {:?}", paragraphs.join("\n")),
            Self::Ambient(line) => formatter.write_str(line),
        }
    }
}
