use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use egui::layers::ShapeIdx;
use egui::{Color32, PaintCallbackInfo, Painter, Pos2, Rect, Shape, Ui};
use glam::{DVec2, Vec2};
use skywright_shaders::{Color, DrawList, Fill, Frame, Renderer};

/// A part of a pane that the shaders draw, with egui's text on top.
pub(crate) struct Canvas {
    /// In points from the top left of the canvas.
    pub(crate) list: DrawList,
    /// Paints over the whole list, in egui's coordinates.
    pub(crate) painter: Painter,
    pub(crate) rect: Rect,
    slot: ShapeIdx,
}

impl Canvas {
    pub(crate) fn new(ui: &Ui, rect: Rect, background: Color32) -> Self {
        // A viewport is cut to the window, which would squeeze a list made for a larger one.
        let rect = rect.intersect(ui.ctx().content_rect());
        let painter = ui.painter_at(rect);
        let mut canvas = Self {
            list: DrawList::default(),
            slot: painter.add(Shape::Noop),
            painter,
            rect,
        };
        canvas.list.fill(Fill {
            top_left: Vec2::ZERO,
            size: canvas.size(),
            color: ink(background),
        });
        canvas
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.rect.width(), self.rect.height())
    }

    pub(crate) fn local(&self, screen: Pos2) -> Vec2 {
        Vec2::new(screen.x - self.rect.left(), screen.y - self.rect.top())
    }

    pub(crate) fn screen(&self, local: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(local.x, local.y)
    }

    /// Whether anything within `reach` of a local point can be seen.
    pub(crate) fn shows(&self, local: Vec2, reach: f32) -> bool {
        self.rect.expand(reach).contains(self.screen(local))
    }

    pub(crate) fn finish(self, renderer: &Renderer) {
        let size = self.size();
        let frame = renderer.prepare(self.list, size, self.painter.pixels_per_point());
        self.painter.set(
            self.slot,
            Callback::new_paint_callback(self.rect, Prepared(frame)),
        );
    }
}

struct Prepared(Frame);

impl CallbackTrait for Prepared {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        self.0.paint(pass);
    }
}

/// A colour of the theme, for the shaders.
pub(crate) fn ink(color: Color32) -> Color {
    Color(color.to_normalized_gamma_f32())
}

/// A point from a data file, which may be any number at all, made safe to draw with.
pub(crate) fn bounded(point: DVec2) -> Vec2 {
    const LIMIT: f64 = 1e6;
    point
        .map(|it| {
            if it.is_nan() {
                0.0
            } else {
                it.clamp(-LIMIT, LIMIT)
            }
        })
        .as_vec2()
}
