//! All that there is to reach in the part of the story that is explored.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use petgraph::graph::NodeIndex;
use petgraph::visit::{Dfs, Reversed};
use rustc_hash::{FxHashMap, FxHashSet};
use skywright_analysis::story::{Beat, BeatId, Gate, Moment, Story, Way};
use skywright_analysis::{Location, Mission, SourceFile, Venue, speech_of};
use skywright_schema::condition::{self, LICENSE_PREFIX, MissionState};
use skywright_schema::tables::{DialogKey, MissionKey, NpcKey, StartKey, TimerKey};
use skywright_schema::{Argument, Kind, Statement, read};
use skywright_script::{Conversation, StepKind, Test, is_chance};
use skywright_syntax::{Node, NodeId};
use skywright_workspace::Snapshot;

use super::assumptions::Equipment;
use super::trace::{Address, address};
use crate::why::dropped_missions;
use crate::{Pilot, Spot};

/// A beat, and something that can befall it.
pub(super) type Milestone = (BeatId, Moment);

/// Something that play can be seen to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sight {
    Milestone(Milestone),
    /// The trigger of this number is set off.
    Trigger(usize),
    /// A step of a speech is come to. A dialog has the one step 0.
    Entered(usize, usize),
    /// Its words are on the screen.
    Shown(usize, usize),
}

pub(super) struct Catalog<'a> {
    pub(super) snapshot: &'a Arc<Snapshot>,
    pub(super) story: &'a Story,
    /// Whether the game's own story is explored, and not assumed.
    pub(super) is_whole: bool,
    pub(super) missions: BTreeMap<BeatId, Template<'a>>,
    /// Those of them that are offered on coming into a system.
    pub(super) in_flight: Vec<BeatId>,
    pub(super) events: Vec<Beat<'a>>,
    pub(super) triggers: Vec<Trigger<'a>>,
    pub(super) speeches: Vec<Speech<'a>>,
    pub(super) addresses: FxHashMap<Address, usize>,
    /// The missions that cannot be offered without a condition which a milestone sets.
    pub(super) waiters: BTreeMap<Milestone, Vec<BeatId>>,
    /// For each mission, those that cannot be offered unless it is completed.
    sequels: BTreeMap<BeatId, Vec<BeatId>>,
    /// The milestones that change a condition which some mission tests.
    pub(super) tested: FxHashSet<Milestone>,
    shared: FxHashMap<(usize, NodeId), usize>,
    equipment: OnceLock<Equipment>,
}

/// A mission as it is written.
pub(super) struct Template<'a> {
    pub(super) beat: Beat<'a>,
    pub(super) mission: Mission<'a>,
    pub(super) venue: Venue,
    pub(super) has_priority: bool,
    /// The planet that offers it, if only one does.
    pub(super) source: Option<&'a str>,
    /// The condition that counts its offers, and the most that there can be.
    pub(super) offers: (String, Option<i64>),
    /// The moments that its own lines keep from ever coming.
    barred: Vec<Moment>,
}

/// An action, an `npc` that speaks, or the introduction of a start.
pub(super) struct Trigger<'a> {
    pub(super) milestone: Milestone,
    pub(super) node: Node<'a>,
    pub(super) spot: Spot,
    pub(super) speech: Option<usize>,
}

/// A conversation or a dialog.
pub(super) struct Speech<'a> {
    pub(super) file: &'a SourceFile,
    pub(super) node: Node<'a>,
    /// None, for a dialog.
    pub(super) conversation: Option<Conversation<'a>>,
    /// The steps from which some path leads to an ending.
    pub(super) can_end: FixedBitSet,
    /// The triggers that show it.
    pub(super) hosts: Vec<usize>,
    /// Whether it is written in what is explored.
    pub(super) is_own: bool,
}

pub(super) fn spot(file: &SourceFile, line: Node<'_>) -> Spot {
    let span = line.span();
    Location { file, span }.into()
}

impl Template<'_> {
    pub(super) fn is_barred(&self, moment: Moment) -> bool {
        self.barred.contains(&match moment {
            Moment::Underway(_) => Moment::Accept,
            moment => moment,
        })
    }

    pub(super) fn is_spent(&self, pilot: &Pilot) -> bool {
        let (name, most) = &self.offers;
        most.is_some_and(|most| pilot.conditions.get(&**name).copied().unwrap_or(0) >= most)
    }
}

impl<'a> Speech<'a> {
    /// The steps that have words for the player, with the line of each paragraph or answer.
    pub(super) fn passages(&self) -> Vec<(usize, Node<'a>)> {
        let Some(conversation) = &self.conversation else {
            return vec![(0, self.node)];
        };
        let (tree, mut passages) = (self.node.tree(), Vec::new());
        for (index, step) in conversation.graph.node_weights().enumerate() {
            match &step.kind {
                StepKind::Answer(_) => passages.push((index, step.node)),
                StepKind::Text(paragraphs) => {
                    let written = paragraphs.iter().filter(|it| !it.text.trim().is_empty());
                    let lines = written.filter_map(|it| tree.node_at(it.span.start()));
                    passages.extend(lines.map(|it| (index, it)));
                }
                _ => {}
            }
        }
        passages
    }

    pub(super) fn line(&self, step: usize) -> Node<'a> {
        let graph = self.conversation.as_ref().map(|it| &it.graph);
        let step = graph.and_then(|it| it.node_weight(NodeIndex::new(step)));
        step.map_or(self.node, |it| it.node)
    }

    pub(super) fn reads(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        let mut words = self.node.descendants().flat_map(Node::tokens);
        words.any(|it| is_meant(it.text))
    }
}

impl<'a> Catalog<'a> {
    pub(super) fn new(pilot: &'a Pilot) -> Self {
        let snapshot = pilot.snapshot();
        let story = snapshot.index.story();
        let mut catalog = Self {
            snapshot,
            story,
            is_whole: snapshot.plugins.is_empty() && !snapshot.files.iter().any(|it| it.is_plugin),
            missions: BTreeMap::new(),
            in_flight: Vec::new(),
            events: Vec::new(),
            triggers: Vec::new(),
            speeches: Vec::new(),
            addresses: FxHashMap::default(),
            waiters: BTreeMap::new(),
            sequels: BTreeMap::new(),
            tested: FxHashSet::default(),
            shared: FxHashMap::default(),
            equipment: OnceLock::new(),
        };
        let dropped = FxHashSet::from_iter(dropped_missions(pilot).map(|it| it.0.id()));
        for beat in story.beats() {
            match (beat.kind(), beat.mission()) {
                _ if !catalog.is_own(beat) || beat.is_disabled() => {}
                (_, Some(mission)) => {
                    catalog.add_mission(beat, mission, dropped.contains(&beat.id()));
                }
                (Kind::Event, _) => catalog.events.push(beat),
                (Kind::Start, _) => catalog.add_start(beat),
                _ => {}
            }
        }
        catalog
    }

    /// Whether other missions may follow from it, so that runs may start just after it.
    pub(super) fn leads_on(&self, milestone: Milestone) -> bool {
        matches!(milestone.1, Moment::Complete | Moment::Happen)
            || self.tested.contains(&milestone)
            || self.waiters.contains_key(&milestone)
    }

    pub(super) fn is_own(&self, beat: Beat<'_>) -> bool {
        self.is_whole || self.snapshot.files[beat.file_number()].is_plugin
    }

    /// Whether a way is taken for granted: it is in the game's own story, or in another start.
    pub(super) fn is_assumed(&self, way: &Way) -> bool {
        let beat = self.story.beat(way.beat);
        matches!(beat.kind(), Kind::Start | Kind::Conversation) || !self.is_own(beat)
    }

    /// Whether only the lines of the story change a condition, so that it is played for.
    pub(super) fn is_of_story(&self, name: &str) -> bool {
        let is_granted =
            || name.starts_with(LICENSE_PREFIX) && !self.story.assignments(name).is_empty();
        !is_chance(name) && (!condition::follows_play(name) || is_granted())
    }

    pub(super) fn template(&self, name: &str) -> Option<&Template<'a>> {
        self.missions
            .get(&self.story.find(Kind::Mission, name)?.id())
    }

    /// The events, of the game too, that may change the map.
    pub(super) fn map_events(&self) -> impl Iterator<Item = Beat<'a>> + use<'a> {
        let events = self.story.beats().filter(|it| it.kind() == Kind::Event);
        events.filter(|it| it.bar(Moment::Happen).is_none())
    }

    pub(super) fn equipment(&self) -> &Equipment {
        self.equipment
            .get_or_init(|| Equipment::of(&self.snapshot.universe))
    }

    /// The missions that cannot be offered unless this one is completed.
    pub(super) fn sequels(&self, mission: BeatId) -> &[BeatId] {
        self.sequels.get(&mission).map_or(&[], Vec::as_slice)
    }

    fn add_mission(&mut self, beat: Beat<'a>, mission: Mission<'a>, is_dropped: bool) {
        use MissionKey::{Npc, OnEnter, OnLand, Timer};
        let underway = |line: Node<'_>| (beat.id(), Moment::Underway(line.id()));
        let mut merged = Vec::new();
        for (key, line) in read::<MissionKey>(mission.node).filter(|it| it.1.is_complete()) {
            match key {
                Npc | Timer => {
                    let actions = line.children();
                    for action in actions.filter(|it| it.is(NpcKey::On) || it.is(TimerKey::On)) {
                        let speech = speech_of(action.children());
                        self.add_trigger(underway(action.node), action.node, speech);
                    }
                    if let Some(speech) = speech_of(line.children()) {
                        self.add_trigger(underway(line.node), line.node, Some(speech));
                    }
                }
                OnEnter | OnLand => {
                    self.add_trigger(underway(line.node), line.node, speech_of(line.children()));
                }
                _ if line.node.first().text == "on" && !merged.contains(&key) => {
                    merged.push(key);
                    let mut moments = Moment::OF_MISSIONS.into_iter();
                    let moment = moments.find(|it| it.trigger() == Some(key));
                    let speech = speech_of(mission.all(&[key]).flat_map(Statement::children));
                    let milestone = moment.map_or(underway(line.node), |it| (beat.id(), it));
                    self.add_trigger(milestone, line.node, speech);
                }
                _ => {}
            }
        }
        self.note_tests(beat);
        let venue = mission.venue();
        self.in_flight
            .extend((venue.is_in_space() && !venue.is_a_ship()).then_some(beat.id()));
        let barred = Moment::OF_MISSIONS.into_iter();
        let template = Template {
            beat,
            venue,
            has_priority: mission.has(&[MissionKey::Priority]),
            source: mission
                .source()
                .and_then(|it| it.name)
                .filter(|_| !venue.is_in_space()),
            offers: (MissionState::Offered.of(beat.name()), mission.most_offers()),
            barred: Vec::from_iter(barred.filter(|&it| is_dropped || beat.bar(it).is_some())),
            mission,
        };
        self.missions.insert(beat.id(), template);
    }

    fn note_tests(&mut self, beat: Beat<'a>) {
        let is_put_aside = beat.bar(Moment::Offer).is_some();
        for (gate, goal) in beat.gates() {
            for (test, is_needed) in goal.tests() {
                let ways = test.names.iter().flat_map(|it| self.story.changes(&it.0));
                let ways = Vec::from_iter(ways);
                self.tested
                    .extend(ways.iter().map(|it| (it.beat, it.moment)));
                if gate == Gate::Offer && is_needed && !is_put_aside {
                    self.note_wait(beat.id(), test, ways);
                }
            }
        }
    }

    /// Notes what a mission waits for, if a test that it needs is passed by the steps of one other.
    fn note_wait(&mut self, waiter: BeatId, test: &Test, mut ways: Vec<Way>) {
        // One that goes along with a mission under way does not carry its story on.
        let is_lasting = |name: &str| {
            self.is_of_story(name)
                && !matches!(MissionState::split(name), Some((_, MissionState::Active)))
        };
        let distance = |value| test.values.distance(value);
        ways.retain(|it| {
            it.change
                .applied(0)
                .is_none_or(|it| distance(it) < distance(0))
        });
        // Of a condition that many missions set, no one of them is waited for.
        let is_of_one = ways.windows(2).all(|it| it[0].beat == it[1].beat);
        if test.values.allow(0) || !is_of_one || !test.names.iter().all(|it| is_lasting(&it.0)) {
            return;
        }
        let add = |list: &mut Vec<BeatId>| list.extend((!list.contains(&waiter)).then_some(waiter));
        let needs_completion = ways.iter().all(|it| it.moment == Moment::Complete);
        for way in ways.iter().filter(|it| it.beat != waiter) {
            add(self.waiters.entry((way.beat, way.moment)).or_default());
            if needs_completion {
                add(self.sequels.entry(way.beat).or_default());
            }
        }
    }

    fn add_start(&mut self, beat: Beat<'a>) {
        let lines = read::<StartKey>(beat.node());
        let spoken =
            lines.filter(|it| matches!(it.0, StartKey::OwnConversation | StartKey::Conversation));
        let Some((_, line)) = spoken.last() else {
            return;
        };
        self.add_trigger((beat.id(), Moment::Happen), beat.node(), Some(line));
    }

    fn add_trigger(&mut self, milestone: Milestone, node: Node<'a>, speech: Option<Statement<'a>>) {
        let (number, beat) = (self.triggers.len(), self.story.beat(milestone.0));
        let speech = speech.and_then(|line| {
            let (owner, text) = match line.spec.argument(0) {
                Some(Argument::Name(Kind::Conversation)) => {
                    let shared = self.story.find(Kind::Conversation, line.text(0)?)?;
                    (shared, shared.node())
                }
                _ => (beat, line.node),
            };
            // Only a start leaves a conversation under its own name.
            if beat.kind() == Kind::Start {
                self.addresses.insert(address(text), number);
            }
            let speech = self.add_speech(owner, text, line.spec.opens::<DialogKey>());
            self.speeches[speech].hosts.push(number);
            Some(speech)
        });
        self.addresses.insert(address(node), number);
        self.triggers.push(Trigger {
            milestone,
            node,
            spot: spot(beat.location().file, node),
            speech,
        });
    }

    fn add_speech(&mut self, owner: Beat<'a>, node: Node<'a>, is_dialog: bool) -> usize {
        let place = (owner.file_number(), node.id());
        let number = *self.shared.entry(place).or_insert(self.speeches.len());
        if number == self.speeches.len() {
            let conversation = (!is_dialog).then(|| Conversation::parse(node));
            self.speeches.push(Speech {
                file: owner.location().file,
                node,
                can_end: conversation.as_ref().map(can_end).unwrap_or_default(),
                conversation,
                hosts: Vec::new(),
                is_own: self.is_own(owner),
            });
        }
        number
    }
}

fn can_end(conversation: &Conversation<'_>) -> FixedBitSet {
    use StepKind::{End, MissingLabel, RunsOut};
    let graph = &conversation.graph;
    let mut search = Dfs::empty(Reversed(graph));
    let steps = graph.node_indices();
    search
        .stack
        .extend(steps.filter(|&it| matches!(graph[it].kind, End(_) | RunsOut | MissingLabel(_))));
    std::iter::from_fn(|| Some(search.next(Reversed(graph))?.index())).collect()
}
