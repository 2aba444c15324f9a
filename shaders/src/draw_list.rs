use bytemuck::Pod;

use crate::shader::Shader;
use crate::shapes::Swizzled;
use crate::{Fill, Fog, Line, Picture, Pointer, Ring, Texture};

/// Shapes in the order in which they are painted. Neighbours of one kind share a draw call.
#[derive(Debug, Default)]
pub struct DrawList {
    pub(crate) instances: Vec<u8>,
    pub(crate) batches: Vec<Batch>,
}

#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) shader: Shader,
    pub(crate) textures: Vec<Texture>,
    pub(crate) first_byte: u64,
    pub(crate) count: u32,
}

impl DrawList {
    /// Adds a rectangle.
    pub fn fill(&mut self, fill: Fill) {
        self.push(Shader::Fill, &[], fill);
    }

    /// Adds fog, cleared by `mask`.
    pub fn fog(&mut self, mask: &Texture, fog: Fog) {
        self.push(Shader::Fog, &[mask], fog);
    }

    /// Adds a line.
    pub fn line(&mut self, line: Line) {
        self.push(Shader::Line, &[], line);
    }

    /// Adds a line drawing of an image.
    pub fn outline(&mut self, image: &Texture, picture: Picture) {
        self.push(Shader::Outline, &[image], picture);
    }

    /// Adds an arrowhead.
    pub fn pointer(&mut self, pointer: Pointer) {
        self.push(Shader::Pointer, &[], pointer);
    }

    /// Adds a circle or an arc.
    pub fn ring(&mut self, ring: Ring) {
        self.push(Shader::Ring, &[], ring);
    }

    /// Adds an image.
    pub fn sprite(&mut self, image: &Texture, picture: Picture) {
        self.push(Shader::Sprite, &[image], picture);
    }

    /// Adds an image whose red, green, blue and alpha are each a mix of all four, except where
    /// `mask` is white.
    pub fn swizzled(
        &mut self,
        image: &Texture,
        mask: Option<&Texture>,
        picture: Picture,
        mix: [[f32; 4]; 4],
    ) {
        let swizzled = Swizzled {
            picture,
            mix,
            protection: if mask.is_some() { 1.0 } else { 0.0 },
        };
        self.push(Shader::Swizzle, &[image, mask.unwrap_or(image)], swizzled);
    }

    /// The draw calls that painting the list takes.
    pub fn draw_calls(&self) -> usize {
        self.batches.len()
    }

    fn push(&mut self, shader: Shader, textures: &[&Texture], instance: impl Pod) {
        match self.batches.last_mut() {
            Some(batch)
                if batch.shader == shader && batch.textures.iter().eq(textures.iter().copied()) =>
            {
                batch.count += 1
            }
            _ => {
                let first_byte = self.instances.len() as u64;
                self.batches.push(Batch {
                    shader,
                    textures: textures.iter().copied().cloned().collect(),
                    first_byte,
                    count: 1,
                });
            }
        }
        self.instances
            .extend_from_slice(bytemuck::bytes_of(&instance));
    }
}
