//! All that could still happen to a pilot, and more: no step is taken to shut out another.
//!
//! What is not among the prospects can never happen, which is what proves a dead end. Missions that
//! the player has refused or lost count as if they had not been, since that is no fault of the story.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use skywright_analysis::story::{Beat, Change, Gate, Moment, Way};
use skywright_schema::condition::{EVENT_PREFIX, MissionState};
use skywright_schema::tables::EventKey;
use skywright_schema::{Kind, read};
use skywright_script::{Goal, Test};
use skywright_syntax::Tree;
use skywright_universe::{Atlas, Foresight};

use super::catalog::{Catalog, Milestone, Template};
use super::pursuit::{is_met, names};
use crate::Pilot;

pub(super) struct Prospects<'a> {
    catalog: &'a Catalog<'a>,
    pilot: &'a Pilot,
    /// Whatever follows acceptance but completion goes by the name of [`Moment::Fail`].
    possible: FxHashSet<Milestone>,
}

/// The values that a condition may come to have.
struct Span {
    /// Its value now, and those that it may be given.
    points: Vec<i64>,
    /// How far below and above those it may be counted.
    fall: i64,
    rise: i64,
}

impl<'a> Prospects<'a> {
    pub(super) fn new(catalog: &'a Catalog<'a>, pilot: &'a Pilot) -> Self {
        let mut prospects = Self {
            catalog,
            pilot,
            possible: FxHashSet::default(),
        };
        let mut open = Vec::from_iter(catalog.missions.values().map(|it| it.beat));
        open.extend(&catalog.events);
        loop {
            let before = prospects.possible.len();
            open.retain(|&it| !prospects.extend_by(it));
            // A chain may be written in either order.
            open.reverse();
            if prospects.possible.len() == before {
                return prospects;
            }
        }
    }

    /// Adds what can become of a beat. Says whether that is all that ever could.
    fn extend_by(&mut self, beat: Beat<'_>) -> bool {
        let id = beat.id();
        let Some(template) = self.catalog.missions.get(&id) else {
            let can_happen = self.pilot.agenda.iter().any(|it| it.1 == *beat.name())
                || beat.causes().iter().any(|it| self.may_take(it));
            self.possible
                .extend(can_happen.then_some((id, Moment::Happen)));
            return can_happen;
        };
        let holds = |gate| {
            beat.gate(gate)
                .is_none_or(|it| self.may_hold(it, beat.node().tree()))
        };
        let is_offered = self.is_forgiven(beat) || self.may_repeat(template) && holds(Gate::Offer);
        let is_active = self
            .pilot
            .missions()
            .iter()
            .any(|it| it.name == *beat.name());
        let is_taken = is_offered && !template.is_barred(Moment::Accept) && holds(Gate::Accept);
        let moments = [
            (Moment::Offer, is_offered),
            (Moment::Decline, is_offered),
            (Moment::Defer, is_offered),
            (Moment::Accept, is_taken),
            (Moment::Fail, is_taken || is_active),
            (
                Moment::Complete,
                (is_taken || is_active) && holds(Gate::Complete),
            ),
        ];
        let moments = moments.into_iter().filter(|it| !template.is_barred(it.0));
        let is_all = moments.clone().all(|it| it.1);
        self.possible
            .extend(moments.filter(|it| it.1).map(|it| (id, it.0)));
        is_all
    }

    fn is_forgiven(&self, mission: Beat<'_>) -> bool {
        let has = |state: MissionState| {
            self.pilot
                .conditions
                .get(&*state.of(mission.name()))
                .is_some_and(|&it| it > 0)
        };
        let is_lost = || {
            self.pilot
                .missions()
                .iter()
                .any(|it| it.name == *mission.name() && self.pilot.has_failed(it))
        };
        has(MissionState::Declined) || has(MissionState::Failed) || is_lost()
    }

    fn may_repeat(&self, template: &Template<'_>) -> bool {
        !template.is_spent(self.pilot)
            || !self
                .catalog
                .story
                .assignments(&template.offers.0)
                .is_empty()
    }

    pub(super) fn has(&self, (beat, moment): Milestone) -> bool {
        self.possible.contains(&match moment {
            Moment::Underway(_) | Moment::Abort => (beat, Moment::Fail),
            _ => (beat, moment),
        })
    }

    pub(super) fn may_take(&self, way: &Way) -> bool {
        self.catalog.is_assumed(way) || self.has((way.beat, way.moment))
    }

    pub(super) fn may_hold(&self, goal: &Goal, tree: &Tree) -> bool {
        goal.holds(&mut |leaf| self.may_pass(leaf, tree))
    }

    /// A line of a goal that can never hold, with the value that it is left with.
    pub(super) fn culprit(&self, goal: &Goal, tree: &Tree) -> Option<String> {
        let line = match goal {
            _ if self.may_hold(goal, tree) => return None,
            Goal::All(parts) | Goal::Any(parts) => {
                return parts.iter().find_map(|it| self.culprit(it, tree));
            }
            Goal::Test(test) => tree.node_at(test.names.first()?.1.start())?,
            &Goal::Opaque { line, .. } => tree.node(line),
        };
        let values =
            names(goal).map(|it| format!("\"{it}\" is {}", self.pilot.value(it).unwrap_or(0)));
        let values = Vec::from_iter(values).join(" and ");
        Some(match values.is_empty() {
            true => format!("`{}` never holds", line.text()),
            false => format!(
                "`{}` can never hold: {values}, and nothing that is left changes that to suit",
                line.text()
            ),
        })
    }

    fn may_pass(&self, leaf: &Goal, tree: &Tree) -> bool {
        let spans = Option::<Vec<_>>::from_iter(names(leaf).map(|it| self.span(it)));
        let Some(spans) = spans else {
            return true;
        };
        let Goal::Test(Test { values, .. }) = leaf else {
            let is_settled = |it: &Span| it.points.len() == 1 && it.fall == 0 && it.rise == 0;
            return !spans.iter().all(is_settled) || is_met(self.pilot, leaf, tree);
        };
        if let [
            Span {
                points,
                fall: 0,
                rise: 0,
            },
        ] = &spans[..]
        {
            return points.iter().any(|&it| values.allow(it));
        }
        let (least, most) = spans.iter().fold((0_i128, 0_i128), |(least, most), it| {
            let points = it.points.iter().map(|&it| i128::from(it));
            (
                least + points.clone().min().unwrap_or(0) - i128::from(it.fall),
                most + points.max().unwrap_or(0) + i128::from(it.rise),
            )
        });
        let (low, high) = (i128::from(values.least), i128::from(values.most));
        match values.is_outside {
            true => least < low || most > high,
            false => least <= high && most >= low,
        }
    }

    /// None, if it may come to be anything.
    fn span(&self, name: &str) -> Option<Span> {
        let story = self.catalog.story;
        // Another pilot of the same player may set a global one.
        if skywright_schema::condition::follows_play(name)
            || name.starts_with(crate::conditions::GLOBAL_PREFIX)
        {
            return None;
        }
        let mut span = Span {
            points: vec![self.pilot.value(name)?],
            fall: 0,
            rise: 0,
        };
        for way in story.changes(name) {
            let beat = story.beat(way.beat);
            if self.catalog.is_assumed(&way)
                || beat.kind() == Kind::Mission && self.is_forgiven(beat)
            {
                return None;
            } else if !self.may_take(&way) {
                continue;
            }
            match way.change {
                Change::To(value) => span.points.push(value),
                Change::By(amount) => {
                    let reach = if self.comes_once(&way) {
                        amount.saturating_abs()
                    } else {
                        i64::MAX
                    };
                    let side = if amount < 0 {
                        &mut span.fall
                    } else {
                        &mut span.rise
                    };
                    *side = side.saturating_add(reach);
                }
                Change::Unknown => return None,
            }
        }
        // What is set by an event that a refusal has caused is no fault either.
        let is_refusal = |it: &Way| {
            self.catalog.missions.contains_key(&it.beat) && self.is_forgiven(story.beat(it.beat))
        };
        let event = name
            .strip_prefix(EVENT_PREFIX)
            .and_then(|it| story.find(Kind::Event, it));
        event
            .is_none_or(|it| !it.causes().iter().any(is_refusal))
            .then_some(span)
    }

    /// Whether a way is a plain line of a mission that is offered once. A conversation may loop.
    fn comes_once(&self, way: &Way) -> bool {
        let story = self.catalog.story;
        let is_plain = || {
            let location = story.location(way);
            let line = location.file.tree().node_at(location.span.start());
            line.and_then(|it| it.parent())
                .is_some_and(|it| it.first().text == "on")
        };
        matches!(way.moment, Moment::Accept | Moment::Complete)
            && (!way.is_written() || is_plain())
            && self.catalog.missions.get(&way.beat).is_some_and(|it| {
                it.offers.1 == Some(1) && story.assignments(&it.offers.0).is_empty()
            })
    }

    fn events(&self) -> impl Iterator<Item = Beat<'a>> {
        let events = self.catalog.map_events();
        events.filter(|&it| {
            !self.catalog.is_own(it)
                || self.has((it.id(), Moment::Happen))
                || it.causes().iter().any(|it| self.may_take(it))
        })
    }

    /// Whether an event that may yet happen names any of these.
    pub(super) fn may_change(&self, names: &[&str]) -> bool {
        let mut lines = self
            .events()
            .flat_map(Beat::roots)
            .flat_map(|it| it.descendants());
        lines.any(|it| it.tokens().skip(1).any(|it| names.contains(&it.text)))
    }

    /// The map with every link and wormhole that it has, or may yet get.
    pub(super) fn atlas(&self) -> Arc<Atlas> {
        let (catalog, mut changes, mut links) = (self.catalog, Vec::new(), Vec::new());
        for root in self.events().flat_map(Beat::roots) {
            let mut files = catalog.snapshot.index.files().iter();
            let file = files.find(|it| std::ptr::eq(it.tree(), root.tree()));
            let own = file
                .into_iter()
                .flat_map(|it| it.changes())
                .filter(|it| root.ids().contains(&it.node));
            changes.extend(own.map(|it| (root.tree(), it)));
            let lines = read::<EventKey>(root).filter(|it| it.0 == EventKey::Link);
            links.extend(lines.filter_map(|(_, it)| Some([it.text(0)?, it.text(1)?])));
        }
        Foresight::default().atlas(self.pilot.universe(), &changes, &links)
    }
}
