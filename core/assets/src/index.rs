//! Which files make up each sprite.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::name::ImageName;
use crate::{Blending, Sheet};

/// One frame of a sprite, or all of them if it is an AVIF sequence. Two are equal only if their pixels are.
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
    sprites: FxHashMap<String, Frames>,
    /// Every sheet but the plain one, which alone makes a sprite known.
    companions: BTreeMap<Sheet, FxHashMap<String, Frames>>,
    fingerprint: u64,
    /// Sorted once they are asked for.
    names: OnceLock<BTreeSet<String>>,
}

/// The files of one sheet of a sprite. Most are never shown, and so need no order.
#[derive(Debug, Default)]
struct Frames {
    added: Vec<(u32, ImageFile)>,
    by_number: OnceLock<BTreeMap<u32, ImageFile>>,
}

impl Frames {
    fn insert(&mut self, number: u32, file: ImageFile) {
        self.by_number.take();
        self.added.push((number, file));
    }

    fn by_number(&self) -> &BTreeMap<u32, ImageFile> {
        self.by_number.get_or_init(|| {
            let mut files = BTreeMap::new();
            files.extend(self.added.iter().cloned());
            files
        })
    }
}

impl ImageIndex {
    /// Adds the file at `path`, which is at `name` within its `images/` folder, if it is an image.
    /// It takes the place of an earlier file for the same frame.
    pub fn add_file(&mut self, name: &Path, path: Arc<Path>, revision: u64) {
        let Some(name) = ImageName::parse(name) else {
            return;
        };
        let file = ImageFile {
            path,
            blending: name.blending,
            revision,
        };
        let frames = match name.sheet {
            Sheet::PLAIN => self.frames_mut(name.sprite),
            sheet => {
                let sprites = self.companions.entry(sheet).or_default();
                sprites.entry(name.sprite).or_default()
            }
        };
        frames.insert(name.frame, file);
    }

    /// Makes known the sprite that a file at `name` would belong to, without the file.
    pub fn add_name(&mut self, name: &Path) {
        if let Some(name) = ImageName::parse(name).filter(|it| it.sheet == Sheet::PLAIN) {
            self.frames_mut(name.sprite);
        }
    }

    fn frames_mut(&mut self, sprite: String) -> &mut Frames {
        self.fingerprint = crate::fingerprint(self.fingerprint, &sprite);
        self.names.take();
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
        let sorted = || BTreeSet::from_iter(self.sprites.keys().cloned());
        self.names.get_or_init(sorted).iter().map(String::as_str)
    }

    /// The files of a sprite, in the order in which they are shown.
    pub fn frames(&self, sprite: &str) -> impl Iterator<Item = &ImageFile> + use<'_> {
        self.sheet(sprite, Sheet::PLAIN)
    }

    /// Likewise, for any of its sheets. Unless every frame has its own swizzle mask, the first
    /// serves them all. Unless every frame has its doubled copy, none is used.
    pub fn sheet(&self, sprite: &str, sheet: Sheet) -> impl Iterator<Item = &ImageFile> + use<'_> {
        let plain = self.sprites.get(sprite);
        let files = match sheet {
            Sheet::PLAIN => plain,
            _ => self.companions.get(&sheet).and_then(|it| it.get(sprite)),
        };
        let [plain, files] = [plain, files].map(|it| it.map(Frames::by_number));
        let [wanted, found] = [plain, files].map(|it| it.map_or(0, BTreeMap::len));
        let usable = match found >= wanted {
            true => wanted,
            false => usize::from(sheet.is_swizzle_mask),
        };
        files.into_iter().flat_map(BTreeMap::values).take(usable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(names: &str, [is_swizzle_mask, is_doubled]: [bool; 2]) -> String {
        let mut index = ImageIndex::default();
        for name in names.split(' ') {
            let name = format!("{name}.png");
            index.add_file(Path::new(&name), Path::new(&name).into(), 0);
        }
        let sheet = Sheet {
            is_swizzle_mask,
            is_doubled,
        };
        let files = index.sheet("a", sheet);
        Vec::from_iter(files.filter_map(|it| it.path.file_stem()?.to_str())).join(" ")
    }

    #[test]
    fn one_swizzle_mask_serves_all_frames_unless_each_has_its_own() {
        let masks = |names| files(names, [true, false]);
        assert_eq!(masks("a-0 a-1 a@sw a@sw@2x"), "a@sw");
        assert_eq!(masks("a-0 a-1 a-0@sw a-1@sw"), "a-0@sw a-1@sw");
        assert_eq!(masks("a-0 a-1 a-2 a-0@sw a-1@sw"), "a-0@sw");
        assert_eq!(masks("a b@sw"), "");
        assert_eq!(files("a a@sw a@sw@2x", [true, true]), "a@sw@2x");
    }

    #[test]
    fn doubled_frames_count_only_if_there_is_one_for_each() {
        let doubled = |names| files(names, [false, true]);
        assert_eq!(doubled("a-0 a-1 a-0@2x a-1@2x"), "a-0@2x a-1@2x");
        assert_eq!(doubled("a-0 a-1 a-0@2x"), "");
        assert_eq!(doubled("a@2x"), "");
        assert_eq!(files("a a@2x a@sw", [false, false]), "a");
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
