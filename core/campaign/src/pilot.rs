//! A pilot's state.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;
use imbl::shared_ptr::DefaultSharedPtr;
use rustc_hash::FxBuildHasher;
use skywright_schema::condition::LICENSE_PREFIX;
use skywright_schema::tables::GameruleKey;
use skywright_script::Dice;
use skywright_syntax::Excerpt;
use skywright_workspace::Snapshot;
use uuid::Uuid;

use crate::almanac::Almanac;
use crate::conditions::GLOBAL_PREFIX;
use crate::events::{Aftermath, Change};
use crate::hold::{Hold, Tally};
use crate::journal::Journal;
use crate::ledger::Ledger;
use crate::market::Market;
use crate::missions::Missions;
use crate::shop::Shops;
use crate::standing::Favors;
use crate::traffic::Traffic;
use crate::{Account, Course, Logbook, Prompt, Vessel, calendar};

/// Copies share most of it, since a search keeps thousands of pilots.
type Conditions = imbl::GenericHashMap<Arc<str>, i64, FxBuildHasher, DefaultSharedPtr>;

/// One pilot at one time. A copy shares nothing that changes.
#[derive(Clone, Debug)]
pub struct Pilot {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) almanac: Arc<OnceLock<Almanac>>,
    pub(crate) name: [Arc<str>; 2],
    pub(crate) date: NaiveDate,
    pub(crate) here: Whereabouts,
    pub(crate) course: Course,
    pub(crate) account: Account,
    pub(crate) fleet: Arc<Vec<Vessel>>,
    /// The flagship, from take-off to landing.
    pub(crate) flown: Option<Uuid>,
    /// What all the ships carry, while they are landed.
    pub(crate) cargo: Hold,
    /// What was paid for each commodity that is carried.
    pub(crate) basis: Tally,
    /// The outfits that have been sold here since landing.
    pub(crate) stock: Tally,
    pub(crate) shops: Shops,
    pub(crate) market: Arc<Market>,
    pub(crate) missions: Missions,
    pub(crate) past: Arc<Past>,
    pub(crate) conditions: Conditions,
    /// Those that are not as they were at the start.
    pub(crate) reputations: BTreeMap<Arc<str>, f64>,
    pub(crate) favors: Favors,
    pub(crate) traffic: Traffic,
    /// The events to come, soonest first.
    pub(crate) agenda: Vec<(NaiveDate, Arc<str>)>,
    pub(crate) dice: Dice,
    /// What the dice are seeded from at each place, once that is fixed.
    pub(crate) fortune: Option<i64>,
    /// What has changed the universe, in order.
    pub(crate) changes: Vec<Change>,
    pub(crate) aftermath: Arc<Aftermath>,
    /// What the player has yet to be shown.
    pub(crate) prompts: Vec<Prompt>,
    pub(crate) messages: Vec<String>,
    /// What an action has put on, until the pilot lands or a day passes.
    pub(crate) music: Option<Arc<str>>,
    pub(crate) must_launch: bool,
    pub(crate) is_dead: bool,
    /// The seconds that have been played.
    pub(crate) playtime: f64,
    /// Only a pilot who is played keeps one, and none that is searched with.
    pub(crate) journal: Option<Journal>,
}

/// A place in the galaxy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whereabouts {
    /// The system.
    pub system: Arc<str>,
    /// The planet there, unless it is in space.
    pub planet: Option<Arc<str>>,
}

/// What seldom changes, and is shared between copies until it does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    pub(crate) original_name: Option<[Arc<str>; 2]>,
    pub(crate) start_name: Arc<str>,
    pub(crate) start_date: NaiveDate,
    pub(crate) start_place: Whereabouts,
    pub(crate) start_account: Account,
    pub(crate) previous: Whereabouts,
    pub(crate) entry_method: Option<Arc<str>>,
    pub(crate) visited_systems: BTreeSet<Arc<str>>,
    pub(crate) visited_planets: BTreeSet<Arc<str>>,
    pub(crate) destroyed: BTreeSet<Arc<str>>,
    /// By planet.
    pub(crate) storage: BTreeMap<Arc<str>, Hold>,
    /// The ships that missions have given, by their `id`.
    pub(crate) gifts: BTreeMap<Arc<str>, Uuid>,
    pub(crate) fleet_ages: Ledger,
    pub(crate) stock_ages: Ledger,
    pub(crate) logbook: Logbook,
    /// The rules whose values are numbers or flags.
    pub(crate) rules: BTreeMap<Arc<str>, f64>,
    /// Events to come that are written out in a saved game, and have no name.
    pub(crate) loose_events: Vec<(NaiveDate, Excerpt)>,
    /// The roots of events that have happened, and have since been deleted from the files.
    pub(crate) deleted_events: BTreeMap<Arc<str>, Vec<Excerpt>>,
    /// Lines of a saved game that are written back as they were read.
    pub(crate) kept: Vec<Excerpt>,
}

impl Pilot {
    /// One who has no start, no place and no ship. The seed decides all chance from here on.
    pub fn blank(snapshot: &Arc<Snapshot>, seed: u64) -> Self {
        Self {
            snapshot: Arc::clone(snapshot),
            almanac: Arc::default(),
            name: ["Test".into(), "Pilot".into()],
            date: calendar::FIRST_DAY,
            here: Whereabouts::default(),
            course: Course::default(),
            account: Account::default(),
            fleet: Arc::default(),
            flown: None,
            cargo: Hold::default(),
            basis: Tally::default(),
            stock: Tally::default(),
            shops: Shops::default(),
            market: Arc::default(),
            missions: Missions::default(),
            past: Arc::default(),
            conditions: Conditions::default(),
            reputations: BTreeMap::new(),
            favors: Favors::default(),
            traffic: Traffic::default(),
            agenda: Vec::new(),
            dice: Dice::new(seed),
            fortune: None,
            changes: Vec::new(),
            aftermath: Arc::default(),
            prompts: Vec::new(),
            messages: Vec::new(),
            music: None,
            must_launch: false,
            is_dead: false,
            playtime: 0.0,
            journal: None,
        }
    }

    /// A blank pilot with what outlasts any one: the global conditions, and the missions that tests add.
    #[must_use]
    pub fn successor(&self) -> Self {
        let mut next = Self {
            almanac: Arc::clone(&self.almanac),
            dice: self.dice.clone(),
            journal: self.journal.as_ref().map(|_| Journal::default()),
            ..Self::blank(&self.snapshot, 0)
        };
        next.conditions.clone_from(&self.conditions);
        next.conditions
            .retain(|name, _| name.starts_with(GLOBAL_PREFIX));
        next.missions.injected.clone_from(&self.missions.injected);
        next
    }

    /// An estimate of the bytes that a copy of the pilot does not share with this one.
    pub fn weight(&self) -> usize {
        let missions = &self.missions;
        let contracts = missions
            .active
            .iter()
            .chain(&missions.jobs)
            .chain(&missions.offers);
        let hired = contracts
            .clone()
            .flat_map(|it| &it.parties)
            .map(|it| it.ships.len());
        let ships = self.fleet.len() + self.traffic.strangers.len() + hired.sum::<usize>();
        self.conditions.len() * size_of::<(Arc<str>, i64)>()
            + contracts.count() * 1024
            + ships * 1024
            + 4096
    }

    /// Who, where and when the pilot is, in a line.
    pub fn summary(&self) -> String {
        let (name, date) = (self.name(), calendar::short(self.date));
        match (&self.here.planet, &*self.here.system) {
            (Some(planet), _) => format!("{name}, on {planet}, {date}"),
            (None, "") => format!("{name}, {date}"),
            (None, system) => format!("{name}, in {system}, {date}"),
        }
    }

    /// The files that it plays on.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    /// The first name and the last.
    pub fn name(&self) -> String {
        self.name.join(" ")
    }

    /// Today.
    pub fn date(&self) -> NaiveDate {
        self.date
    }

    /// Where the pilot is.
    pub fn here(&self) -> &Whereabouts {
        &self.here
    }

    /// The pilot's money.
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// The same, for business at a bank.
    pub fn account_mut(&mut self) -> &mut Account {
        &mut self.account
    }

    /// What the pilot has written down.
    pub fn logbook(&self) -> &Logbook {
        &self.past.logbook
    }

    /// The licences that the pilot holds, in order.
    pub fn licenses(&self) -> Vec<&str> {
        self.with_prefix(LICENSE_PREFIX).into_keys().collect()
    }

    /// Whether the story has ended.
    pub fn is_dead(&self) -> bool {
        self.is_dead
    }

    /// Whether a conversation has ended so that the pilot must take off at once.
    pub fn must_launch(&self) -> bool {
        self.must_launch
    }

    /// The source of all chance in the pilot's game.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// Takes what the player must be shown. The last is to be on top.
    pub fn take_prompts(&mut self) -> Vec<Prompt> {
        std::mem::take(&mut self.prompts)
    }

    /// Adds a text to those.
    pub fn show_notice(&mut self, text: String) {
        self.prompts.push(Prompt::Notice(text));
    }

    /// Takes the lines that the player is told in passing.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Adds one of those.
    pub fn tell(&mut self, message: impl Into<String>) {
        self.messages.push(message.into());
    }

    /// Dice for use while the pilot is borrowed.
    pub(crate) fn side_dice(&mut self) -> Dice {
        Dice::new(self.dice.roll(u64::MAX))
    }

    pub(crate) fn new_id(&mut self) -> Uuid {
        draw_id(&mut self.dice)
    }

    /// A number or a flag of the rules that are played by, or the usual value if they have none.
    pub fn rule(&self, rule: GameruleKey, usual: f64) -> f64 {
        use skywright_schema::Key as _;
        self.past
            .rules
            .get(rule.spec().words[0])
            .copied()
            .unwrap_or(usual)
    }

    pub(crate) fn past_mut(&mut self) -> &mut Past {
        Arc::make_mut(&mut self.past)
    }

    /// Puts the pilot somewhere with the ships that are at hand, as if by flying there.
    pub(crate) fn move_to(&mut self, place: Whereabouts) {
        for id in Vec::from_iter(self.ships_here().map(|it| it.id)) {
            if let Some(ship) = self.own_ship_mut(id) {
                ship.place.clone_from(&place);
            }
        }
        let previous = std::mem::replace(&mut self.here, place.clone());
        let past = self.past_mut();
        past.visited_systems.insert(place.system);
        past.visited_planets.extend(place.planet);
        past.previous = previous;
    }
}

pub(crate) fn draw_id(dice: &mut Dice) -> Uuid {
    let bits = u128::from(dice.roll(u64::MAX)) << 64 | u128::from(dice.roll(u64::MAX));
    uuid::Builder::from_random_bytes(bits.to_le_bytes()).into_uuid()
}
