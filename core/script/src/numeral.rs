//! Numbers as the game writes them.

/// Larger numbers are written with an exponent.
const LARGEST_PLAIN: u64 = 1_000_000_000_000_000;
const SCALES: [&str; 6] = [
    "thousand",
    "million",
    "billion",
    "trillion",
    "quadrillion",
    "quintillion",
];

/// What `&[format@condition]` shows. A format that the game does not know gives a plain number.
pub fn formatted(format: &str, value: i64) -> String {
    match format {
        "raw" => value.to_string(),
        "credits" => credits(value),
        "scaled" => scaled(value),
        "tons" => tons(value),
        "playtime" => playtime(value),
        "words" => words(value),
        "chicago" => chicago(value),
        "mla" => mla(value),
        "Words" | "Chicago" | "Mla" => {
            let mut text = words(value);
            text[..1].make_ascii_uppercase();
            text
        }
        _ => grouped(value),
    }
}

/// With commas between thousands.
pub fn grouped(value: i64) -> String {
    let digits = value.unsigned_abs().to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    format!("{}{}", if value < 0 { "-" } else { "" }, groups.join(","))
}

/// Such as `1.250M credits`.
pub fn credits(value: i64) -> String {
    format!("{} credit{}", scaled(value), plural(value))
}

/// Such as `12 tons`.
pub fn tons(value: i64) -> String {
    format!("{} ton{}", grouped(value), plural(value))
}

/// Shortened to millions, billions or trillions, with three decimals.
pub fn scaled(value: i64) -> String {
    let size = value.unsigned_abs();
    if size > LARGEST_PLAIN {
        let text = format!("{:.2e}", value as f64);
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        return format!("{digits}e+{exponent}");
    }
    let units = [(12, 'T'), (9, 'B'), (6, 'M')].map(|(power, mark)| (10_u64.pow(power), mark));
    match units.into_iter().find(|&(unit, _)| size > unit) {
        Some((unit, mark)) => {
            let thousandths = size % unit * 1000 / unit;
            format!("{}.{thousandths:03}{mark}", grouped(value / unit as i64))
        }
        None => grouped(value),
    }
}

fn plural(value: i64) -> &'static str {
    if value == 1 { "" } else { "s" }
}

fn playtime(seconds: i64) -> String {
    let units = [
        ('y', 31_536_000),
        ('d', 86_400),
        ('h', 3600),
        ('m', 60),
        ('s', 1),
    ];
    let (mut rest, mut parts) = (seconds.max(0), Vec::new());
    for (mark, length) in units.into_iter().filter(|it| it.1 <= seconds.max(1)) {
        parts.push(format!("{}{mark}", rest / length));
        rest %= length;
    }
    parts.join(" ")
}

fn words(value: i64) -> String {
    let mut parts: Vec<String> = Vec::from_iter((value < 0).then(|| "negative".into()));
    for power in (0..=SCALES.len()).rev() {
        let group = (value.unsigned_abs() / 1000_u64.pow(power as u32) % 1000) as usize;
        if group >= 100 {
            parts.push(format!("{} hundred", small_words(group / 100)));
        }
        if !group.is_multiple_of(100) || (value == 0 && power == 0) {
            parts.push(small_words(group % 100));
        }
        if group != 0 && power > 0 {
            parts.push(SCALES[power - 1].into());
        }
    }
    parts.join(" ")
}

fn small_words(value: usize) -> String {
    const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let word = |list: &'static str, index| list.split(' ').nth(index).unwrap_or_default();
    match (value / 10, value % 10) {
        (0 | 1, _) => word(UNITS, value).into(),
        (tens, 0) => word(TENS, tens - 2).into(),
        (tens, units) => format!("{}-{}", word(TENS, tens - 2), word(UNITS, units)),
    }
}

/// The number without the whole thousands that it ends in, and how many of those there are.
fn without_thousands(value: i64) -> (u64, usize) {
    let (mut rest, mut count) = (value.unsigned_abs(), 0);
    while rest != 0 && rest % 1000 == 0 {
        (rest, count) = (rest / 1000, count + 1);
    }
    (rest, count)
}

/// Words for a round number, and digits for any other.
fn chicago(value: i64) -> String {
    match without_thousands(value).0 {
        rest if rest < 100 || (rest < 1000 && rest % 100 == 0) => words(value),
        _ => grouped(value),
    }
}

/// Words if two will do, a decimal of millions or more if that is exact, or else digits.
fn mla(value: i64) -> String {
    match without_thousands(value) {
        (..100, 0) | (..=10, _) => words(value),
        (rest @ ..100, _) if rest % 10 == 0 => words(value),
        (rest @ 1000..1_000_000, count @ 1..) => {
            let sign = if value < 0 { "negative " } else { "" };
            format!("{sign}{}.{:03} {}", rest / 1000, rest % 1000, SCALES[count])
        }
        _ => grouped(value),
    }
}

#[cfg(test)]
mod tests {
    use super::formatted;

    #[test]
    fn each_format_is_written_as_in_the_game() {
        for (format, value, expected) in [
            ("", -1_234_567, "-1,234,567"),
            ("raw", 5000, "5000"),
            ("tons", 1, "1 ton"),
            ("credits", 1_000_000, "1,000,000 credits"),
            ("credits", -2_059_999, "-2.059M credits"),
            ("scaled", i64::MAX, "9.22e+18"),
            ("playtime", 5_000_000, "57d 20h 53m 20s"),
            ("playtime", -4, "0s"),
            ("words", 0, "zero"),
            (
                "words",
                -2_000_141,
                "negative two million one hundred forty-one",
            ),
            ("Chicago", 101, "One hundred one"),
            ("chicago", 101, "101"),
            ("chicago", 300_000, "three hundred thousand"),
            ("mla", 21_350_000, "21.350 million"),
            ("mla", 21_000, "21,000"),
            ("mla", i64::MIN, "-9,223,372,036,854,775,808"),
        ] {
            assert_eq!(formatted(format, value), expected, "{format}");
        }
    }
}
