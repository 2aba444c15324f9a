//! Colours for the tokens of a line.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};
use skywright_syntax::{Lexeme, LexemeKind, lex_line, parse_number};

use crate::theme;

/// Each row reads its line from the start, so a longer line is left plain.
const LONGEST_COLORED_LINE: usize = 20_000;

/// The part of `line` that is in `row`. `suit` fits each colour to the theme.
pub(super) fn row_job(
    line: &str,
    row: Range<usize>,
    font: &FontId,
    suit: impl Fn(Color32) -> Color32,
) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut done = row.start;
    let mut append_to = |end: usize, color| {
        let end = end.clamp(done, row.end);
        if end > done {
            job.append(
                &line[done..end],
                0.0,
                TextFormat::simple(font.clone(), suit(color)),
            );
        }
        done = end;
    };
    if line.len() <= LONGEST_COLORED_LINE {
        for (index, lexeme) in lex_line(line).enumerate() {
            append_to(lexeme.range.end, color(line, &lexeme, index == 0));
        }
    }
    append_to(row.end, theme::TEXT);
    job
}

fn color(line: &str, lexeme: &Lexeme, is_first: bool) -> Color32 {
    let text = &line[lexeme.range.clone()];
    let is_prose = text.starts_with('`') || text.len() > 48;
    match lexeme.kind {
        LexemeKind::Comment => theme::DIM,
        LexemeKind::Unclosed => theme::RED,
        LexemeKind::Quoted if is_prose => theme::TEXT,
        LexemeKind::Bare if parse_number(text).is_some() => theme::ORANGE,
        _ if lexeme.range.start == 0 => theme::VIOLET,
        _ if is_first => theme::BLUE,
        LexemeKind::Bare | LexemeKind::Quoted => theme::GREEN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_colours_that_its_tokens_have_in_the_whole_line() {
        let line = "\tgun -3 \"Flint Gun\" # left";
        let colors = |row: Range<usize>| {
            let job = row_job(line, row.clone(), &FontId::default(), |it| it);
            assert_eq!(job.text, line[row]);
            job.sections
                .iter()
                .map(|section| section.format.color)
                .collect::<Vec<_>>()
        };
        assert_eq!(colors(0..15), [theme::BLUE, theme::ORANGE, theme::GREEN]);
        assert_eq!(colors(15..line.len()), [theme::GREEN, theme::DIM]);
    }
}
