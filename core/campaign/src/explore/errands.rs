//! Seeing a mission through, or letting it fail.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_analysis::story::{Beat, Gate, Moment};
use skywright_schema::tables::MissionKey;
use skywright_script::Goal;
use skywright_syntax::Node;
use skywright_universe::{Filter, Planet};
use uuid::Uuid;

use super::catalog::Template;
use super::fights::business;
use super::run::{Outcome, Run};
use crate::hold::Load;
use crate::{Contract, Pilot};

/// Something that is left to do before the last landing.
#[derive(Clone)]
pub(super) enum Task {
    Waypoint(Arc<str>),
    Stopover(Arc<str>),
    Party(usize),
}

/// A way to make a mission fail.
enum Blunder {
    LoseShips,
    MissDeadline,
    LoseLoad,
    MeetToFail,
    SetOffCause,
}

impl Run<'_> {
    /// The id of a mission, if it is under way.
    pub(super) fn contract(&self, mission: Beat<'_>) -> Option<Uuid> {
        let mut contracts = self.pilot.missions().iter();
        Some(contracts.rfind(|it| it.name == *mission.name())?.id)
    }

    pub(super) fn terms(&self, id: Uuid) -> Outcome<&Contract> {
        let mut contracts = self.pilot.missions().iter();
        contracts
            .find(|it| it.id == id)
            .ok_or_else(|| "the mission ends on the way".to_owned())
    }

    /// Brings a mission that is under way to a moment.
    pub(super) fn carry_on(
        &mut self,
        template: &Template<'_>,
        id: Uuid,
        moment: Moment,
    ) -> Outcome {
        match moment {
            Moment::Underway(line) => {
                self.set_off(template, id, template.mission.node.tree().node(line))
            }
            Moment::Fail => self.botch(template, id),
            Moment::Abort => {
                self.provide(template, &[MissionKey::OnAbort, MissionKey::OnFail]);
                self.log_deed(format!("Give up \"{}\"", self.terms(id)?.title));
                self.pilot.abort(id);
                self.settle()
            }
            _ => {
                let outcome = self.complete(template, id);
                self.examine_stalled(template, id);
                outcome
            }
        }
    }

    fn provide(&mut self, template: &Template<'_>, triggers: &[MissionKey]) {
        let actions = template.mission.all(triggers);
        actions.for_each(|it| self.provide_for(it.node));
    }

    fn complete(&mut self, template: &Template<'_>, id: Uuid) -> Outcome {
        /// A landing may spawn more ships to deal with.
        const MOST_LANDINGS: usize = 3;
        let (beat, tree) = (template.beat, template.mission.node.tree());
        let safety = beat.gate(Gate::Fail).cloned().map(Goal::negated);
        let goal = beat.gate(Gate::Complete).cloned().unwrap_or_default();
        if let Some(safety) = &safety {
            self.wish_for(safety);
            _ = self.bring_about(safety, tree);
        }
        for _ in 0..MOST_LANDINGS {
            self.provide(template, &[MissionKey::OnStopover, MissionKey::OnWaypoint]);
            self.do_tasks(id, |_| true)?;
            for (index, timer) in template.mission.all(&[MissionKey::Timer]).enumerate() {
                if self
                    .terms(id)?
                    .timers
                    .get(index)
                    .is_some_and(|it| !it.is_satisfied())
                {
                    self.run_timer(id, index, timer, true)?;
                }
            }
            if self.pilot.has_failed(self.terms(id)?) {
                return Err(format!(
                    "\"{}\" fails while play does what it asks for",
                    beat.name()
                ));
            }
            // The last landing may be what makes the tests hold.
            let readiness = self.bring_about(&goal, tree);
            self.do_tasks(id, |_| true)?;
            let planet = self.last_stop(template, id)?;
            self.approach(&planet)?;
            self.shake_off(id)?;
            self.provide(template, &[MissionKey::OnComplete]);
            self.land_on(&planet, Venue::Landing)?;
            self.terms(id)?;
            readiness?;
        }
        Err(format!(
            "\"{}\" does not end at its destination",
            beat.name()
        ))
    }

    fn last_stop(&mut self, template: &Template<'_>, id: Uuid) -> Outcome<Arc<str>> {
        let contract = self.terms(id)?;
        if !template.mission.has(&[MissionKey::CompleteAt]) {
            return Ok(Arc::clone(&contract.destination));
        }
        let text = contract.action(MissionKey::CompleteAt);
        self.nearest_planet(text.as_ref().map(|it| it.node()), &[])
    }

    /// A planet that passes a filter, if there is one, and is none of some.
    pub(super) fn nearest_planet(
        &mut self,
        filter: Option<Node<'_>>,
        others: &[&str],
    ) -> Outcome<Arc<str>> {
        let (pilot, atlas) = (&self.pilot, self.pilot.universe().atlas());
        let jumps = atlas.fewest_jumps([&*pilot.here.system], Default::default());
        let filter = filter.map(Filter::parse).unwrap_or_default();
        let places = pilot.matches(&filter, Some(&pilot.here.system));
        let is_fit = |it: &&str| {
            let planet = pilot.universe().find::<Planet>(it);
            !others.contains(it) && planet.is_some_and(|it| it.1.wormhole.is_none())
        };
        let distance = |it: &&str| {
            pilot
                .home_of(it)
                .and_then(|it| jumps.to(it))
                .unwrap_or(i32::MAX)
        };
        let nearest = places.planets().filter(is_fit).min_by_key(distance);
        nearest
            .map(Arc::from)
            .ok_or_else(|| "no planet passes its filter".to_owned())
    }

    /// Does what is left of some sorts of task, the nearest first.
    pub(super) fn do_tasks(&mut self, id: Uuid, is_wanted: fn(&Task) -> bool) -> Outcome {
        /// A task that is still there after so many tries will stay.
        const MOST_TRIES: usize = 3;
        let (mut fewest, mut tries) = (usize::MAX, 0);
        loop {
            let (pilot, contract) = (&self.pilot, self.terms(id)?);
            let mut tasks = tasks_left(pilot, contract);
            tasks.retain(|it| is_wanted(&it.1));
            tries = if tasks.len() < fewest { 0 } else { tries + 1 };
            fewest = fewest.min(tasks.len());
            if tasks.is_empty() || pilot.has_failed(contract) {
                return Ok(());
            } else if tries > MOST_TRIES + contract.parties.len() {
                return Err(format!(
                    "play cannot do all that \"{}\" asks for",
                    contract.name
                ));
            }
            let jumps = pilot
                .universe()
                .atlas()
                .fewest_jumps([&*pilot.here.system], Default::default());
            let distance = |system: &Option<Arc<str>>| {
                system
                    .as_ref()
                    .and_then(|it| jumps.to(it))
                    .unwrap_or(i32::MAX)
            };
            match tasks
                .into_iter()
                .min_by_key(|it| distance(&it.0))
                .map(|it| it.1)
            {
                Some(Task::Waypoint(system)) => self.enter(&[&system])?,
                Some(Task::Stopover(planet)) => self.land_on(&planet, Venue::Landing)?,
                Some(Task::Party(index)) => self.meet_objectives(id, index)?,
                None => {}
            }
        }
    }

    /// Makes a mission fail in one of the ways that it can, and lands so that it ends.
    fn botch(&mut self, template: &Template<'_>, id: Uuid) -> Outcome {
        let mut ways = [
            Blunder::LoseShips,
            Blunder::MissDeadline,
            Blunder::LoseLoad,
            Blunder::MeetToFail,
            Blunder::SetOffCause,
        ];
        self.vary(&mut ways);
        for way in ways {
            let contract = self.terms(id)?;
            if self.pilot.has_failed(contract) {
                break;
            }
            _ = match (way, contract.deadline) {
                (Blunder::LoseShips, _) => self.lose_party(id),
                (Blunder::MissDeadline, Some(deadline)) => {
                    self.wait((deadline - self.pilot.date).num_days() + 1)
                }
                (Blunder::LoseLoad, _) if contract.load != Load::default() => {
                    self.log_assumption(
                        "a load can be lost with its ship",
                        "that the ship which carries its load is lost",
                    );
                    if let Some(contract) = self.pilot.missions.find_mut(id) {
                        contract.has_failed = true;
                    }
                    Ok(())
                }
                (Blunder::MeetToFail, _) if let Some(goal) = template.beat.gate(Gate::Fail) => {
                    self.bring_about(goal, template.mission.node.tree())
                }
                (Blunder::SetOffCause, _) => self.set_off_failure(template, id),
                _ => Ok(()),
            };
        }
        if !self.pilot.has_failed(self.terms(id)?) {
            // Giving up does the `on fail` of a mission that has no `on abort`.
            if !template.mission.has(&[MissionKey::OnAbort]) && !template.is_barred(Moment::Abort) {
                return self.carry_on(template, id, Moment::Abort);
            }
            return Err(format!(
                "play has found no way to fail \"{}\"",
                template.beat.name()
            ));
        }
        self.provide(template, &[MissionKey::OnFail]);
        let planet = self.nearest_planet(None, &[])?;
        self.land_on(&planet, Venue::Landing)
    }

    fn set_off_failure(&mut self, template: &Template<'_>, id: Uuid) -> Outcome {
        let mut causes = template.beat.causes().to_vec();
        self.vary(&mut causes);
        for cause in causes
            .iter()
            .filter(|it| it.moment != Moment::Abort || it.beat != template.beat.id())
        {
            if !self.pilot.has_failed(self.terms(id)?) && !self.catalog.is_assumed(cause) {
                _ = self.reach((cause.beat, cause.moment));
            }
        }
        Ok(())
    }
}

/// Each with the system that it is done in. A planet may be in none.
fn tasks_left(pilot: &Pilot, contract: &Contract) -> Vec<(Option<Arc<str>>, Task)> {
    let parties = contract
        .parties
        .iter()
        .enumerate()
        .filter_map(|(index, party)| {
            let system = business(party, &pilot.here.system)?;
            Some((Some(system), Task::Party(index)))
        });
    let waypoints = contract
        .waypoints_left()
        .map(|it| (Some(Arc::clone(it)), Task::Waypoint(Arc::clone(it))));
    let stopovers = contract.stopovers_left().map(|it| {
        let system = pilot.home_of(it).map(Arc::from);
        (system, Task::Stopover(Arc::clone(it)))
    });
    parties.chain(waypoints).chain(stopovers).collect()
}
