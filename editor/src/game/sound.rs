//! What a game sounds like, and the controls of how loud.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Align2, Key, Rect, Ui, vec2};
use glam::DVec2;
use skywright_playtest::{Director, Game, Space};

use super::stage::{Button, Errand, Stage};
use super::threat::is_under_attack;
use super::widgets::{Cut, line_ui};
use crate::audio::{ATTENTION_SPAN, Audio, Volume};
use crate::theme;

const FILE: &str = "volume.json";
/// How long the volume shows after a change.
const NOTICE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
pub(super) enum Adjustment {
    Mute,
    Quieter,
    Louder,
}

impl Adjustment {
    const ALL: [Self; 3] = [Self::Mute, Self::Quieter, Self::Louder];

    /// It works on every screen, since none of them has a use for it.
    pub(super) fn key(self) -> Key {
        match self {
            Self::Mute => Key::F6,
            Self::Quieter => Key::F7,
            Self::Louder => Key::F8,
        }
    }
}

pub(super) struct Sound {
    audio: Audio,
    volume: Volume,
    file: Option<PathBuf>,
    is_unsaved: bool,
    last_change: Option<Instant>,
    is_aloft: bool,
    /// The last step in which an enemy was after the pilot.
    last_attack: Option<u64>,
}

impl Sound {
    /// The volume is kept in `folder`, so that the editor and `play` share it.
    pub(super) fn new(folder: Option<&Path>) -> Self {
        let file = folder.map(|it| it.join(FILE));
        Self {
            audio: Audio::default(),
            volume: file.as_deref().map(Volume::load).unwrap_or_default(),
            file,
            is_unsaved: false,
            last_change: None,
            is_aloft: false,
            last_attack: None,
        }
    }

    /// To be called in each frame in which the game has the keyboard.
    pub(super) fn attend(&mut self, ui: &Ui, game: &Game) {
        for adjustment in Adjustment::ALL {
            if ui.input(|it| it.key_pressed(adjustment.key())) {
                self.adjust(adjustment);
            }
        }
        if self
            .audio
            .attend(game.pilot().snapshot(), self.volume, music(game))
        {
            ui.ctx().request_repaint_after(ATTENTION_SPAN);
        }
    }

    /// To be called after each step of flight.
    pub(super) fn hear_step(&mut self, director: &mut Director) {
        let (noises, game) = (director.take_noises(), director.game());
        let pilot = game.pilot();
        let (ear, signal) = match game.space() {
            Some(space) => (space.flagship().position(), self.signal(game, space)),
            None => (
                DVec2::ZERO,
                std::mem::take(&mut self.is_aloft).then_some("landing"),
            ),
        };
        let placed = noises.iter().map(|it| (&*it.sound, it.position - ear));
        let signal = signal
            .filter(|_| !pilot.is_dead())
            .map(|it| (it, DVec2::ZERO));
        self.audio.step(pilot.snapshot(), placed.chain(signal));
    }

    /// The sound that is made in the cockpit: that of a take-off, or the siren for a new attack.
    fn signal(&mut self, game: &Game, space: &Space) -> Option<&'static str> {
        /// An enemy who wavers does not set the siren off again within so many steps.
        const SIREN_REST: u64 = 180;
        if !std::mem::replace(&mut self.is_aloft, true) {
            return Some("takeoff");
        }
        is_under_attack(space, game.pilot()).then_some(())?;
        let before = self.last_attack.replace(game.frame());
        before
            .is_none_or(|it| game.frame() > it + SIREN_REST)
            .then_some("alarm")
    }

    pub(super) fn pause(&mut self) {
        self.audio.pause();
    }

    pub(super) fn adjust(&mut self, adjustment: Adjustment) {
        self.volume = match adjustment {
            Adjustment::Mute => self.volume.with_mute_toggled(),
            Adjustment::Quieter => self.volume.quieter(),
            Adjustment::Louder => self.volume.louder(),
        };
        self.is_unsaved = self
            .file
            .as_ref()
            .is_some_and(|it| self.volume.save(it).is_err());
        self.last_change = Some(Instant::now());
    }

    pub(super) fn controls_ui(&self, ui: &Ui, stage: &mut Stage<'_>, mut room: Cut) {
        let mute = if self.volume.is_muted() {
            "Unmute"
        } else {
            "Mute"
        };
        let buttons = [mute, "Quieter", "Louder"].into_iter().zip(Adjustment::ALL);
        let buttons = buttons.map(|(text, it)| Button::asking(text, Some(Errand::Adjust(it))));
        stage.buttons_ui(ui, room.footer(), buttons);
        line_ui(
            ui,
            room.rect,
            Align2::LEFT_CENTER,
            &self.status(),
            1.0,
            theme::DIM,
        );
    }

    /// Shows the volume over any screen, for a moment after it has changed.
    pub(super) fn notice_ui(&self, ui: &Ui, stage: &Stage<'_>) {
        let Some(left) = self
            .last_change
            .and_then(|it| NOTICE.checked_sub(it.elapsed()))
        else {
            return;
        };
        ui.ctx().request_repaint_after(left);
        let center = stage.rect.center_top() + vec2(0.0, stage.em * 6.0);
        let room = stage.cut(Rect::from_center_size(center, vec2(18.0, 2.8) * stage.em));
        let line = room.panel(ui).rect;
        line_ui(
            ui,
            line,
            Align2::CENTER_CENTER,
            &self.status(),
            1.0,
            theme::BRIGHT,
        );
    }

    fn status(&self) -> String {
        let remark = match () {
            () if self.audio.is_lost() => " (no audio device)",
            () if self.is_unsaved => " (cannot be saved)",
            () => "",
        };
        format!("Sound: {}{remark}", self.volume)
    }
}

fn music(game: &Game) -> Option<&str> {
    game.pilot().music().filter(|_| game.can_resume())
}
