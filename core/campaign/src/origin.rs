//! Where a pilot comes from: a start, or a saved game.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::condition::{EVENT_PREFIX, LICENSE_PREFIX};
use skywright_schema::tables::{AccountKey, EventKey, GameruleKey, MissionKey, SaveKey, StartKey};
use skywright_schema::{Key, Kind, Statement, read};
use skywright_script::{Form, Host, Library, Machine, Stop};
use skywright_syntax::{Node, Tree};
use skywright_workspace::{Snapshot, read_data_file};

use crate::fleet::Vessel;
use crate::pilot::{Change, Whereabouts};
use crate::{Pilot, calendar};

/// What a pilot is made from. Unlike a pilot, it lasts from one snapshot to the next.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// A new game, from the start called `default` or else the first.
    #[default]
    UsualStart,
    /// A new game from this start.
    Start(Arc<str>),
    /// A file that the game has saved.
    Save(Arc<Tree>),
}

/// Why no pilot can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OriginError {
    /// The start is not defined.
    #[error("{0}")]
    NoStart(String),
    /// The file is something else.
    #[error("it is no saved game: it has no `{0}` line")]
    NotASave(&'static str),
    /// The saved game's date, on this line counted from 1, is not in the calendar.
    #[error("line {0}: this is no date")]
    BadDate(usize),
}

const USUAL_START: &str = "default";
const USUAL_RULES: &str = "Default";

impl Origin {
    /// Reads a saved game.
    pub fn read_save(path: &Path) -> io::Result<Self> {
        Ok(Self::Save(Arc::new(Tree::from_bytes(&read_data_file(
            path,
        )?))))
    }

    /// The pilot. A new one has been through the introduction, by its first answers.
    pub fn pilot(&self, snapshot: &Arc<Snapshot>) -> Result<Pilot, OriginError> {
        let (mut pilot, story) = (Pilot::blank(snapshot), snapshot.index.story());
        match self {
            Self::Save(tree) => pilot.load_save(tree)?,
            Self::Start(name) => {
                let start = story.find(Kind::Start, name);
                let start = start.ok_or_else(|| {
                    OriginError::NoStart(snapshot.index.no_such(Kind::Start, name))
                })?;
                pilot.begin(start.roots());
            }
            Self::UsualStart => {
                let first = || story.beats().find(|it| it.kind() == Kind::Start);
                let start = story.find(Kind::Start, USUAL_START).or_else(first);
                pilot.begin(start.into_iter().flat_map(|it| it.roots()));
            }
        }
        Ok(pilot)
    }
}

impl Pilot {
    fn begin<'tree>(&mut self, roots: impl Iterator<Item = Node<'tree>>) {
        let mut lines: Vec<_> = Vec::new();
        for (key, line) in roots
            .flat_map(read::<StartKey>)
            .filter(|it| !it.1.is_refused())
        {
            match key {
                _ if !line.removes() => lines.push(line),
                StartKey::Ships => {
                    lines.retain(|it| !it.is(StartKey::Ship) && !it.is(StartKey::Variant))
                }
                StartKey::Conditions => lines.retain(|it| !it.is(StartKey::Assignment)),
                _ => lines.retain(|it| {
                    !it.is(key) || line.text(0).is_some_and(|name| it.text(0) != Some(name))
                }),
            }
        }
        self.note_start(lines.iter().copied());
        (self.date, self.account) = (self.past.start_date, self.past.start_account.clone());
        self.move_to(self.past.start_place.clone());
        self.load_rules(USUAL_RULES, None);
        self.schedule_dated_events();
        let (snapshot, mut library, mut introduction) =
            (Arc::clone(&self.snapshot), Library::default(), None);
        for line in lines {
            match line.key() {
                Some(StartKey::Assignment) => {
                    library.evaluate(Form::Assignment, line.node, self);
                }
                Some(StartKey::Ship | StartKey::Variant) => self.add_ship(&line),
                Some(StartKey::OwnConversation) => {
                    introduction = Some(library.load(Form::Conversation, line.node))
                }
                Some(StartKey::Conversation) => {
                    let shared = line
                        .text(0)
                        .and_then(|it| snapshot.index.story().find(Kind::Conversation, it));
                    introduction = shared.map(|it| library.load(Form::Conversation, it.node()));
                }
                _ => {}
            }
        }
        if let Some(script) = introduction {
            self.sit_through(Machine::new(script), &library);
        }
    }

    fn sit_through(&mut self, mut machine: Machine, library: &Library) {
        /// First answers may lead round in a circle.
        const MOST_ANSWERS: usize = 100;
        for _ in 0..MOST_ANSWERS {
            match machine.run(library, self) {
                Stop::Name => machine.resume(),
                Stop::Choice(answers) if (0..answers.len()).any(|it| machine.choose(it)) => {}
                _ => return,
            }
        }
    }

    fn note_start<'tree>(&mut self, lines: impl Iterator<Item = Statement<'tree>>) {
        let past = self.past_mut();
        past.start_date = calendar::FIRST_DAY;
        for line in lines {
            match line.key() {
                Some(StartKey::Date) => {
                    past.start_date = calendar::read(&line).unwrap_or(past.start_date)
                }
                Some(StartKey::System) => {
                    past.start_place.system = line.text(0).unwrap_or_default().into()
                }
                Some(StartKey::Planet) => past.start_place.planet = line.text(0).map(Arc::from),
                Some(StartKey::Account) => past.start_account.load(&line),
                _ => {}
            }
        }
    }

    fn schedule_dated_events(&mut self) {
        let snapshot = Arc::clone(&self.snapshot);
        for event in snapshot.index.story().beats().filter(|it| it.is_dated()) {
            let dates = event
                .roots()
                .flat_map(read::<EventKey>)
                .filter(|it| it.0 == EventKey::Date);
            if let Some(date) = dates.filter_map(|it| calendar::read(&it.1)).last() {
                self.schedule(date, event.name());
            }
        }
        self.wait_until(self.date);
    }

    fn add_ship(&mut self, line: &Statement<'_>) {
        let ship = Vessel::read(&self.snapshot.universe, line, &self.here.system);
        Arc::make_mut(&mut self.fleet).push(ship);
    }

    fn load_rules(&mut self, preset: &str, own: Option<Node<'_>>) {
        let index = &self.snapshot.index;
        let roots = index
            .roots(Kind::GamerulesPreset, preset)
            .map(|(file, it)| index.files()[file].tree().node(it.node));
        let rule = |(key, line): (GameruleKey, Statement<'_>)| {
            let value = line.node.token(1)?;
            let number = match value.text {
                "true" => 1,
                "false" => 0,
                text => text.parse().ok().filter(|_| key == GameruleKey::Custom)?,
            };
            Some((line.node.first().text.into(), number))
        };
        let rules: BTreeMap<_, _> = roots
            .chain(own)
            .flat_map(read::<GameruleKey>)
            .filter_map(rule)
            .collect();
        self.past_mut().rules = rules;
    }

    fn load_save(&mut self, tree: &Arc<Tree>) -> Result<(), OriginError> {
        let lines: Vec<_> = SaveKey::table()
            .read(tree.roots())
            .filter(Statement::is_complete)
            .collect();
        let find = |key: SaveKey| lines.iter().rfind(|it| it.is(key));
        let require = |key: SaveKey| find(key).ok_or(OriginError::NotASave(key.spec().words[0]));
        self.name = full_name(require(SaveKey::Pilot)?);
        let date = require(SaveKey::Date)?;
        self.date = calendar::read(date).ok_or(OriginError::BadDate(date.node.line() + 1))?;
        let name = |key| find(key).and_then(|it| it.text(0)).map(Arc::from);
        self.here = Whereabouts {
            system: name(SaveKey::System).unwrap_or_default(),
            planet: name(SaveKey::Planet),
        };
        self.note_start(
            find(SaveKey::Start)
                .into_iter()
                .flat_map(|it| it.children()),
        );
        let rules = find(SaveKey::Gamerules);
        self.load_rules(
            rules.and_then(|it| it.text(0)).unwrap_or(USUAL_RULES),
            rules.map(|it| it.node),
        );
        for line in &lines {
            self.load_saved_line(line, tree);
        }
        let past = Arc::make_mut(&mut self.past);
        past.previous = Whereabouts {
            system: name(SaveKey::PreviousSystem).unwrap_or_default(),
            planet: name(SaveKey::PreviousPlanet),
        };
        past.original_name = find(SaveKey::OriginalName).map(full_name);
        past.entry_method = name(SaveKey::EntryMethod);
        past.visited_systems.insert(Arc::clone(&self.here.system));
        past.visited_planets.extend(self.here.planet.clone());
        let flagship = find(SaveKey::FlagshipIndex)
            .and_then(|it| it.number(0))
            .unwrap_or(0.0) as usize;
        if let Some(leaders) = Arc::make_mut(&mut self.fleet).get_mut(..=flagship) {
            leaders.rotate_right(1);
        }
        Ok(())
    }

    fn load_saved_line(&mut self, line: &Statement<'_>, tree: &Arc<Tree>) {
        let name = || Arc::from(line.text(0).unwrap_or_default());
        let Some(key) = line.key::<SaveKey>() else {
            return;
        };
        match key {
            SaveKey::Conditions => self.load_tallies("", line),
            SaveKey::Tribute => self.load_tallies("tribute: ", line),
            SaveKey::Licenses => self.load_tallies(LICENSE_PREFIX, line),
            SaveKey::Reputations => {
                let standings = line
                    .children()
                    .filter_map(|it| Some((it.text(0)?.into(), it.number(1)?)));
                self.reputations.extend(standings);
            }
            SaveKey::Account => {
                self.account.load(line);
                line.children()
                    .filter(|it| it.is(AccountKey::SalariesIncome))
                    .for_each(|it| self.load_tallies("salary: ", &it));
            }
            SaveKey::Ship => self.add_ship(line),
            SaveKey::Cargo => self.cargo.load(line),
            SaveKey::Storage => {
                for planet in line.children() {
                    let storage = &mut self.past_mut().storage;
                    let hold = storage
                        .entry(planet.text(0).unwrap_or_default().into())
                        .or_default();
                    planet.children().for_each(|it| hold.load(&it));
                }
            }
            SaveKey::Event => {
                let date = line.children().find(|it| it.is(EventKey::Date));
                if let Some(date) = date.and_then(|it| calendar::read(&it)) {
                    // Older games wrote no name, but did write the condition that holds it.
                    let mut words = line.node.children().flat_map(|it| it.tokens());
                    let implied = words.find_map(|it| it.text.strip_prefix(EVENT_PREFIX));
                    self.schedule(date, &line.text(0).or(implied).unwrap_or_default().into());
                }
            }
            SaveKey::Changes => {
                for change in line.node.children() {
                    let event = SaveKey::table()
                        .parse(change)
                        .filter(|it| it.is(SaveKey::Event))
                        .and_then(|it| it.text(0));
                    self.change(event.map_or_else(
                        || Change::Saved(Arc::clone(tree), change.id()),
                        |it| Change::Event(it.into()),
                    ));
                }
            }
            SaveKey::Destroyed => _ = self.past_mut().destroyed.insert(name()),
            SaveKey::Visited => _ = self.past_mut().visited_systems.insert(name()),
            SaveKey::VisitedPlanet => _ = self.past_mut().visited_planets.insert(name()),
            // The conditions say which missions are under way, but not what they carry.
            SaveKey::Mission => {
                let mission = Mission::parse(line.node);
                let size = |key, argument| {
                    mission
                        .last(key)
                        .and_then(|it| it.number(argument))
                        .unwrap_or(0.0) as i64
                };
                let [tons, passengers] = &mut self.past_mut().load;
                *tons = tons.saturating_add(size(MissionKey::Cargo, 1));
                *passengers = passengers.saturating_add(size(MissionKey::Passengers, 0));
            }
            SaveKey::Pilot
            | SaveKey::OriginalName
            | SaveKey::Date
            | SaveKey::EntryMethod
            | SaveKey::System
            | SaveKey::Planet
            | SaveKey::PreviousSystem
            | SaveKey::PreviousPlanet
            | SaveKey::FlagshipIndex
            | SaveKey::Gamerules
            | SaveKey::Start => {}
        }
    }

    /// A name with no number stands for 1.
    fn load_tallies(&mut self, prefix: &str, block: &Statement<'_>) {
        for line in block.node.children() {
            let value = line
                .token(1)
                .map_or(1, |it| it.number().unwrap_or(0.0) as i64);
            self.set(&[prefix, line.first().text].concat(), value);
        }
    }
}

fn full_name(line: &Statement<'_>) -> [Arc<str>; 2] {
    [0, 1].map(|index| line.text(index).unwrap_or_default().into())
}
