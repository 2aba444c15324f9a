//! What the views share to draw the game's things: shaders, images and a camera.

mod camera;
mod canvas;
mod flames;
mod fog;
mod images;
pub(crate) mod interface;
mod labels;
mod offscreen;
mod shader_watch;
pub(crate) mod ship;
mod sprite;
#[cfg(test)]
pub(crate) mod studio;

use std::path::Path;
use std::sync::Arc;

use skywright_shaders::{Renderer, SOURCE_FOLDER};

pub(crate) use camera::{Camera, Wheel};
pub(crate) use canvas::{Canvas, bounded, ink};
pub(crate) use flames::Flames;
pub(crate) use fog::fog_mask;
pub(crate) use images::{Images, Unavailable};
pub(crate) use labels::LabelPlacer;
pub(crate) use offscreen::Offscreen;
use shader_watch::ShaderWatch;
pub(crate) use sprite::Look;

pub(crate) const ADAPTER_ADVICE: &str = "cannot draw; install a Vulkan, Metal, DirectX 12 or OpenGL \
    driver (on Debian, mesa-vulkan-drivers works without a graphics card)";

pub(crate) struct Graphics {
    pub(crate) renderer: Arc<Renderer>,
    pub(crate) images: Images,
    shaders: Option<ShaderWatch>,
}

impl Graphics {
    pub(crate) fn new(renderer: Renderer, context: &egui::Context) -> anyhow::Result<Self> {
        let renderer = Arc::new(renderer);
        Ok(Self {
            images: Images::new(Arc::clone(&renderer), context.clone())?,
            shaders: SOURCE_FOLDER.and_then(|it| ShaderWatch::new(Path::new(it), context.clone())),
            renderer,
        })
    }

    /// Takes in the images and shaders that are new since the last frame.
    pub(crate) fn begin_frame(&mut self, context: &egui::Context) {
        self.images.begin_frame();
        if let Some(shaders) = &mut self.shaders {
            shaders.ui(context, &self.renderer);
        }
    }
}
