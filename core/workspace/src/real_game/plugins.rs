//! The loaded plugins, laid out for the game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use skywright_syntax::{Tree, quote};

use crate::Snapshot;
use crate::dependencies::stated_name;
use crate::source::{MANIFEST, real_path};
use crate::volume::{CONTENT_FOLDERS, Volume};

/// What the game reads beside a plugin's folders.
const LOOSE_FILES: [&str; 3] = ["about.txt", "icon.png", "icon@2x.png"];

/// The game loads folders by name, and zips after all of them, so each becomes a numbered folder.
/// Gives notes for the user.
pub(super) fn install(snapshot: &Snapshot, folder: &Path) -> io::Result<Vec<String>> {
    let mut unsaved = Vec::new();
    for (rank, (&source, name)) in (1..).zip(snapshot.plugin_sources.iter().zip(&snapshot.plugins))
    {
        let Some(volume) = snapshot.places[source].volume.as_deref() else {
            continue;
        };
        let mut texts = BTreeMap::<PathBuf, _>::new();
        for (status, file) in snapshot.source_files().filter(|it| it.0.source == source) {
            let saved = status.on_disk.as_ref().map(|it| it.tree().text());
            if saved != Some(file.tree().text()) {
                unsaved.push(status.relative_path.display().to_string());
            }
            texts.insert(
                status.relative_path.to_path_buf(),
                file.tree().to_bytes().to_vec(),
            );
        }
        keep_name(texts.entry(MANIFEST.into()).or_default(), name);
        let label = name.replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        copy(
            volume,
            &texts,
            &folder.join(format!("{rank:03}-{label:.40}")),
        )?;
    }
    let note = format!(
        "unsaved edits are included, and stay unsaved: {}",
        unsaved.join(", ")
    );
    Ok(Vec::from_iter((!unsaved.is_empty()).then_some(note)))
}

/// A plugin that states no name goes by its folder's, which other plugins and conditions may test.
fn keep_name(manifest: &mut Vec<u8>, name: &str) {
    let is_named = stated_name(&Tree::from_bytes(&**manifest)).is_some();
    if let Some(name) = quote(name, None).filter(|_| !is_named) {
        manifest.extend(format!("\nname {name}\n").bytes());
    }
}

fn copy(volume: &Volume, texts: &BTreeMap<PathBuf, Vec<u8>>, root: &Path) -> io::Result<()> {
    let target = |path: &Path| {
        let target = root.join(path);
        fs::create_dir_all(target.parent().unwrap_or(root)).map(|()| target)
    };
    for (path, text) in texts {
        fs::write(target(path)?, text)?;
    }
    let top_level = volume.top_level();
    let is_present = |it: &&Path| top_level.contains(*it);
    let folders = CONTENT_FOLDERS
        .map(Path::new)
        .into_iter()
        .filter(is_present);
    let loose = LOOSE_FILES.map(Path::new).into_iter().filter(is_present);
    let files = folders
        .flat_map(|it| volume.list(it).files)
        .chain(loose.map(Path::to_owned));
    for path in files.filter(|it| !texts.contains_key(it)) {
        let target = target(&path)?;
        // A hard link takes no time or room and, unlike a symbolic one, works within a sandbox.
        let outcome = match volume {
            Volume::Folder(source) => {
                let source = real_path(&source.join(&path));
                fs::hard_link(&source, &target).or_else(|error| match error.kind() {
                    // Copying onto another spelling of a name could write through its link.
                    io::ErrorKind::AlreadyExists => Ok(()),
                    _ => fs::copy(&source, &target).map(drop),
                })
            }
            _ => volume.read(&path).and_then(|it| fs::write(&target, it)),
        };
        outcome.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
    }
    Ok(())
}
