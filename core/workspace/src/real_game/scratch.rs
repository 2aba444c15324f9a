//! A config folder that only one running game has.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// What the user has set up, and would miss.
const SETTINGS: [&str; 2] = ["keys.txt", "preferences.txt"];
const MOST_GAMES: u32 = 16;

#[derive(Debug)]
pub(super) struct Scratch {
    pub(super) folder: PathBuf,
    /// The game is given it too, so that the folder stays taken if the game outlives this program.
    pub(super) lock: File,
}

impl Scratch {
    /// Empties the first folder under `root` in which no game is running.
    pub(super) fn claim(root: &Path) -> io::Result<Self> {
        let root = std::path::absolute(root)?;
        fs::create_dir_all(&root)?;
        for number in 1..=MOST_GAMES {
            let mut options = File::options();
            let options = options.read(true).write(true).create(true);
            let lock = options.open(root.join(format!("{number}.lock")))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => continue,
                outcome => outcome?,
            }
            let folder = root.join(number.to_string());
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            fs::create_dir_all(folder.join("saves"))?;
            return Ok(Self { folder, lock });
        }
        Err(io::Error::other(format!(
            "{MOST_GAMES} games are running already"
        )))
    }

    /// They are written anew, so that the game can change them even if the user's are read-only.
    pub(super) fn copy_settings(&self, config: &Path) -> io::Result<()> {
        let found = SETTINGS.map(|it| Some((it, fs::read(config.join(it)).ok()?)));
        let mut found = found.into_iter().flatten();
        found.try_for_each(|(name, bytes)| fs::write(self.folder.join(name), bytes))
    }

    /// Makes a saved game the one that is loaded at the start.
    pub(super) fn make_recent(&self, save: &str) -> io::Result<()> {
        let path = self.folder.join("saves").join("Skywright.txt");
        fs::write(&path, save)?;
        fs::write(
            self.folder.join("recent.txt"),
            path.to_string_lossy().as_bytes(),
        )
    }
}
