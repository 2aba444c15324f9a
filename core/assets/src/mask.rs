//! The outline that shots collide with.

use glam::{DVec2, IVec2};
use image::RgbaImage;

/// How far an outline may stray from the edge of the pixels. The game allows one unit of space,
/// and draws ships at half size.
const TOLERANCE: f64 = 2.0;

/// The shape of a sprite, as polygons around all that is not wholly transparent.
///
/// Points are pixels from the middle of the image, with y toward its bottom, as hardpoints are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    outlines: Vec<Vec<DVec2>>,
}

impl Mask {
    /// Whether the game gives a sprite of this name a mask. Shots pass through any other.
    pub fn is_made_for(sprite: &str) -> bool {
        sprite.starts_with("ship/") || sprite.starts_with("asteroid/")
    }

    /// Traces an image. Specks and hairlines, which simplify to no area, are left out.
    pub fn of(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        let number = |pixel: IVec2| pixel.y as usize * width as usize + pixel.x as usize;
        // Every loop, around a piece or around a hole, passes over the top of some pixel.
        let mut is_top_traced = vec![false; width as usize * height as usize];
        let mut outlines = Vec::new();
        for pixel in (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y).into()))
        {
            let first = Side {
                pixel,
                outward: IVec2::NEG_Y,
            };
            if !first.is_edge(image) || is_top_traced[number(pixel)] {
                continue;
            }
            let sides = std::iter::successors(Some(first), |side| {
                Some(side.next(image)).filter(|&it| it != first)
            });
            let mut edge = Vec::new();
            for side in sides {
                is_top_traced[number(side.pixel)] |= side.outward == IVec2::NEG_Y;
                edge.push(side.point(image));
            }
            outlines.extend(Some(simplified(&edge)).filter(|it| it.len() > 2));
        }
        Self { outlines }
    }

    /// Its polygons: clockwise around each piece, and the other way around each hole.
    pub fn outlines(&self) -> &[Vec<DVec2>] {
        &self.outlines
    }

    /// The ends of every side of every polygon.
    pub fn segments(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.outlines.iter().flat_map(|corners| {
            let following = corners.iter().cycle().skip(1);
            corners.iter().zip(following).map(|(&a, &b)| [a, b])
        })
    }

    /// In square pixels, without its holes.
    pub fn area(&self) -> f64 {
        self.segments().map(|[a, b]| a.perp_dot(b) / 2.0).sum()
    }

    /// The least and the greatest y at which it meets an upright line, if it does.
    pub fn extent_at(&self, x: f64) -> Option<[f64; 2]> {
        self.segments()
            .filter(|[a, b]| (a.x <= x) != (b.x <= x))
            .map(|[a, b]| [a.lerp(b, (x - a.x) / (b.x - a.x)).y; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// One of the four sides of a pixel.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    pixel: IVec2,
    outward: IVec2,
}

impl Side {
    fn is_edge(self, image: &RgbaImage) -> bool {
        alpha(image, self.pixel) > 0 && alpha(image, self.pixel + self.outward) == 0
    }

    /// The side after this one, with the shape on the right. Pixels that share a corner are joined.
    fn next(self, image: &RgbaImage) -> Self {
        let forward = self.outward.perp();
        let ahead = self.pixel + forward;
        let (pixel, outward) = if alpha(image, ahead + self.outward) > 0 {
            (ahead + self.outward, -forward)
        } else if alpha(image, ahead) > 0 {
            (ahead, self.outward)
        } else {
            (self.pixel, forward)
        };
        Self { pixel, outward }
    }

    /// Where the shape ends: on this side for an opaque pixel, and further in for a fainter one.
    fn point(self, image: &RgbaImage) -> DVec2 {
        let middle = DVec2::new(image.width().into(), image.height().into()) / 2.0;
        let cover = f64::from(alpha(image, self.pixel)) / 255.0;
        self.pixel.as_dvec2() + 0.5 + self.outward.as_dvec2() * (cover - 0.5) - middle
    }
}

fn alpha(image: &RgbaImage, pixel: IVec2) -> u8 {
    // A negative number becomes a huge one, which is outside too.
    let pixel = image.get_pixel_checked(pixel.x as u32, pixel.y as u32);
    pixel.map_or(0, |it| it[3])
}

/// The fewest corners of a loop that Douglas and Peucker's method leaves.
fn simplified(edge: &[DVec2]) -> Vec<DVec2> {
    let point = |index: usize| edge[index % edge.len()];
    let farthest = |range: std::ops::Range<usize>, from: [DVec2; 2]| {
        let distances = range.map(|index| (index, distance_to(from, point(index))));
        distances.max_by(|a, b| a.1.total_cmp(&b.1))
    };
    // The point that is farthest from any other is a corner, so the loop may be cut there.
    let Some((start, _)) = farthest(0..edge.len(), [DVec2::ZERO; 2]) else {
        return Vec::new();
    };
    let (mut corners, mut stretches) = (Vec::new(), vec![(start, start + edge.len())]);
    while let Some((first, last)) = stretches.pop() {
        match farthest(first + 1..last, [point(first), point(last)]) {
            Some((corner, distance)) if distance >= TOLERANCE => {
                stretches.extend([(corner, last), (first, corner)])
            }
            _ => corners.push(point(first)),
        }
    }
    corners
}

fn distance_to([start, end]: [DVec2; 2], point: DVec2) -> f64 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    /// `alpha` is given the middle of each pixel, from the middle of the image.
    fn mask(side: u32, alpha: impl Fn(DVec2) -> u8) -> Mask {
        Mask::of(&RgbaImage::from_fn(side, side, |x, y| {
            let point = DVec2::new(x.into(), y.into()) + 0.5 - f64::from(side) / 2.0;
            Rgba([9, 9, 9, alpha(point)])
        }))
    }

    fn solid(side: u32, is_inside: impl Fn(DVec2) -> bool) -> Mask {
        mask(side, |it| if is_inside(it) { 255 } else { 0 })
    }

    #[track_caller]
    fn assert_near(actual: f64, expected: f64, margin: f64) {
        assert!((actual - expected).abs() <= margin, "{actual}");
    }

    #[test]
    fn a_box_has_four_corners_even_if_it_fills_the_image() {
        for side in [40, 64] {
            let mask = solid(side, |it| it.x.abs() < 10.0 && it.y.abs() < 20.0);
            let [corners] = mask.outlines() else {
                panic!("{mask:?}")
            };
            assert_eq!(corners.len(), 4);
            for corner in corners {
                assert_near(corner.abs().distance(DVec2::new(10.0, 20.0)), 0.0, 0.5);
            }
            assert_near(mask.area(), 800.0, 30.0);
            assert_eq!(mask.extent_at(10.5), None);
        }
    }

    #[test]
    fn a_disc_is_within_the_tolerance_of_its_circle_with_few_corners() {
        let mask = solid(128, |it| it.length() < 50.0);
        assert!((12..=20).contains(&mask.segments().count()));
        for [a, b] in mask.segments() {
            assert_near(a.length(), 50.0, 0.5);
            assert_near(a.midpoint(b).length(), 50.0, TOLERANCE + 0.5);
        }
    }

    #[test]
    fn the_faintest_pixel_counts_and_pulls_the_edge_in() {
        let [top, bottom] = mask(40, |_| 1).extent_at(0.0).unwrap();
        assert_near(top, -19.0, 0.5);
        assert_near(bottom, 19.0, 0.5);
    }

    #[test]
    fn pieces_and_holes_have_outlines_of_their_own() {
        let frame = solid(64, |it| (10.0..30.0).contains(&it.abs().max_element()));
        assert_eq!(frame.outlines().len(), 2);
        assert_near(frame.area(), 3600.0 - 400.0, 80.0);
        let pods = solid(64, |it| it.x.abs() > 12.0);
        assert_eq!((pods.outlines().len(), pods.extent_at(0.0)), (2, None));
        let bow_tie = solid(64, |it| it.x * it.y > 0.0);
        assert_eq!(bow_tie.outlines().len(), 1);
    }

    #[test]
    fn nothing_a_speck_and_a_hairline_have_no_outline() {
        assert_eq!(solid(0, |_| true), Mask::default());
        assert_eq!(solid(8, |_| false), Mask::default());
        assert_eq!(solid(9, |it| it == DVec2::ZERO), Mask::default());
        assert_eq!(solid(31, |it| it.x == 0.0), Mask::default());
    }
}
