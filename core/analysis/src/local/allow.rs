//! `# skywright: allow CODE`

use skywright_syntax::{LexemeKind, Span, Token, Tree, lex_line};

use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::suggest::nearest;

const MARK: &str = "skywright: allow";

pub(super) fn check(tree: &Tree, findings: &mut Findings) {
    let (text, lines) = (tree.text(), tree.lines());
    let mut nodes = tree.nodes().peekable();
    let mut marked: Vec<_> = memchr::memmem::find_iter(text.as_bytes(), MARK)
        .map(|it| lines.line_at(it))
        .collect();
    marked.dedup();
    for line in marked {
        let content = Span::from(lines.content(text, line));
        let written = &text[content.range()];
        let comment = lex_line(written).find(|lexeme| lexeme.kind == LexemeKind::Comment);
        let list = comment.and_then(|it| written[it.range][1..].trim_start().strip_prefix(MARK));
        let Some(list) = list else { continue };
        // It is for the node on its own line, or else for the next one.
        while nodes.next_if(|node| node.line() < line).is_some() {}
        let scope = nodes.peek().map_or(content, |node| {
            Span::from(lines.content(text, node.line())).cover(node.subtree_span())
        });
        // Codes are set apart by commas, and whatever follows them is the reason.
        let mut start = written.len() - list.len();
        for entry in list.split(',') {
            let name = entry.split_whitespace().next().unwrap_or_default();
            let offset = start + entry.len() - entry.trim_start().len();
            let token = Token {
                text: name,
                span: content.part(offset..offset + name.len()),
            };
            match Code::named(name) {
                Some(code) => findings.allow(code, scope),
                None => findings.report(Code::UnknownCode, token.span, || {
                    let known = Code::ALL.iter().map(|code| code.name());
                    Report::from(format!("there is no code {}", quoted(name)))
                        .or_maybe(token, nearest(name, known))
                }),
            }
            if entry.trim() != name {
                break;
            }
            start += entry.len() + 1;
        }
    }
}
