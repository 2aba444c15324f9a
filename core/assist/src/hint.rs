//! Figures that follow from a line, to be shown at its end.

use skywright_analysis::SourceFile;
use skywright_schema::tables::{RootKey, ShipKey, WeaponKey};
use skywright_schema::{Argument, Line, Statement, Symbol, attribute, walk_root};
use skywright_syntax::{Span, Token};
use skywright_universe::{Definition, FRAMES_PER_SECOND, Loadout, Ship, Universe};

use crate::figures::number;
use crate::roots_within;

/// A remark within the text that is no part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where it stands.
    pub offset: usize,
    /// What it says.
    pub text: String,
}

/// The hints for the lines within `span`, in order.
pub fn hints(universe: &Universe, file: &SourceFile, span: Span) -> Vec<Hint> {
    let mut hints = Vec::new();
    for root in roots_within(file.tree(), span) {
        walk_root(root, file.root_table(), |line, path| {
            let Line::Known(line) = line else { return };
            let mut add = |place: Span, text: Option<String>| {
                let text = text.filter(|_| span.touches(place.end()));
                hints.extend(text.map(|text| Hint {
                    offset: place.end(),
                    text,
                }));
            };
            for (argument, token) in line.typed_arguments() {
                // With nothing before it, it would read as more digits of the number.
                add(
                    token.span,
                    by_the_second(&line, argument, token).map(|it| format!("= {it}")),
                );
            }
            if let Some(ship) = path.last().filter(|_| line.is(ShipKey::Outfits)) {
                add(
                    line.node.span(),
                    loadout(universe, ship).map(|it| format!("left: {}", space_left(&it))),
                );
            }
        });
    }
    hints
}

/// What a number argument counts. That of an attribute goes by the attribute's name.
pub(crate) fn unit_of(line: &Statement<'_>, argument: Argument) -> Option<&'static str> {
    match argument {
        Argument::Number(_)
            if line.spec.argument(0) == Some(Argument::Declares(Symbol::Attribute)) =>
        {
            Some(attribute::find(line.text(0)?)?.unit)
        }
        Argument::Number(measure) => Some(measure.unit).filter(|it| !it.is_empty()),
        _ => None,
    }
}

/// A figure that files give by the frame, as the game's shops show it.
pub(crate) fn by_the_second(
    line: &Statement<'_>,
    argument: Argument,
    token: Token<'_>,
) -> Option<String> {
    let value = token.number().filter(|&it| it != 0.0)?;
    match unit_of(line, argument)? {
        _ if line.is(WeaponKey::Reload) => Some(format!(
            "{} shots/s",
            number(FRAMES_PER_SECOND / value.max(1.0))
        )),
        "frames" => Some(format!("{} s", number(value / FRAMES_PER_SECOND))),
        unit => unit
            .ends_with(" a frame")
            .then(|| format!("{}/s", number(value * FRAMES_PER_SECOND))),
    }
}

fn loadout(universe: &Universe, ship: &Statement<'_>) -> Option<Loadout> {
    match ship.key::<RootKey>() {
        Some(_) => Loadout::of(
            universe,
            universe.find::<Ship>(&Definition::of(ship)?.name)?.0,
        ),
        None => Some(Loadout::written_at(universe, ship.node)),
    }
}

/// The room that a ship's outfits leave, of each kind.
pub(crate) fn space_left(loadout: &Loadout) -> String {
    let kinds = [
        (attribute::OUTFIT_SPACE, "outfit space"),
        (attribute::WEAPON_CAPACITY, "weapon"),
        (attribute::ENGINE_CAPACITY, "engine"),
    ];
    let parts = kinds.map(|(name, noun)| format!("{} {noun}", number(loadout.totals.get(name))));
    parts.join(", ")
}
