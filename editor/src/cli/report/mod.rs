//! Diagnostics, for people and for programs.

mod github;
mod json;
mod sarif;
mod text;

use std::path::Path;

use skywright_analysis::Index;
use skywright_syntax::{Position, Span};

pub(super) use self::github::github;
pub(super) use self::json::json;
pub(super) use self::sarif::sarif;
pub(super) use self::text::text;

/// Where a span of a loaded file starts and ends.
fn positions(index: &Index, path: &Path, span: Span) -> [Position; 2] {
    let position = |offset| index.file(path).map(|it| it.tree().position(offset));
    [span.start(), span.end()].map(|offset| position(offset).unwrap_or_default())
}

/// The parts of a path as code hosts want it: from the working folder, if it is inside that.
fn repository_path(path: &Path) -> Vec<String> {
    let inside = std::env::current_dir()
        .ok()
        .and_then(|here| path.strip_prefix(here).ok());
    let parts = inside
        .unwrap_or(path)
        .components()
        .filter_map(|part| match part {
            std::path::Component::CurDir => None,
            std::path::Component::RootDir => Some(String::new()),
            part => Some(part.as_os_str().to_string_lossy().into_owned()),
        });
    parts.collect()
}
