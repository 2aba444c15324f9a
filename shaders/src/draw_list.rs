use bytemuck::Pod;

use crate::batch::{Batch, Material};
use crate::shader::Shader;
use crate::shapes::Clipped;
use crate::{Fill, Fog, Layer, Line, Picture, Pointer, Ring, Starfield, Texture};

/// Shapes in the order in which they are painted. Neighbours of one kind share a draw call.
#[derive(Debug, Default)]
pub struct DrawList {
    pub(crate) batches: Vec<Batch>,
}

impl DrawList {
    /// Adds a rectangle.
    pub fn fill(&mut self, fill: Fill) {
        self.push(Material::plain(Shader::Fill), fill);
    }

    /// Adds fog, cleared by `mask`.
    pub fn fog(&mut self, mask: &Texture, fog: Fog) {
        self.push(Material::textured(Shader::Fog, mask), fog);
    }

    /// Adds a line.
    pub fn line(&mut self, line: Line) {
        self.push(Material::plain(Shader::Line), line);
    }

    /// Adds a line drawing of an image.
    pub fn outline(&mut self, image: &Texture, picture: Picture) {
        let instance = Clipped::new(image, picture, 1.0);
        self.push(Material::textured(Shader::Outline, image), instance);
    }

    /// Adds an arrowhead.
    pub fn pointer(&mut self, pointer: Pointer) {
        self.push(Material::plain(Shader::Pointer), pointer);
    }

    /// Adds a circle or an arc.
    pub fn ring(&mut self, ring: Ring) {
        self.push(Material::plain(Shader::Ring), ring);
    }

    /// Adds an image as it is.
    pub fn sprite(&mut self, image: &Texture, picture: Picture) {
        let instance = Clipped::new(image, picture, 1.0);
        self.push(Material::textured(Shader::Batch, image), instance);
    }

    /// Adds stars over the whole view.
    pub fn starfield(&mut self, stars: Starfield) {
        for cluster in stars.clusters() {
            self.push(Material::plain(Shader::Starfield), cluster);
        }
    }

    /// Adds all the images of a layer.
    pub fn layer(&mut self, layer: Layer) {
        self.batches.extend(layer.batches.into_values());
    }

    /// The draw calls that painting the list takes.
    pub fn draw_calls(&self) -> usize {
        self.batches.len()
    }

    /// How many shapes those draw. A cluster of stars counts as one.
    pub fn instances(&self) -> usize {
        self.batches.iter().map(|it| it.count as usize).sum()
    }

    fn push(&mut self, material: Material<'_>, instance: impl Pod) {
        match self.batches.last_mut() {
            Some(batch) if batch.key == material.key() => batch.push(instance),
            _ => self.batches.push_mut(Batch::new(material)).push(instance),
        }
    }
}
