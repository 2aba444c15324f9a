//! The radar's blips, its corners of the view, and its pointers to other systems.

use glam::Vec2;
use skywright_shaders::Color;

use super::kit::Layout;
use super::pen::Pen;
use super::readings::{Attitude, Readings};

pub(super) fn paint(pen: &mut Pen<'_>, hud: Layout<'_>, readings: &Readings) {
    let Some(center) = pen.point(hud, "radar") else {
        return;
    };
    let [radius, scale, pointer_radius] = ["radar radius", "radar scale", "radar pointer radius"]
        .map(|it| hud.value(it).unwrap_or_default());
    paint_view_corners(pen, center, pen.screen / 2.0 / pen.zoom * scale, radius);
    for blip in &readings.blips {
        let point = center + (blip.offset * scale).clamp_length_max(radius);
        let [red, green, blue, _] = color_of(pen, blip.attitude).0;
        let color = Color::rgb(red, green, blue);
        match blip.is_hollow {
            true => pen.circle(point, blip.radius - 0.5, 1.0, color),
            false => pen.disc(point, blip.radius, color),
        }
    }
    for bearing in &readings.bearings {
        let attitude = match bearing.is_chosen {
            true => Attitude::Special,
            false => Attitude::Inactive,
        };
        let tip = center + bearing.direction * pointer_radius;
        pen.pointer(tip, bearing.direction, 10.0, color_of(pen, attitude));
    }
}

fn color_of(pen: &Pen<'_>, attitude: Attitude) -> Color {
    pen.color(&format!("radar {}", attitude.word()))
}

fn paint_view_corners(pen: &mut Pen<'_>, center: Vec2, half_view: Vec2, radius: f32) {
    if half_view.length() > radius {
        return;
    }
    let (color, arm) = (
        pen.color("radar viewport"),
        (half_view.min_element() / 2.0).min(6.0),
    );
    for side in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(Vec2::from) {
        let corner = center + half_view * side;
        for axis in Vec2::AXES {
            pen.line(corner, corner - axis * side * arm, 1.0, color);
        }
    }
}
