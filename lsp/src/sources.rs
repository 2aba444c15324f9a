//! From a client's folders and options to what is loaded.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use skywright_workspace::{Game, Sources, choose_game, is_plugin, sources_in_folder};
use tower_lsp::lsp_types::Url;

/// From `initializationOptions`, or from the `skywright` section of the client's settings.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) game: Option<PathBuf>,
    assets: Option<Assets>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Assets {
    Files,
    Names,
}

impl Options {
    /// The game that they name. A relative path starts at `base`, and `~` is the user's home.
    fn game_from(&self, base: Option<&Path>) -> Option<PathBuf> {
        let game = self.game.clone().filter(|it| !it.as_os_str().is_empty())?;
        if let (Ok(rest), Some(home)) = (game.strip_prefix("~"), std::env::home_dir()) {
            return Some(home.join(rest));
        }
        Some(match (Game::from(game.clone()), base) {
            (Game::Folder(_), Some(base)) => base.join(game),
            _ => game,
        })
    }
}

/// What to load and, if that has no game, why not.
pub(crate) fn find(folders: &[Url], options: &Options) -> (Sources, Option<String>) {
    let folders = paths_of(folders);
    let (opened_game, plugins) = sources_in(&folders);
    let project = plugins
        .last()
        .or(folders.last())
        .map_or(Path::new("."), PathBuf::as_path);
    let checks_game = Some(opened_game.is_some());
    let base = folders.first().map(PathBuf::as_path);
    let game = find_game(opened_game.or_else(|| options.game_from(base)), project);
    let lack = game.as_ref().err().cloned();
    let sources = Sources {
        game: game.unwrap_or(Game::Absent),
        plugins,
        checks_game,
        trust_asset_lists: options.assets == Some(Assets::Names),
        ..Sources::default()
    };
    (sources, lack)
}

/// The plugins that some folders are or hold.
pub(crate) fn plugins_in(folders: &[Url]) -> Vec<PathBuf> {
    sources_in(&paths_of(folders)).1
}

fn find_game(requested: Option<PathBuf>, project: &Path) -> Result<Game, String> {
    let choice = choose_game(requested, project).map_err(|error| error.to_string())?;
    if choice.is_last_resort {
        return Err("Endless Sky was not found".to_owned());
    }
    match choice.game {
        Game::Folder(folder) if !folder.join("data").is_dir() => {
            Err(format!("Endless Sky is not in {}", folder.display()))
        }
        game => Ok(game),
    }
}

fn paths_of(folders: &[Url]) -> Vec<PathBuf> {
    folders
        .iter()
        .filter_map(|it| it.to_file_path().ok())
        .collect()
}

/// The game's own folder, if it is among some folders, and the plugins that they are or hold.
fn sources_in(folders: &[PathBuf]) -> (Option<PathBuf>, Vec<PathBuf>) {
    let (games, plugins): (Vec<_>, Vec<_>) = folders.iter().map(|it| sources_in_folder(it)).unzip();
    // A folder of something else may well be open beside a plugin.
    let plugins = plugins
        .into_iter()
        .flatten()
        .filter(|it| is_plugin(it) || it.is_file());
    (games.into_iter().flatten().next(), plugins.collect())
}
