//! Making an assumption true of the pilot.

use std::sync::Arc;

use skywright_script::Host;
use skywright_universe::{Outfit, Planet, System, Universe};

use super::{Assumption, Setup, Stowage};
use crate::Vessel;

impl Setup {
    /// Changes the pilot to suit, and notes that.
    pub(super) fn grant(&mut self, assumption: Assumption) {
        let pilot = &mut self.pilot;
        match &assumption {
            Assumption::Event(name) => {
                pilot.agenda.retain(|it| it.1 != *name);
                pilot.undergo(name);
            }
            Assumption::Condition(name, value) => pilot.set(name, *value),
            Assumption::Reputation(name, value) => pilot.set_reputation(name, *value as f64),
            Assumption::Hostility(name, true) => pilot.favors.provoke(name),
            Assumption::Hostility(name, false) => pilot.favors.appease(name),
            Assumption::Date(date) => _ = pilot.wait_until(*date),
            Assumption::Credits(sum) => pilot.account.credits = *sum,
            Assumption::NetWorth(sum) => pilot.account.set_net_worth(*sum),
            Assumption::Flagship(variant) => self.exchange_flagship(variant),
            Assumption::Escorts(variant, count) => {
                (0..*count).for_each(|_| _ = pilot.commission(variant, None));
            }
            Assumption::Alone => {
                let flagship = pilot.flagship().map(|it| it.id);
                Arc::make_mut(&mut pilot.fleet).retain(|it| Some(it.id) == flagship);
            }
            Assumption::Crew(count) => {
                if let Some(ship) = pilot.flagship_mut() {
                    ship.crew = (*count).min(ship.bunks()).max(1);
                }
            }
            Assumption::Outfit(name, count, Stowage::Cargo) => {
                pilot.cargo_mut().outfits.add(name, *count);
            }
            Assumption::Outfit(name, count, _) => {
                let universe = pilot.snapshot.universe.clone();
                if let Some(ship) = pilot.flagship_mut() {
                    refit(ship, &universe, name, |old| old.saturating_add(*count));
                }
            }
            Assumption::NoOutfit(name) => {
                let universe = pilot.snapshot.universe.clone();
                pilot.cargo.outfits.take(name, i64::MAX);
                for ship in Arc::make_mut(&mut pilot.fleet) {
                    ship.hold.outfits.take(name, i64::MAX);
                    refit(ship, &universe, name, |_| 0);
                }
            }
            Assumption::Visited(place, has_been) => {
                let past = pilot.past_mut();
                let (visited, name) = match &place.planet {
                    Some(planet) => (&mut past.visited_planets, planet),
                    None => (&mut past.visited_systems, &place.system),
                };
                match has_been {
                    true => visited.insert(Arc::clone(name)),
                    false => visited.remove(name),
                };
            }
            Assumption::Explored => {
                let (universe, past) = (pilot.universe().clone(), pilot.past_mut());
                let systems = universe.all::<System>().map(|it| universe.name(it.0));
                let planets = universe.all::<Planet>().map(|it| universe.name(it.0));
                past.visited_systems.extend(systems.map(Arc::from));
                past.visited_planets.extend(planets.map(Arc::from));
            }
            Assumption::Destroyed(name) => _ = pilot.past_mut().destroyed.insert(Arc::clone(name)),
            Assumption::Place(place) => pilot.move_to(place.clone()),
            Assumption::CameFrom(place) => pilot.past_mut().previous.clone_from(place),
            Assumption::Entry(method) => pilot.past_mut().entry_method = Some(Arc::clone(method)),
            Assumption::Clearance(planet) => {
                pilot.favors.clearances.insert(Arc::clone(planet), true);
            }
            // These tell of what their callers have done.
            Assumption::Start(_)
            | Assumption::Played(_)
            | Assumption::Host(..)
            | Assumption::Rival(_)
            | Assumption::UnluckyRivals(_)
            | Assumption::Luck
            | Assumption::First(_)
            | Assumption::Reached(_)
            | Assumption::Forced(_) => {}
        }
        self.assumptions.retain(|it| !assumption.replaces(it));
        self.assumptions.push(assumption);
    }

    /// A flagship of the pilot's own becomes an escort. One that was lent hands over what it has gained.
    fn exchange_flagship(&mut self, variant: &Arc<str>) {
        let (pilot, loan) = (&mut self.pilot, self.loan.take());
        let Some(id) = pilot.commission(variant, None) else {
            return;
        };
        let universe = pilot.snapshot.universe.clone();
        let old = loan.and_then(|it| Some((pilot.decommission(it.0)?, pilot.stock_ship(&it.1)?)));
        if let Some(((old, stock), ship)) = old.zip(pilot.own_ship_mut(id)) {
            for (name, count) in old.outfits(&universe) {
                let gained = (count - stock.installed(&universe, name)).max(0);
                refit(ship, &universe, name, |own| own + gained);
            }
            ship.hold = old.hold;
        }
        pilot.promote(id);
        pilot.flown = pilot.flown.map(|_| id);
        self.loan = Some((id, Arc::clone(variant)));
    }
}

/// Changes how many of an outfit are installed, whether or not there is room.
pub(super) fn refit(ship: &mut Vessel, universe: &Universe, name: &str, new: impl Fn(i64) -> i64) {
    let old = ship.installed(universe, name);
    let count = new(old).clamp(0, i32::MAX.into());
    if let Some((id, _)) = universe.find::<Outfit>(name).filter(|_| count != old) {
        ship.refit(ship.loadout.refitted(universe, &[(id, count as u32)]));
        ship.recharge(|_| true, true);
    }
}
