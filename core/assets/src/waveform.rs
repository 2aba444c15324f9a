//! How long a sound is, and how loud along its length.

use crate::SoundError;
use crate::clip::{open_wav, wav_samples};

/// The stretches that a sound is divided into.
const STRETCHES: usize = 40;

/// The outline of a sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Waveform {
    /// Its length.
    pub seconds: f64,
    /// The loudest sample in each of some equal stretches, from 0 to 1.
    pub peaks: [f32; STRETCHES],
}

impl Waveform {
    /// Reads a WAV file.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        let reader = open_wav(bytes)?;
        let count = u64::from(reader.len());
        let seconds = f64::from(reader.duration()) / f64::from(reader.spec().sample_rate);
        let mut peaks = [0.0_f32; STRETCHES];
        for (index, sample) in (0..count).zip(wav_samples(reader)) {
            let peak = &mut peaks[(index * STRETCHES as u64 / count) as usize];
            *peak = peak.max(sample?.abs());
        }
        Ok(Self { seconds, peaks })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clip::tests::wav;

    #[test]
    fn peaks_are_those_of_the_louder_channel() {
        let samples = (0..480).map(|it| if it < 240 { i16::MIN } else { 8192 });
        let waveform = Waveform::decode(&wav(samples)).unwrap();
        assert_eq!(waveform.seconds, 0.5);
        assert_eq!(waveform.peaks[..], [[1.0; 20], [0.25; 20]].concat());
    }

    #[test]
    fn an_empty_sound_is_silent_and_a_damaged_one_is_an_error() {
        let empty = Waveform::decode(&wav(0..0)).unwrap();
        assert_eq!((empty.seconds, empty.peaks), (0.0, [0.0; STRETCHES]));
        let whole = wav(0..10);
        assert!((0..whole.len()).all(|length| Waveform::decode(&whole[..length]).is_err()));
    }
}
