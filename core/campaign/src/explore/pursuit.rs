//! Working back from a milestone or a set of conditions to what can be done now.

use std::sync::Arc;

use skywright_analysis::story::{Beat, Gate, Moment, Way};
use skywright_schema::Kind;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_script::{Goal, Test, Values, is_chance};
use skywright_syntax::{Node, Tree};

use super::assumptions::{is_of_calendar, nearest};
use super::catalog::{Milestone, Sight};
use super::run::{Outcome, Run};
use crate::hold::Load;
use crate::why::{odds, odds_if};
use crate::{Origin, Pilot};

/// How many milestones may wait for one another. Longer chains are played in several runs.
const DEEPEST: usize = 1000;

/// The tests that a part of a goal makes or, if it is opaque, one for each condition that it reads.
pub(super) fn reads(leaf: &Goal) -> &[Test] {
    match leaf {
        Goal::Test(test) => std::slice::from_ref(test),
        Goal::Opaque { reads, .. } => reads,
        Goal::All(_) | Goal::Any(_) => &[],
    }
}

pub(super) fn names(leaf: &Goal) -> impl Iterator<Item = &Arc<str>> {
    reads(leaf).iter().flat_map(|it| &it.names).map(|it| &it.0)
}

/// Whether a goal holds, whatever the dice say. `tree` is what it was read from.
pub(super) fn is_met(pilot: &Pilot, goal: &Goal, tree: &Tree) -> bool {
    goal.holds(&mut |leaf| match leaf {
        _ if names(leaf).any(|it| is_chance(it) && !pilot.has_fixed(it)) => false,
        Goal::Test(test) => test.values.allow(pilot.sum_of(test)),
        &Goal::Opaque { line, holds, .. } => {
            odds(pilot, tree.node(line)).is_some_and(|it| (it > 0) == holds)
        }
        Goal::All(_) | Goal::Any(_) => true,
    })
}

/// Whether a way may bring the sum of a test's conditions nearer to what it asks for.
pub(super) fn helps(pilot: &Pilot, way: &Way, name: &str, test: &Test) -> bool {
    let (sum, old) = (pilot.sum_of(test), pilot.value(name).unwrap_or(0));
    way.change.applied(old).is_none_or(|new| {
        let after = sum.wrapping_sub(old).wrapping_add(new);
        test.values.distance(after) < test.values.distance(sum)
    })
}

impl Run<'_> {
    /// Makes a milestone come, once more.
    pub(super) fn reach(&mut self, milestone: Milestone) -> Outcome {
        let (beat, before) = (self.catalog.story.beat(milestone.0), self.count(milestone));
        if self.pursued.contains(&milestone) {
            return Err(format!("\"{}\" waits for itself", beat.name()));
        } else if self.given_up.contains(&milestone) || self.pursued.len() > DEEPEST {
            return Err(format!("play has found no way through \"{}\"", beat.name()));
        }
        self.spend(1)?;
        let (wishes, fixed) = (self.wishes.len(), self.pilot.fixed().len());
        let guards = if self.pursued.is_empty() {
            self.guards
        } else {
            &[]
        };
        self.pursued.push(milestone);
        guards.iter().for_each(|it| self.wish_for(&it.0));
        let outcome = self.work_toward(beat, milestone.1, guards);
        self.pursued.pop();
        self.wishes.truncate(wishes);
        self.pilot.release(fixed);
        if self.count(milestone) > before {
            return Ok(());
        }
        self.given_up.insert(milestone);
        outcome.and(Err(format!(
            "play has done all that \"{}\" asks for, to no effect",
            beat.name()
        )))
    }

    fn work_toward(&mut self, beat: Beat<'_>, moment: Moment, guards: &[(Goal, &Tree)]) -> Outcome {
        let template = self.catalog.missions.get(&beat.id());
        let before = self.count((beat.id(), moment));
        // The tests of a ship cannot be worked out for a pilot who has yet to buy one.
        if template.is_some() && self.pilot.flagship().is_none() {
            self.make_room(Load::default())?;
        }
        if moment == Moment::Complete
            && let Some(goal) = beat.gate(Gate::Complete)
        {
            self.wish_for(goal);
        }
        if moment.follows_acceptance() && self.contract(beat).is_none() {
            self.reach((beat.id(), Moment::Accept))?;
        }
        for (goal, tree) in guards {
            // The conversation itself may be what sets the condition.
            _ = self.bring_about(goal, tree);
        }
        if self.count((beat.id(), moment)) > before {
            return Ok(());
        }
        match (template, self.contract(beat)) {
            (None, _) if beat.kind() == Kind::Start => self.begin_anew(beat),
            (None, _) if beat.kind() == Kind::Event => self.await_event(beat),
            (Some(template), _) if template.is_barred(moment) => Err(match beat.bar(moment) {
                Some(bar) => format!("\"{}\" {bar}", beat.name()),
                None => format!("the game drops \"{}\"", beat.name()),
            }),
            (Some(template), _) if !moment.follows_acceptance() => {
                self.seek_offer(template, moment)
            }
            (Some(template), Some(id)) => self.carry_on(template, id, moment),
            _ => Err(format!("\"{}\" is not under way", beat.name())),
        }
    }

    pub(super) fn wish_for(&mut self, goal: &Goal) {
        self.wishes
            .extend(goal.tests().into_iter().map(|it| it.0.clone()));
    }

    /// Makes a goal hold: by playing where the story decides, and else by assuming.
    pub(super) fn bring_about(&mut self, goal: &Goal, tree: &Tree) -> Outcome {
        if is_met(&self.pilot, goal, tree) {
            return Ok(());
        }
        match goal {
            Goal::All(parts) => self.bring_about_all(parts, tree),
            Goal::Any(parts) => {
                let mut parts = Vec::from_iter(parts);
                parts.sort_by_key(|it| self.lateness(it) == 0);
                self.vary(&mut parts);
                let mut outcome = Err("a test says `never`".to_owned());
                for part in parts {
                    outcome = outcome.or_else(|_| self.bring_about(part, tree));
                }
                outcome
            }
            _ if names(goal).any(|it| is_of_calendar(it)) => self.wait_for(&[goal], tree),
            Goal::Test(test) => self.attain(test),
            &Goal::Opaque { line, holds, .. } => self.probe(goal, tree.node(line), holds),
        }
    }

    /// What is played for comes first, since what is assumed may not last.
    fn lateness(&self, part: &Goal) -> u8 {
        match names(part).find(|it| !self.catalog.is_of_story(it)) {
            None => 0,
            Some(_) if names(part).any(|it| is_of_calendar(it)) => 1,
            Some(_) => 2,
        }
    }

    fn bring_about_all(&mut self, parts: &[Goal], tree: &Tree) -> Outcome {
        /// Seeing to one part may undo another.
        const PASSES: usize = 2;
        let mut parts = Vec::from_iter(parts);
        self.vary(&mut parts);
        parts.sort_by_cached_key(|it| self.lateness(it));
        let dates = Vec::from_iter(parts.iter().copied().filter(|it| self.lateness(it) == 1));
        for _ in 0..PASSES {
            for part in &parts {
                match self.lateness(part) {
                    1 => self.wait_for(&dates, tree)?,
                    _ => self.bring_about(part, tree)?,
                }
            }
        }
        match parts.iter().all(|it| is_met(&self.pilot, it, tree)) {
            true => Ok(()),
            false => Err("its tests hold one at a time, but not together".to_owned()),
        }
    }

    fn attain(&mut self, test: &Test) -> Outcome {
        let catalog = self.catalog;
        if let Some((name, _)) = test.names.iter().find(|it| !catalog.is_of_story(&it.0)) {
            return self.assume_test(name, test);
        }
        let wishes = self.wishes.len();
        // It counts for more than all that is wanted later.
        self.wishes.extend(std::iter::repeat_n(test.clone(), 3));
        let outcome = self.play_for(test);
        self.wishes.truncate(wishes);
        outcome
    }

    fn play_for(&mut self, test: &Test) -> Outcome {
        /// Ways in a row that may be taken, and bring nothing.
        const PATIENCE: usize = 4;
        let (catalog, mut setback, mut misses) = (self.catalog, None, 0);
        let distance = |pilot: &Pilot| test.values.distance(pilot.sum_of(test));
        let mut passed = Vec::new();
        while distance(&self.pilot) > 0 {
            let mut ways = Vec::new();
            for (name, _) in &test.names {
                let all = catalog.story.changes(name).into_iter();
                let helpful = all.filter(|it| helps(&self.pilot, it, name, test));
                ways.extend(helpful.map(|it| (name, it)));
            }
            let assumed = ways
                .iter()
                .find(|it| catalog.is_assumed(&it.1))
                .map(|it| it.0);
            ways.retain(|(_, it)| !catalog.is_assumed(it) && self.is_open(it, &passed));
            self.vary(&mut ways);
            // What is under way goes on, and what has worked before is likelier to again.
            let rank = |it: &Way| {
                let is_active = self.contract(catalog.story.beat(it.beat)).is_some();
                let is_refusal = matches!(it.moment, Moment::Fail | Moment::Abort);
                (
                    !self.known.has((it.beat, it.moment)),
                    is_refusal,
                    !is_active,
                )
            };
            let way = ways.iter().map(|it| it.1).min_by_key(rank);
            let way = match (way.filter(|_| misses < PATIENCE), assumed) {
                (_, Some(name)) => return self.assume_test(name, test),
                (Some(way), None) => (way.beat, way.moment),
                (None, None) => {
                    let (name, sum) = (&test.names[0].0, self.pilot.sum_of(test));
                    let lack =
                        || format!("\"{name}\" is {sum}, and nothing left changes it to suit");
                    return Err(setback.unwrap_or_else(lack));
                }
            };
            let before = distance(&self.pilot);
            setback = self.reach(way).err().or(setback);
            self.spend(0)?;
            if distance(&self.pilot) < before {
                misses = 0;
            } else {
                misses += 1;
                passed.push(way);
            }
        }
        Ok(())
    }

    /// Whether a way is worth trying.
    fn is_open(&self, way: &Way, passed: &[Milestone]) -> bool {
        let milestone = (way.beat, way.moment);
        let is_over = self.catalog.missions.get(&way.beat).is_some_and(|it| {
            let is_underway = way.moment.follows_acceptance() && self.contract(it.beat).is_some();
            it.is_barred(way.moment) || it.is_spent(&self.pilot) && !is_underway
        });
        !(is_over || passed.contains(&milestone) || self.pursued.contains(&milestone))
    }

    /// Looks for one condition whose change would make a line come out as wanted, and changes it.
    fn probe(&mut self, goal: &Goal, line: Node<'_>, holds: bool) -> Outcome {
        const STEPS: [i64; 12] = [1, -1, 2, -2, 3, 5, 10, 30, 99, 1000, 100_000, 1_000_000_000];
        const MOST_NAMES: usize = 8;
        let mut tests = Vec::from_iter(reads(goal).iter().take(MOST_NAMES));
        self.vary(&mut tests);
        tests.sort_by_key(|it| !it.is_chance());
        for read in tests {
            let name = &read.names[0].0;
            if is_chance(name) && !self.pilot.has_fixed(name) {
                self.pilot.fix(name, 0);
                self.log_luck();
            }
            let old = self.pilot.value(name).unwrap_or(0);
            let numbers = line
                .tokens()
                .filter_map(|it| it.number())
                .map(|it| it as i64);
            let values = STEPS
                .iter()
                .map(|&it| old.saturating_add(it))
                .chain(numbers);
            let suits = |&value: &i64| {
                odds_if(&self.pilot, line, Some((name, value))).is_some_and(|it| (it > 0) == holds)
            };
            if let Some(new) = [old].into_iter().chain(values).find(suits) {
                let values = match new < old {
                    true => Values::within(i64::MIN, new),
                    false => Values::within(new, i64::MAX),
                };
                let names = read.names.clone();
                if nearest(values, old) != old {
                    _ = self.attain(&Test { names, values });
                }
            }
            if is_met(&self.pilot, goal, line.tree()) {
                return Ok(());
            }
        }
        Err(format!("play has found no way to decide `{}`", line.text()))
    }

    fn await_event(&mut self, event: Beat<'_>) -> Outcome {
        let (catalog, name) = (self.catalog, event.name());
        let day = |pilot: &Pilot| pilot.agenda.iter().find(|it| it.1 == *name).map(|it| it.0);
        let before = self.count((event.id(), Moment::Happen));
        let mut causes = event.causes().to_vec();
        self.vary(&mut causes);
        causes.sort_by_key(|it| !self.known.has((it.beat, it.moment)));
        let is_assumed = !catalog.is_own(event) && causes.is_empty()
            || causes.iter().any(|it| catalog.is_assumed(it));
        if is_assumed && day(&self.pilot).is_none() {
            self.assume_story(&[EVENT_PREFIX, name].concat().into(), 1);
            return self.settle();
        }
        let mut outcome = Err(format!("nothing left sets off the event \"{name}\""));
        for cause in causes {
            let has_come = self.count((event.id(), Moment::Happen)) > before;
            if !has_come && day(&self.pilot).is_none() && self.is_open(&cause, &[]) {
                outcome = self.reach((cause.beat, cause.moment));
            }
        }
        match day(&self.pilot) {
            Some(day) => self.wait((day - self.pilot.date).num_days()),
            None => outcome,
        }
    }

    /// Plays the introduction of a start.
    fn begin_anew(&mut self, start: Beat<'_>) -> Outcome {
        let mut pilot = self.pilot.successor();
        pilot
            .begin(&Origin::Start(Arc::clone(start.name())))
            .map_err(|it| it.to_string())?;
        pilot.trace_mut();
        (self.pilot, self.moves) = (pilot, Default::default());
        self.log_deed(format!(
            "Begin a new game from the start \"{}\"",
            start.name()
        ));
        self.note((start.id(), Moment::Happen));
        let mut triggers = self.catalog.triggers.iter();
        let number = triggers.position(|it| it.milestone.0 == start.id());
        self.harvest.sights.extend(number.map(Sight::Trigger));
        self.settle()
    }
}
