//! The manual, held to the program.

mod examples;
mod keys;
mod links;
mod references;
mod tutorial;

use std::path::{Path, PathBuf};

/// A path from the repository's root.
fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap()
}

/// The Markdown files directly in a folder, in order.
fn pages_in(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(in_repository(folder)).unwrap();
    let mut pages =
        Vec::from_iter(entries.map(|it| Path::new(folder).join(it.unwrap().file_name())));
    pages.retain(|it| it.extension().is_some_and(|it| it == "md"));
    pages.sort();
    pages
}

/// What GitHub makes of a heading, for links.
fn anchor(heading: &str) -> String {
    let is_kept = |it: char| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_');
    let words = heading.replace(|it| !is_kept(it), "");
    words.replace(' ', "-").to_lowercase()
}
