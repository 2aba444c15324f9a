//! Starts, rules of play, trade and the lists of categories.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Kind, Symbol};

lists! {
    /// A category, and its place in the order.
    ShipCategoryKey (Declares(Symbol::ShipCategory); NUMBER),
    /// A category, and its place in the order.
    OutfitCategoryKey (Declares(Symbol::OutfitCategory); NUMBER),
    /// A category, and its place in the order.
    BayTypeKey (Declares(Symbol::BayType); NUMBER),
    /// A series, and its place in the order.
    SeriesKey (Declares(Symbol::Series); NUMBER),
    /// Who pays, and how much each day.
    SalaryKey (Text, CREDITS),
}

table! {
    /// Under `trade`.
    TradeKey {
        /// A commodity with its lowest and highest price, over the names of its mission cargoes.
        Commodity ["commodity"] (Declares(Symbol::Commodity); CREDITS, CREDITS).many()
            => TextListKey,
        /// Takes away every commodity so far.
        Clear ["clear"],
    }
}

table! {
    /// Under `start`.
    StartKey, after Add | Remove {
        /// Its name in the list of starts.
        Name ["name"] (Text),
        /// A paragraph about it.
        Description ["description"] (Text) restarts Description,
        /// Its picture.
        Thumbnail ["thumbnail"] (SPRITE),
        /// The first day.
        Date ["date"] (DAY, MONTH, YEAR).no_remove().default("16 11 3013"),
        /// The system that the pilot begins in.
        System ["system"] (Name(Kind::System)).no_remove(),
        /// The planet that the pilot begins on.
        Planet ["planet"] (Name(Kind::Planet)).no_remove(),
        /// The pilot's money and debts.
        Account ["account"].no_remove() => AccountKey,
        /// The introduction, written out. It must ask for the pilot's name.
        OwnConversation ["conversation"] (; Text).block().no_add().or_next() => ConversationKey,
        /// The introduction. It must ask for the pilot's name.
        Conversation ["conversation"] (Name(Kind::Conversation)),
        /// A ship that the pilot owns, as a variant written out.
        Variant ["ship"] (Name(Kind::Ship), Text).list().or_next() => ShipKey,
        /// A ship that the pilot owns, written out in full.
        Ship ["ship"] (Text).block().list() => ShipKey,
        /// After `remove`, takes away every ship.
        Ships ["ships"],
        /// After `remove`, takes away every assignment.
        Conditions ["conditions"],
        /// It is listed only if these global conditions hold.
        ToDisplay ["to" "display"].block().no_add().many() => ConditionKey,
        /// Its details are shown only if these hold.
        ToReveal ["to" "reveal"].block().no_add().many() => ConditionKey,
        /// It can be picked only if these hold.
        ToUnlock ["to" "unlock"].block().no_add().many() => ConditionKey,
        /// What is shown while it is listed but not revealed.
        OnDisplay ["on" "display"].plain().merges() => TeaserKey,
        /// What is shown while it is revealed but locked.
        OnReveal ["on" "reveal"].plain().merges() => TeaserKey,
        /// The credits to show, in place of those of the account.
        Credits ["credits"] (Text).no_remove(),
        /// The debt to show, in place of that of the account.
        Debt ["debt"] (Text).no_remove(),
        /// Gives the new pilot a condition.
        Assignment [] (Text).assigns().repeats().plain().many(),
    }
}

table! {
    /// What is shown of a start that is not yet unlocked.
    TeaserKey {
        /// The name.
        Name ["name"] (Text),
        /// A paragraph.
        Description ["description"] (Text) restarts Description,
        /// The picture.
        Thumbnail ["thumbnail"] (SPRITE),
        /// Text in place of the system.
        System ["system"] (Text),
        /// Text in place of the planet.
        Planet ["planet"] (Text),
        /// A date, or text in place of it.
        Date ["date"] (Text; MONTH, YEAR),
        /// A sum, or text in place of it.
        Credits ["credits"] (Text),
        /// A sum, or text in place of it.
        Debt ["debt"] (Text),
    }
}

table! {
    /// Under `account`.
    AccountKey {
        /// Money in hand.
        Credits ["credits"] (CREDITS).default("0"),
        /// The credit score.
        Score ["score"] (NUMBER).default("400"),
        /// A debt, and what kind it is.
        Mortgage ["mortgage"] (; Text).default("Mortgage").many() => MortgageKey,
        /// Wages that are overdue.
        Salaries ["salaries"] (CREDITS).default("0"),
        /// Upkeep that is overdue.
        Maintenance ["maintenance"] (CREDITS).default("0"),
        /// Salaries that the pilot draws.
        SalariesIncome ["salaries income"].many() => SalaryKey,
        /// Net worth on past days.
        History ["history"].many() => NumberListKey,
    }
}

table! {
    /// Under `mortgage`.
    MortgageKey {
        /// What is owed.
        Principal ["principal"] (CREDITS),
        /// The interest for a day.
        Interest ["interest"] (FRACTION),
        /// The time to pay it off in.
        Term ["term"] (DAYS).default("365"),
    }
}

table! {
    /// Under `"gamerules preset"`.
    GameruleKey {
        /// A paragraph about the preset.
        Description ["description"] (Text),
        /// Its picture.
        Thumbnail ["thumbnail"] (SPRITE),
        /// Whether a pilot's rules are fixed once the game has begun.
        LockGamerules ["lock gamerules"] (Flag),
        /// Whether ships without a ramscoop gather a little fuel.
        UniversalRamscoop ["universal ramscoop"] (Flag),
        /// The mean time between tries to spawn a person.
        PersonSpawnPeriod ["person spawn period"] (PERIOD),
        /// The weight of no person at all, in such a try.
        NoPersonSpawnWeight ["no person spawn weight"] (AMOUNT),
        /// How long other ships mine before they move on.
        NpcMaxMiningTime ["npc max mining time"] (FRAMES),
        /// The health below which frugal ships use ammunition.
        UniversalFrugalThreshold ["universal frugal threshold"] (FRACTION),
        /// The share of its price that an old item keeps.
        DepreciationMin ["depreciation min"] (FRACTION),
        /// The share of its remaining worth that an item keeps each day.
        DepreciationDaily ["depreciation daily"] (FRACTION),
        /// How long an item keeps its full price.
        DepreciationGracePeriod ["depreciation grace period"] (DAYS),
        /// How long an item goes on losing worth.
        DepreciationMaxAge ["depreciation max age"] (DAYS),
        /// Whose disabled fighters stray shots pass through.
        DisabledFightersAvoidProjectiles ["disabled fighters avoid projectiles"]
            (Word(&["all", "none", "only player"])),
        /// The least distance from the centre at which ships can jump out.
        SystemDepartureMin ["system departure min"] (LENGTH),
        /// Systems alone decide where ships arrive.
        NoSystemArrivalMin ["system arrival min" "unset"],
        /// The least distance from the centre at which ships arrive.
        SystemArrivalMin ["system arrival min"] (LENGTH),
        /// Multiplies how often fleets spawn.
        FleetMultiplier ["fleet multiplier"] (AMOUNT),
        /// Whether raiders come for tempting cargo.
        SpawnRaidFleets ["spawn raid fleets"] (Flag),
        /// What limits the size of the pilot's fleet.
        FleetSizeLimitation ["fleet size limitation"]
            (Word(&["none", "ship capacity", "crew capacity", "administrative capacity"])),
        /// The limit on escorts.
        DefaultMaxEscortCount ["default max escort count"] (COUNT),
        /// The limit on the crew of escorts.
        DefaultMaxEscortCrew ["default max escort crew"] (COUNT),
        /// The limit on the administrative cost of escorts.
        DefaultAdminCap ["default admin cap"] (COUNT),
        /// Any other rule, with a number or a flag, for `"gamerule: ..."` conditions to read.
        Custom [] (Text, Text),
    }
}
