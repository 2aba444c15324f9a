//! Whether each argument is of the kind that its key takes.

use chrono::NaiveDate;
use skywright_schema::tables::{FilterKey, SpriteKey};
use skywright_schema::{Argument, Measure, Statement, Symbol};
use skywright_syntax::{Edit, Token, parse_number};

use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::suggest::nearest;

pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) {
    for (index, (argument, token)) in line.typed_arguments().enumerate() {
        match argument {
            _ if line.clears => break,
            Argument::Prose => super::prose::check(line, token, findings),
            Argument::Number(Measure { unit: "day", .. }) => check_date(line, index, findings),
            Argument::Number(measure) => check_number(token, measure, findings),
            Argument::Flag => check_word(token, &["true", "false", "1", "0"], findings),
            Argument::Declares(Symbol::Attribute) => super::attribute::check(token, findings),
            Argument::Word(words) => check_word(token, words, findings),
            _ => {}
        }
    }
    if line.is(FilterKey::Near) || line.is(FilterKey::Distance) {
        check_order(line, usize::from(line.is(FilterKey::Near)), findings);
    }
    let is_divisor = line.is(SpriteKey::Scale) || line.is(SpriteKey::FrameTime);
    if is_divisor
        && let Some(token) = line.argument(0)
        && token.number().is_some_and(|it| it <= 0.0)
    {
        findings.report(
            Code::InvalidNumber,
            token.span,
            || "the game skips this line, since it takes a number above 0",
        );
    }
}

fn check_number(token: Token<'_>, Measure { unit, min, max }: Measure, findings: &mut Findings) {
    /// More digits than this overflow the integer in which the game gathers them.
    const SAFE_DIGITS: usize = 18;
    let Some(value) = token.number().filter(|_| !token.text.is_empty()) else {
        return findings.report(Code::InvalidNumber, token.span, || not_a_number(token));
    };
    let exact = (token.text.len() > SAFE_DIGITS)
        .then(|| token.text.parse::<f64>().ok())
        .flatten();
    if is_outsize(value) || exact.is_some_and(|exact| (exact - value).abs() > exact.abs() * 1e-9) {
        findings.report(Code::GarbledNumber, token.span, || {
            format!(
                "the game reads this as {value:e}; use at most {SAFE_DIGITS} digits and a sane size"
            )
        });
    } else if !(min..=max).contains(&value) {
        findings.report(Code::OutOfRange, token.span, || match max.is_finite() {
            true => {
                format!("{value} is out of range: the game expects a {unit} from {min} to {max}")
            }
            false => format!("{value} is out of range: the game expects at least {min}"),
        });
    }
}

/// Whether it is NaN, or more than the integers hold that the game turns its figures into.
pub(super) fn is_outsize(value: f64) -> bool {
    value.is_nan() || value.abs() > i64::MAX as f64
}

fn not_a_number(token: Token<'_>) -> Report {
    let report = |advice| {
        Report::from(format!(
            "{} is not a number, so the game reads it as 0{advice}",
            quoted(token.text)
        ))
    };
    let is_grouped = token
        .text
        .split(',')
        .skip(1)
        .all(|group| group.split('.').next().is_some_and(|it| it.len() == 3));
    let mended = token.text.replace(',', if is_grouped { "" } else { "." });
    match parse_number(&mended).filter(|_| mended != token.text) {
        Some(_) => report(format!("; write {mended}")).guess([Edit::replace(token.span, mended)]),
        None => report(String::new()),
    }
}

fn check_date(line: &Statement<'_>, first: usize, findings: &mut Findings) {
    let [Some(day), Some(month), Some(year)] = [0, 1, 2].map(|it| line.argument(first + it)) else {
        return;
    };
    let whole = |token: Token<'_>| Some(token.number().filter(|&it| !is_outsize(it))? as i32);
    let date = whole(day)
        .zip(whole(month))
        .zip(whole(year))
        .and_then(|((day, month), year)| {
            // The calendar repeats itself every 400 years.
            NaiveDate::from_ymd_opt(year % 400, month.try_into().ok()?, day.try_into().ok()?)
        });
    if date.is_none() {
        findings.report(
            Code::InvalidDate,
            day.span.cover(year.span),
            || "there is no such date; write the day, the month and then the year, as numbers",
        );
    }
}

fn check_word(token: Token<'_>, words: &[&str], findings: &mut Findings) {
    /// A longer list helps no one; `explain` has it.
    const MOST_LISTED: usize = 12;
    if !words.contains(&token.text) {
        findings.report(Code::InvalidWord, token.span, || {
            let near = nearest(token.text, words.iter().copied());
            let mut message = format!("the game does not know {} here", quoted(token.text));
            if near.is_none() && words.len() <= MOST_LISTED {
                message = format!("{message}; use one of: {}", words.join(", "));
            }
            Report::from(message).or_maybe(token, near)
        });
    }
}

fn check_order(line: &Statement<'_>, first: usize, findings: &mut Findings) {
    if let [Some(least), Some(most)] = [first, first + 1].map(|it| line.argument(it))
        && least
            .number()
            .zip(most.number())
            .is_some_and(|(least, most)| least > most)
    {
        findings.condemn(
            Code::EmptyFilter,
            least.span.cover(most.span),
            line.node.span(),
            || {
                Report::from("no place is within this range; write the smaller number first").guess(
                    [
                        Edit::replace(least.span, most.text),
                        Edit::replace(most.span, least.text),
                    ],
                )
            },
        );
    }
}
