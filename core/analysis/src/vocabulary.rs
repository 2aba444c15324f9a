//! Many names, among which the nearest is looked for many times.

use std::sync::OnceLock;

use crate::suggest::{Profile, closest, tolerance_for};

/// Up to so many names, all are looked at. The game has fewer of any one kind.
const MOST_SCANNED: usize = 20_000;
/// Up to so many of those that might be near, all are measured.
const MOST_MEASURED: usize = 1000;
/// Past either, only so many names on each side in each order are.
const NEIGHBORS: usize = 8;

pub(crate) struct Vocabulary<Name> {
    names: Vec<(Name, Profile)>,
    /// A slip leaves either the start or the end of a name as it was, and so leaves it beside what
    /// was meant in one of the two `ORDERS`.
    sorted: OnceLock<[Vec<usize>; 2]>,
}

/// Each gives what a name is sorted by.
const ORDERS: [fn(&str) -> Vec<u8>; 2] = [
    |name| folded(name).collect(),
    |name| folded(name).rev().collect(),
];

impl<Name: AsRef<str>> Vocabulary<Name> {
    pub(crate) fn new(names: impl Iterator<Item = Name>) -> Self {
        let profiled = |name: Name| {
            let profile = Profile::of(name.as_ref());
            (name, profile)
        };
        Self {
            names: names.map(profiled).collect(),
            sorted: OnceLock::new(),
        }
    }

    /// The nearest to `name`, if any is near enough to have been meant.
    pub(crate) fn nearest(&self, name: &str) -> Option<&str> {
        let (profile, tolerance) = (Profile::of(name), tolerance_for(name));
        if self.names.len() <= MOST_SCANNED {
            let likely = (self.names.iter()).filter(|it| it.1.may_be_within(tolerance, profile));
            let likely = Vec::from_iter(likely.map(|it| it.0.as_ref()).take(MOST_MEASURED + 1));
            if likely.len() <= MOST_MEASURED {
                return closest(tolerance, name, likely.into_iter());
            }
        }
        let text = |&number: &usize| self.names[number].0.as_ref();
        let sorted = self.sorted.get_or_init(|| {
            ORDERS.map(|order| {
                let mut numbers = Vec::from_iter(0..self.names.len());
                numbers.sort_by_cached_key(|it| (order(text(it)), text(it)));
                numbers.dedup_by_key(|it| text(it));
                numbers
            })
        });
        let neighbors = sorted.iter().zip(ORDERS).flat_map(|(numbers, order)| {
            let own = (order(name), name);
            let place = numbers.partition_point(|it| (order(text(it)), text(it)) < own);
            &numbers[place.saturating_sub(NEIGHBORS)..numbers.len().min(place + NEIGHBORS)]
        });
        closest(tolerance, name, neighbors.map(text))
    }
}

fn folded(name: &str) -> impl DoubleEndedIterator<Item = u8> {
    name.bytes().map(|it| it.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_at_either_end_is_found_among_any_number_of_names() {
        for count in [500, MOST_SCANNED + 1] {
            let names = Vec::from_iter((0..count).map(|it| format!("Star {it} of Hope")));
            let vocabulary = Vocabulary::new(names.iter().map(String::as_str));
            for slip in ["Xtar 432 of Hope", "star 432 of hoep"] {
                assert_eq!(vocabulary.nearest(slip), Some("Star 432 of Hope"));
            }
            assert_eq!(vocabulary.nearest("Moon 432 of Woe"), None);
        }
    }
}
