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
    swizzle_masks: BTreeMap<String, BTreeMap<u32, ImageFile>>,
    fingerprint: u64,
}

impl ImageIndex {
    /// Adds the file at `path`, which is at `name` within its `images/` folder, if it is a frame or
    /// a swizzle mask. It takes the place of an earlier file for the same frame.
    pub fn add_file(&mut self, name: &Path, path: Arc<Path>, revision: u64) {
        let file = |name: &ImageName| ImageFile {
            path,
            blending: name.blending,
            revision,
        };
        if let Some(name) = ImageName::parse(name) {
            let file = file(&name);
            self.frames_mut(name.sprite).insert(name.frame, file);
        } else if let Some(name) = ImageName::parse_swizzle_mask(name) {
            let file = file(&name);
            let masks = self.swizzle_masks.entry(name.sprite).or_default();
            masks.insert(name.frame, file);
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

    /// The image whose white parts a swizzle leaves alone in a frame. Unless every frame has its
    /// own, the first serves them all.
    pub fn swizzle_mask(&self, sprite: &str, frame: usize) -> Option<&ImageFile> {
        let masks = self.swizzle_masks.get(sprite)?;
        let is_complete = masks.len() >= self.frames(sprite).count();
        masks.values().nth(if is_complete { frame } else { 0 })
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
    fn one_swizzle_mask_serves_all_frames_unless_each_has_its_own() {
        let mut index = ImageIndex::default();
        for name in "a-0 a-1 a@sw a@sw@2x b-0 b-1 b-0@sw b-1@sw c".split(' ') {
            let name = format!("{name}.png");
            index.add_file(Path::new(&name), Path::new(&name).into(), 0);
        }
        let mask = |sprite| index.swizzle_mask(sprite, 1)?.path.to_str();
        let expected = [Some("a@sw.png"), Some("b-1@sw.png"), None];
        assert_eq!(["a", "b", "c"].map(mask), expected);
        assert_eq!(index.frames("a").count(), 2);
    }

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
