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
    nearest_within(tolerance_for(name), name, candidates)
}

/// How many edits a slip in a name may come to.
pub(crate) fn tolerance_for(name: &str) -> usize {
    (name.len() / 4).clamp(1, 3)
}

/// The nearest that is at most `tolerance` edits away. Letter case counts for nothing.
pub(crate) fn nearest_within<'a>(
    tolerance: usize,
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let profile = Profile::of(name);
    let may_be_near = |candidate: &&str| {
        candidate.len().abs_diff(name.len()) <= tolerance
            && Profile::of(candidate).may_be_within(tolerance, profile)
    };
    closest(tolerance, name, candidates.filter(may_be_near))
}

/// Likewise, but measures every candidate.
pub(crate) fn closest<'a>(
    tolerance: usize,
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let lowercase = name.to_lowercase();
    let mut best: Option<(usize, &str)> = None;
    for candidate in candidates.filter(|&it| it != name) {
        let limit = best.map_or(tolerance, |it| it.0);
        let found = edits(&lowercase, &candidate.to_lowercase(), limit);
        best = found
            .map(|it| (it, candidate))
            .into_iter()
            .chain(best)
            .min();
    }
    best.map(|it| it.1)
}

/// What tells at a glance that two names are far apart.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    length: usize,
    letters: u64,
}

impl Profile {
    pub(crate) fn of(name: &str) -> Self {
        let bits = name.bytes().map(|it| 1 << (it.to_ascii_lowercase() % 64));
        Self {
            length: name.len(),
            letters: bits.fold(0, |set, bit: u64| set | bit),
        }
    }

    /// One edit changes the length by one and the set of letters by two, at most.
    pub(crate) fn may_be_within(self, edits: usize, other: Self) -> bool {
        self.length.abs_diff(other.length) <= edits
            && (self.letters ^ other.letters).count_ones() as usize <= 2 * edits
    }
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
