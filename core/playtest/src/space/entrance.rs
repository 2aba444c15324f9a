//! How strangers come into the sky.

use glam::DVec2;
use skywright_campaign::{Pilot, Uuid, Vessel};
use skywright_flight::{Angle, Motion, Phase, ShipId};
use skywright_script::Dice;
use skywright_universe::{Formation, Id, Jump, Personality, Planet, System, Trait};

use super::body::scattered;
use super::muster::{HYPERSPEED, rising};
use super::roster::Debut;
use super::site::Site;
use super::{Allegiance, Space};

/// How ships that come together appear.
#[derive(Clone, Copy)]
pub(super) enum Entrance<'a> {
    /// They are there already.
    Present,
    /// By a jump or from a planet, as suits them.
    Any,
    From(&'a Site),
    /// They are there already, within sight of a place.
    Near(DVec2),
}

/// What ships that come together have in common.
pub(super) struct Company {
    /// That of all, and that of those which are carried.
    pub(super) personalities: [Personality; 2],
    pub(super) formation: Option<Id<Formation>>,
}

/// One way into a system.
#[derive(Clone, Copy)]
enum Gate<'a> {
    /// With the heading that the link gives.
    Link(Jump, Angle),
    Port(&'a Site),
}

impl Space {
    /// Puts strangers into the sky behind the first of them, or dismisses them if they have no way in.
    pub(super) fn usher(
        &mut self,
        ships: &[Uuid],
        company: &Company,
        entrance: Entrance<'_>,
        pilot: &mut Pilot,
    ) -> Vec<ShipId> {
        let Some((motion, phase, target)) = ships
            .first()
            .and_then(|&it| self.way_in(it, company, entrance, pilot))
        else {
            ships.iter().for_each(|&it| pilot.dismiss(it));
            return Vec::new();
        };
        let (universe, nowhere) = (pilot.universe().clone(), System::default());
        let mut stations = company
            .formation
            .and_then(|it| universe.get(it))
            .into_iter()
            .flat_map(Formation::places);
        let mut keys = Vec::new();
        for &id in ships {
            let is_carried = pilot.vessel(id).is_some_and(|it| pilot.is_carried(it));
            let personality = company.personalities[usize::from(is_carried)];
            if let Some(ship) = pilot
                .vessel_mut(id)
                .filter(|_| personality.is(Trait::Derelict))
            {
                (ship.shields, ship.hull) = (0.0, ship.loadout.least_hull() / 2.0);
            }
            let Some(vessel) = pilot.vessel(id) else {
                continue;
            };
            let spread = if matches!(phase, Phase::Rising(_)) {
                30.0
            } else {
                100.0 + 60.0 * (ships.len() as f64).sqrt()
            };
            let offset = scattered(self.sky.dice(), DVec2::ZERO, [0.0, spread], 0.0).position;
            let phase = if let Phase::Rising(height) = phase {
                Phase::Rising(height - 0.3 * keys.len().min(20) as f64)
            } else {
                phase
            };
            let debut = Debut {
                allegiance: Allegiance::Stranger,
                government: pilot.government_of(id),
                personality,
                motion: Motion {
                    position: motion.position + offset,
                    ..motion
                },
                phase,
            };
            let key = self.roster.enrol(vessel, debut, &mut self.sky, pilot);
            if let Some(ship) = self.sky.ship_mut(key) {
                ship.craft.enter(pilot.system().unwrap_or(&nowhere), target);
                ship.craft.motion.position +=
                    offset * f64::from(matches!(phase, Phase::Between(_)));
                ship.leader = keys.first().copied();
                ship.mind.station = ship
                    .leader
                    .filter(|_| !is_carried)
                    .and_then(|_| stations.next());
            }
            keys.push(key);
        }
        self.sky.fill_bays(&keys);
        keys
    }

    /// How a leader begins, and what it makes for if it is jumping in.
    fn way_in(
        &mut self,
        leader: Uuid,
        company: &Company,
        entrance: Entrance<'_>,
        pilot: &Pilot,
    ) -> Option<(Motion, Phase, DVec2)> {
        let ship = pilot.vessel(leader)?;
        let here = pilot.universe().find::<System>(&pilot.here().system)?;
        let (dice, personality) = (self.sky.dice(), company.personalities[0]);
        let target = dice.pick(&self.sites).map_or(DVec2::ZERO, |it| it.position);
        let (motion, phase) = match entrance {
            Entrance::From(site) => rising(site, dice),
            Entrance::Present => {
                let speed = dice.fraction() * f64::from(!personality.is(Trait::Derelict));
                (
                    scattered(dice, target, [300.0, 2000.0], speed),
                    Phase::Flying,
                )
            }
            Entrance::Near(place) => (scattered(dice, place, [350.0, 450.0], 0.0), Phase::Flying),
            Entrance::Any => {
                let gates = gates(ship, personality, here, &self.sites, pilot);
                match dice.weigh(&gates, |it| it.1).map(|it| it.0) {
                    Some(Gate::Port(site)) => rising(site, dice),
                    Some(Gate::Link(jump, heading)) => (
                        jumping_in(jump, heading, target, dice),
                        Phase::Between(jump),
                    ),
                    // With no link and no port, it leaps in from nowhere.
                    None if ship.drives(pilot.universe()).can_leap() => {
                        let jump = Jump {
                            is_leap: true,
                            fuel: 0.0,
                        };
                        (scattered(dice, target, [0.0; 2], 0.0), Phase::Between(jump))
                    }
                    None => return None,
                }
            }
        };
        Some((motion, phase, target))
    }
}

/// The ways by which a ship may come into the pilot's system, each with its weight.
fn gates<'a>(
    ship: &Vessel,
    personality: Personality,
    (here_id, here): (Id<System>, &System),
    sites: &'a [Site],
    pilot: &Pilot,
) -> Vec<(Gate<'a>, f64)> {
    let (universe, government) = (pilot.universe(), pilot.government_of(ship.id));
    let (drives, is_free) = (ship.drives(universe), personality.is(Trait::Unrestricted));
    let welcome = |place: &str, owner: Option<&str>, is_planet| match owner {
        _ if !is_free && pilot.is_off_limits(government, place, is_planet) => 0.0,
        Some(owner) if pilot.are_enemies(government, owner) => f64::from(!is_planet),
        _ => 8.0,
    };
    let links = here.links.iter().filter_map(|&id| {
        let there = universe.get(id)?;
        let jump = drives.jump(there, (here_id, here))?;
        let heading = Angle::of(here.position? - there.position?);
        let owner = there.government.map(|it| universe.name(it));
        let weight = welcome(universe.name(id), owner, false);
        Some((Gate::Link(jump, heading), weight))
    });
    let is_port = |it: &&Site| {
        it.exit.is_none()
            && universe
                .find::<Planet>(&it.planet)
                .is_some_and(|it| it.1.is_inhabited() && pilot.can_reach(ship, it.1))
    };
    let ports = sites.iter().filter(is_port).map(|it| {
        let weight = welcome(&it.planet, pilot.owner_of(&it.planet), true);
        (Gate::Port(it), weight)
    });
    links.chain(ports).filter(|it| it.1 > 0.0).collect()
}

fn jumping_in(jump: Jump, heading: Angle, target: DVec2, dice: &mut Dice) -> Motion {
    let (facing, speed) = match jump.is_leap {
        true => (Angle::random(dice), 0.0),
        false => (heading, HYPERSPEED),
    };
    Motion {
        position: target,
        velocity: facing.unit() * speed,
        facing,
    }
}
