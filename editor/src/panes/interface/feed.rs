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
