use std::collections::BTreeSet;
use std::path::Path;

/// The names of all sound effects and music.
#[derive(Debug, Default)]
pub struct SoundIndex {
    /// From `.wav` files.
    pub effects: BTreeSet<String>,
    /// From `.mp3` and `.flac` files.
    pub music: BTreeSet<String>,
    fingerprint: u64,
}

impl SoundIndex {
    /// Adds the file at `name` within a `sounds/` folder, if the game can play it.
    pub fn add(&mut self, name: &Path) {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        let path = parts.join("/");
        match path.rsplit_once('.') {
            // `~` marks a sound that loops, and `@3x` a copy for fast-forward.
            Some((stem, "wav")) => {
                let stem = stem.trim_end_matches('~').trim_end_matches("@3x");
                self.effects.insert(stem.to_owned());
            }
            Some((stem, kind)) if ["mp3", "flac"].contains(&&*kind.to_lowercase()) => {
                self.music.insert(stem.to_owned());
            }
            _ => return,
        }
        self.fingerprint = crate::fingerprint(self.fingerprint, &path);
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
            .for_each(|name| index.add(Path::new(name)));
        assert_eq!(index.effects, ["beam".to_owned()].into());
        assert_eq!(index.music, ["ambient/wind".to_owned()].into());
    }
}
