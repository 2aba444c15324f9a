//! One sound effect as it plays.

use std::sync::Arc;

use super::clips::Slot;
use super::mixer::approach;

/// The seconds in which a loop goes from full to silent.
const FADE: f32 = 0.2;
/// The seconds that a sound waits to be decoded, after which it would be out of place.
const PATIENCE: f32 = 0.4;

/// A sound that one step makes.
pub(super) struct Cue {
    pub(super) clip: Slot,
    /// For the left and the right.
    pub(super) gains: [f32; 2],
    pub(super) is_loop: bool,
}

pub(super) struct Voice {
    /// Its gains are those that the voice is moving to.
    cue: Cue,
    gains: [f32; 2],
    pitch: f64,
    /// In samples of the clip.
    position: f64,
    seconds_waited: f32,
}

impl Voice {
    pub(super) fn new(cue: Cue, pitch: f64) -> Self {
        Self {
            gains: cue.gains,
            cue,
            pitch,
            position: 0.0,
            seconds_waited: 0.0,
        }
    }

    /// Lets a loop die away, unless it is sustained again.
    pub(super) fn release(&mut self) {
        if self.cue.is_loop {
            self.cue.gains = [0.0; 2];
        }
    }

    /// Takes a cue up if it is the loop that this plays, and says so.
    pub(super) fn sustain(&mut self, cue: &Cue) -> bool {
        let is_own = self.cue.is_loop && Arc::ptr_eq(&self.cue.clip, &cue.clip);
        if is_own {
            self.cue.gains = cue.gains;
        }
        is_own
    }

    /// The less, the less it would be missed. An old sound is mostly its echo.
    pub(super) fn importance(&self) -> f32 {
        let clip = self.cue.clip.get().and_then(Option::as_ref);
        let played = clip.filter(|_| !self.cue.is_loop);
        let played = played.map_or(0.0, |it| self.position / it.samples.len() as f64);
        (self.gains[0] + self.gains[1]) * (1.0 - played as f32)
    }

    /// Adds its next samples to those of a device. Says whether it has more.
    pub(super) fn mix(&mut self, out: &mut [[f32; 2]], rate: u32) -> bool {
        let clip = match self.cue.clip.get() {
            Some(Some(clip)) if !clip.samples.is_empty() => clip,
            Some(_) => return false,
            None => {
                self.seconds_waited += out.len() as f32 / rate as f32;
                return self.seconds_waited < PATIENCE;
            }
        };
        let stride = self.pitch * f64::from(clip.rate) / f64::from(rate);
        let (length, slope) = (clip.samples.len(), 1.0 / (FADE * rate as f32));
        for frame in out {
            if self.cue.is_loop {
                self.position %= length as f64;
            }
            let index = self.position as usize;
            let Some(&before) = clip.samples.get(index) else {
                return false;
            };
            let after = match clip.samples.get(index + 1) {
                Some(&next) => next,
                None if self.cue.is_loop => clip.samples[0],
                None => 0.0,
            };
            let sample = before + (after - before) * (self.position - index as f64) as f32;
            self.gains[0] = approach(self.gains[0], self.cue.gains[0], slope);
            self.gains[1] = approach(self.gains[1], self.cue.gains[1], slope);
            frame[0] += sample * self.gains[0];
            frame[1] += sample * self.gains[1];
            self.position += stride;
        }
        self.gains != [0.0; 2]
    }
}
