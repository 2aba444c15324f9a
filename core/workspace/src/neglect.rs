//! Files and zips that the game passes over without a word.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use skywright_analysis::Code;
use skywright_syntax::Tree;
use skywright_universe::Definition;

use crate::assets::{IMAGES, SOUNDS};
use crate::source::{DATA, MANIFEST};
use crate::volume::{CONTENT_FOLDERS, Volume};

/// Why a file that is plainly meant for its folder is not read. Drafts and sources are left alone.
pub(crate) fn by_extension(path: &Path) -> Option<String> {
    let written = path.extension()?.to_str()?;
    if matches!(written, "png" | "jpg") {
        return None;
    }
    let (known, wanted): (&[&str], _) = match path.iter().next()?.to_str()? {
        DATA if written != "txt" => (
            &["txt", "text", "rtf", "doc", "docx", "odt"],
            "plain text named .txt",
        ),
        IMAGES => (
            &["gif", "bmp", "webp", "tga", "tif", "tiff"],
            "PNG, JPEG or AVIF",
        ),
        SOUNDS if written != "wav" => (
            &["wav", "ogg", "opus", "aiff", "m4a", "wma"],
            ".wav, .mp3 or .flac",
        ),
        _ => return None,
    };
    known
        .contains(&&*written.to_lowercase())
        .then(|| format!("it reads no .{written} files here; save it as {wanted}"))
}

/// What a name at the root of a plugin was meant to be, if it is not quite that.
fn meant_name(path: &Path) -> Option<&'static str> {
    let written = path.to_str()?;
    let lowercase = written.to_lowercase();
    let is_like = |name: &&str| lowercase.trim_end_matches('s') == name.trim_end_matches('s');
    CONTENT_FOLDERS
        .into_iter()
        .chain([MANIFEST])
        .find(is_like)
        .filter(|&name| name != written)
}

/// Whether a change at `path` can alter what [`at_top_level`] finds.
pub(crate) fn is_near_miss(path: &Path) -> bool {
    meant_name(path).is_some()
        || (path.iter().count() == 1 && path.extension().is_some_and(|it| it == "txt"))
}

pub(crate) fn at_top_level(volume: &Volume) -> impl Iterator<Item = (PathBuf, (Code, String))> {
    let candidates = volume.top_level().into_iter().filter(|it| is_near_miss(it));
    candidates.filter_map(|path| {
        let reason = match meant_name(&path) {
            Some(name) => (
                Code::IgnoredFile,
                format!("on some systems or all, it must be named {name}"),
            ),
            // It may be a draft, or a patch for players to move there.
            None if defines_something(&Tree::from_bytes(volume.read(&path).ok()?)) => {
                (Code::StrayFile, "data files belong under data/".to_owned())
            }
            None => return None,
        };
        Some((path, reason))
    })
}

/// Whether a text is data, and not prose in which a line happens to start with a keyword.
fn defines_something(tree: &Tree) -> bool {
    let blocks = Definition::all_in(tree)
        .into_iter()
        .filter(|it| tree.node(it.node).has_children());
    blocks.count() * 2 > tree.roots().count()
}

/// Why the game would find no plugin in a zip that holds these files.
pub(crate) fn zip_flaw(
    zip: &Path,
    files: &[&Path],
    has_folder_entries: bool,
) -> Option<&'static str> {
    let depth = files
        .iter()
        .filter_map(|it| {
            it.iter()
                .position(|part| CONTENT_FOLDERS.iter().any(|it| part == *it))
        })
        .min()?;
    let top_level: BTreeSet<_> = files.iter().filter_map(|it| it.iter().next()).collect();
    Some(match (depth, top_level.len()) {
        _ if zip.extension().is_none_or(|it| it != "zip") => {
            "its name must end in .zip, in lower case"
        }
        (0, 1) => "it takes a lone top folder for a wrapper; zip the plugin's whole folder",
        (1, 2..) => {
            "something else, such as __MACOSX, lies beside the plugin's folder; zip that folder alone"
        }
        (2.., _) => "the plugin is wrapped in more than one folder; zip the one that holds data/",
        _ if !has_folder_entries => "it has no entries for its folders; zip it with another tool",
        _ => return None,
    })
}
