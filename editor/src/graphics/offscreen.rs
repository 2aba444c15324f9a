//! Runs a view with no window, to make a picture of it.

use std::sync::Arc;

use anyhow::Context as _;
use eframe::egui_wgpu::{self, RendererOptions, ScreenDescriptor};
use egui::{ClippedPrimitive, Pos2, RawInput, Rect, Ui};
use egui_system_font_provider::SystemFontProvider;
use glam::UVec2;
use image::RgbaImage;
use skywright_shaders::{Headless, Renderer};

use super::{ADAPTER_ADVICE, Graphics};
use crate::theme;

pub(crate) struct Offscreen {
    pub(crate) context: egui::Context,
    pub(crate) graphics: Graphics,
    gpu: Headless,
    egui_renderer: egui_wgpu::Renderer,
}

impl Offscreen {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let gpu = Headless::new().context(ADAPTER_ADVICE)?;
        let context = egui::Context::default();
        context.add_font_provider(Arc::new(SystemFontProvider::new()));
        theme::apply(&context);
        context.all_styles_mut(|style| style.animation_time = 0.0);
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Headless::FORMAT);
        Ok(Self {
            graphics: Graphics::new(renderer, &context)?,
            egui_renderer: egui_wgpu::Renderer::new(
                &gpu.device,
                Headless::FORMAT,
                RendererOptions::default(),
            ),
            context,
            gpu,
        })
    }

    /// Runs `view` until its layout has settled and its images have loaded.
    pub(crate) fn settle(
        &mut self,
        size: UVec2,
        mut view: impl FnMut(&mut Ui, &mut Graphics),
    ) -> Vec<ClippedPrimitive> {
        // Grids and panels take their sizes from the frame before.
        const FEWEST_FRAMES: usize = 3;
        let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(size.x as f32, size.y as f32));
        let mut frames = 0;
        loop {
            let input = RawInput {
                screen_rect: Some(screen),
                ..RawInput::default()
            };
            let mut output = self.context.run_ui(input, |ui| {
                ui.painter().rect_filled(screen, 0.0, theme::PANEL);
                view(ui, &mut self.graphics);
            });
            #[expect(
                clippy::iter_over_hash_type,
                reason = "textures are independent of each other"
            )]
            for (&id, deltas) in &output.textures_delta.set {
                for delta in deltas {
                    self.egui_renderer
                        .update_texture(&self.gpu.device, &self.gpu.queue, id, delta);
                }
            }
            output.textures_delta.clear();
            frames += 1;
            if frames >= FEWEST_FRAMES && !self.graphics.images.is_loading() {
                return self.context.tessellate(output.shapes, 1.0);
            }
            self.graphics.images.wait();
        }
    }

    pub(crate) fn capture(
        &mut self,
        size: UVec2,
        view: impl FnMut(&mut Ui, &mut Graphics),
    ) -> anyhow::Result<RgbaImage> {
        let primitives = self.settle(size, view);
        let Headless { device, queue } = &self.gpu;
        let screen = ScreenDescriptor {
            size_in_pixels: size.to_array(),
            pixels_per_point: 1.0,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads =
            self.egui_renderer
                .update_buffers(device, queue, &mut encoder, &primitives, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        let bytes = self.gpu.capture(size, |pass| {
            self.egui_renderer.render(pass, &primitives, &screen)
        })?;
        RgbaImage::from_raw(size.x, size.y, bytes)
            .context("the graphics adapter gave too few pixels")
    }
}
