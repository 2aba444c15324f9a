//! Attributes that are slips for known ones. Any other is a plugin's own.

use std::sync::LazyLock;

use skywright_schema::attribute;
use skywright_syntax::Token;

use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::suggest::{Profile, nearest_within};

pub(super) fn check(token: Token<'_>, findings: &mut Findings) {
    static KNOWN: LazyLock<Vec<(&str, Profile)>> =
        LazyLock::new(|| Vec::from_iter(attribute::all().map(|it| (it.0, Profile::of(it.0)))));
    let name = token.text;
    if attribute::find(name).is_some() || attribute::SCANNERS.as_flattened().contains(&name) {
        return;
    }
    let profile = Profile::of(name);
    let known = KNOWN.iter().filter(|it| it.1.may_be_within(3, profile));
    let known = known.map(|it| it.0);
    let Some(near) = nearest_within(3, name, known.filter(|known| is_slip(name, known))) else {
        return;
    };
    findings.report(Code::UnknownAttribute, token.span, || {
        Report::from(format!("the game gives no meaning to {}", quoted(name)))
            .or_maybe(token, Some(near))
    });
}

/// Whether one letter is off, or one word has the right stem. "hull capacity" is no slip for
/// "fuel capacity", though only two letters differ.
fn is_slip(name: &str, known: &str) -> bool {
    const STEM: usize = 5;
    let is_near = |edits, a: &str, b: &str| nearest_within(edits, a, std::iter::once(b)).is_some();
    let mut differing = name
        .split(' ')
        .zip(known.split(' '))
        .filter(|(a, b)| a != b);
    let is_one_word_off = match (differing.next(), differing.next()) {
        (Some((a, b)), None) if name.split(' ').count() == known.split(' ').count() => {
            (a.len() >= STEM && a.get(..STEM) == b.get(..STEM)) || (b.len() > 6 && is_near(2, a, b))
        }
        _ => false,
    };
    is_one_word_off || is_near(1, name, known)
}
