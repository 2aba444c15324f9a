//! Tests of different conditions that cannot both hold.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use skywright_schema::condition::MissionState;
use skywright_script::{Goal, Test};

use crate::findings::{Findings, quoted};
use crate::story::{BeatId, Gate, Story};
use crate::{Code, Venue};

/// The most states that are traced back from one set of conditions.
const MOST_TRACED: usize = 200;

/// A mission's state, or with none an event's having happened.
type Fact = (BeatId, Option<MissionState>);

/// `tests` must all hold, and each is of one condition.
pub(super) fn check(story: &Story, tests: &[&Test], findings: &mut Findings) {
    let facts = || {
        tests
            .iter()
            .filter_map(|&test| Some((fact_of(story, test)?, test)))
    };
    let forbidden: FxHashMap<_, _> = facts().filter(|it| forbids(it.1)).collect();
    let mut queue: VecDeque<_> = facts().filter(|it| !it.1.values.allow(0)).collect();
    let wanted: FxHashMap<_, _> = queue.iter().copied().collect();
    if forbidden.len() + wanted.len() < 2 {
        return;
    }
    let mut seen = FxHashMap::default();
    while let Some((fact, origin)) = queue.pop_front().filter(|_| seen.len() < MOST_TRACED) {
        if seen.insert(fact, origin).is_some() {
            continue;
        }
        let (name, span) = &origin.names[0];
        // Two tests of one name are another rule's.
        if let Some(denial) = forbidden.get(&fact).filter(|it| it.names[0].0 != *name) {
            let (denied, span) = &denial.names[0];
            return findings.report(Code::ImpossibleCondition, *span, || {
                format!(
                    "this never holds beside the test of {}, which comes only after {}",
                    quoted(name),
                    quoted(denied)
                )
            });
        }
        let rival = rivals(story, fact).find_map(|it| wanted.get(&it));
        if let Some(rival) = rival {
            let (rival, rival_span) = &rival.names[0];
            return findings.report(Code::ImpossibleCondition, *span.max(rival_span), || {
                let mission = quoted(story.beat(fact.0).name());
                format!("{} and {} cannot both hold, since {mission} is offered only once; put them under `or`", quoted(name), quoted(rival))
            });
        }
        if let Some((other, rival)) =
            shut_out(story, fact).find_map(|it| Some((it, seen.get(&it)?)))
            && shut_out(story, other).any(|it| it == fact)
        {
            return findings.report(Code::ImpossibleCondition, *span.max(&rival.names[0].1), || {
                let [a, b] = [other, fact].map(|it| quoted(story.beat(it.0).name()));
                format!("this needs both {a} and {b}, and the offer of either rules out the other; use `or`")
            });
        }
        queue.extend(earlier(story, fact).into_iter().map(|it| (it, origin)));
    }
}

fn forbids(test: &Test) -> bool {
    test.values.allow(0) && !test.values.allow(1) && test.values.distance(i64::MAX) > 1
}

/// The offers that must not have come before this one. Jobs are all listed at once, and so escape that.
fn shut_out(story: &Story, (id, state): Fact) -> impl Iterator<Item = Fact> {
    let beat = story.beat(id);
    let gate = beat
        .gate(Gate::Offer)
        .filter(|_| state == Some(MissionState::Offered));
    let denials = gate
        .into_iter()
        .flat_map(Goal::tests)
        .filter(|&(test, is_needed)| is_needed && forbids(test));
    denials
        .filter_map(|(test, _)| fact_of(story, test))
        .filter(move |it| {
            it.0 != id && it.1 == state && beat.mission().is_some_and(|it| it.venue() != Venue::Job)
        })
}

/// A condition that the story also assigns says nothing sure of its mission.
fn fact_of(story: &Story, test: &Test) -> Option<Fact> {
    let [(name, _)] = &test.names[..] else {
        return None;
    };
    let (beat, state) = story
        .owner(name)
        .filter(|_| story.assignments(name).is_empty())?;
    Some((beat.id(), state))
}

/// What is so for good, once `fact` is.
fn earlier(story: &Story, (id, state): Fact) -> Vec<Fact> {
    match state {
        Some(MissionState::Offered) => {
            let tests = story
                .beat(id)
                .gate(Gate::Offer)
                .into_iter()
                .flat_map(Goal::tests);
            let needed = tests.filter(|&(test, is_needed)| is_needed && !test.values.allow(0));
            let passed = |(id, state): Fact| match state {
                Some(MissionState::Active) => (id, Some(MissionState::Offered)),
                _ => (id, state),
            };
            needed
                .filter_map(|(test, _)| fact_of(story, test).map(passed))
                .collect()
        }
        Some(MissionState::Aborted) => vec![(id, Some(MissionState::Failed))],
        Some(_) => vec![(id, Some(MissionState::Offered))],
        None => Vec::new(),
    }
}

/// The states that a mission cannot have beside this one, if it is offered only once.
fn rivals(story: &Story, (id, state): Fact) -> impl Iterator<Item = Fact> {
    use MissionState::{Active, Declined, Done, Failed, Offered};
    const ENDS: [MissionState; 4] = [Active, Done, Declined, Failed];
    let beat = story.beat(id);
    let is_final = state.is_some_and(|it| ENDS.contains(&it))
        && beat.is_offered_once()
        && story.assignments(&Offered.of(beat.name())).is_empty();
    ENDS.into_iter()
        .filter(move |&it| is_final && Some(it) != state)
        .map(move |it| (id, Some(it)))
}
