//! The names that are defined, nearest to the writer first.

use skywright_analysis::{Role, given_names};
use skywright_schema::{Kind, Symbol};

use super::Offer;
use crate::Cursor;

pub(super) fn of_kind(cursor: Cursor<'_>, kind: Kind) -> Vec<Offer<'_>> {
    all(cursor, Symbol::Object(kind))
}

/// Those that files define, then those that the game and its assets give.
pub(super) fn all(cursor: Cursor<'_>, symbol: Symbol) -> Vec<Offer<'_>> {
    let snapshot = cursor.snapshot;
    let defined = defined(cursor, symbol)
        .into_iter()
        .map(|(name, source)| (name, Some(source)));
    let given = given_names(symbol, &snapshot.images, &snapshot.sounds)
        .into_iter()
        .map(|name| (name, None));
    defined
        .chain(given)
        .map(|(name, source)| Offer::Name(symbol, name.into(), source))
        .collect()
}

/// Each with the number of its source: those of this file, then of each source from the last on.
pub(super) fn defined(cursor: Cursor<'_>, symbol: Symbol) -> Vec<(&str, usize)> {
    let mut all = Vec::new();
    for (status, file) in cursor.snapshot.source_files() {
        let is_here = std::ptr::eq(&**file, cursor.file);
        // What is half typed at the cursor defines a name too, and must not be offered as one.
        let given = file.first_mentions(symbol, &[Role::Defines, Role::Introduces]);
        let finished = given.filter(|it| !(is_here && it.token.touches(cursor.offset)));
        let names = finished
            .map(|it| file.name_of(it))
            .filter(|it| !it.is_empty());
        all.extend(names.map(|name| (!is_here, std::cmp::Reverse(status.source), name)));
    }
    all.sort_unstable();
    all.into_iter()
        .map(|(_, source, name)| (name, source.0))
        .collect()
}
