//! What marks a target out: in space, and on its own dial.

use std::f32::consts::TAU;

use glam::Vec2;
use skywright_shaders::{Color, Finish, Layer};

use super::kit::Layout;
use super::pen::{Pen, SMALL};
use super::readings::{Bracket, Target};

pub(super) fn paint_bracket(pen: &mut Pen<'_>, bracket: &Bracket) {
    let color = pen.color(&bracket.color);
    for index in 0..bracket.count {
        let turn = Vec2::from_angle(TAU * f32::from(index) / f32::from(bracket.count));
        let outward = turn.rotate(bracket.direction);
        let tip = (bracket.offset + outward * bracket.radius) * pen.zoom;
        pen.pointer(tip, -outward, 13.0, color);
    }
}

/// Rings that close around the target, from the side that faces the flagship.
pub(super) fn paint_scans(pen: &Pen<'_>, target: &Target) {
    let toward_us = -target.offset.normalize_or(Vec2::Y);
    let radius = (target.radius.max(20.0) + 10.0) * pen.zoom;
    let rings = [("overlay outfit scan", 4.0), ("overlay cargo scan", 0.0)];
    for ((color, gap), share) in rings.into_iter().zip(target.scans) {
        let spoke = toward_us * (radius + gap);
        pen.arc(
            target.offset * pen.zoom,
            spoke,
            share,
            2.0,
            pen.color(color),
        );
    }
}

/// The way to the target, on the rim of its dial.
pub(super) fn paint_direction(pen: &mut Pen<'_>, hud: Layout<'_>, target: &Target) {
    /// Any nearer, and the pointer would only spin.
    const NEAREST: f32 = 20.0;
    if let Some(center) = pen.point(hud, "target")
        && target.offset.length() > NEAREST
    {
        let direction = target.offset.normalize_or_zero();
        let tip = center + direction * hud.value("target radius").unwrap_or_default();
        pen.pointer(tip, direction, 10.0, Color::WHITE);
    }
}

/// A mark in the target's colours on either side of its government's name.
pub(super) fn paint_faction(pen: &mut Pen<'_>, hud: Layout<'_>, target: &Target) {
    let center = pen.point(hud, "faction markers");
    let Some(center) = center.filter(|_| !target.government.is_empty()) else {
        return;
    };
    let mut elements = hud.interface.elements.iter();
    let name = elements.find(|it| &*it.name == "target government");
    let room = name.and_then(|it| it.text_width(pen.screen.as_dvec2()));
    let width = pen.set_line(&target.government, SMALL).size.x;
    let width = room.map_or(width, |it| width.min(it as f32));
    let (mut marks, mut finish) = (Layer::default(), Finish::default());
    finish.swizzle = target.swizzle.unwrap_or(finish.swizzle);
    for (sprite, side) in [("ui/faction left", -1.0), ("ui/faction right", 1.0)] {
        let Some(mark) = pen.texture(sprite) else {
            continue;
        };
        let reach = ((width + mark.size().x) / 2.0).ceil() + 1.0;
        let picture = pen.picture(center + Vec2::X * side * reach, mark.size());
        marks.sprite(&mark, picture, finish);
    }
    pen.canvas.list.layer(marks);
}
