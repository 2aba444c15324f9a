//! The faults of a snapshot.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Diagnostic, Index, Revision};

/// The faults of the sources, and then those of each file in load order. A draft shares with the
/// snapshot before it the lists that its change has no bearing on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    of_sources: Arc<[Diagnostic]>,
    /// By the number of the file. None is empty.
    of_files: BTreeMap<usize, Arc<[Diagnostic]>>,
}

impl Diagnostics {
    /// `of_files` are in the files of `index`, and come file by file.
    pub(crate) fn new(of_sources: Vec<Diagnostic>, of_files: &[Diagnostic], index: &Index) -> Self {
        let lists = of_files.chunk_by(|a, b| Arc::ptr_eq(&a.path, &b.path));
        let numbered = lists.filter_map(|it| Some((index.number_of(&it[0].path)?, it.into())));
        Self {
            of_sources: of_sources.into(),
            of_files: numbered.collect(),
        }
    }

    /// Every fault.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> + Clone {
        self.by_path().flatten()
    }

    /// The same faults, in runs that have one path each and are not empty.
    pub fn by_path(&self) -> impl Iterator<Item = &[Diagnostic]> + Clone {
        let of_sources = self.of_sources.chunk_by(|a, b| a.path == b.path);
        of_sources.chain(self.of_files.values().map(|it| &**it))
    }

    /// Those of one file or folder.
    pub fn at(&self, path: &Path) -> impl Iterator<Item = &Diagnostic> {
        let runs = self.by_path().filter(move |it| *it[0].path == *path);
        runs.flatten()
    }

    /// Those in the text of the file that has this number in the index.
    pub fn in_file(&self, number: usize) -> &[Diagnostic] {
        self.of_files.get(&number).map_or(&[], |it| it)
    }

    /// Moves faults along with the text that a revision has moved, and drops those that it outdates.
    pub(crate) fn carry(&mut self, revision: &Revision<'_>) {
        self.of_files.retain(|_, faults| {
            if faults.iter().any(|it| revision.bears_on(it)) {
                let carried = faults.iter().filter_map(|it| revision.carry(it.clone()));
                *faults = carried.collect();
            }
            !faults.is_empty()
        });
    }

    /// Adds faults in the text of the file that has this number.
    pub(crate) fn add(&mut self, number: usize, found: Vec<Diagnostic>) {
        if !found.is_empty() {
            let mut faults = self.in_file(number).to_vec();
            faults.extend(found);
            faults.sort_by_key(|it| (it.span, it.code));
            self.of_files.insert(number, faults.into());
        }
    }
}
