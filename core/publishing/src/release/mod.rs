//! Packing a plugin for its players.

mod archive;
mod contents;
mod index_entry;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use atomic_write_file::AtomicWriteFile;
use skywright_authoring::ManifestField;
use skywright_workspace::{CONTENT_FOLDERS, Snapshot};

use self::contents::Contents;
pub use self::index_entry::Hosting;
use crate::folder_name;

const ICON: &str = "icon.png";

/// A plugin's folder, as it would be released.
#[derive(Clone, Copy, Debug)]
pub struct Release<'a> {
    snapshot: &'a Snapshot,
    folder: &'a Path,
}

/// Something that a release should have, though the game loads it without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A `name` in `plugin.txt`.
    Name,
    /// `icon.png`.
    Icon,
    /// `copyright`.
    Copyright,
}

impl fmt::Display for Lack {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Name => "no name in plugin.txt, so the game will call it after the zip",
            Self::Icon => "no icon.png, the picture that the game's list of plugins shows",
            Self::Copyright => "no copyright file, to say who made it and how it may be shared",
        })
    }
}

/// What has gone into a zip.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// How many files.
    pub files: usize,
    /// The size of the zip.
    pub bytes: u64,
    /// The files and folders of the plugin that are not in it.
    pub left_out: Vec<PathBuf>,
}

/// Why nothing is written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// A zip is not packed again.
    #[error("{} is not a plugin's folder", .0.display())]
    NotAFolder(PathBuf),
    /// The game would pass the zip over.
    #[error("the plugin has no data, images or sounds yet")]
    Empty,
    /// The name of an output is unfit.
    #[error("the name of {} must end in .{}", .0.display(), .1)]
    Extension(PathBuf, &'static str),
    /// The game's own folder is never written.
    #[error("{} is in the game's folder, whose files are never changed", .0.display())]
    InGame(PathBuf),
    /// Something in the plugin has no place in a zip.
    #[error("cannot pack {}: {}", .0.display(), .1)]
    Unpackable(PathBuf, String),
    /// The entry for the index would not be accepted.
    #[error("the index entry needs {0}")]
    EntryNeeds(&'static str),
    /// The system refused.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

type Result<T> = std::result::Result<T, PackError>;

impl<'a> Release<'a> {
    /// `folder` is one of the plugins of `snapshot`, spelt as it was given.
    pub fn of(snapshot: &'a Snapshot, folder: &'a Path) -> Result<Self> {
        match folder.is_dir() {
            true => Ok(Self { snapshot, folder }),
            false => Err(PackError::NotAFolder(folder.to_owned())),
        }
    }

    /// What its `plugin.txt` says.
    pub fn field(&self, field: ManifestField) -> Vec<String> {
        let manifest = self.snapshot.index.file(&self.folder.join("plugin.txt"));
        manifest.map_or_else(Vec::new, |it| field.read(it.tree()))
    }

    /// What the game knows it by.
    pub fn name(&self) -> String {
        self.field(ManifestField::Name).pop().unwrap_or_else(|| {
            let folder = self.folder.canonicalize().unwrap_or_default();
            folder.file_name().unwrap_or_default().display().to_string()
        })
    }

    /// The name of the one folder in the zip. It does not depend on where a named plugin is kept.
    pub fn wrapper(&self) -> String {
        match folder_name(&self.name()) {
            name if name.is_empty() => "plugin".to_owned(),
            name if CONTENT_FOLDERS.contains(&&*name) => name + "-plugin",
            name => name,
        }
    }

    /// What it should have, and has not.
    pub fn lacks(&self) -> Vec<Lack> {
        let has = |name| self.folder.join(name).is_file();
        let needs = [
            (Lack::Name, !self.field(ManifestField::Name).is_empty()),
            (Lack::Icon, has(ICON)),
            (Lack::Copyright, has("copyright") || has("copyright.txt")),
        ];
        Vec::from_iter(needs.into_iter().filter(|it| !it.1).map(|it| it.0))
    }

    /// Zips the files as they are saved. With an `entry`, it also writes there what the game's plugin
    /// index needs to know. If either is seen to be unfit beforehand, neither is written.
    pub fn pack(&self, zip: &Path, entry: Option<(&Path, &Hosting)>) -> Result<Packed> {
        self.admit(zip, &["zip"])?;
        let entry = entry.map(|(path, hosting)| -> Result<_> {
            self.admit(path, &["yaml", "yml"])?;
            let name = zip.file_name().unwrap_or_default().to_string_lossy();
            Ok((path, index_entry::text(self, hosting, &name)?))
        });
        let entry = entry.transpose()?;
        let Contents { files, left_out } = Contents::of(self.folder)?;
        let bytes = replace(zip, |it| archive::write(it, &self.wrapper(), &files))?;
        if let Some((path, text)) = entry {
            replace(path, |it| it.write_all(text.as_bytes()))?;
        }
        Ok(Packed {
            files: files.len(),
            bytes,
            left_out,
        })
    }

    /// Files with these extensions are never packed, so an output is never in the next zip.
    fn admit(&self, output: &Path, extensions: &[&'static str]) -> Result<()> {
        let extension = output.extension().unwrap_or_default();
        if !extensions.iter().any(|it| extension == *it) {
            return Err(PackError::Extension(output.to_owned(), extensions[0]));
        }
        match self.snapshot.is_in_game(output) {
            true => Err(PackError::InGame(output.to_owned())),
            false => Ok(()),
        }
    }
}

/// Writes a file wholly or not at all.
fn replace<T>(path: &Path, fill: impl FnOnce(&mut AtomicWriteFile) -> io::Result<T>) -> Result<T> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = AtomicWriteFile::open(path)?;
        let outcome = fill(&mut file)?;
        file.commit().map(|()| outcome)
    };
    write().map_err(|error| PackError::Io(path.to_owned(), error))
}
