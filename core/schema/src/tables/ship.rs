//! Ships, and the places on their hulls.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind, Symbol};

const BAY_WORD: Argument = Word(&[
    "inside", "over", "under", "forward", "left", "right", "back",
]);

table! {
    /// Under `ship`.
    ShipKey {
        /// The name of the model that players see.
        DisplayName ["display name"] (Text),
        /// The name for several.
        Plural ["plural"] (Text).default("the name and an s"),
        /// What kind of thing it is called.
        Noun ["noun"] (Text).default("ship"),
        /// The name under which the map lists this variant as a model of its own.
        VariantMapName ["variant map name"] (Text),
        /// How it looks in flight.
        Sprite ["sprite"] (SPRITE) => SpriteKey,
        /// How it looks in a shipyard.
        Thumbnail ["thumbnail"] (SPRITE),
        /// A recolouring in place of its government's.
        Swizzle ["swizzle"] (Name(Kind::Swizzle)),
        /// The figures of the bare hull. A variant that has them takes none from its base.
        Attributes ["attributes"].merges() => HullKey,
        /// Figures to add to those of the hull.
        AddAttributes ["add" "attributes"].merges() => HullKey,
        /// What is installed.
        Outfits ["outfits"] restarts Outfits => InstalledKey,
        /// Where a flare shows under thrust, and its size.
        Engine ["engine"] (PIXELS, PIXELS; FACTOR) restarts Engine => EngineKey,
        /// Where a flare shows under reverse thrust, and its size.
        ReverseEngine ["reverse engine"] (PIXELS, PIXELS; FACTOR) restarts Engine => EngineKey,
        /// Where a flare shows in a turn, and its size.
        SteeringEngine ["steering engine"] (PIXELS, PIXELS; FACTOR) restarts Engine => EngineKey,
        /// A gun port, and what is mounted in it.
        Gun ["gun"] (PIXELS, PIXELS; Name(Kind::Outfit)).or_next() restarts Gun => HardpointKey,
        /// What a variant mounts in the next gun port of its base.
        UnplacedGun ["gun"] (; Name(Kind::Outfit)) restarts Gun => HardpointKey,
        /// A turret mount, and what is mounted on it.
        Turret ["turret"] (PIXELS, PIXELS; Name(Kind::Outfit)).or_next() restarts Gun
            => HardpointKey,
        /// What a variant mounts on the next turret mount of its base.
        UnplacedTurret ["turret"] (; Name(Kind::Outfit)) restarts Gun => HardpointKey,
        /// A bay for a carried ship of some category.
        Bay ["bay"] (Uses(Symbol::BayType), PIXELS, PIXELS; BAY_WORD).repeats() restarts Bay
            => BayKey,
        /// A short way to write a bay for a fighter.
        Fighter ["fighter"] (PIXELS, PIXELS; BAY_WORD).repeats() restarts Bay => BayKey,
        /// A short way to write a bay for a drone.
        Drone ["drone"] (PIXELS, PIXELS; BAY_WORD).repeats() restarts Bay => BayKey,
        /// Takes away a model's bays, or keeps a variant from inheriting any.
        RemoveBays ["remove" "bays"],
        /// An effect that streams from it as it dies, and how soon one opens and closes.
        Leak ["leak"] (Name(Kind::Effect); FRAMES, FRAMES) restarts Leak,
        /// An effect that bursts on it as it dies, and how many.
        Explode ["explode"] (Name(Kind::Effect); COUNT).default("1") restarts Explode,
        /// An effect for the last explosion, and how many.
        FinalExplode ["final explode"] (Name(Kind::Effect); COUNT).default("1")
            restarts FinalExplode,
        /// What it counts for against a limit on the size of a fleet.
        AdministrativeCost ["administrative cost"] (NUMBER),
        /// It fights on until it is destroyed.
        NeverDisabled ["never disabled"],
        /// It can be plundered, but not taken.
        Uncapturable ["uncapturable"],
        /// A paragraph to show in a shipyard.
        Description ["description"] (Text) restarts Description => DisplayKey,
        /// The name of this very ship.
        Name ["name"] (Prose),
        /// The identity of this very ship in a saved game.
        Uuid ["uuid"] (Text),
        /// What this very ship carries.
        Cargo ["cargo"].many() => HoldKey,
        /// The crew on board.
        Crew ["crew"] (COUNT),
        /// The fuel on board.
        Fuel ["fuel"] (NUMBER),
        /// The shields that it has left.
        Shields ["shields"] (NUMBER),
        /// The hull that it has left.
        Hull ["hull"] (NUMBER),
        /// Where it is in its system.
        Position ["position"] (PIXELS, PIXELS),
        /// The system that it is in.
        System ["system"] (Name(Kind::System)),
        /// The planet that it has landed on.
        Planet ["planet"] (Name(Kind::Planet)),
        /// The system that it is about to jump to.
        DestinationSystem ["destination system"] (Name(Kind::System)),
        /// It stays on its planet.
        Parked ["parked"],
        /// The pattern that it flies in.
        Formation ["formation"] (Name(Kind::Formation)),
        /// What has been done to it, in a saved mission.
        Actions ["actions"] (NUMBER),
    }
}

lists! {
    /// An outfit, and how many of it.
    InstalledKey (Name(Kind::Outfit); Argument::at_least("count", 1.0)),
    /// A commodity, and how much of it.
    FreightKey (Text, TONS),
}

table! {
    /// Under a ship's `cargo`.
    HoldKey {
        /// Goods.
        Commodities ["commodities"].many() => FreightKey,
        /// Spare outfits.
        Outfits ["outfits"].many() => InstalledKey,
    }
}

table! {
    /// Under a ship's engines.
    EngineKey {
        /// Turns the flare clockwise.
        Angle ["angle"] (DEGREES).default("0"),
        /// Multiplies the size of the flare.
        Zoom ["zoom"] (FACTOR).default("1"),
        /// How far the flare swings in a turn.
        Gimbal ["gimbal"] (DEGREES).default("0"),
        /// It is drawn over the hull.
        Over ["over"],
        /// It is drawn under the hull, as is usual.
        Under ["under"],
        /// A steering flare shows only in left turns.
        Left ["left"],
        /// A steering flare shows only in right turns.
        Right ["right"],
        /// A steering flare shows in every turn, as is usual.
        None ["none"],
    }
}

table! {
    /// Under a ship's guns and turrets.
    HardpointKey {
        /// Where it points, clockwise from the bow.
        Angle ["angle"] (DEGREES).default("0"),
        /// It fires straight, and does not converge with the others.
        Parallel ["parallel"],
        /// How far a turret turns to either side.
        Arc ["arc"] (DEGREES, DEGREES),
        /// A stretch in which it holds its fire.
        Blindspot ["blindspot"] (DEGREES, DEGREES).many(),
        /// Multiplies how fast a turret turns here, by one plus this.
        TurretTurnMultiplier ["turret turn multiplier"] (FACTOR).default("0"),
        /// It is drawn over the hull, as is usual for turrets.
        Over ["over"],
        /// It is drawn under the hull, as is usual for guns.
        Under ["under"],
        /// It is not drawn.
        Inside ["inside"],
    }
}

table! {
    /// Under a ship's bays.
    BayKey {
        /// Where the carried ship points, clockwise from the bow.
        Angle ["angle"] (DEGREES).default("0"),
        /// An effect for when a ship leaves, and how many.
        LaunchEffect ["launch effect"] (Name(Kind::Effect); COUNT).default("1").many(),
        /// The carried ship is drawn over the hull.
        Over ["over"],
        /// It is drawn under the hull.
        Under ["under"],
        /// It points to the left.
        Left ["left"],
        /// It points to the right.
        Right ["right"],
        /// It points to the stern.
        Back ["back"],
    }
}
