//! Intents, turned into the smallest edits of the text. This crate writes no files.

mod addition;
mod desk;
mod fix;
mod rename;

use skywright_analysis::SourceFile;
use skywright_syntax::{Edit, apply_edits};

pub use addition::{allow, append_roots, create_label, create_object, heading, overriding_copy};
pub use desk::{
    Desk, DeskError, Destination, LineRef, ManifestField, NewStep, Orbit, follower, hull_lines,
    likely_model, outfit_lines, written,
};
pub use fix::safe_fixes;
pub use rename::{RenameError, rename, rename_label};

/// The edits to one file.
#[derive(Debug)]
#[non_exhaustive]
pub struct FileEdit<'index> {
    /// The version of the file that they are for.
    pub file: &'index SourceFile,
    /// The edits.
    pub edits: Vec<Edit>,
}

impl FileEdit<'_> {
    /// The text of the file once they are made.
    pub fn result(&self) -> String {
        apply_edits(self.file.tree().text(), &self.edits)
    }
}
