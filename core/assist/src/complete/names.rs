//! The names that are defined, nearest to the writer first.

use skywright_analysis::{Role, given_names};
use skywright_schema::{KeySpec, Kind, Symbol};
use skywright_universe::{Outfit, WeaponKind};

use super::Offer;
use super::line::Typing;
use crate::Cursor;

pub(super) fn of_kind(cursor: Cursor<'_>, kind: Kind) -> Vec<Offer<'_>> {
    all(cursor, Symbol::Object(kind))
}

/// Those that the game and its assets give, then those that files define.
pub(super) fn all(cursor: Cursor<'_>, symbol: Symbol) -> Vec<Offer<'_>> {
    let snapshot = cursor.snapshot;
    let given = given_names(symbol, &snapshot.images, &snapshot.sounds)
        .into_iter()
        .map(|name| (name, None));
    let defined = defined(cursor, symbol)
        .into_iter()
        .map(|(name, source)| (name, Some(source)));
    given
        .chain(defined)
        .map(|(name, source)| Offer::Name(symbol, name.into(), source))
        .collect()
}

/// The sprites, first those in the folder where the game keeps the ones for this key.
pub(super) fn sprites<'a>(
    cursor: Cursor<'a>,
    typing: &Typing<'_>,
    spec: &KeySpec,
) -> Vec<Offer<'a>> {
    let parent = typing.path.last().and_then(|it| it.spec.words.first());
    let folder = match (spec.words, parent.copied()) {
        (["landscape"], _) | (_, Some("landscape")) => "land/",
        ([.., "scene"], _) => "scene/",
        (["hardpoint sprite"], _) => "hardpoint/",
        (["thumbnail"], Some("ship")) => "thumbnail/",
        (["thumbnail"], _) => "outfit/",
        (["icon"], _) => "icon/",
        (_, Some("ship")) => "ship/",
        (_, Some("weapon")) => "projectile/",
        (_, Some("object")) => "planet/",
        (_, Some("effect" | "outfit")) => "effect/",
        _ => "",
    };
    let mut offers = all(cursor, Symbol::Image);
    offers.sort_by_key(|it| !it.label().starts_with(folder));
    offers
}

/// The outfits that fit one kind of hardpoint.
pub(super) fn weapons(cursor: Cursor<'_>, kind: WeaponKind) -> Vec<Offer<'_>> {
    let mut offers = of_kind(cursor, Kind::Outfit);
    offers.retain(|it| {
        cursor
            .snapshot
            .universe
            .find::<Outfit>(it.label())
            .is_some_and(|it| it.1.mounting() == Some(kind))
    });
    offers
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
