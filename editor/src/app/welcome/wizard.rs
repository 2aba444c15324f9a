//! Making a new plugin.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use egui::{Button, Response, Ui, vec2};
use rfd::FileDialog;
use skywright_publishing::{NewPlugin, Template, folder_name, title_of};
use skywright_workspace::{Game, Sources, Workspace, plugins_folder};

use super::game_field::GameField;
use crate::app::fields::{line_ui, path_ui, typed_path};
use crate::panes::Pane;
use crate::panes::widgets::name_input;

pub(super) struct Wizard {
    plugin: NewPlugin,
    /// The folder in which the plugin's own is made.
    parent: String,
}

impl Wizard {
    pub(super) fn new(game: &GameField) -> Self {
        // A plugin that is made for the starter universe would only break the real game.
        let parent = match game.game(Path::new(".")) {
            Ok(Game::Starter) => std::env::home_dir(),
            _ => plugins_folder(),
        };
        Self {
            plugin: NewPlugin::default(),
            parent: parent.unwrap_or_default().display().to_string(),
        }
    }

    /// Gives its first field.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> Response {
        self.templates_ui(ui);
        let NewPlugin {
            name,
            about,
            author,
            ..
        } = &mut self.plugin;
        let first = line_ui(ui, "Its name", name, "As the game will list it");
        line_ui(ui, "What it adds", about, "A sentence for players");
        line_ui(ui, "Its author", author, "You");
        let (parent, pick) = (&mut self.parent, FileDialog::pick_folder);
        path_ui(ui, "Where to put it", parent, "Any folder", pick);
        let note = match typed_path(&self.parent) == plugins_folder() {
            true => ", where the game will load it",
            false => "",
        };
        ui.weak(match folder_name(&self.plugin.name) {
            name if name.is_empty() => format!("It gets a folder of its own there{note}."),
            name => format!("It gets the folder {name} there{note}."),
        });
        first
    }

    fn templates_ui(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        ui.label("Begin with");
        ui.columns(Template::ALL.len(), |columns| {
            for (ui, template) in columns.iter_mut().zip(Template::ALL) {
                let button = Button::new(title_of(template.name()))
                    .selected(template == self.plugin.template);
                let size = vec2(ui.available_width(), 32.0);
                let button = ui.add_sized(size, button);
                name_input(&button, &format!("The {} template", template.name()));
                if button.clicked() {
                    self.plugin.template = template;
                }
            }
        });
        ui.weak(format!("{}.", self.plugin.template.summary()));
    }

    /// Writes the plugin, and gives its folder.
    pub(super) fn make(&self, game: &Game) -> anyhow::Result<PathBuf> {
        let name = folder_name(&self.plugin.name);
        ensure!(!name.is_empty(), "Give it a name first");
        let parent = typed_path(&self.parent).context("Say where to put it")?;
        let folder = parent.join(name);
        // What is open may be another game, or have plugins that this one must not depend on.
        let game = Workspace::open(&Sources {
            game: game.clone(),
            checks_game: Some(false),
            ..Sources::default()
        });
        let outcome = self.plugin.make(&game.snapshot(), &folder);
        outcome.context("Cannot make it")?;
        Ok(folder)
    }

    /// The pane that shows what the plugin begins with.
    pub(super) fn view(&self) -> Pane {
        match self.plugin.template {
            Template::Empty | Template::System => Pane::Map,
            Template::Story => Pane::Conversation,
            Template::Ship => Pane::Ship,
        }
    }
}
