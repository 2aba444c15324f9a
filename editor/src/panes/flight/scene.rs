//! Space, as the pilot sees it.

use egui::{Align2, FontId};
use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Flight};
use skywright_shaders::{Color, Fill, Pointer, Ring};
use skywright_universe::{FRAMES_PER_SECOND, Sprite, StellarObject};

use super::starfield;
use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Canvas, bounded, ink};
use crate::panes::PaneContext;
use crate::panes::map::government_color;
use crate::theme;

/// The game draws ships at half the size of their images, and planets at full size.
const SHIP_SCALE: f32 = 0.5;
const USUAL_HAZE: &str = "_menu/haze";

pub(super) fn paint(
    canvas: &mut Canvas,
    flight: &Flight,
    zoom: f32,
    context: &mut PaneContext<'_>,
) {
    let seconds = flight.frame() as f64 / FRAMES_PER_SECOND;
    let mut painter = SpritePainter {
        snapshot: context.snapshot,
        images: &mut context.graphics.images,
        seconds,
    };
    let (motion, system, middle) = (flight.motion(), flight.system(), canvas.size() / 2.0);
    let camera = motion.position * f64::from(zoom);

    let haze = system
        .haze
        .clone()
        .unwrap_or_else(|| Sprite::named(USUAL_HAZE));
    paint_haze(canvas, &haze, camera, &mut painter);
    let streak = (bounded(motion.velocity) * zoom).clamp_length_max(240.0);
    starfield::paint(
        canvas,
        camera,
        streak,
        system.starfield_density.unwrap_or(1.0),
    );

    for (object, position) in system
        .objects
        .iter()
        .zip(system.object_positions(flight.day()))
    {
        // Planets turn their lit side to the star.
        let facing = if position == DVec2::ZERO {
            Angle::default()
        } else {
            Angle::of(position)
        };
        let pose = Pose {
            center: middle + bounded(position - motion.position) * zoom,
            facing,
            scale: zoom,
        };
        paint_object(canvas, flight, object, pose, &mut painter);
    }

    let pose = Pose {
        center: middle,
        facing: motion.facing,
        scale: zoom * SHIP_SCALE,
    };
    if !painter.ship(&mut canvas.list, flight.loadout(), pose, flight.controls()) {
        let (direction, color) = (pose.up(), ink(theme::TEXT));
        canvas.list.pointer(Pointer {
            tip: middle + direction * 18.0,
            direction,
            length: 36.0,
            width: 24.0,
            color,
        });
    }

    let flash = flight.travel().depth().powi(12) as f32;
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
    flight: &Flight,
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
    let universe = &painter.snapshot.universe;
    let government = universe
        .get(planet)
        .and_then(|it| it.government)
        .or(flight.system().government);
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
            universe.name(planet),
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
