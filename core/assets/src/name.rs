//! What the name of an image file says.

use std::path::Path;

const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "jpe", "avif", "avifs"];

/// How an image mixes with what is behind it, as a mark in its file name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blending {
    /// `-`, or no mark: it covers the background by its opacity.
    Alpha,
    /// `+`: it adds light and covers nothing.
    Additive,
    /// `^`, formerly `~`: between those.
    HalfAdditive,
    /// `=`: its colours are already multiplied by their opacity.
    Premultiplied,
}

/// Which of a sprite's sets of images a file belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sheet {
    /// `@sw`: its white parts keep a swizzle from the frame.
    pub is_swizzle_mask: bool,
    /// `@2x`: it is twice as wide and high, for close views and fine screens.
    pub is_doubled: bool,
}

impl Sheet {
    /// The frames themselves, at their usual size.
    pub const PLAIN: Self = Self {
        is_swizzle_mask: false,
        is_doubled: false,
    };
}

/// What a file's name says: `<sprite><blending><frame>[@sw][@1x|@2x].<extension>`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ImageName {
    pub(crate) sprite: String,
    pub(crate) blending: Blending,
    pub(crate) frame: u32,
    pub(crate) sheet: Sheet,
}

impl ImageName {
    /// Reads a path relative to `images/`.
    pub(crate) fn parse(path: &Path) -> Option<Self> {
        let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let (mut stem, extension) = path.rsplit_once('.')?;
        EXTENSIONS
            .iter()
            .find(|known| known.eq_ignore_ascii_case(extension))?;
        let mut strip = |mark| stem.strip_suffix(mark).map(|rest| stem = rest).is_some();
        let sheet = Sheet {
            is_doubled: !strip("@1x") && strip("@2x"),
            is_swizzle_mask: strip("@sw"),
        };
        let marked = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let blending = match marked.bytes().last() {
            Some(b'-') => Blending::Alpha,
            Some(b'+') => Blending::Additive,
            Some(b'^' | b'~') => Blending::HalfAdditive,
            Some(b'=') => Blending::Premultiplied,
            _ => {
                return Some(Self {
                    sprite: stem.to_owned(),
                    blending: Blending::Alpha,
                    frame: 0,
                    sheet,
                });
            }
        };
        let frame = stem[marked.len()..].parse().unwrap_or(0);
        Some(Self {
            sprite: marked[..marked.len() - 1].to_owned(),
            blending,
            frame,
            sheet,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_frame_numbers_are_not_part_of_the_name() {
        let cases = [
            ("ship/wren.png", "ship/wren", Blending::Alpha, 0),
            ("star/g5.PNG", "star/g5", Blending::Alpha, 0),
            ("rock/spin-07.png", "rock/spin", Blending::Alpha, 7),
            ("haze-33+.jpg", "haze-33", Blending::Additive, 0),
            ("blast^12@1x.png", "blast", Blending::HalfAdditive, 12),
            ("v1.5/glow=1.png", "v1.5/glow", Blending::Premultiplied, 1),
        ];
        for (path, sprite, blending, frame) in cases {
            let expected = ImageName {
                sprite: sprite.into(),
                blending,
                frame,
                sheet: Sheet::PLAIN,
            };
            assert_eq!(ImageName::parse(Path::new(path)), Some(expected));
        }
    }

    #[test]
    fn masks_and_doubled_copies_belong_to_the_same_sprite() {
        let marks = |path| {
            let name = ImageName::parse(Path::new(path))?;
            assert_eq!(name.sprite, "wren");
            Some([name.sheet.is_swizzle_mask, name.sheet.is_doubled])
        };
        assert_eq!(marks("wren@2x.png"), Some([false, true]));
        assert_eq!(marks("wren-0@sw.avif"), Some([true, false]));
        assert_eq!(marks("wren@sw@2x.png"), Some([true, true]));
        assert_eq!(["wren.xcf", "wren"].map(marks), [None, None]);
    }
}
