//! Making a pilot from a saved game.

use std::sync::Arc;

use skywright_schema::condition::{EVENT_PREFIX, LICENSE_PREFIX};
use skywright_schema::tables::{AccountKey, SaveKey};
use skywright_schema::{Key, Kind, Statement};
use skywright_script::Host;
use skywright_syntax::{Excerpt, Tree};

use super::SALARY_PREFIX;
use crate::events::{Change, date_of};
use crate::hold::Load;
use crate::scribe::count;
use crate::standing::TRIBUTE_PREFIX;
use crate::{Contract, OriginError, Pilot, Whereabouts, calendar, logbook};

impl Pilot {
    /// Makes a blank pilot that of a saved game, which may be one written by hand for a test.
    pub fn restore(&mut self, tree: &Tree) -> Result<(), OriginError> {
        let lines = Vec::from_iter(tree.roots().map(|it| {
            (
                it,
                SaveKey::table().parse(it).filter(Statement::is_complete),
            )
        }));
        let find = |key: SaveKey| lines.iter().filter_map(|it| it.1).rfind(|it| it.is(key));
        let require = |key: SaveKey| find(key).ok_or(OriginError::NotASave(key.spec().words[0]));
        self.name = full_name(&require(SaveKey::Pilot)?);
        let date = require(SaveKey::Date)?;
        self.date = calendar::read(&date).ok_or(OriginError::BadDate(date.node.line() + 1))?;
        let place = |system, planet| {
            let name = |key| find(key).and_then(|it| it.text(0)).map(Arc::from);
            Whereabouts {
                system: name(system).unwrap_or_default(),
                planet: name(planet),
            }
        };
        self.move_to(place(SaveKey::System, SaveKey::Planet));
        self.past_mut().previous = place(SaveKey::PreviousSystem, SaveKey::PreviousPlanet);
        match find(SaveKey::Start) {
            Some(start) => self.note_start(start.text(0).unwrap_or_default(), start.children()),
            None => self.assume_usual_start(),
        }
        self.load_rules();

        // Missions are valid or not in the universe as events have left it.
        let (changes, others): (Vec<_>, Vec<_>) = lines
            .iter()
            .partition(|it| it.1.is_some_and(|it| it.is(SaveKey::Changes)));
        for &(node, line) in changes.into_iter().chain(others) {
            if !line.is_some_and(|it| self.read_line(&it)) {
                self.past_mut().kept.push(Excerpt::of(node));
            }
        }
        for (key, of_people) in [
            (SaveKey::MissionCargo, false),
            (SaveKey::MissionPassengers, true),
        ] {
            find(key)
                .iter()
                .flat_map(Statement::children)
                .flat_map(|it| it.children())
                .for_each(|it| _ = self.consign(&it, of_people));
        }
        if find(SaveKey::FleetDepreciation).is_none() {
            self.register_fleet();
        }
        let flagship = find(SaveKey::FlagshipIndex).and_then(|it| it.number(0));
        if let Some(id) = flagship.and_then(|it| Some(self.fleet.get(it as usize)?.id)) {
            self.promote(id);
        }
        self.renew_favors();
        self.favors.clearances.extend(
            find(SaveKey::Clearance)
                .and(self.here.planet.clone())
                .map(|it| (it, true)),
        );
        Ok(())
    }

    /// Says whether the line can be written again from what has been read of it.
    fn read_line(&mut self, line: &Statement<'_>) -> bool {
        let name = || Arc::from(line.text(0).unwrap_or_default());
        let Some(key) = line.key::<SaveKey>() else {
            return false;
        };
        match key {
            SaveKey::OriginalName => self.past_mut().original_name = Some(full_name(line)),
            SaveKey::EntryMethod => self.past_mut().entry_method = Some(name()),
            SaveKey::Playtime => self.playtime = line.number(0).unwrap_or_default(),
            SaveKey::Launching => self.must_launch = true,
            SaveKey::Travel => self.course.systems.push(name()),
            SaveKey::TravelDestination => self.course.planet = Some(name()),
            SaveKey::Conditions => self.read_conditions("", line),
            SaveKey::Tribute => self.read_conditions(TRIBUTE_PREFIX, line),
            SaveKey::Licenses => self.read_conditions(LICENSE_PREFIX, line),
            SaveKey::Reputations => self.reputations.extend(
                line.children()
                    .filter_map(|it| Some((it.text(0)?.into(), it.number(1)?))),
            ),
            SaveKey::Account => {
                self.account.load(line);
                line.children()
                    .filter(|it| it.is(AccountKey::SalariesIncome))
                    .for_each(|it| self.read_conditions(SALARY_PREFIX, &it));
            }
            SaveKey::Ship => self.add_written_ship(line.node),
            SaveKey::Groups => {
                if let Some(ship) = Arc::make_mut(&mut self.fleet).last_mut() {
                    ship.groups = line.number(0).map_or(0, count);
                }
            }
            SaveKey::GiftedShips => self.past_mut().gifts.extend(
                line.children()
                    .filter_map(|it| Some((it.text(0)?.into(), it.text(1)?.parse().ok()?))),
            ),
            SaveKey::Cargo => self.cargo.load(line),
            SaveKey::Basis => self.basis.load(line, |it| it as i64),
            SaveKey::Stock => self.stock.load(line, count),
            SaveKey::FleetDepreciation => self.past_mut().fleet_ages.load(line),
            SaveKey::StockDepreciation => self.past_mut().stock_ages.load(line),
            SaveKey::Storage => {
                for planet in line.children() {
                    let hold = self
                        .past_mut()
                        .storage
                        .entry(planet.text(0).unwrap_or_default().into())
                        .or_default();
                    planet.children().for_each(|it| hold.load(&it));
                }
            }
            SaveKey::Economy => self.load_economy(line),
            SaveKey::Logbook => logbook::load(&mut self.past_mut().logbook, line),
            SaveKey::Event => return self.read_event(line),
            SaveKey::Changes => {
                for change in line.node.children() {
                    let event = SaveKey::table()
                        .parse(change)
                        .filter(|it| it.is(SaveKey::Event))
                        .and_then(|it| it.text(0));
                    self.change(event.map_or_else(
                        || Change::Line(Excerpt::of(change)),
                        |it| Change::Event(it.into()),
                    ));
                }
            }
            SaveKey::Destroyed => _ = self.past_mut().destroyed.insert(name()),
            SaveKey::Visited => _ = self.past_mut().visited_systems.insert(name()),
            SaveKey::VisitedPlanet => _ = self.past_mut().visited_planets.insert(name()),
            SaveKey::Mission | SaveKey::AvailableJob | SaveKey::AvailableMission => {
                // One that needs a plugin that is not loaded sleeps until it is.
                let Some(mission) = Contract::read(Excerpt::of(line.node), self) else {
                    return false;
                };
                match key {
                    SaveKey::Mission => self.take_on(mission, false),
                    SaveKey::AvailableJob => self.missions.jobs.push(mission),
                    _ => self.missions.offers.push(mission),
                }
            }
            SaveKey::Gamerules | SaveKey::Start => return false,
            SaveKey::Pilot
            | SaveKey::Date
            | SaveKey::System
            | SaveKey::Planet
            | SaveKey::PreviousSystem
            | SaveKey::PreviousPlanet
            | SaveKey::Clearance
            | SaveKey::FlagshipIndex
            | SaveKey::MissionCargo
            | SaveKey::MissionPassengers
            | SaveKey::Plugins => {}
        }
        true
    }

    fn read_event(&mut self, line: &Statement<'_>) -> bool {
        let Some(date) = date_of(line.node) else {
            return false;
        };
        // Older games wrote no name, but did write the condition that holds it.
        let mut words = line.node.children().flat_map(|it| it.tokens());
        let implied = words.find_map(|it| it.text.strip_prefix(EVENT_PREFIX));
        let is_defined = |name: &&str| {
            self.snapshot
                .index
                .story()
                .find(Kind::Event, name)
                .is_some()
        };
        match line.text(0).or(implied.filter(is_defined)) {
            Some(name) => self.schedule(date, &name.into()),
            None => self
                .past_mut()
                .loose_events
                .push((date, Excerpt::of(line.node))),
        }
        true
    }

    /// Puts a part of a mission's load back into a ship that is elsewhere.
    fn consign(&mut self, line: &Statement<'_>, of_people: bool) -> Option<()> {
        let (mission, ship, amount) = (
            line.text(0)?.parse().ok()?,
            line.text(1)?.parse::<uuid::Uuid>().ok()?,
            count(line.number(2)?),
        );
        let ship = Arc::make_mut(&mut self.fleet)
            .iter_mut()
            .find(|it| it.id == ship)?;
        let most = if of_people {
            Load {
                tons: 0,
                people: amount,
            }
        } else {
            Load {
                tons: amount,
                people: 0,
            }
        };
        self.cargo.hand_over(mission, most, &mut ship.hold);
        Some(())
    }

    /// A name with no number stands for 1.
    fn read_conditions(&mut self, prefix: &str, block: &Statement<'_>) {
        for line in block.node.children() {
            // A number as large as a condition can be loses digits as a float.
            let value = line.token(1).map_or(1, |it| {
                it.text
                    .parse()
                    .unwrap_or_else(|_| it.number().unwrap_or(0.0) as i64)
            });
            self.set(&[prefix, line.first().text].concat(), value);
        }
    }
}

fn full_name(line: &Statement<'_>) -> [Arc<str>; 2] {
    [0, 1].map(|index| line.text(index).unwrap_or_default().into())
}
