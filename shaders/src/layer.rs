use std::collections::BTreeMap;

use bytemuck::Pod;
use glam::{Mat4, Vec2};

use crate::batch::{Batch, Material, MaterialKey};
use crate::shader::Shader;
use crate::shapes::{Clipped, Finished};
use crate::{Picture, Texture};

/// Images that take one draw call for each texture, however many there are and in whatever order.
///
/// Smaller images are painted over larger ones, and those of one texture in the order given.
#[derive(Debug, Default)]
pub struct Layer {
    pub(crate) batches: BTreeMap<MaterialKey, Batch>,
}

/// What is done to an image as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Finish<'a> {
    /// From one end of its motion blur to the other.
    pub smear: Vec2,
    /// For each of red, green, blue and alpha, how much it takes of each of the image's.
    pub swizzle: [[f32; 4]; 4],
    /// Where this is white, the swizzle changes nothing.
    pub mask: Option<&'a Texture>,
}

impl Default for Finish<'_> {
    fn default() -> Self {
        Self {
            smear: Vec2::ZERO,
            swizzle: Mat4::IDENTITY.to_cols_array_2d(),
            mask: None,
        }
    }
}

impl Layer {
    /// Adds an image that may be blurred and recoloured.
    pub fn sprite(&mut self, image: &Texture, picture: Picture, finish: Finish<'_>) {
        let material = Material {
            // Some texture must be bound, even where there is no mask.
            mask: Some(finish.mask.unwrap_or(image)),
            ..Material::textured(Shader::Sprite, image)
        };
        let instance = Finished {
            picture,
            frames: image.layers(),
            smear: finish.smear,
            swizzle: finish.swizzle,
            mask_layer: finish.mask.map_or(-1.0, |it| it.layers().x),
        };
        self.push(material, instance);
    }

    /// Adds a share of an image from its bottom up, as of a beam that something has stopped. It
    /// costs less than [`Self::sprite`].
    pub fn clipped(&mut self, image: &Texture, picture: Picture, shown: f32) {
        let instance = Clipped::new(image, picture, shown);
        self.push(Material::textured(Shader::Batch, image), instance);
    }

    fn push(&mut self, material: Material<'_>, instance: impl Pod) {
        let batch = self.batches.entry(material.key());
        batch.or_insert_with(|| Batch::new(material)).push(instance);
    }
}
