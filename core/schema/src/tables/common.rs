//! Tables that many kinds of node share.

use crate::Argument::*;
use crate::Kind;
use crate::spec::table;

/// Declares tables in which every line is a list of names of one kind.
macro_rules! name_lists {
    ($($(#[doc = $doc:literal])+ $name:ident of $kind:ident,)+) => {
        $(table! {
            $(#[doc = $doc])+
            $name {
                /// One or more names.
                Item [] (Names(Kind::$kind)),
            }
        })+
    };
}

name_lists! {
    /// Lines that name events.
    EventListKey of Event,
    /// Lines that name governments.
    GovernmentListKey of Government,
    /// Lines that name missions.
    MissionListKey of Mission,
    /// Lines that name outfits.
    OutfitListKey of Outfit,
    /// Lines that name persons.
    PersonListKey of Person,
    /// Lines that name planets.
    PlanetListKey of Planet,
    /// Lines that name systems.
    SystemListKey of System,
}

table! {
    /// Lines that each name an image.
    SpriteListKey {
        /// An image, with an optional weight.
        Item [] (Sprite),
    }
}

table! {
    /// Under `sprite` and other keys that name an animation.
    SpriteKey {
        /// Multiplies the width, and the height unless a second number does.
        Scale ["scale"] (Number, Number),
        /// Frames shown in a second.
        FrameRate ["frame rate"] (Number),
        /// Sixtieths of a second for which each frame is shown.
        FrameTime ["frame time"] (Number),
    }
}

table! {
    /// A location filter: tests that a planet or system must all pass.
    FilterKey, after Not | Neighbor {
        /// It is one of these planets.
        Planet ["planet"] (Names(Kind::Planet)) => PlanetListKey,
        /// It is, or is in, one of these systems.
        System ["system"] (Names(Kind::System)) => SystemListKey,
        /// One of these governments owns it.
        Government ["government"] (Names(Kind::Government)) => GovernmentListKey,
        /// It sells one of these outfits.
        Outfits ["outfits"] (Names(Kind::Outfit)) => OutfitListKey,
        /// It is within so many jumps of a system.
        Near ["near"] (NameAfterNumbers(Kind::System), Number, Number),
        /// It is within so many jumps of the origin.
        Distance ["distance"] (Number, Number),
        /// It fails the filter under this line.
        Not ["not"] => FilterKey,
        /// A linked system passes the filter under this line.
        Neighbor ["neighbor"] => FilterKey,
    }
}
