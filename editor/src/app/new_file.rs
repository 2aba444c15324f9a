//! Adding an empty data file to the user's plugin.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use egui::{Id, Key, Modal, Modifiers};
use skywright_workspace::Snapshot;

use super::dialogs::dialog_frame;
use crate::panes::widgets::search_ui;
use crate::theme;

#[derive(Default)]
pub(super) struct NewFile {
    name: String,
    refusal: Option<String>,
}

pub(super) enum Ending {
    Made(PathBuf),
    Cancelled,
}

impl NewFile {
    pub(super) fn ui(&mut self, context: &egui::Context, snapshot: &Snapshot) -> Option<Ending> {
        let modal = Modal::new(Id::unique("new file")).frame(dialog_frame(context));
        let shown = modal.show(context, |ui| {
            ui.set_width(380.0);
            ui.heading("New data file");
            ui.label("The game reads every file under data/, whatever its name.");
            ui.add_space(8.0);
            let is_entered = ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
            let hint = "A name, such as ships or story/act one";
            let field = search_ui(ui, &mut self.name, hint, f32::INFINITY);
            if !field.has_focus() {
                field.request_focus();
            }
            self.refusal.take_if(|_| field.changed());
            if let Some(refusal) = &self.refusal {
                ui.colored_label(theme::on(ui, theme::YELLOW), refusal);
            }
            ui.add_space(14.0);
            let buttons = ui.horizontal(|ui| {
                let is_wanted = ui.button("Make it").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                is_wanted
            });
            buttons.inner || is_entered
        });
        if shown.inner {
            match make(&self.name, snapshot) {
                Ok(path) => return Some(Ending::Made(path)),
                Err(error) => self.refusal = Some(format!("{error:#}.")),
            }
        }
        shown.should_close().then_some(Ending::Cancelled)
    }
}

fn make(name: &str, snapshot: &Snapshot) -> anyhow::Result<PathBuf> {
    let plugin = snapshot.own_plugins().pop();
    let path = plugin
        .context("Open a plugin's folder first")?
        .join(path_in_plugin(name)?);
    let cannot = "Cannot make it";
    let target = snapshot.confined_target(&path).context(cannot)?;
    // A gesture's file is known before it is saved.
    ensure!(
        target.symlink_metadata().is_err() && snapshot.index.file(&path).is_none(),
        "There is a file of that name already"
    );
    snapshot.save(&path, "").context(cannot)?;
    Ok(path)
}

/// Players have all three systems, so it refuses what any of them would.
fn path_in_plugin(name: &str) -> anyhow::Result<PathBuf> {
    const FORBIDDEN: &str = r#"\:*?"<>|"#;
    let name = name.trim();
    let name = name.strip_prefix("data/").unwrap_or(name);
    let name = name.strip_suffix(".txt").unwrap_or(name);
    ensure!(!name.is_empty(), "Give it a name first");
    ensure!(
        !name.contains(|it: char| it.is_control() || FORBIDDEN.contains(it)),
        "A name can have none of {FORBIDDEN}"
    );
    ensure!(
        (name.split('/')).all(|it| !it.is_empty() && !it.ends_with(['.', ' '])),
        "No part of a name can be empty, or end in a dot or a space"
    );
    let file = format!("{name}.txt");
    Ok(Path::new("data").join(PathBuf::from_iter(file.split('/'))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_under_data() {
        for name in ["a/v1.2", " data/a/v1.2.txt "] {
            assert_eq!(path_in_plugin(name).unwrap(), Path::new("data/a/v1.2.txt"));
        }
        for name in ["", ".txt", "../a", "/a", "a//b", r"..\a", "C:a", "a?"] {
            assert!(path_in_plugin(name).is_err(), "{name}");
        }
    }
}
