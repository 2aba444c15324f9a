//! A search for assumptions under which a demand holds.
//!
//! It takes the first part that fails, and of the remedies for that the one which breaks the fewest
//! others. A part that fails again gets its next remedy, so two that undo each other do not go in circles.

use super::demand::Demand;
use super::{Hindrance, Setup};

/// How often one part is mended before it is given up.
const MOST_VISITS: usize = 4;
/// Each copies the pilot.
const MOST_REMEDIES: usize = 40;

impl Setup {
    /// Meets as much of a demand as it can, and names a line that is left if any is.
    pub(super) fn meet(&mut self, demand: &Demand<'_>) -> Result<(), Hindrance> {
        let parts = demand.conjuncts();
        let failing = |setup: &Self| {
            Vec::from_iter((0..parts.len()).filter(|&it| !parts[it].holds(&setup.pilot)))
        };
        let (mut visits, mut left) = (vec![0; parts.len()], failing(self));
        let mut best = (left.clone(), self.clone());
        while let Some(&index) = left.iter().find(|&&it| visits[it] < MOST_VISITS) {
            let mut outcomes = Vec::new();
            for mended in self.mended(parts[index]).take(MOST_REMEDIES) {
                let after = failing(&mended);
                let is_harmless = after.iter().all(|it| left.contains(it));
                outcomes.push((after, mended));
                if is_harmless {
                    break;
                }
            }
            outcomes.sort_by_key(|it| it.0.iter().filter(|it| !left.contains(it)).count());
            let is_harmless = (outcomes.first()).is_some_and(|it| it.0.len() < left.len());
            let turn = if is_harmless { 0 } else { visits[index] };
            visits[index] += 1;
            match outcomes.len() {
                0 => visits[index] = MOST_VISITS,
                count => (left, *self) = outcomes.swap_remove(turn % count),
            }
            if left.len() < best.0.len() {
                best = (left.clone(), self.clone());
            }
        }
        (left, *self) = best;
        let Some(&index) = left.first() else {
            return Ok(());
        };
        let leaves = parts[index].leaves();
        let leaf = leaves.iter().find(|it| !it.holds(&self.pilot));
        Err(leaf.map_or(Hindrance::PutAside, |it| Hindrance::Line(it.text.clone())))
    }

    /// The ways in which a demand can be made to hold, the most natural first.
    fn mended<'s>(&'s self, demand: &'s Demand<'_>) -> Box<dyn Iterator<Item = Self> + 's> {
        /// So that one alternative leaves some tries for the others.
        const MOST_OF_EACH: usize = 6;
        match demand {
            Demand::Leaf(leaf) => Box::new(self.remedies(leaf).filter(|it| leaf.holds(&it.pilot))),
            Demand::Any(parts) => {
                Box::new((parts.iter()).flat_map(|it| self.mended(it).take(MOST_OF_EACH)))
            }
            Demand::All(_) => {
                let mut mended = self.clone();
                Box::new(mended.meet(demand).ok().map(|()| mended).into_iter())
            }
        }
    }
}
