//! The screen on which a plugin and a game are picked.

mod game_field;
mod wizard;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use egui::{Id, Key, Modal, RichText, Sides, Ui};
use rfd::FileDialog;
use skywright_workspace::Sources;

use self::game_field::GameField;
use self::wizard::Wizard;
use super::action::Action;
use super::dialogs::{dialog_frame, fitted_ui, main_button};
use super::fields::{path_ui, typed_path};
use super::preferences::Preferences;
use crate::panes::widgets::{self, Row};
use crate::theme;

pub(super) struct Welcome {
    plugin: String,
    game: GameField,
    error: Option<String>,
    is_new: bool,
    recent: Vec<Sources>,
    /// Stands in place of the plugin's path, while a new one is being made.
    wizard: Option<Wizard>,
}

/// By default, the screen only goes away.
#[derive(Default)]
pub(super) struct Answer {
    /// What is to be opened in the place of what is open.
    pub(super) sources: Option<Sources>,
    /// A game that should be found from now on.
    pub(super) picked_game: Option<PathBuf>,
    pub(super) sequel: Option<Action>,
}

impl Welcome {
    pub(super) fn new(current: &Sources, preferences: &Preferences) -> Self {
        Self {
            plugin: String::new(),
            game: GameField::new(&current.game),
            error: None,
            is_new: true,
            recent: preferences.recent(current),
            wizard: None,
        }
    }

    /// The same, but on the page for a new plugin.
    pub(super) fn making(self) -> Self {
        Self {
            wizard: Some(Wizard::new(&self.game)),
            ..self
        }
    }

    pub(super) fn offering(self, plugin: &Path) -> Self {
        Self {
            plugin: plugin.display().to_string(),
            ..self
        }
    }

    pub(super) fn ui(&mut self, context: &egui::Context, current: &Sources) -> Option<Answer> {
        let modal = Modal::new(Id::unique("welcome")).frame(dialog_frame(context));
        let shown = modal.show(context, |ui| {
            fitted_ui(ui, 560.0, |ui| self.form_ui(ui, current))
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then(Answer::default))
    }

    fn form_ui(&mut self, ui: &mut Ui, current: &Sources) -> Option<Answer> {
        let title = if self.wizard.is_some() {
            "A new plugin"
        } else {
            "Skywright"
        };
        ui.label(
            RichText::new(title)
                .size(30.0)
                .color(theme::on(ui, theme::BRIGHT)),
        );
        let first = match &mut self.wizard {
            Some(wizard) => wizard.ui(ui),
            None => {
                ui.label("Open an Endless Sky plugin to see it, check it and fly it as you write.");
                let (name, hint) = (
                    "Plugin folder or zip",
                    "Type a path, or drop it on this window",
                );
                path_ui(ui, name, &mut self.plugin, hint, FileDialog::pick_folder)
            }
        };
        if std::mem::take(&mut self.is_new) {
            first.request_focus();
        }
        self.game.ui(ui);
        ui.add_space(14.0);
        let answer = self.buttons_ui(ui, current).and_then(|outcome| {
            self.error = outcome.as_ref().err().map(|error| format!("{error:#}"));
            outcome.ok()
        });
        if let Some(error) = &self.error {
            ui.add_space(4.0);
            ui.colored_label(theme::on(ui, theme::RED), error);
        }
        answer.or(self.recent_ui(ui))
    }

    fn buttons_ui(&mut self, ui: &mut Ui, current: &Sources) -> Option<anyhow::Result<Answer>> {
        // A field gives up the keyboard at Enter, and a button keeps it.
        let is_entered =
            ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter));
        let (deed, other) = match self.wizard {
            Some(_) => ("Make it", "Open one instead"),
            None => ("Open", Action::NewPlugin.label()),
        };
        let way_out = if current.plugins.is_empty() {
            "Just look around"
        } else {
            "Cancel"
        };
        ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
        let ([acts, turns], [leaves, tours]) = Sides::new().show(
            ui,
            |ui| [ui.add(main_button(deed)), ui.button(other)].map(|it| it.clicked()),
            |ui| {
                let leaves = ui.button(way_out).clicked();
                [
                    leaves,
                    self.wizard.is_none() && ui.button(Action::Tour.label()).clicked(),
                ]
            },
        );
        if turns {
            self.wizard = self.wizard.is_none().then(|| Wizard::new(&self.game));
            (self.error, self.is_new) = (None, true);
        }
        if acts || is_entered {
            return Some(self.opening(current));
        }
        (leaves || tours).then(|| {
            Ok(Answer {
                sequel: tours.then_some(Action::Tour),
                ..self.looking_around(current)
            })
        })
    }

    fn recent_ui(&self, ui: &mut Ui) -> Option<Answer> {
        if self.wizard.is_some() || self.recent.is_empty() {
            return None;
        }
        widgets::section_ui(ui, "Recent");
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut picked = None;
        for sources in &self.recent {
            let path = sources.plugins.last()?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let place = path.parent().unwrap_or(path).to_string_lossy();
            if Row::new(&name, &place).ui(ui).clicked() {
                picked = Some(Answer {
                    sources: Some(sources.clone()),
                    ..Answer::default()
                });
            }
        }
        picked
    }

    /// A new plugin is made only once the game has been found.
    fn opening(&self, current: &Sources) -> anyhow::Result<Answer> {
        let plugin = typed_path(&self.plugin).filter(|_| self.wizard.is_none());
        if let Some(path) = &plugin {
            ensure!(path.exists(), "There is no such folder: {}", path.display());
        }
        let game = self
            .game
            .game(plugin.as_deref().unwrap_or(Path::new(".")))?;
        let made = self.wizard.as_ref().map(|it| it.make(&game)).transpose()?;
        Ok(Answer {
            sources: Some(Sources {
                game,
                plugins: made.or(plugin).into_iter().collect(),
                ..current.clone()
            }),
            picked_game: self.game.picked(),
            sequel: self.wizard.as_ref().map(|it| Action::Show(it.view())),
        })
    }

    /// With no plugin open, what there is to look at is the game in the field.
    fn looking_around(&self, current: &Sources) -> Answer {
        match self.game.game(Path::new(".")) {
            Ok(game) if current.plugins.is_empty() && game != current.game => Answer {
                sources: Some(Sources {
                    game,
                    ..current.clone()
                }),
                picked_game: self.game.picked(),
                sequel: None,
            },
            _ => Answer::default(),
        }
    }
}
