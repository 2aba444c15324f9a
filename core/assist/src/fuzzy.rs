//! Picking the names that a few typed letters may stand for.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// The items whose names hold the letters of `typed` in order, best first. Equals keep their order.
pub fn rank<T>(
    typed: &str,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let mut config = Config::DEFAULT;
    config.prefer_prefix = true;
    let (mut matcher, mut letters) = (Matcher::new(config), Vec::new());
    let pattern = Atom::new(
        typed,
        CaseMatching::Ignore,
        Normalization::Smart,
        AtomKind::Fuzzy,
        false,
    );
    let score = |item: T| {
        let text = name(&item);
        let score = pattern.score(Utf32Str::new(text, &mut letters), &mut matcher)?;
        let length = if typed.is_empty() { 0 } else { text.len() };
        let order = (
            text != typed,
            !text.starts_with(typed),
            Reverse(score),
            length,
        );
        Some((order, item))
    };
    let mut scored = Vec::from_iter(items.into_iter().filter_map(score));
    scored.sort_by_key(|it| it.0);
    scored.into_iter().map(|it| it.1).collect()
}
