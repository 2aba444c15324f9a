//! Telling a dead end from a deliberate ending, and from what play has merely failed to do.

use std::sync::Arc;

use skywright_analysis::story::{Bar, Beat, BeatId, Gate, Moment};
use skywright_schema::read;
use skywright_schema::tables::{MissionKey, NpcKey};
use skywright_script::Goal;
use skywright_syntax::Node;
use skywright_universe::{Planet, Route};
use uuid::Uuid;

use super::catalog::{Catalog, Template, spot};
use super::fights::impossibility;
use super::finding::{Certainty, Finding, FindingKind};
use super::prospects::Prospects;
use super::pursuit::{is_met, names};
use super::routes::{Means, route};
use super::run::{Move, Run};
use super::travel::landing_bar;
use crate::{Contract, Pilot, Spot};

/// A dead end that one run has met.
pub(super) struct Suspect {
    pub(super) finding: Finding,
    /// The mission whose completion, in any run, shows that this is just one of its outcomes.
    pub(super) unless_completed: Option<BeatId>,
}

impl Suspect {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.finding, &other.finding);
        (ours.kind, &ours.spot, self.unless_completed)
            == (theirs.kind, &theirs.spot, other.unless_completed)
    }
}

pub(super) fn dead_end(
    kind: FindingKind,
    beat: Beat<'_>,
    message: String,
    spot: Spot,
    steps: Vec<Arc<Move>>,
) -> Finding {
    Finding {
        steps,
        spot,
        ..Finding::about(beat, kind, Certainty::Proved, message)
    }
}

/// Whether a mission is written to be completed. Many are only notes, timers or carriers of ships.
pub(super) fn is_meant_to_complete(catalog: &Catalog<'_>, template: &Template<'_>) -> bool {
    let (mission, id) = (&template.mission, template.beat.id());
    let is_rewarded = mission
        .all(&[MissionKey::OnComplete])
        .any(|it| it.node.has_children());
    let has_other_end = mission.has(&[MissionKey::OnFail, MissionKey::ToFail])
        || !template.beat.causes().is_empty()
        || catalog.tested.contains(&(id, Moment::Fail));
    !catalog.sequels(id).is_empty()
        || !template.is_barred(Moment::Complete)
            && !mission.has(&[MissionKey::Invisible])
            && (is_rewarded || !has_other_end)
}

pub(super) fn line_of<'a>(template: &Template<'a>, keys: &[MissionKey]) -> Node<'a> {
    let line = template.mission.all(keys).next();
    line.map_or(template.mission.node, |it| it.node)
}

/// The systems that a contract has yet to lead to, its end last. A planet may be in none.
fn stops<'a>(pilot: &'a Pilot, contract: &'a Contract) -> Vec<&'a str> {
    let waypoints = contract.waypoints_left().map(|it| &**it);
    let homes = landings(contract)
        .into_iter()
        .filter_map(|it| pilot.home_of(it));
    waypoints.chain(homes).collect()
}

fn landings(contract: &Contract) -> Vec<&str> {
    let stopovers = contract.stopovers_left().map(|it| &**it);
    let end =
        Some(&*contract.destination).filter(|_| !contract.terms().has(&[MissionKey::CompleteAt]));
    stopovers.chain(end).collect()
}

/// The fewest days in which each stop, taken alone, and then the last could be reached.
fn fewest_days(
    pilot: &Pilot,
    stops: &[&str],
    days: impl Fn(&str, &str) -> Option<i64>,
) -> Option<i64> {
    /// Each takes a search of the map.
    const MOST_STOPS: usize = 20;
    let end = stops.last()?;
    let tours = stops
        .iter()
        .rev()
        .take(MOST_STOPS)
        .map(|it| Some(days(&pilot.here.system, it)? + days(it, end)?));
    let longest = Option::<Vec<_>>::from_iter(tours)?.into_iter().max()?;
    Some(longest + i64::from(pilot.here.planet.is_some()))
}

impl Run<'_> {
    fn suspect(
        &mut self,
        template: &Template<'_>,
        kind: FindingKind,
        line: Node<'_>,
        why: &str,
        is_excusable: bool,
    ) {
        let beat = template.beat;
        let message = format!(
            "\"{}\" is accepted, and can never be completed: {why}",
            beat.name()
        );
        let spot = spot(beat.location().file, line);
        self.harvest.suspects.push(Suspect {
            finding: dead_end(
                kind,
                beat,
                message,
                spot,
                self.moves.iter().cloned().collect(),
            ),
            unless_completed: is_excusable.then_some(beat.id()),
        });
    }

    pub(super) fn suspect_speech(
        &mut self,
        trigger: Option<usize>,
        kind: FindingKind,
        step: usize,
        answers: &[Arc<Move>],
    ) {
        let catalog = self.catalog;
        let Some((trigger, speech)) = trigger
            .map(|it| &catalog.triggers[it])
            .and_then(|it| Some((it, &catalog.speeches[it.speech?])))
        else {
            return;
        };
        // A condition that is held fast may be what keeps it there.
        if speech.reads(|it| self.pilot.has_fixed(it)) {
            return;
        }
        let beat = catalog.story.beat(trigger.milestone.0);
        let fault = match kind {
            FindingKind::EndlessLoop => "goes round for ever, with no choice",
            FindingKind::NoAnswer => "comes to a choice in which no answer can be picked",
            _ => "comes to a choice from which no answers lead to an ending",
        };
        let message = format!("a conversation of \"{}\" {fault}", beat.name());
        let (spot, steps) = (
            spot(speech.file, speech.line(step)),
            self.moves.iter().chain(answers).cloned().collect(),
        );
        self.harvest.suspects.push(Suspect {
            finding: dead_end(kind, beat, message, spot, steps),
            unless_completed: None,
        });
    }

    /// Looks over a mission that has just been accepted.
    pub(super) fn examine_new(&mut self, id: BeatId) {
        let catalog = self.catalog;
        let Some(template) = catalog
            .missions
            .get(&id)
            .filter(|it| is_meant_to_complete(catalog, it))
        else {
            return;
        };
        let Some(contract) = self
            .contract(template.beat)
            .and_then(|it| self.pilot.mission(it))
            .cloned()
        else {
            return;
        };
        let (beat, tree) = (template.beat, template.mission.node.tree());
        let mut is_sure = |leaf: &Goal| {
            names(leaf).all(|it| catalog.is_of_story(it)) && is_met(&self.pilot, leaf, tree)
        };
        if beat
            .gate(Gate::Fail)
            .is_some_and(|it| it.holds(&mut is_sure))
        {
            let line = line_of(template, &[MissionKey::ToFail]);
            return self.suspect(
                template,
                FindingKind::FailsAtOnce,
                line,
                "its `to fail` holds at once",
                true,
            );
        } else if contract.has_failed {
            let line = line_of(template, &[MissionKey::OnAccept]);
            if beat.bar(Moment::Complete) == Some(Bar::FailsAtOnce) {
                self.suspect(
                    template,
                    FindingKind::FailsAtOnce,
                    line,
                    "it fails itself at once",
                    true,
                );
            }
            return;
        } else if beat.bar(Moment::Complete) == Some(Bar::NeverCompleted) {
            let line = line_of(template, &[MissionKey::ToComplete]);
            let why = "its `to complete` says `never`, and the story waits for it";
            return self.suspect(template, FindingKind::NeverCompletes, line, why, true);
        }
        for (party, line) in contract
            .parties
            .iter()
            .zip(template.mission.all(&[MissionKey::Npc]))
        {
            let stays = party.is_present()
                && !read::<NpcKey>(line.node).any(|it| it.0 == NpcKey::ToDespawn);
            if let Some(why) = impossibility(party).filter(|_| stays) {
                self.suspect(
                    template,
                    FindingKind::ImpossibleObjective,
                    line.node,
                    &why,
                    false,
                );
            }
        }
        if let Some(why) = self.haste(&contract).filter(|_| {
            !template.mission.has(&[MissionKey::Invisible]) || !catalog.sequels(id).is_empty()
        }) {
            let line = line_of(template, &[MissionKey::Deadline, MissionKey::DeadlineDate]);
            self.suspect(template, FindingKind::ShortDeadline, line, &why, false);
        }
    }

    /// Why a deadline cannot be met, by the best means and on the best map that there may be.
    fn haste(&self, contract: &Contract) -> Option<String> {
        let (pilot, allowed) = (
            &self.pilot,
            (contract.deadline? - self.pilot.date).num_days(),
        );
        let stops = stops(pilot, contract);
        let by = |means| {
            let days =
                |from: &str, to: &str| Some(route(pilot, from, means, |it| it == to)?.len() as i64);
            fewest_days(pilot, &stops, days)
        };
        if contract.terms().has(&[MissionKey::CompleteAt])
            || by(Means::Links).is_some_and(|it| it <= allowed)
        {
            return None;
        }
        let now = by(self.best_means()).filter(|&it| it > allowed)?;
        let prospects = Prospects::new(self.catalog, pilot);
        let atlas = prospects.atlas();
        let days = |from: &str, to: &str| {
            Some(atlas.fewest_jumps([from], self.any_route()).to(to)?.into())
        };
        let needed = fewest_days(pilot, &stops, days).map_or(now, |it| it.min(now));
        let unit = if needed == 1 { "day" } else { "days" };
        (needed > allowed).then(|| {
            format!(
                "the way to {} takes {needed} {unit}, and its deadline allows {allowed}",
                contract.destination
            )
        })
    }

    fn any_route(&self) -> Route {
        let mut route = Route::THROUGH_WORMHOLES;
        route.has_jump_drive = self.catalog.equipment().jump_range.is_some();
        route
    }

    /// Looks over a mission that play has failed to complete.
    pub(super) fn examine_stalled(&mut self, template: &Template<'_>, id: Uuid) {
        let (catalog, pilot) = (self.catalog, self.pilot.clone());
        let Some(contract) = pilot.missions().iter().find(|it| it.id == id) else {
            return;
        };
        if pilot.has_failed(contract)
            || !is_meant_to_complete(catalog, template)
            || self.spend(20).is_err()
        {
            return;
        }
        let (beat, tree) = (template.beat, template.mission.node.tree());
        let prospects = Prospects::new(catalog, &pilot);
        // One that the story can fail has an end, even where it cannot be completed.
        let can_end = contract.deadline.is_some()
            || beat
                .gate(Gate::Fail)
                .is_some_and(|it| prospects.may_hold(it, tree))
            || beat.causes().iter().any(|it| prospects.may_take(it));
        if let Some(why) = beat
            .gate(Gate::Complete)
            .and_then(|it| prospects.culprit(it, tree))
        {
            let line = line_of(template, &[MissionKey::ToComplete]);
            self.suspect(template, FindingKind::NeverCompletes, line, &why, can_end);
        } else if let Some((place, why)) = self.barrier(&prospects, contract) {
            let legs = template.mission.legs();
            let named = legs.iter().find(|it| {
                it.name
                    .is_some_and(|it| it == place || pilot.home_of(it) == Some(place))
            });
            let line = named
                .or(legs.last())
                .map_or(template.mission.node, |it| it.line);
            self.suspect(template, FindingKind::Unreachable, line, &why, can_end);
        }
    }

    /// A place that a contract leads to and that can never be come to, with the reason.
    fn barrier<'c>(
        &self,
        prospects: &Prospects<'_>,
        contract: &'c Contract,
    ) -> Option<(&'c str, String)> {
        let pilot = &self.pilot;
        for name in landings(contract) {
            let planet = pilot.universe().find::<Planet>(name).map(|it| it.1);
            let mut tests = planet
                .iter()
                .flat_map(|it| it.to_know.blocks().chain(it.to_land.blocks()));
            let refusal = tests.find_map(|it| prospects.culprit(&Goal::parse(it), it.tree()));
            let refusal = refusal.map(|it| format!("{name} lets no one land, since {it}"));
            let names = [Some(name), pilot.home_of(name), pilot.owner_of(name)];
            if let Some(why) = refusal.or_else(|| landing_bar(self.catalog, pilot, name))
                && !prospects.may_change(&Vec::from_iter(names.into_iter().flatten()))
            {
                return Some((name, why));
            }
        }
        let waypoints = contract.waypoints_left().map(|it| (&**it, Some(&**it)));
        let mut places = waypoints.chain(
            landings(contract)
                .into_iter()
                .map(|it| (it, pilot.home_of(it))),
        );
        places.find_map(|(place, system)| {
            let (here, system) = (&*pilot.here.system, system?);
            let is_cut_off = route(pilot, here, self.best_means(), |it| it == system).is_none()
                && prospects
                    .atlas()
                    .fewest_jumps([here], self.any_route())
                    .to(system)
                    .is_none();
            is_cut_off.then(|| {
                let why = format!(
                    "no route leads from {here} to {system}, \
                     and no event that is left makes one"
                );
                (place, why)
            })
        })
    }
}
