//! What the views share to draw the game's things: shaders, images and a camera.

mod camera;
mod canvas;
mod fog;
mod images;
pub(crate) mod interface;
mod labels;
mod offscreen;
pub(crate) mod ship;

use std::sync::Arc;

use skywright_shaders::Renderer;

pub(crate) use camera::{Camera, Wheel};
pub(crate) use canvas::{Canvas, bounded, ink};
pub(crate) use fog::fog_mask;
pub(crate) use images::{Images, Unavailable};
pub(crate) use labels::LabelPlacer;
pub(crate) use offscreen::Offscreen;

pub(crate) const ADAPTER_ADVICE: &str = "cannot draw; install a Vulkan, Metal, DirectX 12 or OpenGL \
    driver (on Debian, mesa-vulkan-drivers works without a graphics card)";

pub(crate) struct Graphics {
    pub(crate) renderer: Arc<Renderer>,
    pub(crate) images: Images,
}

impl Graphics {
    pub(crate) fn new(renderer: Renderer, context: &egui::Context) -> anyhow::Result<Self> {
        let renderer = Arc::new(renderer);
        Ok(Self {
            images: Images::new(Arc::clone(&renderer), context.clone())?,
            renderer,
        })
    }
}
