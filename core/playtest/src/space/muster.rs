//! Putting the ships of the pilot and of missions into space, and taking out those that are no longer anyone's.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Party, Pilot, Uuid, Vessel};
use skywright_flight::{Catalog, Gallery, Mind, Motion, Phase, Side, Sky};
use skywright_script::Dice;
use skywright_universe::{Jump, Personality, System, Trait};

use super::body::scattered;
use super::helm::{Helm, Switches};
use super::roster::{Debut, Roster};
use super::site::{Site, Sites};
use super::{Allegiance, Remains, Space};

/// How far from a planet a ship is found that has not just left it.
pub(super) const OFFING: [f64; 2] = [400.0, 1200.0];
/// The speed at which a hyperdrive brings a ship into a system.
pub(super) const HYPERSPEED: f64 = 200.0;

impl Space {
    /// The flagship rises from a planet, with all that goes with it. Gives none if there is no flagship.
    pub(crate) fn launch(
        pilot: &mut Pilot,
        planet: Option<&str>,
        gallery: &Arc<Gallery>,
        switches: Switches,
    ) -> Option<Self> {
        let seed = pilot.dice().roll(u64::MAX);
        let (mut sky, mut roster) = (
            Sky::new(Catalog::new(pilot.universe(), gallery), seed),
            Roster::default(),
        );
        let sites = Sites::default().of(pilot, &pilot.here().system);
        let pad = sites.iter().find(|it| Some(&*it.planet) == planet);
        let motion = scattered(
            sky.dice(),
            pad.map_or(DVec2::ZERO, |it| it.position),
            [0.0, pad.map_or(0.0, |it| it.radius)],
            1.0,
        );
        let mut debut = own_debut(motion, Phase::Rising(0.0));
        debut.personality.confusion = 0.0;
        let flagship = roster.enrol(pilot.flagship()?, debut, &mut sky, pilot);
        let mut space = Self {
            remains: Remains::of(sky.ship(flagship)?, roster.bodies.get(flagship)?),
            sky,
            roster,
            flagship,
            helm: Helm::new(switches),
            sites: Arc::clone(&sites),
            far_sites: Sites::default(),
            mustered: BTreeSet::new(),
            defences: Vec::new(),
            is_arriving: true,
            frame: 0,
        };
        space.muster(pilot, pad);
        space.populate(pilot);
        Some(space)
    }

    /// Makes a ship that has been captured one of the pilot's escorts.
    pub(crate) fn adopt(&mut self, old: Uuid, new: Uuid) {
        let Some((key, ship)) = self
            .roster
            .reflag(old, new)
            .and_then(|it| Some((it, self.sky.ship_mut(it)?)))
        else {
            return;
        };
        (ship.side, ship.leader, ship.target) = (Side::PLAYER, Some(self.flagship), None);
        (ship.personality, ship.mind) = (Personality::default(), Mind::default());
        self.set_target(None);
        let followers = Vec::from_iter(
            self.sky
                .ships()
                .filter(|it| it.1.leader == Some(key))
                .map(|it| it.0),
        );
        for ship in followers {
            if let Some(ship) = self.sky.ship_mut(ship) {
                (ship.leader, ship.mind.home) = (None, None);
            }
        }
    }

    /// Brings the ships in space into line with those of the pilot and the missions. `pad` is where the flagship has just left.
    pub(super) fn muster(&mut self, pilot: &mut Pilot, pad: Option<&Site>) {
        let (mut wanted, mut launched) = (0, Vec::new());
        let own = Vec::from_iter(pilot.fleet().iter().filter(|it| !it.is_parked));
        wanted += self.call_up(&own, None, pilot, pad, &mut launched);
        // A mission's ships spawn and despawn at take-off, or as it is accepted.
        for mission in pilot.missions() {
            let is_new = self.mustered.insert(mission.id);
            for party in &mission.parties {
                let ships =
                    Vec::from_iter(party.ships.iter().filter(|it| {
                        is_new && party.is_present() || self.roster.key(it.id).is_some()
                    }));
                wanted += self.call_up(&ships, Some(party), pilot, pad, &mut launched);
            }
        }
        let lasting = || {
            self.roster
                .bodies
                .iter()
                .filter(|it| it.1.allegiance != Allegiance::Stranger)
        };
        if lasting().count() != wanted {
            let gone = Vec::from_iter(
                lasting()
                    .filter(|it| it.0 != self.flagship && pilot.vessel(it.1.id).is_none())
                    .map(|it| it.0),
            );
            gone.into_iter()
                .for_each(|it| self.roster.strike_off(it, &mut self.sky, pilot));
        }
        for id in launched {
            if let Some(vessel) = pilot.vessel_mut(id) {
                vessel.place.planet = None;
            }
        }
    }

    /// Puts those of some ships into space that are not there. Gives how many of them then are.
    fn call_up(
        &mut self,
        ships: &[&Vessel],
        party: Option<&Party>,
        pilot: &Pilot,
        pad: Option<&Site>,
        launched: &mut Vec<Uuid>,
    ) -> usize {
        let mut new = Vec::new();
        for ship in Vec::from_iter(
            ships
                .iter()
                .filter(|it| !it.is_destroyed() && self.roster.key(it.id).is_none()),
        ) {
            let sites = self.far_sites.of(pilot, &ship.place.system);
            let (personality, pad) = (
                party.map(|it| it.personality).unwrap_or_default(),
                pad.filter(|_| ship.place.system == pilot.here().system),
            );
            let (motion, phase, target) = place(ship, personality, &sites, pad, self.sky.dice());
            let debut = party.map_or(own_debut(motion, phase), |it| Debut {
                allegiance: Allegiance::Mission,
                government: it.government.as_deref().unwrap_or(Pilot::GOVERNMENT),
                personality,
                motion,
                phase,
            });
            let key = self.roster.enrol(ship, debut, &mut self.sky, pilot);
            let follows = !personality.is(Trait::Uninterested) && !personality.is(Trait::Staying);
            let leader = if follows {
                Some(self.flagship)
            } else {
                new.first()
                    .copied()
                    .filter(|_| !personality.is(Trait::Staying))
            };
            if let Some(body) = self.sky.ship_mut(key) {
                body.leader = leader;
                body.craft.enter(&System::default(), target);
            }
            new.push(key);
            launched.push(ship.id);
        }
        if party.is_some() {
            self.sky.fill_bays(&new);
        }
        for ship in ships
            .iter()
            .filter(|it| party.is_none() && !new.is_empty() && launched.contains(&it.id))
        {
            let keys = self
                .roster
                .key(ship.id)
                .zip(ship.carrier.and_then(|it| self.roster.key(it)));
            if let Some((ship, carrier)) = keys {
                self.sky.stow(ship, carrier);
            }
        }
        ships
            .iter()
            .filter(|it| self.roster.key(it.id).is_some())
            .count()
    }
}

fn own_debut(motion: Motion, phase: Phase) -> Debut<'static> {
    Debut {
        allegiance: Allegiance::Own,
        government: Pilot::GOVERNMENT,
        personality: Personality::default(),
        motion,
        phase,
    }
}

/// How a ship takes off from a planet. They do not all rise at once.
pub(super) fn rising(site: &Site, dice: &mut Dice) -> (Motion, Phase) {
    (
        scattered(dice, site.position, [0.0, site.radius], 1.0),
        Phase::Rising(-0.2 - 0.8 * dice.fraction()),
    )
}

/// Where a ship begins, and what it makes for if it is jumping in.
fn place(
    ship: &Vessel,
    personality: Personality,
    sites: &[Site],
    pad: Option<&Site>,
    dice: &mut Dice,
) -> (Motion, Phase, DVec2) {
    let is = |it| personality.is(it);
    let is_along =
        is(Trait::Launching) || !(is(Trait::Staying) || is(Trait::Waiting) || is(Trait::Entering));
    let own_pad = sites
        .iter()
        .find(|it| Some(&it.planet) == ship.place.planet.as_ref());
    let center = dice.pick(sites).map_or(DVec2::ZERO, |it| it.position);
    let (motion, phase) = match own_pad.or(pad.filter(|_| is_along)) {
        _ if ship.is_disabled() => (scattered(dice, center, OFFING, 0.0), Phase::Flying),
        Some(site) => rising(site, dice),
        None if is(Trait::Entering) => (
            scattered(dice, center, OFFING, HYPERSPEED),
            Phase::Between(Jump {
                is_leap: false,
                fuel: 0.0,
            }),
        ),
        None => (scattered(dice, center, OFFING, 0.0), Phase::Flying),
    };
    (motion, phase, center)
}
