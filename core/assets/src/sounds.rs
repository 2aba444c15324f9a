//! Which file each sound and each piece of music is played from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

/// Marks a sound that loops.
const LOOP_MARK: char = '~';
/// Marks a copy of a sound for fast-forward.
const FAST_MARK: &str = "@3x";

/// Why a file gives no sound.
#[derive(Debug, thiserror::Error)]
#[error("it is no sound that can be read: {0}")]
pub struct SoundError(String);

impl SoundError {
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }
}

/// The file of a sound effect or of music. Two are equal only if their contents are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoundFile {
    /// Where it is.
    pub path: Arc<Path>,
    /// Differs each time that the file changes.
    pub revision: u64,
}

/// The names of all sound effects and music.
#[derive(Debug, Default)]
pub struct SoundIndex {
    /// From `.wav` files.
    pub effects: BTreeSet<String>,
    /// From `.mp3` and `.flac` files.
    pub music: BTreeSet<String>,
    files: BTreeMap<String, SoundFile>,
    loops: BTreeSet<String>,
    music_files: BTreeMap<String, SoundFile>,
    fingerprint: u64,
}

impl SoundIndex {
    /// Adds the sound at `name` within a `sounds/` folder, if the game can play it. Its file, if
    /// that is at hand, takes the place of an earlier one.
    pub fn add(&mut self, name: &Path, file: Option<SoundFile>) {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        let path = parts.join("/");
        match path.rsplit_once('.') {
            Some((stem, "wav")) => {
                let is_loop = stem.ends_with(LOOP_MARK);
                let stem = stem.trim_end_matches(LOOP_MARK);
                let effect = stem.trim_end_matches(FAST_MARK);
                if let Some(file) = file.filter(|_| effect == stem) {
                    self.files.insert(effect.to_owned(), file);
                    self.loops.remove(effect);
                    self.loops.extend(is_loop.then(|| effect.to_owned()));
                }
                self.effects.insert(effect.to_owned());
            }
            Some((stem, kind)) if ["mp3", "flac"].contains(&&*kind.to_lowercase()) => {
                self.music_files
                    .extend(file.map(|it| (stem.to_owned(), it)));
                self.music.insert(stem.to_owned());
            }
            _ => return,
        }
        self.fingerprint = crate::fingerprint(self.fingerprint, &path);
    }

    /// The file that a sound effect is played from at normal speed.
    pub fn file(&self, effect: &str) -> Option<&SoundFile> {
        self.files.get(effect)
    }

    /// Whether a sound effect goes round and round for as long as it is made.
    pub fn is_loop(&self, effect: &str) -> bool {
        self.loops.contains(effect)
    }

    /// The file that a piece of music is played from.
    pub fn music_file(&self, music: &str) -> Option<&SoundFile> {
        self.music_files.get(music)
    }

    /// Equal for two indexes only if they know the same names.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_decides_what_a_file_is() {
        let mut index = SoundIndex::default();
        let names = ["beam~.wav", "ambient/wind.MP3", "pop.WAV", "pop.ogg"];
        names
            .into_iter()
            .for_each(|name| index.add(Path::new(name), None));
        assert_eq!(index.effects, ["beam".to_owned()].into());
        assert_eq!(index.music, ["ambient/wind".to_owned()].into());
    }

    #[test]
    fn a_later_file_replaces_an_earlier_unless_it_is_for_fast_forward() {
        let mut index = SoundIndex::default();
        for (revision, name) in (0..).zip(["beam.wav", "beam~.wav", "beam@3x~.wav"]) {
            let path = Path::new(name).into();
            index.add(Path::new(name), Some(SoundFile { path, revision }));
        }
        assert_eq!(index.file("beam").unwrap().revision, 1);
        assert!(index.is_loop("beam"));
    }
}
