//! Finding room for names among the stars.

use egui::{Align2, Pos2, Rect, Vec2, vec2};

/// Hands out places for labels, first come first served, so that nothing overlaps.
pub(crate) struct LabelPlacer {
    taken: Vec<Rect>,
    star_radius: f32,
}

impl LabelPlacer {
    pub(crate) fn new(stars: impl IntoIterator<Item = Pos2>, star_radius: f32) -> Self {
        let square = |center| Rect::from_center_size(center, Vec2::splat(star_radius * 2.0));
        Self {
            taken: stars.into_iter().map(square).collect(),
            star_radius,
        }
    }

    /// A free place beside `star`. One that `insists` is placed even over other things.
    pub(crate) fn place(&mut self, star: Pos2, size: Vec2, insists: bool) -> Option<Rect> {
        self.place_beside(star, self.star_radius, size, insists)
    }

    /// Likewise, beside something of another size.
    pub(crate) fn place_beside(
        &mut self,
        star: Pos2,
        radius: f32,
        size: Vec2,
        insists: bool,
    ) -> Option<Rect> {
        let gap = radius + if insists { 9.0 } else { 3.0 };
        let candidates = [
            (Align2::LEFT_CENTER, vec2(gap, 0.0)),
            (Align2::RIGHT_CENTER, vec2(-gap, 0.0)),
            (Align2::CENTER_BOTTOM, vec2(0.0, -gap)),
            (Align2::CENTER_TOP, vec2(0.0, gap)),
        ]
        .map(|(align, offset)| align.anchor_size(star + offset, size));
        let is_free = |rect: &&Rect| !self.taken.iter().any(|other| other.intersects(**rect));
        let found = *candidates
            .iter()
            .find(is_free)
            .or(candidates.first().filter(|_| insists))?;
        self.taken.push(found.expand2(vec2(3.0, 0.0)));
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn labels_dodge_stars_and_each_other_or_are_left_out() {
        let (star, size) = (pos2(0.0, 0.0), vec2(10.0, 6.0));
        let mut placer = LabelPlacer::new([star, pos2(14.0, 0.0)], 4.0);
        let centers = [(); 4].map(|()| placer.place(star, size, false).map(|it| it.center()));
        assert_eq!(
            centers,
            [
                Some(pos2(-12.0, 0.0)),
                Some(pos2(0.0, -10.0)),
                Some(pos2(0.0, 10.0)),
                None
            ]
        );
        assert!(placer.place(star, size, true).is_some());
    }
}
