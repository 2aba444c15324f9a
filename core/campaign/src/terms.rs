//! The places, load and pay of one offer of a mission, and the placeholders that tell of them.

use std::sync::Arc;

use chrono::NaiveDate;
use skywright_analysis::{LegKind, Mission};
use skywright_schema::Statement;
use skywright_schema::tables::{MissionKey, NpcKey};
use skywright_script::{Action, Deed, Dice, numeral};
use skywright_syntax::Node;
use skywright_universe::{Object, Planet, Ship, System, Universe};

use crate::hold::Load;
use crate::places::may_be_dropped;
use crate::scribe::count;
use crate::wording::{Placeholders, listed};
use crate::{Commodity, Pilot, calendar};

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    pub(crate) placeholders: Placeholders,
    /// What the rate of a payment is multiplied by.
    pub(crate) haul: i64,
    /// None, if some place that it needs cannot be found.
    pub(crate) destination: Option<Arc<str>>,
    pub(crate) waypoints: Vec<Arc<str>>,
    pub(crate) stopovers: Vec<Arc<str>>,
    pub(crate) cargo: Option<String>,
    pub(crate) load: Load,
    pub(crate) deadline: Option<NaiveDate>,
}

impl Terms {
    /// Draws up a mission for a pilot who is at its source. `trigger` is the action that speaks.
    pub(crate) fn draw(
        pilot: &Pilot,
        mission: &Mission<'_>,
        trigger: Option<Node<'_>>,
        dice: &mut Dice,
    ) -> Self {
        let mut terms = Self::default();
        let jumps = terms.draw_route(pilot, mission, dice);
        terms.haul = terms
            .draw_load(pilot, mission, dice)
            .saturating_mul(jumps + 1);
        let days = mission
            .deadline()
            .map(|[days, per_jump]| days + per_jump * jumps);
        terms.set_deadline(days.map(|it| calendar::after(pilot.date, it)));
        terms.note_sums(mission.last(MissionKey::OnComplete).map(|it| it.node));
        if let Some(sum) = mission
            .last(MissionKey::ApparentPayment)
            .and_then(|it| it.number(0))
        {
            terms.put("<payment>", numeral::credits(sum.abs() as i64));
        }
        terms.note_sums(trigger);
        terms.note_ships(pilot, mission);
        terms
    }

    pub(crate) fn set_deadline(&mut self, deadline: Option<NaiveDate>) {
        self.deadline = deadline;
        if let Some(deadline) = deadline {
            self.put("<date>", calendar::short(deadline));
            self.put("<day>", calendar::long(deadline));
        }
    }

    pub(crate) fn payment(&self, base: i64, rate: i64) -> i64 {
        base.saturating_add(rate.saturating_mul(self.haul))
    }

    pub(crate) fn put(&mut self, name: &str, text: impl Into<String>) {
        self.placeholders.insert(name.to_owned(), text.into());
    }

    /// Gives the jumps that the game counts: always on to the nearest stop that is left.
    fn draw_route(&mut self, pilot: &Pilot, mission: &Mission<'_>, dice: &mut Dice) -> i64 {
        /// Each takes a search of the map, and real missions have far fewer.
        const MOST_LEGS: usize = 100;
        let here = &*pilot.here.system;
        let (mut waypoints, mut stopovers, mut destination) =
            (Vec::new(), Vec::new(), pilot.here.planet.as_deref());
        let mut is_possible = true;
        for leg in mission.legs().iter().rev().take(MOST_LEGS).rev() {
            let picked = dice.pick(&pilot.candidates(mission, leg, here)).copied();
            is_possible &= picked.is_some() || may_be_dropped(leg, &pilot.here);
            match leg.kind {
                LegKind::Waypoint => waypoints.extend(picked.filter(|it| !waypoints.contains(it))),
                LegKind::Stopover => stopovers.extend(picked.filter(|it| !stopovers.contains(it))),
                _ => destination = picked.or(destination),
            }
        }
        self.destination = destination.filter(|_| is_possible).map(Arc::from);
        [self.waypoints, self.stopovers] =
            [&waypoints, &stopovers].map(|it| it.iter().map(|&it| it.into()).collect());
        waypoints.retain(|&it| it != here);
        let home = |planet| pilot.home_of(planet).unwrap_or(here);
        let located = |planet| {
            format!(
                "{} in the {} system",
                planet_name(pilot, planet),
                system_name(pilot, home(planet))
            )
        };
        self.put(
            "<origin>",
            pilot
                .here
                .planet
                .as_deref()
                .map_or(system_name(pilot, here), |it| planet_name(pilot, it)),
        );
        if let Some(planet) = destination {
            self.put("<planet>", planet_name(pilot, planet));
            self.put("<system>", system_name(pilot, home(planet)));
            self.put("<destination>", located(planet));
        }
        let marks = mission.all(&[MissionKey::Mark]).filter_map(|it| it.text(0));
        self.put_list("<marks>", marks.map(|it| system_name(pilot, it).into()));
        self.put_list(
            "<waypoints>",
            waypoints.iter().map(|it| system_name(pilot, it).into()),
        );
        self.put_list(
            "<planet stopovers>",
            stopovers.iter().map(|it| planet_name(pilot, it).into()),
        );
        self.put_list("<stopovers>", stopovers.iter().map(|it| located(it)));

        let mut stops: Vec<_> = waypoints
            .into_iter()
            .chain(stopovers.into_iter().map(home))
            .collect();
        let (mut from, mut total) = (here, 0);
        loop {
            let jumps = pilot.universe().atlas().jumps(from, mission.route());
            let nearest =
                (0..stops.len()).min_by_key(|&it| jumps.to(stops[it]).unwrap_or(i32::MAX));
            from = nearest.map_or(destination.map_or(here, home), |it| stops.remove(it));
            total += i64::from(jumps.to(from).unwrap_or(-1));
            if nearest.is_none() {
                return total;
            }
        }
    }

    fn put_list(&mut self, name: &str, items: impl Iterator<Item = String>) {
        self.placeholders
            .extend(listed(items).map(|it| (name.to_owned(), it)));
    }

    /// Gives the load, in which a passenger counts as ten tons.
    fn draw_load(&mut self, pilot: &Pilot, mission: &Mission<'_>, dice: &mut Dice) -> i64 {
        let cargo = mission.last(MissionKey::Cargo);
        let tons = cargo.map_or(0, |it| draw_amount(it, 1, dice));
        if let Some(name) = cargo.and_then(|it| it.text(0)) {
            let goods = self
                .draw_goods(pilot, name, dice)
                .unwrap_or(name)
                .to_owned();
            self.cargo = Some(goods.clone());
            self.put("<tons>", numeral::tons(tons));
            self.put("<cargo>", format!("{} of {goods}", numeral::tons(tons)));
            self.put("<commodity>", goods);
        }
        let bunks = mission
            .last(MissionKey::Passengers)
            .map_or(0, |it| draw_amount(it, 0, dice));
        self.put("<bunks>", bunks.to_string());
        self.put(
            "<passengers>",
            if bunks == 1 {
                "passenger"
            } else {
                "passengers"
            },
        );
        self.put(
            "<fare>",
            if bunks == 1 {
                "a passenger".into()
            } else {
                format!("{bunks} passengers")
            },
        );
        self.load = Load {
            tons,
            people: bunks,
        };
        tons + 10 * bunks
    }

    /// A name that cargo of a commodity goes by. For `random`, one that is dearer at the destination is likelier.
    fn draw_goods<'a>(&self, pilot: &'a Pilot, name: &str, dice: &mut Dice) -> Option<&'a str> {
        let is_wanted =
            |it: &&Commodity| *it.name == *name || name == "random" && it.prices.is_some();
        let wanted = Vec::from_iter(pilot.almanac().commodities.iter().filter(is_wanted));
        let there = self
            .destination
            .as_ref()
            .and_then(|it| pilot.home_of(it))
            .unwrap_or_default();
        let weight = |commodity: &&Commodity| {
            let [from, to] = [&*pilot.here.system, there]
                .map(|it| pilot.price(it, &commodity.name).unwrap_or(0));
            libm::exp2((to - from) as f64 / 100.0).max(0.01)
        };
        let commodity = dice.weigh(&wanted, weight)?;
        dice.pick(&commodity.cargoes).map(String::as_str)
    }

    pub(crate) fn note_sums(&mut self, trigger: Option<Node<'_>>) {
        let (mut payment, mut fine) = (0_i64, 0_i64);
        for (_, deed) in trigger
            .into_iter()
            .flat_map(|it| Action::parse_trigger(it).deeds)
        {
            match deed {
                Deed::Payment { base, rate } => {
                    payment = payment.saturating_add(self.payment(base, rate))
                }
                Deed::Fine(sum) => fine = fine.saturating_add(sum),
                _ => {}
            }
        }
        for (name, sum) in [("<payment>", payment), ("<fine>", fine)]
            .into_iter()
            .filter(|it| it.1 != 0)
        {
            self.put(name, numeral::credits(sum.saturating_abs()));
        }
    }

    /// They tell of the first ship of the last NPC. The ships of fleets get their names in flight.
    fn note_ships(&mut self, pilot: &Pilot, mission: &Mission<'_>) {
        let mut lines = mission
            .last(MissionKey::Npc)
            .into_iter()
            .flat_map(|it| it.children());
        if let Some((model, name)) = lines
            .find(|it| it.is(NpcKey::NamedShip))
            .and_then(|it| it.text(0).zip(it.text(1)))
        {
            self.put("<npc>", name);
            self.put("<npc model>", model_name(pilot, model));
        }
    }
}

/// The least, and then either the most or the terms of a negative binomial draw.
pub(crate) fn draw_amount(line: &Statement<'_>, first: usize, dice: &mut Dice) -> i64 {
    const MOST_TRIALS: usize = 100_000;
    let [least, limit] = [0, 1].map(|it| line.number(first + it).map_or(0, count));
    let Some(chance) = line.number(first + 2).filter(|&it| it != 0.0) else {
        return dice.between(least, limit);
    };
    let mut successes = 0;
    let trials = (0..MOST_TRIALS).take_while(|_| {
        successes += i64::from(dice.happens(chance));
        successes < limit
    });
    least + (trials.count() as i64 + 1 - limit).max(0)
}

/// What players see a planet called.
pub fn planet_name<'a>(pilot: &'a Pilot, name: &'a str) -> &'a str {
    shown::<Planet>(pilot.universe(), name, |it| it.display_name.as_deref())
}

/// What players see a system called.
pub fn system_name<'a>(pilot: &'a Pilot, name: &'a str) -> &'a str {
    shown::<System>(pilot.universe(), name, |it| it.display_name.as_deref())
}

/// What players see a model of ship called.
pub fn model_name<'a>(pilot: &'a Pilot, name: &'a str) -> &'a str {
    let universe = &pilot.snapshot.universe;
    let model = universe
        .find::<Ship>(name)
        .and_then(|it| it.1.model)
        .map_or(name, |it| universe.name(it));
    shown::<Ship>(universe, model, |it| it.display_name.as_deref())
}

/// The display name of an object, or else its own.
fn shown<'a, T: Object + 'a>(
    universe: &'a Universe,
    name: &'a str,
    display_name: fn(&T) -> Option<&str>,
) -> &'a str {
    let found = universe.find::<T>(name);
    found.and_then(|it| display_name(it.1)).unwrap_or(name)
}
