//! Textures, decoded on worker threads when a view first asks for them. Each holds all the frames of
//! one sheet of a sprite.

mod load;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};

use skywright_analysis::Diagnostic;
use skywright_assets::{ImageFile, ImageIndex, Mask, Sheet};
use skywright_shaders::{Renderer, Texture};
use skywright_workspace::Snapshot;

use self::load::{Loaded, load};

/// Past this many pixels, the textures that have gone longest unused are freed. With their mipmaps
/// they come to 512 MiB.
const PIXEL_BUDGET: u64 = 96 << 20;
const WORKERS: usize = 2;

/// Why a sprite cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unavailable {
    Loading,
    Missing,
    /// An `assets.list` names it, but its file is not here.
    OnlyListed,
    Corrupt(Box<Diagnostic>),
}

pub(crate) struct Images {
    renderer: Arc<Renderer>,
    context: egui::Context,
    workers: rayon::ThreadPool,
    outbox: Sender<Outcome>,
    inbox: Receiver<Outcome>,
    pending: usize,
    entries: BTreeMap<Key, Entry>,
    missing: BTreeSet<Arc<str>>,
    pixels_per_point: f32,
    /// Counts the frames of the user interface.
    now: u64,
}

type Key = (Arc<str>, Sheet);

struct Outcome {
    key: Key,
    files: Vec<ImageFile>,
    loaded: Option<Loaded>,
    faults: Vec<Diagnostic>,
}

#[derive(Default)]
struct Entry {
    /// The revisions that were last asked for.
    files: Vec<ImageFile>,
    /// Where those are from. While it is the same, they need not be looked up again.
    index: Weak<ImageIndex>,
    /// From the last revisions that could be decoded, so that a half-written file blanks nothing.
    loaded: Option<Loaded>,
    faults: Vec<Diagnostic>,
    last_used: u64,
}

impl Images {
    pub(super) fn new(renderer: Arc<Renderer>, context: egui::Context) -> anyhow::Result<Self> {
        let workers = rayon::ThreadPoolBuilder::new()
            .num_threads(WORKERS)
            .build()?;
        let (outbox, inbox) = mpsc::channel();
        Ok(Self {
            renderer,
            context,
            workers,
            outbox,
            inbox,
            pending: 0,
            entries: BTreeMap::new(),
            missing: BTreeSet::new(),
            pixels_per_point: 1.0,
            now: 0,
        })
    }

    /// A frame of a sprite, counted round and round, to be drawn at about its own size.
    pub(crate) fn get(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        frame: usize,
    ) -> Result<Texture, Unavailable> {
        Ok(self.scaled(snapshot, sprite, 1.0)?.at_frame(frame as f32))
    }

    /// A sprite that is to be drawn at so many points for each of its pixels.
    pub(crate) fn scaled(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        scale: f32,
    ) -> Result<Texture, Unavailable> {
        let plain = match self.request(snapshot, sprite, Sheet::PLAIN) {
            Err(Unavailable::Missing) => {
                self.missing.insert(Arc::clone(sprite));
                return Err(match snapshot.images.contains(sprite) {
                    true => Unavailable::OnlyListed,
                    false => Unavailable::Missing,
                });
            }
            other => other?,
        };
        let doubled = self.doubled(snapshot, sprite, Sheet::PLAIN, scale);
        Ok(match doubled.filter(|it| it.frames() == plain.frames()) {
            Some(doubled) => doubled.standing_for(plain.size()),
            None => plain,
        })
    }

    /// What keeps parts of a sprite from being recoloured, if it has that and that is loaded.
    pub(super) fn swizzle_mask(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        scale: f32,
    ) -> Option<Texture> {
        let sheet = Sheet {
            is_swizzle_mask: true,
            ..Sheet::PLAIN
        };
        let plain = self.request(snapshot, sprite, sheet).ok()?;
        Some(
            self.doubled(snapshot, sprite, sheet, scale)
                .unwrap_or(plain),
        )
    }

    /// The collision outline of a frame, once [`Self::get`] has loaded its sprite.
    pub(crate) fn mask(&self, sprite: &Arc<str>, frame: usize) -> Option<Arc<Mask>> {
        let entry = self.entries.get(&(Arc::clone(sprite), Sheet::PLAIN))?;
        entry.loaded.as_ref()?.masks.get(frame).cloned()
    }

    /// Takes in what the workers have finished, and frees what is over the budget.
    pub(super) fn begin_frame(&mut self) {
        while let Ok(outcome) = self.inbox.try_recv() {
            self.receive(outcome);
        }
        self.evict();
        self.missing.clear();
        self.pixels_per_point = self.context.pixels_per_point();
        self.now += 1;
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.pending > 0
    }

    /// How many have been asked for and are not done.
    pub(crate) fn pending(&self) -> usize {
        self.pending
    }

    /// Blocks until every image that was asked for is done.
    pub(crate) fn wait(&mut self) {
        while self.is_loading()
            && let Ok(outcome) = self.inbox.recv()
        {
            self.receive(outcome);
        }
    }

    /// The files that could not be decoded, of the sprites that have not changed since.
    pub(crate) fn faults<'a>(
        &'a self,
        snapshot: &'a Snapshot,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        let faulty = self.entries.iter().filter(|((sprite, sheet), entry)| {
            !entry.faults.is_empty() && snapshot.images.sheet(sprite, *sheet).eq(&entry.files)
        });
        faulty.flat_map(|(_, entry)| &entry.faults)
    }

    /// The sprites that were asked for in this frame and have no file.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &str> {
        self.missing.iter().map(|name| &**name)
    }

    /// Forgets everything, since revisions of another workspace say nothing of these files.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }

    /// The `@2x` copy of a sheet, if the sheet itself would be enlarged and the copy is loaded.
    fn doubled(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        sheet: Sheet,
        scale: f32,
    ) -> Option<Texture> {
        let sheet = Sheet {
            is_doubled: true,
            ..sheet
        };
        (scale * self.pixels_per_point > 1.0).then(|| self.request(snapshot, sprite, sheet).ok())?
    }

    fn request(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        sheet: Sheet,
    ) -> Result<Texture, Unavailable> {
        let entry = self.entries.entry((Arc::clone(sprite), sheet)).or_default();
        entry.last_used = self.now;
        let has_changed = entry.follow(&snapshot.images, sprite, sheet);
        let texture = entry.texture();
        if has_changed && !entry.files.is_empty() {
            let files = entry.files.clone();
            self.start(Arc::clone(snapshot), (Arc::clone(sprite), sheet), files);
        }
        texture
    }

    fn start(&mut self, snapshot: Arc<Snapshot>, key: Key, files: Vec<ImageFile>) {
        self.pending += 1;
        let (renderer, outbox, context) = (
            Arc::clone(&self.renderer),
            self.outbox.clone(),
            self.context.clone(),
        );
        self.workers.spawn_fifo(move || {
            let is_solid = key.1 == Sheet::PLAIN && Mask::is_made_for(&key.0);
            let (loaded, faults) = load(&renderer, &snapshot, &files, is_solid);
            let outcome = Outcome {
                key,
                files,
                loaded,
                faults,
            };
            if outbox.send(outcome).is_ok() {
                context.request_repaint();
            }
        });
    }

    fn receive(&mut self, outcome: Outcome) {
        self.pending -= 1;
        let entry = self.entries.get_mut(&outcome.key);
        if let Some(entry) = entry.filter(|it| it.files == outcome.files) {
            if outcome.faults.is_empty() || entry.loaded.is_none() {
                entry.loaded = outcome.loaded;
            }
            entry.faults = outcome.faults;
        }
    }

    fn evict(&mut self) {
        let now = self.now;
        self.entries
            .retain(|_, it| !it.files.is_empty() || it.last_used == now);
        let pixels = |entry: &Entry| entry.loaded.as_ref().map_or(0, |it| it.texture.pixels());
        while self.entries.values().map(pixels).sum::<u64>() > PIXEL_BUDGET {
            let entries = self.entries.iter();
            let idle = entries.filter(|(_, it)| it.loaded.is_some() && it.last_used < now);
            let Some((oldest, _)) = idle.min_by_key(|(_, it)| it.last_used) else {
                return;
            };
            self.entries.remove(&oldest.clone());
        }
    }
}

impl Entry {
    /// Takes on the files that an index has for it, and says whether they are other than it had.
    fn follow(&mut self, index: &Arc<ImageIndex>, sprite: &str, sheet: Sheet) -> bool {
        if self.index.as_ptr() == Arc::as_ptr(index) {
            return false;
        }
        self.index = Arc::downgrade(index);
        let has_changed = index.sheet(sprite, sheet).ne(&self.files);
        if has_changed {
            self.files = Vec::from_iter(index.sheet(sprite, sheet).cloned());
            self.faults.clear();
            self.loaded.take_if(|_| self.files.is_empty());
        }
        has_changed
    }

    fn texture(&self) -> Result<Texture, Unavailable> {
        match (&self.loaded, self.faults.first()) {
            (Some(loaded), _) => Ok(loaded.texture.clone()),
            (None, Some(fault)) => Err(Unavailable::Corrupt(Box::new(fault.clone()))),
            (None, None) if self.files.is_empty() => Err(Unavailable::Missing),
            (None, None) => Err(Unavailable::Loading),
        }
    }
}
