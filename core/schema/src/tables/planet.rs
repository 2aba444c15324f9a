//! Planets, their ports and their shops.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

table! {
    /// Under `planet`.
    PlanetKey, after Add | Remove | Clear {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// Words for location filters to match.
        Attributes ["attributes"] (Text).repeats().list() restarts Attributes,
        /// Pictures, of which one is shown on landing.
        Landscape ["landscape"] (SPRITE).repeats().or_block().list() restarts Landscape
            => SpriteListKey,
        /// What plays here.
        Music ["music"] (MUSIC),
        /// A paragraph to show on landing.
        Description ["description"] (Text) restarts Description => DisplayKey,
        /// Gives it a port with every service, and a paragraph to show there.
        Spaceport ["spaceport"] (Text) restarts Spaceport => DisplayKey,
        /// A port with a chosen set of services, and its name.
        Port ["port"] (; Text) restarts Spaceport => PortKey,
        /// Who owns it.
        Government ["government"] (Name(Kind::Government)).default("the owner of its system"),
        /// A list of ships that it sells.
        Shipyard ["shipyard"] (Name(Kind::Shipyard)).list(),
        /// A list of outfits that it sells.
        Outfitter ["outfitter"] (Name(Kind::Outfitter)).list(),
        /// The reputation needed to land.
        RequiredReputation ["required reputation"] (NUMBER).default("0"),
        /// Scales the bribe for landing; 0 if none is taken.
        Bribe ["bribe"] (AMOUNT).default("0.01"),
        /// The reputation below which no bribe is taken.
        BribeThreshold ["bribe threshold"] (NUMBER).default("0"),
        /// The chance that a ship is searched on landing.
        Security ["security"] (FRACTION).default("0.25"),
        /// Makes landing here lead to another system.
        Wormhole ["wormhole"] (Name(Kind::Wormhole)),
        /// What it pays each day once it is beaten.
        Tribute ["tribute"] (CREDITS).merges() => TributeKey,
        /// Its answers to a demand for tribute.
        TributeHails ["tribute hails"].block().merges() => TributeHailKey,
        /// The pilot knows that one can land here only if these conditions hold.
        ToKnow ["to" "know"].block().many() => ConditionKey,
        /// The pilot may land only if these hold.
        ToLand ["to" "land"].block().many() => ConditionKey,
        /// The shipyard is open only if these hold.
        ToAccessShipyard ["to" "access" "shipyard"].block().many() => ConditionKey,
        /// The outfitter is open only if these hold.
        ToAccessOutfitter ["to" "access" "outfitter"].block().many() => ConditionKey,
    }
}

/// What a port can refill, and `all`.
pub const RECHARGES: &[&str] = &["all", "shields", "hull", "energy", "fuel"];
/// What a port can offer, and `all`.
pub const SERVICES: &[&str] = &[
    "all",
    "trading",
    "job board",
    "bank",
    "hire crew",
    "offers missions",
];
const RECHARGE: Argument = Word(RECHARGES);
const SERVICE: Argument = Word(SERVICES);

lists! {
    /// Something that is refilled.
    RechargeKey (RECHARGE),
    /// Something that is offered.
    ServiceKey (SERVICE),
}

table! {
    /// Under a planet's `port`.
    PortKey {
        /// What it refills.
        Recharges ["recharges"] (RECHARGE).repeats().or_block().many() => RechargeKey,
        /// What it offers.
        Services ["services"] (SERVICE).repeats().or_block().many() => ServiceKey,
        /// News can be overheard here.
        News ["news"],
        /// A paragraph to show in the port.
        Description ["description"] (Text).many() => DisplayKey,
        /// The picture to show in the port.
        Landscape ["landscape"] (SPRITE),
        /// Landing takes a bribe if these conditions hold.
        ToBribe ["to" "bribe"].block().many() => ConditionKey,
        /// The port is open only if these hold.
        ToAccess ["to" "access"].block().many() => ConditionKey,
        /// These are refilled only if the conditions hold.
        ToRecharge ["to" "recharge"] (RECHARGE).repeats().block().many() => ConditionKey,
        /// These are offered only if the conditions hold.
        ToService ["to" "service"] (SERVICE).repeats().block().many() => ConditionKey,
    }
}

table! {
    /// Under a planet's `tribute`.
    TributeKey {
        /// The combat rating that it takes to be feared.
        Threshold ["threshold"] (NUMBER).default("4000"),
        /// A fleet that defends the planet, and how many times over.
        Fleet ["fleet"] (Name(Kind::Fleet); COUNT).default("1") restarts Fleet,
        /// Reputation lost for each day of tribute.
        DailyReputationPenalty ["daily reputation penalty"] (NUMBER).default("0"),
    }
}

table! {
    /// Under `"tribute hails"`.
    TributeHailKey, after Remove {
        /// For when it already pays.
        AlreadyPaying ["already paying"] (Name(Kind::Phrase)),
        /// For when it has no tribute to give.
        Undefined ["undefined"] (Name(Kind::Phrase)),
        /// For when the pilot is not feared enough.
        Unworthy ["unworthy"] (Name(Kind::Phrase)),
        /// For when its defenders take off.
        FleetLaunching ["fleet launching"] (Name(Kind::Phrase)),
        /// For while they still fight.
        FleetUndefeated ["fleet undefeated"] (Name(Kind::Phrase)),
        /// For when it gives in.
        Surrendered ["surrendered"] (Name(Kind::Phrase)),
    }
}

macro_rules! shop {
    ($shop:ident, $stock:ident, $kind:ident) => {
        table! {
            /// Under a shop.
            $shop, after Add | Remove {
                /// Empties the list.
                Clear ["clear"],
                /// Empties the list too, but makes the game warn.
                Remove ["remove"].renamed("clear"),
                /// The shop opens on planets that do not list it, if these conditions hold.
                ToSell ["to" "sell"].block().many() => ConditionKey,
                /// The planets on which it then opens.
                Location ["location"].many() => FilterKey,
                /// What is sold, in place of all that earlier definitions list.
                Stock ["stock"] restarts Item => $stock,
                /// One more thing that is sold.
                Item [] (Name(Kind::$kind)).list(),
            }
        }

        table! {
            /// Under a shop's `stock`.
            $stock, after Add | Remove {
                /// Something that is sold.
                Item [] (Name(Kind::$kind)).plain().list(),
            }
        }
    };
}

shop!(ShipyardKey, ShipStockKey, Ship);
shop!(OutfitterKey, OutfitStockKey, Outfit);
