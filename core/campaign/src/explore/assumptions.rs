//! What a run takes for granted, since it does not fly, trade or play the game's own story.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_analysis::story::Moment;
use skywright_schema::condition::{EVENT_PREFIX, MissionState, PLUGIN_PREFIX};
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_schema::{attribute, read};
use skywright_script::{Action, Deed, Goal, Host, Test, Values, is_chance};
use skywright_syntax::{Node, Tree};
use skywright_universe::{Loadout, Outfit, Ship, Shipyard, USUAL_JUMP_RANGE, Universe};

use super::pursuit::is_met;
use super::run::{Outcome, Run};
use crate::conditions::is_derived;
use crate::contract::payment_of;
use crate::hold::Load;
use crate::{Setup, calendar, derived};

const CREDITS: &str = "credits";

/// The best that a pilot could come by.
pub(super) struct Equipment {
    /// The ships with the largest hold, and with the most beds to spare.
    freighter: Option<Arc<str>>,
    liner: Option<Arc<str>>,
    /// The range of the best jump drive, if there is any.
    pub(super) jump_range: Option<f64>,
    /// Each attribute that some outfit or hull has.
    pub(super) attributes: BTreeSet<String>,
}

impl Equipment {
    pub(super) fn of(universe: &Universe) -> Self {
        let outfits = universe.all::<Outfit>().map(|it| &it.1.attributes);
        let parts =
            Vec::from_iter(outfits.chain(universe.all::<Ship>().map(|it| &it.1.hull.attributes)));
        let drives = parts
            .iter()
            .filter(|it| it.get(attribute::JUMP_DRIVE) != 0.0);
        let ranges = drives.map(|it| it.get(attribute::JUMP_RANGE).max(USUAL_JUMP_RANGE));
        let sold = BTreeSet::from_iter(
            universe
                .all::<Shipyard>()
                .flat_map(|it| &it.1.stock)
                .map(|&it| universe.name(it)),
        );
        let models = universe.all::<Ship>().map(|it| it.0);
        let models = models.filter(|&it| sold.is_empty() || sold.contains(universe.name(it)));
        let ships = models.filter_map(|it| Some((universe.name(it), Loadout::of(universe, it)?)));
        let ships = Vec::from_iter(ships.filter(|it| it.1.required_crew() > 0.0));
        let best = |figure: &dyn Fn(&Loadout) -> f64| {
            let ship = ships.iter().max_by_key(|it| (figure(&it.1) as i64, it.0))?;
            (figure(&ship.1) >= 1.0).then(|| ship.0.into())
        };
        Self {
            freighter: best(&|it| it.totals.get(attribute::CARGO_SPACE)),
            liner: best(&|it| it.totals.get(attribute::BUNKS) - it.required_crew()),
            jump_range: ranges.reduce(f64::max),
            attributes: BTreeSet::from_iter(
                parts
                    .iter()
                    .flat_map(|it| it.iter())
                    .map(|it| it.0.to_owned()),
            ),
        }
    }
}

pub(super) fn is_of_calendar(name: &str) -> bool {
    matches!(name, "day" | "month" | "year")
        || is_derived(name) && (name.starts_with("days ") || name.starts_with("weekday: "))
}

/// The one of `values` that is nearest to `value`, or the larger of two.
pub(super) fn nearest(values: Values, value: i64) -> i64 {
    let distance = values.distance(value);
    let above = value
        .checked_add_unsigned(distance)
        .filter(|&it| values.allow(it));
    above.unwrap_or(value.saturating_sub_unsigned(distance))
}

impl Run<'_> {
    /// Gives one condition of a test the value that makes it hold.
    pub(super) fn assume_test(&mut self, name: &Arc<str>, test: &Test) -> Outcome {
        let (old, total) = (self.pilot.value(name).unwrap_or(0), self.pilot.sum_of(test));
        let new = old.wrapping_add(nearest(test.values, total).wrapping_sub(total));
        if name.starts_with(PLUGIN_PREFIX) {
            return Err(format!(
                "\"{name}\" is {old} with the plugins that are loaded"
            ));
        } else if is_chance(name) {
            let sides = derived::sides(&self.pilot, name).or((&**name == "random").then_some(100));
            if new < 0 || sides.is_some_and(|it| new.unsigned_abs() >= it) {
                return Err(format!("no roll of \"{name}\" suits"));
            }
            self.pilot.fix(name, new);
            self.log_luck();
        } else if self.catalog.is_of_story(name) {
            self.assume_story(name, new);
        } else {
            match &**name {
                CREDITS => self.pilot.account.credits = new,
                _ if is_derived(name) => self.pilot.fix(name, new),
                _ => self.pilot.set(name, new),
            }
            self.log_assumption(
                &format!("\"{name}\" as needed"),
                &format!("that \"{name}\" is {new}"),
            );
        }
        self.settle()?;
        match test.values.allow(self.pilot.sum_of(test)) {
            true => Ok(()),
            false => Err(format!("\"{name}\" cannot be {new}")),
        }
    }

    /// Grants again the credits that the aim's conversation tests. Wages and debts eat into them on the way.
    pub(super) fn top_up(&mut self) {
        let guards = self.guards.iter().filter(|_| self.pursued.len() == 1);
        for (test, is_needed) in Vec::from_iter(guards.flat_map(|it| it.0.tests())) {
            if let [(name, _)] = &test.names[..]
                && is_needed
                && **name == *CREDITS
                && !test.values.allow(self.pilot.account.credits)
            {
                _ = self.assume_test(name, test);
            }
        }
    }

    pub(super) fn log_luck(&mut self) {
        self.log_assumption("the dice fall as needed", "that the dice fall right");
    }

    /// Sets a condition of the story that is not played.
    pub(super) fn assume_story(&mut self, name: &Arc<str>, value: i64) {
        self.log_assumption(
            &format!("\"{name}\", from the game's story or another start"),
            &format!("that \"{name}\" is {value}, from the game's story or another start"),
        );
        match (name.strip_prefix(EVENT_PREFIX), MissionState::split(name)) {
            (Some(event), _) if value != 0 => {
                self.pilot.agenda.retain(|it| *it.1 != *event);
                self.pilot.undergo(&event.into());
            }
            (_, Some((mission, _))) if value > 0 => {
                let offers = MissionState::Offered.of(mission);
                let count = self.pilot.get(&offers).max(value);
                self.pilot.set(&offers, count);
            }
            _ => {}
        }
        self.pilot.set(name, value);
    }

    /// Waits for the first day on which all of some tests hold.
    pub(super) fn wait_for(&mut self, tests: &[&Goal], tree: &Tree) -> Outcome {
        /// Each day of the first years is tried, and then some for fifty more.
        const NEAR: i64 = 800;
        let today = self.pilot.date;
        let mut later = (0..NEAR).chain((NEAR..20_000).step_by(29));
        let days = later.find(|&days| {
            self.pilot.date = calendar::after(today, days);
            tests.iter().all(|it| is_met(&self.pilot, it, tree))
        });
        self.pilot.date = today;
        self.wait(days.ok_or("no day to come suits its tests")?)
    }

    pub(super) fn wait(&mut self, days: i64) -> Outcome {
        /// Past so many, `on daily` is done only once more.
        const MOST_DAYS: i64 = 400;
        if days <= 0 {
            return Ok(());
        }
        let end = calendar::after(self.pilot.date, days);
        self.log_deed(format!("Let the days pass until {}", calendar::short(end)));
        let mut missions = self.pilot.missions().iter();
        let is_daily = missions.any(|it| it.terms().has(&[MissionKey::OnDaily]));
        for _ in 1..if is_daily { days.min(MOST_DAYS) } else { 0 } {
            self.spend(1)?;
            self.pilot.wait_until(calendar::after(self.pilot.date, 1));
            self.pilot.age_missions();
        }
        self.spend(1)?;
        self.pilot.wait_until(end);
        self.pilot.age_missions();
        self.settle()
    }

    /// Gives the pilot the money, outfits and ships that an action takes or asks for.
    pub(super) fn provide_for(&mut self, action: Node<'_>) {
        if self.pilot.can_do(action, false) {
            return;
        }
        let price = payment_of(action).saturating_neg();
        if self.pilot.account.credits < price {
            self.pilot.account.credits = price;
            self.log_assumption("credits as needed", &format!("{price} credits"));
        }
        let required = read::<ActionKey>(action).filter(|it| it.0 == ActionKey::Require);
        let mut outfits = Vec::from_iter(required.filter_map(|(_, line)| {
            Some((
                Arc::from(line.text(0)?),
                line.number(1).map_or(1, |it| it as i64),
            ))
        }));
        for (_, deed) in Action::parse_trigger(action).deeds {
            match deed {
                Deed::Outfit(name, count @ ..=0) => {
                    outfits.push((name, count.saturating_neg().max(1)))
                }
                Deed::Ship(gift) if gift.count < 0 => {
                    let at_hand = self.pilot.ships_to_take(&gift).len() as i64;
                    let mut lent = gift.clone();
                    lent.count = gift.count.saturating_neg() - at_hand;
                    if lent.count > 0 {
                        self.pilot.give_ships(&lent);
                        let text = format!("the ship {}", gift.model);
                        self.log_assumption(&text, &text);
                    }
                }
                _ => {}
            }
        }
        for (name, count) in outfits {
            let held = self.pilot.at_hand(&name);
            if held < count || count == 0 && held > 0 {
                self.pilot.give_outfit(&name, count - held);
                self.log_assumption(&format!("the outfit {name}"), &format!("{count} × {name}"));
            }
        }
    }

    /// Sees to it that the pilot has a ship, and room for a load besides all that is carried.
    pub(super) fn make_room(&mut self, load: Load) -> Outcome {
        const MOST_SHIPS: usize = 40;
        if self.pilot.flagship().is_none() {
            let setup = Setup::new(self.pilot.clone(), None).map_err(|it| it.to_string())?;
            self.pilot = setup.finish().0;
            let model = self.pilot.flagship().map(|it| Arc::clone(&it.model));
            let text = format!("a {} to fly", model.unwrap_or_default());
            self.log_assumption("a ship to fly", &text);
        }
        for _ in 0..MOST_SHIPS {
            let (lack, equipment) = (load - self.pilot.free_room(), self.catalog.equipment());
            let model = match lack {
                Load { tons: 1.., .. } => &equipment.freighter,
                Load { people: 1.., .. } => &equipment.liner,
                _ => break,
            };
            let Some((ship, model)) = model
                .as_ref()
                .and_then(|it| Some((self.pilot.commission(it, None)?, it)))
            else {
                break;
            };
            self.log_assumption(
                "ships with room for each load",
                &format!("a {model}, for its room"),
            );
            // In flight, only the flagship's room counts.
            if self.pilot.here.planet.is_none() {
                self.pilot.flown = Some(ship);
                break;
            }
        }
        Ok(())
    }

    /// Brings about one of the events that may put a place on the map, or open a way to it.
    pub(super) fn try_events(
        &mut self,
        places: &[&str],
        has_helped: impl Fn(&Self) -> bool,
    ) -> bool {
        const MOST_EVENTS: usize = 16;
        let catalog = self.catalog;
        let is_to_come = |name: &str| self.pilot.value(&[EVENT_PREFIX, name].concat()) == Some(0);
        let mut events = Vec::from_iter(catalog.map_events().filter(|event| {
            let lines = event.roots().flat_map(Node::descendants);
            let mut words = lines.flat_map(|it| it.tokens().skip(1));
            is_to_come(event.name()) && words.any(|it| places.contains(&it.text))
        }));
        self.vary(&mut events);
        events.sort_by_key(|&it| !catalog.is_own(it));
        let real = self.pilot.clone();
        for event in events.into_iter().take(MOST_EVENTS) {
            self.pilot.undergo(event.name());
            let would_help = has_helped(self);
            self.pilot.clone_from(&real);
            if self.spend(5).is_ok() && would_help {
                return self.reach((event.id(), Moment::Happen)).is_ok() && has_helped(self);
            }
        }
        false
    }
}
