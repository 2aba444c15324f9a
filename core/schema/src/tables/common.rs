//! Tables that many kinds of node share.

use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind, Symbol};

/// Declares tables in which all lines are alike.
macro_rules! lists {
    ($(#[doc = $doc:literal] $name:ident $arguments:tt $(.$option:ident())?,)+) => {
        $(table! {
            #[doc = $doc]
            $name {
                #[doc = $doc]
                Item [] $arguments.many()$(.$option())?,
            }
        })+
    };
}

pub(super) use lists;

lists! {
    /// One entry.
    TextListKey (Text),
    /// One or more words.
    WordListKey (Text).repeats(),
    /// One number.
    NumberListKey (NUMBER),
    /// An image, and how often it is picked.
    SpriteListKey (SPRITE; WEIGHT),
    /// An event.
    EventListKey (Name(Kind::Event)),
    /// A mission.
    MissionListKey (Name(Kind::Mission)),
    /// A person.
    PersonListKey (Name(Kind::Person)),
    /// One or more governments.
    GovernmentListKey (Name(Kind::Government)).repeats(),
    /// One or more outfits.
    OutfitListKey (Name(Kind::Outfit)).repeats(),
    /// One or more planets.
    PlanetListKey (Name(Kind::Planet)).repeats(),
    /// One or more systems.
    SystemListKey (Name(Kind::System)).repeats(),
    /// One or more categories of ship.
    ShipCategoryListKey (Uses(Symbol::ShipCategory)).repeats(),
}

table! {
    /// Under `to offer` and other tests. They have a parser of their own.
    ConditionKey {
        /// `has`, `not`, `never`, an expression, or `and`, `or`, `min` or `max` over more lines.
        Test [] (Text).repeats().opaque().many(),
    }
}

table! {
    /// Lines that change conditions. They have a parser of their own.
    AssignmentKey {
        /// `set`, `clear`, or a condition with `=`, `+=`, `++` or the like.
        Assignment [] (Text).assigns().repeats().many(),
    }
}

table! {
    /// Under a paragraph that may be hidden.
    DisplayKey {
        /// It is shown only if these conditions hold.
        ToDisplay ["to" "display"].block() => ConditionKey,
    }
}

table! {
    /// Under `sprite` and other keys that name an animation.
    SpriteKey {
        /// Multiplies the width, and the height unless a second number does.
        Scale ["scale"] (FACTOR; FACTOR).default("1"),
        /// Frames shown in a second.
        FrameRate ["frame rate"] (AMOUNT).default("2"),
        /// How long each frame is shown.
        FrameTime ["frame time"] (Argument::amount("frames")),
        /// Frames of the animation to wait before it starts over.
        Delay ["delay"] (FRAMES).default("0"),
        /// The frame that it starts on.
        StartFrame ["start frame"] (NUMBER),
        /// It starts on any frame.
        RandomStartFrame ["random start frame"],
        /// It stops on its last frame.
        NoRepeat ["no repeat"],
        /// It plays forward, then backward.
        Rewind ["rewind"],
        /// The point that it turns about, from the middle of the image.
        Center ["center"] (PIXELS, PIXELS).default("0 0"),
        /// It takes the colours of the ship that it belongs to.
        InheritsParentSwizzle ["inherits parent swizzle"],
    }
}

table! {
    /// A location filter: tests that a planet, system or ship must all pass.
    FilterKey, after Not | Neighbor {
        /// It is one of these planets.
        Planet ["planet"] (Name(Kind::Planet)).repeats().or_block().many() => PlanetListKey,
        /// It is, or is in, one of these systems.
        System ["system"] (Name(Kind::System)).repeats().or_block().many() => SystemListKey,
        /// One of these governments owns it.
        Government ["government"] (Name(Kind::Government)).repeats().or_block().many()
            => GovernmentListKey,
        /// It has any one of these attributes. Each such line must hold.
        Attributes ["attributes"] (Text).repeats().or_block().many() => WordListKey,
        /// It sells or, for a ship, carries one of these outfits.
        Outfits ["outfits"] (Name(Kind::Outfit)).repeats().many() => OutfitListKey,
        /// It is a ship of one of these categories.
        Category ["category"] (Uses(Symbol::ShipCategory)).repeats().many() => ShipCategoryListKey,
        /// It is within so many jumps of a system, or between two such numbers.
        Near ["near"] (Name(Kind::System); JUMPS, JUMPS).default("1").many() => RouteKey,
        /// It is within so many jumps of the origin, or between two such numbers.
        Distance ["distance"] (JUMPS; JUMPS).many() => RouteKey,
        /// The pilot has been in its system or, with `planet`, on it.
        Visited ["visited"] (; Word(&["planet", "system"])).many(),
        /// It fails the filter under this line.
        Not ["not"].block().many() => FilterKey,
        /// A linked system passes the filter under this line.
        Neighbor ["neighbor"].block().many() => FilterKey,
    }
}

table! {
    /// How jumps are counted.
    RouteKey {
        /// Wormholes do not count, as is usual.
        NoWormholes ["no wormholes"],
        /// Wormholes that any ship can enter count as a jump.
        UnrestrictedWormholes ["only unrestricted wormholes"],
        /// Every wormhole counts as a jump.
        AllWormholes ["all wormholes"],
        /// Systems within a jump drive's reach are a jump apart.
        AssumesJumpDrive ["assumes jump drive"],
    }
}
