//! Space, as the pilot sees it.

use egui::{Align2, FontId};
use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Controls, Motion};
use skywright_shaders::{Color, Fill, Pointer, Ring};
use skywright_universe::{Loadout, Sprite, StellarObject, System, Universe};

use super::starfield;
use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Canvas, bounded, ink};
use crate::panes::map::government_color;
use crate::theme;

/// The game draws ships at half the size of their images, and planets at full size.
const SHIP_SCALE: f32 = 0.5;
const USUAL_HAZE: &str = "_menu/haze";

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

    /// The stars and the planets.
    pub(crate) fn paint(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        let camera = self.motion.position * f64::from(self.zoom);
        let streak = (bounded(self.motion.velocity) * self.zoom).clamp_length_max(240.0);
        paint_sky(canvas, self.system, camera, streak, painter);
        for (object, position) in self.objects() {
            // Planets turn their lit side to the star.
            let facing = if position == DVec2::ZERO {
                Angle::default()
            } else {
                Angle::of(position)
            };
            let pose = Pose {
                center: self.point(canvas, position),
                facing,
                scale: self.zoom,
            };
            paint_object(canvas, self, object, pose, painter);
        }
    }

    /// `height` shrinks a ship that is landing or taking off.
    pub(crate) fn paint_ship(
        &self,
        canvas: &mut Canvas,
        loadout: &Loadout,
        (motion, controls): (Motion, Controls),
        height: f32,
        painter: &mut SpritePainter<'_>,
    ) {
        let pose = Pose {
            center: self.point(canvas, motion.position),
            facing: motion.facing,
            scale: self.zoom * SHIP_SCALE * height,
        };
        if !painter.ship(&mut canvas.list, loadout, pose, controls) {
            canvas.list.pointer(Pointer {
                tip: pose.center + pose.up() * 18.0 * height,
                direction: pose.up(),
                length: 36.0 * height,
                width: 24.0 * height,
                color: ink(theme::TEXT),
            });
        }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = (&StellarObject, DVec2)> {
        let positions = self.system.object_positions(self.day);
        self.system.objects.iter().zip(positions)
    }
}

/// A system's haze and stars, each star drawn out along `streak`.
pub(crate) fn paint_sky(
    canvas: &mut Canvas,
    system: &System,
    camera: DVec2,
    streak: Vec2,
    painter: &mut SpritePainter<'_>,
) {
    let usual = Sprite::named(USUAL_HAZE);
    paint_haze(
        canvas,
        system.haze.as_ref().unwrap_or(&usual),
        camera,
        painter,
    );
    let density = system.starfield_density.unwrap_or(1.0);
    starfield::paint(canvas, camera, streak, density);
}

/// The light of a jump, for a ship that is so deep in hyperspace.
pub(crate) fn paint_flash(canvas: &mut Canvas, depth: f64) {
    let flash = depth.powi(12) as f32;
    if flash > 0.0 {
        canvas.list.fill(Fill {
            top_left: Vec2::ZERO,
            size: canvas.size(),
            color: Color::WHITE.faded(flash * 0.8),
        });
    }
}

/// Overlapping copies of the haze, each turned another way so that no pattern shows.
fn paint_haze(canvas: &mut Canvas, haze: &Sprite, camera: DVec2, painter: &mut SpritePainter<'_>) {
    const SPACING: f32 = 1100.0;
    const PARALLAX: f32 = 0.2;
    let top_left = bounded(camera) * PARALLAX - canvas.size() / 2.0;
    let first = (top_left / SPACING).floor().as_ivec2();
    let last = ((top_left + canvas.size()) / SPACING).ceil().as_ivec2();
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let center = Vec2::new(x as f32, y as f32) * SPACING - top_left;
        let facing = Angle::from_degrees(f64::from(x * 137 + y * 71));
        painter.sprite(
            &mut canvas.list,
            haze,
            Pose {
                center,
                facing,
                scale: 1.0,
            },
        );
    }
}

fn paint_object(
    canvas: &mut Canvas,
    scene: &Scene<'_>,
    object: &StellarObject,
    pose: Pose,
    painter: &mut SpritePainter<'_>,
) {
    const STAND_IN_RADIUS: f32 = 40.0;
    let Some(sprite) = &object.sprite else { return };
    let radius = match painter.sprite(&mut canvas.list, sprite, pose) {
        Some(size) => size.min_element() / 2.0,
        None => {
            canvas.list.ring(Ring::disc(
                pose.center,
                STAND_IN_RADIUS * pose.scale,
                ink(theme::RAISED),
            ));
            STAND_IN_RADIUS * pose.scale
        }
    };
    let Some(planet) = object.planet else { return };
    let universe = scene.universe;
    let government = universe
        .get(planet)
        .and_then(|it| it.government)
        .or(scene.system.government);
    let color = government_color(universe, government).lerp_to_gamma(theme::BRIGHT, 0.25);
    if canvas.shows(pose.center, radius) {
        canvas.list.ring(Ring::circle(
            pose.center,
            radius + 9.0,
            1.3,
            ink(color).faded(0.7),
        ));
        let anchor = canvas.screen(pose.center - Vec2::Y * (radius + 14.0));
        canvas.painter.text(
            anchor,
            Align2::CENTER_BOTTOM,
            universe
                .get(planet)
                .and_then(|it| it.display_name.as_deref())
                .unwrap_or(universe.name(planet)),
            FontId::proportional(14.0),
            color,
        );
    } else if let Some(direction) = (pose.center - canvas.size() / 2.0).try_normalize() {
        let half = canvas.size() / 2.0;
        let tip = half + direction * ((half - 6.0) / direction.abs()).min_element();
        canvas.list.pointer(Pointer {
            tip,
            direction,
            length: 14.0,
            width: 12.0,
            color: ink(color),
        });
    }
}
