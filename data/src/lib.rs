//! The starter universe: a small original game that stands in when Endless Sky is not installed.

use std::path::Path;

use include_dir::{Dir, include_dir};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// The path of every file, such as `data/map.txt`.
pub fn starter_paths() -> Vec<&'static Path> {
    let mut paths = Vec::new();
    let mut folders = vec![&STARTER];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        paths.extend(folder.files().map(|file| file.path()));
    }
    paths
}

/// The contents of the file at `path`.
pub fn starter_file(path: &Path) -> Option<&'static [u8]> {
    STARTER.get_file(path).map(|file| file.contents())
}
