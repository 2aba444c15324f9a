//! Folders, zips and the embedded starter, behind one way to list and read them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

/// The largest file that is read. The game's own largest are a 13 MB image and 0.8 MB of data.
const MAX_FILE_MEBIBYTES: u64 = 64;

/// The folders that the game reads from a plugin.
pub(crate) const CONTENT_FOLDERS: [&str; 4] = ["data", "images", "sounds", "shaders"];

/// A tree of files. All paths given and returned are relative to its root.
#[derive(Debug)]
pub(crate) enum Volume {
    Folder(PathBuf),
    Zip {
        archive: Mutex<ZipArchive<BufReader<File>>>,
        entries: BTreeMap<PathBuf, usize>,
        /// Why the game would pass it over.
        flaw: Option<&'static str>,
    },
    Starter,
}

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) failures: Vec<(PathBuf, String)>,
}

impl Volume {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if path.metadata()?.is_dir() {
            return Ok(Self::Folder(path.to_owned()));
        }
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
            io::Error::other(format!("it is neither a folder nor a sound zip ({error})"))
        })?;
        let (mut entries, mut has_folders) = (BTreeMap::new(), false);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            has_folders |= entry.is_dir();
            entries.extend(
                entry
                    .enclosed_name()
                    .filter(|_| entry.is_file())
                    .map(|name| (name, index)),
            );
        }
        Ok(Self::Zip {
            archive: Mutex::new(archive),
            flaw: crate::neglect::zip_flaw(
                path,
                &entries.keys().map(PathBuf::as_path).collect::<Vec<_>>(),
                has_folders,
            ),
            entries: without_wrapper(entries),
        })
    }

    pub(crate) fn has_folder(&self, folder: &str) -> bool {
        match self {
            Self::Folder(root) => root.join(folder).is_dir(),
            Self::Zip { .. } | Self::Starter => !self.list(Path::new(folder)).files.is_empty(),
        }
    }

    /// The files and folders at its root.
    pub(crate) fn top_level(&self) -> BTreeSet<PathBuf> {
        match self {
            Self::Folder(root) => {
                let entries = std::fs::read_dir(root).into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name().into()).collect()
            }
            Self::Zip { .. } | Self::Starter => {
                let files = self.list(Path::new("")).files;
                files
                    .iter()
                    .filter_map(|path| Some(path.iter().next()?.into()))
                    .collect()
            }
        }
    }

    /// The files at or under `prefix`.
    pub(crate) fn list(&self, prefix: &Path) -> Listing {
        let all = match self {
            Self::Folder(root) => return list_folder(root, prefix),
            Self::Zip { entries, .. } => entries.keys().map(PathBuf::as_path).collect(),
            Self::Starter => skywright_data::starter_paths(),
        };
        let files = all
            .into_iter()
            .filter(|path| path.starts_with(prefix))
            .map(Path::to_owned);
        Listing {
            files: files.collect(),
            failures: Vec::new(),
        }
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(root) => read_data_file(&root.join(path)),
            Self::Zip {
                archive, entries, ..
            } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let entry = archive.by_index(*entries.get(path).ok_or(io::ErrorKind::NotFound)?)?;
                read_within_limit(entry.size(), entry)
            }
            Self::Starter => Ok(skywright_data::starter_file(path)
                .ok_or(io::ErrorKind::NotFound)?
                .to_vec()),
        }
    }
}

/// Reads a whole file, unless it is past the limit on size.
pub fn read_data_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_within_limit(file.metadata()?.len(), file)
}

fn read_within_limit(size: u64, reader: impl Read) -> io::Result<Vec<u8>> {
    const LIMIT: u64 = MAX_FILE_MEBIBYTES << 20;
    if size > LIMIT {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {MAX_FILE_MEBIBYTES} MiB"
        )));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A zip can lie about a size, and a file can grow.
    reader.take(LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn list_folder(root: &Path, prefix: &Path) -> Listing {
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut listing = Listing::default();
    for entry in WalkDir::new(root.join(prefix)).follow_links(true) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => listing.files.push(relative(entry.path())),
            Ok(_) => {}
            Err(error) => match error.io_error() {
                // Gone since it was listed, never there, or one of the dangling links that
                // editors use as locks.
                Some(cause)
                    if matches!(
                        cause.kind(),
                        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                    ) => {}
                cause => {
                    let reason = cause.map_or(
                        "it links to a folder above itself".into(),
                        io::Error::to_string,
                    );
                    listing
                        .failures
                        .push((error.path().map_or(prefix.into(), relative), reason));
                }
            },
        }
    }
    listing
}

/// A zip holds either a plugin's own files, or one folder that does.
fn without_wrapper(entries: BTreeMap<PathBuf, usize>) -> BTreeMap<PathBuf, usize> {
    let first = entries
        .keys()
        .next()
        .and_then(|path| path.iter().next())
        .map(PathBuf::from);
    match first {
        Some(wrapper)
            if !CONTENT_FOLDERS
                .iter()
                .any(|folder| wrapper == Path::new(folder)) =>
        {
            let inner = entries
                .iter()
                .map(|(path, &index)| Some((path.strip_prefix(&wrapper).ok()?.into(), index)));
            inner.collect::<Option<_>>().unwrap_or(entries)
        }
        _ => entries,
    }
}
