//! What can be drawn. Each struct is, field for field, the vertex input of its shader.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::{Color, Texture};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Fill {
    /// Its top left corner.
    pub top_left: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Its colour.
    pub color: Color,
}

/// A veil over the whole view, which the red channel of a mask clears.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Fog {
    /// Where the top left corner of the mask lies.
    pub mask_top_left: Vec2,
    /// The width and height that the mask is stretched to.
    pub mask_size: Vec2,
    /// The colour where nothing clears it.
    pub color: Color,
}

/// A line with round ends.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// One end.
    pub start: Vec2,
    /// The other end.
    pub end: Vec2,
    /// Its thickness.
    pub width: f32,
    /// The colour at its start.
    pub start_color: Color,
    /// The colour at its end.
    pub end_color: Color,
}

impl Line {
    /// A line of one colour.
    pub fn solid(start: Vec2, end: Vec2, width: f32, color: Color) -> Self {
        Self {
            start,
            end,
            width,
            start_color: color,
            end_color: color,
        }
    }
}

/// A circle or an arc.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Ring {
    /// Its centre.
    pub center: Vec2,
    /// To the middle of its stroke.
    pub radius: f32,
    /// The thickness of its stroke.
    pub width: f32,
    /// How much of the circle is drawn, clockwise from the top.
    pub fraction: f32,
    /// Its colour.
    pub color: Color,
}

impl Ring {
    /// A whole circle.
    pub fn circle(center: Vec2, radius: f32, width: f32, color: Color) -> Self {
        Self {
            center,
            radius,
            width,
            fraction: 1.0,
            color,
        }
    }

    /// A filled circle.
    pub fn disc(center: Vec2, radius: f32, color: Color) -> Self {
        Self::circle(center, 0.0, radius * 2.0, color)
    }
}

/// An arrowhead.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pointer {
    /// Its tip.
    pub tip: Vec2,
    /// Where it points, as a vector of length one.
    pub direction: Vec2,
    /// From its tip to its base.
    pub length: f32,
    /// Across its base.
    pub width: f32,
    /// Its colour at the tip.
    pub color: Color,
}

/// Where an image goes, as a sprite or as an outline.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Picture {
    /// Its centre.
    pub center: Vec2,
    /// Its width and height before it is turned.
    pub size: Vec2,
    /// Where its top points, as a vector of length one.
    pub up: Vec2,
    /// Multiplies a sprite, and colours an outline.
    pub color: Color,
}

impl Picture {
    /// An image that is neither turned nor tinted.
    pub fn upright(center: Vec2, size: Vec2) -> Self {
        Self {
            center,
            size,
            up: Vec2::NEG_Y,
            color: Color::WHITE,
        }
    }
}

/// An image for the batch shader, or for the outline shader, which draws all of it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Clipped {
    picture: Picture,
    frames: Vec3,
    shown: f32,
}

impl Clipped {
    pub(crate) fn new(image: &Texture, picture: Picture, shown: f32) -> Self {
        Self {
            picture,
            frames: image.layers(),
            shown,
        }
    }
}

/// An image for the sprite shader.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Finished {
    pub(crate) picture: Picture,
    pub(crate) frames: Vec3,
    pub(crate) smear: Vec2,
    pub(crate) swizzle: [[f32; 4]; 4],
    /// Negative if there is no mask.
    pub(crate) mask_layer: f32,
}
