//! Ships, outfits, weapons and their effects.

use super::*;
use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

table! {
    /// Under `ship`.
    ShipKey, after Add | Remove {
        /// The name of the model that players see.
        DisplayName ["display name"] (Text),
        /// How it looks in flight.
        Sprite ["sprite"] (Sprite) => SpriteKey,
        /// How it looks in a shipyard.
        Thumbnail ["thumbnail"] (Sprite),
        /// A recolouring in place of its government's.
        Swizzle ["swizzle"] (Name(Kind::Swizzle)),
        /// The figures of the bare hull.
        Attributes ["attributes"] => OutfitKey,
        /// What is installed.
        Outfits ["outfits"] restarts Outfits => InstalledKey,
        /// Where a flare shows under thrust.
        Engine ["engine"] (Number, Number, Number) restarts Engine => MountKey,
        /// Where a flare shows under reverse thrust.
        ReverseEngine ["reverse engine"] (Number, Number, Number) restarts Engine => MountKey,
        /// Where a flare shows in a turn.
        SteeringEngine ["steering engine"] (Number, Number, Number) restarts Engine => MountKey,
        /// A gun port, and what is mounted in it.
        Gun ["gun"] (NameAfterNumbers(Kind::Outfit)) restarts Gun => MountKey,
        /// A turret mount, and what is mounted on it.
        Turret ["turret"] (NameAfterNumbers(Kind::Outfit)) restarts Gun => MountKey,
        /// A bay for a carried ship of some category.
        Bay ["bay"] (Text, Number, Number) restarts Bay => MountKey,
        /// After `remove`, takes away every bay.
        Bays ["bays"],
        /// The old spelling of a bay for a fighter.
        Fighter ["fighter"] (Number, Number) restarts Bay => MountKey,
        /// The old spelling of a bay for a drone.
        Drone ["drone"] (Number, Number) restarts Bay => MountKey,
        /// An effect that streams from it as it dies.
        Leak ["leak"] (Name(Kind::Effect), Number, Number),
        /// An effect that bursts on it as it dies.
        Explode ["explode"] (Name(Kind::Effect), Number),
        /// An effect for the last explosion.
        FinalExplode ["final explode"] (Name(Kind::Effect), Number),
        /// A paragraph to show in a shipyard.
        Description ["description"] (Text) restarts Description,
        /// Where this very ship is.
        System ["system"] (Name(Kind::System)),
        /// Where this very ship has landed.
        Planet ["planet"] (Name(Kind::Planet)),
    }
}

table! {
    /// Under a ship's `outfits`.
    InstalledKey {
        /// An outfit, and how many of it.
        Outfit [] (Name(Kind::Outfit), Number),
    }
}

table! {
    /// Under a ship's engines, guns, turrets and bays.
    MountKey {
        /// Degrees clockwise from its usual direction.
        Angle ["angle"] (Number),
        /// Multiplies the size of an engine's flare.
        Zoom ["zoom"] (Number),
        /// It is drawn over the hull.
        Over ["over"],
        /// It is drawn under the hull.
        Under ["under"],
        /// It is not drawn.
        Inside ["inside"],
        /// A steering flare shows only in left turns.
        Left ["left"],
        /// A steering flare shows only in right turns.
        Right ["right"],
        /// An effect for when a ship leaves the bay.
        LaunchEffect ["launch effect"] (Name(Kind::Effect), Number),
    }
}

table! {
    /// Under `outfit`, and under a ship's `attributes`.
    OutfitKey {
        /// The name that players see.
        DisplayName ["display name"] (Text),
        /// The name for several.
        Plural ["plural"] (Text),
        /// The shelf that it is sold on.
        Category ["category"] (Text),
        /// The group that it is sorted into on its shelf.
        Series ["series"] (Text),
        /// A paragraph to show in an outfitter.
        Description ["description"] (Text) restarts Description,
        /// How it looks in an outfitter.
        Thumbnail ["thumbnail"] (Sprite),
        /// How it looks adrift.
        FlotsamSprite ["flotsam sprite"] (Sprite),
        /// The flame under thrust.
        FlareSprite ["flare sprite"] (Sprite) => SpriteKey,
        /// The flame under reverse thrust.
        ReverseFlareSprite ["reverse flare sprite"] (Sprite) => SpriteKey,
        /// The flame in a turn.
        SteeringFlareSprite ["steering flare sprite"] (Sprite) => SpriteKey,
        /// The sound under thrust.
        FlareSound ["flare sound"] (Text),
        /// The sound under reverse thrust.
        ReverseFlareSound ["reverse flare sound"] (Text),
        /// The sound in a turn.
        SteeringFlareSound ["steering flare sound"] (Text),
        /// The sound of the hyperdrive.
        HyperdriveSound ["hyperdrive sound"] (Text),
        /// The sound of a hyperdrive as another ship arrives.
        HyperdriveInSound ["hyperdrive in sound"] (Text),
        /// The sound of a hyperdrive as another ship leaves.
        HyperdriveOutSound ["hyperdrive out sound"] (Text),
        /// The sound of the jump drive.
        JumpSound ["jump sound"] (Text),
        /// The sound of a jump drive as another ship arrives.
        JumpInSound ["jump in sound"] (Text),
        /// The sound of a jump drive as another ship leaves.
        JumpOutSound ["jump out sound"] (Text),
        /// The sound of a cargo scan.
        CargoScanSound ["cargo scan sound"] (Text),
        /// The sound of an outfit scan.
        OutfitScanSound ["outfit scan sound"] (Text),
        /// The effect of the afterburner.
        AfterburnerEffect ["afterburner effect"] (Name(Kind::Effect)),
        /// The effect of the jump drive.
        JumpEffect ["jump effect"] (Name(Kind::Effect)),
        /// The ammunition that it stores.
        Ammo ["ammo"] (Name(Kind::Outfit)),
        /// An outfit that is sold along with it.
        Linked ["linked"] (Name(Kind::Outfit)),
        /// The licences needed to buy it.
        Licenses ["licenses"],
        /// What it fires.
        Weapon ["weapon"] => WeaponKey,
        /// Any other name with a number is an attribute, which adds up over a ship.
        Attribute [] (Text, Number),
    }
}

table! {
    /// Under `weapon`.
    WeaponKey {
        /// How the projectile looks.
        Sprite ["sprite"] (Sprite) => SpriteKey,
        /// How the weapon looks on a ship.
        HardpointSprite ["hardpoint sprite"] (Sprite) => SpriteKey,
        /// The picture beside its count of ammunition.
        Icon ["icon"] (Sprite),
        /// What a shot uses up.
        Ammo ["ammo"] (Name(Kind::Outfit), Number),
        /// What the projectile splits into.
        Submunition ["submunition"] (Name(Kind::Outfit), Number),
        /// An effect at the muzzle.
        FireEffect ["fire effect"] (Name(Kind::Effect), Number),
        /// An effect along the projectile's way.
        LiveEffect ["live effect"] (Name(Kind::Effect), Number),
        /// An effect where the projectile hits.
        HitEffect ["hit effect"] (Name(Kind::Effect), Number),
        /// An effect on the ships that it harms.
        TargetEffect ["target effect"] (Name(Kind::Effect), Number),
        /// An effect where the projectile runs out.
        DieEffect ["die effect"] (Name(Kind::Effect), Number),
    }
}

table! {
    /// Under `effect`.
    EffectKey {
        /// How it looks.
        Sprite ["sprite"] (Sprite) => SpriteKey,
    }
}
