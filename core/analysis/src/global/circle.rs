//! Missions and events that wait for each other.
//!
//! Every doubt is settled in the story's favour: a test is taken to hold once anything that could
//! change it is within reach, or if nothing could. What stays out of reach is so held back only by a
//! circle.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;
use skywright_schema::{Kind, condition};
use skywright_script::{Goal, Test};
use skywright_syntax::Span;

use super::{Context, Subject};
use crate::Code;
use crate::findings::{Findings, listed, quoted};
use crate::story::{Beat, BeatId, Change, Gate, Moment, Story, Way};

/// A test that is part of a circle.
pub(super) struct Wait<'a> {
    file: usize,
    span: Span,
    condition: &'a str,
    /// The names of the other beats in the circle, or the first few.
    others: String,
    mission: &'a str,
}

pub(super) fn waits<'a, 'b>(context: &'b Context<'a>) -> &'b [Wait<'a>] {
    let find = || Reach::of(context.story()).waits();
    context.circles.get_or_init(find)
}

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for wait in waits(context).iter().filter(|it| it.file == subject.number) {
        findings.report(Code::CircularWait, wait.span, || {
            let (condition, mission) = (quoted(wait.condition), quoted(wait.mission));
            match wait.others.as_str() {
                "" => format!("only {mission} itself brings about {condition}, and not before this holds"),
                others => format!("{mission} waits for {condition}, which waits for it in turn, through {others}; let one go first"),
            }
        });
    }
}

/// A mission passes these in turn. Any other beat has only the first.
const GATES: [Gate; 3] = [Gate::Offer, Gate::Accept, Gate::Complete];

/// Numbers a beat and one of its gates.
type Stage = usize;

fn stage_of(way: &Way) -> Stage {
    let passed = match way.moment {
        Moment::Complete => 2,
        moment => usize::from(moment == Moment::Accept || moment.follows_acceptance()),
    };
    way.beat.0 * GATES.len() + passed
}

struct Reach<'a> {
    story: &'a Story,
    /// What each stage waits for, unless that is nothing or never holds.
    gates: Vec<Option<&'a Goal>>,
    /// Each condition that is waited for. Stages are tied to it and not to each other, since many may
    /// set and many may test the same one.
    conditions: FxHashMap<&'a str, Condition>,
    /// By the number of a stage or a condition.
    is_reached: Vec<bool>,
}

struct Condition {
    /// Follows the numbers of the stages.
    number: usize,
    /// The stages that could move it from 0.
    makers: Vec<Stage>,
}

impl<'a> Reach<'a> {
    fn of(story: &'a Story) -> Self {
        let count = story.beats().len() * GATES.len();
        let mut reach = Self {
            story,
            gates: Vec::from_iter(
                story
                    .beats()
                    .flat_map(|beat| GATES.map(|it| beat.gate(it).filter(|it| !it.is_never()))),
            ),
            conditions: FxHashMap::default(),
            is_reached: vec![false; count],
        };
        let mut waiting = vec![Vec::new(); count];
        for stage in 0..count {
            for (name, _) in reach.tests(stage).flat_map(|it| &it.names) {
                reach.conditions.entry(name).or_insert_with(|| {
                    let (number, makers) = (waiting.len(), makers(story, name));
                    makers.iter().for_each(|&it| waiting[it].push(number));
                    waiting.push(Vec::new());
                    reach.is_reached.push(makers.is_empty());
                    Condition { number, makers }
                });
            }
            for (cause, _) in reach.causes(stage) {
                waiting[cause].push(stage);
            }
        }
        let mut queue = VecDeque::from_iter(0..count);
        let mut is_queued = Vec::from_iter((0..waiting.len()).map(|it| it < count));
        while let Some(next) = queue.pop_front() {
            is_queued[next] = false;
            // A condition is woken only by one of its makers.
            if !reach.is_reached[next] && (next >= count || reach.is_open(next)) {
                reach.is_reached[next] = true;
                let woken = waiting[next]
                    .iter()
                    .filter(|&&it| !std::mem::replace(&mut is_queued[it], true));
                queue.extend(woken);
            }
        }
        reach
    }

    fn stage_count(&self) -> usize {
        self.is_reached.len() - self.conditions.len()
    }

    fn beat(&self, stage: Stage) -> Beat<'a> {
        self.story.beat(BeatId(stage / GATES.len()))
    }

    /// The tests of a stage that do not hold from the start.
    fn tests(&self, stage: Stage) -> impl Iterator<Item = &'a Test> + use<'a> {
        let tests = self.gates[stage].into_iter().flat_map(Goal::tests);
        tests.map(|(test, _)| test).filter(|it| !it.values.allow(0))
    }

    /// The stages of which one must come before, whatever the conditions.
    fn forerunners(&self, stage: Stage) -> Vec<Stage> {
        let beat = self.beat(stage);
        match stage % GATES.len() {
            0 if beat.kind() == Kind::Event && !beat.is_dated() => {
                beat.causes().iter().map(stage_of).collect()
            }
            0 => Vec::new(),
            _ => vec![stage - 1],
        }
    }

    /// Each stage and condition that this one still waits for, the latter with its name in the test.
    fn causes(&self, stage: Stage) -> Vec<(Stage, Option<(&'a str, Span)>)> {
        let forerunners = self.forerunners(stage).into_iter().map(|it| (it, None));
        let names = self
            .tests(stage)
            .filter(|it| !self.may_hold(it))
            .flat_map(|it| &it.names);
        let conditions =
            names.map(|(name, span)| (self.conditions[&**name].number, Some((&**name, *span))));
        forerunners
            .chain(conditions)
            .filter(|&(it, _)| !self.is_reached[it])
            .collect()
    }

    fn is_any_reached(&self, stages: &[Stage]) -> bool {
        stages.is_empty() || stages.iter().any(|&it| self.is_reached[it])
    }

    fn may_hold(&self, test: &Test) -> bool {
        test.values.allow(0)
            || test
                .names
                .iter()
                .any(|(name, _)| self.is_reached[self.conditions[&**name].number])
    }

    fn is_open(&self, stage: Stage) -> bool {
        let mut leaf = |goal: &Goal| !matches!(goal, Goal::Test(test) if !self.may_hold(test));
        self.is_any_reached(&self.forerunners(stage))
            && self.gates[stage].is_none_or(|it| it.holds(&mut leaf))
    }

    /// The tests in circles that wait for nothing outside them. All else is held up by those.
    fn waits(&self) -> Vec<Wait<'a>> {
        let is_stuck = |&number: &usize| !self.is_reached[number];
        let tests = (0..self.stage_count()).filter(is_stuck).flat_map(|stage| {
            self.causes(stage)
                .into_iter()
                .map(move |(cause, name)| (stage as u32, cause as u32, name))
        });
        let conditions = self.conditions.values().filter(|it| is_stuck(&it.number));
        let settings = conditions
            .flat_map(|it| (it.makers.iter()).map(|&maker| (it.number as u32, maker as u32, None)));
        let graph = DiGraph::<(), _>::from_edges(tests.chain(settings));
        let mut circle_of = vec![0; graph.node_count()];
        let mut circles = kosaraju_scc(&graph);
        for (number, circle) in circles.iter_mut().enumerate() {
            circle.sort_unstable();
            circle.iter().for_each(|it| circle_of[it.index()] = number);
        }
        let mut waits = Vec::new();
        for (number, circle) in circles.iter().enumerate() {
            let edges = || circle.iter().flat_map(|&it| graph.edges(it));
            if edges().all(|it| circle_of[it.target().index()] == number) {
                let tests = edges().filter_map(|it| Some((it.source(), (*it.weight())?)));
                waits.extend(
                    tests.filter_map(|(stage, name)| self.wait(stage.index(), name, circle)),
                );
            }
        }
        waits.sort_by_key(|it| (it.file, it.span));
        waits.dedup_by_key(|it| (it.file, it.span));
        waits
    }

    fn wait(
        &self,
        stage: Stage,
        (condition, span): (&'a str, Span),
        circle: &[NodeIndex],
    ) -> Option<Wait<'a>> {
        /// Naming every member to every other would take quadratic time.
        const MOST_NAMED: usize = 30;
        let beat = self.beat(stage);
        let is_own = self
            .story
            .owner(condition)
            .is_some_and(|(it, _)| it.id() == beat.id());
        let mut others: Vec<_> = circle
            .iter()
            .take(MOST_NAMED)
            .filter(|it| it.index() < self.stage_count())
            .map(|it| self.beat(it.index()))
            .collect();
        others.dedup_by_key(|it| it.id());
        others.retain(|it| it.id() != beat.id());
        // A mission that waits for its own state to be offered has a rule of its own.
        (!is_own || !stage.is_multiple_of(GATES.len())).then(|| Wait {
            file: beat.file_number(),
            span,
            condition,
            others: listed(others.iter().map(|it| &**it.name())),
            mission: beat.name(),
        })
    }
}

fn makers(story: &Story, name: &str) -> Vec<Stage> {
    if condition::follows_play(name) {
        return Vec::new();
    }
    let can_set = |way: &&Way| match way.change {
        Change::To(0) => false,
        Change::By(amount) => amount > 0 || way.is_written(),
        _ => true,
    };
    story
        .changes(name)
        .iter()
        .filter(can_set)
        .map(stage_of)
        .collect()
}
