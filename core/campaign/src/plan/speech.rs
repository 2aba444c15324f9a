//! Finding the answers in a conversation that serve the rest of a chain best.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_analysis::story::{Beat, BeatId, Gate, Moment, Story};
use skywright_schema::Kind;
use skywright_schema::condition::{EVENT_PREFIX, MissionState};
use skywright_script::{Deed, Ending, Form, Host, Library, Machine, ScriptId, Stop, Values};
use skywright_syntax::Node;

use super::need::Want;
use super::world::{Props, World};
use crate::Pilot;

/// What one way through a script does.
#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub(super) values: BTreeMap<Arc<str>, i64>,
    pub(super) deeds: Vec<Deed>,
    /// What becomes of the mission, if this is its offer.
    pub(super) moment: Option<Moment>,
    /// The last answer that was not the first of its choice.
    pub(super) answer: Option<String>,
}

/// Reads a pilot, and writes to an outcome.
#[derive(Clone)]
struct Trial<'a> {
    pilot: &'a Pilot,
    outcome: Outcome,
}

impl Host for Trial<'_> {
    fn get(&mut self, name: &str) -> i64 {
        self.outcome
            .values
            .get(name)
            .copied()
            .or_else(|| self.pilot.value(name))
            .unwrap_or(0)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.outcome.values.insert(name.into(), value);
    }

    fn perform(&mut self, deed: &Deed) {
        if !matches!(deed, Deed::Log(_) | Deed::Ambient(_)) {
            self.outcome.deeds.push(deed.clone());
        }
    }
}

impl Outcome {
    pub(super) fn plain(moment: Moment) -> Self {
        Self {
            moment: Some(moment),
            ..Self::default()
        }
    }

    pub(super) fn of_action(library: &Library, script: ScriptId, pilot: &Pilot) -> Self {
        let mut trial = Trial {
            pilot,
            outcome: Self::default(),
        };
        library.execute(script, &mut trial);
        trial.outcome
    }

    /// The best way through a conversation to an ending that `allows` gives a meaning to.
    pub(super) fn best(
        props: &mut Props<'_, '_>,
        world: &World,
        beat: Beat<'_>,
        conversation: Node<'_>,
        allows: &dyn Fn(Ending) -> Option<Option<Moment>>,
    ) -> Option<Self> {
        const MOST_STATES: usize = 500;
        let script = props.library.load(Form::Conversation, conversation);
        let mut queue = VecDeque::from([(
            Machine::new(script),
            Trial {
                pilot: &world.pilot,
                outcome: Self::default(),
            },
        )]);
        let (mut seen, mut ends) = (FxHashSet::default(), Vec::new());
        for _ in 0..MOST_STATES {
            let Some((mut machine, mut trial)) = queue.pop_front() else {
                break;
            };
            match machine.run(props.library, &mut trial) {
                Stop::End(ending) => ends.extend(allows(ending).map(|moment| Self {
                    moment,
                    ..trial.outcome
                })),
                Stop::Name => {
                    machine.resume();
                    queue.push_back((machine, trial));
                }
                Stop::Choice(answers)
                    if seen.insert((
                        machine.address(),
                        trial.outcome.values.clone(),
                        trial.outcome.deeds.len(),
                    )) =>
                {
                    for (number, answer) in answers.iter().enumerate() {
                        let (mut machine, mut trial) = (machine.clone(), trial.clone());
                        trial.outcome.answer = (number > 0)
                            .then(|| brief(&answer.text))
                            .or(trial.outcome.answer);
                        queue.extend(machine.choose(number).then_some((machine, trial)));
                    }
                }
                Stop::Loop(_) => break,
                Stop::Choice(_) | Stop::Value(_) => {}
            }
        }
        let scores: Vec<_> = ends
            .iter()
            .map(|it| props.wishes.score(world, beat, it))
            .collect();
        let best = (0..ends.len())
            .rev()
            .max_by_key(|&it| (scores[it], ends[it].answer.is_none()))?;
        // An answer is worth telling only if another that ends alike would do less.
        let is_decisive = (0..ends.len())
            .any(|it| ends[it].moment == ends[best].moment && scores[it] < scores[best]);
        let best = ends.swap_remove(best);
        Some(Self {
            answer: best.answer.filter(|_| is_decisive),
            ..best
        })
    }
}

fn brief(answer: &str) -> String {
    const LONGEST: usize = 60;
    let answer = answer.trim();
    let start = &answer[..answer.floor_char_boundary(LONGEST)];
    format!(
        "`{start}{}`",
        if start.len() < answer.len() {
            "..."
        } else {
            ""
        }
    )
}

/// What the beats of a chain test, by condition: who tests it, for what, and how much that weighs.
#[derive(Default)]
pub(super) struct WishList<'a> {
    tests: FxHashMap<&'a str, Vec<(BeatId, Values, i64)>>,
    beats: FxHashSet<BeatId>,
}

impl<'a> WishList<'a> {
    pub(super) fn new(story: &'a Story, beats: impl Iterator<Item = BeatId>) -> Self {
        let mut list = Self::default();
        for beat in beats
            .map(|it| story.beat(it))
            .filter(|it| list.beats.insert(it.id()))
        {
            let gates = beat.gates().filter(|it| it.0 != Gate::Fail);
            for (test, is_needed) in gates.flat_map(|it| it.1.tests()) {
                if let [(name, _)] = &test.names[..] {
                    list.tests.entry(name).or_default().push((
                        beat.id(),
                        test.values,
                        if is_needed { 4 } else { 1 },
                    ));
                }
            }
        }
        list
    }
}

/// Those, and what the step at hand is taken for.
#[derive(Clone, Copy)]
pub(super) struct Wishes<'a, 'p> {
    pub(super) story: &'a Story,
    pub(super) list: &'p WishList<'a>,
    pub(super) want: Want<'a>,
}

impl Wishes<'_, '_> {
    pub(super) fn score(&self, world: &World, beat: Beat<'_>, outcome: &Outcome) -> i64 {
        /// More than all other wishes together.
        const WANTED: i64 = 1 << 20;
        let old = |name: &str| world.pilot.value(name).unwrap_or(0);
        let (mut values, mut score) = (outcome.values.clone(), 0);
        let mut count = |mission: &str, moment: Moment| {
            for &(state, amount) in moment.counts() {
                let name = state.of(mission);
                let value = old(&name).wrapping_add(amount);
                values.insert(name.into(), value);
            }
        };
        // Accepting a mission is the way to completing it.
        if outcome.moment == Some(Moment::Accept)
            && self
                .list
                .tests
                .contains_key(&*MissionState::Done.of(beat.name()))
        {
            score += 4;
        }
        outcome
            .moment
            .into_iter()
            .for_each(|it| count(beat.name(), it));
        let mut events = Vec::new();
        for deed in &outcome.deeds {
            let caused = match deed {
                Deed::Event(name, _) => self
                    .story
                    .find(Kind::Event, name)
                    .inspect(|_| events.push(name)),
                Deed::Fail(Some(name)) => self
                    .story
                    .find(Kind::Mission, name)
                    .filter(|&it| world.is_active(it))
                    .inspect(|_| count(name, Moment::Fail)),
                _ => None,
            };
            match caused.map(Beat::id) {
                Some(id) if matches!(self.want, Want::Cause(it) if it == id) => score += WANTED,
                Some(id) if matches!(deed, Deed::Event(..)) && self.list.beats.contains(&id) => {
                    score += 4
                }
                _ => {}
            }
        }
        values.extend(
            events
                .into_iter()
                .map(|name| ([EVENT_PREFIX, name].concat().into(), 1)),
        );
        if let Want::Value(test, wanted) = self.want {
            let after = test.sum(|name| values.get(name).copied().unwrap_or_else(|| old(name)));
            score += WANTED
                * i64::from(wanted.distance(after) < wanted.distance(test.sum(|name| old(name))));
        }
        for (name, &value) in &values {
            let tests = self.list.tests.get(&**name).into_iter().flatten();
            let ahead = tests.filter(|it| {
                it.0 != beat.id() && !world.latest.contains_key(&(it.0, Moment::Offer))
            });
            score += ahead
                .map(|&(_, wanted, weight)| {
                    weight * (i64::from(wanted.allow(value)) - i64::from(wanted.allow(old(name))))
                })
                .sum::<i64>();
        }
        score
    }
}
