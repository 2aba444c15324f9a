//! Any number of ships, in few draw calls.
//!
//! Ships share a deck, and so share its draw calls, unless they overlap. Then the later goes on a
//! higher deck, or the turrets of the one would show through the hull of the other.

use glam::{UVec2, Vec2};
use skywright_shaders::{DrawList, Pointer};

use crate::graphics::ship::{Deck, Figure, SpritePainter};
use crate::graphics::{Unavailable, ink};
use crate::theme;

/// In a deeper pile than this, the parts of the topmost ships are interleaved.
pub(super) const DECKS: usize = 4;
/// Overlaps are found on a grid of squares that are so many points wide.
const CELL: f32 = 32.0;

pub(super) struct Crowd {
    view: Vec2,
    decks: [Deck; DECKS],
    cells: UVec2,
    /// For each cell, by rows, the lowest deck that is free above it.
    heights: Vec<usize>,
    /// For the ships that have no image.
    stand_ins: Vec<Pointer>,
}

impl Crowd {
    pub(super) fn new(view: Vec2) -> Self {
        let cells = (view / CELL).as_uvec2() + 1;
        Self {
            view,
            decks: Default::default(),
            cells,
            heights: vec![0; cells.element_product() as usize],
            stand_ins: Vec::new(),
        }
    }

    /// Adds a ship over those that are there.
    pub(super) fn add(&mut self, figure: &Figure<'_>, painter: &mut SpritePainter<'_>) {
        /// How far flares may reach past a hull, in pixels of its image.
        const FLARE_LENGTH: f32 = 400.0;
        let pose = figure.look.pose;
        let sprite = figure.loadout.ship.sprite.as_ref();
        let hull = sprite.ok_or(Unavailable::Missing).and_then(|sprite| {
            let texture = painter
                .images
                .scaled(painter.snapshot, &sprite.name, pose.scale)?;
            Ok(pose.picture(sprite, texture.size()).size)
        });
        let radius = match hull {
            Ok(size) => size.max_element() / 2.0,
            Err(Unavailable::Loading) => return,
            Err(_) => {
                self.stand_ins.push(Pointer {
                    tip: pose.center + pose.up() * 36.0 * pose.scale,
                    direction: pose.up(),
                    length: 72.0 * pose.scale,
                    width: 48.0 * pose.scale,
                    color: ink(theme::TEXT).faded(figure.look.opacity),
                });
                36.0 * pose.scale
            }
        };
        let outside = (pose.center - self.view / 2.0).abs() - self.view / 2.0;
        if outside.max_element() < radius + FLARE_LENGTH * pose.scale {
            let deck = self.claim(pose.center, radius);
            self.decks[deck].add(figure, painter);
        }
    }

    pub(super) fn paint(self, list: &mut DrawList) {
        self.decks.into_iter().for_each(|deck| deck.paint(list));
        self.stand_ins.into_iter().for_each(|it| list.pointer(it));
    }

    /// Takes the lowest deck that is over all the ships which are near.
    fn claim(&mut self, center: Vec2, radius: f32) -> usize {
        let cells = self.cells;
        let [first, last] =
            [center - radius, center + radius].map(|it| (it / CELL).as_uvec2().min(cells - 1));
        let covered = (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| (y * cells.x + x) as usize));
        let deck = covered
            .clone()
            .map(|it| self.heights[it])
            .max()
            .unwrap_or(0);
        covered.for_each(|it| self.heights[it] = (deck + 1).min(DECKS - 1));
        deck
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn only_ships_that_overlap_are_on_different_decks() {
        let mut crowd = Crowd::new(vec2(800.0, 600.0));
        let mut claim = |x| crowd.claim(vec2(x, 100.0), 40.0);
        assert_eq!([100.0, 400.0, 150.0, 700.0].map(&mut claim), [0, 0, 1, 0]);
        assert_eq!([100.0; 4].map(&mut claim), [2, 3, 3, 3]);
        assert_eq!(
            [f32::NAN, -1e30, 1e30].map(|it| claim(it) < DECKS),
            [true; 3]
        );
    }
}
