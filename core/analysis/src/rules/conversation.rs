//! Labels, and lines that a player will never see.

use skywright_script::{Conversation, Ending, Flaw, FlawKind, StepKind};
use skywright_syntax::Node;

use super::{Findings, quoted};
use crate::Code;
use crate::suggest::did_you_mean;

pub(super) fn check(node: Node<'_>, findings: &mut Findings) {
    let conversation = Conversation::parse(node);
    conversation
        .flaws
        .iter()
        .for_each(|flaw| report_flaw(flaw, findings));

    let mut broken = conversation
        .label_uses
        .iter()
        .filter(|it| it.label.is_none())
        .peekable();
    // A broken jump or a dropped line strands other text, which is the same fault over again.
    if broken.peek().is_none() && conversation.flaws.is_empty() {
        check_reach(&conversation, findings);
    }
    for name in broken.map(|label_use| label_use.name) {
        findings.report(Code::UnknownLabel, name.span, || {
            let advice = match Ending::from_keyword(name.text) {
                Some(ending) => format!("; to end it, write `{}` without `goto`", ending.keyword()),
                None => did_you_mean(name.text, conversation.labels().map(|label| label.text)),
            };
            format!(
                "no label {} in this conversation{advice}",
                quoted(name.text)
            )
        });
    }
}

fn report_flaw(&Flaw { kind, span }: &Flaw, findings: &mut Findings) {
    let (code, message) = match kind {
        FlawKind::DuplicateLabel => (
            Code::DuplicateLabel,
            "an earlier label has this name, and every jump goes there",
        ),
        FlawKind::SplitText => (
            Code::DroppedLine,
            "the game drops this line, since text must be one token; quote it, or mend its indentation",
        ),
        FlawKind::EmptyChoice => (
            Code::DroppedLine,
            "this choice has no answers indented under it",
        ),
        FlawKind::SecondExit => (
            Code::DroppedLine,
            "the game ignores this line: the text already has a `goto` or an ending",
        ),
        FlawKind::UnexpectedChild => (
            Code::DroppedLine,
            "the game ignores this line: only a `goto`, an ending or a `to` condition may stand under text",
        ),
    };
    findings.report(code, span, || message.into());
}

/// Reports where each stranded stretch begins, if a player would miss anything in it.
fn check_reach(conversation: &Conversation<'_>, findings: &mut Findings) {
    let mut follows_stranded = false;
    for step in conversation.graph.node_weights() {
        match step.kind {
            StepKind::End(_) | StepKind::RunsOut | StepKind::Goto | StepKind::Branch => continue,
            _ if step.is_reachable || follows_stranded => {}
            _ => match step.labels.first() {
                Some(label) => findings.report(Code::UnreachableText, label.span, || {
                    format!(
                        "nothing leads to the label {}, so no player sees what follows",
                        quoted(label.text)
                    )
                }),
                None => findings.report(Code::UnreachableText, step.node.span(), || {
                    "no player reaches this line: every path before it jumps or ends".into()
                }),
            },
        }
        follows_stranded = !step.is_reachable;
    }
}
