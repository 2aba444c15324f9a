//! Endless stars, in clusters that are placed by a hash of where they are.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};

pub(crate) const STARS_IN_CLUSTER: u32 = 16;

/// One layer of stars. Several that are drawn at different scales slide past each other.
#[derive(Clone, Copy, Debug)]
pub struct Starfield {
    /// Tells one layer's stars from another's.
    pub seed: u32,
    /// The size of the view.
    pub view: Vec2,
    /// The point of the field that is in the middle of the view.
    pub center: DVec2,
    /// Points of the view for each unit of the field.
    pub scale: f32,
    /// Stars in a square unit of the field.
    pub density: f32,
    /// That of the largest stars.
    pub radius: f32,
    /// That of the largest stars at their middle, from 0 to 1.
    pub brightness: f32,
    /// From one end of each star to the other, for a view that moves.
    pub streak: Vec2,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cluster {
    center: Vec2,
    /// How far its stars lie to each side.
    spread: f32,
    seed: u32,
    streak: Vec2,
    radius: f32,
    brightness: f32,
}

impl Starfield {
    /// Those that may reach into the view: one for each cell of a grid, but anywhere in its cell.
    pub(crate) fn clusters(self) -> impl Iterator<Item = Cluster> {
        /// Bounds the work, whatever the density. Stars this close are as good as fog.
        const SMALLEST_CELL: f32 = 32.0;
        const LARGEST_VIEW: f32 = 16384.0;
        let usual_cell = (STARS_IN_CLUSTER as f32 / self.density).sqrt() * self.scale;
        let cell = f64::from(usual_cell.max(SMALLEST_CELL));
        let origin = self.view.as_dvec2() / 2.0 - self.center * f64::from(self.scale);
        let spread = cell * 0.8;
        let margin = self.streak.abs().as_dvec2() / 2.0 + spread;
        let first = ((-origin - margin) / cell).floor();
        let covered = (self.view.as_dvec2() + margin * 2.0) / cell;
        let counts = match usual_cell.is_finite() && first.is_finite() {
            true => covered.min(DVec2::splat((LARGEST_VIEW / SMALLEST_CELL).into())) + 2.0,
            false => DVec2::ZERO,
        };
        let counts = counts.as_uvec2();
        (0..counts.element_product()).map(move |index| {
            let place = first + DVec2::new((index % counts.x).into(), (index / counts.x).into());
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let hash = hasher.hash_one((self.seed, place.as_i64vec2()));
            let [x, y, ..] = hash.to_be_bytes().map(|byte| f64::from(byte) / 256.0);
            Cluster {
                center: (origin + (place + DVec2::new(x, y)) * cell).as_vec2(),
                spread: spread as f32,
                seed: hash as u32,
                streak: self.streak,
                radius: self.radius,
                brightness: self.brightness,
            }
        })
    }
}
