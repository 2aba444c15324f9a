//! What a ship is about, and where it is written, for one who inspects it.

use std::sync::Arc;

use skywright_campaign::{Pilot, planet_name, system_name};
use skywright_flight::{Duty, Phase, ShipId, Target, Task};
use skywright_schema::Kind;

use super::errand::Errand;
use super::{Contact, Space};

impl Space {
    /// What the pilot of a ship means to do, in a few words.
    pub fn purpose(&self, ship: Contact<'_>, pilot: &Pilot) -> String {
        let other = |key: ShipId| match self.contact(key) {
            _ if key == self.flagship => "your flagship".to_owned(),
            Some(ship) => ship.title(pilot),
            None => "a ship that has gone".to_owned(),
        };
        let bound_for = ship.body.bound_for.as_deref().unwrap_or_default();
        let doing = match (ship.craft.phase, ship.mind.task(), ship.target) {
            _ if ship.is_destroyed() => "Breaking up",
            _ if ship.is_disabled() => "Disabled",
            _ if let Some((carrier, _)) = ship.berth() => {
                return format!("In a bay of {}", other(carrier));
            }
            (Phase::Leaving(..) | Phase::Between(_), ..) => {
                return format!("Jumping to {}", system_name(pilot, bound_for));
            }
            (Phase::Sinking(..) | Phase::Down, ..) => {
                return format!("Landing on {}", planet_name(pilot, bound_for));
            }
            (Phase::Arriving(..), ..) => "Coming out of a jump",
            (Phase::Rising(_), ..) => "Taking off",
            _ if ship.is_overheated() => "Overheated",
            _ if ship.key == self.flagship => "Flown by you",
            _ if ship.mind.is_fleeing => "Fleeing",
            _ if ship.orders.boards.is_some() && ship.orders.boards == ship.mind.home => {
                "Returning to its bay"
            }
            _ if ship.mind.duty == Duty::Gather => "Keeping close, as ordered",
            _ if matches!(ship.mind.duty, Duty::Hold(_)) => "Holding its position, as ordered",
            (_, Some(Task::Aid(key)), _) => return format!("Going to help {}", other(key)),
            (_, Some(Task::Plunder(key)), _) => return format!("Plundering {}", other(key)),
            (_, Some(Task::Inspect(key)), _) => return format!("Scanning {}", other(key)),
            (_, Some(Task::Swarm(key)), _) => return format!("Swarming around {}", other(key)),
            (_, Some(Task::Evade(key)), _) => return format!("Keeping away from {}", other(key)),
            (_, Some(Task::Harvest(_)), _) => "Gathering flotsam",
            (_, Some(Task::Visit(_)), _) => "Patrolling",
            (_, None, Some(Target::Ship(key))) => return format!("Attacking {}", other(key)),
            (_, None, Some(Target::Lode(_))) => "Mining",
            _ => match (&ship.body.errand, ship.leader) {
                (Some(Errand::Land(site)), _) => {
                    return format!("Making for {}", planet_name(pilot, &site.planet));
                }
                (Some(Errand::Jump(system)), _) => {
                    return format!("Leaving for {}", system_name(pilot, system));
                }
                (Some(Errand::Roam(_)), _) => "Roaming",
                (None, Some(leader)) => return format!("Following {}", other(leader)),
                (None, None) => "Waiting",
            },
        };
        doing.to_owned()
    }
}

impl Contact<'_> {
    /// The definitions that it comes from: its ship, its fleet or mission, and its government.
    pub fn definitions(&self, pilot: &Pilot) -> Vec<(Kind, Arc<str>)> {
        let id = self.body.id;
        let mut missions = pilot.missions().iter();
        let mission = missions.find(|it| {
            it.parties
                .iter()
                .flat_map(|it| &it.ships)
                .any(|it| it.id == id)
        });
        let names = [
            (Kind::Ship, pilot.vessel(id).map(|it| &**it.variant())),
            (Kind::Fleet, self.body.fleet.as_deref()),
            (Kind::Mission, mission.map(|it| &*it.name)),
            (Kind::Government, Some(&*self.body.government)),
        ];
        let index = &pilot.snapshot().index;
        let defined = names.into_iter().filter_map(|(kind, name)| {
            Some((kind, Arc::clone(&index.roots(kind, name?).next()?.1.name)))
        });
        defined.collect()
    }
}
