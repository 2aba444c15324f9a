//! What a mission's trigger, or a conversation's `action`, makes happen.

use std::collections::HashSet;
use std::fmt;
use std::mem::discriminant;
use std::sync::Arc;

use skywright_schema::tables::{ActionKey, DebtKey, DeedKey, GiftKey, LogKey, MessageKey};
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    /// Gives so many of an outfit, or takes them if the number is negative.
    Outfit(Arc<str>, i64),
    /// Gives or takes ships.
    Ship(ShipGift),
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
    Debt {
        /// How much.
        sum: i64,
        /// The per cent that it grows by in a day, unless the credit score decides that.
        interest: Option<f64>,
        /// The days to pay it off in.
        term: i64,
    },
    /// Makes an event happen after a number of days between the two.
    Event(Arc<str>, [i64; 2]),
    /// Fails that mission, or else the one that the action belongs to.
    Fail(Option<Arc<str>>),
    /// Writes in the logbook: under a category and a heading, or else under today's date.
    Log(Option<[Arc<str>; 2]>, Vec<LogEntry>),
    /// Takes a category out of the logbook, or one heading of it.
    RemoveLog(Arc<str>, Option<Arc<str>>),
    /// Points out a system on the map, or stops doing so.
    Mark {
        /// The system.
        system: Arc<str>,
        /// The mission that it is for, if not the one that the action belongs to.
        mission: Option<Arc<str>>,
        /// Whether it is marked from now on.
        is_marked: bool,
    },
    /// Sends this text, in which phrases are yet to be drawn.
    Message(Arc<str>),
    /// Sends the defined message of this name.
    NamedMessage(Arc<str>),
    /// Plays this music, or silences all for a name that is empty. With none, the place's own plays again.
    Music(Option<Arc<str>>),
}

/// Ships that are given or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShipGift {
    /// Their model, or a variant of it.
    pub model: Arc<str>,
    /// The name on their hulls.
    pub name: Option<Arc<str>>,
    /// How many are given, or taken if it is negative.
    pub count: i64,
    /// A name by which a later action can take back this very ship.
    pub id: Option<Arc<str>>,
    /// Whether one is taken even if it is parked, disabled or elsewhere.
    pub is_unconstrained: bool,
    /// Whether one is taken only if it has the outfits of the model.
    pub needs_outfits: bool,
    /// Whether the outfits that it has besides those are left for sale.
    pub leaves_extras: bool,
}

/// A part of a page of the logbook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogEntry {
    /// A paragraph.
    Text(Arc<str>),
    /// A picture.
    Scene(Arc<str>),
}

impl LogEntry {
    /// Reads a line of a page.
    pub fn read<'a>(line: &Statement<'a>) -> impl Iterator<Item = Self> + use<'a> {
        let entry = if line.is(LogKey::Scene) {
            Self::Scene
        } else {
            Self::Text
        };
        line.arguments().map(move |it| entry(it.text.into()))
    }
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
    pub(crate) fn of_assignments(lines: impl Iterator<Item = Node<'tree>>) -> Self {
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
        let mut deeds =
            Vec::from_iter(deeds.filter_map(|line| Some((line.node, Deed::read(line)?))));
        // Of the lines for one outfit or one event, only the last counts.
        let mut named = HashSet::new();
        deeds.reverse();
        deeds.retain(|(_, deed)| match deed {
            Deed::Outfit(name, _) | Deed::Event(name, _) => {
                named.insert((discriminant(deed), Arc::clone(name)))
            }
            _ => true,
        });
        deeds.reverse();
        // What is taken makes room for what is given, and a new ship gets none of the outfits.
        deeds.sort_by_key(|(_, deed)| match deed {
            Deed::Ship(gift) if gift.count < 0 => 0,
            Deed::Outfit(_, ..0) => 1,
            Deed::Outfit(..) => 2,
            _ => 3,
        });
        Self {
            deeds,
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
            let has = |key| setting(line, key).is_some();
            let count = setting(line, GiftKey::Count).and_then(|it| it.number(0));
            Some(Self::Ship(ShipGift {
                model: text(0)?,
                name: text(1).filter(|it| !it.is_empty()),
                count: sign * (count.unwrap_or(1.0) as i64).max(1),
                id: setting(line, GiftKey::Id)
                    .and_then(|it| it.text(0))
                    .map(Arc::from),
                is_unconstrained: has(GiftKey::Unconstrained),
                needs_outfits: has(GiftKey::RequireOutfits),
                leaves_extras: has(GiftKey::WithOutfits),
            }))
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
            DeedKey::Debt => {
                let figure = |key| setting(line, key)?.number(0);
                Self::Debt {
                    sum: number(0)?.max(0),
                    interest: figure(DebtKey::Interest).map(|it| it.clamp(0.0, 0.999)),
                    term: figure(DebtKey::Term).map_or(365, |it| (it as i64).max(1)),
                }
            }
            DeedKey::Event => {
                let first = number(1).unwrap_or(1);
                let second = number(2).unwrap_or(first);
                Self::Event(text(0)?, [first.min(second), first.max(second)])
            }
            DeedKey::Fail => Self::Fail(text(0)),
            DeedKey::Log | DeedKey::LogScene => Self::read_log(line),
            DeedKey::RemoveLog => Self::RemoveLog(text(0)?, text(1)),
            key @ (DeedKey::Mark | DeedKey::Unmark) => Self::Mark {
                system: text(0)?,
                mission: text(1),
                is_marked: key == DeedKey::Mark,
            },
            DeedKey::Message => Self::NamedMessage(text(0)?),
            DeedKey::OwnMessage => Self::message(line)?,
            DeedKey::AmbientMusic => Self::Music(None),
            DeedKey::Music | DeedKey::Mute => {
                Self::Music(Some(line.text(0).unwrap_or_default().into()))
            }
            DeedKey::Assignment => return None,
        })
    }

    /// The deed that sends what a `message` block says.
    pub fn message(block: &Statement<'_>) -> Option<Self> {
        let says = |line: Statement<'_>| match line.key()? {
            MessageKey::Text => line.text(0).map(Arc::from),
            MessageKey::Phrase => Some(format!("${{{}}}", line.text(0)?).into()),
            MessageKey::Category => None,
        };
        block.children().filter_map(says).last().map(Self::Message)
    }

    fn read_log(line: &Statement<'_>) -> Self {
        let words = Vec::from_iter(line.node.tokens().skip(1).map(|it| it.text));
        let (topic, own) = match &words[..] {
            [_] | [] | ["scene", _] => (None, &words[..]),
            [category, heading, rest @ ..] => (Some([(*category).into(), (*heading).into()]), rest),
        };
        let own = match own {
            ["scene", image] => vec![LogEntry::Scene((*image).into())],
            texts => texts.iter().map(|&it| LogEntry::Text(it.into())).collect(),
        };
        let below = line.children().flat_map(|it| LogEntry::read(&it));
        Self::Log(topic, own.into_iter().chain(below).collect())
    }

    /// Whether it changes only what the pilot reads or hears, and nothing that a condition tells of.
    pub fn is_cosmetic(&self) -> bool {
        matches!(
            self,
            Self::Log(..)
                | Self::RemoveLog(..)
                | Self::Mark { .. }
                | Self::Message(_)
                | Self::NamedMessage(_)
                | Self::Music(_)
        )
    }
}

fn setting<'a>(line: &Statement<'a>, key: impl Key) -> Option<Statement<'a>> {
    line.children().filter(|it| it.is(key)).last()
}

impl fmt::Display for Deed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outfit(name, count) => write!(formatter, "outfit {name:?} {count}"),
            Self::Ship(ShipGift { model, count, .. }) => {
                write!(formatter, "ship {model:?} {count}")
            }
            Self::Payment { base, rate } => write!(formatter, "payment {base} {rate}"),
            Self::Fine(sum) => write!(formatter, "fine {sum}"),
            Self::Debt { sum, .. } => write!(formatter, "debt {sum}"),
            Self::Event(name, [least, most]) => write!(formatter, "event {name:?} {least} {most}"),
            Self::Fail(Some(name)) => write!(formatter, "fail {name:?}"),
            Self::Fail(None) => write!(formatter, "fail"),
            Self::Log(_, entries) => {
                let texts = entries
                    .iter()
                    .map(|(LogEntry::Text(it) | LogEntry::Scene(it))| &**it);
                write!(formatter, "log {:?}", Vec::from_iter(texts).join("\n"))
            }
            Self::RemoveLog(category, heading) => write!(
                formatter,
                "remove log {:?}",
                heading.as_ref().unwrap_or(category)
            ),
            Self::Mark {
                system,
                is_marked: true,
                ..
            } => write!(formatter, "mark {system:?}"),
            Self::Mark { system, .. } => write!(formatter, "unmark {system:?}"),
            Self::Message(text) | Self::NamedMessage(text) => write!(formatter, "message {text:?}"),
            Self::Music(Some(name)) if name.is_empty() => formatter.write_str("mute"),
            Self::Music(name) => write!(
                formatter,
                "music {:?}",
                name.as_deref().unwrap_or("<ambient>")
            ),
        }
    }
}
