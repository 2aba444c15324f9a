//! The game or one plugin, as it was last read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use skywright_analysis::{Code, Diagnostic, Scrutiny, SourceFile};
use skywright_syntax::Tree;

use crate::assets::{ASSET_LIST, Assets, IMAGES, SOUNDS};
use crate::data_file::DataFile;
use crate::settings::{SETTINGS_FILE, Settings, SettingsError};
use crate::volume::{CONTENT_FOLDERS, Listing, Volume};
use crate::{Game, neglect};

pub(crate) const DATA: &str = "data";
pub(crate) const MANIFEST: &str = "plugin.txt";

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
    /// Whether it was asked for, and is not only there for others to stand on.
    pub(crate) is_checked: bool,
    /// Whether it is loaded only for as long as a file of it is open.
    pub(crate) is_guest: bool,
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
    pub(crate) files: BTreeMap<Arc<Path>, DataFile>,
    pub(crate) scrutiny: Scrutiny,
    pub(crate) assets: Assets,
    pub(crate) settings: Result<Settings, SettingsError>,
    /// Files and folders that the game passes over, and why.
    ignored: BTreeMap<PathBuf, (Code, String)>,
    /// What is wrong with the source as a whole.
    fault: Option<Diagnostic>,
    unreadable: BTreeMap<PathBuf, String>,
    is_absent: bool,
}

impl Source {
    pub(crate) fn game(game: &Game, scrutiny: Scrutiny) -> Self {
        match game {
            Game::Folder(root) => Self::new(Role::Game, root, Some(real_path(root)), scrutiny),
            Game::Starter => Self::new(Role::Game, Path::new("<starter>"), None, scrutiny),
            Game::Absent => Self {
                is_absent: true,
                ..Self::game(&Game::Starter, scrutiny)
            },
        }
    }

    pub(crate) fn plugin(root: &Path, trusts_asset_list: bool, scrutiny: Scrutiny) -> Self {
        let source = Self::new(Role::Plugin, root, Some(real_path(root)), scrutiny);
        Self {
            assets: Assets::new(trusts_asset_list),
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
                is_checked: scrutiny == Scrutiny::Checked,
                is_guest: false,
            },
            files: BTreeMap::new(),
            scrutiny,
            assets: Assets::new(false),
            settings: Ok(Settings::default()),
            ignored: BTreeMap::new(),
            fault: None,
            unreadable: BTreeMap::new(),
            is_absent: false,
        }
    }

    /// Starts or stops looking for faults here, as for a game once a plugin stands on it.
    pub(crate) fn set_scrutiny(&mut self, scrutiny: Scrutiny) {
        self.scrutiny = scrutiny;
        self.place.is_checked = scrutiny == Scrutiny::Checked;
        self.files.clear();
        self.refresh(Path::new(""), 0);
    }

    /// Its `plugin.txt`.
    pub(crate) fn manifest(&self) -> Option<&Arc<SourceFile>> {
        self.files.get(Path::new(MANIFEST))?.current()
    }

    pub(crate) fn is_usable(&self) -> bool {
        !self.is_absent
            && self
                .fault
                .as_ref()
                .is_none_or(|fault| fault.code != Code::UnusableSource)
    }

    /// Whether a change at `prefix` can alter what is loaded from this source.
    pub(crate) fn reads(prefix: &Path) -> bool {
        let parts = [DATA, IMAGES, SOUNDS, ASSET_LIST, MANIFEST, SETTINGS_FILE];
        parts.iter().any(|part| overlap(prefix, part).is_some()) || neglect::is_near_miss(prefix)
    }

    /// Reads again what is at or under `prefix`. Says whether images or sounds may have changed.
    pub(crate) fn refresh(&mut self, prefix: &Path, revision: u64) -> bool {
        self.unreadable.retain(|path, _| !path.starts_with(prefix));
        self.ignored.retain(|path, _| !path.starts_with(prefix));
        if prefix.components().count() <= 1 && !self.is_absent {
            self.open();
        }
        let is_plugin = self.place.role == Role::Plugin;
        let (volume, mut assets) = (self.place.volume.clone(), std::mem::take(&mut self.assets));
        let refresh_data = || {
            for part in [DATA].into_iter().chain(is_plugin.then_some(MANIFEST)) {
                if let Some(folder) = overlap(prefix, part) {
                    self.refresh_data(folder);
                }
            }
        };
        let refresh_assets = || {
            let folders = [IMAGES, SOUNDS]
                .into_iter()
                .filter_map(|it| overlap(prefix, it));
            Vec::from_iter(folders.map(|folder| {
                let (found, omissions) = list(volume.as_deref(), folder);
                assets.replace(folder, found, revision);
                omissions
            }))
        };
        let (omissions, ()) = rayon::join(refresh_assets, refresh_data);
        self.assets = assets;
        let mut has_assets = !omissions.is_empty();
        omissions.into_iter().for_each(|it| self.take_note_of(it));
        if overlap(prefix, ASSET_LIST).is_some() {
            self.assets.read_list(self.place.volume.as_deref());
            has_assets = true;
        }
        has_assets
    }

    /// Lays unsaved text over a data file, or takes it away.
    pub(crate) fn set_buffer(&mut self, path: &Path, buffer: Option<(i32, String)>) {
        if !is_data_file(path) {
            return;
        }
        let parsed = buffer.map(|(version, text)| (version, self.parse(path, text.into())));
        self.files
            .entry(path.into())
            .or_default()
            .set_buffer(parsed);
        self.files.retain(|_, file| file.current().is_some());
    }

    /// What kept the source, or files in it, from being read.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        let at = |code, path: &Path, message| {
            Diagnostic::for_path(code, self.place.root.join(path), message)
        };
        let excess = |file: &DataFile| Some(file.current()?.tree().excess()?.to_string());
        let unparsed =
            (self.files.iter()).filter_map(move |(path, it)| Some((&**path, excess(it)?)));
        let unread = self.unreadable.iter().map(|it| (&**it.0, it.1.clone()));
        let unreadable = unread.chain(unparsed).map(move |(path, reason)| {
            at(
                Code::UnreadableFile,
                path,
                format!("this cannot be read: {reason}"),
            )
        });
        let ignored = self
            .ignored
            .iter()
            .filter(|_| self.scrutiny == Scrutiny::Checked);
        let ignored = ignored.map(move |(path, (code, reason))| {
            at(*code, path, format!("the game passes over this: {reason}"))
        });
        let settings = self.settings.as_ref().err().map(SettingsError::diagnostic);
        self.fault
            .clone()
            .into_iter()
            .chain(settings)
            .chain(unreadable)
            .chain(ignored)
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
            Ok(Volume::Zip {
                flaw: Some(flaw), ..
            }) if !is_game => Some((
                Code::IgnoredZip,
                format!("the game passes over this zip: {flaw}"),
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
            let is_read =
                |volume: &Volume| is_game || !matches!(volume, Volume::Zip { flaw: Some(_), .. });
            self.place.volume = opened.ok().filter(is_read).map(Arc::new);
        }
        if let Some(root) = &self.place.real_root {
            self.settings = Settings::around(root);
        }
        if let Some(volume) = self.place.volume.as_ref().filter(|_| !is_game) {
            self.ignored.extend(neglect::at_top_level(volume));
        }
    }

    fn refresh_data(&mut self, folder: &Path) {
        let (found, omissions) = list(self.place.volume.as_deref(), folder);
        self.take_note_of(omissions);
        let found = BTreeSet::from_iter(found.into_iter().filter(|it| is_data_file(it)));
        for (path, file) in &mut self.files {
            if path.starts_with(folder) && !found.contains(&**path) {
                file.set_on_disk(None);
            }
        }
        if let Some(Err(reason)) = self.place.volume.as_ref().map(|it| it.admit(&found)) {
            self.unreadable.insert(folder.to_owned(), reason);
        } else if let Some(volume) = &self.place.volume {
            let read = |path: PathBuf| {
                (
                    volume.read(&path).map(|bytes| self.parse(&path, bytes)),
                    path,
                )
            };
            for (outcome, path) in Vec::from_iter(found)
                .into_par_iter()
                .with_max_len(1)
                .map(read)
                .collect::<Vec<_>>()
            {
                match outcome {
                    Ok(parsed) => self
                        .files
                        .entry(path.into())
                        .or_default()
                        .set_on_disk(Some(parsed)),
                    // What was last read of it stays.
                    Err(error) => drop(self.unreadable.insert(path, error.to_string())),
                }
            }
        }
        self.files.retain(|_, file| file.current().is_some());
    }

    fn take_note_of(&mut self, omissions: Omissions) {
        self.unreadable.extend(omissions.unreadable);
        self.ignored.extend(omissions.ignored);
    }

    fn parse(&self, path: &Path, bytes: Vec<u8>) -> Arc<SourceFile> {
        let file = self.files.get(path);
        file.and_then(|file| file.parsed(&bytes))
            .unwrap_or_else(|| {
                let (tree, shown) = (Tree::from_bytes(bytes), self.place.root.join(path).into());
                Arc::new(match file.and_then(DataFile::current) {
                    Some(earlier) => earlier.revised(tree),
                    None if path == Path::new(MANIFEST) => {
                        SourceFile::manifest(shown, tree, self.scrutiny)
                    }
                    None => SourceFile::new(shown, tree, self.scrutiny),
                })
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

/// What will not be loaded from a folder, and why.
struct Omissions {
    unreadable: Vec<(PathBuf, String)>,
    ignored: Vec<(PathBuf, (Code, String))>,
}

fn list(volume: Option<&Volume>, folder: &Path) -> (Vec<PathBuf>, Omissions) {
    let Listing { files, failures } = volume.map(|it| it.list(folder)).unwrap_or_default();
    let ignored = files.iter().filter_map(|path| {
        let reason = neglect::by_extension(path)?;
        Some((path.clone(), (Code::IgnoredFile, reason)))
    });
    let omissions = Omissions {
        unreadable: failures,
        ignored: ignored.collect(),
    };
    (files, omissions)
}

fn is_data_file(path: &Path) -> bool {
    let is_text = path.as_os_str().as_encoded_bytes().ends_with(b".txt");
    (path.starts_with(DATA) && is_text) || path == Path::new(MANIFEST)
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
