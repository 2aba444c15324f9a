//! The fewest missions and events that lead to each milestone, if none ever closed a door.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use fixedbitset::FixedBitSet;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use skywright_analysis::story::{BeatId, Moment};
use skywright_schema::Kind;

use super::need::{Need, Needs, Want};
use super::{Milestone, World};

/// Milestones farther from the goal than the nearest so many are taken to be out of reach.
const MOST_MILESTONES: usize = 10_000;
/// Likewise, once their needs name so many. Where all test and add to one tally, each names all.
const MOST_LINKS: usize = 200_000;

/// Something that counts once toward the length of a chain, however often it is needed.
#[derive(PartialEq, Eq, Hash)]
enum Item {
    Beat(BeatId),
    Assumption(String),
}

struct Entry<'a> {
    need: Need<'a>,
    /// The items that lead to it, its own among them.
    support: Option<FixedBitSet>,
}

pub(super) struct Estimate<'a> {
    entries: IndexMap<Milestone, Entry<'a>, FxBuildHasher>,
    items: IndexSet<Item, FxBuildHasher>,
}

impl<'a> Estimate<'a> {
    pub(super) fn new(needs: &Needs<'a>, start: &World, goals: &[Milestone]) -> Self {
        let mut estimate = Self {
            entries: IndexMap::default(),
            items: IndexSet::default(),
        };
        let dependants = estimate.discover(needs, start, goals);
        // Knuth's generalisation of Dijkstra's search: the cheapest open milestone is settled next.
        let mut queue = BinaryHeap::new();
        let mut best = vec![None; estimate.entries.len()];
        let mut stale: Vec<_> = (0..best.len()).collect();
        loop {
            for index in stale
                .drain(..)
                .filter(|&it| estimate.entries[it].support.is_none())
            {
                let support = estimate.support_of(index);
                let cost = |it: &Option<FixedBitSet>| {
                    it.as_ref().map_or(usize::MAX, |it| it.count_ones(..))
                };
                if cost(&support) < cost(&best[index]) {
                    queue.push(Reverse((cost(&support), index)));
                    best[index] = support;
                }
            }
            let Some(&Reverse((least, _))) = queue.peek() else {
                return estimate;
            };
            // All that cost the same go together, or what many lead to would be weighed after each.
            while let Some(next) = queue.peek_mut().filter(|it| it.0.0 == least) {
                let Reverse((_, index)) = PeekMut::pop(next);
                if let Some(support) = best[index].take() {
                    estimate.entries[index].support = Some(support);
                    stale.extend(dependants.get(index).into_iter().flatten());
                }
            }
            stale.sort_unstable();
            stale.dedup();
        }
    }

    /// Gives, for each milestone, those that may need it.
    fn discover(
        &mut self,
        needs: &Needs<'a>,
        start: &World,
        goals: &[Milestone],
    ) -> Vec<Vec<usize>> {
        let mut found: IndexSet<_, FxBuildHasher> = goals.iter().copied().collect();
        let mut dependants: Vec<Vec<usize>> = Vec::new();
        let mut links = 0;
        while let Some(&milestone) = found
            .get_index(self.entries.len())
            .filter(|_| self.entries.len() < MOST_MILESTONES && links < MOST_LINKS)
        {
            let (index, need) = (self.entries.len(), needs.of(start, milestone));
            self.items.insert(Item::Beat(milestone.0));
            let mut pending = vec![&need];
            while let Some(part) = pending.pop() {
                match part {
                    Need::All(parts) | Need::Any(parts) => pending.extend(parts),
                    Need::Assume(line) => drop(self.items.insert(Item::Assumption(line.clone()))),
                    Need::Stuck(_) => {}
                    Need::Step(cause, _) => {
                        links += 1;
                        let (cause, _) = found.insert_full(*cause);
                        dependants.resize_with(found.len(), Vec::new);
                        if dependants[cause].last() != Some(&index) {
                            dependants[cause].push(index);
                        }
                    }
                }
            }
            self.entries.insert(
                milestone,
                Entry {
                    need,
                    support: None,
                },
            );
        }
        dependants
    }

    fn support_of(&self, index: usize) -> Option<FixedBitSet> {
        let (&(beat, _), entry) = self.entries.get_index(index)?;
        let mut support = self.cheapest(&entry.need, &FixedBitSet::new())?;
        support.grow_and_insert(self.items.get_index_of(&Item::Beat(beat))?);
        Some(support)
    }

    /// What must be added to `had` to meet a need.
    fn cheapest(&self, need: &Need<'_>, had: &FixedBitSet) -> Option<FixedBitSet> {
        match need {
            Need::Stuck(_) => None,
            Need::Assume(line) => Some(
                self.items
                    .get_index_of(&Item::Assumption(line.clone()))
                    .into_iter()
                    .collect(),
            ),
            Need::Step(milestone, _) => self.entries.get(milestone)?.support.clone(),
            Need::Any(parts) => parts
                .iter()
                .filter_map(|it| self.cheapest(it, had))
                .min_by_key(|it| it.difference_count(had)),
            Need::All(parts) => {
                // What cannot be done without goes first, since a choice may then cost nothing more.
                let (choices, musts): (Vec<_>, Vec<_>) = parts.iter().partition(|it| is_choice(it));
                musts
                    .into_iter()
                    .chain(choices)
                    .try_fold(had.clone(), |mut all, part| {
                        let more = self.cheapest(part, &all)?;
                        all.union_with(&more);
                        Some(all)
                    })
            }
        }
    }

    pub(super) fn is_out_of_reach(&self, milestone: Milestone) -> bool {
        self.entries
            .get(&milestone)
            .is_some_and(|it| it.support.is_none())
    }

    /// How many more items lead to a milestone, if it was foreseen.
    pub(super) fn cost(&self, milestone: Milestone, had: &FixedBitSet) -> Option<usize> {
        Some(
            self.entries
                .get(&milestone)?
                .support
                .as_ref()?
                .difference_count(had),
        )
    }

    /// The bit that stands for a beat in a set of items.
    pub(super) fn bit(&self, beat: BeatId) -> Option<usize> {
        self.items.get_index_of(&Item::Beat(beat))
    }

    /// The beats that lead to a milestone.
    pub(super) fn beats(&self, milestone: Milestone) -> impl Iterator<Item = BeatId> {
        let support = self
            .entries
            .get(&milestone)
            .and_then(|it| it.support.as_ref());
        support
            .into_iter()
            .flat_map(FixedBitSet::ones)
            .filter_map(|bit| match self.items[bit] {
                Item::Beat(beat) => Some(beat),
                Item::Assumption(_) => None,
            })
    }

    /// Follows what is lacking, from a milestone that is out of reach to the root of the matter.
    pub(super) fn explain(&self, needs: &Needs<'_>, mut milestone: Milestone) -> Vec<String> {
        let (mut lines, mut seen) = (Vec::new(), FxHashSet::default());
        while seen.insert(milestone) {
            let beat = needs.story.beat(milestone.0);
            let name = beat.name();
            match self
                .entries
                .get(&milestone)
                .map(|it| self.lack(&it.need, &seen))
            {
                Some(Some(Need::Stuck(obstacle))) => {
                    return [lines, vec![obstacle.reason.clone()]].concat();
                }
                Some(Some(&Need::Step(cause, want))) => {
                    let other = needs.story.beat(cause.0).name();
                    lines.extend(match want {
                        Want::Value(test, _) => {
                            let line = test
                                .names
                                .first()
                                .and_then(|it| beat.node().tree().node_at(it.1.start()));
                            line.map(|it| format!("\"{name}\" waits on `{}`", it.text()))
                        }
                        Want::Cause(_) if beat.kind() == Kind::Event => {
                            Some(format!("the event \"{name}\" is set off by \"{other}\""))
                        }
                        Want::Cause(_) => Some(format!("\"{name}\" is failed by \"{other}\"")),
                        Want::Itself => None,
                    });
                    milestone = cause;
                }
                Some(_) if milestone.1 == Moment::Fail => {
                    return [lines, vec![format!("nothing can fail \"{name}\"")]].concat();
                }
                Some(_) => {
                    return [
                        lines,
                        vec![format!("the conditions of \"{name}\" never hold")],
                    ]
                    .concat();
                }
                None => {
                    return [
                        lines,
                        vec![format!(
                            "the search stopped at {} steps of the story",
                            self.entries.len()
                        )],
                    ]
                    .concat();
                }
            }
        }
        lines.push(format!(
            "so \"{}\" waits on itself",
            needs.story.beat(milestone.0).name()
        ));
        lines
    }

    /// A part that cannot be met, and if possible one that does not lead back to those `seen`.
    fn lack<'n>(&self, need: &'n Need<'a>, seen: &FxHashSet<Milestone>) -> Option<&'n Need<'a>> {
        match need {
            _ if self.cheapest(need, &FixedBitSet::new()).is_some() => None,
            Need::All(parts) | Need::Any(parts) => {
                let lacks = parts.iter().filter_map(|it| self.lack(it, seen));
                lacks.min_by_key(|it| matches!(it, Need::Step(cause, _) if seen.contains(cause)))
            }
            _ => Some(need),
        }
    }
}

/// Whether a need can be met by more than one beat.
pub(super) fn is_choice(need: &Need<'_>) -> bool {
    let beat = |need: &Need<'_>| match need {
        Need::Step((beat, _), _) => Some(*beat),
        _ => None,
    };
    let Need::Any(parts) = need else {
        return false;
    };
    let differs = |it: &Need<'_>| beat(it).is_none() || beat(it) != beat(&parts[0]);
    parts.iter().skip(1).any(differs)
}
