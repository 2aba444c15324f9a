//! How long a sound is, and how loud along its length.

use hound::{SampleFormat, WavReader};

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

/// Why a file gives no waveform.
#[derive(Debug, thiserror::Error)]
#[error("it is no sound that can be read: {0}")]
pub struct SoundError(#[from] hound::Error);

impl Waveform {
    /// Reads a WAV file.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        let mut reader = WavReader::new(bytes)?;
        let (spec, count) = (reader.spec(), u64::from(reader.len()));
        if spec.sample_rate == 0 {
            return Err(hound::Error::FormatError("the sample rate is zero").into());
        }
        let seconds = f64::from(reader.duration()) / f64::from(spec.sample_rate);
        let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
        let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
            SampleFormat::Float => Box::new(reader.samples()),
            SampleFormat::Int => Box::new(
                reader
                    .samples::<i32>()
                    .map(|it| Ok(it? as f32 / full_scale)),
            ),
        };
        let mut peaks = [0.0_f32; STRETCHES];
        for (index, sample) in (0..count).zip(samples) {
            let peak = &mut peaks[(index * STRETCHES as u64 / count) as usize];
            *peak = peak.max(sample?.abs()).min(1.0);
        }
        Ok(Self { seconds, peaks })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In stereo, at 960 samples a second.
    fn wav(samples: impl Iterator<Item = i16>) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: 960,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        for sample in samples.flat_map(|it| [0, it]) {
            writer.write_sample(sample).unwrap();
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    }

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
