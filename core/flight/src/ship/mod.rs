//! One ship in space.

mod bays;
mod damage;
mod engines;
mod model;
mod plant;
mod scanning;
mod spectacle;
mod wreck;

use std::sync::Arc;

use glam::DVec2;
use skywright_script::Dice;
use skywright_universe::{Id, Outfit, Personality, Trait};
use slotmap::SlotMap;

pub(crate) use self::bays::tend_bays;
pub(crate) use self::damage::Hit;
pub use self::model::Model;
pub use self::scanning::Scan;
pub(crate) use self::scanning::{board, scan};
use self::wreck::Wreck;
use crate::arms::Armament;
use crate::sky::Stage;
use crate::{
    Battery, Climate, Controls, Craft, Event, Harm, Levels, LodeId, Mind, Motion, Phase, Side,
    Trigger, share,
};

slotmap::new_key_type! {
    /// Names a ship in one [`crate::Sky`], and no other after it has gone.
    pub struct ShipId;
}

pub(crate) type Ships = SlotMap<ShipId, Ship>;

/// What a ship has picked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Another ship.
    Ship(ShipId),
    /// A minable.
    Lode(LodeId),
}

impl Target {
    pub(crate) fn ship(self) -> Option<ShipId> {
        match self {
            Self::Ship(id) => Some(id),
            Self::Lode(_) => None,
        }
    }
}

/// What a ship is told to do. The player's keys and other pilots give the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    /// How it steers.
    pub controls: Controls,
    /// Which weapons it fires.
    pub trigger: Trigger,
    /// Whether it cloaks.
    pub cloaks: bool,
    /// Whether the ships in its bays are to be out.
    pub deploys: bool,
    /// Whether it scans its target.
    pub scans: bool,
    /// The ship that it boards, helps or docks in, once it is alongside.
    pub boards: Option<ShipId>,
}

/// A ship.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ship {
    /// Its figures.
    pub model: Arc<Model>,
    /// How it moves.
    pub craft: Craft,
    /// What it has left.
    pub levels: Levels,
    /// Whose it is.
    pub side: Side,
    /// How it behaves.
    pub personality: Personality,
    /// What its pilot is about.
    pub mind: Mind,
    /// What it is told to do.
    pub orders: Orders,
    /// What it has picked out.
    pub target: Option<Target>,
    /// The ship that it follows.
    pub leader: Option<ShipId>,
    /// The people aboard.
    pub crew: i64,
    /// The tons that its hold could still take.
    pub room: f64,
    /// Whether it is in another system, where it flies but meets nothing.
    pub is_away: bool,
    /// Whether no hit does anything to it, as a play-tester may wish.
    pub is_invulnerable: bool,
    /// How far it is cloaked, from 0 to 1.
    pub cloak: f64,
    /// The frames that it has been in space.
    pub age: f64,
    /// The ship that it is in, and the number of the bay.
    pub(crate) berth: Option<(ShipId, usize)>,
    /// The ships in its bays, and their mass.
    pub(crate) bays: Vec<Option<ShipId>>,
    carried_tons: f64,
    cargo_tons: f64,
    pub(crate) armament: Armament,
    is_overheated: bool,
    /// The frames until shields, and hull, mend at their full rate.
    delays: [f64; 2],
    /// The points of each that its last frame had no use for.
    spare_mending: [f64; 2],
    frames_disabled: f64,
    /// The frames for which too small a crew has lost control.
    fumbling: u32,
    /// The target of its scanners, and how far each has got.
    scanning: Option<(ShipId, [f64; 2])>,
    /// The sides that have finished a scan of it.
    pub(crate) scanned_by: Vec<Side>,
    pub(crate) is_plundered: bool,
    /// Who harmed it last, with the ship if that is known.
    pub(crate) attacker: Option<(Side, ShipId)>,
    wreck: Wreck,
}

impl Ship {
    /// One that is whole and full, with the crew that it needs and an empty hold.
    pub fn new(model: Arc<Model>, side: Side, motion: Motion, phase: Phase) -> Self {
        Self {
            craft: Craft::new(&model.loadout, 0.0, motion, phase),
            levels: Levels {
                heat: model.loadout.idle_heat().min(model.capacity.heat).max(0.0),
                ..model.capacity
            },
            side,
            personality: Personality::default(),
            mind: Mind::default(),
            orders: Orders::default(),
            target: None,
            leader: None,
            crew: model.required_crew as i64,
            room: model.total(skywright_schema::attribute::CARGO_SPACE),
            is_away: false,
            is_invulnerable: false,
            cloak: 0.0,
            age: 0.0,
            berth: None,
            bays: vec![None; model.loadout.ship.bays.len()],
            carried_tons: 0.0,
            cargo_tons: 0.0,
            armament: Armament::new(&model),
            is_overheated: false,
            delays: [0.0; 2],
            spare_mending: [0.0; 2],
            frames_disabled: 0.0,
            fumbling: 0,
            scanning: None,
            scanned_by: Vec::new(),
            is_plundered: false,
            attacker: None,
            wreck: Wreck::default(),
            model,
        }
    }

    /// Takes up other figures, without moving. Weapons that stay keep their aim and their reloading.
    pub fn refit(&mut self, model: Arc<Model>) {
        self.armament = self.armament.refitted(&model);
        self.bays
            .resize(self.bays.len().max(model.loadout.ship.bays.len()), None);
        self.craft = Craft::new(
            &model.loadout,
            self.cargo_tons + self.carried_tons,
            self.craft.motion,
            self.craft.phase,
        );
        self.room = model.total(skywright_schema::attribute::CARGO_SPACE) - self.cargo_tons;
        self.model = model;
    }

    /// Says what is in its hold from now on.
    pub fn load(&mut self, tons: f64) {
        if tons != self.cargo_tons {
            self.room += self.cargo_tons - tons;
            self.cargo_tons = tons;
            self.weigh();
        }
    }

    /// Where it is.
    pub fn position(&self) -> DVec2 {
        self.craft.motion.position
    }

    /// With its cargo and the ships that it carries.
    pub fn mass(&self) -> f64 {
        self.model.mass + self.cargo_tons + self.carried_tons
    }

    /// What it has when all is full, and the heat at which it overheats.
    pub fn capacity(&self) -> Levels {
        Levels {
            heat: self.model.capacity.heat + 100.0 * self.cargo_tons,
            ..self.model.capacity
        }
    }

    /// Each level as a share of that.
    pub fn shares(&self) -> Levels {
        self.levels.zip(self.capacity(), share)
    }

    /// From 0 as it is disabled to 1 when it is whole. Shields count half as much as hull.
    pub fn health(&self) -> f64 {
        let points = |it: &Levels| it.hull - self.model.least_hull + it.shields / 2.0;
        share(points(&self.levels), points(&self.model.capacity)).clamp(0.0, 1.0)
    }

    /// Whether it is too damaged to fly, or has no one to fly it.
    pub fn is_disabled(&self) -> bool {
        self.levels.hull < self.model.least_hull || self.crew <= 0 && self.model.required_crew > 0.0
    }

    /// Whether it is too hot to do anything.
    pub fn is_overheated(&self) -> bool {
        self.is_overheated
    }

    /// Whether it is breaking up.
    pub fn is_destroyed(&self) -> bool {
        self.levels.hull < 0.0
    }

    /// Whether it answers its controls.
    pub fn is_flying(&self) -> bool {
        self.craft.phase == Phase::Flying && self.berth.is_none()
    }

    /// Whether it is in the system, and neither in a bay nor on the ground.
    pub fn is_present(&self) -> bool {
        !self.is_away && self.berth.is_none() && self.craft.phase.height() > 0.0
    }

    /// Whether another ship can pick it out.
    pub fn is_targetable(&self) -> bool {
        self.is_solid()
            && !self.is_destroyed()
            && self.cloak < 1.0
            && self.craft.phase.depth() < 0.7
    }

    /// The ship that it is in, and the number of the bay.
    pub fn berth(&self) -> Option<(ShipId, usize)> {
        self.berth
    }

    /// The ships that it carries.
    pub fn carried(&self) -> impl Iterator<Item = ShipId> {
        self.bays.iter().flatten().copied()
    }

    /// The ship that it has picked out, if it is one.
    pub fn target_ship(&self) -> Option<ShipId> {
        self.target?.ship()
    }

    /// Its weapons.
    pub fn batteries(&self) -> impl Iterator<Item = Battery<'_>> {
        self.armament.batteries(&self.model)
    }

    /// Whether it has a weapon to attack with, and any ammunition that it needs.
    pub fn is_armed(&self) -> bool {
        let mut munitions = self.model.mountings.iter().map(|it| &it.munition);
        munitions.any(|it| !it.is_automatic() && self.armament.is_loaded(it))
    }

    /// Each outfit that its weapons use up, and how many are left.
    pub fn ammunition(&self) -> &[(Id<Outfit>, u32)] {
        &self.armament.ammunition
    }

    /// Whether any weapon of it has fired in the last frame.
    pub fn has_fired(&self) -> bool {
        self.armament.has_fired
    }

    pub(crate) fn is(&self, it: Trait) -> bool {
        self.personality.is(it)
    }

    pub(crate) fn take_aboard(&mut self, tons: f64) {
        self.load(self.cargo_tons + tons);
    }

    /// Whether shots can hit it.
    pub(crate) fn is_solid(&self) -> bool {
        self.is_present() && self.craft.phase.height() == 1.0
    }

    /// Whether its systems work.
    pub(crate) fn is_able(&self) -> bool {
        !self.is_overheated && !self.is_disabled() && !self.is_destroyed()
    }

    /// Advances all that concerns it alone by one frame.
    pub(crate) fn step(&mut self, id: ShipId, climate: &Climate, stage: &mut Stage) {
        self.age += 1.0;
        if self.is_destroyed() {
            return self.break_up(id, stage);
        }
        let (was_disabled, phase) = (self.is_disabled(), self.craft.phase);
        self.run_plant(climate);
        self.run_cloak(&mut stage.dice);
        if self.berth.is_none() {
            self.fly(&mut stage.dice);
        }
        if self.is_present() {
            self.show_off(phase, stage);
        }
        // What an affliction finishes is the deed of whoever last attacked.
        self.report(id, was_disabled, self.attacker.map(|it| it.0), stage);
    }

    /// Tells of what has become of it, which was not destroyed before.
    fn report(&mut self, ship: ShipId, was_disabled: bool, by: Option<Side>, stage: &mut Stage) {
        if !was_disabled && (self.is_disabled() || self.is_destroyed()) {
            self.delays[1] = self.delays[1].max(self.model.plant.hull.delays[1]);
            stage.events.push(Event::Harmed {
                ship,
                harm: Harm::Disabled,
                by,
            });
        }
        if self.is_destroyed() {
            stage.events.push(Event::Harmed {
                ship,
                harm: Harm::Destroyed,
                by,
            });
        }
    }

    fn weigh(&mut self) {
        self.craft.performance = self
            .model
            .loadout
            .laden_performance(self.cargo_tons + self.carried_tons);
    }

    /// Some place on its hull.
    fn spot(&self, dice: &mut Dice) -> Motion {
        let (motion, place) = (
            self.craft.motion,
            self.model.shape.rim(dice.fraction()) * dice.fraction().sqrt(),
        );
        Motion {
            position: motion.position + motion.facing.rotate(place),
            ..motion
        }
    }
}
