//! Finding the game and the plugins when the user has not spelt them out.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::Game;
use crate::picked_game::picked_game;
use crate::settings::{SETTINGS_FILE, Settings, SettingsError};
use crate::source::MANIFEST;
use crate::volume::CONTENT_FOLDERS;

const GAME_VARIABLE: &str = "SKYWRIGHT_GAME";
const STEAM_APP_ID: u32 = 404_410;

/// The game to load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameChoice {
    /// The game.
    pub game: Game,
    /// What to tell the user, if they did not name it themselves.
    pub notice: Option<String>,
    /// Whether it is the starter universe only for want of any other.
    pub is_last_resort: bool,
}

/// Takes the first of: `requested`, `$SKYWRIGHT_GAME`, the `skywright.toml` in `project` or in a
/// folder above it, the game last picked in the editor, an installed game, and the starter universe.
pub fn choose_game(
    requested: Option<PathBuf>,
    project: &Path,
) -> Result<GameChoice, SettingsError> {
    if let Some(game) = requested {
        return Ok(GameChoice {
            game: game.into(),
            notice: None,
            is_last_resort: false,
        });
    }
    let mut is_last_resort = false;
    let (game, reason) = if let Some(game) =
        std::env::var_os(GAME_VARIABLE).filter(|it| !it.is_empty())
    {
        (
            PathBuf::from(game).into(),
            format!("as ${GAME_VARIABLE} says"),
        )
    } else if let Some(game) = Settings::around(project)?.game {
        (game, format!("as {SETTINGS_FILE} says"))
    } else if let Some(folder) = picked_game() {
        (Game::Folder(folder), "as picked in the editor".to_owned())
    } else if let Some(folder) = install_folders().into_iter().find(|folder| is_game(folder)) {
        (
            Game::Folder(folder),
            "where Endless Sky is installed".to_owned(),
        )
    } else {
        is_last_resort = true;
        let advice = format!("name its folder with --game, ${GAME_VARIABLE} or {SETTINGS_FILE}");
        (
            Game::Starter,
            format!("since Endless Sky was not found; {advice}"),
        )
    };
    Ok(GameChoice {
        notice: Some(format!("using {game}, {reason}")),
        game,
        is_last_resort,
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
    let mut plugins = plugins_in(folder);
    if is_plugin(folder) || plugins.is_empty() {
        plugins = vec![folder.to_owned()];
    }
    (None, plugins)
}

/// Whether a folder has any of the folders that the game reads from a plugin.
pub fn is_plugin(folder: &Path) -> bool {
    CONTENT_FOLDERS.iter().any(|it| folder.join(it).is_dir())
}

/// The plugin folders and zips in a folder, in the order in which the game loads them.
pub(crate) fn plugins_in(folder: &Path) -> Vec<PathBuf> {
    let mut plugins = entries(folder);
    plugins.retain(|path| is_plugin(path) || path.extension().is_some_and(|it| it == "zip"));
    plugins.sort_by_key(|path| path.is_file());
    plugins
}

/// Where the game keeps the plugins that this user has installed.
pub(crate) fn user_plugin_folder() -> Option<PathBuf> {
    Some(BaseDirs::new()?.data_dir().join("endless-sky/plugins"))
}

/// Where Skywright keeps, for this user, the files that it can make again.
pub fn cache_folder() -> Option<PathBuf> {
    Some(BaseDirs::new()?.cache_dir().join("skywright"))
}

/// Where Skywright keeps, for this user, the edits that are not saved yet.
pub fn recovery_folder() -> Option<PathBuf> {
    Some(BaseDirs::new()?.data_local_dir().join("skywright/recovery"))
}

/// Where Skywright keeps, for this user, the pilots of the play-test.
pub fn pilots_folder() -> Option<PathBuf> {
    Some(BaseDirs::new()?.data_local_dir().join("skywright/pilots"))
}

/// Where the game looks for this user's plugins.
pub fn plugins_folder() -> Option<PathBuf> {
    Some(
        BaseDirs::new()?
            .data_dir()
            .join("endless-sky")
            .join("plugins"),
    )
}

/// The games that this user has saved, by name, without the game's own backups of them.
pub fn saved_games() -> Vec<PathBuf> {
    let folder = BaseDirs::new().map(|it| it.data_dir().join("endless-sky/saves"));
    let is_save = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".txt") && !name.contains("~~")
    };
    let mut saves: Vec<_> = folder
        .iter()
        .flat_map(|it| entries(it))
        .filter(is_save)
        .collect();
    saves.sort();
    saves
}

/// The folder whose `data/` holds `path`, unless that is a copy of the game.
pub(crate) fn plugin_around(path: &Path) -> Option<&Path> {
    let holders = path
        .ancestors()
        .filter(|it| it.ends_with("data"))
        .filter_map(Path::parent);
    let marked = holders.clone().find(|it| it.join(MANIFEST).is_file());
    marked
        .or_else(|| { holders }.find(|it| !it.ends_with("data")))
        .filter(|folder| !is_game(folder))
}

/// Whether a folder is a copy of the game. Plugins have data too, but not its default keys.
pub fn is_game(folder: &Path) -> bool {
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
    roots.into_iter().flat_map(layouts).collect()
}

/// The game that is installed in a folder, or in the usual place under it.
pub fn game_in(folder: &Path) -> Option<PathBuf> {
    layouts(folder.to_owned())
        .into_iter()
        .find(|it| is_game(it))
}

fn layouts(root: PathBuf) -> [PathBuf; 4] {
    [
        root.join("game"),
        root.join("Endless Sky.app/Contents/Resources"),
        root.join("Contents/Resources"),
        root,
    ]
}

fn steam_folder() -> Option<PathBuf> {
    steamlocate::locate_all().ok()?.iter().find_map(|steam| {
        let (app, library) = steam.find_app(STEAM_APP_ID).ok()??;
        Some(library.resolve_app_dir(&app))
    })
}

pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
