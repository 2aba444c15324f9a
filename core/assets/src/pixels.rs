//! Decoding images.

use std::io::Cursor;

use image::{ImageError, ImageReader, Limits, RgbaImage, imageops};

use crate::Blending;
use crate::avif::{self, Avif};

/// The most pixels that an image may be wide or high, which is what every graphics adapter takes.
pub const MAX_IMAGE_SIDE: u32 = 8192;
/// The most pixels in all the frames of a sprite. The largest in the game has a sixth as many.
pub const MAX_SPRITE_PIXELS: u64 = 128 << 20;

/// Why a file gave no pixels.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// It is past [`MAX_IMAGE_SIDE`].
    #[error("the image is more than {MAX_IMAGE_SIDE} pixels wide or high")]
    TooLarge,
    /// Its frames are past [`MAX_SPRITE_PIXELS`], or are thousands.
    #[error("the animation has too many frames of this size")]
    TooLong,
    /// It is an AVIF that is pieced together from several pictures.
    #[error("the AVIF image is a grid of tiles, which cannot be shown; save it in one piece")]
    Tiled,
    /// It is damaged, or in another format.
    #[error("the file is not a valid PNG, JPEG or AVIF image: {0}")]
    Invalid(String),
}

/// Decodes an image file to premultiplied RGBA, in which one blend function serves all modes. Of a
/// sequence, it gives the first frame.
pub fn decode(bytes: &[u8], blending: Blending) -> Result<RgbaImage, DecodeError> {
    let first = first_frames(bytes, blending, 1)?.pop();
    first.ok_or_else(|| DecodeError::Invalid("it has no frames".to_owned()))
}

/// Like [`decode`], for every frame in a file. Only an AVIF may hold more than one.
pub fn decode_frames(bytes: &[u8], blending: Blending) -> Result<Vec<RgbaImage>, DecodeError> {
    first_frames(bytes, blending, usize::MAX)
}

/// The width and height of an image, without decoding it.
pub fn dimensions(bytes: &[u8]) -> Option<(u32, u32)> {
    if avif::is_container(bytes) {
        return Avif::parse(bytes).ok()?.dimensions().ok();
    }
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    reader.ok()?.into_dimensions().ok()
}

/// The image, then copies of half the size each, down to a single pixel.
pub fn mipmaps(image: RgbaImage) -> Vec<RgbaImage> {
    let halve = |level: &RgbaImage| {
        let (width, height) = level.dimensions();
        (width > 1 || height > 1)
            .then(|| imageops::thumbnail(level, (width / 2).max(1), (height / 2).max(1)))
    };
    std::iter::successors(Some(image), halve).collect()
}

fn first_frames(
    bytes: &[u8],
    blending: Blending,
    most: usize,
) -> Result<Vec<RgbaImage>, DecodeError> {
    let (mut frames, is_premultiplied) = if avif::is_container(bytes) {
        let avif = Avif::parse(bytes)?;
        (avif.frames(most)?, avif.is_premultiplied())
    } else {
        let image = read(bytes).map_err(|error| match error {
            ImageError::Limits(_) => DecodeError::TooLarge,
            other => DecodeError::Invalid(other.to_string().trim_end().to_owned()),
        })?;
        (vec![image], false)
    };
    for frame in &mut frames {
        blend(frame, blending, is_premultiplied);
    }
    Ok(frames)
}

fn blend(image: &mut RgbaImage, blending: Blending, is_premultiplied: bool) {
    if blending == Blending::Premultiplied {
        return;
    }
    for [red, green, blue, alpha] in image.as_chunks_mut().0 {
        if !is_premultiplied {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
            }
        }
        match blending {
            Blending::Additive => *alpha = 0,
            // The game's manual says a half, but the game leaves a quarter.
            Blending::HalfAdditive => *alpha /= 4,
            Blending::Alpha | Blending::Premultiplied => {}
        }
    }
}

fn read(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgba};

    use super::*;

    fn png(width: u32) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        let image = RgbaImage::from_pixel(width, 1, Rgba([255, 100, 0, 102]));
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn the_blending_mode_decides_how_much_is_covered() {
        let pixel = |blending| decode(&png(1), blending).unwrap()[(0, 0)].0;
        assert_eq!(pixel(Blending::Alpha), [102, 40, 0, 102]);
        assert_eq!(pixel(Blending::HalfAdditive), [102, 40, 0, 25]);
        assert_eq!(pixel(Blending::Additive), [102, 40, 0, 0]);
        assert_eq!(pixel(Blending::Premultiplied), [255, 100, 0, 102]);
    }

    #[test]
    fn damaged_and_oversized_files_are_refused() {
        assert!(matches!(
            decode(&png(9)[..40], Blending::Alpha),
            Err(DecodeError::Invalid(_))
        ));
        assert!(matches!(
            decode(b"", Blending::Alpha),
            Err(DecodeError::Invalid(_))
        ));
        let oversized = decode(&png(MAX_IMAGE_SIDE + 1), Blending::Alpha);
        assert!(matches!(oversized, Err(DecodeError::TooLarge)));
    }

    #[test]
    fn mipmaps_halve_down_to_one_pixel() {
        let sizes: Vec<_> = mipmaps(RgbaImage::new(9, 2))
            .iter()
            .map(|it| it.dimensions())
            .collect();
        assert_eq!(sizes, [(9, 2), (4, 1), (2, 1), (1, 1)]);
    }
}
