//! One try at playing up to a goal.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;
use skywright_analysis::story::Moment;
use skywright_script::Library;

use super::estimate::{Estimate, is_choice};
use super::need::{Need, Needs, Obstacle, Want};
use super::wishes::{WishList, Wishes};
use super::world::Props;
use super::{Milestone, World};
use crate::Verdict;
use crate::why::demands;

/// A walk gives up after looking at this many needs.
const MOST_MOVES: usize = 5000;

/// What earlier walks have taught.
#[derive(Default)]
pub(super) struct Lessons {
    /// To be reached before all else, the last first.
    urgent: Vec<Milestone>,
    shunned: FxHashSet<Milestone>,
}

/// A step that has shut out a later one.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    culprit: Milestone,
    victim: Milestone,
}

pub(super) struct Failure {
    pub(super) reason: String,
    pub(super) clash: Option<Clash>,
}

impl Lessons {
    /// Says whether there was anything new to learn.
    pub(super) fn learn(&mut self, Clash { culprit, victim }: Clash, goal: Milestone) -> bool {
        if victim != goal && !self.urgent.contains(&victim) {
            self.urgent.push(victim);
            return true;
        }
        self.shunned.insert(culprit)
    }
}

/// A milestone that is being worked toward.
struct Errand<'a> {
    milestone: Milestone,
    want: Want<'a>,
    before: Rc<World>,
    /// The beats that had been played by then, and how many errands had come to nothing.
    had: FixedBitSet,
    dead_ends: usize,
}

/// What to do about a need.
#[derive(Default)]
struct Course<'a> {
    cost: usize,
    next: Option<(Milestone, Want<'a>)>,
    assumes: Vec<String>,
}

pub(super) struct Walk<'a, 'w> {
    needs: &'w Needs<'a>,
    estimate: &'w Estimate<'a>,
    lessons: &'w Lessons,
    library: Library,
    world: Rc<World>,
    errands: Vec<Errand<'a>>,
    /// The milestones of the errands, those that have come to nothing, and those that are shunned.
    closed: FxHashSet<Milestone>,
    /// Those that have come to nothing, in order.
    dead_ends: Vec<Milestone>,
    wishes: WishList<'a>,
    /// The beats that have been played, as the estimate numbers them.
    had: FixedBitSet,
    failure: Option<Failure>,
}

impl<'a, 'w> Walk<'a, 'w> {
    pub(super) fn new(
        needs: &'w Needs<'a>,
        estimate: &'w Estimate<'a>,
        lessons: &'w Lessons,
        start: &World,
    ) -> Self {
        Self {
            needs,
            estimate,
            lessons,
            library: Library::default(),
            world: Rc::new(start.clone()),
            errands: Vec::new(),
            closed: lessons.shunned.clone(),
            dead_ends: Vec::new(),
            wishes: WishList::default(),
            had: FixedBitSet::new(),
            failure: None,
        }
    }

    /// Reaches each goal in turn. The last is not played, but only recorded.
    pub(super) fn to(mut self, goals: &[Milestone]) -> Result<World, Failure> {
        let story = self.needs.story;
        for beat in goals.iter().flat_map(|&it| self.estimate.beats(it)) {
            self.wishes.add(story.beat(beat));
        }
        let mut agenda: Vec<_> = goals
            .iter()
            .rev()
            .chain(&self.lessons.urgent)
            .copied()
            .collect();
        for _ in 0..MOST_MOVES {
            let Some(errand) = self.errands.last() else {
                let Some(next) = agenda.pop() else { break };
                if agenda.is_empty() || !self.world.latest.contains_key(&next) {
                    self.begin(next, Want::Itself);
                }
                continue;
            };
            let (milestone, is_last) = (
                errand.milestone,
                agenda.is_empty() && self.errands.len() == 1,
            );
            if !is_last && self.is_served(errand) {
                self.finish();
                continue;
            }
            match self.course(&self.needs.of(&self.world, milestone)) {
                Ok(Course {
                    next: Some((cause, want)),
                    ..
                }) => self.begin(cause, want),
                Ok(Course { assumes, .. }) if is_last => {
                    let mut world = Rc::unwrap_or_clone(self.world);
                    world.credit(story, story.beat(milestone.0));
                    world.record(milestone, true);
                    let step = world.played.len() - 1;
                    world.played[step].assumes =
                        [assumes, unmet_demands(&world, self.needs, milestone)].concat();
                    return Ok(world);
                }
                Ok(Course { assumes, .. }) => self.play(assumes),
                Err(obstacle) => self.give_up(obstacle),
            }
        }
        let reason = format!("the search stopped after {MOST_MOVES} moves");
        Err(self.failure.unwrap_or(Failure {
            reason,
            clash: None,
        }))
    }

    fn begin(&mut self, milestone: Milestone, want: Want<'a>) {
        self.closed.insert(milestone);
        self.errands.push(Errand {
            milestone,
            want,
            before: Rc::clone(&self.world),
            had: self.had.clone(),
            dead_ends: self.dead_ends.len(),
        });
        self.wishes.add(self.needs.story.beat(milestone.0));
    }

    fn finish(&mut self) {
        if let Some(Errand { milestone, .. }) = self.errands.pop() {
            self.closed.remove(&milestone);
            if let Some(bit) = self.estimate.bit(milestone.0) {
                self.had.grow_and_insert(bit);
            }
        }
    }

    /// Takes back all that was done for the last errand, and leaves it closed.
    fn give_up(&mut self, obstacle: Option<Obstacle>) {
        let Some(errand) = self.errands.pop() else {
            return;
        };
        if let Some(Obstacle { reason, condition }) = obstacle {
            let clash = condition.and_then(|it| self.clash(&errand, &it));
            if clash.is_some() || self.failure.as_ref().is_none_or(|it| it.clash.is_none()) {
                let after = clash.map(|it| {
                    format!("after \"{}\", ", self.needs.story.beat(it.culprit.0).name())
                });
                self.failure = Some(Failure {
                    reason: after.unwrap_or_default() + &reason,
                    clash,
                });
            }
        }
        // What came to nothing after steps that are now taken back may yet come to something.
        if !Rc::ptr_eq(&self.world, &errand.before) {
            for milestone in self.dead_ends.drain(errand.dead_ends..) {
                self.closed.remove(&milestone);
            }
        }
        self.dead_ends.push(errand.milestone);
        (self.world, self.had) = (errand.before, errand.had);
    }

    /// The step that is to blame for an errand's being stuck on a condition, if one is.
    fn clash(&self, errand: &Errand<'_>, condition: &str) -> Option<Clash> {
        let writer = |name| {
            let step = self.world.writer(self.needs.story, name)?;
            Some(self.world.played[step].milestone)
        };
        if !self.world.latest.contains_key(&errand.milestone) {
            return Some(Clash {
                culprit: writer(condition)?,
                victim: errand.milestone,
            });
        }
        // It is wanted again because its mission has moved on, and what wants it came too late.
        let Want::Value(test, _) = errand.want else {
            return None;
        };
        let culprit = writer(&test.names.first()?.0)?;
        (culprit.0 == errand.milestone.0 && culprit != errand.milestone).then_some(Clash {
            culprit,
            victim: self.errands.last()?.milestone,
        })
    }

    /// Whether what an errand is for has come about since it began.
    fn is_served(&self, errand: &Errand<'_>) -> bool {
        let (before, now) = (&errand.before, &self.world);
        match errand.want {
            Want::Itself => {
                before.latest.get(&errand.milestone) != now.latest.get(&errand.milestone)
            }
            Want::Cause(beat) => before.caused.get(&beat) != now.caused.get(&beat),
            Want::Value(test, values) => {
                let distance = |world: &World| values.distance(world.pilot.sum_of(test));
                distance(now) < distance(before)
            }
        }
    }

    fn play(&mut self, assumes: Vec<String>) {
        let Some(&Errand {
            milestone, want, ..
        }) = self.errands.last()
        else {
            return;
        };
        let (story, beat) = (self.needs.story, self.needs.story.beat(milestone.0));
        let assumes = [assumes, unmet_demands(&self.world, self.needs, milestone)].concat();
        let pursued: Vec<_> = self.errands.iter().map(|it| it.milestone.0).collect();
        let mut props = Props {
            story,
            library: &mut self.library,
            wishes: Wishes {
                story,
                list: &self.wishes,
                pursued: &pursued,
                want,
            },
        };
        let world = Rc::make_mut(&mut self.world);
        let step = world.play(&mut props, milestone);
        if let Some(step) = step {
            world.played[step].assumes.splice(..0, assumes);
        }
        if step.is_some() && self.errands.last().is_some_and(|it| self.is_served(it)) {
            return self.finish();
        }
        let reason = format!(
            "no way through \"{}\" gives what is needed of it",
            beat.name()
        );
        self.give_up(Some(Obstacle {
            reason,
            condition: None,
        }));
    }

    /// Fails with no obstacle if the only ways are closed.
    fn course(&self, need: &Need<'a>) -> Result<Course<'a>, Option<Obstacle>> {
        /// What a step that the estimate did not foresee is taken to cost, unless it is under way.
        const UNFORESEEN: usize = 50;
        match need {
            Need::Stuck(obstacle) => Err(Some(obstacle.clone())),
            Need::Assume(line) => Ok(Course {
                cost: 1,
                next: None,
                assumes: vec![line.clone()],
            }),
            &Need::Step(milestone, _)
                if self.closed.contains(&milestone) || self.estimate.is_out_of_reach(milestone) =>
            {
                Err(None)
            }
            &Need::Step(milestone, want) => {
                let is_underway = milestone.1.follows_acceptance()
                    && self.world.is_active(self.needs.story.beat(milestone.0));
                let cost = self
                    .estimate
                    .cost(milestone, &self.had)
                    .unwrap_or(if is_underway { 0 } else { UNFORESEEN });
                Ok(Course {
                    cost,
                    next: Some((milestone, want)),
                    assumes: Vec::new(),
                })
            }
            Need::Any(parts) => {
                let courses = parts.iter().map(|it| self.course(it));
                courses
                    .min_by_key(|it| {
                        it.as_ref()
                            .map_or_else(|it| usize::MAX - usize::from(it.is_some()), |it| it.cost)
                    })
                    .unwrap_or(Err(None))
            }
            Need::All(parts) => {
                let courses: Vec<_> = parts
                    .iter()
                    .map(|it| self.course(it).map(|course| (is_choice(it), course)))
                    .collect::<Result<_, _>>()?;
                // The nearest goes first, as it would in the story. A choice waits, since it may then be free.
                let steps = courses.iter().filter(|it| it.1.next.is_some());
                let next = steps
                    .min_by_key(|(is_choice, it)| (*is_choice, it.cost))
                    .and_then(|it| it.1.next);
                let cost = courses.iter().map(|it| it.1.cost).sum();
                Ok(Course {
                    cost,
                    next,
                    assumes: courses.into_iter().flat_map(|it| it.1.assumes).collect(),
                })
            }
        }
    }
}

/// The lines of a mission's first actions that the pilot could not do, such as `require`.
fn unmet_demands(world: &World, needs: &Needs<'_>, (beat, moment): Milestone) -> Vec<String> {
    if moment.follows_acceptance() || moment == Moment::Happen {
        return Vec::new();
    }
    let clauses = demands(&world.pilot, needs.story.beat(beat))
        .into_iter()
        .flat_map(|it| {
            if it.parts.is_empty() {
                vec![it]
            } else {
                it.parts
            }
        });
    clauses
        .filter(|it| it.verdict == Verdict::False)
        .map(|it| it.text)
        .collect()
}
