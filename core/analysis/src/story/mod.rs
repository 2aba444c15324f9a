//! Missions, events and starts across all files, and what each does for the others.
//!
//! Each file keeps its own part, so a change to one file reads no other again.

mod beat;
mod chapter;
mod graph;
mod moment;

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::condition::{EVENT_PREFIX, MissionState};
use skywright_schema::{Kind, Symbol};
use skywright_syntax::NodeId;
use smallvec::SmallVec;

pub use self::beat::{Bar, Beat};
pub(crate) use self::chapter::Chapter;
use self::chapter::{Act, Draft, Effect};
pub use self::graph::{Element, Link, LinkKind, StoryGraph};
pub use self::moment::{Change, Gate, Moment};
use crate::mention::{NameKey, name_key};
use crate::{Location, SourceFile};

/// The whole story.
#[derive(Debug, Default)]
pub struct Story {
    files: Vec<Arc<SourceFile>>,
    /// For each beat, the drafts that count: the number of a file, and of a draft in it.
    beats: Vec<SmallVec<[(usize, usize); 1]>>,
    ids: FxHashMap<NameKey, BeatId>,
    disabled: FxHashSet<NameKey>,
    dated: FxHashSet<BeatId>,
    /// What assigns each condition, fires each event and fails each mission.
    ways: FxHashMap<NameKey, SmallVec<[Way; 1]>>,
    /// The first beat that shows each conversation.
    hosts: FxHashMap<BeatId, BeatId>,
    graph: OnceLock<StoryGraph>,
}

/// Names a [`Beat`] within its story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BeatId(pub(crate) usize);

/// A moment of a beat at which something is done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Way {
    /// The beat.
    pub beat: BeatId,
    /// The moment.
    pub moment: Moment,
    /// What it does, if it is to a condition.
    pub change: Change,
    /// The number of the file and the line that says so, unless the game does it by itself.
    line: Option<(usize, NodeId)>,
}

impl Way {
    /// Whether a line says so.
    pub fn is_written(&self) -> bool {
        self.line.is_some()
    }
}

impl Story {
    pub(crate) fn new(files: &[Arc<SourceFile>]) -> Self {
        let mut story = Self {
            files: files.to_vec(),
            ..Self::default()
        };
        story
            .ids
            .reserve(files.iter().map(|it| it.chapter.drafts.len()).sum());
        for (number, file) in files.iter().enumerate() {
            story.disabled.extend(&file.chapter.disabled);
            for (ordinal, draft) in file.chapter.drafts.iter().enumerate() {
                story.add_draft(draft, (number, ordinal));
            }
        }
        let (mut ways, mut hosts) = (FxHashMap::<_, SmallVec<_>>::default(), FxHashMap::default());
        ways.reserve(story.beats.len());
        // A shared conversation counts as part of each beat that shows it, so it goes last.
        let (shared, others): (Vec<_>, Vec<_>) = story
            .beats()
            .partition(|it| it.kind() == Kind::Conversation);
        for beat in others.into_iter().chain(shared) {
            if hosts.contains_key(&beat.id()) {
                continue;
            }
            beat.effects().for_each(|(file, effect)| {
                let mut note = |it| {
                    if let Some((key, way)) = way_of(beat, effect.moment, it) {
                        ways.entry(key).or_default().push(way);
                    }
                };
                if let Act::Shows(_) = effect.act
                    && let Some(&shown) = story.ids.get(&effect.key)
                {
                    hosts.entry(shown).or_insert(beat.id());
                    story.beat(shown).effects().for_each(&mut note);
                }
                note((file, effect));
            });
        }
        Self {
            ways,
            hosts,
            ..story
        }
    }

    fn add_draft(&mut self, draft: &Draft, place: (usize, usize)) {
        let id = *self
            .ids
            .entry(draft.key)
            .or_insert(BeatId(self.beats.len()));
        self.beats.resize_with(self.ids.len(), SmallVec::new);
        let drafts = &mut self.beats[id.0];
        if draft.overwrites || draft.kind == Kind::Conversation {
            drafts.clear();
            self.dated.remove(&id);
        }
        self.dated.extend(draft.is_dated.then_some(id));
        // The game refuses a second mission of one name.
        if drafts.is_empty() || draft.kind != Kind::Mission {
            drafts.push(place);
        }
    }

    /// Every beat, in load order.
    pub fn beats(&self) -> impl ExactSizeIterator<Item = Beat<'_>> {
        (0..self.beats.len()).map(|index| self.beat(BeatId(index)))
    }

    /// The beat that an id of this story names.
    pub fn beat(&self, id: BeatId) -> Beat<'_> {
        Beat { story: self, id }
    }

    /// The mission, event, start or conversation of this name.
    pub fn find(&self, kind: Kind, name: &str) -> Option<Beat<'_>> {
        self.ids
            .get(&name_key(Symbol::Object(kind), name))
            .map(|&id| self.beat(id))
    }

    /// The mission or the event of which the game keeps this condition, and which count it is.
    pub fn owner(&self, condition: &str) -> Option<(Beat<'_>, Option<MissionState>)> {
        let event = || {
            Some((
                self.find(Kind::Event, condition.strip_prefix(EVENT_PREFIX)?)?,
                None,
            ))
        };
        let state = MissionState::split(condition);
        state
            .and_then(|(name, state)| Some((self.find(Kind::Mission, name)?, Some(state))))
            .or_else(event)
    }

    /// The lines that assign a condition.
    pub fn assignments(&self, condition: &str) -> &[Way] {
        self.ways_to(Symbol::Condition, condition)
    }

    /// All that changes a condition: the game itself, and then those lines.
    pub fn changes(&self, condition: &str) -> Vec<Way> {
        let mut ways = Vec::new();
        if let Some((beat, state)) = self.owner(condition) {
            let way = |moment, change| Way {
                beat: beat.id(),
                moment,
                change,
                line: None,
            };
            for moment in Moment::OF_MISSIONS {
                let counts = moment.counts().iter().filter(|it| Some(it.0) == state);
                ways.extend(counts.map(|&(_, amount)| way(moment, Change::By(amount))));
            }
            ways.extend(state.is_none().then(|| way(Moment::Happen, Change::To(1))));
        }
        ways.extend(self.assignments(condition));
        ways
    }

    /// The line that a way is written on, or else the first of its beat.
    pub fn location(&self, way: &Way) -> Location<'_> {
        let Some((file, line)) = way.line else {
            return self.beat(way.beat).location();
        };
        let file = &self.files[file];
        Location {
            file,
            span: file.tree().node(line).span(),
        }
    }

    /// What unlocks and what blocks what.
    pub fn graph(&self) -> &StoryGraph {
        self.graph.get_or_init(|| StoryGraph::of(self))
    }

    fn ways_to(&self, symbol: Symbol, name: &str) -> &[Way] {
        self.ways
            .get(&name_key(symbol, name))
            .map_or(&[], SmallVec::as_slice)
    }
}

fn way_of(
    beat: Beat<'_>,
    moment: Moment,
    (file, effect): (usize, &Effect),
) -> Option<(NameKey, Way)> {
    let (key, change) = match effect.act {
        Act::Assigns(_, change) => (effect.key, change),
        // In a shared conversation, this is the mission that shows it.
        Act::Fails(None) => (
            name_key(Symbol::Object(Kind::Mission), beat.name()),
            Change::Unknown,
        ),
        Act::Fires(_) | Act::Fails(_) => (effect.key, Change::Unknown),
        Act::Shows(_) => return None,
    };
    let way = Way {
        beat: beat.id(),
        moment,
        change,
        line: Some((file, effect.line)),
    };
    Some((key, way))
}
