use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::Blending;
use crate::name::ImageName;

/// One frame of a sprite. Two are equal only if their pixels are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageFile {
    /// Where it is.
    pub path: Arc<Path>,
    /// How it mixes with the background.
    pub blending: Blending,
    /// Differs each time that the file changes.
    pub revision: u64,
}

/// The frames of every sprite, by name.
#[derive(Debug, Default)]
pub struct ImageIndex {
    sprites: BTreeMap<String, BTreeMap<u32, ImageFile>>,
    fingerprint: u64,
}

impl ImageIndex {
    /// Adds the file at `path`, which is at `name` within its `images/` folder, if it is a frame.
    /// It takes the place of an earlier file for the same frame.
    pub fn add_file(&mut self, name: &Path, path: Arc<Path>, revision: u64) {
        if let Some(ImageName {
            sprite,
            blending,
            frame,
        }) = ImageName::parse(name)
        {
            let file = ImageFile {
                path,
                blending,
                revision,
            };
            self.frames_mut(sprite).insert(frame, file);
        }
    }

    /// Makes known the sprite that a file at `name` would belong to, without the file.
    pub fn add_name(&mut self, name: &Path) {
        if let Some(name) = ImageName::parse(name) {
            self.frames_mut(name.sprite);
        }
    }

    fn frames_mut(&mut self, sprite: String) -> &mut BTreeMap<u32, ImageFile> {
        self.fingerprint = crate::fingerprint(self.fingerprint, &sprite);
        self.sprites.entry(sprite).or_default()
    }

    /// Equal for two indexes only if they know the same names.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Whether a sprite of this name is known.
    pub fn contains(&self, sprite: &str) -> bool {
        self.sprites.contains_key(sprite)
    }

    /// The names of all sprites, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().map(String::as_str)
    }

    /// The files of a sprite, in the order in which they are shown.
    pub fn frames(&self, sprite: &str) -> impl Iterator<Item = &ImageFile> + use<'_> {
        self.sprites
            .get(sprite)
            .into_iter()
            .flat_map(BTreeMap::values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_sort_by_number_and_later_files_replace_earlier_ones() {
        let mut index = ImageIndex::default();
        for (source, name) in [
            ("game", "a-10.png"),
            ("game", "a-9.png"),
            ("plugin", "a+10.png"),
        ] {
            index.add_file(Path::new(name), Path::new(source).join(name).into(), 0);
        }
        let paths: Vec<_> = index.frames("a").map(|file| &*file.path).collect();
        assert_eq!(
            paths,
            [Path::new("game/a-9.png"), Path::new("plugin/a+10.png")]
        );
    }
}
