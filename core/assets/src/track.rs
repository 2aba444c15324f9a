//! Music, decoded a little at a time.

use std::io::Cursor;

use claxon::FlacReader;

use crate::SoundError;

/// An MP3 or a FLAC file. It gives blocks of left and right samples, up to its end or its first fault.
pub struct Track<'a> {
    rate: u32,
    decoder: Decoder<'a>,
}

enum Decoder<'a> {
    Mp3(Box<nanomp3::Reader<Cursor<&'a [u8]>>>),
    Flac(Box<FlacReader<&'a [u8]>>),
}

impl<'a> Track<'a> {
    /// Reads the head of a file. Its contents say which kind it is.
    pub fn open(bytes: &'a [u8]) -> Result<Self, SoundError> {
        let untagged = nanomp3::strip_tags(bytes);
        let (rate, decoder) = if untagged.starts_with(b"fLaC") {
            let reader = FlacReader::new(untagged).map_err(SoundError::new)?;
            let rate = reader.streaminfo().sample_rate;
            (rate, Decoder::Flac(Box::new(reader)))
        } else {
            let reader = nanomp3::Reader::new(Cursor::new(bytes)).map_err(SoundError::new)?;
            (reader.sample_rate(), Decoder::Mp3(Box::new(reader)))
        };
        match rate {
            0 => Err(SoundError::new("it is neither MP3 nor FLAC")),
            _ => Ok(Self { rate, decoder }),
        }
    }

    /// Pairs of samples in a second. It is not zero.
    pub fn rate(&self) -> u32 {
        self.rate
    }
}

impl Iterator for Track<'_> {
    type Item = Vec<[f32; 2]>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.decoder {
            Decoder::Mp3(reader) => {
                let channels = usize::from(reader.channels()?.num());
                let frames = reader.read_frame().ok()??.chunks_exact(channels);
                Some(frames.map(|it| [it[0], it[channels - 1]]).collect())
            }
            Decoder::Flac(reader) => {
                let full_scale = (reader.streaminfo().bits_per_sample as f32 - 1.0).exp2();
                let block = reader.blocks().read_next_or_eof(Vec::new()).ok()??;
                let [left, right] = [0, block.channels().min(2) - 1].map(|it| block.channel(it));
                let pair = |(&left, &right)| [left, right].map(|it: i32| it as f32 / full_scale);
                Some(left.iter().zip(right).map(pair).collect())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames of 128 kbit/s at 44.1 kHz that hold nothing.
    fn silent_mp3(frames: usize) -> Vec<u8> {
        let frame = [&[0xFF, 0xFB, 0x90, 0x00][..], &[0; 413]].concat();
        frame.repeat(frames)
    }

    fn checksum(bytes: &[u8], polynomial: u16) -> u16 {
        bytes.iter().fold(0, |sum, &byte| {
            (0..8).fold(sum ^ (u16::from(byte) << 8), |sum, _| {
                (sum << 1) ^ ((sum >> 15) * polynomial)
            })
        })
    }

    /// One block of 192 samples of 16 bits at 44.1 kHz, with each channel constant.
    fn flac(left: i16, right: i16) -> Vec<u8> {
        let mut file = b"fLaC\x80\0\0\x22\0\xC0\0\xC0\0\0\0\0\0\0".to_vec();
        file.extend((44100_u64 << 44 | 1 << 41 | 15 << 36 | 192).to_be_bytes());
        file.extend([0; 16]);
        let mut frame = vec![0xFF, 0xF8, 0x19, 0x18, 0];
        frame.push(checksum(&frame, 0x0700).to_be_bytes()[0]);
        for level in [left, right] {
            frame.push(0);
            frame.extend(level.to_be_bytes());
        }
        frame.extend(checksum(&frame, 0x8005).to_be_bytes());
        [file, frame].concat()
    }

    #[test]
    fn both_formats_are_decoded() {
        let (mp3, flac) = (silent_mp3(20), flac(16384, -8192));
        let [mp3, flac] = [&mp3, &flac].map(|it| Track::open(it).unwrap());
        assert_eq!([mp3.rate(), flac.rate()], [44100; 2]);
        assert_eq!(Vec::from_iter(mp3.flatten()), vec![[0.0; 2]; 20 * 1152]);
        assert_eq!(Vec::from_iter(flac.flatten()), [[0.5, -0.25]; 192]);
    }

    #[test]
    fn a_damaged_file_is_an_error_or_ends_early() {
        assert!(Track::open(b"").is_err() && Track::open(b"not music").is_err());
        let whole = flac(1, 1);
        let blocks = |length| Track::open(&whole[..length]).map_or(0, Iterator::count);
        assert!((0..whole.len()).all(|length| blocks(length) == 0));
    }
}
