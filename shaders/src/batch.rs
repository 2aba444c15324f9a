//! Instances that one draw call paints.

use bytemuck::Pod;

use crate::Texture;
use crate::shader::Shader;
use crate::texture::TextureKey;

/// All that must be the same for two shapes to share a draw call.
#[derive(Clone, Copy)]
pub(crate) struct Material<'a> {
    pub(crate) shader: Shader,
    pub(crate) image: Option<&'a Texture>,
    pub(crate) mask: Option<&'a Texture>,
}

/// Equal for materials that are the same. Those with larger images come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaterialKey([Option<TextureKey>; 2], Shader);

impl<'a> Material<'a> {
    pub(crate) fn plain(shader: Shader) -> Self {
        Self {
            shader,
            image: None,
            mask: None,
        }
    }

    pub(crate) fn textured(shader: Shader, image: &'a Texture) -> Self {
        Self {
            image: Some(image),
            ..Self::plain(shader)
        }
    }

    pub(crate) fn key(self) -> MaterialKey {
        let textures = [self.image, self.mask].map(|it| it.map(Texture::key));
        MaterialKey(textures, self.shader)
    }
}

#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) key: MaterialKey,
    pub(crate) shader: Shader,
    pub(crate) textures: Vec<Texture>,
    pub(crate) instances: Vec<u8>,
    pub(crate) count: u32,
}

impl Batch {
    pub(crate) fn new(material: Material<'_>) -> Self {
        Self {
            key: material.key(),
            shader: material.shader,
            textures: Vec::from_iter(material.image.into_iter().chain(material.mask).cloned()),
            instances: Vec::new(),
            count: 0,
        }
    }

    pub(crate) fn push(&mut self, instance: impl Pod) {
        self.instances
            .extend_from_slice(bytemuck::bytes_of(&instance));
        self.count += 1;
    }
}
