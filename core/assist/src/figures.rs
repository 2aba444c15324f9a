//! Numbers as people read them.

use skywright_campaign::Verdict;
use skywright_script::Ending;
use skywright_script::numeral::grouped;
use skywright_universe::{FRAMES_PER_SECOND, Performance};

/// With commas between thousands, and fewer decimals the larger it is.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e15 {
        return format!("{value:.2e}");
    }
    let decimals = match value.abs() {
        1000.0.. => 0,
        10.0.. => 1,
        _ => 3,
    };
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = whole
        .parse::<i64>()
        .map_or_else(|_| whole.to_owned(), grouped);
    let fraction = fraction.trim_end_matches('0');
    if !fraction.is_empty() {
        text.extend([".", fraction]);
    }
    if value < 0.0 && text != "0" {
        text.insert(0, '-');
    }
    text
}

/// Such as "1 error" and "2,000 errors".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", number(count as f64))
}

/// How a ship moves, by the second, as the game's shipyard gives it.
pub fn movement(performance: &Performance) -> [(&'static str, String); 3] {
    let top_speed = performance
        .top_speed()
        .map(|speed| number(speed * FRAMES_PER_SECOND));
    let acceleration = performance.forward_acceleration() * FRAMES_PER_SECOND * FRAMES_PER_SECOND;
    [
        (
            "Top speed",
            top_speed.unwrap_or_else(|| "no limit".to_owned()),
        ),
        ("Acceleration", number(acceleration)),
        ("Turning", number(performance.turn_rate * FRAMES_PER_SECOND)),
    ]
}

/// What is said of a mission, after its name.
pub fn outlook(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::True => "is offered",
        Verdict::Chance => "is offered, with luck",
        Verdict::Unknown => "may be offered",
        Verdict::False => "is not offered",
    }
}

/// What an ending does, with its keyword.
pub fn ending(ending: Ending) -> String {
    let effect = match ending {
        Ending::Accept => "accepted",
        Ending::Launch => "accepted, and the pilot takes off",
        Ending::Decline => "declined",
        Ending::Flee => "declined, and the pilot takes off",
        Ending::Defer => "put off",
        Ending::Depart => "put off, and the pilot takes off",
        Ending::Die => "the pilot dies",
        Ending::Explode => "the pilot dies, and the flagship explodes",
    };
    format!("{}: {effect}", ending.keyword())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_rounded_by_their_size() {
        let values = [
            0.0,
            -0.0001,
            0.125,
            -18.0,
            367.895,
            999.99,
            7_800_000.4,
            1e300,
        ];
        let texts = [
            "0",
            "0",
            "0.125",
            "-18",
            "367.9",
            "1,000",
            "7,800,000",
            "1.00e300",
        ];
        assert_eq!(values.map(number), texts);
    }
}
