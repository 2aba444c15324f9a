//! Adds up all that plays. It knows no device, and its only clock is the samples that it gives.

use std::sync::mpsc::{Receiver, TryRecvError};

use super::ATTENTION_SPAN;
use super::music::Stream;
use super::voice::{Cue, Voice};

const MOST_VOICES: usize = 48;
/// The seconds for which loops outlast the last step, which may be as long as a slow frame.
const LONGEST_STEP: f32 = 0.4;
const LONGEST_NEGLECT: f32 = ATTENTION_SPAN.as_secs_f32() * 2.5;
/// The seconds in which the volume goes from full to nothing, since a leap would click.
const VOLUME_RAMP: f32 = 0.05;
/// Copies of a sound at one pitch would interfere, so voices take these in turn.
const PITCHES: [f64; 7] = [1.0, 1.021, 0.986, 1.007, 0.972, 1.03, 0.993];

pub(super) enum Order {
    /// The game is being played, with this gain on everything.
    Attend(f32),
    /// All the sounds of one step.
    Step(Vec<Cue>),
    Music(Option<Stream>),
    Pause,
}

pub(super) struct Mixer {
    orders: Receiver<Order>,
    rate: u32,
    voices: Vec<Voice>,
    voices_begun: usize,
    music: Option<Stream>,
    fading_music: Vec<Stream>,
    gain: f32,
    wanted_gain: f32,
    seconds_since_step: f32,
    seconds_unattended: f32,
}

impl Mixer {
    /// For a device that takes `rate` pairs of samples in a second.
    pub(super) fn new(orders: Receiver<Order>, rate: u32) -> Self {
        Self {
            orders,
            rate: rate.max(1),
            voices: Vec::with_capacity(MOST_VOICES + 1),
            voices_begun: 0,
            music: None,
            fading_music: Vec::new(),
            gain: 0.0,
            wanted_gain: 0.0,
            seconds_since_step: 0.0,
            seconds_unattended: 0.0,
        }
    }

    /// Gives the next samples, each from -1 to 1. Says whether any more orders can come.
    pub(super) fn fill(&mut self, out: &mut [[f32; 2]]) -> bool {
        let is_connected = loop {
            match self.orders.try_recv() {
                Ok(order) => self.obey(order),
                Err(error) => break error == TryRecvError::Empty,
            }
        };
        if self.seconds_since_step > LONGEST_STEP {
            self.voices.iter_mut().for_each(Voice::release);
        }
        out.fill([0.0; 2]);
        let rate = self.rate;
        self.voices.retain_mut(|it| it.mix(out, rate));
        self.fading_music.retain_mut(|it| it.mix(out, rate, false));
        if let Some(music) = &mut self.music {
            music.mix(out, rate, self.seconds_unattended <= LONGEST_NEGLECT);
        }
        let slope = 1.0 / (VOLUME_RAMP * rate as f32);
        for frame in &mut *out {
            self.gain = approach(self.gain, self.wanted_gain, slope);
            // A battle is squeezed rather than clipped.
            *frame = frame.map(|it| (it * self.gain).tanh());
        }
        let seconds = out.len() as f32 / rate as f32;
        self.seconds_since_step += seconds;
        self.seconds_unattended += seconds;
        is_connected
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Attend(gain) => (self.wanted_gain, self.seconds_unattended) = (gain, 0.0),
            Order::Step(cues) => {
                self.seconds_since_step = 0.0;
                self.voices.iter_mut().for_each(Voice::release);
                cues.into_iter().for_each(|it| self.sound(it));
            }
            Order::Music(next) => {
                let last = std::mem::replace(&mut self.music, next);
                self.fading_music.extend(last);
            }
            Order::Pause => {
                (self.seconds_since_step, self.seconds_unattended) = (f32::MAX, f32::MAX);
            }
        }
    }

    fn sound(&mut self, cue: Cue) {
        if self.voices.iter_mut().any(|it| it.sustain(&cue)) {
            return;
        }
        let pitch = PITCHES[self.voices_begun % PITCHES.len()];
        self.voices.push(Voice::new(cue, pitch));
        self.voices_begun += 1;
        if self.voices.len() > MOST_VOICES {
            self.voices
                .sort_unstable_by(|a, b| b.importance().total_cmp(&a.importance()));
            self.voices.pop();
        }
    }
}

/// Moves toward a goal by at most `step`.
pub(super) fn approach(value: f32, goal: f32, step: f32) -> f32 {
    goal.clamp(value - step, value + step)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::mpsc::{self, Sender};

    use skywright_assets::Clip;

    use super::super::clips::Slot;
    use super::*;

    const RATE: u32 = 1000;
    /// So quiet that it is hardly squeezed.
    const LEVEL: f32 = 0.01;

    struct Bench {
        orders: Sender<Order>,
        mixer: Mixer,
    }

    impl Bench {
        fn new() -> Self {
            let (orders, inbox) = mpsc::channel();
            let mixer = Mixer::new(inbox, RATE);
            let mut bench = Self { orders, mixer };
            bench.after([Order::Attend(1.0)], 100);
            bench
        }

        /// What is heard so many milliseconds after the orders, in hundredths of `LEVEL`.
        fn after(&mut self, orders: impl IntoIterator<Item = Order>, time: usize) -> [i32; 2] {
            orders
                .into_iter()
                .for_each(|it| self.orders.send(it).unwrap());
            let mut out = [[0.0; 2]; 10];
            (0..time / 10).for_each(|_| assert!(self.mixer.fill(&mut out)));
            out[9].map(|it| (it / LEVEL * 100.0).round() as i32)
        }
    }

    /// A tenth of a second, at another rate than the device's.
    fn clip() -> Clip {
        Clip {
            rate: 4000,
            samples: vec![LEVEL; 400],
        }
    }

    fn hum() -> Slot {
        Arc::new(Some(clip()).into())
    }

    fn step(clip: &Slot, gains: [f32; 2], is_loop: bool) -> Order {
        Order::Step(vec![Cue {
            clip: Arc::clone(clip),
            gains,
            is_loop,
        }])
    }

    fn music(frame: [f32; 2]) -> Order {
        Order::Music(Some(Stream::of(RATE, vec![frame; 20_000])))
    }

    #[test]
    fn a_shot_is_heard_where_it_is_for_as_long_as_its_clip() {
        let mut bench = Bench::new();
        assert_eq!(
            bench.after([step(&hum(), [0.25, 1.0], false)], 50),
            [25, 100]
        );
        assert_eq!(bench.after([Order::Step(Vec::new())], 40), [25, 100]);
        assert_eq!(bench.after([], 20), [0, 0]);
        assert!(bench.mixer.voices.is_empty());
    }

    #[test]
    fn a_loop_is_one_voice_that_follows_its_source_and_fades_when_that_stops() {
        let (mut bench, hum) = (Bench::new(), hum());
        for gains in [[1.0, 0.0], [1.0, 0.0], [0.0, 1.0]] {
            let heard = bench.after([step(&hum, gains, true)], 250);
            assert_eq!(heard, gains.map(|it| it as i32 * 100));
        }
        assert_eq!(bench.after([Order::Step(Vec::new())], 100), [0, 50]);
        assert_eq!(bench.after([], 120), [0, 0]);
        assert!(bench.mixer.voices.is_empty());
    }

    #[test]
    fn loops_and_music_stop_when_the_game_does_and_the_music_comes_back() {
        for (pause, time) in [(Some(Order::Pause), 1600), (None, 2600)] {
            let mut bench = Bench::new();
            bench.after([music([LEVEL, 0.0])], 1600);
            assert_eq!(
                bench.after([step(&hum(), [0.0, 1.0], true)], 10),
                [100, 100]
            );
            assert_eq!(bench.after(pause, time), [0, 0]);
            assert_eq!(bench.after([Order::Attend(1.0)], 1600), [100, 0]);
        }
    }

    #[test]
    fn one_piece_of_music_fades_into_the_next() {
        let mut bench = Bench::new();
        assert_eq!(bench.after([music([LEVEL, 0.0])], 1600), [100, 0]);
        let change = [Order::Attend(1.0), music([0.0, LEVEL])];
        assert_eq!(bench.after(change, 750), [50, 50]);
        assert_eq!(bench.after([], 800), [0, 100]);
        assert_eq!(bench.after([Order::Music(None)], 1600), [0, 0]);
        assert!(bench.mixer.fading_music.is_empty());
    }

    #[test]
    fn the_volume_governs_effects_and_music() {
        let (mut bench, hum) = (Bench::new(), hum());
        bench.after([music([LEVEL, 0.0])], 1600);
        for (gain, heard) in [(0.5, 50), (0.0, 0), (1.0, 100)] {
            let orders = [Order::Attend(gain), step(&hum, [0.0, 1.0], true)];
            assert_eq!(bench.after(orders, 60), [heard; 2]);
        }
    }

    #[test]
    fn a_sound_waits_a_moment_for_its_file_and_a_broken_one_is_dropped() {
        let (mut bench, slow) = (Bench::new(), Slot::default());
        let empty = Clip {
            samples: Vec::new(),
            ..clip()
        };
        let others = [
            Slot::default(),
            Arc::new(None.into()),
            Arc::new(Some(empty).into()),
        ];
        let orders = others
            .iter()
            .chain([&slow])
            .map(|it| step(it, [1.0; 2], false));
        assert_eq!(bench.after(orders, 200), [0, 0]);
        slow.set(Some(clip())).unwrap();
        assert_eq!(bench.after([], 50), [100, 100]);
        assert_eq!(bench.after([], 200), [0, 0]);
        assert!(bench.mixer.voices.is_empty());
    }

    #[test]
    fn in_a_din_the_faintest_give_way_and_nothing_clips() {
        let (mut bench, hum) = (Bench::new(), hum());
        let din = (0..500).map(|it| step(&hum, [[0.1, 0.0], [0.0, 900.0]][it % 2], false));
        assert_eq!(bench.after(din, 10), [0, 10_000]);
        assert_eq!(bench.mixer.voices.len(), MOST_VOICES);
    }
}
