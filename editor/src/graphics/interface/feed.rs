//! What the game tells an interface as it draws it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;
use skywright_shaders::Color;

/// All by the names that elements ask for. One that is left out draws nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Feed {
    /// Those that are set.
    pub(crate) flags: BTreeSet<Arc<str>>,
    pub(crate) strings: BTreeMap<Arc<str>, String>,
    pub(crate) levels: BTreeMap<Arc<str>, Level>,
    pub(crate) portraits: BTreeMap<Arc<str>, Portrait>,
}

/// What a bar or a ring shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// From 0 to 1.
    pub(crate) fraction: f32,
    /// The pieces that a full one is drawn in.
    pub(crate) segments: f32,
}

/// What an image or an outline shows.
#[derive(Clone, Debug)]
pub(crate) struct Portrait {
    pub(crate) sprite: Arc<str>,
    /// Where its top points, as a vector of length one.
    pub(crate) up: Vec2,
    /// For an outline that is `colored`.
    pub(crate) color: Color,
}

impl Feed {
    pub(crate) fn set_flag(&mut self, name: &str, is_set: bool) {
        self.flags.extend(is_set.then(|| name.into()));
    }

    pub(crate) fn set_string(&mut self, name: &str, text: impl Into<String>) {
        self.strings.insert(name.into(), text.into());
    }

    pub(crate) fn set_level(&mut self, name: &str, fraction: f32, segments: f32) {
        self.levels
            .insert(name.into(), Level { fraction, segments });
    }

    pub(crate) fn set_portrait(&mut self, name: &str, sprite: &Arc<str>, up: Vec2, color: Color) {
        let sprite = Arc::clone(sprite);
        self.portraits
            .insert(name.into(), Portrait { sprite, up, color });
    }
}
