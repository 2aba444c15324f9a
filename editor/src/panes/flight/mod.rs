//! The play-test pane: free flight, or the whole game.

mod hud;
mod sandbox;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use skywright_campaign::Origin;
use skywright_playtest::Shortcut;
use skywright_workspace::Snapshot;

pub(crate) use self::sandbox::Sandbox;
use super::{Command, PaneContext, widgets};
use crate::game::{GameView, Request};

#[derive(Default)]
pub(crate) struct FlightPane {
    /// The folder in which the game keeps its pilots.
    pub(crate) pilots: Option<PathBuf>,
    sandbox: Sandbox,
    /// It is made when it is first asked for, and waits during free flight.
    game: Option<GameView>,
    shows_game: bool,
}

impl FlightPane {
    /// Turns to free flight, and takes the keyboard on the next frame.
    pub(crate) fn fly(&mut self) {
        self.shows_game = false;
        self.sandbox.focus();
    }

    /// Turns to the whole game at what is to be tried, and takes the keyboard on the next frame.
    pub(crate) fn play_from(
        &mut self,
        snapshot: &Arc<Snapshot>,
        origin: &Origin,
        shortcut: &Shortcut,
    ) -> anyhow::Result<()> {
        let start = || GameView::new(snapshot, 0, self.pilots.clone());
        let game = self.game.get_or_insert_with(start);
        game.play_from(snapshot, origin, shortcut)?;
        game.focus();
        self.shows_game = true;
        Ok(())
    }

    /// Drops the flight and the game, and keeps the folder of pilots.
    pub(crate) fn reset(&mut self) {
        *self = Self {
            pilots: self.pilots.take(),
            ..Self::default()
        };
    }

    /// Hands the keyboard to whichever of the two is up.
    pub(crate) fn resume(&mut self) {
        match &mut self.game {
            Some(game) if self.shows_game => game.focus(),
            _ => self.sandbox.focus(),
        }
    }

    /// The pilot of the whole game, for the real one.
    pub(crate) fn export(&self) -> skywright_playtest::Export {
        self.game.as_ref().map(GameView::export).unwrap_or_default()
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui, context));
        match &mut self.game {
            Some(game) if self.shows_game => {
                for Request::Show(place) in game.ui(ui, context.snapshot, context.graphics) {
                    context.commands.push(Command::GoTo(place));
                }
            }
            _ => self.sandbox.ui(ui, context),
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, context: &PaneContext<'_>) {
        ui.selectable_value(&mut self.shows_game, false, "Free flight");
        let whole_game = ui.selectable_value(&mut self.shows_game, true, "Whole game");
        if whole_game.clicked() {
            let start = || GameView::new(context.snapshot, 0, self.pilots.clone());
            self.game.get_or_insert_with(start).focus();
        }
        if !self.shows_game {
            ui.separator();
            self.sandbox.controls_ui(ui, context);
        }
    }
}
