//! What shots run into.

use glam::DVec2;
use skywright_schema::tables::WeaponKey;
use skywright_universe::End;

use super::Projectile;
use crate::field::Rocks;
use crate::grid::Grid;
use crate::ship::{Hit, Ships};
use crate::show::Source;
use crate::sky::Stage;
use crate::{LodeId, Motion, Munition, Politics, Ship, ShipId, Side, Target};

/// All that can be hit.
pub(crate) struct Targets<'a> {
    pub(crate) ships: &'a mut Ships,
    pub(crate) grid: &'a Grid<ShipId>,
    pub(crate) rocks: &'a mut Rocks,
    pub(crate) politics: &'a Politics,
    /// Whether a disabled ship that fits a bay is hit only by what is meant for it.
    pub(crate) spares_fighters: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Ship(ShipId),
    Lode(LodeId),
    /// With its velocity.
    Asteroid(DVec2),
}

impl Projectile {
    /// Lets it hit what lies on this frame's way.
    pub(crate) fn collide(&mut self, targets: &mut Targets<'_>, stage: &mut Stage) {
        if self.munition.is_fused && self.frames_left <= 1.0 || self.is_triggered(targets) {
            (self.end, self.clip) = (Some(End::Explosion), 0.0);
            return self.strike(None, 0.0, targets, stage);
        }
        for (along, obstacle) in self.obstacles(targets) {
            if let Obstacle::Ship(id) = obstacle {
                let ship = &targets.ships[id];
                if ship.cloak >= 1.0
                    && (self.passing == Some(id) || stage.dice.happens(ship.model.cloak.phasing))
                {
                    self.passing = Some(id);
                    continue;
                }
            }
            self.strike(Some(obstacle), along, targets, stage);
            self.hits_left -= 1.0;
            if self.hits_left <= 0.0 {
                return (self.end, self.clip) = (Some(End::Collision), along);
            }
        }
    }

    /// Shots pass through all ships but enemies and their own target.
    fn concerns(&self, id: ShipId, ship: &Ship, targets: &Targets<'_>) -> bool {
        let is_spared =
            || targets.spares_fighters && ship.mind.home.is_some() && ship.is_disabled();
        self.target == Some(Target::Ship(id)) && id != self.shooter
            || targets.politics.are_enemies(self.side, ship.side) && !is_spared()
    }

    fn is_triggered(&self, targets: &Targets<'_>) -> bool {
        let (point, radius, mut is_triggered) =
            (self.motion.position, self.munition.trigger_radius, false);
        if radius > 0.0 {
            targets.grid.visit(point - radius, point + radius, |id| {
                let ship = &targets.ships[id];
                is_triggered = is_triggered
                    || self.concerns(id, ship, targets)
                        && ship.cloak < 1.0
                        && ship.is_within(radius, point);
            });
        }
        is_triggered
    }

    /// Each with how far along the way it is met, the nearest first.
    fn obstacles(&self, targets: &Targets<'_>) -> Vec<(f64, Obstacle)> {
        let (
            munition,
            Motion {
                position: from,
                velocity: path,
                ..
            },
        ) = (&self.munition, self.motion);
        let mut found: Vec<(f64, Obstacle)> = Vec::new();
        let mut note = |along: Option<f64>, obstacle| {
            found.extend(
                along
                    .filter(|_| found.iter().all(|it| it.1 != obstacle))
                    .map(|it| (it, obstacle)),
            );
        };
        let mut test_ship = |id| {
            let ship = targets
                .ships
                .get(id)
                .filter(|it| self.concerns(id, it, targets) && it.is_solid());
            note(
                ship.and_then(|it| {
                    it.model
                        .shape
                        .crossing(&it.craft.motion, it.age, from, path)
                }),
                Obstacle::Ship(id),
            );
        };
        match self.target {
            Some(Target::Ship(id)) if munition.is_phasing => test_ship(id),
            _ if munition.hits_ships => targets.grid.visit(from, from + path, test_ship),
            _ => {}
        }
        if munition.hits_asteroids {
            targets
                .rocks
                .cross_asteroids(from, path, |along, velocity| {
                    note(Some(along), Obstacle::Asteroid(velocity))
                });
        }
        if munition.hits_minables {
            targets.rocks.cross_lodes(from, path, |along, id| {
                note(Some(along), Obstacle::Lode(id))
            });
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found
    }

    fn strike(
        &self,
        obstacle: Option<Obstacle>,
        along: f64,
        targets: &mut Targets<'_>,
        stage: &mut Stage,
    ) {
        let (munition, point) = (
            &*self.munition,
            self.motion.position + self.motion.velocity * along,
        );
        let scale = munition.dropoff(self.distance + self.own_velocity.length() * along);
        let (surface, struck) = match obstacle {
            Some(Obstacle::Ship(id)) => (targets.ships[id].craft.motion.velocity, Some(id)),
            Some(Obstacle::Lode(id)) => (targets.rocks.chip(id, munition, scale), None),
            Some(Obstacle::Asteroid(velocity)) => (velocity, None),
            None => (DVec2::ZERO, None),
        };
        let source = Source {
            surface,
            ..Motion {
                position: point,
                ..self.motion
            }
            .into()
        };
        stage.show.play_all(
            munition.weapon.effects(WeaponKey::HitEffect),
            source,
            &stage.catalog.universe,
        );
        let by = Some((self.side, self.shooter));
        let hit = Hit {
            munition,
            scale,
            origin: self.motion.position,
            by,
            is_affront: false,
        };
        if munition.blast_radius > 0.0 {
            let intended = self.target.and_then(Target::ship);
            blast(
                Hit {
                    origin: point,
                    ..hit
                },
                struck,
                intended,
                targets,
                stage,
            );
        } else if let Some(id) = struck {
            let ship = &mut targets.ships[id];
            ship.take(
                id,
                Hit {
                    is_affront: is_affront(self.side, ship, targets.politics),
                    ..hit
                },
                stage,
            );
        }
    }
}

impl Ship {
    fn is_within(&self, radius: f64, point: DVec2) -> bool {
        let shape = &self.model.shape;
        self.position().distance(point) < radius + shape.reach
            && shape.distance(&self.craft.motion, self.age, point) <= radius
    }
}

fn is_affront(by: Side, ship: &Ship, politics: &Politics) -> bool {
    by != ship.side && !politics.are_enemies(by, ship.side)
}

/// Sets off the blast of a wreck.
pub(crate) fn detonate(
    munition: &Munition,
    origin: DVec2,
    targets: &mut Targets<'_>,
    stage: &mut Stage,
) {
    blast(
        Hit {
            munition,
            scale: 1.0,
            origin,
            by: None,
            is_affront: false,
        },
        None,
        None,
        targets,
        stage,
    );
}

/// Harms all ships around, and the one that it has struck in full.
fn blast(
    hit: Hit<'_>,
    struck: Option<ShipId>,
    intended: Option<ShipId>,
    targets: &mut Targets<'_>,
    stage: &mut Stage,
) {
    let (munition, is_safe) = (hit.munition, hit.munition.get(WeaponKey::Safe) != 0.0);
    for id in targets.grid.near(hit.origin, munition.blast_radius) {
        let Some(ship) = targets
            .ships
            .get_mut(id)
            .filter(|it| struck == Some(id) || it.is_within(munition.blast_radius, hit.origin))
        else {
            continue;
        };
        let (side, is_intended) = (hit.by.map(|it| it.0), intended == Some(id));
        if is_safe
            && !is_intended
            && side.is_some_and(|it| !targets.politics.are_enemies(it, ship.side))
        {
            continue;
        }
        let distance = ship.position().distance(hit.origin) - ship.model.shape.extent(ship.age);
        let scale = hit.scale
            * if struck == Some(id) {
                1.0
            } else {
                munition.falloff(distance)
            };
        let is_affront =
            is_intended && side.is_some_and(|it| is_affront(it, ship, targets.politics));
        ship.take(
            id,
            Hit {
                scale,
                is_affront,
                ..hit
            },
            stage,
        );
    }
}
