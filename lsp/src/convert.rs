//! Between byte offsets and the protocol's positions, which count UTF-16 units.

use skywright_analysis::{Diagnostic, Severity};
use skywright_syntax::{Lines, Span, Tree};
use tower_lsp::lsp_types as protocol;

pub(crate) fn offset(text: &str, lines: &Lines, position: protocol::Position) -> usize {
    let line = lines.content(text, position.line as usize);
    let start = line_start(lines, text, position.line as usize);
    let mut units = 0;
    let found = text[start..line.end].char_indices().find(|(_, letter)| {
        units += letter.len_utf16();
        units > position.character as usize
    });
    found.map_or(line.end, |(offset, _)| start + offset)
}

pub(crate) fn range(tree: &Tree, span: Span, counts_byte_order_mark: bool) -> protocol::Range {
    let position = |offset: usize| {
        let (text, lines) = (tree.text(), tree.lines());
        let line = lines.line_at(offset);
        let start = if counts_byte_order_mark {
            line_start(lines, text, line)
        } else {
            lines.content(text, line).start
        };
        let character = text[start..offset.max(start)].encode_utf16().count();
        protocol::Position::new(line as u32, character as u32)
    };
    protocol::Range::new(position(span.start()), position(span.end()))
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic, range: protocol::Range) -> protocol::Diagnostic {
    protocol::Diagnostic {
        range,
        severity: Some(match diagnostic.severity {
            Severity::Error => protocol::DiagnosticSeverity::ERROR,
            Severity::Warning => protocol::DiagnosticSeverity::WARNING,
            Severity::Hint => protocol::DiagnosticSeverity::HINT,
        }),
        code: Some(protocol::NumberOrString::String(
            diagnostic.code.name().to_owned(),
        )),
        source: Some("skywright".to_owned()),
        message: diagnostic.message.clone(),
        ..Default::default()
    }
}

/// Applies one edit from the client.
pub(crate) fn apply_change(text: &mut String, change: protocol::TextDocumentContentChangeEvent) {
    let Some(range) = change.range else {
        *text = change.text;
        return;
    };
    let lines = Lines::new(text);
    let [start, end] = [range.start, range.end].map(|position| offset(text, &lines, position));
    text.replace_range(start.min(end)..start.max(end), &change.text);
}

/// Editors drop a file's byte order mark as they open it, but one that is sent counts as text.
fn line_start(lines: &Lines, text: &str, line: usize) -> usize {
    if line == 0 {
        0
    } else {
        lines.content(text, line).start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, [line, start, end]: [u32; 3], new: &str) -> String {
        let [start, end] = [start, end].map(|character| protocol::Position::new(line, character));
        let range = Some(protocol::Range::new(start, end));
        let mut text = text.to_owned();
        apply_change(
            &mut text,
            protocol::TextDocumentContentChangeEvent {
                range,
                range_length: None,
                text: new.into(),
            },
        );
        text
    }

    #[test]
    fn edits_count_utf16_units() {
        assert_eq!(edited("a\r\n🚀é b\r\n", [1, 4, 5], "c"), "a\r\n🚀é c\r\n");
        assert_eq!(edited("\u{feff}ab", [0, 1, 2], "c"), "\u{feff}cb");
    }

    #[test]
    fn edits_out_of_range_stay_inside_the_text() {
        assert_eq!(edited("a\r\nb", [0, 50, 60], "!"), "a!\r\nb");
        assert_eq!(edited("a", [7, 0, 0], "!"), "a!");
        assert_eq!(edited("🚀b", [0, 3, 1], ""), "");
    }

    #[test]
    fn a_byte_order_mark_counts_only_in_text_that_the_client_sent() {
        let tree = Tree::parse("\u{feff}🚀 b");
        let span = tree.roots().next().unwrap().token(1).unwrap().span;
        assert_eq!(
            [true, false].map(|sent| range(&tree, span, sent).start.character),
            [4, 3]
        );
    }
}
