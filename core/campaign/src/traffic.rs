//! The ships that belong to neither the pilot nor a mission. No save keeps them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_schema::attribute;
use skywright_schema::tables::GameruleKey;
use skywright_script::Dice;
use skywright_universe::{
    Filter, Fleet, Freight, Government, Id, Person, Proviso, Raid, Ship, System,
};
use uuid::Uuid;

use crate::scribe::count;
use crate::{Pilot, Vessel, Whereabouts};

/// No more come while there are so many.
const MOST_STRANGERS: usize = 3000;

#[derive(Clone, Debug)]
pub(crate) struct Stranger {
    pub(crate) vessel: Vessel,
    pub(crate) government: Arc<str>,
    /// The person that it belongs to, and whether it is that one's own ship.
    pub(crate) person: Option<(Arc<str>, bool)>,
    pub(crate) has_been_boarded: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) strangers: BTreeMap<Uuid, Stranger>,
    /// The persons who have appeared since the take-off.
    persons: BTreeSet<Arc<str>>,
    pub(crate) strengths: Strengths,
}

/// What the ships in the pilot's system cost.
#[derive(Clone, Debug, Default)]
pub struct Strengths {
    /// For each government, with those that are disabled.
    pub governments: BTreeMap<Arc<str>, f64>,
    /// For each, those of its enemies and those of all who fight them, without.
    pub balances: BTreeMap<Arc<str>, [f64; 2]>,
}

impl Pilot {
    /// The government of the pilot's own ships.
    pub const GOVERNMENT: &str = "Escort";

    /// Whose a ship is.
    pub fn government_of(&self, ship: Uuid) -> &str {
        let hired = || {
            self.parties()
                .find(|it| it.ships.iter().any(|it| it.id == ship))?
                .government
                .as_deref()
        };
        self.traffic
            .strangers
            .get(&ship)
            .map(|it| &*it.government)
            .or_else(hired)
            .unwrap_or(Self::GOVERNMENT)
    }

    /// Brings one variant of a fleet into the pilot's system, with names, crews and cargo.
    pub fn summon(&mut self, fleet: &Fleet) -> Vec<Uuid> {
        let (universe, mut dice) = (self.universe().clone(), self.side_dice());
        let (Some(government), Some(variant)) = (
            fleet.government,
            dice.weigh(&fleet.variants, |it| it.weight),
        ) else {
            return Vec::new();
        };
        let models = variant.models();
        let (mut ids, mut phrases) = (Vec::new(), self.phrases());
        for model in models.take(MOST_STRANGERS.saturating_sub(self.traffic.strangers.len())) {
            let Some(mut vessel) = self.stranger(model) else {
                continue;
            };
            let names = fleet
                .fighter_names
                .as_ref()
                .filter(|_| self.is_carried(&vessel))
                .or(fleet.names.as_ref());
            vessel.name = names
                .and_then(|it| phrases.draw(it))
                .unwrap_or_default()
                .into();
            vessel.crew = dice.between(
                vessel.crew,
                if vessel.crew > 0 { vessel.bunks() } else { 0 },
            );
            self.fill_hold(&mut vessel, &fleet.freight, &mut dice);
            ids.push(self.admit(vessel, universe.name(government), None));
        }
        ids
    }

    /// Rolls for a person to appear in the pilot's system. Gives the one who does, and that one's ships.
    pub fn summon_person(&mut self) -> Option<(Id<Person>, Vec<Uuid>)> {
        let universe = self.universe().clone();
        let is_about = |&(id, person): &(Id<Person>, &Person)| {
            let name = universe.name(id);
            let is_gone = self.past.destroyed.contains(name)
                || self.traffic.persons.contains(name)
                || self.almanac().disabled_persons.contains(name);
            !is_gone
                && (person.haunts.is_empty() || self.is_in_a_system_of(&filter_of(&person.haunts)))
        };
        let persons = universe
            .all::<Person>()
            .filter(is_about)
            .map(|it| (Some(it), it.1.frequency.unwrap_or(100.0)));
        let choices = Vec::from_iter(
            persons.chain([(None, self.rule(GameruleKey::NoPersonSpawnWeight, 1000.0))]),
        );
        let (id, person) = self.dice.weigh(&choices, |it| it.1)?.0?;
        let (name, government): (Arc<str>, _) =
            (universe.name(id).into(), universe.name(person.government?));
        self.traffic.persons.insert(Arc::clone(&name));
        let ships = person.ships.iter().enumerate().map(|(index, text)| {
            let mut vessel = Vessel::read(
                &self.snapshot.universe,
                text.node(),
                Uuid::nil(),
                self.in_space(),
            );
            // The second word after `ship` is its name here.
            let own_name = text.node().token(2).filter(|_| index > 0);
            (vessel.id, vessel.name) = (
                self.new_id(),
                own_name.map_or(Arc::clone(&name), |it| it.text.into()),
            );
            self.admit(vessel, government, Some((Arc::clone(&name), index == 0)))
        });
        Some((id, ships.collect()))
    }

    /// Makes a stranger fly for another government.
    pub fn reassign(&mut self, ship: Uuid, government: &str) {
        if let Some(stranger) = self.traffic.strangers.get_mut(&ship) {
            stranger.government = government.into();
        }
    }

    /// Forgets a ship that has left, if it is a stranger.
    pub fn dismiss(&mut self, ship: Uuid) {
        self.traffic.strangers.remove(&ship);
    }

    /// Says how strong each government is here, for the conditions that tell of that.
    pub fn note_strengths(&mut self, strengths: Strengths) {
        self.traffic.strengths = strengths;
    }

    /// Whether a ship is of a category that bays take.
    pub fn is_carried(&self, ship: &Vessel) -> bool {
        let categories = self.categories(skywright_schema::tables::RootKey::BayTypes);
        categories.contains(&ship.category())
            || categories.is_empty() && ["Fighter", "Drone"].contains(&ship.category())
    }

    /// Whether a government keeps its ships out of a system, or off a planet.
    pub fn is_off_limits(&self, government: &str, place: &str, is_planet: bool) -> bool {
        let restrictions = self
            .government(government)
            .map(|it| &it.travel_restrictions)
            .filter(|it| !it.is_empty());
        restrictions.is_some_and(|it| {
            let places = self.matches(&filter_of(it), None);
            if is_planet {
                places.planets().any(|it| it == place)
            } else {
                places.systems().any(|it| it == place)
            }
        })
    }

    /// The fleets that may raid the pilot in a system, each with its chance in each of ten tries.
    pub fn raids(&self, system: &System) -> Vec<(Id<Fleet>, f64)> {
        let universe = self.universe();
        let inherited = system
            .government
            .and_then(|it| universe.get::<Government>(it))
            .map_or(&[][..], |it| &it.raids);
        let raids = if system.raids.is_empty() {
            inherited
        } else {
            &system.raids
        };
        let is_quiet = system.has_no_raids || self.rule(GameruleKey::SpawnRaidFleets, 1.0) == 0.0;
        raids
            .iter()
            .filter(|_| !is_quiet)
            .filter_map(|it| Some((it.fleet, self.raid_chance(it, system)?)))
            .collect()
    }

    fn raid_chance(&self, raid: &Raid, system: &System) -> Option<f64> {
        let universe = self.universe();
        let owner = |fleet| Some(universe.name(universe.get::<Fleet>(fleet)?.government?));
        let raiders = owner(raid.fleet).filter(|it| self.is_enemy(it))?;
        let active = self
            .fleet
            .iter()
            .filter(|it| !it.is_parked && !it.is_destroyed());
        let attraction: f64 = active
            .map(|it| it.attraction() - it.deterrence(universe))
            .sum();
        let chance = Some(0.005 * (attraction - raid.least))
            .filter(|_| raid.most.is_none_or(|it| attraction <= it))?;
        // The usual traffic keeps raiders off, or draws them, by how much of it comes in a frame.
        let sway = system.fleets.iter().filter_map(|it| {
            let government = owner(it.id)?;
            let leaning = f64::from(self.is_enemy(government))
                - f64::from(self.are_enemies(government, raiders));
            (leaning != 0.0)
                .then(|| Some(leaning * universe.get(it.id)?.strength(universe) / it.period))?
        });
        Some(
            (chance + sway.sum::<f64>() / universe.get(raid.fleet)?.strength(universe).max(1.0))
                .min(1.0),
        )
        .filter(|&it| it > 0.0)
    }

    /// Loads a ship with some kinds of cargo.
    pub(crate) fn fill_hold(&self, ship: &mut Vessel, freight: &Freight, dice: &mut Dice) {
        const USUAL_KINDS: f64 = 3.0;
        const SHARE_OF_GOODS: f64 = 0.8;
        let universe = self.universe();
        let outfits = Vec::from_iter(
            freight
                .outfitters
                .iter()
                .filter_map(|&it| universe.get(it))
                .flat_map(|it| it.stock.iter().copied()),
        );
        let goods = match freight.commodities.is_empty() {
            true => Vec::from_iter(
                self.commodities()
                    .map(|it| &*it.name)
                    .filter(|_| outfits.is_empty()),
            ),
            false => Vec::from_iter(freight.commodities.iter().map(String::as_str)),
        };
        for _ in 0..freight.kinds.unwrap_or(USUAL_KINDS).min(100.0) as u32 {
            let free = ship.free(universe).tons;
            let tons = dice.between(1, free).min(free);
            if let Some(name) = dice
                .pick(&goods)
                .filter(|_| outfits.is_empty() || dice.happens(SHARE_OF_GOODS))
            {
                ship.hold.goods.add(name, tons.max(0));
            } else if let Some((id, outfit)) = dice
                .pick(&outfits)
                .and_then(|&it| Some((it, universe.get(it)?)))
            {
                let mass = outfit.attributes.get(attribute::MASS).max(1.0);
                ship.hold
                    .outfits
                    .add(universe.name(id), count(tons as f64 / mass).clamp(0, 10));
            }
        }
    }

    fn stranger(&mut self, model: Id<Ship>) -> Option<Vessel> {
        let (id, universe) = (self.new_id(), self.universe());
        Vessel::new(
            &self.snapshot.universe,
            universe.name(model),
            id,
            self.in_space(),
        )
    }

    pub(crate) fn admit(
        &mut self,
        vessel: Vessel,
        government: &str,
        person: Option<(Arc<str>, bool)>,
    ) -> Uuid {
        let id = vessel.id;
        self.traffic.strangers.insert(
            id,
            Stranger {
                vessel,
                government: government.into(),
                person,
                has_been_boarded: false,
            },
        );
        id
    }

    fn in_space(&self) -> Whereabouts {
        Whereabouts::in_space(Arc::clone(&self.here.system))
    }
}

fn filter_of(parts: &Proviso) -> Filter<'_> {
    Filter::of_lines(parts.blocks().flat_map(|it| it.children()))
}
