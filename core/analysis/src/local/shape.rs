//! Whether a line has the modifier, the tokens and the block that its key takes.

use skywright_schema::tables::{FilterKey, HullKey, OutfitKey, ShipKey, WeaponKey};
use skywright_schema::{Argument, Body, Key, Modifier, Repeat, Statement, attribute};
use skywright_syntax::Token;

use super::{split, stray};
use crate::Code;
use crate::findings::{Findings, Report, quoted};

pub(super) fn check(line: &Statement<'_>, path: &[Statement<'_>], findings: &mut Findings) {
    if findings.is_garbled(line.node.span()) {
        return;
    }
    if let Some(reason) = modifier_fault(line, path) {
        return findings.condemn(
            Code::UnsupportedModifier,
            line.key_span(),
            line.node.subtree_span(),
            || format!("the game skips this line: {reason}"),
        );
    }
    if let Some((code, report)) = misreading(line, path) {
        return findings.condemn(
            code,
            line.node.first().span,
            line.node.subtree_span(),
            || report,
        );
    }
    if !is_simple(line) {
        check_tokens(line, findings);
    }
    if !line.removes() && !line.is_complete() {
        report_incomplete(line, findings);
    }
}

/// Whether it has one argument at most, which is wanted and cannot be a part of the key.
fn is_simple(line: &Statement<'_>) -> bool {
    match (line.arguments().len(), line.spec.argument(0)) {
        (0, _) => true,
        (1, Some(Argument::Number(_))) => line.text(0).is_some_and(|it| !may_have_letters(it)),
        (1, Some(_)) => true,
        _ => false,
    }
}

fn may_have_letters(text: &str) -> bool {
    text.bytes().any(|it| it >= b'A')
}

fn modifier_fault(line: &Statement<'_>, path: &[Statement<'_>]) -> Option<String> {
    let (modifier, key) = (line.modifier?, || stray::name(line));
    let is_list = line.spec.repeat == Repeat::Lists || line.spec.is_open_ended;
    if line.is_refused() {
        let place = path.last().filter(|_| line.spec.words.is_empty());
        let place = place.map_or_else(
            || format!("before {}", key()),
            |it| format!("inside {}", stray::name(it)),
        );
        Some(format!("`{}` cannot stand {place}", modifier.keyword()))
    } else if line.is(FilterKey::Not) || line.is(FilterKey::Neighbor) {
        Some("to use `not` and `neighbor` together, indent one under the other".into())
    } else if modifier == Modifier::Remove && !is_list && line.argument(0).is_some() {
        Some(format!(
            "{} has one value, so write `remove` and the key alone",
            key()
        ))
    } else {
        None
    }
}

/// A table that takes any line as an item or an attribute takes in misplaced keys too.
fn misreading(line: &Statement<'_>, path: &[Statement<'_>]) -> Option<(Code, Report)> {
    if !(line.is(OutfitKey::Attribute) || line.is(HullKey::Attribute)) {
        return None;
    }
    let word = line.node.first().text;
    let is_figure = line
        .argument(1)
        .is_some_and(|value| value.number().is_some());
    if attribute::find(word).is_some() {
        None
    } else if WeaponKey::spelled(word).is_some() && (is_figure || !line.is(HullKey::Attribute)) {
        let message = format!(
            "{} does nothing here; indent it under `weapon`",
            quoted(word)
        );
        Some((Code::MisplacedLine, message.into()))
    } else if is_figure {
        let is_ship_key = line.is(HullKey::Attribute) && ShipKey::spelled(word).is_some();
        let message = || {
            format!(
                "{} does nothing here; indent it level with `attributes`",
                quoted(word)
            )
        };
        is_ship_key.then(|| (Code::MisplacedLine, message().into()))
    } else {
        stray::diagnose(line.node, line.table(), path)
    }
}

fn check_tokens(line: &Statement<'_>, findings: &mut Findings) {
    let is_text = |argument| {
        !matches!(
            argument,
            Argument::Number(_) | Argument::Flag | Argument::Word(_)
        )
    };
    let is_wordy = |token: &Token<'_>| {
        may_have_letters(token.text)
            && token.text.contains(char::is_alphabetic)
            && token.number().is_none()
    };
    let mut text: Option<(Argument, Token<'_>)> = None;
    for (index, token) in line.arguments().enumerate() {
        let argument = line.spec.argument(index);
        let continues = |(kind, before): (Argument, Token<'_>)| {
            let is_bare = before.span == before.text_span() && token.span == token.text_span();
            // `"a"b` is how a quotation mark inside a text shows.
            let touches = before.span.end() == token.span.start();
            match (kind, argument) {
                (Argument::Prose, _) if touches => true,
                (_, Some(Argument::Number(_))) => is_bare && is_wordy(&token),
                (_, Some(_)) => false,
                (Argument::Text | Argument::Prose, None) => {
                    is_bare || line.arguments().skip(index).any(|it| is_wordy(&it))
                }
                (_, None) => is_bare && is_wordy(&token),
            }
        };
        let is_split = text.is_some_and(continues);
        let is_off = is_split
            || argument.is_none()
            || (index == 0 && matches!(argument, Some(Argument::Number(_))) && is_wordy(&token));
        if let Some(report) = is_off
            .then(|| {
                stray::unquoted_key(
                    line.node,
                    usize::from(line.modifier.is_some()),
                    line.table(),
                )
            })
            .flatten()
        {
            return findings.condemn(
                Code::UnknownKey,
                line.key_span(),
                line.node.subtree_span(),
                || report,
            );
        }
        if let Some((_, first)) = text.filter(|_| is_split) {
            let figures =
                (index..).take_while(|&it| it < index + 4 && line.spec.argument(it).is_some());
            let trailing = line.arguments().skip(index + 1).rev().take(figures.count());
            let kept = trailing.take_while(|it| it.number().is_some()).count();
            let last = line.arguments().nth_back(kept).unwrap_or(token);
            return split::report(line.node, first, last, findings);
        }
        let Some(argument) = argument else {
            let rest = token
                .span
                .cover(line.arguments().next_back().unwrap_or(token).span);
            return findings.report(Code::ExtraTokens, rest, || {
                format!(
                    "the game ignores the rest of this line; it reads `{}`",
                    line.spec
                )
            });
        };
        text = is_text(argument).then_some((argument, token));
    }
}

fn report_incomplete(line: &Statement<'_>, findings: &mut Findings) {
    let (key, usage) = (stray::name(line), line.spec);
    let lacks_value = line.arguments().len() < usage.required.len();
    let (code, message) = match usage.body {
        Body::OrArguments => (
            Code::EmptyBlock,
            format!("{key} needs a value beside it, or lines indented under it"),
        ),
        _ if lacks_value => (
            Code::MissingValue,
            format!("{key} lacks a value; write `{usage}`"),
        ),
        _ => (
            Code::EmptyBlock,
            format!("{key} needs lines indented under it"),
        ),
    };
    findings.condemn(code, line.key_span(), line.node.subtree_span(), || message);
}
