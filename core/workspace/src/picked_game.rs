//! The game that the user has picked on the welcome screen, which every command then finds.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use directories::BaseDirs;

/// The file that holds its path, for this user.
pub fn picked_game_record() -> Option<PathBuf> {
    Some(BaseDirs::new()?.data_local_dir().join("skywright/game.txt"))
}

/// Writes the path of a game's folder in such a file.
pub fn record_picked_game(record: &Path, game: &Path) -> io::Result<()> {
    std::fs::create_dir_all(record.parent().unwrap_or(record))?;
    let mut file = AtomicWriteFile::open(record)?;
    writeln!(file, "{}", std::path::absolute(game)?.display())?;
    file.commit()
}

/// None, if it has since been moved or removed.
pub(crate) fn picked_game() -> Option<PathBuf> {
    let text = std::fs::read_to_string(picked_game_record()?).ok()?;
    Some(PathBuf::from(text.lines().next()?)).filter(|it| crate::is_game(it))
}
