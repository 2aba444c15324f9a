//! What passes between the flagship and the ships around it: meeting, scanning and boarding.

use skywright_campaign::{Incident, Pilot, Search, Uuid};
use skywright_schema::attribute;

use super::{Allegiance, Outcome, Space};

/// The longest that a scan takes in the game.
const SCAN_FRAMES: u32 = 600;

impl Space {
    pub(super) fn make_contact(&mut self, pilot: &mut Pilot) -> Outcome {
        let is_near = |id| self.others().any(|it| it.id == id && it.is_flying());
        let unmet = pilot.parties().flat_map(|party| {
            party
                .ships
                .iter()
                .filter(|it| !party.has_had(it, Incident::Encounter))
        });
        for ship in Vec::from_iter(unmet.map(|it| it.id).filter(|&it| is_near(it))) {
            pilot.witness(ship, Incident::Encounter);
        }
        self.scan_flagship(pilot);
        let Some(body) = self
            .boarded
            .take()
            .and_then(|id| self.others.iter().find(|it| it.id == id))
        else {
            return Outcome::Flying;
        };
        if body.is_hostile(pilot) {
            pilot.witness(body.id, Incident::Board);
            return Outcome::Boarded(body.id);
        }
        repair(body.id, pilot);
        pilot.witness(body.id, Incident::Assist);
        Outcome::Flying
    }

    /// A ship that keeps watch scans the flagship once, where its government's law holds.
    fn scan_flagship(&mut self, pilot: &mut Pilot) {
        let flagship = &self.flagship;
        for body in self
            .others
            .iter_mut()
            .filter(|it| it.habits.scans && it.system == flagship.system)
        {
            let distance = body
                .craft
                .motion
                .position
                .distance(flagship.craft.motion.position);
            let scanners = [
                (attribute::CARGO_SCAN_POWER, Search::Cargo(flagship.id)),
                (attribute::OUTFIT_SCAN_POWER, Search::Outfits(flagship.id)),
            ];
            let searches = Vec::from_iter(
                scanners
                    .into_iter()
                    .filter(|it| 100.0 * body.loadout.totals.get(it.0).sqrt() > distance),
            );
            if searches.is_empty() || pilot.vessel(body.id).is_none_or(|it| it.is_disabled()) {
                continue;
            }
            body.scanned = body.scanned.saturating_add(1);
            if let (SCAN_FRAMES, Allegiance::Mission(Some(government))) =
                (body.scanned, &body.allegiance)
                && pilot.is_subject_to(government)
            {
                searches
                    .into_iter()
                    .for_each(|it| pilot.submit_to(government, it.1));
            }
        }
    }
}

/// Patches a hull to half as much again as it needs to fly.
fn repair(id: Uuid, pilot: &mut Pilot) {
    if let Some(ship) = pilot.vessel_mut(id) {
        ship.hull = ship
            .hull
            .max(ship.loadout.least_hull() * 1.5)
            .min(ship.loadout.hull());
        let message = format!("You have repaired the {}.", ship.name);
        pilot.tell(message);
    }
}
