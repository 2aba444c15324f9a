//! How one line changes one field, alike in every kind of object.

use std::hash::Hash;

use glam::DVec2;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skywright_schema::Statement;

use crate::Id;
use crate::id::Names;

/// The most that an object keeps of a list that must be searched for each `remove`.
pub const LONGEST_LIST: usize = 2000;

/// Drops what is past [`LONGEST_LIST`], and says whether there was any.
pub(crate) fn cut_short<T>(list: &mut Vec<T>) -> bool {
    let is_too_long = list.len() > LONGEST_LIST;
    list.truncate(LONGEST_LIST);
    is_too_long
}

/// Replaces a value, or unsets it after a bare `remove`. A line that lacks its value changes nothing.
pub(crate) fn set<T>(field: &mut Option<T>, line: &Statement<'_>, value: Option<T>) {
    if line.clears {
        *field = None;
    } else if value.is_some() && !line.removes() {
        *field = value;
    }
}

/// Likewise, for a field that refers to the object named by the first argument.
pub(crate) fn set_name<T>(field: &mut Option<Id<T>>, line: &Statement<'_>, names: &mut Names) {
    set(field, line, line.text(0).map(|name| names.intern(name)));
}

/// Adds items that a list does not hold yet, or takes them out after `remove`.
pub(crate) fn edit_set<T: Eq + Hash>(
    list: &mut IndexSet<T, FxBuildHasher>,
    line: &Statement<'_>,
    items: impl IntoIterator<Item = T>,
) {
    if line.clears {
        list.clear();
    }
    if !line.removes() {
        list.extend(items);
    } else if !line.clears {
        items.into_iter().for_each(|it| take_out(list, &it));
    }
}

/// The game keeps these lists in no order of the text's, so a long one gives its up for speed.
pub(crate) fn take_out<T: Eq + Hash>(list: &mut IndexSet<T, FxBuildHasher>, item: &T) {
    match list.len() {
        ..=LONGEST_LIST => list.shift_remove(item),
        _ => list.swap_remove(item),
    };
}

/// The first argument.
pub(crate) fn text(line: &Statement<'_>) -> Option<String> {
    line.text(0).map(str::to_owned)
}

/// Every argument.
pub(crate) fn words<'a, T: From<&'a str>>(line: &Statement<'a>) -> impl Iterator<Item = T> {
    line.arguments().map(|token| token.text.into())
}

/// The two arguments from `first` on.
pub(crate) fn point(line: &Statement<'_>, first: usize) -> Option<DVec2> {
    Some(DVec2::new(line.number(first)?, line.number(first + 1)?))
}

/// Adds the object that a line names, with the number after it or else 1.
pub(crate) fn add_counted<T>(
    list: &mut Vec<(Id<T>, f64)>,
    line: &Statement<'_>,
    names: &mut Names,
) {
    if line.clears {
        list.clear();
    }
    let count = line.number(1).unwrap_or(1.0);
    list.extend(line.text(0).map(|name| (names.intern(name), count)));
}
