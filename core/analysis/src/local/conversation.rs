//! Labels, and lines that a player will never see.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use skywright_schema::tables::{AnswerKey, ConversationKey, ParagraphKey};
use skywright_schema::{Key, Statement};
use skywright_script::{Conversation, Ending, Expression, Flaw, FlawKind, StepKind};
use skywright_syntax::{Edit, Node, Token, Tree};

use super::{choice, split, trap};
use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::suggest::nearest;
use crate::vocabulary::Vocabulary;

/// Gives the ways in which the conversation can end.
pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) -> Vec<Ending> {
    let conversation = Conversation::parse(line.node);
    for flaw in &conversation.flaws {
        report_flaw(flaw, line.node.tree(), findings);
    }
    for step in line.children() {
        match step.key() {
            Some(ConversationKey::Paragraph) => check_text(step.node, findings),
            Some(ConversationKey::Choice) => check_answers(&step, findings),
            _ => {}
        }
    }
    let broken: Vec<_> = conversation
        .label_uses
        .iter()
        .filter(|it| it.label.is_none())
        .collect();
    // A broken jump or a dropped line strands other text, which is the same fault over again.
    if broken.is_empty() && !findings.has_garbled(line.node.subtree_span()) {
        check_reach(&conversation, findings);
        check_labels(&conversation, findings);
        trap::check(&conversation, findings);
        choice::check(&conversation, findings);
    }
    let labels = LazyCell::new(|| Vocabulary::new(conversation.labels().map(|it| it.text)));
    for name in broken.into_iter().map(|label_use| label_use.name) {
        findings.report(Code::UnknownLabel, name.span, || {
            let message = format!("no label {} in this conversation", quoted(name.text));
            match Ending::from_keyword(name.text) {
                Some(_) => {
                    format!("{message}; to end it, write `{}` without `goto`", name.text).into()
                }
                None => Report::from(message).or_maybe(name, labels.nearest(name.text)),
            }
        });
    }
    check_loop(&conversation, findings);
    conversation.endings()
}

fn check_text(text: Node<'_>, findings: &mut Findings) {
    let word = text.first();
    if Ending::from_keyword(word.text).is_some() && text.tokens().len() == 1 {
        findings.condemn(Code::MisplacedEnding, word.span, word.span, || {
            let message = format!(
                "the game shows `{}` here as text; indent it under the line that it ends",
                word.text
            );
            Report::from(message).guess([Edit::insert(word.span.start(), text.indentation_step())])
        });
    }
}

fn check_answers(choice: &Statement<'_>, findings: &mut Findings) {
    let answers = || choice.children().filter(|it| it.is(AnswerKey::Answer));
    answers().for_each(|it| check_text(it.node, findings));
    let is_never_shown = |answer: Statement<'_>| {
        let mut tests = answer
            .children()
            .filter(|it| it.is(ParagraphKey::ToDisplay));
        tests
            .next()
            .is_some_and(|test| Expression::parse_set(test.node).is_never())
    };
    if answers().next().is_some() && answers().all(is_never_shown) {
        findings.report(
            Code::HiddenChoice,
            choice.key_span(),
            || "every answer of this choice is hidden for good, so the game skips it; let one show",
        );
    }
}

fn check_labels(conversation: &Conversation<'_>, findings: &mut Findings) {
    let used: FxHashSet<_> = conversation
        .label_uses
        .iter()
        .map(|it| it.name.text)
        .collect();
    let reachable = conversation
        .graph
        .node_weights()
        .filter(|step| step.is_reachable);
    for label in reachable
        .flat_map(|step| &step.labels)
        .filter(|it| !used.contains(it.text))
    {
        findings.report(Code::UnusedLabel, label.span, || {
            format!(
                "nothing jumps to {}; add the `goto`, or drop the label",
                quoted(label.text)
            )
        });
    }
}

fn check_loop(conversation: &Conversation<'_>, findings: &mut Findings) {
    let steps = conversation.endless_loop().unwrap_or_default();
    let steps = steps.iter().map(|&step| &conversation.graph[step]);
    let Some(last) = steps.clone().max_by_key(|step| step.node.id()) else {
        return;
    };
    let label = steps.flat_map(|step| &step.labels).min_by_key(|it| it.span);
    findings.report(Code::EndlessLoop, last.node.span(), || {
        let advice = match last.kind {
            StepKind::Branch => "it follows only a branch's first label, so make that the way out",
            _ => "give the loop a branch out, or a choice of two answers",
        };
        let label = quoted(label.map_or("", |it: &Token<'_>| it.text));
        format!("the game takes the way back to {label} for an endless loop, and discards the conversation; {advice}")
    });
}

fn report_flaw(&Flaw { kind, span }: &Flaw, tree: &Tree, findings: &mut Findings) {
    let Some(node) = tree.node_at(span.start()) else {
        return;
    };
    let is_keyword = |table: fn(&str) -> bool| {
        node.first().span == node.first().text_span() && table(node.first().text)
    };
    let is_step = is_keyword(|word| ConversationKey::spelled(word).is_some());
    let is_direction = is_keyword(|word| {
        ParagraphKey::table()
            .keys
            .iter()
            .any(|it| it.words.first() == Some(&word))
    });
    let (code, report): (_, Report) = match kind {
        FlawKind::DuplicateLabel => (
            Code::DuplicateLabel,
            "an earlier label has this name, and every jump goes there; rename one".into(),
        ),
        FlawKind::SplitText if is_direction => (
            Code::MisplacedLine,
            "the game drops this line; indent it under the text that it belongs to".into(),
        ),
        FlawKind::SplitText | FlawKind::UnexpectedChild if is_step => (
            Code::MisplacedLine,
            "the game drops this line; indent it level with the paragraphs".into(),
        ),
        FlawKind::SplitText => (Code::DroppedLine, rejoined(node)),
        FlawKind::EmptyChoice => (
            Code::DroppedLine,
            "this choice has no answers indented under it".into(),
        ),
        FlawKind::SecondExit => (
            Code::DroppedLine,
            "the game ignores this line: the text already has a `goto` or an ending".into(),
        ),
        FlawKind::UnexpectedChild => {
            let message = "the game ignores this line: only a `goto`, an ending or a `to` condition may stand under text";
            let endings = Ending::ALL.into_iter().map(Ending::keyword).chain(["goto"]);
            (
                Code::DroppedLine,
                Report::from(message).or_maybe(node.first(), nearest(node.first().text, endings)),
            )
        }
    };
    findings.condemn(code, span, node.subtree_span(), || report);
}

fn rejoined(node: Node<'_>) -> Report {
    Report::from("the game drops this line, since text must be one token; put it between backticks")
        .guess(split::rejoin(node, node.span()))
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
                None => findings.report(
                    Code::UnreachableText,
                    step.node.span(),
                    || "no player reaches this line: every path before it jumps or ends",
                ),
            },
        }
        follows_stranded = !step.is_reachable;
    }
}
