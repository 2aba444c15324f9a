//! What may follow a key.

use std::fmt;

use crate::{Kind, Symbol};

/// What one argument of a key is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    /// Any text, taken as it is.
    Text,
    /// Text for the player, in which `<placeholders>` and `${phrases}` are replaced.
    Prose,
    /// A number.
    Number(Measure),
    /// `true`, `false`, `1` or `0`.
    Flag,
    /// One of these words.
    Word(&'static [&'static str]),
    /// The name of an object, which must exist.
    Name(Kind),
    /// Some other name, which must exist.
    Uses(Symbol),
    /// A name that the line brings into being.
    Declares(Symbol),
    /// The name of the object that the node defines.
    Defines(Kind),
    /// The name of the object that an event changes, or brings into being.
    Changes(Kind),
}

/// What a number counts, and the values that make sense for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// In the plural, or empty for a bare number.
    pub unit: &'static str,
    /// The least that makes sense.
    pub min: f64,
    /// The most that makes sense.
    pub max: f64,
}

impl Argument {
    /// Whether it is the red, green, blue or opacity of a colour.
    pub fn is_channel(self) -> bool {
        self == shared::CHANNEL
    }

    /// Any number of `unit`.
    pub(crate) const fn amount(unit: &'static str) -> Self {
        Self::between(unit, f64::NEG_INFINITY, f64::INFINITY)
    }

    pub(crate) const fn at_least(unit: &'static str, min: f64) -> Self {
        Self::between(unit, min, f64::INFINITY)
    }

    pub(crate) const fn between(unit: &'static str, min: f64, max: f64) -> Self {
        Self::Number(Measure { unit, min, max })
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text | Self::Prose => formatter.write_str("text"),
            Self::Number(Measure { unit: "", .. }) => formatter.write_str("number"),
            Self::Number(measure) => formatter.write_str(measure.unit),
            Self::Flag => formatter.write_str("true|false"),
            Self::Word(words) => formatter.write_str(&words.join("|")),
            Self::Name(kind) | Self::Changes(kind) => kind.fmt(formatter),
            Self::Uses(symbol) | Self::Declares(symbol) => symbol.fmt(formatter),
            Self::Defines(_) => formatter.write_str("name"),
        }
    }
}

/// The arguments that many tables share.
pub(crate) mod shared {
    use super::Argument;
    pub(crate) use super::Argument::*;
    use crate::Symbol;

    pub(crate) const NUMBER: Argument = Argument::amount("");
    pub(crate) const AMOUNT: Argument = Argument::at_least("", 0.0);
    pub(crate) const COUNT: Argument = Argument::at_least("count", 0.0);
    pub(crate) const WEIGHT: Argument = Argument::at_least("weight", 1.0);
    pub(crate) const FRACTION: Argument = Argument::between("fraction", 0.0, 1.0);
    pub(crate) const CHANNEL: Argument = Argument::between("channel", 0.0, 1.0);
    pub(crate) const FACTOR: Argument = Argument::amount("factor");
    pub(crate) const PIXELS: Argument = Argument::amount("pixels");
    pub(crate) const LENGTH: Argument = Argument::at_least("pixels", 0.0);
    pub(crate) const SPEED: Argument = Argument::amount("pixels a frame");
    pub(crate) const DEGREES: Argument = Argument::amount("degrees");
    pub(crate) const FRAMES: Argument = Argument::at_least("frames", 0.0);
    pub(crate) const PERIOD: Argument = Argument::at_least("frames", 1.0);
    pub(crate) const DAYS: Argument = Argument::amount("days");
    pub(crate) const JUMPS: Argument = Argument::at_least("jumps", 0.0);
    pub(crate) const TONS: Argument = Argument::at_least("tons", 0.0);
    pub(crate) const CREDITS: Argument = Argument::amount("credits");
    pub(crate) const DAY: Argument = Argument::amount("day");
    pub(crate) const MONTH: Argument = Argument::amount("month");
    pub(crate) const YEAR: Argument = Argument::amount("year");
    pub(crate) const SPRITE: Argument = Uses(Symbol::Image);
    pub(crate) const SOUND: Argument = Uses(Symbol::Sound);
    pub(crate) const MUSIC: Argument = Uses(Symbol::Music);
}
