//! What a milestone still lacks, for one pilot at one time.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_analysis::story::{Bar, Beat, BeatId, Gate, Moment, Story, Way};
use skywright_schema::Kind;
use skywright_schema::condition::{self, LICENSE_PREFIX, MissionState, PLUGIN_PREFIX};
use skywright_schema::tables::MissionKey;
use skywright_script::{Expression, Goal, Test, Values};
use skywright_syntax::Node;

use super::{Milestone, World};
use crate::Pilot;
use crate::why::{dropped_missions, odds, odds_if};

#[derive(Clone, Debug)]
pub(super) enum Need<'a> {
    /// With no parts, nothing is lacking.
    All(Vec<Need<'a>>),
    Any(Vec<Need<'a>>),
    Step(Milestone, Want<'a>),
    /// A line that only play can make hold.
    Assume(String),
    Stuck(Obstacle),
}

/// What a step is taken for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Want<'a> {
    /// For its own sake.
    Itself,
    /// To bring the conditions of a test nearer to these values.
    Value(&'a Test, Values),
    /// To set off an event or to fail a mission.
    Cause(BeatId),
}

#[derive(Clone, Debug)]
pub(super) struct Obstacle {
    pub(super) reason: String,
    /// The condition whose value is in the way.
    pub(super) condition: Option<Arc<str>>,
}

const MET: Need<'static> = Need::All(Vec::new());

impl Need<'_> {
    fn stuck(reason: String, condition: Option<Arc<str>>) -> Self {
        Self::Stuck(Obstacle { reason, condition })
    }

    pub(super) fn is_met(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::All(parts.into_iter().filter(|it| !it.is_met()).collect())
    }

    fn any(parts: Vec<Self>) -> Self {
        if parts.iter().any(Self::is_met) {
            MET
        } else {
            Self::Any(parts)
        }
    }
}

/// Works out needs, and remembers what does not depend on the pilot.
pub(super) struct Needs<'a> {
    pub(super) story: &'a Story,
    bars: RefCell<FxHashMap<Milestone, Option<Bar>>>,
    dropped: FxHashMap<BeatId, &'a str>,
}

impl<'a> Needs<'a> {
    pub(super) fn new(pilot: &'a Pilot) -> Self {
        Self {
            story: pilot.snapshot.index.story(),
            dropped: dropped_missions(pilot)
                .map(|(beat, _, fault)| (beat.id(), &*fault.message))
                .collect(),
            bars: RefCell::default(),
        }
    }

    fn bar(&self, milestone @ (id, moment): Milestone) -> Option<Bar> {
        *self
            .bars
            .borrow_mut()
            .entry(milestone)
            .or_insert_with(|| self.story.beat(id).bar(moment))
    }

    pub(super) fn of(&self, world: &World, milestone @ (id, moment): Milestone) -> Need<'a> {
        let (beat, pilot) = (self.story.beat(id), &world.pilot);
        let (kind, name) = (beat.kind(), beat.name());
        if world.is_due(beat) {
            return MET;
        }
        if let Some(bar) = self.bar(milestone) {
            return Need::stuck(format!("the {kind} \"{name}\" {bar}"), None);
        }
        let gate = |gate, holds| self.gate(pilot, beat, gate, holds);
        let accepted = || {
            if world.is_active(beat) {
                MET
            } else {
                Need::Step((id, Moment::Accept), Want::Itself)
            }
        };
        match moment {
            _ if matches!(kind, Kind::Start | Kind::Conversation) => {
                Need::stuck(format!("that is only in the {kind} \"{name}\""), None)
            }
            Moment::Happen if beat.causes().is_empty() => {
                Need::stuck(format!("the day of the event \"{name}\" is past"), None)
            }
            Moment::Happen => self.causes(beat),
            Moment::Offer | Moment::Decline | Moment::Defer | Moment::Accept => {
                if let Some(fault) = self.dropped.get(&id) {
                    return Need::stuck(format!("the game never offers \"{name}\": {fault}"), None);
                }
                Need::all([
                    self.another_offer(pilot, beat),
                    gate(Gate::Offer, true),
                    gate(Gate::Fail, false),
                    gate(Gate::Accept, true),
                ])
            }
            Moment::Complete => Need::all([accepted(), gate(Gate::Complete, true)]),
            Moment::Underway(_) | Moment::Abort => Need::all([accepted()]),
            Moment::Fail if can_be_botched(beat) => Need::all([accepted()]),
            Moment::Fail => {
                let by_conditions = beat.gate(Gate::Fail).map(|_| gate(Gate::Fail, true));
                Need::all([
                    accepted(),
                    Need::any(
                        by_conditions
                            .into_iter()
                            .chain([self.causes(beat)])
                            .collect(),
                    ),
                ])
            }
        }
    }

    /// What it takes for one of a mission's sets to hold, or not to. A set that it lacks is no bar.
    fn gate(&self, pilot: &Pilot, beat: Beat<'a>, gate: Gate, holds: bool) -> Need<'a> {
        beat.gate(gate)
            .map_or(MET, |goal| self.goal(pilot, beat, goal, holds))
    }

    fn causes(&self, beat: Beat<'a>) -> Need<'a> {
        Need::Any(
            beat.causes()
                .iter()
                .map(|it| Need::Step((it.beat, it.moment), Want::Cause(beat.id())))
                .collect(),
        )
    }

    fn another_offer(&self, pilot: &Pilot, beat: Beat<'a>) -> Need<'a> {
        let name = MissionState::Offered.of(beat.name());
        let offers = pilot.value(&name).unwrap_or(0);
        match offers > 0
            && beat
                .mission()
                .and_then(|it| it.most_offers())
                .is_some_and(|most| offers >= most)
        {
            true => Need::stuck(
                format!("\"{}\" has been offered as often as it may be", beat.name()),
                Some(name.into()),
            ),
            false => MET,
        }
    }

    fn goal(&self, pilot: &Pilot, beat: Beat<'a>, goal: &'a Goal, holds: bool) -> Need<'a> {
        let parts = |parts: &'a [Goal]| {
            parts
                .iter()
                .map(move |it| self.goal(pilot, beat, it, holds))
        };
        match (goal, holds) {
            (Goal::All(all), true) | (Goal::Any(all), false) => Need::all(parts(all)),
            (Goal::Any(any), true) | (Goal::All(any), false) => Need::any(parts(any).collect()),
            (Goal::Test(test), _) => self.test(pilot, beat, test, holds),
            (
                Goal::Opaque {
                    line,
                    holds: sense,
                    reads,
                },
                _,
            ) => self.opaque(
                pilot,
                beat,
                beat.node().tree().node(*line),
                reads,
                holds == *sense,
            ),
        }
    }

    /// Looks for one condition of the story whose change would let a line hold.
    fn opaque(
        &self,
        pilot: &Pilot,
        beat: Beat<'a>,
        line: Node<'a>,
        reads: &'a [Test],
        holds: bool,
    ) -> Need<'a> {
        const STEPS: [i64; 10] = [1, -1, 2, -2, 3, 5, 10, 30, 100, 1000];
        const MOST_PROBED: usize = 8;
        let can_hold = |supposed| {
            odds_if(pilot, line, supposed).is_some_and(|it| if holds { it > 0 } else { it < 100 })
        };
        if can_hold(None) {
            return MET;
        }
        if !Expression::parse_clause(line).errors.is_empty() {
            return Need::stuck(
                format!(
                    "the game cannot read `{}` in \"{}\"",
                    line.text(),
                    beat.name()
                ),
                None,
            );
        }
        let mut ways = Vec::new();
        for read in reads.iter().take(MOST_PROBED) {
            let name = &*read.names[0].0;
            let old = pilot.value(name).unwrap_or(0);
            let mut values = STEPS
                .iter()
                .map(|&it| old.saturating_add(it))
                .take_while(|_| !condition::follows_play(name));
            ways.extend(match values.find(|&it| can_hold(Some((name, it)))) {
                Some(new) if new > old => self.ways(pilot, read, Values::within(new, i64::MAX)),
                Some(new) => self.ways(pilot, read, Values::within(i64::MIN, new)),
                None => continue,
            });
        }
        if ways.is_empty() {
            assumption(line, holds)
        } else {
            Need::Any(ways)
        }
    }

    fn test(&self, pilot: &Pilot, beat: Beat<'a>, test: &'a Test, holds: bool) -> Need<'a> {
        let values = if holds {
            test.values
        } else {
            test.values.complement()
        };
        let sum = pilot.sum_of(test);
        let (Some((first, span)), false) = (test.names.first(), values.allow(sum)) else {
            return MET;
        };
        let line = beat
            .node()
            .tree()
            .node_at(span.start())
            .unwrap_or(beat.node());
        let is_by_chance = |it: u64| if holds { it > 0 } else { it < 100 };
        if test.is_chance() && odds(pilot, line).is_none_or(is_by_chance) {
            return MET;
        }
        // Neither the die nor the calendar can be made to suit.
        let is_fixed = match &**first {
            "random" => true,
            "year" => values.distance(sum.saturating_add(1)) > values.distance(sum),
            _ => false,
        };
        let is_for_play = |name: &str| {
            let is_granted =
                name.starts_with(LICENSE_PREFIX) && !self.story.assignments(name).is_empty();
            condition::follows_play(name) && !is_granted && !name.starts_with(PLUGIN_PREFIX)
        };
        if !(is_fixed && test.names.len() == 1) && test.names.iter().any(|it| is_for_play(&it.0)) {
            return assumption(line, holds);
        }
        let ways = self.ways(pilot, test, values);
        if ways.is_empty() {
            let (mission, sense) = (beat.name(), if holds { "needs" } else { "fails on" });
            let lack = match test.is_chance() {
                true => "no roll of the dice suits".to_owned(),
                false => format!("that is {sum} and nothing changes it to suit"),
            };
            let reason = format!("\"{mission}\" {sense} `{}`, but {lack}", line.text());
            return Need::stuck(reason, Some(Arc::clone(first)));
        }
        Need::Any(ways)
    }

    /// The steps that bring the sum of a test's conditions nearer to `values`.
    fn ways(&self, pilot: &Pilot, test: &'a Test, values: Values) -> Vec<Need<'a>> {
        let (sum, mut ways) = (pilot.sum_of(test), Vec::new());
        for (name, _) in &test.names {
            let old = pilot.value(name).unwrap_or(0);
            let helps = |way: &Way| {
                let after = way
                    .change
                    .applied(old)
                    .map(|new| sum.wrapping_sub(old).wrapping_add(new));
                after.is_none_or(|it| values.distance(it) < values.distance(sum))
            };
            // Any answer counts as an offer, so the walk may pick whichever suits the rest.
            let is_any_answer = matches!(
                self.story.owner(name),
                Some((_, Some(MissionState::Offered)))
            );
            for way in self.story.changes(name).iter().filter(|it| helps(it)) {
                let moments: &[_] = match way.moment {
                    Moment::Accept if is_any_answer && !way.is_written() => {
                        &[Moment::Offer, Moment::Accept]
                    }
                    _ => &[way.moment],
                };
                ways.extend(
                    moments
                        .iter()
                        .map(|&it| Need::Step((way.beat, it), Want::Value(test, values))),
                );
            }
        }
        ways
    }
}

fn assumption(line: Node<'_>, holds: bool) -> Need<'static> {
    Need::Assume(if holds {
        line.text().to_owned()
    } else {
        format!("not ( {} )", line.text())
    })
}

/// Whether the pilot can make a mission fail with no help from the story.
fn can_be_botched(beat: Beat<'_>) -> bool {
    use MissionKey::{Cargo, Deadline, DeadlineDate, Npc, Passengers};
    beat.mission()
        .is_some_and(|it| it.has(&[Cargo, Deadline, DeadlineDate, Npc, Passengers]))
}
