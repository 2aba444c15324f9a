//! Bringing a picture into a plugin.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::assets::IMAGES;
use crate::{SaveError, Snapshot};

impl Snapshot {
    /// The sprite that the file at `path` is a frame of, if it is one.
    pub fn sprite_at(&self, path: &Path) -> Option<&str> {
        let path = self.spelling_of(path)?;
        let mut names = self.images.names();
        names.find(|name| self.images.frames(name).any(|it| *it.path == path))
    }

    /// Saves a PNG in a folder under a plugin's `images/`, and gives the name of its sprite.
    ///
    /// The name is as near to `title` as can be without replacing a different file, or hiding a
    /// sprite of another source.
    pub fn add_picture(
        &self,
        plugin: &Path,
        folder: &str,
        title: &str,
        png: &[u8],
    ) -> Result<String, SaveError> {
        let stem = file_stem(title);
        let numbered = (2..1000).map(|number| format!("{stem} {number}"));
        for stem in std::iter::once(stem.clone()).chain(numbered) {
            let sprite = format!("{folder}/{stem}");
            let target = self.confined_target(&plugin.join(format!("{IMAGES}/{sprite}.png")))?;
            if target.is_file() && crate::read_data_file(&target).is_ok_and(|it| it == png) {
                return Ok(sprite);
            }
            if target.symlink_metadata().is_err() && !self.images.contains(&sprite) {
                target.parent().map(std::fs::create_dir_all).transpose()?;
                let mut file = AtomicWriteFile::open(target)?;
                file.write_all(png)?;
                file.commit()?;
                return Ok(sprite);
            }
        }
        Err(io::Error::from(io::ErrorKind::AlreadyExists).into())
    }
}

/// Only letters and digits are kept: the game reads `-1` as a frame and `+` as a way of blending.
fn file_stem(title: &str) -> String {
    /// At four bytes each, these fit any file system.
    const MOST_LETTERS: usize = 48;
    let title = String::from_iter(title.to_lowercase().chars().take(MOST_LETTERS));
    let words = title.split(|it: char| !it.is_alphanumeric());
    match Vec::from_iter(words.filter(|it| !it.is_empty()))[..] {
        [] => "picture".to_owned(),
        ref words => words.join(" "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_leaves_no_folder_and_no_mark_in_the_name_of_the_file() {
        let titles = ["Sea Hawk", "X-1", "../../up@2x", "Élan+", "?!"];
        let stems = ["sea hawk", "x 1", "up 2x", "élan", "picture"];
        assert_eq!(titles.map(file_stem), stems);
    }
}
