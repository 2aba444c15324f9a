//! The main menu, and the lists of pilots and of starts.

use std::sync::Arc;

use skywright_campaign::Origin;
use skywright_syntax::Tree;

use super::dialog::{Dialog, Purpose};
use super::{Fate, Screen, moved};
use crate::{Game, Key, Stroke};

impl Game {
    pub(super) fn press_in_menu(&mut self, stroke: Stroke) -> Fate {
        match stroke.key {
            Key::Char('e') | Key::Escape if self.can_resume() => Fate::Closes,
            Key::Char('n') => self.open(Screen::Starts(0)),
            Key::Char('l' | 'm') => {
                self.save();
                self.open(Screen::Pilots(self.own_row().unwrap_or(0)))
            }
            Key::Char('r') if self.pilot.is_dead() => {
                self.own_row().map_or(Fate::Stays, |it| self.load_row(it))
            }
            _ => Fate::Stays,
        }
    }

    pub(super) fn press_in_pilots(&mut self, row: &mut usize, stroke: Stroke) -> Fate {
        *row = moved(*row, stroke.key, self.saves.iter().len());
        match stroke.key {
            Key::Char('l' | 'e') | Key::Return => self.load_row(*row),
            Key::Char('n') => self.open(Screen::Starts(0)),
            Key::Char('a') if self.can_resume() => {
                let dialog = Dialog::ask(
                    "What is this snapshot to be called?",
                    Purpose::Snapshot(*row),
                );
                self.open(Screen::Dialog(
                    dialog.with_field(self.pilot.date().to_string()),
                ))
            }
            Key::Char('d') if stroke.shift => {
                let name = self.saves.iter().nth(*row).map(|it| Arc::clone(it.0));
                name.map_or(Fate::Stays, |name| {
                    let question = format!("Delete the saved game \"{name}\"?");
                    *row = row.saturating_sub(1);
                    self.open(Screen::Dialog(Dialog::ask(question, Purpose::Delete(name))))
                })
            }
            Key::Char('b') | Key::Escape => Fate::Closes,
            _ => Fate::Stays,
        }
    }

    pub(super) fn press_in_starts(&mut self, row: &mut usize, stroke: Stroke) -> Fate {
        let openings = self.pilot.openings();
        *row = moved(*row, stroke.key, openings.len());
        match (stroke.key, openings.get(*row).filter(|it| it.is_unlocked)) {
            (Key::Char('s' | 'n') | Key::Return, Some(opening)) => {
                match self.begin(&Origin::Start(Arc::clone(&opening.start))) {
                    Ok(()) => Fate::Closes,
                    Err(error) => self.notify(error),
                }
            }
            (Key::Char('b') | Key::Escape, _) => Fate::Closes,
            _ => Fate::Stays,
        }
    }

    /// Copies a saved game under a name of its own, which playing on does not replace.
    pub(super) fn take_snapshot(&mut self, row: usize, label: &str) {
        if let Some((name, game)) = self.saved_game(row) {
            let pilot = name.split('~').next().unwrap_or_default();
            let name = self.saves.free_name(&format!("{pilot}~{label}"));
            self.saves.insert(&name, game);
        }
    }

    fn load_row(&mut self, row: usize) -> Fate {
        let Some((name, game)) = self.saved_game(row) else {
            return Fate::Stays;
        };
        match self.load(&name, &game) {
            Ok(()) => Fate::Closes,
            Err(error) => self.notify(format!("{name} cannot be loaded: {error}.")),
        }
    }

    fn saved_game(&self, row: usize) -> Option<(Arc<str>, Arc<Tree>)> {
        let (name, game) = self.saves.iter().nth(row)?;
        Some((Arc::clone(name), Arc::clone(game)))
    }

    fn own_row(&self) -> Option<usize> {
        self.saves
            .iter()
            .position(|it| Some(it.0) == self.slot.as_ref())
    }
}
