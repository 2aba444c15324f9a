//! Space, as the pilot sees it.

use egui::{Align2, FontId};
use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Controls, Motion};
use skywright_shaders::{Color, Fill, Layer, Pointer, Ring};
use skywright_universe::{Id, Loadout, Planet, StellarObject, System, Universe};

use super::sky::chances;
use super::{Crowd, paint_sky};
use crate::graphics::ship::{Figure, Pose, SpritePainter};
use crate::graphics::{Canvas, Look, Unavailable, bounded, ink};
use crate::panes::map::government_color;
use crate::theme;

/// The game draws planets at the size of their images, and all else at half of it.
const BODY_SCALE: f32 = 0.5;
/// That of an object that has no image.
const STAND_IN_RADIUS: f32 = 40.0;

/// A system on one day, around the ship that is flown.
pub(crate) struct Scene<'a> {
    pub(crate) universe: &'a Universe,
    pub(crate) system: &'a System,
    pub(crate) day: f64,
    /// That of the ship in the middle.
    pub(crate) motion: Motion,
    pub(crate) zoom: f32,
}

impl Scene<'_> {
    /// Where a point of the system is on the canvas.
    pub(crate) fn point(&self, canvas: &Canvas, position: DVec2) -> Vec2 {
        canvas.size() / 2.0 + bounded(position - self.motion.position) * self.zoom
    }

    /// That of a body, which is blurred by how it moves across the view.
    pub(super) fn look(&self, canvas: &Canvas, motion: Motion) -> Look<'static> {
        const LONGEST_SMEAR: f32 = 200.0;
        let drift = bounded(motion.velocity - self.motion.velocity) * self.zoom;
        Look {
            smear: (drift / 2.0).clamp_length_max(LONGEST_SMEAR),
            ..Look::at(Pose {
                center: self.point(canvas, motion.position),
                facing: motion.facing,
                scale: self.zoom * BODY_SCALE,
            })
        }
    }

    /// The stars and the planets.
    pub(crate) fn paint(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        paint_sky(canvas, self.system, self.motion, self.zoom, painter);
        for (number, (object, position)) in self.objects().enumerate() {
            self.paint_object(canvas, object, position, chances(number)[0], painter);
        }
    }

    /// The ship in the middle, in its own colours.
    pub(crate) fn paint_lone_ship(
        &self,
        canvas: &mut Canvas,
        loadout: &Loadout,
        controls: Controls,
        painter: &mut SpritePainter<'_>,
    ) {
        let look = Look {
            swizzle: loadout.ship.swizzle.and_then(|it| self.universe.get(it)),
            ..self.look(canvas, self.motion)
        };
        let mut crowd = Crowd::new(canvas.size());
        // It has no effects, so a flare stands for the afterburner's exhaust.
        let thrust = if controls.afterburner {
            1.0
        } else {
            controls.thrust
        };
        let flames = Controls { thrust, ..controls }.into();
        crowd.add(
            &Figure::at_rest(loadout, look, flames, self.universe),
            painter,
        );
        crowd.paint(&mut canvas.list);
    }

    /// The name of each planet, or a pointer to it if it is out of view.
    pub(crate) fn paint_names(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        for (object, position) in self.objects() {
            if let (Some(planet), Some(sprite)) = (object.planet, &object.sprite) {
                let texture = painter.images.get(painter.snapshot, &sprite.name, 0);
                let radius = texture.map_or(STAND_IN_RADIUS, |it| {
                    (it.size() * bounded(sprite.scale)).min_element() / 2.0
                });
                self.paint_name(
                    canvas,
                    planet,
                    self.point(canvas, position),
                    radius * self.zoom,
                );
            }
        }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = (&StellarObject, DVec2)> {
        let positions = self.system.object_positions(self.day);
        self.system.objects.iter().zip(positions)
    }

    fn paint_object(
        &self,
        canvas: &mut Canvas,
        object: &StellarObject,
        position: DVec2,
        luck: f64,
        painter: &mut SpritePainter<'_>,
    ) {
        /// In units of space. Blurring what is wider would cost much and show little.
        const WIDEST_BLURRED: f32 = 280.0;
        let Some(sprite) = &object.sprite else { return };
        let mut motion = Motion {
            position,
            ..Motion::default()
        };
        if position != DVec2::ZERO {
            // Planets turn their lit side to the star.
            motion.facing = Angle::of(position);
        }
        let mut look = Look {
            opacity: object.opacity_at(position.distance(self.motion.position)) as f32,
            swizzle: object.swizzle.and_then(|it| self.universe.get(it)),
            luck,
            ..self.look(canvas, motion)
        };
        look.pose.scale = self.zoom;
        let size = match painter
            .images
            .scaled(painter.snapshot, &sprite.name, self.zoom)
        {
            Ok(texture) => look.pose.picture(sprite, texture.size()).size,
            Err(Unavailable::Loading) => return,
            Err(_) => {
                let radius = STAND_IN_RADIUS * self.zoom;
                return canvas
                    .list
                    .ring(Ring::disc(look.pose.center, radius, ink(theme::RAISED)));
            }
        };
        if size.x >= WIDEST_BLURRED * self.zoom {
            look.smear = Vec2::ZERO;
        }
        if canvas.shows(look.pose.center, (size + look.smear.abs()).length() / 2.0) {
            // Each has a layer to itself, since the data gives their order.
            let mut layer = Layer::default();
            painter.body(&mut layer, sprite, look);
            canvas.list.layer(layer);
        }
    }

    fn paint_name(&self, canvas: &mut Canvas, id: Id<Planet>, center: Vec2, radius: f32) {
        let planet = self.universe.get(id);
        let government = planet
            .and_then(|it| it.government)
            .or(self.system.government);
        let color = government_color(self.universe, government).lerp_to_gamma(theme::BRIGHT, 0.25);
        let half = canvas.size() / 2.0;
        if canvas.shows(center, radius) {
            canvas.list.ring(Ring::circle(
                center,
                radius + 9.0,
                1.3,
                ink(color).faded(0.7),
            ));
            let name = planet.and_then(|it| it.display_name.as_deref());
            canvas.painter.text(
                canvas.screen(center - Vec2::Y * (radius + 14.0)),
                Align2::CENTER_BOTTOM,
                name.unwrap_or(self.universe.name(id)),
                FontId::proportional(14.0),
                color,
            );
        } else if let Some(direction) = (center - half).try_normalize() {
            canvas.list.pointer(Pointer {
                tip: half + direction * ((half - 6.0) / direction.abs()).min_element(),
                direction,
                length: 14.0,
                width: 12.0,
                color: ink(color),
            });
        }
    }
}

/// The light of a jump, from 0 to 1.
pub(crate) fn paint_flash(canvas: &mut Canvas, brightness: f32) {
    if brightness > 0.0 {
        canvas.list.fill(Fill {
            top_left: Vec2::ZERO,
            size: canvas.size(),
            color: Color::WHITE.faded(brightness),
        });
    }
}
