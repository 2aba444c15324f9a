//! What a search sets out to see.

use skywright_analysis::Venue;
use skywright_analysis::story::{BeatId, Moment};
use skywright_script::StepKind;

use super::catalog::{Catalog, Milestone, Sight};
use super::prospects::Prospects;

/// Something to be seen, and the milestone at which it would be.
pub(super) struct Aim {
    pub(super) sight: Sight,
    pub(super) milestone: Milestone,
    pub(super) tries: u8,
    /// What stood in the way of the first try, unless another has come to the milestone.
    pub(super) setback: Option<String>,
}

/// All that is worth a run, but for what can be seen to be out of reach.
pub(super) fn aims(catalog: &Catalog<'_>, prospects: &Prospects<'_>) -> Vec<Aim> {
    let mut aims = Vec::new();
    let mut add = |sight, milestone| {
        aims.push(Aim {
            sight,
            milestone,
            tries: 0,
            setback: None,
        });
    };
    let is_possible = |milestone @ (id, moment): (BeatId, Moment)| match catalog.missions.get(&id) {
        // Only play shows where such a mission gets stuck.
        Some(it) if moment == Moment::Complete => {
            !it.is_barred(moment) && prospects.has((id, Moment::Fail))
        }
        Some(it) => !it.is_barred(moment) && prospects.has(milestone),
        None => true,
    };
    for (&id, template) in &catalog.missions {
        let first = if is_possible((id, Moment::Accept)) {
            Moment::Accept
        } else {
            Moment::Offer
        };
        let others = [Moment::Decline, Moment::Defer, Moment::Fail, Moment::Abort].into_iter();
        let others = others.filter(|&it| {
            catalog.tested.contains(&(id, it))
                && (template.venue != Venue::Job || it.follows_acceptance())
        });
        for moment in [first, Moment::Complete].into_iter().chain(others) {
            if is_possible((id, moment)) {
                add(Sight::Milestone((id, moment)), (id, moment));
            }
        }
    }
    for event in catalog
        .events
        .iter()
        .map(|it| (it.id(), Moment::Happen))
        .filter(|&it| prospects.has(it))
    {
        add(Sight::Milestone(event), event);
    }
    for (number, trigger) in catalog.triggers.iter().enumerate() {
        let (id, moment) = trigger.milestone;
        // A job does its `on offer` when it is taken.
        let is_job = catalog
            .missions
            .get(&id)
            .is_some_and(|it| it.venue == Venue::Job);
        let milestone = if is_job && moment == Moment::Offer {
            (id, Moment::Accept)
        } else {
            (id, moment)
        };
        if !is_possible(milestone) {
            continue;
        }
        add(Sight::Trigger(number), milestone);
        let Some((index, speech)) = trigger.speech.map(|it| (it, &catalog.speeches[it])) else {
            continue;
        };
        /// A conversation that many missions share is tried through only so many.
        const MOST_HOSTS: usize = 3;
        let is_host = speech.is_own && speech.hosts.iter().take(MOST_HOSTS).any(|&it| it == number);
        let steps = speech
            .conversation
            .iter()
            .flat_map(|it| it.graph.node_weights().enumerate());
        for (step, details) in steps.filter(|it| is_host && it.1.is_reachable) {
            match details.kind {
                StepKind::Text(_) => add(Sight::Shown(index, step), milestone),
                StepKind::Start
                | StepKind::End(_)
                | StepKind::RunsOut
                | StepKind::MissingLabel(_) => {}
                _ => add(Sight::Entered(index, step), milestone),
            }
        }
    }
    aims
}
