//! The pilot's ships, taken together.

use std::sync::Arc;

use skywright_schema::attribute;
use skywright_universe::Outfit;
use uuid::Uuid;

use crate::hold::{Hold, Load};
use crate::{Pilot, Vessel};

/// A fleet stops growing here, whatever a script gives.
pub(crate) const MOST_SHIPS: usize = 1000;
const DAILY_WAGE: i64 = 100;

/// What a fleet costs and earns in a day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upkeep {
    /// The wages of all but the captain.
    pub salaries: i64,
    /// What its ships and outfits cost to keep.
    pub maintenance: i64,
    /// What they bring in.
    pub income: i64,
}

impl Pilot {
    /// Every ship that the pilot owns.
    pub fn fleet(&self) -> &[Vessel] {
        &self.fleet
    }

    /// The ship that the pilot flies: the first that is here and can be flown.
    pub fn flagship(&self) -> Option<&Vessel> {
        self.fleet.get(self.flagship_index()?)
    }

    /// What is aboard, or on the ground beside the ships while the pilot is landed.
    pub fn cargo(&self) -> &Hold {
        match self.flagship() {
            Some(flagship) if self.here.planet.is_none() => &flagship.hold,
            _ => &self.cargo,
        }
    }

    /// The room that is free for that.
    pub fn free_room(&self) -> Load {
        let universe = &self.snapshot.universe;
        match self.flagship() {
            Some(flagship) if self.here.planet.is_none() => flagship.free(universe),
            _ => self.cargo.free(
                universe,
                self.ships_here()
                    .fold(Load::default(), |sum, it| sum + it.free(universe)),
            ),
        }
    }

    /// The ships that would fly with the pilot.
    pub fn ships_here(&self) -> impl Iterator<Item = &Vessel> {
        self.fleet.iter().filter(|it| self.is_with(it))
    }

    /// What the fleet costs and earns.
    pub fn upkeep(&self) -> Upkeep {
        let universe = &self.snapshot.universe;
        let active = || self.fleet.iter().filter(|it| !it.is_parked);
        let crew = active().map(Vessel::required_crew).sum::<i64>() + self.spare_crew();
        let daily = |always: &str, when_active: &str| {
            let spares = self.holds().flat_map(|it| it.outfits.iter());
            let spares = spares.filter_map(|(name, count)| {
                Some(universe.find::<Outfit>(name)?.1.attributes.get(always) * count as f64)
            });
            let ships = self
                .fleet
                .iter()
                .map(|it| it.total(always))
                .chain(active().map(|it| it.total(when_active)));
            spares
                .chain(ships)
                .map(|it| it.max(0.0).trunc())
                .sum::<f64>() as i64
        };
        Upkeep {
            salaries: DAILY_WAGE * (crew - 1).max(0),
            maintenance: daily(attribute::MAINTENANCE_COSTS, attribute::OPERATING_COSTS),
            income: daily(attribute::INCOME, attribute::OPERATING_INCOME),
        }
    }

    /// The flagship's crew beyond what it needs.
    pub fn spare_crew(&self) -> i64 {
        self.flagship().map_or(0, |it| it.crew - it.required_crew())
    }

    /// How many more the flagship has beds for, once all passengers have theirs.
    pub fn hirable_crew(&self) -> i64 {
        let aboard = self.flagship().map_or(0, |it| it.bunks() - it.crew);
        aboard
            .min(self.free_room().people + (-self.spare_crew()).max(0))
            .max(0)
    }

    /// Hires up to so many for the flagship or, for a negative number, lets spare crew go.
    pub fn hire(&mut self, count: i64) {
        let change = count.clamp(-self.spare_crew().max(0), self.hirable_crew());
        if let Some(flagship) = self.flagship_mut() {
            flagship.crew += change;
        }
    }

    /// Leaves a ship behind, or takes it along again.
    pub fn park(&mut self, ship: Uuid, is_parked: bool) {
        if let Some(ship) = self.own_ship_mut(ship) {
            ship.is_parked = is_parked && !ship.is_disabled();
        }
    }

    /// Puts a ship first, which makes it the flagship if it can be.
    pub fn promote(&mut self, ship: Uuid) {
        if let Some(index) = self.fleet.iter().position(|it| it.id == ship) {
            Arc::make_mut(&mut self.fleet)[..=index].rotate_right(1);
        }
    }

    /// Gives a ship another name.
    pub fn rename_ship(&mut self, ship: Uuid, name: &str) {
        if let Some(ship) = self.own_ship_mut(ship) {
            ship.name = name.into();
        }
    }

    /// A ship of the pilot's, of a mission's or of a stranger's.
    pub fn vessel(&self, id: Uuid) -> Option<&Vessel> {
        let lasting = || {
            self.fleet
                .iter()
                .chain(self.parties().flat_map(|it| &it.ships))
                .find(|it| it.id == id)
        };
        self.traffic
            .strangers
            .get(&id)
            .map(|it| &it.vessel)
            .or_else(lasting)
    }

    /// Likewise, for flight to change.
    pub fn vessel_mut(&mut self, id: Uuid) -> Option<&mut Vessel> {
        if self.traffic.strangers.contains_key(&id) {
            return self.traffic.strangers.get_mut(&id).map(|it| &mut it.vessel);
        }
        self.vessels_mut().find(|it| it.id == id)
    }

    /// All of those.
    pub fn vessels_mut(&mut self) -> impl Iterator<Item = &mut Vessel> {
        let hired = self.missions.ships_mut();
        let strangers = self.traffic.strangers.values_mut().map(|it| &mut it.vessel);
        Arc::make_mut(&mut self.fleet)
            .iter_mut()
            .chain(hired)
            .chain(strangers)
    }

    pub(crate) fn own_ship_mut(&mut self, id: Uuid) -> Option<&mut Vessel> {
        Arc::make_mut(&mut self.fleet)
            .iter_mut()
            .find(|it| it.id == id)
    }

    pub(crate) fn is_with(&self, ship: &Vessel) -> bool {
        let is_elsewhere = self.here.planet.is_some()
            && ship.place.planet.is_some()
            && ship.place.planet != self.here.planet;
        !ship.is_parked && ship.place.system == self.here.system && !is_elsewhere
    }

    fn flagship_index(&self) -> Option<usize> {
        let flown = self
            .flown
            .and_then(|id| self.fleet.iter().position(|it| it.id == id));
        flown.or_else(|| {
            self.fleet
                .iter()
                .position(|it| self.is_with(it) && it.can_be_flagship())
        })
    }

    pub(crate) fn flagship_mut(&mut self) -> Option<&mut Vessel> {
        let index = self.flagship_index()?;
        Arc::make_mut(&mut self.fleet).get_mut(index)
    }

    pub(crate) fn cargo_mut(&mut self) -> &mut Hold {
        match self.flagship_index().filter(|_| self.here.planet.is_none()) {
            Some(index) => &mut Arc::make_mut(&mut self.fleet)[index].hold,
            None => &mut self.cargo,
        }
    }

    pub(crate) fn holds(&self) -> impl Iterator<Item = &Hold> {
        self.fleet.iter().map(|it| &it.hold).chain([&self.cargo])
    }

    /// Adds a new ship where the pilot is. With no name, it gets one of a merchant's.
    pub(crate) fn commission(&mut self, variant: &str, name: Option<&str>) -> Option<Uuid> {
        let id = self.new_id();
        let mut ship = Vessel::new(&self.snapshot.universe, variant, id, self.here.clone())
            .filter(|_| self.fleet.len() < MOST_SHIPS)?;
        ship.name = match name.filter(|it| !it.is_empty()) {
            Some(name) => name.into(),
            None => self
                .phrases()
                .draw("civilian")
                .map_or(Arc::clone(&ship.model), Arc::from),
        };
        Arc::make_mut(&mut self.fleet).push(ship);
        Some(id)
    }

    pub(crate) fn decommission(&mut self, ship: Uuid) -> Option<Vessel> {
        let index = self.fleet.iter().position(|it| it.id == ship)?;
        self.past_mut().gifts.retain(|_, it| *it != ship);
        Some(Arc::make_mut(&mut self.fleet).remove(index))
    }

    /// Empties the holds of the ships that have landed here onto the ground.
    pub(crate) fn pool_cargo(&mut self) {
        for ship in Arc::make_mut(&mut self.fleet)
            .iter_mut()
            .filter(|it| it.place == self.here && !it.is_parked)
        {
            self.cargo.absorb(std::mem::take(&mut ship.hold));
        }
    }

    /// Loads the ships: passengers go with the pilot, and cargo with the escorts, as far as they fit.
    pub(crate) fn stow_cargo(&mut self) {
        let Some(flagship) = self.flagship_index() else {
            return;
        };
        let (universe, fleet) = (&self.snapshot.universe, Arc::make_mut(&mut self.fleet));
        for mission in Vec::from_iter(
            self.cargo
                .missions
                .iter()
                .filter(|it| it.1.people > 0)
                .map(|it| *it.0),
        ) {
            let beds = Load {
                tons: 0,
                ..fleet[flagship].free(universe)
            };
            self.cargo
                .hand_over(mission, beds, &mut fleet[flagship].hold);
        }
        for index in (0..fleet.len())
            .filter(|&it| it != flagship)
            .chain([flagship])
        {
            let ship = &mut fleet[index];
            if index == flagship {
                // Spare crew give up their beds.
                let lacking = self.cargo.mission_load().people - ship.free(universe).people;
                ship.crew -= lacking.min(ship.crew - ship.required_crew()).max(0);
            }
            if index == flagship
                || ship.place == self.here && !ship.is_parked && !ship.is_disabled()
            {
                let room = ship.room();
                self.cargo.pour_into(&mut ship.hold, room, universe);
            }
        }
    }

    /// Puts each fighter and drone into a free bay in its system, those with no drive first.
    pub(crate) fn load_bays(&mut self) {
        let (universe, flagship) = (
            self.snapshot.universe.clone(),
            self.flagship().map(|it| it.id),
        );
        let mut ships = Vec::from_iter(
            Arc::make_mut(&mut self.fleet)
                .iter_mut()
                .filter(|it| !it.is_parked && !it.is_disabled()),
        );
        ships.sort_by_key(|it| it.drives(&universe).usual_fuel().is_some());
        let mut bays = Vec::new();
        for ship in &ships {
            bays.extend(
                ship.loadout
                    .ship
                    .bays
                    .iter()
                    .map(|it| (it.category.clone(), Arc::clone(&ship.place.system), ship.id)),
            );
        }
        for ship in ships {
            let is_free = |(category, system, carrier): &(String, Arc<str>, Uuid)| {
                category == ship.category() && *system == ship.place.system && *carrier != ship.id
            };
            let bay = bays
                .iter()
                .position(is_free)
                .filter(|_| Some(ship.id) != flagship);
            ship.carrier = bay.map(|it| bays.remove(it).2);
        }
    }
}
