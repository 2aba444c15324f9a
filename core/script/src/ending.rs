//! How conversations end.

/// A way for a conversation to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The mission is accepted.
    Accept,
    /// The mission is accepted, and the pilot takes off at once.
    Launch,
    /// The mission is declined.
    Decline,
    /// The mission is declined, and the pilot takes off at once.
    Flee,
    /// The mission is declined but may be offered again.
    Defer,
    /// The mission is deferred, and the pilot takes off at once.
    Depart,
    /// The pilot dies.
    Die,
    /// The pilot dies, and the flagship explodes.
    Explode,
}

impl Ending {
    /// Every ending.
    pub const ALL: [Self; 8] = {
        use Ending::*;
        [Accept, Launch, Decline, Flee, Defer, Depart, Die, Explode]
    };

    /// The ending that `keyword` spells.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|ending| ending.keyword() == keyword)
    }

    /// Whether it accepts the mission that is on offer.
    pub fn accepts(self) -> bool {
        matches!(self, Self::Accept | Self::Launch)
    }

    /// Whether it declines that mission for good.
    pub fn declines(self) -> bool {
        matches!(self, Self::Decline | Self::Flee)
    }

    /// Whether it leaves that mission to be offered again.
    pub fn defers(self) -> bool {
        matches!(self, Self::Defer | Self::Depart)
    }

    /// How the ending is written.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Launch => "launch",
            Self::Decline => "decline",
            Self::Flee => "flee",
            Self::Defer => "defer",
            Self::Depart => "depart",
            Self::Die => "die",
            Self::Explode => "explode",
        }
    }
}
