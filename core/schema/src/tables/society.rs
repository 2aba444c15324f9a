//! Governments, fleets, persons and shops.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// Under `government`.
    GovernmentKey, after Add | Remove {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// Its colour on the map: red, green and blue, or a name.
        Color ["color"] (NameAfterNumbers(Kind::Color)),
        /// The recolouring of its ships.
        Swizzle ["swizzle"] (Name(Kind::Swizzle)),
        /// How it feels about other governments, from -1 to 1.
        AttitudeToward ["attitude toward"] => StanceKey,
        /// Governments whose own penalties it applies.
        ForeignPenaltiesFor ["foreign penalties for"] => StanceKey,
        /// Governments for which it has special penalties.
        CustomPenaltiesFor ["custom penalties for"] => StanceKey,
        /// Governments whose ships it does not scan.
        Trusted ["trusted"] => StanceKey,
        /// What a pilot who is caught in an atrocity reads.
        DeathSentence ["death sentence"] (Name(Kind::Conversation)),
        /// What its ships say to friends.
        FriendlyHail ["friendly hail"] (Name(Kind::Phrase)),
        /// What its disabled ships say to friends.
        FriendlyDisabledHail ["friendly disabled hail"] (Name(Kind::Phrase)),
        /// What its ships say to enemies.
        HostileHail ["hostile hail"] (Name(Kind::Phrase)),
        /// What its disabled ships say to enemies.
        HostileDisabledHail ["hostile disabled hail"] (Name(Kind::Phrase)),
        /// How its ships take a bribe.
        ShipBribeAcceptanceHail ["ship bribe acceptance hail"] (Name(Kind::Phrase)),
        /// How its ships refuse a bribe.
        ShipBribeRejectionHail ["ship bribe rejection hail"] (Name(Kind::Phrase)),
        /// How its planets take a bribe.
        PlanetBribeAcceptanceHail ["planet bribe acceptance hail"] (Name(Kind::Phrase)),
        /// How its planets refuse a bribe.
        PlanetBribeRejectionHail ["planet bribe rejection hail"] (Name(Kind::Phrase)),
        /// Its planets' answers to a demand for tribute.
        TributeHails ["tribute hails"] => TributeHailKey,
        /// A fleet that attacks pilots with tempting cargo.
        Raid ["raid"] (Name(Kind::Fleet), Number, Number),
        /// Where it scans and fines.
        Enforces ["enforces"] => FilterKey,
        /// Where its ships do not go.
        TravelRestrictions ["travel restrictions"] => FilterKey,
        /// What it fines.
        Illegals ["illegals"] => ContrabandKey,
        /// What it punishes with death, and in which words.
        AtrocitiesWithSentence ["atrocities" "death sentence"] (Name(Kind::Conversation)) => ContrabandKey,
        /// What it punishes with death.
        Atrocities ["atrocities"] => ContrabandKey,
    }
}

table! {
    /// Lines that say something of one government each.
    StanceKey, after Add | Remove {
        /// The government.
        Government [] (Name(Kind::Government)),
    }
}

table! {
    /// Under a government's `illegals` and `atrocities`.
    ContrabandKey, after Ignore | Remove {
        /// What is banned everywhere else is not banned here.
        IgnoreUniversal ["ignore universal"],
        /// A banned model of ship.
        Ship ["ship"] (Name(Kind::Ship)),
        /// A banned outfit.
        Outfit [] (Name(Kind::Outfit)),
    }
}

table! {
    /// Under `fleet`.
    FleetKey, after Add | Remove {
        /// Who owns its ships.
        Government ["government"] (Name(Kind::Government)),
        /// The phrase that names its ships.
        Names ["names"] (Name(Kind::Phrase)),
        /// The names and personality of its carried ships.
        Fighters ["fighters"] (Name(Kind::Phrase)) => FleetKey,
        /// What its ships carry.
        CargoSettings ["cargo settings"] => CargoKey,
        /// The shops whose outfits it carries as cargo.
        Outfitters ["outfitters"] (Names(Kind::Outfitter)),
        /// One possible set of ships, and its weight.
        Variant ["variant"] (Number) restarts Variant => FleetVariantKey,
    }
}

table! {
    /// Under `"cargo settings"`.
    CargoKey {
        /// The shops whose outfits are carried as cargo.
        Outfitters ["outfitters"] (Names(Kind::Outfitter)),
    }
}

table! {
    /// Under a fleet's `variant`.
    FleetVariantKey {
        /// A ship, and how many of it.
        Ship [] (Name(Kind::Ship), Number),
    }
}

table! {
    /// Under `person`.
    PersonKey, after Add | Remove {
        /// Who the person flies for.
        Government ["government"] (Name(Kind::Government)),
        /// Where the person appears.
        System ["system"] => FilterKey,
        /// How the person's escorts fly.
        Formation ["formation"] (Name(Kind::Formation)),
        /// What the person says when hailed.
        Phrase ["phrase"] => PhraseKey,
        /// A ship of the person's, and its name.
        Ship ["ship"] (NameOrInline(Kind::Ship), Text) => ShipKey,
    }
}

/// Shipyards and outfitters differ only in what they stock.
macro_rules! shop {
    ($shop:ident, $stock:ident, $kind:ident) => {
        table! {
            /// Under a shop.
            $shop, after Add | Remove {
                /// Empties the shop.
                Clear ["clear"],
                /// On its own, empties the shop.
                Remove ["remove"],
                /// The conditions under which the shop is open.
                ToSell ["to" "sell"],
                /// The planets that have the shop without naming it.
                Location ["location"] => FilterKey,
                /// All that is for sale.
                Stock ["stock"] => $stock,
                /// Something for sale.
                Item [] (Name(Kind::$kind)),
            }
        }

        table! {
            /// Under a shop's `stock`.
            $stock, after Add | Remove {
                /// Something for sale.
                Item [] (Name(Kind::$kind)),
            }
        }
    };
}

shop!(ShipyardKey, ShipStockKey, Ship);
shop!(OutfitterKey, OutfitStockKey, Outfit);
