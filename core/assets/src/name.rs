use std::path::Path;

const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "jpe", "avif", "avifs"];

/// How an image mixes with what is behind it, as a mark in its file name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blending {
    /// `-`, or no mark: it covers the background by its opacity.
    Alpha,
    /// `+`: it adds light and covers nothing.
    Additive,
    /// `^`, formerly `~`: halfway between those.
    HalfAdditive,
    /// `=`: its colours are already multiplied by their opacity.
    Premultiplied,
}

/// What a file's name says: `<sprite><blending><frame>[@sw][@1x|@2x].<extension>`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ImageName {
    pub(crate) sprite: String,
    pub(crate) blending: Blending,
    pub(crate) frame: u32,
}

impl ImageName {
    /// Reads a path relative to `images/`. Swizzle masks and `@2x` copies are not frames.
    pub(crate) fn parse(path: &Path) -> Option<Self> {
        Self::parse_marked(path, "")
    }

    /// Likewise, for the frame that a swizzle mask belongs to.
    pub(crate) fn parse_swizzle_mask(path: &Path) -> Option<Self> {
        Self::parse_marked(path, "@sw")
    }

    fn parse_marked(path: &Path, mark: &str) -> Option<Self> {
        let parts: Option<Vec<&str>> = path.iter().map(|part| part.to_str()).collect();
        let path = parts?.join("/");
        let (stem, extension) = path.rsplit_once('.')?;
        let stem = stem
            .strip_suffix("@1x")
            .unwrap_or(stem)
            .strip_suffix(mark)?;
        let is_image = EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(extension));
        if !is_image || stem.ends_with("@2x") || stem.ends_with("@sw") {
            return None;
        }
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
                });
            }
        };
        let frame = stem[marked.len()..].parse().unwrap_or(0);
        Some(Self {
            sprite: marked[..marked.len() - 1].to_owned(),
            blending,
            frame,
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
            };
            assert_eq!(ImageName::parse(Path::new(path)), Some(expected));
        }
    }

    #[test]
    fn other_files_are_not_frames() {
        for path in [
            "wren@2x.png",
            "wren-0@sw.png",
            "wren@sw@2x.png",
            "wren.xcf",
            "wren",
        ] {
            assert_eq!(ImageName::parse(Path::new(path)), None, "{path}");
        }
    }
}
