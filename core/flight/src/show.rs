//! What is only seen and heard. It has dice of its own, so that it changes nothing else.

use std::sync::Arc;

use glam::DVec2;
use skywright_script::Dice;
use skywright_universe::{Effect, FRAMES_PER_SECOND, Id, Sprite, Universe};

use crate::{Angle, Motion, sane};

/// No more effects begin while there are so many, and no line gives more than a twentieth of that.
const MOST_VISUALS: usize = 20_000;
const MOST_NOISES: usize = 512;

/// An effect that is playing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visual {
    /// How it looks, with its own frame rate.
    pub sprite: Sprite,
    /// Where it is.
    pub motion: Motion,
    /// Multiplies its size.
    pub zoom: f64,
    /// The frames since it began.
    pub age: f64,
    lifetime: f64,
    spin: f64,
}

impl Visual {
    /// How long its animation has played.
    pub fn seconds(&self) -> f64 {
        self.age / FRAMES_PER_SECOND
    }
}

/// A sound that something has made in one frame. One that loops is made in every frame that it lasts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Its name.
    pub sound: Arc<str>,
    /// Where it comes from.
    pub position: DVec2,
}

#[derive(Clone, Debug)]
pub(crate) struct Show {
    pub(crate) visuals: Vec<Visual>,
    pub(crate) noises: Vec<Noise>,
    pub(crate) dice: Dice,
}

/// Where effects begin.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) motion: Motion,
    /// The velocity of what has been hit, which a scale does not apply to.
    pub(crate) surface: DVec2,
    pub(crate) zoom: f64,
}

impl From<Motion> for Source {
    fn from(motion: Motion) -> Self {
        Self {
            motion,
            surface: DVec2::ZERO,
            zoom: 1.0,
        }
    }
}

impl Show {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            visuals: Vec::new(),
            noises: Vec::new(),
            dice: Dice::new(!seed),
        }
    }

    pub(crate) fn step(&mut self) {
        self.noises.clear();
        self.visuals.retain_mut(|it| {
            it.age += 1.0;
            it.motion.position += it.motion.velocity;
            if it.spin != 0.0 {
                it.motion.facing = it.motion.facing.turned(it.spin);
            }
            it.age <= it.lifetime
        });
    }

    pub(crate) fn sound(&mut self, sound: Option<&Arc<str>>, position: DVec2) {
        let sound = sound.filter(|_| self.noises.len() < MOST_NOISES);
        self.noises.extend(sound.map(|it| Noise {
            sound: Arc::clone(it),
            position,
        }));
    }

    /// A whole number that is `mean` on average.
    pub(crate) fn about(&mut self, mean: f64) -> usize {
        ((mean + self.dice.fraction()) as usize).min(MOST_VISUALS / 20)
    }

    /// Begins as many of each effect as its line says.
    pub(crate) fn play_all(
        &mut self,
        effects: &[(Id<Effect>, f64)],
        source: impl Into<Source>,
        universe: &Universe,
    ) {
        let source = source.into();
        for &(effect, count) in effects {
            (0..self.about(count)).for_each(|_| self.play(universe.get(effect), source));
        }
    }

    pub(crate) fn play(&mut self, effect: Option<&Effect>, source: impl Into<Source>) {
        let (
            Some(effect),
            Source {
                motion,
                surface,
                zoom,
            },
        ) = (effect, source.into())
        else {
            return;
        };
        self.sound(effect.sound.as_ref(), motion.position);
        let Some(sprite) = effect
            .sprite
            .as_ref()
            .filter(|_| self.visuals.len() < MOST_VISUALS)
        else {
            return;
        };
        let mut up_to = |most: f64| self.dice.fraction() * sane(most);
        let facing = effect
            .absolute_angle
            .map_or(motion.facing, |it| Angle::from_degrees(sane(it)));
        let facing = facing.turned(up_to(effect.random_angle) - up_to(effect.random_angle));
        let inherited = match effect.absolute_velocity {
            Some(speed) => facing.unit() * sane(speed),
            None => {
                surface + (motion.velocity - surface) * sane(effect.velocity_scale.unwrap_or(1.0))
            }
        };
        let mut sprite = sprite.clone();
        sprite.frame_rate += up_to(effect.random_frame_rate);
        let visual = Visual {
            sprite,
            motion: Motion {
                velocity: inherited + facing.unit() * up_to(effect.random_velocity),
                facing,
                ..motion
            },
            zoom: if effect.zooms { zoom } else { 1.0 },
            age: 0.0,
            lifetime: effect.lifetime + up_to(effect.random_lifetime),
            spin: up_to(effect.random_spin) - up_to(effect.random_spin),
        };
        self.visuals.push(visual);
    }
}
