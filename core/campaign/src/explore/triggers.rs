//! Setting off the triggers of a mission that is under way.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_analysis::story::Moment;
use skywright_schema::tables::{ActionKey, MissionKey, TimerKey, TimerRequirementKey};
use skywright_schema::{Key, Statement, read};
use skywright_syntax::Node;
use skywright_universe::Filter;
use uuid::Uuid;

use super::catalog::Template;
use super::errands::Task;
use super::run::{Outcome, Run};
use crate::Incident;
use crate::action::Cue;
use crate::hold::Load;

impl Run<'_> {
    pub(super) fn set_off(&mut self, template: &Template<'_>, id: Uuid, line: Node<'_>) -> Outcome {
        let lines = std::iter::successors(Some(line), |it| it.parent());
        let top = lines.take_while(|it| it.parent().is_some()).last();
        let Some((key, top)) = top
            .and_then(|it| MissionKey::table().parse(it))
            .and_then(|it| Some((it.key()?, it)))
        else {
            return Ok(());
        };
        let index = template
            .mission
            .all(&[key])
            .position(|it| it.node.id() == top.node.id());
        let (index, word) = (index.unwrap_or(0), line.token(1).map_or("", |it| it.text));
        self.provide_for(line);
        match key {
            MissionKey::Npc if line.id() == top.node.id() => self.meet_objectives(id, index),
            MissionKey::Npc => self.befall(id, index, Incident::of_goal(word).as_slice()),
            MissionKey::Timer => self.run_timer(id, index, &top, word == "timeup"),
            MissionKey::OnEnter | MissionKey::OnLand => self.call_at(template, id, key, &top),
            MissionKey::OnWaypoint => self.do_tasks(id, |it| matches!(it, Task::Waypoint(_))),
            MissionKey::OnStopover => self
                .do_tasks(id, |it| matches!(it, Task::Stopover(_)))
                .or_else(|_| self.do_tasks(id, |_| true)),
            MissionKey::OnDaily => self.wait(1),
            MissionKey::OnDisabled => {
                self.take_off()?;
                self.log_deed("Let the flagship be disabled".to_owned());
                self.pilot.trigger_all(MissionKey::OnDisabled);
                self.settle()
            }
            _ => self.come_too_soon(id),
        }
    }

    /// Lands at the destination with something left undone, if need be a load left behind.
    fn come_too_soon(&mut self, id: Uuid) -> Outcome {
        let planet = Arc::clone(&self.terms(id)?.destination);
        let (before, contract) = (Arc::clone(&self.pilot.here.system), self.terms(id)?);
        let is_loaded = contract.load != Load::default();
        self.approach(&planet)?;
        let mut elsewhere = self.pilot.universe().atlas().links(&self.pilot.here.system);
        let behind = elsewhere.next().map_or(before, Arc::from);
        drop(elsewhere);
        let is_ready = self.pilot.is_ready(self.terms(id)?);
        let parties = self
            .pilot
            .missions
            .find_mut(id)
            .into_iter()
            .flat_map(|it| &mut it.parties);
        let escort = parties
            .filter(|it| it.must_accompany)
            .find_map(|it| it.ships.first_mut());
        if let Some(ship) = escort.filter(|_| is_ready) {
            ship.place.system = behind;
            self.log_deed("Leave the mission's ships behind".to_owned());
        } else if is_ready && is_loaded {
            let model = self
                .pilot
                .flagship()
                .map(|it| Arc::clone(&it.model))
                .unwrap_or_default();
            let ship = self.pilot.commission(&model, None);
            if let Some(ship) = ship.and_then(|it| self.pilot.own_ship_mut(it)) {
                ship.hold.add_mission(id, Load::default());
                ship.place.system = behind;
            }
            self.log_assumption(
                "an escort with a load can fall behind",
                "that an escort with some of the load is a jump behind",
            );
            self.spend(1)?;
            self.log_deed(format!("Land on {planet}"));
            self.pilot.land(&planet);
            if let Some(ship) = ship {
                self.pilot.decommission(ship);
            }
            return self.settle();
        } else if is_ready {
            return Err(
                "play has found nothing to leave undone, so a landing completes it".to_owned(),
            );
        }
        self.land_on(&planet, Venue::Landing)
    }

    /// Enters the system, or lands on the planet, that an `on enter` or an `on land` is for.
    fn call_at(
        &mut self,
        template: &Template<'_>,
        id: Uuid,
        key: MissionKey,
        action: &Statement<'_>,
    ) -> Outcome {
        let milestone = (template.beat.id(), Moment::Underway(action.node.id()));
        let before = self.count(milestone);
        // The contract's copy counts distances from where it was offered.
        let index = template
            .mission
            .all(&[key])
            .position(|it| it.node.id() == action.node.id());
        let text = self.terms(id)?.text.clone();
        let copy = read::<MissionKey>(text.node())
            .filter(|it| it.0 == key)
            .nth(index.unwrap_or(0));
        let lines = Vec::from_iter(copy.iter().flat_map(|it| it.1.children()));
        let filter = |key| lines.iter().find(|it| it.is(key)).map(|it| it.node);
        // Each visit uses up only the first of the actions that are for any place.
        for _ in 0..=index.unwrap_or(0) {
            match (key, action.text(0)) {
                _ if self.count(milestone) > before => break,
                (MissionKey::OnEnter, Some(system)) => return self.enter(&[system]),
                (_, Some(planet)) => return self.land_on(planet, Venue::Landing),
                (MissionKey::OnEnter, None) => self.enter_any(filter(ActionKey::System))?,
                _ => {
                    let end = Arc::clone(&self.terms(id)?.destination);
                    let filter = filter(ActionKey::Planet).or(filter(ActionKey::System));
                    let planet = self.nearest_planet(filter, &[&end]).unwrap_or(end);
                    self.land_on(&planet, Venue::Landing)?;
                }
            }
        }
        Ok(())
    }

    fn enter_any(&mut self, filter: Option<Node<'_>>) -> Outcome {
        let pilot = self.pilot.clone();
        let places = pilot.matches(
            &filter.map(Filter::parse).unwrap_or_default(),
            Some(&pilot.here.system),
        );
        self.enter(&Vec::from_iter(places.systems()))
    }

    /// Goes where a timer runs, and lets it run out or stops it.
    pub(super) fn run_timer(
        &mut self,
        id: Uuid,
        index: usize,
        timer: &Statement<'_>,
        runs_out: bool,
    ) -> Outcome {
        let blocks = timer
            .children()
            .filter(|it| it.is(TimerKey::ActivationRequirements));
        self.take_off()?;
        for (key, line) in blocks.flat_map(|it| read::<TimerRequirementKey>(it.node)) {
            match key {
                TimerRequirementKey::System => self.fly_to(line.text(0).as_slice())?,
                TimerRequirementKey::SystemFilter => self.enter_any(Some(line.node))?,
                _ => {}
            }
        }
        self.log_assumption(
            "a timer's requirements are met",
            "that the timer's requirements are met",
        );
        self.log_deed(
            if runs_out {
                "Wait for the timer"
            } else {
                "Start the timer, and stop it"
            }
            .to_owned(),
        );
        let timer = self
            .pilot
            .missions
            .find_mut(id)
            .and_then(|it| it.timers.get_mut(index));
        let actions = timer.map(|timer| {
            if runs_out {
                timer.hasten();
            }
            [timer.step(true), timer.step(false)].concat()
        });
        for action in actions.unwrap_or_default() {
            self.pilot.act(action.node(), Cue::of(id, true));
        }
        self.settle()
    }
}
