//! Colours that are written as numbers.

use skywright_analysis::SourceFile;
use skywright_schema::{Line, walk};
use skywright_syntax::Span;

/// The red, green and blue of a line.
///
/// A fourth number is left alone: the game's colours are premultiplied, so one whose opacity is 0
/// is not clear but glows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swatch {
    /// The three numbers.
    pub span: Span,
    /// Their values, from 0 to 1.
    pub channels: [f32; 3],
}

impl Swatch {
    /// How a colour is written in the place of a swatch.
    pub fn write(channels: [f32; 3]) -> String {
        channels
            .map(|it| ((it * 1000.0).round() / 1000.0).to_string())
            .join(" ")
    }
}

/// The colours of a file, in order.
pub fn swatches(file: &SourceFile) -> Vec<Swatch> {
    let mut swatches = Vec::new();
    walk(file.tree(), file.root_table(), |line, _| {
        let Line::Known(line) = line else { return };
        let mut channels = line.typed_arguments().filter(|it| it.0.is_channel());
        let mut next = || {
            channels
                .next()
                .and_then(|(_, token)| Some((token.span, token.number()?)))
        };
        if let (Some(red), Some(green), Some(blue)) = (next(), next(), next()) {
            swatches.push(Swatch {
                span: red.0.cover(blue.0),
                channels: [red, green, blue].map(|it| it.1.clamp(0.0, 1.0) as f32),
            });
        }
    });
    swatches
}
