//! Names and texts that fall into several tokens.

use skywright_syntax::{Edit, Node, Span, Token, quote};

use crate::Code;
use crate::findings::{Findings, Report, quoted};

/// Reports that `first` is read alone, though the tokens up to `last` were meant to be one.
pub(super) fn report(node: Node<'_>, first: Token<'_>, last: Token<'_>, findings: &mut Findings) {
    let span = first.span.cover(last.span);
    findings.condemn(Code::SplitText, span, node.span(), || {
        let advice = match first.span == first.text_span() {
            true => "put quotes around all of it",
            false => "a quotation mark inside the text ends it, so put the whole between backticks",
        };
        let message = format!(
            "the game reads only {} as one token; {advice}",
            quoted(first.text)
        );
        Report::from(message).guess(rejoin(node, span))
    });
}

/// An edit that makes one token of `span`.
pub(super) fn rejoin(node: Node<'_>, span: Span) -> Option<Edit> {
    let written = &node.tree().text()[span.range()];
    let unwrapped = |mark: char| written.strip_prefix(mark)?.strip_suffix(mark);
    let text = unwrapped('"').or(unwrapped('`')).unwrap_or(written);
    Some(Edit::replace(span, quote(text, Some('"'))?))
}
