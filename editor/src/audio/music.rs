//! A piece of music that goes round and round, decoded just ahead of where it is heard.

use std::sync::mpsc::{self, Receiver, SyncSender};

use skywright_assets::Track;

use super::mixer::approach;

/// The seconds that one piece takes to give way to another.
const CROSS_FADE: f32 = 1.5;
/// About a second of an MP3 file.
const BLOCKS_AHEAD: usize = 40;

struct Block {
    rate: u32,
    frames: Vec<[f32; 2]>,
}

/// It is silent while nothing is decoded, and so for ever if its file is broken.
pub(super) struct Stream {
    blocks: Receiver<Block>,
    rate: u32,
    frames: std::vec::IntoIter<[f32; 2]>,
    /// The frames on either side of what is heard, and how far that is from the first.
    span: [[f32; 2]; 2],
    phase: f32,
    level: f32,
}

impl Stream {
    /// Starts a thread that reads a file, and ends once the stream is dropped.
    pub(super) fn spawn(read: impl FnOnce() -> Option<Vec<u8>> + Send + 'static) -> Self {
        let (outbox, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let thread = std::thread::Builder::new().name("music".to_owned());
        drop(thread.spawn(move || decode_endlessly(&read()?, &outbox)));
        Self::new(blocks)
    }

    fn new(blocks: Receiver<Block>) -> Self {
        Self {
            blocks,
            rate: 0,
            frames: Vec::new().into_iter(),
            span: [[0.0; 2]; 2],
            phase: 1.0,
            level: 0.0,
        }
    }

    /// Adds its next samples to those of a device, fading in or out. Says whether it is still heard.
    pub(super) fn mix(&mut self, out: &mut [[f32; 2]], rate: u32, is_wanted: bool) -> bool {
        let (goal, slope) = (f32::from(is_wanted), 1.0 / (CROSS_FADE * rate as f32));
        for frame in out {
            self.level = approach(self.level, goal, slope);
            if self.level > 0.0
                && let Some([left, right]) = self.next_frame(rate)
            {
                frame[0] += left * self.level;
                frame[1] += right * self.level;
            }
        }
        self.level > 0.0
    }

    fn next_frame(&mut self, rate: u32) -> Option<[f32; 2]> {
        while self.phase >= 1.0 {
            match self.frames.next() {
                Some(next) => (self.span, self.phase) = ([self.span[1], next], self.phase - 1.0),
                None => {
                    let block = self.blocks.try_recv().ok()?;
                    (self.rate, self.frames) = (block.rate, block.frames.into_iter());
                }
            }
        }
        let ([before, after], phase) = (self.span, self.phase);
        self.phase += self.rate as f32 / rate as f32;
        Some([0, 1].map(|side| before[side] + (after[side] - before[side]) * phase))
    }

    /// One that holds these frames, and then runs dry.
    #[cfg(test)]
    pub(super) fn of(rate: u32, frames: Vec<[f32; 2]>) -> Self {
        let (outbox, blocks) = mpsc::channel();
        outbox.send(Block { rate, frames }).unwrap();
        Self::new(blocks)
    }
}

/// Returns only if nobody listens, or there is nothing to hear.
fn decode_endlessly(bytes: &[u8], outbox: &SyncSender<Block>) -> Option<()> {
    loop {
        let track = Track::open(bytes).ok()?;
        let rate = track.rate();
        let mut blocks = track.filter(|it| !it.is_empty()).peekable();
        blocks.peek()?;
        for frames in blocks {
            outbox.send(Block { rate, frames }).ok()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_starts_over_at_its_end_unless_it_is_broken() {
        let frame = [&[0xFF, 0xFB, 0x90, 0x00][..], &[0; 413]].concat();
        let sound = Stream::spawn(move || Some(frame.repeat(20)));
        assert_eq!(sound.blocks.iter().take(70).count(), 70);
        for file in [None, Some(b"not music".to_vec())] {
            assert_eq!(Stream::spawn(|| file).blocks.iter().count(), 0);
        }
    }

    #[test]
    fn it_keeps_its_speed_at_the_rate_of_any_device() {
        let mut stream = Stream::of(100, vec![[2.0, -2.0], [4.0, -4.0]]);
        let left = std::iter::from_fn(|| stream.next_frame(200)).map(|it| it[0]);
        assert_eq!(Vec::from_iter(left), [0.0, 1.0, 2.0, 3.0]);
    }
}
