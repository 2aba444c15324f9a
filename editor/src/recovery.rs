//! Copies of unsaved edits, which outlive a crash.
//!
//! Each file with unsaved edits has one JSON file. `format` is 1; `path` is the file; `saved` is the
//! text that the edits started from; `text` is what they have made of it.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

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

    fn place_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!(
            "{:016x}.json",
            BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.path)
        ))
    }
}

/// Writes the copies on a thread of its own, so that no frame waits for the disk.
pub(crate) struct Recovery {
    folder: PathBuf,
    writer: Option<(Sender<Vec<Unsaved>>, JoinHandle<()>)>,
    /// Why a copy could not be written.
    pub(crate) failures: Receiver<io::Error>,
}

impl Recovery {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let ((sender, states), (on_failure, failures)) =
            (mpsc::channel::<Vec<Unsaved>>(), mpsc::channel());
        let target = folder.clone();
        let thread = std::thread::spawn(move || {
            let mut written = BTreeSet::new();
            while let Ok(state) = states.recv() {
                let state = states.try_iter().last().unwrap_or(state);
                let before = std::mem::replace(
                    &mut written,
                    state.iter().map(|it| it.place_in(&target)).collect(),
                );
                if let Err(error) = state.iter().try_for_each(|it| write(&target, it)) {
                    let _ = on_failure.send(error);
                }
                before
                    .difference(&written)
                    .for_each(|it| drop(std::fs::remove_file(it)));
            }
        });
        Self {
            folder,
            writer: Some((sender, thread)),
            failures,
        }
    }

    /// Has the copies that this window wrote be exactly these.
    pub(crate) fn keep(&self, all: Vec<Unsaved>) {
        if let Some((sender, _)) = &self.writer {
            let _ = sender.send(all);
        }
    }

    /// The copies that any window has left, each with its own file.
    pub(crate) fn found(&self) -> impl Iterator<Item = (PathBuf, Unsaved)> {
        let files = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path());
        let read = |file: PathBuf| {
            Some((
                serde_json::from_slice::<Unsaved>(&std::fs::read(&file).ok()?).ok()?,
                file,
            ))
        };
        files
            .filter_map(read)
            .filter(|it| it.0.format == FORMAT)
            .map(|(unsaved, file)| (file, unsaved))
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

fn write(folder: &Path, unsaved: &Unsaved) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut file = AtomicWriteFile::open(unsaved.place_in(folder))?;
    file.write_all(&serde_json::to_vec(unsaved)?)?;
    file.commit()
}
