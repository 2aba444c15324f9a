//! The sounds and effects of a ship at work.

use skywright_schema::tables::OutfitKey;
use skywright_universe::{Effect, EngineKind};

use super::Ship;
use crate::show::{Show, Source};
use crate::sky::Stage;
use crate::{Affliction, Motion, Phase, Side};

impl Ship {
    /// `before` is what it was in the middle of a frame ago.
    pub(super) fn show_off(&self, before: Phase, stage: &mut Stage) {
        let (show, universe, controls) = (
            &mut stage.show,
            &stage.catalog.universe,
            self.craft.controls,
        );
        let engines = [
            (OutfitKey::FlareSound, controls.thrust > 0.0),
            (OutfitKey::ReverseFlareSound, controls.thrust < 0.0),
            (OutfitKey::SteeringFlareSound, controls.turn != 0.0),
        ];
        engines
            .iter()
            .filter(|it| it.1)
            .for_each(|it| self.sound(it.0, None, show));
        let (motion, nozzles) = (self.craft.motion, &self.model.loadout.ship.engines);
        for engine in nozzles
            .iter()
            .filter(|it| controls.afterburner && it.kind == EngineKind::Forward)
        {
            /// How fast the exhaust leaves the ship.
            const EXHAUST: f64 = 6.0;
            let facing = motion.facing.turned(engine.mount.angle);
            let position = motion.position + motion.facing.rotate(engine.mount.position / 2.0);
            let exhaust = Motion {
                position,
                velocity: motion.velocity - facing.unit() * EXHAUST,
                facing,
            };
            show.play_all(
                &self.model.afterburner_effects,
                Source {
                    zoom: engine.zoom,
                    ..exhaust.into()
                },
                universe,
            );
        }
        for affliction in Affliction::ALL
            .into_iter()
            .filter(|&it| self.levels[it] > 0.01)
        {
            let spark = universe
                .find::<Effect>(affliction.spelling().spark)
                .map(|it| it.1);
            self.sparkle(spark, 0.1 * self.levels[affliction], show);
        }
        self.show_jump(before, stage);
    }

    /// Begins about so many of an effect on its hull, but no more than would cover it.
    pub(super) fn sparkle(&self, effect: Option<&Effect>, count: f64, show: &mut Show) {
        let most = self.model.shape.size.element_product() * 0.0006;
        for _ in 0..effect.map_or(0, |_| show.about(count.min(most))) {
            let spot = self.spot(&mut show.dice);
            show.play(effect, spot);
        }
    }

    /// Makes the sounds that its outfits have for a key, or else the usual one.
    pub(super) fn sound(&self, key: OutfitKey, usual: Option<&str>, show: &mut Show) {
        let mut own = self.model.sounds.iter().filter(|it| it.0 == key).peekable();
        if own.peek().is_none() {
            show.sound(usual.map(Into::into).as_ref(), self.position());
        }
        own.for_each(|it| show.sound(Some(&it.1), self.position()));
    }

    fn show_jump(&self, before: Phase, stage: &mut Stage) {
        use OutfitKey::*;
        let (Phase::Leaving(jump, frames) | Phase::Arriving(jump, frames)) = self.craft.phase
        else {
            return;
        };
        let (show, universe) = (&mut stage.show, &stage.catalog.universe);
        if jump.is_leap {
            let (effects, count) = (
                &self.model.jump_effects,
                self.craft.phase.depth() * self.model.shape.size.element_product() * 0.0006,
            );
            let usual = universe
                .find::<Effect>("jump drive")
                .filter(|_| effects.is_empty())
                .map(|it| it.1);
            self.sparkle(usual, count, show);
            for &(effect, share) in effects {
                self.sparkle(
                    universe.get(effect),
                    count * share.min(1.0) / effects.len() as f64,
                    show,
                );
            }
        }
        if frames != 1 || self.model.total("silent jumps") != 0.0 {
            return;
        }
        let is_flagship = self.side == Side::PLAYER && self.leader.is_none();
        let (key, usual) = match (
            is_flagship,
            matches!(before, Phase::Leaving(..)),
            jump.is_leap,
        ) {
            (true, false, _) => return,
            (true, true, false) => (HyperdriveSound, "hyperdrive"),
            (true, true, true) => (JumpSound, "jump drive"),
            (false, true, false) => (HyperdriveOutSound, "hyperdrive out"),
            (false, true, true) => (JumpOutSound, "jump out"),
            (false, false, false) => (HyperdriveInSound, "hyperdrive in"),
            (false, false, true) => (JumpInSound, "jump in"),
        };
        self.sound(key, Some(usual), show);
    }
}
