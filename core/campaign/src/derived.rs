//! The conditions that the game works out from a pilot's state.

use chrono::Datelike;
use skywright_schema::attribute;
use skywright_universe::{Planet, Route, System};

use crate::{Pilot, Vessel, Whereabouts, account, calendar};

/// Gives the value of a key and its subject, if the key is one of its own and the value is known.
type Group = fn(&Pilot, &str, &str) -> Option<i64>;

/// How many values a condition can take, if it is a roll of the dice.
pub(crate) fn sides(pilot: &Pilot, name: &str) -> Option<u64> {
    if pilot.has_fixed(name) {
        return None;
    } else if name == "random" {
        return Some(100);
    }
    let limit = name.strip_prefix("roll: ")?;
    let sides = limit
        .parse::<f64>()
        .map_or_else(|_| pilot.value(limit).unwrap_or(0), |it| it as i64);
    Some(sides.max(1).unsigned_abs())
}

pub(crate) fn value(pilot: &Pilot, name: &str) -> Option<i64> {
    // What follows "flagship: " is part of a whole name, and no subject.
    let (key, subject) = name
        .split_once(": ")
        .filter(|it| it.0 != "flagship")
        .unwrap_or((name, ""));
    let groups: [Group; 7] = [
        of_traffic,
        of_date,
        of_account,
        of_record,
        of_place,
        of_flagship,
        of_fleet,
    ];
    groups.iter().find_map(|group| group(pilot, key, subject))
}

fn of_date(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let date = pilot.date;
    let (day, length) = calendar::day_of_year(date);
    Some(match key {
        "day" => date.day().into(),
        "month" => date.month().into(),
        "year" => date.year().into(),
        "weekday" => (date.format("%A").to_string().to_lowercase() == subject).into(),
        "days since year start" => day,
        "days until year end" => length - day,
        "days since epoch" => date.num_days_from_ce().into(),
        "days since start" => (date - pilot.past.start_date).num_days(),
        _ => return None,
    })
}

fn of_account(pilot: &Pilot, key: &str, _: &str) -> Option<i64> {
    let account = &pilot.account;
    Some(match key {
        "credits" => account.credits,
        "net worth" => account.net_worth(),
        "credit score" => account.score,
        "unpaid mortgages" => account.owed(account::MORTGAGE),
        "unpaid fines" => account.owed(account::FINE),
        "unpaid debts" => account.owed(account::DEBT),
        "unpaid salaries" => account.overdue_salaries,
        "unpaid maintenance" => account.overdue_maintenance,
        _ => return None,
    })
}

fn of_record(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let past = &pilot.past;
    let (key, [first, last]) = match key.strip_prefix("original ") {
        Some(key) => (key, past.original_name.as_ref().unwrap_or(&pilot.name)),
        None => (key, &pilot.name),
    };
    let holds = match key {
        "name" => format!("{first} {last}") == subject,
        "first name" => **first == *subject,
        "last name" => **last == *subject,
        "visited system" => past.visited_systems.contains(subject),
        "visited planet" => past.visited_planets.contains(subject),
        "person destroyed" => past.destroyed.contains(subject),
        "entered system by" => past.entry_method.as_deref().unwrap_or("takeoff") == subject,
        "installed plugin" => pilot.snapshot.plugins.iter().any(|it| it == subject),
        "enemy" => pilot.is_enemy(subject),
        "gamerule" => return past.rules.get(subject).map(|&it| rule_value(subject, it)),
        _ => return None,
    };
    Some(holds.into())
}

fn of_traffic(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let strengths = Some(&pilot.traffic.strengths).filter(|_| pilot.here.planet.is_none());
    let balance = |side: usize| {
        let government = if subject.is_empty() {
            Pilot::GOVERNMENT
        } else {
            subject
        };
        Some(
            strengths?
                .balances
                .get(government)
                .map_or(0.0, |it| it[side]),
        )
    };
    let value = match key {
        "government strength" => strengths?.governments.get(subject).copied().unwrap_or(0.0),
        "enemy strength" => balance(0)?,
        "ally strength" => balance(1)?,
        "raid chance in system" => {
            let raids = pilot
                .universe()
                .find::<System>(subject)
                .map(|it| pilot.raids(it.1));
            let safety: f64 = raids
                .iter()
                .flatten()
                .map(|it| (1.0 - it.1).powi(10))
                .product();
            (1000.0 * (1.0 - safety)).round()
        }
        _ => return None,
    };
    Some(value as i64)
}

/// A rule that is a fraction reads in thousandths.
fn rule_value(rule: &str, value: f64) -> i64 {
    const FRACTIONS: [&str; 6] = [
        "depreciation min",
        "depreciation daily",
        "universal frugal threshold",
        "system departure min",
        "system arrival min",
        "fleet multiplier",
    ];
    (value
        * if FRACTIONS.contains(&rule) {
            1000.0
        } else {
            1.0
        }) as i64
}

fn of_place(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let jumps = |system: Option<&str>| {
        let jumps = pilot
            .universe()
            .atlas()
            .jumps(&pilot.here.system, Route::default());
        system.and_then(|it| jumps.to(it)).unwrap_or(-1).into()
    };
    // A ship is on its planet from when it begins to come down.
    let here = pilot.flagship().map_or(&pilot.here, |it| &it.place);
    let is_in_reach = |ship| {
        pilot
            .universe()
            .find::<Planet>(subject)
            .is_some_and(|it| pilot.can_reach(ship, it.1))
    };
    Some(match (key, key.split_once(' ')?) {
        ("hyperjumps to system", _) => jumps(Some(subject)),
        ("hyperjumps to planet", _) => jumps(pilot.home_of(subject)),
        ("landing access", _) => {
            (pilot.may_land(subject) && pilot.flagship().is_none_or(is_in_reach)).into()
        }
        ("flagship landed", _) => here.planet.is_some().into(),
        (_, ("flagship", aspect)) => is_like(pilot, here, aspect, subject)?.into(),
        (_, ("previous", aspect)) => is_like(pilot, &pilot.past.previous, aspect, subject)?.into(),
        _ => return None,
    })
}

fn is_like(pilot: &Pilot, place: &Whereabouts, aspect: &str, subject: &str) -> Option<bool> {
    let planet = place.planet.as_deref();
    let system = || {
        pilot
            .universe()
            .find::<System>(&place.system)
            .map(|it| it.1)
    };
    Some(match aspect {
        "system" => *place.system == *subject,
        "planet" => planet == Some(subject),
        "system government" => system()
            .and_then(|it| it.government)
            .is_some_and(|it| pilot.universe().name(it) == subject),
        "planet government" => planet.and_then(|it| pilot.owner_of(it)) == Some(subject),
        "system attribute" => system().is_some_and(|it| it.attributes.contains(subject)),
        "planet attribute" => planet
            .and_then(|it| pilot.universe().find::<Planet>(it))
            .is_some_and(|it| it.1.attributes.contains(subject)),
        _ => return None,
    })
}

/// An attribute in thousandths, but for the cost.
fn figure(ship: &Vessel, name: &str, is_bare: bool) -> f64 {
    let value = if is_bare {
        ship.loadout.ship.hull.attributes.get(name)
    } else {
        ship.total(name)
    };
    if name == attribute::COST {
        value
    } else {
        (value * 1000.0).round()
    }
}

fn passenger_space(ship: &Vessel) -> f64 {
    (ship.bunks() - ship.required_crew()) as f64
}

fn of_flagship(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let (ship, universe) = (pilot.flagship()?, &pilot.snapshot.universe);
    let bays = || {
        ship.loadout
            .ship
            .bays
            .iter()
            .filter(|it| subject.is_empty() || it.category == subject)
    };
    let value = match key {
        "flagship crew" => ship.crew as f64,
        "flagship fuel" => ship.fuel,
        "flagship shields" => ship.shields,
        "flagship hull" => ship.hull,
        "flagship required crew" => ship.loadout.required_crew(),
        "flagship bunks" => ship.total(attribute::BUNKS),
        "flagship mass" => {
            let laden = pilot
                .fleet
                .iter()
                .filter(|it| it.id == ship.id || it.carrier == Some(ship.id));
            laden
                .map(|it| it.total(attribute::MASS) + it.hold.mass(universe))
                .sum()
        }
        "flagship strength" => ship.total(attribute::COST),
        "flagship: cargo space" => ship.total(attribute::CARGO_SPACE),
        "flagship: passenger space" => passenger_space(ship),
        "flagship: cargo space free" => ship.free(universe).tons as f64,
        "flagship: passenger space free" => ship.free(universe).people as f64,
        "flagship attribute" => figure(ship, subject, false),
        "flagship base attribute" => figure(ship, subject, true),
        "flagship bays" => bays().count() as f64,
        "flagship bays free" => {
            let carried = pilot.fleet.iter().filter(|it| {
                it.carrier == Some(ship.id) && (subject.is_empty() || it.category() == subject)
            });
            bays().count().saturating_sub(carried.count()) as f64
        }
        "flagship disabled" => ship.is_disabled().into(),
        "flagship model" => return Some((*ship.model == *subject).into()),
        "outfit (flagship installed)" => return Some(ship.installed(universe, subject)),
        "outfit (flagship cargo)" => {
            return Some(
                ship.hold
                    .outfits
                    .get(subject)
                    .saturating_add(pilot.cargo.outfits.get(subject)),
            );
        }
        _ => return None,
    };
    Some(value as i64)
}

fn of_fleet(pilot: &Pilot, key: &str, subject: &str) -> Option<i64> {
    let universe = &pilot.snapshot.universe;
    if pilot.fleet.is_empty() && !key.starts_with("outfit") {
        return None;
    }
    let is_counted = |ship: &&Vessel| match key {
        "player strength" => true,
        _ if ship.is_destroyed() => false,
        _ if key.contains("(all") => true,
        _ if key.contains("(parked)") => ship.is_parked && ship.place == pilot.here,
        _ => pilot.is_with(ship) && !ship.is_disabled(),
    };
    let sum = |each: &dyn Fn(&Vessel) -> f64| {
        pilot.fleet.iter().filter(is_counted).map(each).sum::<f64>()
    };
    let count = |holds: &dyn Fn(&Vessel) -> bool| sum(&|ship| holds(ship).into());
    let installed = || sum(&|it| it.installed(universe, subject) as f64);
    let carried =
        || sum(&|it| it.hold.outfits.get(subject) as f64) + pilot.cargo.outfits.get(subject) as f64;
    let stored = || {
        let stores = pilot
            .past
            .storage
            .iter()
            .filter(|(planet, _)| match &pilot.here.planet {
                _ if key.contains("(all") => true,
                Some(here) => *planet == here,
                None => {
                    key.contains("(storage)") && pilot.home_of(planet) == Some(&pilot.here.system)
                }
            });
        stores
            .map(|it| it.1.outfits.get(subject) as f64)
            .sum::<f64>()
    };
    let everywhere = |each: &dyn Fn(&Vessel) -> f64| {
        pilot
            .fleet
            .iter()
            .filter(|it| !it.is_parked)
            .map(each)
            .sum::<f64>()
    };
    let value = match key {
        "total ships" | "total ships (all)" => count(&|_| true),
        "ships" | "ships (all)" => count(&|it| it.category() == subject),
        "ship model" | "ship model (all)" => count(&|it| *it.model == *subject),
        "ship attribute" | "ship attribute (all)" | "ship attribute (parked)" => {
            sum(&|it| figure(it, subject, false))
        }
        "ship base attribute" | "ship base attribute (all)" | "ship base attribute (parked)" => {
            sum(&|it| figure(it, subject, true))
        }
        "cargo space" => sum(&|it| it.total(attribute::CARGO_SPACE)),
        "passenger space" => sum(&passenger_space),
        "cargo space free" => sum(&|it| it.free(universe).tons as f64),
        "passenger space free" => sum(&|it| it.free(universe).people as f64),
        "player strength" => sum(&|it| it.total(attribute::COST)),
        "cargo attractiveness" => everywhere(&Vessel::attraction),
        "armament deterrence" => everywhere(&|it| it.deterrence(universe)),
        "pirate attraction" => everywhere(&|it| it.attraction() - it.deterrence(universe)),
        "outfit" | "outfit (all)" => installed() + carried() + stored(),
        "outfit (installed)" | "outfit (all installed)" | "outfit (parked)" => installed(),
        "outfit (cargo)" | "outfit (all cargo)" => carried(),
        "outfit (storage)" | "outfit (all storage)" => stored(),
        _ => return None,
    };
    Some(value as i64)
}
