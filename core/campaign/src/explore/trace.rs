//! What a pilot notes for an explorer: which lines of the story have taken effect.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHasher;
use skywright_analysis::Venue;
use skywright_analysis::story::{BeatId, Moment};
use skywright_schema::Key as _;
use skywright_schema::condition::MissionState;
use skywright_schema::tables::MissionKey;
use skywright_script::{Event, Stop};
use skywright_syntax::Node;
use uuid::Uuid;

use crate::Pilot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    pub(super) signs: Vec<Sign>,
    /// The only missions that are posted. Testing all of them at each landing takes too long.
    pub(super) shortlist: Vec<(Arc<str>, Venue)>,
    /// The conditions that the game works out or rolls, and that are held at a value for now.
    pub(super) fixed: Vec<Arc<str>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Sign {
    Mission(Arc<str>, Moment),
    Happened(BeatId),
    /// The action at this address has been done.
    Acted(Address),
    /// The dialog or conversation under it has been shown.
    Spoke(Address),
}

impl Sign {
    /// What has befallen a mission, if these of its counts change.
    pub(crate) fn counted(mission: &str, states: &[MissionState]) -> Option<Self> {
        let moment = match states {
            [MissionState::Offered, MissionState::Active] => Moment::Accept,
            [MissionState::Offered, ..] => Moment::Decline,
            [MissionState::Done] => Moment::Complete,
            [MissionState::Failed] => Moment::Fail,
            [MissionState::Aborted, ..] => Moment::Abort,
            _ => return None,
        };
        Some(Self::Mission(mission.into(), moment))
    }
}

/// Names a block alike in its file and in a contract.
pub(crate) type Address = u64;

pub(crate) fn address(block: Node<'_>) -> Address {
    /// A contract has drawn the length of each timer.
    fn heading(line: Node<'_>) -> impl Iterator<Item = &str> {
        let is_timer = line.first().text == MissionKey::Timer.spec().words[0];
        let words = line.tokens().map(|it| it.text);
        words.take(if is_timer { 1 } else { usize::MAX })
    }
    let mut hasher = FxHasher::default();
    for line in std::iter::successors(Some(block), |it| it.parent()) {
        let Some(parent) = line.parent() else {
            line.token(1).map(|it| it.text).hash(&mut hasher);
            break;
        };
        heading(line).for_each(|it| it.hash(&mut hasher));
        let earlier = parent.children().take_while(|it| it.id() != line.id());
        let alike = earlier.filter(|&it| heading(it).eq(heading(line)));
        alike.count().hash(&mut hasher);
    }
    hasher.finish()
}

/// Where a conversation has been, by the steps of its graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprints {
    /// Of the block that holds the conversation, or of one that is a root.
    pub(super) speaker: Address,
    pub(super) entered: FixedBitSet,
    /// The paragraphs and the answers that have been on the screen.
    pub(super) shown: FixedBitSet,
    /// The step that it has come to last.
    pub(super) step: usize,
    /// The steps that it would go round for ever, if it does.
    pub(super) circle: Vec<usize>,
}

impl Footprints {
    pub(crate) fn of(conversation: Node<'_>) -> Self {
        Self {
            speaker: address(conversation.parent().unwrap_or(conversation)),
            ..Self::default()
        }
    }

    pub(crate) fn note(&mut self, event: &Event) {
        match event {
            &Event::Entered(step) => {
                self.step = step;
                self.entered.grow_and_insert(step);
            }
            Event::Text(_) => self.shown.grow_and_insert(self.step),
            Event::Stopped(Stop::Choice(answers)) => answers
                .iter()
                .for_each(|it| self.shown.grow_and_insert(it.step)),
            Event::Stopped(Stop::Loop(steps)) => self.circle.clone_from(steps),
            Event::Scene(_) | Event::Stopped(_) => {}
        }
    }
}

impl Pilot {
    pub(crate) fn trace(&mut self, sign: impl FnOnce() -> Option<Sign>) {
        if let Some(trace) = &mut self.missions.trace {
            trace.signs.extend(sign());
        }
    }

    pub(crate) fn trace_offer(&mut self, id: Uuid) {
        let name = self.mission(id).map(|it| Arc::clone(&it.name));
        self.trace(|| Some(Sign::Mission(name?, Moment::Offer)));
    }

    /// The missions that may be posted.
    pub(crate) fn shortlist(&self) -> &[(Arc<str>, Venue)] {
        match &self.missions.trace {
            Some(trace) => &trace.shortlist,
            None => &self.almanac().missions,
        }
    }

    pub(crate) fn has_fixed(&self, condition: &str) -> bool {
        self.fixed().iter().any(|it| **it == *condition)
    }

    pub(super) fn fixed(&self) -> &[Arc<str>] {
        self.missions.trace.as_ref().map_or(&[], |it| &it.fixed)
    }

    /// Holds a condition at a value, whatever the game would work out or roll.
    pub(super) fn fix(&mut self, condition: &Arc<str>, value: i64) {
        if !self.has_fixed(condition) {
            self.trace_mut().fixed.push(Arc::clone(condition));
        }
        self.conditions.insert(Arc::clone(condition), value);
    }

    /// Lets go of all that are held, but for the first so many.
    pub(super) fn release(&mut self, kept: usize) {
        let kept = kept.min(self.fixed().len());
        for name in self.trace_mut().fixed.split_off(kept) {
            self.conditions.remove(&name);
        }
    }

    pub(super) fn trace_mut(&mut self) -> &mut Trace {
        self.missions.trace.get_or_insert_default()
    }
}
