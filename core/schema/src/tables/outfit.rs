//! Outfits, hulls and effects.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Kind, Symbol};

/// Outfits and hulls have the same keys, but are sold under different categories.
macro_rules! equipment {
    ($(#[doc = $doc:literal] $name:ident, $category:ident;)+) => {$(
        table! {
            #[doc = $doc]
            $name {
                /// The name that players see.
                DisplayName ["display name"] (Text),
                /// The name for several.
                Plural ["plural"] (Text).default("the name and an s"),
                /// The shelf that it is sold on.
                Category ["category"] (Uses(Symbol::$category)),
                /// The group that it is sorted into on its shelf.
                Series ["series"] (Uses(Symbol::Series)),
                /// Its place in that group.
                Index ["index"] (NUMBER).default("0"),
                /// A paragraph to show in a shop.
                Description ["description"] (Text) restarts Description => DisplayKey,
                /// How it looks in a shop.
                Thumbnail ["thumbnail"] (SPRITE),
                /// How it looks adrift.
                FlotsamSprite ["flotsam sprite"] (SPRITE).default("effect/box"),
                /// The flame under thrust.
                FlareSprite ["flare sprite"] (SPRITE).many() => SpriteKey,
                /// The flame under reverse thrust.
                ReverseFlareSprite ["reverse flare sprite"] (SPRITE).many() => SpriteKey,
                /// The flame in a turn.
                SteeringFlareSprite ["steering flare sprite"] (SPRITE).many() => SpriteKey,
                /// The sound under thrust.
                FlareSound ["flare sound"] (SOUND).many(),
                /// The sound under reverse thrust.
                ReverseFlareSound ["reverse flare sound"] (SOUND).many(),
                /// The sound in a turn.
                SteeringFlareSound ["steering flare sound"] (SOUND).many(),
                /// The sound of the hyperdrive.
                HyperdriveSound ["hyperdrive sound"] (SOUND).many(),
                /// The sound of a hyperdrive as another ship arrives.
                HyperdriveInSound ["hyperdrive in sound"] (SOUND).many(),
                /// The sound of a hyperdrive as another ship leaves.
                HyperdriveOutSound ["hyperdrive out sound"] (SOUND).many(),
                /// The sound of the jump drive.
                JumpSound ["jump sound"] (SOUND).many(),
                /// The sound of a jump drive as another ship arrives.
                JumpInSound ["jump in sound"] (SOUND).many(),
                /// The sound of a jump drive as another ship leaves.
                JumpOutSound ["jump out sound"] (SOUND).many(),
                /// The sound of a cargo scan.
                CargoScanSound ["cargo scan sound"] (SOUND).many(),
                /// The sound of an outfit scan.
                OutfitScanSound ["outfit scan sound"] (SOUND).many(),
                /// The effect of the afterburner.
                AfterburnerEffect ["afterburner effect"] (Name(Kind::Effect)).many(),
                /// The effect of the jump drive, and how many.
                JumpEffect ["jump effect"] (Name(Kind::Effect); COUNT).many(),
                /// Ammunition that it stores.
                Ammo ["ammo"] (Name(Kind::Outfit)).many(),
                /// An outfit that is sold along with it, if that could not stay without it.
                Linked ["linked"] (Name(Kind::Outfit)).many(),
                /// The licences needed to buy it.
                Licenses ["licenses"] (Uses(Symbol::License)).repeats().or_block().many()
                    => LicenseKey,
                /// What it fires or, for a hull, the blast of its explosion.
                Weapon ["weapon"].merges() => WeaponKey,
                /// Any other name with a number is an attribute, which adds up over a ship.
                Attribute [] (Declares(Symbol::Attribute), NUMBER),
            }
        }
    )+};
}

equipment! {
    /// Under `outfit`.
    OutfitKey, OutfitCategory;
    /// Under a ship's `attributes`.
    HullKey, ShipCategory;
}

lists! {
    /// A licence.
    LicenseKey (Uses(Symbol::License)),
}

table! {
    /// Under `effect`.
    EffectKey {
        /// How it looks.
        Sprite ["sprite"] (SPRITE) => SpriteKey,
        /// It grows and shrinks with the engine that gives it off.
        Zooms ["zooms"],
        /// What is heard as it appears.
        Sound ["sound"] (SOUND),
        /// The volume setting that its sound follows.
        SoundCategory ["sound category"] (Word(&[
            "ui", "anti-missile", "weapon", "engine", "afterburner", "jump", "explosion", "scan",
            "environment", "alert",
        ])).default("explosion"),
        /// How long it lasts.
        Lifetime ["lifetime"] (FRAMES).default("0"),
        /// The most that chance adds to that.
        RandomLifetime ["random lifetime"] (FRAMES).default("0"),
        /// Multiplies the speed that it takes from its source.
        VelocityScale ["velocity scale"] (FACTOR).default("1"),
        /// The most that chance adds to its speed.
        RandomVelocity ["random velocity"] (SPEED).default("0"),
        /// The most that chance turns it by.
        RandomAngle ["random angle"] (DEGREES).default("0"),
        /// The most that it spins by in a frame.
        RandomSpin ["random spin"] (DEGREES).default("0"),
        /// The most that chance adds to its frame rate.
        RandomFrameRate ["random frame rate"] (NUMBER).default("0"),
        /// Where it points, whatever its source does.
        AbsoluteAngle ["absolute angle"] (DEGREES),
        /// Its speed, whatever its source does.
        AbsoluteVelocity ["absolute velocity"] (SPEED),
    }
}
