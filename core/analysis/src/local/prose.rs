//! Slips inside the text that players read.

use skywright_schema::tables::{AnswerKey, ConversationKey, DialogKey, ParagraphKey};
use skywright_schema::{Argument, Key, Statement};
use skywright_script::{InsertKind, inserts};
use skywright_syntax::Token;

use crate::Code;
use crate::findings::Findings;

pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) {
    for (_, text) in line
        .typed_arguments()
        .filter(|&(argument, _)| argument == Argument::Prose)
    {
        for insert in inserts(text.text).filter(|it| it.kind == InsertKind::UnclosedPhrase) {
            findings.report(
                Code::UnclosedPhrase,
                text.text_span().part(insert.name),
                || "this `${` is never closed; add `}` after the name of the phrase",
            );
        }
        if is_last_word(line) {
            check_speech(text, findings);
        }
    }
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

fn check_speech(text: Token<'_>, findings: &mut Findings) {
    let marks = memchr::memchr_iter(b'"', text.text.as_bytes());
    if let Some((index, last)) = marks.enumerate().last()
        && index % 2 == 0
    {
        findings.report(
            Code::UnclosedSpeech,
            text.text_span().part(last..last + 1),
            || "this quotation mark has no partner in its paragraph",
        );
    }
}
