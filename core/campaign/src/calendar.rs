//! Dates as the game reads, counts and writes them.

use chrono::{Datelike, NaiveDate, TimeDelta};
use skywright_schema::{Key, Statement};

use crate::scribe::Scribe;

/// The first day of a start that names none.
pub const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(3013, 11, 16).expect("a real day");

/// The day, month and year that are a line's arguments.
pub(crate) fn read(line: &Statement<'_>) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(
        line.number(2)? as i32,
        line.number(1)? as u32,
        line.number(0)? as u32,
    )
}

pub(crate) fn write(out: &mut Scribe, key: impl Key, date: NaiveDate) {
    out.put(key, &[&date.day(), &date.month(), &date.year()]);
}

/// So many days on, or the end of the calendar.
pub(crate) fn after(date: NaiveDate, days: i64) -> NaiveDate {
    let end = if days < 0 {
        NaiveDate::MIN
    } else {
        NaiveDate::MAX
    };
    TimeDelta::try_days(days)
        .and_then(|it| date.checked_add_signed(it))
        .unwrap_or(end)
}

/// The number of the day in its year, and the length of that year. For these alone, the game gives
/// every fourth year a leap day.
pub(crate) fn day_of_year(date: NaiveDate) -> (i64, i64) {
    let is_fourth = date.year() % 4 == 0;
    let phantom = is_fourth && !date.leap_year() && date.month() > 2;
    (
        i64::from(date.ordinal()) + i64::from(phantom),
        365 + i64::from(is_fourth),
    )
}

/// Such as "Tue, 16 Nov 3013".
pub fn short(date: NaiveDate) -> String {
    format!("{} {}", date.format("%a, %-d %b"), date.year())
}

/// Such as "the 16th of November".
pub(crate) fn long(date: NaiveDate) -> String {
    let suffix = match date.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    format!("the {}{suffix} of {}", date.day(), date.format("%B"))
}
