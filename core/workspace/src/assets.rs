//! The images and sounds of one source, by name alone.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use skywright_assets::{ImageIndex, SoundFile, SoundIndex};

use crate::volume::Volume;

pub(crate) const IMAGES: &str = "images";
pub(crate) const SOUNDS: &str = "sounds";
pub(crate) const ASSET_LIST: &str = "assets.list";

#[derive(Debug, Default)]
pub(crate) struct Assets {
    /// Each file, with the revision in which it last changed. Paths would be slow to sort.
    files: BTreeMap<OsString, u64>,
    /// The paths in `assets.list`, if they count.
    listed: Option<Vec<PathBuf>>,
}

impl Assets {
    pub(crate) fn new(trusts_list: bool) -> Self {
        Self {
            files: BTreeMap::new(),
            listed: trusts_list.then(Vec::new),
        }
    }

    pub(crate) fn replace(&mut self, folder: &Path, files: Vec<PathBuf>, revision: u64) {
        self.files
            .retain(|path, _| !Path::new(path).starts_with(folder));
        let files = files.into_iter().map(|path| (path.into(), revision));
        self.files.append(&mut files.collect());
    }

    pub(crate) fn read_list(&mut self, volume: Option<&Volume>) {
        if let Some(listed) = &mut self.listed {
            let bytes = volume
                .and_then(|it| it.read(Path::new(ASSET_LIST)).ok())
                .unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            *listed = text
                .trim_start_matches('\u{feff}')
                .lines()
                .map(PathBuf::from)
                .collect();
        }
    }

    pub(crate) fn add_to(&self, (images, sounds): &mut (ImageIndex, SoundIndex), root: &Path) {
        let files = (self.files.iter()).map(|(path, &revision)| (Path::new(path), Some(revision)));
        for (path, revision) in files.chain(self.listed.iter().flatten().map(|it| (&**it, None))) {
            let mut parts = path.iter();
            let (folder, name) = (parts.next().and_then(|it| it.to_str()), parts.as_path());
            match (folder, revision) {
                (Some(IMAGES), Some(revision)) => {
                    images.add_file(name, root.join(path).into(), revision)
                }
                (Some(IMAGES), None) => images.add_name(name),
                (Some(SOUNDS), _) => {
                    let path = root.join(path).into();
                    sounds.add(name, revision.map(|revision| SoundFile { path, revision }))
                }
                _ => {}
            }
        }
    }
}
