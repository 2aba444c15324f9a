//! Making a new plugin.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use egui::{Response, TextEdit, Ui};
use skywright_authoring::written;
use skywright_workspace::plugins_folder;

use super::welcome::{path_ui, typed_path};

pub(super) struct Wizard {
    name: String,
    about: String,
    author: String,
    /// The folder in which the plugin's own is made.
    parent: String,
}

impl Wizard {
    pub(super) fn new() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            author: String::new(),
            parent: plugins_folder().unwrap_or_default().display().to_string(),
        }
    }

    /// Gives its first field.
    pub(super) fn ui(&mut self, ui: &mut Ui) -> Response {
        let name = field_ui(ui, "Its name", &mut self.name, "As the game will list it");
        field_ui(
            ui,
            "What it adds",
            &mut self.about,
            "A sentence for players",
        );
        field_ui(ui, "Its author", &mut self.author, "You");
        path_ui(ui, "Where to put it", &mut self.parent, "Any folder");
        if let Some(folder) = self.folder() {
            let note = match folder.parent() == plugins_folder().as_deref() {
                true => ", where the game will load it",
                false => "",
            };
            ui.small(format!("It will be {}{note}.", folder.display()));
        }
        name
    }

    /// Writes the plugin, and gives its folder.
    pub(super) fn make(&self) -> anyhow::Result<PathBuf> {
        ensure!(!folder_name(&self.name).is_empty(), "Give it a name first");
        let folder = self.folder().context("Say where to put it")?;
        ensure!(
            !folder.read_dir().is_ok_and(|mut it| it.next().is_some()),
            "{} is there already, and is not empty",
            folder.display()
        );
        let manifest = self.manifest()?;
        ["data", "images", "sounds"]
            .iter()
            .try_for_each(|it| std::fs::create_dir_all(folder.join(it)))
            .and_then(|()| std::fs::write(folder.join("plugin.txt"), manifest))
            .with_context(|| format!("Cannot write in {}", folder.display()))?;
        Ok(folder)
    }

    fn folder(&self) -> Option<PathBuf> {
        let name = Some(folder_name(&self.name)).filter(|it| !it.is_empty())?;
        Some(typed_path(&self.parent)?.join(name))
    }

    fn manifest(&self) -> anyhow::Result<String> {
        let [name, about, author] = [&self.name, &self.about, &self.author].map(|it| it.trim());
        let mut lines = vec![written(&["name", name])?];
        if !about.is_empty() {
            lines.push(written(&["about", about])?);
        }
        lines.push("version 0.1.0".to_owned());
        if !author.is_empty() {
            lines.push(format!("authors\n\t{}", written(&[author])?));
        }
        Ok(lines.join("\n") + "\n")
    }
}

/// The words of a name, which every file system takes and which cannot lead to another folder.
fn folder_name(name: &str) -> String {
    let words = name
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}

fn field_ui(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    ui.add_space(12.0);
    let label = ui.label(name);
    let field = TextEdit::singleline(text)
        .hint_text(hint)
        .desired_width(f32::INFINITY);
    ui.add(field).labelled_by(label.id)
}
