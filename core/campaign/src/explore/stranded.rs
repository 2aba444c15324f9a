//! Finding the steps after which a story stops, though more of it is written.

use skywright_analysis::story::{BeatId, Gate, Moment, Way};
use skywright_schema::tables::MissionKey;
use skywright_script::Goal;

use super::catalog::{Catalog, spot};
use super::dead_ends::{dead_end, line_of};
use super::finding::{Finding, FindingKind};
use super::prospects::Prospects;
use super::run::Harvest;
use crate::{Pilot, Why};

/// The steps after which no mission that waits for them can ever be offered.
///
/// A sequel that any run or `why` has found a way to makes the rest a deliberate branch.
pub(super) fn stranded(catalog: &Catalog<'_>, harvest: &Harvest, start: &Pilot) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&(id, moment), waiters) in &catalog.waiters {
        let word = match moment {
            Moment::Accept => "accepted",
            Moment::Complete => "completed",
            _ => continue,
        };
        let is_told = findings
            .iter()
            .any(|it: &Finding| it.subject.1 == *catalog.story.beat(id).name());
        let sequels = Vec::from_iter(waiters.iter().chain(catalog.sequels(id)));
        let Some(after) = harvest.aftermaths.get(&(id, moment)) else {
            continue;
        };
        if is_told || sequels.iter().any(|&&it| harvest.has((it, Moment::Offer))) {
            continue;
        }
        let pilot = after.resumed();
        let prospects = Prospects::new(catalog, &pilot);
        let is_shut = |&&it: &&BeatId| {
            let has_no_chain = || {
                Why::ask(start, catalog.story.beat(it).name())
                    .is_some_and(|it| it.chain.steps.is_empty())
            };
            !prospects.has((it, Moment::Offer)) && has_no_chain()
        };
        if !sequels.iter().all(is_shut) || goes_on(catalog, &prospects, id) {
            continue;
        }
        let (beat, sequel) = (catalog.story.beat(id), catalog.story.beat(waiters[0]));
        let tree = sequel.node().tree();
        let why = sequel
            .gate(Gate::Offer)
            .and_then(|it| prospects.culprit(it, tree));
        let message = format!(
            "once \"{}\" is {word}, the story stops: \"{}\" waits for it, and {}",
            beat.name(),
            sequel.name(),
            why.unwrap_or_else(|| "the game drops that mission".to_owned()),
        );
        let line = catalog
            .missions
            .get(&sequel.id())
            .map_or(sequel.node(), |it| line_of(it, &[MissionKey::ToOffer]));
        let spot = spot(sequel.location().file, line);
        let obstacles = Why::ask(start, sequel.name())
            .into_iter()
            .flat_map(|it| it.chain.obstacles);
        findings.push(Finding {
            details: Vec::from_iter(obstacles.map(|it| (it, None))),
            ..dead_end(
                FindingKind::StoryStops,
                beat,
                message,
                spot,
                after.moves.iter().cloned().collect(),
            )
        });
    }
    findings
}

/// Whether any mission that is still to come follows from this one, if only by an event or an `or`.
fn goes_on(catalog: &Catalog<'_>, prospects: &Prospects<'_>, mission: BeatId) -> bool {
    let story = catalog.story;
    let is_its_doing = |way: &Way| {
        way.beat == mission
            || way.moment == Moment::Happen
                && story
                    .beat(way.beat)
                    .causes()
                    .iter()
                    .any(|it| it.beat == mission)
    };
    let others = catalog.missions.values().map(|it| it.beat);
    let open = others.filter(|it| it.id() != mission && prospects.has((it.id(), Moment::Offer)));
    let tests = open
        .filter_map(|it| it.gate(Gate::Offer))
        .flat_map(Goal::tests);
    let mut names = tests
        .filter(|it| !it.0.values.allow(0))
        .flat_map(|it| &it.0.names);
    names.any(|it| catalog.is_of_story(&it.0) && story.changes(&it.0).iter().any(is_its_doing))
}
