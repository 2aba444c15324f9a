//! Slips inside the text that players read.

use skywright_schema::tables::{AnswerKey, ConversationKey, DialogKey, ParagraphKey};
use skywright_schema::{Key, Statement};
use skywright_script::{InsertKind, inserts};
use skywright_syntax::Token;

use crate::Code;
use crate::findings::Findings;

pub(super) fn check(line: &Statement<'_>, text: Token<'_>, findings: &mut Findings) {
    if memchr::memchr(b'$', text.text.as_bytes()).is_some() {
        for insert in inserts(text.text).filter(|it| it.kind == InsertKind::UnclosedPhrase) {
            findings.report(
                Code::UnclosedPhrase,
                text.text_span().part(insert.name),
                || "this `${` is never closed; add `}` after the name of the phrase",
            );
        }
    }
    check_speech(line, text, findings);
}

/// Speech that goes on in the next paragraph is rightly left open, so only a last one counts.
fn is_last_word(line: &Statement<'_>) -> bool {
    if line.is(ConversationKey::Paragraph) {
        let next = line
            .node
            .next_sibling()
            .and_then(|it| ConversationKey::table().parse(it));
        line.children().any(|it| it.is(ParagraphKey::Ending))
            || next.is_none_or(|it| it.is(ConversationKey::Choice))
    } else if line.is(DialogKey::Paragraph) {
        line.node.next_sibling().is_none()
    } else {
        line.is(AnswerKey::Answer) || (line.spec.opens::<DialogKey>() && !line.node.has_children())
    }
}

fn check_speech(line: &Statement<'_>, text: Token<'_>, findings: &mut Findings) {
    let marks = || memchr::memchr_iter(b'"', text.text.as_bytes());
    if marks().count() % 2 == 1
        && is_last_word(line)
        && let Some(last) = marks().next_back()
    {
        findings.report(
            Code::UnclosedSpeech,
            text.text_span().part(last..last + 1),
            || "this quotation mark has no partner in its paragraph",
        );
    }
}
