//! What one ship does to another without firing: scanning it, and coming aboard.

use skywright_schema::tables::OutfitKey;

use super::{Ship, ShipId, Ships};
use crate::sky::Stage;
use crate::{Event, Politics, Side};

/// The frames that the slowest scan takes.
const SLOWEST_SCAN: f64 = 600.0;
/// How near two ships must be for one to board the other.
const BOARDING_RANGE: f64 = 50.0;

/// What a scanner looks into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// A hold.
    Cargo,
    /// What is installed.
    Outfits,
}

impl Scan {
    /// How much of it a frame does, from 0 to 1. `speed` is the scanner's at this distance, and `depth` the tons to see through.
    fn pace(self, speed: f64, depth: f64) -> f64 {
        /// Beyond so many times the slowest pace, a better scanner gains less.
        const KNEE: f64 = 5.0;
        // A scanner of this efficiency is at its slowest on this depth, and no ship counts as less than the least.
        let (efficiency, usual, least): (f64, f64, f64) = match self {
            Self::Cargo => (5.0, 600.0, 40.0),
            Self::Outfits => (15.0, 740.0, 200.0),
        };
        let times = speed / efficiency.sqrt() * libm::cbrt(usual / depth.max(least)).powi(2);
        let excess = (times - KNEE).max(0.0) / (KNEE * SLOWEST_SCAN);
        1.0 - (1.0 - times.clamp(1.0, KNEE) / SLOWEST_SCAN) * libm::exp(-excess)
    }
}

impl Ship {
    /// How far a scanner reaches.
    pub(crate) fn scan_range(&self, scan: Scan) -> f64 {
        self.model.scanners[scan as usize].range
    }

    /// How far it has got with its target, from 0 to 1.
    pub fn scan_progress(&self, scan: Scan) -> f64 {
        let current = self.scanning.filter(|it| Some(it.0) == self.target_ship());
        current.map_or(0.0, |it| it.1[scan as usize])
    }

    /// Whether it is close enough to another ship to board it.
    pub(crate) fn is_alongside(&self, other: &Self) -> bool {
        let (own, theirs) = (self.craft.motion, other.craft.motion);
        own.position.distance(theirs.position) < BOARDING_RANGE
            && own.velocity.distance(theirs.velocity) < 1.0
    }
}

pub(crate) fn scan(by: ShipId, ships: &mut Ships, stage: &mut Stage) -> Option<()> {
    let target = ships[by].target_ship()?;
    let [ship, other] = ships.get_disjoint_mut([by, target])?;
    if !ship.is_able()
        || !other.is_targetable()
        || ship.cloak >= 1.0 && !ship.model.cloak.allows_scanning
    {
        return None;
    }
    let (distance, mut progress) = (
        ship.position().distance(other.position()),
        [Scan::Cargo, Scan::Outfits].map(|it| ship.scan_progress(it)),
    );
    for (scan, sound) in [
        (Scan::Cargo, OutfitKey::CargoScanSound),
        (Scan::Outfits, OutfitKey::OutfitScanSound),
    ] {
        let (scanner, done) = (
            &ship.model.scanners[scan as usize],
            &mut progress[scan as usize],
        );
        if distance >= scanner.range || *done >= 1.0 {
            continue;
        }
        let nearness = libm::exp(-(distance / scanner.range).powi(2) / 2.0);
        *done = (*done
            + scan.pace(
                scanner.speed * nearness,
                other.model.scanners[scan as usize].depth,
            ))
        .min(1.0);
        if [ship.side, other.side].contains(&Side::PLAYER)
            && ship.model.total("silent scans") == 0.0
        {
            ship.sound(sound, Some("scan"), &mut stage.show);
        }
        if *done >= 1.0 {
            stage.events.push(Event::Scanned {
                ship: target,
                by,
                scan,
            });
        }
    }
    ship.scanning = Some((target, progress));
    let is_finished = ship
        .model
        .scanners
        .iter()
        .zip(progress)
        .all(|(it, done)| it.range == 0.0 || done >= 1.0);
    if is_finished && !other.scanned_by.contains(&ship.side) {
        other.scanned_by.push(ship.side);
    }
    Some(())
}

/// An enemy is boarded, and anyone else is helped.
pub(crate) fn board(
    by: ShipId,
    ships: &mut Ships,
    politics: &Politics,
    stage: &mut Stage,
) -> Option<()> {
    let target = ships[by].orders.boards?;
    let [ship, other] = ships.get_disjoint_mut([by, target])?;
    let is_free = ship.is_able()
        && ship.is_flying()
        && (ship.cloak < 1.0 || ship.model.cloak.allows_boarding);
    if !is_free || !other.is_targetable() || !ship.is_alongside(other) {
        return None;
    }
    ship.orders.boards = None;
    if !politics.are_enemies(ship.side, other.side) {
        other.patch_up();
        other.is_plundered = false;
        ship.mind.finish_task();
        stage.events.push(Event::Assisted { ship: target, by });
    } else if other.is_disabled() {
        other.is_plundered = true;
        ship.mind.finish_task();
        stage.events.push(Event::Boarded { ship: target, by });
    }
    Some(())
}
