//! Governments and their laws.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

table! {
    /// Under `government`.
    GovernmentKey, after Add | Remove {
        /// The name that players see.
        DisplayName ["display name"] (Text).no_add(),
        /// Its colour on the map, as red, green and blue.
        Rgb ["color"] (CHANNEL, CHANNEL, CHANNEL; CHANNEL).plain().or_next(),
        /// Its colour on the map.
        Color ["color"] (Name(Kind::Color)).plain(),
        /// The recolouring of its ships.
        Swizzle ["swizzle"] (Name(Kind::Swizzle)).plain().default("0"),
        /// How much it likes other governments, from -1 to 1.
        AttitudeToward ["attitude toward"].no_remove().merges() => AttitudeKey,
        /// How much it likes those that it does not list.
        DefaultAttitude ["default attitude"] (NUMBER).no_remove().default("0"),
        /// What it thinks of a new pilot.
        PlayerReputation ["player reputation"] (NUMBER).no_remove().default("0"),
        /// Where a pilot's reputation starts, and its limits.
        Reputation ["reputation"].merges() => ReputationKey,
        /// The reputation that deeds against its ships cost.
        PenaltyFor ["penalty for"].no_remove().merges() => PenaltyKey,
        /// Governments whose own penalties it applies for deeds against them.
        ForeignPenaltiesFor ["foreign penalties for"].many() => GovernmentListKey,
        /// Its penalties for deeds against other governments.
        CustomPenaltiesFor ["custom penalties for"].merges() => CustomPenaltyKey,
        /// Governments whose fines and bans it takes as its own.
        Trusted ["trusted"].many() => TrustedKey,
        /// The strength of one of its crew when boarding.
        CrewAttack ["crew attack"] (NUMBER).no_remove().default("1"),
        /// The strength of one of its crew when boarded.
        CrewDefense ["crew defense"] (NUMBER).no_remove().default("2"),
        /// Scales the bribe that its ships want; 0 if they take none.
        Bribe ["bribe"] (NUMBER).no_remove().default("0"),
        /// The reputation below which they take no bribe.
        BribeThreshold ["bribe threshold"] (NUMBER).default("0"),
        /// Multiplies its fines.
        Fine ["fine"] (FACTOR).no_remove().default("1"),
        /// Scanning its ships makes them attack.
        ProvokedOnScan ["provoked on scan"],
        /// The language that a pilot must know to understand it.
        Language ["language"] (Text).no_add(),
        /// Its ships hail even pilots who do not understand them.
        SendUntranslatedHails ["send untranslated hails"],
        /// What the pilot reads when it puts them to death.
        DeathSentence ["death sentence"] (Name(Kind::Conversation)).no_add(),
        /// What its friendly ships say.
        FriendlyHail ["friendly hail"] (Name(Kind::Phrase)).no_add(),
        /// What they say when disabled.
        FriendlyDisabledHail ["friendly disabled hail"] (Name(Kind::Phrase)).no_add(),
        /// What its hostile ships say.
        HostileHail ["hostile hail"] (Name(Kind::Phrase)).no_add(),
        /// What they say when disabled.
        HostileDisabledHail ["hostile disabled hail"] (Name(Kind::Phrase)).no_add(),
        /// What a ship says as it takes a bribe.
        ShipBribeAcceptanceHail ["ship bribe acceptance hail"] (Name(Kind::Phrase)).no_add(),
        /// What a ship says as it refuses one.
        ShipBribeRejectionHail ["ship bribe rejection hail"] (Name(Kind::Phrase)).no_add(),
        /// What a planet says as it takes a bribe.
        PlanetBribeAcceptanceHail ["planet bribe acceptance hail"] (Name(Kind::Phrase)).no_add(),
        /// What a planet says as it refuses one.
        PlanetBribeRejectionHail ["planet bribe rejection hail"] (Name(Kind::Phrase)).no_add(),
        /// Its planets' answers to a demand for tribute.
        TributeHails ["tribute hails"].block().merges() => TributeHailKey,
        /// A fleet that attacks pilots whose attraction lies between two numbers.
        Raid ["raid"] (Name(Kind::Fleet); NUMBER, NUMBER).default("2").list() restarts Raid,
        /// Its laws hold everywhere again.
        EnforcesAll ["enforces" "all"].renamed("remove enforces"),
        /// Places where its laws hold.
        Enforces ["enforces"].block().default("everywhere").many() => FilterKey,
        /// Places where its ships do not go.
        TravelRestrictions ["travel restrictions"].block() restarts TravelRestrictions => FilterKey,
        /// What it fines pilots for.
        Illegals ["illegals"] restarts Illegals => ContrabandKey,
        /// What it puts pilots to death for, and what they then read.
        AtrocitiesWithSentence ["atrocities" "death sentence"] (Name(Kind::Conversation))
            restarts Atrocities => ContrabandKey,
        /// What it puts pilots to death for.
        Atrocities ["atrocities"] restarts Atrocities => ContrabandKey,
    }
}

table! {
    /// Under `"attitude toward"`.
    AttitudeKey {
        /// A government, and how much it is liked. Below 0, the two are at war.
        Government [] (Name(Kind::Government), NUMBER),
    }
}

table! {
    /// Under a government's `reputation`.
    ReputationKey {
        /// What it thinks of a new pilot.
        PlayerReputation ["player reputation"] (NUMBER).default("0"),
        /// The most that it will think of one.
        Max ["max"] (; NUMBER),
        /// The least.
        Min ["min"] (; NUMBER),
    }
}

const REACTION: Argument = Word(&["none", "provoke", "atrocity"]);

table! {
    /// Under `"penalty for"`. Each number is multiplied by the crew of the ship.
    PenaltyKey {
        /// For repairing a ship.
        Assist ["assist"] (NUMBER; REACTION).default("-0.1"),
        /// For disabling one.
        Disable ["disable"] (NUMBER; REACTION).default("0.5"),
        /// For boarding one.
        Board ["board"] (NUMBER; REACTION).default("0.3"),
        /// For capturing one.
        Capture ["capture"] (NUMBER; REACTION).default("1"),
        /// For destroying one.
        Destroy ["destroy"] (NUMBER; REACTION).default("1"),
        /// For scanning one.
        Scan ["scan"] (NUMBER; REACTION).default("0"),
        /// For firing on one.
        Provoke ["provoke"] (NUMBER; REACTION).default("0"),
        /// For an atrocity.
        Atrocity ["atrocity"] (NUMBER; REACTION).default("10"),
    }
}

table! {
    /// Under `"custom penalties for"`.
    CustomPenaltyKey, after Remove {
        /// A government, over the penalties for deeds against it.
        Government [] (Name(Kind::Government)).list() => PenaltyKey,
    }
}

table! {
    /// Under `trusted`.
    TrustedKey, after Add | Remove {
        /// A government.
        Government [] (Name(Kind::Government)).list(),
    }
}

table! {
    /// Under `illegals` and `atrocities`.
    ContrabandKey, after Ignore | Remove {
        /// What is illegal everywhere is not so here.
        IgnoreUniversal ["ignore universal"].list(),
        /// A model of ship, and its fine.
        Ship ["ship"] (Name(Kind::Ship); CREDITS).list(),
        /// An outfit, and its fine.
        Outfit [] (Name(Kind::Outfit); CREDITS).list(),
    }
}
