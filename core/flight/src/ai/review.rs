//! What a pilot decides to be about, twice in a second.

use skywright_universe::Trait;

use super::{Captain, Duty, REVIEW_PERIOD, Task};
use crate::{Ship, ShipId, Side, Target};

/// The health below which a pilot gives up a fight, and twice that for a coward.
const RETREAT_HEALTH: f64 = 0.25;

impl Captain<'_> {
    pub(super) fn review(&mut self) {
        self.mind.is_reviewed = true;
        self.mind.threat = self.sees.nearest_enemy(self.ship);
        self.mind.home = self.choose_home();
        self.mind.is_fleeing = self.wants_out();
        self.appease();
        self.mind.duty = self.standing_duty();
        let enemy = match self.mind.duty {
            Duty::Attack(target) => Some(target),
            Duty::FinishOff(ship) => Some(Target::Ship(ship)),
            _ => self.choose_enemy().map(Target::Ship),
        };
        let is_live = |target| match target {
            Target::Ship(id) => self.sees.visible(id).is_some_and(|it| !it.is_disabled()),
            Target::Lode(_) => false,
        };
        let is_ordered = matches!(self.mind.duty, Duty::Attack(_) | Duty::FinishOff(_));
        let promise = self.mind.task.filter(|it| matches!(it, Task::Aid(_)));
        self.mind.task = match enemy {
            _ if is_ordered => None,
            Some(enemy) if is_live(enemy) => promise,
            _ => promise.or_else(|| self.choose_task()),
        };
        self.target = match self.mind.task {
            Some(Task::Inspect(ship)) => Some(Target::Ship(ship)),
            Some(_) => enemy.filter(|&it| is_live(it)),
            None => enemy.or_else(|| self.choose_lode()),
        };
    }

    /// Its duty, unless that is done.
    fn standing_duty(&self) -> Duty {
        let is_done = match self.mind.duty {
            Duty::Attack(Target::Ship(id)) => self.sees.visible(id).is_none_or(Ship::is_disabled),
            Duty::Attack(Target::Lode(id)) if !self.sees.lodes.contains_key(id) => {
                return Duty::Harvest;
            }
            Duty::FinishOff(id) => self.sees.visible(id).is_none(),
            Duty::Harvest => self.choose_flotsam().is_none(),
            _ => false,
        };
        if is_done { Duty::Free } else { self.mind.duty }
    }

    fn wants_out(&self) -> bool {
        if self.is_players() || self.is(Trait::Staying) || self.mind.home.is_some() {
            return false;
        }
        let nerve = match (self.is(Trait::Coward), self.leader()) {
            _ if self.is(Trait::Daring) => 0.0,
            (true, _) => 2.0 * RETREAT_HEALTH,
            (false, Some(_)) => 0.0,
            (false, None) => RETREAT_HEALTH,
        };
        let is_threatened = self.mind.threat.is_some();
        self.is(Trait::Fleeing) && self.ship.leader.is_none()
            || self.is(Trait::Getaway) && self.ship.room < 1.0
            || is_threatened && (self.mind.is_fleeing || self.ship.health() < nerve)
    }

    /// It dumps cargo once it is down to half, and again for each tenth that it loses.
    fn appease(&mut self) {
        let health = self.ship.health();
        if self.is(Trait::Appeasing)
            && self.mind.threat.is_some()
            && health < self.mind.appeased_at.map_or(0.5, |it| it - 0.1)
        {
            (self.mind.appeased_at, self.mind.wants_to_appease) = (Some(health), true);
        }
    }

    fn choose_task(&mut self) -> Option<Task> {
        let harvests = self.is(Trait::Harvests) || self.mind.duty == Duty::Harvest;
        let task = self
            .choose_plunder()
            .map(Task::Plunder)
            .or_else(|| self.choose_patient().map(Task::Aid))
            .or_else(|| harvests.then(|| self.choose_flotsam())?.map(Task::Harvest))
            .or_else(|| self.choose_snoop().map(Task::Evade))
            .or_else(|| self.choose_suspect().map(Task::Inspect))
            .or_else(|| self.choose_host().map(Task::Swarm))
            .or_else(|| self.choose_landmark());
        self.mind.inspections +=
            u32::from(matches!(task, Some(Task::Inspect(_))) && task != self.mind.task);
        task
    }

    /// The nearest other ship of some sort.
    pub(super) fn nearest(&self, is_wanted: impl Fn(ShipId, &Ship) -> bool) -> Option<ShipId> {
        self.sees.best(self.ship, |id, it| {
            (id != self.id && is_wanted(id, it)).then(|| self.distance(it))
        })
    }

    pub(super) fn is_enemy(&self, other: &Ship) -> bool {
        self.sees.politics.are_enemies(self.ship.side, other.side)
    }

    fn choose_plunder(&self) -> Option<ShipId> {
        let is_greedy =
            self.is(Trait::Plunders) && self.sees.politics.has_casualties(self.ship.side, true);
        let is_prize = |it: &Ship| {
            self.is_enemy(it) && it.is_disabled() && !it.is_plundered && !it.is(Trait::Marked)
        };
        is_greedy.then(|| {
            self.nearest(|_, it| {
                is_prize(it) && (!self.is(Trait::Nemesis) || it.side == Side::PLAYER)
            })
        })?
    }

    /// Ships patch up their friends once the fight is over. The player's help only escorts, and have to ask others.
    fn choose_patient(&self) -> Option<ShipId> {
        let is_safe = self
            .mind
            .threat
            .and_then(|it| self.sees.visible(it))
            .is_none_or(|it| self.distance(it) > 2000.0);
        let is_willing = is_safe
            && !self.is(Trait::Surveillance)
            && self.mind.home.is_none()
            && self.mind.duty == Duty::Free;
        let is_concern = |it: &Ship| match (self.is_players(), it.side == Side::PLAYER) {
            (true, is_own) => is_own || it.is(Trait::Escort),
            (false, is_players) => !is_players,
        };
        let is_patient = |it: &Ship| {
            it.levels.hull < it.model.least_hull
                && !it.is(Trait::Derelict)
                && !self.is_enemy(it)
                && is_concern(it)
        };
        (is_willing && self.sees.politics.has_casualties(self.ship.side, false))
            .then(|| self.nearest(|_, it| is_patient(it)))?
    }

    /// The bay that it has, while that is there to go back to, or else one that a ship with no drive could use.
    fn choose_home(&self) -> Option<ShipId> {
        let has_bay = |it: &Ship| {
            it.side == self.ship.side
                && !it.is_away
                && !it.is_disabled()
                && it.bay_for(self.ship).is_some()
        };
        let needs_one = self.mind.home.is_some() || !self.ship.model.has_drive;
        let own = self
            .mind
            .home
            .filter(|&it| self.sees.ships.get(it).is_some_and(has_bay));
        own.or_else(|| {
            needs_one.then(|| {
                self.sees
                    .carriers
                    .iter()
                    .copied()
                    .find(|&it| it != self.id && self.sees.ships.get(it).is_some_and(has_bay))
            })?
        })
    }

    fn choose_lode(&mut self) -> Option<Target> {
        let is_mining = self.is(Trait::Mining)
            && self.ship.room >= 5.0
            && self.mind.frames_mined < self.sees.climate.longest_mining;
        if !is_mining || self.ship.model.mountings.is_empty() {
            return None;
        }
        self.mind.frames_mined += REVIEW_PERIOD as f64;
        let distance = |it: &crate::Lode| it.motion.position.distance(self.ship.position());
        let nearest = self
            .sees
            .lodes
            .iter()
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let current = self
            .target
            .filter(|it| matches!(it, Target::Lode(id) if self.sees.lodes.contains_key(*id)));
        current.or(nearest.map(|it| Target::Lode(it.0)))
    }
}
