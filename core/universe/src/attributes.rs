use std::sync::Arc;

use skywright_schema::attribute;

/// Named numbers that add up over a ship's hull and outfits. Any name is allowed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(Vec<Entry>);

/// Entries are sorted by name.
#[derive(Clone, Debug, PartialEq)]
struct Entry {
    /// Most comparisons end at this, and need not follow the pointer.
    initials: u128,
    name: Arc<str>,
    value: f64,
}

/// The first bytes of a name, as a number that sorts as they do.
fn initials(name: &str) -> u128 {
    let mut bytes = [0; 16];
    let length = name.len().min(bytes.len());
    bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(bytes)
}

impl Attributes {
    /// The value, which is zero for a name that was never given one.
    pub fn get(&self, name: &str) -> f64 {
        self.place(initials(name), name)
            .map_or(0.0, |it| self.0[it].value)
    }

    /// Every name and value, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|it| (&*it.name, it.value))
    }

    /// Whether it holds nothing but cost and mass, which the game keeps apart from the rest.
    pub(crate) fn is_blank(&self) -> bool {
        (self.iter()).all(|(name, _)| [attribute::COST, attribute::MASS].contains(&name))
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if let Ok(index) = self.place(initials(name), name) {
            self.0.remove(index);
        }
    }

    pub(crate) fn set(&mut self, name: &str, value: f64) {
        *self.value_mut(initials(name), name, || name.into()) = value;
    }

    pub(crate) fn add(&mut self, other: &Self, times: f64) {
        // The game snaps sums this small to zero, so that an exact fit is not spoilt by rounding.
        const NEGLIGIBLE: f64 = 1e-10;
        for entry in &other.0 {
            let sum = self.value_mut(entry.initials, &entry.name, || Arc::clone(&entry.name));
            *sum += entry.value * times;
            if sum.abs() < NEGLIGIBLE {
                *sum = 0.0;
            }
        }
    }

    fn place(&self, initials: u128, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|it| {
            it.initials
                .cmp(&initials)
                .then_with(|| (*it.name).cmp(name))
        })
    }

    fn value_mut(
        &mut self,
        initials: u128,
        name: &str,
        own: impl FnOnce() -> Arc<str>,
    ) -> &mut f64 {
        let index = self.place(initials, name).unwrap_or_else(|index| {
            self.0.insert(
                index,
                Entry {
                    initials,
                    name: own(),
                    value: 0.0,
                },
            );
            index
        });
        &mut self.0[index].value
    }
}
