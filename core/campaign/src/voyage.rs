//! Taking off, entering a system and landing, and the day that passes with each of the first two.

use std::sync::Arc;

use skywright_analysis::Venue;
use skywright_schema::{Kind, attribute};
use skywright_script::numeral;
use skywright_universe::{Planet, Service};

use crate::action::Cue;
use crate::hold::{Hold, Load, attribute_of};
use crate::save::SALARY_PREFIX;
use crate::standing::TRIBUTE_PREFIX;
use crate::terms::system_name;
use crate::{Occurrence, Pilot, Prompt, Vessel, Whereabouts, calendar};

/// How a system is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// From one of its planets.
    TakeOff,
    /// Along a link.
    Hyperdrive,
    /// By a leap.
    JumpDrive,
    /// Through a wormhole.
    Wormhole,
}

/// Whether the pilot can take off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// Nothing stands in the way.
    Ready,
    /// It would cost something, which this text names.
    Costly(String),
    /// It cannot be done, and a prompt says why.
    Grounded,
}

impl Pilot {
    /// Looks the ships and their load over.
    pub fn check_departure(&mut self) -> Readiness {
        let universe = self.snapshot.universe.clone();
        if self.flagship().is_none() {
            self.prompts.push(Prompt::Notice(
                "You have no ship here that you can fly.".to_owned(),
            ));
            return Readiness::Grounded;
        }
        let mut trial = self.clone();
        trial.load_bays();
        trial.stow_cargo();
        let mut costs = Vec::new();
        for ship in trial.ships_here() {
            match ship.flight_faults(&universe).next() {
                Some(fault) if fault.is_grounding() => {
                    let cue = Cue {
                        ship: Some(ship.id),
                        ..Cue::default()
                    };
                    if !self.hold_conversation(&format!("flight check: {}", fault.name), cue) {
                        self.prompts.push(Prompt::Notice(format!(
                            "The {} {}.",
                            ship.name, fault.meaning
                        )));
                    }
                    return Readiness::Grounded;
                }
                Some(fault) if ship.carrier.is_none() => {
                    costs.push(format!("The {} {}.", ship.name, fault.meaning))
                }
                _ => {}
            }
        }
        costs.extend(self.costs_of_leaving(&trial.cargo));
        match costs.is_empty() {
            true => Readiness::Ready,
            false => Readiness::Costly(format!("{}\nTake off all the same?", costs.join("\n"))),
        }
    }

    /// Loads the ships, leaves behind what does not fit, and lets a day pass. Says whether there was a ship to fly.
    pub fn take_off(&mut self) -> bool {
        let Some(flagship) = self.flagship().map(|it| it.id) else {
            return false;
        };
        self.promote(flagship);
        self.service_fleet();
        self.load_bays();
        self.stow_cargo();
        self.shed_cargo();
        (self.must_launch, self.flown, self.stock) = (false, Some(flagship), Default::default());
        self.withdraw_offers();
        let planet = self.here.planet.take();
        let past = self.past_mut();
        (past.previous.planet, past.stock_ages) = (planet, Default::default());
        // The ships that belong to missions are seen to while the pilot is on the ground.
        for ship in self.missions.ships_mut().filter(|it| !it.is_disabled()) {
            ship.recharge(|_| true, true);
        }
        if let Some(ship) = self.own_ship_mut(flagship) {
            ship.place.planet = None;
        }
        self.begin_day(Entry::TakeOff);
        self.update_all_parties();
        true
    }

    /// Follows the flagship into another system, and lets a day pass.
    pub fn enter_system(&mut self, system: &str, entry: Entry) {
        self.note_about(Kind::System, system, Occurrence::Entered);
        let previous = std::mem::replace(&mut self.here.system, system.into());
        let past = self.past_mut();
        past.previous.system = previous;
        past.visited_systems.insert(system.into());
        if self.course.systems.pop_if(|it| **it == *system).is_none() {
            self.course.systems.clear();
        }
        self.begin_day(entry);
    }

    /// Notes that the flagship has gone through a wormhole.
    pub fn pass_through(&mut self, wormhole: &str) {
        self.past_mut().visited_planets.insert(wormhole.into());
    }

    /// Lands the fleet, and settles all that a landing does.
    pub fn land(&mut self, planet: &str) {
        self.note_about(Kind::Planet, planet, Occurrence::Landed);
        self.here.planet = Some(planet.into());
        self.renew_luck();
        self.past_mut().visited_planets.insert(planet.into());
        self.course.planet.take_if(|it| **it == *planet);
        (self.flown, self.music, self.traffic) = (None, None, Default::default());
        for wreck in Vec::from_iter(
            self.fleet
                .iter()
                .filter(|it| it.is_destroyed())
                .map(|it| it.id),
        ) {
            self.fail_missions_that_need(wreck);
            self.decommission(wreck);
        }
        self.gather_fleet();
        self.pass_customs();
        self.pool_cargo();
        self.update_all_parties();
        self.settle_missions(true);
        self.stock_shops();
        self.post_landed_missions();
    }

    /// Takes up the landing that a pilot is in the middle of. One from a save has had its offers drawn.
    pub fn resume(&mut self, is_new: bool) {
        if self.here.planet.is_none() || self.planet().is_none() || self.system().is_none() {
            self.move_to(self.refuge());
        }
        self.gather_fleet();
        self.pool_cargo();
        self.settle_missions(false);
        self.stock_shops();
        if is_new {
            self.post_landed_missions();
        }
    }

    /// What a take-off loses, in words. `left` is what the ships have no room for.
    fn costs_of_leaving(&self, left: &Hold) -> Vec<String> {
        let stranded = self.missions().iter().filter(|it| {
            left.missions
                .get(&it.id)
                .is_some_and(|&it| it != Load::default())
        });
        let mut costs = Vec::from_iter(stranded.map(|it| {
            format!(
                "There is no room for the load of \"{}\", which you would give up.",
                it.title
            )
        }));
        let fate = if self.has_outfitter() {
            "be left in storage"
        } else {
            "be sold"
        };
        costs.extend(
            left.outfits
                .iter()
                .map(|(name, count)| format!("{count} × {name} would not fit, and would {fate}.")),
        );
        costs.extend(left.goods.iter().map(|(name, tons)| {
            format!(
                "{} of {name} would not fit, and would be sold.",
                numeral::tons(tons)
            )
        }));
        let is_unique =
            |name| attribute_of(&self.snapshot.universe, name, attribute::UNIQUE) != 0.0;
        costs.extend(
            self.stock
                .iter()
                .filter(|it| it.1 > 0 && is_unique(it.0))
                .map(|it| format!("You could never buy back the {}.", it.0)),
        );
        costs
    }

    /// Where a pilot goes whose planet is no longer defined: where it began, or else to any port.
    fn refuge(&self) -> Whereabouts {
        let universe = self.universe();
        let ports = universe
            .all::<Planet>()
            .filter(|it| it.1.is_inhabited())
            .map(|it| universe.name(it.0));
        let mut planets = self
            .past
            .start_place
            .planet
            .as_deref()
            .into_iter()
            .chain(ports);
        planets.find_map(|it| self.place_of(it)).unwrap_or_default()
    }

    /// Brings down the ships that are in the system and can land here, and sees to them.
    fn gather_fleet(&mut self) {
        let can_come = |ship: &&Vessel| {
            let is_free =
                !ship.is_parked && !ship.is_disabled() && ship.place.system == self.here.system;
            is_free
                && (ship.carrier.is_some()
                    || self.planet().is_some_and(|it| self.can_reach(ship, it)))
        };
        let (coming, here) = (
            Vec::from_iter(self.fleet.iter().filter(can_come).map(|it| it.id)),
            self.here.clone(),
        );
        for ship in Arc::make_mut(&mut self.fleet)
            .iter_mut()
            .filter(|it| coming.contains(&it.id))
        {
            (ship.place, ship.carrier) = (here.clone(), None);
        }
        self.service_fleet();
    }

    fn service_fleet(&mut self) {
        let mut fleet = Vec::clone(&self.fleet);
        for ship in fleet
            .iter_mut()
            .filter(|it| !it.is_parked && !it.is_disabled())
        {
            let port = self.planet().filter(|_| ship.place == self.here);
            let refills = |recharge| {
                port.is_some_and(|it| self.has_services() && self.recharges(it, recharge))
            };
            ship.recharge(
                refills,
                port.is_some_and(|it| self.offers_service(it, Service::Crew)),
            );
        }
        self.fleet = Arc::new(fleet);
    }

    /// Gives up, stores or sells what is left on the ground.
    fn shed_cargo(&mut self) {
        let left = self.cargo.clone();
        for (&mission, _) in left.missions.iter().filter(|it| *it.1 != Load::default()) {
            self.messages.extend(
                self.mission(mission)
                    .filter(|it| it.is_visible)
                    .map(|it| format!("You have no room for \"{}\", and give it up.", it.title)),
            );
            self.abort(mission);
        }
        left.goods
            .iter()
            .for_each(|(name, tons)| self.trade(name, -tons));
        for (name, count) in left.outfits.iter() {
            match self.has_outfitter() {
                true => self.storage_mut().outfits.add(name, count),
                false => self.sell_outfits(name, count),
            }
        }
        self.cargo = Hold::default();
    }

    fn begin_day(&mut self, entry: Entry) {
        let method = match entry {
            Entry::TakeOff => "takeoff",
            Entry::Hyperdrive => "hyperdrive",
            Entry::JumpDrive => "jump drive",
            Entry::Wormhole => "wormhole",
        };
        self.past_mut().entry_method = Some(method.into());
        self.music = None;
        self.renew_luck();
        self.wait_until(calendar::after(self.date, 1));
        self.age_missions();
        self.tell(format!(
            "{}, {}.",
            system_name(self, &self.here.system),
            calendar::short(self.date)
        ));
        self.close_books();
        // Prices take longer than all the rest of a day, and no story reads them.
        if self.missions.trace.is_none() {
            self.step_economy();
        }
        self.renew_favors();
        self.post_missions(|it| it == Venue::Transition);
    }

    fn close_books(&mut self) {
        let (upkeep, tributes) = (self.upkeep(), self.with_prefix(TRIBUTE_PREFIX));
        let earnings = self
            .with_prefix(SALARY_PREFIX)
            .into_values()
            .chain(tributes.values().map(|&it| it.max(0)));
        let income = earnings.fold(upkeep.income, i64::saturating_add);
        let resentment = |planet| {
            Some((
                self.owner_of(planet)?.to_owned(),
                self.universe().find::<Planet>(planet)?.1.tribute.penalty,
            ))
        };
        for (government, penalty) in Vec::from_iter(tributes.into_keys().filter_map(resentment)) {
            self.set_reputation(&government, self.reputation(&government) - penalty);
        }
        if income != 0 {
            self.account.add(income);
            self.tell(format!("Income today: {}.", numeral::credits(income)));
        }
        let assets = self
            .fleet_value()
            .saturating_add(self.holds().map(|it| self.value_of(it)).sum::<f64>() as i64);
        let report = self
            .account
            .close_day(assets, upkeep.salaries, upkeep.maintenance);
        self.messages.extend(report);
    }

    /// Spare outfits count as if they were as old as can be.
    fn value_of(&self, hold: &Hold) -> f64 {
        let cost = |name| attribute_of(&self.snapshot.universe, name, attribute::COST);
        let goods = hold.goods.iter().map(|(name, tons)| {
            self.price(&self.here.system, name).unwrap_or(0) as f64 * tons as f64
        });
        goods
            .chain(
                hold.outfits
                    .iter()
                    .map(|(name, count)| cost(name) * count as f64 * self.scrap_share()),
            )
            .sum()
    }
}
