//! Setting what a search has reached against all that there is, to draw up its report.

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use skywright_analysis::story::{BeatId, Gate, Moment};
use skywright_schema::Kind;

use super::aims::Aim;
use super::catalog::{Milestone, Sight, Template, spot};
use super::dead_ends::is_meant_to_complete;
use super::finding::{Certainty, Finding, FindingKind, abridged};
use super::prospects::Prospects;
use super::report::{Coverage, Exploration, Reach, Share};
use super::search::{MOST_TRIES, Search};
use super::stranded::stranded;
use crate::Why;

/// The aims that are left, by the beat that they are about.
type Leftovers<'a> = BTreeMap<BeatId, Vec<&'a Aim>>;

impl Search<'_> {
    pub(super) fn report(&self) -> Exploration {
        let (catalog, harvest) = (self.catalog, &self.harvest);
        let prospects = Prospects::new(catalog, &self.start.pilot);
        let mut left = Leftovers::new();
        self.aims
            .iter()
            .for_each(|it| left.entry(it.milestone.0).or_default().push(it));
        let suspects = harvest.suspects.iter();
        let proved = suspects.filter(|it| {
            it.unless_completed
                .is_none_or(|it| !harvest.has((it, Moment::Complete)))
        });
        let mut findings = Vec::from_iter(proved.map(|it| it.finding.clone()));
        findings.extend(stranded(catalog, harvest, &self.start.pilot));
        findings.sort_by_key(|it| (Arc::clone(&it.spot.path), it.spot.position.line, it.kind));
        findings.dedup_by(|a, b| (a.kind, &a.spot) == (b.kind, &b.spot));
        let mut report = Exploration {
            pilot: self.start.pilot.summary(),
            findings,
            assumptions: self.assumptions(),
            coverage: Vec::new(),
            offered: Share::default(),
            completed: Share::default(),
            triggers: Share::default(),
            texts: Share::default(),
            moves: self.work,
            is_cut_short: self.is_cut_short,
        };
        let (offered, unoffered): (Vec<_>, Vec<_>) = catalog
            .missions
            .values()
            .partition(|it| harvest.has((it.beat.id(), Moment::Offer)));
        let unoffered = unoffered
            .par_iter()
            .map(|it| self.never_offered(it, &prospects, &left));
        report.findings.par_extend(unoffered);
        for template in offered {
            let (beat, end) = (template.beat, (template.beat.id(), Moment::Complete));
            let is_told = report.dead_ends().any(|it| it.subject.1 == *beat.name());
            if !harvest.has(end)
                && !is_told
                && !template.is_barred(Moment::Accept)
                && is_meant_to_complete(catalog, template)
            {
                let message = format!(
                    "\"{}\" is offered, but play has never completed it",
                    beat.name()
                );
                let is_meant = |it: &Aim| {
                    matches!(
                        it.sight,
                        Sight::Milestone((_, Moment::Accept | Moment::Complete))
                    )
                };
                report.findings.push(self.missed(
                    FindingKind::NotCompleted,
                    end,
                    message,
                    &left,
                    is_meant,
                ));
            }
        }
        self.note_texts(&mut report, &left);
        report
    }

    fn assumptions(&self) -> Vec<String> {
        let always = [
            Some(
                "no jump runs out of fuel, no ship is lost on the way, and no port searches the hold",
            ),
            Some("a new pilot gives the first answers of the introduction"),
            (!self.catalog.is_whole).then_some("the game's own missions are not offered"),
        ];
        let mut others = Vec::from_iter(self.harvest.assumptions.iter().cloned());
        others.sort_by_cached_key(|it| (it.starts_with('"'), it.clone()));
        always
            .into_iter()
            .flatten()
            .map(str::to_owned)
            .chain(others)
            .collect()
    }

    /// A finding about a milestone, with what has stood in the way of the aims that are meant.
    fn missed(
        &self,
        kind: FindingKind,
        milestone: Milestone,
        message: String,
        left: &Leftovers<'_>,
        is_meant: impl Fn(&Aim) -> bool,
    ) -> Finding {
        let id = milestone.0;
        let aims = Vec::from_iter(
            left.get(&id)
                .into_iter()
                .flatten()
                .filter(|it| is_meant(it)),
        );
        let certainty = match self.is_cut_short && aims.iter().any(|it| it.tries < MOST_TRIES) {
            true => Certainty::OutOfBudget,
            false => Certainty::NotReached,
        };
        let accepted = Some((id, Moment::Accept)).filter(|_| milestone.1.follows_acceptance());
        let nearest = [Some(milestone), accepted, Some((id, Moment::Offer))]
            .into_iter()
            .flatten()
            .find_map(|it| self.harvest.trail(it));
        Finding {
            details: Vec::from_iter(aims.iter().find_map(|it| Some((it.setback.clone()?, None)))),
            steps: nearest
                .map(|it| it.iter().cloned().collect())
                .unwrap_or_default(),
            ..Finding::about(self.catalog.story.beat(id), kind, certainty, message)
        }
    }

    fn never_offered(
        &self,
        template: &Template<'_>,
        prospects: &Prospects<'_>,
        left: &Leftovers<'_>,
    ) -> Finding {
        let (beat, milestone) = (template.beat, (template.beat.id(), Moment::Offer));
        let message = format!("\"{}\" is never offered", beat.name());
        let is_meant = |it: &Aim| {
            matches!(
                it.sight,
                Sight::Milestone((_, Moment::Accept | Moment::Offer))
            )
        };
        let mut finding = self.missed(
            FindingKind::NeverOffered,
            milestone,
            message,
            left,
            is_meant,
        );
        let causes = self.causes(beat, beat.gate(Gate::Offer).into_iter(), true);
        let after = causes.iter().filter_map(|&it| self.harvest.trail(it));
        finding.steps = after
            .max_by_key(|it| it.len())
            .map(|it| it.iter().cloned().collect())
            .unwrap_or_default();
        if !prospects.has(milestone) {
            finding.certainty = Certainty::Proved;
        } else if finding.details.is_empty() {
            let beats = causes.iter().map(|it| self.catalog.story.beat(it.0));
            let is_reached = |id| causes.iter().any(|&it| it.0 == id && self.harvest.has(it));
            let mut missed = beats.filter(|&it| self.catalog.is_own(it) && !is_reached(it.id()));
            finding.details.extend(missed.next().map(|it| {
                let text = format!(
                    "it waits for the {} \"{}\", and play has not come so far",
                    it.kind(),
                    it.name()
                );
                (text, None)
            }));
        }
        if finding.certainty != Certainty::OutOfBudget
            && !self.progress.is_cancelled()
            && let Some(Why { chain, .. }) = Why::ask(&self.start.pilot, beat.name())
        {
            let way =
                (!chain.steps.is_empty()).then(|| "`why` knows a way to meet its tests".to_owned());
            if way.is_none() {
                finding.details.clear();
            }
            finding
                .details
                .extend(chain.obstacles.into_iter().chain(way).map(|it| (it, None)));
        }
        finding
    }

    fn note_texts(&self, report: &mut Exploration, left: &Leftovers<'_>) {
        let (catalog, harvest) = (self.catalog, &self.harvest);
        let has = |sight| harvest.sights.contains(&sight);
        let mut shares = BTreeMap::<BeatId, Share>::new();
        for (number, trigger) in catalog.triggers.iter().enumerate() {
            let (id, moment) = trigger.milestone;
            let (beat, is_set_off) = (catalog.story.beat(id), has(Sight::Trigger(number)));
            report.triggers.count(is_set_off);
            let speech = trigger.speech.map(|it| (it, &catalog.speeches[it]));
            let speech = speech.filter(|it| it.1.is_own && it.1.hosts[0] == number);
            let (mut unseen, mut is_cut_off) = (Vec::new(), true);
            if let Some((index, speech)) = speech {
                for (step, line) in speech.passages() {
                    let is_seen = has(Sight::Shown(index, step));
                    report.texts.count(is_seen);
                    shares.entry(id).or_default().count(is_seen);
                    if !is_seen {
                        unseen.push((abridged(line.text()), Some(spot(speech.file, line))));
                        is_cut_off &= speech
                            .conversation
                            .as_ref()
                            .is_some_and(|it| !it.graph[NodeIndex::new(step)].is_reachable);
                    }
                }
            }
            // All of a mission that is never offered goes unseen, which has been said.
            if is_set_off && unseen.is_empty()
                || beat.kind() == Kind::Mission && !harvest.has((id, Moment::Offer))
            {
                continue;
            }
            let what = format!("`{}` of \"{}\"", trigger.node.text(), beat.name());
            let is_mute = is_set_off && speech.is_some_and(|it| !has(Sight::Entered(it.0, 0)));
            let bar = beat.bar(moment).filter(|_| !is_set_off);
            let message = match (is_set_off, is_mute, bar) {
                (false, _, Some(bar)) => format!("{what} is never set off: the mission {bar}"),
                (false, ..) => format!("{what} is never set off"),
                (_, true, _) => format!("{what} is set off, but the game does not show its text"),
                _ if is_cut_off => format!("{what} has text that no path leads to"),
                _ => format!("{what} has text that is never shown"),
            };
            let is_meant = |it: &Aim| match it.sight {
                Sight::Trigger(it) => it == number,
                Sight::Entered(it, _) | Sight::Shown(it, _) => Some(it) == trigger.speech,
                Sight::Milestone(_) => false,
            };
            let mut finding = self.missed(
                FindingKind::Unseen,
                trigger.milestone,
                message,
                left,
                is_meant,
            );
            if bar.is_some() || is_set_off && !is_mute && is_cut_off {
                finding.certainty = Certainty::Proved;
            }
            let first = unseen
                .first()
                .filter(|_| is_set_off)
                .and_then(|it| it.1.clone());
            finding.spot = first.unwrap_or_else(|| trigger.spot.clone());
            finding.details.extend(unseen);
            report.findings.push(finding);
        }
        self.note_coverage(report, &shares);
    }

    fn note_coverage(&self, report: &mut Exploration, shares: &BTreeMap<BeatId, Share>) {
        const REACHES: [(Moment, Reach); 4] = [
            (Moment::Happen, Reach::Happened),
            (Moment::Complete, Reach::Completed),
            (Moment::Accept, Reach::Accepted),
            (Moment::Offer, Reach::Offered),
        ];
        let catalog = self.catalog;
        for beat in catalog
            .missions
            .values()
            .map(|it| it.beat)
            .chain(catalog.events.iter().copied())
        {
            let reached = REACHES
                .iter()
                .find(|it| self.harvest.has((beat.id(), it.0)));
            let reach = reached.map_or(Reach::Never, |it| it.1);
            if let Some(template) = catalog.missions.get(&beat.id()) {
                report.offered.count(reach > Reach::Never);
                if reach == Reach::Completed || is_meant_to_complete(catalog, template) {
                    report.completed.count(reach == Reach::Completed);
                }
            }
            report.coverage.push(Coverage {
                subject: (beat.kind(), Arc::clone(beat.name())),
                reach,
                texts: shares.get(&beat.id()).copied().unwrap_or_default(),
            });
        }
    }
}
