//! What pilots do when they are not fighting.

use glam::DVec2;
use skywright_universe::Trait;

use super::{Captain, Duty, Task, head};
use crate::field::FlotsamId;
use crate::{Angle, Controls, Flotsam, Orders, Scan, Ship, ShipId, Side};

/// How far a pilot goes for flotsam, unless it has been told to.
const HARVEST_RANGE: f64 = 1500.0;
/// The scans after which a pilot has had enough, and the frames. One who keeps watch has twice the patience.
const PATIENCE: (u32, f64) = (3, 9000.0);

impl Captain<'_> {
    pub(super) fn choose_flotsam(&self) -> Option<FlotsamId> {
        let range = if self.mind.duty == Duty::Harvest {
            f64::MAX
        } else {
            HARVEST_RANGE
        };
        let distance = |it: &Flotsam| it.motion.position.distance(self.ship.position());
        let boxes = self
            .sees
            .jetsam
            .0
            .iter()
            .filter(|it| distance(it.1) < range && it.1.suits(self.ship));
        boxes
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .map(|it| it.0)
    }

    /// A ship that is scanning this one.
    pub(super) fn choose_snoop(&self) -> Option<ShipId> {
        let is_snooping = |it: &Ship| it.orders.scans && it.target_ship() == Some(self.id);
        self.is(Trait::Secretive)
            .then(|| self.nearest(|_, it| is_snooping(it)))?
    }

    /// A ship that its side has yet to scan.
    pub(super) fn choose_suspect(&self) -> Option<ShipId> {
        let (zeal, side) = (1 + u32::from(self.is(Trait::Surveillance)), self.ship.side);
        let range = self.scan_range() * if zeal > 1 { f64::MAX } else { 2.0 };
        let is_suspect = |it: &Ship| {
            it.side != side
                && !self.is_enemy(it)
                && !it.scanned_by.contains(&side)
                && self.distance(it) < range
        };
        match self.mind.task {
            _ if self.is_players()
                || self.is(Trait::Staying)
                || self.scan_range() == 0.0
                || self.ship.age > PATIENCE.1 * f64::from(zeal) =>
            {
                None
            }
            Some(Task::Inspect(id)) if self.sees.visible(id).is_some_and(is_suspect) => Some(id),
            _ => (self.mind.inspections < PATIENCE.0 * zeal)
                .then(|| self.nearest(|_, it| is_suspect(it)))?,
        }
    }

    /// A ship to circle. It stays with one for about a quarter of a minute.
    pub(super) fn choose_host(&mut self) -> Option<ShipId> {
        let is_bored = !self.is(Trait::Swarming) || self.dice.happens(0.03);
        let is_host = |it: &Ship| !self.is_enemy(it) && !it.is(Trait::Swarming);
        match self.mind.task {
            _ if !self.is(Trait::Swarming) => None,
            Some(Task::Swarm(id)) if !is_bored && self.sees.visible(id).is_some_and(is_host) => {
                Some(id)
            }
            current => self.nearest(|id, it| is_host(it) && current != Some(Task::Swarm(id))),
        }
    }

    /// A planet for a surveyor to fly by.
    pub(super) fn choose_landmark(&mut self) -> Option<Task> {
        let surveys = self.is(Trait::Surveillance)
            && self.ship.age < PATIENCE.1
            && self.ship.model.total("atmosphere scan") != 0.0;
        match self.mind.task {
            _ if !surveys => None,
            Some(Task::Visit(place)) if place.distance(self.ship.position()) > 200.0 => {
                self.mind.task
            }
            _ => self
                .dice
                .pick(&self.sees.climate.landmarks)
                .copied()
                .map(Task::Visit),
        }
    }

    pub(super) fn do_task(&mut self, orders: &mut Orders) -> Option<Controls> {
        let controls = self.task_controls(self.mind.task?, orders);
        if controls.is_none() {
            self.mind.finish_task();
        }
        controls
    }

    fn task_controls(&self, task: Task, orders: &mut Orders) -> Option<Controls> {
        let (craft, sees) = (&self.ship.craft, self.sees);
        Some(match task {
            Task::Aid(id) | Task::Plunder(id) => {
                // The player may have asked for fuel, and need not be disabled for that.
                let is_wanted = |it: &&Ship| match task {
                    Task::Aid(_) => {
                        !self.is_enemy(it)
                            && (it.is_disabled() || it.side == Side::PLAYER && !self.is_players())
                    }
                    _ => it.is_disabled() && !it.is_plundered,
                };
                let other = sees.visible(id).filter(is_wanted)?;
                orders.boards = Some(id);
                craft.chase(other.position(), other.craft.motion.velocity)
            }
            Task::Inspect(id) => {
                orders.scans = true;
                craft
                    .accompany(&sees.visible(id)?.craft.motion, self.scan_range() / 2.0)
                    .unwrap_or_default()
            }
            Task::Swarm(id) => {
                let host = sees.visible(id)?;
                let around = Angle::of(self.ship.position() - host.position())
                    .turned(60.0)
                    .unit();
                craft.chase(
                    host.position() + around * (host.model.shape.radius() + 80.0),
                    host.craft.motion.velocity,
                )
            }
            Task::Evade(id) => head(
                self.ship,
                self.ship.position() - sees.visible(id)?.position(),
                45.0,
            ),
            Task::Harvest(id) => {
                let flotsam = sees.jetsam.0.get(id)?.motion;
                craft.chase(flotsam.position, flotsam.velocity)
            }
            Task::Visit(place) => craft.chase(place, DVec2::ZERO),
        })
    }

    /// How near it must be for all of its scanners.
    fn scan_range(&self) -> f64 {
        let ranges = [Scan::Cargo, Scan::Outfits].map(|it| self.ship.scan_range(it));
        ranges
            .into_iter()
            .filter(|&it| it > 0.0)
            .reduce(f64::min)
            .unwrap_or(0.0)
    }
}
