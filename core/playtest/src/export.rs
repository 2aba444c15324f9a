//! The pilot, for another program to go on with.

use crate::Game;

/// The latest saved game that there can be of a pilot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// Its text, if there is any.
    pub save: Option<String>,
    /// Whose it is, or why it is not of this very moment.
    pub note: String,
}

impl Default for Export {
    fn default() -> Self {
        Self {
            save: None,
            note: "no pilot is playing, so the game begins with none".to_owned(),
        }
    }
}

impl Game {
    /// Saves the pilot now if that can be done, or else gives the last save. The game is not changed.
    pub fn export(&self) -> Export {
        let mut copy = self.clone();
        copy.save();
        let own = copy
            .saves
            .iter()
            .find(|it| Some(it.0) == copy.slot.as_ref());
        let (save, name) = (own.map(|it| it.1.text().to_owned()), self.pilot.name());
        let hindrance = match self.space {
            _ if self.pilot.is_dead() => "dead",
            None if self.pilot.here().planet.is_some() => "in a conversation",
            _ => "in flight",
        };
        let note = match save {
            _ if !self.is_begun => return Export::default(),
            _ if copy.saves.revision() != self.saves.revision() => {
                format!("the pilot is {}", self.pilot.summary())
            }
            Some(_) => {
                format!("{name} is {hindrance} and cannot be saved, so the last save is used")
            }
            None => format!(
                "{name} is {hindrance} and was never saved, so the game begins with no pilot"
            ),
        };
        Export { save, note }
    }
}
