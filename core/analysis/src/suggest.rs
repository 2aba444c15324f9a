//! "Did you mean ...?"

/// The end of a message that offers the nearest of `candidates` to `name`, if any is near.
pub(crate) fn did_you_mean<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_else(String::new, |it| format!("; did you mean \"{it}\"?"))
}

fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic in the length, and real names are far shorter.
    const LONGEST_NAME: usize = 200;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let tolerance = (name.len() / 4).clamp(1, 3);
    let (letters, lowercase) = (letter_set(name), name.to_lowercase());
    candidates
        // One edit changes the length by one and the set of letters by two, at most.
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= tolerance)
        .filter(|candidate| {
            (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * tolerance
        })
        .map(|candidate| (distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Names tend to share a long start, such as a folder, which costs time and adds nothing.
fn distance(a: &str, b: &str) -> usize {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    let start = shared.map(|(letter, _)| letter.len_utf8()).sum();
    strsim::osa_distance(&a[start..], &b[start..])
}

fn letter_set(text: &str) -> u64 {
    text.bytes()
        .fold(0, |set, byte| set | 1 << (byte.to_ascii_lowercase() % 64))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn slips_of_the_hand_are_near_and_other_names_are_not() {
        let find = |name| nearest(name, ["Marsh", "Mars", "Heavy Laser"].into_iter());
        assert_eq!(find("Mras"), Some("Mars"));
        assert_eq!(find("heavy  lazer"), Some("Heavy Laser"));
        assert_eq!(find("Venus"), None);
    }
}
