//! Galaxies, systems, and what is found in them.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Kind, Symbol};

table! {
    /// Under `galaxy`.
    GalaxyKey, after Remove {
        /// Where the picture is centred on the map.
        Position ["pos"] (NUMBER, NUMBER).plain().default("0 0"),
        /// The picture.
        Sprite ["sprite"] (SPRITE),
    }
}

table! {
    /// Under `system`.
    SystemKey, after Add | Remove {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// Where it is on the map.
        Position ["pos"] (NUMBER, NUMBER),
        /// Who owns it.
        Government ["government"] (Name(Kind::Government)),
        /// Words for location filters to match.
        Attributes ["attributes"] (Text).repeats().list() restarts Attributes,
        /// A system to which a hyperdrive can jump from here.
        Link ["link"] (Name(Kind::System)).list() restarts Link,
        /// A star, planet or station; with a name, one can land on it.
        Object ["object"] (; Name(Kind::Planet)).list() restarts Object => ObjectKey,
        /// It is not seen from nearby systems, unless they link to it.
        Hidden ["hidden"],
        /// It drops off the map again once the pilot is out of its sight.
        Shrouded ["shrouded"],
        /// It cannot be seen or reached.
        Inaccessible ["inaccessible"],
        /// How much farther from the centre ships arrive.
        Arrival ["arrival"] (PIXELS).default("0").merges() => DriveDistanceKey,
        /// How far from the centre ships must be to leave.
        Departure ["departure"] (PIXELS).default("0").merges() => DriveDistanceKey,
        /// How far from the centre other ships will go.
        InvisibleFence ["invisible fence"] (LENGTH).default("10000"),
        /// How far any jump drive reaches from here.
        JumpRange ["jump range"] (AMOUNT),
        /// The radius of the orbit that is neither too hot nor too cold.
        Habitable ["habitable"] (LENGTH).default("1000"),
        /// How well ramscoops work here.
        Ramscoop ["ramscoop"].merges() => RamscoopKey,
        /// The picture that drifts behind the stars.
        Haze ["haze"] (SPRITE).default("_menu/haze"),
        /// Multiplies the number of background stars.
        StarfieldDensity ["starfield density"] (FACTOR).default("1"),
        /// What plays here.
        Music ["music"] (MUSIC),
        /// The usual price of a commodity.
        Trade ["trade"] (Uses(Symbol::Commodity), CREDITS).keyed(),
        /// A fleet, and the mean time between its arrivals.
        Fleet ["fleet"] (Name(Kind::Fleet), PERIOD).list() restarts Fleet => SpawnKey,
        /// A fleet that attacks pilots whose attraction lies between two numbers.
        Raid ["raid"] (Name(Kind::Fleet); NUMBER, NUMBER).default("2").list(),
        /// No raiders come here.
        NoRaids ["no raids"],
        /// A hazard, and the mean time between its outbreaks.
        Hazard ["hazard"] (Name(Kind::Hazard), PERIOD).list() restarts Hazard => SpawnKey,
        /// A kind of asteroid, their number and their energy.
        Asteroids ["asteroids"] (Uses(Symbol::Asteroid), COUNT, NUMBER).list() restarts Asteroids,
        /// A kind of minable, their number and their energy.
        Minables ["minables"] (Name(Kind::Minable), COUNT, NUMBER).list() restarts Asteroids,
        /// The radius of a ring in which minables orbit, and its share of them.
        Belt ["belt"] (LENGTH; WEIGHT).default("1500").list() restarts Belt,
    }
}

table! {
    /// Under a system's `arrival` or `departure`.
    DriveDistanceKey {
        /// The distance for hyperdrives.
        Link ["link"] (PIXELS),
        /// The distance for jump drives.
        Jump ["jump"] (PIXELS),
    }
}

table! {
    /// Under a system's `ramscoop`.
    RamscoopKey {
        /// Whether ships without one gather a little fuel.
        Universal ["universal"] (Flag).default("true"),
        /// Fuel added in each frame.
        Addend ["addend"] (NUMBER).default("0"),
        /// Multiplies what is gathered.
        Multiplier ["multiplier"] (FACTOR).default("1"),
    }
}

table! {
    /// Under a system's `fleet` or `hazard`.
    SpawnKey {
        /// It appears only while these conditions hold.
        ToSpawn ["to" "spawn"].block().many() => ConditionKey,
    }
}

table! {
    /// Under a system's `object`.
    ObjectKey {
        /// How it looks.
        Sprite ["sprite"] (SPRITE) => SpriteKey,
        /// The radius of its orbit.
        Distance ["distance"] (PIXELS).default("0"),
        /// The time that one orbit takes.
        Period ["period"] (DAYS),
        /// How far ahead it is in its orbit.
        Offset ["offset"] (DEGREES).default("0"),
        /// A recolouring of it.
        Swizzle ["swizzle"] (Name(Kind::Swizzle)),
        /// The distance at which it has faded away, and that at which it is fully seen.
        Visibility ["visibility"] (LENGTH; LENGTH),
        /// A hazard that spreads from it, and the mean time between outbreaks.
        Hazard ["hazard"] (Name(Kind::Hazard), PERIOD).many() => SpawnKey,
        /// An object that orbits it.
        Object ["object"] (; Name(Kind::Planet)).many() => ObjectKey,
    }
}

table! {
    /// Under `star`.
    StarKey {
        /// Multiplies what solar panels collect.
        Power ["power"] (FACTOR).default("0"),
        /// Multiplies what ramscoops gather.
        Wind ["wind"] (FACTOR).default("0"),
        /// How it looks on the map.
        Icon ["icon"] (SPRITE),
    }
}

table! {
    /// Under `wormhole`.
    WormholeKey, after Add | Remove {
        /// The name that players see.
        DisplayName ["display name"] (Text).default("???"),
        /// From which system it leads to which.
        Link ["link"] (Name(Kind::System), Name(Kind::System)).list() restarts Link,
        /// It is drawn on the map once it is known.
        Mappable ["mappable"],
        /// Its colour on the map, as red, green and blue.
        Rgb ["color"] (CHANNEL, CHANNEL, CHANNEL; CHANNEL).or_next(),
        /// Its colour on the map.
        Color ["color"] (Name(Kind::Color)).default("map wormhole"),
    }
}

table! {
    /// Under `hazard`.
    HazardKey {
        /// What it does to ships.
        Weapon ["weapon"].merges() => WeaponKey,
        /// Its strength does not rise and fall as it lasts.
        ConstantStrength ["constant strength"],
        /// It is everywhere in the system.
        SystemWide ["system-wide"],
        /// The time between its hits.
        Period ["period"] (PERIOD).default("1"),
        /// How long it lasts, or the least and the most.
        Duration ["duration"] (FRAMES; FRAMES).default("1"),
        /// Multiplies its damage, or the least and the most that do.
        Strength ["strength"] (FACTOR; FACTOR).default("1"),
        /// How far it reaches, or from where to where.
        Range ["range"] (LENGTH; LENGTH).default("10000"),
        /// An effect that fills the area, and how many in a frame.
        EnvironmentalEffect ["environmental effect"] (Name(Kind::Effect); COUNT).many(),
    }
}

table! {
    /// Under `minable`.
    MinableKey {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// What kind of thing it is called.
        Noun ["noun"] (Text).default("Asteroid"),
        /// How it looks.
        Sprite ["sprite"] (SPRITE) => SpriteKey,
        /// The damage that breaks it.
        Hull ["hull"] (NUMBER).default("1000"),
        /// The most that chance adds to that.
        RandomHull ["random hull"] (AMOUNT).default("0"),
        /// Figures, as for an outfit, such as its protection.
        Attributes ["attributes"].merges() => OutfitKey,
        /// What it drops, and how many at most.
        Payload ["payload"] (Name(Kind::Outfit); COUNT).default("1").many() => PayloadKey,
        /// An effect that it gives off, and the mean time between two.
        LiveEffect ["live effect"] (Name(Kind::Effect); FRAMES).many() => LiveEffectKey,
        /// An effect for when it breaks, and how many.
        Explode ["explode"] (Name(Kind::Effect); COUNT).many(),
    }
}

table! {
    /// Under a minable's `payload`.
    PayloadKey {
        /// How many it drops at most.
        MaxDrops ["max drops"] (COUNT).default("1"),
        /// The chance of each.
        DropRate ["drop rate"] (FRACTION).default("0.25"),
        /// How little prospecting raises that chance.
        Toughness ["toughness"] (AMOUNT).default("1"),
    }
}

table! {
    /// Under a minable's `"live effect"`.
    LiveEffectKey {
        /// The effect points away from the star, like a comet's tail.
        RelativeToSystemCenter ["relative to system center"],
    }
}
