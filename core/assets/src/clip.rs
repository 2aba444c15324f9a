//! A sound effect, decoded whole.

use hound::{SampleFormat, WavReader};

use crate::SoundError;

/// The samples of a sound effect. It has one channel, since where it is made decides the balance.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Samples in a second. It is not zero.
    pub rate: u32,
    /// Each is from -1 to 1.
    pub samples: Vec<f32>,
}

impl Clip {
    /// Reads a WAV file.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        let reader = open_wav(bytes)?;
        let spec = reader.spec();
        let interleaved = wav_samples(reader).collect::<Result<Vec<_>, _>>()?;
        let frames = interleaved.chunks_exact(spec.channels.max(1).into());
        Ok(Self {
            rate: spec.sample_rate,
            samples: Vec::from_iter(frames.map(|it| it.iter().sum::<f32>() / it.len() as f32)),
        })
    }
}

pub(crate) fn open_wav(bytes: &[u8]) -> Result<WavReader<&[u8]>, SoundError> {
    let reader = WavReader::new(bytes).map_err(SoundError::new)?;
    match reader.spec().sample_rate {
        0 => Err(SoundError::new("the sample rate is zero")),
        _ => Ok(reader),
    }
}

/// Those of each channel in turn, from -1 to 1.
pub(crate) fn wav_samples(
    reader: WavReader<&[u8]>,
) -> impl Iterator<Item = Result<f32, SoundError>> {
    let spec = reader.spec();
    let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.into_samples()),
        SampleFormat::Int => {
            let whole = reader.into_samples::<i32>();
            Box::new(whole.map(move |it| Ok(it? as f32 / full_scale)))
        }
    };
    let bounded = |it: f32| {
        if it.is_nan() {
            0.0
        } else {
            it.clamp(-1.0, 1.0)
        }
    };
    samples.map(move |it| it.map(bounded).map_err(SoundError::new))
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// In stereo with a silent left channel, at 960 samples a second.
    pub(crate) fn wav(samples: impl Iterator<Item = i16>) -> Vec<u8> {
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
    fn channels_are_averaged_and_a_file_that_is_cut_short_is_an_error() {
        let bytes = wav([i16::MIN, 16384].into_iter());
        let clip = Clip::decode(&bytes).unwrap();
        assert_eq!((clip.rate, clip.samples), (960, vec![-0.5, 0.25]));
        assert!((0..bytes.len()).all(|length| Clip::decode(&bytes[..length]).is_err()));
    }
}
