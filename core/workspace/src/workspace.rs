use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use skywright_analysis::{Checker, Diagnostic, Index, Scrutiny, World};

use crate::dependencies::{Links, name_of};
use crate::discovery::plugin_around;
use crate::snapshot::locate;
use crate::source::{Role, Source};
use crate::{FileStatus, Snapshot, Sources};

/// Something that has happened to a file.
#[derive(Clone, Debug)]
pub enum Change {
    /// The file or folder was created, written, renamed or deleted.
    Disk(PathBuf),
    /// The file is open in an editor, whose text now stands in for what is on disk.
    Buffer {
        /// The file, which need not exist yet.
        path: PathBuf,
        /// The editor's number for this text.
        version: i32,
        /// The whole text.
        text: String,
    },
    /// The editor has let go of the file.
    Closed(PathBuf),
}

/// The one owner of all that is loaded.
#[derive(Debug)]
pub struct Workspace {
    /// The game, then the plugins.
    sources: Vec<Source>,
    /// What was asked for, of which the rules for finding more plugins are still of use.
    request: Sources,
    links: Links,
    /// The sources whose changes are not noticed.
    pub(crate) watch_faults: Vec<Diagnostic>,
    checker: Checker,
    snapshot: Arc<Snapshot>,
}

impl Workspace {
    /// Loads the sources. What cannot be loaded becomes a diagnostic, and the rest goes on.
    pub fn open(sources: &Sources) -> Self {
        let mut workspace = Self::unread(sources);
        workspace.read_all();
        workspace
    }

    /// The state after the last change.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot)
    }

    /// Applies changes, parsing only the files whose bytes differ. Says whether any of them
    /// concerned a source, and so gave a new snapshot.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) -> bool {
        let mut stale = BTreeSet::new();
        let mut buffers = Vec::new();
        for change in changes {
            let (path, buffer) = match change {
                Change::Disk(path) => {
                    stale.extend(self.locate(&path));
                    continue;
                }
                Change::Buffer {
                    path,
                    version,
                    text,
                } => (path, Some((version, text))),
                Change::Closed(path) => (path, None),
            };
            if let Some(file) = self.locate(&path) {
                buffers.retain(|(earlier, _)| *earlier != file);
                buffers.push((file, buffer));
            }
        }
        if stale.is_empty() && buffers.is_empty() {
            return false;
        }
        // The disk goes first, so that closing a buffer that was just saved finds the saved text.
        let mut assets_changed = false;
        for (source, prefix) in stale {
            assets_changed |= self.sources[source].refresh(&prefix, self.snapshot.revision + 1);
        }
        for ((source, path), buffer) in buffers {
            self.sources[source].set_buffer(&path, buffer);
        }
        self.publish(assets_changed);
        true
    }

    pub(crate) fn unread(sources: &Sources) -> Self {
        let scrutiny = if sources.plugins.is_empty() {
            Scrutiny::Checked
        } else {
            Scrutiny::Trusted
        };
        let mut all = vec![Source::game(&sources.game, scrutiny)];
        for root in &sources.plugins {
            let plugin = Source::plugin(root, sources.trust_asset_lists, Scrutiny::Checked);
            if !all[1..]
                .iter()
                .any(|earlier| earlier.place.real_root == plugin.place.real_root)
            {
                all.push(plugin);
            }
        }
        Self {
            sources: all,
            request: sources.clone(),
            links: Links::default(),
            watch_faults: Vec::new(),
            checker: Checker::default(),
            snapshot: Arc::default(),
        }
    }

    pub(crate) fn read_all(&mut self) {
        for source in &mut self.sources {
            source.refresh(Path::new(""), 0);
        }
        self.publish(true);
    }

    /// Where the sources are on disk.
    pub(crate) fn real_roots(&self) -> Vec<PathBuf> {
        self.sources
            .iter()
            .filter_map(|source| source.place.real_root.clone())
            .collect()
    }

    /// Adds, unread, the plugin whose `data/` holds `file`, unless that is a source already.
    pub(crate) fn add_plugin_around(&mut self, file: &Path) -> Option<PathBuf> {
        let root = plugin_around(file).filter(|_| self.locate(file).is_none())?;
        if let [game] = &mut self.sources[..] {
            game.set_scrutiny(Scrutiny::Trusted);
        }
        self.sources
            .push(Source::plugin(root, false, Scrutiny::Checked));
        Some(root.to_owned())
    }

    /// The sources that the game would load, with their numbers.
    fn loaded(&self) -> impl Iterator<Item = (usize, &Source)> {
        self.sources
            .iter()
            .enumerate()
            .filter(|(number, _)| !self.links.skipped.contains(number))
    }

    /// The fault at the level that its project sets, unless the project turns it off.
    fn leveled(&self, mut fault: Diagnostic) -> Option<Diagnostic> {
        let holder = self
            .sources
            .iter()
            .rfind(|it| fault.path.starts_with(&it.place.root));
        if let Some(Ok(settings)) = holder.map(|it| &it.settings) {
            fault.severity = settings.severity(fault.code)?;
        }
        Some(fault)
    }

    fn locate(&self, path: &Path) -> Option<(usize, PathBuf)> {
        let places: Vec<_> = self.sources.iter().map(|source| &source.place).collect();
        locate(&places, path).filter(|(_, relative)| Source::reads(relative))
    }

    fn publish(&mut self, mut assets_changed: bool) {
        assets_changed |= self.links.update(&mut self.sources, &self.request);
        let (mut images, mut sounds) = (
            Arc::clone(&self.snapshot.images),
            Arc::clone(&self.snapshot.sounds),
        );
        if assets_changed {
            let mut indexes = Default::default();
            for (_, source) in self.loaded() {
                source.assets.add_to(&mut indexes, &source.place.root);
            }
            (images, sounds) = (Arc::new(indexes.0), Arc::new(indexes.1));
        }

        let (mut files, mut statuses, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
        for (number, source) in self.loaded() {
            for (relative, file) in &source.files {
                let Some(current) = file.current() else {
                    continue;
                };
                files.push(Arc::clone(current));
                definitions.extend(file.definitions());
                statuses.push(FileStatus {
                    path: Arc::clone(current.path()),
                    relative_path: relative.clone(),
                    source: number,
                    is_plugin: source.place.role == Role::Plugin,
                    on_disk: file.on_disk().cloned(),
                    buffer_version: file.buffer_version(),
                    last_good: file.last_good().cloned(),
                });
            }
        }

        let (universe, index) = rayon::join(
            || self.snapshot.universe.rebuilt(&definitions),
            || Index::new(files),
        );
        let faults = match self.sources[0].is_usable() {
            true => self.checker.check(World {
                index: &index,
                universe: &universe,
                images: &images,
                sounds: &sounds,
                sources: &statuses.iter().map(|it| it.source).collect::<Vec<_>>(),
                dependencies: &self.links.pairs,
            }),
            false => Checker::check_alone(&index),
        };
        let all = (self.watch_faults.iter().cloned())
            .chain(self.sources.iter().flat_map(Source::diagnostics))
            .chain(self.links.faults.iter().cloned())
            .chain(faults);
        let diagnostics = all.filter_map(|fault| self.leveled(fault)).collect();

        self.snapshot = Arc::new(Snapshot {
            revision: self.snapshot.revision + 1,
            universe,
            index,
            images,
            sounds,
            diagnostics,
            files: statuses,
            plugins: self
                .loaded()
                .skip(1)
                .map(|(_, source)| name_of(source))
                .collect(),
            places: self
                .sources
                .iter()
                .map(|source| source.place.clone())
                .collect(),
        });
    }
}
