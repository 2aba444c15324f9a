//! The vocabulary in which tables are written.

use crate::Kind;

/// What one argument of a key is. Trailing arguments may always be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Any text.
    Text,
    /// A number.
    Number,
    /// The name of an image.
    Sprite,
    /// Names of images, to the end of the line.
    Sprites,
    /// The name of an object.
    Name(Kind),
    /// Names of objects, to the end of the line.
    Names(Kind),
    /// The name of an object, after any numbers that stand in for it or come before it.
    NameAfterNumbers(Kind),
    /// The name of an object, unless the node's children spell one out in place.
    NameOrInline(Kind),
    /// The name of the object that the node defines.
    Defines(Kind),
    /// The name of the object that an event changes, or brings into being.
    Changes(Kind),
}

/// A word beside a key that changes what the line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// `add`: extends a list that the key alone would replace.
    Add,
    /// `remove`: takes one item out of a list, or empties it.
    Remove,
    /// `clear`: stands after the key, and means what a bare `remove` does.
    Clear,
    /// `not`: inverts one test of a location filter.
    Not,
    /// `neighbor`: applies one test of a location filter to linked systems.
    Neighbor,
    /// `ignore`: exempts something from a government's laws.
    Ignore,
}

impl Modifier {
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Remove => "remove",
            Self::Clear => "clear",
            Self::Not => "not",
            Self::Neighbor => "neighbor",
            Self::Ignore => "ignore",
        }
    }
}

/// Everything that is known of one key.
#[derive(Debug)]
pub struct KeySpec {
    /// The tokens that spell the key. None, for the entry that takes all other lines of a table.
    pub words: &'static [&'static str],
    /// What follows those tokens.
    pub arguments: &'static [Argument],
    /// What the key is for, in a line.
    pub help: &'static str,
    /// The table of the lines under it, if the schema describes them.
    pub(crate) children: Option<fn() -> &'static Table>,
    /// The list, named by its main key, that a definition's first plain use of this key empties.
    pub(crate) restarts: Option<usize>,
}

/// The keys that may stand under one kind of node.
#[derive(Debug)]
pub struct Table {
    /// In the order of the variants of the table's enum.
    pub keys: &'static [KeySpec],
    pub(crate) modifiers: &'static [Modifier],
    /// The index of the first key that a line's leading tokens spell.
    pub(crate) find: fn(&[&str]) -> Option<usize>,
}

/// An enum with one variant for each key of a table.
pub trait Key: Copy + 'static {
    /// The variants, in the order of the table.
    const ALL: &[Self];

    /// The table.
    fn table() -> &'static Table;
}

/// Declares a table and its enum together.
///
/// ```text
/// Enum, after Modifier | Modifier {
///     /// Help.
///     Variant ["spelled" "so"] (Argument, ...) restarts Variant => EnumOfChildren,
/// }
/// ```
///
/// The first key that matches wins, so longer spellings go first and `[]`, which matches every
/// line, goes last.
macro_rules! table {
    (
        $(#[doc = $doc:literal])+
        $name:ident $(, after $($modifier:ident)|+)? {
            $(
                #[doc = $help:literal]
                $key:ident [$($word:literal)*] $(($($argument:expr),+))?
                    $(restarts $list:ident)? $(=> $children:ident)?,
            )+
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = $help] $key,)+
        }

        impl $crate::Key for $name {
            const ALL: &[Self] = &[$(Self::$key,)+];

            fn table() -> &'static $crate::Table {
                static TABLE: $crate::Table = $crate::Table {
                    keys: &[$($crate::KeySpec {
                        words: &[$($word),*],
                        arguments: &[$($($argument),+)?],
                        help: $help.trim_ascii(),
                        children: table!(@optional $(<$children as $crate::Key>::table)?),
                        restarts: table!(@optional $($name::$list as usize)?),
                    },)+],
                    modifiers: &[$($($crate::Modifier::$modifier),+)?],
                    find: |words| match words {
                        $([$($word,)* ..] => Some($name::$key as usize),)+
                        #[allow(unreachable_patterns, reason = "`[]` keys match every line")]
                        _ => None,
                    },
                };
                &TABLE
            }
        }
    };
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
}

pub(crate) use table;
