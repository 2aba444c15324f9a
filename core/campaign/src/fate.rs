//! What follows from all that befalls a ship in flight.

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_schema::tables::{MissionKey, PenaltyKey};
use skywright_script::Host;
use skywright_universe::{Id, Outfit};
use uuid::Uuid;

use crate::{Hold, Incident, Pilot, Vessel};

pub(crate) const COMBAT_RATING: &str = "combat rating";

impl Pilot {
    /// Takes note of something that has befallen a ship, at the hands of the pilot's side or not.
    pub fn witness(&mut self, ship: Uuid, incident: Incident, is_by_pilot: bool) {
        if self.fleet.iter().any(|it| it.id == ship) {
            return self.suffer(ship, incident);
        }
        if is_by_pilot {
            self.answer_for(ship, incident);
        }
        if let Some((person, true)) = self
            .traffic
            .strangers
            .get(&ship)
            .and_then(|it| it.person.clone())
            && matches!(incident, Incident::Destroy | Incident::Capture)
        {
            self.past_mut().destroyed.insert(person);
        }
        if is_by_pilot
            || matches!(
                incident,
                Incident::Disable | Incident::Destroy | Incident::Encounter
            )
        {
            // What is in a ship's bays is scanned and disabled with it.
            let is_shared = matches!(
                incident,
                Incident::Disable | Incident::ScanCargo | Incident::ScanOutfits
            );
            let carried = self
                .parties()
                .flat_map(|it| &it.ships)
                .filter(|it| is_shared && it.carrier == Some(ship));
            for ship in Vec::from_iter(carried.map(|it| it.id).chain([ship])) {
                self.note_for_mission(ship, incident);
            }
        }
    }

    /// Ends the story.
    pub fn die(&mut self) {
        self.is_dead = true;
    }

    /// What is left adrift of a ship that has blown up.
    pub fn spill(&mut self, ship: Uuid) -> Hold {
        const CARGO_CHANCE: f64 = 0.25;
        const AMMUNITION_CHANCE: f64 = 0.05;
        let (mut dice, mut left) = (self.side_dice(), Hold::default());
        let (Some(ship), universe) = (self.vessel(ship), &self.snapshot.universe) else {
            return left;
        };
        let mut survivors = |count: i64, chance| {
            (0..count.min(10_000))
                .filter(|_| chance > 0.0 && dice.happens(chance))
                .count() as i64
        };
        ship.hold
            .goods
            .iter()
            .for_each(|(name, tons)| left.goods.add(name, survivors(tons, CARGO_CHANCE)));
        ship.hold
            .outfits
            .iter()
            .for_each(|(name, count)| left.outfits.add(name, survivors(count, CARGO_CHANCE)));
        for (&id, &count) in &ship.loadout.ship.outfits {
            let chance =
                universe
                    .get(id)
                    .map_or(0.0, |it| match it.attributes.get("flotsam chance") {
                        0.0 if it.category.as_deref() == Some("Ammunition") => AMMUNITION_CHANCE,
                        chance => chance,
                    });
            left.outfits
                .add(universe.name(id), survivors(count.into(), chance));
        }
        left
    }

    pub(crate) fn scuttle(&mut self, ship: Uuid) {
        if let Some(wreck) = self.vessel_mut(ship) {
            wreck.hull = -1.0;
        }
        self.witness(ship, Incident::Destroy, false);
    }

    /// What the pilot's own deed does to reputations, and to the combat rating.
    fn answer_for(&mut self, id: Uuid, incident: Incident) -> Option<()> {
        let deed = match incident {
            Incident::Assist => PenaltyKey::Assist,
            Incident::ScanCargo | Incident::ScanOutfits => PenaltyKey::Scan,
            Incident::Provoke => PenaltyKey::Provoke,
            Incident::Disable => PenaltyKey::Disable,
            Incident::Board => PenaltyKey::Board,
            Incident::Capture => PenaltyKey::Capture,
            Incident::Destroy => PenaltyKey::Destroy,
            Incident::Encounter => return None,
        };
        let (ship, government) = (self.vessel(id)?, self.government_of(id).to_owned());
        let (crew, cost) = (ship.crew_value(), ship.total(attribute::COST));
        if government != Self::GOVERNMENT {
            self.offend(&government, deed, crew);
        }
        if incident == Incident::Disable {
            let rating = self
                .get(COMBAT_RATING)
                .saturating_add((cost / 500_000.0).round() as i64);
            self.set(COMBAT_RATING, rating.min(2_000_000_000));
        }
        Some(())
    }

    /// What befalls one of the pilot's own ships.
    fn suffer(&mut self, id: Uuid, incident: Incident) {
        let Some(ship) = self.vessel(id) else {
            return;
        };
        let (name, loads, is_flagship) = (
            Arc::clone(&ship.name),
            ship.hold.missions.clone(),
            self.flown == Some(id),
        );
        let fate = match incident {
            Incident::Disable if is_flagship => return self.trigger_all(MissionKey::OnDisabled),
            Incident::Disable => "disabled",
            Incident::Board => "plundered",
            Incident::Destroy => "destroyed",
            _ => return,
        };
        self.tell(format!("Your ship {name} has been {fate}."));
        for mission in self.missions.active.iter_mut().filter(|it| !it.has_failed) {
            // Pirates take cargo, and leave passengers.
            mission.has_failed = loads.get(&mission.id).is_some_and(|it| {
                incident == Incident::Destroy || incident == Incident::Board && it.tons > 0
            });
            self.messages.extend(
                (mission.has_failed && mission.is_visible)
                    .then(|| format!("\"{}\" has failed.", mission.title)),
            );
        }
    }
}

impl Vessel {
    /// Says how many are left of the outfits that its weapons use up.
    pub fn restock(
        &mut self,
        ammunition: &[(Id<Outfit>, u32)],
        universe: &skywright_universe::Universe,
    ) {
        let installed = &self.loadout.ship.outfits;
        if ammunition
            .iter()
            .any(|(id, count)| installed.get(id).unwrap_or(&0) != count)
        {
            self.refit(self.loadout.refitted(universe, ammunition));
        }
    }

    /// Puts a commodity into its hold, or an outfit.
    pub fn stow(&mut self, name: &str, count: i64, is_outfit: bool) {
        if is_outfit {
            &mut self.hold.outfits
        } else {
            &mut self.hold.goods
        }
        .add(name, count);
    }

    /// Takes up to so many tons of goods out of its hold.
    pub fn dump(&mut self, mut tons: i64) -> Hold {
        let mut dumped = Hold::default();
        for (name, _) in self.hold.goods.clone().iter() {
            let taken = self.hold.goods.take(name, tons);
            dumped.goods.add(name, taken);
            tons -= taken;
        }
        dumped
    }

    /// The people that its government reckons it as.
    fn crew_value(&self) -> i64 {
        let crew = self.crew.max(self.required_crew())
            * i64::from(self.total("use crew equivalent as crew") == 0.0);
        crew + self.total("crew equivalent") as i64
    }
}
