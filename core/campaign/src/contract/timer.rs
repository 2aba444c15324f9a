//! A mission's `timer`, which counts frames of flight.

use skywright_schema::read;
use skywright_schema::tables::{MissionKey, TextListKey, TimerKey, TimerRequirementKey};
use skywright_syntax::Excerpt;
use skywright_universe::Filter;

use crate::Pilot;
use crate::scribe::{Scribe, count};

const DEACTIVATION: &str = "deactivation";

/// What the flagship is doing in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    /// How fast it moves.
    pub speed: f64,
    /// Whether it thrusts or turns.
    pub is_steering: bool,
    /// Whether it fires.
    pub is_firing: bool,
    /// How far it is cloaked, from 0 to 1.
    pub cloak: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Timer {
    frames: i64,
    elapsed: i64,
    is_optional: bool,
    keeps_count: bool,
    has_requirements: bool,
    is_running: bool,
    has_stopped_before: bool,
    is_up: bool,
    text: Excerpt,
}

impl Timer {
    pub(super) fn read(text: Excerpt) -> Self {
        let find = |key| {
            read::<TimerKey>(text.node())
                .find(|it| it.0 == key)
                .map(|it| it.1)
        };
        Self {
            frames: text
                .node()
                .token(1)
                .and_then(|it| it.number())
                .map_or(0, count),
            elapsed: find(TimerKey::Elapsed)
                .and_then(|it| it.number(0))
                .map_or(0, count),
            is_optional: find(TimerKey::Optional).is_some(),
            keeps_count: find(TimerKey::PauseWhenInactive).is_some(),
            has_requirements: find(TimerKey::ActivationRequirements).is_some(),
            is_running: false,
            has_stopped_before: find(TimerKey::TriggeredActions).is_some(),
            is_up: false,
            text: text.clone(),
        }
    }

    pub(super) fn write(&self, out: &mut Scribe) {
        if self.is_up {
            return;
        }
        out.open(MissionKey::Timer, &[&self.frames], |out| {
            out.put(TimerKey::Elapsed, &[&self.elapsed]);
            let lines = read::<TimerKey>(self.text.node());
            lines
                .filter(|it| !matches!(it.0, TimerKey::Elapsed | TimerKey::TriggeredActions))
                .for_each(|it| out.copy(it.1.node));
            if self.has_stopped_before {
                out.open(TimerKey::TriggeredActions, &[], |out| {
                    out.put(TextListKey::Item, &[&DEACTIVATION])
                });
            }
        });
    }

    pub(crate) fn is_satisfied(&self) -> bool {
        self.is_up || self.is_optional
    }

    pub(crate) fn may_run(&self, pilot: &Pilot, conduct: Conduct) -> bool {
        use TimerRequirementKey::*;
        const USUAL_IDLE_SPEED: f64 = 5.0;
        if !self.has_requirements || self.is_up {
            return true;
        }
        let blocks = read::<TimerKey>(self.text.node())
            .filter(|it| it.0 == TimerKey::ActivationRequirements);
        blocks
            .flat_map(|it| read::<TimerRequirementKey>(it.1.node))
            .all(|(key, line)| match key {
                Idle => {
                    !conduct.is_steering
                        && conduct.speed <= line.number(0).unwrap_or(USUAL_IDLE_SPEED)
                }
                Peaceful => !conduct.is_firing,
                Cloaked => conduct.cloak == 1.0,
                Uncloaked => conduct.cloak == 0.0,
                Solo => pilot.ships_here().count() == 1,
                System => line.text(0) == Some(&pilot.here.system),
                SystemFilter => pilot.is_in_a_system_of(&Filter::parse(line.node)),
            })
    }

    /// Lets all but its last frame pass.
    pub(crate) fn hasten(&mut self) {
        self.elapsed = self.frames.saturating_sub(1);
    }

    /// Counts one frame, and gives the actions that are due.
    pub(crate) fn step(&mut self, may_run: bool) -> Vec<Excerpt> {
        let was_running = std::mem::replace(&mut self.is_running, may_run);
        let trigger = match may_run {
            _ if self.is_up => None,
            true => {
                self.elapsed += 1;
                self.is_up = self.elapsed >= self.frames;
                self.is_up.then_some("timeup")
            }
            false if was_running => {
                self.elapsed *= i64::from(self.keeps_count);
                (!std::mem::replace(&mut self.has_stopped_before, true)).then_some(DEACTIVATION)
            }
            false => None,
        };
        let lines = trigger
            .into_iter()
            .flat_map(|_| read::<TimerKey>(self.text.node()));
        lines
            .filter(|it| it.0 == TimerKey::On && it.1.text(0) == trigger)
            .map(|it| self.text.at(it.1.node))
            .collect()
    }
}
