use std::cmp::Ordering;

use skywright_schema::attribute;
use smol_str::SmolStr;

/// Named numbers that add up over a ship's hull and outfits. Any name is allowed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(Vec<Entry>);

/// Entries are sorted by name.
#[derive(Clone, Debug, PartialEq)]
struct Entry {
    /// Most comparisons end at this, and need not follow the pointer.
    initials: u128,
    name: SmolStr,
    value: f64,
}

impl Entry {
    #[inline]
    fn order(&self, initials: u128, name: &str) -> Ordering {
        let by_rest = || match name.len().min(self.name.len()) {
            ..16 => self.name.len().cmp(&name.len()),
            _ => (*self.name).cmp(name),
        };
        self.initials.cmp(&initials).then_with(by_rest)
    }
}

/// The first bytes of a name, as a number that sorts as they do.
#[inline]
fn initials(name: &str) -> u128 {
    let mut bytes = [0; 16];
    let length = name.len().min(bytes.len());
    bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(bytes)
}

impl Attributes {
    /// The value, which is zero for a name that was never given one.
    #[inline]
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
        let initials = initials(name);
        match self.place(initials, name) {
            Ok(index) => self.0[index].value = value,
            Err(index) => {
                let name = name.into();
                self.0.insert(
                    index,
                    Entry {
                        initials,
                        name,
                        value,
                    },
                );
            }
        }
    }

    pub(crate) fn add(&mut self, other: &Self, times: f64) {
        // The game snaps sums this small to zero, so that an exact fit is not spoilt by rounding.
        const NEGLIGIBLE: f64 = 1e-10;
        // Both are sorted, so each search goes on from the last.
        let mut index = 0;
        for entry in &other.0 {
            let order = |it: &Entry| it.order(entry.initials, &entry.name);
            let mut orders = self.0[index..].iter().map(order).enumerate();
            let (passed, order) = orders.find(|it| it.1.is_ge()).unzip();
            index = passed.map_or(self.0.len(), |it| index + it);
            if order != Some(Ordering::Equal) {
                let value = 0.0;
                self.0.insert(
                    index,
                    Entry {
                        value,
                        ..entry.clone()
                    },
                );
            }
            let sum = &mut self.0[index].value;
            *sum += entry.value * times;
            if sum.abs() < NEGLIGIBLE {
                *sum = 0.0;
            }
        }
    }

    fn place(&self, initials: u128, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|it| it.order(initials, name))
    }
}
