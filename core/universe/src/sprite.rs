use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::SpriteKey;
use skywright_schema::{Statement, read};

use crate::FRAMES_PER_SECOND;

/// An image by name, and how it is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// Its path under `images/`, without marks or extension.
    pub name: Arc<str>,
    /// Multiplies its width and height.
    pub scale: DVec2,
    /// Frames of its animation in a second.
    pub frame_rate: f64,
}

impl Sprite {
    /// The image of this name, shown in the usual way.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            scale: DVec2::ONE,
            frame_rate: 2.0,
        }
    }

    pub(crate) fn read(line: &Statement<'_>) -> Option<Self> {
        let mut sprite = Self::named(line.text(0).filter(|_| !line.removes())?);
        for (key, setting) in read::<SpriteKey>(line.node) {
            let Some(value) = setting.number(0).filter(|&value| value > 0.0) else {
                continue;
            };
            match key {
                SpriteKey::Scale => {
                    sprite.scale = DVec2::new(value, setting.number(1).unwrap_or(value));
                }
                SpriteKey::FrameRate => sprite.frame_rate = value,
                SpriteKey::FrameTime => sprite.frame_rate = FRAMES_PER_SECOND / value,
                SpriteKey::Delay
                | SpriteKey::StartFrame
                | SpriteKey::RandomStartFrame
                | SpriteKey::NoRepeat
                | SpriteKey::Rewind
                | SpriteKey::Center
                | SpriteKey::InheritsParentSwizzle => {}
            }
        }
        Some(sprite)
    }
}
