//! All that flies in a system, in the game's order: rocks, flotsam, ships, shots and effects.

mod preload;
mod rocks;
mod ships;
mod shots;

use skywright_flight::{Motion, Ship, ShipId, Sky};
use skywright_universe::{FRAMES_PER_SECOND, Swizzle};

use super::{Afterimage, Scene, paint_flash};
use crate::graphics::ship::SpritePainter;
use crate::graphics::{Canvas, Look};

/// The moving part of a scene.
pub(crate) struct Bodies<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) sky: &'a Sky,
    pub(crate) flagship: ShipId,
    /// The colours of a ship's government, which it flies unless it has its own.
    pub(crate) livery: &'a dyn Fn(ShipId) -> Option<&'a Swizzle>,
    pub(crate) afterimage: &'a Afterimage,
}

impl<'a> Bodies<'a> {
    pub(crate) fn paint(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        // Images load in the order in which they are asked for, and ships matter most.
        let (others, flagship) = self.crowds(canvas, painter);
        self.paint_rocks(canvas, painter);
        self.paint_flotsam(canvas, painter);
        others.paint(&mut canvas.list);
        flagship.paint(&mut canvas.list);
        self.paint_shots(canvas, painter);
        self.paint_effects(canvas, painter);
        self.paint_cloak_outlines(canvas, painter);
        paint_flash(canvas, self.afterimage.flash());
        self.preload(painter);
    }

    fn ships(&self) -> impl Iterator<Item = (ShipId, &'a Ship)> + use<'a> {
        self.sky.ships().filter(|it| it.1.is_present())
    }

    /// Its age picks its frame, as it does the outline that shots collide with.
    fn aged_look(&self, canvas: &Canvas, motion: Motion, age: f64) -> Look<'a> {
        Look {
            seconds: Some(age / FRAMES_PER_SECOND),
            ..self.scene.look(canvas, motion)
        }
    }
}
