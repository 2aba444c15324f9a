//! What a play-tester does to the ships in space.

use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Entry, Pilot};
use skywright_flight::Phase;
use skywright_universe::{Fleet, Id};

use super::body::scattered;
use super::entrance::Entrance;
use super::helm::Helm;
use super::{Allegiance, Space};

impl Space {
    /// Sets the flagship down at rest in a system, with those that follow it around it.
    pub(crate) fn teleport(&mut self, system: &Arc<str>, pilot: &mut Pilot) {
        let (flagship, is_far) = (self.flagship, *system != pilot.here().system);
        let followers = self.contacts().filter(|it| {
            it.body.allegiance != Allegiance::Stranger
                && it.leader == Some(flagship)
                && !it.is_disabled()
                && it.berth().is_none()
        });
        let company = Vec::from_iter([flagship].into_iter().chain(followers.map(|it| it.key)));
        self.helm = Helm::new(self.helm.switches);
        company
            .iter()
            .for_each(|&it| self.relocate(it, system, pilot));
        if is_far {
            self.enter(pilot, system, Entry::Hyperdrive);
        }
        let center = self.sites.first().map_or(DVec2::ZERO, |it| it.position);
        for key in company {
            let spread = if key == flagship {
                [0.0; 2]
            } else {
                [100.0, 400.0]
            };
            let motion = scattered(self.sky.dice(), center, spread, 0.0);
            if let Some((ship, body)) = self.sky.ship_mut(key).zip(self.roster.bodies.get_mut(key))
            {
                (ship.craft.motion, ship.craft.phase) = (motion, Phase::Flying);
                (ship.is_away, body.bound_for) = (false, None);
            }
        }
    }

    /// Brings a fleet within sight of the flagship. Says whether any ship has come.
    pub(crate) fn spawn(
        &mut self,
        id: Option<Id<Fleet>>,
        fleet: &Fleet,
        pilot: &mut Pilot,
    ) -> bool {
        let entrance = Entrance::Near(self.flagship().position());
        !self.bring(id, fleet, entrance, pilot).is_empty()
    }

    /// Makes the pilot's ships invulnerable, or no longer so.
    pub(crate) fn shelter(&mut self, is_on: bool) {
        for (key, body) in &self.roster.bodies {
            if let Some(ship) = self.sky.ship_mut(key) {
                ship.is_invulnerable = is_on && body.allegiance == Allegiance::Own;
            }
        }
    }
}
