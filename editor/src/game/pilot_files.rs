//! The play-test's saved games, as files in a folder of Skywright's own.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use skywright_playtest::Saves;
use skywright_syntax::Tree;
use skywright_workspace::read_data_file;

/// A pilot's name may come from anyone's file, and must not lead out of the folder.
const NOT_IN_FILE_NAMES: &AsciiSet = &CONTROLS
    .add(b'%')
    .add(b'/')
    .add(b'\\')
    .add(b':')
    .add(b'*')
    .add(b'?')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'|');

pub(super) struct PilotFiles {
    folder: PathBuf,
    /// What the files hold, and where.
    kept: BTreeMap<Arc<str>, (Arc<Tree>, PathBuf)>,
    /// That of the saves when they were last kept.
    revision: u64,
    failure: Option<String>,
}

impl PilotFiles {
    /// Adds the games in a folder to `saves`. A damaged one is listed too, and says so when it is loaded.
    pub(super) fn open(folder: PathBuf, saves: &mut Saves) -> Self {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let read = |path: PathBuf| {
            let stem = path.file_name()?.to_str()?.strip_suffix(".txt")?;
            let name = Arc::from(percent_decode_str(stem).decode_utf8_lossy());
            let game = Arc::new(Tree::from_bytes(read_data_file(&path).ok()?));
            Some((name, (game, path)))
        };
        let kept: BTreeMap<Arc<str>, _> = entries.map(|it| it.path()).filter_map(read).collect();
        for (name, (game, _)) in &kept {
            saves.insert(name, Arc::clone(game));
        }
        Self {
            folder,
            kept,
            revision: saves.revision(),
            failure: None,
        }
    }

    /// Makes the files agree with `saves`. What fails is tried again at the next save.
    pub(super) fn keep(&mut self, saves: &Saves) {
        if std::mem::replace(&mut self.revision, saves.revision()) != self.revision {
            self.failure = self.update(saves).err().map(|error| {
                format!(
                    "Pilots cannot be saved in {}: {error}",
                    self.folder.display()
                )
            });
        }
    }

    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    fn update(&mut self, saves: &Saves) -> io::Result<()> {
        for (name, game) in saves.iter().filter(|it| **it.0 != *Saves::SCRATCH) {
            let path = match self.kept.get(name) {
                Some((kept, _)) if Arc::ptr_eq(kept, game) => continue,
                Some((_, path)) => path.clone(),
                None => self.folder.join(file_name(name)),
            };
            std::fs::create_dir_all(&self.folder)?;
            write(&path, game)?;
            self.kept.insert(Arc::clone(name), (Arc::clone(game), path));
        }
        let is_deleted = |name: &Arc<str>| saves.iter().all(|it| it.0 != name);
        self.kept
            .extract_if(.., |name, _| is_deleted(name))
            .try_for_each(|(_, (_, path))| std::fs::remove_file(path))
    }
}

/// Leaves the file whole or as it was, whatever happens meanwhile.
pub(super) fn write(path: &Path, game: &Tree) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(game.text().as_bytes())?;
    file.commit()
}

fn file_name(name: &str) -> String {
    let mut stem = String::new();
    for letter in name.chars() {
        match letter.is_ascii() {
            true => stem.extend(utf8_percent_encode(&letter.to_string(), NOT_IN_FILE_NAMES)),
            false => stem.push(letter),
        }
    }
    stem + ".txt"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saves_of(name: &str) -> Saves {
        let mut saves = Saves::default();
        saves.insert(name, Arc::new(Tree::parse("pilot A B\n".to_owned())));
        saves
    }

    #[test]
    fn any_name_stays_in_the_folder_and_comes_back() {
        const NAME: &str = "../Zoë 100%~a/b";
        let home = tempfile::TempDir::new().unwrap();
        let folder = home.path().join("pilots");
        PilotFiles::open(folder.clone(), &mut Saves::default()).keep(&saves_of(NAME));
        assert!(folder.join("..%2FZoë 100%25~a%2Fb.txt").is_file());

        let mut read = Saves::default();
        PilotFiles::open(folder, &mut read);
        let games = Vec::from_iter(read.iter().map(|(name, game)| (&**name, game.text())));
        assert_eq!(games, [(NAME, "pilot A B\n")]);
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_reported() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut files = PilotFiles::open(file.path().join("pilots"), &mut Saves::default());
        files.keep(&saves_of("A B"));
        assert!(
            files
                .failure()
                .unwrap()
                .starts_with("Pilots cannot be saved")
        );
    }
}
