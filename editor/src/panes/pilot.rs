//! Picking the pilot that conversations are played with and missions are held up to.

use std::path::Path;
use std::sync::Arc;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, ScrollArea, Ui};
use skywright_campaign::Origin;
use skywright_schema::Kind;
use skywright_workspace::saved_games;

use super::{Command, PaneContext, widgets};
use crate::theme;

#[derive(Clone, Debug, Default)]
pub(crate) struct PilotChoice {
    pub(crate) origin: Arc<Origin>,
    label: Option<String>,
}

/// Picking a saved game again reads it again, and so is another choice.
impl PartialEq for PilotChoice {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }
}

#[derive(Default)]
pub(super) struct PilotPicker {
    path: String,
    error: Option<String>,
}

impl PilotPicker {
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        const LONGEST_LABEL: usize = 26;
        let label = context
            .selection
            .pilot
            .label
            .as_deref()
            .unwrap_or("a new game");
        let menu = MenuButton::new(format!(
            "Pilot: {}",
            &label[..label.floor_char_boundary(LONGEST_LABEL)]
        ))
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
        menu.ui(ui, |ui| {
            if let Some((origin, label)) = self.menu_ui(ui, context) {
                context.commands.push(Command::Pilot(PilotChoice {
                    origin: Arc::new(origin),
                    label: Some(label),
                }));
                ui.close();
            }
        });
    }

    fn menu_ui(&mut self, ui: &mut Ui, context: &PaneContext<'_>) -> Option<(Origin, String)> {
        let (mut start, mut save) = (None, None);
        ui.set_min_width(240.0);
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            ui.weak("A new game, from the start");
            for name in context
                .snapshot
                .index
                .story()
                .beats()
                .filter(|it| it.kind() == Kind::Start)
                .map(|it| it.name())
            {
                if ui.button(&**name).clicked() {
                    start = Some((Origin::Start(Arc::clone(name)), format!("new, {name}")));
                }
            }
            ui.separator();
            ui.weak("A saved game, which is only read");
            for path in saved_games() {
                if ui.button(title(&path)).clicked() {
                    save = Some(path);
                }
            }
        });
        let field = widgets::search_ui(ui, &mut self.path, "Path of a saved game", 240.0);
        if widgets::is_entered(&field) {
            save = Some(widgets::path_in(&self.path));
        }
        if ui.button("Browse…").clicked() {
            save = rfd::FileDialog::new()
                .add_filter("Saved games", &["txt"])
                .pick_file();
        }
        if let Some(path) = save {
            let load = || {
                let origin = Origin::read_save(&path)?;
                origin.pilot(context.snapshot)?;
                anyhow::Ok((origin, title(&path)))
            };
            let loaded = load();
            self.error = loaded
                .as_ref()
                .err()
                .map(|error| format!("Cannot load it: {error}"));
            return loaded.ok();
        }
        if let Some(error) = &self.error {
            ui.colored_label(theme::on(ui, theme::RED), error);
        }
        start
    }
}

fn title(save: &Path) -> String {
    save.file_stem().unwrap_or_default().display().to_string()
}
