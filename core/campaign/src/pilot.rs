//! A pilot's state, and what scripts and events do to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;
use rustc_hash::FxHashMap;
use skywright_schema::condition::{self, EVENT_PREFIX, LICENSE_PREFIX, REPUTATION_PREFIX};
use skywright_schema::tables::{EventKey, RootKey};
use skywright_schema::{Key, Kind, Statement, read, read_roots};
use skywright_script::{Deed, Dice, Form, Host, Library};
use skywright_syntax::{NodeId, Tree};
use skywright_universe::{Government, Universe};
use skywright_workspace::Snapshot;

use crate::account::{self, Account};
use crate::calendar;
use crate::fleet::{Hold, Vessel};

/// One pilot at one time. A copy shares nothing that changes.
#[derive(Clone, Debug)]
pub struct Pilot {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) name: [Arc<str>; 2],
    pub(crate) date: NaiveDate,
    pub(crate) here: Whereabouts,
    pub(crate) account: Account,
    /// The flagship comes first.
    pub(crate) fleet: Arc<Vec<Vessel>>,
    pub(crate) cargo: Hold,
    pub(crate) past: Arc<Past>,
    pub(crate) conditions: FxHashMap<Arc<str>, i64>,
    /// Those that are not as they were at the start.
    pub(crate) reputations: BTreeMap<Arc<str>, f64>,
    /// The events to come, soonest first.
    pub(crate) agenda: Vec<(NaiveDate, Arc<str>)>,
    pub(crate) dice: Dice,
    /// What has changed the universe, in order.
    pub(crate) changes: Vec<Change>,
    /// The universe after those, once it has been asked for.
    universe: Arc<OnceLock<Universe>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Whereabouts {
    pub(crate) system: Arc<str>,
    pub(crate) planet: Option<Arc<str>>,
}

/// What scripts seldom or never change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    pub(crate) original_name: Option<[Arc<str>; 2]>,
    pub(crate) start_date: NaiveDate,
    pub(crate) start_place: Whereabouts,
    pub(crate) start_account: Account,
    pub(crate) previous: Whereabouts,
    pub(crate) entry_method: Option<Arc<str>>,
    pub(crate) visited_systems: BTreeSet<Arc<str>>,
    pub(crate) visited_planets: BTreeSet<Arc<str>>,
    pub(crate) destroyed: BTreeSet<Arc<str>>,
    /// The tons and the passengers of the missions that are under way.
    pub(crate) load: [i64; 2],
    /// By planet.
    pub(crate) storage: BTreeMap<Arc<str>, Hold>,
    /// The rules whose values are whole numbers or flags.
    pub(crate) rules: BTreeMap<Arc<str>, i64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Event(Arc<str>),
    /// A line of a saved game.
    Saved(Arc<Tree>, NodeId),
}

/// A fleet stops growing here, whatever a script gives.
const MOST_SHIPS: usize = 1000;

impl Pilot {
    pub(crate) fn blank(snapshot: &Arc<Snapshot>) -> Self {
        Self {
            snapshot: Arc::clone(snapshot),
            name: ["Test".into(), "Pilot".into()],
            date: calendar::FIRST_DAY,
            here: Whereabouts::default(),
            account: Account::default(),
            fleet: Arc::default(),
            cargo: Hold::default(),
            past: Arc::default(),
            conditions: FxHashMap::default(),
            reputations: BTreeMap::new(),
            agenda: Vec::new(),
            dice: Dice::new(0),
            changes: Vec::new(),
            universe: Arc::default(),
        }
    }

    /// Who, where and when the pilot is, in a line.
    pub fn summary(&self) -> String {
        let ([first, last], date) = (&self.name, calendar::short(self.date));
        match (&self.here.planet, &*self.here.system) {
            (Some(planet), _) => format!("{first} {last}, on {planet}, {date}"),
            (None, "") => format!("{first} {last}, {date}"),
            (None, system) => format!("{first} {last}, in {system}, {date}"),
        }
    }

    /// The value of a condition. There is none for a roll of the dice, for what only flight
    /// decides, or for the ship of a pilot who has yet to buy one.
    pub fn value(&self, name: &str) -> Option<i64> {
        if let Some(government) = name.strip_prefix(REPUTATION_PREFIX) {
            Some(self.reputation(government) as i64)
        } else if let Some(&value) = self.conditions.get(name) {
            Some(value)
        } else if is_derived(name) {
            crate::derived::value(self, name)
        } else {
            Some(0)
        }
    }

    /// The universe as events have left it.
    pub(crate) fn universe(&self) -> &Universe {
        match self.changes.is_empty() {
            true => &self.snapshot.universe,
            false => self
                .universe
                .get_or_init(|| self.snapshot.universe.changed(self.changed_lines())),
        }
    }

    /// Every root of one kind, in load order.
    pub(crate) fn roots(&self, key: RootKey) -> impl Iterator<Item = Statement<'_>> {
        let files = self.snapshot.index.files().iter();
        files
            .flat_map(|it| read_roots(it.tree()))
            .filter(move |it| it.0 == key)
            .map(|it| it.1)
    }

    pub(crate) fn changed_lines(&self) -> impl Iterator<Item = Statement<'_>> {
        self.changes.iter().flat_map(|change| {
            let lines: Vec<_> = match change {
                Change::Saved(tree, line) => vec![tree.node(*line)],
                Change::Event(name) => {
                    let event = self.snapshot.index.story().find(Kind::Event, name);
                    event
                        .into_iter()
                        .flat_map(|it| it.roots())
                        .flat_map(|it| it.children())
                        .collect()
                }
            };
            lines
                .into_iter()
                .filter_map(|line| EventKey::table().parse(line))
        })
    }

    pub(crate) fn change(&mut self, change: Change) {
        self.changes.push(change);
        self.universe = Arc::default();
    }

    pub(crate) fn past_mut(&mut self) -> &mut Past {
        Arc::make_mut(&mut self.past)
    }

    pub(crate) fn flagship(&self) -> Option<&Vessel> {
        self.fleet.iter().find(|it| it.is_present())
    }

    pub(crate) fn reputation(&self, government: &str) -> f64 {
        let first = || {
            self.government(government)
                .map_or(0.0, |it| it.bounded_reputation(it.first_reputation))
        };
        self.reputations
            .get(government)
            .copied()
            .unwrap_or_else(first)
    }

    fn government(&self, name: &str) -> Option<&Government> {
        self.snapshot
            .universe
            .find::<Government>(name)
            .map(|it| it.1)
    }

    /// Puts the pilot somewhere, as if by flying there.
    pub(crate) fn move_to(&mut self, place: Whereabouts) {
        let previous = std::mem::replace(&mut self.here, place.clone());
        let past = self.past_mut();
        past.visited_systems.insert(place.system);
        past.visited_planets.extend(place.planet);
        past.previous = previous;
    }

    pub(crate) fn schedule(&mut self, date: NaiveDate, event: &Arc<str>) {
        let place = self.agenda.partition_point(|it| it.0 <= date);
        self.agenda.insert(place, (date, Arc::clone(event)));
    }

    /// Lets the days pass until `date`, and gives the events that happened.
    pub(crate) fn wait_until(&mut self, date: NaiveDate) -> Vec<Arc<str>> {
        self.date = self.date.max(date);
        let due = self.agenda.partition_point(|it| it.0 <= self.date);
        let events: Vec<_> = self.agenda.drain(..due).map(|it| it.1).collect();
        events.iter().for_each(|event| self.undergo(event));
        events
    }

    fn undergo(&mut self, name: &Arc<str>) {
        let snapshot = Arc::clone(&self.snapshot);
        let Some(event) = snapshot
            .index
            .story()
            .find(Kind::Event, name)
            .filter(|it| !it.is_disabled())
        else {
            return;
        };
        self.set(&[EVENT_PREFIX, name].concat(), 1);
        let (mut library, mut changes_universe) = (Library::default(), false);
        for (key, line) in event.roots().flat_map(read::<EventKey>) {
            let place = line.text(0).unwrap_or_default();
            match key {
                EventKey::Assignment => _ = library.evaluate(Form::Assignment, line.node, self),
                EventKey::Visit => _ = self.past_mut().visited_systems.insert(place.into()),
                EventKey::Unvisit => _ = self.past_mut().visited_systems.remove(place),
                EventKey::VisitPlanet => _ = self.past_mut().visited_planets.insert(place.into()),
                EventKey::UnvisitPlanet => _ = self.past_mut().visited_planets.remove(place),
                EventKey::Date | EventKey::SaveRawChanges => {}
                _ => changes_universe = true,
            }
        }
        if changes_universe {
            self.change(Change::Event(Arc::clone(name)));
        }
    }

    /// Outfits that are given go to the hold. Those that are taken come from there first.
    fn give_outfit(&mut self, outfit: &str, count: i64) {
        if let Some(license) = outfit.strip_suffix(" License").filter(|_| count > 0) {
            self.set(&[LICENSE_PREFIX, license].concat(), 1);
        }
        let lacking = self.cargo.add(outfit, count);
        if lacking < 0
            && let Some(flagship) = Arc::make_mut(&mut self.fleet)
                .iter_mut()
                .find(|it| it.is_present())
        {
            flagship.remove(&self.snapshot.universe, outfit, lacking.saturating_neg());
        }
    }

    fn give_ships(&mut self, model: &str, name: Option<&Arc<str>>, count: i64) {
        let Some(ship) = Vessel::new(
            &self.snapshot.universe,
            model,
            name.cloned().unwrap_or_default(),
        ) else {
            return;
        };
        let (fleet, mut left) = (
            Arc::make_mut(&mut self.fleet),
            count.unsigned_abs().min(MOST_SHIPS as u64) as usize,
        );
        if count > 0 {
            return fleet.resize((fleet.len() + left).min(MOST_SHIPS).max(fleet.len()), ship);
        }
        fleet.retain(|it| {
            let is_taken =
                left > 0 && it.model == ship.model && name.is_none_or(|name| it.name == *name);
            left -= usize::from(is_taken);
            !is_taken
        });
    }
}

pub(crate) fn is_derived(name: &str) -> bool {
    condition::built_in(name).is_some_and(|it| it.is_read_only)
}

impl Host for Pilot {
    fn get(&mut self, name: &str) -> i64 {
        match crate::derived::sides(self, name) {
            Some(sides) => self.dice.roll(sides) as i64,
            None => self.value(name).unwrap_or(0),
        }
    }

    fn set(&mut self, name: &str, value: i64) {
        if let Some(government) = name.strip_prefix(REPUTATION_PREFIX) {
            let bounded = self
                .government(government)
                .map_or(value as f64, |it| it.bounded_reputation(value as f64));
            self.reputations.insert(government.into(), bounded);
        } else if name.starts_with(LICENSE_PREFIX) {
            self.conditions.insert(name.into(), (value != 0).into());
        } else if !is_derived(name) {
            self.conditions.insert(name.into(), value);
        }
    }

    fn perform(&mut self, deed: &Deed) {
        match deed {
            Deed::Outfit(outfit, count) => self.give_outfit(outfit, *count),
            Deed::Ship { model, name, count } => self.give_ships(model, name.as_ref(), *count),
            Deed::Payment { base, .. } => {
                self.account.credits = self.account.credits.saturating_add(*base).max(0)
            }
            Deed::Fine(sum) => self.account.borrow(account::FINE, *sum),
            Deed::Debt(sum) => self.account.borrow(account::DEBT, *sum),
            Deed::Event(event, [least, most]) => match self.dice.between(*least, *most) {
                ..=0 => self.undergo(event),
                days => self.schedule(calendar::after(self.date, days), event),
            },
            _ => {}
        }
    }
}
