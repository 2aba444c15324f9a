//! Images and sounds: which files go by which name, and what is in them.
//!
//! An [`ImageIndex`] is built from file names alone. Nothing is decoded until [`decode`] is called.

mod avif;
mod clip;
mod index;
mod mask;
mod name;
mod pixels;
mod sounds;
mod track;
mod waveform;

pub use clip::Clip;
pub use index::{ImageFile, ImageIndex};
pub use mask::Mask;
pub use name::{Blending, Sheet};
pub use pixels::{
    DecodeError, MAX_IMAGE_SIDE, MAX_SPRITE_PIXELS, decode, decode_frames, dimensions, mipmaps,
};
pub use sounds::{SoundError, SoundFile, SoundIndex};
pub use track::Track;
pub use waveform::Waveform;

/// The fingerprint of a list of names, once one more is added to it.
fn fingerprint(before: u64, name: &str) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one((before, name))
}
