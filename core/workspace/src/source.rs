//! The game or one plugin, as it was last read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use skywright_analysis::{Code, Diagnostic, Scrutiny, SourceFile};
use skywright_assets::ImageIndex;
use skywright_syntax::Tree;

use crate::Game;
use crate::data_file::DataFile;
use crate::volume::{CONTENT_FOLDERS, Volume};

const DATA: &str = "data";
const IMAGES: &str = "images";
const ASSET_LIST: &str = "assets.list";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Game,
    Plugin,
}

/// Where a source is, which is all that a snapshot needs to read and write its files.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) role: Role,
    /// As the user gave it. Every path that is shown starts with this.
    pub(crate) root: PathBuf,
    /// As the system reports it. The starter has none.
    pub(crate) real_root: Option<PathBuf>,
    pub(crate) volume: Option<Arc<Volume>>,
}

impl Place {
    /// The path within this source of a file that is named in either way.
    pub(crate) fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let by_root = || path.strip_prefix(&self.root).ok();
        self.real_root
            .as_ref()
            .and_then(|root| path.strip_prefix(root).ok())
            .or_else(by_root)
    }
}

/// Maps are keyed by path within the source. Paths sort by component, which is the load order.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) place: Place,
    pub(crate) files: BTreeMap<PathBuf, DataFile>,
    scrutiny: Scrutiny,
    trusts_asset_list: bool,
    /// Each file under `images/`, with the revision in which it last changed.
    images: BTreeMap<PathBuf, u64>,
    listed_assets: Vec<PathBuf>,
    /// What is wrong with the source as a whole.
    fault: Option<Diagnostic>,
    unreadable: BTreeMap<PathBuf, String>,
}

impl Source {
    pub(crate) fn game(game: &Game, scrutiny: Scrutiny) -> Self {
        match game {
            Game::Folder(root) => Self::new(Role::Game, root, Some(real_path(root)), scrutiny),
            Game::Starter => Self::new(Role::Game, Path::new("<starter>"), None, scrutiny),
        }
    }

    pub(crate) fn plugin(root: &Path, trusts_asset_list: bool) -> Self {
        let source = Self::new(Role::Plugin, root, Some(real_path(root)), Scrutiny::Checked);
        Self {
            trusts_asset_list,
            ..source
        }
    }

    fn new(role: Role, root: &Path, real_root: Option<PathBuf>, scrutiny: Scrutiny) -> Self {
        Self {
            place: Place {
                role,
                root: root.to_owned(),
                real_root,
                volume: None,
            },
            files: BTreeMap::new(),
            scrutiny,
            trusts_asset_list: false,
            images: BTreeMap::new(),
            listed_assets: Vec::new(),
            fault: None,
            unreadable: BTreeMap::new(),
        }
    }

    /// Stops looking for faults here, as for a game once a plugin stands on it.
    pub(crate) fn trust(&mut self) {
        self.scrutiny = Scrutiny::Trusted;
        self.files.clear();
        self.refresh(Path::new(DATA), 0);
    }

    pub(crate) fn is_usable(&self) -> bool {
        self.fault
            .as_ref()
            .is_none_or(|fault| fault.code != Code::UnusableSource)
    }

    /// Whether a change at `prefix` can alter what is loaded from this source.
    pub(crate) fn reads(prefix: &Path) -> bool {
        [DATA, IMAGES, ASSET_LIST]
            .iter()
            .any(|part| overlap(prefix, part).is_some())
    }

    /// Reads again what is at or under `prefix`. Says whether the set of images may have changed.
    pub(crate) fn refresh(&mut self, prefix: &Path, revision: u64) -> bool {
        if prefix.components().count() <= 1 {
            self.open();
        }
        self.unreadable.retain(|path, _| !path.starts_with(prefix));
        if let Some(folder) = overlap(prefix, DATA) {
            self.refresh_data(folder);
        }
        let (images, list) = (overlap(prefix, IMAGES), overlap(prefix, ASSET_LIST));
        if let Some(folder) = images {
            let found = self.list(folder);
            self.images.retain(|path, _| !path.starts_with(folder));
            self.images
                .extend(found.into_iter().map(|path| (path, revision)));
        }
        if let Some(list) = list.filter(|_| self.trusts_asset_list) {
            let bytes = self
                .place
                .volume
                .as_ref()
                .and_then(|volume| volume.read(list).ok());
            let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
            self.listed_assets = text.lines().map(PathBuf::from).collect();
        }
        images.or(list).is_some()
    }

    /// Lays unsaved text over a data file, or takes it away.
    pub(crate) fn set_buffer(&mut self, path: &Path, buffer: Option<(i32, String)>) {
        if !is_data_file(path) {
            return;
        }
        let parsed = buffer.map(|(version, text)| (version, self.parse(path, text.as_bytes())));
        self.files
            .entry(path.to_owned())
            .or_default()
            .set_buffer(parsed);
        self.files.retain(|_, file| file.current().is_some());
    }

    pub(crate) fn add_images_to(&self, index: &mut ImageIndex) {
        for (path, &revision) in &self.images {
            if let Ok(name) = path.strip_prefix(IMAGES) {
                index.add_file(name, self.place.root.join(path).into(), revision);
            }
        }
        for name in self
            .listed_assets
            .iter()
            .filter_map(|path| path.strip_prefix(IMAGES).ok())
        {
            index.add_name(name);
        }
    }

    /// What kept the source, or files in it, from being read.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.fault
            .clone()
            .into_iter()
            .chain(self.unreadable.iter().map(|(path, reason)| {
                let message = format!("this cannot be read: {reason}");
                Diagnostic::for_path(Code::UnreadableFile, self.place.root.join(path), message)
            }))
    }

    fn open(&mut self) {
        let opened = self
            .place
            .real_root
            .as_deref()
            .map_or(Ok(Volume::Starter), Volume::open);
        let is_game = self.place.role == Role::Game;
        let noun = if is_game { "the game" } else { "this plugin" };
        let fault = match &opened {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Some((
                Code::UnusableSource,
                format!("{noun} is not loaded: there is no such folder"),
            )),
            Err(error) => Some((
                Code::UnusableSource,
                format!("{noun} is not loaded: {error}"),
            )),
            Ok(volume) if volume.has_folder(DATA) => None,
            Ok(volume) if !is_game && CONTENT_FOLDERS.iter().any(|it| volume.has_folder(it)) => {
                Some((
                    Code::NoDataFolder,
                    format!("{noun} has no data/ folder, so it defines nothing"),
                ))
            }
            Ok(_) => Some((
                Code::UnusableSource,
                format!(
                    "{noun} is not loaded: it has no data/ folder; name the folder that holds data/"
                ),
            )),
        };
        self.fault =
            fault.map(|(code, message)| Diagnostic::for_path(code, &*self.place.root, message));
        // A zip that is being written over keeps its last contents.
        if opened.is_ok() || !self.place.root.is_file() {
            self.place.volume = opened.ok().map(Arc::new);
        }
    }

    fn refresh_data(&mut self, folder: &Path) {
        let found: BTreeSet<_> = self
            .list(folder)
            .into_iter()
            .filter(|it| is_data_file(it))
            .collect();
        for (path, file) in &mut self.files {
            if path.starts_with(folder) && !found.contains(path) {
                file.set_on_disk(None);
            }
        }
        if let Some(volume) = &self.place.volume {
            let read = |path: PathBuf| {
                (
                    volume.read(&path).map(|bytes| self.parse(&path, &bytes)),
                    path,
                )
            };
            for (outcome, path) in found.into_par_iter().map(read).collect::<Vec<_>>() {
                match outcome {
                    Ok(parsed) => self
                        .files
                        .entry(path)
                        .or_default()
                        .set_on_disk(Some(parsed)),
                    // What was last read of it stays.
                    Err(error) => drop(self.unreadable.insert(path, error.to_string())),
                }
            }
        }
        self.files.retain(|_, file| file.current().is_some());
    }

    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let listing = self
            .place
            .volume
            .as_ref()
            .map(|volume| volume.list(folder))
            .unwrap_or_default();
        self.unreadable.extend(listing.failures);
        listing.files
    }

    fn parse(&self, path: &Path, bytes: &[u8]) -> Arc<SourceFile> {
        self.files
            .get(path)
            .and_then(|file| file.parsed(bytes))
            .unwrap_or_else(|| {
                let path = self.place.root.join(path).into();
                Arc::new(SourceFile::new(
                    path,
                    Tree::from_bytes(bytes),
                    self.scrutiny,
                ))
            })
    }
}

/// The path with links resolved as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(
            dunce::canonicalize(existing)
                .ok()?
                .iter()
                .chain(rest)
                .collect(),
        )
    });
    resolved.unwrap_or(path)
}

fn is_data_file(path: &Path) -> bool {
    path.starts_with(DATA) && path.as_os_str().as_encoded_bytes().ends_with(b".txt")
}

/// The deeper of two paths, if one holds the other.
fn overlap<'a>(prefix: &'a Path, part: &'a str) -> Option<&'a Path> {
    let part = Path::new(part);
    if prefix.starts_with(part) {
        Some(prefix)
    } else {
        part.starts_with(prefix).then_some(part)
    }
}
