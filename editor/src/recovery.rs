//! Copies of unsaved edits, which outlive a crash.
//!
//! Each file with unsaved edits has one JSON file. `format` is 1; `path` is the file; `saved` is the
//! text that the edits started from; `text` is what they have made of it. The copies of one window
//! have names that begin alike, and it holds a lock for as long as it runs and has any.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const LOCK: &str = "lock";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Unsaved {
    format: u32,
    pub(crate) path: PathBuf,
    pub(crate) saved: String,
    pub(crate) text: String,
}

impl Unsaved {
    pub(crate) fn new(path: &Path, saved: &str, text: &str) -> Option<Self> {
        Some(Self {
            format: FORMAT,
            path: std::path::absolute(path).ok()?,
            saved: saved.to_owned(),
            text: text.to_owned(),
        })
    }
}

/// Writes the copies on a thread of its own, so that no frame waits for the disk.
pub(crate) struct Recovery {
    folder: PathBuf,
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    /// Why a copy could not be written.
    pub(crate) failures: Receiver<io::Error>,
}

/// The copies that a window is to have, and those of an earlier one that they take the place of.
type Order = (Vec<Unsaved>, Vec<PathBuf>);

impl Recovery {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let ((sender, orders), (on_failure, failures)) =
            (mpsc::channel::<Order>(), mpsc::channel());
        let mut shelf = Shelf {
            folder: folder.clone(),
            names: RandomState::new(),
            lock: None,
            written: BTreeSet::new(),
        };
        let thread = std::thread::spawn(move || {
            while let Ok((mut all, mut replaced)) = orders.recv() {
                for later in orders.try_iter() {
                    all = later.0;
                    replaced.extend(later.1);
                }
                match shelf.keep(&all) {
                    Ok(()) => discard(replaced),
                    Err(error) => drop(on_failure.send(error)),
                }
            }
        });
        Self {
            folder,
            writer: Some((sender, thread)),
            failures,
        }
    }

    /// Has the copies that this window wrote be exactly these, and only then deletes those `replaced`.
    pub(crate) fn keep(&self, all: Vec<Unsaved>, replaced: Vec<PathBuf>) {
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send((all, replaced));
        }
    }

    /// The copies of windows that have ended, each with its own file.
    pub(crate) fn found(&self) -> impl Iterator<Item = (PathBuf, Unsaved)> {
        let entries = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten();
        let read = |file: PathBuf| {
            let unsaved: Unsaved = serde_json::from_slice(&std::fs::read(&file).ok()?).ok()?;
            (unsaved.format == FORMAT && !is_in_use(&file)).then_some((file, unsaved))
        };
        // A copy that is yet to be renamed into place is no one's to offer or to discard.
        let is_copy = |file: &PathBuf| file.extension().is_some_and(|it| it == "json");
        entries.map(|it| it.path()).filter(is_copy).filter_map(read)
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// The copies of one window.
struct Shelf {
    folder: PathBuf,
    /// Gives names that no other window does.
    names: RandomState,
    lock: Option<File>,
    written: BTreeSet<PathBuf>,
}

impl Shelf {
    fn keep(&mut self, all: &[Unsaved]) -> io::Result<()> {
        let window = self.folder.join(format!("{:016x}", self.names.hash_one(0)));
        if self.lock.is_none() && !all.is_empty() {
            std::fs::create_dir_all(&self.folder)?;
            let lock = File::create(window.with_extension(LOCK))?;
            // Where locks are not to be had, copies are still worth having.
            let _ = lock.try_lock();
            self.lock = Some(lock);
        }
        let mut wanted = BTreeSet::new();
        for unsaved in all {
            let place =
                window.with_extension(format!("{:016x}.json", self.names.hash_one(&unsaved.path)));
            let mut file = AtomicWriteFile::open(&place)?;
            file.write_all(&serde_json::to_vec(unsaved)?)?;
            file.commit()?;
            self.written.insert(place.clone());
            wanted.insert(place);
        }
        discard(self.written.extract_if(.., |it| !wanted.contains(it)));
        if self.lock.take_if(|_| all.is_empty()).is_some() {
            discard([window.with_extension(LOCK)]);
        }
        Ok(())
    }
}

/// Whether the window that wrote a copy still runs. If not, its lock is cleared away.
fn is_in_use(copy: &Path) -> bool {
    let lock = copy.with_extension("").with_extension(LOCK);
    let is_held =
        File::open(&lock).is_ok_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)));
    discard((!is_held).then_some(lock));
    is_held
}

pub(crate) fn discard(files: impl IntoIterator<Item = PathBuf>) {
    for file in files {
        let _ = std::fs::remove_file(file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_copy_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let copy = serde_json::to_vec(&Unsaved::new(Path::new("a.txt"), "", "new")).unwrap();
        for name in ["1.2.json", ".1.2.json.AbCdEf"] {
            std::fs::write(folder.path().join(name), &copy).unwrap();
        }
        let recovery = Recovery::new(folder.path().into());
        let found = Vec::from_iter(recovery.found().map(|it| it.0));
        assert_eq!(found, [folder.path().join("1.2.json")]);
    }
}
