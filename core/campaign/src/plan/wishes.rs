//! How well an outcome serves the rest of a chain.

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_analysis::story::{Beat, BeatId, Gate, Moment, Story};
use skywright_schema::Kind;
use skywright_schema::condition::{EVENT_PREFIX, MissionState};
use skywright_script::{Deed, Values};

use super::need::Want;
use super::speech::Outcome;
use super::world::World;

/// The score for what a step is taken for. It is more than all other wishes together.
pub(super) const WANTED: i64 = 1 << 20;

/// What the beats of a chain test, by condition: who tests it, for what, and how much that weighs.
#[derive(Default)]
pub(super) struct WishList<'a> {
    tests: FxHashMap<&'a str, Vec<(BeatId, Values, i64)>>,
    beats: FxHashSet<BeatId>,
}

impl<'a> WishList<'a> {
    pub(super) fn add(&mut self, beat: Beat<'a>) {
        if !self.beats.insert(beat.id()) {
            return;
        }
        let gates = beat.gates().filter(|it| it.0 != Gate::Fail);
        for (test, is_needed) in gates.flat_map(|it| it.1.tests()) {
            if let [(name, _)] = &test.names[..] {
                let weight = if is_needed { 4 } else { 1 };
                self.tests
                    .entry(name)
                    .or_default()
                    .push((beat.id(), test.values, weight));
            }
        }
    }
}

/// Those, and what the step at hand is taken for.
#[derive(Clone, Copy)]
pub(super) struct Wishes<'a, 'p> {
    pub(super) story: &'a Story,
    pub(super) list: &'p WishList<'a>,
    /// The beats that are being worked toward, whose wishes count double.
    pub(super) pursued: &'p [BeatId],
    pub(super) want: Want<'a>,
}

impl Wishes<'_, '_> {
    pub(super) fn score(&self, world: &World, beat: Beat<'_>, outcome: &Outcome) -> i64 {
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
        if let Some(moment) = outcome.moment {
            count(beat.name(), moment);
        }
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
                .map(|&(tester, wanted, weight)| {
                    let weight = weight * (1 + i64::from(self.pursued.contains(&tester)));
                    weight * (i64::from(wanted.allow(value)) - i64::from(wanted.allow(old(name))))
                })
                .sum::<i64>();
        }
        score
    }
}
