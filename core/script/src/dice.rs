//! Chance that follows from a seed.

use oorandom::Rand64;

/// A source of chance. The same seed gives the same rolls on every platform.
#[derive(Clone, Debug)]
pub struct Dice(Rand64);

impl Dice {
    /// Dice whose rolls follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    /// A number from 0 up to, but not, `sides`. With no sides, 0.
    pub fn roll(&mut self, sides: u64) -> u64 {
        self.0.rand_range(0..sides.max(1))
    }

    /// A number from `least` to `most`, or `least` if that is larger.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        let sides = most.max(least).abs_diff(least).saturating_add(1);
        least.saturating_add_unsigned(self.roll(sides))
    }

    /// Whether something with this chance, from 0 to 1, comes about.
    pub fn happens(&mut self, chance: f64) -> bool {
        self.0.rand_float() < chance
    }

    /// A number from 0 up to, but not, 1.
    pub fn fraction(&mut self) -> f64 {
        self.0.rand_float()
    }

    /// A draw from the standard normal distribution, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.fraction())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.fraction())
    }

    /// One of `items`, each as likely as its weight.
    pub fn weigh<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f64) -> Option<&'a T> {
        let mut left = self.fraction() * items.iter().map(&weight).sum::<f64>();
        let is_reached = |item: &&T| {
            left -= weight(item);
            left < 0.0
        };
        items.iter().find(is_reached).or(items.last())
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.roll(items.len() as u64) as usize)
    }
}
