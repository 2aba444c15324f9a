//! A conversation on the screen.

use skywright_campaign::{Pilot, Talk};
use skywright_script::Stop;
use skywright_workspace::Snapshot;

use super::{Fate, MapView, Screen, moved};
use crate::{Game, Key, Stroke};

/// A pilot's name is that of a file too.
const NOT_IN_NAMES: &str = "/\\?*:|\"<>~`";
const LONGEST_NAME: usize = 60;

/// A conversation, and what the player has done toward answering it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TalkView {
    /// The conversation.
    pub talk: Box<Talk>,
    /// The answer that is lit, or the part of the name that is being typed.
    pub row: usize,
    /// The first name and the last, as far as they are typed.
    pub name: [String; 2],
}

impl TalkView {
    pub(crate) fn new(talk: Box<Talk>) -> Self {
        Self {
            talk,
            row: 0,
            name: Default::default(),
        }
    }

    pub(super) fn reword(&mut self, pilot: &mut Pilot, before: &Snapshot) {
        pilot.retake(&mut self.talk, before);
        if let Stop::Choice(answers) = &self.talk.stop {
            self.row = self.row.min(answers.len().saturating_sub(1));
        }
    }

    pub(super) fn press(&mut self, game: &mut Game, stroke: Stroke) -> Fate {
        match (&self.talk.stop, stroke.key) {
            (Stop::Name, _) => self.type_name(game, stroke),
            (_, Key::Char('m')) => {
                return game.open(Screen::Map(MapView::new(&game.pilot, self.talk.mission())));
            }
            (Stop::Choice(answers), Key::Up | Key::Down) => {
                self.row = moved(self.row, stroke.key, answers.len())
            }
            (Stop::Choice(_), Key::Return) => self.choose(game, self.row),
            (Stop::Choice(_), Key::Char(digit @ '1'..='9')) => {
                self.choose(game, digit as usize - '1' as usize)
            }
            (Stop::Choice(_), _) => {}
            (_, Key::Return | Key::Char('d')) => {
                game.pilot.conclude(&self.talk);
                return Fate::Closes;
            }
            _ => {}
        }
        Fate::Stays
    }

    fn choose(&mut self, game: &mut Game, number: usize) {
        let before = self.talk.transcript.len();
        game.pilot.choose(&mut self.talk, number);
        if self.talk.transcript.len() > before {
            self.row = 0;
        }
    }

    fn type_name(&mut self, game: &mut Game, stroke: Stroke) {
        let (row, other) = (self.row.min(1), 1 - self.row.min(1));
        match stroke.key {
            Key::Tab => self.row = other,
            Key::Erase => _ = self.name[row].pop(),
            Key::Return if self.name[other].trim().is_empty() => self.row = other,
            Key::Return if !self.name[row].trim().is_empty() => {
                game.pilot.give_name(
                    &mut self.talk,
                    std::mem::take(&mut self.name).map(|it| it.trim().into()),
                );
                // A pilot of another name has another file.
                (self.row, game.slot) = (0, None);
            }
            _ => {
                let is_fit =
                    |it: &char| !NOT_IN_NAMES.contains(*it) && self.name[row].len() < LONGEST_NAME;
                self.name[row].extend(stroke.letter().filter(is_fit));
            }
        }
    }
}
