/// Reads a token as the game does, or gives `None` where the game warns and uses zero.
///
/// The grammar is `[+-]?digits*[.digits*][(e|E)[+-]?digits*]`, so `.` and `e5` are both zero. All
/// the digits gather in one wrapping 64-bit integer, which garbles numbers with too many of them.
pub fn parse_number(token: &str) -> Option<f64> {
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, ""));
    let (negative, mantissa) = split_sign(mantissa);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (exponent_negative, exponent) = split_sign(exponent);

    let digits = gather(whole.bytes().chain(fraction.bytes()))? as f64;
    let exponent = gather(exponent.bytes())? as f64;
    let power = if exponent_negative {
        -exponent
    } else {
        exponent
    } - fraction.len() as f64;
    let magnitude = (digits * libm::pow(10.0, power)).abs();
    Some(if negative { -magnitude } else { magnitude })
}

fn split_sign(text: &str) -> (bool, &str) {
    (
        text.starts_with('-'),
        text.strip_prefix(['+', '-']).unwrap_or(text),
    )
}

fn gather(mut digits: impl Iterator<Item = u8>) -> Option<i64> {
    digits.try_fold(0_i64, |value, digit| {
        digit
            .is_ascii_digit()
            .then(|| value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')))
    })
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
