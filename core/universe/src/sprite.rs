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
    /// Whether it begins as its body appears. Otherwise all that show it are in step.
    pub starts_with_body: bool,
    /// Whether each body that shows it starts anywhere in the animation.
    pub starts_at_random: bool,
    /// The point that a ship turns about, in units of space from the middle of the image.
    pub center: DVec2,
    /// Whether it takes the colours of the ship that it is mounted on.
    pub inherits_swizzle: bool,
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
            starts_with_body: false,
            starts_at_random: false,
            center: DVec2::ZERO,
            inherits_swizzle: false,
        }
    }

    /// Which of its `frames` it last reached, so long after its animation began.
    pub fn frame_at(&self, seconds: f64, frames: usize) -> usize {
        self.frame_of_step(self.step_at(seconds, frames, 0.0).floor(), frames) as usize
    }

    /// Likewise, with a fraction for how far it has faded into the next. `luck`, from 0 to 1, picks
    /// the start of one that starts at random.
    pub fn blended_frame_at(&self, seconds: f64, frames: usize, luck: f64) -> f64 {
        self.frame_of_step(self.step_at(seconds, frames, luck), frames)
    }

    /// How far it is into its cycle, in frames.
    fn step_at(&self, seconds: f64, frames: usize, luck: f64) -> f64 {
        let played = match self.rewinds {
            true => frames.saturating_sub(1) * 2,
            false => frames,
        };
        let cycle = played as f64 + self.delay;
        let lead = if self.starts_at_random {
            luck * cycle
        } else {
            0.0
        };
        let step = (seconds * self.frame_rate + self.start_frame + lead).max(0.0);
        // `max` also makes a number of what is none.
        (if self.repeats { step % cycle } else { step }).max(0.0)
    }

    fn frame_of_step(&self, step: f64, frames: usize) -> f64 {
        let last = frames.saturating_sub(1) as f64;
        match step {
            _ if frames < 2 => 0.0,
            step if self.rewinds => step.min(last * 2.0 - step).max(0.0),
            step if !self.repeats => step.min(last),
            step if step < last + 1.0 => step,
            _ => 0.0,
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
                (SpriteKey::StartFrame, Some(value)) => {
                    sprite.start_frame += value;
                    sprite.starts_with_body = true;
                }
                (SpriteKey::NoRepeat, _) => sprite.repeats = false,
                (SpriteKey::Rewind, _) => sprite.rewinds = true,
                (SpriteKey::RandomStartFrame, _) => sprite.starts_at_random = true,
                (SpriteKey::InheritsParentSwizzle, _) => sprite.inherits_swizzle = true,
                (SpriteKey::Center, Some(x)) => {
                    sprite.center = setting
                        .number(1)
                        .map_or(sprite.center, |y| DVec2::new(x, y));
                }
                (
                    SpriteKey::Scale
                    | SpriteKey::FrameRate
                    | SpriteKey::FrameTime
                    | SpriteKey::Delay
                    | SpriteKey::StartFrame
                    | SpriteKey::Center,
                    _,
                ) => {}
            }
        }
        sprite.starts_with_body |= !sprite.repeats || sprite.starts_at_random;
        Some(sprite)
    }
}

#[cfg(test)]
mod tests {
    use skywright_schema::tables::ShipKey;
    use skywright_syntax::Tree;

    use super::*;

    /// One that shows a frame a second.
    fn sprite(settings: &str) -> Sprite {
        let tree = Tree::parse(format!(
            "ship S\n\tsprite s\n\t\t\"frame time\" 60\n\t\t{settings}"
        ));
        let (_, line) = read::<ShipKey>(tree.roots().next().unwrap())
            .next()
            .unwrap();
        Sprite::read(&line).unwrap()
    }

    /// The frames, of three, that show in each of eight seconds.
    fn played(settings: &str) -> [usize; 8] {
        let sprite = sprite(settings);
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

    #[test]
    fn a_frame_fades_into_the_one_that_is_played_next() {
        let blended = |settings| {
            [0.25, 2.25, 3.5].map(|seconds| sprite(settings).blended_frame_at(seconds, 3, 0.5))
        };
        assert_eq!(blended(""), [0.25, 2.25, 0.5]);
        assert_eq!(blended("delay 2"), [0.25, 2.25, 0.0]);
        assert_eq!(blended("rewind"), [0.25, 1.75, 0.5]);
        assert_eq!(blended("\"no repeat\""), [0.25, 2.0, 2.0]);
        assert_eq!(blended("\"random start frame\""), [1.75, 0.75, 2.0]);
        assert_eq!(blended("\"frame rate\" 1e999"), [0.0; 3]);
    }

    #[test]
    fn only_an_animation_that_has_a_start_or_an_end_begins_with_its_body() {
        let settings = ["", "rewind", "\"start frame\" 0", "\"no repeat\""];
        assert_eq!(
            settings.map(|it| sprite(it).starts_with_body),
            [false, false, true, true]
        );
    }

    #[test]
    fn a_center_takes_two_numbers_and_a_swizzle_may_be_inherited() {
        assert_eq!(sprite("center 3 -4").center, DVec2::new(3.0, -4.0));
        assert_eq!(sprite("center 3").center, DVec2::ZERO);
        assert!(sprite("\"inherits parent swizzle\"").inherits_swizzle);
        assert!(!sprite("").inherits_swizzle);
    }
}
