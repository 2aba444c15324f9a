//! Ways of writing that the game only tolerates.

use skywright_schema::tables::{
    ActionKey, DeedKey, HomingKey, HullKey, OldCargoKey, OutfitKey, WeaponKey,
};
use skywright_schema::{Key, Statement, attribute};
use skywright_syntax::{Edit, Span, Token};

use super::add_line_after;
use crate::Code;
use crate::findings::{Findings, Report};

pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) {
    let key = || line.key_span();
    if let Some(successor) = line.spec.successor {
        findings.report(Code::Deprecated, key(), || {
            Report::from(format!(
                "`{}` is outdated; write `{successor}`",
                line.spec.words.join(" ")
            ))
            .fix([Edit::replace(key(), successor)])
        });
    } else if line.key::<OldCargoKey>().is_some() {
        findings.report(Code::Deprecated, key(), || {
            let step = key().start() - line.node.indentation_step().len()..key().start();
            let is_last = line.node.next_sibling().is_none();
            Report::from("this is outdated under `cargo`; indent it level with that line")
                .fix(is_last.then(|| Edit::replace(step.into(), "")))
        });
    } else if line.is(WeaponKey::Homing)
        && let Some(level) = line.argument(0)
    {
        findings.report(Code::Deprecated, level.span, || homing(line, level));
    } else if line.is(OutfitKey::Attribute) || line.is(HullKey::Attribute) {
        check_scanner(line, findings);
    } else if line.is(ActionKey::Outfit) || line.is(DeedKey::Outfit) {
        let Some(count) = line
            .argument(1)
            .filter(|it| it.number().is_some_and(|it| it.trunc() == 0.0))
        else {
            return;
        };
        match line.is(ActionKey::Outfit) && count.text == "0" {
            true => findings.report(Code::Deprecated, line.node.span(), || {
                Report::from(
                    "a count of 0 is an outdated way to ask for an outfit; write `require`",
                )
                .fix([
                    Edit::replace(key(), "require"),
                    Edit::replace(count.span, "1"),
                ])
            }),
            false => findings.report(
                Code::OutOfRange,
                count.span,
                || "the game skips a gift of none; give a count",
            ),
        }
    }
}

fn homing(line: &Statement<'_>, level: Token<'_>) -> Report {
    let traits: &[HomingKey] = match level.number().unwrap_or_default() as i64 {
        0 => {
            let report = Report::from("`homing 0` is outdated; leave the line out");
            return report.guess([Edit::replace(line.node.span(), "")]);
        }
        1 => &[HomingKey::Blindspot],
        3 => &[HomingKey::ThrottleControl],
        4.. => &[HomingKey::ThrottleControl, HomingKey::Leading],
        _ => &[],
    };
    let words: Vec<_> = traits.iter().map(|key| key.spec().to_string()).collect();
    let advice = match words.is_empty() {
        true => "leave the number out".to_owned(),
        false => format!(
            "leave it out, and indent {} under the line",
            words.join(" and ")
        ),
    };
    let inner = match line.node.children().next() {
        Some(child) => child.indentation().to_owned(),
        None => [line.node.indentation(), line.node.indentation_step()].concat(),
    };
    let number = Span::from(line.key_span().end()..level.span.end());
    let additions = words
        .iter()
        .map(|word| add_line_after(line.node, &inner, word));
    Report::from(format!("a number after `homing` is outdated; {advice}"))
        .fix(additions.chain([Edit::replace(number, "")]))
}

fn check_scanner(line: &Statement<'_>, findings: &mut Findings) {
    let name = line.node.first();
    let is_outdated = |it: &[&str; 4]| it[..2].contains(&name.text);
    let Some(token) = line
        .argument(1)
        .filter(|_| attribute::SCANNERS.iter().any(is_outdated))
    else {
        return;
    };
    let Some(value) = token.number().filter(|&it| it != 0.0) else {
        return;
    };
    for [range, speed, power, efficiency] in attribute::SCANNERS {
        let (successor, value) = match name.text {
            _ if name.text == range => (power, (value / 100.0).powi(2)),
            _ if name.text == speed => (efficiency, value * 15.0),
            _ => continue,
        };
        findings.report(Code::Deprecated, name.span, || {
            let value = (value * 1e6).round() / 1e6;
            let siblings = || line.node.parent().into_iter().flat_map(|it| it.children());
            let has = |word: &str| siblings().any(|it| it.first().text == word);
            let edits = [
                Edit::replace(name.span, format!("\"{successor}\"")),
                Edit::replace(token.span, value.to_string()),
            ];
            let report = Report::from(format!(
                "\"{}\" is outdated; write \"{successor}\" {value}",
                name.text
            ));
            // The game adds to the new figures, and gives an old range an efficiency of its own.
            match has(successor) || has(range) {
                true => report.guess(edits),
                false => report.fix(edits),
            }
        });
    }
}
