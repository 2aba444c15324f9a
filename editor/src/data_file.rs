//! Making a data file in the user's plugin, under a name that they have typed.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use skywright_workspace::Snapshot;

/// Never replaces a file. Gives the path of the new one.
pub(crate) fn make(name: &str, text: &str, snapshot: &Snapshot) -> anyhow::Result<PathBuf> {
    let plugin = snapshot.own_plugins().pop();
    let path = plugin
        .context("Open a plugin's folder first")?
        .join(path_in_plugin(name)?);
    let cannot = "Cannot make it";
    let target = snapshot.confined_target(&path).context(cannot)?;
    // A gesture's file is known before it is saved.
    ensure!(
        target.symlink_metadata().is_err() && snapshot.index.file(&path).is_none(),
        "There is a file of that name already"
    );
    snapshot.save(&path, text).context(cannot)?;
    Ok(path)
}

/// Players have all three systems, so it refuses what any of them would.
fn path_in_plugin(name: &str) -> anyhow::Result<PathBuf> {
    const FORBIDDEN: &str = r#"\:*?"<>|"#;
    let name = name.trim();
    let name = name.strip_prefix("data/").unwrap_or(name);
    let name = name.strip_suffix(".txt").unwrap_or(name);
    ensure!(!name.is_empty(), "Give it a name first");
    ensure!(
        !name.contains(|it: char| it.is_control() || FORBIDDEN.contains(it)),
        "A name can have none of {FORBIDDEN}"
    );
    ensure!(
        (name.split('/')).all(|it| !it.is_empty() && !it.ends_with(['.', ' '])),
        "No part of a name can be empty, or end in a dot or a space"
    );
    let file = format!("{name}.txt");
    Ok(Path::new("data").join(PathBuf::from_iter(file.split('/'))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_under_data() {
        for name in ["a/v1.2", " data/a/v1.2.txt "] {
            assert_eq!(path_in_plugin(name).unwrap(), Path::new("data/a/v1.2.txt"));
        }
        for name in ["", ".txt", "../a", "/a", "a//b", r"..\a", "C:a", "a?"] {
            assert!(path_in_plugin(name).is_err(), "{name}");
        }
    }
}
