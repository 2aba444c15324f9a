//! The veil over a map.

use egui::{Pos2, Rect, vec2};
use glam::UVec2;
use skywright_shaders::{Pixels, Renderer, Texture};

/// The mask that clears fog within `clearing` of these points, and the part of the galaxy that it covers.
pub(crate) fn fog_mask(
    positions: &[Pos2],
    clearing: f32,
    renderer: &Renderer,
) -> Option<(Texture, Rect)> {
    const SMALLEST_CELL: f32 = 40.0;
    const MOST_CELLS: f32 = 512.0;
    let bounds = Some(Rect::from_points(positions).expand(clearing)).filter(Rect::is_finite)?;
    let cell = (bounds.size().max_elem() / MOST_CELLS).max(SMALLEST_CELL);
    let [columns, rows] =
        [bounds.width(), bounds.height()].map(|side| (side / cell).ceil() as usize);

    let mut texels = vec![[0_u8; 4]; columns * rows];
    let radius = clearing / cell;
    for center in positions
        .iter()
        .map(|&position| (position - bounds.min) / cell)
    {
        let around = |middle: f32, count: usize| {
            (middle - radius) as usize..((middle + radius) as usize + 1).min(count)
        };
        for row in around(center.y, rows) {
            for column in around(center.x, columns) {
                let distance = (vec2(column as f32 + 0.5, row as f32 + 0.5) - center).length();
                let [red, ..] = &mut texels[row * columns + column];
                *red = (*red).max((1.6 * (1.0 - distance / radius) * 255.0) as u8);
            }
        }
    }
    let size = UVec2::new(columns as u32, rows as u32);
    let texture = renderer.upload(&[Pixels {
        size,
        bytes: texels.as_flattened(),
    }]);
    Some((
        texture,
        Rect::from_min_size(bounds.min, vec2(columns as f32, rows as f32) * cell),
    ))
}
