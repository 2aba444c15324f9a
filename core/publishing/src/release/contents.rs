//! Which of a plugin's files its players are given.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use skywright_workspace::CONTENT_FOLDERS;
use walkdir::WalkDir;

use super::{PackError, Result};

/// As many as Skywright reads from a zip. A few links to each other's folders make many more.
const MOST_ENTRIES: usize = 100_000;

/// What version control, editors, file managers and Skywright keep for themselves, in lower case.
const LITTER: [&str; 9] = [
    ".git",
    ".hg",
    ".svn",
    "__macosx",
    "assets.list",
    "desktop.ini",
    "ehthumbs.db",
    "skywright.toml",
    "thumbs.db",
];
/// Backups, and then earlier releases and their entries for the index.
const LITTER_ENDINGS: [&str; 11] = [
    "~", "#", ".bak", ".blend1", ".orig", ".rej", ".swp", ".tmp", ".zip", ".yaml", ".yml",
];

/// The files that the game reads in each folder.
const READ: [(&str, &[&str]); 3] = [
    ("data", &[".txt"]),
    (
        "images",
        &[".png", ".jpg", ".jpeg", ".jpe", ".avif", ".avifs"],
    ),
    ("sounds", &[".wav", ".mp3", ".flac"]),
];

#[derive(Default)]
pub(super) struct Contents {
    /// Where each file is, by its name within the plugin.
    pub(super) files: BTreeMap<String, PathBuf>,
    pub(super) left_out: Vec<PathBuf>,
}

impl Contents {
    pub(super) fn of(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize().map_err(|it| refusal(folder, it))?;
        let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
        let mut walk = walk.sort_by_file_name().into_iter();
        let (mut contents, mut count) = (Self::default(), 0);
        while let Some(entry) = walk.next() {
            count += 1;
            if count > MOST_ENTRIES {
                let reason = format!("it holds more than {MOST_ENTRIES} files and folders");
                return Err(refusal(folder, reason));
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => match error.path().unwrap_or(folder) {
                    // Some editors lock a file with a link that leads nowhere.
                    path if is_litter(&relative(path), false) => continue,
                    path => return Err(refusal(path, &error)),
                },
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let inner = relative(path);
            if is_litter(&inner, kind.is_dir()) || !(kind.is_dir() || kind.is_file()) {
                contents.left_out.push(inner);
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if entry.path_is_symlink() && !leads_to_content(path, &root) {
                // Following it could publish any file of the user's.
                let reason = "it is a link that leads out of the plugin, or to something that is not packed; put a copy there";
                return Err(refusal(path, reason));
            } else if kind.is_file() {
                let reason = "its name is not UTF-8, or holds a backslash";
                let name = portable_name(&inner).ok_or_else(|| refusal(path, reason))?;
                contents.files.insert(name, path.to_owned());
            }
        }
        let mut folders = contents.files.keys().filter_map(|it| it.split_once('/'));
        match folders.any(|it| CONTENT_FOLDERS.contains(&it.0)) {
            true => Ok(contents),
            false => Err(PackError::Empty),
        }
    }
}

fn refusal(path: &Path, reason: impl Display) -> PackError {
    PackError::Unpackable(path.to_owned(), reason.to_string())
}

fn leads_to_content(link: &Path, root: &Path) -> bool {
    let is_packed = |inner: &Path| {
        let mut parts = inner.ancestors();
        !parts.any(|it| is_litter(it, root.join(it).is_dir()))
    };
    let target = link.canonicalize();
    target.is_ok_and(|it| it.strip_prefix(root).is_ok_and(is_packed))
}

fn is_litter(path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    // The game reads hidden files too, and the zip must play as the folder does.
    let is_read = |(folder, endings): &(&str, &[&str])| {
        path.starts_with(folder) && (is_folder || endings.iter().any(|it| name.ends_with(it)))
    };
    let may_be_read =
        READ.iter().any(is_read) && !name.starts_with("._") && !name.starts_with(".#");
    let is_hidden = path
        .iter()
        .any(|it| it.as_encoded_bytes().starts_with(b"."));
    LITTER.contains(&&*name)
        || (is_hidden && !may_be_read)
        || (!is_folder && LITTER_ENDINGS.iter().any(|it| name.ends_with(it)))
}

fn portable_name(path: &Path) -> Option<String> {
    let parts = path
        .iter()
        .map(|it| it.to_str().filter(|it| !it.contains('\\')));
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}
