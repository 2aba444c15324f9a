//! Writing a pilot as a saved game.

use skywright_schema::Key;
use skywright_schema::condition::LICENSE_PREFIX;
use skywright_schema::tables::{
    AccountKey, ConsignmentKey, EventKey, SaveKey, StartKey, StorageKey, StoreKey, TextListKey,
};

use super::SALARY_PREFIX;
use crate::conditions::GLOBAL_PREFIX;
use crate::events::Change;
use crate::hold::Load;
use crate::scribe::{Scribe, decimal};
use crate::standing::TRIBUTE_PREFIX;
use crate::{Pilot, calendar, logbook};

impl Pilot {
    /// The text of a saved game, which the real game loads too. Only a living, landed pilot has one.
    pub fn save(&self) -> Option<String> {
        self.here.planet.as_ref().filter(|_| !self.is_dead)?;
        let mut out = Scribe::default();
        self.write_situation(&mut out);
        self.write_possessions(&mut out);
        self.write_missions(&mut out);
        self.write_history(&mut out);
        self.past.kept.iter().for_each(|it| out.copy(it.node()));
        self.write_start(&mut out);
        out.open(SaveKey::Plugins, &[], |out| {
            out.each(TextListKey::Item, &self.snapshot.plugins)
        });
        Some(out.finish())
    }

    fn write_situation(&self, out: &mut Scribe) {
        let past = &self.past;
        out.put(SaveKey::Pilot, &[&self.name[0], &self.name[1]]);
        if let Some([first, last]) = &past.original_name {
            out.put(SaveKey::OriginalName, &[first, last]);
        }
        calendar::write(out, SaveKey::Date, self.date);
        out.each(SaveKey::EntryMethod, &past.entry_method);
        out.each(
            SaveKey::PreviousSystem,
            Some(&past.previous.system).filter(|it| !it.is_empty()),
        );
        out.each(SaveKey::PreviousPlanet, &past.previous.planet);
        out.put(SaveKey::System, &[&self.here.system]);
        out.each(SaveKey::Planet, &self.here.planet);
        out.flag(SaveKey::Clearance, self.has_services());
        out.put(SaveKey::Playtime, &[&self.playtime.round()]);
        out.flag(SaveKey::Launching, self.must_launch);
        out.each(SaveKey::Travel, &self.course.systems);
        out.each(SaveKey::TravelDestination, &self.course.planet);
        out.tally(
            SaveKey::Reputations,
            &[],
            self.reputations
                .iter()
                .map(|(name, &it)| (name, decimal(it))),
        );
        out.tally(SaveKey::Tribute, &[], self.with_prefix(TRIBUTE_PREFIX));
    }

    fn write_possessions(&self, out: &mut Scribe) {
        for ship in self.fleet.iter() {
            ship.write(out, &self.snapshot);
            out.each(SaveKey::Groups, Some(ship.groups).filter(|&it| it != 0));
        }
        out.open(SaveKey::Storage, &[], |out| {
            for (planet, hold) in self
                .past
                .storage
                .iter()
                .filter(|it| it.1.outfits.total() + it.1.goods.total() > 0)
            {
                out.open(StorageKey::Planet, &[planet], |out| {
                    hold.write(out, StoreKey::Cargo)
                });
            }
        });
        out.open(SaveKey::Licenses, &[], |out| {
            out.each(TextListKey::Item, self.licenses())
        });
        out.open(SaveKey::Account, &[], |out| {
            self.account.write(out);
            out.tally(
                AccountKey::SalariesIncome,
                &[],
                self.with_prefix(SALARY_PREFIX),
            );
        });
        self.cargo.write(out, SaveKey::Cargo);
        out.tally(SaveKey::Basis, &[], self.basis.iter());
        out.tally(SaveKey::Stock, &[], self.stock.iter());
        self.past.fleet_ages.write(out, SaveKey::FleetDepreciation);
        self.past.stock_ages.write(out, SaveKey::StockDepreciation);
        out.tally(SaveKey::GiftedShips, &[], &self.past.gifts);
    }

    fn write_missions(&self, out: &mut Scribe) {
        let missions = &self.missions;
        for (key, list) in [
            (SaveKey::Mission, &missions.active),
            (SaveKey::AvailableJob, &missions.jobs),
            (SaveKey::AvailableMission, &missions.offers),
        ] {
            list.iter()
                .for_each(|it| it.write(out, key, &self.snapshot));
        }
        for key in [SaveKey::MissionCargo, SaveKey::MissionPassengers] {
            let part = |load: Load| match key {
                SaveKey::MissionCargo => load.tons,
                _ => load.people,
            };
            let aboard = self.fleet.iter().flat_map(|ship| {
                ship.hold
                    .missions
                    .iter()
                    .map(|(&mission, &load)| (mission, ship.id, part(load)))
            });
            let lines = Vec::from_iter(aboard.filter(|it| it.2 > 0));
            if !lines.is_empty() {
                let write = |out: &mut Scribe| {
                    lines
                        .iter()
                        .for_each(|it| out.put(TextListKey::Item, &[&it.0, &it.1, &it.2]))
                };
                out.open(key, &[], |out| {
                    out.open(ConsignmentKey::PlayerShips, &[], write)
                });
            }
        }
    }

    fn write_history(&self, out: &mut Scribe) {
        let is_elsewhere = |name: &str| {
            [LICENSE_PREFIX, TRIBUTE_PREFIX, SALARY_PREFIX, GLOBAL_PREFIX]
                .iter()
                .any(|it| name.starts_with(it))
        };
        out.tally(
            SaveKey::Conditions,
            &[],
            self.with_prefix("")
                .into_iter()
                .filter(|it| !is_elsewhere(it.0)),
        );
        for (date, event) in &self.agenda {
            out.open(SaveKey::Event, &[event], |out| {
                calendar::write(out, EventKey::Date, *date)
            });
        }
        self.past
            .loose_events
            .iter()
            .for_each(|it| out.copy(it.1.node()));
        out.open(SaveKey::Changes, &[], |out| {
            for change in &self.changes {
                match change {
                    Change::Event(name) => out.put(SaveKey::Event, &[name]),
                    Change::Line(line) => out.copy(line.node()),
                }
            }
        });
        self.write_economy(out);
        out.each(SaveKey::Destroyed, &self.past.destroyed);
        out.each(SaveKey::Visited, &self.past.visited_systems);
        out.each(SaveKey::VisitedPlanet, &self.past.visited_planets);
        logbook::write(&self.past.logbook, out);
    }

    fn write_start(&self, out: &mut Scribe) {
        let past = &self.past;
        if SaveKey::table()
            .read(past.kept.iter().map(|it| it.node()))
            .any(|it| it.is(SaveKey::Start))
        {
            return;
        }
        out.each(
            SaveKey::Start,
            Some(&past.start_name).filter(|it| !it.is_empty()),
        );
        out.flag(SaveKey::Start, past.start_name.is_empty());
        out.under(|out| {
            out.each(
                StartKey::System,
                Some(&past.start_place.system).filter(|it| !it.is_empty()),
            );
            out.each(StartKey::Planet, &past.start_place.planet);
            calendar::write(out, StartKey::Date, past.start_date);
            out.open(StartKey::Account, &[], |out| past.start_account.write(out));
        });
    }
}
