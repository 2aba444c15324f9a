//! What holds throughout a system.

use glam::DVec2;
use skywright_universe::{Ramscoop, Star, System, Universe};

use crate::sane;

/// The stars of a system, its bounds, and the rules that are played by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Climate {
    stars: Vec<(DVec2, Star)>,
    /// Where its stars, planets and stations are.
    pub(crate) landmarks: Vec<DVec2>,
    /// How well ramscoops work.
    pub ramscoop: Ramscoop,
    /// How far from the centre other pilots go.
    pub fence: f64,
    /// The health below which a frugal ship uses its ammunition.
    pub frugal_threshold: f64,
    /// The frames after which a miner moves on.
    pub longest_mining: f64,
    /// Whether stray shots miss fighters that are disabled.
    pub spares_fighters: bool,
}

impl Default for Climate {
    fn default() -> Self {
        Self {
            stars: Vec::new(),
            landmarks: Vec::new(),
            ramscoop: Ramscoop::default(),
            fence: 10_000.0,
            frugal_threshold: 0.75,
            longest_mining: 3600.0,
            spares_fighters: true,
        }
    }
}

impl Climate {
    /// That of a system on a day counted from the start of year 1, with the usual rules.
    pub fn of(system: &System, day: f64, universe: &Universe) -> Self {
        let (usual, places) = (Self::default(), system.object_positions(day));
        let objects = system
            .objects
            .iter()
            .zip(&places)
            .filter(|it| it.1.is_finite());
        let stars = objects.filter_map(|(object, &place)| {
            Some((
                place,
                *universe.find::<Star>(&object.sprite.as_ref()?.name)?.1,
            ))
        });
        Self {
            stars: stars.collect(),
            landmarks: places.into_iter().filter(|it| it.is_finite()).collect(),
            ramscoop: system.ramscoop,
            fence: system.fence.unwrap_or(usual.fence),
            ..usual
        }
    }

    /// That of a system with nothing in it but an ordinary star.
    pub fn plain() -> Self {
        let star = Star {
            power: 1.0,
            wind: 1.0,
        };
        Self {
            stars: vec![(DVec2::ZERO, star)],
            ..Self::default()
        }
    }

    /// The light at a place, and the fuel that a ramscoop of some strength gathers there in a frame.
    pub(crate) fn harvest(&self, position: DVec2, ramscoop: f64) -> (f64, f64) {
        let (mut light, mut fuel) = (0.0, 0.0);
        for (place, star) in &self.stars {
            let nearness = 0.2 + 1.8 / (place.distance(position) / 1000.0 + 1.0);
            let universal = 0.05 * nearness * f64::from(self.ramscoop.is_universal);
            light += star.power * nearness;
            fuel += 0.03 * star.wind * nearness * (ramscoop + universal);
        }
        (
            sane(light),
            sane(fuel * self.ramscoop.multiplier + self.ramscoop.addend).max(0.0),
        )
    }
}
