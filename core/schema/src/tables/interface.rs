//! The layout and colours of the screens.

use super::*;
use crate::argument::shared::*;
use crate::spec::table;
use crate::{Argument, Kind};

pub(super) const ALIGNMENT: Argument = Word(&["left", "right", "top", "bottom", "center"]);

table! {
    /// Under `interface`.
    InterfaceKey {
        /// The corner or edge that later elements are measured from.
        Anchor ["anchor"] (; ALIGNMENT).repeats().default("center").many(),
        /// A named number for the game to read.
        Value ["value"] (Text, NUMBER).many(),
        /// A named list of numbers for the game to read.
        List ["list"] (Text).many() => NumberListKey,
        /// A named place for the game to draw at.
        Point ["point"] (Text).many() => BoxKey,
        /// A named area for the game to draw in.
        Box ["box"] (Text).many() => BoxKey,
        /// Later elements show only while the game says so or, with no words, always.
        Visible ["visible"] (; Word(&["if"]), Text).many(),
        /// Later elements work only while the game says so or, with no words, always.
        Active ["active"] (; Word(&["if"]), Text).many(),
        /// A fixed picture.
        Sprite ["sprite"] (SPRITE).many() => PictureKey,
        /// A picture that the game supplies.
        Image ["image"] (Text).many() => PictureKey,
        /// The outline of a picture that the game supplies.
        Outline ["outline"] (Text).many() => PictureKey,
        /// Fixed text.
        Label ["label"] (Text).many() => CaptionKey,
        /// Text that the game supplies.
        String ["string"] (Text).many() => CaptionKey,
        /// A key to press, and its fixed text.
        Button ["button"] (Text; Text).many() => CaptionKey,
        /// A key to press, and text that the game supplies.
        DynamicButton ["dynamic button"] (Text; Text).many() => CaptionKey,
        /// A `label` that runs over several lines.
        WrappedLabel ["wrapped label"] (Text).many() => CaptionKey,
        /// A `string` that does.
        WrappedString ["wrapped string"] (Text).many() => CaptionKey,
        /// A `button` that does.
        WrappedButton ["wrapped button"] (Text; Text).many() => CaptionKey,
        /// A `"dynamic button"` that does.
        WrappedDynamicButton ["wrapped dynamic button"] (Text; Text).many() => CaptionKey,
        /// A straight gauge.
        Bar ["bar"] (Text).many() => GaugeKey,
        /// A round gauge.
        Ring ["ring"] (Text).many() => GaugeKey,
        /// An arrowhead.
        Pointer ["pointer"].many() => PointerKey,
        /// A filled area.
        Fill ["fill"].many() => FillKey,
        /// A filled area.
        Line ["line"].renamed("fill").many() => FillKey,
    }
}

/// Declares tables that have the keys for placing an element, and those given here.
macro_rules! elements {
    ($(#[doc = $doc:literal] $name:ident { $($more:tt)* })+) => {$(
        table! {
            #[doc = $doc]
            $name {
                /// Where its contents sit in its area.
                Align ["align"] (ALIGNMENT).repeats(),
                /// Its width and height.
                Dimensions ["dimensions"] (PIXELS, PIXELS),
                /// Its width.
                Width ["width"] (PIXELS),
                /// Its height.
                Height ["height"] (PIXELS),
                /// Its middle, and what that is measured from.
                Center ["center"] (PIXELS, PIXELS; ALIGNMENT).repeats(),
                /// Its two corners, and what they are measured from.
                FromTo ["from"] (PIXELS, PIXELS, Word(&["to"]), PIXELS, PIXELS; ALIGNMENT)
                    .repeats().or_next(),
                /// Its first corner, and what that is measured from.
                From ["from"] (PIXELS, PIXELS; ALIGNMENT).repeats(),
                /// Its other corner, and what that is measured from.
                To ["to"] (PIXELS, PIXELS; ALIGNMENT).repeats(),
                /// The margin inside it.
                Pad ["pad"] (PIXELS, PIXELS),
                $($more)*
            }
        }
    )+};
}

elements! {
    /// Under `point` and `box`.
    BoxKey {}
    /// Under an element that is a picture.
    PictureKey {
        /// The picture for while it does not work.
        Inactive ["inactive"] (SPRITE),
        /// The picture for under the pointer.
        Hover ["hover"] (SPRITE),
        /// An outline takes a colour from the game.
        Colored ["colored"],
    }
    /// Under an element that is text.
    CaptionKey {
        /// The size of the font.
        Size ["size"] (LENGTH).default("14"),
        /// Its colour.
        Color ["color"] (Name(Kind::Color)),
        /// Its colour while it does not work.
        Inactive ["inactive"] (Name(Kind::Color)),
        /// Its colour under the pointer.
        Hover ["hover"] (Name(Kind::Color)),
        /// Where text that is too long is cut.
        Truncate ["truncate"] (Word(&["none", "front", "middle", "back"])).default("none"),
        /// How wrapped lines are set.
        Alignment ["alignment"] (Word(&["left", "center", "right", "justified"])).default("left"),
    }
    /// Under `bar` and `ring`.
    GaugeKey {
        /// Its colour, or those at its two ends.
        Color ["color"] (Name(Kind::Color); Name(Kind::Color)).default("active"),
        /// Its thickness.
        Size ["size"] (LENGTH).default("2"),
        /// How far round a ring goes.
        SpanAngle ["span angle"] (DEGREES).default("360"),
        /// Where a ring begins.
        StartAngle ["start angle"] (DEGREES).default("0"),
        /// It fills from the other end.
        Reversed ["reversed"],
    }
    /// Under `pointer`.
    PointerKey {
        /// Its colour.
        Color ["color"] (Name(Kind::Color)).default("medium"),
        /// Where it points, clockwise from up.
        OrientationAngle ["orientation angle"] (DEGREES).default("0"),
        /// Where it points, as x and y.
        OrientationVector ["orientation vector"] (NUMBER, NUMBER),
    }
    /// Under `fill`.
    FillKey {
        /// Its colour.
        Color ["color"] (Name(Kind::Color)).default("medium"),
    }
}

table! {
    /// Under `swizzle`. Each line mixes one channel from the image's red, green, blue and alpha.
    SwizzleKey {
        /// The mix for red.
        Red ["red"] (FACTOR; FACTOR, FACTOR, FACTOR).default("1 0 0 0"),
        /// The mix for green.
        Green ["green"] (FACTOR; FACTOR, FACTOR, FACTOR).default("0 1 0 0"),
        /// The mix for blue.
        Blue ["blue"] (FACTOR; FACTOR, FACTOR, FACTOR).default("0 0 1 0"),
        /// The mix for opacity.
        Alpha ["alpha"] (FACTOR; FACTOR, FACTOR, FACTOR).default("0 0 0 1"),
        /// It recolours even what a sprite's mask protects.
        Override ["override"],
    }
}
