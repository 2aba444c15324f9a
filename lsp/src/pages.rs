//! Files in the user's cache, for what a client can only show if it has a path.

use std::hash::BuildHasher;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use atomic_write_file::AtomicWriteFile;
use rustc_hash::FxBuildHasher;
use skywright_analysis::{Code, SourceFile};
use skywright_workspace::cache_folder;
use tower_lsp::lsp_types::Url;

static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| Some(cache_folder()?.join("pages")));

pub(crate) fn holds(path: &Path) -> bool {
    FOLDER.as_ref().is_some_and(|it| path.starts_with(it))
}

/// What `skywright explain` says of a code.
pub(crate) fn explanation(code: Code) -> Option<Url> {
    static WRITTEN: [OnceLock<Option<Url>>; Code::ALL.len()] = [const { OnceLock::new() }; _];
    let name = code.name();
    let page = || format!("# {name}\n\n{}\n\n{}\n", code.summary(), code.explanation());
    WRITTEN[code as usize]
        .get_or_init(|| {
            write(
                &FOLDER.as_ref()?.join(format!("explain/{name}.md")),
                &page(),
            )
        })
        .clone()
}

/// Where an answer to `why` goes. Each mission has its own, so that a client shows no stale one.
pub(crate) fn place_of_why(mission: &str) -> Option<PathBuf> {
    Some(FOLDER.as_ref()?.join(format!(
        "why/{:016x}/why.md",
        FxBuildHasher.hash_one(mission)
    )))
}

/// A copy of a file that lies in a zip or in the starter universe.
pub(crate) fn copy_of(file: &SourceFile) -> Option<Url> {
    write(&place_of_copy(file)?, file.tree().text())
}

pub(crate) fn place_of_copy(file: &SourceFile) -> Option<PathBuf> {
    let folder = format!("copies/{:016x}/data", FxBuildHasher.hash_one(file.path()));
    Some(FOLDER.as_ref()?.join(folder).join(file.path().file_name()?))
}

pub(crate) fn write(path: &Path, text: &str) -> Option<Url> {
    if !std::fs::read(path).is_ok_and(|it| it == text.as_bytes()) {
        std::fs::create_dir_all(path.parent()?).ok()?;
        let mut file = AtomicWriteFile::open(path).ok()?;
        file.write_all(text.as_bytes())
            .and_then(|()| file.commit())
            .ok()?;
    }
    Url::from_file_path(path).ok()
}
