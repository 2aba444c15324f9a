//! Fleets, persons and formations.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind, Symbol};

table! {
    /// Under `fleet`.
    FleetKey, after Add | Remove {
        /// Who owns its ships.
        Government ["government"] (Name(Kind::Government)).plain(),
        /// The phrase that names its ships.
        Names ["names"] (Name(Kind::Phrase)).plain(),
        /// The phrase that names its carried ships, or settings for them.
        Fighters ["fighters"] (Name(Kind::Phrase)).or_block().plain().merges() => FighterKey,
        /// What its ships carry.
        CargoSettings ["cargo settings"].block().plain().merges() => CargoKey,
        /// How many kinds of cargo a ship carries.
        Cargo ["cargo"] (COUNT).plain().default("3"),
        /// The commodities to pick from.
        Commodities ["commodities"] (Uses(Symbol::Commodity)).repeats().plain(),
        /// The shops whose outfits are picked from.
        Outfitters ["outfitters"] (Name(Kind::Outfitter)).repeats().plain(),
        /// How its ships behave.
        Personality ["personality"] (; TRAIT).repeats() => PersonalityKey,
        /// The pattern that it flies in.
        Formation ["formation"] (Name(Kind::Formation)).plain(),
        /// One set of ships that it may be, and how often that is picked.
        Variant ["variant"] (; WEIGHT).default("1").block().list() restarts Variant
            => FleetVariantKey,
    }
}

lists! {
    /// A ship, and how many of it.
    FleetVariantKey (Name(Kind::Ship); Argument::at_least("count", 1.0)),
}

table! {
    /// Under a fleet's `fighters`.
    FighterKey {
        /// The phrase that names them.
        Names ["names"] (Name(Kind::Phrase)),
        /// How they behave.
        Personality ["personality"] (; TRAIT).repeats() => PersonalityKey,
    }
}

table! {
    /// Under `"cargo settings"`.
    CargoKey {
        /// How many kinds of cargo a ship carries.
        Cargo ["cargo"] (COUNT).default("3"),
        /// The commodities to pick from.
        Commodities ["commodities"] (Uses(Symbol::Commodity)).repeats(),
        /// The shops whose outfits are picked from.
        Outfitters ["outfitters"] (Name(Kind::Outfitter)).repeats(),
    }
}

pub(super) const TRAIT: Argument = Word(&[
    "appeasing",
    "coward",
    "daring",
    "decloaked",
    "derelict",
    "disables",
    "entering",
    "escort",
    "fleeing",
    "forbearing",
    "frugal",
    "getaway",
    "harvests",
    "heroic",
    "hunting",
    "launching",
    "lingering",
    "marked",
    "merciful",
    "mining",
    "mute",
    "nemesis",
    "opportunistic",
    "pacifist",
    "plunders",
    "quiet",
    "ramming",
    "restricted",
    "secretive",
    "staying",
    "surveillance",
    "swarming",
    "target",
    "timid",
    "tracked",
    "unconstrained",
    "uninterested",
    "unrestricted",
    "vindictive",
    "waiting",
]);

table! {
    /// Under `personality`.
    PersonalityKey {
        /// How far its aim wanders.
        Confusion ["confusion"] (LENGTH).default("10"),
        /// More traits.
        Traits [] (TRAIT).repeats().many(),
    }
}

table! {
    /// Under `person`.
    PersonKey {
        /// Who owns its ships.
        Government ["government"] (Name(Kind::Government)),
        /// Its weight among the persons that may appear.
        Frequency ["frequency"] (AMOUNT).default("100"),
        /// Where it may appear.
        System ["system"].default("anywhere").many() => FilterKey,
        /// How it behaves.
        Personality ["personality"] (; TRAIT).repeats() => PersonalityKey,
        /// The pattern that its ships fly in.
        Formation ["formation"] (Name(Kind::Formation)),
        /// What it says.
        Phrase ["phrase"] (; Text).block().many() => PhraseKey,
        /// One of its ships: a model or variant, a name, and any changes.
        Variant ["ship"] (Name(Kind::Ship), Text).many().or_next() => ShipKey,
        /// One of its ships, written out in full.
        Ship ["ship"] (Text).block().many() => ShipKey,
    }
}

table! {
    /// Under `formation`.
    FormationKey {
        /// The axes about which it looks the same.
        Flippable ["flippable"] (Word(&["x", "y"])).repeats(),
        /// The turn after which it looks the same.
        Rotatable ["rotatable"] (DEGREES),
        /// One place.
        Position ["position"] (PIXELS, PIXELS).many() => FormationPositionKey,
        /// Places along a line.
        Line ["line"].many() => FormationLineKey,
        /// Places along an arc.
        Arc ["arc"].many() => FormationLineKey,
    }
}

table! {
    /// Under a formation's `position`.
    FormationPositionKey {
        /// How far it moves for each further ring of ships.
        Repeat ["repeat"] (PIXELS, PIXELS).many(),
    }
}

table! {
    /// Under a formation's `line` or `arc`.
    FormationLineKey {
        /// Where it begins.
        Start ["start"] (PIXELS, PIXELS),
        /// Where a line ends.
        End ["end"] (PIXELS, PIXELS),
        /// The centre of an arc.
        Anchor ["anchor"] (PIXELS, PIXELS),
        /// How far an arc sweeps.
        Angle ["angle"] (DEGREES),
        /// How many places it has.
        Positions ["positions"] (NUMBER).default("1"),
        /// Ends that stay empty.
        Skip ["skip"] (Word(&["first", "last"])).repeats(),
        /// What is added to these figures for each further ring of ships.
        Repeat ["repeat"].many() => FormationLineKey,
    }
}
