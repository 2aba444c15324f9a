//! Where ships go that have nothing to do: after their leader, or about their own business.

use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::Pilot;
use skywright_flight::{Controls, Duty, Phase, ShipId, Wish};
use skywright_script::Dice;
use skywright_universe::{Planet, Recharge, System, Trait};

use super::body::{Hindrance, Intent, scattered};
use super::site::Site;
use super::{Allegiance, Contact, Space};

/// Where a ship has made up its mind to go.
#[derive(Clone, Debug)]
pub(super) enum Errand {
    Land(Site),
    Jump(Arc<str>),
    /// To a place in its system, after which it thinks again.
    Roam(DVec2),
}

impl Space {
    /// Gives every ship but the flagship its orders.
    pub(super) fn fly_others(&mut self, pilot: &mut Pilot) {
        let flagship = self.flagship();
        let leaving = flagship
            .body
            .bound_for
            .as_ref()
            .filter(|_| matches!(flagship.craft.phase, Phase::Leaving(..)));
        let goal = leaving.or(self.next_system(pilot)).cloned();
        for key in Vec::from_iter(self.contacts().filter(|it| it.is_flying()).map(|it| it.key)) {
            let wish = self.sky.think(key);
            let intent = match self
                .contact(key)
                .filter(|it| !it.is_disabled())
                .map(|it| it.leader)
            {
                None => None,
                Some(leader) if leader == Some(self.flagship) && wish != Wish::Flee => {
                    self.follow_flagship(key, goal.as_ref(), pilot)
                }
                Some(_) if wish == Wish::Busy => None,
                Some(_) => self.run_errand(key, wish == Wish::Flee, pilot),
            };
            if let Some(intent) = intent {
                self.carry_out(key, intent, pilot);
            }
        }
    }

    fn follow_flagship(
        &mut self,
        key: ShipId,
        goal: Option<&Arc<str>>,
        pilot: &Pilot,
    ) -> Option<Intent> {
        let is_along = !self.sky.ship(key)?.is_away;
        let is_held = matches!(self.sky.ship(key)?.mind.duty, Duty::Hold(_));
        let goal = if is_along {
            goal
        } else {
            Some(&pilot.here().system)
        }
        .filter(|_| !is_held)?;
        let intent = self.travel_toward(key, goal, pilot)?;
        // It lines up beside the flagship, and goes only when that does.
        let is_early = is_along
            && matches!(
                self.flagship().craft.phase,
                Phase::Flying | Phase::Rising(_)
            );
        Some(match intent {
            Intent::Jump(..) if is_early => Intent::Steer(Controls::default()),
            Intent::Land(site) if is_early && site.exit.is_some() => {
                Intent::Steer(self.sky.ship(key)?.craft.brake())
            }
            intent => intent,
        })
    }

    /// The next thing to do on the way to a system, with a stop for fuel if need be.
    fn travel_toward(&mut self, key: ShipId, goal: &Arc<str>, pilot: &Pilot) -> Option<Intent> {
        let body = self.roster.bodies.get_mut(key)?;
        let (sites, id) = (self.far_sites.of(pilot, &body.system), body.id);
        body.route.take_if(|it| it.0 != *goal);
        let route = || {
            (
                Arc::clone(goal),
                pilot.vessel(id).and_then(|it| pilot.route(it, goal)?.pop()),
            )
        };
        let (next, ship) = (
            body.route.get_or_insert_with(route).1.clone()?,
            self.contact(key)?,
        );
        if let Some(wormhole) = sites
            .iter()
            .find(|it| it.exit.as_ref() == Some(&next) && reachable(ship, it, pilot).is_some())
        {
            return Some(ship.land_on(wormhole));
        }
        match ship.jump_to(pilot, &next) {
            Err(Hindrance::NoFuel) if ship.levels.fuel < ship.model.capacity.fuel => {
                let has_fuel = |site: &&Site| {
                    reachable(ship, site, pilot)
                        .is_some_and(|it| pilot.recharges(it, Recharge::Fuel))
                        && may_land(ship, site, pilot)
                };
                Some(ship.land_on(sites.iter().find(has_fuel)?))
            }
            outcome => outcome.ok(),
        }
    }

    fn run_errand(&mut self, key: ShipId, is_fleeing: bool, pilot: &Pilot) -> Option<Intent> {
        let ship = self.contact(key)?;
        let leader = ship
            .leader
            .filter(|_| !is_fleeing)
            .and_then(|it| self.contact(it))
            .filter(|it| !it.is_disabled() && it.body.system == ship.body.system);
        let is_stale = |it: &Errand| match *it {
            Errand::Roam(place) => {
                is_fleeing && ship.age % 64.0 == 0.0 || place.distance(ship.position()) < 150.0
            }
            Errand::Land(_) | Errand::Jump(_) => false,
        };
        let errand = match (leader, ship.body.errand.as_ref().filter(|it| !is_stale(it))) {
            _ if ship.is_away && ship.personality.is(Trait::Staying) => {
                return None;
            }
            (Some(leader), _) => leader
                .body
                .errand
                .clone()
                .filter(|it| !matches!(it, Errand::Roam(_)))?,
            (None, Some(errand)) => errand.clone(),
            (None, None) => {
                let (system, mut dice) = (
                    Arc::clone(&ship.body.system),
                    Dice::new(self.sky.dice().roll(u64::MAX)),
                );
                let sites = self.far_sites.of(pilot, &system);
                choose_errand(self.contact(key)?, &sites, is_fleeing, pilot, &mut dice)
            }
        };
        let ship = self.contact(key)?;
        // One with a leader keeps station until that is about to go.
        let is_early = ship
            .leader
            .filter(|_| !is_fleeing)
            .and_then(|it| self.sky.ship(it))
            .is_some_and(|it| it.is_flying() && !it.is_disabled() && it.is_away == ship.is_away);
        let intent = match &errand {
            Errand::Roam(_) if is_fleeing => None,
            &Errand::Roam(place) => Some(Intent::Steer(ship.craft.chase(place, DVec2::ZERO))),
            Errand::Land(site) => Some(ship.land_on(site)).filter(|_| !is_early),
            Errand::Jump(system) => ship.jump_to(pilot, system).ok(),
        };
        let has_fighters_out = || {
            !is_fleeing
                && self.sky.ships().any(|it| {
                    it.1.mind.home == Some(key) && it.1.is_present() && !it.1.is_disabled()
                })
        };
        let intent = match intent {
            Some(Intent::Jump(..)) if is_early => Some(Intent::Steer(Controls::default())),
            Some(Intent::Jump(..) | Intent::Land(_))
                if !ship.model.loadout.ship.bays.is_empty() && has_fighters_out() =>
            {
                Some(Intent::Steer(Controls::default()))
            }
            intent => intent,
        };
        let is_possible = intent.is_some() || !matches!(errand, Errand::Jump(_));
        self.roster.bodies.get_mut(key)?.errand = Some(errand).filter(|_| is_possible);
        intent
    }
}

fn reachable<'a>(ship: Contact<'_>, site: &Site, pilot: &'a Pilot) -> Option<&'a Planet> {
    let (_, planet) = pilot.universe().find::<Planet>(&site.planet)?;
    (planet.requirements().all(|it| ship.model.total(it) != 0.0) && pilot.allows(&planet.to_know))
        .then_some(planet)
}

fn may_land(ship: Contact<'_>, site: &Site, pilot: &Pilot) -> bool {
    match ship.body.allegiance {
        Allegiance::Own => pilot.may_land(&site.planet),
        _ => pilot
            .owner_of(&site.planet)
            .is_none_or(|it| !pilot.are_enemies(&ship.body.government, it)),
    }
}

/// Any port or neighbouring system that a ship may go to, and mostly a friendly one.
fn choose_errand(
    ship: Contact<'_>,
    sites: &[Site],
    is_fleeing: bool,
    pilot: &Pilot,
    dice: &mut Dice,
) -> Errand {
    let (universe, government, is) = (pilot.universe(), &*ship.body.government, |it| {
        ship.personality.is(it)
    });
    let center = dice.pick(sites).map_or(DVec2::ZERO, |it| it.position);
    let stroll = Errand::Roam(scattered(dice, center, [300.0, 1000.0], 0.0).position);
    let Some((_, here)) = universe.find::<System>(&ship.body.system) else {
        return stroll;
    };
    let lingering = here
        .fleets
        .iter()
        .map(|it| it.period / 4.0)
        .reduce(f64::min)
        .filter(|_| is(Trait::Lingering) && !is_fleeing);
    if is(Trait::Staying) || lingering.is_some_and(|it| ship.age < it) {
        return stroll;
    }
    let is_restricted = if ship.body.allegiance == Allegiance::Stranger {
        !is(Trait::Unrestricted)
    } else {
        is(Trait::Restricted)
    };
    let is_allowed = |place: &str, is_planet| {
        !is_restricted || !pilot.is_off_limits(government, place, is_planet)
    };
    let jumps = here.links.iter().filter_map(|&id| {
        let (there, name) = (
            universe.get(id).filter(|it| !it.is_inaccessible)?,
            universe.name(id).into(),
        );
        let is_hostile = there
            .government
            .is_some_and(|it| pilot.are_enemies(government, universe.name(it)));
        (ship.jump_to(pilot, &name).is_ok() && is_allowed(&name, false))
            .then_some((Errand::Jump(name), if is_hostile { 1.0 } else { 8.0 }))
    });
    let is_port = |site: &&Site| {
        reachable(ship, site, pilot).is_some_and(Planet::is_inhabited)
            && may_land(ship, site, pilot)
            && is_allowed(&site.planet, true)
    };
    // It does not go back down to where it has just come from, and one that flees does not fly far.
    let is_sensible = |site: &&Site| {
        let distance = site.position.distance(ship.position());
        if is_fleeing {
            distance < 1500.0 || ship.is_in_need() || here.links.is_empty()
        } else {
            distance > 2.0 * site.radius
        }
    };
    let landings = sites
        .iter()
        .filter(is_port)
        .filter(is_sensible)
        .map(|it| (Errand::Land(it.clone()), 12.0));
    let errands = Vec::from_iter(jumps.chain(landings));
    dice.weigh(&errands, |it| it.1)
        .map_or(stroll, |it| it.0.clone())
}
