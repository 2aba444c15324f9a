//! The order of the rows of an object that several definitions are merged into.
//!
//! A line of an override takes the row of the one that it stands in for, so an edit moves nothing.

use std::collections::BTreeMap;

use skywright_schema::{Modifier, Repeat, Statement};

/// The lines that have been read into one block, in load order, whether they still count or not.
#[derive(Default)]
pub(super) struct History<'a>(Vec<Statement<'a>>);

impl<'a> History<'a> {
    pub(super) fn under(parents: impl Iterator<Item = Statement<'a>>) -> Self {
        Self(parents.flat_map(|it| it.children()).collect())
    }

    /// That of the block which `heading` and others like it are merged into.
    pub(super) fn within(&self, heading: &Statement<'_>) -> Self {
        let is_alike =
            |it: &Statement<'_>| it.slot() == heading.slot() && item(it) == item(heading);
        Self::under(self.0.iter().copied().filter(is_alike))
    }

    /// Orders the rows that are left. Those of a key fill the places where that key was written.
    pub(super) fn seat<T>(&self, rows: Vec<T>, line_of: impl Fn(&T) -> &Statement<'a>) -> Vec<T> {
        let ranks = self.ranks();
        let mut seats = BTreeMap::<_, Vec<_>>::new();
        for (place, line) in self.0.iter().enumerate().rev() {
            if !line.removes() {
                seats.entry(line.slot()).or_default().push(place);
            }
        }
        let rank = |row: &T| ranks.get(&identity(line_of(row))).copied();
        let mut rows = Vec::from_iter(rows.into_iter().map(|it| (rank(&it), it)));
        rows.sort_by_key(|it| it.0.unwrap_or(usize::MAX));
        for (seat, row) in &mut rows {
            *seat = seat.and_then(|_| seats.get_mut(&line_of(row).slot())?.pop());
        }
        rows.sort_by_key(|it| it.0.unwrap_or(usize::MAX));
        rows.into_iter().map(|it| it.1).collect()
    }

    /// For each line, the place of the first of those that it has taken over from.
    fn ranks(&self) -> BTreeMap<(usize, usize), usize> {
        let (mut ranks, mut by_item) = (BTreeMap::new(), BTreeMap::new());
        let mut removed = None;
        for (place, line) in self.0.iter().enumerate() {
            let key = (line.slot(), item(line));
            let vacancy = removed.take().filter(|&(slot, _)| slot == line.slot());
            if line.removes() {
                removed = by_item.remove(&key).map(|rank| (line.slot(), rank));
                continue;
            }
            let inherited = match line.spec.repeat {
                _ if line.modifier == Some(Modifier::Add) => vacancy.map(|it| it.1),
                Repeat::Replaces | Repeat::ReplacesItem | Repeat::Merges => {
                    by_item.get(&key).copied()
                }
                Repeat::Refused | Repeat::Appends | Repeat::Lists => None,
            };
            let rank = inherited.unwrap_or(place);
            by_item.insert(key, rank);
            ranks.insert(identity(line), rank);
        }
        ranks
    }
}

/// What tells a line from others with its key.
fn item<'a>(line: &Statement<'a>) -> Option<&'a str> {
    let is_keyed = matches!(line.spec.repeat, Repeat::Lists | Repeat::ReplacesItem);
    line.text(0)
        .filter(|_| is_keyed || line.spec.words.is_empty())
}

fn identity(line: &Statement<'_>) -> (usize, usize) {
    (
        std::ptr::from_ref(line.node.tree()).addr(),
        line.node.line(),
    )
}

#[cfg(test)]
mod tests {
    use skywright_schema::read_roots;
    use skywright_syntax::Tree;
    use skywright_universe::Merged;

    use super::*;

    fn rows(text: &str) -> String {
        let (tree, mut merged) = (Tree::parse(text), Merged::default());
        let roots = || read_roots(&tree).map(|it| it.1);
        roots().for_each(|root| drop(merged.apply((), &root)));
        let lines = merged.parts().map(|it| it.line).collect();
        let seated = History::under(roots()).seat(lines, |it| it);
        Vec::from_iter(seated.iter().map(|it| it.node.text())).join(", ")
    }

    #[test]
    fn a_line_of_an_override_takes_the_row_of_its_original() {
        let system = "system A\n pos 1 2\n link B\n link C\n government G\nsystem A\n";
        for (change, expected) in [
            (" pos 3 4", "pos 3 4, link B, link C, government G"),
            (
                " remove link B\n add link D",
                "pos 1 2, add link D, link C, government G",
            ),
            (" link C\n link B", "pos 1 2, link C, link B, government G"),
            (
                " add link D",
                "pos 1 2, link B, link C, government G, add link D",
            ),
        ] {
            assert_eq!(rows(&format!("{system}{change}")), expected);
        }
        let outfit = "outfit O\n mass 1\n thrust 2\n cost 3\n turn 4\noutfit O\n thrust 5\n mass 6";
        assert_eq!(rows(outfit), "mass 6, thrust 5, cost 3, turn 4");
    }
}
