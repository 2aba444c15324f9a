//! The conditions that the game itself keeps, and the names of objects within them.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Kind, Symbol};

/// A condition whose name means something to the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    /// Whether the game works out its value, and ignores what is assigned to it.
    pub is_read_only: bool,
    /// What a part of the name stands for, and which part.
    pub subject: Option<(Symbol, Range<usize>)>,
}

/// One of the counts that the game keeps of how a mission went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MissionState {
    /// It was accepted or declined.
    Offered,
    /// It is under way.
    Active,
    /// It was completed.
    Done,
    /// It was declined.
    Declined,
    /// It failed, or was given up.
    Failed,
    /// It was given up.
    Aborted,
}

impl MissionState {
    /// Every state.
    pub const ALL: [Self; 6] = {
        use MissionState::*;
        [Offered, Active, Done, Declined, Failed, Aborted]
    };

    /// The word after the mission's name.
    pub fn word(self) -> &'static str {
        match self {
            Self::Offered => "offered",
            Self::Active => "active",
            Self::Done => "done",
            Self::Declined => "declined",
            Self::Failed => "failed",
            Self::Aborted => "aborted",
        }
    }

    /// What its condition counts, to follow "how often the mission".
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Offered => "has been accepted or declined",
            Self::Active => "is under way",
            Self::Done => "has been completed",
            Self::Declined => "has been declined",
            Self::Failed => "has failed or been given up",
            Self::Aborted => "has been given up",
        }
    }

    /// The condition that counts it for a mission.
    pub fn of(self, mission: &str) -> String {
        [mission, ": ", self.word()].concat()
    }

    /// The mission and the state that a condition counts, if it has that form.
    pub fn split(condition: &str) -> Option<(&str, Self)> {
        let split = |state: Self| {
            Some((
                condition.strip_suffix(state.word())?.strip_suffix(": ")?,
                state,
            ))
        };
        Self::ALL.into_iter().find_map(split)
    }
}

/// What the game puts before an event's name, once the event has happened.
pub const EVENT_PREFIX: &str = "event: ";

/// What stands before a licence that the pilot holds.
pub const LICENSE_PREFIX: &str = "license: ";

/// What stands before a government, for what it thinks of the pilot.
pub const REPUTATION_PREFIX: &str = "reputation: ";

/// What stands before the name of a plugin, to test whether it is loaded.
pub const PLUGIN_PREFIX: &str = "installed plugin: ";
/// With it, a script fixes the chance of its story in Skywright. To the game it is one like any other.
pub const SEED: &str = "skywright: seed";

/// Whole names that the game works out.
pub const DERIVED: &[&str] = &[
    "ally strength",
    "armament deterrence",
    "cargo attractiveness",
    "cargo space",
    "cargo space free",
    "credit score",
    "credits",
    "day",
    "days since epoch",
    "days since start",
    "days since year start",
    "days until year end",
    "enemy strength",
    "flagship bays",
    "flagship bays free",
    "flagship bunks",
    "flagship crew",
    "flagship disabled",
    "flagship fuel",
    "flagship hull",
    "flagship landed",
    "flagship mass",
    "flagship required crew",
    "flagship shields",
    "flagship strength",
    "flagship: cargo space",
    "flagship: cargo space free",
    "flagship: passenger space",
    "flagship: passenger space free",
    "month",
    "net worth",
    "passenger space",
    "passenger space free",
    "pirate attraction",
    "player strength",
    "random",
    "total ships",
    "total ships (all)",
    "unpaid debts",
    "unpaid fines",
    "unpaid maintenance",
    "unpaid mortgages",
    "unpaid salaries",
    "year",
];

/// Whole names that both the game and the story change.
pub const SHARED: &[&str] = &[
    "admin cap",
    "combat rating",
    "max escort count",
    "max escort crew",
    "unverified start scenario",
];

/// Prefixes that the game works out, with what follows them.
const DERIVED_PREFIXES: &[(Option<Symbol>, &[&str])] = &[
    (
        Some(Symbol::Object(Kind::Government)),
        &[
            "ally strength",
            "enemy",
            "enemy strength",
            "flagship planet government",
            "flagship system government",
            "government strength",
            "previous planet government",
            "previous system government",
        ],
    ),
    (
        Some(Symbol::Object(Kind::Outfit)),
        &[
            "outfit",
            "outfit (all cargo)",
            "outfit (all installed)",
            "outfit (all storage)",
            "outfit (all)",
            "outfit (cargo)",
            "outfit (flagship cargo)",
            "outfit (flagship installed)",
            "outfit (installed)",
            "outfit (parked)",
            "outfit (storage)",
        ],
    ),
    (Some(Symbol::Object(Kind::Person)), &["person destroyed"]),
    (
        Some(Symbol::Object(Kind::Planet)),
        &[
            "flagship planet",
            "hyperjumps to planet",
            "landing access",
            "previous planet",
            "visited planet",
        ],
    ),
    (
        Some(Symbol::Object(Kind::Ship)),
        &["flagship model", "ship model", "ship model (all)"],
    ),
    (
        Some(Symbol::Object(Kind::System)),
        &[
            "flagship system",
            "hyperjumps to system",
            "previous system",
            "raid chance in system",
            "visited system",
        ],
    ),
    (
        Some(Symbol::ShipCategory),
        &[
            "flagship bays",
            "flagship bays free",
            "ships",
            "ships (all)",
        ],
    ),
    (
        None,
        &[
            "entered system by",
            "first name",
            "flagship attribute",
            "flagship base attribute",
            "flagship planet attribute",
            "flagship system attribute",
            "gamerule",
            "installed plugin",
            "last name",
            "name",
            "original first name",
            "original last name",
            "original name",
            "previous planet attribute",
            "previous system attribute",
            "roll",
            "ship attribute",
            "ship attribute (all)",
            "ship attribute (parked)",
            "ship base attribute",
            "ship base attribute (all)",
            "ship base attribute (parked)",
            "weekday",
        ],
    ),
];

/// Prefixes that both the game and the story change.
const SHARED_PREFIXES: &[(Option<Symbol>, &[&str])] = &[
    (Some(Symbol::Object(Kind::Event)), &["event"]),
    (Some(Symbol::Object(Kind::Government)), &["reputation"]),
    (Some(Symbol::Object(Kind::Planet)), &["tribute"]),
    (Some(Symbol::License), &["license"]),
    (None, &["salary"]),
];

/// Words after which `: ` and a name make a condition that the game keeps.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prefix {
    /// The words.
    pub words: &'static str,
    /// What the name stands for, if it is one that files define.
    pub subject: Option<Symbol>,
    /// Whether the game works out the value, and ignores what is assigned to it.
    pub is_read_only: bool,
}

/// Every such prefix.
pub fn prefixes() -> impl Iterator<Item = Prefix> {
    let groups = (DERIVED_PREFIXES.iter().map(|group| (true, group)))
        .chain(SHARED_PREFIXES.iter().map(|group| (false, group)));
    groups.flat_map(|(is_read_only, &(subject, all))| {
        all.iter().map(move |&words| Prefix {
            words,
            subject,
            is_read_only,
        })
    })
}

/// What the game makes of a condition's name, if it is more than the story's own.
pub fn built_in(name: &str) -> Option<BuiltIn> {
    static PREFIXES: LazyLock<FxHashMap<&str, Prefix>> =
        LazyLock::new(|| prefixes().map(|it| (it.words, it)).collect());
    let prefixed = name.split_once(':').and_then(|(words, rest)| {
        let rest = rest.strip_prefix(' ')?;
        let Prefix {
            subject,
            is_read_only,
            ..
        } = *PREFIXES.get(words)?;
        let subject = subject.map(|symbol| (symbol, name.len() - rest.len()..name.len()));
        Some(BuiltIn {
            is_read_only,
            subject,
        })
    });
    let mission_state = || {
        let (mission, _) = MissionState::split(name)?;
        let subject = Some((Symbol::Object(Kind::Mission), 0..mission.len()));
        Some(BuiltIn {
            is_read_only: false,
            subject,
        })
    };
    let whole = || {
        let is_read_only = DERIVED.contains(&name);
        (is_read_only || SHARED.contains(&name)).then_some(BuiltIn {
            is_read_only,
            subject: None,
        })
    };
    prefixed.or_else(mission_state).or_else(whole)
}

/// Whether play changes the condition, and not only the story's own lines.
pub fn follows_play(name: &str) -> bool {
    built_in(name).is_some_and(|it| {
        !matches!(
            it.subject,
            Some((Symbol::Object(Kind::Mission | Kind::Event), _))
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_up_their_subject() {
        let parts = |name: &'static str| {
            let BuiltIn {
                is_read_only,
                subject,
            } = built_in(name)?;
            Some((
                is_read_only,
                subject.map(|(symbol, range)| (symbol, &name[range])),
            ))
        };
        let object = |kind, name| Some((Symbol::Object(kind), name));
        assert_eq!(
            parts("A: B: done"),
            Some((false, object(Kind::Mission, "A: B")))
        );
        assert_eq!(
            parts("outfit (all): C"),
            Some((true, object(Kind::Outfit, "C")))
        );
        assert_eq!(parts("flagship: cargo space"), Some((true, None)));
        assert_eq!(parts("met: the keeper"), None);
    }
}
