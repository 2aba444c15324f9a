//! What is done to the ships of missions. No fight is flown: each goes as the run needs it to.

use std::sync::Arc;

use skywright_schema::read;
use skywright_schema::tables::NpcKey;
use skywright_script::Goal;
use skywright_universe::Trait;
use uuid::Uuid;

use super::run::{Outcome, Run};
use crate::Incident::{self, *};
use crate::{Party, Vessel};

/// In an order in which all can be done to one ship.
const DEEDS: [(Incident, &str); 9] = [
    (Encounter, "Come across"),
    (ScanCargo, "Scan the cargo of"),
    (ScanOutfits, "Scan the outfits of"),
    (Assist, "Repair"),
    (Provoke, "Fire on"),
    (Disable, "Disable"),
    (Board, "Board"),
    (Capture, "Capture"),
    (Destroy, "Destroy"),
];

fn is_gone(ship: &Vessel) -> bool {
    ship.record & Destroy.bit() != 0
}

/// The system in which something is left to do to a party, for a pilot who is `here`.
pub(super) fn business(party: &Party, here: &str) -> Option<Arc<str>> {
    let is_due = |ship: &&Vessel| {
        let is_astray = *ship.place.system != *here || ship.is_disabled();
        party.needed & !ship.record != 0 || party.must_accompany && is_astray
    };
    let mut ships = party
        .ships
        .iter()
        .filter(|it| party.is_present() && !is_gone(it));
    Some(Arc::clone(&ships.find(is_due)?.place.system))
}

/// Why no pilot can meet the objectives of a party.
pub(super) fn impossibility(party: &Party) -> Option<String> {
    let needs = |incident: Incident| party.needed & incident.bit() != 0;
    if party.forbidden != 0 && (needs(Destroy) || needs(Capture)) && !party.ships.is_empty() {
        return Some("its ships must be saved, and must also be destroyed or captured".to_owned());
    }
    // Any ship counts as disabled as it is destroyed, which will not do for one that must be saved.
    let deeds = [Board, Capture]
        .into_iter()
        .chain((party.forbidden != 0).then_some(Disable));
    deeds
        .filter(|&it| needs(it))
        .find_map(|it| resistance(party, it))
}

/// Why something cannot be done to a party while its ships live.
fn resistance(party: &Party, deed: Incident) -> Option<String> {
    party.ships.iter().find_map(|ship| {
        let (model, hull) = (&ship.model, &ship.loadout.ship);
        let is_sturdy = hull.is_never_disabled && !party.personality.is(Trait::Derelict);
        match deed {
            Disable | Board | Capture if is_sturdy => {
                Some(format!("its {model} is `never disabled`"))
            }
            Capture if hull.is_uncapturable => Some(format!("its {model} is `uncapturable`")),
            _ => None,
        }
    })
}

impl Run<'_> {
    fn party(&self, id: Uuid, index: usize) -> Outcome<&Party> {
        let party = self.terms(id)?.parties.get(index);
        party.ok_or_else(|| "the mission has no such ships".to_owned())
    }

    pub(super) fn meet_objectives(&mut self, id: Uuid, index: usize) -> Outcome {
        let party = self.party(id, index)?;
        impossibility(party).map_or(Ok(()), Err)?;
        let needed = DEEDS
            .iter()
            .map(|it| it.0)
            .filter(|it| party.needed & it.bit() != 0);
        let mut deeds = Vec::from_iter(needed);
        if party.must_accompany && party.ships.iter().any(Vessel::is_disabled) {
            deeds.push(Assist);
        } else if party.must_evade && deeds.is_empty() {
            deeds.push(if party.forbidden == 0 {
                Destroy
            } else {
                Disable
            });
        }
        self.befall(id, index, &deeds)
    }

    /// Flies to the ships of a party, and does these things to each.
    pub(super) fn befall(&mut self, id: Uuid, index: usize, deeds: &[Incident]) -> Outcome {
        self.summon(id, index)?;
        let party = self.party(id, index)?;
        let here = &self.pilot.here.system;
        let first = party
            .ships
            .iter()
            .find(|it| !is_gone(it))
            .map(|it| Arc::clone(&it.place.system));
        let system = business(party, here)
            .or(first)
            .ok_or("its ships are gone")?;
        self.fly_to(&[&system])?;
        for &deed in deeds {
            match resistance(self.party(id, index)?, deed) {
                Some(_) if deed == Disable => {
                    self.inflict(id, index, Disable)?;
                    return self.inflict(id, index, Destroy);
                }
                Some(why) => return Err(why),
                None => {}
            }
            if matches!(deed, Board | Capture | Assist) {
                self.inflict(id, index, Disable)?;
            }
            if deed == Capture {
                self.inflict(id, index, Board)?;
            }
            self.inflict(id, index, deed)?;
        }
        Ok(())
    }

    /// Makes a party spawn, which it does at a take-off.
    fn summon(&mut self, id: Uuid, index: usize) -> Outcome {
        let party = self.party(id, index)?;
        if party.is_present() {
            return Ok(());
        }
        let text = party.text.clone();
        for (_, tests) in read::<NpcKey>(text.node()).filter(|it| it.0 == NpcKey::ToSpawn) {
            self.bring_about(&Goal::parse(tests.node), tests.node.tree())?;
        }
        self.pilot.update_all_parties();
        match self.party(id, index)?.is_present() {
            true => Ok(()),
            false => Err("its ships do not spawn".to_owned()),
        }
    }

    fn inflict(&mut self, id: Uuid, index: usize, deed: Incident) -> Outcome {
        let party = self.party(id, index)?;
        let is_due = |ship: &&Vessel| match deed {
            _ if is_gone(ship) => false,
            Assist => ship.is_disabled() || !party.has_had(ship, deed),
            _ => !party.has_had(ship, deed),
        };
        let ships = Vec::from_iter(party.ships.iter().filter(is_due));
        let whom = match ships[..] {
            [] => return Ok(()),
            [only] => format!("the {} \"{}\"", only.model, only.name),
            [first, ..] => format!("the {} \"{}\" and the rest", first.model, first.name),
        };
        let ships = Vec::from_iter(ships.iter().map(|it| it.id));
        // Ships that the pilot must keep or help are harmed by others.
        let is_friend =
            party.forbidden != 0 || party.must_accompany || party.needed & Assist.bit() != 0;
        let is_by_pilot = !(is_friend && matches!(deed, Disable | Destroy));
        let verb = DEEDS.iter().find(|it| it.0 == deed).map_or("", |it| it.1);
        self.harvest
            .assumptions
            .insert("each fight, boarding and scan goes as needed".to_owned());
        self.log_deed(match is_by_pilot {
            true => format!("{verb} {whom}"),
            false => format!("Let others {} {whom}", verb.to_lowercase()),
        });
        self.spend(ships.len().div_ceil(4) as u64)?;
        for ship in ships {
            if let Some(vessel) = self.pilot.vessel_mut(ship) {
                vessel.hull = match deed {
                    Disable => vessel.loadout.least_hull() / 2.0,
                    Assist => vessel.loadout.hull(),
                    Capture | Destroy => -1.0,
                    _ => vessel.hull,
                };
            }
            self.pilot.witness(ship, deed, is_by_pilot);
        }
        self.settle()
    }

    /// The pilot comes across the ships that are in the system.
    pub(super) fn meet_parties(&mut self) -> Outcome {
        let parties = self.pilot.parties().filter(|it| it.is_present());
        let ships = parties.flat_map(|it| &it.ships).filter(|it| {
            it.place.system == self.pilot.here.system
                && it.record & (Encounter.bit() | Destroy.bit()) == 0
        });
        for ship in Vec::from_iter(ships.map(|it| it.id)) {
            self.pilot.witness(ship, Encounter, true);
        }
        self.settle()
    }

    /// Deals with the ships here that must not be, when the mission ends.
    pub(super) fn shake_off(&mut self, id: Uuid) -> Outcome {
        for index in 0..self.terms(id)?.parties.len() {
            let party = self.party(id, index)?;
            if party.must_evade && !party.is_satisfied(&self.pilot.here.system) {
                self.meet_objectives(id, index)?;
            }
        }
        Ok(())
    }

    /// Loses a ship that the mission cannot do without.
    pub(super) fn lose_party(&mut self, id: Uuid) -> Outcome {
        let is_vital =
            |it: &Party| it.is_present() && (it.forbidden != 0 || it.needed & !Destroy.bit() != 0);
        match self.terms(id)?.parties.iter().position(is_vital) {
            Some(index) => self.befall(id, index, &[Destroy]),
            None => Ok(()),
        }
    }
}
