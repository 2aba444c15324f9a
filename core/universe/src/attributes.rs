use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::attribute;

/// Named numbers that add up over a ship's hull and outfits. Any name is allowed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(BTreeMap<Arc<str>, f64>);

impl Attributes {
    /// The value, which is zero for a name that was never given one.
    pub fn get(&self, name: &str) -> f64 {
        self.0.get(name).copied().unwrap_or(0.0)
    }

    /// Every name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, &value)| (&**name, value))
    }

    /// Whether it holds nothing but cost and mass, which the game keeps apart from the rest.
    pub(crate) fn is_blank(&self) -> bool {
        self.0
            .keys()
            .all(|name| [attribute::COST, attribute::MASS].contains(&&**name))
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub(crate) fn set(&mut self, name: &str, value: f64) {
        self.0.insert(name.into(), value);
    }

    pub(crate) fn add(&mut self, other: &Self, times: f64) {
        // The game snaps sums this small to zero, so that an exact fit is not spoilt by rounding.
        const NEGLIGIBLE: f64 = 1e-10;
        for (name, value) in &other.0 {
            let sum = self.0.entry(Arc::clone(name)).or_default();
            *sum += value * times;
            if sum.abs() < NEGLIGIBLE {
                *sum = 0.0;
            }
        }
    }
}
