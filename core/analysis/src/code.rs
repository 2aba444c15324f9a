use crate::Severity;

macro_rules! codes {
    ($(#[doc = $summary:literal] $code:ident $name:literal $severity:ident,)+) => {
        /// A kind of diagnostic. Its name never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $code,)+
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code,)+];

            /// The name that users and programs know it by.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)+
                }
            }

            /// How much it matters, unless a project says otherwise.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$code => Severity::$severity,)+
                }
            }

            /// What it means, in a line.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$code => $summary.trim_ascii(),)+
                }
            }
        }
    };
}

codes! {
    /// A game or plugin does not exist, cannot be opened, or holds nothing that the game reads.
    UnusableSource "unusable-source" Error,
    /// A plugin has images or sounds, but no `data/` folder.
    NoDataFolder "no-data-folder" Hint,
    /// A file or folder cannot be read, or is past a limit.
    UnreadableFile "unreadable-file" Error,
    /// The system refused to report changes to a folder, so they are noticed late.
    NotWatched "not-watched" Warning,
    /// The game passes over a file or folder because of its name or place.
    IgnoredFile "ignored-file" Warning,
    /// A file that looks like data lies outside `data/`.
    StrayFile "stray-file" Hint,
    /// The game passes over a zip because of its name or layout.
    IgnoredZip "ignored-zip" Error,
    /// A plugin that this one requires is not to be found.
    MissingDependency "missing-dependency" Warning,
    /// Two plugins have one name, or one is listed as a conflict of the other.
    PluginClash "plugin-clash" Error,
    /// An image cannot be decoded. Found when a view first shows it.
    CorruptImage "corrupt-image" Error,
    /// A file has more faults of one kind than are listed.
    TooManyFaults "too-many-faults" Error,
    /// A filter or a chain of variants goes deeper than Skywright follows.
    PastLimit "past-limit" Warning,
    /// An `allow` comment names no code.
    UnknownCode "unknown-code" Warning,
    /// A file is not saved as UTF-8.
    NotUtf8 "not-utf8" Error,
    /// A carriage return stands inside a line, where the game reads it as a space.
    CarriageReturn "carriage-return" Warning,
    /// A quoted token runs to the end of its line.
    UnclosedQuote "unclosed-quote" Error,
    /// A file is indented with both tabs and spaces.
    MixedIndentation "mixed-indentation" Error,
    /// A non-breaking space, or the like, stands outside quotes.
    InvisibleCharacter "invisible-character" Error,
    /// A token starts with a typographic quotation mark.
    CurlyQuote "curly-quote" Error,
    /// A name or a text falls into several tokens, and the game keeps one.
    SplitText "split-text" Error,
    /// A line at the left margin starts with a word that the game does not know.
    UnknownRoot "unknown-root" Error,
    /// A line starts with a word that the game does not know there.
    UnknownKey "unknown-key" Error,
    /// A line is indented under the wrong parent.
    MisplacedLine "misplaced-line" Error,
    /// Lines stand under a key that takes none.
    IgnoredLine "ignored-line" Warning,
    /// A key lacks an argument.
    MissingValue "missing-value" Error,
    /// A key lacks the lines that belong under it.
    EmptyBlock "empty-block" Error,
    /// A line has more tokens than the game reads.
    ExtraTokens "extra-tokens" Warning,
    /// `add`, `remove` or `not` stands before a key that does not take it.
    UnsupportedModifier "unsupported-modifier" Error,
    /// A token that must be a number is not one.
    InvalidNumber "invalid-number" Error,
    /// A number has too many digits for the game, or is far too large.
    GarbledNumber "garbled-number" Warning,
    /// A number is outside the range that makes sense for it.
    OutOfRange "out-of-range" Warning,
    /// A date is not in the calendar.
    InvalidDate "invalid-date" Error,
    /// An argument is none of the words that the key takes.
    InvalidWord "invalid-word" Error,
    /// A name has a form that the game refuses.
    InvalidName "invalid-name" Error,
    /// A line is written in a way that the game only tolerates.
    Deprecated "deprecated" Warning,
    /// A name cannot take a plain s, and has no `plural`.
    MissingPlural "missing-plural" Warning,
    /// A name is used, but neither the game nor a plugin defines it.
    UndefinedReference "undefined-reference" Error,
    /// A name is not defined, where it is meant for another plugin or for old saved games.
    OptionalReference "optional-reference" Hint,
    /// `fail` names a mission that nothing defines.
    FailsNothing "fails-nothing" Warning,
    /// No file under `images/` gives a sprite.
    MissingImage "missing-image" Error,
    /// No file under `sounds/` gives a sound or a track.
    MissingSound "missing-sound" Error,
    /// A category or a commodity is in none of the game's lists.
    UnknownCategory "unknown-category" Warning,
    /// An attribute is a near miss of a known one.
    UnknownAttribute "unknown-attribute" Warning,
    /// A license is needed, but nothing grants it.
    UngrantedLicense "ungranted-license" Hint,
    /// Nothing makes use of an object.
    UnusedDefinition "unused-definition" Hint,
    /// An event changes an object that exists nowhere else.
    StrayChange "stray-change" Warning,
    /// Of two definitions with one name, the game drops one.
    DuplicateDefinition "duplicate-definition" Error,
    /// A definition takes the place of one in the game or in another plugin.
    ReplacesDefinition "replaces-definition" Hint,
    /// A line without `add` throws away a list that was meant to grow.
    ReplacedByAccident "replaced-by-accident" Warning,
    /// A key is given twice, and the later one wins.
    RepeatedKey "repeated-key" Hint,
    /// `remove` names something that is not there.
    RemovesNothing "removes-nothing" Hint,
    /// `remove` describes an object, a variant or a link that is not there.
    UnmatchedRemoval "unmatched-removal" Error,
    /// Two plugins give one thing different values.
    PluginConflict "plugin-conflict" Warning,
    /// A definition lacks something that it cannot work without.
    IncompleteDefinition "incomplete-definition" Error,
    /// The game cannot read a test or an assignment.
    InvalidCondition "invalid-condition" Error,
    /// An expression does not mean what it seems to.
    SuspectExpression "suspect-expression" Warning,
    /// An assignment is to a condition that the game works out itself.
    ReadOnlyCondition "read-only-condition" Error,
    /// Two parts of a test cannot both hold.
    ImpossibleCondition "impossible-condition" Warning,
    /// A test waits for a condition that nothing sets.
    UnsetCondition "unset-condition" Warning,
    /// A test reads a condition that nothing sets, and can hold without it.
    IdleTest "idle-test" Hint,
    /// A condition is set, but nothing reads it.
    UnreadCondition "unread-condition" Hint,
    /// A `goto` or `branch` names a label that its conversation lacks.
    UnknownLabel "unknown-label" Error,
    /// A conversation has two labels of one name.
    DuplicateLabel "duplicate-label" Error,
    /// Nothing jumps to a label.
    UnusedLabel "unused-label" Hint,
    /// The game drops a line of a conversation.
    DroppedLine "dropped-line" Error,
    /// An ending stands where the game shows it as text.
    MisplacedEnding "misplaced-ending" Error,
    /// No path through a conversation leads to some part of it.
    UnreachableText "unreachable-text" Warning,
    /// No answer of a choice is ever shown.
    HiddenChoice "hidden-choice" Warning,
    /// A choice can leave the player with no answer to pick, or run on where it should not.
    EmptyChoice "empty-choice" Warning,
    /// Every answer of a choice can be hidden at once, and the text then goes on.
    SkippableChoice "skippable-choice" Hint,
    /// A conversation has a loop from which no path leads to an ending.
    NoWayOut "no-way-out" Warning,
    /// The game takes a conversation for endless, and discards it.
    EndlessLoop "endless-loop" Error,
    /// A `<placeholder>` is one that nothing replaces.
    UnknownPlaceholder "unknown-placeholder" Warning,
    /// A placeholder stands for something that its mission lacks.
    EmptyPlaceholder "empty-placeholder" Warning,
    /// `${` has no `}`.
    UnclosedPhrase "unclosed-phrase" Error,
    /// A speech is opened and never closed.
    UnclosedSpeech "unclosed-speech" Hint,
    /// A phrase includes itself.
    PhraseCycle "phrase-cycle" Error,
    /// Input would hang or crash the game.
    OverwhelmsGame "overwhelms-game" Error,
    /// Two parts of a mission undo or repeat each other.
    ConflictingKeys "conflicting-keys" Warning,
    /// A mission has an action for something that cannot happen to it.
    NeverHappens "never-happens" Warning,
    /// A mission's own conditions keep it from being offered.
    NeverOffered "never-offered" Warning,
    /// No path through an offer accepts a mission that is meant to be flown.
    CannotAccept "cannot-accept" Warning,
    /// A job has text in `on offer`, which the job board does not show.
    UnseenOffer "unseen-offer" Hint,
    /// A mission in the pilot's list has no description.
    NoDescription "no-description" Hint,
    /// An NPC's government or personality works against its objective.
    DoubtfulNpc "doubtful-npc" Hint,
    /// Missions or events wait for each other, so that none can come first.
    CircularWait "circular-wait" Warning,
    /// A test waits for an outcome that its mission can never have.
    ImpossibleOutcome "impossible-outcome" Warning,
    /// A test waits for an event that nothing sets off.
    UnfiredEvent "unfired-event" Warning,
    /// A deadline is shorter than the shortest route.
    ShortDeadline "short-deadline" Warning,
    /// An NPC's objective cannot be met with its ships.
    ImpossibleObjective "impossible-objective" Warning,
    /// A location filter matches no place, before or after any event.
    EmptyFilter "empty-filter" Warning,
    /// A system links to one that does not link back.
    OneWayLink "one-way-link" Warning,
    /// A system links to itself.
    SelfLink "self-link" Error,
    /// Two systems lie on top of each other.
    SamePosition "same-position" Hint,
    /// No system holds a planet.
    PlanetInNoSystem "planet-in-no-system" Warning,
    /// Several systems hold a planet that is no wormhole.
    PlanetInManySystems "planet-in-many-systems" Warning,
    /// A ship's outfits take more room than it has.
    OverfullShip "overfull-ship" Error,
    /// A ship's weapon has no hardpoint that can hold it.
    UnmountedWeapon "unmounted-weapon" Error,
    /// A ship lacks what it takes to take off, steer or jump.
    CannotFly "cannot-fly" Warning,
    /// A variant cannot inherit from its base.
    BrokenVariant "broken-variant" Error,
    /// A fleet has only ships that must be carried.
    NoCarrier "no-carrier" Hint,
    /// A weapon gives a gun port or turret mount, and should take one.
    WrongSign "wrong-sign" Warning,
    /// A submunition is no weapon, or splits into itself.
    BrokenSubmunition "broken-submunition" Error,
    /// The time between the shots of a burst is longer than the reload.
    SlowBurst "slow-burst" Hint,
    /// The game drops a start, or a part of it.
    InvalidStart "invalid-start" Error,
    /// A start gives no ship, and too little money for one.
    UnaffordableStart "unaffordable-start" Hint,
}

impl Code {
    /// The code of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}
