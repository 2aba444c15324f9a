//! Cargo adrift.

use std::sync::Arc;

use glam::DVec2;
use skywright_schema::attribute;
use skywright_universe::{Effect, Id, Outfit, Sprite};
use slotmap::SlotMap;

use crate::arms::tow;
use crate::grid::Grid;
use crate::ship::Ships;
use crate::sky::Stage;
use crate::{Angle, Event, Motion, Ship, ShipId, Side, sane, share};

/// Nothing more is dropped while there are so many boxes.
const MOST_BOXES: usize = 2000;
/// The tons in one box.
const BOX: f64 = 5.0;
/// How far from a box the ships are that may have a tractor beam on it.
const TOWING_RANGE: f64 = 800.0;

slotmap::new_key_type! {
    /// Names a [`Flotsam`].
    pub struct FlotsamId;
}

/// What is in a box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Salvage {
    /// Tons of a commodity.
    Goods(Arc<str>),
    /// Outfits.
    Outfit(Id<Outfit>),
}

/// A box, which any ship picks up that touches it and has the room.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flotsam {
    /// How it looks.
    pub sprite: Sprite,
    /// Where it is.
    pub motion: Motion,
    /// The frames since it was dropped.
    pub age: f64,
    /// What is in it.
    pub salvage: Salvage,
    /// How many of that.
    pub count: i64,
    unit_mass: f64,
    lifetime: f64,
    spin: f64,
    /// Those who have dumped it leave it alone.
    dumped_by: Option<Side>,
}

impl Flotsam {
    pub(crate) fn suits(&self, ship: &Ship) -> bool {
        let can_pick_up = ship.cloak < 1.0 || ship.model.cloak.allows_pickup;
        self.unit_mass <= ship.room
            && self.dumped_by != Some(ship.side)
            && ship.is_able()
            && can_pick_up
    }
}

/// All the flotsam of a system.
#[derive(Clone, Debug, Default)]
pub(crate) struct Jetsam(pub(crate) SlotMap<FlotsamId, Flotsam>);

impl Jetsam {
    /// Packs things into boxes, and throws those in all directions.
    pub(crate) fn add(
        &mut self,
        salvage: Salvage,
        mut count: i64,
        source: Motion,
        dumped_by: Option<Side>,
        stage: &mut Stage,
    ) {
        let (outfit, dice) = match salvage {
            Salvage::Outfit(id) => (stage.catalog.universe.get(id), &mut stage.dice),
            Salvage::Goods(_) => (None, &mut stage.dice),
        };
        let unit_mass = outfit.map_or(1.0, |it| sane(it.attributes.get(attribute::MASS)).max(0.0));
        let sprite = outfit
            .and_then(|it| it.flotsam_sprite.clone())
            .unwrap_or_else(|| Sprite::named("effect/box"));
        while count > 0 && self.0.len() < MOST_BOXES {
            let packed = ((BOX / unit_mass) as i64).clamp(1, count);
            count -= packed;
            let mut sprite = sprite.clone();
            sprite.frame_rate = 4.0 * (1.0 + dice.fraction());
            self.0.insert(Flotsam {
                sprite,
                motion: Motion {
                    velocity: source.velocity + Angle::random(dice).unit() * 2.0 * dice.fraction(),
                    facing: Angle::random(dice),
                    ..source
                },
                age: 0.0,
                salvage: salvage.clone(),
                count: packed,
                unit_mass,
                lifetime: 3600.0 * (1.0 + dice.fraction()),
                spin: 10.0 * (dice.fraction() - dice.fraction()),
                dumped_by,
            });
        }
    }

    pub(crate) fn step(&mut self, ships: &mut Ships, grid: &Grid<ShipId>, stage: &mut Stage) {
        let has_beam = |it: &Ship| {
            it.model
                .mountings
                .iter()
                .any(|it| it.munition.tractor_beam > 0.0)
        };
        let tugs = Vec::from_iter(
            grid.all()
                .iter()
                .copied()
                .filter(|&it| !self.0.is_empty() && has_beam(&ships[it])),
        );
        self.0.retain(|_, flotsam| {
            flotsam.age += 1.0;
            flotsam.motion.velocity *= 0.999;
            flotsam.motion.position += flotsam.motion.velocity;
            flotsam.motion.facing = flotsam.motion.facing.turned(flotsam.spin);
            for &id in &tugs {
                flotsam.be_towed(&mut ships[id], stage);
            }
            let place = flotsam.motion.position;
            grid.visit(place, place, |id| {
                flotsam.be_collected(id, &mut ships[id], stage)
            });
            if flotsam.age > flotsam.lifetime {
                stage.show.play(
                    stage
                        .catalog
                        .universe
                        .find::<Effect>("flotsam death")
                        .map(|it| it.1),
                    flotsam.motion,
                );
            }
            flotsam.count > 0 && flotsam.age <= flotsam.lifetime
        });
    }
}

impl Flotsam {
    fn be_towed(&mut self, ship: &mut Ship, stage: &mut Stage) {
        let gap = ship.position() - self.motion.position;
        if let Some(pull) = (gap.length() < TOWING_RANGE && self.suits(ship))
            .then(|| tow(ship, self.motion, stage))
            .flatten()
        {
            let speed = share(pull, (self.unit_mass * self.count as f64).max(1.0));
            self.motion.velocity = ship.craft.motion.velocity + gap.clamp_length_max(speed);
        }
    }

    fn be_collected(&mut self, by: ShipId, ship: &mut Ship, stage: &mut Stage) {
        let touches = || {
            ship.model
                .shape
                .crossing(
                    &ship.craft.motion,
                    ship.age,
                    self.motion.position,
                    DVec2::ZERO,
                )
                .is_some()
        };
        if self.count > 0 && self.suits(ship) && touches() {
            let count = self
                .count
                .min((ship.room / self.unit_mass).min(f64::MAX) as i64)
                .max(1);
            self.count -= count;
            ship.take_aboard(count as f64 * self.unit_mass);
            stage.events.push(Event::Collected {
                by,
                salvage: self.salvage.clone(),
                count,
            });
        }
    }
}
