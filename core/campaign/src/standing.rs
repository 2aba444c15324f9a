//! How the pilot stands with governments: reputation, and leave to land.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_schema::tables::{MissionKey, PenaltyKey};
use skywright_universe::{Government, Penalty, Planet, Reaction};

use crate::{Contract, Pilot, Vessel};

pub(crate) const TRIBUTE_PREFIX: &str = "tribute: ";

/// What holds only until the day ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Favors {
    /// The planets that let the pilot land, and whether they do business too.
    pub(crate) clearances: BTreeMap<Arc<str>, bool>,
    /// The governments that have had their fine.
    fined: BTreeSet<Arc<str>>,
    /// Those that have been provoked, or else bribed, whatever they think of the pilot.
    moods: BTreeMap<Arc<str>, bool>,
}

impl Favors {
    pub(crate) fn appease(&mut self, government: &str) {
        self.moods.insert(government.into(), false);
        self.note_fine(government);
    }

    pub(crate) fn note_fine(&mut self, government: &str) {
        self.fined.insert(government.into());
    }

    pub(crate) fn has_fined(&self, government: &str) -> bool {
        self.fined.contains(government)
    }

    pub(crate) fn provoke(&mut self, government: &str) {
        self.moods.insert(government.into(), true);
    }

    pub(crate) fn has_provoked(&self, government: &str) -> bool {
        self.moods.get(government) == Some(&true)
    }
}

impl Pilot {
    /// What a government thinks of the pilot.
    pub fn reputation(&self, government: &str) -> f64 {
        // No event changes what it thought at first.
        let first = || {
            let written = self.snapshot.universe.find::<Government>(government);
            let first = written.map_or(0.0, |it| it.1.first_reputation);
            self.government(government)
                .map_or(first, |it| it.bounded_reputation(first))
        };
        self.reputations
            .get(government)
            .copied()
            .unwrap_or_else(first)
    }

    /// Whether its ships would attack the pilot.
    pub fn is_enemy(&self, government: &str) -> bool {
        let mood = self.favors.moods.get(government).copied();
        government != Self::GOVERNMENT && mood.unwrap_or_else(|| self.reputation(government) < 0.0)
    }

    /// Whether the ships of two governments fight each other. Either may be the pilot's.
    pub fn are_enemies(&self, a: &str, b: &str) -> bool {
        let hates = |one, other| {
            self.government(one)
                .is_some_and(|it| it.attitude_toward(other) < 0.0)
        };
        match (a, b) {
            (Self::GOVERNMENT, other) | (other, Self::GOVERNMENT) => self.is_enemy(other),
            _ => a != b && (hates(a, b) || hates(b, a)),
        }
    }

    /// Whether the pilot knows of a planet as a place to land, and a ship has what it takes to.
    pub fn can_reach(&self, ship: &Vessel, planet: &Planet) -> bool {
        planet.requirements().all(|it| ship.total(it) != 0.0) && self.allows(&planet.to_know)
    }

    /// Whether a planet lets the pilot land today.
    pub fn may_land(&self, name: &str) -> bool {
        let Some((_, planet)) = self.universe().find::<Planet>(name) else {
            return false;
        };
        let is_cleared = self.favors.clearances.contains_key(name) || self.dominates(name);
        let wants_bribe = !planet.port.to_bribe.is_empty() && self.allows(&planet.port.to_bribe);
        (is_cleared || self.can_land(name) && !wants_bribe) && self.allows(&planet.to_land)
    }

    /// Calls a planet, and gives its answer. One that a mission has arranged for lets the pilot land.
    pub fn hail(&mut self, planet: &str) -> String {
        let cleared = self
            .missions
            .active
            .iter()
            .find(|it| it.clears(self, planet) && !self.may_land(planet));
        if let Some((message, is_full)) = cleared.map(Contract::clearance) {
            self.favors.clearances.insert(planet.into(), is_full);
            return message
                .unwrap_or_else(|| "We have been expecting you. You may land.".to_owned());
        }
        match self.may_land(planet) {
            true => "You may land whenever you are ready.".to_owned(),
            false => "You have no leave to land here.".to_owned(),
        }
    }

    /// Has every government take a deed against one of them as its liking for that one says.
    pub(crate) fn offend(&mut self, victim: &str, deed: PenaltyKey, crew: i64) {
        /// Those that care less than this take no notice.
        const LEAST_CONCERN: f64 = 0.05;
        let (universe, unknown) = (self.universe().clone(), Government::default());
        let wronged = (
            victim,
            universe
                .find::<Government>(victim)
                .map_or(&unknown, |it| it.1),
        );
        for (id, government) in universe.all::<Government>() {
            let name = universe.name(id);
            let concern = if name == victim {
                1.0
            } else {
                government.attitude_toward(victim)
            };
            let Penalty { cost, reaction } = government.penalty_for(deed, wronged);
            if reaction == Reaction::Provoke && concern > 0.0 && cost >= 0.0 {
                self.favors.moods.insert(name.into(), true);
            }
            if concern.abs() >= LEAST_CONCERN && crew != 0 {
                let is_atrocity =
                    reaction == Reaction::Atrocity && concern > 0.0 && cost >= LEAST_CONCERN;
                let ceiling = if is_atrocity { 0.0 } else { f64::MAX };
                self.set_reputation(
                    name,
                    self.reputation(name).min(ceiling) - crew as f64 * concern * cost,
                );
            }
        }
    }

    /// Sets how a government thinks of the pilot, within the bounds that it has.
    pub fn set_reputation(&mut self, government: &str, wanted: f64) {
        let bounded = self
            .government(government)
            .map_or(wanted, |it| it.bounded_reputation(wanted));
        self.reputations.insert(government.into(), bounded);
    }

    pub(crate) fn is_welcome_on(&self, name: &str) -> bool {
        let by_reputation = || {
            let least = self
                .universe()
                .find::<Planet>(name)
                .and_then(|it| it.1.required_reputation);
            self.owner_of(name).map_or(0.0, |it| self.reputation(it)) >= least.unwrap_or(0.0)
        };
        self.dominates(name)
            || self
                .favors
                .clearances
                .get(name)
                .copied()
                .unwrap_or_else(by_reputation)
    }

    /// Forgets yesterday's favours, and takes up those that missions bring without the asking.
    pub(crate) fn renew_favors(&mut self) {
        self.favors = Favors::default();
        for mission in self
            .missions
            .active
            .iter()
            .filter(|it| it.terms().has(&[MissionKey::Clearance]))
        {
            if let (None, is_full) = mission.clearance() {
                let stops = mission.stopovers_left();
                self.favors.clearances.extend(
                    stops
                        .chain([&mission.destination])
                        .map(|it| (Arc::clone(it), is_full)),
                );
            }
        }
    }

    /// Whether a planet pays the pilot tribute.
    pub fn dominates(&self, planet: &str) -> bool {
        self.value(&[TRIBUTE_PREFIX, planet].concat()) > Some(0)
    }

    pub(crate) fn government(&self, name: &str) -> Option<&Government> {
        self.universe().find::<Government>(name).map(|it| it.1)
    }
}
