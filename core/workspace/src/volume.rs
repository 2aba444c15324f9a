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

/// The most entries of a zip, or under one folder. The game has fewer than a tenth as many.
const MOST_ENTRIES: usize = 100_000;
/// The most that a zip may unpack to.
const MOST_UNPACKED_GIBIBYTES: u64 = 4;
/// The most data in one source, all of which is held in memory. The game has 11 MB.
const MOST_DATA_MEBIBYTES: u64 = 256;

/// The folders that the game reads from a plugin.
pub const CONTENT_FOLDERS: [&str; 4] = ["data", "images", "sounds", "shaders"];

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
        require_plain_file(path)?;
        let mut archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
            io::Error::other(format!("it is neither a folder nor a sound zip ({error})"))
        })?;
        if archive.len() > MOST_ENTRIES {
            return Err(io::Error::other(too_many_entries()));
        }
        let (mut entries, mut has_folders, mut unpacked) = (BTreeMap::new(), false, 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let Some(name) = entry.enclosed_name() else {
                let name = String::from_utf8_lossy(entry.name_raw());
                return Err(io::Error::other(format!(
                    "its entry {name:?} leads out of it"
                )));
            };
            unpacked = unpacked.saturating_add(entry.size());
            has_folders |= entry.is_dir();
            entries.extend(entry.is_file().then_some((name, index)));
        }
        if unpacked > MOST_UNPACKED_GIBIBYTES << 30 {
            return Err(io::Error::other(format!(
                "it unpacks to more than the limit of {MOST_UNPACKED_GIBIBYTES} GiB"
            )));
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

    /// Refuses data files that are too much to hold together. Each that is too large on its own is
    /// refused when it is read.
    pub(crate) fn admit(&self, data_files: &BTreeSet<PathBuf>) -> Result<(), String> {
        let sizes = data_files.iter().filter_map(|it| self.size_of(it));
        let total: u64 = sizes.filter(|&it| it <= MAX_FILE_MEBIBYTES << 20).sum();
        match total > MOST_DATA_MEBIBYTES << 20 {
            true => Err(format!(
                "its files come to more than the limit of {MOST_DATA_MEBIBYTES} MiB"
            )),
            false => Ok(()),
        }
    }

    fn size_of(&self, path: &Path) -> Option<u64> {
        match self {
            Self::Folder(root) => Some(root.join(path).metadata().ok()?.len()),
            Self::Zip {
                archive, entries, ..
            } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                Some(archive.by_index_raw(*entries.get(path)?).ok()?.size())
            }
            Self::Starter => None,
        }
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(root) => {
                let path = root.join(path);
                require_plain_file(&path)?;
                read_data_file(&path)
            }
            Self::Zip {
                archive, entries, ..
            } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let entry = archive.by_index(*entries.get(path).ok_or(io::ErrorKind::NotFound)?)?;
                let size = entry.size();
                let bytes = read_within_limit(size, entry.take(size.saturating_add(1)))?;
                match bytes.len() as u64 == size {
                    true => Ok(bytes),
                    false => Err(io::Error::other("the zip gives a false size for it")),
                }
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
    let mut bytes = Vec::new();
    if size <= LIMIT {
        bytes.reserve_exact(size as usize);
        // A file can grow, and a pipe has no size.
        reader.take(LIMIT + 1).read_to_end(&mut bytes)?;
    }
    match size.max(bytes.len() as u64) > LIMIT {
        true => Err(io::Error::other(format!(
            "it is larger than the limit of {MAX_FILE_MEBIBYTES} MiB"
        ))),
        false => Ok(bytes),
    }
}

/// Opening a pipe would wait for ever.
fn require_plain_file(path: &Path) -> io::Result<()> {
    match path.metadata()?.is_file() {
        true => Ok(()),
        false => Err(io::Error::other("it is no ordinary file")),
    }
}

fn too_many_entries() -> String {
    format!("it holds more than the limit of {MOST_ENTRIES} files and folders")
}

fn list_folder(root: &Path, prefix: &Path) -> Listing {
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut listing = Listing::default();
    // The folders above the entry. Joining a name to one is far quicker than `relative`.
    let mut folders = Vec::<PathBuf>::new();
    for (count, entry) in (0..).zip(WalkDir::new(root.join(prefix)).follow_links(true)) {
        match entry {
            // A few links to each other's folders make paths without number.
            _ if count > MOST_ENTRIES => {
                return Listing {
                    files: Vec::new(),
                    failures: vec![(prefix.into(), too_many_entries())],
                };
            }
            Ok(entry) => {
                folders.truncate(entry.depth());
                let path = folders.last().map(|it| it.join(entry.file_name()));
                let path = path.unwrap_or_else(|| prefix.into());
                match entry.file_type() {
                    kind if kind.is_file() => listing.files.push(path),
                    kind if kind.is_dir() => folders.push(path),
                    _ => {}
                }
            }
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
