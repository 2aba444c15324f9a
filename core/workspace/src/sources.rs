use std::fmt;
use std::path::PathBuf;

/// Where the base data comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Game {
    /// The folder that holds the game's `data/` and `images/`.
    Folder(PathBuf),
    /// The small universe that is built into Skywright.
    #[default]
    Starter,
    /// Nothing. Only the faults that each file has on its own are then found.
    Absent,
}

impl From<PathBuf> for Game {
    /// Reads what a user wrote for a game: a folder, or the word `starter`.
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "starter" {
            Self::Starter
        } else {
            Self::Folder(path)
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(path) => path.display().fmt(formatter),
            Self::Starter => formatter.write_str("the starter universe"),
            Self::Absent => formatter.write_str("no game"),
        }
    }
}

/// What to load.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The base data.
    pub game: Game,
    /// Folders and zips, which load after the game in this order.
    pub plugins: Vec<PathBuf>,
    /// Whether the names in a plugin's `assets.list` count as images and sounds that exist.
    pub trust_asset_lists: bool,
    /// Whether to load only these plugins, and not those that they say they depend on.
    pub skips_dependencies: bool,
    /// Whether the game's own faults are wanted. By default they are until there is a plugin.
    pub checks_game: Option<bool>,
}
