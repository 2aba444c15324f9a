//! Images: which files make up which sprite, and their pixels.
//!
//! An [`ImageIndex`] is built from file names alone. Nothing is decoded until [`decode`] is called.

mod index;
mod name;
mod pixels;

pub use index::{ImageFile, ImageIndex};
pub use name::Blending;
pub use pixels::{DecodeError, MAX_IMAGE_SIDE, decode, mipmaps};
