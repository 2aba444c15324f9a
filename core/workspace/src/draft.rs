//! What follows from a change to a few files, worked out in a time that hardly depends on the rest.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Diagnostic, Index, Revision, SourceFile};
use skywright_universe::{Definition, Universe};

use crate::Snapshot;

/// Two versions of each file that differs between two indexes of the same files.
fn versions<'a>(
    before: &'a Index,
    after: &'a Index,
) -> impl Iterator<Item = (&'a Arc<SourceFile>, &'a Arc<SourceFile>)> {
    let pairs = before.files().iter().zip(after.files());
    pairs.filter(|(old, new)| !Arc::ptr_eq(old, new))
}

/// The universe of `index`, unless that takes more than the changed objects' definitions.
pub(crate) fn universe(last: &Snapshot, index: &Index) -> Option<Universe> {
    let (mut replaced, mut objects) = (Vec::new(), BTreeSet::new());
    for (old, new) in versions(&last.index, index) {
        let [gone, come] = differing(old.definitions(), new.definitions());
        replaced.extend(gone);
        objects.extend(gone.iter().chain(come).map(Definition::object));
    }
    let roots = objects.iter().flat_map(|it| index.roots(it.0, it.1));
    let mut roots = Vec::from_iter(roots);
    roots.sort_by_key(|(file, definition)| (*file, definition.node));
    let definitions = roots.iter().map(|it| (index.files()[it.0].tree(), it.1));
    (last.universe).amended(&replaced, &Vec::from_iter(definitions))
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
    check: impl FnMut(&Revision<'_>) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let revisions = versions(&last.index, index).map(|(old, new)| Revision::new(old, new));
    let revisions = Vec::from_iter(revisions);
    let carry = |fault: &Diagnostic| {
        let mut revisions = revisions.iter();
        revisions.try_fold(fault.clone(), |fault, it| it.carry(fault))
    };
    let mut faults = Vec::with_capacity(last.diagnostics.len());
    faults.extend(last.diagnostics.iter().filter_map(carry));
    faults.extend(revisions.iter().flat_map(check));
    // Faults come file by file, and looking up a path is slow.
    let mut latest: Option<(Arc<Path>, Option<usize>)> = None;
    faults.sort_by_cached_key(|fault| {
        latest.take_if(|it| !Arc::ptr_eq(&it.0, &fault.path));
        let find = || (Arc::clone(&fault.path), index.number_of(&fault.path));
        let file = latest.get_or_insert_with(find).1;
        fault.span.map(|span| (file, span, fault.code))
    });
    faults
}
