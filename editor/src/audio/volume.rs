//! How loud the user wants it.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Volume {
    percent: u8,
    is_muted: bool,
}

impl Default for Volume {
    fn default() -> Self {
        Self {
            percent: 50,
            is_muted: false,
        }
    }
}

impl Volume {
    const NOTCH: u8 = 10;

    /// The usual one stands in for a file that is missing or damaged.
    pub(crate) fn load(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_default();
        let volume: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        Self {
            percent: volume.percent.min(100),
            ..volume
        }
    }

    pub(crate) fn save(self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&serde_json::to_vec(&self)?)?;
        file.commit()
    }

    pub(crate) fn is_muted(self) -> bool {
        self.is_muted
    }

    pub(crate) fn louder(self) -> Self {
        Self {
            percent: (self.percent + Self::NOTCH).min(100),
            is_muted: false,
        }
    }

    pub(crate) fn quieter(self) -> Self {
        Self {
            percent: self.percent.saturating_sub(Self::NOTCH),
            ..self
        }
    }

    pub(crate) fn with_mute_toggled(self) -> Self {
        Self {
            is_muted: !self.is_muted,
            ..self
        }
    }

    /// What samples are multiplied by. The square makes the notches sound about even.
    pub(super) fn gain(self) -> f32 {
        match self.is_muted {
            true => 0.0,
            false => (f32::from(self.percent) / 100.0).powi(2),
        }
    }
}

impl std::fmt::Display for Volume {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.is_muted {
            true => formatter.write_str("muted"),
            false => write!(formatter, "{}%", self.percent),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn muting_keeps_the_level_and_both_are_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/volume.json");
        let muted = Volume::load(&path).louder().with_mute_toggled();
        muted.save(&path).unwrap();
        let loaded = Volume::load(&path);
        assert_eq!(loaded.gain(), 0.0);
        assert_eq!(loaded.with_mute_toggled().to_string(), "60%");
        for (text, gain) in [(r#"{"percent": 255}"#, 1.0), ("{", 0.25)] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(Volume::load(&path).gain(), gain);
        }
    }
}
