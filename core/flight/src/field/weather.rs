//! Hazards that have broken out.

use std::sync::Arc;

use glam::DVec2;
use skywright_universe::{Hazard, Id};

use crate::ship::{Hit, Ships};
use crate::sky::Stage;
use crate::{Angle, Motion, Munition, sane};

/// How far from the viewer the effects of a hazard that is everywhere are shown.
const VIEW: f64 = 2000.0;

#[derive(Clone, Debug)]
pub(crate) struct Storm {
    hazard: Arc<Hazard>,
    munition: Arc<Munition>,
    origin: DVec2,
    duration: f64,
    age: f64,
    strength: f64,
}

impl Storm {
    /// One that has begun just now or, if it `is_under_way`, at some time before.
    pub(crate) fn new(
        id: Id<Hazard>,
        origin: DVec2,
        is_under_way: bool,
        Stage { catalog, dice, .. }: &mut Stage,
    ) -> Option<Self> {
        let hazard = catalog.universe.get(id)?;
        let mut within = |[least, most]: [f64; 2]| sane(least + (most - least) * dice.fraction());
        let (duration, strength) = (
            within(hazard.duration).round().max(1.0),
            within(hazard.strength),
        );
        Some(Self {
            hazard: Arc::new(hazard.clone()),
            munition: Arc::new(Munition::new(&hazard.weapon, &catalog.universe)),
            origin,
            duration,
            age: within([0.0, duration * f64::from(is_under_way)]).floor(),
            strength,
        })
    }

    /// Says whether it goes on.
    pub(crate) fn step(&mut self, ships: &mut Ships, viewer: DVec2, stage: &mut Stage) -> bool {
        // It rises from a tenth of its strength and falls again, and hits both harder and more often meanwhile.
        let swell = libm::exp(-((self.age / self.duration - 0.5) * 4.3).powi(2) / 2.0);
        let strength = self.strength * if self.hazard.is_constant { 1.0 } else { swell };
        let (scale, haste) = if self.hazard.is_constant {
            (strength, 1.0)
        } else {
            (strength.sqrt(), strength.sqrt())
        };
        if stage.dice.happens(haste / self.hazard.period) {
            self.strike(scale, ships, stage);
        }
        self.show(strength, viewer, stage);
        self.age += 1.0;
        self.age < self.duration
    }

    fn strike(&self, scale: f64, ships: &mut Ships, stage: &mut Stage) {
        let (munition, [near, far]) = (&*self.munition, self.hazard.range);
        for (id, ship) in ships.iter_mut().filter(|it| it.1.is_solid()) {
            let (distance, radius) = (
                ship.position().distance(self.origin),
                ship.model.shape.radius(),
            );
            if self.hazard.is_system_wide || (near - radius..far + radius).contains(&distance) {
                let scale = scale
                    * munition.falloff(distance - radius)
                    * munition.dropoff(distance - radius);
                ship.take(
                    id,
                    Hit {
                        munition,
                        scale,
                        origin: self.origin,
                        by: None,
                        is_affront: false,
                    },
                    stage,
                );
            }
        }
    }

    fn show(&self, strength: f64, viewer: DVec2, Stage { show, catalog, .. }: &mut Stage) {
        let [near, far] = self.hazard.range.map(sane);
        let (middle, reach) = if self.hazard.is_system_wide {
            (viewer, VIEW.max(near))
        } else {
            (self.origin, far)
        };
        let density = crate::share(reach, far).powi(2);
        for &(effect, count) in &self.hazard.effects {
            for _ in 0..show.about(count * strength * density) {
                let facing = Angle::random(&mut show.dice);
                let position =
                    middle + facing.unit() * (near + (reach - near) * show.dice.fraction().sqrt());
                // What is far out of sight is left out.
                if position.distance(viewer) < 2.0 * VIEW {
                    show.play(
                        catalog.universe.get(effect),
                        Motion {
                            position,
                            velocity: DVec2::ZERO,
                            facing,
                        },
                    );
                }
            }
        }
    }
}
