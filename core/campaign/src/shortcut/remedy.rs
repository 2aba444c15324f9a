//! What can be assumed to give a condition another value.

use std::sync::Arc;

use skywright_schema::Kind;
use skywright_schema::condition::{EVENT_PREFIX, MissionState, REPUTATION_PREFIX};
use skywright_script::is_chance;
use skywright_universe::{Planet, Route, System};

use super::demand::{Check, Leaf};
use super::{Assumption, Setup, Stowage};
use crate::conditions::is_derived;
use crate::{Whereabouts, calendar};

/// What decides the value of a condition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// It can be assigned.
    Stored,
    Calendar,
    /// Where the pilot is.
    Site,
    /// How the pilot came there.
    Arrival,
    Outfits,
    Fleet,
    Other,
}

impl Family {
    pub(super) fn of(name: &str) -> Self {
        let begins = |words: &[&str]| words.iter().any(|it| name.starts_with(it));
        let key = name.split(": ").next().unwrap_or(name);
        let is_of_ships = ["ship", "space", "attract", "deterrence", "player strength"]
            .iter()
            .any(|it| key.contains(it));
        match () {
            () if !is_derived(name) => Self::Stored,
            () if begins(&["day", "month", "year", "weekday"]) => Self::Calendar,
            () if begins(&["flagship planet", "flagship system", "flagship landed"]) => Self::Site,
            () if begins(&["hyperjumps"]) => Self::Site,
            () if begins(&["previous", "entered system"]) => Self::Arrival,
            () if begins(&["outfit"]) => Self::Outfits,
            () if is_of_ships => Self::Fleet,
            () => Self::Other,
        }
    }
}

impl Setup {
    /// Pilots for whom a leaf may hold.
    pub(super) fn remedies<'s>(&'s self, leaf: &'s Leaf<'_>) -> impl Iterator<Item = Self> + 's {
        let mut names = Vec::from_iter(leaf.names.iter().filter(|it| !is_chance(it)));
        // Waiting is more natural than moving the day that a count began on.
        names.sort_by_key(|it| Family::of(it) != Family::Calendar);
        let for_conditions = names.into_iter().flat_map(|it| self.options(leaf, it));
        let reads_fleet = leaf.reads(|it| Family::of(it) == Family::Fleet);
        let for_fleet = std::iter::once(leaf)
            .filter(move |_| reads_fleet)
            .flat_map(|it| self.fleet_options(it));
        let granted = for_conditions.chain(for_fleet).map(|assumptions| {
            let mut next = self.clone();
            assumptions.into_iter().for_each(|it| next.grant(it));
            next
        });
        self.with_ships_to_take(leaf).into_iter().chain(granted)
    }

    fn with_ships_to_take(&self, leaf: &Leaf<'_>) -> Option<Self> {
        let Check::Ships(gift) = &leaf.check else {
            return None;
        };
        let (mut next, mut gift) = (self.clone(), gift.clone());
        gift.count = gift.count.saturating_neg() - self.pilot.ships_to_take(&gift).len() as i64;
        next.pilot.give_ships(&gift);
        (next.assumptions).push(Assumption::Escorts(gift.model, gift.count));
        Some(next)
    }

    fn options(&self, leaf: &Leaf<'_>, name: &Arc<str>) -> Vec<Vec<Assumption>> {
        let family = Family::of(name);
        if family == Family::Calendar {
            return Vec::from_iter(self.first_day(leaf).map(|it| vec![it]));
        }
        let (key, subject) = name.split_once(": ").unwrap_or((name, ""));
        let with_value = |value| match family {
            Family::Stored => self.stored_options(name, value),
            Family::Outfits => {
                let change = value - self.pilot.value(name).unwrap_or(0);
                self.outfit_options(key, subject, value, change)
            }
            _ => Vec::from_iter(self.record_options(key, subject, value).map(|it| vec![it])),
        };
        let values = leaf.suiting(&self.pilot, name);
        values.into_iter().flat_map(with_value).collect()
    }

    /// Looks at each day of the next few years, and then at fewer.
    fn first_day(&self, leaf: &Leaf<'_>) -> Option<Assumption> {
        let mut later = self.pilot.clone();
        let days = (1..1500).chain((1500..40_000).step_by(29));
        let mut dates = days.map(|it| calendar::after(self.pilot.date, it));
        let first = dates.find(|&date| {
            later.date = date;
            leaf.holds(&later)
        });
        first.map(Assumption::Date)
    }

    fn stored_options(&self, name: &Arc<str>, value: i64) -> Vec<Vec<Assumption>> {
        if let Some(government) = name.strip_prefix(REPUTATION_PREFIX) {
            return vec![vec![Assumption::Reputation(government.into(), value)]];
        }
        let (story, plain) = (
            self.pilot.snapshot.index.story(),
            Assumption::Condition(Arc::clone(name), value),
        );
        let event = (name.strip_prefix(EVENT_PREFIX))
            .and_then(|it| story.find(Kind::Event, it))
            .filter(|_| value == 1)
            .map(|it| vec![Assumption::Event(Arc::clone(it.name()))]);
        // A mission that has ended should not be offered anew.
        let with_offer = MissionState::split(name)
            .map(|it| MissionState::Offered.of(it.0))
            .filter(|it| *it != **name && self.pilot.value(it) < Some(value))
            .map(|it| vec![Assumption::Condition(it.into(), value), plain.clone()]);
        (event.into_iter().chain(with_offer))
            .chain([vec![plain]])
            .collect()
    }

    fn outfit_options(
        &self,
        key: &str,
        name: &str,
        value: i64,
        change: i64,
    ) -> Vec<Vec<Assumption>> {
        let is_fewer = change < 0;
        let count = if is_fewer { value } else { change };
        let in_cargo = Assumption::Outfit(name.into(), count, Stowage::Cargo);
        let gifts = match self.installation(name, count) {
            _ if count <= 0 => vec![None],
            None => Vec::new(),
            Some(_) if key.contains("cargo") => vec![Some(in_cargo)],
            Some(installed) if key.contains("installed") => vec![Some(installed)],
            Some(it @ Assumption::Outfit(.., Stowage::Installed)) => vec![Some(it), Some(in_cargo)],
            Some(crammed) => vec![Some(in_cargo), Some(crammed)],
        };
        let loss = is_fewer.then(|| Assumption::NoOutfit(name.into()));
        let with_loss = |gift| loss.clone().into_iter().chain(gift).collect();
        gifts.into_iter().map(with_loss).collect()
    }

    fn record_options(
        &self,
        key: &str,
        subject: &str,
        value: i64,
    ) -> impl Iterator<Item = Assumption> {
        let (pilot, is_set) = (&self.pilot, value != 0);
        let system = || Whereabouts::in_space(subject.into());
        let options = match key {
            "credits" => vec![Assumption::Credits(value)],
            "net worth" => vec![Assumption::NetWorth(value)],
            "flagship crew" => vec![Assumption::Crew(value)],
            "person destroyed" => vec![Assumption::Destroyed(subject.into())],
            "visited system" => vec![Assumption::Visited(system(), is_set)],
            "visited planet" => {
                let place = Whereabouts {
                    system: pilot.home_of(subject).unwrap_or_default().into(),
                    planet: Some(subject.into()),
                };
                vec![Assumption::Visited(place, is_set)]
            }
            "enemy" => vec![
                Assumption::Reputation(subject.into(), -value),
                Assumption::Hostility(subject.into(), is_set),
            ],
            "entered system by" => ["hyperdrive", "jump drive", "wormhole", "takeoff"]
                .map(|it| Assumption::Entry(it.into()))
                .to_vec(),
            "landing access" => (self.standing_for(subject, is_set).into_iter())
                .chain([Assumption::Clearance(subject.into())])
                .collect(),
            _ if key.starts_with("previous") => {
                Vec::from_iter(self.last_place(&format!("{key}: {subject}"), value))
            }
            _ => Vec::new(),
        };
        options.into_iter()
    }

    /// The least reputation with which a planet lets the pilot land, or the most with which it does not.
    pub(super) fn standing_for(&self, planet: &str, may_land: bool) -> Option<Assumption> {
        let (_, definition) = self.pilot.universe().find::<Planet>(planet)?;
        let least = definition.required_reputation.unwrap_or(0.0).ceil() as i64;
        Some(Assumption::Reputation(
            self.pilot.owner_of(planet)?.into(),
            least.saturating_sub((!may_land).into()),
        ))
    }

    /// The nearest place to have come from that gives a condition a value.
    fn last_place(&self, condition: &str, value: i64) -> Option<Assumption> {
        let (universe, mut traveller) = (self.pilot.universe(), self.pilot.clone());
        let here = &*self.pilot.here.system;
        let jumps = (universe.atlas()).fewest_jumps([here], Route::THROUGH_WORMHOLES);
        let mut places = Vec::new();
        for (id, system) in universe.all::<System>() {
            let planets = system.objects.iter().filter_map(|it| it.planet);
            places.extend(planets.map(Some).chain([None]).map(|it| Whereabouts {
                system: universe.name(id).into(),
                planet: it.map(|it| universe.name(it).into()),
            }));
        }
        places.sort_by_key(|it| {
            jumps
                .to(&it.system)
                .filter(|&it| it > 0)
                .unwrap_or(i32::MAX)
        });
        let first = places.into_iter().find(|place| {
            traveller.past_mut().previous.clone_from(place);
            traveller.value(condition) == Some(value)
        });
        first.map(Assumption::CameFrom)
    }
}
