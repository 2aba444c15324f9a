//! From the planes of a decoded picture to RGBA, by the equations of ITU-T H.273.

use glam::{Vec3, vec3};
use image::{Rgba, RgbaImage};
use re_rav1d::dav1d::pixel::YUVRange;
use re_rav1d::dav1d::{Picture, PixelLayout, PlanarImageComponent, Plane};
use zenavif_parse::ColorInformation;

use crate::DecodeError;

/// An opaque image. What the container says of its colours counts for more than the picture's header.
pub(super) fn to_rgba(picture: &Picture, stated: Option<&ColorInformation>) -> RgbaImage {
    let (matrix, is_full_range) = match stated {
        Some(&ColorInformation::Nclx {
            matrix_coefficients,
            full_range,
            ..
        }) => (matrix_coefficients, full_range),
        _ => (picture.matrix_coefficients() as u16, is_full_range(picture)),
    };
    let channel = |component| Channel::new(picture, component, is_full_range);
    let luma = channel(PlanarImageComponent::Y);
    let chroma = (picture.pixel_layout() != PixelLayout::I400)
        .then(|| [PlanarImageComponent::U, PlanarImageComponent::V].map(channel));
    let matrix = Matrix::of(matrix);
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let light = luma.level(x, y);
        let color = match (&chroma, matrix) {
            (None, _) => Vec3::splat(light),
            (Some([u, v]), Matrix::Identity) => vec3(v.level(x, y), light, u.level(x, y)),
            (Some([u, v]), Matrix::YCgCo) => {
                let (green, orange) = (u.difference(x, y), v.difference(x, y));
                light + vec3(orange - green, green, -orange - green)
            }
            (Some([u, v]), Matrix::Weighted { red, blue }) => {
                let redness = 2.0 * (1.0 - red) * v.difference(x, y);
                let blueness = 2.0 * (1.0 - blue) * u.difference(x, y);
                let greenness = -(red * redness + blue * blueness) / (1.0 - red - blue);
                light + vec3(redness, greenness, blueness)
            }
        };
        Rgba(color.extend(1.0).to_array().map(byte))
    })
}

/// Takes the opacity of each pixel from a grey picture.
pub(super) fn set_alpha(image: &mut RgbaImage, picture: &Picture) -> Result<(), DecodeError> {
    if image.dimensions() != (picture.width(), picture.height()) {
        return Err(super::invalid("its opacity is not of its own size"));
    }
    let alpha = Channel::new(picture, PlanarImageComponent::Y, is_full_range(picture));
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        pixel[3] = byte(alpha.level(x, y));
    }
    Ok(())
}

fn is_full_range(picture: &Picture) -> bool {
    picture.color_range() == YUVRange::Full
}

fn byte(level: f32) -> u8 {
    (level * 255.0 + 0.5) as u8
}

#[derive(Clone, Copy)]
enum Matrix {
    /// The planes are green, blue and red, as in a lossless file.
    Identity,
    YCgCo,
    /// With the shares of brightness that red and blue give.
    Weighted {
        red: f32,
        blue: f32,
    },
}

impl Matrix {
    fn of(code: u16) -> Self {
        let (red, blue) = match code {
            0 => return Self::Identity,
            8 => return Self::YCgCo,
            1 => (0.2126, 0.0722),
            4 => (0.30, 0.11),
            7 => (0.212, 0.087),
            9 | 10 => (0.2627, 0.0593),
            _ => (0.299, 0.114),
        };
        Self::Weighted { red, blue }
    }
}

/// A plane, read by the coordinates of the whole picture.
struct Channel {
    plane: Plane,
    stride: usize,
    /// Whether it is of half the width, and of half the height.
    is_halved: [bool; 2],
    bits: usize,
    is_full_range: bool,
}

impl Channel {
    fn new(picture: &Picture, component: PlanarImageComponent, is_full_range: bool) -> Self {
        Self {
            plane: picture.plane(component),
            stride: picture.stride(component) as usize,
            is_halved: match (component, picture.pixel_layout()) {
                (PlanarImageComponent::Y, _) | (_, PixelLayout::I400 | PixelLayout::I444) => {
                    [false, false]
                }
                (_, PixelLayout::I422) => [true, false],
                (_, PixelLayout::I420) => [true, true],
            },
            bits: picture.bit_depth(),
            is_full_range,
        }
    }

    /// From 0 to 1.
    fn level(&self, x: u32, y: u32) -> f32 {
        match self.is_full_range {
            true => self.sample(x, y) / self.brightest(),
            false => (self.sample(x, y) - 16.0) / 219.0,
        }
    }

    /// From -0.5 to 0.5.
    fn difference(&self, x: u32, y: u32) -> f32 {
        let range = match self.is_full_range {
            true => self.brightest(),
            false => 224.0,
        };
        (self.sample(x, y) - 128.0) / range
    }

    /// On the scale of eight bits, whatever its depth.
    fn sample(&self, x: u32, y: u32) -> f32 {
        let column = (x >> u32::from(self.is_halved[0])) as usize;
        let row = &self.plane[(y >> u32::from(self.is_halved[1])) as usize * self.stride..];
        match self.bits {
            8 => f32::from(row[column]),
            _ => f32::from(u16::from_ne_bytes(row.as_chunks().0[column])) * self.step(),
        }
    }

    fn brightest(&self) -> f32 {
        256.0 - self.step()
    }

    fn step(&self) -> f32 {
        256.0 / (1_u32 << self.bits) as f32
    }
}
