//! The points in the story at which conditions are tested and changed.

use skywright_schema::condition::MissionState;
use skywright_schema::tables::MissionKey;
use skywright_syntax::NodeId;

/// Something that can befall a beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    /// A mission is offered, whatever the answer.
    Offer,
    /// It is accepted.
    Accept,
    /// It is declined.
    Decline,
    /// It is put off.
    Defer,
    /// The trigger, or the NPC, on this line is set off while it is under way.
    Underway(NodeId),
    /// It is completed.
    Complete,
    /// It fails.
    Fail,
    /// The pilot gives it up.
    Abort,
    /// An event happens, or a start or a conversation is played.
    Happen,
}

impl Moment {
    /// Those that any mission may have.
    pub const OF_MISSIONS: [Self; 7] = {
        use Moment::*;
        [Offer, Accept, Decline, Defer, Complete, Fail, Abort]
    };

    /// The key of the action that a mission takes then.
    pub fn trigger(self) -> Option<MissionKey> {
        Some(match self {
            Self::Offer => MissionKey::OnOffer,
            Self::Accept => MissionKey::OnAccept,
            Self::Decline => MissionKey::OnDecline,
            Self::Defer => MissionKey::OnDefer,
            Self::Complete => MissionKey::OnComplete,
            Self::Fail => MissionKey::OnFail,
            Self::Abort => MissionKey::OnAbort,
            Self::Underway(_) | Self::Happen => return None,
        })
    }

    /// What the game then adds to the mission's counts.
    pub fn counts(self) -> &'static [(MissionState, i64)] {
        use MissionState::*;
        match self {
            Self::Accept => &[(Offered, 1), (Active, 1)],
            Self::Decline => &[(Offered, 1), (Declined, 1)],
            Self::Complete => &[(Active, -1), (Done, 1)],
            Self::Fail => &[(Active, -1), (Failed, 1)],
            Self::Abort => &[(Active, -1), (Failed, 1), (Aborted, 1)],
            Self::Offer | Self::Defer | Self::Underway(_) | Self::Happen => &[],
        }
    }

    /// Whether it comes only to a mission that is under way.
    pub fn follows_acceptance(self) -> bool {
        matches!(
            self,
            Self::Underway(_) | Self::Complete | Self::Fail | Self::Abort
        )
    }
}

/// One of a mission's sets of conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// `to offer`
    Offer,
    /// `to accept`
    Accept,
    /// `to complete`
    Complete,
    /// `to fail`
    Fail,
}

impl Gate {
    pub(super) fn of(key: MissionKey) -> Option<Self> {
        Some(match key {
            MissionKey::ToOffer => Self::Offer,
            MissionKey::ToAccept => Self::Accept,
            MissionKey::ToComplete => Self::Complete,
            MissionKey::ToFail => Self::Fail,
            _ => return None,
        })
    }
}

/// What becomes of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It may take this value.
    To(i64),
    /// It grows by this much.
    By(i64),
    /// That depends on other conditions.
    Unknown,
}

impl Change {
    /// The value that it makes of `old`, if that can be known.
    pub fn applied(self, old: i64) -> Option<i64> {
        match self {
            Self::To(value) => Some(value),
            Self::By(amount) => Some(old.wrapping_add(amount)),
            Self::Unknown => None,
        }
    }
}
