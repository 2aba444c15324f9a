use bytemuck::{Pod, Zeroable};

/// Red, green, blue and alpha from 0 to 1, premultiplied. With no alpha it only adds light.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Opaque white, which leaves a sprite as it is.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);

    /// An opaque colour.
    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// The colour, more transparent by a factor.
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|channel| channel * opacity))
    }
}
