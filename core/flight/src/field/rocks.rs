//! Asteroids: those that are everywhere, and those that can be mined.

use std::f64::consts::TAU;

use glam::DVec2;
use skywright_schema::attribute;
use skywright_schema::tables::WeaponKey;
use skywright_script::Dice;
use skywright_universe::{Id, Minable, RockKind, Sprite, System};
use slotmap::SlotMap;

use super::{Jetsam, Salvage};
use crate::grid::Grid;
use crate::sky::Stage;
use crate::{Angle, Motion, Munition, Shape, sane};

/// A system gets no more asteroids, and no more minables.
const MOST_ROCKS: usize = 2000;

slotmap::new_key_type! {
    /// Names a [`Lode`].
    pub struct LodeId;
}

pub(crate) type Lodes = SlotMap<LodeId, Lode>;

/// A rock that stops shots, and that nothing harms. It repeats in every direction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Asteroid {
    /// Its outline, and its sprite with a frame rate of its own.
    pub shape: Shape,
    /// Where one of its copies is.
    pub motion: Motion,
    /// The frames that its animation has played.
    pub age: f64,
    spin: f64,
}

impl Asteroid {
    /// The distance between two copies.
    pub const PERIOD: f64 = 4096.0;

    /// Where the copy is that is nearest to a point.
    pub fn position_near(&self, point: DVec2) -> DVec2 {
        self.motion.position
            + ((point - self.motion.position) / Self::PERIOD).round() * Self::PERIOD
    }
}

/// A minable in its orbit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lode {
    /// What it is.
    pub minable: Id<Minable>,
    /// Its outline, and its sprite with a frame rate of its own.
    pub shape: Shape,
    /// Where it is.
    pub motion: Motion,
    /// The frames that its animation has played.
    pub age: f64,
    /// The damage that it can still take.
    pub hull: f64,
    /// What it could at first.
    pub most_hull: f64,
    pub(crate) mass: f64,
    protection: f64,
    prospecting: f64,
    spin: f64,
    orbit: Orbit,
}

/// An ellipse around the centre of the system.
#[derive(Clone, Copy, Debug)]
struct Orbit {
    size: f64,
    eccentricity: f64,
    /// The direction of its nearest point, and how far round from there the body is, in radians.
    tilt: f64,
    anomaly: f64,
    /// Twice the area that it sweeps in a frame.
    momentum: f64,
}

impl Orbit {
    fn advance(&mut self) -> DVec2 {
        let radius = self.size / (1.0 + self.eccentricity * libm::cos(self.anomaly));
        self.anomaly = (self.anomaly + self.momentum / (radius * radius)) % TAU;
        Angle::from_degrees((self.anomaly + self.tilt).to_degrees()).unit() * radius
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rocks {
    pub(crate) asteroids: Vec<Asteroid>,
    pub(crate) lodes: Lodes,
    asteroid_grid: Grid<usize>,
    lode_grid: Grid<LodeId>,
}

impl Default for Rocks {
    fn default() -> Self {
        Self {
            asteroids: Vec::new(),
            lodes: Lodes::default(),
            asteroid_grid: Grid::new(Asteroid::PERIOD),
            lode_grid: Grid::new(Asteroid::PERIOD),
        }
    }
}

/// The sprite of one rock, which tumbles the faster the more energy it has.
fn tumbling(mut sprite: Sprite, energy: f64, dice: &mut Dice) -> Sprite {
    sprite.frame_rate = dice.fraction() * 4.0 * energy + 5.0;
    sprite
}

impl Rocks {
    /// Replaces all with those of a system.
    pub(crate) fn scatter(&mut self, system: &System, stage: &mut Stage) {
        self.asteroids.clear();
        self.lodes.clear();
        for swarm in &system.swarms {
            let energy = sane(swarm.energy).abs();
            let room = MOST_ROCKS
                - if let RockKind::Tiled(_) = swarm.kind {
                    self.asteroids.len()
                } else {
                    self.lodes.len()
                };
            for _ in 0..(swarm.count as usize).min(room) {
                match &swarm.kind {
                    RockKind::Tiled(sprite) => {
                        self.add_asteroid(Sprite::named(sprite), energy, stage)
                    }
                    &RockKind::Minable(id) => _ = self.add_lode(id, energy, &system.belts, stage),
                }
            }
        }
    }

    /// `is_under_fire` says whether any shot may hit them in this frame.
    pub(crate) fn step(&mut self, is_under_fire: bool, jetsam: &mut Jetsam, stage: &mut Stage) {
        for rock in &mut self.asteroids {
            rock.motion.position = (rock.motion.position + rock.motion.velocity)
                .rem_euclid(DVec2::splat(Asteroid::PERIOD));
            (rock.motion.facing, rock.age) = (rock.motion.facing.turned(rock.spin), rock.age + 1.0);
        }
        self.lodes.retain(|_, it| it.step(jetsam, stage));
        if is_under_fire {
            self.asteroid_grid.fill(
                self.asteroids
                    .iter()
                    .enumerate()
                    .map(|(index, it)| (index, it.motion.position, it.shape.reach)),
            );
            self.lode_grid.fill(
                self.lodes
                    .iter()
                    .map(|(id, it)| (id, it.motion.position, it.shape.reach)),
            );
        }
    }

    /// Tells how far along a path each asteroid on it is met, and how that moves.
    pub(crate) fn cross_asteroids(
        &self,
        from: DVec2,
        path: DVec2,
        mut meet: impl FnMut(f64, DVec2),
    ) {
        self.asteroid_grid.visit(from, from + path, |index| {
            let rock = &self.asteroids[index];
            let motion = Motion {
                position: rock.position_near(from + path / 2.0),
                ..rock.motion
            };
            if let Some(along) = rock.shape.crossing(&motion, rock.age, from, path) {
                meet(along, motion.velocity);
            }
        });
    }

    pub(crate) fn cross_lodes(&self, from: DVec2, path: DVec2, mut meet: impl FnMut(f64, LodeId)) {
        self.lode_grid.visit(from, from + path, |id| {
            let lode = &self.lodes[id];
            if let Some(along) = lode.shape.crossing(&lode.motion, lode.age, from, path) {
                meet(along, id);
            }
        });
    }

    /// Lets a shot harm a minable, and gives how that moves.
    pub(crate) fn chip(&mut self, id: LodeId, munition: &Munition, scale: f64) -> DVec2 {
        let (lode, [fixed, relative]) = (&mut self.lodes[id], munition.minable_damage);
        lode.hull -= scale * (fixed + relative * lode.most_hull) / (1.0 + lode.protection);
        lode.prospecting += scale * munition.get(WeaponKey::Prospecting);
        lode.motion.velocity
    }

    fn add_asteroid(
        &mut self,
        sprite: Sprite,
        energy: f64,
        Stage { dice, catalog, .. }: &mut Stage,
    ) {
        self.asteroids.push(Asteroid {
            shape: catalog.gallery.shape(Some(&tumbling(sprite, energy, dice))),
            motion: Motion {
                position: DVec2::new(dice.fraction(), dice.fraction()) * Asteroid::PERIOD,
                velocity: Angle::random(dice).unit() * dice.fraction() * energy,
                facing: Angle::random(dice),
            },
            age: dice.roll(1000) as f64,
            spin: (dice.fraction() - dice.fraction()) * energy,
        });
    }

    fn add_lode(
        &mut self,
        minable: Id<Minable>,
        energy: f64,
        belts: &[(f64, f64)],
        Stage { dice, catalog, .. }: &mut Stage,
    ) -> Option<LodeId> {
        let definition = catalog.universe.get(minable)?;
        let belt = sane(dice.weigh(belts, |it| it.1).map_or(1500.0, |it| it.0)).max(1.0);
        let size = belt * (0.8 + 0.5 * dice.fraction());
        let mut orbit = Orbit {
            size,
            eccentricity: 0.6 * dice.fraction() * dice.fraction(),
            tilt: TAU * dice.fraction(),
            anomaly: TAU * dice.fraction(),
            momentum: size * energy * dice.fraction().midpoint(1.0),
        };
        let hull =
            sane(definition.hull.unwrap_or(1000.0) + dice.fraction() * definition.random_hull);
        let sprite = definition
            .sprite
            .clone()
            .map(|it| tumbling(it, energy, dice));
        Some(
            self.lodes.insert(Lode {
                minable,
                shape: catalog.gallery.shape(sprite.as_ref()),
                motion: Motion {
                    position: orbit.advance(),
                    velocity: DVec2::ZERO,
                    facing: Angle::random(dice),
                },
                age: dice.roll(1000) as f64,
                hull,
                most_hull: hull,
                mass: Some(sane(definition.body.attributes.get(attribute::MASS)))
                    .filter(|&it| it > 0.0)
                    .unwrap_or(hull),
                protection: sane(definition.body.attributes.get("hull protection")).max(-0.99),
                prospecting: 0.0,
                spin: (dice.fraction() - dice.fraction()) * energy,
                orbit,
            }),
        )
    }
}

impl Lode {
    /// Says whether it is still there.
    fn step(&mut self, jetsam: &mut Jetsam, stage: &mut Stage) -> bool {
        let Some(definition) = stage.catalog.universe.get(self.minable) else {
            return false;
        };
        let position = self.orbit.advance();
        self.motion = Motion {
            position,
            velocity: position - self.motion.position,
            facing: self.motion.facing.turned(self.spin),
        };
        self.age += 1.0;
        for &(effect, period, is_tail) in &definition.live_effects {
            if stage.show.dice.happens(1.0 / period) {
                let facing = if is_tail {
                    Angle::of(position)
                } else {
                    self.motion.facing
                };
                stage.show.play(
                    stage.catalog.universe.get(effect),
                    Motion {
                        facing,
                        ..self.motion
                    },
                );
            }
        }
        if self.hull >= 0.0 {
            return true;
        }
        stage
            .show
            .play_all(&definition.explosions, self.motion, &stage.catalog.universe);
        for payload in definition.payload.clone() {
            let found = if self.prospecting > 0.0 {
                1.0 / (1.0 + payload.toughness / self.prospecting)
            } else {
                0.0
            };
            let chance = payload.drop_rate + (1.0 - payload.drop_rate) * found;
            let count = (0..(payload.count as u32).min(100_000))
                .filter(|_| stage.dice.happens(chance))
                .count();
            jetsam.add(
                Salvage::Outfit(payload.outfit),
                count as i64,
                self.motion,
                None,
                stage,
            );
        }
        false
    }
}
