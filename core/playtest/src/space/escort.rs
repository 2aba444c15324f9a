//! What every ship but the flagship does: follow it if it is meant to, and otherwise wait.

use std::sync::Arc;

use skywright_campaign::{Pilot, Vessel};
use skywright_flight::{Controls, Phase};
use skywright_universe::{Planet, Recharge};

use super::body::{Body, Hindrance, Intent};
use super::site::Site;

/// How near to the flagship an escort keeps.
const STATION: f64 = 250.0;

/// What an escort knows of the ship that it follows.
pub(super) struct Leader<'a> {
    pub(super) body: &'a Body,
    /// The system that it is making for.
    pub(super) bound_for: Option<&'a Arc<str>>,
}

impl Body {
    pub(super) fn escort(
        &mut self,
        ship: &Vessel,
        pilot: &Pilot,
        leader: &Leader<'_>,
        sites: &[Site],
    ) -> Intent {
        let is_along = self.system == leader.body.system;
        self.habits.waits &= !is_along;
        if ship.is_disabled() {
            return Intent::Steer(Controls::default());
        }
        if self.habits.stays || self.habits.waits {
            return Intent::Steer(self.craft.brake());
        }
        let goal = if is_along {
            leader.bound_for
        } else {
            Some(&leader.body.system)
        };
        let intent = goal.and_then(|it| self.travel_toward(ship, pilot, it, sites));
        // It lines up beside the flagship, and goes only when that does.
        let is_early =
            is_along && matches!(leader.body.craft.phase, Phase::Flying | Phase::Rising(_));
        match intent {
            Some(Intent::Jump(..)) if is_early => Intent::Steer(Controls::default()),
            Some(Intent::Land(site)) if is_early && site.exit.is_some() => {
                Intent::Steer(self.craft.brake())
            }
            Some(intent) => intent,
            None if is_along => Intent::Steer(
                self.craft
                    .accompany(&leader.body.craft.motion, STATION)
                    .unwrap_or_default(),
            ),
            None => Intent::Steer(self.craft.brake()),
        }
    }

    /// The next thing to do on the way to a system, with a stop for fuel if need be.
    fn travel_toward(
        &mut self,
        ship: &Vessel,
        pilot: &Pilot,
        goal: &Arc<str>,
        sites: &[Site],
    ) -> Option<Intent> {
        self.route.take_if(|it| it.0 != *goal);
        let (_, next) = self.route.get_or_insert_with(|| {
            (
                Arc::clone(goal),
                pilot.route(ship, goal).and_then(|mut it| it.pop()),
            )
        });
        let next = next.clone()?;
        let planet = |site: &Site| {
            pilot
                .universe()
                .find::<Planet>(&site.planet)
                .map(|it| it.1)
                .filter(|it| pilot.can_reach(ship, it))
        };
        if let Some(wormhole) = sites
            .iter()
            .find(|it| it.exit.as_ref() == Some(&next) && planet(it).is_some())
        {
            return Some(self.land_on(wormhole));
        }
        match self.jump_to(ship, pilot, &next) {
            Err(Hindrance::NoFuel)
                if ship.fuel < ship.total(skywright_schema::attribute::FUEL_CAPACITY) =>
            {
                let has_fuel = |site: &&Site| {
                    planet(site).is_some_and(|it| pilot.recharges(it, Recharge::Fuel))
                        && pilot.may_land(&site.planet)
                };
                Some(self.land_on(sites.iter().find(has_fuel)?))
            }
            outcome => outcome.ok(),
        }
    }
}
