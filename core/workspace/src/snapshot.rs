use std::borrow::Borrow;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use skywright_analysis::{Index, SourceFile};
use skywright_assets::{ImageIndex, SoundIndex};
use skywright_syntax::{Position, Splice};
use skywright_universe::Universe;

use crate::Diagnostics;
use crate::source::{DATA, Place, Role, real_path};
use crate::volume::{CONTENT_FOLDERS, Volume, read_data_file};

/// All that is loaded at one moment. It never changes, so any thread may read it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    /// Grows with each change. Zero means that nothing has loaded yet.
    pub revision: u64,
    /// The merged objects.
    pub universe: Universe,
    /// The files, and the names in them.
    pub index: Arc<Index>,
    /// The sprites.
    pub images: Arc<ImageIndex>,
    /// The sounds.
    pub sounds: Arc<SoundIndex>,
    /// The faults of the plugins or, if there are none, of the game.
    pub diagnostics: Diagnostics,
    /// Whether only the definitions that were just typed in have been checked. Other faults are
    /// then those from before, and a snapshot with all of them follows in a moment.
    pub is_draft: bool,
    /// The state of each file of the index, in the same order.
    pub files: Vec<FileStatus>,
    /// The names that the game knows the loaded plugins by.
    pub plugins: Vec<String>,
    /// The number of the source of each of those.
    pub(crate) plugin_sources: Vec<usize>,
    pub(crate) places: Vec<Place>,
}

/// Where a data file comes from, and how it stands with the disk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileStatus {
    /// The file, as it is reached from the source that was given.
    pub path: Arc<Path>,
    /// The file within its source.
    pub relative_path: Arc<Path>,
    /// Which source holds it: 0 for the game, then the plugins in order.
    pub source: usize,
    /// Whether it belongs to a plugin rather than to the game.
    pub is_plugin: bool,
    /// What is saved, if the file exists.
    pub on_disk: Option<Arc<SourceFile>>,
    /// The version of the buffer that stands in for it, if it is open.
    pub buffer_version: Option<i32>,
    /// If it is damaged, the earlier version from which the universe keeps some definitions.
    pub last_good: Option<Arc<SourceFile>>,
}

impl FileStatus {
    /// Whether what is saved looks like a write that stopped half way.
    pub fn is_cut_short(&self) -> bool {
        let versions = self.on_disk.as_ref().zip(self.last_good.as_ref());
        versions
            .is_some_and(|(now, before)| crate::salvage::is_cut_short(now.tree(), before.tree()))
    }
}

/// Why a file is not saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The game's own folder is never written.
    #[error("it belongs to the game")]
    Game,
    /// Only files in a plugin's folder are written.
    #[error("it is not in a plugin's folder; unpack a zipped plugin to edit it")]
    NotInFolder,
    /// Only a file that the user has edited by hand is written through such a link.
    #[error("it is a link that leads out of its plugin")]
    Outside,
    /// Replacing the file would get round its permissions.
    #[error("it is marked read-only")]
    ReadOnly,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Snapshot {
    /// The state of the data file at `path`, however that is spelt.
    pub fn status(&self, path: &Path) -> Option<&FileStatus> {
        Some(&self.files[self.index.number_of(&self.spelling_of(path)?)?])
    }

    /// A path as it is reached from the source that holds it. The file need not exist.
    pub fn spelling_of(&self, path: &Path) -> Option<PathBuf> {
        let (source, relative) = locate(&self.places, path)?;
        Some(self.places[source].root.join(relative))
    }

    /// Each data file with its state, in load order.
    pub fn source_files(&self) -> impl Iterator<Item = (&FileStatus, &Arc<SourceFile>)> {
        self.files.iter().zip(self.index.files())
    }

    /// Where a place in a file is in what is saved of it, which is all that another program sees.
    /// Text that is not saved yet counts as the start of its definition.
    pub fn saved_position(&self, file: &SourceFile, offset: usize) -> Position {
        let saved = self
            .status(file.path())
            .and_then(|it| it.on_disk.as_deref())
            .unwrap_or(file);
        let splice = Splice::between(file.tree().text(), saved.tree().text());
        let by_name = || {
            let node = file.tree().node_at(offset)?;
            let site = file
                .conversation_at(offset)
                .and_then(|own| saved.conversations().iter().find(|it| it.name == own.name));
            let owner = file.owner_of(node.span())?;
            let twin = saved
                .definitions()
                .iter()
                .find(|it| (it.kind, &it.name) == (owner.kind, &owner.name))?;
            Some(
                saved
                    .tree()
                    .node(site.map_or(twin.node, |it| it.node))
                    .span(),
            )
        };
        let place = splice.follow((offset..offset).into()).or_else(by_name);
        saved.tree().position(place.unwrap_or(splice.new).start())
    }

    /// A short name for the source that [`FileStatus::source`] numbers.
    pub fn source_name(&self, source: usize) -> String {
        let plugin = self.places.get(source).filter(|it| it.role == Role::Plugin);
        let name = plugin.and_then(|place| place.real_root.as_ref()?.file_name());
        name.map_or("the game".into(), |name| name.display().to_string())
    }

    /// Where the plugins are that were asked for, and are not only there for others to stand on.
    pub fn checked_plugins(&self) -> impl DoubleEndedIterator<Item = &Path> {
        let plugins = self
            .places
            .iter()
            .filter(|it| it.is_checked && it.role == Role::Plugin);
        plugins.map(|it| &*it.root)
    }

    /// Those whose files may be changed, in load order. Plugins that are loaded only because a file
    /// of theirs is open count if there are no others.
    pub fn own_plugins(&self) -> Vec<&Path> {
        let is_own = |it: &&Place| {
            it.is_checked
                && it.volume.is_some()
                && self.confined_target(&it.root.join(DATA)).is_ok()
        };
        let (guests, hosts): (Vec<_>, Vec<_>) = self
            .places
            .iter()
            .filter(is_own)
            .partition(|it| it.is_guest);
        let own = if hosts.is_empty() { guests } else { hosts };
        own.into_iter().map(|it| &*it.root).collect()
    }

    /// The bytes that are saved in a file of any source, such as an image.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (source, relative) = locate(&self.places, path).ok_or(io::ErrorKind::NotFound)?;
        let place = &self.places[source];
        match &place.volume {
            Some(volume) => volume.read(&relative),
            None => read_data_file(
                &folder_of(place)
                    .ok_or(io::ErrorKind::NotFound)?
                    .join(relative),
            ),
        }
    }

    /// Whether `path` leads into the game's folder, other than to a plugin that is installed there.
    pub fn is_in_game(&self, path: &Path) -> bool {
        let Some(game) = self.places.first().and_then(|game| game.real_root.as_ref()) else {
            return false;
        };
        let path = real_path(path);
        let is_under = |folder: &str| path.starts_with(real_path(&game.join(folder)));
        let mut plugins = self
            .places
            .iter()
            .filter_map(|place| place.real_root.as_ref());
        let is_in_plugin = is_under("plugins")
            || plugins.any(|root| !game.starts_with(root) && path.starts_with(root));
        CONTENT_FOLDERS.into_iter().any(is_under) || (path.starts_with(game) && !is_in_plugin)
    }

    /// Where saving `path` would write, if it may be saved at all.
    pub fn save_target(&self, path: &Path) -> Result<PathBuf, SaveError> {
        let (source, relative) = locate(&self.places, path).ok_or(SaveError::NotInFolder)?;
        let place = &self.places[source];
        if place.role == Role::Game {
            return Err(SaveError::Game);
        }
        let root = folder_of(place).ok_or(SaveError::NotInFolder)?;
        // Writing through a link keeps the link, and shows whether it leads into the game.
        let target = real_path(&root.join(relative));
        if self.is_in_game(&target) {
            return Err(SaveError::Game);
        }
        Ok(target)
    }

    /// Like [`Self::save_target`], for a file that a tool has picked. A plugin's links must not
    /// turn a rename or a fix on someone's other files.
    pub fn confined_target(&self, path: &Path) -> Result<PathBuf, SaveError> {
        let target = self.save_target(path)?;
        let holder = locate(&self.places, path).map(|it| &self.places[it.0]);
        match holder.and_then(|it| it.real_root.as_ref()) {
            Some(root) if target.starts_with(root) => Ok(target),
            _ => Err(SaveError::Outside),
        }
    }

    /// Like [`Self::save_target`], but also refuses a file that is marked read-only.
    pub fn check_writable(&self, path: &Path) -> Result<PathBuf, SaveError> {
        let target = self.save_target(path)?;
        match target
            .metadata()
            .is_ok_and(|it| it.permissions().readonly())
        {
            true => Err(SaveError::ReadOnly),
            false => Ok(target),
        }
    }

    /// Replaces a plugin's file with `text`, wholly or not at all.
    pub fn save(&self, path: &Path, text: &str) -> Result<(), SaveError> {
        let target = self.check_writable(path)?;
        if let Some(folder) = target.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(text.as_bytes())?;
        Ok(file.commit()?)
    }

    /// Deletes a plugin's file, if it is there.
    pub fn delete(&self, path: &Path) -> Result<(), SaveError> {
        match std::fs::remove_file(self.check_writable(path)?) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }
}

/// The folder of a source, even one that is gone: a save makes it again, and it may be back by now.
fn folder_of(place: &Place) -> Option<&Path> {
    match place.volume.as_deref() {
        Some(Volume::Folder(root)) => Some(root),
        Some(_) => None,
        None => place.real_root.as_deref().filter(|it| !it.is_file()),
    }
}

/// The source that holds `path`, and the path within it.
pub(crate) fn locate(places: &[impl Borrow<Place>], path: &Path) -> Option<(usize, PathBuf)> {
    let search = |path: &Path| {
        let holders = places.iter().enumerate().rev();
        let found =
            holders.filter_map(|(index, place)| Some((index, place.borrow().relative(path)?)));
        let found = found.filter(|it| it.1.components().all(|it| it != Component::ParentDir));
        // Plugins may be installed inside the game's folder, so the innermost holder wins.
        let innermost = found.min_by_key(|(_, relative)| relative.components().count());
        innermost.map(|(index, relative)| (index, relative.to_owned()))
    };
    search(path).or_else(|| search(&real_path(path)))
}
