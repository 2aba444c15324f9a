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
    Government "government",
    Hazard "hazard",
    Interface "interface",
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
    Ship "ship",
    Shipyard "shipyard",
    Start "start",
    Swizzle "swizzle",
    System "system",
    Test "test",
    TestData "test-data",
    Wormhole "wormhole",
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.keyword())
    }
}
