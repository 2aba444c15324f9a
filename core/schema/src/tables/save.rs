//! The parts of a saved game that bear on the story.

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
        /// What each government thinks of the pilot.
        Reputations ["reputation with"] => TallyKey,
        /// What each planet pays.
        Tribute ["tribute received"] => TallyKey,
        /// Which ship is the flagship, counted from 0.
        FlagshipIndex ["flagship index"] (NUMBER),
        /// A ship of the pilot's.
        Ship ["ship"] (Text).block().many() => ShipKey,
        /// What is left on planets.
        Storage ["storage"] => StorageKey,
        /// The licences that the pilot holds.
        Licenses ["licenses"] => TextListKey,
        /// Money and debts.
        Account ["account"] => AccountKey,
        /// What the fleet carries.
        Cargo ["cargo"] => HoldKey,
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
