//! The player's commands: picking targets and weapons, and telling the escorts what to do.

use skywright_campaign::{Pilot, Uuid};
use skywright_flight::{Duty, LodeId, Mind, Selection, ShipId, Target};

use super::{Allegiance, Contact, Space, Switches};
use crate::Command;

impl Space {
    /// The secondary weapons that are selected.
    pub fn secondary(&self) -> Selection {
        self.helm.switches.secondary
    }

    pub(crate) fn switches(&self) -> Switches {
        self.helm.switches
    }

    /// Targets a ship, as a click on it does.
    pub(crate) fn pick(&mut self, id: Uuid) {
        self.set_target(
            self.roster
                .key(id)
                .filter(|&it| it != self.flagship)
                .map(Target::Ship),
        );
    }

    pub(super) fn obey(&mut self, command: Command, pilot: &mut Pilot) {
        match command {
            Command::Land => self.pick_berth(pilot),
            Command::Jump | Command::FleetJump => {
                self.set_out(command == Command::FleetJump, pilot)
            }
            Command::Stop => self.helm.stop(),
            Command::Board => self.pick_derelict(pilot),
            Command::Nearest => {
                let enemy = self
                    .nearest(|it| it.is_hostile(pilot) && !it.is_disabled())
                    .or(self.nearest(|it| it.is_hostile(pilot)));
                self.set_target(enemy.map(Target::Ship).or(self.flagship().target));
            }
            Command::NearestShip => self.set_target(self.nearest(|_| true).map(Target::Ship)),
            Command::Target | Command::NextEscort => self.pick_next(command == Command::NextEscort),
            Command::NearestAsteroid => self.pick_lode(None, pilot),
            Command::Select => self.select_secondary(),
            Command::Cloak => self.toggle_cloaks(pilot),
            Command::Deploy => self.toggle_deployment(pilot),
            Command::Fight => self.order_attack(pilot),
            Command::Gather => self.assign(Duty::Gather, "gathering around you", pilot),
            Command::Harvest => self.assign(Duty::Harvest, "gathering flotsam", pilot),
            Command::Hold => self.toggle_holding(pilot),
            Command::HoldFire => self.toggle_holding_fire(pilot),
            Command::Ammunition => self.cycle_spending(pilot),
        }
    }

    /// Gives the escorts a duty, or frees them of it if they all have it.
    pub(crate) fn assign(&mut self, duty: Duty, words: &str, pilot: &mut Pilot) {
        let is_new = !self.addressees().all(|it| it.mind.duty == duty);
        let (duty, words) = if is_new {
            (duty, words.to_owned())
        } else {
            (Duty::Free, format!("no longer {words}"))
        };
        self.instruct(&words, pilot, |it| Mind::told(it.mind, duty));
    }

    pub(super) fn set_target(&mut self, target: Option<Target>) {
        if let Some(ship) = self.sky.ship_mut(self.flagship) {
            ship.target = target;
        }
    }

    pub(super) fn nearest(&self, is_wanted: impl Fn(&Contact<'_>) -> bool) -> Option<ShipId> {
        let distance = |it: &Contact<'_>| it.position().distance(self.flagship().position());
        let wanted = self
            .others()
            .filter(|it| it.is_targetable() && is_wanted(it));
        wanted
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .map(|it| it.key)
    }

    /// Targets the ship after the current one, among the pilot's own or among the others.
    fn pick_next(&mut self, is_own: bool) {
        let is_wanted = |it: &Contact<'_>| {
            it.is_targetable() && (it.body.allegiance == Allegiance::Own) == is_own
        };
        let ships = Vec::from_iter(self.others().filter(is_wanted).map(|it| it.key));
        let current = self.flagship().target_ship();
        let next = ships
            .iter()
            .position(|&it| Some(it) == current)
            .map_or(0, |it| it + 1);
        self.set_target(ships.get(next).copied().map(Target::Ship));
    }

    fn toggle_cloaks(&mut self, pilot: &mut Pilot) {
        let can_cloak = |it: Contact<'_>| it.model.can_cloak();
        if self.fleet().chain([self.flagship()]).any(can_cloak) {
            self.helm.cloaks ^= true;
            pilot.tell(match self.helm.cloaks {
                true => "Cloaking.",
                false => "Dropping the cloak.",
            });
        }
    }

    fn toggle_deployment(&mut self, pilot: &mut Pilot) {
        let is_carried = |it: Contact<'_>| it.berth().is_some() || it.mind.home.is_some();
        if self.fleet().any(is_carried) {
            self.helm.switches.deploys ^= true;
            pilot.tell(match self.helm.switches.deploys {
                true => "Sending out the carried ships.",
                false => "Calling back the carried ships.",
            });
        }
    }

    fn order_attack(&mut self, pilot: &mut Pilot) {
        let (duty, words) = match (self.flagship().target, self.target()) {
            (_, Some(ship)) if ship.body.allegiance == Allegiance::Own => return,
            (_, Some(ship)) if ship.is_disabled() => {
                (Duty::FinishOff(ship.key), "finishing off your target")
            }
            (Some(target), _) => (Duty::Attack(target), "attacking your target"),
            (None, _) => return,
        };
        self.assign(duty, words, pilot);
    }

    fn toggle_holding(&mut self, pilot: &mut Pilot) {
        let is_holding = |it: Contact<'_>| matches!(it.mind.duty, Duty::Hold(_));
        if self.addressees().all(is_holding) {
            self.instruct("free to move", pilot, |it| it.mind.told(Duty::Free));
        } else {
            self.instruct("holding position", pilot, |it| {
                it.mind.told(Duty::Hold(it.position()))
            });
        }
    }

    fn toggle_holding_fire(&mut self, pilot: &mut Pilot) {
        let holds = !self.addressees().all(|it| it.mind.holds_fire);
        let words = match holds {
            true => "holding fire",
            false => "free to fire",
        };
        self.instruct(words, pilot, |it| {
            changed(it.mind, |it| it.holds_fire = holds)
        });
    }

    fn cycle_spending(&mut self, pilot: &mut Pilot) {
        let (spends, words) = match self.addressees().next().and_then(|it| it.mind.spends) {
            None => (Some(true), "using ammunition freely"),
            Some(true) => (Some(false), "saving all ammunition"),
            Some(false) => (None, "using ammunition only when losing"),
        };
        self.instruct(words, pilot, |it| changed(it.mind, |it| it.spends = spends));
    }

    fn fleet(&self) -> impl Iterator<Item = Contact<'_>> {
        self.contacts()
            .filter(|it| it.body.allegiance == Allegiance::Own)
    }

    /// An order is for the escort that is targeted, or else for all.
    fn addressees(&self) -> impl Iterator<Item = Contact<'_>> {
        let picked = self
            .target()
            .filter(|it| it.body.allegiance == Allegiance::Own)
            .map(|it| it.key);
        self.fleet()
            .filter(move |it| picked.is_none_or(|key| key == it.key))
    }

    fn instruct(&mut self, words: &str, pilot: &mut Pilot, mind: impl Fn(Contact<'_>) -> Mind) {
        let minds = Vec::from_iter(self.addressees().map(|it| (it.key, mind(it))));
        match minds.len() {
            0 => {}
            1 => pilot.tell(format!("Your escort is {words}.")),
            _ => pilot.tell(format!("Your escorts are {words}.")),
        }
        for (key, mind) in minds {
            if let Some(ship) = self.sky.ship_mut(key) {
                ship.mind = mind;
            }
        }
    }

    /// The target if it can be boarded, or else the nearest ship that can, and an enemy before a friend.
    fn pick_derelict(&mut self, pilot: &mut Pilot) {
        let is_open = |it: &Contact<'_>| {
            it.is_disabled() || it.body.allegiance == Allegiance::Own && it.is_in_need()
        };
        let ship = self
            .target()
            .filter(is_open)
            .map(|it| it.key)
            .or(self.nearest(|it| it.is_disabled() && it.is_hostile(pilot)))
            .or(self.nearest(|it| it.is_disabled()));
        match ship {
            Some(ship) => {
                self.set_target(Some(Target::Ship(ship)));
                self.helm.board();
            }
            None => pilot.tell("There is no ship here to board."),
        }
    }

    /// Targets a minable, or else the nearest, if its scanner reaches that.
    pub(crate) fn pick_lode(&mut self, wanted: Option<LodeId>, pilot: &mut Pilot) {
        let flagship = self.flagship();
        let range = 100.0 * flagship.model.total("asteroid scan power").sqrt();
        let lodes = self
            .sky
            .lodes()
            .map(|(id, it)| (id, it.motion.position.distance(flagship.position())));
        match lodes
            .filter(|it| it.1 < range && wanted.is_none_or(|id| id == it.0))
            .min_by(|a, b| a.1.total_cmp(&b.1))
        {
            Some((id, _)) => self.set_target(Some(Target::Lode(id))),
            None if range > 0.0 => pilot.tell("No minable is in range of your scanner."),
            None => pilot.tell("This ship has no asteroid scanner."),
        }
    }

    /// Goes through the kinds that the flagship has, then to all if there are several, and then to none.
    fn select_secondary(&mut self) {
        let mut kinds = Vec::new();
        for battery in self
            .flagship()
            .ship
            .batteries()
            .filter(|it| it.munition.is_secondary())
        {
            kinds.extend(Some(Selection::Kind(battery.outfit)).filter(|it| !kinds.contains(it)));
        }
        kinds.extend((kinds.len() > 1).then_some(Selection::All));
        let next = kinds
            .iter()
            .position(|&it| it == self.helm.switches.secondary)
            .map_or(0, |it| it + 1);
        self.helm.switches.secondary = kinds.get(next).copied().unwrap_or_default();
    }
}

fn changed(mut mind: Mind, change: impl FnOnce(&mut Mind)) -> Mind {
    change(&mut mind);
    mind
}
