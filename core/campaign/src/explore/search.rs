//! Choosing what to aim for next, and where to start from.
//!
//! Runs are made in rounds. Those of one round see only what earlier rounds have found, and are
//! merged in order, so the outcome does not depend on how many threads share them.

use std::collections::{BTreeSet, VecDeque};
use std::hash::BuildHasher;
use std::sync::Arc;

use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use skywright_analysis::story::{Beat, Gate, Moment, Way};
use skywright_script::{Goal, Route, StepKind};
use skywright_syntax::Tree;

use super::aims::{Aim, aims};
use super::catalog::{Catalog, Milestone, Sight};
use super::prospects::Prospects;
use super::pursuit::{is_met, names};
use super::run::{Checkpoint, Harvest, Move, MoveKind, Run, Trail};
use super::{Progress, Settings};
use crate::Pilot;

const RUNS_IN_A_ROUND: u64 = 32;
/// The most moves of one run.
const ALLOWANCE: u64 = 20_000;
pub(super) const MOST_TRIES: u8 = 4;

pub(super) struct Search<'a> {
    pub(super) catalog: &'a Catalog<'a>,
    pub(super) settings: Settings,
    pub(super) progress: &'a Progress,
    pub(super) start: Arc<Checkpoint>,
    pub(super) harvest: Harvest,
    /// Those that have not been met.
    pub(super) aims: Vec<Aim>,
    pub(super) work: u64,
    /// Whether it has stopped with aims that are still worth a try.
    pub(super) is_cut_short: bool,
    runs: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        catalog: &'a Catalog<'a>,
        mut pilot: Pilot,
        settings: Settings,
        progress: &'a Progress,
    ) -> Self {
        let first = Move {
            kind: MoveKind::Deed,
            text: format!("Begin as {}", pilot.summary()),
            spot: None,
        };
        pilot.trace_mut();
        pilot.resume(false);
        pilot.prompts.clear();
        Self {
            catalog,
            settings,
            progress,
            aims: aims(catalog, &Prospects::new(catalog, &pilot)),
            start: Arc::new(Checkpoint {
                pilot,
                moves: Trail::unit(Arc::new(first)),
            }),
            harvest: Harvest::default(),
            work: 0,
            is_cut_short: false,
            runs: 0,
        }
    }

    pub(super) fn run(&mut self) {
        loop {
            self.aims
                .retain(|it| !self.harvest.sights.contains(&it.sight));
            self.thin();
            let left = self.settings.budget - self.work;
            let round = self.pick((left / ALLOWANCE).clamp(1, RUNS_IN_A_ROUND) as usize);
            if round.is_empty() || left == 0 || self.progress.is_cancelled() {
                self.is_cut_short = !round.is_empty();
                return;
            }
            let numbered = round.par_iter().enumerate();
            let results = numbered.map(|(number, &aim)| {
                let (harvest, work, setback) = self.play(
                    &self.aims[aim],
                    self.runs + number as u64,
                    left.min(ALLOWANCE),
                );
                (harvest, vec![(work, setback)])
            });
            // Runs find much the same, so merging them as they end takes far less memory.
            let (harvest, outcomes) =
                results.reduce(Default::default, |mut all, (harvest, more)| {
                    all.0.absorb(harvest);
                    all.1.extend(more);
                    all
                });
            self.harvest.absorb(harvest);
            for (aim, (work, setback)) in round.iter().zip(outcomes) {
                (self.work, self.runs) = (self.work + work, self.runs + 1);
                // A run that the budget has cut short tells nothing.
                if self.work < self.settings.budget && !self.progress.is_cancelled() {
                    let aim = &mut self.aims[*aim];
                    aim.setback = match aim.tries {
                        0 => setback,
                        _ => setback.and(aim.setback.take()),
                    };
                    aim.tries += 1;
                }
            }
        }
    }

    /// Only an aim's first try starts from its own mission's acceptance.
    fn thin(&mut self) {
        let catalog = self.catalog;
        let open = self.aims.iter().filter(|it| it.tries == 0);
        let open = FxHashSet::from_iter(open.map(|it| it.milestone.0));
        self.harvest.thin(|milestone @ (id, moment)| {
            moment == Moment::Accept && open.contains(&id) || catalog.leads_on(milestone)
        });
    }

    /// The aims that have been tried least, and at most one of each mission.
    fn pick(&self, most: usize) -> Vec<usize> {
        let (mut round, mut beats) = (Vec::new(), BTreeSet::new());
        for tries in 0..MOST_TRIES {
            for (index, aim) in self
                .aims
                .iter()
                .enumerate()
                .filter(|it| it.1.tries == tries)
            {
                if round.len() < most && !beats.contains(&aim.milestone.0) && self.is_ripe(aim) {
                    beats.insert(aim.milestone.0);
                    round.push(index);
                }
            }
            if !round.is_empty() {
                break;
            }
        }
        round
    }

    /// Whether all that comes just before an aim has been reached.
    pub(super) fn is_ripe(&self, aim: &Aim) -> bool {
        let (catalog, harvest, (id, moment)) = (self.catalog, &self.harvest, aim.milestone);
        let (beat, has) = (catalog.story.beat(id), |it| harvest.sights.contains(&it));
        if let Sight::Entered(number, step) | Sight::Shown(number, step) = aim.sight {
            let graph = catalog.speeches[number]
                .conversation
                .as_ref()
                .map(|it| &it.graph);
            let before = graph
                .into_iter()
                .flat_map(|it| it.neighbors_directed(NodeIndex::new(step), Incoming));
            let mut steps = before.map(NodeIndex::index).chain([step]);
            return steps.any(|it| has(Sight::Entered(number, it)));
        }
        let is_open = |it: &Way| catalog.is_assumed(it) || harvest.has((it.beat, it.moment));
        let mut may_hold = |leaf: &Goal| {
            names(leaf)
                .any(|it| !catalog.is_of_story(it) || catalog.story.changes(it).iter().any(is_open))
                || is_met(&self.start.pilot, leaf, beat.node().tree())
        };
        match moment {
            Moment::Happen => {
                beat.causes().is_empty() || beat.is_dated() || beat.causes().iter().any(is_open)
            }
            Moment::Accept | Moment::Offer => beat
                .gate(Gate::Offer)
                .is_none_or(|it| it.holds(&mut may_hold)),
            Moment::Decline | Moment::Defer => harvest.has((id, Moment::Offer)),
            _ => harvest.has((id, Moment::Accept)),
        }
    }

    fn play(&self, aim: &Aim, number: u64, allowance: u64) -> (Harvest, u64, Option<String>) {
        let seed = FxBuildHasher.hash_one((self.settings.seed, number));
        let guards = self.guards(aim, seed);
        let start = self.start_for(aim, &guards);
        let mut run = Run::new(
            self.catalog,
            &self.harvest,
            start,
            seed,
            allowance,
            self.progress,
        );
        run.is_first_try = aim.tries == 0;
        run.guards = &guards;
        let setback = run.reach(aim.milestone).err();
        (run.harvest, run.work, setback)
    }

    /// Each try goes back to another point, since what bars an aim may have been decided long before.
    fn start_for(&self, aim: &Aim, guards: &[(Goal, &Tree)]) -> &Arc<Checkpoint> {
        let (harvest, (id, moment)) = (&self.harvest, aim.milestone);
        let beat = self.catalog.story.beat(id);
        let gates = beat.gates().map(|it| it.1);
        let accepted = harvest.aftermaths.get(&(id, Moment::Accept));
        let accepted = accepted.filter(|it| {
            it.pilot
                .missions()
                .iter()
                .any(|it| it.name == *beat.name() && !it.has_failed)
        });
        let doorstep = harvest.doorsteps.get(&id);
        let latest = || {
            let causes = self.causes(beat, beat.gate(Gate::Offer).into_iter(), true);
            let after = causes.iter().filter_map(|it| harvest.aftermaths.get(it));
            after
                .filter(|it| !it.pilot.is_dead)
                .max_by_key(|it| it.moves.len())
        };
        let earliest = || {
            let causes = self.causes(beat, gates.chain(guards.iter().map(|it| &it.0)), false);
            let before = causes.iter().filter_map(|it| harvest.doorsteps.get(&it.0));
            before.chain(doorstep).min_by_key(|it| it.moves.len())
        };
        let start = match aim.tries {
            0 => accepted
                .filter(|_| moment.follows_acceptance())
                .or(doorstep)
                .or_else(latest),
            1 => earliest(),
            2 => None,
            _ => doorstep.or_else(latest),
        };
        start.unwrap_or(&self.start)
    }

    /// The milestones that set off a beat, or change what some goals test.
    pub(super) fn causes<'g>(
        &self,
        beat: Beat<'_>,
        goals: impl Iterator<Item = &'g Goal>,
        must_be_set: bool,
    ) -> Vec<Milestone> {
        let tests = goals.flat_map(Goal::tests).map(|it| it.0);
        let tests = tests.filter(|it| !must_be_set || !it.values.allow(0));
        let names = tests
            .flat_map(|it| &it.names)
            .filter(|it| self.catalog.is_of_story(&it.0));
        let ways = names.flat_map(|it| self.catalog.story.changes(&it.0));
        let own = beat
            .causes()
            .iter()
            .copied()
            .filter(|_| beat.mission().is_none());
        ways.chain(own).map(|it| (it.beat, it.moment)).collect()
    }

    /// The tests on one path from the start of a conversation to the step that is aimed for.
    fn guards(&self, aim: &Aim, seed: u64) -> Vec<(Goal, &'a Tree)> {
        let (Sight::Entered(number, step) | Sight::Shown(number, step)) = aim.sight else {
            return Vec::new();
        };
        let speech = &self.catalog.speeches[number];
        let Some(graph) = speech.conversation.as_ref().map(|it| &it.graph) else {
            return Vec::new();
        };
        let end = NodeIndex::new(step);
        let (mut onward, mut queue) = (FxHashMap::default(), VecDeque::from([end]));
        while let Some(step) = queue.pop_front() {
            let mut ways = Vec::from_iter(graph.edges_directed(step, Incoming));
            ways.sort_by_key(|it| FxBuildHasher.hash_one((seed, it.id())));
            for way in ways {
                let from = way.source();
                if from != end
                    && !onward.contains_key(&from)
                    && self
                        .harvest
                        .sights
                        .contains(&Sight::Entered(number, from.index()))
                {
                    onward.insert(from, (step, way.weight().route));
                    queue.push_back(from);
                }
            }
        }
        let (mut goals, mut at) = (Vec::new(), Some(NodeIndex::new(0)));
        while let Some(index) = at {
            let (step, way) = (&graph[index], onward.get(&index));
            let tests = [step.to_display(), step.to_activate()]
                .into_iter()
                .flatten();
            match way.map(|it| it.1) {
                Some(Route::IfTrue) => goals.push(Goal::parse(step.node)),
                Some(Route::IfFalse) => goals.push(Goal::parse(step.node).negated()),
                Some(Route::IfHidden) => goals.extend(tests.map(|it| Goal::parse(it).negated())),
                // A paragraph that runs on is passed whether or not it is shown.
                Some(_)
                    if matches!(step.kind, StepKind::Text(_))
                        && graph.edges(index).count() == 1 => {}
                _ => goals.extend(tests.map(Goal::parse)),
            }
            at = way.map(|it| it.0);
        }
        goals
            .into_iter()
            .map(|it| (it, speech.node.tree()))
            .collect()
    }
}
