//! Endless stars, made from a hash of where they are rather than stored.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{DVec2, I64Vec2, Vec2};
use skywright_shaders::{Color, Line};

use crate::graphics::{Canvas, bounded};

/// Each cell of each layer holds at most one star.
const CELL: f64 = 110.0;
/// How fast each layer slides past, beside the planets, and how bright it is.
const LAYERS: [(f64, f32); 3] = [(0.35, 0.4), (0.6, 0.6), (0.9, 0.95)];

/// Draws the stars around `camera`. Each is drawn out along `streak`.
pub(super) fn paint(canvas: &mut Canvas, camera: DVec2, streak: Vec2, density: f64) {
    let half_view = canvas.size().as_dvec2() / 2.0;
    let reach = half_view + streak.abs().as_dvec2();
    for (layer, (parallax, brightness)) in LAYERS.into_iter().enumerate() {
        let center = bounded(camera).as_dvec2() * parallax;
        let [first, last] =
            [center - reach, center + reach].map(|corner| (corner / CELL).floor().as_i64vec2());
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)))
        {
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((layer, cell));
            let [x, y, presence, glow, warmth, ..] =
                hash.to_le_bytes().map(|byte| f32::from(byte) / 256.0);
            if f64::from(presence) >= density * 0.8 {
                continue;
            }
            let point = ((cell.as_dvec2() + Vec2::new(x, y).as_dvec2()) * CELL - center
                + half_view)
                .as_vec2();
            let color = Color::rgb(0.8 + 0.2 * warmth, 0.88, 1.0 - 0.2 * warmth)
                .faded(brightness * (0.35 + 0.65 * glow));
            let tail = point + streak * parallax as f32;
            canvas.list.line(Line {
                start: point,
                end: tail,
                width: 1.2 + glow * brightness,
                start_color: color,
                end_color: color.faded(0.25),
            });
        }
    }
}
