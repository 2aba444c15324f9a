use std::io::Cursor;

use image::{ImageError, ImageReader, Limits, RgbaImage, imageops};

use crate::Blending;

/// The most pixels that an image may be wide or high, which is what every graphics adapter takes.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Why a file gave no pixels.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// It is past [`MAX_IMAGE_SIDE`].
    #[error("the image is more than {MAX_IMAGE_SIDE} pixels wide or high")]
    TooLarge,
    /// It is damaged, or in another format.
    #[error("the file is not a valid PNG or JPEG image: {0}")]
    Invalid(String),
}

/// Decodes an image file to premultiplied RGBA, in which one blend function serves all modes.
pub fn decode(bytes: &[u8], blending: Blending) -> Result<RgbaImage, DecodeError> {
    let mut image = read(bytes).map_err(|error| match error {
        ImageError::Limits(_) => DecodeError::TooLarge,
        other => DecodeError::Invalid(other.to_string().trim_end().to_owned()),
    })?;
    if blending != Blending::Premultiplied {
        for [red, green, blue, alpha] in image.as_chunks_mut().0 {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
            }
            match blending {
                Blending::Additive => *alpha = 0,
                Blending::HalfAdditive => *alpha /= 2,
                Blending::Alpha | Blending::Premultiplied => {}
            }
        }
    }
    Ok(image)
}

/// The width and height of an image, from the start of its file alone.
pub fn dimensions(bytes: &[u8]) -> Option<(u32, u32)> {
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
        assert_eq!(pixel(Blending::HalfAdditive), [102, 40, 0, 51]);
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
