//! Putting ships into space, and taking out those that are no longer anyone's.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Party, Pilot, Vessel};
use skywright_flight::Phase;
use skywright_script::Dice;
use skywright_universe::{Jump, System};

use super::Space;
use super::body::{Body, scattered};
use super::helm::Autopilot;
use super::site::{Site, Sites};

/// How far from a planet a ship is found that has not just left it.
const OFFING: [f64; 2] = [400.0, 1200.0];

impl Space {
    /// The flagship rises from a planet, with all that goes with it. Gives none if there is no flagship.
    pub(crate) fn launch(pilot: &mut Pilot, planet: Option<&str>) -> Option<Self> {
        let (mut far_sites, mut dice) = (Sites::default(), Dice::new(pilot.dice().roll(u64::MAX)));
        let sites = far_sites.of(pilot, &pilot.here().system);
        let pad = sites.iter().find(|it| Some(&*it.planet) == planet);
        let motion = scattered(
            &mut dice,
            pad.map_or(DVec2::ZERO, |it| it.position),
            [0.0, pad.map_or(0.0, |it| it.radius)],
            1.0,
        );
        let mut space = Self {
            flagship: Body::new(pilot.flagship()?, pilot, None, motion, Phase::Rising(0.0)),
            others: Vec::new(),
            mustered: BTreeSet::new(),
            sites: Arc::clone(&sites),
            far_sites,
            autopilot: Autopilot::Off,
            berth: None,
            target: None,
            boarded: None,
            is_arriving: true,
        };
        space.muster(pilot, pad);
        Some(space)
    }

    /// Brings the ships in space into line with those of the pilot and the missions. `pad` is where the flagship has just left.
    pub(super) fn muster(&mut self, pilot: &mut Pilot, pad: Option<&Site>) {
        let flagship = self.flagship.id;
        let own = pilot
            .fleet()
            .iter()
            .filter(|it| it.id != flagship && !it.is_parked && it.carrier.is_none());
        // A mission's ships spawn and despawn at take-off, or as it is accepted.
        let flying = BTreeSet::from_iter(self.others.iter().map(|it| it.id));
        let hired = pilot.missions().iter().flat_map(|mission| {
            let (is_new, flying) = (self.mustered.insert(mission.id), &flying);
            let ships = mission
                .parties
                .iter()
                .flat_map(|party| party.ships.iter().map(move |it| (it, party)));
            ships.filter(move |(ship, party)| {
                is_new && party.is_present() || flying.contains(&ship.id)
            })
        });
        let hired = hired.map(|(ship, party)| (ship, Some(party)));
        let wanted = Vec::from_iter(
            own.map(|it| (it, None))
                .chain(hired)
                .filter(|it| !it.0.is_destroyed()),
        );
        if wanted
            .iter()
            .map(|it| it.0.id)
            .eq(self.others.iter().map(|it| it.id))
        {
            return;
        }
        // These dice follow from the state, and so need not be taken from the pilot while it is borrowed.
        let mut dice = Dice::new(self.flagship.craft.motion.position.x.to_bits());
        let (mut before, mut launched) = (std::mem::take(&mut self.others), BTreeSet::new());
        for (ship, party) in wanted {
            let known = before
                .iter()
                .position(|it| it.id == ship.id)
                .map(|it| before.swap_remove(it));
            let body = known.unwrap_or_else(|| {
                launched.insert(ship.id);
                place(
                    ship,
                    party,
                    pilot,
                    &self.far_sites.of(pilot, &ship.place.system),
                    pad,
                    &mut dice,
                )
            });
            self.others.push(body);
        }
        for id in launched {
            pilot
                .vessel_mut(id)
                .into_iter()
                .for_each(|it| it.place.planet = None);
        }
    }
}

fn place(
    ship: &Vessel,
    party: Option<&Party>,
    pilot: &Pilot,
    sites: &[Site],
    pad: Option<&Site>,
    dice: &mut Dice,
) -> Body {
    let has = |word| party.is_some_and(|it| it.has_trait(word));
    let is_along = ship.place.system == pilot.here().system
        && (has("launching") || !(has("staying") || has("waiting") || has("entering")));
    let own_pad = sites
        .iter()
        .find(|it| Some(&it.planet) == ship.place.planet.as_ref());
    let center = dice.pick(sites).map_or(DVec2::ZERO, |it| it.position);
    match own_pad
        .or(pad.filter(|_| is_along))
        .filter(|_| !ship.is_disabled())
    {
        // They do not all rise at once.
        Some(site) => {
            let delay = -0.2 - 0.8 * dice.fraction();
            Body::new(
                ship,
                pilot,
                party,
                scattered(dice, site.position, [0.0, site.radius], 1.0),
                Phase::Rising(delay),
            )
        }
        None if has("entering") && !ship.is_disabled() => {
            /// The speed at which a hyperdrive brings a ship into a system.
            const HYPERSPEED: f64 = 200.0;
            let jump = Jump {
                is_leap: false,
                fuel: 0.0,
            };
            let mut body = Body::new(
                ship,
                pilot,
                party,
                scattered(dice, center, OFFING, HYPERSPEED),
                Phase::Between(jump),
            );
            body.craft.enter(&System::default(), center);
            body
        }
        None => Body::new(
            ship,
            pilot,
            party,
            scattered(dice, center, OFFING, 0.0),
            Phase::Flying,
        ),
    }
}
