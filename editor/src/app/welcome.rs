//! The screen on which a plugin and a game are picked.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use egui::{Id, Key, Modal, RichText, TextEdit, Ui};
use skywright_workspace::{Game, Sources, choose_game};

use super::dialogs::dialog_frame;
use super::preferences::Preferences;
use super::wizard::Wizard;
use crate::panes::widgets::{self, Row};
use crate::theme;

pub(super) struct Welcome {
    plugin: String,
    /// Empty if the game is to be looked for.
    game: String,
    error: Option<String>,
    is_new: bool,
    recent: Vec<Sources>,
    /// Stands in place of the plugin's path, while a new one is being made.
    wizard: Option<Wizard>,
}

pub(super) enum Answer {
    Open(Sources),
    Dismiss,
}

impl Welcome {
    pub(super) fn new(current: &Sources, preferences: &Preferences) -> Self {
        let game = match &current.game {
            Game::Folder(folder) => folder.display().to_string(),
            Game::Starter | Game::Absent => String::new(),
        };
        Self {
            plugin: String::new(),
            game,
            error: None,
            is_new: true,
            recent: preferences.recent(current),
            wizard: None,
        }
    }

    /// The same, but on the page for a new plugin.
    pub(super) fn making(self) -> Self {
        Self {
            wizard: Some(Wizard::new()),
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
        let shown = modal.show(context, |ui| self.form_ui(ui, current));
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Answer::Dismiss))
    }

    fn form_ui(&mut self, ui: &mut Ui, current: &Sources) -> Option<Answer> {
        ui.set_width(500.0);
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
                let hint = "Type a path, or drop it on this window";
                path_ui(ui, "Plugin folder or zip", &mut self.plugin, hint)
            }
        };
        if std::mem::take(&mut self.is_new) {
            first.request_focus();
        }
        path_ui(
            ui,
            "Game folder",
            &mut self.game,
            "The folder that holds the game's data/ and images/",
        );
        if current.game == Game::Starter && self.game.is_empty() {
            ui.weak("With no game, Skywright uses a small universe of its own.");
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::on(ui, theme::RED), error);
        }
        ui.add_space(14.0);
        // A field gives up the keyboard at Enter, and a button keeps it.
        let is_entered =
            ui.memory(|it| it.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter));
        let answer = ui
            .horizontal(|ui| self.buttons_ui(ui, current, is_entered))
            .inner;
        answer.or(self.recent_ui(ui))
    }

    fn buttons_ui(&mut self, ui: &mut Ui, current: &Sources, is_entered: bool) -> Option<Answer> {
        let (deed, other) = match self.wizard {
            Some(_) => ("Make it", "Open one instead"),
            None => ("Open", "New plugin…"),
        };
        let way_out = if current.plugins.is_empty() {
            "Just look around"
        } else {
            "Cancel"
        };
        let [acts, turns, leaves] = [deed, other, way_out].map(|it| ui.button(it).clicked());
        if turns {
            self.wizard = self.wizard.is_none().then(Wizard::new);
            (self.error, self.is_new) = (None, true);
        }
        if acts || is_entered {
            match self.sources(current) {
                Ok(sources) => return Some(Answer::Open(sources)),
                Err(error) => self.error = Some(format!("{error:#}")),
            }
        }
        leaves.then_some(Answer::Dismiss)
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
                picked = Some(Answer::Open(sources.clone()));
            }
        }
        picked
    }

    /// What is to be opened. A new plugin is made only once the game has been found.
    fn sources(&self, current: &Sources) -> anyhow::Result<Sources> {
        let plugin = typed_path(&self.plugin).filter(|_| self.wizard.is_none());
        let game = typed_path(&self.game);
        for path in plugin.iter().chain(
            game.iter()
                .filter(|&it| Game::from(it.clone()) != Game::Starter),
        ) {
            ensure!(path.exists(), "There is no such folder: {}", path.display());
        }
        let game = choose_game(game, plugin.as_deref().unwrap_or(Path::new(".")))?.game;
        let plugin = self
            .wizard
            .as_ref()
            .map(Wizard::make)
            .transpose()?
            .or(plugin);
        Ok(Sources {
            game,
            plugins: plugin.into_iter().collect(),
            ..current.clone()
        })
    }
}

pub(super) fn typed_path(text: &str) -> Option<PathBuf> {
    // File managers put quotes around a path that is copied.
    Some(text.trim().trim_matches('"'))
        .filter(|it| !it.is_empty())
        .map(PathBuf::from)
}

pub(super) fn path_ui(ui: &mut Ui, name: &str, path: &mut String, hint: &str) -> egui::Response {
    ui.add_space(12.0);
    let label = ui.label(name);
    let row = ui.horizontal(|ui| {
        let field = ui
            .add(
                TextEdit::singleline(path)
                    .hint_text(hint)
                    .desired_width(410.0),
            )
            .labelled_by(label.id);
        let browse = ui.button("Browse…");
        let browse = if cfg!(target_os = "linux") {
            browse.on_hover_text("Needs a desktop portal or zenity. Without them, type the path.")
        } else {
            browse
        };
        if browse.clicked()
            && let Some(folder) = rfd::FileDialog::new().set_title(name).pick_folder()
        {
            *path = folder.display().to_string();
        }
        field
    });
    row.inner
}
