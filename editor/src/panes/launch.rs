//! Play from here: what it can begin with, and its button.

use egui::Ui;
use skywright_playtest::Shortcut;
use skywright_schema::Kind;

use super::{Command, PaneContext};
use crate::selection::Subject;

pub(crate) const PLAY_FROM_HERE: &str = "Play from here";

impl Subject {
    /// What plays the game from it, if anything does.
    pub(crate) fn shortcut(&self) -> Option<Shortcut> {
        let mut shortcut = Shortcut::default();
        let (kind, name) = match self {
            Self::Object(kind, name) => (*kind, name),
            Self::Conversation(name) => {
                shortcut.conversation = Some(name.clone());
                return Some(shortcut);
            }
        };
        let part = match kind {
            Kind::Conversation => return Self::Conversation(name.clone().into()).shortcut(),
            Kind::Mission => &mut shortcut.mission,
            Kind::System => &mut shortcut.system,
            Kind::Planet => &mut shortcut.planet,
            Kind::Ship => &mut shortcut.ship,
            Kind::Fleet => &mut shortcut.fleet,
            Kind::Event => &mut shortcut.event,
            _ => return None,
        };
        *part = Some(name.to_string());
        Some(shortcut)
    }
}

impl PaneContext<'_> {
    /// A button, if the game can be played from a subject.
    pub(super) fn play_from_ui(&mut self, ui: &mut Ui, subject: Subject) {
        let Some(shortcut) = subject.shortcut() else {
            return;
        };
        let hint = format!("Begin the whole game at {shortcut}, with a pilot who is made for it");
        if ui.button(PLAY_FROM_HERE).on_hover_text(hint).clicked() {
            self.commands.push(Command::PlayFrom(subject));
        }
    }
}
