//! What the player is shown and must answer.

use std::sync::Arc;

use skywright_schema::Kind;
use skywright_script::{Answer, Ending, Event, Form, Library, Machine, Stop};
use skywright_syntax::Node;
use uuid::Uuid;

use crate::action::{Actor, Cue};
use crate::contract::Drawing;
use crate::explore::Footprints;
use crate::retake::{Record, Recorder};
use crate::{Occurrence, Pilot, Snag};

/// Something that holds up the game until the player has dealt with it.
#[derive(Clone, Debug)]
pub enum Prompt {
    /// A text to read.
    Notice(String),
    /// The mission with this id, in a text, to accept or to decline.
    Offer(Uuid, String),
    /// A conversation.
    Talk(Box<Talk>),
}

/// A conversation that is being held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Talk {
    /// What has been said.
    pub transcript: Vec<Passage>,
    /// What it waits for: an answer, a name, or to be closed.
    pub stop: Stop,
    pub(crate) footprints: Footprints,
    library: Arc<Library>,
    machine: Machine,
    pub(crate) cue: Cue,
    /// Only a pilot who keeps a journal keeps this.
    pub(crate) record: Option<Record>,
}

/// A part of a conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passage {
    /// A paragraph.
    Text(String),
    /// A picture.
    Scene(Arc<str>),
    /// What the player has answered.
    Answer(String),
}

impl Talk {
    /// The mission that it belongs to.
    pub fn mission(&self) -> Option<Uuid> {
        self.cue.mission
    }

    /// What it could not take up of the last edit.
    pub fn snags(&self) -> &[Snag] {
        self.record.as_ref().map_or(&[], |it| &it.snags)
    }

    pub(crate) fn is_offer(&self) -> bool {
        self.cue.is_offer
    }
}

impl Pilot {
    /// Picks an answer, by its place among those shown, if that one can be picked.
    pub fn choose(&mut self, talk: &mut Talk, number: usize) {
        if let Stop::Choice(answers) = &talk.stop
            && talk.machine.choose(number)
        {
            let Answer { text, step, .. } = answers[number].clone();
            if let Some(record) = &mut talk.record {
                record.add_move(Some(step));
                let anchor = record.anchor.clone().at_step(step);
                self.note(|_| (Occurrence::Answer(text.clone()), Some(anchor)));
            }
            talk.transcript.push(Passage::Answer(text));
            self.go_on(talk);
        }
    }

    /// Answers a conversation that asks for the pilot's name.
    pub fn give_name(&mut self, talk: &mut Talk, name: [Arc<str>; 2]) {
        if talk.stop == Stop::Name {
            self.past_mut()
                .original_name
                .get_or_insert_with(|| name.clone());
            self.name = name;
            talk.transcript.push(Passage::Answer(self.name()));
            if let Some(record) = &mut talk.record {
                record.add_move(None);
            }
            talk.machine.resume();
            self.go_on(talk);
        }
    }

    /// Closes a conversation, and does what its ending says.
    pub fn conclude(&mut self, talk: &Talk) {
        let ending = match talk.stop {
            Stop::End(ending) => ending,
            _ => Ending::Decline,
        };
        self.is_dead |= matches!(ending, Ending::Die | Ending::Explode);
        if self.is_dead && self.here.planet.is_some() {
            self.fleet = Arc::default();
        }
        self.must_launch |= self.here.planet.is_some()
            && matches!(ending, Ending::Launch | Ending::Flee | Ending::Depart);
        // In space, those endings blow up the ship that is spoken with.
        let is_boarding = talk.cue.is_offer && talk.cue.mission == self.missions.boarding;
        let other = talk.cue.ship.or(self.missions.host.filter(|_| is_boarding));
        if let Some(ship) = other.filter(|_| {
            self.here.planet.is_none()
                && matches!(ending, Ending::Launch | Ending::Flee | Ending::Depart)
        }) {
            self.scuttle(ship);
        }
        if let Some(mission) = talk.cue.mission.filter(|_| talk.cue.is_offer) {
            self.answer_offer(mission, ending);
        }
    }

    /// Begins the conversation of this name, and says whether there is one.
    pub(crate) fn hold_conversation(&mut self, name: &str, cue: Cue) -> bool {
        let snapshot = Arc::clone(&self.snapshot);
        let Some(found) = snapshot.index.story().find(Kind::Conversation, name) else {
            return false;
        };
        self.talk(found.node(), Some(cue));
        true
    }

    /// Begins a conversation, and goes on to where it first waits.
    pub(crate) fn talk(&mut self, conversation: Node<'_>, cue: Option<Cue>) {
        let cue = cue.unwrap_or_default();
        let record = self.journal.as_ref().and_then(|_| {
            let contract = cue
                .mission
                .and_then(|it| self.missions.find(it).or(self.missions.ending.as_ref()));
            Record::new(conversation, contract.map(|it| Drawing::of(it, self)))
        });
        let talk = self.open_talk(conversation, cue, record);
        self.prompts.push(Prompt::Talk(Box::new(talk)));
    }

    pub(crate) fn open_talk(
        &mut self,
        conversation: Node<'_>,
        cue: Cue,
        record: Option<Record>,
    ) -> Talk {
        let mut library = Library::default();
        let machine = Machine::new(library.load(Form::Conversation, conversation));
        let mut talk = Talk {
            transcript: Vec::new(),
            stop: Stop::Name,
            footprints: Footprints::of(conversation),
            library: Arc::new(library),
            machine,
            cue,
            record,
        };
        self.go_on(&mut talk);
        talk
    }

    fn go_on(&mut self, talk: &mut Talk) {
        let mut step = 0;
        talk.stop = loop {
            let event = self.advance(talk, step);
            talk.footprints.note(&event);
            match event {
                Event::Entered(next) => step = next,
                Event::Text(text) => talk.transcript.push(Passage::Text(text)),
                Event::Scene(image) => talk.transcript.push(Passage::Scene(image)),
                Event::Stopped(stop @ (Stop::Choice(_) | Stop::Name | Stop::End(_))) => break stop,
                // The game would hang here, and a play-test should not.
                Event::Stopped(Stop::Loop(_) | Stop::Value(_)) => break Stop::End(Ending::Decline),
            }
        };
    }

    /// Goes on from a step until something happens.
    fn advance(&mut self, talk: &mut Talk, step: usize) -> Event {
        let (machine, library, cue) = (
            &mut talk.machine,
            &talk.library,
            Cue {
                is_seen: false,
                ..talk.cue
            },
        );
        let Some(record) = &mut talk.record else {
            return machine.advance(library, &mut Actor { pilot: self, cue });
        };
        let cause = record.anchor.clone().at_step(step);
        self.because_of(
            || Some(cause),
            |pilot| {
                machine.advance(
                    library,
                    &mut Recorder {
                        actor: Actor { pilot, cue },
                        record,
                    },
                )
            },
        )
    }
}
