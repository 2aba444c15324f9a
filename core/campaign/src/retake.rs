//! Playing the conversation on the screen again after an edit, up to where the player had got.
//!
//! The second take reads the values that the first one did. It undoes what the first did and it does
//! not, and does nothing twice.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::Kind;
use skywright_script::{Deed, Host, Stop};
use skywright_syntax::{Excerpt, Node};
use skywright_workspace::Snapshot;

use crate::action::Actor;
use crate::conditions::is_derived;
use crate::contract::Drawing;
use crate::reload::text_of;
use crate::remap::{remap, signatures};
use crate::{Anchor, Pilot, Snag, Talk};

/// No more is remembered of a conversation that goes round and round.
const MOST_READINGS: usize = 64;
const MOST_DEEDS: usize = 1000;

/// What the player has said: the step of an answer or, with none, a name.
type Move = Option<usize>;

/// How a conversation has gone.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) anchor: Anchor,
    text: Excerpt,
    /// How the mission that it belongs to was drawn up.
    drawing: Option<Arc<Drawing>>,
    moves: Vec<Move>,
    /// All the moves and the text that they were made in, while an edit has taken one away.
    interrupted: Option<(Excerpt, Vec<Move>)>,
    effects: Effects,
    /// Those of the take before, while this one is catching up with it.
    echo: Effects,
    /// While it is catching up: whether it has passed over a new deed.
    has_withheld: Option<bool>,
    pub(crate) snags: Vec<Snag>,
}

#[derive(Clone, Debug, Default)]
struct Effects {
    /// By the moves before and the condition: each value that was read, less what the take had added.
    readings: BTreeMap<(usize, Arc<str>), Vec<i64>>,
    /// What it has added to each condition.
    shifts: BTreeMap<Arc<str>, i64>,
    deeds: Vec<Deed>,
}

impl Record {
    pub(crate) fn new(conversation: Node<'_>, drawing: Option<Arc<Drawing>>) -> Option<Self> {
        Some(Self {
            anchor: Anchor::of(conversation)?,
            text: Excerpt::of(conversation),
            drawing,
            moves: Vec::new(),
            interrupted: None,
            effects: Effects::default(),
            echo: Effects::default(),
            has_withheld: None,
            snags: Vec::new(),
        })
    }

    pub(crate) fn add_move(&mut self, step: Move) {
        self.moves.push(step);
        self.interrupted = None;
        self.snags.clear();
    }
}

/// An actor whose reading and doing is put on record.
pub(crate) struct Recorder<'a> {
    pub(crate) actor: Actor<'a>,
    pub(crate) record: &'a mut Record,
}

impl Host for Recorder<'_> {
    fn get(&mut self, name: &str) -> i64 {
        let Record {
            effects,
            echo,
            moves,
            ..
        } = self.record;
        let (key, shift) = (
            (moves.len(), Arc::from(name)),
            effects.shifts.get(name).copied().unwrap_or(0),
        );
        let (earlier, readings) = (
            echo.readings.get(&key),
            effects.readings.entry(key).or_default(),
        );
        let earlier = earlier.and_then(|it| it.get(readings.len()).or(it.last()).copied());
        let value = earlier.unwrap_or_else(|| self.actor.get(name).wrapping_sub(shift));
        readings.extend((readings.len() < MOST_READINGS).then_some(value));
        value.wrapping_add(shift)
    }

    fn set(&mut self, name: &str, value: i64) {
        if !is_derived(name) {
            let (change, before) = (value.wrapping_sub(self.get(name)), self.actor.get(name));
            self.actor.set(name, before.wrapping_add(change));
            let shift = self.record.effects.shifts.entry(name.into()).or_default();
            *shift = shift.wrapping_add(self.actor.get(name).wrapping_sub(before));
        }
    }

    fn perform(&mut self, deed: &Deed) {
        let Record {
            effects,
            echo,
            has_withheld,
            ..
        } = self.record;
        match echo.deeds.iter().position(|it| it == deed) {
            Some(done) => _ = echo.deeds.remove(done),
            // Each key that types it would do it again, and a half-typed one is another deed.
            None if has_withheld.is_some() && !can_be_undone(deed) => {
                return *has_withheld = Some(true);
            }
            None => self.actor.perform(deed),
        }
        effects
            .deeds
            .extend((effects.deeds.len() < MOST_DEEDS).then(|| deed.clone()));
    }

    fn word(&mut self, text: &str) -> String {
        self.actor.word(text)
    }
}

impl Pilot {
    /// Has a conversation follow the files, once the pilot has. `before` are those that it had.
    pub fn retake(&mut self, talk: &mut Talk, before: &Snapshot) {
        let Some(mut record) = talk.record.take() else {
            return;
        };
        let (anchor, mission) = (record.anchor.clone(), talk.mission());
        let snag = |text: &str| Snag {
            text: text.to_owned(),
            anchor: anchor.clone(),
            mission,
        };
        let text = self.newer_text(&record, talk, before);
        let is_same = |it: &Excerpt| text_of(it.node()) == text_of(record.text.node());
        let Some(text) = text.clone().filter(|it| !is_same(it)) else {
            let gone =
                snag("This conversation is no longer in the files, so it goes on as it was.");
            record.snags.retain(|it| *it != gone);
            record.snags.extend(text.is_none().then_some(gone));
            return talk.record = Some(record);
        };

        let journal = self.journal.take();
        let script = record
            .interrupted
            .take()
            .unwrap_or((record.text.clone(), record.moves.clone()));
        let steps = remap(&signatures(script.0.node()), &signatures(text.node()));
        for (name, &shift) in &record.effects.shifts {
            let value = self.get(name).wrapping_sub(shift);
            self.set(name, value);
        }
        (record.echo, record.has_withheld) = (std::mem::take(&mut record.effects), Some(false));
        (record.text, record.moves, record.snags) = (text.clone(), Vec::new(), Vec::new());
        *talk = self.open_talk(text.node(), talk.cue, Some(record));
        let is_caught_up = script.1.iter().all(|step| {
            self.repeat(talk, step.map(|it| steps.get(it).copied().flatten()))
                .is_some()
        });
        if let Some(record) = &mut talk.record {
            let mut lasting = std::mem::take(&mut record.echo).deeds;
            lasting.retain(|it| !self.undo(it));
            if !is_caught_up {
                record.snags.push(snag("An answer that you gave can no longer be given, so the conversation has stopped before it."));
                record.interrupted = Some(script);
            }
            if !lasting.is_empty() {
                record.snags.push(snag("The conversation had done something that it no longer does, and that cannot be undone."));
            }
            if record.has_withheld.take() == Some(true) {
                record.snags.push(snag("An action that has been passed does something new, which is left undone since it could not be taken back."));
            }
            record.effects.deeds.append(&mut lasting);
        }
        self.journal = journal;
    }

    fn newer_text(&self, record: &Record, talk: &Talk, before: &Snapshot) -> Option<Excerpt> {
        let (anchor, index) = (&record.anchor, &self.snapshot.index);
        let written = anchor.find(index)?;
        let in_contract = |text: &Excerpt| Some(Excerpt::of(anchor.find_under(text.node())?));
        let offer = self
            .missions
            .offers
            .iter()
            .find(|it| Some(it.id) == talk.mission());
        match (offer, &record.drawing) {
            (Some(offer), _) if anchor.kind == Kind::Mission => in_contract(&offer.text),
            _ if anchor.find(&before.index).map(text_of) == Some(text_of(written)) => {
                Some(record.text.clone())
            }
            (_, Some(drawing)) if anchor.kind == Kind::Mission => {
                let mission = index.story().find(Kind::Mission, &anchor.name)?.mission()?;
                in_contract(&drawing.text(self, &mission)?)
            }
            _ => Some(Excerpt::of(written)),
        }
    }

    /// Gives a name again, or an answer by its step in the newer text if it has one.
    fn repeat(&mut self, talk: &mut Talk, answer: Option<Option<usize>>) -> Option<()> {
        match (&talk.stop, answer) {
            (Stop::Name, None) => self.give_name(talk, self.name.clone()),
            (Stop::Choice(answers), Some(Some(step))) => {
                let number = answers
                    .iter()
                    .position(|it| it.step == step && it.is_active)?;
                self.choose(talk, number);
            }
            _ => return None,
        }
        Some(())
    }

    /// Says whether the deed leaves no trace now.
    fn undo(&mut self, deed: &Deed) -> bool {
        match deed {
            Deed::Payment { base, .. } => self.account.add(base.saturating_neg()),
            Deed::Outfit(name, count) => _ = self.give_outfit(name, count.saturating_neg()),
            _ => return can_be_undone(deed),
        }
        true
    }
}

fn can_be_undone(deed: &Deed) -> bool {
    use Deed::{Message, Music, NamedMessage, Outfit, Payment};
    matches!(
        deed,
        Payment { .. } | Outfit(..) | Message(_) | NamedMessage(_) | Music(_)
    )
}
