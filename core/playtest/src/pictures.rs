//! The sizes and outlines of sprites, read from their files as play needs them.

use std::sync::Arc;

use glam::DVec2;
use skywright_assets::Mask;
use skywright_flight::{Gallery, Pictures};
use skywright_workspace::Snapshot;

/// The outlines of the sprites in one version of the files.
pub fn gallery(snapshot: &Arc<Snapshot>) -> Arc<Gallery> {
    // Every shape keeps its gallery alive, and must not keep old text alive with it.
    let mut pictures = Snapshot::clone(snapshot);
    (pictures.index, pictures.universe) = Default::default();
    (pictures.files, pictures.diagnostics) = Default::default();
    Gallery::new(Files(pictures))
}

/// The size of a sprite, in its pixels.
pub(crate) fn measure(snapshot: &Snapshot, sprite: &str) -> Option<DVec2> {
    let file = snapshot.images.frames(sprite).next()?;
    let (width, height) = skywright_assets::dimensions(&snapshot.read(&file.path).ok()?)?;
    Some(DVec2::new(width.into(), height.into()))
}

struct Files(Snapshot);

impl Pictures for Files {
    fn measure(&self, sprite: &str) -> Option<(DVec2, usize)> {
        Some((
            measure(&self.0, sprite)?,
            self.0.images.frames(sprite).count(),
        ))
    }

    fn trace(&self, sprite: &str, frame: usize) -> Vec<[DVec2; 2]> {
        let file = self
            .0
            .images
            .frames(sprite)
            .nth(frame)
            .filter(|_| Mask::is_made_for(sprite));
        let image = file.and_then(|it| {
            skywright_assets::decode(&self.0.read(&it.path).ok()?, it.blending).ok()
        });
        image
            .map(|it| Mask::of(&it).segments().collect())
            .unwrap_or_default()
    }
}
