//! Textures, decoded on worker threads when a view first asks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use glam::UVec2;
use skywright_analysis::{Code, Diagnostic};
use skywright_assets::{ImageFile, Mask, decode, mipmaps};
use skywright_shaders::{Pixels, Renderer, Texture};
use skywright_workspace::Snapshot;

/// Past this many pixels, the textures that have gone longest unused are freed. With their mipmaps
/// they come to 256 MiB.
const PIXEL_BUDGET: f32 = 48.0 * 1024.0 * 1024.0;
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
    entries: BTreeMap<Arc<Path>, Entry>,
    missing: BTreeSet<Arc<str>>,
    /// Counts the frames of the user interface.
    now: u64,
}

type Outcome = (ImageFile, anyhow::Result<(Texture, Option<Arc<Mask>>)>);

struct Entry {
    sprite: Arc<str>,
    /// The revision that was last asked for.
    file: ImageFile,
    /// From the last revision that could be decoded, so that a half-written file blanks nothing.
    texture: Option<Texture>,
    /// Of the same revision, for the sprites that the game makes one for.
    mask: Option<Arc<Mask>>,
    fault: Option<Diagnostic>,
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
            now: 0,
        })
    }

    /// A frame of a sprite, counted round and round. The first stands in while another loads.
    pub(crate) fn get(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        frame: usize,
    ) -> Result<Texture, Unavailable> {
        let frames: Vec<_> = snapshot.images.frames(sprite).collect();
        let Some(first) = frames.first() else {
            let is_listed = snapshot.images.contains(sprite);
            self.missing.insert(Arc::clone(sprite));
            return Err(if is_listed {
                Unavailable::OnlyListed
            } else {
                Unavailable::Missing
            });
        };
        let stand_in = self.request(snapshot, sprite, first);
        self.request(snapshot, sprite, frames[frame % frames.len()])
            .or(stand_in)
    }

    /// The collision outline of a frame, once [`Self::get`] has loaded that.
    pub(crate) fn mask(
        &self,
        snapshot: &Snapshot,
        sprite: &str,
        frame: usize,
    ) -> Option<Arc<Mask>> {
        let file = snapshot.images.frames(sprite).nth(frame)?;
        self.entries.get(&file.path)?.mask.clone()
    }

    /// The image that keeps parts of a frame from being recoloured, if there is one and it is loaded.
    pub(super) fn swizzle_mask(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        frame: usize,
    ) -> Option<Texture> {
        let file = snapshot.images.swizzle_mask(sprite, frame)?;
        self.request(snapshot, sprite, file).ok()
    }

    /// Takes in what the workers have finished, and frees what is over the budget.
    pub(crate) fn begin_frame(&mut self) {
        while let Ok(outcome) = self.inbox.try_recv() {
            self.receive(outcome);
        }
        self.evict();
        self.missing.clear();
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

    /// The files that could not be decoded and have not changed since.
    pub(crate) fn faults<'a>(
        &'a self,
        snapshot: &'a Snapshot,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        self.entries.values().filter_map(|entry| {
            let fault = entry.fault.as_ref()?;
            snapshot
                .images
                .frames(&entry.sprite)
                .any(|file| *file == entry.file)
                .then_some(fault)
        })
    }

    /// The sprites that were asked for in this frame and have no file.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &str> {
        self.missing.iter().map(|name| &**name)
    }

    /// Forgets everything, since revisions of another workspace say nothing of these files.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }

    fn request(
        &mut self,
        snapshot: &Arc<Snapshot>,
        sprite: &Arc<str>,
        file: &ImageFile,
    ) -> Result<Texture, Unavailable> {
        let known = self.entries.get(&file.path);
        if known.is_none_or(|entry| entry.file != *file) {
            let texture = known.and_then(|entry| entry.texture.clone());
            let entry = Entry {
                sprite: Arc::clone(sprite),
                file: file.clone(),
                texture,
                mask: known.and_then(|entry| entry.mask.clone()),
                fault: None,
                last_used: self.now,
            };
            self.entries.insert(Arc::clone(&file.path), entry);
            self.load(
                Arc::clone(snapshot),
                file.clone(),
                Mask::is_made_for(sprite),
            );
        }
        let entry = self
            .entries
            .get_mut(&file.path)
            .ok_or(Unavailable::Loading)?;
        entry.last_used = self.now;
        entry.texture.clone().ok_or_else(|| {
            entry.fault.clone().map_or(Unavailable::Loading, |fault| {
                Unavailable::Corrupt(Box::new(fault))
            })
        })
    }

    fn load(&mut self, snapshot: Arc<Snapshot>, file: ImageFile, is_solid: bool) {
        self.pending += 1;
        let (renderer, outbox, context) = (
            Arc::clone(&self.renderer),
            self.outbox.clone(),
            self.context.clone(),
        );
        self.workers.spawn_fifo(move || {
            let texture = upload(&renderer, &snapshot, &file, is_solid);
            if outbox.send((file, texture)).is_ok() {
                context.request_repaint();
            }
        });
    }

    fn receive(&mut self, (file, texture): Outcome) {
        self.pending -= 1;
        let Some(entry) = self
            .entries
            .get_mut(&file.path)
            .filter(|entry| entry.file == file)
        else {
            return;
        };
        match texture {
            Ok((texture, mask)) => (entry.texture, entry.mask) = (Some(texture), mask),
            Err(error) => {
                entry.fault = Some(Diagnostic::for_path(
                    Code::CorruptImage,
                    file.path,
                    error.to_string(),
                ))
            }
        }
    }

    fn evict(&mut self) {
        let pixels = |entry: &Entry| {
            entry
                .texture
                .as_ref()
                .map_or(0.0, |it| it.size().element_product())
        };
        while self.entries.values().map(pixels).sum::<f32>() > PIXEL_BUDGET {
            let idle = self
                .entries
                .values()
                .filter(|it| it.texture.is_some() && it.last_used < self.now);
            let Some(oldest) = idle.min_by_key(|entry| entry.last_used) else {
                return;
            };
            self.entries.remove(&Arc::clone(&oldest.file.path));
        }
    }
}

fn upload(
    renderer: &Renderer,
    snapshot: &Snapshot,
    file: &ImageFile,
    is_solid: bool,
) -> anyhow::Result<(Texture, Option<Arc<Mask>>)> {
    let image = decode(&snapshot.read(&file.path)?, file.blending)?;
    let mask = is_solid.then(|| Arc::new(Mask::of(&image)));
    let levels = mipmaps(image);
    let levels: Vec<_> = levels
        .iter()
        .map(|it| Pixels {
            size: UVec2::from(it.dimensions()),
            bytes: it,
        })
        .collect();
    let limit = renderer.max_texture_side();
    anyhow::ensure!(
        levels[0].size.max_element() <= limit,
        "this graphics adapter takes at most {limit} pixels a side"
    );
    Ok((renderer.upload(&levels), mask))
}
