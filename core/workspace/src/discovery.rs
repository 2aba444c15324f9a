//! Finding the game and the plugins when the user has not spelt them out.

use std::io;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use serde::Deserialize;

use crate::Game;
use crate::volume::CONTENT_FOLDERS;

const SETTINGS_FILE: &str = "skywright.toml";
const GAME_VARIABLE: &str = "SKYWRIGHT_GAME";
const STEAM_APP_ID: u32 = 404_410;

/// The game to load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameChoice {
    /// The game.
    pub game: Game,
    /// What to tell the user, if they did not name it themselves.
    pub notice: Option<String>,
}

/// A project's `skywright.toml` exists but is of no use.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {reason}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    reason: String,
}

#[derive(Default, Deserialize)]
struct Settings {
    /// Relative to the settings file.
    game: Option<PathBuf>,
}

/// Takes the first of: `requested`, `$SKYWRIGHT_GAME`, the `skywright.toml` in `project` or in a
/// folder above it, an installed game, and the starter universe.
pub fn choose_game(
    requested: Option<PathBuf>,
    project: &Path,
) -> Result<GameChoice, SettingsError> {
    if let Some(game) = requested {
        return Ok(GameChoice {
            game: game.into(),
            notice: None,
        });
    }
    let (game, reason) = if let Some(game) =
        std::env::var_os(GAME_VARIABLE).filter(|it| !it.is_empty())
    {
        (
            PathBuf::from(game).into(),
            format!("as ${GAME_VARIABLE} says"),
        )
    } else if let Some(game) = game_in_settings(project)? {
        (game, format!("as {SETTINGS_FILE} says"))
    } else if let Some(folder) = install_folders().into_iter().find(|folder| is_game(folder)) {
        (
            Game::Folder(folder),
            "where Endless Sky is installed".to_owned(),
        )
    } else {
        let advice = format!("name its folder with --game, ${GAME_VARIABLE} or {SETTINGS_FILE}");
        (
            Game::Starter,
            format!("since Endless Sky was not found; {advice}"),
        )
    };
    Ok(GameChoice {
        notice: Some(format!("using {game}, {reason}")),
        game,
    })
}

/// What a folder opened in a text editor holds: the game's own files, one plugin, or several.
/// The first of the pair is the game.
pub fn sources_in_folder(folder: &Path) -> (Option<PathBuf>, Vec<PathBuf>) {
    if is_game(folder) {
        return (Some(folder.to_owned()), Vec::new());
    }
    if let Some(plugin) = plugin_around(folder).filter(|_| folder.ends_with("data")) {
        return (None, vec![plugin.to_owned()]);
    }
    let is_plugin = |folder: &Path| CONTENT_FOLDERS.iter().any(|it| folder.join(it).is_dir());
    let is_zip = |path: &Path| path.extension().is_some_and(|it| it == "zip");
    let mut plugins = entries(folder);
    plugins.retain(|path| is_plugin(path) || is_zip(path));
    if is_plugin(folder) || plugins.is_empty() {
        plugins = vec![folder.to_owned()];
    }
    (None, plugins)
}

/// The folder whose `data/` holds `path`, unless that is a copy of the game.
pub(crate) fn plugin_around(path: &Path) -> Option<&Path> {
    let data = path.ancestors().find(|folder| folder.ends_with("data"))?;
    data.parent().filter(|folder| !is_game(folder))
}

fn game_in_settings(project: &Path) -> Result<Option<Game>, SettingsError> {
    let project = dunce::canonicalize(project).unwrap_or_else(|_| project.to_owned());
    let Some(folder) = project
        .ancestors()
        .find(|folder| folder.join(SETTINGS_FILE).is_file())
    else {
        return Ok(None);
    };
    let path = folder.join(SETTINGS_FILE);
    let settings: io::Result<Settings> = std::fs::read_to_string(&path)
        .and_then(|text| toml::from_str(&text).map_err(io::Error::other));
    let settings = settings.map_err(|error| SettingsError {
        path,
        reason: error.to_string(),
    })?;
    Ok(settings.game.map(|game| match game.into() {
        Game::Folder(game) => Game::Folder(folder.join(game)),
        Game::Starter => Game::Starter,
    }))
}

/// Plugins have data and images too, but not the game's default key bindings.
fn is_game(folder: &Path) -> bool {
    folder.join("data").is_dir() && folder.join("keys.txt").is_file()
}

/// Every folder that some way of installing the game uses, on any system.
fn install_folders() -> Vec<PathBuf> {
    const FLATPAK: &str = "flatpak/app/io.github.endless_sky.endless_sky/current/active/files/share/games/endless-sky";
    let mut roots: Vec<PathBuf> = steam_folder().into_iter().collect();
    if let Some(user) = BaseDirs::new() {
        let (home, data) = (user.home_dir(), user.data_dir());
        roots.extend([
            home.join("GOG Games/Endless Sky"),
            home.join("Applications"),
        ]);
        roots.push(data.join(FLATPAK));
        roots.extend(entries(&data.join("ESLauncher2/instances")));
    }
    roots.push(Path::new("/var/lib").join(FLATPAK));
    roots.extend(
        [
            r"C:\GOG Games\Endless Sky",
            r"C:\Program Files (x86)\GOG Galaxy\Games\Endless Sky",
            r"C:\Program Files\Endless Sky",
            "/snap/endlesssky/current/usr/local/share/games/endless-sky",
            "/snap/endlesssky/current/usr/share/games/endless-sky",
            "/usr/local/share/games/endless-sky",
            "/usr/share/games/endless-sky",
            "/usr/share/endless-sky",
            "/Applications",
        ]
        .map(PathBuf::from),
    );
    let layouts = |root: PathBuf| {
        [
            root.join("game"),
            root.join("Endless Sky.app/Contents/Resources"),
            root,
        ]
    };
    roots.into_iter().flat_map(layouts).collect()
}

fn steam_folder() -> Option<PathBuf> {
    steamlocate::locate_all().ok()?.iter().find_map(|steam| {
        let (app, library) = steam.find_app(STEAM_APP_ID).ok()??;
        Some(library.resolve_app_dir(&app))
    })
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
