//! Events: when they happen, and the universe that they leave.

use std::sync::{Arc, OnceLock};

use chrono::NaiveDate;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_schema::tables::EventKey;
use skywright_schema::{Key, Kind, Statement, read};
use skywright_script::{Form, Host, Library};
use skywright_syntax::{Excerpt, Node};
use skywright_universe::{System, Universe};

use crate::explore::Sign;
use crate::{Anchor, Occurrence, Pilot, calendar};

#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// Whatever the event of this name says now.
    Event(Arc<str>),
    /// One line, as it was at the time.
    Line(Excerpt),
}

/// The universe after a pilot's changes, worked out when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Aftermath {
    universe: OnceLock<Universe>,
    /// The last one that was worked out before, and how many of the changes that holds.
    earlier: Option<(Universe, usize)>,
}

impl Pilot {
    /// The universe as events have left it.
    pub fn universe(&self) -> &Universe {
        if self.changes.is_empty() {
            return &self.snapshot.universe;
        }
        self.aftermath.universe.get_or_init(|| {
            let (earlier, count) = match &self.aftermath.earlier {
                Some((universe, count)) => (universe, *count),
                None => (&self.snapshot.universe, 0),
            };
            earlier.changed(self.lines_of(&self.changes[count..]))
        })
    }

    pub(crate) fn changed_lines(&self) -> impl Iterator<Item = Statement<'_>> {
        self.lines_of(&self.changes)
    }

    fn lines_of<'a>(&'a self, changes: &'a [Change]) -> impl Iterator<Item = Statement<'a>> {
        changes.iter().flat_map(|change| {
            let lines: Vec<_> = match change {
                Change::Line(line) => vec![line.node()],
                Change::Event(name) => {
                    let event = self.snapshot.index.story().find(Kind::Event, name);
                    let remains = self.past.deleted_events.get(name).into_iter().flatten();
                    event
                        .into_iter()
                        .flat_map(|it| it.roots())
                        .chain(remains.map(Excerpt::node))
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
        let earlier = match self.aftermath.universe.get() {
            Some(universe) => Some((universe.clone(), self.changes.len())),
            None => self.aftermath.earlier.clone(),
        };
        self.changes.push(change);
        self.aftermath = Arc::new(Aftermath {
            universe: OnceLock::new(),
            earlier,
        });
    }

    pub(crate) fn schedule(&mut self, date: NaiveDate, event: &Arc<str>) {
        let place = self.agenda.partition_point(|it| it.0 <= date);
        self.agenda.insert(place, (date, Arc::clone(event)));
    }

    pub(crate) fn schedule_dated_events(&mut self) {
        let snapshot = Arc::clone(&self.snapshot);
        for event in snapshot.index.story().beats().filter(|it| it.is_dated()) {
            if let Some(date) = event.roots().filter_map(date_of).last() {
                self.schedule(date, event.name());
            }
        }
        self.wait_until(self.date);
    }

    /// Lets the days pass until `date`, and gives the events that happened.
    pub(crate) fn wait_until(&mut self, date: NaiveDate) -> Vec<Arc<str>> {
        self.date = self.date.max(date);
        while let Some(due) = self
            .past
            .loose_events
            .iter()
            .position(|it| it.0 <= self.date)
        {
            let (_, event) = self.past_mut().loose_events.remove(due);
            self.undergo_lines(None, &[event.node()]);
        }
        let due = self.agenda.partition_point(|it| it.0 <= self.date);
        let events: Vec<_> = self.agenda.drain(..due).map(|it| it.1).collect();
        events.iter().for_each(|event| self.undergo(event));
        events
    }

    pub(crate) fn undergo(&mut self, name: &Arc<str>) {
        let snapshot = Arc::clone(&self.snapshot);
        if let Some(event) = snapshot
            .index
            .story()
            .find(Kind::Event, name)
            .filter(|it| !it.is_disabled())
        {
            self.note_about(Kind::Event, name, Occurrence::Event);
            self.trace(|| Some(Sign::Happened(event.id())));
            self.set(&[EVENT_PREFIX, name].concat(), 1);
            self.because_of(
                || Some(Anchor::root(Kind::Event, name)),
                |pilot| pilot.undergo_lines(Some(name), &Vec::from_iter(event.roots())),
            );
        }
    }

    fn undergo_lines(&mut self, mut name: Option<&Arc<str>>, roots: &[Node<'_>]) {
        let (mut library, mut changes, mut visits) = (Library::default(), Vec::new(), Vec::new());
        for (key, line) in roots.iter().copied().flat_map(read::<EventKey>) {
            let place = line.text(0).unwrap_or_default();
            match key {
                EventKey::Assignment => _ = library.evaluate(Form::Assignment, line.node, self),
                EventKey::Visit | EventKey::VisitPlanet => visits.push((key, place)),
                EventKey::Unvisit => self.forget_system(place),
                EventKey::UnvisitPlanet => _ = self.past_mut().visited_planets.remove(place),
                EventKey::SaveRawChanges => name = None,
                EventKey::Date => {}
                _ => changes.push(line.node),
            }
        }
        for (key, place) in visits {
            let past = self.past_mut();
            let visited = if key == EventKey::Visit {
                &mut past.visited_systems
            } else {
                &mut past.visited_planets
            };
            visited.insert(place.into());
        }
        match name.filter(|_| !changes.is_empty()) {
            Some(name) => self.change(Change::Event(Arc::clone(name))),
            None => changes
                .into_iter()
                .for_each(|it| self.change(Change::Line(Excerpt::of(it)))),
        }
    }

    fn forget_system(&mut self, name: &str) {
        let universe = self.universe().clone();
        let past = self.past_mut();
        past.visited_systems.remove(name);
        for planet in universe
            .find::<System>(name)
            .iter()
            .flat_map(|it| &it.1.objects)
            .filter_map(|it| it.planet)
        {
            past.visited_planets.remove(universe.name(planet));
        }
    }
}

pub(crate) fn date_of(event: Node<'_>) -> Option<NaiveDate> {
    let dates = read::<EventKey>(event).filter(|it| it.0 == EventKey::Date);
    dates.filter_map(|it| calendar::read(&it.1)).last()
}
