//! The outlines that shots collide with.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::DVec2;
use rustc_hash::FxHashMap;
use skywright_universe::{FRAMES_PER_SECOND, Sprite};

use crate::{Angle, Motion, sane};

/// The ends of one side of an outline.
type Edge = [DVec2; 2];

/// Where sprites come from. The simulation waits for each answer, so that no disk decides a collision.
pub trait Pictures: Send + Sync {
    /// The size of a sprite in its pixels, and how many frames it has.
    fn measure(&self, sprite: &str) -> Option<(DVec2, usize)>;

    /// The sides of the polygons around one frame, in its pixels from its middle.
    fn trace(&self, sprite: &str, frame: usize) -> Vec<Edge>;
}

/// The outlines that have been asked for. Copies of a game share one.
pub struct Gallery {
    pictures: Box<dyn Pictures>,
    known: Mutex<FxHashMap<Arc<str>, Arc<Tracing>>>,
}

impl std::fmt::Debug for Gallery {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Gallery").finish_non_exhaustive()
    }
}

#[derive(Debug, Default)]
struct Tracing {
    size: DVec2,
    /// Each is traced when a shot first comes near it.
    frames: Box<[OnceLock<Vec<Edge>>]>,
}

impl Gallery {
    /// One that has traced nothing yet.
    pub fn new(pictures: impl Pictures + 'static) -> Arc<Self> {
        Arc::new(Self {
            pictures: Box::new(pictures),
            known: Mutex::default(),
        })
    }

    /// The shape of what is drawn with a sprite. One that is missing has none, and cannot be hit.
    pub fn shape(self: &Arc<Self>, sprite: Option<&Sprite>) -> Shape {
        /// Bounds the cells of the grid that one body takes up.
        const LARGEST_REACH: f64 = 4000.0;
        let sprite = sprite.cloned().unwrap_or_else(|| Sprite::named(""));
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let tracing = Arc::clone(known.entry(Arc::clone(&sprite.name)).or_insert_with(|| {
            let (size, frames) = self.pictures.measure(&sprite.name).unwrap_or_default();
            Arc::new(Tracing {
                size,
                frames: (0..frames).map(|_| OnceLock::new()).collect(),
            })
        }));
        // The game draws all that flies at half size.
        let scale = (sprite.scale.map(sane) / 2.0).max(DVec2::splat(1e-6));
        let size = tracing.size * scale;
        Shape {
            reach: (size.length() / 2.0).min(LARGEST_REACH),
            size,
            scale,
            sprite,
            tracing,
            gallery: Arc::clone(self),
        }
    }
}

/// How much space a ship or a rock takes up.
#[derive(Clone, Debug)]
pub struct Shape {
    /// How it looks.
    pub sprite: Sprite,
    /// Its width and length in space.
    pub size: DVec2,
    /// Nothing of it is farther from its middle.
    pub reach: f64,
    scale: DVec2,
    tracing: Arc<Tracing>,
    gallery: Arc<Gallery>,
}

impl Shape {
    /// The radius of a circle of about its size.
    pub fn radius(&self) -> f64 {
        (self.size.element_sum() / 4.0).min(self.reach)
    }

    /// The sides of the outline that shots hit, as if it faced up. `age` picks the frame of its animation.
    pub fn outline(&self, age: f64) -> impl Iterator<Item = [DVec2; 2]> {
        self.edges(age)
            .iter()
            .map(|side| side.map(|it| it * self.scale))
    }

    /// How far along a path it is first touched, from 0 to 1. `age` picks the frame of its animation.
    pub(crate) fn crossing(
        &self,
        body: &Motion,
        age: f64,
        from: DVec2,
        path: DVec2,
    ) -> Option<f64> {
        let from = from - body.position;
        if nearest_approach(from, path) >= self.reach {
            return None;
        }
        let upright = body.facing.unit().perp() * DVec2::new(1.0, -1.0);
        let [from, path] = [from, path].map(|it| upright.rotate(it) / self.scale);
        let (corner, end) = (self.tracing.size / 2.0, from + path);
        if from.min(end).cmpgt(corner).any() || from.max(end).cmplt(-corner).any() {
            return None;
        }
        // Only the few sides that its line passes through matter. It begins inside if an odd number lie behind it.
        let line = if path == DVec2::ZERO {
            DVec2::X * f64::MIN_POSITIVE.sqrt()
        } else {
            path
        };
        let (mut is_inside, mut first) = (false, f64::INFINITY);
        for &[start, end] in self.edges(age) {
            let (start, end) = (start - from, end - from);
            if (line.perp_dot(start) < 0.0) != (line.perp_dot(end) < 0.0) {
                match start.perp_dot(end) / line.perp_dot(end - start) {
                    ..0.0 => is_inside ^= true,
                    along => first = first.min(along),
                }
            }
        }
        if is_inside {
            Some(0.0)
        } else {
            Some(first).filter(|&it| it < 1.0)
        }
    }

    /// How far a point is from its edge, or 0 from within.
    pub(crate) fn distance(&self, body: &Motion, age: f64, point: DVec2) -> f64 {
        if self.crossing(body, age, point, DVec2::ZERO).is_some() {
            return 0.0;
        }
        let (point, edges) = (
            Angle::from_degrees(-body.facing.degrees()).rotate(point - body.position),
            self.edges(age),
        );
        let distances = edges.iter().map(|&[start, end]| {
            nearest_approach(start * self.scale - point, (end - start) * self.scale)
        });
        distances.fold(f64::INFINITY, f64::min)
    }

    /// How far its outline reaches from its middle.
    pub(crate) fn extent(&self, age: f64) -> f64 {
        self.edges(age)
            .iter()
            .map(|it| (it[0] * self.scale).length())
            .fold(0.0, f64::max)
    }

    /// A place on its edge, as if it faced up. `which` goes from 0 to 1.
    pub(crate) fn rim(&self, which: f64) -> DVec2 {
        let edges = self.edges(0.0);
        let place = which * edges.len() as f64;
        edges.get(place as usize).map_or(DVec2::ZERO, |it| {
            it[0].lerp(it[1], place.fract()) * self.scale
        })
    }

    fn edges(&self, age: f64) -> &[Edge] {
        let frames = &self.tracing.frames;
        let frame = self.sprite.frame_at(age / FRAMES_PER_SECOND, frames.len());
        frames.get(frame).map_or(&[], |it| {
            it.get_or_init(|| self.gallery.pictures.trace(&self.sprite.name, frame))
        })
    }
}

/// How near to the origin a path comes.
pub(crate) fn nearest_approach(from: DVec2, path: DVec2) -> f64 {
    let share = -from.dot(path) / path.length_squared().max(f64::MIN_POSITIVE);
    (from + path * share.clamp(0.0, 1.0)).length()
}
