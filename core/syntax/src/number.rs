//! Numbers as the game reads them.

use std::sync::LazyLock;

/// Reads a token as the game does, or gives `None` where the game warns and uses zero.
///
/// The grammar is `[+-]?digits*[.digits*][(e|E)[+-]?digits*]`, so `.` and `e5` are both zero. All
/// the digits gather in one wrapping 64-bit integer, which garbles numbers with too many of them.
pub fn parse_number(token: &str) -> Option<f64> {
    let (is_negative, rest) = split_sign(token.as_bytes());
    let (whole, rest) = gather(0, rest);
    let (digits, decimals, rest) = match rest {
        [b'.', fraction @ ..] => {
            let (digits, rest) = gather(whole, fraction);
            (digits, fraction.len() - rest.len(), rest)
        }
        _ => (whole, 0, rest),
    };
    let scale = match rest {
        [] if decimals == 0 => 1.0,
        [] if let Some(&scale) = SCALES.get(decimals) => scale,
        [] => libm::pow(10.0, -(decimals as f64)),
        [b'e' | b'E', exponent @ ..] => {
            let (is_negative, exponent) = split_sign(exponent);
            let (exponent, []) = gather(0, exponent) else {
                return None;
            };
            let sign = if is_negative { -1.0 } else { 1.0 };
            libm::pow(10.0, sign * exponent as f64 - decimals as f64)
        }
        _ => return None,
    };
    let magnitude = (digits as f64 * scale).abs();
    Some(if is_negative { -magnitude } else { magnitude })
}

/// Ten to the power of minus the index, since working that out takes longer than all the rest.
static SCALES: LazyLock<[f64; 16]> =
    LazyLock::new(|| std::array::from_fn(|decimals| libm::pow(10.0, -(decimals as f64))));

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// Appends the leading digits to a value, and gives what follows them.
fn gather(mut value: i64, mut text: &[u8]) -> (i64, &[u8]) {
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        text = rest;
    }
    (value, text)
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn every_part_is_optional() {
        let cases = [
            ("12", 12.0),
            ("-.5", -0.5),
            ("+3.", 3.0),
            ("2e", 2.0),
            ("25E-2", 0.25),
            ("1e3", 1e3),
        ];
        for (token, value) in cases {
            assert_eq!(parse_number(token), Some(value), "{token}");
        }
        for zero in [".", "-", "e", "e5"] {
            assert_eq!(parse_number(zero), Some(0.0), "{zero}");
        }
    }

    #[test]
    fn other_spellings_are_not_numbers() {
        for token in [
            "1,000", "0x10", "5%", "inf", "1.2.3", "1e2.5", "--1", "1e2e3", "٣",
        ] {
            assert_eq!(parse_number(token), None, "{token}");
        }
    }

    #[test]
    fn extremes_overflow_as_in_the_game() {
        let garbled = parse_number("0.12345678901234567890123").unwrap();
        assert!((garbled - 4.80712e-5).abs() < 1e-10, "{garbled}");
        assert_eq!(parse_number("1e400"), Some(f64::INFINITY));
    }
}
