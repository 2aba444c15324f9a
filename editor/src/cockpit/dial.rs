//! The round instruments.

use egui::Color32;
use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Motion};
use skywright_shaders::{Picture, Pointer, Ring};
use skywright_universe::Loadout;

use super::Scene;
use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Canvas, bounded, ink};
use crate::theme;

/// Where an instrument is on a canvas.
#[derive(Clone, Copy)]
pub(crate) struct Dial {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
}

impl Dial {
    pub(crate) fn paint_radar(self, canvas: &mut Canvas, scene: &Scene<'_>) {
        self.paint_face(canvas);
        let half_range = Ring::circle(self.center, self.radius / 2.0, 1.0, ink(theme::RAISED));
        canvas.list.ring(half_range);
        for (object, position) in scene.objects() {
            let color = object.planet.map_or(theme::DIM, |_| theme::BLUE);
            let center = self.blip(scene, position);
            canvas.list.ring(Ring::circle(center, 2.4, 1.2, ink(color)));
        }
        let flagship = Ring::disc(self.center, 2.0, ink(theme::GREEN));
        canvas.list.ring(flagship);
    }

    /// Adds the way to another system to the radar.
    pub(crate) fn paint_bearing(self, canvas: &mut Canvas, heading: Angle, is_chosen: bool) {
        let (length, color) = match is_chosen {
            true => (13.0, theme::BRIGHT),
            false => (8.0, theme::DIM),
        };
        self.paint_pointer(canvas, bounded(heading.unit()), length, color);
    }

    /// The ship's outline and course, in an arc that shows how near it is to its top speed.
    pub(crate) fn paint_ship(
        self,
        canvas: &mut Canvas,
        loadout: &Loadout,
        motion: Motion,
        painter: &mut SpritePainter<'_>,
    ) {
        self.paint_face(canvas);
        if let Some(direction) = bounded(motion.velocity).try_normalize() {
            let top_speed = loadout.performance().top_speed();
            canvas.list.ring(Ring {
                fraction: top_speed.map_or(1.0, |top| motion.velocity.length() / top) as f32,
                ..Ring::circle(self.center, self.radius - 5.0, 3.0, ink(theme::BLUE))
            });
            self.paint_pointer(canvas, direction, 10.0, theme::BLUE);
        }
        if let Some(sprite) = &loadout.ship.sprite
            && let Ok(texture) = painter.images.get(painter.snapshot, &sprite.name, 0)
        {
            let diagonal = (texture.size() * bounded(sprite.scale)).length();
            let pose = Pose {
                center: self.center,
                facing: motion.facing,
                scale: (self.radius - 8.0) * 2.0 / diagonal,
            };
            let picture = Picture {
                color: ink(theme::TEXT),
                ..pose.picture(sprite, texture.size())
            };
            canvas.list.outline(&texture, picture);
        }
    }

    fn blip(self, scene: &Scene<'_>, position: DVec2) -> Vec2 {
        const RANGE: f32 = 2500.0;
        let offset = bounded(position - scene.motion.position) / RANGE;
        self.center + offset.clamp_length_max(0.94) * self.radius
    }

    fn paint_face(self, canvas: &mut Canvas) {
        let Self { center, radius } = self;
        let face = Ring::disc(center, radius, ink(theme::WELL).faded(0.85));
        canvas.list.ring(face);
        let rim = Ring::circle(center, radius, 1.2, ink(theme::BORDER));
        canvas.list.ring(rim);
    }

    fn paint_pointer(self, canvas: &mut Canvas, direction: Vec2, length: f32, color: Color32) {
        canvas.list.pointer(Pointer {
            tip: self.center + direction * (self.radius + 3.0 + length),
            direction,
            length,
            width: length * 0.85,
            color: ink(color),
        });
    }
}
