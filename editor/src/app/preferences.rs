//! What the user has chosen for every project, which is kept from one run to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::ThemePreference;
use serde::{Deserialize, Serialize};
use skywright_workspace::{Game, Sources};

use super::publish::Packing;

const STORAGE_KEY: &str = "preferences";
const MOST_RECENT: usize = 8;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    theme: ThemePreference,
    zoom: f32,
    /// The latest comes first.
    recent: Vec<Recent>,
    /// The path of the game's program, for an install in which it is not found.
    pub(super) game_program: String,
    /// By the folder of the plugin.
    packings: BTreeMap<PathBuf, Packing>,
}

/// A project that was open.
#[derive(Serialize, Deserialize)]
pub(super) struct Recent {
    plugins: Vec<PathBuf>,
    /// None stands for the starter universe.
    game: Option<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemePreference::Dark,
            zoom: 1.0,
            recent: Vec::new(),
            game_program: String::new(),
            packings: BTreeMap::new(),
        }
    }
}

impl Preferences {
    /// Reads them, and has `context` follow them.
    pub(super) fn load(storage: Option<&dyn eframe::Storage>, context: &egui::Context) -> Self {
        let stored = storage.and_then(|it| eframe::get_value::<Self>(it, STORAGE_KEY));
        let preferences = stored.unwrap_or_default();
        context.set_theme(preferences.theme);
        if (0.2..=5.0).contains(&preferences.zoom) {
            context.set_zoom_factor(preferences.zoom);
        }
        preferences
    }

    /// Takes up the theme and the zoom, which egui holds while the editor runs.
    pub(super) fn follow(&mut self, context: &egui::Context) {
        self.theme = context.options(|it| it.theme_preference);
        self.zoom = context.zoom_factor();
    }

    pub(super) fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, STORAGE_KEY, self);
    }

    pub(super) fn packing_of(&mut self, plugin: &Path) -> &mut Packing {
        let folder = std::path::absolute(plugin).unwrap_or_default();
        self.packings.entry(folder).or_default()
    }

    pub(super) fn note_opened(&mut self, sources: &Sources) {
        let absolute = |path: &PathBuf| std::path::absolute(path).ok();
        let plugins = Vec::from_iter(sources.plugins.iter().filter_map(absolute));
        if plugins.is_empty() {
            return;
        }
        let game = match &sources.game {
            Game::Folder(folder) => absolute(folder),
            Game::Starter | Game::Absent => None,
        };
        self.recent.retain(|it| it.plugins != plugins);
        self.recent.insert(0, Recent { plugins, game });
        self.recent.truncate(MOST_RECENT);
    }

    /// Those that are still there, other than the one that is open.
    pub(super) fn recent(&self, current: &Sources) -> Vec<Sources> {
        let earlier = self
            .recent
            .iter()
            .skip(usize::from(!current.plugins.is_empty()));
        earlier
            .filter(|it| it.plugins.iter().chain(&it.game).all(|path| path.exists()))
            .map(|it| Sources {
                game: it.game.clone().map_or(Game::Starter, Game::Folder),
                plugins: it.plugins.clone(),
                ..current.clone()
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Memory(BTreeMap<String, String>);

    impl eframe::Storage for Memory {
        fn get_string(&self, key: &str) -> Option<String> {
            self.0.get(key).cloned()
        }

        fn set_string(&mut self, key: &str, value: String) {
            self.0.insert(key.to_owned(), value);
        }

        fn remove_string(&mut self, key: &str) {
            self.0.remove(key);
        }

        fn flush(&mut self) {}
    }

    #[test]
    fn the_theme_and_the_projects_that_still_exist_come_back() {
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let paths = [0, 1, 2].map(|it| folders[it].path().to_owned());
        let (mut preferences, mut memory) = (Preferences::default(), Memory::default());
        for number in [0, 1, 2, 0] {
            preferences.note_opened(&Sources {
                plugins: vec![paths[number].clone()],
                ..Sources::default()
            });
        }
        let context = egui::Context::default();
        context.set_theme(ThemePreference::Light);
        preferences.follow(&context);
        preferences.save(&mut memory);
        std::fs::remove_dir(&paths[1]).unwrap();

        let context = egui::Context::default();
        let recent = Preferences::load(Some(&memory), &context).recent(&Sources::default());
        assert_eq!(context.theme(), egui::Theme::Light);
        let plugins = Vec::from_iter(recent.iter().map(|it| &it.plugins[0]));
        assert_eq!(plugins, [&paths[0], &paths[2]]);
    }
}
