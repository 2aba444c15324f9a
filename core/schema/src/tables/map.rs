//! Galaxies, systems, planets and wormholes.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// Under `galaxy`.
    GalaxyKey, after Remove {
        /// Where the picture is centred on the map.
        Position ["pos"] (Number, Number),
        /// The picture.
        Sprite ["sprite"] (Sprite) => SpriteKey,
    }
}

table! {
    /// Under `system`.
    SystemKey, after Add | Remove {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// Where it is on the map.
        Position ["pos"] (Number, Number),
        /// Who owns it.
        Government ["government"] (Name(Kind::Government)),
        /// Words for location filters to match.
        Attributes ["attributes"] restarts Attributes,
        /// A system to which a hyperdrive can jump from here.
        Link ["link"] (Name(Kind::System)) restarts Link,
        /// A star, planet or station; with a name, one can land on it.
        Object ["object"] (Name(Kind::Planet)) restarts Object => ObjectKey,
        /// It is not seen from nearby systems.
        Hidden ["hidden"],
        /// It cannot be seen or reached.
        Inaccessible ["inaccessible"],
        /// How much farther from the centre ships arrive.
        Arrival ["arrival"] (Number) => ArrivalKey,
        /// The picture that drifts behind the stars.
        Haze ["haze"] (Sprite),
        /// Multiplies the number of background stars.
        StarfieldDensity ["starfield density"] (Number),
        /// A fleet, and the mean number of frames between its arrivals.
        Fleet ["fleet"] (Name(Kind::Fleet), Number) restarts Fleet,
        /// A fleet that attacks pilots with tempting cargo.
        Raid ["raid"] (Name(Kind::Fleet), Number, Number),
        /// A hazard, and the mean number of frames between its outbreaks.
        Hazard ["hazard"] (Name(Kind::Hazard), Number) restarts Hazard,
        /// A kind of minable, their number and their energy.
        Minables ["minables"] (Name(Kind::Minable), Number, Number),
    }
}

table! {
    /// Under a system's `arrival`.
    ArrivalKey {
        /// The distance for hyperdrives.
        Link ["link"] (Number),
        /// The distance for jump drives.
        Jump ["jump"] (Number),
    }
}

table! {
    /// Under a system's `object`.
    ObjectKey {
        /// How it looks.
        Sprite ["sprite"] (Sprite) => SpriteKey,
        /// The radius of its orbit.
        Distance ["distance"] (Number),
        /// The days that one orbit takes.
        Period ["period"] (Number),
        /// Degrees by which it is ahead in its orbit.
        Offset ["offset"] (Number),
        /// A hazard that spreads from it.
        Hazard ["hazard"] (Name(Kind::Hazard), Number),
        /// An object that orbits it.
        Object ["object"] (Name(Kind::Planet)) => ObjectKey,
    }
}

table! {
    /// Under `planet`.
    PlanetKey, after Add | Remove | Clear {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// Words for location filters to match.
        Attributes ["attributes"] restarts Attributes,
        /// Pictures to show on landing.
        Landscape ["landscape"] (Sprites) => SpriteListKey,
        /// A paragraph to show on landing.
        Description ["description"] (Text) restarts Description,
        /// Who owns it, if not the owner of its system.
        Government ["government"] (Name(Kind::Government)),
        /// A list of ships that it sells.
        Shipyard ["shipyard"] (Name(Kind::Shipyard)),
        /// A list of outfits that it sells.
        Outfitter ["outfitter"] (Name(Kind::Outfitter)),
        /// A port with a chosen set of services.
        Port ["port"] (Text) => PortKey,
        /// Makes landing here lead to another system.
        Wormhole ["wormhole"] (Name(Kind::Wormhole)),
        /// Credits a day that it pays once it is beaten.
        Tribute ["tribute"] (Number) => TributeKey,
        /// Its answers to a demand for tribute.
        TributeHails ["tribute hails"] => TributeHailKey,
    }
}

table! {
    /// Under a planet's `port`.
    PortKey {
        /// The picture to show in the port.
        Landscape ["landscape"] (Sprite),
    }
}

table! {
    /// Under a planet's `tribute`.
    TributeKey {
        /// A fleet that defends the planet, and how many times over.
        Fleet ["fleet"] (Name(Kind::Fleet), Number),
    }
}

table! {
    /// Under `"tribute hails"`.
    TributeHailKey, after Remove {
        /// An occasion, and the phrase for it.
        Hail [] (Text, Name(Kind::Phrase)),
    }
}

table! {
    /// Under `wormhole`.
    WormholeKey, after Add | Remove {
        /// From which system it leads to which.
        Link ["link"] (Name(Kind::System), Name(Kind::System)),
        /// Its colour on the map.
        Color ["color"] (NameAfterNumbers(Kind::Color)),
    }
}

table! {
    /// Under `hazard`.
    HazardKey {
        /// An effect that fills the area.
        EnvironmentalEffect ["environmental effect"] (Name(Kind::Effect), Number),
        /// What it does to ships.
        Weapon ["weapon"] => WeaponKey,
    }
}

table! {
    /// Under `minable`.
    MinableKey {
        /// How it looks.
        Sprite ["sprite"] (Sprite) => SpriteKey,
        /// What it drops, and how many at most.
        Payload ["payload"] (Name(Kind::Outfit), Number),
        /// An effect that it gives off.
        LiveEffect ["live effect"] (Name(Kind::Effect), Number),
        /// An effect for when it breaks.
        Explode ["explode"] (Name(Kind::Effect), Number),
    }
}
