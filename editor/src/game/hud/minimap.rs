//! The piece of the map that shows during a jump.

use egui::Align2;
use glam::Vec2;

use super::kit::Layout;
use super::neighborhood::{Neighborhood, Star};
use super::pen::{Pen, SMALL, glow};
use super::readings::Readings;

const STAR_RADIUS: f32 = 5.0;
/// Half the size of the map. What lies farther out is left off.
const REACH: Vec2 = Vec2::new(150.0, 95.0);

pub(super) fn paint(
    pen: &mut Pen<'_>,
    hud: Layout<'_>,
    around: &Neighborhood,
    readings: &Readings,
) {
    let Some((middle, voyage)) = pen.point(hud, "mini-map").zip(readings.voyage.as_ref()) else {
        return;
    };
    let Some(goal) = around.0.get(&voyage.goal) else {
        return;
    };
    let scale = (REACH * 1.5 / goal.offset.abs()).min_element().min(1.0);
    let from_middle = |offset: Vec2| (offset - goal.offset / 2.0) * scale;
    let is_shown = |it: &&Star| from_middle(it.offset).abs().cmple(REACH).all();
    let place = |offset| middle + from_middle(offset);
    let strength = voyage.prominence * 0.6;
    let [link_color, ink] = ["map link", "bright"].map(|it| glow(pen.color(it), strength));
    for star in around.0.values().filter(is_shown) {
        let center = place(star.offset);
        for other in star
            .links
            .iter()
            .filter_map(|it| around.0.get(it))
            .filter(is_shown)
        {
            let end = place(other.offset);
            let gap = (end - center).clamp_length_max(STAR_RADIUS + 3.0);
            pen.line(center + gap, end - gap, 1.0, link_color.faded(0.6));
        }
        pen.circle(center, STAR_RADIUS, 2.5, glow(star.color, strength));
        if star.has_mission {
            let (direction, color) = (Vec2::from_angle(1.0), pen.color("radar friendly"));
            pen.pointer(
                center - direction * 8.0,
                direction,
                11.0,
                glow(color, strength),
            );
        }
        if let Some(title) = &star.title
            && (star.offset == Vec2::ZERO || std::ptr::eq(star, goal))
        {
            // Each of the two names lies on the side away from the other.
            let (side, align) = match center.x < middle.x {
                true => (-1.0, Align2::RIGHT_CENTER),
                false => (1.0, Align2::LEFT_CENTER),
            };
            pen.write(
                pen.set_line(title, SMALL),
                center + Vec2::X * side * 10.0,
                align,
                ink,
            );
        }
    }
    if let Some(heading) = goal.offset.try_normalize() {
        let gap = heading * (STAR_RADIUS + 3.0);
        let (start, tip) = (place(Vec2::ZERO) + gap, place(goal.offset) - gap);
        pen.line(start, tip - heading * 10.0, 2.0, ink);
        pen.pointer(tip, heading, 10.0, ink);
    }
}
