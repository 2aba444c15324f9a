//! The stars and the haze behind a system. Both are endless, and made from a hash rather than stored.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Motion};
use skywright_shaders::Starfield;
use skywright_universe::{Sprite, System};

use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Canvas, Look, bounded};

/// How fast each layer of stars slides past, beside the planets, and its share of the stars.
const STAR_LAYERS: [(f32, f32); 3] = [(0.7, 0.75), (0.8, 0.2), (0.87, 0.1)];
/// In a square unit, as in the game.
const STAR_DENSITY: f32 = 1.0 / 1024.0;

const USUAL_HAZE: &str = "_menu/haze";
const HAZE_PARALLAX: f32 = 0.9;
/// Units of space for each pixel of a cloud, and between the middles of two.
const HAZE_SCALE: f32 = 4.0;
const HAZE_SPACING: f32 = 1650.0;

/// A system's stars and haze, as a camera sees them that is at a place and moves.
pub(crate) fn paint_sky(
    canvas: &mut Canvas,
    system: &System,
    camera: Motion,
    zoom: f32,
    painter: &mut SpritePainter<'_>,
) {
    let center = bounded(camera.position);
    let density = system.starfield_density.unwrap_or(1.0) as f32 * STAR_DENSITY;
    for (seed, (parallax, share)) in (0..).zip(STAR_LAYERS) {
        let scale = zoom * parallax;
        canvas.list.starfield(Starfield {
            seed,
            view: canvas.size(),
            center: center.as_dvec2(),
            scale,
            density: density * share,
            // They shrink less than the view does, or from afar they would vanish.
            radius: 1.8 * scale.powf(0.25),
            brightness: 0.05 + 0.44 * scale.sqrt().min(1.0),
            streak: (bounded(camera.velocity) * scale * 1.4).clamp_length_max(600.0),
        });
    }
    let usual = Sprite::named(USUAL_HAZE);
    let haze = system.haze.as_ref().unwrap_or(&usual);
    paint_haze(canvas, haze, center, zoom * HAZE_PARALLAX, painter);
}

/// Overlapping clouds, each moved and turned another way so that no pattern shows.
fn paint_haze(
    canvas: &mut Canvas,
    haze: &Sprite,
    center: Vec2,
    zoom: f32,
    painter: &mut SpritePainter<'_>,
) {
    /// Bounds the work for a cloud, or a view, of any size.
    const FARTHEST_CELL: f32 = 16.0;
    let pose = Pose {
        center: Vec2::ZERO,
        facing: Angle::default(),
        scale: zoom * HAZE_SCALE,
    };
    let Some(cloud) = painter.place(haze, Look::at(pose)) else {
        return;
    };
    let radius = cloud.picture.size.length() / 2.0;
    let reach = (canvas.size() / 2.0 + radius) / (zoom * HAZE_SPACING);
    let reach = reach.min(Vec2::splat(FARTHEST_CELL)).ceil().as_ivec2();
    let middle = (center / HAZE_SPACING).round().as_ivec2();
    for y in middle.y - reach.y..=middle.y + reach.y {
        for x in middle.x - reach.x..=middle.x + reach.x {
            let [right, down, turn, luck] = chances((x, y));
            let cell = DVec2::new(x.into(), y.into()) + (DVec2::new(right, down) - 0.5) * 0.55;
            let pose = Pose {
                center: canvas.size() / 2.0 + (cell.as_vec2() * HAZE_SPACING - center) * zoom,
                facing: Angle::from_degrees(turn * 360.0),
                ..pose
            };
            let seconds = Some(painter.seconds + luck * 60.0);
            if canvas.shows(pose.center, radius)
                && let Some(cloud) = painter.place(
                    haze,
                    Look {
                        seconds,
                        ..Look::at(pose)
                    },
                )
            {
                canvas.list.sprite(&cloud.texture, cloud.picture);
            }
        }
    }
}

/// Numbers from 0 to 1 that look random, and are always the same for one thing.
pub(super) fn chances(thing: impl Hash) -> [f64; 4] {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(thing);
    [0, 16, 32, 48].map(|shift| f64::from((hash >> shift) as u16) / 65536.0)
}
