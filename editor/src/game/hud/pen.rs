//! Drawing in the game's pixels, which are counted from the middle of its screen.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Galley, Pos2, Rect, Shape, Stroke, Ui};
use glam::Vec2;
use skywright_shaders::{Color, Line, Picture, Pointer, Ring, Texture};
use skywright_universe::Area;
use skywright_workspace::Snapshot;

use super::kit::{self, Layout};
use crate::graphics::interface::{Feed, Painter, egui_color};
use crate::graphics::{Canvas, Images};

/// The game's two fonts.
pub(super) const SMALL: f32 = 14.0;
pub(super) const LARGE: f32 = 18.0;

pub(super) struct Pen<'a> {
    pub(super) canvas: Canvas,
    images: &'a mut Images,
    snapshot: &'a Arc<Snapshot>,
    view_from_game: TSTransform,
    /// The size of the game's screen.
    pub(super) screen: Vec2,
    /// The game's pixels for each unit of space.
    pub(super) zoom: f32,
}

impl<'a> Pen<'a> {
    /// `zoom` is the points of `rect` for each unit of space.
    pub(super) fn new(
        ui: &Ui,
        rect: Rect,
        zoom: f32,
        images: &'a mut Images,
        snapshot: &'a Arc<Snapshot>,
    ) -> Self {
        /// The game's instruments are shrunk until a view has room for this many of its pixels.
        const LEAST_SCREEN: egui::Vec2 = egui::vec2(900.0, 620.0);
        let canvas = Canvas::new(ui, rect, Color32::TRANSPARENT);
        // Each size of text takes room in the font atlas.
        let sixteenths = ((canvas.rect.size() / LEAST_SCREEN).min_elem() * 16.0).floor();
        let scale = sixteenths.clamp(2.0, 16.0) / 16.0;
        Self {
            view_from_game: TSTransform::new(canvas.rect.center().to_vec2(), scale),
            screen: canvas.size() / scale,
            zoom: zoom / scale,
            canvas,
            images,
            snapshot,
        }
    }

    pub(super) fn color(&self, name: &str) -> Color {
        kit::color(&self.snapshot.universe, name)
    }

    pub(super) fn layout(&self, name: &str) -> Option<Layout<'a>> {
        Layout::named(&self.snapshot.universe, name)
    }

    /// A named point or box.
    pub(super) fn place(&self, layout: Layout<'_>, name: &str) -> Option<Rect> {
        let Area { corner, size } = layout.interface.area(name, self.screen.as_dvec2())?;
        let [corner, size] = [corner, size].map(|it| it.as_vec2().to_array());
        Some(Rect::from_min_size(corner.into(), size.into()))
    }

    pub(super) fn point(&self, layout: Layout<'_>, name: &str) -> Option<Vec2> {
        let center = self.place(layout, name)?.center();
        Some(Vec2::new(center.x, center.y))
    }

    /// Where a part of the game's screen is in the window.
    pub(super) fn shown(&self, rect: Rect) -> Rect {
        self.view_from_game * rect
    }

    /// Draws an interface as if `frame` were the whole screen.
    pub(super) fn interface(&mut self, layout: Layout<'_>, feed: &Feed, frame: Rect) {
        let shift = TSTransform::from_translation(frame.center().to_vec2());
        let mut painter = Painter {
            canvas: &mut self.canvas,
            images: self.images,
            snapshot: self.snapshot,
            universe: layout.universe,
            feed,
            screen: Vec2::new(frame.width(), frame.height()).as_dvec2(),
            view_from_game: self.view_from_game * shift,
            pointer: None,
        };
        painter.paint(layout.interface);
    }

    pub(super) fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let disc = Ring::disc(self.local(center), radius * self.scale(), color);
        self.canvas.list.ring(disc);
    }

    pub(super) fn circle(&mut self, center: Vec2, radius: f32, width: f32, color: Color) {
        let [radius, width] = [radius, width].map(|it| it * self.scale());
        let circle = Ring::circle(self.local(center), radius, width, color);
        self.canvas.list.ring(circle);
    }

    /// A share of a circle, which runs anticlockwise from the end of `spoke`.
    pub(super) fn arc(&self, center: Vec2, spoke: Vec2, share: f32, width: f32, color: Color) {
        const STEPS: u8 = 120;
        let step = -std::f32::consts::TAU * share.min(1.0) / f32::from(STEPS);
        let turns = (0..=STEPS).map(|it| Vec2::from_angle(step * f32::from(it)));
        let points = turns.map(|it| self.position(center + it.rotate(spoke)));
        let stroke = Stroke::new(width * self.scale(), egui_color(color));
        if share > 0.0 {
            self.canvas
                .painter
                .add(Shape::line(points.collect(), stroke));
        }
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let line = Line::solid(
            self.local(from),
            self.local(to),
            width * self.scale(),
            color,
        );
        self.canvas.list.line(line);
    }

    /// An arrowhead that is as wide as it is long.
    pub(super) fn pointer(&mut self, tip: Vec2, direction: Vec2, size: f32, color: Color) {
        self.canvas.list.pointer(Pointer {
            tip: self.local(tip),
            direction,
            length: size * self.scale(),
            width: size * self.scale(),
            color,
        });
    }

    pub(super) fn texture(&mut self, sprite: &str) -> Option<Texture> {
        self.images.get(self.snapshot, &sprite.into(), 0).ok()
    }

    pub(super) fn picture(&self, center: Vec2, size: Vec2) -> Picture {
        Picture::upright(self.local(center), size * self.scale())
    }

    /// Sets text that wraps at `width`.
    pub(super) fn set(&self, text: &str, font: f32, width: f32) -> Text {
        let id = FontId::proportional(font * self.scale());
        let mut format = TextFormat::simple(id, Color32::PLACEHOLDER);
        format.line_height = Some(((font + 5.0) * self.scale()).round());
        let mut job = LayoutJob::single_section(text.to_owned(), format);
        job.wrap.max_width = width * self.scale();
        let galley = self.canvas.painter.layout_job(job);
        let size = Vec2::new(galley.size().x, galley.size().y) / self.scale();
        Text { galley, size }
    }

    pub(super) fn set_line(&self, text: &str, font: f32) -> Text {
        self.set(text, font, f32::INFINITY)
    }

    /// Gives where it is in the window.
    pub(super) fn write(&self, text: Text, anchor: Vec2, align: Align2, color: Color) -> Rect {
        let rect = align.anchor_size(self.position(anchor), text.galley.size());
        self.canvas
            .painter
            .galley(rect.min, text.galley, egui_color(color));
        rect
    }

    fn scale(&self) -> f32 {
        self.view_from_game.scaling
    }

    fn position(&self, point: Vec2) -> Pos2 {
        self.view_from_game * Pos2::new(point.x, point.y)
    }

    fn local(&self, point: Vec2) -> Vec2 {
        self.canvas.local(self.position(point))
    }
}

pub(super) struct Text {
    galley: Arc<Galley>,
    /// In the game's pixels.
    pub(super) size: Vec2,
}

/// A colour that only adds light, so much of its own.
pub(super) fn glow(color: Color, strength: f32) -> Color {
    let [red, green, blue, _] = color.faded(strength).0;
    Color([red, green, blue, 0.0])
}
