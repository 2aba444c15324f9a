//! The program that goes with a folder of the game's data.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use directories::BaseDirs;

use super::LaunchError;
use crate::source::{Role, real_path};
use crate::{Snapshot, discovery};

pub(super) const PROGRAM_VARIABLE: &str = "SKYWRIGHT_GAME_PROGRAM";
const FLATPAK_ID: &str = "io.github.endless_sky.endless_sky";
const SNAP_NAME: &str = "endlesssky";
const NAMES: [&str; 4] = [
    "endless-sky",
    "Endless Sky.exe",
    "EndlessSky.exe",
    "endless-sky.exe",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Packaging {
    Plain,
    Flatpak,
    Snap,
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) path: PathBuf,
    /// The folder of its data.
    pub(super) game: PathBuf,
    packaging: Packaging,
}

impl Program {
    pub(super) fn find(snapshot: &Snapshot, fallback: Option<&Path>) -> Result<Self, LaunchError> {
        let game = snapshot.places.first().filter(|it| it.real_root.is_some());
        let game = &game.ok_or(LaunchError::Starter)?.root;
        let game = std::path::absolute(game).unwrap_or_else(|_| game.clone());
        // A plugin can name the game's folder, but must not get a program of its own run by that.
        let plugins = snapshot.places.iter().filter(|it| it.role == Role::Plugin);
        let plugins = Vec::from_iter(plugins.filter_map(|it| it.real_root.as_ref()));
        let is_trusted = |it: &Self| {
            it.packaging != Packaging::Plain
                || !plugins
                    .iter()
                    .any(|root| real_path(&it.path).starts_with(root))
        };
        let named = std::env::var_os(PROGRAM_VARIABLE).filter(|it| !it.is_empty());
        named
            .map(|it| Self::plain(it.into(), &game))
            .or_else(|| Self::of_install(&game).filter(is_trusted))
            .or_else(|| Some(Self::plain(fallback?.to_owned(), &game)))
            .ok_or(LaunchError::NoProgram(game))
    }

    fn plain(path: PathBuf, game: &Path) -> Self {
        Self {
            path,
            game: game.to_owned(),
            packaging: Packaging::Plain,
        }
    }

    fn of_install(game: &Path) -> Option<Self> {
        let spellings = [game.to_owned(), real_path(game)];
        let is_under = |parts: [&str; 2]| {
            let mut folders = spellings.iter().flat_map(|it| it.ancestors());
            folders.any(|it| it.ends_with(PathBuf::from_iter(parts)))
        };
        let (path, packaging) = if is_under(["app", FLATPAK_ID]) {
            ("flatpak".into(), Packaging::Flatpak)
        } else if is_under(["snap", SNAP_NAME]) {
            ("snap".into(), Packaging::Snap)
        } else {
            let mut candidates = spellings.iter().flat_map(|it| candidates(it));
            (candidates.find(|it| is_runnable(it))?, Packaging::Plain)
        };
        Some(Self {
            packaging,
            ..Self::plain(path, game)
        })
    }

    /// A sandbox has the game's data under another path, which the game knows.
    pub(super) fn command(&self, config: &Path) -> Command {
        let mut command = Command::new(&self.path);
        match self.packaging {
            Packaging::Plain => command.arg("--resources").arg(&self.game),
            Packaging::Snap => command.args(["run", SNAP_NAME]),
            Packaging::Flatpak => {
                let mut access = OsString::from("--filesystem=");
                access.push(config);
                command.arg("run").arg(access).arg(FLATPAK_ID)
            }
        };
        command.arg("--config").arg(config);
        command
    }

    /// Where it keeps this user's own settings and saves.
    pub(super) fn user_config(&self) -> Option<PathBuf> {
        let user = BaseDirs::new()?;
        let data = match self.packaging {
            Packaging::Plain => user.data_dir().to_owned(),
            Packaging::Flatpak => user.home_dir().join(format!(".var/app/{FLATPAK_ID}/data")),
            Packaging::Snap => user
                .home_dir()
                .join(format!("snap/{SNAP_NAME}/current/.local/share")),
        };
        Some(data.join("endless-sky"))
    }

    /// A snap may not read the hidden folders of a home, where the cache is.
    pub(super) fn scratch_root(&self) -> Option<PathBuf> {
        match self.packaging {
            Packaging::Snap => {
                let common = format!("snap/{SNAP_NAME}/common/skywright");
                Some(BaseDirs::new()?.home_dir().join(common))
            }
            _ => Some(discovery::cache_folder()?.join("real-game")),
        }
    }
}

/// Where each kind of install has its program, the likeliest first.
fn candidates(game: &Path) -> Vec<PathBuf> {
    let above = || game.ancestors().skip(1);
    // Steam, GOG, a zip from the makers; then a macOS bundle.
    let mut folders = Vec::from_iter(game.ancestors().take(2).map(Path::to_owned));
    let bundle = above().next().filter(|it| it.ends_with("Contents"));
    // A distribution's package.
    let prefix = above()
        .take(2)
        .find(|it| it.ends_with("share"))
        .and_then(Path::parent);
    folders.extend(
        prefix
            .into_iter()
            .flat_map(|it| [it.join("games"), it.join("bin")]),
    );
    // A build from the game's repository.
    for preset in discovery::entries(&game.join("build")) {
        folders.extend([preset.join("Release"), preset.join("Debug"), preset]);
    }
    let mut paths = Vec::from_iter(
        folders
            .iter()
            .flat_map(|it| NAMES.map(|name| it.join(name))),
    );
    paths.extend(bundle.map(|it| it.join("MacOS/Endless Sky")));
    // ESLauncher2, on Linux.
    let is_image = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        name.starts_with("endless") && name.ends_with(".appimage")
    };
    paths.extend(discovery::entries(game).into_iter().filter(is_image));
    paths
}

fn is_runnable(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|it| it == "exe") == cfg!(windows)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn line_of(game: &Path) -> Option<String> {
        let command = Program::of_install(game)?.command(Path::new("/c"));
        let words = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        Some(Vec::from_iter(words.map(|it| it.to_string_lossy())).join(" "))
    }

    #[test]
    fn each_layout_leads_to_its_program() {
        for (game, program) in [
            ("Endless Sky", "Endless Sky/endless-sky"),
            ("usr/share/games/endless-sky", "usr/games/endless-sky"),
            ("usr/share/endless-sky", "usr/bin/endless-sky"),
            (
                "ES.app/Contents/Resources",
                "ES.app/Contents/MacOS/Endless Sky",
            ),
            ("clone", "clone/build/linux/Release/endless-sky"),
            ("instance", "instance/Endless_Sky-x86_64.AppImage"),
        ] {
            let root = tempfile::tempdir().unwrap();
            let [game, program] = [game, program].map(|it| root.path().join(it));
            std::fs::create_dir_all(&game).unwrap();
            assert_eq!(line_of(&game), None);
            std::fs::create_dir_all(program.parent().unwrap()).unwrap();
            std::fs::write(&program, "").unwrap();
            let (program, resources) = (program.display(), game.display());
            let expected = format!("{program} --resources {resources} --config /c");
            assert_eq!(line_of(&game), Some(expected));
        }
    }

    #[test]
    fn a_sandboxed_game_is_started_by_its_manager() {
        let flatpak =
            format!("/x/flatpak/app/{FLATPAK_ID}/current/active/files/share/games/endless-sky");
        assert_eq!(
            line_of(Path::new(&flatpak)).unwrap(),
            format!("flatpak run --filesystem=/c {FLATPAK_ID} --config /c")
        );
        let snap = Path::new("/snap/endlesssky/current/usr/share/games/endless-sky");
        assert_eq!(line_of(snap).unwrap(), "snap run endlesssky --config /c");
    }
}
