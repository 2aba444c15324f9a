//! The pilots of all ships but the player's. Each behaviour is a function from what a pilot sees to [`Orders`].

mod attack;
mod pastime;
mod review;
mod station;
mod targeting;

use glam::DVec2;
use skywright_script::Dice;
use skywright_universe::Trait;
use slotmap::Key as _;

use crate::field::{FlotsamId, Jetsam, Lodes};
use crate::grid::Grid;
use crate::ship::Ships;
use crate::{Angle, Climate, Controls, Orders, Politics, Ship, ShipId, Side, Target, Trigger};

/// A pilot thinks again about what to do once in so many frames.
const REVIEW_PERIOD: u64 = 32;

/// What a pilot would have of whoever knows the way to other places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Nothing, since it has something to do here.
    Busy,
    /// Somewhere to go. Until then it follows its leader, or waits.
    Idle,
    /// The quickest way out. Until then it fights on.
    Flee,
}

/// What an escort has been told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Duty {
    /// As it sees fit.
    #[default]
    Free,
    /// To attack something until it is disabled or broken.
    Attack(Target),
    /// To destroy a ship.
    FinishOff(ShipId),
    /// To keep close to its leader.
    Gather,
    /// To go to a place and stay there.
    Hold(DVec2),
    /// To gather flotsam.
    Harvest,
}

/// What a pilot is busy with, besides fighting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// To repair or refuel a ship.
    Aid(ShipId),
    /// To board one, and take what it has.
    Plunder(ShipId),
    /// To scan one.
    Inspect(ShipId),
    /// To buzz around one.
    Swarm(ShipId),
    /// To keep away from one.
    Evade(ShipId),
    /// To pick something up.
    Harvest(FlotsamId),
    /// To fly by a place.
    Visit(DVec2),
}

/// What a pilot remembers from one frame to the next.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Mind {
    /// What it has been told to do.
    pub duty: Duty,
    /// Whether it has been told not to fire.
    pub holds_fire: bool,
    /// Whether it has been told to use its ammunition, or not to.
    pub spends: Option<bool>,
    /// Its place in a formation, for a leader that faces up.
    pub station: Option<DVec2>,
    /// The ship whose bay it belongs in.
    pub home: Option<ShipId>,
    /// Whether it wants to get away.
    pub is_fleeing: bool,
    /// The nearest enemy.
    pub(crate) threat: Option<ShipId>,
    /// How far its aim is off just now.
    pub(crate) wobble: DVec2,
    task: Option<Task>,
    is_reviewed: bool,
    inspections: u32,
    frames_mined: f64,
    /// The health at which it last dumped cargo, and whether it wants to now.
    appeased_at: Option<f64>,
    wants_to_appease: bool,
}

impl Mind {
    /// The same with another duty, which it sees to at once.
    #[must_use]
    pub fn told(self, duty: Duty) -> Self {
        Self {
            duty,
            is_reviewed: false,
            ..self
        }
    }

    /// What it is busy with.
    pub fn task(&self) -> Option<Task> {
        self.task
    }

    /// Makes it go to the aid of a ship.
    pub fn aid(&mut self, ship: ShipId) {
        self.task = Some(Task::Aid(ship));
    }

    pub(crate) fn finish_task(&mut self) {
        (self.task, self.is_reviewed) = (None, false);
    }

    pub(crate) fn take_appeasement(&mut self) -> bool {
        std::mem::take(&mut self.wants_to_appease)
    }
}

/// All that a pilot can see.
pub(crate) struct Outlook<'a> {
    pub(crate) ships: &'a Ships,
    pub(crate) grid: &'a Grid<ShipId>,
    pub(crate) carriers: &'a [ShipId],
    pub(crate) lodes: &'a Lodes,
    pub(crate) jetsam: &'a Jetsam,
    pub(crate) politics: &'a Politics,
    pub(crate) climate: &'a Climate,
}

pub(crate) struct Decision {
    pub(crate) orders: Orders,
    pub(crate) target: Option<Target>,
    pub(crate) mind: Mind,
    pub(crate) wish: Wish,
}

/// One pilot, making up its mind.
struct Captain<'a> {
    sees: &'a Outlook<'a>,
    id: ShipId,
    ship: &'a Ship,
    mind: Mind,
    target: Option<Target>,
    dice: &'a mut Dice,
}

impl Outlook<'_> {
    pub(crate) fn decide(&self, id: ShipId, dice: &mut Dice) -> Option<Decision> {
        let ship = self.ships.get(id).filter(|it| it.is_flying())?;
        let mut captain = Captain {
            sees: self,
            id,
            ship,
            mind: ship.mind,
            target: ship.target,
            dice,
        };
        let (orders, wish) = match (ship.is_disabled(), ship.is_away) {
            (true, _) => (Orders::default(), Wish::Busy),
            (false, true) => (
                Orders {
                    controls: ship.craft.brake(),
                    ..Orders::default()
                },
                Wish::Idle,
            ),
            (false, false) => captain.command(),
        };
        Some(Decision {
            orders,
            target: captain.target.filter(|_| !ship.is_disabled()),
            mind: captain.mind,
            wish,
        })
    }

    /// Another ship, while it can be picked out.
    fn visible(&self, id: ShipId) -> Option<&Ship> {
        self.ships.get(id).filter(|it| it.is_targetable())
    }
}

impl<'a> Captain<'a> {
    fn command(&mut self) -> (Orders, Wish) {
        // Pilots take their turns in different frames.
        let turn = (self.ship.age as u64).wrapping_add(self.id.data().as_ffi());
        if !self.mind.is_reviewed || turn.is_multiple_of(REVIEW_PERIOD) || self.has_lost_target() {
            self.review();
        }
        self.waver();
        let mut orders = Orders {
            trigger: self.trigger(),
            cloaks: self.wants_cloak(),
            deploys: self.wants_fighters_out(),
            ..Orders::default()
        };
        let busy = self
            .go_home(&mut orders)
            .or_else(|| self.keep_duty())
            .or_else(|| self.do_task(&mut orders))
            .or_else(|| self.attack());
        orders.controls = busy.unwrap_or_else(|| self.keep_station());
        let wish = match busy {
            _ if self.mind.is_fleeing && orders.boards.is_none() => Wish::Flee,
            Some(_) => Wish::Busy,
            None => Wish::Idle,
        };
        (orders, wish)
    }

    fn is(&self, it: Trait) -> bool {
        self.ship.is(it)
    }

    fn is_players(&self) -> bool {
        self.ship.side == Side::PLAYER
    }

    /// Its leader, if that is in the system.
    fn leader(&self) -> Option<&'a Ship> {
        self.sees
            .ships
            .get(self.ship.leader?)
            .filter(|it| !it.is_away && !it.is_destroyed())
    }

    fn distance(&self, other: &Ship) -> f64 {
        self.ship.position().distance(other.position())
    }

    /// Lets its aim drift about.
    fn waver(&mut self) {
        let most = crate::sane(self.ship.personality.confusion).abs();
        if self.target.is_some() && most > 0.0 {
            let drift = DVec2::new(self.dice.fraction(), self.dice.fraction()) - 0.5;
            self.mind.wobble =
                (self.mind.wobble * 0.99 + drift * most * 0.2).clamp_length_max(most);
        }
    }

    fn trigger(&self) -> Trigger {
        let (politics, side) = (self.sees.politics, self.ship.side);
        let is_losing = || {
            self.ship.health() < self.sees.climate.frugal_threshold
                || politics.ally_strength(side) < politics.enemy_strength(side)
        };
        let is_frugal = self.is(Trait::Frugal) || self.is_players();
        match self.mind.holds_fire || self.is(Trait::Pacifist) {
            true => Trigger::Released,
            false => Trigger::AtWill {
                spends: self
                    .mind
                    .spends
                    .unwrap_or_else(|| !is_frugal || is_losing()),
            },
        }
    }

    /// The player's escorts do as the flagship does. Others hide when they are hurt, or have nothing to attack.
    fn wants_cloak(&self) -> bool {
        if !self.ship.model.can_cloak() || self.is(Trait::Decloaked) {
            return false;
        }
        if self.is_players() {
            return self.leader().is_some_and(|it| it.orders.cloaks);
        }
        let is_threatened = self
            .mind
            .threat
            .and_then(|it| self.sees.visible(it))
            .is_some_and(|it| self.distance(it) < 2000.0);
        let is_hurt = self.ship.health() < if self.ship.cloak > 0.0 { 0.75 } else { 0.4 };
        let (toll, has_business) = (
            self.ship.model.cloak.toll,
            self.target.is_some() || self.mind.task.is_some(),
        );
        let can_spare_fuel = toll.fuel <= 0.0 || self.ship.shares().fuel > 0.5;
        can_spare_fuel && is_threatened && is_hurt || toll.fuel <= 0.0 && !has_business
    }

    fn wants_fighters_out(&self) -> bool {
        match self.is_players() {
            true => self.leader().is_some_and(|it| it.orders.deploys),
            false => {
                !self.mind.is_fleeing
                    && (self.target.is_some() && self.mind.task.is_none()
                        || self.is(Trait::Surveillance) && self.mind.task.is_some())
            }
        }
    }
}

/// Turns toward a direction, and thrusts while the bow is within so many degrees of it.
fn head(ship: &Ship, direction: DVec2, tolerance: f64) -> Controls {
    let heading = Angle::of(direction);
    let is_aligned = ship.craft.motion.facing.turn_to(heading).abs() < tolerance;
    Controls {
        thrust: is_aligned.into(),
        ..ship.craft.face(heading)
    }
}
