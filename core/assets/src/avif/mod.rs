//! AVIF files: one picture, or all the frames of an animation.

mod color;

use std::fmt::Display;

use image::RgbaImage;
use re_rav1d::dav1d::{Decoder, Picture, Settings};
use zenavif_parse::{AV1Metadata, AvifParser, FrameRef};

use crate::{DecodeError, MAX_IMAGE_SIDE, MAX_SPRITE_PIXELS};

/// Bounds a sequence of tiny frames, as [`MAX_SPRITE_PIXELS`] bounds one of large frames.
const MAX_FRAMES: u64 = 10_000;

/// Whether a file starts as the container of an AVIF does.
pub(crate) fn is_container(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp")
}

pub(crate) struct Avif<'a>(AvifParser<'a>);

impl<'a> Avif<'a> {
    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        let parser = AvifParser::from_bytes(bytes).map_err(invalid)?;
        match parser.grid_config() {
            Some(_) => Err(DecodeError::Tiled),
            None => Ok(Self(parser)),
        }
    }

    pub(crate) fn dimensions(&self) -> Result<(u32, u32), DecodeError> {
        let header = AV1Metadata::parse_av1_bitstream(&self.sample(0)?.data).map_err(invalid)?;
        Ok((header.max_frame_width.get(), header.max_frame_height.get()))
    }

    pub(crate) fn is_premultiplied(&self) -> bool {
        self.0.premultiplied_alpha()
    }

    /// Its first frames. The game times a sprite by its data, so it repeats a long frame instead.
    pub(crate) fn frames(&self, most: usize) -> Result<Vec<RgbaImage>, DecodeError> {
        let (width, height) = self.dimensions()?;
        if width.max(height) > MAX_IMAGE_SIDE {
            return Err(DecodeError::TooLarge);
        }
        let repeats = self.repeats()?;
        let count = repeats.iter().sum::<u64>().min(most as u64);
        if count > MAX_FRAMES || count * u64::from(width * height) > MAX_SPRITE_PIXELS {
            return Err(DecodeError::TooLong);
        }

        let (mut colors, mut opacity) = (Track::new(width * height)?, Track::new(width * height)?);
        let mut frames = Vec::new();
        for (index, repeats) in repeats.into_iter().enumerate() {
            let sample = self.sample(index)?;
            let mut image = color::to_rgba(&colors.decode(&sample.data)?, self.0.color_info());
            if let Some(data) = &sample.alpha_data {
                color::set_alpha(&mut image, &opacity.decode(data)?)?;
            }
            let repeats = (repeats as usize).min(most - frames.len());
            frames.extend(std::iter::repeat_n(image, repeats));
            if frames.len() == most {
                break;
            }
        }
        Ok(frames)
    }

    /// How many times as long as the shortest each sample lasts.
    fn repeats(&self) -> Result<Vec<u64>, DecodeError> {
        let count = self.0.animation_info().map_or(1, |it| it.frame_count);
        let durations = (0..count).map(|index| Ok(u64::from(self.sample(index)?.duration_ms)));
        let durations = durations.collect::<Result<Vec<_>, DecodeError>>()?;
        Ok(match durations.iter().filter(|&&it| it > 0).min() {
            Some(unit) => Vec::from_iter(durations.iter().map(|it| (it + unit / 2) / unit)),
            None => vec![1; count],
        })
    }

    fn sample(&self, index: usize) -> Result<FrameRef<'_>, DecodeError> {
        if self.0.animation_info().is_some() {
            return self.0.frame(index).map_err(invalid);
        }
        Ok(FrameRef {
            data: self.0.primary_data().map_err(invalid)?,
            alpha_data: self.0.alpha_data().transpose().map_err(invalid)?,
            duration_ms: 0,
        })
    }
}

/// A stream of AV1 pictures, each of which may build on those before it.
struct Track(Decoder);

impl Track {
    fn new(most_pixels: u32) -> Result<Self, DecodeError> {
        let mut settings = Settings::new();
        // So each sample gives its picture at once.
        settings.set_n_threads(1);
        settings.set_max_frame_delay(1);
        settings.set_all_layers(false);
        settings.set_frame_size_limit(most_pixels);
        Decoder::with_settings(&settings).map(Self).map_err(invalid)
    }

    fn decode(&mut self, sample: &[u8]) -> Result<Picture, DecodeError> {
        if sample.is_empty() {
            return Err(invalid("a frame is empty"));
        }
        let damaged = |_| invalid("a frame is damaged");
        let sent = self.0.send_data(sample.to_vec(), None, None, None);
        sent.and_then(|()| self.0.get_picture()).map_err(damaged)
    }
}

fn invalid(reason: impl Display) -> DecodeError {
    DecodeError::Invalid(reason.to_string())
}
