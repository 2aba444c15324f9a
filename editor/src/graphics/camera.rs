use std::ops::RangeInclusive;

use egui::{Pos2, Rect, Response, Vec2, emath::TSTransform};

/// Which part of a flat world a view shows.
#[derive(Clone, Debug)]
pub(crate) struct Camera {
    /// The point of the world in the middle of the view.
    pub(crate) center: Pos2,
    /// Points of the screen for each unit of the world.
    zoom: f32,
    zoom_range: RangeInclusive<f32>,
}

/// What the mouse wheel does by itself. With Ctrl, it always zooms.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wheel {
    Zooms,
    Scrolls,
}

impl Camera {
    pub(crate) fn new(zoom_range: RangeInclusive<f32>) -> Self {
        Self {
            center: Pos2::ZERO,
            zoom: 1.0,
            zoom_range,
        }
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.zoom
    }

    pub(crate) fn set_zoom(&mut self, zoom: f32) {
        self.zoom = zoom
            .max(*self.zoom_range.start())
            .min(*self.zoom_range.end());
    }

    pub(crate) fn screen_from_world(&self, view: Rect) -> TSTransform {
        TSTransform::new(
            view.center().to_vec2() - self.center.to_vec2() * self.zoom,
            self.zoom,
        )
    }

    /// The part of the world that is in view.
    pub(crate) fn visible(&self, view: Rect) -> Rect {
        Rect::from_center_size(self.center, view.size() / self.zoom)
    }

    /// Shows all of `world`, at no more than `closest` zoom.
    pub(crate) fn fit(&mut self, world: Rect, view: Rect, closest: f32) {
        const MARGIN: f32 = 36.0;
        if world.is_finite() {
            self.center = world.center();
            let room = (view.size() - Vec2::splat(MARGIN * 2.0)) / world.size();
            self.set_zoom(room.min_elem().min(closest));
        }
    }

    /// Pans with a drag, and zooms about the pointer.
    pub(crate) fn follow_pointer(&mut self, view: &Response, wheel: Wheel) {
        self.center -= view.drag_delta() / self.zoom;
        let pointer = view
            .ctx
            .pointer_latest_pos()
            .filter(|_| view.contains_pointer());
        let Some(pointer) = pointer else { return };
        let (scroll, mut factor) = view
            .ctx
            .input(|it| (it.smooth_scroll_delta(), it.zoom_delta()));
        match wheel {
            Wheel::Zooms => factor *= (scroll.y / 240.0).exp(),
            Wheel::Scrolls => self.center -= scroll / self.zoom,
        }
        if factor != 1.0 {
            let offset = pointer - view.rect.center();
            let anchor = self.center + offset / self.zoom;
            self.set_zoom(self.zoom * factor);
            self.center = anchor - offset / self.zoom;
        }
    }
}
