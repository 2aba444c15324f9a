//! A ship that breaks up.

use glam::DVec2;
use skywright_universe::{Effect, Id};

use super::{Ship, ShipId};
use crate::sky::Stage;
use crate::{Angle, Event, Motion};

#[derive(Clone, Debug, Default)]
pub(super) struct Wreck {
    frames: f64,
    explosions: f64,
    /// Each effect that streams from its edge, with where and the mean frames until it stops.
    leaks: Vec<(Id<Effect>, DVec2, f64)>,
}

impl Ship {
    /// Explosions come ever faster, until there have been as many as its lines list.
    pub(super) fn break_up(&mut self, id: ShipId, stage: &mut Stage) {
        /// By then there is one in every frame.
        const LONGEST: f64 = 1024.0;
        self.cloak = 0.0;
        self.craft.controls = Default::default();
        self.craft.motion.position += self.craft.motion.velocity;
        self.craft.motion.velocity *= 1.0 - self.craft.performance.drag.clamp(0.0, 1.0);
        let model = std::sync::Arc::clone(&self.model);
        let (explosions, show, universe) = (
            &model.loadout.ship.explosions,
            &mut stage.show,
            &stage.catalog.universe,
        );
        let total: f64 = explosions.iter().map(|it| it.1.trunc()).sum();
        self.wreck.frames += 1.0;
        if self.wreck.explosions >= total || self.wreck.frames > LONGEST || !self.is_present() {
            return self.blow_up(id, total, stage);
        }
        if stage.dice.happens(self.wreck.frames / LONGEST) {
            self.wreck.explosions += 1.0;
            let (effect, spot) = (
                show.dice.weigh(explosions, |it| it.1),
                self.spot(&mut show.dice),
            );
            show.play(effect.and_then(|it| universe.get(it.0)), spot);
        }
        for &(effect, [opening, closing]) in &model.loadout.ship.leaks {
            let place = show
                .dice
                .happens(1.0 / opening)
                .then(|| model.shape.rim(show.dice.fraction()));
            self.wreck
                .leaks
                .extend(place.map(|it| (effect, it, closing)));
        }
        let motion = self.craft.motion;
        self.wreck.leaks.retain(|&(effect, place, closing)| {
            let outward = motion.facing.rotate(place);
            show.play(
                universe.get(effect),
                Motion {
                    position: motion.position + outward,
                    facing: Angle::of(outward),
                    ..motion
                },
            );
            !show.dice.happens(1.0 / closing)
        });
    }

    fn blow_up(&self, ship: ShipId, explosions: f64, stage: &mut Stage) {
        stage.events.push(Event::Exploded { ship });
        if !self.is_present() {
            return;
        }
        let (hull, show, universe) = (
            &self.model.loadout.ship,
            &mut stage.show,
            &stage.catalog.universe,
        );
        let smoke = universe.find::<Effect>("smoke").map(|it| it.1);
        let speed = 0.03 * self.model.shape.size.element_sum() / 2.0 + 0.5;
        for index in 0..show.about(self.model.mass * 0.07 + explosions / 2.0) {
            let effect = show
                .dice
                .weigh(&hull.explosions, |it| it.1)
                .filter(|_| (index as f64) < explosions / 2.0);
            let (mut spot, facing) = (self.spot(&mut show.dice), Angle::random(&mut show.dice));
            spot.velocity += facing.unit() * speed * show.dice.fraction();
            show.play(
                effect.map_or(smoke, |it| universe.get(it.0)),
                Motion { facing, ..spot },
            );
        }
        show.play_all(&hull.final_explosions, self.craft.motion, universe);
    }
}
