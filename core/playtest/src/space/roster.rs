//! Which vessel each ship in the sky is. Between frames the vessel is the truth, so that a mission or a screen may change it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_campaign::{Pilot, Strengths, Uuid, Vessel};
use skywright_flight::{Motion, Phase, Politics, Ship, ShipId, Side, Sky};
use skywright_universe::Personality;
use slotmap::SecondaryMap;

use super::{Allegiance, Body};

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub(super) bodies: SecondaryMap<ShipId, Body>,
    keys: FxHashMap<Uuid, ShipId>,
    /// The government of each side.
    sides: Vec<Arc<str>>,
}

impl Default for Roster {
    fn default() -> Self {
        Self {
            bodies: SecondaryMap::new(),
            keys: FxHashMap::default(),
            sides: vec![Pilot::GOVERNMENT.into()],
        }
    }
}

/// How a vessel comes into the sky.
#[derive(Clone, Copy)]
pub(super) struct Debut<'a> {
    pub(super) allegiance: Allegiance,
    pub(super) government: &'a str,
    pub(super) personality: Personality,
    pub(super) motion: Motion,
    pub(super) phase: Phase,
}

impl Roster {
    pub(super) fn key(&self, id: Uuid) -> Option<ShipId> {
        self.keys.get(&id).copied()
    }

    pub(super) fn enrol(
        &mut self,
        vessel: &Vessel,
        debut: Debut<'_>,
        sky: &mut Sky,
        pilot: &Pilot,
    ) -> ShipId {
        let side = self.side(debut.government, &mut sky.politics, pilot);
        let mut ship = Ship::new(
            sky.catalog().model(&vessel.loadout),
            side,
            debut.motion,
            debut.phase,
        );
        (ship.personality, ship.is_away) = (
            debut.personality,
            vessel.place.system != pilot.here().system,
        );
        take_levels(&mut ship, vessel);
        ship.load(vessel.hold.mass(pilot.universe()));
        let key = sky.add(ship);
        self.keys.insert(vessel.id, key);
        let body = Body {
            id: vessel.id,
            system: Arc::clone(&vessel.place.system),
            allegiance: debut.allegiance,
            government: Arc::clone(&self.sides[side.0]),
            drives: vessel.drives(pilot.universe()),
            fleet: None,
            errand: None,
            bound_for: None,
            route: None,
        };
        self.bodies.insert(key, body);
        key
    }

    /// Forgets a ship, and those in its bays.
    pub(super) fn strike_off(&mut self, key: ShipId, sky: &mut Sky, pilot: &mut Pilot) {
        for key in sky
            .ship(key)
            .into_iter()
            .flat_map(Ship::carried)
            .chain([key])
        {
            if let Some(body) = self.bodies.remove(key) {
                self.keys.remove(&body.id);
                pilot.dismiss(body.id);
            }
        }
        sky.remove(key);
    }

    /// Makes a ship that of another vessel, which is the pilot's.
    pub(super) fn reflag(&mut self, old: Uuid, new: Uuid) -> Option<ShipId> {
        let key = self.keys.remove(&old)?;
        self.keys.insert(new, key);
        let body = self.bodies.get_mut(key)?;
        (body.id, body.allegiance, body.government) =
            (new, Allegiance::Own, Pilot::GOVERNMENT.into());
        (body.errand, body.fleet) = (None, None);
        Some(key)
    }

    pub(super) fn side(
        &mut self,
        government: &str,
        politics: &mut Politics,
        pilot: &Pilot,
    ) -> Side {
        Side(
            self.sides
                .iter()
                .position(|it| **it == *government)
                .unwrap_or_else(|| {
                    self.sides.push(government.into());
                    self.declare_wars_of(self.sides.len() - 1, politics, pilot);
                    self.sides.len() - 1
                }),
        )
    }

    pub(super) fn declare_wars(&self, politics: &mut Politics, pilot: &Pilot) {
        (0..self.sides.len()).for_each(|it| self.declare_wars_of(it, politics, pilot));
    }

    /// Has each ship take up what has been done to its vessel since the last frame.
    pub(super) fn take_up(&mut self, sky: &mut Sky, pilot: &mut Pilot) {
        self.declare_wars_of(Side::PLAYER.0, &mut sky.politics, pilot);
        let snapshot = Arc::clone(pilot.snapshot());
        for vessel in pilot.vessels_mut() {
            let Some((key, ship)) = self.key(vessel.id).and_then(|it| Some((it, sky.ship(it)?)))
            else {
                continue;
            };
            let (before, is_refitted) = (
                ship.mass(),
                !Arc::ptr_eq(&ship.model.loadout, &vessel.loadout),
            );
            let model = is_refitted.then(|| sky.catalog().model(&vessel.loadout));
            let (Some(ship), Some(body)) = (sky.ship_mut(key), self.bodies.get_mut(key)) else {
                continue;
            };
            if let Some(model) = model {
                ship.refit(model);
            }
            take_levels(ship, vessel);
            ship.load(vessel.hold.mass(&snapshot.universe));
            if is_refitted || ship.mass() != before {
                body.drives = vessel.drives(&snapshot.universe);
            }
        }
    }

    /// Tells each vessel what a frame has done to its ship.
    pub(super) fn hand_back(&self, sky: &Sky, pilot: &mut Pilot, frame: u64) {
        let snapshot = Arc::clone(pilot.snapshot());
        for vessel in pilot.vessels_mut() {
            let Some((ship, body)) = self
                .key(vessel.id)
                .and_then(|it| sky.ship(it).zip(self.bodies.get(it)))
            else {
                continue;
            };
            (vessel.shields, vessel.hull, vessel.fuel) =
                (ship.levels.shields, ship.levels.hull, ship.levels.fuel);
            vessel.carrier = ship
                .berth()
                .and_then(|it| self.bodies.get(it.0))
                .map(|it| it.id);
            // No one counts a stranger's ammunition until it can be boarded.
            if body.allegiance != Allegiance::Stranger || ship.is_disabled() {
                vessel.restock(ship.ammunition(), &snapshot.universe);
            }
        }
        if frame % 15 == 1 {
            pilot.note_strengths(self.strengths(sky));
        }
    }

    fn strengths(&self, sky: &Sky) -> Strengths {
        let (sides, politics) = (
            || self.sides.iter().cloned().zip((0..).map(Side)),
            &sky.politics,
        );
        let mut costs = vec![0.0; self.sides.len()];
        for (_, ship) in sky
            .ships()
            .filter(|it| !it.1.is_away && !it.1.is_destroyed())
        {
            costs[ship.side.0] += ship.model.cost;
        }
        Strengths {
            governments: self.sides.iter().cloned().zip(costs).collect(),
            balances: sides()
                .map(|(name, it)| {
                    (
                        name,
                        [politics.enemy_strength(it), politics.ally_strength(it)],
                    )
                })
                .collect(),
        }
    }

    fn declare_wars_of(&self, side: usize, politics: &mut Politics, pilot: &Pilot) {
        for (other, name) in self.sides.iter().enumerate() {
            politics.set_war(
                Side(side),
                Side(other),
                pilot.are_enemies(&self.sides[side], name),
            );
        }
    }
}

fn take_levels(ship: &mut Ship, vessel: &Vessel) {
    let finite = |level: f64| if level.is_finite() { level } else { 0.0 };
    (ship.levels.shields, ship.levels.hull, ship.levels.fuel) = (
        finite(vessel.shields),
        finite(vessel.hull),
        finite(vessel.fuel),
    );
    ship.crew = vessel.crew;
}
