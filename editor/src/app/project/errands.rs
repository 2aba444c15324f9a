//! Places that pass between the window and a text editor.

use std::sync::Arc;

use anyhow::Context as _;

use super::Project;
use super::commands::NOTHING_TO_PLAY;
use crate::handover::{self, Errand, Mailbox};
use crate::panes::Command;
use crate::selection::{Place, Subject};

impl Project {
    /// Lets other programs ask this window to show places.
    pub(in crate::app) fn listen(&mut self, context: &egui::Context) {
        let context = context.clone();
        self.mailbox = Mailbox::claim(&self.sources, move || context.request_repaint());
    }

    /// Says whether another program has asked for a place to be shown.
    pub(in crate::app) fn read_mail(&mut self) -> bool {
        let Some(errand) = self.mailbox.as_ref().and_then(Mailbox::take) else {
            return false;
        };
        self.errand = Some(errand);
        true
    }

    pub(super) fn run_errand(&mut self) {
        let Some(Errand { place, plays }) = self.errand.take_if(|_| self.snapshot.revision > 0)
        else {
            return;
        };
        let Some((file, offset)) = place.locate(&self.snapshot) else {
            return self.mishap = Some(format!(
                "{} is no data file of the game or of these plugins.",
                place.path.display()
            ));
        };
        let place = Place {
            path: Arc::clone(file.path()),
            ..place
        };
        // A cursor in a line's indentation means that line, and not the one before.
        let rest = file.tree().text()[offset..]
            .split('\n')
            .next()
            .unwrap_or_default();
        let subject = Subject::at(file, offset + rest.len() - rest.trim_start().len());
        if plays && subject.is_none() {
            self.mishap = Some(NOTHING_TO_PLAY.to_owned());
        }
        // The keyboard goes to the game, or else to the text.
        let launch = subject.clone().filter(|_| plays);
        let sequel = launch.map_or(Command::GoTo(place), Command::PlayFrom);
        self.commands
            .extend(subject.map(Command::Open).into_iter().chain([sequel]));
    }

    /// Shows what is selected in the user's text editor: the very line, if the text pane is at it.
    pub(in crate::app) fn open_in_text_editor(&mut self) {
        let snapshot = &self.snapshot;
        let selected = self.selection.latest.as_ref();
        let is_within = |place: &Place| {
            let subject = place
                .locate(snapshot)
                .and_then(|(file, offset)| Subject::at(file, offset));
            selected.is_none()
                || subject.as_ref().map(Subject::owner) == selected.map(Subject::owner)
        };
        let place = self
            .panes
            .text
            .place()
            .filter(is_within)
            .or_else(|| selected?.place(snapshot));
        let saved = place.and_then(|it| {
            let (file, offset) = it.locate(snapshot)?;
            Some(Place {
                position: snapshot.saved_position(file, offset),
                ..it
            })
        });
        let outcome = saved
            .context("nothing is selected")
            .and_then(|it| handover::open_in_text_editor(&it));
        self.mishap = outcome
            .err()
            .map(|error| format!("Cannot open it in your editor: {error:#}"));
    }
}
