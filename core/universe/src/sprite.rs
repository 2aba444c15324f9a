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
    start_frame: f64,
    /// Frames for which it rests on the first before it starts over.
    delay: f64,
    /// Whether it starts over.
    pub repeats: bool,
    rewinds: bool,
}

impl Sprite {
    /// The image of this name, shown in the usual way.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            scale: DVec2::ONE,
            frame_rate: 2.0,
            start_frame: 0.0,
            delay: 0.0,
            repeats: true,
            rewinds: false,
        }
    }

    /// Which of its `frames` shows, so long after its animation began.
    pub fn frame_at(&self, seconds: f64, frames: usize) -> usize {
        let last = frames.saturating_sub(1);
        let played = if self.rewinds { last * 2 } else { frames };
        let mut step = (seconds * self.frame_rate + self.start_frame).max(0.0);
        if self.repeats {
            step %= played as f64 + self.delay;
        }
        match step as usize {
            step if step <= last => step,
            step if self.rewinds => played.saturating_sub(step),
            _ if self.repeats => 0,
            _ => last,
        }
    }

    pub(crate) fn read(line: &Statement<'_>) -> Option<Self> {
        let mut sprite = Self::named(line.text(0).filter(|_| !line.removes())?);
        for (key, setting) in read::<SpriteKey>(line.node) {
            match (key, setting.number(0)) {
                (SpriteKey::Scale, Some(value)) if value > 0.0 => {
                    sprite.scale = DVec2::new(value, setting.number(1).unwrap_or(value));
                }
                (SpriteKey::FrameRate, Some(value @ 0.0..)) => sprite.frame_rate = value,
                (SpriteKey::FrameTime, Some(value)) if value > 0.0 => {
                    sprite.frame_rate = FRAMES_PER_SECOND / value
                }
                (SpriteKey::Delay, Some(value @ 0.0..)) => sprite.delay = value,
                (SpriteKey::StartFrame, Some(value)) => sprite.start_frame += value,
                (SpriteKey::NoRepeat, _) => sprite.repeats = false,
                (SpriteKey::Rewind, _) => sprite.rewinds = true,
                (
                    SpriteKey::Scale
                    | SpriteKey::FrameRate
                    | SpriteKey::FrameTime
                    | SpriteKey::Delay
                    | SpriteKey::StartFrame
                    | SpriteKey::RandomStartFrame
                    | SpriteKey::Center
                    | SpriteKey::InheritsParentSwizzle,
                    _,
                ) => {}
            }
        }
        Some(sprite)
    }
}

#[cfg(test)]
mod tests {
    use skywright_schema::tables::ShipKey;
    use skywright_syntax::Tree;

    use super::*;

    /// The frames, of three, that show in each of eight seconds.
    fn played(settings: &str) -> [usize; 8] {
        let tree = Tree::parse(format!(
            "ship S\n\tsprite s\n\t\t\"frame time\" 60\n\t\t{settings}"
        ));
        let (_, line) = read::<ShipKey>(tree.roots().next().unwrap())
            .next()
            .unwrap();
        let sprite = Sprite::read(&line).unwrap();
        assert_eq!([0, 1].map(|frames| sprite.frame_at(5.0, frames)), [0, 0]);
        std::array::from_fn(|second| sprite.frame_at(second as f64, 3))
    }

    #[test]
    fn an_animation_repeats_rests_rewinds_or_stops() {
        assert_eq!(played(""), [0, 1, 2, 0, 1, 2, 0, 1]);
        assert_eq!(played("delay 2"), [0, 1, 2, 0, 0, 0, 1, 2]);
        assert_eq!(played("rewind"), [0, 1, 2, 1, 0, 1, 2, 1]);
        assert_eq!(played("\"no repeat\""), [0, 1, 2, 2, 2, 2, 2, 2]);
        assert_eq!(played("\"start frame\" 2"), [2, 0, 1, 2, 0, 1, 2, 0]);
        assert_eq!(played("\"frame rate\" 0"), [0; 8]);
        assert_eq!(played("\"frame rate\" 1e999"), [0; 8]);
    }
}
