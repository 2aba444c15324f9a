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

    /// Runs `view` for one frame.
    pub(crate) fn frame(
        &mut self,
        size: UVec2,
        mut view: impl FnMut(&mut Ui, &mut Graphics),
    ) -> Vec<ClippedPrimitive> {
        let screen = Rect::from_min_size(Pos2::ZERO, egui::vec2(size.x as f32, size.y as f32));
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
        self.context.tessellate(output.shapes, 1.0)
    }

    /// Runs `view` until its images have loaded and its layout has settled, and gives the last frame.
    pub(crate) fn settled_frame(
        &mut self,
        size: UVec2,
        mut view: impl FnMut(&mut Ui, &mut Graphics),
    ) -> Vec<ClippedPrimitive> {
        // Panels take their sizes from the frame before, so the first is never the one.
        self.frame(size, &mut view);
        loop {
            self.graphics.images.wait();
            let frame = self.frame(size, &mut view);
            if !self.graphics.images.is_loading() {
                return frame;
            }
        }
    }

    pub(crate) fn picture(
        &mut self,
        size: UVec2,
        frame: &[ClippedPrimitive],
    ) -> anyhow::Result<RgbaImage> {
        let Headless { device, queue } = &self.gpu;
        let screen = ScreenDescriptor {
            size_in_pixels: size.to_array(),
            pixels_per_point: 1.0,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads =
            self.egui_renderer
                .update_buffers(device, queue, &mut encoder, frame, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        let bytes = self
            .gpu
            .capture(size, |pass| self.egui_renderer.render(pass, frame, &screen))?;
        RgbaImage::from_raw(size.x, size.y, bytes)
            .context("the graphics adapter gave too few pixels")
    }
}
