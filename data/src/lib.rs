//! The starter universe: a small original game that stands in when Endless Sky is not installed.
//! Beside it are the templates of new plugins.

mod templates;

use std::path::Path;

use include_dir::{Dir, File, include_dir};

pub use templates::Template;

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// The path of every file, such as `data/map.txt`.
pub fn starter_paths() -> Vec<&'static Path> {
    files_under(&STARTER).into_iter().map(File::path).collect()
}

fn files_under(root: &'static Dir<'_>) -> Vec<&'static File<'static>> {
    let (mut files, mut folders) = (Vec::new(), vec![root]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files());
    }
    files
}

/// The contents of the file at `path`.
pub fn starter_file(path: &Path) -> Option<&'static [u8]> {
    STARTER.get_file(path).map(|file| file.contents())
}
