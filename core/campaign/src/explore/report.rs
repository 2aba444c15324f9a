//! What an exploration has found.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use petgraph::graph::NodeIndex;
use rayon::prelude::*;
use skywright_analysis::story::{Beat, BeatId, Gate, Moment};
use skywright_schema::Kind;

use super::catalog::{Milestone, Sight, Template, spot};
use super::dead_ends::{is_meant_to_complete, stranded};
use super::prospects::Prospects;
use super::run::Move;
use super::search::{Aim, MOST_TRIES, Search};
use crate::{Spot, Why};

/// The report of an exploration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exploration {
    /// Who has played.
    pub pilot: String,
    /// The dead ends, the missions never offered, those never completed, and the text never seen.
    pub findings: Vec<Finding>,
    /// What has been taken for granted.
    pub assumptions: Vec<String>,
    /// How far each mission and event has been reached.
    pub coverage: Vec<Coverage>,
    /// The missions that have been offered.
    pub offered: Share,
    /// Those that have been completed, of those that are written to be.
    pub completed: Share,
    /// The triggers that have been set off.
    pub triggers: Share,
    /// The paragraphs, answers and dialogs that have been shown.
    pub texts: Share,
    /// The moves that have been made.
    pub moves: u64,
    /// Whether the budget has run out, or the search was stopped, with more left to try.
    pub is_cut_short: bool,
}

/// So many of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// Those that have been reached.
    pub reached: usize,
    /// All.
    pub total: usize,
}

/// How far one mission or event has been reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// Its kind and name.
    pub subject: (Kind, Arc<str>),
    /// The farthest that it has come.
    pub reach: Reach,
    /// Its texts that have been shown.
    pub texts: Share,
}

/// How far something has come, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nothing has become of it.
    Never,
    /// The mission has been offered.
    Offered,
    /// It has been accepted.
    Accepted,
    /// It has been completed.
    Completed,
    /// The event has happened.
    Happened,
}

/// Something for the author to look at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// How sure it is.
    pub certainty: Certainty,
    /// The kind and name of what it is about.
    pub subject: (Kind, Arc<str>),
    /// It, in a sentence.
    pub message: String,
    /// The line to look at.
    pub spot: Spot,
    /// The reasons, or the texts that are meant, each with its line if it has one.
    pub details: Vec<(String, Option<Spot>)>,
    /// The way to it, or as near to it as play has come.
    pub steps: Vec<Arc<Move>>,
}

/// The kinds of [`Finding`]. All but the last three are dead ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    /// The `to complete` of a mission that is under way can never hold.
    NeverCompletes,
    /// It leads to a place that cannot be come to.
    Unreachable,
    /// Its deadline cannot be met.
    ShortDeadline,
    /// What it asks to be done to some ships cannot be.
    ImpossibleObjective,
    /// It fails as it is accepted.
    FailsAtOnce,
    /// A conversation goes round with no choice.
    EndlessLoop,
    /// It comes to a choice in which nothing can be picked.
    NoAnswer,
    /// It has answers, but none that lead to an ending.
    NoWayOut,
    /// No mission that waits for a step can be offered after it.
    StoryStops,
    /// A mission has never been offered.
    NeverOffered,
    /// One has never been completed, though no dead end is proved.
    NotCompleted,
    /// A trigger has never been set off, or some of its text never shown.
    Unseen,
}

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// No play can do otherwise.
    Proved,
    /// Each way that the search knows has been tried. A player may find another.
    NotReached,
    /// The search has ended before it had tried them all.
    OutOfBudget,
}

impl Share {
    fn count(&mut self, is_reached: bool) {
        self.reached += usize::from(is_reached);
        self.total += 1;
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {}", self.reached, self.total)
    }
}

impl Reach {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::Never => "never reached",
            Self::Offered => "offered",
            Self::Accepted => "accepted",
            Self::Completed => "completed",
            Self::Happened => "happened",
        }
    }
}

impl Certainty {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::NotReached => "not reached",
            Self::OutOfBudget => "out of budget",
        }
    }
}

impl FindingKind {
    /// Whether the story cannot go on from there.
    pub fn is_dead_end(self) -> bool {
        self < Self::NeverOffered
    }

    /// Its name, for programs.
    pub fn word(self) -> &'static str {
        match self {
            Self::NeverCompletes => "never-completes",
            Self::Unreachable => "unreachable",
            Self::ShortDeadline => "short-deadline",
            Self::ImpossibleObjective => "impossible-objective",
            Self::FailsAtOnce => "fails-at-once",
            Self::EndlessLoop => "endless-loop",
            Self::NoAnswer => "no-answer",
            Self::NoWayOut => "no-way-out",
            Self::StoryStops => "story-stops",
            Self::NeverOffered => "never-offered",
            Self::NotCompleted => "not-completed",
            Self::Unseen => "unseen",
        }
    }

    /// What a list of such findings is called.
    pub fn heading(self) -> &'static str {
        match self {
            Self::NeverOffered => "Missions never offered",
            Self::NotCompleted => "Missions never completed",
            Self::Unseen => "Text never seen",
            _ => "Dead ends",
        }
    }
}

impl Finding {
    pub(super) fn about(
        beat: Beat<'_>,
        kind: FindingKind,
        certainty: Certainty,
        message: String,
    ) -> Self {
        Self {
            kind,
            certainty,
            subject: (beat.kind(), Arc::clone(beat.name())),
            message,
            spot: beat.location().into(),
            details: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl Exploration {
    /// The findings from which the story cannot go on.
    pub fn dead_ends(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|it| it.kind.is_dead_end())
    }

    /// The findings under each heading.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[Finding])> {
        let groups = self
            .findings
            .chunk_by(|a, b| a.kind.heading() == b.kind.heading());
        groups.map(|it| (it[0].kind.heading(), it))
    }

    /// Each share, with what it counts.
    pub fn shares(&self) -> [(Share, &'static str); 4] {
        [
            (self.offered, "missions offered"),
            (self.completed, "missions completed"),
            (self.triggers, "triggers set off"),
            (self.texts, "texts seen"),
        ]
    }
}

/// The start of a text, in one line.
pub(super) fn abridged(text: &str) -> String {
    const LONGEST: usize = 70;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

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
        let (id, aftermaths) = (milestone.0, &self.harvest.aftermaths);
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
            .find_map(|it| aftermaths.get(&it));
        Finding {
            details: Vec::from_iter(aims.iter().find_map(|it| Some((it.setback.clone()?, None)))),
            steps: nearest.map(|it| it.moves.clone()).unwrap_or_default(),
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
        let after = causes
            .iter()
            .filter_map(|it| self.harvest.aftermaths.get(it));
        finding.steps = after
            .max_by_key(|it| it.moves.len())
            .map(|it| it.moves.clone())
            .unwrap_or_default();
        if !prospects.has(milestone) {
            finding.certainty = Certainty::Proved;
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
