//! The screen on which a plugin and a game are picked.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use egui::{Id, Key, Modal, RichText, TextEdit, Ui};
use skywright_authoring::written;
use skywright_workspace::{Game, Sources, choose_game};

use crate::theme;

pub(super) struct Welcome {
    plugin: String,
    /// Empty if the game is to be looked for.
    game: String,
    error: Option<String>,
    is_new: bool,
}

pub(super) enum Answer {
    Open(Sources),
    Dismiss,
}

impl Welcome {
    pub(super) fn new(current: &Sources) -> Self {
        let game = match &current.game {
            Game::Folder(folder) => folder.display().to_string(),
            Game::Starter | Game::Absent => String::new(),
        };
        Self {
            plugin: String::new(),
            game,
            error: None,
            is_new: true,
        }
    }

    pub(super) fn ui(&mut self, context: &egui::Context, current: &Sources) -> Option<Answer> {
        if let Some(dropped) =
            context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            self.plugin = dropped.display().to_string();
        }
        let modal = Modal::new(Id::unique("welcome")).frame(super::dialog_frame(context));
        let shown = modal.show(context, |ui| self.form_ui(ui, current));
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Answer::Dismiss))
    }

    fn form_ui(&mut self, ui: &mut Ui, current: &Sources) -> Option<Answer> {
        ui.set_width(500.0);
        ui.label(RichText::new("Skywright").size(30.0).color(theme::BRIGHT));
        ui.label("Open an Endless Sky plugin to see it, check it and fly it as you write.");
        let plugin = path_ui(
            ui,
            "Plugin folder or zip",
            &mut self.plugin,
            "Type a path, or drop it on this window",
        );
        if std::mem::take(&mut self.is_new) {
            plugin.request_focus();
        }
        let game = path_ui(
            ui,
            "Game folder",
            &mut self.game,
            "The folder that holds the game's data/ and images/",
        );
        if current.game == Game::Starter && self.game.is_empty() {
            ui.weak("With no game, Skywright uses a small universe of its own.");
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::RED, error);
        }
        ui.add_space(14.0);
        let is_entered = (plugin.lost_focus() || game.lost_focus())
            && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = ui.horizontal(|ui| {
            if ui.button("Open").clicked() || is_entered {
                return self
                    .sources(current)
                    .map_err(|error| self.error = Some(error.to_string()))
                    .ok()
                    .map(Answer::Open);
            }
            if ui
                .button("Make a new plugin there")
                .on_hover_text("In a folder that is empty, or is yet to be made")
                .clicked()
            {
                return self
                    .create()
                    .and_then(|()| self.sources(current))
                    .map_err(|error| self.error = Some(format!("{error:#}")))
                    .ok()
                    .map(Answer::Open);
            }
            let way_out = if current.plugins.is_empty() {
                "Just look around"
            } else {
                "Cancel"
            };
            ui.button(way_out).clicked().then_some(Answer::Dismiss)
        });
        buttons.inner
    }

    fn create(&self) -> anyhow::Result<()> {
        let folder = Path::new(self.plugin.trim().trim_matches('"'));
        let name = folder
            .file_name()
            .context("Type the path of its folder first")?
            .to_string_lossy();
        ensure!(
            !folder.read_dir().is_ok_and(|mut it| it.next().is_some()),
            "{} is not empty",
            folder.display()
        );
        let manifest = format!("{}\nversion 0.1.0\n", written(&["name", &name])?);
        std::fs::create_dir_all(folder.join("data"))
            .and_then(|()| std::fs::write(folder.join("plugin.txt"), manifest))
            .with_context(|| format!("Cannot write in {}", folder.display()))
    }

    fn sources(&self, current: &Sources) -> anyhow::Result<Sources> {
        // File managers put quotes around a path that is copied.
        let [plugin, game] = [&self.plugin, &self.game].map(|text| {
            Some(text.trim().trim_matches('"'))
                .filter(|it| !it.is_empty())
                .map(PathBuf::from)
        });
        for path in plugin.iter().chain(
            game.iter()
                .filter(|&it| Game::from(it.clone()) != Game::Starter),
        ) {
            ensure!(path.exists(), "There is no such folder: {}", path.display());
        }
        let game = choose_game(game, plugin.as_deref().unwrap_or(Path::new(".")))?.game;
        Ok(Sources {
            game,
            plugins: plugin.into_iter().collect(),
            ..current.clone()
        })
    }
}

fn path_ui(ui: &mut Ui, name: &str, path: &mut String, hint: &str) -> egui::Response {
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
