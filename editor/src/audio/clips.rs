//! Sound effects, decoded on other threads when they are first played.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use skywright_assets::{Clip, SoundFile};
use skywright_workspace::Snapshot;

/// Unset until the file has been read, and then empty if that is no sound.
pub(super) type Slot = Arc<OnceLock<Option<Clip>>>;

/// The clip of each file, and which revision that was.
#[derive(Default)]
pub(super) struct Clips(BTreeMap<Arc<Path>, (u64, Slot)>);

impl Clips {
    pub(super) fn get(&mut self, snapshot: &Arc<Snapshot>, file: &SoundFile) -> Slot {
        if let Some((_, known)) = self.0.get(&file.path).filter(|it| it.0 == file.revision) {
            return Arc::clone(known);
        }
        let (slot, path) = (Slot::default(), Arc::clone(&file.path));
        self.0
            .insert(Arc::clone(&path), (file.revision, Arc::clone(&slot)));
        let (snapshot, filled) = (Arc::clone(snapshot), Arc::clone(&slot));
        rayon::spawn(move || {
            filled.get_or_init(|| Clip::decode(&snapshot.read(&path).ok()?).ok());
        });
        slot
    }
}
