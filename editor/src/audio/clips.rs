//! Sound effects, decoded on other threads when they are first played.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use skywright_assets::{Clip, SoundFile};
use skywright_workspace::Snapshot;

use crate::crash::contain;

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
            let decode = || Clip::decode(&snapshot.read(&path).ok()?).ok();
            filled.get_or_init(|| contain(decode).ok()?);
        });
        slot
    }
}

#[cfg(test)]
mod tests {
    use skywright_workspace::{Change, Sources, Workspace};

    use super::*;

    fn wave(samples: usize) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 44_100,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        (0..samples).for_each(|_| writer.write_sample(1000_i16).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_file_that_is_saved_is_heard_the_next_time() {
        let plugin = tempfile::TempDir::new().unwrap();
        let path = plugin.path().join("sounds/beep.wav");
        std::fs::create_dir(plugin.path().join("sounds")).unwrap();
        let mut workspace = Workspace::open(&Sources {
            plugins: vec![plugin.path().into()],
            ..Sources::default()
        });
        let mut clips = Clips::default();
        let mut length_after = |bytes: Vec<u8>| {
            std::fs::write(&path, bytes).unwrap();
            workspace.apply([Change::Disk(path.clone())]);
            let snapshot = workspace.snapshot();
            let slot = clips.get(&snapshot, snapshot.sounds.file("beep").unwrap());
            slot.wait().as_ref().map(|it| it.samples.len())
        };
        assert_eq!(length_after(wave(100)), Some(100));
        assert_eq!(length_after(b"broken".into()), None);
        assert_eq!(length_after(wave(300)), Some(300));
    }
}
