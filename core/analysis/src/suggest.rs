//! "Did you mean ...?"

use skywright_assets::{ImageIndex, SoundIndex};
use skywright_schema::{Symbol, attribute, condition, placeholder};

/// The names of a symbol that no data file defines: those of assets, and those of the game itself.
pub fn given_names<'a>(
    symbol: Symbol,
    images: &'a ImageIndex,
    sounds: &'a SoundIndex,
) -> Vec<&'a str> {
    let asteroid = |sprite: &'a str| sprite.strip_prefix("asteroid/")?.strip_suffix("/spin");
    match symbol {
        Symbol::Image => images.names().collect(),
        Symbol::Asteroid => images.names().filter_map(asteroid).collect(),
        Symbol::Sound => sounds.effects.iter().map(String::as_str).collect(),
        Symbol::Music => sounds.music.iter().map(String::as_str).collect(),
        Symbol::Attribute => attribute::all().map(|it| it.0).collect(),
        Symbol::Placeholder => placeholder::ALL.iter().map(|it| it.0).collect(),
        Symbol::Condition => [condition::DERIVED, condition::SHARED].concat(),
        _ => Vec::new(),
    }
}

/// The end of a message that offers the nearest of `candidates` to `name`, if any is near.
pub fn did_you_mean<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_else(String::new, |it| format!("; did you mean \"{it}\"?"))
}

/// The nearest of `candidates` to `name`, if any is near enough to have been meant.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_within((name.len() / 4).clamp(1, 3), name, candidates)
}

/// The nearest that is at most `tolerance` edits away. Letter case counts for nothing.
pub(crate) fn nearest_within<'a>(
    tolerance: usize,
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let lowercase = name.to_lowercase();
    // One edit changes the length by one and the set of letters by two, at most.
    let letters = letter_set(name);
    let may_be_near = |candidate: &&str| {
        *candidate != name
            && candidate.len().abs_diff(name.len()) <= tolerance
            && (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * tolerance
    };
    let measure = |candidate: &'a str| {
        Some((
            edits(&lowercase, &candidate.to_lowercase(), tolerance)?,
            candidate,
        ))
    };
    candidates
        .filter(may_be_near)
        .filter_map(measure)
        .min()
        .map(|(_, candidate)| candidate)
}

/// How many letters must be added, dropped, changed or swapped to turn `a` into `b`, if at most
/// `limit`. A full edit distance is quadratic in the length, which is too slow for long lists.
fn edits(a: &str, b: &str, limit: usize) -> Option<usize> {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    let start = shared.map(|(letter, _)| letter.len_utf8()).sum();
    let (a, b) = (&a[start..], &b[start..]);
    if a == b {
        return Some(0);
    }
    let limit = limit.checked_sub(1)?;
    let ((a_first, a_rest), (b_first, b_rest)) = (split_first(a), split_first(b));
    let swapped = a_rest
        .strip_prefix(b_first)
        .zip(b_rest.strip_prefix(a_first));
    let rests = [(a_rest, b), (a, b_rest), (a_rest, b_rest)]
        .into_iter()
        .chain(swapped);
    rests
        .filter_map(|(a, b)| edits(a, b, limit))
        .min()
        .map(|more| more + 1)
}

fn split_first(text: &str) -> (&str, &str) {
    text.split_at(text.ceil_char_boundary(1))
}

fn letter_set(text: &str) -> u64 {
    text.bytes()
        .fold(0, |set, byte| set | 1 << (byte.to_ascii_lowercase() % 64))
}

#[cfg(test)]
mod tests {
    use super::{edits, nearest};

    #[test]
    fn edits_are_counted_up_to_a_limit() {
        let pairs = [
            ("abc", "abc"),
            ("abc", "bac"),
            ("abc", "é"),
            ("", "ab"),
            ("kitten", "sitting"),
            ("abcd", ""),
        ];
        assert_eq!(
            pairs.map(|(a, b)| edits(a, b, 3)),
            [Some(0), Some(1), Some(3), Some(2), Some(3), None]
        );
    }

    #[test]
    fn slips_of_the_hand_are_near_and_other_names_are_not() {
        let find = |name| nearest(name, ["Marsh", "Mars", "Heavy Laser"].into_iter());
        assert_eq!(find("Mras"), Some("Mars"));
        assert_eq!(find("heavy  lazer"), Some("Heavy Laser"));
        assert_eq!(find("Venus"), None);
    }
}
