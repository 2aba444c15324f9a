//! From the files of a sprite to one texture. It runs on a worker thread.

use std::sync::Arc;

use anyhow::ensure;
use glam::UVec2;
use image::RgbaImage;
use skywright_analysis::{Code, Diagnostic};
use skywright_assets::{DecodeError, ImageFile, MAX_SPRITE_PIXELS, Mask, decode_frames, mipmaps};
use skywright_shaders::{Pixels, Renderer, Texture};
use skywright_workspace::Snapshot;

use crate::crash::contain;

pub(super) struct Loaded {
    pub(super) texture: Texture,
    /// The collision outline of each frame, if those were asked for.
    pub(super) masks: Vec<Arc<Mask>>,
}

/// The frames that can be used, if any can, and a fault for each file that cannot.
pub(super) fn load(
    renderer: &Renderer,
    snapshot: &Snapshot,
    files: &[ImageFile],
    is_solid: bool,
) -> (Option<Loaded>, Vec<Diagnostic>) {
    // A panic on a pool's thread would end the program, and wgpu panics when out of memory.
    contain(|| load_frames(renderer, snapshot, files, is_solid)).unwrap_or_else(|crash| {
        (
            None,
            Vec::from_iter(files.first().map(|it| fault(it, &crash))),
        )
    })
}

fn fault(file: &ImageFile, error: &anyhow::Error) -> Diagnostic {
    Diagnostic::for_path(
        Code::CorruptImage,
        Arc::clone(&file.path),
        error.to_string(),
    )
}

fn load_frames(
    renderer: &Renderer,
    snapshot: &Snapshot,
    files: &[ImageFile],
    is_solid: bool,
) -> (Option<Loaded>, Vec<Diagnostic>) {
    let (mut frames, mut faults) = (Vec::new(), Vec::new());
    for file in files {
        match read(snapshot, file, &frames, renderer.max_texture_side()) {
            Ok(more) => frames.extend(more),
            Err(error) => faults.push(fault(file, &error)),
        }
    }
    let loaded = (!frames.is_empty()).then(|| Loaded {
        masks: match is_solid {
            true => Vec::from_iter(frames.iter().map(|it| Arc::new(Mask::of(it)))),
            false => Vec::new(),
        },
        texture: upload(renderer, frames),
    });
    (loaded, faults)
}

/// The frames in a file, if they can follow the `earlier` ones.
fn read(
    snapshot: &Snapshot,
    file: &ImageFile,
    earlier: &[RgbaImage],
    max_side: u32,
) -> anyhow::Result<Vec<RgbaImage>> {
    let frames = decode_frames(&snapshot.read(&file.path)?, file.blending)?;
    let Some((width, height)) = earlier
        .iter()
        .chain(&frames)
        .next()
        .map(|it| it.dimensions())
    else {
        anyhow::bail!("the file has no frames");
    };
    ensure!(
        frames.iter().all(|it| it.dimensions() == (width, height)),
        "every frame must be of the size of the first, {width} by {height} pixels"
    );
    ensure!(
        width.max(height) <= max_side,
        "this graphics adapter takes at most {max_side} pixels a side"
    );
    let count = (earlier.len() + frames.len()) as u64;
    ensure!(
        count * u64::from(width * height) <= MAX_SPRITE_PIXELS,
        DecodeError::TooLong
    );
    Ok(frames)
}

fn upload(renderer: &Renderer, frames: Vec<RgbaImage>) -> Texture {
    fn pixels(level: &RgbaImage) -> Pixels<'_> {
        Pixels {
            size: UVec2::from(level.dimensions()),
            bytes: level,
        }
    }
    let frames = Vec::from_iter(frames.into_iter().map(mipmaps));
    let levels = Vec::from_iter(
        frames
            .iter()
            .map(|it| Vec::from_iter(it.iter().map(pixels))),
    );
    renderer.upload_animation(&Vec::from_iter(levels.iter().map(Vec::as_slice)))
}
