use std::sync::Arc;

use skywright_analysis::SourceFile;
use skywright_syntax::Tree;
use skywright_universe::Definition;

use crate::salvage;

/// The versions of one data file that matter.
#[derive(Debug, Default)]
pub(crate) struct DataFile {
    on_disk: Option<Arc<SourceFile>>,
    buffer: Option<(i32, Arc<SourceFile>)>,
    /// The current version or, while that is damaged, the last that was not.
    last_good: Option<Arc<SourceFile>>,
}

impl DataFile {
    /// The buffer if there is one, else what is on disk.
    pub(crate) fn current(&self) -> Option<&Arc<SourceFile>> {
        self.buffer
            .as_ref()
            .map(|(_, file)| file)
            .or(self.on_disk.as_ref())
    }

    pub(crate) fn on_disk(&self) -> Option<&Arc<SourceFile>> {
        self.on_disk.as_ref()
    }

    pub(crate) fn buffer_version(&self) -> Option<i32> {
        self.buffer.as_ref().map(|&(version, _)| version)
    }

    /// A version that is already parsed from exactly these bytes.
    pub(crate) fn parsed(&self, bytes: &[u8]) -> Option<Arc<SourceFile>> {
        let is_same = |file: &&Arc<SourceFile>| match file.tree() {
            tree if tree.is_utf8() => tree.text().as_bytes() == bytes,
            tree => tree.to_bytes() == bytes,
        };
        self.current()
            .into_iter()
            .chain(&self.on_disk)
            .find(is_same)
            .cloned()
    }

    pub(crate) fn set_on_disk(&mut self, file: Option<Arc<SourceFile>>) {
        self.on_disk = file;
        self.settle();
    }

    pub(crate) fn set_buffer(&mut self, buffer: Option<(i32, Arc<SourceFile>)>) {
        self.buffer = buffer;
        self.settle();
    }

    /// The earlier version that some of its definitions come from, if it is damaged.
    pub(crate) fn last_good(&self) -> Option<&Arc<SourceFile>> {
        let current = self.current()?;
        self.last_good
            .as_ref()
            .filter(|good| !Arc::ptr_eq(current, good))
    }

    /// What it gives to the universe.
    pub(crate) fn definitions(&self) -> Vec<(&Tree, &Definition)> {
        let Some(current) = self.current() else {
            return Vec::new();
        };
        if let Some(last_good) = self.last_good() {
            return salvage::definitions(current, last_good);
        }
        current
            .definitions()
            .iter()
            .map(|definition| (current.tree(), definition))
            .collect()
    }

    fn settle(&mut self) {
        let versions = self.current().zip(self.last_good.as_ref());
        // A write can stop half way, but an editor's text is short because the user made it so.
        let is_damaged = |now: &Tree, good: &Tree| {
            salvage::is_garbled(now, good)
                || self.buffer.is_none() && salvage::is_cut_short(now, good)
        };
        if !versions.is_some_and(|(now, good)| is_damaged(now.tree(), good.tree())) {
            self.last_good = self.current().cloned();
        }
    }
}
