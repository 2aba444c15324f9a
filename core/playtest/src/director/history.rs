//! A list that grows at its end, forgets at its start, and can be cut back to a place that was noted.

use std::collections::VecDeque;

#[derive(Debug)]
pub(crate) struct History<T> {
    items: VecDeque<T>,
    forgotten: usize,
    most: usize,
}

impl<T> History<T> {
    pub(crate) fn new(most: usize) -> Self {
        Self {
            items: VecDeque::new(),
            forgotten: 0,
            most,
        }
    }

    pub(crate) fn push(&mut self, item: T) {
        self.items.push_back(item);
        if self.items.len() > self.most {
            self.items.pop_front();
            self.forgotten += 1;
        }
    }

    /// The place after its last item.
    pub(crate) fn end(&self) -> usize {
        self.forgotten + self.items.len()
    }

    pub(crate) fn truncate(&mut self, end: usize) {
        self.items.truncate(end.saturating_sub(self.forgotten));
        self.forgotten = self.forgotten.min(end);
    }

    /// The items before a place, or all.
    pub(crate) fn until(
        &self,
        end: Option<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.items
            .iter()
            .take(end.map_or(usize::MAX, |it| it.saturating_sub(self.forgotten)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_stays_put_as_the_start_is_forgotten() {
        let mut history = History::new(3);
        (0..3).for_each(|it| history.push(it));
        let place = history.end();
        (3..5).for_each(|it| history.push(it));
        assert_eq!(Vec::from_iter(history.until(Some(place))), [&2]);
        history.truncate(1);
        history.push(9);
        assert_eq!(
            (history.end(), Vec::from_iter(history.until(None))),
            (2, vec![&9])
        );
    }
}
