use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use skywright_analysis::{Checker, Diagnostic, Index, Scrutiny, SourceFile, World};
use skywright_assets::{ImageIndex, SoundIndex};
use skywright_universe::Universe;

use crate::dependencies::{Links, name_of};
use crate::discovery::plugin_around;
use crate::review::Review;
use crate::snapshot::locate;
use crate::source::{DATA, Role, Source};
use crate::{Diagnostics, FileStatus, Snapshot, Sources, draft};

/// A draft moves every fault along with each changed file, so for more a whole check is quicker.
const MOST_DRAFTED_FILES: usize = 8;

type AssetIndexes = (Arc<ImageIndex>, Arc<SoundIndex>);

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
    /// The universe that the rules see, while the snapshot's keeps what a damaged file has lost.
    as_written: Option<Universe>,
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
        let is_new = self.draft(changes);
        self.settle(&AtomicBool::new(false));
        is_new
    }

    /// Like [`Self::apply`], but typing in a few data files, or saving them, gives only a
    /// [draft](Snapshot::is_draft).
    pub fn draft(&mut self, changes: impl IntoIterator<Item = Change>) -> bool {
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
        let touched = Vec::from_iter(stale.iter().chain(buffers.iter().map(|it| &it.0)));
        let is_typing = touched.len() <= MOST_DRAFTED_FILES
            && (touched.iter())
                .all(|(_, path)| path.starts_with(DATA) && path.extension().is_some());
        // The disk goes first, so that closing a buffer that was just saved finds the saved text.
        let mut assets_changed = false;
        for (source, prefix) in stale {
            assets_changed |= self.sources[source].refresh(&prefix, self.snapshot.revision + 1);
        }
        let mut left = BTreeSet::new();
        for ((source, path), buffer) in buffers {
            left.extend(buffer.is_none().then_some(source));
            self.sources[source].set_buffer(&path, buffer);
        }
        let is_deserted = |it: &Source| {
            it.place.is_guest
                && it
                    .files
                    .values()
                    .all(|file| file.buffer_version().is_none())
        };
        left.retain(|&it| is_deserted(&self.sources[it]));
        for &guest in left.iter().rev() {
            self.sources.remove(guest);
        }
        self.publish(
            assets_changed || !left.is_empty(),
            is_typing && left.is_empty(),
        );
        true
    }

    /// Checks all that a draft left out, unless the flag is raised first. Says whether that gave a
    /// new snapshot.
    pub fn settle(&mut self, is_called_off: &AtomicBool) -> bool {
        self.snapshot.is_draft && self.conclude(self.review(self.snapshot()).run(is_called_off))
    }

    pub(crate) fn review(&self, snapshot: Arc<Snapshot>) -> Review {
        Review {
            snapshot,
            checker: self.checker.clone(),
            as_written: self.as_written.clone(),
            dependencies: self.links.pairs.clone(),
            faults: None,
        }
    }

    /// Takes back the review of a draft. Says whether it has ended in time to give a new snapshot.
    pub(crate) fn conclude(&mut self, review: Review) -> bool {
        // A whole check since then has left a better checker.
        if !self.snapshot.is_draft {
            return false;
        }
        self.checker = review.checker;
        let is_current = Arc::ptr_eq(&review.snapshot, &self.snapshot);
        let Some(faults) = review.faults.filter(|_| is_current) else {
            return false;
        };
        self.snapshot = Arc::new(Snapshot {
            revision: self.snapshot.revision + 1,
            is_draft: false,
            diagnostics: self.with_own_faults(faults, &self.snapshot.index),
            ..Snapshot::clone(&self.snapshot)
        });
        true
    }

    pub(crate) fn unread(sources: &Sources) -> Self {
        let scrutiny = if sources.checks_game.unwrap_or(sources.plugins.is_empty()) {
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
            as_written: None,
            snapshot: Arc::default(),
        }
    }

    /// Has its revisions follow those of another, so that nothing kept from that one seems current.
    pub(crate) fn counting_from(mut self, revision: u64) -> Self {
        Arc::make_mut(&mut self.snapshot).revision = revision;
        self
    }

    pub(crate) fn read_all(&mut self) {
        for source in &mut self.sources {
            source.refresh(Path::new(""), self.snapshot.revision + 1);
        }
        self.publish(true, false);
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
        if let ([game], None) = (&mut self.sources[..], self.request.checks_game) {
            game.set_scrutiny(Scrutiny::Trusted);
        }
        let mut guest = Source::plugin(root, self.request.trust_asset_lists, Scrutiny::Checked);
        guest.place.is_guest = true;
        self.sources.push(guest);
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

    fn publish(&mut self, mut assets_changed: bool, is_typing: bool) {
        assets_changed |= !is_typing && self.links.update(&mut self.sources, &self.request);
        let (files, statuses) = self.files();
        let last = &self.snapshot;
        let is_draft =
            is_typing && self.sources[0].is_usable() && paths(&statuses).eq(paths(&last.files));
        let is_salvaged = statuses.iter().any(|it| it.last_good.is_some());
        let (universe, index, (images, sounds)) = if is_draft {
            let index = last.index.revised(files);
            let is_plain = !is_salvaged && self.as_written.is_none();
            let amended = is_plain.then(|| draft::universe(last, &index)).flatten();
            let universe = amended.unwrap_or_else(|| self.rebuild());
            (universe, index, self.assets(assets_changed))
        } else {
            self.build(files, &statuses, assets_changed)
        };
        let as_written = is_salvaged.then(|| as_written(&universe, &index));
        self.as_written = as_written;
        let mut snapshot = Arc::new(Snapshot {
            revision: self.snapshot.revision + 1,
            universe,
            index: Arc::new(index),
            images,
            sounds,
            diagnostics: Diagnostics::default(),
            is_draft,
            files: statuses,
            plugins: self
                .loaded()
                .skip(1)
                .map(|(_, source)| name_of(source))
                .collect(),
            plugin_sources: self.loaded().skip(1).map(|it| it.0).collect(),
            places: self
                .sources
                .iter()
                .map(|source| source.place.clone())
                .collect(),
        });
        let review = self.review(Arc::clone(&snapshot));
        Arc::make_mut(&mut snapshot).diagnostics = match snapshot.is_draft {
            true => self.check_typing(review),
            false => self.check_all(review),
        };
        self.snapshot = snapshot;
    }

    /// Builds the universe on one thread, and the indexes beside it. The first time, each then does
    /// what it can of the check, since neither can be split.
    fn build(
        &mut self,
        files: Vec<Arc<SourceFile>>,
        statuses: &[FileStatus],
        assets_changed: bool,
    ) -> (Universe, Index, AssetIndexes) {
        let is_first = self.snapshot.files.is_empty() && self.sources[0].is_usable();
        let mut checker = self.checker.clone();
        let build_universe = || {
            let universe = self.rebuild();
            // A plugin's check seldom needs the maps.
            if is_first && self.sources[0].place.is_checked {
                self.checker.survey_ahead(&files, &universe);
            }
            universe
        };
        let build_indexes = || {
            let index = self.snapshot.index.revised(files.clone());
            index.story();
            let assets = self.assets(assets_changed);
            if is_first {
                checker.read_ahead(World {
                    index: &index,
                    universe: &Universe::default(),
                    images: &assets.0,
                    sounds: &assets.1,
                    sources: &Vec::from_iter(statuses.iter().map(|it| it.source)),
                    dependencies: &self.links.pairs,
                });
            }
            (index, assets)
        };
        let (universe, (index, assets)) = rayon::join(build_universe, build_indexes);
        self.checker = checker;
        (universe, index, assets)
    }

    /// The data files that the game would load, in order, and how each stands.
    fn files(&self) -> (Vec<Arc<SourceFile>>, Vec<FileStatus>) {
        let count = self.snapshot.files.len();
        let (mut files, mut statuses) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (number, source) in self.loaded() {
            for (relative, file) in &source.files {
                let Some(current) = file.current() else {
                    continue;
                };
                files.push(Arc::clone(current));
                statuses.push(FileStatus {
                    path: Arc::clone(current.path()),
                    relative_path: Arc::clone(relative),
                    source: number,
                    is_plugin: source.place.role == Role::Plugin,
                    on_disk: file.on_disk().cloned(),
                    buffer_version: file.buffer_version(),
                    last_good: file.last_good().cloned(),
                });
            }
        }
        (files, statuses)
    }

    fn rebuild(&self) -> Universe {
        let files = self.loaded().flat_map(|(_, source)| source.files.values());
        let definitions = Vec::from_iter(files.flat_map(|it| it.definitions()));
        self.snapshot.universe.rebuilt(&definitions)
    }

    fn assets(&self, have_changed: bool) -> AssetIndexes {
        if !have_changed {
            let last = &self.snapshot;
            return (Arc::clone(&last.images), Arc::clone(&last.sounds));
        }
        let mut indexes = Default::default();
        for (_, source) in self.loaded() {
            source.assets.add_to(&mut indexes, &source.place.root);
        }
        (Arc::new(indexes.0), Arc::new(indexes.1))
    }

    fn check_all(&mut self, review: Review) -> Diagnostics {
        let index = Arc::clone(&review.snapshot.index);
        if !self.sources[0].is_usable() {
            return self.with_own_faults(Checker::check_alone(&index), &index);
        }
        let review = review.run(&AtomicBool::new(false));
        self.checker = review.checker;
        self.with_own_faults(review.faults.unwrap_or_default(), &index)
    }

    /// The faults of the sources and then those of their text, at the levels that projects set.
    fn with_own_faults(&self, faults: Vec<Diagnostic>, index: &Index) -> Diagnostics {
        let own = (self.watch_faults.iter().cloned())
            .chain(self.sources.iter().flat_map(Source::diagnostics))
            .chain(self.links.faults.iter().cloned());
        let leveled = |fault| self.leveled(fault);
        let faults = Vec::from_iter(faults.into_iter().filter_map(leveled));
        Diagnostics::new(own.filter_map(leveled).collect(), &faults, index)
    }

    fn check_typing(&self, review: Review) -> Diagnostics {
        draft::faults(&self.snapshot, &review.snapshot.index, |revision| {
            let found = review.with_world(|world| self.checker.check_revision(world, revision));
            Vec::from_iter(found.into_iter().filter_map(|it| self.leveled(it)))
        })
    }
}

fn paths(files: &[FileStatus]) -> impl Iterator<Item = &OsStr> {
    files.iter().map(|it| it.path.as_os_str())
}

/// The universe of the files as they are, with nothing kept from before they were damaged.
fn as_written(salvaged: &Universe, index: &Index) -> Universe {
    let files = index.files().iter();
    let all = files.flat_map(|file| file.definitions().iter().map(|it| (file.tree(), it)));
    salvaged.rebuilt(&Vec::from_iter(all))
}
