//! A copy of the pilot, on which steps are played.

use std::sync::Arc;

use chrono::NaiveDate;
use imbl::Vector;
use rustc_hash::FxHashMap;
use skywright_analysis::story::{Beat, BeatId, Gate, Moment, Story};
use skywright_analysis::{Venue, speech_of};
use skywright_schema::condition::MissionState;
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{Key, Kind, Statement};
use skywright_script::{Deed, Ending, Form, Goal, Host, Library};
use skywright_syntax::Node;

use super::Milestone;
use super::speech::Outcome;
use super::wishes::Wishes;
use crate::why::odds;
use crate::{Pilot, calendar};

#[derive(Clone)]
pub(super) struct World {
    pub(super) pilot: Pilot,
    /// A world is copied at each step, and its copies share this.
    pub(super) played: Vector<Played>,
    /// Where in `played` each milestone was last reached.
    pub(super) latest: FxHashMap<Milestone, usize>,
    /// How often each event has been set off, and each mission has been failed by a line.
    pub(super) caused: FxHashMap<BeatId, usize>,
    active: Vec<BeatId>,
    doomed: Vec<BeatId>,
}

#[derive(Clone)]
pub(super) struct Played {
    pub(super) milestone: Milestone,
    pub(super) assumes: Vec<String>,
    /// The answer that makes the difference, if one does.
    pub(super) answer: Option<String>,
    /// What comes about by itself is told only if a later step rests on it.
    pub(super) is_told: bool,
}

/// What playing needs beside the world.
pub(super) struct Props<'a, 'p> {
    pub(super) story: &'a Story,
    pub(super) library: &'p mut Library,
    pub(super) wishes: Wishes<'a, 'p>,
}

impl World {
    pub(super) fn new(pilot: Pilot) -> Self {
        let story = pilot.snapshot.index.story();
        let is_active = |(name, &value): (&Arc<str>, &i64)| match story.owner(name)? {
            (beat, Some(MissionState::Active)) if value > 0 => Some(beat.id()),
            _ => None,
        };
        let mut active: Vec<_> = pilot.conditions.iter().filter_map(is_active).collect();
        active.sort_unstable();
        Self {
            pilot,
            active,
            played: Vector::new(),
            latest: FxHashMap::default(),
            caused: FxHashMap::default(),
            doomed: Vec::new(),
        }
    }

    pub(super) fn is_active(&self, mission: Beat<'_>) -> bool {
        self.active.contains(&mission.id())
    }

    /// Whether it is an event that only takes waiting for.
    pub(super) fn is_due(&self, event: Beat<'_>) -> bool {
        event.kind() == Kind::Event
            && !event.is_disabled()
            && self.pilot.agenda.iter().any(|it| it.1 == *event.name())
    }

    /// The last step that may have changed a condition.
    pub(super) fn writer(&self, story: &Story, condition: &str) -> Option<usize> {
        story
            .changes(condition)
            .iter()
            .filter_map(|it| self.latest.get(&(it.beat, it.moment)).copied())
            .max()
    }

    pub(super) fn record(&mut self, milestone: Milestone, is_told: bool) {
        self.latest.insert(milestone, self.played.len());
        self.played.push_back(Played {
            milestone,
            assumes: Vec::new(),
            answer: None,
            is_told,
        });
    }

    /// Marks the steps on which the conditions of a mission rest.
    pub(super) fn credit(&mut self, story: &Story, beat: Beat<'_>) {
        let tests = beat.gates().flat_map(|(_, goal)| goal.tests());
        for (name, _) in tests
            .filter(|it| !it.0.values.allow(0))
            .flat_map(|it| &it.0.names)
        {
            if let Some(step) = self.writer(story, name) {
                self.played[step].is_told = true;
            }
        }
    }

    /// Plays a milestone whose needs are met. Gives `None` if its conversation cannot be steered to it.
    pub(super) fn play(
        &mut self,
        props: &mut Props<'_, '_>,
        (id, moment): Milestone,
    ) -> Option<usize> {
        let (story, beat, step) = (props.story, props.story.beat(id), self.played.len());
        if moment == Moment::Happen {
            let date = self.pilot.agenda.iter().find(|it| it.1 == *beat.name())?.0;
            self.wait_until(story, date);
            let step = *self.latest.get(&(id, moment))?;
            self.played[step].is_told = true;
            self.settle(props);
            return Some(step);
        }
        self.credit(story, beat);
        if moment.follows_acceptance() {
            self.befall(props, beat, moment, true);
        } else {
            self.offer(props, beat, moment)?;
        }
        // Flying a mission takes time, but its sequel can be offered on the day that it ends.
        let days = i64::from(self.is_active(beat));
        self.wait_until(story, calendar::after(self.pilot.date, days));
        self.settle(props);
        Some(step)
    }

    fn offer(&mut self, props: &mut Props<'_, '_>, beat: Beat<'_>, wanted: Moment) -> Option<()> {
        let answer_of = |ending: Ending| {
            let answer = match ending {
                _ if ending.accepts() => Moment::Accept,
                _ if ending.declines() => Moment::Decline,
                _ if ending.defers() => Moment::Defer,
                _ => return None,
            };
            (wanted == Moment::Offer || wanted == answer).then_some(answer)
        };
        let mission = beat.mission()?;
        let speech = mission.offer().filter(|_| mission.venue() != Venue::Job);
        let trigger = mission.last(MissionKey::OnOffer).map(|it| it.node);
        let outcome = match trigger.zip(speech.and_then(|it| conversation(props.story, it.node))) {
            Some(nodes) => Outcome::best(props, self, beat, nodes.into(), &|it| {
                answer_of(it).map(Some)
            })?,
            None => {
                self.act(props, beat, trigger);
                let endings = [Ending::Accept, Ending::Decline]
                    .into_iter()
                    .take(1 + usize::from(speech.is_some()));
                let outcomes = endings.filter_map(answer_of).map(Outcome::plain);
                outcomes
                    .rev()
                    .max_by_key(|it| props.wishes.score(self, beat, it))?
            }
        };
        let (answer, step) = (outcome.moment?, self.played.len());
        let assumption = outcome.assumption();
        let said = self.apply(props.story, beat, outcome);
        // A `fail` finds no mission to fail until that has been accepted.
        if speech.is_some() {
            self.doomed.retain(|&it| it != beat.id());
        }
        self.befall(props, beat, answer, true);
        self.latest.insert((beat.id(), Moment::Offer), step);
        self.played[step].assumes.extend(assumption);
        self.played[step].answer = said.or(self.played[step].answer.take());
        Some(())
    }

    fn befall(&mut self, props: &mut Props<'_, '_>, beat: Beat<'_>, moment: Moment, is_told: bool) {
        let (id, step) = (beat.id(), self.played.len());
        self.record((id, moment), is_told);
        let Some(mission) = beat.mission() else {
            return;
        };
        let trigger = |key| mission.last(key).map(|it| it.node);
        let mut triggers = Vec::new();
        if moment == Moment::Complete {
            // An `on enter` that names no system is set off by the first take-off.
            let anywhere = |it: &&Statement<'_>| {
                it.text(0).is_none() && !it.children().any(|it| it.is(ActionKey::System))
            };
            let take_off = mission
                .all(&[MissionKey::OnEnter])
                .find(anywhere)
                .map(|it| it.node);
            let stops = [MissionKey::OnWaypoint, MissionKey::OnStopover].map(trigger);
            let stops = take_off.into_iter().chain(stops.into_iter().flatten());
            triggers.extend(stops.filter(|it| {
                self.latest
                    .insert((id, Moment::Underway(it.id())), step)
                    .is_none()
            }));
        }
        triggers.extend(match moment {
            Moment::Underway(line) => Some(mission.node.tree().node(line)),
            Moment::Abort => trigger(MissionKey::OnAbort).or(trigger(MissionKey::OnFail)),
            _ => moment.trigger().and_then(trigger),
        });
        for &(state, amount) in moment.counts() {
            let name = state.of(beat.name());
            let count = self.pilot.get(&name).wrapping_add(amount);
            self.pilot.set(&name, count);
            match (state, self.active.iter().position(|&it| it == id)) {
                (MissionState::Active, _) if amount > 0 => self.active.push(id),
                (MissionState::Active, Some(place)) => drop(self.active.remove(place)),
                _ => {}
            }
        }
        for trigger in triggers {
            let speech = speech_of(ActionKey::table().read(trigger.children()));
            let survives =
                |ending| (!matches!(ending, Ending::Die | Ending::Explode)).then_some(None);
            let node = speech.and_then(|it| conversation(props.story, it.node));
            if let Some(outcome) =
                node.and_then(|it| Outcome::best(props, self, beat, [trigger, it], &survives))
            {
                self.played[step].assumes.extend(outcome.assumption());
                self.played[step].answer = self
                    .apply(props.story, beat, outcome)
                    .or(self.played[step].answer.take());
            } else {
                self.act(props, beat, Some(trigger));
            }
        }
    }

    /// Runs the lines of a trigger.
    fn act(&mut self, props: &mut Props<'_, '_>, beat: Beat<'_>, trigger: Option<Node<'_>>) {
        if let Some(trigger) = trigger {
            let script = props.library.load(Form::Trigger, trigger);
            let outcome = Outcome::of_action(props.library, script, &self.pilot);
            self.apply(props.story, beat, outcome);
        }
    }

    /// Gives the answer that it took.
    fn apply(&mut self, story: &Story, beat: Beat<'_>, outcome: Outcome) -> Option<String> {
        for deed in &outcome.deeds {
            let caused = match deed {
                Deed::Event(name, _) => story.find(Kind::Event, name),
                Deed::Fail(name) => story.find(Kind::Mission, name.as_ref().unwrap_or(beat.name())),
                _ => None,
            };
            if let Some(caused) = caused {
                *self.caused.entry(caused.id()).or_default() += 1;
                self.doomed
                    .extend((caused.kind() == Kind::Mission).then_some(caused.id()));
            }
            match deed {
                // The pilot would undergo it at once, and leave no step behind.
                Deed::Event(name, [.., ..=0]) => self.pilot.schedule(self.pilot.date, name),
                _ => self.pilot.perform(deed),
            }
        }
        outcome
            .values
            .iter()
            .for_each(|(name, &value)| self.pilot.set(name, value));
        outcome.answer
    }

    fn wait_until(&mut self, story: &Story, date: NaiveDate) {
        for name in self.pilot.wait_until(date) {
            if let Some(event) = story.find(Kind::Event, &name) {
                self.record((event.id(), Moment::Happen), false);
            }
        }
    }

    /// Fails the missions that are doomed, or whose `to fail` has come to hold.
    fn settle(&mut self, props: &mut Props<'_, '_>) {
        let story = props.story;
        while let Some(id) = self
            .active
            .iter()
            .copied()
            .find(|&id| self.doomed.contains(&id) || self.must_fail(story.beat(id)))
        {
            self.befall(props, story.beat(id), Moment::Fail, false);
        }
        self.doomed.clear();
    }

    fn must_fail(&self, beat: Beat<'_>) -> bool {
        beat.gate(Gate::Fail).is_some_and(|goal| {
            goal.holds(&mut |leaf| match *leaf {
                Goal::Test(ref test) => {
                    !test.is_chance() && test.values.allow(self.pilot.sum_of(test))
                }
                Goal::Opaque { line, .. } => {
                    odds(&self.pilot, beat.node().tree().node(line)) == Some(100)
                }
                _ => false,
            })
        })
    }
}

/// The conversation that a line holds or names, if it is no dialog.
fn conversation<'a>(story: &'a Story, line: Node<'a>) -> Option<Node<'a>> {
    let line = ActionKey::table().parse(line)?;
    match line.key()? {
        ActionKey::OwnConversation => Some(line.node),
        ActionKey::Conversation => Some(story.find(Kind::Conversation, line.text(0)?)?.node()),
        _ => None,
    }
}
