//! The rings and names that fade in around a planet as the flagship nears it.

use egui::Align2;
use glam::Vec2;

use super::pen::{LARGE, Pen, SMALL, glow};
use super::readings::{Label, World};

/// From the planet's edge to its two rings.
const RINGS: [f32; 2] = [10.0, 16.0];
const LEADER_LENGTH: f32 = 60.0;

pub(super) fn paint(pen: &mut Pen<'_>, worlds: &[World]) {
    for world in worlds {
        let gap = (world.offset.length() - world.radius) * pen.zoom;
        let strength = (0.6 - gap / 1000.0).min(0.5);
        if let Some(label) = world.label.as_ref().filter(|_| strength > 0.0) {
            paint_label(pen, world, label, strength, worlds);
        }
    }
}

fn paint_label(pen: &mut Pen<'_>, world: &World, label: &Label, strength: f32, all: &[World]) {
    let (center, radius) = (world.offset * pen.zoom, world.radius * pen.zoom);
    let color = glow(label.color, strength);
    let name = pen.set_line(&label.name, LARGE);
    let owner = label.government.as_ref();
    let owner = owner.map(|it| pen.set_line(&format!("({it})"), SMALL));
    let width = name.size.x.max(owner.as_ref().map_or(0.0, |it| it.size.x));
    let outward = clear_side(world, all, width, pen.zoom);

    pen.arc(center, outward * (radius + RINGS[0]), 0.9, 3.6, color);
    let lag = Vec2::from_angle(-6.0 / radius.max(6.0));
    pen.arc(
        center,
        lag.rotate(outward) * (radius + RINGS[1]),
        0.6,
        1.6,
        color,
    );
    let foot = center + outward * (radius + RINGS[0] + 2.0);
    let end = foot + outward * LEADER_LENGTH;
    pen.line(foot, end, 1.6, color);
    let middle = end + Vec2::X * (width / 2.0 + 3.0).copysign(outward.x);
    let first_line = middle - Vec2::Y * if owner.is_some() { 27.0 } else { 0.0 };
    pen.write(name, first_line, Align2::CENTER_CENTER, color);
    if let Some(owner) = owner {
        pen.write(owner, middle - Vec2::Y * 9.0, Align2::CENTER_CENTER, color);
    }

    let reach = radius + 25.0;
    for barb in 1..=label.barbs {
        let direction = Vec2::from_angle(0.63 + f32::from(barb) * 14.0 / reach).rotate(outward);
        pen.pointer(center + direction * reach, direction, 15.0, color);
    }
}

/// The first diagonal on which a name of this width lies on no other world.
fn clear_side(world: &World, all: &[World], width: f32, zoom: f32) -> Vec2 {
    const MARGIN: f32 = 30.0;
    let sides = [[1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0]];
    let sides = sides.map(|it| Vec2::from(it) * Vec2::from_angle(30_f32.to_radians()));
    let is_clear = |side: &Vec2| {
        let near = world.offset * zoom + *side * (world.radius * zoom + RINGS[0] + LEADER_LENGTH);
        let far = near + Vec2::X * width.copysign(side.x);
        all.iter()
            .filter(|it| !std::ptr::eq(*it, world))
            .all(|other| {
                let center = other.offset * zoom;
                let nearest = center.max(near.min(far)).min(near.max(far));
                center.distance(nearest) > other.radius * zoom + MARGIN
            })
    };
    sides.into_iter().find(is_clear).unwrap_or(sides[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_dodges_a_moon() {
        let world = |x, y, radius| World {
            offset: Vec2::new(x, y),
            radius,
            label: None,
        };
        let worlds = [world(0.0, 0.0, 100.0), world(220.0, -90.0, 20.0)];
        let side = |count| clear_side(&worlds[0], &worlds[..count], 80.0, 1.0).signum();
        assert_eq!([side(1), side(2)], [Vec2::new(1.0, -1.0), Vec2::ONE]);
    }
}
