//! The lines that arrows follow, and where along them their captions stand.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Rect, Stroke, vec2};

use super::chart::{Arrow, Card, FONT_SIZE};

pub(super) const CAPTION_SIZE: f32 = FONT_SIZE * 0.88;

pub(super) fn curve(points: &[Pos2]) -> Vec<Pos2> {
    const PIECES: u8 = 16;
    let mut line = points[..1].to_vec();
    for &[from, to] in points.array_windows() {
        if (from.x - to.x).abs() > 0.5 {
            let pull = vec2(0.0, (to.y - from.y) * 0.6);
            let bend = CubicBezierShape::from_points_stroke(
                [from, from + pull, to - pull, to],
                false,
                Color32::TRANSPARENT,
                Stroke::NONE,
            );
            line.extend((1..PIECES).map(|piece| bend.sample(f32::from(piece) / f32::from(PIECES))));
        }
        line.push(to);
    }
    line
}

/// Puts each caption at the free place nearest to where its arrow has parted from its siblings.
/// One that has no such place is left out.
pub(super) fn place_captions(arrows: &mut [Arrow], cards: &[Card]) {
    const STRIDE: f32 = 6.0;
    let mut taken: Vec<Rect> = Vec::new();
    for arrow in arrows.iter_mut().filter(|it| !it.caption.is_empty()) {
        let line = curve(&arrow.points[..arrow.points.len().min(6)]);
        let places: Vec<_> = line
            .array_windows()
            .flat_map(|&[a, b]| {
                let count = (a.distance(b) / STRIDE).ceil().max(1.0);
                (0..count as u16).map(move |it| a.lerp(b, f32::from(it) / count))
            })
            .collect();
        let first_bend = line
            .array_windows()
            .position(|[a, b]| a.x != b.x)
            .filter(|&it| it < 2);
        let best = match first_bend.and_then(|it| line.get(it + 8)) {
            Some(&point) => point,
            None => line[0].lerp(line[line.len().min(2) - 1], 0.45),
        };
        let size = vec2(
            arrow.caption.len() as f32 * CAPTION_SIZE * 0.5 + 6.0,
            CAPTION_SIZE + 1.0,
        );
        let region = Rect::from_points(&line).expand2(size);
        let obstacles: Vec<_> = cards
            .iter()
            .map(|it| &it.rect)
            .chain(&taken)
            .filter(|it| it.intersects(region))
            .collect();
        let is_free = |&it: &Pos2| {
            !obstacles
                .iter()
                .any(|other| other.intersects(Rect::from_center_size(it, size)))
        };
        let free = [best].into_iter().chain(places).filter(is_free);
        arrow.caption_middle =
            free.min_by(|a, b| a.distance_sq(best).total_cmp(&b.distance_sq(best)));
        taken.extend(
            arrow
                .caption_middle
                .map(|it| Rect::from_center_size(it, size)),
        );
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn captions_of_arrows_that_run_together_stand_apart() {
        let mut arrows = [0.0, 4.0].map(|x| {
            let mut arrow = Arrow::new([0, 1], Color32::RED, "blocks", false);
            arrow.points = vec![pos2(x, 0.0), pos2(x, 100.0)];
            arrow
        });
        place_captions(&mut arrows, &[]);
        let [first, second] = arrows.map(|it| it.caption_middle.unwrap().y);
        assert!((first - second).abs() > CAPTION_SIZE);
    }
}
