//! The vocabulary in which tables are written.

use std::fmt;

use skywright_syntax::quote;

use crate::Argument;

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
    /// How it is written.
    #[inline]
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Remove => "remove",
            Self::Clear => "clear",
            Self::Not => "not",
            Self::Neighbor => "neighbor",
            Self::Ignore => "ignore",
        }
    }

    /// The one that this word is, if it stands before a key.
    #[inline]
    pub(crate) fn leading(word: &str) -> Option<Self> {
        [
            Self::Add,
            Self::Remove,
            Self::Not,
            Self::Neighbor,
            Self::Ignore,
        ]
        .into_iter()
        .find(|it| it.keyword() == word)
    }
}

/// What becomes of a key that an object is given a second time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// The later line takes the place of the earlier.
    Replaces,
    /// Likewise, but only if both have the same first argument.
    ReplacesItem,
    /// The game warns, and drops the later.
    Refused,
    /// The lines under both are merged.
    Merges,
    /// Both count.
    Appends,
    /// Both count, and `remove` can take one of them out again.
    Lists,
}

/// What the lines under a key are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// They may be there or not. With no table for them, the game ignores them.
    Optional,
    /// The key is of no use without them.
    Required,
    /// They may stand in for the arguments.
    OrArguments,
    /// No table describes them, and a parser of their own or nothing at all reads them.
    Opaque,
}

/// Everything that is known of one key.
#[derive(Debug)]
#[non_exhaustive]
pub struct KeySpec {
    /// The tokens that spell the key. None, for the entry that takes all other lines of a table.
    pub words: &'static [&'static str],
    /// What must follow those tokens.
    pub required: &'static [Argument],
    /// What may follow that.
    pub optional: &'static [Argument],
    /// Whether the last argument may be given any number of times.
    pub is_open_ended: bool,
    /// What the key is for, in a line.
    pub help: &'static str,
    /// The value that holds when the key or its optional argument is left out.
    pub default: Option<&'static str>,
    /// What to write instead, if the key is outdated.
    pub successor: Option<&'static str>,
    /// What a second use does.
    pub repeat: Repeat,
    /// What the lines under it are for.
    pub body: Body,
    /// The modifiers of its table that the game refuses with this key.
    pub refused: &'static [Modifier],
    /// The list, named by the index of its main key, that a definition's first plain use empties.
    pub restarts: Option<usize>,
    /// Whether the game reads the line as a change to a condition, for want of any other meaning.
    pub is_assignment: bool,
    pub(crate) children: Option<&'static Table>,
    pub(crate) yields_if_incomplete: bool,
}

impl KeySpec {
    /// The table of the lines under it, if the schema describes them.
    #[inline]
    pub fn children(&self) -> Option<&'static Table> {
        self.children
    }

    /// Whether the lines under it belong to the table `K`.
    #[inline]
    pub fn opens<K: Key>(&self) -> bool {
        self.children().is_some_and(Table::is::<K>)
    }

    /// The words of the key as they are written, such as `"display name"` or `to offer`.
    pub fn spelling(&self) -> String {
        let words = self.words.iter().filter_map(|word| quote(word, None));
        Vec::from_iter(words).join(" ")
    }

    /// What else there is to know of the key, in sentences.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let restarts = self.restarts.is_some() && self.repeat == Repeat::Lists;
        [
            self.default.map(|value| format!("Default: {value}.")),
            self.successor
                .map(|successor| format!("Outdated: write `{successor}`.")),
            restarts.then(|| "Without `add`, it starts the list afresh.".to_owned()),
        ]
        .into_iter()
        .flatten()
    }

    /// What the argument at `index` is, if there may be one.
    #[inline]
    pub fn argument(&self, index: usize) -> Option<Argument> {
        let Some(index) = index.checked_sub(self.required.len()) else {
            return Some(self.required[index]);
        };
        let last = self.optional.last().or(self.required.last());
        (self
            .optional
            .get(index)
            .or(last.filter(|_| self.is_open_ended)))
        .copied()
    }

    pub(crate) const fn new(
        words: &'static [&'static str],
        [required, optional]: [&'static [Argument]; 2],
        help: &'static str,
        restarts: Option<usize>,
        children: Option<&'static Table>,
    ) -> Self {
        Self {
            words,
            required,
            optional,
            is_open_ended: false,
            help: help.trim_ascii(),
            default: None,
            successor: None,
            repeat: if restarts.is_some() {
                Repeat::Appends
            } else {
                Repeat::Replaces
            },
            body: Body::Optional,
            refused: &[],
            restarts,
            is_assignment: false,
            children,
            yields_if_incomplete: false,
        }
    }
}

/// Declares the options that may follow a key in a table.
macro_rules! options {
    ($($(#[doc = $doc:literal])* $name:ident($($value:ident: $type:ty)?) $field:ident = $to:expr;)+) => {
        impl KeySpec {
            $($(#[doc = $doc])* pub(crate) const fn $name(mut self $(, $value: $type)?) -> Self {
                self.$field = $to;
                self
            })+
        }
    };
}

options! {
    repeats() is_open_ended = true;
    default(value: &'static str) default = Some(value);
    renamed(to: &'static str) successor = Some(to);
    keyed() repeat = Repeat::ReplacesItem;
    once() repeat = Repeat::Refused;
    merges() repeat = Repeat::Merges;
    many() repeat = Repeat::Appends;
    list() repeat = Repeat::Lists;
    block() body = Body::Required;
    or_block() body = Body::OrArguments;
    opaque() body = Body::Opaque;
    assigns() is_assignment = true;
    plain() refused = &[Modifier::Add, Modifier::Remove];
    no_add() refused = &[Modifier::Add];
    no_remove() refused = &[Modifier::Remove];
    /// A line that lacks an argument or a block is read as the next entry instead.
    or_next() yields_if_incomplete = true;
}

/// How the key is written, such as `fleet <fleet> [<frames>]`.
impl fmt::Display for KeySpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = Some(self.spelling())
            .into_iter()
            .filter(|it| !it.is_empty())
            .chain(self.required.iter().map(|it| format!("<{it}>")))
            .chain(self.optional.iter().map(|it| format!("[<{it}>]")))
            .collect();
        let more = if self.is_open_ended { "..." } else { "" };
        write!(formatter, "{}{more}", parts.join(" "))
    }
}

/// The keys that may stand under one kind of node.
pub struct Table {
    /// In the order of the variants of the table's enum.
    pub keys: &'static [KeySpec],
    /// The words that may stand beside its keys.
    pub modifiers: &'static [Modifier],
    pub(crate) name: &'static str,
    /// The index of the first key that a word spells, alone or with those that follow it.
    pub(crate) find: fn(&str, Following<'_, '_>) -> Option<usize>,
}

/// Gives the two words after the first. Few keys need them.
type Following<'a, 'text> = &'a dyn Fn() -> [&'text str; 2];

/// Only the name, since some tables contain themselves.
impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Table {
    /// Whether this is the table of `K`.
    #[inline]
    pub fn is<K: Key>(&self) -> bool {
        std::ptr::eq(self, K::table())
    }
}

/// An enum with one variant for each key of a table.
pub trait Key: Copy + PartialEq + 'static {
    /// The variants, in the order of the table.
    const ALL: &[Self];

    /// The table.
    fn table() -> &'static Table;

    /// What the table says of this key.
    fn spec(self) -> &'static KeySpec;

    /// The key that this one word spells.
    fn spelled(word: &str) -> Option<Self> {
        let key = Self::ALL[(Self::table().find)(word, &|| [""; 2])?];
        (!key.spec().words.is_empty()).then_some(key)
    }
}

/// Declares a table and its enum together.
///
/// ```text
/// Enum, after Modifier | Modifier {
///     /// Help.
///     Variant ["spelled" "so"] (Required, ...; Optional, ...).option() restarts Variant => Enum,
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
                $key:ident [$($word:literal)*]
                    $(($($required:expr),* $(; $($optional:expr),+)?))?
                    $(.$option:ident($($value:expr)?))*
                    $(restarts $list:ident)? $(=> $children:ident)?,
            )+
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = $help] $key,)+
        }

        #[allow(non_upper_case_globals, reason = "other tables reach it by its enum's name")]
        pub(crate) static $name: $crate::Table = $crate::Table {
            keys: &[$($crate::KeySpec::new(
                &[$($word),*],
                [&[$($($required),*)?], &[$($($($optional),+)?)?]],
                $help,
                $crate::spec::table!(@optional $($name::$list as usize)?),
                $crate::spec::table!(@optional $(&$children)?),
            )$(.$option($($value)?))*,)+],
            modifiers: &[$($($crate::Modifier::$modifier),+)?],
            name: stringify!($name),
            #[allow(unreachable_patterns, reason = "keys share spellings, and `[]` takes all")]
            find: |first, following| {
                let is_long = $(matches!(&[$($word),*] as &[&str], [it, _, ..] if *it == first))||+;
                let [second, third] = if is_long { following() } else { [""; 2] };
                match [first, second, third] {
                    $([$($word,)* ..] => Some($name::$key as usize),)+
                    _ => None,
                }
            },
        };

        impl $crate::Key for $name {
            const ALL: &[Self] = &[$(Self::$key,)+];

            #[inline]
            fn table() -> &'static $crate::Table {
                &$name
            }

            #[inline]
            fn spec(self) -> &'static $crate::KeySpec {
                &Self::table().keys[self as usize]
            }
        }
    };
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
}

pub(crate) use table;
