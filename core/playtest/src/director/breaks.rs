//! Halting a game as a condition changes or a mission is lost.

use std::collections::{BTreeMap, BTreeSet};

use skywright_campaign::{Anchor, Happening, Occurrence, Turn, Uuid};
use skywright_schema::Kind;

use super::{Entry, Topic};
use crate::Game;

/// What halts a game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Breakpoints {
    /// A change of any of these conditions does. They may be ones that the game works out.
    pub conditions: BTreeSet<String>,
    /// Whether the loss of a mission does, as soon as it is certain.
    pub on_failure: bool,
}

/// What was last seen of all that is watched.
#[derive(Debug, Default)]
pub(super) struct Vigil {
    values: BTreeMap<String, Option<i64>>,
    lost: BTreeSet<Uuid>,
}

#[derive(Default)]
pub(super) struct Report {
    /// The missions that are newly lost, and will end at the next landing.
    pub(super) losses: Vec<Entry>,
    pub(super) halt: Option<Entry>,
}

impl Vigil {
    pub(super) fn over(game: &Game, breakpoints: &Breakpoints) -> Self {
        let mut vigil = Self::default();
        vigil.look(game, &[], breakpoints);
        vigil
    }

    /// Notes the values of the conditions that are newly watched, before anything can change them.
    pub(super) fn take_on(&mut self, game: &Game, breakpoints: &Breakpoints) {
        for name in &breakpoints.conditions {
            if !self.values.contains_key(name) {
                self.values.insert(name.clone(), game.pilot().value(name));
            }
        }
    }

    pub(super) fn look(
        &mut self,
        game: &Game,
        happenings: &[Happening],
        breakpoints: &Breakpoints,
    ) -> Report {
        let (pilot, mut report) = (game.pilot(), Report::default());
        let entry = |topic, text, anchor| Entry::new(game, topic, text, anchor);
        let failed = happenings.iter().find(|it| match it.occurrence {
            Occurrence::Mission(id, _, Turn::Failed) => !self.lost.contains(&id),
            _ => false,
        });
        let failed =
            failed.map(|it| entry(Topic::Failure, it.occurrence.to_string(), it.anchor.clone()));
        let lost = Vec::from_iter(
            pilot
                .missions()
                .iter()
                .filter_map(|it| Some((it, pilot.cause_of_failure(it)?))),
        );
        for (mission, (cause, anchor)) in lost.iter().filter(|it| !self.lost.contains(&it.0.id)) {
            let anchor = anchor
                .clone()
                .unwrap_or_else(|| Anchor::root(Kind::Mission, &mission.name));
            let text = format!("Mission \"{}\" is lost: {cause}", mission.name);
            report
                .losses
                .push(entry(Topic::Failure, text, Some(anchor)));
        }
        self.lost = lost.iter().map(|it| it.0.id).collect();
        report.halt = report
            .losses
            .first()
            .cloned()
            .or(failed)
            .filter(|_| breakpoints.on_failure);

        let before = std::mem::take(&mut self.values);
        for name in &breakpoints.conditions {
            let is_about = |it: &&Happening| match &it.occurrence {
                Occurrence::Condition(it, _) => **it == **name,
                _ => false,
            };
            let (value, cause) = (pilot.value(name), happenings.iter().rfind(is_about));
            let has_changed = cause.is_some() || before.get(name).is_some_and(|&it| it != value);
            if let Some(value) = value.filter(|_| has_changed && report.halt.is_none()) {
                let text = format!("\"{name}\" has become {value}");
                report.halt = Some(entry(
                    Topic::Detail,
                    text,
                    cause.and_then(|it| it.anchor.clone()),
                ));
            }
            self.values.insert(name.clone(), value);
        }
        report
    }
}
