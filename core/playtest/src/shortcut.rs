//! Beginning in the middle.

use skywright_campaign::ShortcutError;

use crate::{Board, Game, PlanetView, Screen};

/// What is to be tried at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shortcut {
    /// A mission to be offered where it begins, whatever its conditions say.
    pub mission: Option<String>,
    /// A system to be flying in or, with a mission, to look for its source in first.
    pub system: Option<String>,
    /// A ship to have as the flagship.
    pub ship: Option<String>,
}

impl Game {
    /// Takes a game that has just begun to what is to be tried. An introduction gets its first answers.
    pub fn take_shortcut(&mut self, shortcut: &Shortcut) -> Result<(), ShortcutError> {
        let mut pilot = self.pilot.clone();
        for screen in &self.screens {
            if let Screen::Talk(view) = screen {
                pilot.rush_through(&mut view.talk.clone());
            }
        }
        pilot.lend_ship(shortcut.ship.as_deref())?;
        if let Some(system) = &shortcut.system {
            pilot.skip_to_system(system)?;
        }
        let job = match &shortcut.mission {
            Some(mission) => pilot.skip_to_mission(mission)?,
            None => None,
        };
        self.screens = vec![Screen::Planet(PlanetView::new(&mut pilot))];
        self.screens
            .extend(job.map(|_| Screen::Board(Board { mission: job })));
        self.pilot = pilot;
        if shortcut.system.is_some() && shortcut.mission.is_none() {
            self.take_off();
        }
        self.collect();
        Ok(())
    }
}
