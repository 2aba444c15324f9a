//! Doing what the panes ask for.

use std::sync::Arc;

use skywright_authoring::Desk;
use skywright_schema::Kind;

use super::Project;
use crate::app::dock::Dock;
use crate::app::new_file::NewFile;
use crate::crash::contain;
use crate::panes::{Command, Gesture, Pane};
use crate::selection::Subject;

pub(super) const NOTHING_TO_PLAY: &str = "To play from here, pick a mission, a conversation, a system, a planet, a ship, a fleet or an event.";

impl Project {
    pub(super) fn obey(&mut self, command: Command, dock: &mut Dock) {
        match command {
            Command::Edit(gesture) => self.gestures.push_back(gesture),
            Command::Select(subject) => self.selection.select(subject, &self.snapshot),
            Command::Open(subject) => self.bring_up(subject, dock),
            Command::GoTo(place) => {
                self.panes.text.go_to(&place, &self.snapshot, true);
                dock.show(Pane::Text);
            }
            Command::PointAt(place) if dock.shows(Pane::Form) => {
                self.panes.text.go_to(&place, &self.snapshot, false);
            }
            Command::PointAt(place) => self.obey(Command::GoTo(place), dock),
            Command::NewFile => self.new_file = Some(NewFile::default()),
            Command::Pilot(choice) => self.selection.pilot = choice,
            Command::StartShip(picture) => {
                self.panes.ship.start_from(&picture);
                dock.show(Pane::Ship);
            }
            Command::PlayFrom(subject) => self.launch = Some(subject),
            Command::Fly => {
                self.panes.flight.fly();
                dock.show(Pane::PlayTest);
            }
        }
    }

    fn bring_up(&mut self, subject: Subject, dock: &mut Dock) {
        if let Some(place) = subject.place(&self.snapshot) {
            self.panes.text.go_to(&place, &self.snapshot, false);
            if !dock.shows(Pane::Form) {
                dock.show(Pane::Text);
            }
        }
        // A mission and a system have two views, and the one that is up stays up.
        let stays = matches!(subject, Subject::Object(Kind::Mission, _)) && dock.shows(Pane::Story)
            || matches!(subject, Subject::Object(Kind::System, _)) && dock.shows(Pane::System);
        if let Some(pane) = Pane::showing(&subject, &self.snapshot).filter(|_| !stays) {
            dock.show(pane);
        }
        self.selection.select(subject, &self.snapshot);
    }

    /// Takes the next step that has waited for a snapshot with every edit before it.
    pub(super) fn work_off(&mut self, dock: &mut Dock, context: &egui::Context) {
        let has_edits = self.sequel.is_some() || self.has_gestures();
        let has_work = has_edits || self.launch.is_some();
        if !has_work || !self.panes.text.is_in(&self.snapshot) {
            return;
        }
        if has_edits {
            if let Some(subject) = self.sequel.take() {
                self.selection.select(subject, &self.snapshot);
            }
            if let Some(gesture) = self.gestures.pop_front()
                && let Err(reason) = self.perform(gesture)
            {
                self.mishap = Some(format!("Nothing was changed: {reason}."));
            }
        } else if let Some(subject) = self.launch.take() {
            self.play_from(&subject, dock);
        }
        context.request_repaint();
    }

    fn perform(&mut self, gesture: Gesture) -> Result<(), String> {
        let snapshot = &self.snapshot;
        let plugin = snapshot
            .own_plugins()
            .pop()
            .ok_or("open a plugin's folder first, since the game's own files are never changed")?;
        let files = snapshot
            .index
            .files()
            .iter()
            .filter(|it| it.is_checked() && it.tree().is_utf8());
        let own = files
            .map(|it| Arc::clone(it.path()))
            .filter(|it| snapshot.confined_target(it).is_ok());
        let mut desk = Desk::new(Arc::clone(&snapshot.index), plugin, own);
        let sequel = contain(|| gesture(&mut desk))
            .map_err(|crash| crash.to_string())?
            .map_err(|error| error.to_string())?;
        self.panes.text.take_from(&desk, snapshot)?;
        self.sequel = sequel;
        Ok(())
    }

    pub(in crate::app) fn play_from_selection(&mut self) {
        match self.selection.latest.clone() {
            Some(subject) => self.commands.push(Command::PlayFrom(subject)),
            None => self.mishap = Some(NOTHING_TO_PLAY.to_owned()),
        }
    }

    fn play_from(&mut self, subject: &Subject, dock: &mut Dock) {
        let Some(shortcut) = subject.shortcut() else {
            return self.mishap = Some(NOTHING_TO_PLAY.to_owned());
        };
        let origin = &self.selection.pilot.origin;
        match self
            .panes
            .flight
            .play_from(&self.snapshot, origin, &shortcut)
        {
            Ok(()) => dock.show(Pane::PlayTest),
            Err(error) => self.mishap = Some(format!("Cannot play from here: {error}.")),
        }
    }
}
