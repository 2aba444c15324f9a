//! Where the last mission of a chain is offered, and the events that it takes to have such a place.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_analysis::Mission;
use skywright_analysis::story::{Beat, BeatId, Moment};
use skywright_schema::Kind;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_syntax::Node;
use skywright_universe::Government;

use crate::Pilot;
use crate::Whereabouts;
use crate::events::Change;

pub(super) struct Site {
    pub(super) source: Whereabouts,
    /// Whether its route is only open to a pilot who is better liked.
    pub(super) needs_standing: bool,
}

impl Site {
    pub(super) fn find(pilot: &Pilot, mission: &Mission<'_>) -> Option<Self> {
        let site = |source, needs_standing| Self {
            source,
            needs_standing,
        };
        let as_is = pilot.nearest_source(mission).map(|it| site(it, false));
        as_is.or_else(|| Some(site(well_liked(pilot).nearest_source(mission)?, true)))
    }
}

pub(crate) fn well_liked(pilot: &Pilot) -> Pilot {
    let (universe, mut liked) = (&pilot.snapshot.universe, pilot.clone());
    let governments = universe
        .all::<Government>()
        .map(|it| (universe.name(it.0).into(), f64::MAX));
    liked.reputations.extend(governments);
    liked
}

/// Events after which the mission has a site: those to come that bear on it, and at most one more.
pub(crate) fn founding_events(pilot: &Pilot, mission: &Mission<'_>) -> Option<Vec<BeatId>> {
    /// Each draws the map anew.
    const MOST_TRIES: usize = 4;
    let legs: Vec<_> = mission.source().into_iter().chain(mission.legs()).collect();
    let lines = legs
        .iter()
        .flat_map(|it| std::iter::once(it.line).chain(it.line.descendants()));
    let words: FxHashSet<_> = lines.flat_map(arguments).collect();
    let mentions = |event: Beat<'_>| {
        let lines = event.roots().flat_map(|it| it.descendants());
        let found: Vec<_> = lines
            .flat_map(arguments)
            .filter(|it| words.contains(it))
            .collect();
        (FxHashSet::from_iter(&found).len(), found.len())
    };
    let beats = pilot.snapshot.index.story().beats();
    let events = beats.filter(|it| it.kind() == Kind::Event && it.bar(Moment::Happen).is_none());
    let mut events: Vec<_> = events
        .map(|it| (mentions(it), it))
        .filter(|it| it.0.0 > 0)
        .collect();
    events.sort_by_key(|it| Reverse(it.0));
    let day = |event: &Beat<'_>| pilot.agenda.iter().position(|it| it.1 == *event.name());
    let (mut due, mut others): (Vec<_>, Vec<_>) = events
        .into_iter()
        .map(|it| it.1)
        .partition(|it| day(it).is_some());
    due.sort_by_key(day);
    others.retain(|it| pilot.value(&[EVENT_PREFIX, it.name()].concat()) == Some(0));
    let liked = well_liked(pilot);
    let helps = |events: &Vec<Beat<'_>>| {
        let mut later = liked.clone();
        events
            .iter()
            .for_each(|it| later.change(Change::Event(Arc::clone(it.name()))));
        !events.is_empty() && later.nearest_source(mission).is_some()
    };
    let extras = [None].into_iter().chain(others.into_iter().map(Some));
    let tries = extras.map(|extra| due.iter().copied().chain(extra).collect());
    let found = tries.take(MOST_TRIES).find(helps)?;
    Some(found.into_iter().map(Beat::id).collect())
}

fn arguments(line: Node<'_>) -> impl Iterator<Item = &str> {
    line.tokens().skip(1).map(|it| it.text)
}
