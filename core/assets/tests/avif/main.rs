//! AVIF files as libavif writes them, which is what the game reads them with. `make.py` makes them.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::path::Path;

use image::RgbaImage;
use skywright_assets::{Blending, DecodeError, decode, decode_frames, dimensions};

fn file(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/avif");
    std::fs::read(folder.join(name)).unwrap()
}

#[track_caller]
fn assert_halves(image: &RgbaImage, expected: [[u8; 4]; 2], name: &str) {
    let actual = [image[(4, 8)].0, image[(32, 16)].0];
    let mut channels = actual.as_flattened().iter().zip(expected.as_flattened());
    let is_near = channels.all(|(a, b)| a.abs_diff(*b) <= 4);
    assert!(is_near, "{name} is {actual:?}, not {expected:?}");
}

#[test]
fn every_depth_range_and_layout_gives_the_same_colours() {
    let names = "lossless 420 422-limited-709 ycgco 10-bit 12-bit premultiplied";
    for name in names.split(' ') {
        let bytes = file(&format!("{name}.avif"));
        let image = decode(&bytes, Blending::Alpha).unwrap();
        assert_eq!(dimensions(&bytes), Some((33, 17)), "{name}");
        assert_halves(&image, [[200, 100, 20, 255], [16, 32, 88, 102]], name);
    }
    let grey = decode(&file("grey.avif"), Blending::Additive).unwrap();
    assert_halves(&grey, [[121, 121, 121, 0], [34, 34, 34, 0]], "grey");
}

#[test]
fn a_sequence_repeats_the_frames_that_last_longer() {
    let bytes = file("sequence.avifs");
    let frames = decode_frames(&bytes, Blending::Alpha).unwrap();
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    assert_eq!(frames.len(), 5);
    for (frame, color) in frames.iter().zip([red, green, green, green, blue]) {
        assert_halves(frame, [color, [16, 32, 88, 102]], "a frame");
    }
    assert_eq!(decode(&bytes, Blending::Alpha).unwrap(), frames[0]);
    assert_eq!(dimensions(&bytes), Some((33, 17)));
}

#[test]
fn a_picture_in_tiles_is_refused_as_such() {
    let outcome = decode(&file("tiled.avif"), Blending::Alpha);
    assert!(matches!(outcome, Err(DecodeError::Tiled)));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in ["420.avif", "sequence.avifs"] {
        let bytes = file(name);
        for length in 0..bytes.len() {
            let outcome = decode_frames(&bytes[..length], Blending::Alpha);
            assert!(outcome.is_err(), "{length} bytes of {name}");
        }
    }
}

#[test]
fn a_damaged_byte_gives_an_error_or_some_picture() {
    for name in ["10-bit.avif", "sequence.avifs"] {
        let whole = file(name);
        let refused = (0..whole.len()).step_by(7).filter(|&index| {
            let mut bytes = whole.clone();
            bytes[index] ^= 1 << (index % 8);
            decode_frames(&bytes, Blending::Alpha).is_err()
        });
        assert!(refused.count() > whole.len() / 70, "{name}");
    }
}
