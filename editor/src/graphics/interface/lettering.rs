//! Setting the text of an element as the game would, in the editor's font.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Galley, Painter};
use skywright_universe::{Caption, Justification, Truncation};

/// In points. Larger glyphs would not fit in the font's texture.
const LARGEST_FONT: f32 = 200.0;
/// In characters. No screen holds more.
const LONGEST: usize = 10_000;

pub(super) struct Lettering<'a> {
    pub(super) painter: &'a Painter,
    pub(super) caption: &'a Caption,
    /// Past which it is wrapped or cut, in points.
    pub(super) width: Option<f32>,
    pub(super) zoom: f32,
}

impl Lettering<'_> {
    pub(super) fn lay_out(&self, text: &str) -> Arc<Galley> {
        // An underscore marks the letter that is a button's key.
        let letters = Vec::from_iter(text.chars().filter(|&it| it != '_').take(LONGEST));
        let whole = self.galley(String::from_iter(&letters));
        let is_too_wide = |width: &f32| self.caption.wrapping.is_none() && whole.size().x > *width;
        let (Some(truncation), Some(width)) =
            (self.caption.truncation, self.width.filter(is_too_wide))
        else {
            return whole;
        };
        let keeping = |count| self.galley(shortened(&letters, count, truncation));
        let counts = Vec::from_iter(1..letters.len());
        keeping(counts.partition_point(|&it| keeping(it).size().x <= width))
    }

    fn galley(&self, text: String) -> Arc<Galley> {
        let size = (self.caption.size as f32).max(1.0);
        // Steps keep a zoom from filling the font's texture with sizes.
        let points = ((size * self.zoom * 4.0).round() / 4.0).clamp(1.0, LARGEST_FONT);
        // The game's two fonts, of 14 and 18, are 16 and 18 pixels high.
        let height = size.max(size / 2.0 + 9.0) * self.zoom;
        let mut format = TextFormat::simple(FontId::proportional(points), Color32::PLACEHOLDER);
        let spacing = self.caption.wrapping.map_or(1.0, |_| 1.2);
        format.line_height = Some(height * spacing);
        let mut job = LayoutJob::single_section(text, format);
        if let Some((justification, width)) = self.caption.wrapping.zip(self.width) {
            job.wrap.max_width = width;
            job.justify = justification == Justification::Justified;
            job.halign = match justification {
                Justification::Left | Justification::Justified => Align::Min,
                Justification::Center => Align::Center,
                Justification::Right => Align::Max,
            };
        }
        self.painter.layout_job(job)
    }
}

/// So many of the letters, with an ellipsis for the rest.
fn shortened(letters: &[char], count: usize, truncation: Truncation) -> String {
    let before = match truncation {
        Truncation::Front => 0,
        Truncation::Middle => count.div_ceil(2),
        Truncation::Back => count,
    };
    let after = &letters[letters.len() - (count - before)..];
    String::from_iter(letters[..before].iter().chain(&['.'; 3]).chain(after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_where_its_element_says() {
        let letters = Vec::from_iter("Betelgeuse".chars());
        let cuts = [Truncation::Front, Truncation::Middle, Truncation::Back];
        assert_eq!(
            cuts.map(|it| shortened(&letters, 5, it)),
            ["...geuse", "Bet...se", "Betel..."]
        );
    }
}
