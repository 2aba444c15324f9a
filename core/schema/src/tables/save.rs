//! The parts of a saved game that bear on play.

use super::*;
use crate::Kind;
use crate::argument::shared::*;
use crate::spec::table;

table! {
    /// The left margin of a saved game.
    SaveKey {
        /// The pilot's first and last name.
        Pilot ["pilot"] (Text, Text),
        /// The name that the pilot began with.
        OriginalName ["original name"] (Text, Text),
        /// Today.
        Date ["date"] (DAY, MONTH, YEAR),
        /// How the pilot came into this system.
        EntryMethod ["system entry method"] (Text),
        /// Where the pilot is.
        System ["system"] (Name(Kind::System)),
        /// Where the pilot has landed.
        Planet ["planet"] (Name(Kind::Planet)),
        /// The system before this one.
        PreviousSystem ["previous system"] (Name(Kind::System)),
        /// The planet before this one.
        PreviousPlanet ["previous planet"] (Name(Kind::Planet)),
        /// The pilot may use the planet's services, whatever its government thinks.
        Clearance ["clearance"],
        /// The seconds that have been played.
        Playtime ["playtime"] (NUMBER),
        /// The pilot must take off at once.
        Launching ["launching"],
        /// A system of the travel plan, the last one first.
        Travel ["travel"] (Name(Kind::System)).many(),
        /// The planet to land on at its end.
        TravelDestination ["travel destination"] (Name(Kind::Planet)),
        /// What each government thinks of the pilot.
        Reputations ["reputation with"] => TallyKey,
        /// What each planet pays.
        Tribute ["tribute received"] => TallyKey,
        /// Which ship is the flagship, counted from 0.
        FlagshipIndex ["flagship index"] (NUMBER),
        /// A ship of the pilot's.
        Ship ["ship"] (Text).block().many() => ShipKey,
        /// The numbered groups that the ship before is in, as bits.
        Groups ["groups"] (NUMBER).many(),
        /// What is left on planets.
        Storage ["storage"] => StorageKey,
        /// The licences that the pilot holds.
        Licenses ["licenses"] => TextListKey,
        /// Money and debts.
        Account ["account"] => AccountKey,
        /// What the fleet carries.
        Cargo ["cargo"] => HoldKey,
        /// What was paid for each commodity that is carried.
        Basis ["basis"] => TallyKey,
        /// The outfits that have been sold here today.
        Stock ["stock"] => TallyKey,
        /// When the pilot's ships and outfits were new.
        FleetDepreciation ["fleet depreciation"] => LedgerKey,
        /// When those that have been sold here today were new.
        StockDepreciation ["stock depreciation"] => LedgerKey,
        /// The tons of missions that are in ships elsewhere.
        MissionCargo ["mission cargo"] => ConsignmentKey,
        /// The passengers who are.
        MissionPassengers ["mission passengers"] => ConsignmentKey,
        /// A job that is on the board.
        AvailableJob ["available job"] (Text).many() => MissionKey,
        /// A mission that is waiting to be offered.
        AvailableMission ["available mission"] (Text).many() => MissionKey,
        /// The ships that missions have given, by their `id`.
        GiftedShips ["gifted ships"] => WordListKey,
        /// The supply of each commodity in each system.
        Economy ["economy"] => EconomyKey,
        /// What the pilot has written down, by date or by category and heading.
        Logbook ["logbook"] => LogbookKey,
        /// The plugins that were loaded.
        Plugins ["plugins"] => TextListKey,
        /// A mission that is under way.
        Mission ["mission"] (Text).many() => MissionKey,
        /// The story's numbers.
        Conditions ["conditions"] => TallyKey,
        /// An event that is yet to happen, by name or written out.
        Event ["event"] (; Text).many() => EventKey,
        /// What events have done so far: their lines, or `event` and a name.
        Changes ["changes"] => EventKey,
        /// A person who is gone.
        Destroyed ["destroyed"] (Name(Kind::Person)).many(),
        /// A system that the pilot has entered.
        Visited ["visited"] (Name(Kind::System)).many(),
        /// A planet that the pilot has landed on.
        VisitedPlanet ["visited planet"] (Name(Kind::Planet)).many(),
        /// The preset of rules, over the pilot's changes to it.
        Gamerules ["gamerules"] (Name(Kind::GamerulesPreset)) => GameruleKey,
        /// How the pilot began.
        Start ["start"] (; Text) => StartKey,
    }
}

lists! {
    /// A name, and its number.
    TallyKey (Text; NUMBER),
}

table! {
    /// Under `storage`.
    StorageKey {
        /// A planet, over what is left there.
        Planet ["planet"] (Name(Kind::Planet)).many() => StoreKey,
    }
}

table! {
    /// Under a planet of `storage`.
    StoreKey {
        /// What is left there.
        Cargo ["cargo"] => HoldKey,
    }
}

table! {
    /// Under a record of depreciation.
    LedgerKey {
        /// A model of ship, over the days since year 1 on which so many were new.
        Ship ["ship"] (Text).many() => TallyKey,
        /// An outfit, likewise.
        Outfit ["outfit"] (Text).many() => TallyKey,
    }
}

table! {
    /// Under `"mission cargo"` and `"mission passengers"`.
    ConsignmentKey {
        /// Over lines of a mission's identity, a ship's, and how much it carries.
        PlayerShips ["player ships"] => WordListKey,
    }
}

table! {
    /// Under `economy`.
    EconomyKey {
        /// Over lines of a system, a commodity, and the tons that were bought there today.
        Purchases ["purchases"] => WordListKey,
        /// The commodities that the lines below give figures for.
        Headings ["system"] (Text).repeats(),
        /// A system, and its supply of each.
        Supply [] (Text; NUMBER).repeats().many(),
    }
}

table! {
    /// Under `logbook`.
    LogbookKey {
        /// A day, a month and a year, or a category and a heading.
        Page [] (Text, Text; Text).many() => LogKey,
    }
}
