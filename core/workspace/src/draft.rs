//! What follows from a change to a few files, worked out in a time that hardly depends on the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_analysis::{Diagnostic, Index, Revision, SourceFile};
use skywright_universe::{Definition, Universe};

use crate::{Diagnostics, Snapshot};

/// The number and both versions of each file that differs between two indexes of the same files.
fn versions<'a>(
    before: &'a Index,
    after: &'a Index,
) -> impl Iterator<Item = (usize, (&'a Arc<SourceFile>, &'a Arc<SourceFile>))> {
    let pairs = before.files().iter().zip(after.files()).enumerate();
    pairs.filter(|(_, (old, new))| !Arc::ptr_eq(old, new))
}

/// The universe of `index`, unless that takes more than the changed objects' definitions.
pub(crate) fn universe(last: &Snapshot, index: &Index) -> Option<Universe> {
    let (mut replaced, mut objects) = (Vec::new(), BTreeSet::new());
    let mut is_in_place = true;
    for (_, (old, new)) in versions(&last.index, index) {
        let [gone, come] = differing(old.definitions(), new.definitions());
        is_in_place &=
            (gone.iter().map(Definition::object)).eq(come.iter().map(Definition::object));
        replaced.extend(gone);
        objects.extend(gone.iter().chain(come).map(Definition::object));
    }
    let roots = objects.iter().flat_map(|it| index.roots(it.0, it.1));
    let mut roots = Vec::from_iter(roots);
    roots.sort_by_key(|(file, definition)| (*file, definition.node));
    let definitions = roots.iter().map(|it| (index.files()[it.0].tree(), it.1));
    (last.universe).amended(&replaced, &Vec::from_iter(definitions), is_in_place)
}

/// Each list without the beginning and the end that both share.
fn differing<'a>(old: &'a [Definition], new: &'a [Definition]) -> [&'a [Definition]; 2] {
    let is_alike = |(a, b): &(&Definition, &Definition)| a.reads_like(b);
    let start = old.iter().zip(new).take_while(is_alike).count();
    let (old, new) = (&old[start..], &new[start..]);
    let ends = old.iter().rev().zip(new.iter().rev());
    let end = ends.take_while(is_alike).count();
    [old, new].map(|it| &it[..it.len() - end])
}

/// The faults of `last` moved along with their text, and those that `check` finds in what has changed.
pub(crate) fn faults(
    last: &Snapshot,
    index: &Index,
    mut check: impl FnMut(&Revision<'_>) -> Vec<Diagnostic>,
) -> Diagnostics {
    let revisions = versions(&last.index, index);
    let revisions = revisions.map(|(number, (old, new))| (number, Revision::new(old, new)));
    let revisions = Vec::from_iter(revisions);
    let mut faults = last.diagnostics.clone();
    // A new fault's places are up to date already, so all that is carried goes first.
    for (_, revision) in &revisions {
        faults.carry(revision);
    }
    for (number, revision) in &revisions {
        faults.add(*number, check(revision));
    }
    faults
}
