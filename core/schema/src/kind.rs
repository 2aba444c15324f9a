//! The kinds of object, and all else that a name can stand for.

macro_rules! kinds {
    ($($kind:ident $keyword:literal,)+) => {
        /// A kind of named object. An object's identity is its kind and its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $(#[doc = concat!("Defined by `", $keyword, "`.")] $kind,)+
        }

        impl Kind {
            /// Every kind, in alphabetical order.
            pub const ALL: &[Self] = &[$(Self::$kind,)+];

            /// The keyword that defines an object of this kind.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$kind => $keyword,)+
                }
            }
        }
    };
}

kinds! {
    Color "color",
    Conversation "conversation",
    Effect "effect",
    Event "event",
    Fleet "fleet",
    Formation "formation",
    Galaxy "galaxy",
    GamerulesPreset "gamerules preset",
    Government "government",
    Hazard "hazard",
    Help "help",
    Interface "interface",
    LandingMessage "landing message",
    Message "message",
    MessageCategory "message category",
    Minable "minable",
    Mission "mission",
    News "news",
    Outfit "outfit",
    Outfitter "outfitter",
    Person "person",
    Phrase "phrase",
    Planet "planet",
    Rating "rating",
    Ship "ship",
    Shipyard "shipyard",
    Star "star",
    Start "start",
    Swizzle "swizzle",
    System "system",
    Test "test",
    TestData "test-data",
    Tip "tip",
    Wormhole "wormhole",
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.keyword())
    }
}

/// What a name in a data file can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// An object.
    Object(Kind),
    /// A sprite under `images/`.
    Image,
    /// A folder under `images/asteroid/` that holds the sprite `spin`.
    Asteroid,
    /// A sound effect under `sounds/`.
    Sound,
    /// A track under `sounds/`.
    Music,
    /// An entry of `category ship`.
    ShipCategory,
    /// An entry of `category outfit`.
    OutfitCategory,
    /// An entry of `category "bay type"`.
    BayType,
    /// An entry of `category series`.
    Series,
    /// A commodity under `trade`.
    Commodity,
    /// A licence, without the word "License".
    License,
    /// An attribute of an outfit or a hull.
    Attribute,
    /// A `<placeholder>` in text, with its brackets.
    Placeholder,
    /// A number that the story keeps.
    Condition,
}

impl Symbol {
    /// Every symbol.
    pub fn all() -> impl Iterator<Item = Self> {
        use Symbol::*;
        let others = [
            Image,
            Asteroid,
            Sound,
            Music,
            ShipCategory,
            OutfitCategory,
            BayType,
            Series,
            Commodity,
            License,
            Attribute,
            Placeholder,
            Condition,
        ];
        Kind::ALL.iter().copied().map(Object).chain(others)
    }
}

impl std::fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Object(kind) => kind.keyword(),
            Self::Image => "sprite",
            Self::Asteroid => "kind of asteroid",
            Self::Sound => "sound",
            Self::Music => "music",
            Self::ShipCategory => "ship category",
            Self::OutfitCategory => "outfit category",
            Self::BayType => "bay type",
            Self::Series => "series",
            Self::Commodity => "commodity",
            Self::License => "license",
            Self::Attribute => "attribute",
            Self::Placeholder => "placeholder",
            Self::Condition => "condition",
        })
    }
}
