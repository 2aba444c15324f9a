//! Tidying the whitespace of a file.

use crate::lexer::whitespace_length;
use crate::{Edit, Fault, FaultKind, LexemeKind, Span, Splice, Tree, lex_line};

/// The text with one tab for each level, one space between tokens, nothing at the ends of lines,
/// and a line ending at the end. Tokens, nesting, comments and line numbers stay as they are.
///
/// It refuses, with the fault, a file whose lines or letters the game does not see as they look.
pub fn format(tree: &Tree) -> Result<String, Fault> {
    let is_unsafe = |it: &&Fault| match it.kind {
        FaultKind::LoneCarriageReturn => tree.text().split('\n').any(hides_a_line_break),
        kind => kind == FaultKind::NotUtf8,
    };
    if let Some(&fault) = tree.faults().iter().find(is_unsafe) {
        return Err(fault);
    }
    let text = tree.text();
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let is_crlf = body
        .split_once('\n')
        .is_some_and(|(first, _)| first.ends_with('\r'));
    let mut tidy = text[..text.len() - body.len()].to_owned();
    let lines: Vec<_> = body.split_terminator('\n').collect();
    for (line, depth) in lines.iter().zip(depths(&lines)) {
        let (mut end, mut is_unclosed) = (None, false);
        for lexeme in lex_line(line) {
            let written = &line[lexeme.range.clone()];
            let is_comment = lexeme.kind == LexemeKind::Comment;
            match end.map(|end| &line[end..lexeme.range.start]) {
                None => tidy.extend(std::iter::repeat_n('\t', depth)),
                // Comments are often lined up, and tokens that touch are a slip worth seeing.
                Some(gap) if gap.is_empty() || is_comment => tidy.push_str(gap),
                Some(_) => tidy.push(' '),
            }
            tidy.push_str(if is_comment {
                written.trim_ascii_end()
            } else {
                written
            });
            (end, is_unclosed) = (Some(lexeme.range.end), lexeme.kind == LexemeKind::Unclosed);
        }
        // An unclosed token takes in all that comes before the line feed.
        tidy.push_str(if is_crlf && !is_unclosed {
            "\r\n"
        } else {
            "\n"
        });
    }
    // A mark that began a token must not become the mark of the file.
    if tidy.starts_with('\u{feff}') && body.len() == text.len() {
        tidy.insert(0, '\u{feff}');
    }
    Ok(tidy)
}

/// The edits that [`format()`] comes to: at most one for each line, and as short as can be.
pub fn format_edits(tree: &Tree) -> Result<Vec<Edit>, Fault> {
    let tidy = format(tree)?;
    let mut start = 0;
    let pairs = tree
        .text()
        .split_inclusive('\n')
        .zip(tidy.split_inclusive('\n').chain(std::iter::repeat("")));
    let edits = pairs.filter_map(|(old, new)| {
        let line = Span::from(start..start + old.len());
        start = line.end();
        let Splice {
            old: gone,
            new: come,
        } = Some(Splice::between(old, new)).filter(|_| old != new)?;
        // No editor has a place between the two halves of a CRLF.
        let takes_ending = old.ends_with("\r\n") != new.ends_with("\r\n");
        let end = |span: Span, line: &str| {
            span.start()..if takes_ending { line.len() } else { span.end() }
        };
        Some(Edit::replace(
            line.part(end(gone, old)),
            &new[end(come, new)],
        ))
    });
    Ok(edits.collect())
}

/// Whether a carriage return stands before more text, other than between quotes.
fn hides_a_line_break(line: &str) -> bool {
    let line = line.trim_ascii_end();
    let count = |text: &str| text.matches('\r').count();
    let quoted = lex_line(line).filter(|it| it.kind == LexemeKind::Quoted);
    count(line) > quoted.map(|it| count(&line[it.range])).sum()
}

/// The level of each line. A comment gets that of a node which is indented as it is, without
/// closing any block.
fn depths(lines: &[&str]) -> Vec<usize> {
    let mut open: Vec<usize> = Vec::new();
    let depth = |line: &&str| {
        let width = whitespace_length(line.as_bytes());
        let depth = open.partition_point(|&outer| outer < width);
        if lex_line(line)
            .next()
            .is_some_and(|it| it.kind != LexemeKind::Comment)
        {
            open.truncate(depth);
            open.push(width);
        }
        depth
    };
    lines.iter().map(depth).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidy(text: &str) -> String {
        format(&Tree::parse(text)).unwrap()
    }

    #[test]
    fn whitespace_alone_changes() {
        let text = "\u{feff} a   \"b  c\"  # note \r\n     d\t1 \r\n \r\n   # of d\r\n   e";
        let expected = "\u{feff}a \"b  c\"  # note\r\n\td 1\r\n\r\n\t# of d\r\n\te\r\n";
        assert_eq!(tidy(text), expected);
    }

    #[test]
    fn a_byte_order_mark_in_the_first_token_stays_there() {
        assert_eq!(tidy(" \u{feff}a"), "\u{feff}\u{feff}a\n");
    }

    #[test]
    fn an_unclosed_token_keeps_its_end() {
        assert_eq!(tidy("a\r\n  \"b \r\n  `c"), "a\r\n\t\"b \r\n\t`c\n");
    }

    #[test]
    fn a_carriage_return_between_quotes_is_text() {
        assert_eq!(tidy("a  \"b\r\"\r\n c"), "a \"b\r\"\r\n\tc\r\n");
    }

    #[test]
    fn a_file_with_old_mac_line_endings_is_refused() {
        let fault = format(&Tree::parse("a\r\tb\r")).unwrap_err();
        assert_eq!(fault.kind, FaultKind::LoneCarriageReturn);
    }
}
