//! One mission, event, start or conversation, and what can become of it.

use std::cell::LazyCell;
use std::fmt;
use std::sync::Arc;

use skywright_schema::condition::MissionState;
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{Kind, Symbol};
use skywright_script::{Conversation, Ending, Goal, Test};
use skywright_syntax::Node;

use super::{Act, BeatId, Change, Draft, Effect, Gate, Moment, Story, Way};
use crate::mention::name_key;
use crate::{Location, Mission, SourceFile, Venue};

/// A mission, an event, a start or a named conversation.
#[derive(Clone, Copy)]
pub struct Beat<'story> {
    pub(super) story: &'story Story,
    pub(super) id: BeatId,
}

/// Why a moment never comes, whatever the conditions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bar {
    /// A `disable` names the beat.
    Disabled,
    /// Its `to offer` says `never`.
    PutAside,
    /// Its offer cannot be accepted.
    NeverAccepted,
    /// Its offer cannot be declined.
    NeverDeclined,
    /// Its offer cannot be put off.
    NeverDeferred,
    /// It fails itself as it is accepted.
    FailsAtOnce,
    /// Its `to complete` says `never`.
    NeverCompleted,
    /// It is not in the list where missions are given up.
    Invisible,
    /// The event has no date, and nothing sets it off.
    NeverFired,
    /// Nothing shows the conversation.
    NeverShown,
}

/// What is said of the beat, after its name.
impl fmt::Display for Bar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Disabled => "is disabled",
            Self::PutAside => "has `never` in its `to offer`",
            Self::NeverAccepted => "cannot be accepted",
            Self::NeverDeclined => "cannot be declined",
            Self::NeverDeferred => "cannot be put off",
            Self::FailsAtOnce => "fails itself as it is accepted",
            Self::NeverCompleted => "has `never` in its `to complete`",
            Self::Invisible => "is invisible, and cannot be given up",
            Self::NeverFired => "has no date, and nothing sets it off",
            Self::NeverShown => "is never shown",
        })
    }
}

impl<'story> Beat<'story> {
    /// What names it within its story.
    pub fn id(self) -> BeatId {
        self.id
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        self.draft().kind
    }

    /// Its name.
    pub fn name(self) -> &'story Arc<str> {
        &self.draft().name
    }

    /// The number, in load order, of the file that brings it into being.
    pub fn file_number(self) -> usize {
        self.story.beats[self.id.0][0].0
    }

    /// Its first line.
    pub fn location(self) -> Location<'story> {
        Location {
            file: self.file(),
            span: self.node().span(),
        }
    }

    /// The roots that the game makes it from. Only events and starts can have several.
    pub fn roots(self) -> impl Iterator<Item = Node<'story>> {
        self.drafts()
            .map(move |(file, it)| self.story.files[file].tree().node(it.node))
    }

    /// The first of those.
    pub fn node(self) -> Node<'story> {
        self.file().tree().node(self.draft().node)
    }

    /// Its lines, if it is a mission.
    pub fn mission(self) -> Option<Mission<'story>> {
        (self.kind() == Kind::Mission).then(|| Mission::parse(self.node()))
    }

    /// A mission's set of conditions, if it has that one.
    pub fn gate(self, gate: Gate) -> Option<&'story Goal> {
        self.gates().find(|it| it.0 == gate).map(|it| it.1)
    }

    /// All of those.
    pub fn gates(self) -> impl Iterator<Item = (Gate, &'story Goal)> {
        self.draft().gates.iter().map(|(gate, goal)| (*gate, goal))
    }

    /// Whether it is an event that happens by itself.
    pub fn is_dated(self) -> bool {
        self.story.dated.contains(&self.id)
    }

    pub(crate) fn is_offered_once(self) -> bool {
        !self.draft().repeats
    }

    /// Whether a `disable` names it.
    pub fn is_disabled(self) -> bool {
        self.story
            .disabled
            .contains(&name_key(Symbol::Object(self.kind()), self.name()))
    }

    /// The lines that set off an event, or fail a mission.
    pub fn causes(self) -> &'story [Way] {
        self.story.ways_to(Symbol::Object(self.kind()), self.name())
    }

    /// The first mission or start that shows a conversation.
    pub fn host(self) -> Option<Self> {
        self.story
            .hosts
            .get(&self.id)
            .map(|&id| self.story.beat(id))
    }

    /// What keeps a moment from ever coming, if its own lines do.
    pub fn bar(self, moment: Moment) -> Option<Bar> {
        let is_never = |gate| self.gate(gate).is_some_and(Goal::is_never);
        if self.is_disabled() {
            return Some(Bar::Disabled);
        }
        if self.kind() != Kind::Mission {
            let is_idle =
                self.kind() == Kind::Event && !self.is_dated() && self.causes().is_empty();
            return is_idle.then_some(Bar::NeverFired);
        }
        let mission = LazyCell::new(|| Mission::parse(self.node()));
        let cannot = |ends: fn(Ending) -> bool| !self.answers(&mission).iter().any(|&it| ends(it));
        Some(match moment {
            _ if is_never(Gate::Offer) => Bar::PutAside,
            Moment::Offer | Moment::Happen => return None,
            Moment::Decline => return cannot(Ending::declines).then_some(Bar::NeverDeclined),
            Moment::Defer => return cannot(Ending::defers).then_some(Bar::NeverDeferred),
            _ if cannot(Ending::accepts) || is_never(Gate::Accept) => Bar::NeverAccepted,
            Moment::Complete if self.fails_at_once(&mission) || self.fails_its_own_test() => {
                Bar::FailsAtOnce
            }
            Moment::Complete if is_never(Gate::Complete) => Bar::NeverCompleted,
            Moment::Abort if mission.has(&[MissionKey::Invisible]) => Bar::Invisible,
            _ => return None,
        })
    }

    /// How a mission's offer can end.
    fn answers(self, mission: &Mission<'story>) -> &'story [Ending] {
        let endings = |beat: Self, node| {
            &beat
                .draft()
                .endings
                .get_or_init(|| Conversation::parse(node).endings())[..]
        };
        match mission.offer().filter(|_| mission.venue() != Venue::Job) {
            None => &[Ending::Accept],
            Some(line) if line.is(ActionKey::OwnConversation) => endings(self, line.node),
            Some(line) if line.is(ActionKey::Conversation) => {
                let shared = line
                    .text(0)
                    .and_then(|name| self.story.find(Kind::Conversation, name));
                shared.map_or(&Ending::ALL, |it| endings(it, it.node()))
            }
            Some(_) => &[Ending::Accept, Ending::Decline],
        }
    }

    /// A `fail` under `on offer` tells only if the mission is taken on without a word.
    fn fails_at_once(self, mission: &Mission<'_>) -> bool {
        self.effects()
            .any(|(_, effect)| match (&effect.act, effect.moment) {
                _ if effect.is_spoken => false,
                (Act::Fails(None), Moment::Accept) => true,
                (Act::Fails(None), Moment::Offer) => {
                    mission.offer().is_none() && mission.venue() != Venue::Job
                }
                _ => false,
            })
    }

    /// Whether accepting it is enough to make its `to fail` hold.
    fn fails_its_own_test(self) -> bool {
        let value = |name: &str| match MissionState::split(name) {
            Some((mission, MissionState::Active | MissionState::Offered))
                if mission == &**self.name() =>
            {
                self.is_offered_once().then_some(1)
            }
            _ => {
                let on_accept = self
                    .effects()
                    .map(|it| it.1)
                    .filter(|it| it.moment == Moment::Accept);
                let last = on_accept
                    .filter(|it| matches!(&it.act, Act::Assigns(target, _) if **target == *name))
                    .last()?;
                match last.act {
                    Act::Assigns(_, Change::To(value)) if !last.is_spoken => Some(value),
                    _ => None,
                }
            }
        };
        let mut holds = |leaf: &Goal| match leaf {
            Goal::Test(Test { names, values }) => {
                matches!(&names[..], [(name, _)] if value(name).is_some_and(|it| values.allow(it)))
            }
            _ => false,
        };
        self.gate(Gate::Fail).is_some_and(|it| it.holds(&mut holds))
    }

    /// Each with the number of its file.
    pub(super) fn effects(self) -> impl Iterator<Item = (usize, &'story Effect)> {
        self.drafts()
            .flat_map(|(file, draft)| draft.effects.iter().map(move |it| (file, it)))
    }

    fn file(self) -> &'story SourceFile {
        &self.story.files[self.file_number()]
    }

    fn draft(self) -> &'story Draft {
        &self.file().chapter.drafts[self.story.beats[self.id.0][0].1]
    }

    fn drafts(self) -> impl Iterator<Item = (usize, &'story Draft)> {
        let places = self.story.beats[self.id.0].iter();
        places.map(move |&(file, draft)| (file, &self.story.files[file].chapter.drafts[draft]))
    }
}

impl fmt::Debug for Beat<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {:?}", self.kind(), self.name())
    }
}
