//! Flying and cloaking, as far as a ship can pay for them.

use skywright_script::Dice;

use super::Ship;
use crate::{Affliction, Controls, Phase, autopilot, share};

impl Ship {
    pub(super) fn fly(&mut self, dice: &mut Dice) {
        let is_flying = self.craft.phase == Phase::Flying;
        let controls = if is_flying && self.is_able() && !self.fumbles(dice) {
            self.pay_for_engines()
        } else {
            Controls::default()
        };
        if is_flying && !self.is_able() {
            self.craft.motion.velocity *= 1.0 - self.craft.performance.drag.clamp(0.0, 1.0);
        }
        let before = self.craft.motion.facing;
        let burnt = self.craft.step(
            controls,
            1.0 / (1.0 + 0.05 * self.levels[Affliction::Slowing]),
        );
        self.levels.fuel = (self.levels.fuel - burnt).max(0.0);
        // It turns about its sprite's `center`, which need not be its middle.
        let pivot = self.model.shape.sprite.center.map(crate::sane);
        if pivot != glam::DVec2::ZERO {
            self.craft.motion.position +=
                before.rotate(pivot) - self.craft.motion.facing.rotate(pivot);
        }
    }

    pub(super) fn run_cloak(&mut self, dice: &mut Dice) {
        if !self.model.can_cloak() || self.cloak == 0.0 && !self.orders.cloaks {
            return self.cloak = 0.0;
        }
        let cloak = &self.model.cloak;
        let rate = cloak.rate + share(cloak.rate_by_mass, self.mass());
        let holds = self.orders.cloaks
            && self.is_able()
            && self.levels.bearable(&cloak.toll) == 1.0
            && self.shares().hull >= cloak.least_hull_share;
        self.cloak = (self.cloak + if holds { rate } else { -rate }).clamp(0.0, 1.0);
        if holds {
            self.levels.pay(&cloak.toll, 1.0);
            for (delay, mender) in self
                .delays
                .iter_mut()
                .zip([&self.model.plant.shields, &self.model.plant.hull])
            {
                // Less than a frame is the chance of one.
                *delay += if mender.cloaking_delay < 1.0 {
                    dice.happens(mender.cloaking_delay).into()
                } else {
                    mender.cloaking_delay
                };
            }
        }
    }

    /// Too small a crew loses control for half a second now and then.
    fn fumbles(&mut self, dice: &mut Dice) -> bool {
        const SPELL: u32 = 30;
        let needed = self.model.required_crew;
        if self.fumbling == 0
            && (self.crew as f64) < needed
            && (self.age as u32).is_multiple_of(SPELL)
        {
            self.fumbling = SPELL * u32::from(!dice.happens(self.crew as f64 / needed));
        }
        let is_fumbling = self.fumbling > 0;
        self.fumbling = self.fumbling.saturating_sub(1);
        is_fumbling
    }

    /// The controls that it can afford.
    fn pay_for_engines(&mut self) -> Controls {
        let (engines, performance) = (&self.model.engines, &self.craft.performance);
        let wanted = autopilot::interpret(self.orders.controls, &self.craft.motion, performance);
        let mut afford = |toll, lever: f64, effect: f64| match effect != 0.0 && lever.is_finite() {
            true => self
                .levels
                .spend(toll, lever.abs().min(1.0))
                .copysign(lever),
            false => 0.0,
        };
        let turn = afford(&engines.turning, wanted.turn, performance.turn_rate);
        let thrust = match wanted.thrust < 0.0 {
            true => afford(
                &engines.reverse,
                wanted.thrust,
                performance.reverse_acceleration,
            ),
            false => afford(&engines.forward, wanted.thrust, performance.acceleration),
        };
        let afterburner = wanted.afterburner
            && performance.afterburner_acceleration != 0.0
            && (self.cloak < 1.0 || self.model.cloak.allows_afterburner)
            && self.levels.bearable(&engines.afterburner) == 1.0;
        if afterburner {
            self.levels.pay(&engines.afterburner, 1.0);
        }
        Controls {
            thrust,
            turn,
            afterburner,
        }
    }
}
