//! Text that the game warns of, or reads differently from how it looks.

use skywright_syntax::{Edit, Fault, FaultKind, Span, Tree};

use crate::Code;
use crate::findings::{Findings, Report};

pub(super) fn check(tree: &Tree, findings: &mut Findings) {
    let text = tree.text();
    // In UTF-16, every other byte of a keyword is zero.
    if text.chars().take(4).any(|letter| letter == '\0') {
        findings.report(
            Code::NotUtf8,
            (0..0).into(),
            || "this file is saved as UTF-16, which the game cannot read; save it as UTF-8",
        );
        return findings.garble((0..text.len()).into());
    }
    for &Fault { kind, span } in tree.faults() {
        let line = tree
            .lines()
            .content(text, tree.lines().line_at(span.start()));
        let visible = Span::from(span.start()..span.end().min(line.end).max(span.start()));
        findings.report(code(kind), visible, || {
            let report = Report::from(message(kind, &text[span.range()]));
            match kind {
                FaultKind::InvisibleCharacter('\u{a0}') => report.guess([Edit::replace(span, " ")]),
                _ => report,
            }
        });
        if code(kind) != Code::MixedIndentation {
            findings.garble(line.into());
        }
    }
}

fn code(kind: FaultKind) -> Code {
    match kind {
        FaultKind::NotUtf8 => Code::NotUtf8,
        FaultKind::LoneCarriageReturn => Code::CarriageReturn,
        FaultKind::UnclosedQuote => Code::UnclosedQuote,
        FaultKind::SpacesAmongTabs | FaultKind::TabsAmongSpaces => Code::MixedIndentation,
        FaultKind::InvisibleCharacter(_) => Code::InvisibleCharacter,
        FaultKind::CurlyQuote => Code::CurlyQuote,
    }
}

fn message(kind: FaultKind, text: &str) -> String {
    match kind {
        FaultKind::NotUtf8 => {
            "this character is not UTF-8, so the game garbles it; save the file as UTF-8".into()
        }
        FaultKind::LoneCarriageReturn => {
            "a carriage return alone does not end a line; save the file with LF or CRLF line endings".into()
        }
        FaultKind::UnclosedQuote => {
            format!("this {} is never closed, so it takes the rest of the line", &text[..1])
        }
        FaultKind::SpacesAmongTabs => {
            "this line is indented with spaces, but the file began with tabs; use tabs".into()
        }
        FaultKind::TabsAmongSpaces => {
            "this line is indented with tabs, but the file began with spaces; use one or the other".into()
        }
        FaultKind::InvisibleCharacter(letter) => {
            let name = match letter {
                '\u{a0}' => "a non-breaking space",
                '\u{feff}' => "a byte order mark",
                _ => "an invisible character",
            };
            let code = u32::from(letter);
            format!("the game reads {name} (U+{code:04X}) as a letter; delete it or type a plain space")
        }
        FaultKind::CurlyQuote => {
            "the game reads a curly quotation mark as a letter; use \" or `".into()
        }
    }
}
