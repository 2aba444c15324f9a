//! Opening a saved game from anywhere, and exporting one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use egui::{Frame, Id, Modal, ScrollArea, TextEdit, Ui};
use skywright_campaign::{Origin, OriginError};
use skywright_syntax::Tree;
use skywright_workspace::{is_game, plugins_folder, saved_games};

use super::pilot_files;
use crate::panes::widgets;
use crate::theme;

/// A dialog that asks for a file.
pub(super) struct Transfer {
    /// With none, a game is being opened.
    export: Option<Arc<Tree>>,
    /// Those of the real game.
    known_files: Vec<PathBuf>,
    path: String,
    error: Option<String>,
}

impl Transfer {
    pub(super) fn import() -> Self {
        Self::new(None, saved_games())
    }

    pub(super) fn export(game: Arc<Tree>) -> Self {
        Self::new(Some(game), Vec::new())
    }

    fn new(export: Option<Arc<Tree>>, known_files: Vec<PathBuf>) -> Self {
        Self {
            export,
            known_files,
            path: String::new(),
            error: None,
        }
    }

    /// Says whether it is still open.
    pub(super) fn ui(
        &mut self,
        context: &egui::Context,
        begin: impl FnOnce(&Origin) -> Result<(), OriginError>,
    ) -> bool {
        let shown = Modal::new(Id::unique("transfer"))
            .frame(Frame::popup(&context.global_style()).inner_margin(24))
            .show(context, |ui| self.question_ui(ui));
        let Some(path) = &shown.inner else {
            return !shown.should_close();
        };
        let open = || anyhow::Ok(begin(&Origin::read_save(path)?)?);
        let outcome = match &self.export {
            Some(game) => export(game, path).context("Cannot export it"),
            None => open().context("Cannot load it"),
        };
        self.error = outcome.err().map(|error| format!("{error:#}."));
        context.request_repaint();
        self.error.is_some()
    }

    fn question_ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let (title, note, verb) = match self.export {
            Some(_) => (
                "Export the pilot",
                "It is written to a new file, in the game's format.",
                "Export",
            ),
            None => (
                "Open a saved game",
                "The file is only read. Playing on saves a copy.",
                "Open",
            ),
        };
        let mut picked = None;
        ui.set_width(420.0);
        ui.heading(title);
        ui.weak(note);
        ui.add_space(8.0);
        ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
            for file in &self.known_files {
                if ui
                    .button(file.file_stem().unwrap_or_default().to_string_lossy())
                    .clicked()
                {
                    picked = Some(file.clone());
                }
            }
        });
        let field = TextEdit::singleline(&mut self.path).hint_text("Path of the file");
        let field = ui.add(field.desired_width(f32::INFINITY));
        widgets::name_input(&field, "Path of the file");
        let is_entered = widgets::is_entered(&field);
        if ui.memory(|it| it.focused().is_none()) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::on(ui, theme::RED), error);
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.button(verb).clicked() || is_entered {
                picked = Some(widgets::path_in(&self.path));
            }
            if ui.button("Browse…").clicked() {
                let dialog = rfd::FileDialog::new().add_filter("Saved games", &["txt"]);
                picked = match self.export {
                    Some(_) => dialog.save_file(),
                    None => dialog.pick_file(),
                };
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        picked
    }
}

/// It replaces no file, so no real pilot can be lost to it.
fn export(game: &Tree, path: &Path) -> anyhow::Result<()> {
    let path = std::path::absolute(path)?;
    ensure!(path.symlink_metadata().is_err(), "that file exists already");
    let folder = path.parent().unwrap_or(&path).canonicalize()?;
    let usual = plugins_folder().and_then(|it| it.parent()?.canonicalize().ok());
    let belongs_to_game = |it: &Path| {
        let holds_pilots = it.join("preferences.txt").is_file() && it.join("saves").is_dir();
        is_game(it) || holds_pilots || usual.as_deref() == Some(it)
    };
    ensure!(
        !folder.ancestors().any(belongs_to_game),
        "Skywright never writes in the game's own folders"
    );
    Ok(pilot_files::write(&path, game)?)
}
